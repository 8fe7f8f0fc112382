"""A check tries many inputs, reports the smallest that fails, and judges only the task."""

import itertools
import math

import pytest
from samples import define

from hanoi_edu import Exercise, Limits, check
from hanoi_edu.exercises import inputs

LINK = "class Link:\n  def __init__(self, value, next=None): self.value, self.next = value, next\n"
Link = define(LINK, "Link")
COUNT = "def f(n): return n and 1 + f(n - 1)"
FIB = "def f(n): return 1 if n < 2 else f(n - 1) + f(n - 2)"


def verdict_on(exercise, source, **options):
    return check(exercise, define(source, "f"), **options)


def test_the_sweep_finds_what_the_cases_miss():
    source = COUNT + " + (n == 17)"
    assert verdict_on(Exercise(abs, [0, 5]), source).ok
    assert str(verdict_on(Exercise(abs, [0, 5], sweep=range(40)), source).call) == "f(17)"


def test_the_verdict_counts_each_input_once_and_a_generator_serves_again():
    exercise = Exercise(abs, [3, 50], sweep=(n for n in range(10)))
    for _ in range(2):
        assert verdict_on(exercise, COUNT).message.startswith("I tried 11 inputs, up to `f(50)`")


@pytest.mark.parametrize("cases", list(itertools.permutations([14, 3, 5])))
def test_the_smallest_failure_is_told_in_whatever_order_the_cases_came(cases):
    verdict = verdict_on(Exercise(define(FIB, "f"), cases), FIB.replace("n - 2", "n - 1"))
    assert verdict.kind == "unsolved" and verdict.message.startswith("`f(3)` returned `4`")


def test_no_later_input_is_tried_once_one_has_failed(tmp_path):
    log = tmp_path / "log"

    def answer(n):
        with log.open("a") as file:
            file.write(f"{n} ")
        return min(n, 2)

    assert not check(Exercise(abs, [9], sweep=range(9)), answer)
    assert set(log.read_text().split()) == set("0123")


def test_further_inputs_leave_the_first_exercise_as_it_was():
    exercise, source = Exercise(abs, [1], sweep=iter(range(5))), COUNT + " + (n == 7)"
    assert not verdict_on(exercise.with_inputs([7]), source).ok and verdict_on(exercise, source).ok


def test_an_endless_sweep_is_refused():
    with pytest.raises(ValueError, match="at most 10,000"):
        verdict_on(Exercise(abs, [1], sweep=itertools.count()), COUNT)


def test_a_slow_answer_is_not_waited_for_on_every_input():
    exercise = Exercise(abs, [0], sweep=range(2000), recursive=None)
    source = "def f(n):\n  for _ in range(5000): pass\n  return n"
    verdict = verdict_on(exercise, source, limits=Limits(seconds=0.05))
    assert verdict.ok and "2,000" not in verdict.message


def test_the_solution_is_never_asked_about_what_lies_outside(tmp_path):
    def solution(n):
        if n % 2:
            (tmp_path / "asked").touch()
        return n

    exercise = Exercise(solution, [2], sweep=range(9), outside=lambda n: n % 2)
    verdict = verdict_on(exercise, "def f(n): return n and 2 + f(n - 1)")
    assert "`f(2)` called `f(1)`, which is outside this task" in verdict.message
    assert not (tmp_path / "asked").exists()


def test_what_the_solution_itself_asks_is_inside_the_task():
    source = "def f(n): return int(n == 0) if n <= 0 else f(n - 1) + f(n - 2)"
    verdict = verdict_on(Exercise(define(source, "f"), [0, 1]), source.replace("+", "*"))
    assert "`f(0)` and `f(-1)` did what" in verdict.message


def test_a_memo_that_forgets_an_argument_is_found_out():
    source = """
        def f(base, n, known={}):
            if n not in known:
                known[n] = base * f(base, n - 1) if n else 1
            return known[n]
    """
    exercise = Exercise(pow, [(2, 3)], sweep=itertools.product([2, 3], range(4)))
    assert verdict_on(exercise, source).kind == "stateful"


@pytest.mark.parametrize(
    "solution, source, remark",
    [
        (sum, "def f(xs): return xs.pop() + f(xs) if xs else 0", "changed `[1, 2]` into `[]`"),
        (sum, "def f(xs): print(xs); return xs[0] + f(xs[1:]) if xs else 0", "also printed"),
        (lambda xs: print(*xs), "def f(xs): return xs and (print(xs[0]) or f(xs[1:]))", "returned"),
    ],
)
def test_what_the_task_leaves_free_earns_a_remark(solution, source, remark):
    verdict = verdict_on(Exercise(solution, [[1, 2]]), source)
    assert verdict.ok and remark in verdict.message


def test_a_change_beside_a_result_counts_if_the_author_says_so():
    options = {"cases": [[1, 2]], "recursive": None}
    assert check(Exercise(list.pop, **options), lambda xs: xs[-1])
    assert not check(Exercise(list.pop, changes_arguments=True, **options), lambda xs: xs[-1])


def without(head, value):
    if head is None:
        return None
    head.next = without(head.next, value)
    return head.next if head.value == value else head


WITHOUT = Exercise(without, [(None, 1)], sweep=itertools.product(inputs.linked_lists(Link), [1]))
OWN_CLASSES = [
    LINK,
    "import dataclasses\n@dataclasses.dataclass(frozen=True, slots=True)\n"
    "class Link:\n  value: int\n  next: object\n",
]


@pytest.mark.parametrize("own_class", OWN_CLASSES)
def test_inputs_are_made_of_the_learners_class_and_so_may_results_be(own_class):
    source = """def f(head, value):
        if not isinstance(head, Link): return None
        rest = f(head.next, value)
        return rest if head.value == value else Link(head.value, rest)
    """
    assert verdict_on(WITHOUT, own_class + source).ok


def test_a_class_with_other_fields_is_not_used():
    source = LINK.replace("self.next", "self.rest")
    exercise = Exercise(lambda head: head.next, [Link(1)], recursive=None)
    assert verdict_on(exercise, source + "def f(head): return head.next").ok


@pytest.mark.parametrize(
    "made, count",
    [
        (inputs.lists(), sum(3**size for size in range(5))),
        (inputs.words("ab", 3), 15),
        (inputs.linked_lists(lambda *node: node, "a", 2), 3),
        (inputs.binary_trees(lambda *node: node), sum([1, 1, 2, 5, 14, 42])),  # Catalan's numbers
        (inputs.binary_trees(lambda *node: node, 2, "ab"), 1 + 2 + 2 * 4),
        (inputs.trees(lambda *node: node, 4), sum([1, 1, 2, 5])),
        (inputs.nested_lists([1], 2), len(["[]", "[1]", "[[]]", "[[1]]", "[[[]]]"]) + 4),
        (inputs.graphs("ABCD", 2), sum(math.comb(12, size) for size in range(3))),
    ],
)
def test_a_helper_makes_every_small_input_once(made, count):
    texts = list(map(repr, made))
    assert len(texts) == len(set(texts)) == count


@pytest.mark.parametrize(
    "source, solution, limit",
    [
        (COUNT, abs, "depth"),
        (FIB, lambda n: round(((1 + 5**0.5) / 2) ** (n + 1) / 5**0.5), "calls"),
    ],
)
def test_a_right_answer_is_not_called_wrong_when_the_sweep_outgrows_the_limits(
    source, solution, limit
):
    limits = Limits(depth=20, calls=100)
    verdict = verdict_on(Exercise(solution, [3], sweep=range(30)), source, limits=limits)
    assert verdict.waiting and f"Limits({limit}=...)" in verdict.message
    demanding = Exercise(solution, [3, 29], sweep=range(30))
    assert verdict_on(demanding, source, limits=limits).kind == "runaway"


def test_a_runaway_far_from_the_limits_is_still_one():
    source = "def f(n): return n and 1 + f(n - (n != 7))"
    assert verdict_on(Exercise(abs, [3], sweep=range(30)), source).kind == "runaway"


@pytest.mark.parametrize("value", ["jam", 1000])
def test_is_does_not_pass_for_equals(value):
    exercise = Exercise(list.count, [([value, value], value), ([value] * 3, value)])
    source = "def f(xs, x): return (xs[0] {} x) + f(xs[1:], x) if xs else 0"
    assert verdict_on(exercise, source.format("==")).ok
    assert verdict_on(exercise, source.format("is")).kind == "unsolved"
