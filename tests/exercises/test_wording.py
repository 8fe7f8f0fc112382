"""Each common slip is named, and no sentence is said of code that it is not true of."""

import math
import re

import pytest
from samples import define

from hanoi_edu import Exercise, check

FACTORIAL = Exercise(math.factorial, [0, 1, 2, 5])
TOTAL = Exercise(sum, [[], [4], [4, 7, 1]])
COUNT_UP = Exercise(lambda n: print(*range(1, n + 1)), [0, 1, 3])
FIB = Exercise(lambda n: [0, 1, 1, 2, 3, 5, 8][n], [6])
POWER = Exercise(pow, [(2, 3)])
SUBSETS = Exercise(
    lambda items: [[], [1], [2], [1, 2]][: 2 ** len(items)], [[], [1], [1, 2]], any_order=True
)
SEARCH = """
def f(items):
    found = []
    def go(at, chosen):
        if at == len(items):
            found.append({keep})
            return
        go(at + 1, chosen)
        chosen.append(items[at])
        go(at + 1, chosen)
        {undo}
    go(0, [])
    return found
"""


def function(*lines, parameters="n"):
    return "\n    ".join([f"def f({parameters}):", *lines])


def total(*lines):
    return function("if not xs: return 0", *lines, parameters="xs")


def factorial(*lines):
    return function("if n == 0: return 1", *lines)


# The exercise, the code, and words that the verdict must hold.
SLIPS = {
    "a base case that tests for the wrong empty value": (
        Exercise(str.count, [("", "a")]),
        "def f(text, letter): return 0 if text == [] else f(text[1:], letter)",
        "`text` stays at '', and cannot get smaller",
    ),
    "a runaway from a list that is not restored": (
        Exercise(lambda n, row: print("0\n1"), [(1, [])]),
        "def f(n, row):\n  if len(row) == n: return print(''.join(row))\n"
        "  for bit in '01':\n    row.append(bit)\n    f(n, row)",
        "Line 4 adds to `row`",
    ),
    "a raise of its own": (
        TOTAL,
        "def f(xs):\n  if not xs: raise ValueError\n  f(xs)",
        "on purpose",
    ),
    "a difference too far in to show": (
        Exercise(lambda n: [0] * n, [1000]),
        "def f(n): return [0] * (n - 1) + [1]",
        "not in the part that I can show",
    ),
    "no base case": (FACTORIAL, function("return n * f(n - 1)"), "a base case is missing"),
    "no base case, and a loop further on": (
        FACTORIAL,
        function("rest = f(n - 1)", "for _ in [1]: rest *= n", "return rest"),
        "a base case is missing",
    ),
    "no base case for a list": (
        TOTAL,
        function("return xs[0] + f(xs[1:])", parameters="xs"),
        "`xs` is [], and no base case stops it",
    ),
    "a base case that comes too late": (
        FACTORIAL,
        function("rest = f(n - 1)", "if n == 0: return 1", "return n * rest"),
        "The call on line 2 comes before the test on line 3",
    ),
    "a base case after the line that needs it": (
        TOTAL,
        function(
            "first = xs[0]", "if not xs: return 0", "return first + f(xs[1:])", parameters="xs"
        ),
        "the test on line 3 comes after this line",
    ),
    "a base case that does not end the call": (
        FACTORIAL,
        function("if n == 0: print(1)", "return n * f(n - 1)"),
        "the call with that value makes an inner call all the same",
    ),
    "a base case that is stepped over": (
        FACTORIAL,
        factorial("return n * f(n - 2)"),
        "`n` goes 1, -1, -3, -5 and on. Line 2 tests for 0, and none of these calls landed on it",
    ),
    "stepped over far below the case": (
        FIB,
        function("if n == 0: return 0", "return f(n - 1) + f(n - 2)"),
        "`n` goes 6, 5, …, 1, -1, -2",
    ),
    "stepped over by dividing": (FACTORIAL, factorial("return n * f(n / 2)"), "The `/` on line 3"),
    "the wrong way": (FACTORIAL, factorial("return n * f(n + 1)"), "Which way should the calls go"),
    "a base case for the wrong argument": (
        POWER,
        function("return 1 if base == 0 else base * f(base, n - 1)", parameters="base, n"),
        "No `if` looks at `n`",
    ),
    "nothing gets smaller": (FACTORIAL, factorial("return n * f(n) - 1"), "`n` stays at 1"),
    "no recursive call": (FACTORIAL, factorial("return n * (n - 1)"), "`f` never calls itself"),
    "a dropped call": (
        TOTAL,
        total("f(xs[1:])", "return xs[0]"),
        "On line 3, `f([1])` returned `1`, and nothing uses that",
    ),
    "a dropped sum": (TOTAL, total("xs[0] + f(xs[1:])"), "Line 3 works out a value, and nothing"),
    "a dropped variable": (TOTAL, total("both = xs[0] + f(xs[1:])"), "nothing uses `both`"),
    "a dropped result in a helper": (
        FACTORIAL,
        "def go(k, p):\n  if k == 0: return p\n  go(k - 1, p * k)\ndef f(n): return go(n, 1)",
        "On line 3, `go(0, 1)` returned `1`, and nothing uses that",
    ),
    "a dropped generator": (
        Exercise(lambda n: list(range(n)), [2]),
        function("if n: f(n - 1); yield n - 1"),
        "The inner call on line 2 never runs",
    ),
    "printing for returning": (
        FACTORIAL,
        factorial("print(n * f(n - 1))"),
        "It printed `1`, but a caller cannot use what is printed",
    ),
    "returning for printing": (
        COUNT_UP,
        function("return [] if n == 0 else f(n - 1) + [n]"),
        "It returns a value instead",
    ),
    "a print that is left over": (
        FACTORIAL,
        function("print(n)", "return 1 if n == 0 else n * f(n - 1)"),
        "Is a `print` left over",
    ),
    "a print that is not reached": (
        COUNT_UP,
        function("if n > 1:", "    f(n - 1)", "    print(n)"),
        "never reached the `print` on line 4",
    ),
    "no print": (COUNT_UP, function("if n: f(n - 1)"), "`f` has no `print`"),
    "a print in the wrong place": (
        COUNT_UP,
        function("if n: print(n); f(n - 1)"),
        "Which should come first, its printing or an inner call?",
    ),
    "a return that comes too soon": (
        COUNT_UP,
        function("if n:", "    return f(n - 1)", "    print(n)"),
        "The `return` on line 3 ends the call",
    ),
    "a return with no value": (FACTORIAL, function("if n == 0: return", "f(0)"), "has no value"),
    "text for a number": (
        FACTORIAL,
        function("return '1' if n == 0 else n * f(n - 1)"),
        "It has text where the answer has a number",
    ),
    "a list for a tuple, deep inside": (
        Exercise(lambda n: [(n, n)], [0]),
        function("return [[n, n]]"),
        "It has a list where the answer has a tuple",
    ),
    "a list that is not copied": (
        SUBSETS,
        SEARCH.format(keep="chosen", undo="chosen.pop()"),
        "Line 5 keeps `chosen` itself, and line 8 changes that same list",
    ),
    "a list that is not restored": (
        SUBSETS,
        SEARCH.format(keep="chosen[:]", undo=""),
        "Line 8 adds to `chosen`, which the calls share",
    ),
    "an inner answer that is changed in place": (
        SUBSETS,
        function(
            "if not xs: return [[]]",
            "rest = f(xs[1:])",
            "for each in rest: each.append(xs[0])",
            "return rest + rest",
            parameters="xs",
        ),
        "the very same list more than once",
    ),
    "an argument that is used up": (
        TOTAL,
        total("return xs.pop() + f(xs)"),
        "left `xs` as `[]`, and it should leave it as `[4]`",
    ),
    "square brackets for a call": (FACTORIAL, factorial("return n * f[n - 1]"), "Which brackets"),
    "a default that the case did not give": (
        TOTAL,
        function("return so_far + 1", parameters="xs, so_far=0"),
        "`f([])` returned `1`",
    ),
}

# The exercise, the code, and words that would be untrue of it.
UNTRUE = {
    "dots in a finished body": (COUNT_UP, function("return", "f(n - 1)", "print(n)"), "dots"),
    "dots left beside finished code": (FACTORIAL, factorial("return f(n - 1)", "..."), "dots"),
    "an inner call where there is none": (FACTORIAL, function("return n"), "inner call"),
    "a base case for a call that recursed": (
        FACTORIAL,
        factorial("return f(n - 1) + 1"),
        "base case",
    ),
    "a base case in a loop": (
        Exercise(math.factorial, [3], recursive=False),
        function("return sum(range(n))"),
        "base case|itself|inner",
    ),
    "a print to add where there is one": (COUNT_UP, function("if n > 5: print(n)"), "no `print`"),
    "a print to add where a helper has one": (
        COUNT_UP,
        "def show(n):\n  if n > 5: print(n)\n" + function("if n: f(n - 1); show(n)"),
        "no `print`|built-in",
    ),
    "an argument that should stay the same": (
        POWER,
        function(
            "if base == 0: return 0",
            "return base * f(base, n) if n > 0 else 1",
            parameters="base, n",
        ),
        "`base` stays",
    ),
    "a used result that is called unused": (
        TOTAL,
        total("xs[0] + f(xs[1:])"),
        "nothing uses that",
    ),
    "a copy to make where there is one": (
        SUBSETS,
        SEARCH.format(keep="list(chosen)", undo="chosen.pop(0); chosen.clear()"),
        "copy|copied|takes anything off",
    ),
    "hints that do not exist": (FACTORIAL, factorial("return f(n - 1)"), "hint"),
}


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_is_named(name):
    exercise, source, words = SLIPS[name]
    verdict = check(exercise, define(source, "f"))
    assert not verdict.ok and words in verdict.message, verdict.message
    assert verdict.message.endswith("?") and "hanoi_edu" not in verdict.message


@pytest.mark.parametrize("name", UNTRUE)
def test_nothing_untrue_is_said(name):
    exercise, source, untrue = UNTRUE[name]
    verdict = check(exercise, define(source, "f"))
    assert not verdict.ok and not re.search(untrue, verdict.message), verdict.message


@pytest.mark.parametrize(
    "source, words",
    [
        (function("..."), "in place of the three dots"),
        (factorial("return ..."), "Line 3 still has three dots"),
        (function("pass"), "does nothing yet"),
    ],
)
def test_an_unfinished_answer_is_waited_for(source, words):
    verdict = check(FACTORIAL, define(source, "f"))
    assert verdict.waiting and words in verdict.message


def test_the_cause_of_a_given_bug_is_folded_away():
    starter = define(factorial("n * f(n - 1)"), "f")
    verdict = check(Exercise(math.factorial, [0, 1, 3], starter=starter), starter)
    shown, folded = verdict._repr_mimebundle_()["text/html"].split("<details>")
    assert verdict.waiting and "should return" in shown
    assert "works out a value" in folded and "works out a value" not in shown
