"""Chooses the spacing, and if need be the nodes, with which a picture fits its room."""

from collections.abc import Iterator
from itertools import product

from hanoi_edu.viewer.linked.nodes import BACK, Face, Nodes
from hanoi_edu.viewer.linked.places import Forest, Places, Spacing, is_binary

MOST_NODES, MOST_CONSIDERED = 64, 400
PARTS = 31, 23, 15, 11, 7, 5, 3, 2  # how many nodes to show, if not all
ACROSS = [
    Spacing(False, 58, 22, 9, room_above=52),
    Spacing(False, 30, 8, 7, room_above=52),
    Spacing(False, 24, 3, 4),
    Spacing(False, 24, 3, 4, widest_text=110),
]
DOWN = [
    Spacing(True, 40, 56, 10),
    Spacing(True, 34, 30, 8),
    Spacing(True, 30, 12, 6),
    Spacing(True, 26, 5, 5),
    Spacing(True, 26, 2, 2),
    Spacing(True, 16, 10, 4),
    Spacing(True, 9, 10, 2, room_above=4),
]
# In a binary tree whose nodes each have a column, the levels can overlap.
STAIRS = [Spacing(True, -8, 12, 3), Spacing(True, -16, 8, 2)]
CUT_SHORT = [Spacing(True, 26, 2, 2, widest_text=width) for width in (140, 110, 88, 66)]


class Fitting:
    def __init__(self, nodes: Nodes, first: list[int]) -> None:
        """`first` are the nodes that are the last to be left out."""
        wanted = {*list(dict.fromkeys([*first, *nodes]))[:MOST_CONSIDERED]}
        self.faces = {key: nodes.faces(node) for key, node in nodes.items() if key in wanted}
        self.forest = Forest(self.faces)
        paths = {node: self.forest.path_to(node) for node in self.faces}
        given = set(first)
        by_worth = sorted(paths, key=lambda node: (node not in given, len(paths[node])))
        self.order = list(dict.fromkeys(each for node in by_worth for each in paths[node]))
        self.spacings = list(
            self._spacings([face for it in self.faces.values() for face in it.values()])
        )
        self._found: dict[tuple[float, float], Places] = {}

    def _spacings(self, faces: list[Face]) -> Iterator[Spacing]:
        cells = [[cell for cell in face.cells.values() if cell.field not in BACK] for face in faces]
        used = {key for children in self.forest.children.values() for key in children}
        names = {cell.field for each in cells for cell in each}
        is_held = any(cell.place is not None for each in cells for cell in each)
        has_one_link = len(names) <= 1 or (len(used) == 1 and "next" in names)
        if has_one_link and not is_held and "children" not in names:
            yield from ACROSS
            return
        yield from DOWN
        binary = [is_binary([(cell.field, cell.place) for cell in each]) for each in cells if each]
        yield from STAIRS if all(binary) else () if any(binary) else ACROSS
        yield from CUT_SHORT

    def within(self, width: float, height: float) -> Places:
        """Lay the nodes out with the widest spacing that fits. If none does, leave some out."""
        if (width, height) not in self._found:
            tries = (self._places(count, spacing, width) for count, spacing in self._choices())
            fitting = (it for it in tries if it.width <= width and it.height <= height)
            self._found[width, height] = next(fitting, None) or self._places(
                1, CUT_SHORT[-1], width
            )
        return self._found[width, height]

    def _choices(self) -> Iterator[tuple[int, Spacing]]:
        if len(self.order) <= MOST_NODES:
            yield from product([len(self.order)], self.spacings)
        counts = [count for count in PARTS if count < len(self.order)]
        yield from product(counts, [it for it in self.spacings if it.padding > 3])

    def _places(self, count: int, spacing: Spacing, width: float) -> Places:
        chosen = set(self.order[:count])
        faces = {node: list(faces.values()) for node, faces in self.faces.items() if node in chosen}
        return Places(faces, self.forest, spacing, width)
