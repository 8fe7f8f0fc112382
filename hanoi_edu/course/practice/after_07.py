"""Practice for lesson 7: loops and stacks in place of calls."""

from hanoi_edu.course.practice.after_04 import node, values_in
from hanoi_edu.exercises import Exercise, inputs
from hanoi_edu.solvers import move_at, solve
from hanoi_edu.towers import hanoi_exercise

EXERCISES: dict[str, Exercise] = {}

EXERCISES["practice: to-do list"] = Exercise(
    [1, 3, 7, 6, 2, 5, 4],
    mistakes=[
        ([1, 2, 4, 5, 3, 6, 7], "2 is pushed first, and then 3. Which does `pop` take?"),
        ([1, 2, 3, 4, 5, 6, 7], "Does `pop` take the oldest item, or the newest?"),
        ([1, 3, 7], "The loop goes on until `todo` is empty. What is still in it?"),
    ],
)

EXERCISES["practice: count odd"] = Exercise(
    lambda tree: sum(value % 2 for value in values_in(tree)),
    [(node(0, node(7), node(-5, node(9, node(1)))),)],
    sweep=zip(inputs.binary_trees(node, 4, values=[3, 4])),
    recursive=False,
)


def _unmatched(text: str) -> str:
    """Return the brackets that are left when every matching pair is taken out."""
    while "()" in text or "[]" in text:
        text = text.replace("()", "").replace("[]", "")
    return text


EXERCISES["practice: matched"] = Exercise(
    lambda text: _unmatched(text) == "",
    ["", "(", ")(", "()[]", "([])", "([)]", "([()])", "[(())]", "(([)])", "[()[]]()"],
    sweep=inputs.words("()[]", 4),
    mistakes=[
        (
            lambda text: set(_unmatched(text)) <= set("(["),
            "What if some brackets are still open when the text ends?",
        )
    ],
    recursive=False,
)


def _binary(number: int, digits: int) -> str:
    """Write a number in binary, with this many digits."""
    return f"{number:0{digits}b}" if digits else ""


EXERCISES["practice: switches"] = Exercise(
    lambda n: [_binary(k ^ (k // 2), n) for k in range(2**n)],
    [0, 1, 2, 3],
    sweep=range(8),
    mistakes=[
        (
            lambda n: [_binary(k, n) for k in range(2**n)],
            "That is counting in binary. Which half must go backwards?",
        )
    ],
)


def _last_move_first(n: int, source: str, target: str, spare: str) -> None:
    """The starter, which pushes the three steps in the order of the plan."""
    for move in reversed(list(solve(n, source, target, spare))):
        print(move.source, "->", move.target)


EXERCISES["mend the stack"] = hanoi_exercise(starter=_last_move_first, recursive=False)

EXERCISES["disk at"] = Exercise(
    lambda k: move_at(64, k).disk,
    [12, 2**40],
    sweep=range(1, 300),
    outside=lambda k: k < 1,
    mistakes=[(lambda k: move_at(64, k).disk - 1, "Which disk moves when `k` is odd?")],
    recursive=False,
)
