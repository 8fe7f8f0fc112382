"""Exercises that only the first edition's lessons use. Students keep those lessons for years."""

import math
from functools import partial

from hanoi_edu.exercises import Exercise
from hanoi_edu.solvers import move_at, move_count, solve
from hanoi_edu.towers import hanoi_exercise, judge_moves
from hanoi_edu.viewer import Question


def _factorial_without_return(n: int) -> int | None:
    if n <= 1:
        return 1
    if n == 2:
        return None
    raise TypeError("the inner call gave None, which cannot be multiplied")


def _second_call_swapped(n: int, source: str, target: str, spare: str) -> None:
    if n > 0:
        _second_call_swapped(n - 1, source, spare, target)
        print(source, "->", target)
        _second_call_swapped(n - 1, target, spare, source)


def _last_move_first(n: int, source: str, target: str, spare: str) -> None:
    for move in reversed(list(solve(n, source, target, spare))):
        print(move.source, "->", move.target)


EXERCISES = {
    "mend the moves": Exercise("AB AC BC", starter="AC AB CB", judge=partial(judge_moves, 2)),
    "three disks": Exercise("AC AB CB AC BA BC AC", judge=partial(judge_moves, 3)),
    "count up": Exercise(
        lambda n: print(*range(1, n + 1)),
        [0, 1, 2, 5],
        [
            (
                lambda n: print(*range(n, 0, -1)),
                "It counts down. What must be finished before `n` is printed?",
            ),
            (
                lambda n: print(*range(n + 1)),
                "The base case prints too. Which line should come first?",
            ),
        ],
    ),
    "factorial": Exercise(math.factorial, [0, 1, 2, 3, 6], starter=_factorial_without_return),
    "reverse a list": Exercise(
        lambda items: items[::-1],
        [[], [1], [1, 2], [3, 1, 2], [4, 8, 4, 23, 15]],
        [
            (
                lambda items: items,
                "The order has not changed. Should the first item go before the reversed rest, or "
                "after?",
            )
        ],
    ),
    "mend hanoi": hanoi_exercise(starter=_second_call_swapped),
    "count the moves": Exercise(
        move_count,
        [0, 1, 2, 3, 8],
        [(lambda n: n, "It counts the smaller tower once. How many times does that tower move?")],
        starter=lambda n: 0,
    ),
    "deepest": Exercise(
        20,
        mistakes=[
            (
                2**20 - 1,
                "That is the number of calls in the whole run. How many are unfinished at one "
                "moment?",
            ),
            (21, "That is right for a base case of 0. At which `n` does this `hanoi` stop?"),
            (40, "Each call makes two inner calls. Are both on the stack at the same time?"),
        ],
        loose=True,
    ),
    "mend the stack": hanoi_exercise(starter=_last_move_first, recursive=False),
    "disk at": Exercise(
        lambda k: move_at(64, k).disk,
        [1, 2, 3, 4, 6, 40, 2**40],
        [
            (
                lambda k: move_at(64, k).disk - 1,
                "That is the number of zeros at the end. Which disk goes with no zeros?",
            )
        ],
        recursive=False,
    ),
}

PREDICTIONS: dict[str, Question] = {}
