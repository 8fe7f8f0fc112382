"""The call stack, as a pile of frames with the running one on top."""

from functools import lru_cache

from hanoi_edu.scene.marks import Box, Point, Track, rounded
from hanoi_edu.scene.scene import Scene
from hanoi_edu.scene.style import (
    CODE,
    FAILED,
    MUTED,
    PAPER,
    RIGHT,
    RUNNING,
    WAITING,
    Look,
    columns,
    fit,
    measure,
)
from hanoi_edu.scene.text import plural
from hanoi_edu.tracing import Snapshot, Step, Variables, shorten_value
from hanoi_edu.viewer.labels import RECEIVERS
from hanoi_edu.viewer.panel import Panel
from hanoi_edu.viewer.story import Frames, Moment, Story

TALL, LEAST_TALL, SHORT, LEAST_SHORT = 54, 46, 30, 21  # frames of two rows, and of one
ROW, PADDING, GAP = 21, 8, 3
NARROWEST, WIDEST, ROOM_FOR_STATUS, USUAL_HEIGHT = 340, 490, 196, 232
SAMPLE = 50  # calls from which the panel's width is judged
FIRST_FRAMES = 3  # that stay in sight when the middle of the pile is left out
ON_TOP, LEFT_OUT = RUNNING._replace(width=2.5), WAITING._replace(fill=None, dashes=(3, 3))
EMPTY = Look(PAPER, MUTED, 1.5)
WITH_VALUE = {"return": "returns", "back": "gets back", "yield": "yields"}
WITHOUT_VALUE = {"return": "returns", "raise": "fails"}


class StackPanel(Panel):
    name, title = "stack", "Call stack"
    stretches = False

    def width(self, story: Story) -> float:
        longest = max(columns(story.names[index]) for index in story.told[:SAMPLE])
        return min(WIDEST, max(NARROWEST, ROOM_FOR_STATUS + CODE.advance * longest))

    def height(self, story: Story, width: float) -> float:
        return min(USUAL_HEIGHT, LEAST_TALL * story.depth)

    def most_height(self, story: Story) -> float:
        return TALL * story.depth

    def draw(self, scene: Scene, box: Box, story: Story) -> None:
        if not story.options.blank:
            scene.follow(story.moments, Pile(scene, box, story).show)
            return
        pitch = min(TALL, box.height / story.depth)
        for level in range(story.depth):
            middle = box.centre[0], box.bottom - pitch * (level + 0.5)
            scene.add(middle, rounded(box.width, pitch - min(GAP, pitch / 4)), look=EMPTY)


class Pile:
    """Shows the frames. All have a second row if there is room, or else only the running one."""

    def __init__(self, scene: Scene, box: Box, story: Story) -> None:
        self.story, self.box, self.steps = story, box, story.run.steps
        deepest = max(len(moment.frames) for moment in story.moments)
        self.roomy = deepest * LEAST_TALL <= box.height
        room = box.height if self.roomy else box.height - ROW
        self.pitch = min(TALL if self.roomy else SHORT, max(LEAST_SHORT, room / deepest))
        self.cards = []
        for level in range(min(deepest, int(room / self.pitch + 0.01))):
            place = Box(box.x, box.bottom - self.pitch * (level + 1), box.width, self.pitch)
            self.cards.append(Card(scene, place, self.roomy))
        height = self.pitch if self.roomy else self.pitch + ROW
        self.top_card = Card(scene, Box(box.x, box.bottom - height, box.width, height), True)
        self.before: Frames = ()
        self.variables: Variables = ()  # that the top card shows
        self.returned: int | None = None  # the call that has just handed a value back
        self.written: dict[Variables, str] = {}
        self.elsewhere = set(RECEIVERS)
        if "data" in story.panels:
            self.elsewhere |= {value.name for value in story.shared}

    def show(self, step: int, moment: Moment) -> None:
        frames, before = moment.frames, self.before
        if not frames:
            self._show_below_the_top(step, frames, before)
            self.top_card.hide(step)
            return
        frame = frames[-1]
        variables = frame.variables
        if self.steps[moment.index] is not frame:  # A folded helper may be changing them.
            variables = tuple(pair for pair in variables if pair[1].frozen)
        if not before or frame.call != before[-1].call or moment.index > self.story.last_told:
            self._show_below_the_top(step, frames, before)
        elif variables is self.variables and not frame.value and not before[-1].value:
            return  # The commonest step changes nothing here.
        self._show_running(step, frame, variables)
        self.before, self.variables = frames, variables
        self.returned = frame.call if frame.kind == "return" else moment.hit

    def _show_below_the_top(self, step: int, frames: Frames, before: Frames) -> None:
        depth, cards = len(frames), self.cards
        top = max(0, min(depth, len(cards)) - 1)
        for card in cards[top : len(before) - 1] if before else ():
            card.hide(step)
        self.top_card.raise_by(step, self.pitch * top)
        left_out = depth - top if depth > len(cards) else 0
        gap = min(FIRST_FRAMES, top // 2) if left_out else None
        was_whole = len(before) <= len(cards) and not self.story.repeat
        for level in reversed(range(top)):
            place = level if gap is None or level < gap else level + left_out - 1
            if level == gap:
                cards[level].fill(step, LEFT_OUT, f"… {plural(left_out, 'more frame')}")
            elif was_whole and not left_out and _is_as_before(place, frames, before):
                break  # This frame is as it was, and so are those below it.
            else:
                self._show_waiting(step, cards[level], frames[place], frames[place + 1].call)

    def _show_running(self, step: int, frame: Step, variables: Variables) -> None:
        story, card = self.story, self.top_card
        left = self._left_to_do(frame) if frame.kind == "back" else None
        is_failing = frame.kind == "raise" or (story.repeat and frame.call == story.repeat[1])
        status = self._status(frame) if frame.value else "running"
        details = self._details(frame, variables, left, card.width)
        card.fill(step, FAILED if is_failing else ON_TOP, story.names[frame.call], status, details)

    def _left_to_do(self, frame: Step) -> str | None:
        """Its statement with the value that has just come back, unless a variable now holds it."""
        if self.returned is None:
            return None
        waited = self.story.run.steps[self.story.calls[self.returned].first_step - 1]
        left = self.story.pending.text(waited.variables, self.returned, is_back=True)
        return left if left and left.startswith(("return ", "if ", "while ")) else None

    def _show_waiting(self, step: int, card: "Card", frame: Step, inner: int) -> None:
        story, name = self.story, self.story.names[frame.call]
        left = story.pending.text(frame.variables, inner)
        status, details = f"resumes at line {frame.line}", ""
        if self.roomy:
            steady = story.pending.steady(frame.variables, inner)
            details = self._details(frame, steady, left, card.width)
        elif left and _beside(name, left, card.width) == name:
            status = left
        if _beside(name, status, card.width) != name:
            status = f"line {frame.line}"
        is_repeated = story.repeat == (frame.call, story.moments[step].frames[-1].call)
        card.fill(step, FAILED if is_repeated else WAITING, name, status, details)

    def _details(self, frame: Step, variables: Variables, left: str | None, width: float) -> str:
        """What the frame has left to do and its other variables, or else all of its variables."""
        if left is None:
            if variables not in self.written:
                own = [_assignment(pair) for pair in variables if pair[0] not in self.elsewhere]
                self.written[variables] = _fitted(own, width)
            return self.written[variables]
        variables = tuple(pair for pair in variables if pair[0] not in self.elsewhere)
        call = self.story.calls[frame.call]
        arguments = set(zip(call.parameters, call.given, strict=True))
        others = " ".join(_assignment(pair) for pair in variables if pair not in arguments)
        both = f"{left}   {others}".rstrip()
        return both if measure(both, CODE) <= width else fit(left, width, CODE)

    def _status(self, frame: Step) -> str:
        source = self.returned if frame.kind == "back" else frame.call
        is_silent = frame.value == "None" and (
            source is None or self.story.captions.has_no_value(source)
        )
        if frame.kind in WITH_VALUE and not is_silent:
            value = shorten_value(frame.value, len(frame.value))
            return fit(f"{WITH_VALUE[frame.kind]} {value}", self.box.width / 2)
        return WITHOUT_VALUE.get(frame.kind, "running")


class Card:
    """One place in the pile."""

    def __init__(self, scene: Scene, box: Box, roomy: bool) -> None:
        self.scene, self.width = scene, box.width - 2 * PADDING
        y = box.centre[1] - ROW / 2 if roomy else box.centre[1]
        gap = GAP if box.height >= LEAST_TALL else 1
        card = scene.add(box.centre, rounded(box.width, box.height - gap))
        card.shown = False
        name = scene.write((box.x + PADDING, y), "", CODE)
        status = scene.write((box.right - PADDING, y), "", RIGHT)
        self.marks = [card, name, status]
        self.look, self.shown = scene.track(card, "look"), scene.track(card, "shown")
        self.name, self.status = scene.track(name, "text"), scene.track(status, "text")
        self.look_now: Look | None = None  # while it is shown
        self.details = None
        if roomy:
            self.marks.append(scene.write((box.x + PADDING, y + ROW), "", CODE))
            self.details = scene.track(self.marks[-1], "text")
        self.places: dict[float, list[tuple[Track, Point]]] = {}  # by rise; each worked out once

    def raise_by(self, step: int, rise: float) -> None:
        if rise not in self.places:
            self.places[rise] = [
                (self.scene.track(mark, "at"), (mark.at[0], round(mark.at[1] - rise, 1)))
                for mark in self.marks
            ]
        for track, place in self.places[rise]:
            track.set(step, place)

    def fill(self, step: int, look: Look, name: str, status: str = "", details: str = "") -> None:
        if look is not self.look_now:
            self.look_now = look
            self.shown.set(step, True)
            self.look.set(step, look)
        self.name.set(step, _beside(name, status, self.width))
        self.status.set(step, status)
        if self.details:
            self.details.set(step, details)

    def hide(self, step: int) -> None:
        self.look_now = None
        self.shown.set(step, False)
        self.name.set(step, "")
        self.status.set(step, "")
        if self.details:
            self.details.set(step, "")


def _is_as_before(place: int, frames: Frames, before: Frames) -> bool:
    if place + 1 >= len(before) or frames[place] is not before[place]:
        return False
    return frames[place + 1].call == before[place + 1].call


@lru_cache(1024)
def _beside(name: str, status: str, width: float) -> str:
    return fit(name, width - measure(status) - PADDING, CODE)


def _assignment(pair: tuple[str, Snapshot]) -> str:
    return f"{pair[0]}={pair[1].brief}"


def _fitted(assignments: list[str], width: float) -> str:
    """Join as many as fit. The last ones win, since the call's name shows the arguments."""
    room = int(width / CODE.advance)
    parts = [shorten_value(text, room - len("… ")) for text in assignments]
    text = " ".join(parts)
    while len(parts) > 1 and columns(text) > room:
        parts.pop(0)
        text = " ".join(["…", *parts])
    return fit(text, width, CODE)
