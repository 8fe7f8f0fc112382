"""Practice for lesson 4: two recursive calls, and trees."""

from itertools import chain, product
from math import comb
from typing import Any

from hanoi_edu.exercises import Exercise, inputs

Tree = tuple[Any, int, Any] | None  # left, value, right


def node(value: int, left: Tree = None, right: Tree = None) -> Tree:
    """Make a tree as lesson 4 writes it."""
    return (left, value, right)


def values_in(tree: Tree) -> list[int]:
    """Return all the values, from left to right."""
    return [*values_in(tree[0]), tree[1], *values_in(tree[2])] if tree else []


EXERCISES: dict[str, Exercise] = {}

EXERCISES["practice: visit"] = Exercise(
    [1, 2, 1, 3, 1, 2, 4],
    mistakes=[
        ([4, 3, 2, 1, 1, 2, 1], "Does a call print before its two recursive calls, or after them?"),
        ([1, 2, 3, 4], "That follows only the first recursive call. What does the second print?"),
        ([1, 2, 3, 1, 4, 1, 2], "Can a call print before its second recursive call has finished?"),
    ],
)


def _leaves(tree: Tree) -> int:
    """Return the number of values with nothing below them."""
    if tree is None:
        return 0
    left, value, right = tree
    if left is None and right is None:
        return 1
    return _leaves(left) + _leaves(right)


EXERCISES["practice: leaves"] = Exercise(
    _leaves,
    [(node(9, node(6), node(4)),), (node(5, node(0), node(0)),)],
    sweep=zip(inputs.binary_trees(node, 6)),
)


def _count_that_gives_up(tree: Tree, limit: int) -> int:
    """The starter, which does not look below a small value."""
    if tree is None:
        return 0
    left, value, right = tree
    if value > limit:
        return 1 + _count_that_gives_up(left, limit) + _count_that_gives_up(right, limit)
    return 0


EXERCISES["practice: count above"] = Exercise(
    lambda tree, limit: sum(value > limit for value in values_in(tree)),
    [(node(2, node(8)), 4)],
    sweep=chain(
        product(inputs.binary_trees(node, 3, values=[2, 4, 8]), [4]),
        product(inputs.binary_trees(node, 5), [15, 30]),
    ),
    starter=_count_that_gives_up,
)


def _mirror(tree: Tree) -> Tree:
    """Return the tree as a mirror would show it."""
    return (_mirror(tree[2]), tree[1], _mirror(tree[0])) if tree else None


EXERCISES["practice: mirror"] = Exercise(
    _mirror,
    [(node(2, node(8)),)],
    sweep=zip(inputs.binary_trees(node, 6)),
    mistakes=[
        (
            lambda tree: tree and tree[::-1],
            "The two sides have changed places. What about inside each?",
        ),
        (lambda tree: tree, "That is the same tree. Where must its left side go?"),
    ],
)

EXERCISES["practice: routes"] = Exercise(
    lambda east, north: comb(east + north, east) if min(east, north) >= 0 else 0,
    [(0, 0), (2, 1)],
    sweep=((east, north) for east in range(10) for north in range(10 - east)),
    outside=lambda east, north: east % 1 or north % 1,  # After a step too far there is no route.
)
