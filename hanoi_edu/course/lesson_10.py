"""Lesson 10, backtracking: its exercises and predictions.

The solutions are recursive, so that a check can ask them about each of a learner's inner calls.
"""

from hanoi_edu.exercises import Exercise
from hanoi_edu.viewer import Question

Maze = list[list[str]]


def _codes(n: int, chosen: list[int], found: list[list[int]]) -> None:
    """Put in found each code that goes on from chosen with n more digits."""
    if n == 0:
        found.append(chosen.copy())
        return
    for digit in [1, 2, 3]:
        if chosen == [] or chosen[-1] != digit:
            chosen.append(digit)
            _codes(n - 1, chosen, found)
            chosen.pop()


def _pay(amount: int, chosen: list[int]) -> None:
    """Print each way to go on from chosen and pay the amount."""
    if amount == 0:
        print(chosen)
    else:
        for coin in [1, 2]:
            if coin <= amount:
                chosen.append(coin)
                _pay(amount - coin, chosen)
                chosen.pop()


def _pay_choosing_too_soon(amount: int, chosen: list[int]) -> None:
    """Print each way to go on from chosen and pay the amount."""
    if amount == 0:
        print(chosen)
    else:
        for coin in [1, 2]:
            chosen.append(coin)
            if coin <= amount:
                _pay_choosing_too_soon(amount - coin, chosen)
                chosen.pop()


def _fill(maze: Maze, row: int, col: int) -> int:
    """Change each "." that water reaches to "~", and return how many."""
    if maze[row][col] != ".":
        return 0
    maze[row][col] = "~"
    count = 1
    for r, c in [(row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)]:
        count += _fill(maze, r, c)
    return count


def _teams(people: str, size: int) -> list[str]:
    """Return every team of this size."""
    if size == 0:
        return [""]
    if len(people) < size:
        return []
    with_first = [people[0] + team for team in _teams(people[1:], size - 1)]
    return with_first + _teams(people[1:], size)


def _maze(rows: str) -> Maze:
    return [list(row) for row in rows.split()]


EXERCISES = {
    "the fifth order": Exercise(
        "spto",
        loose=True,
        mistakes=[
            ("spot", "After `sp`, the rest is `to`. Which of those letters is chosen first?"),
            ("sopt", "That is the fourth line. Which letter has not yet followed the `s`?"),
            ("tsop", "Can the first call choose `t` before all the orders with `s` are printed?"),
        ],
    ),
    "door codes": Exercise(_codes, [(0, [], []), (1, [], []), (1, [2], []), (3, [], [])]),
    "paying with coins": Exercise(
        _pay, [(amount, []) for amount in range(5)], starter=_pay_choosing_too_soon
    ),
    "fill a room": Exercise(
        _fill,
        [
            (_maze("### #.# ###"), 0, 0),
            (_maze("### #.# ###"), 1, 1),
            (_maze("### #~# ###"), 1, 1),
            (_maze("##### #...# #####"), 1, 2),
            (_maze("### #.# #.# #.# ###"), 2, 1),
            (_maze("#### #.## ##.# ####"), 1, 1),
            (_maze("###### #..#.# #..#.# ######"), 2, 2),
            (_maze("##### #..## #.#.# #...# #####"), 1, 2),
            (_maze("##### #..E# #####"), 1, 1),
        ],
    ),
    "safe columns": Exercise(
        [3, 5],
        mistakes=[
            ([1, 3, 4, 5], "Those columns hold no queen. Which of them lie on a diagonal?"),
            ([2, 3, 4, 5], "The queen of row 0 attacks too. Which squares does she reach?"),
            ([4, 5], "The queen of row 0 is two rows away. How far sideways do her diagonals go?"),
            ([3], "That one is safe. The board has six columns: have you tried them all?"),
        ],
    ),
    "teams": Exercise(
        _teams,
        [("", 0), ("a", 0), ("", 1), ("a", 1), ("a", 2), ("ab", 1), ("abc", 2), ("dance", 3)],
        any_order=True,
    ),
}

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
