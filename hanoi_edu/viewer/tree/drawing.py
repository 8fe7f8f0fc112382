"""Draws the call tree: a row of boxes for each depth, with the path of waiting calls over them."""

from itertools import groupby

from hanoi_edu.scene.marks import Box, Point, rounded
from hanoi_edu.scene.scene import Scene
from hanoi_edu.scene.style import (
    FAILED,
    FAINT,
    MUTED,
    NODE,
    NOT_YET,
    PAPER,
    PATH_LINE,
    RUNNING,
    THIN_LINE,
    WAITING,
    Look,
)
from hanoi_edu.viewer.story import Frames, Moment, Story
from hanoi_edu.viewer.tree.boxes import LARGEST_DOT, LINE, Row, Text, Texts, rows_for
from hanoi_edu.viewer.tree.shape import across
from hanoi_edu.viewer.tree.states import RADIUS, WRONG

FINEST = 7  # Boxes closer than this share one mark.
EMPTY, SPECK, EDGE = Look(PAPER, MUTED, 1.5), Look(FAINT), Look(edge=MUTED, width=1.2)


class Node:
    """The marks of a box with one line of text, two, or none."""

    def __init__(
        self, scene: Scene, at: Point, row: Row, look: Look, text: Text, is_square: bool = False
    ) -> None:
        shape = rounded(row.width, row.height, 0 if is_square else RADIUS)
        self.marks = [scene.add(at, shape, text[0] if len(text) == 1 else None, look, NODE)]
        if len(text) == 2:
            places = zip(_two_lines(at), text, strict=True)
            self.marks += [scene.write(place, line, NODE, look) for place, line in places]
        self.looks = [scene.track(mark, "look") for mark in self.marks]
        self.texts = [scene.track(mark, "text") for mark in self.marks if mark.text is not None]

    def set(self, step: int, look: Look, text: Text) -> None:
        for track in self.looks:
            track.set(step, look)
        if text:
            for track, line in zip(self.texts, text, strict=True):
                track.set(step, line)


class PathNode(Node):
    """The box that moves along a row to whichever of its calls is on the stack."""

    def __init__(self, scene: Scene, row: Row) -> None:
        if row.form is None:  # It stays large enough to see, however small the dots are.
            row = Row(row.y, LARGEST_DOT, max(row.height, FINEST), None)
        super().__init__(scene, (0, 0), row, RUNNING, ("",) * row.lines)
        for mark in self.marks:
            mark.shown = False
        self.shown = [scene.track(mark, "shown") for mark in self.marks]
        self.places = [scene.track(mark, "at") for mark in self.marks]

    def move(self, step: int, at: Point | None) -> None:
        """Go to a place, or with None go out of sight."""
        for track in self.shown:
            track.set(step, at is not None)
        if at is not None:
            self.places[0].set(step, at)
            if len(self.places) > 1:
                for track, place in zip(self.places[1:], _two_lines(at), strict=True):
                    track.set(step, place)


def _two_lines(at: Point) -> list[Point]:
    return [(at[0], at[1] - LINE / 2), (at[0], at[1] + LINE / 2)]


class Tree:
    """Adds a tree's marks to a scene. `show` then sets them for each step."""

    def __init__(self, scene: Scene, box: Box, story: Story, looks: dict[int, Look]) -> None:
        self.scene, self.story, self.looks = scene, story, looks
        self.before: Frames = ()
        self.texts = Texts(story)
        xs = across(story, box, self.texts.width(0))
        by_depth = sorted(story.told, key=lambda index: (story.calls[index].depth, xs[index]))
        levels = [list(level) for _, level in groupby(by_depth, lambda i: story.calls[i].depth)]
        self.rows = rows_for(self.texts, levels, xs, box)
        self.spots: dict[int, Point] = {}
        self.edges: dict[int, tuple[Point, ...]] = {}
        for depth, level in enumerate(levels):
            self._place(level, xs, self.rows[depth], self.rows[depth - 1])
        is_crowded = any(row.form is None for row in self.rows)
        scene.line(*self.edges.values(), look=THIN_LINE if is_crowded else EDGE)
        self.links = [scene.track(scene.add((0, 0), (), look=PATH_LINE), "shape") for _ in levels]
        self.nodes: dict[int, Node] = {}
        for level, row in zip(levels, self.rows, strict=True):
            self._add_row(level, row)
        self.path = [PathNode(scene, row) for row in self.rows] if scene.length > 1 else []

    def _place(self, level: list[int], xs: dict[int, float], row: Row, above: Row) -> None:
        """An edge runs from the bottom of the caller's box to the top of this one."""
        start, end = round(above.y + above.height / 2, 1), round(row.y - row.height / 2, 1)
        for index in level:
            x, caller = round(xs[index], 1), self.story.calls[index].parent
            self.spots[index] = x, row.y
            self.edges[index] = () if caller is None else ((self.spots[caller][0], start), (x, end))

    def _add_row(self, level: list[int], row: Row) -> None:
        """Calls that are too close to tell apart share a box, which ends with the last of them."""
        options = self.story.options
        look = EMPTY if options.blank else NOT_YET if row.width > FINEST + 2 else SPECK
        for _, neighbours in groupby(level, lambda index: self.spots[index][0] // FINEST):
            crowd = list(neighbours)
            left, right, index = self.spots[crowd[0]][0], self.spots[crowd[-1]][0], crowd[-1]
            wide = Row(row.y, round(row.width + right - left, 1), row.height, row.form)
            text = ("",) * row.lines if options.ask else self.texts.text(index, row, False)
            is_square = self.looks[index] == WRONG or row.width <= FINEST
            node = Node(self.scene, ((left + right) / 2, row.y), wide, look, text, is_square)
            self.nodes[index] = node
            if crowd[0] in self.story.first_moments:
                self.scene.links[node.marks[0]] = self.story.first_moments[crowd[0]]

    def show(self, step: int, moment: Moment) -> None:
        """Colour the calls that have ended, and move the path."""
        story, frames = self.story, moment.frames
        if moment.hit is not None:
            self._end(step, moment.hit, "return")
        if moment.index > story.last_told:  # The run has left the part that is drawn.
            if story.run.stopped or story.run.error:
                self._catch_up(step, moment.index)
            self._move_the_path(step, ())
        elif frames[-1].kind != "line" or frames[-1].call != self.before[-1].call:
            if frames[-1].leaves:
                self._end(step, frames[-1].call, frames[-1].kind)
            self._move_the_path(step, frames)
        if moment.event is not None and moment.event == story.subject.final_event:
            # The story ends at a broken rule, before the call at fault has had time to return.
            for frame, node, row in zip(frames, self.path, self.rows, strict=False):
                if frame.call == story.options.open_on:
                    node.set(step, WRONG, self.texts.text(frame.call, row, True))

    def _catch_up(self, step: int, reached: int) -> None:
        """Show how each call stands at a later step of the trace. Some are waiting for good."""
        for index in self.nodes:
            last = self.story.calls[index].last_step
            has_ended = last is not None and last <= reached
            self._end(step, index, self.story.run.steps[last or 0].kind if has_ended else "yield")

    def _end(self, step: int, index: int, kind: str) -> None:
        if index in self.nodes and not self.story.options.blank:
            row = self.rows[self.story.calls[index].depth - 1]
            look = FAILED if kind == "raise" else WAITING if kind == "yield" else self.looks[index]
            has_returned = kind not in ("raise", "yield")
            self.nodes[index].set(step, look, self.texts.text(index, row, has_returned))

    def _move_the_path(self, step: int, frames: Frames) -> None:
        """Change only the rows below the last call that is still on the stack."""
        before, self.before = self.before, frames
        kept = min(len(before), len(frames))
        while kept and before[kept - 1].call != frames[kept - 1].call:
            kept -= 1
        for level in range(len(frames), min(len(before), len(self.path))):
            self.path[level].move(step, None)
            self.links[level].set(step, ())
        for level in range(max(kept - 1, 0), min(len(frames), len(self.path))):
            frame, node = frames[level], self.path[level]
            if level >= kept:
                node.move(step, self.spots[frame.call])
                self.links[level].set(step, self.edges[frame.call])
            look = RUNNING if frame is frames[-1] else WAITING
            has_returned = frame.kind == "return"
            if has_returned and self.looks[frame.call] == WRONG:
                look = WRONG
            node.set(step, look, self.texts.text(frame.call, self.rows[level], has_returned))
