"""Note the code that each prediction of the course was written for, in every edition.

Run it after changing a function that a prediction asks about. hanoi_edu/widgets/edits.py reads it.
"""

import json
from pathlib import Path

import nbformat
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

import hanoi_edu
from hanoi_edu.course.catalogue import PREDICTIONS
from hanoi_edu.widgets.edits import Known, fingerprints
from hanoi_edu.widgets.prediction import functions_in

ROOT = Path(__file__).parents[1]
EDITIONS = [*ROOT.glob("tests/released/*/*.ipynb"), *ROOT.glob("notebooks/*.ipynb")]


def table_for(paths: list[Path]) -> dict[str, Known]:
    """Run each notebook as far as its last prediction, with `predict` only taking notes."""
    shell = InteractiveShell.instance()
    table: dict[str, Known] = {}

    def note(name: str, show: object = None, **own: object) -> None:
        if not own:
            found = fingerprints(PREDICTIONS[name].prompt, functions_in(show), shell.user_ns)
            for function, fingerprint in found.items():
                known = table.setdefault(name, {})
                known[function] = sorted({fingerprint, *known.get(function, [])})

    vars(hanoi_edu).update(predict=note, check=lambda *_: None, check_hanoi=lambda *_: None)
    for path in paths:
        cells = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
        last = max((place for place, cell in enumerate(cells) if "predict(" in cell), default=-1)
        shell.reset()
        for cell in cells[: last + 1]:
            with capture_output():
                result = shell.run_cell(cell, silent=True)
            if "predict(" in cell:
                result.raise_error()
    return table


if __name__ == "__main__":
    rows = [
        f"  {json.dumps(name)}: {json.dumps(known, sort_keys=True)}"
        for name, known in sorted(table_for(EDITIONS).items())
    ]
    target = ROOT / "hanoi_edu" / "course" / "fingerprints.json"
    target.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")
