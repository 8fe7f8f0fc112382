"""Lesson 10, backtracking: its exercises and predictions."""

from itertools import combinations, pairwise, product

from hanoi_edu.exercises import Exercise, inputs
from hanoi_edu.viewer import Question

Maze = list[list[str]]

EXERCISES: dict[str, Exercise] = {}

EXERCISES["the fifth order"] = Exercise(
    "spto",
    loose=True,
    mistakes=[
        ("spot", "After `sp`, the rest is `to`. Which of those letters is chosen first?"),
        ("sopt", "That is the fourth line. Which letter has not yet followed the `s`?"),
        ("tsop", "Can the first call choose `t` before all the orders with `s` are printed?"),
    ],
)


def _codes(n: int, chosen: list[int], found: list[list[int]]) -> None:
    """Put in found each code that goes on from chosen with n more digits."""
    codes = (chosen + list(rest) for rest in product([1, 2, 3], repeat=n))
    found.extend(code for code in codes if not _has_twins(code))


def _has_twins(code: list[int]) -> bool:
    """Return True if the same digit comes twice together."""
    return any(one == other for one, other in pairwise(code))


EXERCISES["door codes"] = Exercise(
    _codes,
    [(0, [], []), (1, [], []), (1, [2], []), (2, [], [])],
    sweep=((n, chosen, []) for n in range(5) for chosen in inputs.lists([1, 2, 3], 3)),
    outside=lambda n, chosen, found: n not in range(8) or _has_twins(chosen),
)


def _pay(amount: int, chosen: list[int]) -> None:
    """Print each way to go on from chosen and pay the amount."""
    if amount == 0:
        print(chosen)
    elif amount > 0:
        _pay(amount - 1, chosen + [1])
        _pay(amount - 2, chosen + [2])


def _pay_choosing_too_soon(amount: int, chosen: list[int]) -> None:
    """The starter, which never takes back a coin that is too large."""
    if amount == 0:
        print(chosen)
    else:
        for coin in [1, 2]:
            chosen.append(coin)
            if coin <= amount:
                _pay_choosing_too_soon(amount - coin, chosen)
                chosen.pop()


EXERCISES["paying with coins"] = Exercise(
    _pay,
    [(amount, []) for amount in range(4)],
    sweep=product(range(9), inputs.lists([1, 2], 3)),
    outside=lambda amount, chosen: amount % 1,  # Below 0 there is simply no way to pay.
    starter=_pay_choosing_too_soon,
    any_order=True,
    keeps_arguments=True,
)


def _fill(maze: Maze, row: int, col: int) -> int:
    """Change each "." that water reaches to "~", and return how many."""
    if maze[row][col] != ".":
        return 0
    maze[row][col] = "~"
    count = 1
    for r, c in [(row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)]:
        count += _fill(maze, r, c)
    return count


def _maze(rows: str) -> Maze:
    """Make a maze from its rows, with spaces between them."""
    return [list(row) for row in rows.split()]


EXERCISES["fill a room"] = Exercise(
    _fill,
    [
        (_maze("### #.# ###"), 0, 0),
        (_maze("### #.# ###"), 1, 1),
        (_maze("### #~# ###"), 1, 1),
        (_maze("##### #.E.# #####"), 1, 1),
        (_maze("##### #.~.# #####"), 1, 1),
        (_maze("### #.# #.# #.# #.# ###"), 3, 1),
        (_maze("###### #..#.# #.##.# ######"), 1, 1),
        (_maze("####### #.....# #.###.# #.#.#.# #.#...# #######"), 3, 3),
    ],
    sweep=(
        (_maze("##### #{}{}{}# #{}{}{}# #####".format(*floor)), row, col)
        for floor in product("#.", repeat=6)
        for row, col in [(1, 1), (1, 2), (2, 3)]
    ),
    changes_arguments=True,
)

EXERCISES["safe columns"] = Exercise(
    [3, 5],
    mistakes=[
        ([1, 3, 4, 5], "Those columns hold no queen. Which of them lie on a diagonal?"),
        ([2, 3, 4, 5], "The queen of row 0 attacks too. Which squares does she reach?"),
        ([4, 5], "The queen of row 0 is two rows away. How far sideways do her diagonals go?"),
        ([3], "That one is safe. The board has six columns: have you tried them all?"),
    ],
)

EXERCISES["teams"] = Exercise(
    lambda people, size: list(map("".join, combinations(people, size))) if size >= 0 else [],
    [("", 0), ("a", 1), ("a", 2), ("abc", 0), ("abc", 2)],
    sweep=(
        (people[:count], size)
        for people in ["abcdefg", "dancers", "zyxwvut"]
        for count in range(8)
        for size in range(count + 3)
    ),
    outside=lambda people, size: not isinstance(people, str),
    any_order=True,
)

PREDICTIONS = {
    "the third subset": Question(
        "`subsets(4, [])` first prints `[4, 3, 2, 1]`, and then `[4, 3, 2]`. What comes third?",
        "`[4, 3, 1]`",
        {
            "`[4, 3]`": "That comes fourth. After leaving 2 out, we must still decide about 1.",
            "`[3, 2, 1]`": "All eight subsets with a 4 come before any subset without it.",
        },
        "The search goes back to the **latest** decision that still has a choice to try. "
        "That is the decision about 2. Then it decides about 1 all over again.",
    ),
    "what was found": Question(
        "We run `collect(2, [], found)` with an empty list `found`. What is in it afterwards?",
        "`[[], [], [], []]`",
        {
            "`[[2, 1], [2], [1], []]`": "That is what we wanted, but `append` makes no copy.",
            "`[[2, 1], [2, 1], [2, 1], [2, 1]]`": "The list does not stay at `[2, 1]`.",
        },
        "`found` holds **the same list four times**, and at the end every choice in it is undone. "
        "To keep an answer, keep a copy: `found.append(chosen.copy())`.",
    ),
    "a first try": Question(
        "`wander` goes along row 1, from column 1 to the dead end in column 3. What happens next?",
        "A new call starts, for column 2",
        {
            "That call returns `False`": "First it tries all four choices, and left is open.",
            "It goes back to column 1, and tries down": "It does not remember column 2.",
        },
        "It steps left, then right again, and so on for ever. The problem never gets smaller.",
    ),
    "marks that stay": Question(
        "`ways_out` counts 2 paths in this maze. `ways_with_x` is the same, but it has no undo: "
        'it leaves an `"x"`, as `escape` did. How many paths does it count?',
        "1",
        {
            "2": "Both paths need the two squares before the exit. Are those still open?",
            "0": "No square is marked at the start, so the first path is found as before.",
        },
        "The first path uses up the squares before the exit, and **nothing gives them back**. "
        "So the second path is never counted.",
    ),
    "the third queen": Question(
        "The second queen goes in column 2, so the board is `[0, 2]`. "
        "Which columns are safe in row 2?",
        "None of them",
        {
            "Only column 1": "That is on a diagonal of the new queen: one down and one left.",
            "Only column 3": "That is on a diagonal of the new queen: one down and one right.",
            "Columns 1 and 3": "They hold no queen, but both are on the new queen's diagonals.",
        },
        "This is a dead end. So we undo our **latest** choice, and try column 3 for that queen.",
    ),
    "four queens": Question(
        "`place(4, [])` starts with a queen in column 0 of row 0. Where is she at the end?",
        "Column 1",
        {
            "Column 0": "Every way to go on from `[0]` is a dead end, so she must move too.",
            "Column 2": "There is an answer with her there, but the search finds another first.",
        },
        "Even the very first choice can be undone. The search ends with `[1, 3, 0, 2]`.",
    ),
    "the first path": Question(
        'Two disks can be moved in 3 moves. What does `show_path("AA", "CC")` find?',
        "A longer path",
        {
            "A path of 3 moves": "Nothing in `reach` compares one path with another.",
            "Nothing: it walks in a circle": "It never steps on a position that is in `path`.",
        },
        "`reach` stops at the **first** path that it finds, and that need not be the shortest. "
        "This one goes from `CB` to `CA`, although `CC` was only one move away.",
    ),
}
