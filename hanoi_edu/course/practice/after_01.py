"""Practice for lesson 1: the rules of the puzzle."""

from functools import partial

from hanoi_edu.exercises import Exercise
from hanoi_edu.towers import judge_moves

EXERCISES: dict[str, Exercise] = {}

EXERCISES["practice: follow the moves"] = Exercise(
    ["A", "C", "B", "A"],
    loose=True,
    mistakes=[
        (["A", "B", "C", "A"], "Which disk does `AC` move? And is disk 1 first in your list?"),
        (["C", "C", "B", "A"], "That is the board after four moves. What does `CA` do?"),
    ],
)

EXERCISES["practice: the broken rule"] = Exercise(
    6,
    loose=True,
    mistakes=[
        (5, "Move 5 takes disk 1 from B. Is there any peg where disk 1 may not go?"),
        (4, "Move 4 takes disk 3. After three moves, is anything on C?"),
        (7, "Something goes wrong before that. Which disks are on top after five moves?"),
    ],
)

EXERCISES["practice: the largest disk"] = Exercise(
    32,
    loose=True,
    mistakes=[
        (31, "That many moves take the five smaller disks away. Which move comes next?"),
        (63, "That is the very last move. Can the largest disk be the last to arrive?"),
        (6, "The five smaller disks must all be on B first. Can five moves do that?"),
    ],
)

EXERCISES["mend the moves"] = Exercise(
    "AB AC BC", starter="AC AB CB", judge=partial(judge_moves, 2)
)

EXERCISES["three disks"] = Exercise("AC AB CB AC BA BC AC", judge=partial(judge_moves, 3))
