"""Lesson 3, solving Hanoi: its exercises and predictions."""

import re
from functools import partial
from itertools import permutations, product

from hanoi_edu.exercises import Exercise
from hanoi_edu.solvers import solve
from hanoi_edu.towers import Rules, hanoi_exercise
from hanoi_edu.viewer import Question

Roles = tuple[str, ...]

EXERCISES: dict[str, Exercise] = {}

EXERCISES["second call"] = Exercise(
    (2, "C", "A", "B"),
    mistakes=[
        (
            (2, "B", "C", "A"),
            "That is the first recursive call. Where is the smaller tower after it?",
        ),
        ((2, "B", "A", "C"), "In this call the source is B. Is the smaller tower still there?"),
        ((3, "C", "A", "B"), "The pegs are right. How many disks are in the smaller tower?"),
        (
            (2, "C", "B", "A"),
            "It starts from the right peg. Where does this call's whole tower have to end?",
        ),
    ],
    loose=True,
)

STEP_1 = ("source", "spare", "target")
STEP_3 = ("spare", "target", "source")


def _move_two(source: str, target: str, spare: str) -> None:
    print(source, "->", spare)
    print(source, "->", target)
    print(spare, "->", target)


def _move_three(step_1: Roles, step_3: Roles, source: str, target: str, spare: str) -> None:
    """Run the exercise's function, with its two gaps filled by these roles or letters."""
    peg_of = {"source": source, "target": target, "spare": spare}
    _move_two(*[peg_of.get(role, role) for role in step_1])
    print(source, "->", target)
    _move_two(*[peg_of.get(role, role) for role in step_3])


def _wrong_towers_of_three() -> list[tuple[object, str]]:
    """List every other order of the three roles, with a question about the first wrong step."""
    mistakes: list[tuple[object, str]] = []
    for step_1, step_3 in product([*permutations(STEP_1), *permutations("ABC")], repeat=2):
        if "A" in step_1 + step_3:
            reply = "A letter always means the same peg. Which names hold this call's own pegs?"
        elif step_1 != STEP_1:
            reply = "Look at step 1. Where is the tower of two, and where must it wait?"
        elif step_3 != STEP_3:
            reply = "Step 1 is right. In step 3, where is the tower of two, and where must it go?"
        else:
            continue
        mistakes.append((partial(_move_three, step_1, step_3), reply))
    return mistakes


def _pegs_named(line: str) -> str:
    """Return the pegs in a printed move, in whatever words it is told."""
    return "".join(re.findall(r"\b[ABC]{1,2}\b", line))


EXERCISES["a tower of three"] = Exercise(
    partial(_move_three, STEP_1, STEP_3),
    [("A", "C", "B")],
    _wrong_towers_of_three(),
    recursive=None,
    sweep=permutations("ABC"),
    by_line=_pegs_named,
)


def _step_3_in_the_old_order(n: int, source: str, spare: str, target: str) -> None:
    if n > 1:
        _step_3_in_the_old_order(n - 1, source, target, spare)
    print(source, "->", target)
    if n > 1:
        _step_3_in_the_old_order(n - 1, spare, target, source)


EXERCISES["another order"] = hanoi_exercise(pegs="ABC", starter=_step_3_in_the_old_order)

EXERCISES["numbered pegs"] = hanoi_exercise(Rules(pegs=(1, 3, 2)), pegs=(1, 3))


def _list_moves(n: int, source: str, target: str, spare: str) -> list[str]:
    return [f"{move.source}{move.target}" for move in solve(n, source, target, spare)]


EXERCISES["moves in a list"] = Exercise(
    _list_moves,
    [(1, "A", "C", "B"), (2, "A", "C", "B"), (3, "A", "C", "B")],
    [
        (
            lambda *args: "".join(_list_moves(*args)),
            "That joins the moves into one string. How do you make a list with one move in it?",
        )
    ],
    sweep=((n, *pegs) for n in range(1, 9) for pegs in permutations("ABC")),
    outside=lambda n, *pegs: n < 0 or len(set(pegs)) < 3,
    loose=True,
)

PREDICTIONS = {
    "roles in step 1": Question(
        "A whole tower goes from A to C. Its step 1 moves the smaller tower out of the way. In "
        "that step, which peg is the **spare**?",
        "C",
        {
            "A": "The smaller tower starts on A, so A is its source.",
            "B": (
                "B is the spare of the whole tower. But the smaller tower must end on B, so B is "
                "its target."
            ),
        },
        why=(
            "Step 1 goes from A to B, and the peg that is left over is C. It does not matter that "
            "C is the goal of the whole puzzle. **Every call has its own roles.**"
        ),
    ),
    "before the first move": Question(
        "`hanoi` must move three disks. How many calls have started when the first disk moves?",
        "3",
        {
            "1": "The first call cannot move disk 3 yet. It begins with step 1, a recursive call.",
            "2": "The call for two disks also begins with a recursive call.",
            "7": "That is the whole run. Step 3 does not start until steps 1 and 2 are done.",
        },
        why="The calls for 3 disks and for 2 disks both wait. The call for 1 disk makes the move.",
    ),
    "stop at 0": Question(
        "Both solvers move three disks. Compared with `hanoi`, what does `hanoi0` make?",
        "The same moves, more calls",
        {
            "The same moves, the same calls": "A call for one disk now makes two recursive calls.",
            "More moves, more calls": "The extra calls are for 0 disks, and they move nothing.",
        },
        why=(
            "It makes 15 calls instead of 7. Both solvers are right. We keep `hanoi`, because "
            "each of its calls makes exactly one move."
        ),
    ),
    "exclusive or": Question(
        "In binary, two is `10` and three is `11`. What is `2 ^ 3`, as an ordinary number?",
        "1",
        {
            "8": "In Python, `^` does not mean a power. That is written `2**3`.",
            "2": "`^` writes 1 where the digits differ, and not where they are both 1.",
            "3": "The left digits are the same, so they give 0.",
            "5": "`^` does not add. It compares the digits.",
        },
        why=(
            "Only the right digits differ, which gives `01`. So `2 ^ 3` is 1, the peg that is left "
            "over. Any two of the pegs 1, 2 and 3 give the third in this way."
        ),
        typed=True,
    ),
}
