"""Practice for lessons 8 to 10: more general problems, dividing, nested data and search."""

from typing import Any

from hanoi_edu.exercises import Exercise

Roads = dict[str, list[str]]


def _rows(n: int, after_red: bool) -> int:
    """Return the number of ways to add n tiles, never red next to red."""
    if n == 0:
        return 1
    ways = _rows(n - 1, False)
    if not after_red:
        ways += _rows(n - 1, True)
    return ways


def _all_positions(n: int) -> list[str]:
    """Return the name of every position of n disks."""
    if n == 0:
        return [""]
    names = []
    for smaller in _all_positions(n - 1):
        for peg in "ABC":
            names.append(peg + smaller)
    return names


def _quicksort(items: list[int]) -> list[int]:
    """Return a list of the same items, in order."""
    if items == []:
        return []
    small, large = [], []
    for item in items[1:]:
        if item < items[0]:
            small.append(item)
        else:
            large.append(item)
    return _quicksort(small) + [items[0]] + _quicksort(large)


def _depth(thing: Any) -> int:
    """Return how many lists deep the thing goes."""
    if not isinstance(thing, list):
        return 0
    deepest = 0
    for part in thing:
        deepest = max(deepest, _depth(part))
    return 1 + deepest


def _depth_of_the_last(thing: Any) -> int:
    """Return how many lists deep the thing goes."""
    if not isinstance(thing, list):
        return 0
    deepest = 0
    for part in thing:
        deepest = _depth_of_the_last(part)
    return 1 + deepest


def _people(family: dict[str, Any]) -> int:
    """Return the number of people in the family."""
    count = 0
    for name in family:
        count += 1 + _people(family[name])
    return count


def _value(formula: Any) -> Any:
    """Return the result of the formula."""
    if not isinstance(formula, tuple):
        return formula
    left, sign, right = formula
    if sign == "+":
        return _value(left) + _value(right)
    if sign == "-":
        return _value(left) - _value(right)
    return _value(left) * _value(right)


def _can_make(numbers: list[int], total: int) -> bool:
    """Return True if some of the numbers add up to the total."""
    if numbers == []:
        return total == 0
    with_first = _can_make(numbers[1:], total - numbers[0])
    without_first = _can_make(numbers[1:], total)
    return with_first or without_first


def _travel(roads: Roads, town: str, seen: list[str]) -> None:
    """Add to seen each new town that can be reached from this one."""
    if town in seen:
        return
    seen.append(town)
    for neighbour in roads[town]:
        _travel(roads, neighbour, seen)


def _travel_marking_late(roads: Roads, town: str, seen: list[str]) -> None:
    """Add to seen each new town that can be reached from this one."""
    if town in seen:
        return
    for neighbour in roads[town]:
        _travel_marking_late(roads, neighbour, seen)
    seen.append(town)


def _change(amount: int, coins: list[int]) -> int:
    """Return the number of ways to make the amount from these coins."""
    if amount == 0:
        return 1
    if amount < 0 or coins == []:
        return 0
    return _change(amount - coins[0], coins) + _change(amount, coins[1:])


def _change_in_every_order(amount: int, coins: list[int]) -> int:
    if amount == 0:
        return 1
    return sum(_change_in_every_order(amount - coin, coins) for coin in coins if coin <= amount)


def _splits(text: str, words: list[str]) -> list[list[str]]:
    """Return every way to cut the text into words from the list."""
    if text == "":
        return [[]]
    found = []
    for word in words:
        if text.startswith(word):
            for rest in _splits(text[len(word) :], words):
                found.append([word] + rest)
    return found


AFTER_LESSON_8 = {
    "ping pong": Exercise(
        11,
        loose=True,
        mistakes=[
            (10, "Adding 3 three times gives that. Which function does `ping` call?"),
            (8, "That is what `pong(2)` returns. What does its caller still have to do?"),
            (1, "That is what the base case returns. What do the waiting calls do with it?"),
        ],
    ),
    "rows of tiles": Exercise(
        _rows, [(n, after_red) for n in (0, 1, 2, 3, 6) for after_red in (False, True)]
    ),
    "all positions": Exercise(_all_positions, [0, 1, 2, 3], any_order=True),
}

AFTER_LESSON_9 = {
    "halves": Exercise(
        "((ab)(c(de)))",
        mistakes=[
            ("(((ab)c)(de))", "`5 // 2` is 2. How many letters does the left half get?"),
            ("((ab)(cde))", "Is `cde` a base case, or is it split again?"),
            ("(ab)(c(de))", "Does the first call add brackets too?"),
        ],
    ),
    "quicksort": Exercise(
        _quicksort, [[], [4], [1, 2], [2, 1], [3, 3], [3, 2, 1], [1, 3, 2], [5, 8, 1, 5, 9, 2, 7]]
    ),
    "depth": Exercise(
        _depth,
        [7, [], [7], [[7]], [[7], 8], [[7], [8]], [1, [[2]], [3]]],
        starter=_depth_of_the_last,
    ),
    "family": Exercise(
        _people,
        [
            {},
            {"Ann": {}},
            {"Ann": {}, "Bo": {}},
            {"Ann": {"Bo": {}}},
            {"Ann": {"Bo": {"Di": {}, "Ed": {}}, "Cy": {}}, "Flo": {"Gus": {}}},
        ],
        mistakes=[
            (lambda family: 1 + _people(family), "Is each name a person, or each dictionary?")
        ],
    ),
    "formula": Exercise(
        _value,
        [
            7,
            ((2, "+", 3),),
            ((2, "*", 3),),
            ((2, "-", 3),),
            (((1, "+", 2), "*", 4),),
            ((9, "-", (5, "-", 1)),),
            (((2, "*", (3, "+", 4)), "+", (5, "*", 6)),),
        ],
    ),
}

AFTER_LESSON_10 = {
    "no undo": Exercise(
        [2, 1, 1],
        mistakes=[
            ([], "Is there a `pop` anywhere, to take a choice back?"),
            ([2, 1], "`pick(1, chosen)` is called twice. What does the second of them add?"),
            ([2], "Do the inner calls have their own list, or do they share this one?"),
        ],
    ),
    "can make": Exercise(
        _can_make,
        [([], 0), ([], 3), ([3], 3), ([3], 0), ([3], 6), ([3, 5], 5), ([3, 5], 8)]
        + [([3, 5, 9], total) for total in (7, 12, 13)],
    ),
    "travel": Exercise(
        _travel,
        [
            ({"A": []}, "A", []),
            ({"A": ["B"], "B": ["A"]}, "A", []),
            ({"A": ["B", "C"], "B": ["C"], "C": ["A"], "D": ["A"]}, "A", []),
        ],
        starter=_travel_marking_late,
    ),
    "change": Exercise(
        _change,
        [(0, [1]), (1, []), (1, [1]), (1, [2]), (2, [1]), (3, [1, 2]), (3, [5, 1]), (7, [1, 2, 5])],
        mistakes=[
            (_change_in_every_order, "1 + 2 and 2 + 1 are one way. How can you count it only once?")
        ],
    ),
    "splits": Exercise(
        _splits,
        [
            ("", ["a"]),
            ("a", ["a"]),
            ("b", ["a"]),
            ("aa", ["a"]),
            ("ab", ["a"]),
            ("into", ["to", "in", "into"]),
            ("nowhere", ["no", "now", "here", "where", "her"]),
        ],
        mistakes=[
            (lambda text, words: [], "With no text left, have you failed, or found one way?")
        ],
        any_order=True,
    ),
}
