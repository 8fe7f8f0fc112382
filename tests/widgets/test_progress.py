"""The table at the end of the practice notebook."""

import re

import pytest
from lessons import NOTEBOOKS, code_of, run_cell, tasks_of

from hanoi_edu import check, progress
from hanoi_edu.widgets.check import LATEST


@pytest.fixture
def nothing_checked():
    earlier = dict(LATEST)
    LATEST.clear()
    yield
    LATEST.clear()
    LATEST.update(earlier)


def badges():
    return dict(
        reversed(pair) for pair in re.findall(r"(\S) (\d+\.\d+)<", progress()._repr_html_())
    )


def test_after_a_restart_it_gives_no_score_and_says_how_to_get_one(nothing_checked):
    assert repr(progress()).startswith("No exercise has been checked since Python started.")
    assert "0 of" not in progress()._repr_html_()
    assert "Run All Cells" in repr(progress()) and set(badges().values()) == {"?"}


def test_it_follows_the_latest_verdicts(nothing_checked):
    check("practice: grow", 19)
    check("practice: tails", ...)
    check("practice: no undo", [])
    check("safe columns", [3, 5])
    assert "1 of 63 exercises correct. Not checked since Python started: 60." in repr(progress())
    checked = {number: sign for number, sign in badges().items() if sign != "?"}
    assert checked == {"2.1": "○", "2.2": "✓", "10.1": "✗"}
    check("practice: grow", 20)
    assert badges()["2.2"] == "✗" and repr(progress()).startswith("0 of 63")


@pytest.mark.slow
def test_each_exercise_is_solved_alone_and_numbered_as_in_the_notebook(nothing_checked):
    numbers = []
    nodes = [cell.source for cell in code_of(NOTEBOOKS[-1]) if cell.source.startswith("class Node")]
    for task in tasks_of(NOTEBOOKS[-1]):
        numbers.append(re.match(r"### Exercise ([\d.]+)", task.question)[1])
        run_cell("\n".join([*nodes, task.solution + task.check]), {"check": check})
        assert [number for number, sign in badges().items() if sign == "✓"] == numbers
    assert repr(progress()) == "63 of 63 exercises correct."
