"""Practice for lesson 6: depth, and runs that never end."""

from hanoi_edu.exercises import Exercise, inputs

EXERCISES: dict[str, Exercise] = {}

EXERCISES["practice: which never end"] = Exercise(
    [6, 24],
    mistakes=[
        ([6], "From 24, does adding 4 bring `n` nearer to 20?"),
        ([24], "From 6, `n` becomes 10, 14 and 18. What comes next?"),
        ([0, 12, 20], "Those are the ones that do end. Which are the others?"),
    ],
)

EXERCISES["practice: deepest"] = Exercise(
    5,
    loose=True,
    mistakes=[
        (4, "Have you followed the smallest steps, and counted the call that does nothing?"),
        (17, "That is all the calls. How many of them are unfinished at the same moment?"),
        (8, "Does `n` go down by 1 in each call?"),
    ],
)


def _evens_stuck_on_odd(numbers: list[int]) -> list[int]:
    """The starter, which passes on the same list after an odd number."""
    if numbers == []:
        return []
    if numbers[0] % 2 == 0:
        return [numbers[0]] + _evens_stuck_on_odd(numbers[1:])
    return _evens_stuck_on_odd(numbers)


EXERCISES["practice: evens"] = Exercise(
    lambda numbers: [number for number in numbers if number % 2 == 0],
    [[2], [5], [2, 5, 8], [2, 5, 0, -7, -4, 2]],
    sweep=inputs.lists([2, 5, 8, 1]),
    starter=_evens_stuck_on_odd,
)


def _steps_to_one(n: int) -> int:
    """Return the number of steps from n to 1."""
    steps = 0
    while n != 1:
        n = 3 * n + 1 if n % 2 else n // 2
        steps += 1
    return steps


EXERCISES["practice: steps to one"] = Exercise(
    _steps_to_one, [3, 27], sweep=range(1, 200), outside=lambda n: n < 1, recursive=False
)

EXERCISES["deepest"] = Exercise(
    20,
    mistakes=[
        (
            2**20 - 1,
            "That is the number of calls in the whole run. How many are unfinished at one moment?",
        ),
        (21, "That is right for a base case of 0. At which `n` does this `hanoi` stop?"),
        (40, "Each call makes two recursive calls. Are both on the stack at the same time?"),
    ],
    loose=True,
)
