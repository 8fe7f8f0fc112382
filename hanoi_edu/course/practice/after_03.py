"""Practice for lesson 3: roles that change from call to call."""

from itertools import permutations, product, zip_longest

from hanoi_edu.exercises import Exercise, inputs
from hanoi_edu.solvers import solve
from hanoi_edu.towers import hanoi_exercise

EXERCISES: dict[str, Exercise] = {}

EXERCISES["practice: pass it on"] = Exercise(
    ["X", "Z", "Y", "X"],
    loose=True,
    mistakes=[
        (["X", "X", "X", "X"], "Each call has its own `a`. What is passed in that place?"),
        (["X", "Y", "Z", "X"], "The recursive call's `a` is its caller's `c`. Which is that?"),
        (["X", "Z", "Z", "Z"], "In the second call, is `c` still Z?"),
    ],
)


def _turns(n: int, player: str, other: str) -> None:
    """Print who plays in each of n turns, when player starts."""
    for turn in range(n):
        print(other if turn % 2 else player)


EXERCISES["practice: turns"] = Exercise(
    _turns,
    [(n, "Ann", "Bo") for n in range(4)],
    sweep=((n, *players) for n in range(20) for players in permutations(["Ann", "Bo", "Cy"], 2)),
    by_line=str.split,
    mistakes=[
        (
            lambda n, player, other: _turns(n, player, player),
            "The same person has every turn. Who should be `player` next?",
        )
    ],
)

EXERCISES["practice: weave"] = Exercise(
    lambda first, second: "".join(map("".join, zip_longest(first, second, fillvalue=""))),
    [("a", "123"), ("abc", "123"), ("abcdef", "12"), ("ab", "123456")],
    sweep=product(inputs.words("ab", 3), inputs.words("12", 3)),
    starter=lambda first, second: first + second,
)


def _landings(n: int, source: str, target: str, spare: str, peg: str) -> int:
    """Return how many moves of this tower put a disk on that peg."""
    return sum(move.target == peg for move in solve(n, source, target, spare))


EXERCISES["practice: landings"] = Exercise(
    _landings,
    [(n, "A", "C", "B", peg) for n in (1, 2, 3) for peg in "CBA"],
    sweep=((n, *pegs, peg) for n in range(1, 7) for pegs in permutations("ABC") for peg in "ABC"),
)


def _second_call_swapped(n: int, source: str, target: str, spare: str) -> None:
    """The starter, whose step 3 looks for the smaller tower on the wrong peg."""
    if n > 0:
        _second_call_swapped(n - 1, source, spare, target)
        print(source, "->", target)
        _second_call_swapped(n - 1, target, spare, source)


EXERCISES["mend hanoi"] = hanoi_exercise(starter=_second_call_swapped)
