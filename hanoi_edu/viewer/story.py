"""A run as a list of moments: who is on the stack, what has just happened, and a sentence."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest
from typing import Any

from hanoi_edu.errors import BadValue
from hanoi_edu.scene.text import plural
from hanoi_edu.tracing import Step, Trace, describe_error
from hanoi_edu.viewer.captions import Captions
from hanoi_edu.viewer.code_rows import Line, listing
from hanoi_edu.viewer.labels import Labels
from hanoi_edu.viewer.linked.fitting import Fitting
from hanoi_edu.viewer.linked.nodes import Nodes
from hanoi_edu.viewer.outline import Outline
from hanoi_edu.viewer.panel import Subject
from hanoi_edu.viewer.pending import Pending
from hanoi_edu.viewer.sharing import SharedValue, shared_values

FIRST_CALLS, FIRST_STEPS = 7, 200  # that are shown of a run that was stopped
MOST_CALLS_BEFORE_A_REPEAT = 300
ENTERING = ("call", "resume")

Frames = tuple[Step, ...]  # the latest step of each call on the stack, outermost first


@dataclass(slots=True)
class Moment:
    index: int  # of its step in the trace
    frames: Frames
    sentence: str
    event: int | None = None  # the number of the subject's event
    hit: int | None = None  # a call that the cache answers


@dataclass(frozen=True)
class ViewOptions:
    """How a run is to be told."""

    subject: Subject = field(default_factory=Subject)
    helpers: bool = False  # whether calls that are no part of the recursion are shown too
    judged: Mapping[int, bool] = field(default_factory=dict)  # whether a call's answer was right
    open_on: int | None = None  # the call at whose end the picture opens
    ask: bool | str = False
    hints: bool = False  # whether a caption may suggest one of the options of `watch`
    blank: bool = False  # whether the boxes of the tree or the stack stay empty, for a worksheet


class Story:
    def __init__(
        self, run: Trace, options: ViewOptions | None = None, every_line: bool = True
    ) -> None:
        if not run.calls:
            why = "it is built in, or its answer came from a cache"
            if run.error:
                why = describe_error(run.error)
            raise BadValue(f"There is nothing to show, because no line of the function ran: {why}")
        self.run, self.options = run, options or ViewOptions()
        self.subject = self.options.subject
        keep = [] if self.options.open_on is None else [self.options.open_on]
        self.outline = Outline(run, self.options.helpers, keep)
        self.calls = self.outline.calls
        self.labels = Labels(run, self.outline)
        self.names = Names(self.labels)
        self.captions = Captions(run, self.outline, self.labels, self.names)
        self.ran = [index for index in self.outline.order if index < len(run.calls)]
        self.depth = max(self.calls[index].depth for index in self.ran)
        self.repeat = self._repeat()
        self.last_told = self._last_step_told()
        self.told = [i for i in self.outline.order if self.calls[i].first_step <= self.last_told]
        self.moments = self._tell(every_line)
        self.depth_beside = 0  # of a run that this one is compared with, on the same scale
        self.panels: list[str] = []  # the names of those on show, so that none repeats another

    @cached_property
    def pending(self) -> Pending:
        return Pending(self.run, self.outline)

    @cached_property
    def first_moments(self) -> dict[int, int]:
        """For each call, the number of the moment at which it first runs."""
        found: dict[int, int] = {}
        for step, moment in enumerate(self.moments):
            if moment.hit is not None:
                found[moment.hit] = step
            elif moment.frames:
                found.setdefault(moment.frames[-1].call, step)
        return found

    @cached_property
    def listing(self) -> list[Line]:
        return listing([self.calls[members[0]].code for members in self.outline.families.values()])

    @cached_property
    def nodes(self) -> Nodes:
        return Nodes(self.run, [self.calls[index] for index in self.outline.order])

    @cached_property
    def fitting(self) -> Fitting:
        calls = [self.calls[index] for index in self.told]
        used = [it.identity for call in calls for it in (*call.given, call.returned) if it]
        return Fitting(self.nodes, [node for node in used if node in self.nodes])

    @cached_property
    def shared(self) -> list[SharedValue]:
        return shared_values(self.run, self.outline, self.labels, self.nodes)

    @property
    def is_loop(self) -> bool:
        lines = [step.line for step in self.run.steps[:FIRST_STEPS] if step.call == 0]
        return len(self.ran) == 1 and len(set(lines[1:-1])) < len(lines[1:-1])

    def summary(self, name: str = "") -> str:
        name = name or self.labels.as_called(0)
        if self.run.stopped:
            return f"{name}: stopped after {plural(len(self.ran), 'call')}, depth {self.depth}"
        return f"{name}: {self.captions.count_of_calls()}, depth {self.depth}"

    def value(self, name: str, moment: Moment) -> Any:
        """A copy of a variable or of shared data at a moment, or None if it is not known whole."""
        step = self.run.steps[min(moment.index, len(self.run.steps) - 1)]
        own = step.variables if moment.frames and step.call in self.outline.members else ()
        snapshot = dict(step.shared + own).get(name)
        return snapshot.rebuild() if snapshot and snapshot.whole else None

    def step_showing(self, index: int) -> int:
        """The number of the first moment at or after this step of the trace."""
        return bisect_left(self.moments, index, key=lambda moment: moment.index)

    def keep_only_events(self) -> None:
        events = [moment for moment in self.moments[1:] if moment.event is not None]
        self.moments = [self.moments[0], *events]

    def _repeat(self) -> tuple[int, int] | None:
        """In a run that went too deep, the first call that repeats one on the stack, and that."""
        if not self.run.stopped or self.run.limit not in ("depth", "stack", "input"):
            return None
        pair = self.run.first_repeat() or self.run.first_repeat(with_shared_data=False)
        if pair is None or self.calls.index(pair[1]) > MOST_CALLS_BEFORE_A_REPEAT:
            return None
        return self.calls.index(pair[0]), self.calls.index(pair[1])

    def _last_step_told(self) -> int:
        last = len(self.run.steps) - 1
        if self.repeat:
            return self.calls[self.repeat[1]].first_step
        if self.run.stopped:
            untold = [self.calls[index].first_step - 1 for index in self.ran[FIRST_CALLS:][:1]]
            return min(last, FIRST_STEPS, *untold)
        return self.run.error_step if self.run.error and self.run.error_step >= 0 else last

    def _tell(self, every_line: bool) -> list[Moment]:
        run, members, events = self.run, self.outline.members, self.subject.events
        hits = {self.calls[i].first_step: i for i in members if i >= len(run.calls)}
        steps, describe = run.steps[: self.last_told + 1], self.captions.of_step
        moments: list[Moment] = []
        frames: Frames = ()
        for index, (step, after) in enumerate(zip_longest(steps, steps[1:])):
            kind, is_shown = step.kind, step.call in members
            if is_shown:
                frames = (frames if kind in ENTERING else frames[:-1]) + (step,)
            for event in events.get(index, ()):
                sentence = self.subject.caption(event, self.names[frames[-1].call])
                moments.append(Moment(index, frames, sentence, event))
                if event == self.subject.final_event and not run.stopped:
                    return moments
            if kind in ("line", "back"):
                # From Python 3.12 on, a comprehension's line runs again and again.
                goes_round = after and after.line == step.line and after.kind == kind == "line"
                is_plain = every_line and is_shown and not goes_round
                if index not in events and (is_plain or self._has_an_effect(index)):
                    moments.append(Moment(index, frames, describe(index, frames)))
            elif index in hits:
                sentence = self.captions.of_hit(hits[index])
                moments.append(Moment(index, frames, sentence, hit=hits[index]))
            elif is_shown and kind != "hit":
                moments.append(Moment(index, frames, describe(index, frames)))
                frames = frames if kind in ENTERING else frames[:-1]
        return self._ended(moments, frames)

    def _has_an_effect(self, index: int) -> bool:
        """Whether a step prints or changes shared data. Such a step is told, even in a helper."""
        step, before = self.run.steps[index], self.run.steps[index - 1]
        if index in self.run.printed:
            return True
        if step.kind == "back" or step.shared is before.shared:
            return False
        return self.outline.shared_at(index) != self.outline.shared_at(index - 1)

    def _ended(self, moments: list[Moment], frames: Frames) -> list[Moment]:
        run, index = self.run, self.last_told
        if self.repeat:
            return [*moments[:-1], Moment(index, frames, self.captions.of_repeat(self.repeat[1]))]
        if run.stopped:
            return moments + self._after_the_beginning()
        if run.error and run.error_step >= 0:
            failing = Moment(index, frames, self.captions.of_error(run.steps[index]))
            is_news = moments[-1].event is not None or run.steps[index].kind != "line"
            is_kept = is_news or index in run.printed or moments[-1].index != index
            moments = [*moments, failing] if is_kept else [*moments[:-1], failing]
            if max(run.printed, default=0) <= index:  # Otherwise a `finally` has more to show.
                return moments
        sentence = self.subject.ending or self.captions.of_finish(self.depth, self.options.hints)
        return [*moments, Moment(len(run.steps), (), sentence)]

    def _after_the_beginning(self) -> list[Moment]:
        """The last moments of a stopped run: its deepest stack, and the one on which it stopped."""
        last = len(self.run.steps) - 1
        frames = self._frames_at(last)
        moments = [Moment(last, frames, self.captions.of_stop(len(frames), self.options.hints))]
        deepest = next(i for i in self.ran if self.calls[i].depth == self.depth)
        index = self.calls[deepest].first_step
        if index > self.last_told and self.depth > len(frames):
            sentence = f"Later, the stack is at its deepest: {plural(self.depth, 'call')}."
            moments.insert(0, Moment(index, self._frames_at(index), sentence))
        return moments

    def _frames_at(self, index: int) -> Frames:
        frames: list[Step] = []
        for place, step in enumerate(self.run.steps[: index + 1]):
            if not step.enters:
                frames.pop()
            if not step.leaves or place == index:
                frames.append(step)
        return tuple(frames)


class Names(dict[int, str]):
    """Each call's name, made when it is first asked for."""

    def __init__(self, labels: Labels) -> None:
        self.labels = labels

    def __missing__(self, index: int) -> str:
        self[index] = self.labels.name(index)
        return self[index]
