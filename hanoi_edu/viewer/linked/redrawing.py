"""Follows a story, and redraws each node whose values, arrows or calls have changed."""

from bisect import bisect_right
from collections.abc import Hashable
from typing import NamedTuple

from hanoi_edu.scene import style
from hanoi_edu.scene.marks import Box
from hanoi_edu.scene.style import DONE, FAILED, MUTED, NODE, PAPER, WAITING, Look, fit, measure
from hanoi_edu.viewer.linked.nodes import Face
from hanoi_edu.viewer.linked.picture import TAG_PADDING, Picture, tag
from hanoi_edu.viewer.linked.pointers import nodes_of, pointers, time_of
from hanoi_edu.viewer.story import Moment, Story

RESULT_LENGTHS = 14, 8, 5, 3  # in characters, the longest that there is room for
UNTOUCHED, FREED = Look(PAPER, MUTED, 1.5), Look(PAPER, style.FAINT, 1.5, (3, 3), MUTED)
ON_TOP, FINISHED = style.RUNNING._replace(width=2.5), Look(style.PALE_BLUE, style.BLUE, 1.5)
WRONG, WRONG_RESULT = FAILED._replace(width=2.5, dashes=()), Look(style.RED, ink=PAPER)
NAMES = {
    WAITING: "waiting",
    ON_TOP: "running",
    FINISHED: "done",
    DONE: "returned",
    WRONG: "wrong",
    FAILED: "failed",
    FREED: "gone",
}


class Drawn(NamedTuple):
    face: Face
    look: Look
    result: str


class Redrawer:
    def __init__(self, picture: Picture, story: Story) -> None:
        self.picture, self.story = picture, story
        self.faces = {node: story.fitting.faces[node] for node in picture.outlines}
        self.first_faces = {node: faces[min(faces)] for node, faces in self.faces.items()}
        self.nodes_of: dict[int, set[int]] = {}  # by call
        self.ends: dict[int, list[tuple[int, int]]] = {node: [] for node in self.faces}
        for index in story.outline.order:
            call = story.calls[index]
            self.nodes_of[index] = self.faces.keys() & nodes_of(index, story)
            for node in self.nodes_of[index]:
                if call.last_step is not None:
                    self.ends[node].append((call.last_step, index))
        for ends in self.ends.values():
            ends.sort()
        self.results = self._places_for_results()
        changes = [(time, node) for node, faces in self.faces.items() for time in faces]
        changes += [(time, node) for node in self.faces if (time := story.nodes[node].freed)]
        self.changes_to_come = sorted(changes, reverse=True)
        self.now: dict[int, Face] = {}
        self.unsettled: set[int] = set()  # the nodes to look at again at the next step
        self.drawn: dict[int, Drawn] = {}
        self.names: dict[tuple[int, Hashable], str] = {}
        self.looks_used: set[Look] = set()

    def _places_for_results(self) -> dict[int, Box]:
        """Give each node's tag its least room first, and then widen those that can be."""
        widths = {}
        for node, ends in self.ends.items():
            texts = [[self._result(index, room) for _, index in ends] for room in RESULT_LENGTHS]
            if any(texts[0]):
                longest = [max(measure(text, NODE) for text in each) for each in texts]
                widths[node] = [width + 2 * TAG_PADDING for width in longest]
        places: dict[int, Box] = {}
        for tries in slice(-1, None), slice(None):
            for node in widths:
                taken = [place for other, place in places.items() if other != node]
                places[node] = self.picture.place_for_result(node, widths[node][tries], taken)
        return places

    def show(self, step: int, moment: Moment) -> None:
        time = time_of(moment, self.story)
        running = self.nodes_of[moment.frames[-1].call] if moment.frames else set()
        touched = set(running)
        if moment.hit is not None or moment.index > self.story.last_told:
            touched |= self.drawn.keys()
        while self.changes_to_come and self.changes_to_come[-1][0] <= time:
            when, node = self.changes_to_come.pop()
            self.now[node] = self.faces[node].get(when) or self.now[node]
            touched.add(node)
        stale, self.unsettled = touched | self.unsettled, touched
        before = dict(self.drawn)
        for node in [node for node in self.now if node in stale]:
            now = self._as_it_is(node, moment, node in running)
            # The last picture marks each arrow that the run has moved, and not only the latest.
            earlier = self.drawn.get(node, now).face if moment.frames else self.first_faces[node]
            self._redraw(step, node, now, earlier)
        names = {at: it for at, it in pointers(moment, self.story).items() if at[0] in self.faces}
        if names != self.names or self.drawn != before:
            self.names = names
            self._show_names(step)

    def _as_it_is(self, node: int, moment: Moment, is_running: bool) -> Drawn:
        story, time = self.story, time_of(moment, self.story)
        face = self.now[node]
        if time >= (story.nodes[node].freed or time + 1):
            return Drawn(Face(face.text, {}), FREED, "")
        count = bisect_right(self.ends[node], moment.index, key=lambda end: end[0])
        end, index = self.ends[node][count - 1] if count else (-1, None)
        if not is_running and any(node in self.nodes_of[frame.call] for frame in moment.frames):
            return Drawn(face, WAITING, "")
        if index is None or (is_running and end != moment.index):
            return Drawn(face, ON_TOP if is_running else UNTOUCHED, "")
        look = ON_TOP if is_running else FINISHED
        if story.options.judged.get(index) is False:
            look = WRONG
        elif story.calls[index].returned is None:
            look = FAILED
        room = (
            (self.results[node].width - TAG_PADDING) / NODE.advance if node in self.results else 0
        )
        return Drawn(face, look, self._result(index, int(room)))

    def _redraw(self, step: int, node: int, now: Drawn, earlier: Face) -> None:
        marks = self.picture.node(node, now.face, now.look, earlier)
        if now.result:
            look = WRONG_RESULT if now.look == WRONG else DONE
            marks["result", 0] = tag(self.results[node], now.result, look)
            self.looks_used.add(look)
        self.looks_used.add(now.look)
        self.drawn[node] = now
        self.picture.show(step, node, marks)

    def _show_names(self, step: int) -> None:
        taken = [self.results[node] for node, drawn in self.drawn.items() if drawn.result]
        lines = [
            self.picture.routes[node, key, cell.target]
            for node, drawn in self.drawn.items()
            for key, cell in drawn.face.cells.items()
            if cell.target in self.faces
        ]
        self.picture.show(step, "names", self.picture.names(self.names, taken, lines))

    def _result(self, index: int, room: int) -> str:
        """What a call returned, in so many characters. A node goes by the text in its box."""
        story, call = self.story, self.story.calls[index]
        value = call.returned
        if value is None or story.captions.has_no_value(index):
            return ""
        texts = [value.as_result]
        if value.identity in story.nodes:  # Without its sign, it would pass for a name.
            name = story.nodes.face(value).text or value.brief
            texts = [f"↩ node {name}", f"↩({name})", "↩…"]
            if story.nodes[value.identity].states[0].time > story.run.steps[call.first_step].time:
                texts = [f"↩ new {name}", "↩new", "↩…"]  # A copy must not pass for its original.
        fitting = (text for text in texts if len(text) <= room)
        return fit(next(fitting, texts[-1]), room * NODE.advance, NODE)
