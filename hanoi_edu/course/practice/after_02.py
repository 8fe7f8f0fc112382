"""Practice for lesson 2: one recursive call."""

import math
from collections.abc import Iterable
from itertools import groupby, product

from hanoi_edu.exercises import Exercise, inputs

EXERCISES: dict[str, Exercise] = {}

EXERCISES["practice: tails"] = Exercise(
    ["t", "at", "cat"],
    mistakes=[
        (["cat", "at", "t"], "Does each call print before its recursive call, or after it?"),
        (["t", "a", "c"], "The order is right. Does a call print one letter, or its `word`?"),
        (["", "t", "at", "cat"], "Does the call with the empty string reach the `print`?"),
    ],
)

EXERCISES["practice: grow"] = Exercise(
    19,
    loose=True,
    mistakes=[
        (1, "That is what the base case returns. What do the three waiting calls do with it?"),
        (7, "`grow(2)` is not 2. What does that call return?"),
        (25, "Which call does its arithmetic first: the one with 3, or the one with 1?"),
    ],
)

EXERCISES["practice: digit sum"] = Exercise(
    lambda n: sum(map(int, str(n))), [407, 1000, 98765], sweep=range(300)
)

EXERCISES["practice: count a letter"] = Exercise(
    lambda text, letter: text.count(letter),
    [("banana", "a"), ("banana", "n"), ("BANANA", "A")],
    sweep=product(inputs.words(), "ab"),
    outside=lambda text, letter: len(letter) != 1,
)

EXERCISES["practice: product"] = Exercise(
    lambda numbers: math.prod(numbers),
    [[], [5], [2, 3, 4]],
    sweep=inputs.lists([5, 2, 0, -3]),
    starter=lambda numbers: 0,
)

EXERCISES["practice: index of"] = Exercise(
    lambda items, wanted: items.index(wanted),
    [(["a", "b", "c"], "c"), (["tea", "jam"], "jam")],
    sweep=product(inputs.lists("abc"), "abc"),
    outside=lambda items, wanted: wanted not in items,
    starter=lambda items, wanted: 0,
)

EXERCISES["practice: palindrome"] = Exercise(
    lambda text: text == text[::-1],
    ["", "noon", "that", "abcdba", "racecar"],
    sweep=inputs.words("ab", 7),
)

EXERCISES["practice: squeeze"] = Exercise(
    lambda text: "".join(letter for letter, _ in groupby(text)),
    ["aaa", "bookkeeper"],
    sweep=inputs.words("abc", 5),
    mistakes=[
        (
            lambda text: "".join(dict.fromkeys(text[::-1]))[::-1],
            "It keeps only one of each letter. What if two equal letters are apart?",
        )
    ],
)


def _print_each(numbers: Iterable[int]) -> None:
    """Print each number on a line of its own."""
    for number in numbers:
        print(number)


EXERCISES["count up"] = Exercise(
    lambda n: _print_each(range(1, n + 1)),
    [0, 3],
    sweep=range(60),
    by_line=str.split,
    mistakes=[
        (
            lambda n: _print_each(range(n, 0, -1)),
            "It counts down. What must be finished before `n` is printed?",
        ),
        (lambda n: _print_each(range(n + 1)), "Should the call for 0 print anything?"),
    ],
)

EXERCISES["factorial"] = Exercise(lambda n: math.factorial(n), [0, 4], sweep=range(40))

EXERCISES["reverse a list"] = Exercise(
    lambda items: items[::-1],
    [[], [1, 2, 3], [4, 8, 4, 23, 15]],
    sweep=inputs.lists([1, 2, 3], 5),
    forbidden=["for", "while"],
    mistakes=[(lambda items: items, "The order has not changed. Where must the first item go?")],
)
