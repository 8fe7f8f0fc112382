"""Lesson 8, beyond: its exercises and predictions."""

from hanoi_edu.course.lesson_05 import NO_POWER
from hanoi_edu.exercises import Exercise
from hanoi_edu.towers import ADJACENT, CYCLIC, hanoi_exercise
from hanoi_edu.viewer import Question

EXERCISES: dict[str, Exercise] = {}

EXERCISES["positions"] = Exercise(
    729,
    mistakes=[
        (
            64,
            "That is how many positions the shortest solution visits. How many pegs can each "
            "disk choose from?",
        ),
        (3 ^ 6, NO_POWER),
        (
            216,
            "That is 6 × 6 × 6. Is it each peg that chooses a disk, or each disk that chooses "
            "a peg?",
        ),
        (18, "Each new disk multiplies the number of positions. By what?"),
    ],
    loose=True,
)

EXERCISES["gather four disks"] = Exercise(
    9,
    mistakes=[
        (15, "That is for a tower that starts on one peg. Which disks are already out of the way?"),
        (
            8,
            "There are three parts: gathering, disk 4, and the smaller tower. Have you "
            "counted all of them?",
        ),
        (2, "That brings disk 4 to C. Where are the other three then?"),
    ],
    loose=True,
)

EXERCISES["neighbours only"] = hanoi_exercise(ADJACENT)

EXERCISES["three trips"] = Exercise(
    ["AC", "CA", "AC"],
    mistakes=[
        (["AB", "BC", "AC"], "The largest disk goes to B first. Can the smaller tower wait there?"),
        (
            ["AC", "CB", "BC"],
            "The largest disk's second move starts on B. Can the smaller tower wait there?",
        ),
        (["AC", "CA"], "Now the largest disk can reach C. Where must the smaller tower end?"),
    ],
    loose=True,
)

EXERCISES["clockwise only"] = hanoi_exercise(CYCLIC)

EXERCISES["seven disks, four pegs"] = Exercise(
    25,
    mistakes=[
        (21, "The counts do not always grow by 4. Which choice of parked disks would give 21?"),
        (29, "That parks 5 disks. Is another choice better?"),
        (37, "That parks 2 disks. Is another choice better?"),
        (16, "The parked disks are moved away. Do they have to be moved again?"),
    ],
    loose=True,
)

PREDICTIONS = {
    "positions of three disks": Question(
        "Two disks have 9 positions. How many do three disks have?",
        "27",
        {
            "8": "Our solution visits 8 of them, but there are many more.",
            "12": "The third disk does not add 3 positions. It multiplies them by 3.",
            "18": "The third disk has three pegs to choose from, and not two.",
        },
        why="Each disk can be on any of 3 pegs, so there are 3 × 3 × 3. For n disks there are 3ⁿ.",
        typed=True,
    ),
    "first move from BCA": Question(
        'In position `BCA`, disk 3 is on B, disk 2 on C and disk 1 on A. What does `gather("BCA", '
        '"C")` print first?',
        "A -> B",
        {
            "A -> C": "That heads for the goal, but it covers disk 2, which has to leave C.",
            "B -> C": "Disk 3 cannot land on C while disk 2 is there.",
            "C -> A": "Disk 2 must go to A, but it cannot land on disk 1.",
        },
        why="Disk 3 needs the others on A. For that, disk 2 needs disk 1 out of the way, on B.",
    ),
    "the second half of the crossing": Question(
        "The largest disk has reached B, and next it must go from B to C. Where must the smaller "
        "tower be for that move?",
        "On A",
        {
            "On B": "Then it would lie on top of the largest disk.",
            "On C": "It was on C for the first move. But now the largest disk has to land there.",
        },
        why=(
            "The smaller tower must always be on the peg that the move does not touch. So it is on "
            "C for the move A→B, and back on A for the move B→C. After that it still has to reach "
            "C."
        ),
    ),
    "positions on the way": Question(
        "The map for two disks has 9 positions. How many of them does this solution visit? Count "
        "the start and the end too.",
        "9",
        {
            "4": "That is the usual solution, which jumps between A and C.",
            "6": "A shortest solution never comes to the same position twice.",
            "8": "There are 8 moves, and each reaches a new position. Add the start.",
        },
        why=(
            "It visits **every** position, exactly once. That is true for any number of disks. "
            "With no jumps between A and C, the whole map becomes one long path."
        ),
    ),
    "short or long": Question(
        "Moves go only A→B, B→C and C→A. Which of these is a **long** trip?",
        "B to A",
        {
            "B to C": "B→C is one of the three moves, so that trip is short.",
            "C to A": "The pegs stand in a circle, so A is the next peg after C.",
        },
        why="A disk cannot go backwards. To get from B to A, it goes B→C and then C→A.",
    ),
    "the priests with four pegs": Question(
        "With three pegs, 64 disks take about 585 billion years, at one move a second. About how "
        "long do they take with four pegs?",
        "5 hours",
        {
            "5 years": "It is even quicker than that.",
            "5,000,000 years": (
                "The extra peg helps at every level of the recursion, not just once."
            ),
            "5,000,000,000 years": (
                "The extra peg helps at every level of the recursion, not just once."
            ),
        },
        why=(
            "The best plan parks most of the disks, so the part with three pegs stays small. And "
            "the parking is done in the same clever way. It all takes 18,433 seconds."
        ),
    ),
}
