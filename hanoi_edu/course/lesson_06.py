"""Lesson 6, stack depth: its exercises and predictions."""

from hanoi_edu.exercises import Exercise
from hanoi_edu.viewer import Question

EXERCISES: dict[str, Exercise] = {}

EXERCISES["frames for fib"] = Exercise(
    12,
    mistakes=[
        (
            465,
            "That is the number of calls in the whole run. How many are unfinished at one moment?",
        ),
        (13, "`fib(1)` is a base case. Does it call `fib(0)`?"),
        (11, "The base case has a frame too. Have you counted both ends of the path?"),
        (24, "Each call makes two recursive calls. Are both on the stack at the same time?"),
        (7, "That path always takes `fib(n - 2)`. Is there a longer one?"),
    ],
    loose=True,
)


def _steps_over_zero(n: int) -> int:
    if n == 0:
        return 0
    return n + _steps_over_zero(n - 2)


EXERCISES["every other"] = Exercise(
    lambda n: sum(range(n, 0, -2)),
    [0, 1, 2, 3, 6, 7],
    starter=_steps_over_zero,
    sweep=range(200),
    outside=lambda n: not isinstance(n, int),  # A right answer may step down to -1.
)

EXERCISES["frames for halving"] = Exercise(
    10,
    mistakes=[
        (9, "That is what the function returns. Does the base case have a frame too?"),
        (500, "That would be right for `n - 2`. What is `n` in the third call?"),
        (1000, "That would be right for `n - 1`. What is `n` in the second call?"),
        (11, "The calls stop when `n` is 1. Is there a call for 0?"),
    ],
    loose=True,
)

EXERCISES["total by loop"] = Exercise(
    lambda n: n * (n + 1) // 2,
    [0, 1, 2, 10, 5000],
    [(lambda n: n * (n - 1) // 2, "Each answer is too small by `n`. Is `n` itself added?")],
    recursive=False,
    sweep=range(200),
    outside=lambda n: not isinstance(n, int) or n < 0,
)

PREDICTIONS = {
    "first to get smaller": Question(
        "In `factorial(4)`, which frame is the first to get a value for `smaller`?",
        "n = 2",
        {
            "n = 1": "The base case returns on line 4, so it never has a `smaller`.",
            "n = 3": "That frame must wait for `factorial(2)` to return.",
            "n = 4": "That frame was pushed first, so it gets its answer last.",
        },
        why="The frame for 1 is popped first, and it hands its answer to the frame just below it.",
    ),
    "the basket": Question(
        "We make an empty list, and call `collect(3, basket)`. What is in our list afterwards?",
        "[3, 2, 1]",
        {
            "[]": "That would be right if the first call worked on a copy of our list.",
            "[3]": "That would be right if the recursive calls worked on copies.",
            "[1, 2, 3]": "`append` comes before the recursive call, so it runs on the way in.",
        },
        why=(
            "A call does not copy the list that it is given. Each frame has its own **name** "
            "`basket`, but all those names stand for **one list**. So every `append` changes ours."
        ),
    ),
    "most frames": Question(
        "Four disks take 15 calls. At most how many frames of `hanoi` are on the stack at once?",
        "4",
        {
            "7": "A call's first recursive call is popped before its second is pushed.",
            "8": "There are 8 base cases, but each is popped before the next is pushed.",
            "15": "A call that has finished does not stay on the stack.",
        },
        why=(
            "The stack holds only the running call and the calls that wait for it. Each extra disk "
            "makes the chart about twice as **long**, but only one frame **higher**."
        ),
    ),
    "frames for the priests": Question(
        "At most how many frames does `hanoi` need for a tower of 64 disks?",
        "64",
        {
            "63": "The base case has a frame too.",
            "65": "That is right for a base case of 0. This `hanoi` stops at 1.",
            "128": "The two recursive calls are never on the stack together.",
            "1000": "We stop the run after 1,000 calls, but most of those have finished by then.",
        },
        why=(
            "Along any path, `n` is 64, 63 and so on down to 1. So the rest of the run never goes "
            "deeper than the part that we saw. The tower needs much time, and little room."
        ),
        typed=True,
    ),
    "no disks": Question(
        'Our `hanoi` has the base case `n == 1`. What does `hanoi(0, "A", "C", "B")` do?',
        "It overflows the stack",
        {
            "It does nothing, and returns": "`n == 1` is false, so it makes a recursive call.",
            "It prints one move": "Before any `print`, it makes a recursive call for −1 disks.",
        },
        why=(
            "Read the stack from the bottom: `n` is 0, then −1, then −2. It starts below the base "
            "case, and every call takes it further away."
        ),
    ),
    "frames for a tail call": Question(
        "A caller has nothing left to do after a tail call. At most how many frames does Python "
        "use for `factorial_tail(6, 1)`?",
        "6",
        {
            "1": "One frame would be enough, but Python makes a new one for every call.",
            "2": "Python does not pop a frame until its call returns.",
        },
        why=(
            "Some languages give the caller's frame to the tail call. That is called **tail-call "
            "elimination**. Python never does it, so `factorial_tail(5000, 1)` overflows too."
        ),
    ),
}
