"""Lesson 11, recursive data: its exercises and predictions.

Each class has the name and the fields of the one that the lesson writes out.
"""

from dataclasses import dataclass
from itertools import product
from typing import Any

from hanoi_edu.exercises import Exercise, inputs
from hanoi_edu.viewer import Question


@dataclass(eq=False)
class Node:
    value: int
    next: "Node | None" = None


@dataclass(eq=False)
class Tree:
    value: int
    left: "Tree | None" = None
    right: "Tree | None" = None


@dataclass(eq=False)
class Folder:
    name: str
    size: int
    inside: list["Folder"]


SMALL = Tree(50, Tree(30, Tree(20), Tree(40)), Tree(70))

EXERCISES: dict[str, Exercise] = {}


def _doubled(thing: Any) -> Any:
    """Return a copy of thing, with every number doubled."""
    return [_doubled(part) for part in thing] if isinstance(thing, list) else 2 * thing


EXERCISES["double everything"] = Exercise(
    _doubled,
    [5, 0, [], [3], [[], 0], [1, [2, [3]]], [1, [2, [3, [4]]], [5, 6]]],
    sweep=inputs.nested_lists([3, 5]),
    keeps_arguments=True,
)

EXERCISES["hop along"] = Exercise(
    [5, 3, 1],
    mistakes=[
        ([1, 3, 5], "Those are the right nodes. Does a call print before its recursive call?"),
        ([5, 4, 3, 2, 1], "How many arrows does `node.next.next` follow?"),
        ([3, 1], "The call for 5 makes no recursive call. Does it still reach the last line?"),
        ([5], "That is printed first. What do the waiting calls still have to do?"),
    ],
)


def _remove(node: Node | None, value: int) -> Node | None:
    """Remove the first node with this value, and return the head."""
    if node is None:
        return None
    if node.value == value:
        return node.next
    node.next = _remove(node.next, value)
    return node


def _after(node: Node | None, value: int) -> Node | None:
    """Return only the nodes after the first one with this value."""
    return node and (node.next if node.value == value else _after(node.next, value))


EXERCISES["remove a node"] = Exercise(
    _remove,
    [
        (None, 7),
        (Node(7), 7),
        (Node(4, Node(7)), 7),
        (Node(4, Node(7, Node(1))), 7),
        (Node(1000), 1000),
    ],
    sweep=product(inputs.linked_lists(Node, [4, 7, 1]), [7, 1]),
    mistakes=[(_after, "A head that does not have the value is lost. Which call should keep it?")],
    starter=lambda node, value: node.next if node and node.value == value else node,
)


def _in_row(tree: Tree | None, row: int) -> int:
    """Return the number of nodes in this row of the tree."""
    if tree is None:
        return 0
    return 1 if row == 0 else _in_row(tree.left, row - 1) + _in_row(tree.right, row - 1)


EXERCISES["nodes in a row"] = Exercise(
    _in_row,
    [(SMALL, 0), (SMALL, 2), (SMALL, 3)],
    sweep=product(inputs.binary_trees(Tree), range(5)),
    outside=lambda tree, row: row % 1,  # A row above the root simply has no nodes.
)

EXERCISES["a growing tree"] = Exercise(
    [5, 2, 4, 3, 8, 9],
    mistakes=[
        ([2, 3, 4, 5, 8, 9], "That is the in-order walk. When does pre-order visit the root?"),
        ([3, 4, 2, 9, 8, 5], "That is the post-order walk. When does pre-order visit the root?"),
        ([5, 2, 8, 4, 9, 3], "That goes row by row. Can 8 come before the left side is finished?"),
        ([5, 2, 3, 4, 8, 9], "The 4 was inserted before the 3. Which of them is higher up?"),
    ],
)


def _left_edge(tree: Tree | None) -> list[int]:
    """Return the values on the path that starts at the root and always goes left."""
    return [tree.value, *_left_edge(tree.left)] if tree else []


EXERCISES["the smallest value"] = Exercise(
    lambda tree: _left_edge(tree)[-1],
    [SMALL, Tree(500, Tree(0), Tree(900)), Tree(3 * 10**20, Tree(10**20, Tree(10**19)))],
    sweep=inputs.binary_trees(Tree, 6),
    outside=lambda tree: tree is None,
    most_calls=lambda tree: len(_left_edge(tree)) + 2,  # There is room for a wrapper and a None.
)


def _add_one(node: Node | None) -> Node | None:
    """Return a new list, with every value 1 larger."""
    return Node(node.value + 1, _add_one(node.next)) if node else None


EXERCISES["add one to each"] = Exercise(
    _add_one,
    [None, Node(4), Node(4, Node(7, Node(1))), Node(4, Node(0, Node(1)))],
    sweep=inputs.linked_lists(Node, [4, 7, 1]),
    keeps_arguments=True,
)


def _holds(folder: Folder, name: str) -> bool:
    """Return True if this folder, or one inside it, has that name."""
    return folder.name == name or any(_holds(child, name) for child in folder.inside)


def _holds_in_the_first_only(folder: Folder, name: str) -> bool:
    """Look inside only the first child of each folder."""
    if folder.name == name:
        return True
    return folder.inside != [] and _holds_in_the_first_only(folder.inside[0], name)


NAMES = ["home", "music", "photos", "cats", "trips", "games"]
PHOTOS = Folder("photos", 5, [Folder("cats", 20, []), Folder("trips", 30, [])])
HOME = Folder("home", 1, [Folder("music", 40, []), PHOTOS])

EXERCISES["find a folder"] = Exercise(
    _holds,
    [(PHOTOS, "music"), (PHOTOS, "cat"), (PHOTOS, "catsup"), (HOME, "cats")],
    sweep=product(inputs.trees(lambda n, inside: Folder(NAMES[n - 1], n, inside), 5), NAMES),
    mistakes=[
        (
            _holds_in_the_first_only,
            "When the first folder inside does not hold the name, are the others still asked?",
        )
    ],
)

PREDICTIONS = {
    "calls for a nested list": Question(
        "How many calls does `add_up([[7, 8], [], 9])` make, counting the first one?",
        "6",
        {
            "3": "There are three lists and three numbers. Both kinds get a call.",
            "4": "`[7, 8]` makes recursive calls of its own.",
            "5": "The empty list gets a call too. Its loop does nothing, and it returns 0.",
        },
        "There is one call for each list and each number. The call tree has the data's shape.",
    ),
    "calls for a linked list": Question(
        "How many calls does `length` make for the list 4 → 7 → 1, counting the first one?",
        "4",
        {
            "3": "Each node gets a call. But what does the call for the last node do?",
            "2": "That is the number of arrows between nodes. The head gets a call too.",
        },
        "The last call gets `None`, the empty list. It returns 0, and each waiting call adds 1.",
    ),
    "two names": Question(
        "`a` is 1 → 2 → 3, and `b` is `Node(8, a.next)`. Now we run `a = append(a, 9)`. "
        "What is the list `b` afterwards?",
        "8 → 2 → 3 → 9",
        {
            "8 → 2 → 3": "That needs `b` to have its own 2 and 3. Were any nodes copied?",
            "8 → 1 → 2 → 3 → 9": "The 8 points to `a.next`, and not to `a`.",
        },
        "There is only one node with a 3, and **both lists lead to it**. So `b` gains the 9 too.",
    ),
    "the post-order walk": Question(
        "`small` has the root 50, with children 30 and 70. The children of 30 are 20 and 40. "
        "What does `post_order(small)` print?",
        "20 40 30 70 50",
        {
            "20 40 70 30 50": "The whole left subtree, with its 30, ends before the right begins.",
            "70 40 20 30 50": "That is the pre-order walk backwards. The left side comes first.",
            "20 30 40 70 50": "The rule holds in every subtree, so 30 must wait for 40.",
        },
        "The left subtree gives 20 40 30, and the right one gives 70. The root comes last.",
    ),
    "inserting 45": Question(
        "A search tree has the root 50, with children 30 and 70. The children of 30 are 20 and "
        "40. Where does `insert` put 45?",
        "It becomes the right child of 40",
        {
            "It becomes the left child of 70": "45 is less than 50. Which way does it go first?",
            "It goes between 50 and 30": "No node has to make room. A new value is always a leaf.",
        },
        "It goes left at 50, right at 30, and right at 40. Only one arrow changes.",
    ),
    "the old head": Question(
        "`numbers` is 1 → 2 → 3 → 4. We run `reverse(numbers)`, and do not keep what it returns. "
        "What is the list `numbers` afterwards?",
        "Just the 1",
        {
            "4 → 3 → 2 → 1": "That list exists. But which node does the name `numbers` point to?",
            "1 → 2 → 3 → 4": "`reverse` makes no copy. It moves the arrows of these very nodes.",
        },
        "`numbers` still points to the 1, which is now the last node. We did not keep `result`.",
    ),
    "values in order": Question(
        "Inserting 4, 2, 6, 1, 3, 5, 7 gives a tree of height 3. "
        "What is the height if we insert 1, 2, 3, 4, 5, 6, 7?",
        "7",
        {
            "3": "The values are the same, but the first one stays at the root. Here that is 1.",
            "4": "That needs values on the left too. Does a new value ever go left?",
        },
        "Each new value is the largest so far, so it goes right at every node. "
        "The tree is no better than a linked list.",
    ),
    "no if": Question(
        "`full_size` has no `if`. What happens when we run `full_size(home)`?",
        "It returns 96",
        {
            "It never ends": "Think of `cats`. How many times does its loop run?",
            "It returns 46": "That leaves out what is inside `photos`. Who counts that?",
        },
        "The base case is hidden in the loop: with no folders inside, it makes no recursive call.",
    ),
}
