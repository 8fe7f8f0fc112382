"""The call that a verdict blames really is at fault, and all that it quotes is in the run."""

import linecache
import random
import re
from collections import namedtuple

import pytest
from mutants import mutants, solutions
from samples import HANOI, define

from hanoi_edu import Exercise, Limits, check, check_hanoi, trace
from hanoi_edu.course.catalogue import EXERCISES
from hanoi_edu.widgets.check import draw_verdict

MUTANTS_EACH, QUICK_ONE_IN = 3, 6
BRIEF = Limits(steps=20_000, seconds=0.2)  # An endless loop is stopped soon.
FACTORIAL = Exercise(lambda n: [1, 1, 2, 6, 24][n], [4])
COUNT_UP = Exercise(lambda n: print(*range(1, n + 1)), [4])

BLAMED = {
    "a base case far below the case": (
        FACTORIAL,
        "def f(n): return 0 if n == 0 else n * f(n - 1)",
        "f(0)",
    ),
    "right answers wrongly put together": (
        FACTORIAL,
        "def f(n): return 1 if n < 2 else n * f(n - 1) + 1",
        "f(2)",
    ),
    "the source of a None, not the line that trips on it": (
        FACTORIAL,
        "def f(n):\n  if n == 0: return 1\n  n * f(n - 1)",
        "f(1)",
    ),
    "a function that prints": (COUNT_UP, "def f(n):\n  if n: print(n); f(n - 1)", "f(2)"),
    "a wrapper's helper": (
        FACTORIAL,
        "def go(k): return 1 if k < 2 else k * go(k - 1) + 1\ndef f(n): return go(n)",
        "go(2)",
    ),
    "a helper that has not yet recursed": (
        Exercise(FACTORIAL.solution, [0, 4]),
        "def go(k): return 0 if k < 2 else k * go(k - 1)\ndef f(n): return go(n)",
        "go(0)",
    ),
    "a wrapper that spoils its helper's answer": (
        FACTORIAL,
        "def go(k): return 1 if k < 2 else k * go(k - 1)\ndef f(n): return go(n) + 1",
        "f(4)",
    ),
    "a caller that asks what has no answer": (
        Exercise(max, [[-3, -1]]),
        "def f(xs): return max(xs[0], f(xs[1:])) if xs else 0",
        "f([-1])",
    ),
    "a caller that swaps its arguments": (
        Exercise(lambda text, n: text * n, [("ha", 1)]),
        "def f(text, n): return '' if n == 0 else text + f(n - 1, text)",
        "f('ha', 1)",
    ),
    "a caller that goes below 0, where a table answers by accident": (
        FACTORIAL,
        "def f(n): return 1 if n < 0 else n * f(n - 1)",
        "f(0)",
    ),
    "a recursion with a recursive helper that has another job": (
        FACTORIAL,
        "def times(a, b): return a + times(a, b - 1) if b > 1 else 1\n"
        "def f(n): return times(f(n - 1), n) if n else 1",
        "f(3)",
    ),
    "a function that passes a memo down": (
        FACTORIAL,
        "def f(n, memo=None):\n  memo = {} if memo is None else memo\n"
        "  return 2 if n == 0 else n * f(n - 1, memo)",
        "f(0, {})",
    ),
    "nobody, where equal arguments hide which is which": (
        Exercise(pow, [(3, 3)]),
        "def go(k, x): return x * go(k - 1, x) if k else 0\ndef f(b, n): return go(n, b)",
        "None",
    ),
    "a cached function": (
        FACTORIAL,
        "import functools\n@functools.cache\ndef f(n): return 2 if n < 2 else n * f(n - 1)",
        "f(1)",
    ),
    "a function in a decorator that is a class": (
        FACTORIAL,
        "class Keep:\n  def __init__(self, job): self.job = job\n"
        "  def __call__(self, *args): return self.job(*args)\n"
        "@Keep\ndef f(n): return 2 if n < 2 else n * f(n - 1)",
        "f(1)",
    ),
    "one call among thousands": (
        Exercise(define("def f(n): return 1 if n < 2 else f(n - 1) + f(n - 2)", "f"), [15]),
        "def f(n): return 1 if n < 2 else f(n - 1) + f(n - 2) + (n == 13)",
        "f(13)",
    ),
    "a caller that asks what the author has put outside the task": (
        Exercise(abs, [2], outside=lambda n: n == 1),
        "def f(n): return n and 2 + f(n - 1)",
        "f(2)",
    ),
    "the first repeat of a runaway": (
        FACTORIAL,
        "def f(n): return 1 if n == 0 else n * f(max(n - 1, 2))",
        "f(2)",
    ),
    "nobody, in a helper that the solution cannot speak for": (
        FACTORIAL,
        "def go(k, p): return p if k < 2 else go(k - 1, p + k)\ndef f(n): return go(n, 1)",
        "None",
    ),
}


@pytest.mark.parametrize("name", BLAMED)
def test_the_call_at_fault(name):
    exercise, source, blamed = BLAMED[name]
    verdict = check(exercise, define(source, "f"))
    assert not verdict.ok and str(verdict.call) == blamed, verdict.message
    assert verdict.call is None or f"`{blamed}`" in verdict.message


def test_with_no_call_to_blame_only_the_whole_run_is_told():
    exercise, source, _ = BLAMED["nobody, in a helper that the solution cannot speak for"]
    message = check(exercise, define(source, "f")).message
    assert message.startswith("`f(4)` returned `10`, and it should return `24`.\n")
    assert "go" not in message


def test_a_hanoi_call_is_held_to_its_own_tower():
    verdict = check_hanoi(define(HANOI.replace('print(source, "->", target)', "print('A C')", 1)))
    assert str(verdict.call) == "hanoi(1, 'A', 'B', 'C')"
    assert "should move 1 disk from A to B" in verdict.message


def test_the_picture_opens_on_the_blamed_call_with_marks_of_two_shapes():
    exercise, source, _ = BLAMED["right answers wrongly put together"]
    verdict = check(exercise, define(source, "f"))
    texts = [mark.text for mark in draw_verdict(verdict).marks_at() if mark.text]
    assert any(text.startswith("f(2) returns 3") for text in texts), texts
    assert any("✓" in text for text in texts) and any("✕" in text for text in texts)
    assert verdict.judged == {0: False, 1: False, 2: False, 3: True}


Behaviour = namedtuple("Behaviour", "failed result words arguments")


def behaviour(function, call):
    """All that a function does with this call's arguments."""
    shared = {}
    args = [value.rebuild(shared) for value in call.given]
    run = trace(function, *args, limits=BRIEF)
    failed = bool(run.error or run.stopped)
    return Behaviour(failed, repr(run.result), run.output.split(), repr(args))


def assert_is_at_fault(verdict, solution, mutant):
    """Even if the real solution answers all its inner calls, this call goes wrong."""
    call = verdict.call
    right, _ = solution.define(solution.source)
    one_level, namespace = solution.define(mutant)
    namespace[solution.function] = right
    if verdict.kind == "runaway":
        *callers, _ = verdict.run.ancestry(verdict.run.calls.index(call))
        assert call.args in [caller.args for caller in callers]
    elif asked := re.search(r"` called `(.*?)`, which is outside", verdict.message):
        inner = next(each for each in verdict.run.calls if str(each) == asked[1])
        assert verdict.run.calls[inner.parent] is call
        inputs = EXERCISES[solution.exercise].inputs
        assert repr(tuple(value.rebuild() for value in inner.given)) not in map(repr, inputs)
    elif "should move 0 disks" in verdict.message:  # A solution need not allow for none.
        assert call.args[0] == "0" and behaviour(one_level, call).words
    else:
        assert behaviour(one_level, call) != behaviour(right, call)


def assert_quotes_are_true(verdict, solution):
    message, run = verdict.message, verdict.run
    files = {call.code.co_filename for call in run.calls}
    for number, code in re.findall(r"[Ll]ine (\d+)(?:, `(.*?)`, with)?", message):
        written = [linecache.getline(file, int(number)).strip() for file in files]
        assert code in written if code else any(written)
        message = message.replace(f"`{code}`", "")
    for call in re.findall(rf"`({solution.function}\(.*?\))`", message):
        assert call in map(str, run.calls)
    for call, value in re.findall(r"`([^`]*)`(?:, which)? returned `([^`…]*)`", message):
        assert value in [each.result for each in run.calls if str(each) == call]
    for words in re.findall(r" printed `([^`…]*)`", message):
        assert words in " ".join(run.output.split())


def assert_verdict_is_true(solution, mutant):
    verdict = check(solution.exercise, solution.define(mutant)[0], limits=BRIEF)
    try:
        if verdict.run and not verdict.ok:
            assert_quotes_are_true(verdict, solution)
        if verdict.call:
            assert_is_at_fault(verdict, solution, mutant)
    except AssertionError as error:
        error.add_note(f"{mutant}\n{verdict.message}")
        raise
    return verdict


def some_in_each_run():
    for place, solution in enumerate(solutions()):
        marks = [pytest.mark.slow] if place % QUICK_ONE_IN else []
        yield pytest.param(solution, id=solution.exercise, marks=marks)


@pytest.mark.parametrize("solution", list(some_in_each_run()))
def test_a_small_wrong_change_is_blamed_truly(solution):
    every = list(mutants(solution.source))
    chosen = random.Random(solution.exercise).sample(every, min(MUTANTS_EACH, len(every)))
    verdicts = [assert_verdict_is_true(solution, mutant) for mutant in chosen]
    assert not all(verdicts)
