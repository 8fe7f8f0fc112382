"""Reads the course's notebooks, and runs their cells without a kernel."""

import ast
import re
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import nbformat
from samples import define

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))
LESSONS = [path for path in NOTEBOOKS if path.name[0].isdigit()]
FURTHER = "## Going further"
MAY_FAIL = "raises-exception"
USES_AN_ANSWER = "uses-an-answer"  # so a slip in the exercise above can make it fail


class Task(NamedTuple):
    """An exercise, as it stands in a notebook."""

    question: str
    cell: str

    @property
    def solution(self):
        return re.findall(r"```python\n(.*?)```", self.question, re.DOTALL)[-1]

    @property
    def check(self):
        return self.cell.splitlines()[-1]


def lesson(number):
    return LESSONS[number - 1]


@cache
def cells_of(path):
    return nbformat.read(path, 4).cells


def code_of(path):
    return [cell for cell in cells_of(path) if cell.cell_type == "code"]


def is_exercise(cell):
    return cell.cell_type == "code" and re.search(r"^check(_hanoi)?\(", cell.source, re.MULTILINE)


def fails_on_purpose(cell):
    tags = cell.metadata.get("tags", [])
    return MAY_FAIL in tags and USES_AN_ANSWER not in tags and not is_exercise(cell)


def is_folded(cell):
    return cell.metadata.get("jupyter", {}).get("source_hidden", False)


def in_sight(cell):
    """What a reader sees of a cell's source before they open anything."""
    if is_folded(cell):
        return ""
    return re.sub(r"<details.*?</details>|<!--.*?-->", "", cell.source, flags=re.DOTALL)


def core_of(path):
    """The cells of a lesson that come before its side roads."""
    return list(takewhile(lambda cell: not cell.source.startswith(FURTHER), cells_of(path)))


def tasks_of(path):
    cells = cells_of(path)
    return [
        Task(cell.source, next(later.source for later in cells[place:] if is_exercise(later)))
        for place, cell in enumerate(cells)
        if cell.source.startswith("### Exercise")
    ]


def run_cell(source, namespace):
    """Run a cell and give the value of its last expression."""
    last = ast.parse(source).body[-1]
    if not isinstance(last, ast.Expr):
        return define(source, None, namespace)
    define("\n".join(source.splitlines()[: last.lineno - 1]), None, namespace)
    return eval(ast.unparse(last), namespace)


@cache
def run_all(path):
    """The result of each code cell by its source, and the names that the notebook leaves."""
    results, namespace = {}, {}
    for cell in code_of(path):
        if not fails_on_purpose(cell):
            results[cell.source] = run_cell(cell.source, namespace)
    return results, namespace
