"""A check leaves the learner's data as it was, and what that held does not change the verdict."""

import copy
import math
import random

import pytest
from samples import HANOI, define

from hanoi_edu import Exercise, check, check_hanoi

FACTORIAL = Exercise(math.factorial, [0, 1, 6])
LOOK_UP = """
    if n not in {0}:
        {0}[n] = n * f(n - 1)
    return {0}[n]
"""
# Each is some cells, and an expression that shows what the memo holds.
MEMOS = {
    "a global": (["memo = {0: 1}\ndef f(n):" + LOOK_UP.format("memo")], "memo"),
    "in another cell": (["memo = {0: 1}", "def f(n):" + LOOK_UP.format("memo")], "memo"),
    "a default": (["def f(n, memo={0: 1}):" + LOOK_UP.format("memo")], "f.__defaults__"),
    "an attribute": (["def f(n):" + LOOK_UP.format("f.memo") + "f.memo = {0: 1}"], "f.memo"),
    "a list": (
        ["seen = [1]\ndef f(n):\n  if n >= len(seen): seen.append(n * f(n - 1))\n  return seen[n]"],
        "seen",
    ),
    "a closure": (
        [
            "def keep(g):\n  memo = {}\n  def inner(n):\n    if n not in memo: memo[n] = g(n)\n"
            "    return memo[n]\n  return inner\n@keep\ndef f(n): return n * f(n - 1) if n else 1"
        ],
        "f.__closure__[1].cell_contents",
    ),
    "functools": (
        ["import functools\n@functools.cache\ndef f(n): return n * f(n - 1) if n else 1"],
        "f.cache_info()",
    ),
}


def run_cells(cells):
    namespace = {}
    for cell in cells:
        define(cell, None, namespace)
    return namespace


@pytest.mark.parametrize("is_full", [False, True])
@pytest.mark.parametrize("name", MEMOS)
def test_a_memo_is_kept_and_does_not_change_the_verdict(name, is_full):
    cells, memo = MEMOS[name]
    namespace = run_cells(cells)
    if is_full:
        namespace["f"](9)
    before = copy.deepcopy(eval(memo, namespace))
    verdict = check(FACTORIAL, namespace["f"])
    assert verdict.ok, verdict.message
    assert eval(memo, namespace) == before


def test_right_answers_in_a_memo_do_not_hide_a_wrong_function():
    [cell], _ = MEMOS["a global"]
    namespace = run_cells([cell.replace("n * f", "n + f")])
    namespace["memo"].update({n: math.factorial(n) for n in range(9)})
    assert str(check(FACTORIAL, namespace["f"]).call) == "f(1)"


def test_wrong_answers_in_a_memo_do_not_spoil_a_right_function():
    namespace = run_cells(MEMOS["a global"][0])
    namespace["memo"][3] = 99
    assert check(FACTORIAL, namespace["f"]).ok and namespace["memo"] == {0: 1, 3: 99}


def test_globals_are_put_back_even_after_a_runaway():
    source = "calls, log = 5, []\ndef f(n):\n  global calls, new\n  calls += 1; new = 1\n"
    namespace = run_cells([source + "  log.append(n); f(n)"])
    log = namespace["log"]
    assert check(FACTORIAL, namespace["f"]).kind == "runaway"
    assert namespace["calls"] == 5 and "new" not in namespace
    assert namespace["log"] is log and log == []


def test_an_exercises_cases_are_not_used_up():
    exercise = Exercise(sum, [[1, 2]])
    check(exercise, define("def f(xs): return xs.pop() + f(xs) if xs else 0", "f"))
    assert exercise.cases == [[1, 2]]


@pytest.mark.parametrize("pegs", [([3, 2, 1], [], []), ([], [], [2, 1]), ([], [], [])])
def test_the_learners_own_pegs_are_kept_whatever_they_hold(pegs):
    move = "pegs[target].append(pegs[source].pop())"
    source = HANOI.replace('print(source, "->", target)', move)
    board = dict(zip("ABC", pegs, strict=True))
    namespace = run_cells([f"pegs = {board}", source])
    assert check_hanoi(namespace["hanoi"]).ok
    assert namespace["pegs"] == board


@pytest.mark.parametrize(
    "source",
    [
        "p = 1\ndef f(n):\n  global p\n  if n: p *= n; f(n - 1)\n  return p",
        "import math\ndef f(n, ns=[]):\n  if n: ns.append(n); f(n - 1)\n  return math.prod(ns)",
    ],
)
def test_a_function_that_is_right_only_once_is_stateful(source):
    assert check(FACTORIAL, define(source, "f")).kind == "stateful"


def test_wrong_answers_in_a_memo_from_an_unknown_cell_do_not_count():
    cell = {"memo": {0: 1, 1: 99, 2: 99}}
    assert check(FACTORIAL, define("def f(n):" + LOOK_UP.format("memo"), "f", cell)).ok
    assert cell["memo"] == {0: 1, 1: 99, 2: 99}


@pytest.mark.parametrize("earlier", [[], [99]])
def test_a_global_that_is_only_assigned_starts_afresh_too(earlier):
    source = """
        best = 0
        def f(xs):
            global best
            best = max([best, *xs[:1]])
            return f(xs[1:]) if xs else best
    """
    answer = define(source, "f")
    answer(earlier)
    assert check(Exercise(max, [[1], [2, 1], [1, 3]]), answer).kind == "stateful"
    assert answer([]) == max(earlier, default=0)


def test_random_numbers_go_on_as_if_there_had_been_no_check():
    source = "import random\ndef f(n):\n  random.random()\n  return n * f(n - 1) if n else 1"
    before = random.getstate()
    assert check(FACTORIAL, define(source, "f")).ok
    assert random.getstate() == before


def test_a_name_for_the_globals_does_not_lead_a_check_into_pythons_own():
    source = "names = globals()\ndef f(n): return n * names['f'](n - 1) if n else 1"
    assert check(FACTORIAL, define(source, "f")).ok
