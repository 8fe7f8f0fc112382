"""Lesson 9, divide and conquer: its exercises and predictions.

The solutions are recursive, so that a check can ask them about each of a learner's inner calls.
"""

import dis
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from types import CodeType
from typing import Any

from hanoi_edu.exercises import Exercise, Verdict, judge_exercise, lines
from hanoi_edu.tracing import Limits, trace
from hanoi_edu.viewer import Question

Triangle = tuple[float, float, float]  # x, y, size

CALLS_ALLOWED = 3  # for each call that the solution makes; it leaves room for a helper


@dataclass
class Folder:
    """Has the same fields as the class that the lesson writes out."""

    name: str
    size: int
    inside: list["Folder"]


def _times(number: int, n: int) -> int:
    """Return number times n, by adding."""
    if n == 0:
        return 0
    half = _times(number, n // 2)
    if n % 2 == 0:
        return half + half
    return half + half + number


def _side(tiles: int, low: int, high: int) -> int:
    """Return the smallest side, from low to high, with room for the tiles."""
    if low == high:
        return low
    middle = (low + high) // 2
    if middle * middle >= tiles:
        return _side(tiles, low, middle)
    return _side(tiles, middle + 1, high)


def _side_that_keeps_the_middle(tiles: int, low: int, high: int) -> int:
    """Return the smallest side, from low to high, with room for the tiles."""
    if low == high:
        return low
    middle = (low + high) // 2
    if middle * middle >= tiles:
        return _side_that_keeps_the_middle(tiles, low, middle)
    return _side_that_keeps_the_middle(tiles, middle, high)


def _build(items: list[int]) -> Any:
    """Return a tree of the sorted items, with the middle one at the top."""
    if items == []:
        return None
    middle = len(items) // 2
    left = _build(items[:middle])
    right = _build(items[middle + 1 :])
    return (left, items[middle], right)


def _doubled(thing: Any) -> Any:
    """Return a copy of thing, with every number doubled."""
    if not isinstance(thing, list):
        return 2 * thing
    result = []
    for part in thing:
        result.append(_doubled(part))
    return result


def _holds(folder: Folder, name: str) -> bool:
    """Return True if this folder, or one inside it, has that name."""
    if folder.name == name:
        return True
    for inner in folder.inside:
        if _holds(inner, name):
            return True
    return False


def _holds_in_the_first_only(folder: Folder, name: str) -> bool:
    if folder.name == name:
        return True
    return folder.inside != [] and _holds_in_the_first_only(folder.inside[0], name)


def _triangles(level: int, x: float, y: float, size: float) -> list[Triangle]:
    """Return the triangles of a fractal that fills this triangle."""
    if level == 0:
        return [(x, y, size)]
    half = size / 2
    left = _triangles(level - 1, x, y, half)
    right = _triangles(level - 1, x + half, y, half)
    top = _triangles(level - 1, x + half / 2, y + half, half)
    return left + right + top


def _triangles_leaning_right(level: int, x: float, y: float, size: float) -> list[Triangle]:
    if level == 0:
        return [(x, y, size)]
    half = size / 2
    found = []
    for left, bottom in [(x, y), (x + half, y), (x + half, y + half)]:
        found += _triangles_leaning_right(level - 1, left, bottom, half)
    return found


def _by_halving(exercise: Exercise, banned: str | None = None) -> Exercise:
    """The same exercise, where the last case must also be quick, and not use a banned operator."""
    return replace(exercise, judge=partial(_judge_method, replace(exercise, starter=None), banned))


def _judge_method(
    exercise: Exercise, banned: str | None, function: Callable[..., Any], limits: Limits
) -> Verdict:
    finding = judge_exercise(exercise, function, limits)
    if not finding.ok:
        return finding
    largest = exercise.questions[-1]
    calls = trace(function, *largest, limits=limits).calls
    needed = len(trace(exercise.solution, *largest).calls)
    if len(calls) > CALLS_ALLOWED * needed:
        fact = f"`{calls[0]}` makes {len(calls)} calls. {needed} are enough"
        question = "How can each call make just one inner call, for half of the problem?"
    elif any(banned in _operators(call.code) for call in calls):
        fact, question = f"your code uses `{banned}`", "How can you do without it?"
    else:
        return finding
    return Verdict("unsolved", lines(f"The answers are right, but {fact}.", question))


def _operators(code: CodeType) -> set[str]:
    """Such as + and //. The operator in `x += 1` is +."""
    steps = dis.get_instructions(code)
    return {step.argrepr.removesuffix("=") for step in steps if step.opname == "BINARY_OP"}


CATS = Folder("cats", 20, [])
PHOTOS = Folder("photos", 5, [CATS, Folder("trips", 30, [])])
HOME = Folder("home", 1, [Folder("music", 40, []), PHOTOS])

EXERCISES = {
    "halving calls": Exercise(
        [50, 25, 12, 6, 3, 1, 0],
        mistakes=[
            ([50, 25, 12, 6, 3, 1], "Is 1 the base case, or does that call make one more?"),
            ([50, 25, 13, 7, 4, 2, 1, 0], "Does `25 // 2` round up, or down?"),
            ([0, 1, 3, 6, 12, 25, 50], "That is the order in which they end. Which starts first?"),
            ([25, 12, 6, 3, 1, 0], "The first call counts too. What is its `n`?"),
        ],
    ),
    "times by halving": _by_halving(
        Exercise(_times, [(7, 0), (7, 1), (7, 2), (7, 3), (5, 6), (3, 13), (3, 127)]), banned="*"
    ),
    "side of a square": _by_halving(
        Exercise(
            _side,
            [(1, 1, 1), (1, 1, 2), (4, 1, 2), (4, 1, 3), (9, 1, 4), (10, 1, 10), (9000, 1, 100)],
            starter=_side_that_keeps_the_middle,
        )
    ),
    "build a tree": Exercise(
        _build, [[], [1], [1, 2], [1, 2, 3], [2, 4, 6, 8], [1, 3, 5, 7, 9, 11, 13]]
    ),
    "double everything": Exercise(
        _doubled, [5, [], [3], [1, 4], [[3]], [[], 0], [[1], 5], [1, [2, [3, [4]]], [5, 6]]]
    ),
    "find a folder": Exercise(
        _holds,
        [
            (CATS, "cats"),
            (CATS, "cat"),
            (PHOTOS, "photos"),
            (PHOTOS, "cats"),
            (PHOTOS, "trips"),
            (PHOTOS, "music"),
            (HOME, "trips"),
            (HOME, "games"),
        ],
        mistakes=[
            (
                _holds_in_the_first_only,
                "When the first folder inside does not hold the name, are the others still asked?",
            )
        ],
    ),
    "triangles": Exercise(
        _triangles,
        [(0, 0, 0, 8), (0, 2, 6, 8), (1, 0, 0, 8), (1, 2, 6, 8), (2, 0, 0, 8), (3, 0, 0, 16)],
        mistakes=[
            (
                _triangles_leaning_right,
                "Two are right. How far to the right does the top one start?",
            )
        ],
        any_order=True,
    ),
}

PREDICTIONS = {
    "twice the power": Question(
        "`fast_power(2, 1000)` makes 11 calls. How many does `fast_power(2, 2000)` make?",
        "12",
        {
            "11": "Those 11 calls all happen. But one more comes before them.",
            "22": "Twice the `n` does not mean twice the calls. Look at the first inner call.",
            "2001": "That is how many `power` makes, by going down one at a time.",
        },
        "Its inner call is `fast_power(2, 1000)`. So **doubling `n` adds just one call**.",
    ),
    "the call written twice": Question(
        "`fast_power(2, 8)` makes 5 calls, and `power(2, 8)` makes 9. "
        "How many does `power_twice(2, 8)` make?",
        "31",
        {
            "5": "Python does not notice that two calls are the same. It runs both.",
            "9": "Each of the two inner calls makes two of its own, and so on.",
            "10": "The work doubles in every row, and not only once.",
        },
        "The chain has become a tree, with 1 + 2 + 4 + 8 + 16 calls. "
        "If you need an answer twice, keep it in a variable.",
    ),
    "searching for 9": Question(
        "The list is `[2, 5, 8, 12, 16, 23, 38, 56, 72]`, and 9 is not in it. "
        "Which middle items does `search(numbers, 9)` look at?",
        "16, 5, 8, 12",
        {
            "16, 8, 12": "The second part is indexes 0 to 3, and `(0 + 3) // 2` is 1.",
            "16, 5, 8": "After 8, index 3 is still left, and it might hold the 9.",
            "2, 5, 8, 12": "That is a search from the left. This one starts in the middle.",
        },
        "After the 12, `low` is 3 and `high` is 2. Nothing is left, so the answer is `None`.",
    ),
    "the third merge": Question(
        "`merge_sort([7, 2, 5, 4, 6, 3, 8, 1])` first merges `[7]` with `[2]`, and then `[5]` "
        "with `[4]`. Which two lists does it merge **third**?",
        "`[2, 7]` with `[4, 5]`",
        {
            "`[6]` with `[3]`": "The right half has not been started yet.",
            "`[7, 2]` with `[5, 4]`": "Those two have been sorted by now.",
        },
        "The run does not go row by row. The whole left half is sorted before the right begins.",
    ),
    "calls for a nested list": Question(
        "How many calls does `add_up([[7, 8], [], 9])` make, counting the first one?",
        "6",
        {
            "3": "There are three lists and three numbers. Both kinds get a call.",
            "4": "`[7, 8]` makes inner calls of its own.",
            "5": "The empty list gets a call too. Its loop does nothing, and it returns 0.",
        },
        "There is one call for each list and each number. The call tree has the data's shape.",
    ),
    "no if": Question(
        "`full_size` has no `if`. What happens when we run `full_size(home)`?",
        "It returns 96",
        {
            "It never ends": "Think of `cats`. How many times does its loop run?",
            "It returns 46": "That leaves out what is inside `photos`. The inner call counts it.",
        },
        "The base case is hidden in the loop: with no folders inside, it makes no inner call.",
    ),
    "the map": Question(
        "The map for two disks has 9 points. How is the map for three disks made from it?",
        "Three maps are joined",
        {
            "Two maps are joined": "On how many different pegs can disk 3 stand?",
            "Three points are added": "Wherever disk 3 is, the others still have 9 positions.",
        },
        "There is one small map for each peg of disk 3. **The map is your fractal!**",
    ),
}
