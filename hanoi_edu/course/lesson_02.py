"""Lesson 2, recursion: its exercises and predictions."""

from itertools import product

from hanoi_edu.exercises import Exercise, inputs
from hanoi_edu.viewer import Question

EXERCISES: dict[str, Exercise] = {}

EXERCISES["echo"] = Exercise(
    [3, 2, 1, 1, 2, 3],
    mistakes=[
        (
            [3, 2, 1],
            "Those are printed before the base case. When it returns, what does each waiting "
            "call still have to do?",
        ),
        (
            [3, 2, 1, 0, 0, 0],
            "Each call has its own `n`. Does a recursive call change its caller's?",
        ),
        (
            [3, 2, 1, 3, 2, 1],
            "Which of the waiting calls continues first, the oldest or the newest?",
        ),
        (
            [3, 3, 2, 2, 1, 1],
            "Can a call reach its second `print` before its recursive call has finished?",
        ),
        ([3, 2, 1, 0, 1, 2, 3], "Does the call with `n` equal to 0 reach a `print`?"),
    ],
    loose=True,
)

EXERCISES["values on the way back"] = Exercise(
    [2, 5, 13, 36],
    mistakes=[
        ([36, 13, 5, 2], "That is the order in which the calls start. Which one ends first?"),
        ([5, 13, 36], "One call is missing. What does the base case return?"),
        ([2, 6, 18, 54], "That takes away 0 each time. What is each call's own `n`?"),
        ([2, 3, 7, 20], "That uses `n` equal to 3 first. Which call gets the answer 2?"),
        (36, "That is the last value. What do the three other calls return before it?"),
    ],
    loose=True,
)

EXERCISES["complete the power"] = Exercise(
    lambda base, n: base**n,
    [(2, 0), (2, 1), (2, 2), (3, 2), (2, 5), (3, 3), (10, 3)],
    [
        (lambda base, n: 0, "Every answer is 0. What should the base case return?"),
        (
            lambda base, n: 2**n,
            "Every answer is a power of 2. Which parameter holds the number to multiply by?",
        ),
    ],
    sweep=product([*range(2, 21), -7, -12], range(13)),
    outside=lambda base, n: not isinstance(n, int) or n < 0,
    forbidden=["**", "pow"],
)


def _sum_without_return(numbers: list[int]) -> int | None:
    if len(numbers) == 0:
        return 0
    if len(numbers) == 1:
        return None
    raise TypeError("the recursive call gave None, which cannot be added")


EXERCISES["the lost sum"] = Exercise(
    lambda numbers: sum(numbers),
    [[], [4], [4, 7], [4, 7, 1], [5, -2, 5, 0, 9]],
    starter=_sum_without_return,
    sweep=inputs.lists((4, 7, 0, -2)),
)

EXERCISES["take out a letter"] = Exercise(
    lambda text, letter: text.replace(letter, ""),
    [("", "a"), ("a", "a"), ("b", "a"), ("cab", "a"), ("banana", "a"), ("a letter", "t")],
    [
        (
            lambda text, letter: text.replace(letter, "")[::-1],
            "The right letters are left, but backwards. On which side does the first letter go?",
        ),
        (
            lambda text, letter: text.replace(letter, "", 1),
            "Only the first copy is taken out. After you find one, which call cleans the rest?",
        ),
    ],
    sweep=product(inputs.words("abc"), "ab"),
    outside=lambda text, letter: not isinstance(text, str) or len(letter) != 1,
    forbidden=["replace", "for", "while"],
)


EXERCISES["digits from the left"] = Exercise(
    lambda n: print(*str(n), sep="\n"),
    [7, 0, 47, 10, 472, 90210],
    [
        (
            lambda n: print(*reversed(str(n)), sep="\n"),
            "The digits come out backwards. What must happen before the last digit is printed?",
        ),
        (
            lambda n: print(*str(n)[1:], sep="\n"),
            "The first digit is always missing. Should the base case print too?",
        ),
    ],
    sweep=[*range(220), *range(990, 1020), 10**6, 1234567890],
    outside=lambda n: not isinstance(n, int) or n < 0,
)


def _base_case_too_late(text: str, n: int) -> str:
    return text + _base_case_too_late(text, n - 1)


EXERCISES["the late base case"] = Exercise(
    lambda text, n: text * n,
    [("ha", 0), ("ha", 1), ("ha", 3), ("abc", 2)],
    starter=_base_case_too_late,
    sweep=product([text for text in inputs.words("ha", 3) if len(text) > 1], range(20)),
    outside=lambda text, n: not isinstance(n, int) or n < 0,
)

PREDICTIONS = {
    "variables at Go": Question(
        "`countdown(3)` is printing `Go!`. At that moment, how many variables called `n` exist?",
        "4",
        {
            "0": "The call that prints `Go!` is still running, and it has an `n`.",
            "1": "That would be true of a loop. But each call makes a new `n`.",
            "3": "The call `countdown(0)` has an `n` too.",
        },
        why=(
            "Four calls have started, and none has finished. Each has its own `n`: 3, 2, 1 and 0. "
            "Follow the run until `Go!` is printed, and count the boxes."
        ),
    ),
    "two lines swapped": Question(
        "What does `swapped(3)` print?",
        "Go! 1 2 3",
        {
            "Go!": "The base case ends only its own call. Three calls are still waiting.",
            "Go! 0 0 0": "Each waiting call still has its own `n`. Nothing has changed it.",
            "Go! 3 2 1": "`swapped(3)` cannot continue until all the other calls have finished.",
            "3 2 1 Go!": "Each call must wait for its recursive call before it reaches `print(n)`.",
        },
        why="After `Go!`, the waiting calls continue, newest first. Each prints its own `n`.",
    ),
    "first multiplication": Question(
        "In `factorial(4)`, which multiplication is done first?",
        "2 × 1",
        {
            "4 × 3": "The call for 4 multiplies by `smaller`, and it must wait for that answer.",
            "4 × 6": "That one is done last, because the 6 has to be worked out before it.",
            "1 × 1": "The base case returns 1 without multiplying.",
        },
        why="Nothing is multiplied on the way in. On the way back come 2 × 1, 3 × 2 and 4 × 6.",
    ),
    "digging": Question(
        "What does `dig(2)` return?",
        '"sand"',
        {
            '"gold"': '`dig(0)` returns "gold", but only to `dig(1)`, which does not use it.',
            '"gold", then "sand"': "A call returns just one value, just once.",
        },
        why=(
            "**A `return` ends only its own call.** It hands the value to the one call that is "
            "waiting for it, and that call continues. To pass the gold on, line 4 would have to be "
            "`return dig(n - 1)`."
        ),
    ),
    "result of a print": Question(
        "We run `result = times_ten(4)`. What is in `result` afterwards?",
        "None",
        {
            "40": "40 appears on the screen, but the function does not hand it back.",
            "4": "The 4 went into the function. Nothing hands it back.",
        },
        why=(
            "`print` shows a value to **you**. `return` hands a value to **the caller**. A call "
            "that ends without `return` gives `None`, which is Python's word for nothing.\n\n"
            "If an error ever mentions `NoneType`, look for a missing `return`."
        ),
    ),
}
