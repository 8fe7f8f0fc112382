"""A snapshot says what a value held, and taking it disturbs nothing."""

import copy
import pickle
from collections import Counter, defaultdict, deque, namedtuple
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from linked_homework import fresh
from samples import define

from hanoi_edu import trace, watch
from hanoi_edu.tracing import describe, take
from hanoi_edu.tracing.snapshotter import Snapshotter

SCALARS = st.none() | st.booleans() | st.integers(-99, 99) | st.text("ab'", max_size=2)
VALUES = st.recursive(
    SCALARS,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.lists(inner, max_size=3).map(tuple)
        | st.dictionaries(st.integers(0, 9), inner, max_size=3)
    ),
    max_leaves=8,
)


@given(VALUES)
def test_a_snapshot_reads_like_repr_and_rebuilds_an_equal_value(value):
    snapshot = take(value)
    assert snapshot.within(10_000) == repr(value) and snapshot.rebuild() == value


@given(st.lists(VALUES, max_size=3), VALUES)
def test_a_snapshot_is_shared_until_its_value_changes_and_then_stays_as_it_was(inner, extra):
    snapshotter, value = Snapshotter(), [inner, (1, 2)]
    before, as_it_was = snapshotter.take(value), copy.deepcopy(value)
    snapshotter.look_at_all()
    assert snapshotter.take(value) is before
    inner.append(extra)
    snapshotter.look_at_all()
    assert snapshotter.take(value).rebuild() == value and before.rebuild() == as_it_was


@pytest.mark.parametrize(
    "value, text",
    [
        (deque([1, 2]), "deque([1, 2])"),
        (Counter("aab"), "{'a': 2, 'b': 1}"),
        (defaultdict(list, a=[1]), "{'a': [1]}"),
        (namedtuple("Point", "x y")(1, 2), "Point(1, 2)"),
        ({30, 4, 100}, "{4, 30, 100}"),
        ((k for k in "ab"), "<generator>"),
    ],
)
def test_other_values_are_written_plainly(value, text):
    assert describe(value) == text


TOUCHY = """
touched = []
def touch(*args):
    touched.append(args)
    raise RuntimeError
class Touchy:
    __repr__ = __str__ = __iter__ = __len__ = __eq__ = __bool__ = __getattr__ = touch
    __hash__ = object.__hash__
    size = property(touch)
class TouchyList(list):
    __repr__ = __iter__ = __len__ = __getitem__ = __eq__ = touch
class TouchyNumber(int):
    __repr__ = __str__ = touch
def ring():
    one, other = Touchy(), Touchy()
    one.next, other.next = other, one
    return one
def nested(depth):
    value = []
    for _ in range(depth):
        value = [value, value]
    return value
def f(n, value):
    return 0 if n == 0 else 1 + f(n - 1, value)
"""


@pytest.mark.parametrize(
    "value",
    [
        "Touchy()",
        "TouchyList([1, 2])",
        "TouchyNumber(3)",
        "ring()",
        "{ring(): [Touchy()]}",
        "(touch() for _ in range(9))",
        "map(touch, range(9))",
        "nested(5_000)",
        "list(range(10**6))",
        "range(10**30)",
        "'x' * 10**7",
        "7**100_000",
    ],
)
def test_no_value_is_touched_and_none_stops_the_picture(value):
    cell = {}
    argument = define(f"{TOUCHY}\nvalue = {value}", "value", cell)
    scene = watch(cell["f"], 3, argument).scene
    assert scene.said.at(scene.length).endswith("The result is 3.") and cell["touched"] == []


@st.composite
def tangles(draw):
    """Lists, dicts, tuples and objects that refer to one another in any way. Gives all of them."""
    makers = draw(st.lists(st.sampled_from([list, dict, SimpleNamespace]), min_size=1, max_size=7))
    things = [make() for make in makers]
    for number in range(draw(st.integers(0, 14))):
        holder, held = (things[draw(st.integers(0, len(things) - 1))] for _ in range(2))
        held = (number, held) if draw(st.booleans()) else held
        if isinstance(holder, list):
            holder.append(held)
        else:
            getattr(holder, "__dict__", holder)[f"field{number}"] = held
    return things


@given(tangles())
def test_cycles_and_shared_parts_are_known_whole_and_rebuilt_as_they_were(things):
    snapshot = take(things)
    again = snapshot.rebuild()
    assert pickle.dumps(again) == pickle.dumps(things) and again is not things
    assert take(again).content == snapshot.content and len(snapshot.text) < 400
    assert {id(thing) for thing in things} <= {part.identity for part in snapshot.parts()}
    things.append(things)
    assert take(things).content != snapshot.content


def test_long_chains_and_shared_halves_are_known_whole():
    chain, halves = None, []
    for number in range(3_000):
        chain, halves = (number, chain), [halves, halves]
    chain, halves = take(chain).rebuild(), take(halves).rebuild()
    for number in reversed(range(3_000)):
        assert chain[0] == number and halves[0] is halves[1]
        chain, halves = chain[1], halves[0]


def test_an_object_that_gets_a_freed_ones_address_is_another_object():
    run = trace(define("def f():\n  for k in range(20):\n    own = [k]\n    del own", "f"))
    owns = {value for step in run.steps for name, value in step.variables if name == "own"}
    assert len({value.identity for value in owns}) == 20


def test_a_change_is_one_entry_and_is_seen_at_its_step_however_large_the_data(monkeypatch):
    monkeypatch.setattr("hanoi_edu.tracing.snapshotter.FIRST_BUDGET", 0)
    function, head = fresh("reverse 31")
    run = trace(function, head)
    assert sum(len(each.states) - 1 for each in run.objects) == 2 * 30
    for step in run.steps:
        node = dict(step.variables)["node"]
        if step.kind == "line" and step.line == 14:  # node.next.next = node
            assert node.items[1].items[1].identity == node.identity
        elif step.kind == "line" and step.line == 15:  # node.next = None
            assert node.items[1].text == "None"


def test_steps_share_one_snapshot_of_a_list_that_never_changes():
    f = define("def f(n, items):\n  return n and f(n - 1, items)", "f")
    run = trace(f, 50, [(k, k) for k in range(1_000)])
    assert len({id(value) for step in run.steps for _, value in step.shared}) == 1


CHANGES = """
import collections, numpy
class Plain: pass
class Slots: __slots__ = ("x",)
class Own(list): pass
def holding(thing, x):
    thing.x = x
    return thing
"""


@pytest.mark.parametrize(
    "start, change, before, after",
    [
        ("[[1], []]", "v[1].append(v[0].pop())", "[[1], []]", "[[], [1]]"),
        ("[1]", "v[0] = True", "[1]", "[True]"),
        ("{'a': 1}", "v['b'] = v.pop('a')", "{'a': 1}", "{'b': 1}"),
        ("{1}", "v ^= {1, 2}", "{1}", "{2}"),
        ("([1],)", "v[0][0] = 2", "([1],)", "([2],)"),
        ("holding(Plain(), [1])", "v.x[0] = 2", "Plain([1])", "Plain([2])"),
        ("holding(Plain(), 1)", "v.__dict__ = {'x': 2}", "Plain(1)", "Plain(2)"),
        ("holding(Slots(), 1)", "v.x = 2", "Slots(1)", "Slots(2)"),
        ("Own([1])", "v[0] = 2", "[1]", "[2]"),
        ("collections.deque([1, 2])", "v.rotate()", "deque([1, 2])", "deque([2, 1])"),
        ("numpy.array([1, 2])", "v[0] = 3", "[1, 2]", "[3, 2]"),
    ],
)
def test_every_kind_of_change_is_seen_at_its_step(start, change, before, after):
    call = define(f"{CHANGES}def f(v):\n  pass\n  {change}\n  pass\nCALL = f, {start}", "CALL")
    seen = [dict(step.variables)["v"].text for step in trace(*call).steps]
    assert seen == [before, before, after, after, after]


def test_a_value_ends_when_it_would_without_the_table_of_objects():
    f = define(
        """
        class Noisy:
            def __del__(self):
                print("object")
        def numbers():
            try:
                yield 1
            finally:
                print("generator")
        def f():
            things = [Noisy()]
            del things
            things = [numbers()]
            next(things[0])
            del things
            print("end")
        """,
        "f",
    )
    assert trace(f).output.split() == ["object", "generator", "end"]
