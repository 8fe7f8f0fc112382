"""Practice for lessons 4 and 5: two inner calls, trees, and recurrences."""

from typing import Any

from hanoi_edu.exercises import Exercise

Tree = tuple[Any, int, Any] | None  # left, value, right


def _leaves(tree: Tree) -> int:
    """Return the number of values with nothing below them."""
    if tree is None:
        return 0
    left, value, right = tree
    if left is None and right is None:
        return 1
    return _leaves(left) + _leaves(right)


def _count_above(tree: Tree, limit: int) -> int:
    """Return how many values in the tree are greater than the limit."""
    if tree is None:
        return 0
    left, value, right = tree
    below = _count_above(left, limit) + _count_above(right, limit)
    if value > limit:
        return 1 + below
    return below


def _count_that_gives_up(tree: Tree, limit: int) -> int:
    """Return how many values in the tree are greater than the limit."""
    if tree is None:
        return 0
    left, value, right = tree
    if value > limit:
        return 1 + _count_that_gives_up(left, limit) + _count_that_gives_up(right, limit)
    return 0


def _mirror(tree: Tree) -> Tree:
    """Return the tree as a mirror would show it."""
    if tree is None:
        return None
    left, value, right = tree
    return (_mirror(right), value, _mirror(left))


def _mirror_the_top_only(tree: Tree) -> Tree:
    if tree is None:
        return None
    left, value, right = tree
    return (right, value, left)


def _routes(east: int, north: int) -> int:
    """Return the number of routes that go this far east and north."""
    if east == 0 or north == 0:
        return 1
    return _routes(east - 1, north) + _routes(east, north - 1)


def _routes_that_go_too_far(east: int, north: int) -> int:
    if east == 0 and north == 0:
        return 1
    return _routes_that_go_too_far(east - 1, north) + _routes_that_go_too_far(east, north - 1)


def _pieces(cuts: int) -> int:
    """Return the most pieces that this many straight cuts can make."""
    if cuts == 0:
        return 1
    return _pieces(cuts - 1) + cuts


def _twin_moves(sizes: int) -> int:
    """Return the fewest moves for a tower with two disks of each size."""
    if sizes == 0:
        return 0
    return 2 * _twin_moves(sizes - 1) + 2


def _leaf(value: int) -> Tree:
    return (None, value, None)


TREES: list[Tree] = [
    None,
    _leaf(5),
    (_leaf(8), 2, None),
    (None, 3, _leaf(7)),
    (_leaf(6), 9, _leaf(4)),
    ((_leaf(1), 4, None), 6, None),
    (None, 3, (_leaf(2), 6, _leaf(7))),
    ((_leaf(9), 1, _leaf(5)), 6, (None, 2, (_leaf(7), 8, None))),
]

AFTER_LESSON_4 = {
    "visit": Exercise(
        [1, 2, 1, 3, 1, 2, 4],
        mistakes=[
            ([4, 3, 2, 1, 1, 2, 1], "Does a call print before its two inner calls, or after them?"),
            ([1, 2, 3, 4], "That follows only the first inner call. What does the second print?"),
            ([1, 2, 3, 1, 4, 1, 2], "Can a call print before its second inner call has finished?"),
        ],
    ),
    "leaves": Exercise(_leaves, [(tree,) for tree in TREES]),
    "count above": Exercise(
        _count_above,
        [(tree, limit) for tree in TREES for limit in (4, 5)],
        starter=_count_that_gives_up,
    ),
    "mirror": Exercise(
        _mirror,
        [(tree,) for tree in TREES],
        mistakes=[
            (_mirror_the_top_only, "The two sides have changed places. What about inside each?"),
            (lambda tree: tree, "That is the same tree. Where must its left side go?"),
        ],
    ),
    "routes": Exercise(
        _routes,
        [(1, 0), (0, 2), (0, 0), (1, 1), (2, 1), (1, 3), (2, 2), (4, 3)],
        mistakes=[(_routes_that_go_too_far, "What should happen when only one number is 0?")],
    ),
}

AFTER_LESSON_5 = {
    "recurrence": Exercise(
        67,
        loose=True,
        mistakes=[
            (22, "That is the number for size 3. What does the rule make of it?"),
            (202, "That is the number for size 5. Which size takes 2 steps?"),
            (10, "The rule needs the steps for size 3, and not the number 3. How many are they?"),
            (54, "You have multiplied by 3 each time. What about the one more step?"),
        ],
    ),
    "pieces": Exercise(_pieces, [0, 1, 2, 3, 4, 10]),
    "twin disks": Exercise(
        _twin_moves,
        [0, 1, 2, 3, 6],
        mistakes=[
            (lambda sizes: 2**sizes - 1, "That is the usual puzzle. How many disks are largest?"),
            (
                lambda sizes: 4**sizes - 1,
                "That is for disks that all differ. Can twins save moves?",
            ),
        ],
    ),
}
