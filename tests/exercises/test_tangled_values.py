"""Copying, comparing and blaming survive cycles, shared parts and very long chains."""

import pickle
import random

import pytest
from samples import define

from hanoi_edu import Exercise, check
from hanoi_edu.exercises.copying import copy_of, parts_of
from hanoi_edu.exercises.equality import alike, alike_in_any_order
from hanoi_edu.widgets.check import draw_verdict


class Node:
    def __init__(self, value, next=None):
        self.value, self.next = value, next


def tangle(seed):
    """Lists, dicts, tuples, sets and objects that point at one another at random."""
    dice = random.Random(seed)
    things = [dice.choice([list, dict, lambda n=n: Node(n)])() for n in range(dice.randint(1, 25))]
    for thing in things:
        for key in range(dice.randint(1, 3)):
            other = dice.choice(things)
            other = dice.choice([other, other, (key, other), {key, (key, "a")}])
            if type(thing) is list:
                thing.append(other)
            elif type(thing) is dict:
                thing[key] = other
            else:
                thing.next = other
    return things


def chain(make, length):
    head = None
    for value in range(length):
        head = make(value, head)
    return head


def ring(length):
    nodes = [Node(0) for _ in range(length)]
    for node, after in zip(nodes, nodes[1:] + nodes[:1], strict=True):
        node.next = after
    return nodes[0]


def changeable(value):
    return [part for part in parts_of(value) if type(part) is not tuple]


@pytest.mark.parametrize("seed", range(30))
def test_a_copy_has_the_same_shape_and_none_of_the_same_parts(seed):
    original = tangle(seed)
    copy = copy_of(original)
    assert alike(copy, original) and alike(pickle.loads(pickle.dumps(original)), copy)
    assert list(map(type, changeable(copy))) == list(map(type, changeable(original)))
    assert not set(map(id, changeable(copy))) & set(map(id, changeable(original)))
    assert alike_in_any_order(copy[::-1], original)
    spoiled = random.Random(seed).choice(copy)
    vars(spoiled).clear() if type(spoiled) is Node else spoiled.clear()
    assert not alike(copy, original)


LARGE = {
    "a chain of objects": lambda: chain(Node, 5000),
    "a chain of tuples": lambda: chain(lambda value, rest: (value, rest), 5000),
    "a chain of lists": lambda: chain(lambda value, rest: [value, rest], 5000),
    "a list that holds each part twice": lambda: chain(lambda value, rest: [rest, rest], 200),
    "a tuple that holds each part twice": lambda: chain(lambda value, rest: (rest, rest), 200),
    "a ring": lambda: ring(5000),
}


@pytest.mark.parametrize("name", LARGE)
def test_a_large_value_is_copied_and_compared(name):
    value = LARGE[name]()
    assert alike(copy_of(value), LARGE[name]()) and not alike([value], value)
    assert check(Exercise(value), value).ok and not check(Exercise([[1]]), value).ok


@pytest.mark.slow
@pytest.mark.parametrize("name", LARGE)
def test_a_large_value_can_be_a_case_and_a_result(name):
    exercise = Exercise(lambda given: given, [(LARGE[name](),)], recursive=None)
    assert check(exercise, lambda given: given).ok
    assert check(exercise, lambda given: [given]).kind == "unsolved"


def test_rings_of_two_lengths_are_compared_in_one_turn_of_each():
    other = ring(4999)
    assert alike(ring(5000), ring(5000))
    other.value = 1
    assert not alike(ring(5000), other)


def test_objects_in_sets_may_lead_round():
    def pair():
        one, other = Node(1), Node(2)
        one.next, other.next = {other}, {one: 5}
        return one

    assert alike(copy_of(pair()), pair())


def length(head):
    seen = set()
    while head and head not in seen:
        seen.add(head)
        head = head.next
    return len(seen)


def test_blame_reaches_into_a_long_chain():
    source = "def f(head): return 0 if head is None else 1 + f(head.next) + (head.value == 10)"
    verdict = check(Exercise(length, [chain(Node, 40)]), define(source, "f"))
    assert verdict.call.depth == 30 and verdict.call.result == "12"


def test_blame_reaches_into_a_cycle():
    def steps_to_zero(node):
        return node.value and 1 + steps_to_zero(node.next)

    head = chain(Node, 4)
    head.next.next.next.next = head
    source = "def f(node): return node.value and 1 + f(node.next) + (node.value == 2)"
    assert check(Exercise(steps_to_zero, [head]), define(source, "f")).call.depth == 2


def test_a_wrong_answer_on_linked_nodes_is_drawn_with_its_boxes():
    source = "def f(head): return 0 if head is None else 2 + f(head.next)"
    verdict = check(Exercise(length, [Node(71, Node(72, Node(73)))]), define(source, "f"))
    assert {"71", "72", "73"} <= {mark.text for mark in draw_verdict(verdict).marks_at()}
