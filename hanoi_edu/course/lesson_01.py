"""Lesson 1, the puzzle: its exercises and predictions."""

from functools import partial

from hanoi_edu.exercises import Exercise
from hanoi_edu.towers import judge_moves
from hanoi_edu.viewer import Question

EXERCISES: dict[str, Exercise] = {}

EXERCISES["follow the moves"] = Exercise(
    ["B", "C", "A"],
    mistakes=[
        (["A", "C", "B"], "That lists the largest disk first. Where is disk 1, the smallest?"),
        (["A", "C", "A"], "That is the board after four moves. Which disk does `AB` take?"),
    ],
    loose=True,
)

EXERCISES["two disks back"] = Exercise(
    "CB CA BA", starter="CA CB AB", judge=partial(judge_moves, 2, source="C", target="A")
)

EXERCISES["three disks from B"] = Exercise(
    "BA BC AC BA CB CA BA", judge=partial(judge_moves, 3, source="B", target="A")
)

EXERCISES["five disks"] = Exercise(
    31,
    mistakes=[
        (30, "You have moved the smaller tower twice. What about the largest disk?"),
        (16, "The smaller tower has left the largest disk. Does it have to move again?"),
        (23, "The counts 1, 3, 7, 15 do not grow by a fixed amount. How is 15 made from 7?"),
    ],
    loose=True,
)

EXERCISES["first move"] = Exercise(
    "C",
    mistakes=[
        (
            "B",
            "That is where the tower of 4 must go. Where must the tower of 3 go first, to "
            "allow that?",
        ),
        ("AC", "That is the right move. Can you give just the peg that it goes to?"),
        ("A", "Disk 1 starts on A. Which of the other two pegs does it go to?"),
    ],
    loose=True,
)

PREDICTIONS = {
    "two disks": Question(
        "Two disks must go from A to C, in as few moves as possible. Where should disk 1 go first?",
        "To B",
        {
            "To C": "C is the goal, but disk 2 could not land on disk 1 there.",
            "It makes no difference": "If disk 1 goes to C, it blocks disk 2 and must move again.",
        },
        why="Disk 2 needs C to be empty, so disk 1 waits on B. Read the pictures row by row.",
    ),
    "largest disk": Question(
        "Disk 3 is about to move from A to C. Where are disks 1 and 2 at that moment?",
        "Both on B",
        {
            "Both on C": "Then disk 3 would land on a smaller disk.",
            "Both on A": "Then disk 3 would not be the top disk of A.",
            "One on B, one on C": "Disk 3 could not land on the one that is on C.",
        },
        why=(
            "They cannot be on A, because disk 3 must be on top. They cannot be on C, because disk "
            "3 may not land on them. So they stand on B, as a tower of two."
        ),
    ),
    "turn of disk 3": Question(
        "The shortest solution for three disks has 7 moves. On which move does disk 3 go to C?",
        "Move 4",
        {
            "Move 1": "At the start, two disks lie on top of it.",
            "Move 3": "The tower of two needs all 3 of its moves to get out of the way.",
            "Move 7": "Disk 3 is the bottom of the new tower, so it must arrive first.",
        },
        why="A tower of two, then disk 3, then a tower of two again: **3 + 1 + 3 = 7**.",
    ),
    "four disks": Question(
        "How many moves does a tower of four disks take?",
        "15",
        {
            "8": "After 8 moves disk 4 is on C, but the tower of three is still on B.",
            "11": "One more disk does not add a fixed number of moves.",
            "14": "That moves the tower of three twice. Disk 4 needs a move too.",
        },
        why="It is **7 + 1 + 7**. Every tower has the same three parts.",
        typed=True,
    ),
}
