"""Boxes and arrows, read back from the picture and held to the program's real references."""

import math

import homework
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from legibility import assert_legible, panels, sentences, step_saying, texts
from linked_homework import HEIGHT, LIST, PROGRAMS, TREE, fresh
from samples import define

from hanoi_edu import Exercise, check, watch
from hanoi_edu.scene.marks import Box, Outline
from hanoi_edu.scene.style import DONE, WAITING
from hanoi_edu.viewer.linked.picture import ARROW, BACK_ARROW, NAME, NEW_ARROW
from hanoi_edu.viewer.linked.redrawing import FINISHED, FREED, ON_TOP, UNTOUCHED, WRONG
from hanoi_edu.widgets.check import draw_verdict

SLIDE = 546


def distance(point, box):
    x, y = point
    return math.hypot(max(box.x - x, 0, x - box.right), max(box.y - y, 0, y - box.bottom))


class Reading:
    """What a reader sees at one step. A box goes by the first text in it."""

    def __init__(self, scene, step):
        self.marks = panels(scene, step)["Linked data"]
        plain = [mark for mark in self.marks if mark.text and not mark.shape and mark.font.mono]
        self.boxes, self.looks = {}, {}
        for mark in self.marks:
            if isinstance(mark.shape, Outline) and mark.text is None:
                right, bottom = map(max, zip(*mark.shape.points, strict=True))
                box = Box(mark.at[0] - right, mark.at[1] - bottom, 2 * right, 2 * bottom)
                for text in [each.text for each in plain if not distance(each.at, box)][:1]:
                    self.boxes[text], self.looks[text] = box, mark.look

    def at(self, point):
        name = min(self.boxes, key=lambda name: distance(point, self.boxes[name]))
        assert distance(point, self.boxes[name]) < 5
        return name

    def arrows(self):
        """For each box, the boxes that its arrows reach, in the order of its cells."""
        found = {name: [] for name in self.boxes}
        lines = [mark.shape for mark in self.marks if mark.look in (ARROW, BACK_ARROW, NEW_ARROW)]
        for line in sorted(lines):
            found[self.at(line[0])].append(self.at(line[-1]))
        return found

    def tags(self, look):
        """Each tag's text, by the nearest box."""
        tags = [mark for mark in self.marks if mark.look == look and mark.text]
        return {
            min(self.boxes, key=lambda name: distance(tag.at, self.boxes[name])): tag.text
            for tag in tags
        }


REWIRING = """
class Node:
    def __init__(self, value):
        self.value = value
        {fields}
def rewire(node, changes):
    print("now")
    truths.append(references())
    if changes:
        source, field, target = changes[0]
        if source == len(nodes):
            nodes.append(Node(source))
        source, target = nodes[source % len(nodes)], (nodes + [None])[target % (len(nodes) + 1)]
        {change}
        rewire(source, changes[1:])
nodes = [Node(0), Node(1), Node(2)]
"""
SHAPES = {
    "chain": ("self.next = None", "source.next = target", lambda node: [node.next]),
    "tree": (
        "self.left = self.right = None",
        "setattr(source, ['left', 'right'][field], target)",
        lambda node: [node.left, node.right],
    ),
    "graph": (
        "self.children = []",
        "source.children[field:] = source.children[:2] + [target] if target else []",
        lambda node: node.children,
    ),
}
CHANGES = st.lists(st.tuples(st.integers(0, 6), st.integers(0, 1), st.integers(0, 7)), max_size=12)


@pytest.mark.parametrize("shape", SHAPES)
@settings(max_examples=8, deadline=None)
@given(changes=CHANGES)
def test_the_arrows_are_the_real_references_and_the_boxes_stay_put(shape, changes):
    fields, change, links = SHAPES[shape]
    cell = {}
    cell["truths"] = truths = []
    cell["references"] = lambda: {
        str(node.value): [str(other.value) for other in links(node) if other]
        for node in cell["nodes"]
    }
    rewire = define(REWIRING.format(fields=fields, change=change), "rewire", cell)
    scene = watch(rewire, cell["nodes"][0], tuple(changes), panels="data").scene
    steps = [step for step, said in enumerate(sentences(scene)) if said.endswith("prints: now")]
    places = {}
    for step, truth in zip(steps, truths, strict=True):
        reading = Reading(scene, step)
        assert reading.arrows() == truth
        assert all(places.setdefault(name, box) == box for name, box in reading.boxes.items())


def test_the_last_picture_marks_every_arrow_that_has_moved():
    scene = watch(*fresh("mirror")).scene
    for step, looks in (0, [ARROW] * 5), (-1, [NEW_ARROW] * 5):
        assert [x.look for x in Reading(scene, step).marks if x.look in (ARROW, NEW_ARROW)] == looks


def test_a_wrapper_does_not_hide_what_the_recursion_returned_at_the_head():
    lengths = """
def length(node):
    return 0 if node is None else 1 + length(node.next)
def tenfold(node):
    return 10 * length(node)
"""
    cell = {}
    function = define(LIST + lengths, "tenfold", cell)
    scene = watch(function, cell["chain"](51, 72)).scene
    assert Reading(scene, -1).tags(DONE) == {"51": "2", "72": "1"}


REPEATS = {"reverse 31", "height 200", "preorder", "postorder", "expression in tuples"}


@pytest.mark.parametrize(
    "name", [pytest.param(it, marks=pytest.mark.slow) if it in REPEATS else it for it in PROGRAMS]
)
def test_homework_is_drawn_legibly_on_a_slide_and_on_a_phone(name):
    scene = watch(*fresh(name)).scene
    assert "Linked data" in panels(scene, 0) and scene.height <= SLIDE
    for step in 0, scene.length // 2, -1:
        assert_legible(scene, step)
    assert_legible(scene.narrow(), scene.length // 2)


@pytest.mark.parametrize(
    "name, at_the_end",
    [
        ("reverse", {"24": ["93"], "93": ["72"], "72": ["51"], "51": []}),
        ("merge", {"1": ["2"], "2": ["3"], "3": ["4"], "4": ["6"], "6": ["9"], "9": []}),
        ("ring", {"1": ["2"], "2": ["3"], "3": ["4"], "4": ["1"]}),
        ("remove", {"5": ["9"], "7": [], "9": []}),
        ("doubly linked", {"44": ["43"], "43": ["44", "42"], "42": ["43", "41"], "41": ["42"]}),
        (
            "trie of arrays",
            {"root": ["a", "b"], "a": ["n", "t"], "b": ["e"], "n": [], "t": [], "e": []},
        ),
        ("inorder", {"4": ["2", "7"], "2": ["1"], "1": [], "7": []}),
    ],
)
def test_each_kind_of_node_ends_with_its_own_arrows(name, at_the_end):
    assert Reading(watch(*fresh(name)).scene, -1).arrows() == at_the_end


def test_a_chain_lies_in_a_row_with_a_new_node_in_its_place():
    boxes = Reading(watch(*fresh("insert in order")).scene, -1).boxes
    assert sorted(boxes, key=boxes.get) == ["3", "8", "11", "20"]
    assert len({box.y for box in boxes.values()}) == 1


def test_a_search_tree_reads_in_order_from_left_to_right():
    boxes = Reading(watch(*fresh("height 31")).scene, 0).boxes
    assert sorted(boxes, key=boxes.get) == [str(key) for key in range(10, 41)]


def test_nodes_show_their_calls_and_variables():
    scene = watch(*fresh("height")).scene
    reading = Reading(scene, step_saying(scene, "calls height(Tree(30))"))
    looks = {"40": WAITING, "20": WAITING, "15": FINISHED, "30": ON_TOP}
    assert reading.looks == looks | {"60": UNTOUCHED, "75": UNTOUCHED}
    assert (reading.tags(DONE), reading.tags(NAME)) == ({"15": "1"}, {"30": "tree"})
    heights = {"40": "3", "20": "2", "60": "2", "15": "1", "30": "1", "75": "1"}
    assert Reading(scene, -1).tags(DONE) == heights
    none = Reading(scene, step_saying(scene, "calls height(None)"))
    assert none.tags(NAME) == {"15": "tree=None"}


def test_a_returned_node_does_not_pass_for_the_end_of_a_list():
    said = [
        sentence for sentence in sentences(watch(*fresh("reverse")).scene) if "returns" in sentence
    ]
    assert " returns Node(24) to " in said[0] and " returns Node(24, …) to " in said[1]


def test_a_returned_node_does_not_pass_for_the_name_of_the_node_beside_it():
    tags = Reading(watch(*fresh("reverse")).scene, -1).tags(DONE)
    assert tags == dict.fromkeys(["51", "72", "93", "24"], "↩ node 24")
    assert Reading(watch(*fresh("copy")).scene, -1).tags(DONE)["red"] == "↩ new red"


def test_a_chain_lies_below_the_code_and_takes_no_width_from_it():
    scene = watch(*fresh("reverse"), panels="code data").scene
    assert "    head = reverse(node.next)" in texts(scene, 0)


def test_a_change_that_is_seen_late_is_not_put_down_to_the_running_line(monkeypatch):
    source = """
    from heapq import heappush
    def fill(rows, n):
        if n:
            list(map(heappush, rows, [n, n]))
            fill(rows, n - 1)
    """
    fill = define(source, "fill")
    assert "Shared data" in texts(watch(fill, [[], []], 9).scene, -1)
    monkeypatch.setattr("hanoi_edu.tracing.snapshotter.FIRST_BUDGET", 10)
    scene = watch(fill, [[], []], 9).scene
    assert "Shared data" in texts(scene, 0) and "Data (may lag)" in texts(scene, -2)
    assert any("catches up" in said for said in sentences(scene))


def test_a_node_is_gone_only_once_nothing_refers_to_it():
    function, head, value = fresh("remove")
    kept = head["next"]
    assert Reading(watch(function, head, value).scene, -1).looks[str(kept["value"])] == FINISHED
    assert Reading(watch(*fresh("remove")).scene, -1).looks["7"] == FREED


def test_a_picture_of_part_of_the_data_says_so_and_keeps_the_path_of_a_search():
    source = f"""{TREE}
def find(tree, key):
    return tree.key == key or find(tree.left if key < tree.key else tree.right, key)
CALL = find, balanced(range(127)), 100"""
    scene = watch(*define(source, "CALL")).scene
    boxes = Reading(scene, 0).boxes
    assert {"63", "95", "111", "103", "99", "101", "100"} <= boxes.keys()
    assert any(text.startswith(f"{len(boxes)} of 127 nodes") for text in texts(scene, 0))


def test_a_wrong_answer_is_marked_on_its_node():
    source = f"""{LIST}
def length(node):
    return 0 if node is None else 1 + length(node.next)
def mine(node):
    return 0 if node is None else node.value + mine(node.next)"""
    cell = {}
    exercise = Exercise(define(source, "length", cell), cases=[(cell["chain"](5, 1),)])
    scene = draw_verdict(check(exercise, cell["mine"]))
    assert Reading(scene, -1).looks == {"5": WRONG, "1": FINISHED}


@pytest.mark.parametrize("name", ["merge sort", "subsets", "queens", "solution class", "graph"])
def test_flat_data_is_not_drawn_as_nodes(name):
    assert "Linked data" not in panels(watch(*homework.fresh(name)).scene, -1)


def test_a_call_tree_of_nested_lists_has_no_arrow_that_could_pass_for_a_link():
    shown = " ".join(texts(watch(*fresh("folders"), panels="tree").scene, -1))
    assert "↩" in shown and "→" not in shown


def scene_of(source):
    return watch(*define(source, "CALL")).scene


def test_a_node_that_is_only_handed_on_gets_no_result_of_that_call():
    scene = scene_of(f"""{TREE}
def ancestor(tree, p, q):
    if tree is None or tree is p or tree is q:
        return tree
    left, right = ancestor(tree.left, p, q), ancestor(tree.right, p, q)
    return tree if left and right else left or right
top = balanced([1, 2, 3])
CALL = ancestor, top, top.left, top.right""")
    assert Reading(scene, -1).tags(DONE) == {key: f"↩ node {key}" for key in "123"}
    step = step_saying(scene, "returns Tree(3)")
    assert Reading(scene, step).looks == {"1": FINISHED, "2": WAITING, "3": ON_TOP}


def test_each_call_of_a_merge_is_marked_on_the_node_that_it_takes():
    scene = scene_of(f"""{LIST}
def merge(a, b):
    if not a or not b:
        return a or b
    if a.value < b.value:
        a.next = merge(a.next, b)
        return a
    b.next = merge(a, b.next)
    return b
CALL = merge, chain(1, 4), chain(2, 3)""")
    assert Reading(scene, -1).tags(DONE) == {key: f"↩ node {key}" for key in "1234"}


def test_a_waiting_frame_names_its_node_while_those_below_change():
    scene = scene_of(f"""{LIST}
def add_one(node):
    if node:
        node.value += 1
        add_one(node.next)
CALL = add_one, chain(10, 20)""")
    assert {"node=Node(11)", "node=Node(21)"} <= {*texts(scene, step_saying(scene, "(None)"))}


def test_a_holder_keeps_its_tag_to_the_end_and_all_its_calls_are_counted():
    scene = scene_of(f"""{LIST}
class Queue:
    head = None
    def add(self, value):
        self.head = self.after(self.head, value) if self.head else Node(value)
    def after(self, node, value):
        node.next = self.after(node.next, value) if node.next else Node(value)
        return node
def fill(queue):
    queue.add(1), queue.add(2), queue.add(3)
CALL = fill, Queue()""")
    assert sentences(scene)[-1] == "Finished: 7 calls, at most 4 deep."
    assert Reading(scene, -1).tags(NAME) == {"1": "queue.head"}


def test_31_nodes_of_three_digits_fit_a_slide():
    scene = scene_of(f"{TREE}{HEIGHT}CALL = height, balanced(range(100, 131))")
    assert len(Reading(scene, -1).boxes) == 31 and scene.height <= SLIDE
    assert_legible(scene, -1)


def test_a_chain_of_tuples_shows_its_end():
    scene = scene_of("def f(t): return 1 + f(t[1]) if t else 0\nCALL = f, (4, (5, ()))")
    assert "()" in [mark.text for mark in panels(scene, 0)["Linked data"]]


def test_a_named_tuple_shows_none_of_its_machinery():
    scene = scene_of("""
import collections
Link = collections.namedtuple("Link", "first rest")
def build(n): return Link(n, build(n - 1)) if n else None
CALL = build, 2""")
    assert "Shared data" not in panels(scene, -1)
