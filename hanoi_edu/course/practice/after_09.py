"""Practice for lesson 9: dividing a problem."""

from itertools import chain, product

from hanoi_edu.exercises import Exercise, inputs

EXERCISES: dict[str, Exercise] = {}

EXERCISES["practice: halves"] = Exercise(
    "((ab)(c(de)))",
    mistakes=[
        ("(((ab)c)(de))", "`5 // 2` is 2. How many letters does the left half get?"),
        ("((ab)(cde))", "Is `cde` a base case, or is it split again?"),
        ("(ab)(c(de))", "Does the first call add brackets too?"),
    ],
)

EXERCISES["practice: quicksort"] = Exercise(
    lambda items: sorted(items),
    [[5, 8, 1, 9, 2], [5, 8, 0, 5, -9, 2, 7]],
    sweep=inputs.lists([1, 2, 3, 4]),
    forbidden=["sorted", "sort"],
)

EXERCISES["practice: count below"] = Exercise(
    lambda items, limit: sum(item < limit for item in items),
    [([], 5), ([2, 5, 5, 8], 5), ([2, 5, 5, 8], 6), ([5] * 100, 5), ([5] * 100, 6)],
    sweep=chain(
        product(inputs.lists([2, 4, 6]), range(1, 8)),
        product([list(range(100))], range(0, 101, 10)),
    ),
    outside=lambda items, limit: items != sorted(items),
    most_calls=12,
    forbidden=["for", "while", "max", "min", "sum"],
)
