"""What an Exercise compares, what it accepts, and what it refuses."""

import math
import re
import sys
from collections import deque

import numpy
import pytest
from samples import define, hanoi

from hanoi_edu import Exercise, Limits, check

NUMBERED = """def f(n, source, target):
    if n:
        spare = {}
        f(n - 1, source, spare); print(source, target); f(n - 1, spare, target)"""
FAULTS = [
    (
        "factorial",
        "def f(n):\n  if n <= 1: print(1)\n  else: print(n * f(n - 1))",
        "a caller cannot use what is printed",
    ),
    ("factorial", "def f(n):\n  if n > 1: return n * f(n - 1)", "no value came back"),
    (
        "factorial",
        "def f(n):\n  return 0 if n == 0 else n * f(n - 1)",
        "made no recursive call. Should it have?",
    ),
    ("factorial", "def f(n):\n  return 1 if n == 1 else n * f(n - 1)", "`f(0)`, `f(-1)`, `f(-2)`"),
    (
        "factorial",
        "def f(n):\n  return 1 if n < 2 else n + f(n - 1)",
        "`f(2)` returned `3`, and it should return `2`",
    ),
    (
        "factorial",
        "def f(n):\n  r = 1\n  for k in range(n): r *= k + 1\n  return r",
        "never calls itself",
    ),
    ("factorial", "def f():\n  return 1", "Does it have the parameters"),
    ("reverse a list", "def f(x):\n  return x and f(x[1:]) + x[0]", "TypeError"),
    ("reverse a list", "def f(x):\n  return x and f(x) + x[:1]", "`f([1])` is called again"),
    ("reverse a list", "def f(x):\n  return x[::-1]", "never calls itself"),
    (
        "reverse a list",
        "def f(x):\n  if not x: return []\n  return f(x[1:]).append(x[0])",
        "returned `None`",
    ),
    ("count up", "def f(n):\n  return n and f(n - 1) + 1", "the task is to print"),
    ("count the moves", "def f(n):\n  return 1 if n == 0 else 2 * f(n - 1) + 1", "base case"),
    ("count up", "def f(n):\n  if n: print(f(n - 1)); print(n)", "→ None"),
    ("count up", "def f(n):\n  if n: ff(n - 1)", "spelled right"),
    (
        "reverse a list",
        "def f(x):\n  return x if x == '' else f(x[1:]) + x[:1]",
        "`f([])` is called again",
    ),
    (
        "height",
        "def f(t):\n  a, _, b = t\n  return 1 + max(f(a), f(b))",
        "given `None` for `t`",
    ),
    (
        "height",
        "def f(t):\n  return 0 if t is None else 1 + f(t[2] or t[0])",
        "it should return `3`",
    ),
    ("disk at", "def f(k):\n  return 1 + (k % 2 == 0)", "follow this call by hand"),
    ("numbered pegs", NUMBERED.format("5 - source - target"), "already on peg 1"),
    ("numbered pegs", NUMBERED.format("source + target"), "is given a peg 4"),
    ("numbered pegs", NUMBERED.format("2"), "going from 1 to 2"),
    ("disk at", "def f(k):\n  return 1 if k % 2 else 1 + f(k // 2)", "How could a loop"),
    ("total by loop", "def f(n):\n  return n and n + f(n - 1)", "How could a loop"),
    ("total by loop", "def f(n):\n  while n >= 0: pass", "`while` on line 2"),
]


@pytest.mark.parametrize("name, source, words", FAULTS)
def test_common_faults_are_named(name, source, words):
    verdict = check(name, define(source, "f"), limits=Limits(seconds=0.3))
    assert not verdict.ok and words in verdict.message, verdict.message


@pytest.mark.parametrize(
    "name, answer, words",
    [
        ("five disks", "many", "a whole number"),
        ("second call", ("C", "A", "B"), "give 4 values"),
        ("mend the moves", "AC AB CB", "ends on B"),
        ("five disks", 99, "on paper"),
        ("five disks", numpy.arange(3), "a whole number"),
        ("echo", 321, "as a list"),
        ("three disks", "AC AC", "Move 2 (A → C) breaks a rule"),
        ("three disks", "AC AB", "1 of 3 disks"),
        ("three disks", "AB BC AB CB AC BA BC AC", "It can be done in 7"),
        ("three disks", 7, "cannot read"),
        ("factorial", 24, "name alone"),
        ("neighbours only", hanoi, "only to the peg next to it"),
        ("clockwise only", hanoi, "clockwise"),
    ],
)
def test_wrong_answers(name, answer, words):
    verdict = check(name, answer)
    assert not verdict.ok and words in verdict.message, verdict.message


@pytest.mark.parametrize(
    "name, answer",
    [
        ("first move", " c"),
        ("five disks", "31"),
        ("echo", (3, 2, 1, 1, 2, 3)),
        ("mend the moves", "ab, ac, bc"),
        ("mend the moves", "A->B A->C B->C"),
        ("mend the moves", ["AB", "AC", "BC"]),
    ],
)
def test_the_form_of_a_right_answer_does_not_matter(name, answer):
    assert check(name, answer).ok


def test_an_inner_call_to_the_lessons_function_does_not_pass():
    lesson = {
        "factorial": define(
            "def factorial(n): return 1 if n < 2 else n * factorial(n - 1)", "factorial"
        )
    }
    verdict = check(
        "factorial",
        define("def mine(n):\n  return 1 if n < 2 else n * factorial(n - 1)", "mine", lesson),
    )
    assert not verdict.ok and "Line 2 hands the work to `factorial`" in verdict.message


def test_an_instructors_own_exercise():
    power = Exercise(
        pow,
        cases=[(2, 0), (2, 1), (3, 4)],
        mistakes=[(lambda b, n: b * n or 1, "Add, or multiply?")],
    )
    assert check(power, define("def f(b, n): return 1 if n == 0 else b * f(b, n - 1)", "f")).ok
    assert check(power, lambda b, n: b * n or 1).message.endswith("Add, or multiply?")
    with pytest.raises(ValueError, match="needs cases"):
        Exercise(pow)


def verdict_on(source, solution, cases, **options):
    """`solution` is an expression, which may use what the source defines."""
    namespace = {}
    answer = define(source, "f", namespace)
    return check(Exercise(eval(solution, namespace), cases, **options), answer)


LINK = """
class Link:
    def __init__(self, value, rest): self.value, self.rest = value, rest
    def __eq__(self, other): return True
"""
# The solution, the cases, a right answer, and a near miss.
COMPARED = {
    "None": ("lambda n: None", [0], "def f(n): pass; n", "def f(n): return -1"),
    "a truth value": ("lambda n: n > 0", [1], "def f(n): return n == 1", "def f(n): return n"),
    "a picture, by its rows": (
        "lambda n: print('*\\n* *')",
        [0],
        "def f(n): print('* '); print('* * '); print()",
        "def f(n): print('* *'); print('*')",
    ),
    "a picture's indents": (
        "lambda n: print('#\\n #')",
        [0],
        "def f(n): print('#'); print('', '#')",
        "def f(n): print(' #'); print('#')",
    ),
    "brackets, which are no picture": (
        "lambda n: print('()\\n(())')",
        [0],
        "def f(n): print('()', '(())')",
        "def f(n): print('(())', '()')",
    ),
    "complex numbers": ("lambda n: 0.3j", [0], "def f(n): return 0.1j * 3", "def f(n): return 0.3"),
    "printing, by words": (
        "lambda n: print('a b')",
        [0],
        "def f(n): print('a'); print(' b')",
        "def f(n): print('ab')",
    ),
    "capitals in printing": ("print", ["a"], "def f(s): print(s)", "def f(s): print(s.upper())"),
    "a change to an argument": (
        "list.sort",
        [[2, 1]],
        "def f(xs): xs[:] = sorted(xs)",
        "def f(xs): xs = sorted(xs)",
    ),
    "objects, by content": (
        "lambda n: Link(n, Link(0, None))",
        [1],
        LINK + "def f(n): return Link(n, Link(0, None))",
        LINK + "def f(n): return Link(n, Link(n, None))",
    ),
    "floats, within rounding": (
        "lambda n: [n / 10, {n / 10}]",
        [3],
        "def f(n): return [n * 0.1, {n * 0.1}]",
        "def f(n): return [n * 0.1001, {n * 0.1}]",
    ),
    "printed floats": (
        "lambda n: print(n / 10)",
        [3],
        "def f(n): print(n * 0.1)",
        "def f(n): print(n * 0.1001)",
    ),
    "a float for a whole number": (
        "lambda n: 2**n - 1",
        [2, 70],
        "def f(n): return 3.0 if n == 2 else 2**n - 1",
        "def f(n): return 2.0**n - 1",
    ),
}


@pytest.mark.parametrize("name", COMPARED)
def test_what_the_task_asks_for_is_compared(name):
    solution, cases, right, near_miss = COMPARED[name]
    assert verdict_on(right, solution, cases, recursive=None).ok
    assert not verdict_on(near_miss, solution, cases, recursive=None).ok


@pytest.mark.parametrize("solution, answer", [("aBc", "AbC"), ("0011", "11"), (11, "11")])
def test_capitals_and_zeros_count_unless_the_exercise_is_loose(solution, answer):
    assert check(Exercise(solution), solution)
    assert not check(Exercise(solution), answer)
    assert check(Exercise(solution, loose=True), answer)


@pytest.mark.parametrize(
    "source, problem",
    [("def f(n): return n + ''", "raised TypeError"), ("def f(n): return f(n)", "was stopped")],
)
def test_a_faulty_solution_is_reported_and_passes_nothing(source, problem):
    faulty = define(source, "f")
    with pytest.raises(ValueError, match=f"tell its author: given 1, its solution {problem}"):
        check(Exercise(faulty, [1]), faulty)


def test_limits_reach_every_kind_of_exercise():
    deep = define("def f(n): return n and 1 + f(n - 1)", "f")
    assert check(Exercise(abs, [300]), deep).kind == "runaway"
    assert check(Exercise(abs, [300]), deep, limits=Limits(depth=400)).ok
    assert check("mend hanoi", hanoi, limits=Limits(calls=20)).kind == "runaway"


def test_any_order():
    source = "def f(n): return [*range(n, 0, -1)]"
    upwards = "lambda n: [*range(1, n + 1)]"
    assert not verdict_on(source, upwards, [3], recursive=None).ok
    assert verdict_on(source, upwards, [3], recursive=None, any_order=True).ok
    twice = source + " + [1]"
    assert not verdict_on(twice, upwards, [3], recursive=None, any_order=True).ok


def test_a_loose_task_in_any_order_takes_tuples_and_names_only_what_is_lacking():
    options = {"recursive": None, "any_order": True, "loose": True}
    solution = "lambda n: [[k] for k in range(n)]"
    assert verdict_on("def f(n): return ((2,), (1,), (0,))", solution, [3], **options).ok
    verdict = verdict_on("def f(n): return [(1,), (0,)]", solution, [3], **options)
    assert "One item that it lacks is `[2]`" in verdict.message


def test_a_test_in_place_of_one_right_answer():
    options = {"recursive": None, "test": lambda result, xs: result in xs}
    assert verdict_on("def f(xs): return xs[-1]", "min", [[1, 2]], **options).ok
    wrong = verdict_on("def f(xs): return 0", "min", [[1, 2]], **options)
    assert "is not a right answer" in wrong.message and "should return" not in wrong.message


def test_each_mistake_gets_its_own_hint():
    exercise = Exercise(
        math.factorial,
        [0, 3],
        [
            (lambda n: 0, "Zero?"),
            (lambda n: 1, "One?"),
            (define("def on(n): return on(n - 1)", "on"), "Endless?"),
        ],
    )
    answers = {
        "def f(n): return n * f(n - 1) if n else 0": "Zero?",
        "def f(n): return f(n - 1) if n else 1": "One?",
        "def f(n): return n * f(n - 1)": "Endless?",
    }
    for source, hint in answers.items():
        assert check(exercise, define(source, "f")).message.endswith(f"\n{hint}")


def test_a_verdict_is_true_only_if_it_is_ok():
    assert [bool(check(Exercise(15), answer)) for answer in (15, 14, ...)] == [True, False, False]


@pytest.mark.parametrize("kind", [tuple, deque])
def test_only_a_list_passes_for_a_list(kind):
    assert not check(Exercise(lambda n: [n, n], [1], recursive=None), lambda n: kind([n, n]))


def test_a_longer_way_between_neighbours_is_told_the_fewest():
    source = """
    def f(n, source, target, spare):
        if n:
            f(n - 1, source, target, spare)
            print(source, spare)
            if n == 2:
                print(spare, source)
                print(source, spare)
            f(n - 1, target, source, spare)
            print(spare, target)
            f(n - 1, source, target, spare)
    """
    assert (
        "It takes 10 moves, and 8 would do."
        in check("neighbours only", define(source, "f")).message
    )


@pytest.mark.parametrize("decorator", ["", "import functools\n@functools.cache\n"])
def test_an_answer_may_take_the_name_of_a_recursive_solution(decorator):
    cell = {}
    solution = define(decorator + "def f(n): return n + f(n - 1) if n else 0", "f", cell)
    exercise = Exercise(solution, [5])
    answer = define("def f(n): return n + f(n - 1) if n > 3 else 0", "f", cell)
    assert "`f(5)` returned `9`, and it should return `15`" in check(exercise, answer).message
    assert cell["f"] is answer


def test_a_case_that_cannot_be_copied_is_refused():
    with pytest.raises(TypeError, match="cannot be copied"):
        Exercise(sum, [(n for n in range(3))])


def test_an_exercise_does_not_show_its_solution():
    exercises = [Exercise(4711, mistakes=[(4712, "?")]), Exercise(math.gcd, [(4711, 7)])]
    assert not re.search("471|gcd", f"{exercises} {exercises[0]}")


@pytest.mark.parametrize(
    "typed, is_right",
    [("1023 moves", True), ("1,023", True), ("10,23", False), ("1023 or 7", False), ("9 ", False)],
)
def test_a_loose_number_may_have_a_unit(typed, is_right):
    assert check(Exercise(1023, loose=True), typed).ok is is_right


def test_a_solution_over_the_limits_names_the_way_out():
    slow = define("def f(n): return 1 if n < 2 else f(n - 1) + f(n - 2)", "f")
    exercise, quick = Exercise(slow, [19], recursive=None), lambda n: 6765
    with pytest.raises(ValueError, match="smaller inputs, or raise the limit with .*limits="):
        check(exercise, quick)
    assert check(exercise, quick, limits=Limits(calls=20_000)).ok


@pytest.mark.parametrize(
    "option",
    [{"sweep": 5}, {"outside": 1}, {"most_calls": "9"}, {"forbidden": "sum"}, {"forbidden": [sum]}],
)
def test_a_wrong_option_is_named(option):
    with pytest.raises(TypeError, match=next(iter(option))):
        Exercise(abs, [1], **option)


@pytest.mark.skipif(sys.version_info < (3, 14), reason="Annotations are lazy from Python 3.14.")
def test_an_annotation_may_name_nothing():
    solution = define("def f(n: Nothing) -> Nothing: return n", "f")
    wrong = define("def f(n: Nothing): return n and 2 + f(n - 1)", "f")
    assert str(check(Exercise(solution, [3]), wrong).call) == "f(1)"
