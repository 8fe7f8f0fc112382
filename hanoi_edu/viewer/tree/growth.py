"""The call tree. Each row's boxes are as large as it allows, and the active path lies over them."""

from itertools import groupby

from hanoi_edu.scene.marks import Box, Point
from hanoi_edu.scene.scene import Scene
from hanoi_edu.scene.style import (
    FAILED,
    FAINT,
    MUTED,
    NOT_YET,
    PAPER,
    PATH_LINE,
    RUNNING,
    THIN_LINE,
    WAITING,
    Look,
)
from hanoi_edu.viewer.layout import TITLE
from hanoi_edu.viewer.story import Frames, Moment, Story
from hanoi_edu.viewer.tree.boxes import LEAST_PITCH, LINE, PADDING, TWO_LINES, Texts, Tier
from hanoi_edu.viewer.tree.nodes import Node, PathNode
from hanoi_edu.viewer.tree.shape import across, depth_of
from hanoi_edu.viewer.tree.states import WRONG

MOST_PITCH = 84
FINEST = 7  # Boxes closer than this share one mark.
EMPTY, SPECK = Look(PAPER, MUTED, 1.5), Look(FAINT)
EDGE = Look(edge=MUTED, width=1.2)


class Tree:
    def __init__(self, scene: Scene, box: Box, story: Story, looks: dict[int, Look]) -> None:
        self.scene, self.story, self.looks = scene, story, looks
        self.has_a_path = scene.length > 1  # A still shows only how each call ended.
        self.before: Frames = ()
        self.texts = Texts(story, story.told)
        self.levels: list[list[int]] = [[] for _ in range(depth_of(story))]
        xs = across(story, box)
        for index in sorted(story.told, key=xs.__getitem__):
            self.levels[story.calls[index].depth - 1].append(index)
        self.pitch = _pitch(box.height, len(self.levels))
        # Two trees side by side share a scale, but not at the cost of this one's labels.
        self.pitch = min(self.pitch, max(LEAST_PITCH, _pitch(box.height, story.depth_beside)))
        self.tiers = self.texts.tiers(self.levels, xs, box, self.pitch)
        top = box.y + max(self.tiers[0].height, LINE) / 2 + 2
        self.spots = {
            index: (round(x, 1), round(top + self.pitch * (story.calls[index].depth - 1), 1))
            for index, x in xs.items()
        }
        self.edges = {index: self._edge(index) for index in story.told}
        is_crowded = any(tier.form is None for tier in self.tiers)
        scene.line(*self.edges.values(), look=THIN_LINE if is_crowded else EDGE)
        links = [scene.add((0, 0), box.corners, look=PATH_LINE) for _ in self.levels]
        self.nodes: dict[int, Node] = {}
        self.squares: dict[int, Node] = {}
        for level, tier in zip(self.levels, self.tiers, strict=True):
            self._add_row(level, tier)
        self.path = [
            PathNode(scene, self.texts.enlarged(tier, level, self.pitch), link)
            for tier, level, link in zip(self.tiers, self.levels, links, strict=True)
        ]

    def show(self, step: int, moment: Moment) -> None:
        story, frames, before = self.story, moment.frames, self.before
        if moment.hit is not None:
            self._end(step, moment.hit, "return")
        if moment.event is not None and moment.event == story.subject.final_event:
            self._mark_the_blamed_call(step, frames)
        if moment.index > story.last_told:  # The run has left the part that is drawn.
            frames = ()
            if story.run.stopped or story.run.error:
                self._catch_up(step, moment.index)
        elif frames[-1].leaves:
            self._end(step, frames[-1].call, frames[-1].kind)
        elif before and frames[-1].call == before[-1].call and not before[-1].leaves:
            return
        elif story.run.stopped and frames[-1].call in self.nodes:
            self._begin(step, frames[-1].call)
        if self.has_a_path:
            self._move_the_path(step, before, frames)
        self.before = frames

    def _mark_the_blamed_call(self, step: int, frames: Frames) -> None:
        """The story ends at a broken rule, before the call at fault has had time to return."""
        for frame, node in zip(frames, self.path, strict=False):
            if frame.call == self.story.options.open_on:
                node.set(step, WRONG, self.texts.after(frame.call, node.tier))

    def _edge(self, index: int) -> tuple[Point, ...]:
        """From the bottom of the caller's box to the top of this one, so that no box hides it."""
        call = self.story.calls[index]
        if call.parent is None:
            return ()
        (x, y), (callers_x, callers_y) = self.spots[index], self.spots[call.parent]
        above, own = self.tiers[call.depth - 2], self.tiers[call.depth - 1]
        start = callers_x, round(callers_y + above.height / 2, 1)
        return start, (x, round(y - own.height / 2, 1))

    def _add_row(self, level: list[int], tier: Tier) -> None:
        options = self.story.options
        for _, neighbours in groupby(level, lambda index: self.spots[index][0] // FINEST):
            crowd = list(neighbours)
            (left, y), (right, _) = self.spots[crowd[0]], self.spots[crowd[-1]]
            index = crowd[-1]  # A shared mark belongs to the last of its calls.
            wide = tier._replace(width=round(tier.width + right - left, 1))
            look = NOT_YET if tier.width > FINEST + 2 else SPECK
            text = self.texts.before(index, tier)
            if options.ask:
                text = tuple("" for _ in text)
            place = (left + right) / 2, y
            node = Node(self.scene, place, wide, is_square=tier.width <= FINEST)
            node.begin_as(EMPTY if options.blank else look, text)
            self.nodes[index] = node
            if self.looks[index] == WRONG:  # Its square covers the round box once it has ended.
                self.squares[index] = Node(self.scene, place, wide, is_square=True)
                self.squares[index].begin_as(WRONG, self.texts.after(index, tier), shown=False)
            if crowd[0] in self.story.first_moments:
                self.scene.links[node.box] = self.story.first_moments[crowd[0]]

    def _catch_up(self, step: int, reached: int) -> None:
        for index in self.nodes:
            last = self.story.calls[index].last_step
            if last is not None and last <= reached:
                self._end(step, index, "return" if self.story.calls[index].returned else "raise")

    def _begin(self, step: int, index: int) -> None:
        """In a run that is stopped, a call may be left waiting for good."""
        tier = self.tiers[self.story.calls[index].depth - 1]
        if not self.story.options.blank:
            self.nodes[index].set(step, WAITING, self.texts.before(index, tier))

    def _end(self, step: int, index: int, kind: str) -> None:
        if index in self.nodes and not self.story.options.blank:
            tier = self.tiers[self.story.calls[index].depth - 1]
            if index in self.squares and kind != "yield":
                self.squares[index].show(step, True)
            if kind == "return":
                self.nodes[index].set(step, self.looks[index], self.texts.after(index, tier))
            else:
                look = FAILED if kind == "raise" else WAITING
                self.nodes[index].set(step, look, self.texts.before(index, tier))

    def _move_the_path(self, step: int, before: Frames, frames: Frames) -> None:
        kept = min(len(before), len(frames))
        while kept and before[kept - 1].call != frames[kept - 1].call:
            kept -= 1
        for node in self.path[len(frames) : len(before)]:
            node.leave(step)
        for level in range(max(kept - 1, 0), min(len(frames), len(self.path))):
            frame, node = frames[level], self.path[level]
            if level >= kept:
                node.arrive(step, self.spots[frame.call], self.edges[frame.call])
            look = RUNNING if frame is frames[-1] else WAITING
            if frame.kind != "return":
                node.set(step, look, self.texts.before(frame.call, node.tier))
            else:
                look = WRONG if self.looks[frame.call] == WRONG else look
                node.set(step, look, self.texts.after(frame.call, node.tier))


def _pitch(height: float, levels: int) -> float:
    """The distance between rows."""
    gaps = max(levels - 1, 1)
    roomy = min(MOST_PITCH, (height - TWO_LINES) / gaps)
    return roomy if roomy >= TWO_LINES + PADDING else min(TWO_LINES, (height - TITLE) / gaps)
