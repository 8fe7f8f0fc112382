"""Each common slip is named, and no sentence is said of code that it is not true of."""

import html
import math
import re

import pytest
from samples import define

from hanoi_edu import Exercise, Limits, check

BRIEF = Limits(seconds=0.05)
FACTORIAL = Exercise(math.factorial, [0, 1, 2, 5])
TOTAL = Exercise(sum, [[], [4], [4, 7, 1]])
COUNT_UP = Exercise(lambda n: print(*range(1, n + 1), sep="\n"), [0, 1, 3])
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
    "a variable hides the function": (
        FACTORIAL,
        factorial("f = n * f(n - 1)", "return f"),
        "has its own variable of that name",
    ),
    "a recursive call lacks an argument": (
        POWER,
        function("if n == 0: return 1", "return base * f(n - 1)", parameters="base, n"),
        "give `f` a value for each of its parameters",
    ),
    "no return, in a task whose answer may be None": (
        Exercise(lambda xs: max(xs, default=None), [[], [4], [4, 7]]),
        function("if not xs: return None", "best = max(xs[0], f(xs[1:]) or 0)", parameters="xs"),
        "The call ended on line 3, and no value came back",
    ),
    "a list that holds itself": (
        Exercise(lambda n: [n], [1]),
        function("xs = [n]", "xs.append(xs)", "return xs"),
        "returned `[1, <cycle>]`",
    ),
    "a grid that is too large for one line": (
        Exercise(len, [([list("#....#")] * 5,)]),
        function("return 0", parameters="maze"),
        "`maze` was:\n```\n" + "['#', '.', '.', '.', '.', '#']\n" * 5,
    ),
    "a base case that tests for the wrong empty value": (
        Exercise(str.count, [("", "a")]),
        "def f(text, letter): return 0 if text == [] else f(text[1:], letter)",
        "`f('', 'a')` is called again, inside a call with the very same",
    ),
    "a runaway from a list that is not restored": (
        Exercise(lambda n, row: print("0\n1"), [(1, [])]),
        "def f(n, row):\n  if len(row) == n: return print(''.join(row))\n"
        "  for bit in '01':\n    row.append(bit)\n    f(n, row)",
        "The calls went `f(1, [])`, `f(1, ['0', '1'])`",
    ),
    "a raise of its own": (
        TOTAL,
        "def f(xs):\n  if not xs: raise ValueError\n  f(xs)",
        "stopped on line 2, `if not xs: raise ValueError`",
    ),
    "a difference too far in to show": (
        Exercise(lambda n: [0] * n, [1000]),
        "def f(n): return [0] * (n - 1) + [1]",
        "not in the part I can show",
    ),
    "no base case": (FACTORIAL, function("return n * f(n - 1)"), "Is there a base case"),
    "no base case, and a loop further on": (
        FACTORIAL,
        function("rest = f(n - 1)", "for _ in [1]: rest *= n", "return rest"),
        "Is there a base case",
    ),
    "no base case for a list": (
        TOTAL,
        function("return xs[0] + f(xs[1:])", parameters="xs"),
        "given `[]` for `xs`. Does a base case",
    ),
    "a base case that comes too late": (
        FACTORIAL,
        function("rest = f(n - 1)", "if n == 0: return 1", "return n * rest"),
        "do they reach it soon enough",
    ),
    "a base case after the line that needs it": (
        TOTAL,
        function(
            "first = xs[0]", "if not xs: return 0", "return first + f(xs[1:])", parameters="xs"
        ),
        "stopped on line 2, `first = xs[0]`",
    ),
    "a base case that does not end the call": (
        FACTORIAL,
        function("if n == 0: print(1)", "return n * f(n - 1)"),
        "The calls went `f(0)`, `f(-1)`",
    ),
    "a base case that is reached, and ends nothing": (
        FACTORIAL,
        function("if n == 0:", "    print(1)", "return n * f(n - 1)"),
        "In `f(0)` the test on line 2 was true, but the call went on to line 4",
    ),
    "a base case that is stepped over": (
        FACTORIAL,
        factorial("return n * f(n - 2)"),
        "`f(1)`, `f(-1)`, `f(-3)`, `f(-5)` and on, as far as `f(-497)`",
    ),
    "stepped over far below the case": (
        FIB,
        function("if n == 0: return 0", "return f(n - 1) + f(n - 2)"),
        "Is there a base case",
    ),
    "stepped over by dividing": (FACTORIAL, factorial("return n * f(n / 2)"), "`f(1)`, `f(0.5)`"),
    "the wrong way": (FACTORIAL, factorial("return n * f(n + 1)"), "`f(1)`, `f(2)`, `f(3)`"),
    "a base case for the wrong argument": (
        POWER,
        function("return 1 if base == 0 else base * f(base, n - 1)", parameters="base, n"),
        "`f(2, 1)`, `f(2, 0)` and on",
    ),
    "nothing gets smaller": (FACTORIAL, factorial("return n * f(n) - 1"), "`f(1)` is called again"),
    "a while in place of an if": (
        COUNT_UP,
        function("while n > 0:", "    f(n - 1)"),
        "line 3, in `f(1)`.\nDoes the `while` on line 2 ever end?",
    ),
    "no recursive call": (FACTORIAL, factorial("return n * (n - 1)"), "made no recursive call"),
    "a dropped call": (
        TOTAL,
        total("f(xs[1:])", "return xs[0]"),
        "Line 3 makes a recursive call, but keeps and returns nothing",
    ),
    "a dropped sum": (TOTAL, total("xs[0] + f(xs[1:])"), "Line 3 makes a recursive call, but"),
    "a dropped variable": (
        TOTAL,
        total("both = xs[0] + f(xs[1:])"),
        "ended on line 3, and no value",
    ),
    "a dropped result in a helper": (
        FACTORIAL,
        "def go(k, p):\n  if k == 0: return p\n  go(k - 1, p * k)\ndef f(n): return go(n, 1)",
        "Line 3 makes a recursive call, but keeps",
    ),
    "a dropped generator": (
        Exercise(lambda n: list(range(n)), [2]),
        function("if n: f(n - 1); yield n - 1"),
        "call on line 2 only sets up a generator",
    ),
    "printing for returning": (
        FACTORIAL,
        factorial("print(n * f(n - 1))"),
        "It printed, but a caller cannot use what is printed",
    ),
    "returning for printing": (
        COUNT_UP,
        function("return [] if n == 0 else f(n - 1) + [n]"),
        "It returned a value, but the task is to print",
    ),
    "a print that is not reached": (
        COUNT_UP,
        function("if n > 1:", "    f(n - 1)", "    print(n)"),
        "made no recursive call. Should it have?",
    ),
    "no print": (COUNT_UP, function("if n: f(n - 1)"), "printed nothing, and it should print `1`"),
    "a print in the wrong place": (
        COUNT_UP,
        function("if n: print(n); f(n - 1)"),
        "→ 3            → 1",
    ),
    "a return that comes too soon": (
        COUNT_UP,
        function("if n:", "    return f(n - 1)", "    print(n)"),
        "The `return` on line 3 ends the call",
    ),
    "a return with no value": (
        FACTORIAL,
        function("if n == 0: return", "f(0)"),
        "no value came back",
    ),
    "text for a number": (
        FACTORIAL,
        function("return '1' if n == 0 else n * f(n - 1)"),
        "returned `'1'`, and it should return `1`",
    ),
    "a list for a tuple, deep inside": (
        Exercise(lambda n: [(n, n)], [0]),
        function("return [[n, n]]"),
        "returned `[[0, 0]]`, and it should return `[(0, 0)]`",
    ),
    "a list that is not copied": (
        SUBSETS,
        SEARCH.format(keep="chosen", undo="chosen.pop()"),
        "the very same list more than once",
    ),
    "a list that is not restored": (
        SUBSETS,
        SEARCH.format(keep="chosen[:]", undo=""),
        "One item that it lacks is `[1, 2]`",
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
        Exercise(sum, [[], [4]], keeps_arguments=True),
        total("return xs.pop() + f(xs)"),
        "should leave it as `[4]`.\nIts recursive call `f([])` did what it was asked to do.\n"
        "The task asks for that value to end as it began",
    ),
    "square brackets for a call": (
        FACTORIAL,
        factorial("return n * f[n - 1]"),
        "`return n * f[n - 1]`",
    ),
    "a method that gives None": (
        SUBSETS,
        function("return f(xs[1:]).append(xs) if xs else [[]]", parameters="xs"),
        "The expression after `return` on line 2 gave None",
    ),
    "a built-in name that holds something else": (
        TOTAL,
        "len = 3\n" + function("return len(xs)", parameters="xs"),
        "`len` is `3` here",
    ),
    "a missing base case for 0, where halving stands still": (
        Exercise(pow, [(2, 0)]),
        function("return b if n == 1 else f(b * b, n // 2) if n else f(b, n)", parameters="b, n"),
        "Should a base case stop it there",
    ),
    "a call that spoils its caller's list": (
        Exercise(sum, [[4, 7]]),
        total("top = xs.pop()", "size = len(xs)", "return top + f(xs) + size - len(xs)"),
        "The call `f([4])` left `xs` as `[]`",
    ),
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
    "an inner call where there is none": (FACTORIAL, function("return n"), "Its recursive call"),
    "a base case for a call that recursed": (
        FACTORIAL,
        factorial("return f(n - 1) + 1"),
        "base case",
    ),
    "a base case in a loop": (
        Exercise(math.factorial, [3], recursive=False),
        function("return sum(range(n))"),
        "base case|itself|recursive",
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
    "lines that never run, where there is only `pass`": (
        FACTORIAL,
        factorial("return f(n - 1)", "pass"),
        "never run",
    ),
    "a base case, in a generator that yields a generator": (
        Exercise(lambda n: [*range(n, -1, -1)], [0, 1]),
        function("yield n", "if n: yield f(n - 1)"),
        "no recursive call|base case",
    ),
    "another order, where only the words are the same": (
        Exercise(lambda n: print("A B\nB C"), [0]),
        function("print('A C')", "print('B B')"),
        "Only the order",
    ),
    "a right answer to what is no question": (
        Exercise(lambda n: n if n < 10 else n // 10 + n % 10, [25]),
        function("return n if n < 10 else f(n / 10) + n % 10"),
        r"`f\(2.5\)` did what",
    ),
    "a base case for a pop too many": (
        SUBSETS,
        SEARCH.format(keep="chosen[:]", undo="chosen.pop(); chosen.pop()"),
        "base case",
    ),
    "dots left after a return in an else": (
        FACTORIAL,
        factorial("else:", "    return f(n - 1)", "    ..."),
        "dots",
    ),
    "a test that ends nothing, where it was never true": (
        FACTORIAL,
        function("if n == 9:", "    print(1)", "return n * f(n - 1)"),
        "was true",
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
        (function("raise NotImplementedError()"), "Line 2 still has `NotImplementedError`"),
    ],
)
def test_an_unfinished_answer_is_waited_for(source, words):
    verdict = check(FACTORIAL, define(source, "f"))
    assert verdict.waiting and verdict.untouched and words in verdict.message


def test_the_cause_of_a_given_bug_is_folded_away():
    starter = define(factorial("n * f(n - 1)"), "f")
    verdict = check(Exercise(math.factorial, [0, 1, 3], starter=starter), starter)
    shown, folded = verdict._repr_mimebundle_()["text/html"].split("<details>")
    assert verdict.waiting and "should return" in shown
    assert "keeps and returns nothing" in folded and "keeps and" not in shown


def test_a_call_that_the_words_complain_of_has_no_tick():
    exercise, source, _ = SLIPS["a call that spoils its caller's list"]
    verdict = check(exercise, define(source, "f"))
    assert str(verdict.run.calls[1]) == "f([4])" and 1 not in verdict.judged


def test_a_bug_that_was_swapped_for_another_is_not_called_the_given_one():
    starter = define("def f(text, n): return text + f(text, n - 1)", "f")
    exercise = Exercise(lambda text, n: text * n, [("ha", 0), ("ha", 1)], starter=starter)
    other = define("def g(text, n): return text if n == 1 else text + g(text, n - 1)", "g")
    assert check(exercise, starter).untouched and not check(exercise, other).waiting


def page_text(verdict):
    page = verdict._repr_mimebundle_()["text/html"].split("</div>")[0]
    return html.unescape(re.sub(r"<[^>]*>", "", page))


@pytest.mark.parametrize("text", ["a`b`c", "``", "**a** <b>$x$", "` ```"])
def test_a_learners_text_stays_text(text):
    returns = check(Exercise(lambda n: "x", [1], recursive=None), lambda n: text)
    prints = check(Exercise(lambda n: print("x\ny"), [1], recursive=None), lambda n: print(text))
    assert repr(text) in page_text(returns) and f"→ {text} " in page_text(prints)


def test_printed_lines_stand_side_by_side_with_the_first_difference_marked():
    verdict = check(COUNT_UP, define(function("if n: f(n - 1); print(min(n, 2))"), "f"))
    assert verdict.message.split("```")[1].splitlines()[1:] == [
        "  It printed     It should print",
        "  1              1",
        "  2              2",
        "→ 2            → 3",
    ]


def test_a_grid_is_shown_as_a_grid():
    exercise = Exercise(lambda n: [[0, 0], [0, n]], [1], recursive=None)
    assert (
        "  [0, 0]     [0, 0]\n→ [0, 0]   → [0, 1]"
        in check(exercise, lambda n: [[0, 0]] * 2).message
    )


def test_a_long_printing_is_cut_round_its_first_difference():
    exercise = Exercise(lambda n: print(*range(n), sep="\n"), [900], recursive=None)
    message = check(exercise, lambda n: print(*range(n - 1), sep="\n")).message
    assert "→ (nothing more)   → 899" in message and message.count("\n") < 15


def test_a_wide_line_keeps_its_arrow_and_its_difference():
    exercise = Exercise(lambda n: print(1, "*" * n + "b", sep="\n"), [90], recursive=None)
    message = check(exercise, lambda n: print(1, "*" * n + "a", sep="\n")).message
    assert re.search(r"→ …\*+a +→ …\*+b", message)


def test_an_endless_loop_gets_its_authors_hint_and_one_in_another_call_does_not():
    endless = define(function("while n: pass"), "f")
    mistakes = [(lambda n: n, "It ends."), (endless, "What changes n?")]
    exercise = Exercise(lambda n: 0, [1], mistakes, recursive=None)
    verdict = check(exercise, define(function("while n > 0: n += 0"), "f"), limits=BRIEF)
    assert verdict.message.endswith("What changes n?")
    other = define("def g(k):\n  while k: pass\n" + function("g(n + 1)"), "f")
    assert "What changes n?" not in check(exercise, other, limits=BRIEF).message


def test_a_list_that_is_kept_twice_in_an_argument_is_named():
    exercise = Exercise(lambda row, found: found.extend([[0], [1]]), [([], [])], recursive=None)
    verdict = check(exercise, lambda row, found: found.extend([row, row]))
    assert "the very same list more than once" in verdict.message
