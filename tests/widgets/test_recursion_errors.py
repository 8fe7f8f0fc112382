"""A function with no base case, called directly in a cell of a real kernel."""

import re

import nbformat
import pytest
from jupyter_client import AsyncKernelManager
from nbclient import NotebookClient

from hanoi_edu.classroom.lab.kernels import ReadyKernels

CAUGHT = """
def again(n):
    try:
        again(n - 1)
    except Exception as error:
        raise {}
again(3)
"""
RAISED_ANEW = [CAUGHT.format(f"{kind}('too deep')") for kind in ("RecursionError", "ValueError")]
NO_ELSE = "def hanoi(n):\n    if n == 1:\n        print(n)\n    hanoi(n - 1)\nhanoi(3)"
ORDINARY_CHAIN = "try:\n    {}['key']\nexcept KeyError:\n    raise ValueError('no such key')"
# A cell, and some of what it must show. They share a kernel, so one slip must not spoil the next.
CELLS = {
    "def down(n):\n    print(n)\n    down(n - 1)\ndown(3)": "-2\n... and much more\n",
    "def up(n):\n    print(n, end=' ')\n    up(n + 1)\nup(1)": "1 2 3 4 ",
    "def fl(n):\n    print(n, flush=True)\n    fl(n + 1)\nfl(1)": "fl(n=1)\n    fl(n=2)\n",
    "import functools\n@functools.cache\ndef fib(n):\n    return fib(n - 1) + fib(n - 2)\nfib(5)": (
        "Line 4 of fib repeats:\n    return fib(n - 1) + fib(n - 2)\n"
    ),
    "def many(n):\n    return [many(n + 1) for _ in 'ab']\nmany(0)": "many(n=1)\n    many(n=2)\n",
    "def grow(*parts):\n    grow(*parts, 0)\ngrow(7)": "grow(parts=(7, 0))",
    "def walk(n):\n    yield from walk(n - 1)\nlist(walk(2))": "walk(n=1)",
    "class Box:\n    def size(self):\n        return self.size()\nBox().size()": "self=Box()",
    "class Knot:\n    def __repr__(self):\n        return f'{self}'\nKnot()": "of __repr__ repeats",
    CAUGHT.format("error"): "again(n=3)\n    again(n=2)\n    again(n=1)\n",
}


@pytest.fixture(scope="module")
def outputs():
    sources = [NO_ELSE, *RAISED_ANEW, ORDINARY_CHAIN, *CELLS]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    manager = AsyncKernelManager(kernel_spec_manager=ReadyKernels())  # No cell imports the package.
    NotebookClient(notebook, manager, allow_errors=True).execute(cleanup_kc=True)
    return {cell.source: cell.outputs for cell in notebook.cells}


@pytest.mark.parametrize("source, words", CELLS.items(), ids=range(len(CELLS)))
def test_the_report_is_short_and_about_the_learners_code(outputs, source, words):
    *printed, error = outputs[source]
    shown = "".join(output.text for output in printed) + "\n".join(error.traceback)
    assert error.ename == "RecursionError" and "have a base case" in shown
    assert words in shown
    assert len(shown.splitlines()) < 20 and len(shown) < 1_000


@pytest.mark.parametrize("source", RAISED_ANEW, ids=range(len(RAISED_ANEW)))
def test_an_error_that_every_call_raises_anew_is_shown_once(outputs, source):
    (error,) = outputs[source]
    assert error.evalue == "too deep" and len(error.traceback) < 10


def test_the_last_calls_show_that_the_base_case_was_passed(outputs):
    report = "\n".join(outputs[NO_ELSE][-1].traceback)
    sizes = [int(size) for size in re.findall(r"hanoi\(n=(-?\d+)\)", report)]
    assert sizes[:3] == [3, 2, 1] and sizes[-1] == sizes[-2] - 1 < -900
    assert "this input needs" not in report


def test_other_errors_keep_their_whole_story(outputs):
    (error,) = outputs[ORDINARY_CHAIN]
    assert "During handling of the above exception" in "".join(error.traceback)
