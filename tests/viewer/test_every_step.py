"""What the code, stack and data panels say at each step, held to a record made by other means."""

import ast
import copy
import re
import sys

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from legibility import panels, rows, running_line, step_saying, texts, tree_boxes
from samples import define

from hanoi_edu import trace, watch
from hanoi_edu.drawing import draw_stack
from hanoi_edu.viewer.displays import CHANGED

STATEMENTS = [
    "bag.append(n)",
    "del bag[:1]",
    "memo[n] = k",
    "memo.pop(n + 1, None)",
    "count += 1",
    "k += n",
    "own.append(k % 10)",
    "own = [n]",
    "grid[n % 2][0] += 1",
]
CALLS = ["go(n - 1, bag)", "k = go(n - 1, bag) % 7", "go(n // 3, bag)"]
BODIES = st.tuples(
    st.lists(st.sampled_from(STATEMENTS), min_size=1, max_size=3),
    st.lists(st.sampled_from(CALLS), min_size=1, max_size=2),
).flatmap(lambda parts: st.permutations(parts[0] + parts[1]))


def program(body):
    lines = ["def go(n, bag):", "global count", "k, own = 1, []"]
    for statement in body:
        lines += ["if n:", f"    {statement}"] if statement in CALLS else [statement]
    return "\n    ".join([*lines, "return k"]) + "\nmemo, count, grid = {}, 0, [[0, 0], [0, 0]]"


def record(source, n):
    """For each step: its line, the variables of each frame, and the shared data."""
    go, bag, stack, steps = define(source, "go"), [], [], []

    def now():
        shared = {name: go.__globals__[name] for name in ("memo", "count", "grid")} | {"bag": bag}
        return copy.deepcopy({"frames": [dict(frame.f_locals) for frame in stack], **shared})

    def hook(frame, event, value):
        if steps and steps[-1]["is_open"]:  # A line is shown with what it did.
            steps[-1] |= now()
        if event == "call":
            stack.append(frame)
        steps.append({"line": frame.f_lineno, "is_open": event == "line", **now()})
        if event == "return":
            stack.pop()
            steps.extend({"line": caller.f_lineno, "is_open": True} for caller in stack[-1:])
        return hook

    previous = sys.gettrace()
    sys.settrace(hook)
    go(n, bag)
    sys.settrace(previous)
    return steps


def stack_says(scene, step):
    """From the bottom up: each frame's call, and the variables that it shows."""
    frames = []
    for row in rows(scene, step, "Call stack"):
        if row[0].startswith("go("):
            frames.append((row[0], {}))
        else:
            pairs = re.findall(r"(\w+)=(\d+|\[[\d, ]*\])", row[0])
            frames[-1][1].update({name: ast.literal_eval(text) for name, text in pairs})
    return frames[::-1]


def data_says(scene, step):
    shown = rows(scene, step, "Shared data")
    found = {}
    if ["grid"] in shown:
        at = shown.index(["grid"])
        found["grid"] = [[int(cell) for cell in row[1:]] for row in shown[at + 2 : at + 4]]
        del shown[at : at + 4]
    for name, text in re.findall(r"(\w+) = ([^a-z]+)", " ".join(row[0] for row in shown)):
        found[name] = ast.literal_eval(text)
    return found


@settings(max_examples=25)
@given(BODIES, st.integers(1, 2))
def test_the_panels_say_what_was_so(body, n):
    source = program(body)
    truths = record(source, n)
    scene = watch(define(source, "go"), n, [], panels="code data stack").scene
    assert scene.length == len(truths) + 1
    changing = {
        name for name in ("bag", "memo", "count", "grid") for truth in truths
        if truth[name] != truths[0][name]
    }  # fmt: skip
    for step, truth in enumerate(truths):
        assert running_line(scene, step) == truth["line"]

        stack = stack_says(scene, step)
        assert len(stack) == len(truth["frames"])
        for (call, shown), variables in zip(stack, truth["frames"], strict=True):
            assert call in (f"go({variables['n']}, bag)", f"go({variables['n']}, {truth['bag']})")
            assert shown.items() <= variables.items()
        assert stack[-1][1].keys() == truth["frames"][-1].keys() - {"bag"}

        data = data_says(scene, step)
        assert data.items() <= truth.items() and changing <= data.keys()
        has_changed = any(truth[name] != truths[max(step - 1, 0)][name] for name in data)
        is_marked = any(mark.look == CHANGED for mark in panels(scene, step)["Shared data"])
        assert is_marked == has_changed


def watched(source, *args, **options):
    return watch(define(source, "f"), *args, **options).scene


def test_a_memo_that_the_first_call_makes_is_shared_and_stays_out_of_the_labels():
    source = """
    def f(n, memo=None):
        if memo is None:
            memo = {}
        if n not in memo:
            memo[n] = n if n < 2 else f(n - 1, memo) + f(n - 2, memo)
        return memo[n]
    """
    scene = watched(source, 3)
    assert data_says(scene, -1) == {"memo": {0: 0, 1: 1, 2: 1, 3: 2}}
    assert not any("{" in box.text for box in tree_boxes(scene))


@pytest.mark.parametrize("grid", [numpy.zeros((3, 3), int), [[0] * 40 for _ in range(30)]])
def test_an_array_and_a_large_table_are_grids(grid):
    scene = watched("def f(grid, k):\n  grid[k][k] = 77\n  return k and f(grid, k - 1)", grid, 2)
    shown = [row[1:4] for row in rows(scene, -1, "Shared data")[2:5]]
    assert shown == [["77", "0", "0"], ["0", "77", "0"], ["0", "0", "77"]]


def test_an_outer_variable_does_not_pass_for_the_running_calls_own():
    source = """
    total = 0
    def add():
        global total
        total += 1
    def f(n):
        total = 10 * n
        add()
        return n and f(n - 1)
    """
    scene = watched(source, 1)
    step = step_saying(scene, "f(0) returns")
    assert rows(scene, step, "Shared data") == [["the outer total = 2"]]
    assert ["n=0 total=0"] in rows(scene, step, "Call stack")


def test_a_variable_that_a_closure_only_keeps_is_not_shared_data():
    source = """
    def countdown(n):
        return n and (lambda: countdown(n - 1))
    def f(job):
        job = countdown(job)
        while job:
            job = job()
    """
    assert "Shared data" not in panels(watched(source, 3), -1)


def test_a_blank_stack_gives_nothing_away():
    scene = draw_stack(trace(define("def f(n):\n  return n and 7 + f(n - 1)", "f"), 2), blank=True)
    assert texts(scene) == ["Fill in the stack, at its deepest, for f(2).", "Call stack"]
    assert len(panels(scene, 0)["Call stack"]) == 3 and scene.alt == "Call stack."
