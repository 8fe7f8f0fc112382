"""Practice for lesson 5: recurrences."""

from hanoi_edu.exercises import Exercise
from hanoi_edu.solvers import move_count

EXERCISES: dict[str, Exercise] = {}

EXERCISES["practice: recurrence"] = Exercise(
    67,
    loose=True,
    mistakes=[
        (22, "That is the number for size 3. What does the rule make of it?"),
        (202, "That is the number for size 5. Which size takes 2 steps?"),
        (10, "The rule needs the steps for size 3, and not the number 3. How many are they?"),
        (54, "You have multiplied by 3 each time. What about the one more step?"),
    ],
)

EXERCISES["practice: pieces"] = Exercise(
    lambda cuts: 1 + sum(range(cuts + 1)), [1, 2, 3], sweep=range(80)
)

# These two stop at 10, since a right answer may make two recursive calls.
EXERCISES["practice: twin disks"] = Exercise(
    lambda sizes: 2 * move_count(sizes),
    [0, 1],
    sweep=range(11),
    mistakes=[
        (move_count, "That is the usual puzzle. How many disks are largest here?"),
        (lambda sizes: 4**sizes - 1, "That is for disks that all differ. Can twins save moves?"),
    ],
)

EXERCISES["count the moves"] = Exercise(
    move_count,
    [0, 3],
    sweep=range(11),
    mistakes=[(lambda n: n, "That is one move a disk. How often does the smaller tower move?")],
    starter=lambda n: 0,
)
