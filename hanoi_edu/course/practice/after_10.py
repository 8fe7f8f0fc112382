"""Practice for lesson 10: searching by trying each choice."""

from itertools import chain, permutations, product

from hanoi_edu.exercises import Exercise, inputs

Roads = dict[str, list[str]]

EXERCISES: dict[str, Exercise] = {}

EXERCISES["practice: no undo"] = Exercise(
    [2, 1, 1],
    mistakes=[
        ([], "Is there a `pop` anywhere, to take a choice back?"),
        ([2, 1], "`pick(1, chosen)` is called twice. What does the second of them add?"),
        ([2], "Do the recursive calls have their own list, or do they share this one?"),
    ],
)


def _can_make(numbers: list[int], total: int) -> bool:
    """Return True if some of the numbers add up to the total."""
    return total in map(sum, product(*[(0, number) for number in numbers]))


EXERCISES["practice: can make"] = Exercise(
    _can_make,
    [([3, 5, 9], 0), ([3, 5, 9], 7), ([3, 5, 9], 12), ([4, 9, 2, 20, 7, 1], 14)],
    sweep=product(inputs.lists([1, 3, 4], 3), range(9)),
    outside=lambda numbers, total: min(numbers, default=1) < 1,  # The total may go below 0.
)


def _travel(roads: Roads, town: str, seen: list[str]) -> None:
    """Add to seen each new town that can be reached from this one."""
    if town in seen:
        return
    seen.append(town)
    for neighbour in roads[town]:
        _travel(roads, neighbour, seen)


def _travel_marking_late(roads: Roads, town: str, seen: list[str]) -> None:
    """The starter, which marks a town only when it leaves it."""
    if town in seen:
        return
    for neighbour in roads[town]:
        _travel_marking_late(roads, neighbour, seen)
    seen.append(town)


EXERCISES["practice: travel"] = Exercise(
    _travel,
    [
        ({"A": []}, "A", []),
        ({"A": ["B"], "B": ["A"]}, "A", []),
        ({"A": ["B", "C"], "B": ["A"], "C": []}, "A", []),
        ({"A": [], "B": ["C", "A"], "C": ["C", "D"], "D": ["B"]}, "B", []),
    ],
    sweep=((roads, "A", []) for roads in chain(inputs.graphs("ABC"), inputs.graphs("ABCD", 3))),
    starter=_travel_marking_late,
)


def _change(amount: int, coins: list[int]) -> int:
    """Return the number of ways to make the amount from these coins."""
    if amount == 0:
        return 1
    if amount < 0 or coins == []:
        return 0
    return _change(amount - coins[0], coins) + _change(amount, coins[1:])


def _change_in_every_order(amount: int, coins: list[int]) -> int:
    """Count 1 + 2 and 2 + 1 as two ways."""
    if amount == 0:
        return 1
    return sum(_change_in_every_order(amount - coin, coins) for coin in coins if coin <= amount)


EXERCISES["practice: change"] = Exercise(
    _change,
    [(0, [1]), (4, [1, 2]), (12, [4, 3]), (11, [3, 1, 5, 2])],
    sweep=(
        (amount, list(coins))
        for amount, kinds in product(range(13), range(4))
        for coins in permutations([1, 2, 5], kinds)
    ),
    outside=lambda amount, coins: min(coins, default=1) < 1,  # The amount may go below 0.
    mistakes=[
        (_change_in_every_order, "1 + 2 and 2 + 1 are one way. How can you count it only once?")
    ],
)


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


EXERCISES["practice: splits"] = Exercise(
    _splits,
    [("", ["a"]), ("nowhere", ["no", "now", "here", "where"])],
    sweep=product(
        inputs.words("ab"),
        map(str.split, ["a", "ab", "a b", "a aa", "b ab a", "ab ba a", "aba b ab"]),
    ),
    mistakes=[(lambda text, words: [], "With no text left, have you failed, or found one way?")],
    any_order=True,
)
