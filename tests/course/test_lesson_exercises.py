"""Answers that learners give to the exercises of lessons 1 to 8, and what they must be told.

These are written apart from the tables in hanoi_edu.course, so a reply in the wrong place fails.
"""

import ast
import re
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest
from lessons import code_of, lesson, run_cell, tasks_of
from samples import define

from hanoi_edu import check, check_hanoi
from hanoi_edu.course.catalogue import EXERCISES

OWN_PARTS = [import_module(f"hanoi_edu.course.lesson_0{number}") for number in range(1, 9)]

WRONG_VALUES = {
    "follow the moves": [(list("ACB"), "largest disk first"), (list("ACA"), "after four moves")],
    "two disks back": [("CB CB", "Move 2"), ("AB AC BC", "Move 1"), ("CB CA", "1 of 2")],
    "three disks from B": [("BC BA CA BC AB AC BC", "ends on C"), ("BA BA", "Move 2")],
    "five disks": [(15 + 15, "largest disk?"), (15 + 1, "move again"), (15 + 8, "fixed amount")],
    "first move": [("b", "tower of 4"), ("AC", "just the peg"), ("A", "starts on A")],
    "echo": [
        ([3, 2, 1], "still have to do"),
        ([3, 2, 1, 0, 0, 0], "its own `n`"),
        ([3, 2, 1, 3, 2, 1], "oldest or the newest"),
        ([3, 3, 2, 2, 1, 1], "second `print`"),
        ([3, 2, 1, 0, 1, 2, 3], "equal to 0"),
    ],
    "values on the way back": [
        ([36, 13, 5, 2], "ends first"),
        ([5, 13, 36], "base case"),
        ([2, 2 * 3, 2 * 9, 2 * 27], "takes away 0"),
        ([2, 6 - 3, 9 - 2, 21 - 1], "equal to 3 first"),
        (36, "last value"),
    ],
    "second call": [
        ((2, *"BCA"), "first recursive call"),
        ((2, *"BAC"), "still there"),
        ((3, *"CAB"), "How many disks"),
        ((2, *"CBA"), "have to end"),
    ],
    "two calls in turn": [
        ([3, 2, 2, 1, 1, 1, 1], "row by row"),
        ([3, 2, 1], "first base case"),
        ([3, 2, 1, 2, 1], "does `twice(2)` make"),
        ([1, 2, 1, 3, 1, 2, 1], "between the two"),
    ],
    "three branches": [(3 * 3, "bottom row"), (1 + 2 + 4, "Hanoi's"), (13 + 27, "How many rows")],
    "fib calls": [(5, "the value"), (9 + 5, "the top"), (31, "as large as"), (8, "base cases")],
    "one more disk": [
        (2 ^ 11 - 1, "`**`"),
        (2 * 1023, "in between"),
        (2**11, "take away"),
        (1023 + 1, "How often"),
    ],
    "gaps in a proof": [
        ([1, "a", 3], "want to prove"),
        ([1, "C", 3], "part missing"),
        ([1, "b", 1], "brackets"),
        ([2, "b", 3], "value of the base case"),
        ([0, "b", 3], "gives 0"),
    ],
    "a faster computer": [(1280, "same work"), (72, "doublings"), (5, "in all")],
    "frames for halving": [(9, "returns"), (500, "n - 2"), (1000, "n - 1"), (11, "call for 0")],
    "frames for fib": [
        (465, "whole run"),
        (13, "`fib(0)`"),
        (11, "both ends"),
        (2 * 12, "same time"),
        (len(range(12, -1, -2)), "longer one"),
    ],
    "top of the pile": [
        ((3, *"BCA"), "first turn"),
        ((1, *"BAC"), "step 2"),
        ((2, *"BCA"), "top two wait"),
        ((2, *"ACB"), "pushed last"),
    ],
    "disk 1 after 100 moves": [("C", "which way"), ("A", "back on A")],
    "move 40": [(3, "three zeros"), (6, "first 1"), (1, "Is 40 odd")],
    "positions": [(2**6, "visits"), (3 ^ 6, "`**`"), (6**3, "6 × 6 × 6"), (6 * 3, "multiplies")],
    "gather four disks": [(15, "one peg"), (1 + 7, "three parts"), (2, "other three")],
    "three trips": [
        (["AB", "BC", "AC"], "goes to B first"),
        (["AC", "CB", "BC"], "second move"),
        (["AC", "CA"], "must the smaller tower end"),
    ],
    "seven disks, four pegs": [
        (17 + 4, "grow by 4"),
        (13 + 3 + 13, "parks 5"),
        (3 + 31 + 3, "parks 2"),
        (9 + 7, "moved again"),
    ],
}

MOVE_THREE = """
def two(a, c, b): print(a, "->", b); print(a, "->", c); print(b, "->", c)
def f(a, c, b): two({}); print(a, "->", c); two({})
"""
NUMBERED = """
def f(n, a, c):
    if n: b = {}; f(n - 1, a, b); print(a, "->", c); f(n - 1, b, c)
"""
LONG_WAY = """
def f(n, a, c, b):
    if n: f(n - 1, {}); print(a, "->", b); f(n - 1, {}); print(b, "->", c); f(n - 1, a, c, b)
"""

# Each function is called f. The words are part of what the learner must be told.
WRONG_FUNCTIONS = [
    ("digits from the left", "def f(n):\n print(n % 10)\n if n >= 10: f(n // 10)", "backwards"),
    ("digits from the left", "def f(n):\n if n > 10: f(n // 10)\n print(n % 10)", "f(10)"),
    ("digits from the left", "def f(n):\n if n >= 10: f(n // 10); print(n % 10)", "first digit"),
    ("complete the power", "def f(b, n): return b * f(b, n - 1) if n else 0", "base case"),
    ("complete the power", "def f(b, n): return 2 * f(b, n - 1) if n else 1", "power of 2"),
    ("complete the power", "def f(b, n): return n * f(b, n - 1) if n else 1", "f(2, 1)"),
    ("the lost sum", "def f(x): return f(x[1:]) if x else 0", "f([4])"),
    ("the late base case", "def f(t, n): return t + f(t, n - 1) if n else t", "f('ha', 0)"),
    ("take out a letter", "def f(t, c): return t and f(t[1:], c) + t[0].strip(c)", "backwards"),
    (
        "take out a letter",
        "def f(t, c): return t and (t[1:] if t[0] == c else t[0] + f(t[1:], c))",
        "first copy",
    ),
    (
        "moves in a list",
        "def f(n, a, c, b): return [a + c] + f(n-1, a, b, c) + f(n-1, b, c, a) if n else []",
        "f(2, 'A', 'C', 'B')",
    ),
    (
        "moves in a list",
        "def f(n, a, c, b): return f(n-1, a, b, c) + a + c + f(n-1, b, c, a) if n else ''",
        "one string",
    ),
    ("a tower of three", MOVE_THREE.format("a, c, b", "b, c, a"), "Look at step 1"),
    ("a tower of three", MOVE_THREE.format("a, b, c", "b, a, c"), "In step 3"),
    (
        "a tower of three",
        MOVE_THREE.format("a, b, c", "b, c, a").replace(
            '; print(a, "->", c); two', "; print(c, a); two"
        ),
        "→ C A",
    ),
    ("a tower of three", MOVE_THREE.format("*'ABC'", "*'BCA'"), "A letter always"),
    ("a tower of three", MOVE_THREE.format("*'ABC'", "b, c, a"), "A letter always"),
    ("numbered pegs", NUMBERED.format("2"), "2 disks going from 1 to 2"),
    ("numbered pegs", NUMBERED.format("c - a"), "The pegs are 1, 2 and 3"),
    (
        "another order",
        "def f(n, source, spare, target):\n if n:\n  f(n - 1, source, spare, target)\n"
        "  print(source, '->', target)\n  f(n - 1, spare, target, source)",
        "2 disks",
    ),
    ("the frog", "def f(n): return 1 if n < 3 else f(n - 1) + f(n - 2)", "after a long jump"),
    ("the frog", "def f(n): return 1 if n < 3 else f(n - 1) + 1", "f(5)"),
    ("the frog", "def f(n): return 1 if n < 3 else f(n - 1) * f(n - 3)", "Every answer is 1"),
    ("walk backwards", "def f(t):\n if t: f(t[0]); print(t[1]); f(t[2])", "smallest first"),
    ("both sides", "def f(t): return 2 * t[1] + f(t[0]) + f(t[2]) if t else 0", "returned `2`"),
    ("height", "def f(t): return 1 + f(t[0]) + f(t[2]) if t else 0", "every value"),
    ("height", "def f(t): return 1 + f(t[0]) if t else 0", "only the left side"),
    ("height", "def f(t): return max(f(t[0]), f(t[2])) if t else 0", "add a row"),
    ("height", "def f(t): return 1 + min(f(t[0]), f(t[2])) if t else 0", "should return `2`"),
    ("heavy disks", "def f(n): return n and 2 * f(n - 1) + 2", "every move takes 2"),
    (
        "moves of a disk",
        "def f(d, n): return 1 if d == n else 2 * f(d, n - 1) + 1",
        "larger disks too",
    ),
    ("moves of a disk", "def f(d, n): return 1 if d == 1 else 2 * f(d - 1, n)", "move more often"),
    ("every other", "def f(n): return 0 if n <= 1 else n + f(n - 2)", "should return `1`"),
    ("neighbours only", LONG_WAY.format("a, b, c", "c, a, b"), "breaks a rule"),
    ("neighbours only", LONG_WAY.format("a, c, b", "a, c, b"), "2 disks"),
    ("clockwise only", LONG_WAY.format("a, c, b", "c, a, b"), "clockwise"),
    ("moves of a disk", "def f(d, n): return 1 if n == 1 else 2 * f(d, n - 1)", "`f(2, 2)`"),
    ("total by loop", "def f(n): return sum(range(n))", "too small by `n`"),
    (
        "fib without calls",
        "def f(n):\n jobs, total = [n], 0\n while jobs:\n  k = jobs.pop()\n"
        "  if k < 2: total += 1\n  else: jobs += [k - 1, k - 2]\n return total",
        "next Fibonacci",
    ),
    (
        "ones by loop",
        "def f(k):\n count = 0\n while k: count += 1; k //= 2\n return count",
        "all the binary digits",
    ),
]


def wrong_answers():
    for name, answers in WRONG_VALUES.items():
        for value, words in answers:
            yield name, value, words
    for name, source, words in WRONG_FUNCTIONS:
        yield name, define(source, "f"), words


@pytest.fixture(scope="module")
def verdicts():
    return [(name, check(name, answer), words) for name, answer, words in wrong_answers()]


def test_each_wrong_answer_gets_the_reply_that_fits_it(verdicts):
    misjudged = [
        (name, words, verdict.message)
        for name, verdict, words in verdicts
        if verdict.ok or verdict.waiting or words not in verdict.message
    ]
    assert misjudged == []


def test_every_exercise_is_tried_with_a_wrong_answer(verdicts):
    tried = {name for name, _, _ in verdicts}
    assert [name for part in OWN_PARTS for name in part.EXERCISES if name not in tried] == []


def test_every_reply_of_the_course_has_been_drawn_out(verdicts):
    never_given = [
        (name, reply)
        for part in OWN_PARTS
        for name, exercise in part.EXERCISES.items()
        for _, reply in exercise.mistakes
        if not any(asked == name and reply in verdict.message for asked, verdict, _ in verdicts)
    ]
    assert never_given == []


@pytest.mark.parametrize(
    "name, answer",
    [
        ("follow the moves", ("b", "c", "a")),
        ("two disks back", "c->b, c->a, b->a"),
        ("gaps in a proof", [1, "B", "3"]),
        ("top of the pile", [2, "b", "a", "c"]),
        ("three trips", ["ac", "ca", "ac"]),
        ("a faster computer", "45"),
    ],
)
def test_capitals_and_brackets_do_not_count_against_a_right_answer(name, answer):
    assert check(name, answer).ok


@cache
def function_tasks():
    """By the name of the learner's function: its task, and the lesson that sets it."""
    return {
        re.search(r"(\w+)\)$", task.check)[1]: (task, lesson(number))
        for number in range(1, 9)
        for task in tasks_of(lesson(number))
        if task.cell.startswith("def ")
    }


def names_in(path):
    """The functions and trees that a lesson's cells define, with the two checks."""
    names = {"check": check, "check_hanoi": check_hanoi, "cache": cache}
    for cell in code_of(path):
        if cell.source.startswith(("def ", "small = ")):
            define(re.split(r"\n\n\n(?!def )", cell.source)[0], None, names)
    return names


def whole_answers():
    """By function, from lesson_answers.txt: each answer as a cell, and its kind."""
    text = Path(__file__).with_name("lesson_answers.txt").read_text(encoding="utf-8")
    answers = {}
    for section in re.split("^## ", text, flags=re.MULTILINE)[1:]:
        name, *parts = re.split("^# (right|wrong|never ends)\n", section, flags=re.MULTILINE)
        answers[name.strip()] = list(zip(parts[1::2], parts[::2], strict=True))
    return answers


def verdict_on(function, source):
    task, path = function_tasks()[function]
    names = names_in(path)
    define(source, None, names)
    return run_cell(task.check, names)


def test_every_function_exercise_has_several_answers_of_each_kind():
    assert whole_answers().keys() == function_tasks().keys()
    for answers in whole_answers().values():
        kinds = [kind for _, kind in answers]
        assert kinds.count("right") >= 3 and kinds.count("wrong") >= 3


def each_answer():
    for function, answers in whole_answers().items():
        for place, (source, kind) in enumerate(answers):
            is_a_repeat = kind == "right" and place % 4  # The folded solution is always checked.
            marks = [pytest.mark.slow] if kind == "never ends" or is_a_repeat else []
            yield pytest.param(function, source, kind, marks=marks, id=f"{function}-{place}")


@pytest.mark.parametrize("function, source, kind", list(each_answer()))
def test_right_answers_in_any_style_pass_and_wrong_ones_fail(function, source, kind):
    verdict = verdict_on(function, source)
    assert verdict.ok == (kind == "right") and not verdict.untouched, verdict.message


def examples_in(function):
    """The arguments of each call that a task or its hints give with real values."""
    task, path = function_tasks()[function]
    for arguments in re.findall(rf"`{function}\((.*?)\)`", task.question):
        if arguments == "numbers":
            yield (names_in(path)["numbers"],)
        elif not re.search(r"[a-z]", re.sub('".*?"', "", arguments)):
            yield ast.literal_eval(f"({arguments},)")


def test_each_example_in_a_task_is_among_its_cases():
    examples = [
        (EXERCISES[named[1]], arguments)
        for function, (task, _) in function_tasks().items()
        if (named := re.match(r'check\("(.*?)"', task.check))
        for arguments in examples_in(function)
    ]
    assert len(examples) > 15
    for exercise, arguments in examples:
        assert arguments in [case if type(case) is tuple else (case,) for case in exercise.cases]


def test_a_move_may_be_worded_freely():
    source = MOVE_THREE.format("a, b, c", "b, c, a")
    source = source.replace('print(a, "->", c); two', 'print(f"Move from {a} to {c}."); two')
    assert "Move from" in source and check("a tower of three", define(source, "f")).ok


def test_a_tuple_may_stand_for_the_list_of_moves():
    source = "def f(n, a, c, b): return (*f(n-1, a, b, c), a + c, *f(n-1, b, c, a)) if n else ()"
    assert check("moves in a list", define(source, "f")).ok


@pytest.mark.parametrize("names, ends", [("s, t, p", "s, t"), ("src, aux, dst", "src, dst")])
def test_the_middle_peg_is_b_whatever_the_parameters_are_called(names, ends):
    answer = define(f"def f(n, {names}): print({ends}, sep=' -> ')", "f")
    assert "(A → C) breaks a rule" in check("neighbours only", answer).message
