"""Lesson 5, move growth: its exercises and predictions."""

from itertools import combinations_with_replacement

from hanoi_edu.exercises import Exercise
from hanoi_edu.solvers import move_count
from hanoi_edu.viewer import Question

NO_POWER = "In Python `^` does not mean a power. Did you mean `**`?"
TALLEST = 10  # A right answer may make two recursive calls, as the solver does.

EXERCISES: dict[str, Exercise] = {}

EXERCISES["one more disk"] = Exercise(
    2047,
    mistakes=[
        (2 ^ 11 - 1, NO_POWER),
        (2046, "That moves the tower of 10 twice. What happens in between?"),
        (2048, "That is 2 to the power 11. What does the formula take away?"),
        (1024, "One more disk costs more than one more move. How often must the tower of 10 move?"),
    ],
    loose=True,
)

EXERCISES["gaps in a proof"] = Exercise(
    [1, "b", 3],
    mistakes=[
        (
            [1, "a", 3],
            "Choice a is what we want to prove about T(n). What does the formula say about "
            "T(n − 1)?",
        ),
        ([1, "c", 3], "Gap 2 is the whole formula, with n − 1 in place of n. Is a part missing?"),
        ([1, "b", 1], "Both parts in the brackets are multiplied by 3. What does the 1 become?"),
        ([2, "b", 3], "2 is the value of the base case. For which n?"),
        ([0, "b", 3], "For n = 0 the formula gives 0. For which n does it give 2?"),
    ],
    loose=True,
)

EXERCISES["a faster computer"] = Exercise(
    45,
    mistakes=[
        (
            40 * 32,
            "That would be right if every disk added the same work. What does one more disk "
            "do to the number of moves?",
        ),
        (40 + 32, "Each extra disk needs twice the speed. How many doublings make 32?"),
        (5, "That is how many more disks it can move. How many is that in all?"),
    ],
    loose=True,
)

EXERCISES["heavy disks"] = Exercise(
    lambda n: sum(disk * 2 ** (n - disk) for disk in range(1, n + 1)),
    [0, 1, 2, 3, 4, 7],
    [
        (
            lambda n: 2 * move_count(n),
            "These are the times if every move takes 2 seconds. How long does disk `n` take?",
        )
    ],
    starter=move_count,
    sweep=range(TALLEST + 1),
    outside=lambda n: not isinstance(n, int) or n < 0,
)

EXERCISES["moves of a disk"] = Exercise(
    lambda disk, n: 2 ** (n - disk),
    [(1, 1), (2, 2), (1, 2), (4, 4), (3, 4)],
    [
        (
            lambda disk, n: 2 ** (n - disk + 1) - 1,
            "That counts the moves of the larger disks too. Which moves are this disk's own?",
        ),
        (
            lambda disk, n: 2 ** (disk - 1),
            "In these answers, larger disks move more often. Which moves more, disk 1 or disk `n`?",
        ),
    ],
    sweep=combinations_with_replacement(range(1, TALLEST + 1), 2),
    outside=lambda disk, n: not 1 <= disk <= n,
)

PREDICTIONS = {
    "the formula": Question(
        "Towers of 1 to 6 disks take 1, 3, 7, 15, 31 and 63 moves. Which formula gives all six?",
        "2ⁿ − 1",
        {
            "2n − 1": "That gives 1, 3, 5. It fits only the first two.",
            "n² − n + 1": "That gives 1, 3, 7, 13. It fits the first three, and then breaks.",
            "n² − 1": "That gives 0, 3, 8, 15. It fits only two of them.",
        },
        why=(
            "Add 1 to each count, and you get 2, 4, 8, 16, 32, 64. Those are the powers of 2. So "
            "far this is only a **guess**: we have not shown that it holds for every tower."
        ),
    ),
    "the wrong counter": Question(
        "`claimed` gives 1, 2, 4, 8 instead of 1, 3, 7, 15. Which moves does it count?",
        "The moves of the smallest disk",
        {
            "The moves of the largest disk": "The largest disk moves just once, in any tower.",
            "The moves of all disks but the largest": (
                "The `+ 1` is missing in every call, and not only in the first one."
            ),
        },
        why=(
            "The bug is a missing `+ 1` for each call's own move. So only the base cases add "
            "anything, and each base case is a move of disk 1. With four disks, disk 1 makes 8 of "
            "the 15 moves.\n\n"
            "The claim is right for one disk. That is how such a bug gets past a quick test."
        ),
    ),
    "the race at 20": Question(
        "At n = 20, n² is 400. About how large is 2ⁿ − 1? Guess, without working it out.",
        "1,000,000",
        {
            "1,000": "It reaches 1,023 at n = 10, and it has ten more doublings to go.",
            "40,000": "It passes that at n = 16, and it keeps doubling.",
            "1,000,000,000": "It grows fast, but it needs n = 30 for that.",
        },
        why=(
            "From 19 to 20, n² grows by only 39, while 2ⁿ − 1 doubles. Ten doublings multiply a "
            "number by about a thousand."
        ),
    ),
    "two more disks": Question(
        "We time a tower of 18 disks, and then a tower of 20. How much longer will 20 take?",
        "About 4 times as long",
        {
            "About 1.1 times as long": (
                "The tower is only a little taller, but the time follows the number of moves."
            ),
            "About 2 times as long": "That is right for one more disk, and we add two.",
        },
        why=(
            "Each disk doubles the work, and 2 × 2 is 4. Real timings change from run to run, most "
            "of all on a busy computer."
        ),
    ),
    "64 disks by computer": Question(
        "A computer makes millions of these calls every second. How long will 64 disks take it?",
        "Thousands of years, or more",
        {
            "A few hours, or less": (
                "At ten million moves a second, an hour is enough for only 35 disks."
            ),
            "A few months, or a year": (
                "At ten million moves a second, a year is enough for only 48 disks."
            ),
        },
        why=(
            "From 20 disks to 64 there are 44 doublings. Together they multiply the time by more "
            "than 17 million million."
        ),
    ),
    "too large for an int": Question(
        "What is the smallest n whose factorial is larger than 2,147,483,647?",
        "13",
        {
            "12": "12! is the last one that fits.",
            "31": "That would be nearly right for doubling. A factorial grows much faster.",
            "32": "That is where the count of moves stops fitting. A factorial grows much faster.",
        },
        why=(
            "A `factorial` that uses such an `int` is right up to 12 and wrong from 13, often "
            "with no error message. Fast growth uses up room as well as time."
        ),
        typed=True,
    ),
}
