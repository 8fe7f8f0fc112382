"""Practice for lesson 11: nested lists, linked lists and trees."""

from itertools import chain, pairwise, product
from typing import Any

from hanoi_edu.course.lesson_11 import SMALL, Node, Tree
from hanoi_edu.exercises import Exercise, inputs


def _values(node: Node | None) -> list[int]:
    """Return the values of a linked list."""
    return [node.value, *_values(node.next)] if node else []


def _is_sorted(node: Node | None) -> bool:
    """Return True if no value of a linked list is larger than the next."""
    return _values(node) == sorted(_values(node))


EXERCISES: dict[str, Exercise] = {}

EXERCISES["practice: skip"] = Exercise(
    [1, 3, 5],
    mistakes=[
        ([1, 2, 3, 4, 5], "Line 3 assigns to `node.next`. Does that move a name, or an arrow?"),
        ([1, 3, 4, 5], "That is the list after line 3 of the first call. What does line 4 do?"),
        ([1, 5], "Which node does the recursive call get, after the arrow has moved?"),
    ],
)

EXERCISES["practice: value at"] = Exercise(
    lambda node, index: _values(node)[index],
    [(Node(4, Node(7, Node(1))), 0), (Node(4, Node(7, Node(1))), 2)],
    sweep=product(inputs.linked_lists(Node, [4, 7, 1]), range(4)),
    outside=lambda node, index: index not in range(len(_values(node))),
)


def _depth(thing: Any) -> int:
    """Return how many lists deep the thing goes."""
    return 1 + max(map(_depth, thing), default=0) if isinstance(thing, list) else 0


def _depth_of_the_last(thing: Any) -> int:
    """The starter, which remembers only the last part."""
    if not isinstance(thing, list):
        return 0
    deepest = 0
    for part in thing:
        deepest = _depth_of_the_last(part)
    return 1 + deepest


EXERCISES["practice: depth"] = Exercise(
    _depth,
    [7, [], [7], [[7], 8], [1, [[2]], [3]], [[1, 2, 3], [[4]], [5]]],
    sweep=inputs.nested_lists([7, 8]),
    starter=_depth_of_the_last,
)


def _flatten(thing: Any) -> list[int]:
    """Return a plain list of the numbers in thing, from left to right."""
    if not isinstance(thing, list):
        return [thing]
    return [number for part in thing for number in _flatten(part)]


EXERCISES["practice: flatten"] = Exercise(
    _flatten, [5, [[0], 5], [1, [2, [3, 4]], [], 5]], sweep=inputs.nested_lists([3, 5])
)


def _people(family: dict[str, Any]) -> int:
    """Return the number of people in the family."""
    return len(family) + sum(map(_people, family.values()))


def _person(number: int, children: list[Any]) -> tuple[str, dict[str, Any]]:
    """Return a name, and the family below it."""
    return ["", "Ann", "Bo", "Cy", "Di", "Ed", "Flo"][number - 1], dict(children)


EXERCISES["practice: family"] = Exercise(
    _people,
    [{"Ann": {"Bo": {}, "Cy": {}}}, {"Ann": {"Bo": {"Ann": {}}}}],
    sweep=(family for _, family in inputs.trees(_person, 7)),
    mistakes=[(lambda family: 1 + _people(family), "How many people does `{}` hold?")],
)


def _value(formula: Any) -> Any:
    """Return the result of the formula."""
    if not isinstance(formula, tuple):
        return formula
    left, right = _value(formula[0]), _value(formula[2])
    return {"+": left + right, "-": left - right, "*": left * right}[formula[1]]


SIDES = [2, 7, *product([5, 1], "+-*", [3])]

EXERCISES["practice: formula"] = Exercise(
    _value,
    [7, 0, (((1, "+", 2), "*", 4),), (((2, "*", (3, "-", 3)), "-", ((5, "-", 1), "*", 6)),)],
    sweep=zip(product(SIDES, "+-*", SIDES)),
)


def _merge(a: Node | None, b: Node | None) -> Node | None:
    """Return one sorted linked list, made from the nodes of two."""
    if a is None or b is None:
        return a or b
    if b.value < a.value:
        a, b = b, a
    a.next = _merge(a.next, b)
    return a


EXERCISES["practice: insert in order"] = Exercise(
    lambda node, value: _merge(Node(value), node),
    [(Node(2, Node(4, Node(6))), 5)],
    sweep=product(inputs.linked_lists(Node, [2, 4, 6]), range(1, 8)),
    outside=lambda node, value: not _is_sorted(node),
)


def _same(a: Tree | None, b: Tree | None) -> bool:
    """Return True if two trees have the same shape and the same values."""
    if a is None or b is None:
        return a is b
    return a.value == b.value and _same(a.left, b.left) and _same(a.right, b.right)


EXERCISES["practice: same tree"] = Exercise(
    _same,
    [
        (Tree(1, Tree(2)), Tree(1, Tree(2))),
        (Tree(1, Tree(2)), Tree(1, None, Tree(2))),
        (Tree(1, Tree(2), Tree(3)), Tree(1, Tree(2), Tree(4))),
        (Tree(1, Tree(2), Tree(3)), Tree(1, Tree(3), Tree(2))),
        (SMALL, Tree(50, Tree(30, Tree(20), Tree(45)), Tree(70))),
        (Tree(1000), Tree(int("1000"))),  # Its values are equal, but are two objects.
    ],
    sweep=chain(
        product(inputs.binary_trees(Tree, 2, [1, 2]), inputs.binary_trees(Tree, 2, [1, 2])),
        product(inputs.binary_trees(Tree, 3, [1]), inputs.binary_trees(Tree, 3, [1])),
    ),
)


EXERCISES["practice: merge two lists"] = Exercise(
    _merge,
    [(Node(1, Node(4)), Node(2, Node(4, Node(6))))],
    sweep=product(inputs.linked_lists(Node, [1, 2, 4], 3), inputs.linked_lists(Node, [2, 3], 3)),
    outside=lambda a, b: not (_is_sorted(a) and _is_sorted(b)),
)


def _path_totals(tree: Tree | None) -> list[int]:
    """Return the total of each path from the root to a leaf."""
    if tree is None:
        return []
    below = _path_totals(tree.left) + _path_totals(tree.right)
    return [tree.value + total for total in below or [0]]


EXERCISES["practice: path total"] = Exercise(
    lambda tree, total: total in _path_totals(tree),
    [(SMALL, 80), (SMALL, 100), (SMALL, 120)],
    sweep=product(inputs.binary_trees(Tree, 3, values=[1, 2]), range(7)),
    outside=lambda tree, total: total % 1,  # What is left of the total may go below 0.
)


def _in_order(tree: Tree | None) -> list[int]:
    """Return the values of a tree, from left to right."""
    return [*_in_order(tree.left), tree.value, *_in_order(tree.right)] if tree else []


def _children_in_order(tree: Tree | None) -> bool:
    """Compare each node with its two children, and with nothing further down."""
    if tree is None:
        return True
    row = [node.value for node in (tree.left, tree, tree.right) if node]
    return _goes_up(row) and _children_in_order(tree.left) and _children_in_order(tree.right)


def _goes_up(values: list[int]) -> bool:
    """Return True if each value is less than the next."""
    return all(one < other for one, other in pairwise(values))


EXERCISES["practice: is a search tree"] = Exercise(
    lambda tree: _goes_up(_in_order(tree)),
    [
        SMALL,
        Tree(50, Tree(30, Tree(20), Tree(60)), Tree(70)),
        Tree(5, Tree(2, None, Tree(3, None, Tree(6))), Tree(8)),
        Tree(5, Tree(2), Tree(8, Tree(7, Tree(4)))),
        Tree(0, Tree(-5000, None, Tree(-1)), Tree(5000, Tree(1))),
        Tree(0, Tree(-2, None, Tree(1)), Tree(2)),
        Tree(0, Tree(-2), Tree(2, Tree(-1))),
        Tree(-(10**20), None, Tree(10**20)),
    ],
    sweep=chain(inputs.binary_trees(Tree, 3, values=[1, 2, 3]), inputs.binary_trees(Tree, 5)),
    mistakes=[(_children_in_order, "Each node fits its own parent. Does it fit the nodes above?")],
)
