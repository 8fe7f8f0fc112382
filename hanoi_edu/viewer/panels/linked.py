"""Linked lists, trees and graphs as boxes and arrows, with the calls marked on their nodes."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Hashable

from hanoi_edu.scene.marks import Box
from hanoi_edu.scene.scene import Scene
from hanoi_edu.scene.style import (
    BLUE,
    DONE,
    FAILED,
    FAINT,
    HEADING,
    MUTED,
    NODE,
    PALE_BLUE,
    PAPER,
    QUIET,
    RED,
    RIGHT,
    RUNNING,
    WAITING,
    Look,
    fit,
    measure,
)
from hanoi_edu.viewer.layout import TITLE, TITLE_MIDDLE
from hanoi_edu.viewer.linked.calls import nodes_of, pointers, time_of
from hanoi_edu.viewer.linked.nodes import Face
from hanoi_edu.viewer.linked.picture import TAG_PADDING, Marks, Picture, tag
from hanoi_edu.viewer.panel import Panel
from hanoi_edu.viewer.story import Moment, Story
from hanoi_edu.viewer.tree.states import draw_legend

NARROWEST, WIDEST_TALL, WIDEST = 460, 600, 1068
ONE_ROW, NOTE = 140, 24
HEIGHTS = 456, 510, 580, 720  # The first is all that a slide has.
RESULT_LENGTHS = 12, 8, 5, 3  # in characters, the longest that there is room for
UNTOUCHED, FREED = Look(PAPER, MUTED, 1.5), Look(PAPER, FAINT, 1.5, (3, 3), MUTED)
ON_TOP, FINISHED = RUNNING._replace(width=2.5), Look(PALE_BLUE, BLUE, 1.5)
WRONG, WRONG_RESULT = FAILED._replace(width=2.5, dashes=()), Look(RED, ink=PAPER)
NAMES = {
    WAITING: "waiting",
    ON_TOP: "running",
    FINISHED: "done",
    DONE: "result",
    WRONG: "wrong",
    FAILED: "failed",
    FREED: "gone",
}


class LinkedPanel(Panel):
    name, title = "data", "Linked data"

    def suits(self, story: Story) -> bool:
        return bool(story.nodes)

    def is_tall(self, story: Story) -> bool:
        """All but a single row are."""
        return (
            len(story.fitting.within(WIDEST, ONE_ROW).outlines) < len(story.nodes)
            or story.fitting.spacings[0].down
        )

    def width(self, story: Story) -> float:
        if not self.is_tall(story) and "tree" not in story.panels:
            return WIDEST
        wanted = story.fitting.within(WIDEST, HEIGHTS[0]).width + 4 * NOTE
        return min(WIDEST_TALL if self.is_tall(story) else WIDEST, max(NARROWEST, wanted))

    def height(self, story: Story, width: float) -> float:
        legend = _legend_height(width)
        choices = [story.fitting.within(width, most - legend) for most in HEIGHTS]
        shows_all = [each for each in choices if len(each.outlines) == len(story.nodes)]
        return (shows_all or choices)[0].height + legend

    def least_height(self, story: Story) -> float:
        return self.height(story, self.width(story))

    def draw(self, scene: Scene, box: Box, story: Story) -> None:
        area = box.inset(bottom=_legend_height(box.width))
        places = story.fitting.within(area.width, area.height + 0.01)
        note = story.nodes.key()
        if len(places.outlines) < len(story.nodes):
            note = f"{len(places.outlines)} of {len(story.nodes):,} nodes. {note}"
        note = fit(note, box.width - measure(self.title, HEADING) - NOTE, RIGHT)
        scene.write((box.right, box.y - TITLE + TITLE_MIDDLE), note, RIGHT, QUIET)
        progress = Progress(Picture(scene, area, places, story.fitting.faces), story)
        for step, moment in enumerate(story.moments):
            progress.show(step, moment)
        progress.picture.finish()
        for index, step in reversed(story.first_moments.items()):
            for node in progress.faces.keys() & progress.nodes_of[index]:
                scene.links[progress.picture.groups[node]["box", 0]] = step
        entries = [(name, look) for look, name in NAMES.items() if look in progress.looks_used]
        draw_legend(scene, box, entries, Box(box.x, box.bottom - NOTE, box.width, NOTE))


def _legend_height(width: float) -> float:
    return NOTE if width >= WIDEST_TALL else 2 * NOTE


class Progress:
    """Follows the story, and redraws each node whose values, calls or arrows have changed."""

    def __init__(self, picture: Picture, story: Story) -> None:
        self.picture, self.story = picture, story
        self.faces = {node: story.fitting.faces[node] for node in picture.outlines}
        self.nodes_of = {
            index: nodes_of(story.calls[index], story) for index in story.outline.order
        }
        self.ends: dict[int, list[tuple[int, int]]] = defaultdict(list)  # a node's (step, call)s
        for index, nodes in self.nodes_of.items():
            for node in nodes if (end := story.calls[index].last_step) is not None else ():
                self.ends[node].append((end or 0, index))
        self.ends = {node: sorted(self.ends[node]) for node in self.faces}
        self.times = {node: list(faces) for node, faces in self.faces.items()}
        self.results: dict[int, Box] = {}  # the place for each node's
        for node, ends in self.ends.items():
            texts = [[self._result(index, room) for _, index in ends] for room in RESULT_LENGTHS]
            if any(texts[0]):
                widths = [max(measure(it, NODE) for it in each) + 2 * TAG_PADDING for each in texts]
                self.results[node] = picture.place_for_result(
                    node, widths, [*self.results.values()]
                )
        self.states: dict[int, tuple[Face, Look, int | None, Face]] = {}
        self.names: dict[tuple[int, Hashable], str] = {}
        self.looks_used: set[Look] = set()

    def show(self, step: int, moment: Moment) -> None:
        time, has_changed = time_of(moment, self.story), False
        on_the_stack = {node: WAITING for it in moment.frames for node in self.nodes_of[it.call]}
        running = self.nodes_of[moment.frames[-1].call] if moment.frames else []
        on_the_stack |= dict.fromkeys(running, ON_TOP)
        for node, times in self.times.items():
            if count := bisect_right(times, time):
                face = self.faces[node][times[count - 1]]
                look, ended = self._standing(node, moment, on_the_stack.get(node))
                if time >= (self.story.nodes[node].freed or time + 1):
                    face, look, ended = Face(face.text, {}), FREED, None
                before = self.states[node][0] if node in self.states else face
                if (face, look, ended, before) != self.states.get(node):
                    self.states[node], has_changed = (face, look, ended, before), True
                    self.picture.show(step, node, self._marks(node, face, look, ended, before))
        names = {at: it for at, it in pointers(moment, self.story).items() if at[0] in self.faces}
        if has_changed or names != self.names:
            self.names = names
            self._show_names(step)

    def _standing(self, node: int, moment: Moment, look: Look | None) -> tuple[Look, int | None]:
        """A node's look, and the call whose result it shows."""
        count = bisect_right(self.ends[node], moment.index, key=lambda end: end[0])
        end, index = self.ends[node][count - 1] if count else (-1, None)
        if index is None or (look and end != moment.index):
            return look or UNTOUCHED, None
        if self.story.options.judged.get(index) is False:
            return WRONG, index
        return (look or FINISHED, index) if self.story.calls[index].returned else (FAILED, None)

    def _marks(self, node: int, face: Face, look: Look, ended: int | None, before: Face) -> Marks:
        marks = self.picture.node(node, face, look, before)
        self.looks_used.add(look)
        if ended is not None and node in self.results:
            place = self.results[node]
            text = self._result(ended, int((place.width - TAG_PADDING) / NODE.advance))
            if text:
                marks["result", 0] = tag(place, text, WRONG_RESULT if look == WRONG else DONE)
                self.looks_used.add(DONE)
        return marks

    def _show_names(self, step: int) -> None:
        states, routes = self.states, self.picture.routes
        taken = [
            place
            for node, place in self.results.items()
            if node in states and states[node][2] is not None
        ]
        lines = [
            routes[node, key, cell.target]
            for node, (face, *_) in states.items()
            for key, cell in face.cells.items()
            if cell.target in self.faces
        ]
        self.picture.show(step, "names", self.picture.names(self.names, taken, lines))

    def _result(self, index: int, room: int) -> str:
        """What a call returned, in so many characters. Node(24) gives up its name first."""
        value = self.story.calls[index].returned
        if value is None or self.story.captions.has_no_value(index):
            return ""
        text = value.brief
        if value.has_fields and len(text) > room:
            text = "…" + text.removeprefix(value.made_by.__name__)
            text = text if len(text) <= room else "…"
        return fit(text, room * NODE.advance, NODE)
