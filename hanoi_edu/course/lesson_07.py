"""Lesson 7, without recursion: its exercises and predictions."""

from hanoi_edu.exercises import Exercise
from hanoi_edu.viewer import Question

EXERCISES: dict[str, Exercise] = {}

EXERCISES["top of the pile"] = Exercise(
    (2, "B", "A", "C"),
    mistakes=[
        ((3, "B", "C", "A"), "That is on top after the first turn. What replaces it?"),
        ((1, "B", "A", "C"), "That is step 2 of the whole tower. Is its step 1 finished yet?"),
        ((2, "B", "C", "A"), "Three disks must go from B to C. Where must the top two wait?"),
        ((2, "A", "C", "B"), "That is a step 3. Which of the three steps is pushed last?"),
    ],
    loose=True,
)


def _fibonacci(n: int) -> int:
    number, following = 0, 1
    for _ in range(n):
        number, following = following, number + following
    return number


EXERCISES["fib without calls"] = Exercise(
    _fibonacci,
    [0, 1, 2, 3, 4, 6, 10],
    [
        (
            lambda n: _fibonacci(n + 1),
            "Each answer is the next Fibonacci number. What should the answer for 0 be?",
        )
    ],
    recursive=False,
    sweep=range(16),  # A pile of jobs does as much work as the recursion.
    outside=lambda n: not isinstance(n, int) or n < 0,
)

EXERCISES["disk 1 after 100 moves"] = Exercise(
    "B",
    mistakes=[
        (
            "C",
            "Two things to check. How many of the 100 moves does disk 1 make? And which way "
            "does it go round, with seven disks?",
        ),
        ("A", "Disk 1 is back on A after every three of its own moves. How many does it make?"),
    ],
    loose=True,
)

EXERCISES["move 40"] = Exercise(
    4,
    mistakes=[
        (3, "40 ends in three zeros in binary. Which disk moves when there are none?"),
        (6, "That is the place of the first 1 in 101000. Which 1 names the disk?"),
        (1, "Disk 1 makes the odd-numbered moves. Is 40 odd?"),
    ],
    loose=True,
)

EXERCISES["ones by loop"] = Exercise(
    lambda k: k.bit_count(),
    [0, 1, 2, 3, 6, 13, 40, 255],
    [
        (
            lambda k: k.bit_length(),
            "That counts all the binary digits. Which ones should add to the count?",
        )
    ],
    recursive=False,
    sweep=[*range(300), 1023, 1024, 10**6],
    outside=lambda k: not isinstance(k, int) or k < 0,
)

PREDICTIONS = {
    "steps pushed in order": Question(
        "`with_stack` pushes step 3, then step 2, then step 1. Suppose that it pushed them in the "
        "order 1, 2, 3. For two disks from A to C, which move would it print first?",
        "B -> C",
        {
            "A -> B": (
                "That is step 1. It would be at the bottom of the pile, so it would come off last."
            ),
            "A -> C": "That is step 2. It would be in the middle of the pile.",
        },
        why=(
            "`pop` takes the job that was pushed **last**. That would be step 3, which takes a "
            "disk from B while B is still empty. So we push the steps backwards, and they come off "
            "forwards."
        ),
    ),
    "the sixth move": Question(
        "By the smallest-disk rule, what is move 6?",
        "C → B",
        {
            "A → B": "That moves disk 1 again. It is the turn of another disk.",
            "B → C": "That would put disk 3 on disk 2.",
        },
        why="Disk 1 is on A, so the move is between B and C. Disk 2 is the smaller, so it moves.",
    ),
    "disk of move 12": Question(
        "In binary, 12 is 1100. Which disk moves on move 12?",
        "3",
        {
            "1": "Disk 1 makes the moves whose binary number ends in 1.",
            "2": "There are two zeros at the end. But move 4 is 100, and it moves disk 3.",
            "4": "There are four digits. But move 7 has three digits, and it moves disk 1.",
        },
        why="**Find the rightmost 1. Its place, counted from the right, is the disk.**",
    ),
    "four solvers": Question(
        "Each of the four solvers moves six disks from A to C in 63 moves. How do their moves "
        "compare?",
        "They are all exactly the same",
        {
            "The same moves, in another order": (
                "Each move needs the ones before it, so the order cannot change."
            ),
            "Only `with_stack` matches `hanoi`": (
                "The other two think in another way, but they have no other moves to choose."
            ),
        },
        why=(
            "There is only **one** shortest solution. The largest disk must move just once, so the "
            "smaller tower must go to the spare and then to the target, each time in its own "
            "shortest way. Nothing is left to choose."
        ),
    ),
    "the year 2000": Question(
        "The priests began in 1883, and make one move every second. By the year 2000, how many "
        "of the 64 disks had moved at all?",
        "32",
        {
            "12": "Disk 12 first moves on move 2,048, in the first hour.",
            "63": "Disk 63 first moves after about 146 billion years.",
            "64": "Disk 64 moves just once, halfway through the whole game.",
        },
        why=(
            "Each disk waits twice as long for its first move as the disk before it. Disk 32 first "
            "moved after about 68 years, so disk 33 had to wait about 136."
        ),
    ),
}
