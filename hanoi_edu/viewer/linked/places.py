"""Gives each node one place for the whole run: a chain lies in a row, and a tree hangs down."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

from hanoi_edu.scene.marks import Box
from hanoi_edu.scene.style import NODE, measure
from hanoi_edu.viewer.linked.nodes import BACK, Face

ROW, THIN = 22, 13  # the heights of a row of text, and of a cell that has none
ROOM_FOR_A_TAG, CHAIN_ROW_GAP = 28, 62


class Spacing(NamedTuple):
    down: bool  # whether children lie below their parent, or to its right
    between_levels: float
    between_neighbours: float
    padding: float
    widest_text: float = 200
    room_above: float = ROOM_FOR_A_TAG


@dataclass
class NodeBox:
    """A node's box, the part of it for plain values, and its cells."""

    box: Box
    head: Box
    cells: dict[Hashable, Box]
    with_text: set[Hashable]  # the cells that ever have one

    def moved(self, x: float, y: float) -> "NodeBox":
        def move(box: Box) -> Box:
            return Box(box.x + x, box.y + y, box.width, box.height)

        cells = {key: move(cell) for key, cell in self.cells.items()}
        return NodeBox(move(self.box), move(self.head), cells, self.with_text)


class Forest:
    """The links that decide the places: for each node, the first link to it that makes no cycle."""

    def __init__(self, faces: dict[int, dict[int, Face]]) -> None:
        self.children: dict[int, dict[Hashable, int]] = defaultdict(dict)
        self.parent: dict[int, int] = {}
        links = [
            (time, node, key, cell.target)
            for node in faces
            for time, face in faces[node].items()
            for key, cell in face.cells.items()
            if cell.target in faces and cell.field not in BACK
        ]
        first: dict[tuple[int, Hashable], int] = {}
        for _, node, key, target in sorted(links, key=lambda link: link[0]):
            first.setdefault((node, key), target)
            if target in self.parent or target in self.path_to(node):
                continue
            if (old := self.children[node].get(key)) is not None:
                own = [each for each in first if each[0] == target and first[each] == old]
                if not own or own[0][1] in self.children[target]:
                    continue
                self._adopt(target, own[0][1], old)  # The new node goes in between.
            self._adopt(node, key, target)

    def _adopt(self, node: int, key: Hashable, child: int) -> None:
        self.children[node][key], self.parent[child] = child, node

    def path_to(self, node: int) -> list[int]:
        path = [node]
        while path[-1] in self.parent:
            path.append(self.parent[path[-1]])
        return path[::-1]


class Places:
    """Places each node's box, in rows no wider than `room` if that can be."""

    def __init__(
        self, faces: dict[int, list[Face]], forest: Forest, spacing: Spacing, room: float
    ) -> None:
        self.forest, self.spacing = forest, spacing
        self.outlines = {node: _outline(faces[node], spacing) for node in faces}
        self.width = self.height = 0.0
        x, y = 0.0, spacing.room_above
        for root in (node for node in faces if node not in forest.parent):
            corners = self._tree(root)
            width = max(x + self.outlines[node].box.width for node, (x, _) in corners.items())
            is_a_chain = not spacing.down and len({*map(self._middle, corners.items())}) == 1
            if x and (x + width > room or (is_a_chain and len(corners) > 1)):
                x, y = 0, self.height + CHAIN_ROW_GAP
            if is_a_chain:
                corners = self._wrapped(corners, room)
            for node, (left, top) in corners.items():
                self.outlines[node] = self.outlines[node].moved(x + left, y + top)
                self.width = max(self.width, self.outlines[node].box.right)
                self.height = max(self.height, self.outlines[node].box.bottom)
            x += width + 2 * ROW
        self.height += ROOM_FOR_A_TAG

    def _middle(self, corner: tuple[int, tuple[float, float]]) -> int:
        return round(corner[1][1] + self.outlines[corner[0]].box.height / 2)

    def _wrapped(
        self, corners: dict[int, tuple[float, float]], room: float
    ) -> dict[int, tuple[float, float]]:
        wrapped, start, drop = {}, 0.0, 0.0
        for node, (x, y) in sorted(corners.items(), key=lambda item: item[1]):
            box = self.outlines[node].box
            if x - start + box.width > room:
                start, drop = x, drop + box.height + CHAIN_ROW_GAP
            wrapped[node] = x - start, y + drop
        return wrapped

    def _tree(self, root: int) -> dict[int, tuple[float, float]]:
        """The top left corner of each node under a root."""
        middles, _ = self._spread(root)
        levels = {node: len(self.forest.path_to(node)) - 1 for node in middles}
        starts = [0.0]
        for level in range(max(levels.values())):
            deepest = max(self._size(node)[1] for node in middles if levels[node] == level)
            starts.append(starts[-1] + deepest + self.spacing.between_levels)
        sides = {node: middle - self._size(node)[0] / 2 for node, middle in middles.items()}
        corners = {
            node: (sides[node] - min(sides.values()), starts[levels[node]]) for node in sides
        }
        return corners if self.spacing.down else {node: (y, x) for node, (x, y) in corners.items()}

    def _size(self, node: int) -> tuple[float, float]:
        """A node's size along its level, and then towards the next level."""
        box = self.outlines[node].box
        return (box.width, box.height) if self.spacing.down else (box.height, box.width)

    def _spread(self, node: int) -> tuple[dict[int, float], float]:
        """The middle of each node of a subtree along its level, and the room that they all take."""
        keys = [key for key in self.outlines[node].cells if not is_back(key)]
        middles: dict[int, float] = {}
        ends, own = [0.0], []
        half = (self._size(node)[0] + self.spacing.between_neighbours) / 2
        column = 2 * half if self.spacing.between_levels < 0 else 0  # that is the node's alone
        for key in keys:
            child = self.forest.children[node].get(key)
            below, room = self._spread(child) if child in self.outlines else ({}, 0)
            middles |= {each: middle + ends[-1] for each, middle in below.items()}
            own += [middles[child]] if child in below else []
            ends.append(ends[-1] + room + column * (key == keys[0]))
        middle = (own[0] + own[-1]) / 2 if own else 0
        if self.spacing.down and is_binary(keys):  # Left stays on the left, even with no right.
            middle = ends[1] - column / 2
        shift = max(0, half - middle)
        middles = {each: at + shift for each, at in (middles | {node: middle}).items()}
        return middles, shift + max(ends[-1], middle + half)


def is_back(key: Hashable) -> bool:
    return isinstance(key, tuple) and key[0] in BACK


def is_binary(keys: list[Hashable]) -> bool:
    return len(keys) == 2 and all(isinstance(key, tuple) and key[1] is None for key in keys)


def _outline(faces: list[Face], spacing: Spacing) -> NodeBox:
    """Make a box with room for all that a node ever shows."""

    def width_for(texts: list[str]) -> float:
        widest = max((measure(text, NODE) for text in texts), default=0)
        return widest and min(widest, spacing.widest_text) + 2 * spacing.padding

    texts: dict[Hashable, list[str]] = defaultdict(list)
    for face in sorted(faces, key=lambda face: -len(face.cells)):  # The fullest sets the order.
        for key, cell in face.cells.items():
            texts[key].append(cell.text)
    head = (0.0, 0.0)
    if any(face.text for face in [face for face in faces if face.cells] or faces):
        extra = spacing.padding / 2 if spacing.down else 10
        head = width_for([face.text for face in faces]), ROW + extra
    with_text = {key for key in texts if any(texts[key])}
    plain = THIN + max(0, spacing.padding - 2), THIN
    sizes: dict[Hashable, tuple[float, float]]
    sizes = {key: (width_for(texts[key]), ROW + 4) if key in with_text else plain for key in texts}
    if not spacing.down:  # Lay it out as if it hung down, and turn it afterwards.
        head, sizes = head[::-1], {key: size[::-1] for key, size in sizes.items()}
    back = {key: sizes.pop(key) for key in texts if is_back(key)}
    length = max(head[0], *(sum(size[0] for size in strip.values()) for strip in (back, sizes)))
    cells, reached = {}, 0.0
    for strip in back, {None: head}, sizes:
        thickness = max((size[1] for size in strip.values()), default=0)
        spare, at = length - sum(size[0] for size in strip.values()), 0.0
        for key, size in strip.items():
            cells[key] = Box(at, reached, size[0] + spare / len(strip), thickness)
            at = cells[key].right
        reached += thickness
    cells["box"] = Box(0, 0, length, reached)
    if not spacing.down:
        cells = {key: Box(box.y, box.x, box.height, box.width) for key, box in cells.items()}
    return NodeBox(cells.pop("box"), cells.pop(None), cells, with_text)
