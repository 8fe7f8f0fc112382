"""Lesson 9, divide and conquer: its exercises and predictions."""

from itertools import chain, combinations_with_replacement, product
from math import isqrt
from typing import Any

from hanoi_edu.exercises import Exercise
from hanoi_edu.viewer import Question

Triangle = tuple[float, float, float]  # x, y, size

EXERCISES: dict[str, Exercise] = {}

EXERCISES["halving calls"] = Exercise(
    [50, 25, 12, 6, 3, 1, 0],
    mistakes=[
        ([50, 25, 12, 6, 3, 1], "Is 1 the base case, or does that call make one more?"),
        ([50, 25, 13, 7, 4, 2, 1, 0], "Does `25 // 2` round up, or down?"),
        ([0, 1, 3, 6, 12, 25, 50], "That is the order in which they end. Which starts first?"),
        ([25, 12, 6, 3, 1, 0], "The first call counts too. What is its `n`?"),
    ],
)

EXERCISES["times by halving"] = Exercise(
    lambda number, n: number * n,
    [(7, 0), (7, 1), (7, 2), (7, 11), (3, 100)],
    sweep=chain(product([7], range(201)), product([12, 25], range(21))),
    most_calls=9,
    forbidden=["*"],
)


def _side(tiles: int) -> int:
    """Return the side of the smallest square with room for the tiles."""
    return isqrt(tiles - 1) + 1


def _side_that_keeps_the_middle(tiles: int, low: int, high: int) -> int:
    """The starter, which never ends when only two sides are left and the first is too small."""
    if low == high:
        return low
    middle = (low + high) // 2
    if middle * middle >= tiles:
        return _side_that_keeps_the_middle(tiles, low, middle)
    return _side_that_keeps_the_middle(tiles, middle, high)


EXERCISES["side of a square"] = Exercise(
    lambda tiles, low, high: _side(tiles),
    [(1, 1, 1), (1, 1, 2), (4, 1, 2), (10, 1, 10)],
    sweep=chain(
        product(range(1, 27), range(1, 7), range(1, 7)),
        product(range(1, 10_001, 303), [1], [100]),
    ),
    outside=lambda tiles, low, high: low % 1 or high % 1 or not low <= _side(tiles) <= high,
    most_calls=19,
    starter=_side_that_keeps_the_middle,
)


def _build(items: list[int]) -> Any:
    """Return a tree of the sorted items, with the middle one at the top."""
    if items == []:
        return None
    middle = len(items) // 2
    left = _build(items[:middle])
    right = _build(items[middle + 1 :])
    return (left, items[middle], right)


EXERCISES["build a tree"] = Exercise(
    _build,
    [[], [5], [5, 7], [5, 7, 9]],
    sweep=chain(
        (list(items) for n in range(6) for items in combinations_with_replacement([5, 7, 9], n)),
        (list(range(n)) for n in range(4, 40)),
    ),
)

EXERCISES["the calls of gcd"] = Exercise(
    [35, 21, 14, 7, 0],
    mistakes=[
        ([35, 21, 14, 7], "Is a `b` of 7 the base case, or does that call make one more?"),
        ([21, 14, 7, 0], "The first call counts too. What is its `b`?"),
        ([56, 35, 21, 14, 7], "Those are the values of `a`. What is `b` in each of those calls?"),
        (7, "That is what the calls return. Which `b` does each of them get?"),
    ],
)


def _triangles(level: int, x: float, y: float, size: float, top: float = 0.5) -> list[Triangle]:
    """Return the fractal's triangles. The top one starts `top` of its width to the right."""
    if level == 0:
        return [(x, y, size)]
    half = size / 2
    corners = [(x, y), (x + half, y), (x + top * half, y + half)]
    return [each for corner in corners for each in _triangles(level - 1, *corner, half, top)]


EXERCISES["triangles"] = Exercise(
    lambda level, x, y, size: _triangles(level, x, y, size),
    [(0, 0, 0, 8), (1, 0, 0, 8), (4, 0, 0, 64)],
    sweep=product(range(4), [0, 2, 5], [0, 3, 6], [8, 10, 16]),
    outside=lambda level, x, y, size: level not in range(8),
    mistakes=[
        (
            lambda level, x, y, size: _triangles(level, x, y, size, top=1),
            "The two lower triangles are right. How far to the right does the top one start?",
        )
    ],
    any_order=True,
)

PREDICTIONS = {
    "twice the power": Question(
        "`fast_power(2, 1000)` makes 11 calls. How many does `fast_power(2, 2000)` make?",
        "12",
        {
            "11": "Those 11 calls all happen. But one more comes before them.",
            "22": "Twice the `n` does not mean twice the calls. Look at the first recursive call.",
            "2001": "That is how many `power` makes, by going down one at a time.",
        },
        "Its recursive call is `fast_power(2, 1000)`. So **doubling `n` adds just one call**.",
    ),
    "the call written twice": Question(
        "`fast_power(2, 8)` makes 5 calls, and `power(2, 8)` makes 9. "
        "How many does `power_twice(2, 8)` make?",
        "31",
        {
            "5": "Python does not notice that two calls are the same. It runs both.",
            "9": "Each of the two recursive calls makes two of its own, and so on.",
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
    "the smaller number first": Question(
        "`gcd(48, 18)` makes 4 calls. What happens if we put the smaller number first, "
        "as in `gcd(18, 48)`?",
        "It makes one more call",
        {
            "It never ends": "`18 % 48` is 18. Which arguments does the recursive call get?",
            "It returns 18": "It returns `a` only when `b` is 0, and here `b` is 48.",
        },
        "`18 % 48` is 18, so the recursive call is `gcd(48, 18)`. "
        "The first call only swaps the numbers, and even there `b` gets smaller.",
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
