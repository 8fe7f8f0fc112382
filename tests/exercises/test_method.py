"""Right results are not enough: they must be the learner's own work, done as the task asks."""

import itertools

import pytest
from samples import define

from hanoi_edu import Exercise, check
from hanoi_edu.exercises import inputs

FIB = Exercise(lambda n: [0, 1, 1, 2, 3, 5, 8, 13, 21][n], [0, 1, 6], sweep=range(9))
TOTAL = Exercise(sum, [[4, 7, 1, 5, 9]], sweep=inputs.lists(longest=3))
REVERSE = Exercise(lambda xs: xs[::-1], [[], [1], [1, 2], [3, 1, 2]])
COUNT_UP = Exercise(lambda n: print(*range(n)), [0, 1, 3])
STEP = "n if n < 2 else f(n - 1) + f(n - 2)"


def verdict_on(exercise, *cells):
    namespace = {"exercise": exercise}
    for cell in cells:
        define(cell, None, namespace)
    return check(exercise, namespace["f"])


@pytest.mark.parametrize(
    "show",
    [
        "if xs: f([])",
        "if xs: f(xs[1:])",
        "if xs: rest = f(xs[1:])",
        "if xs: len(f(xs[1:]))",
        "if xs: return f(xs[1:])[:0] + xs[::-1]",
        "if xs: return f([]) + xs[::-1]",
        "if top: return f(xs, False)",
        "def idle(k):\n    if k: idle(k - 1)\n  idle(2)",
    ],
)
def test_a_recursion_that_is_for_show_does_not_count(show):
    verdict = verdict_on(REVERSE, f"def f(xs, top=True):\n  {show}\n  return xs[::-1]")
    assert not verdict.ok and verdict.message.startswith("The answers are right, but")


@pytest.mark.parametrize(
    "exercise, source",
    [
        (TOTAL, "def f(xs): return -1 if xs and f(xs[1:]) < 0 else sum(xs)"),
        (TOTAL, "def f(xs):\n  def go(k): return k and go(k - 1)\n  return sum(xs) + go(3)"),
        (TOTAL, "def f(xs): return f([sum(xs)]) if xs[1:] else sum(xs)"),
        (TOTAL, "def g(xs): return xs and g(xs[1:])\ndef f(xs):\n  g(xs)\n  return sum(xs)"),
        (COUNT_UP, "def f(n, top=1):\n  if n: f(n - 1, 0)\n  if top: print(*range(n))"),
        (REVERSE, "def f(xs):\n  if xs: list(f(xs[1:]))\n  yield from xs[::-1]"),
    ],
)
def test_nor_does_one_in_disguise(exercise, source):
    verdict = verdict_on(exercise, source)
    assert not verdict.ok and verdict.message.startswith("The answers are right, but")


@pytest.mark.parametrize(
    "source, solution, cases",
    [
        ("def f(xs): return max(xs[0], f(xs[1:])) if xs[1:] else xs[0]", max, [[9, 1]]),
        ("def f(n): return n < 1 or f(n - 1) or f(n - 2)", lambda n: True, [3]),
        ("def f(xs):\n  if xs: xs.pop(); f(xs)", list.clear, [[1, 2]]),
        ("def go(k, p): return go(k - 1, p * k) if k else p\nf = lambda n: go(n, 1)", abs, [2]),
        ("def f(n): return n == 0 or not g(n - 1)\ndef g(n): return f(n)", lambda n: True, [2]),
    ],
)
def test_a_recursion_that_does_the_work_counts_even_with_one_case(source, solution, cases):
    assert verdict_on(Exercise(solution, cases), source).ok


STYLES = {
    "an accumulator": ["def f(n, a=0, b=1): return f(n - 1, b, a + b) if n else a"],
    "a lambda": [f"f = lambda n: {STEP}"],
    "a cache inside": [
        "import functools\ndef f(n):\n  @functools.cache\n"
        "  def go(k): return k if k < 2 else go(k - 1) + go(k - 2)\n  return go(n)"
    ],
    "a helper in another cell": [
        "def pair(n):\n  if n == 0: return 0, 1\n  a, b = pair(n - 1)\n  return b, a + b",
        "def f(n): return pair(n)[0]",
    ],
    "a decorator from another cell": [
        "def same(job): return lambda *args: job(*args)",
        f"@same\ndef f(n): return {STEP}",
    ],
    "a method": [
        "class F:\n  def go(self, n): return n if n < 2 else self.go(n - 1) + self.go(n - 2)",
        "f = F().go",
    ],
    "a counter": [
        "def f(n):\n  ones = 0\n  def go(k):\n    nonlocal ones\n    if k < 2: ones += k\n"
        "    else: go(k - 1); go(k - 2)\n  go(n)\n  return ones"
    ],
    "a generator": [
        "def ends(n):\n  if n < 2: yield n\n  else: yield from ends(n - 1); yield from ends(n - 2)",
        "def f(n): return sum(ends(n))",
    ],
    "a long loop first": [
        "def f(n):\n  for _ in range(700): pass\n  return go(n)\n"
        "def go(n): return n if n < 2 else go(n - 1) + go(n - 2)"
    ],
    "a blank table from another cell": [
        "known = [None] * 9",
        f"def f(n):\n  if known[n] is None: known[n] = {STEP}\n  return known[n]",
    ],
}


@pytest.mark.parametrize("name", STYLES)
def test_a_right_answer_in_another_style_is_right(name):
    verdict = verdict_on(FIB, *STYLES[name])
    assert verdict.ok, verdict.message


def test_the_experiment_leaves_the_learners_names_and_caches_alone():
    cell = {}
    answer = define(f"import functools\n@functools.cache\ndef f(n): return {STEP}", "f", cell)
    assert check(FIB, answer).ok
    assert cell["f"] is answer and answer.cache_info().currsize == 0


@pytest.mark.parametrize(
    "source",
    [
        "def f(*args): return args[0] and 1 + f(args[0] - 1)",
        "def go(k, so_far): return go(k - 1, so_far + 1) if k else so_far\nf = lambda n: go(n, 0)",
        "def f(n): return n and 1 + g(n - 1)\ndef g(n): return f(n)",
    ],
)
def test_no_recursion_holds_for_any_signature(source):
    assert verdict_on(Exercise(abs, [3], recursive=None), source).ok
    assert "calls itself" in verdict_on(Exercise(abs, [3], recursive=False), source).message


@pytest.mark.parametrize("recursive", [True, None])
@pytest.mark.parametrize(
    "source",
    [
        "f = exercise.solution",
        "def f(n): return exercise.solution(n)",
        "import functools\nf = functools.partial(exercise.solution)",
        "all = {1: exercise}\ndef f(n): return all[1].solution(n)",
        "model = exercise.solution\ndef f(n): return model(n) if n < 5 else f(n - 1) + f(n - 2)",
    ],
)
def test_the_solution_itself_is_not_an_answer(source, recursive):
    exercise = Exercise(define(f"def f(n): return {STEP}", "f"), [0, 6], recursive=recursive)
    verdict = verdict_on(exercise, source)
    assert not verdict.ok and not verdict.waiting and "own solution" in verdict.message


MEMO = "def {0}(n):\n  if n not in memo: memo[n] = n if n < 2 else {0}(n - 1) {1} {0}(n - 2)\n"
MEMO += "  return memo[n]\n"


@pytest.mark.parametrize("filled_by", ["model", "f"])
def test_a_memo_that_is_shared_with_the_solution_never_passes(filled_by):
    cell = {}
    define("memo = {}\n" + MEMO.format("model", "+"), None, cell)
    define(MEMO.format("f", "*"), None, cell)
    cell[filled_by](9)
    assert not check(Exercise(cell["model"], [0, 2, 6]), cell["f"]).ok


def test_answers_that_only_an_old_memo_holds_cannot_be_judged():
    filled = "memo = dict(enumerate([0, 1, 1, 2, 3, 5, 8, 13, 21]))"
    verdict = verdict_on(FIB, filled, "def f(n):\n  memo[n] = memo[n]\n  return memo[n]")
    assert verdict.waiting and not verdict.untouched and "`memo`" in verdict.message


@pytest.mark.parametrize(
    "forbidden, step, is_right",
    [
        ("sum", "sum([xs[0], f(xs[1:])])", False),
        ("sum", "(sum := xs[0]) and sum + f(xs[1:])", True),
        ("fsum", "int(add([xs[0], f(xs[1:])]))", False),
        ("copy", "xs.copy()[0] + f(xs[1:])", False),
        ("*", "1 * xs[0] + f(xs[1:])", False),
        ("*", "xs[0] + f([*xs[1:]])", True),
        ("for", "xs[0] + f([x for x in xs[1:]])", False),
        ("[::-1]", "xs[0] + f(xs[1:][::-1])", False),
        ("in", "xs[0] + f(xs[1:]) + (0 in xs)", False),
    ],
)
def test_what_the_task_forbids(forbidden, step, is_right):
    source = f"from math import fsum as add\ndef f(xs): return ({step}) if xs else 0"
    verdict = verdict_on(Exercise(sum, [[1, 2, 3]], forbidden=[forbidden]), source)
    assert verdict.ok is is_right
    assert is_right or f"line 2 uses `{forbidden}`" in verdict.message


def test_a_demand_on_cost_holds_for_every_input():
    sweep = itertools.product([3], range(128))
    exercise = Exercise(int.__mul__, [(3, 127)], sweep=sweep, most_calls=lambda number, n: 9)
    once = "def f(a, n): return n and (2 * f(a, n // 2) + a if n % 2 else 2 * f(a, n // 2))"
    twice = once.replace("else 2 * f(a, n // 2)", "else f(a, n // 2) + f(a, n // 2)")
    assert verdict_on(exercise, "def odd(n): return n % 2", once.replace("n % 2", "odd(n)")).ok
    assert "`f(3, 4)` makes 11 calls, and the task allows 9" in verdict_on(exercise, twice).message


@pytest.mark.parametrize(
    "solution, cases, source",
    [
        (sum, [[], [4], [4, 7, 1]], "def f(xs): return f([sum(xs)]) if xs[1:] else sum(xs)"),
        (len, [{1: 2}], "def f(d, top=True): return f(d, False) if top else len(d)"),
        (abs, [1, 5], "def f(n): return n * f(1) if n > 1 else 1"),
        (
            str.upper,
            ["", "abc"],
            "def f(t): return f(t[0]) + t[1:].upper() if t[1:] else t.upper()",
        ),
    ],
)
def test_one_step_of_recursion_is_not_accepted_even_without_a_sweep(solution, cases, source):
    verdict = verdict_on(Exercise(solution, cases), source)
    assert verdict.waiting and "no recursive call made another" in verdict.message


@pytest.mark.parametrize(
    "exercise, source",
    [
        (
            Exercise(sum, [[4, 7, 1]], sweep=inputs.lists(longest=3)),
            "def f(xs): h = len(xs) // 2; return f(xs[:h]) + f(xs[h:]) if xs[2:] else sum(xs)",
        ),
        (
            Exercise(lambda n: len(str(n)), [0], sweep=range(0, 300, 9)),
            "def f(n): return len(str(n)) if n < 100 else 2 + f(n // 100)",
        ),
        (
            Exercise(lambda xs: 6, [[1, [2, 3]]]),
            "def f(xs): return sum(f(x) if type(x) is list else x for x in xs)",
        ),
    ],
)
def test_a_real_recursion_is_right_although_the_inputs_are_too_small_to_nest_it(exercise, source):
    assert verdict_on(exercise, source).ok
