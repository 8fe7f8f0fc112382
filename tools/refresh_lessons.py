"""Run the lessons (all, or those named) and store them in a form that shows without a kernel."""

import re
import subprocess
import sys
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from hanoi_edu.classroom.copies import notebooks_in, read
from hanoi_edu.classroom.execution import run_all
from hanoi_edu.widgets.cell_output import keep_stills_once

LESSONS = Path(__file__).parents[1] / "notebooks"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
MAY_FAIL = "raises-exception"
CHECKS = re.compile(r"^check(_hanoi)?\(", re.MULTILINE)


def refresh(path: Path) -> None:
    """Run a lesson, and write it back with its new outputs."""
    notebook = read(path)
    run_all({path: notebook}, {}, at_once=1)
    notebook.metadata = nbformat.from_dict(METADATA)
    keep_stills_once(notebook)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            tag_if_exercise(cell)
    nbformat.write(notebook, path)


def tag_if_exercise(cell: NotebookNode) -> None:
    """Tag a cell that ends in a check, so that a learner's slip in it does not stop Run All."""
    tags = cell.metadata.get("tags", [])
    if CHECKS.search(cell.source) and MAY_FAIL not in tags:
        cell.metadata.tags = [*tags, MAY_FAIL]


if __name__ == "__main__":
    # First, or the predictions of a changed lesson would say that it has been edited.
    subprocess.run([sys.executable, Path(__file__).with_name("fingerprint_lessons.py")], check=True)
    for lesson in [Path(name) for name in sys.argv[1:]] or notebooks_in(LESSONS):
        refresh(lesson)
