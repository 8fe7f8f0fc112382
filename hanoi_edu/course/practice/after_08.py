"""Practice for lesson 8: a second function, or one more parameter."""

from itertools import product

from hanoi_edu.exercises import Exercise

EXERCISES: dict[str, Exercise] = {}

EXERCISES["practice: ping pong"] = Exercise(
    11,
    loose=True,
    mistakes=[
        (10, "Adding 3 three times gives that. Which function does `ping` call?"),
        (8, "That is what `pong(2)` returns. What does its caller still have to do?"),
        (1, "That is what the base case returns. What do the waiting calls do with it?"),
    ],
)


def _rows(n: int, after_red: bool) -> int:
    """Return the number of ways to add n tiles, never red next to red."""
    if n == 0:
        return 1
    ways = _rows(n - 1, False)
    if not after_red:
        ways += _rows(n - 1, True)
    return ways


EXERCISES["practice: rows of tiles"] = Exercise(
    _rows, [(2, False)], sweep=product(range(13), [False, True])
)

EXERCISES["practice: all positions"] = Exercise(
    lambda n: list(map("".join, product("ABC", repeat=n))), [0, 1], sweep=range(6), any_order=True
)
