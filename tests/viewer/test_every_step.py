"""What the code, stack and data panels say at each step, held to a record made by other means."""

import ast
import copy
import re
import sys

from hypothesis import given, settings
from hypothesis import strategies as st
from legibility import panels, rows, running_line
from samples import define

from hanoi_edu import watch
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


@settings(max_examples=40)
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
