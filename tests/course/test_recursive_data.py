"""What lesson 11 says, held to its own code and to plain Python lists."""

from functools import cache
from itertools import permutations
from types import SimpleNamespace

from lessons import cells_of, lesson, run_all

from hanoi_edu import trace
from hanoi_edu.course.catalogue import EXERCISES, PREDICTIONS


@cache
def own():
    """The functions and data that the lesson leaves, and its prose."""
    prose = "\n".join(cell.source for cell in cells_of(lesson(11)))
    return SimpleNamespace(**run_all(lesson(11))[1], prose=prose)


def answer(name):
    return PREDICTIONS[name].answer


def linked(*values):
    return own().Node(values[0], linked(*values[1:])) if values else None


def values(node):
    return [node.value, *values(node.next)] if node else []


def walk(tree, place):
    """The values, with each node first (0), between its subtrees (1) or last (2)."""
    if tree is None:
        return []
    parts = [walk(tree.left, place), walk(tree.right, place)]
    parts.insert(place, [tree.value])
    return sum(parts, [])


def test_nested_lists_and_folders_add_up():
    assert own().add_up([1, [2, [3, 4]], 5]) == 15
    assert len(trace(own().add_up, [[7, 8], [], 9]).calls) == int(answer("calls for a nested list"))
    assert own().full_size(own().photos) == 55
    assert answer("no if") == f"It returns {own().full_size(own().home)}"


def test_linked_lists_behave_like_plain_ones():
    for items in (list(range(n)) for n in range(6)):
        assert own().length(linked(*items)) == len(items)
        assert values(own().append(linked(*items), 9)) == [*items, 9]
        assert values(own().reverse(linked(*items))) == items[::-1]
    assert values(own().down_from(3)) == [3, 2, 1] and own().third_value(linked(4, 7, 1)) == 1
    assert len(trace(own().length, linked(4, 7, 1)).calls) == int(answer("calls for a linked list"))


def test_a_change_is_seen_through_every_name():
    a = linked(1, 2, 3)
    b = own().Node(8, a.next)
    own().append(a, 9)
    assert " → ".join(map(str, values(b))) == answer("two names")
    numbers = linked(1, 2, 3, 4)
    own().reverse(numbers)
    assert values(numbers) == [1] and answer("the old head") == "Just the 1"


def test_the_three_walks_are_as_in_the_table():
    pre, middle, post = (" ".join(map(str, walk(own().small, place))) for place in range(3))
    assert (
        f"left, right | {pre} |" in own().prose and f"**node**, right | {middle} |" in own().prose
    )
    printed = trace(own().post_order, own().small).output
    assert printed.strip() == post == answer("the post-order walk")


def test_a_search_tree_holds_its_values_in_order():
    for order in permutations([2, 4, 6, 8]):
        tree = own().grow([*order, 4])
        assert walk(tree, 1) == [2, 4, 6, 8]
        assert [n for n in range(10) if own().contains(tree, n)] == [2, 4, 6, 8]


def test_values_are_inserted_where_stated():
    tree = own().insert(own().grow([50, 30, 70, 20, 40]), 45)
    assert tree.left.right.right.value == 45 and answer("inserting 45").endswith(
        "right child of 40"
    )
    assert walk(own().grow([5, 2, 8, 4, 9, 3]), 0) == EXERCISES["a growing tree"].solution
    assert own().height(own().small) == own().height(own().grow([4, 2, 6, 1, 3, 5, 7])) == 3
    assert own().height(own().grow(range(1, 8))) == int(answer("values in order"))
