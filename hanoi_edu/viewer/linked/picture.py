"""The marks of the boxes, the arrows and the tags, and their changes from step to step."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator

from hanoi_edu.scene.marks import Box, Mark, Outline, Point, rounded
from hanoi_edu.scene.scene import Scene
from hanoi_edu.scene.style import BURNT, INK, MUTED, NODE, PAPER, Look, fit, measure
from hanoi_edu.viewer.linked import arrows
from hanoi_edu.viewer.linked.nodes import Face
from hanoi_edu.viewer.linked.places import NodeBox, Places, is_back

ARROW, BACK_ARROW = Look(edge=INK, width=1.8), Look(edge=MUTED, width=1.4)
NEW_ARROW = Look(edge=BURNT, width=3)
DIVIDER, DOT, NAME = Look(edge=MUTED, width=1.2), Look(INK), Look(INK, ink=PAPER)
TAG, TAG_PADDING, STEM, MARGIN, HEAD = 21, 3, 7, 5, 8
ZOOMS, ROOM_BESIDE = (1, 1.2, 1.5), 30
# What a tag's place costs, where to cross an arrow costs 1. The first two are for a square pixel.
HIDES_A_TAG, HIDES_A_BOX, BEHIND_A_BOX = 10, 100, 100_000
LAYERS = ["box", "divider", "none", "arrow", "dot", "text", "stem", "result", "name"]

Marks = dict[tuple[str, Hashable], Mark]  # by their layer, and then by any key


class Picture:
    """Makes the marks for nodes, arrows and tags, and records how they change at each step."""

    def __init__(self, scene: Scene, area: Box, places: Places, faces: dict[int, dict[int, Face]]):
        self.scene, self.places = scene, places
        # A few nodes are drawn larger. All is worked out at the usual size, and scaled at the end.
        spare = min(area.width / (places.width + 2 * ROOM_BESIDE), area.height / places.height)
        self.zoom = max(zoom for zoom in ZOOMS if zoom <= max(1, spare))
        self.area = area = Box(*(length / self.zoom for length in area))
        x = area.x + max(0, area.width - places.width) / 2
        y = area.y + max(0, area.height - places.height) / 4
        self.outlines = {node: outline.moved(x, y) for node, outline in places.outlines.items()}
        self.groups: dict[Hashable, Marks] = defaultdict(dict)
        self.routes: dict[tuple[int, Hashable, int], arrows.Line] = {}
        for node in self.outlines:
            for face in faces[node].values():
                for key, cell in face.cells.items():
                    if cell.target in self.outlines and (node, key, cell.target) not in self.routes:
                        self.routes[node, key, cell.target] = self._route(node, key, cell.target)

    def show(self, step: int, group: Hashable, wanted: Marks) -> None:
        known, track = self.groups[group], self.scene.track
        for key in known.keys() - wanted.keys():
            track(known[key], "shown").set(step, False)
        for key, new in wanted.items():
            new = new if self.zoom == 1 else _scaled(new, self.zoom)
            mark = known.setdefault(key, new)
            if mark is new and step:
                mark.shown = False
            for field in "at", "shape", "text", "look", "shown":
                value = field == "shown" or getattr(new, field)
                if isinstance(value, Outline):  # Another outline has another key.
                    continue
                if (mark, field) in self.scene.tracks or getattr(mark, field) != value:
                    track(mark, field).set(step, value)

    def finish(self) -> None:
        """Add the marks to the scene, from the lowest layer up."""
        pairs = [pair for marks in self.groups.values() for pair in marks.items()]
        pairs.sort(key=lambda pair: LAYERS.index(pair[0][0]))
        self.scene.marks += [mark for _, mark in pairs]

    def node(self, node: int, face: Face, look: Look, before: Face) -> Marks:
        """A box with its texts, cells and arrows. An arrow that has just moved stands out."""
        outline = self.outlines[node]
        box, head, ink = outline.box, outline.head, Look(ink=look.ink)
        marks: Marks = {("box", 0): Mark(box.centre, rounded(box.width, box.height, 5), look=look)}
        if face.text and head.width and head.height:
            marks["text", 0] = Mark(head.centre, None, fit(face.text, head.width, NODE), ink, NODE)
        for key, cell in face.cells.items():
            place, (x, y) = outline.cells[key], self._dot(outline, key)
            for side, line in enumerate(_inner_sides(place, box)):
                marks["divider", (key, side)] = Mark((0, 0), line, look=DIVIDER)
            is_drawn = cell.target in self.outlines
            if text := cell.text or ("…" if cell.target and not is_drawn else ""):
                text = fit(text, place.width, NODE)
                marks["text", key] = Mark(place.centre, None, text, ink, NODE)
            elif cell.target is None:
                marks["none", key] = Mark(place.centre, ((-4, 4), (4, -4)), look=DIVIDER)
            if cell.target and is_drawn:
                style = BACK_ARROW if is_back(key) else ARROW
                is_new = key not in before.cells or before.cells[key].target != cell.target
                line = arrows.drawn(self.routes[node, key, cell.target], HEAD / self.zoom)
                marks["arrow", key] = Mark((0, 0), line, look=NEW_ARROW if is_new else style)
                marks["dot", key] = Mark((x, y), rounded(6, 6, 3), look=DOT)
        return marks

    def _dot(self, outline: NodeBox, key: Hashable) -> Point:
        """Where a cell's arrow starts: in its middle, or at its edge if it has a text."""
        cell, down = outline.cells[key], self.places.spacing.down
        x, y = cell.centre
        if key in outline.with_text:
            return (x, cell.bottom) if down else (cell.right, y)
        if not down and len(outline.cells) == 2 and any(map(is_back, outline.cells)):
            y += 7 if is_back(key) else -7  # The two ways each get a line of their own.
        return x, y

    def _route(self, node: int, key: Hashable, target: int) -> arrows.Line:
        source, end = self.outlines[node], self.outlines[target].box
        solid = [each.box for other, each in self.outlines.items() if other != node]
        solid += [source.head] if source.head.width and source.head.height else []
        is_onward = end.y >= source.box.bottom if self.places.spacing.down else end.x > source.box.x
        in_the_way = source.with_text if is_onward else source.cells.keys()
        solid += [source.cells[other] for other in in_the_way - {key}]
        soft = (
            []
            if self.places.spacing.down
            else [Box(it.x, it.y - TAG, it.width, TAG) for it in solid]
        )
        for (*start, _), line in self.routes.items():
            soft += arrows.lanes_of(line) if start != [node, key] else []
        return arrows.route(self._dot(source, key), source.box, end, solid, soft)

    def place_for_result(self, node: int, widths: list[float], taken: list[Box]) -> Box:
        """A place against a node's box, as wide as the first of these widths that has room."""
        box, spacing = self.outlines[node].box, self.places.spacing
        pitch = box.width + spacing.between_levels - MARGIN  # of the boxes in a row
        places = []
        for width in widths:
            x, y = box.centre[0] - width / 2, box.y + 1
            beside = [Box(box.right + 1, y, width, TAG), Box(box.x - width - 1, y, width, TAG)]
            ends = [Box(x, box.y - TAG - 1, width, TAG), Box(x, box.bottom + 1, width, TAG)]
            if not spacing.down:
                places += ends + beside[:1] if width <= pitch or width == widths[-1] else []
            elif self.places.forest.children[node]:
                places += beside + ends[::-1]
            else:
                places += ends[1:] + beside
        # It keeps away from other boxes, so that it cannot pass for theirs.
        others = [
            it.box.inset(-MARGIN, 0, -MARGIN) for it in self.outlines.values() if it.box != box
        ]
        return self._clearest(box, places, taken + others, self.routes.values())

    def names(
        self, pointers: dict[tuple[int, Hashable], str], taken: list[Box], lines: list[arrows.Line]
    ) -> Marks:
        """A tag for the variables that refer to each node, wherever it hides least."""
        marks: Marks = {}
        for number, ((node, key), text) in enumerate(pointers.items()):
            box = self.outlines[node].cells.get(key, self.outlines[node].box)
            text = fit(text, self.area.width * 3 / 4, NODE)
            width = measure(text, NODE) + 2 * TAG_PADDING
            place = self._clearest(box, list(self._places_around(box, width)), taken, lines)
            taken = [*taken, place]
            x, y = place.centre
            tip = min(max(x, box.x + 6), box.right - 6), min(max(y, box.y), box.bottom)
            if tip[1] == y:
                tip = min(max(x, box.x), box.right), y
            marks["stem", number] = Mark((0, 0), ((x, y), tip), look=Look(edge=INK, width=3))
            marks["name", (number, width)] = tag(place, text, NAME)
        return marks

    def _places_around(self, box: Box, width: float) -> Iterator[Box]:
        """Places for a tag, nearest first."""
        for gap in STEM, STEM + TAG, STEM + 2 * TAG:
            for x in box.centre[0] - width / 2, box.right - 12, box.x - width + 12:
                x = min(max(x, self.area.x), self.area.right - width)
                yield Box(x, box.y - gap - TAG, width, TAG)
                if self.places.spacing.down:  # In a row, it could pass for the neighbour's.
                    yield Box(box.x - gap - width, box.y + 1, width, TAG)
                    yield Box(box.right + gap, box.y + 1, width, TAG)
                yield Box(x, box.bottom + gap, width, TAG)

    def _clearest(
        self, own: Box, places: list[Box], taken: list[Box], lines: Iterable[arrows.Line]
    ) -> Box:
        """The first of the places for a tag that hides least, and has no box in front of it."""
        boxes = [outline.box for outline in self.outlines.values()]
        others = [box.inset(-MARGIN, 0, -MARGIN) for box in boxes if not _overlap(box, own)]
        best, least = places[0], float("inf")
        for place in places:
            outside = place.width * place.height - _overlap(place, self.area)
            hidden = sum(_overlap(place, box) for box in boxes)
            cost = HIDES_A_BOX * round(outside + hidden)
            cost += HIDES_A_TAG * round(sum(_overlap(place, box) for box in taken))
            if cost < least:
                cost += sum(arrows.crosses(line, place) for line in lines)
                stem = place.centre, own.centre
                cost += BEHIND_A_BOX * sum(arrows.crosses(stem, box) for box in others)
            if cost < least:
                best, least = place, cost
            if not least:
                break
        return best


def tag(place: Box, text: str, look: Look) -> Mark:
    return Mark(place.centre, rounded(place.width, place.height, 6), text, look, NODE)


def _scaled(mark: Mark, zoom: float) -> Mark:
    def scaled(points: Iterable[Point]) -> tuple[Point, ...]:
        return tuple((round(x * zoom, 1), round(y * zoom, 1)) for x, y in points)

    shape = mark.shape
    if isinstance(shape, Outline):
        shape = Outline(scaled(shape.points), shape.letters)
    elif shape:
        shape = scaled(shape)
    font = mark.font._replace(size=mark.font.size * zoom)
    return Mark(scaled([mark.at])[0], shape, mark.text, mark.look, font)


def _overlap(one: Box, other: Box) -> float:
    across = min(one.right, other.right) - max(one.x, other.x)
    return max(0, across) * max(0, min(one.bottom, other.bottom) - max(one.y, other.y))


def _inner_sides(cell: Box, box: Box) -> Iterator[arrows.Line]:
    """The sides of a cell that are not on the outline of its box."""
    corners, outer = cell.corners, box.corners
    for side, axis in enumerate((1, 0, 1, 0)):
        if abs(corners[side][axis] - outer[side][axis]) > 1:
            yield corners[side : side + 2]
