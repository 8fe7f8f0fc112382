"""Turns the interpreter's events into the calls and steps of a Trace."""

import dis
import inspect
from collections.abc import Callable, Container
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType, FrameType, FunctionType
from typing import Any

from hanoi_edu.errors import BadType
from hanoi_edu.tracing.bindings import bindings_of
from hanoi_edu.tracing.bytecode import EVERY_LINE, lines_that_assign, what_may_change
from hanoi_edu.tracing.caches import reporting_hits, with_reporter
from hanoi_edu.tracing.guard import Guard
from hanoi_edu.tracing.ownership import is_learners_frame
from hanoi_edu.tracing.records import Call, Limits, Step, StepKind, Trace, Variables, require_limits
from hanoi_edu.tracing.shared_data import SharedData
from hanoi_edu.tracing.snapshots import Snapshot
from hanoi_edu.tracing.snapshotter import Snapshotter, describe

MOST_STARRED = 20  # arguments recorded of one *args

Argument = tuple[str, str, Any]  # the parameter, what is written before the value, the value


class NotAFunction(BadType):
    pass


def require_function(function: object) -> None:
    if not callable(function):
        raise NotAFunction(
            f"I need a function, but I was given {describe(function, 40)}. Brackets after a "
            "function's name call it, and I get only its result. Give the name alone, as in "
            "watch(factorial, 3)."
        )


def trace(
    function: Callable[..., Any], /, *args: Any, limits: Limits | None = None, **kwargs: Any
) -> Trace:
    """Run function(*args) and record it. An error or a runaway ends up in the Trace."""
    require_function(function)
    require_limits(limits)
    return Recorder(function, args, kwargs, limits or Limits()).record()


@dataclass(slots=True)
class OpenCall:
    frame: FrameType
    index: int
    changeable: dict[str, Any]  # its arguments that can change in place
    assigning: Container[int]  # the lines of its function that may give a variable a new value
    shares: list[str] | None = None  # of a function's outermost call: its names in SharedData
    variables: Variables = ()  # as last seen; steps share this tuple while it is unchanged
    seen_at: int = -1  # the table's time, while no line has assigned to them
    is_closing: bool = False  # of a generator whose values are no longer wanted


class Recorder:
    def __init__(
        self, function: Any, args: tuple[Any, ...], kwargs: dict[str, Any], limits: Limits
    ) -> None:
        self.function, self.args, self.kwargs, self.limits = function, args, kwargs, limits
        self.bindings = bindings_of(function, *args, *kwargs.values())
        self.run, self.snapshotter = Trace(), Snapshotter()
        self.shared = SharedData(self.snapshotter, self.bindings)
        self.guard = Guard(function, limits, self.follow, self.run)
        self.stack: list[OpenCall] = []
        self.paused: dict[FrameType, OpenCall] = {}
        self.on_the_stack: set[int] = set()  # the ids of the functions' code
        self.in_flight: BaseException | None = None
        self.first_raised: BaseException | None = None
        self.handed_back: list[Snapshot] = []  # what the latest call to end gave its caller

    def record(self) -> Trace:
        run = self.run
        function = with_reporter(self.function, self.note_hit)
        with reporting_hits(self.bindings, self.note_hit):
            self.guard.run(function, *self.args, **self.kwargs)
        run.owners = self.shared.owners
        self.snapshotter.look_at_all()
        self.file_printing()
        run.objects, run.end_time = self.snapshotter.histories, self.snapshotter.time
        # The guard ties this object into a cycle. Let go of the learner's frames now.
        vars(self).clear()
        self.stack = []
        return run

    def follow(self, frame: FrameType, event: str, value: Any) -> None:
        """Take one of the interpreter's events."""
        if event == "call":
            if is_a_call(frame) and is_learners_frame(frame, self.guard.namespace):
                self.enter(frame)
        elif self.stack and frame is self.stack[-1].frame:
            self.settle()
            if event == "line":
                self.add("line")
                if self.in_flight is not None:
                    self.note_where_the_error_led()
            elif event == "return":
                self.leave(frame, value)
            elif event == "exception":
                self.note_exception(value[1])

    def note_exception(self, error: BaseException) -> None:
        self.in_flight = error
        self.stack[-1].is_closing = isinstance(error, GeneratorExit)
        if self.stack[-1].is_closing:
            if self.run.steps[-1].kind == "resume":
                self.run.steps[-1].value = "close"
        elif error is not self.first_raised:
            self.first_raised, self.run.error_step = error, len(self.run.steps) - 1

    def note_where_the_error_led(self) -> None:
        """Name the error that led to this line. The end of a loop or of a generator is none."""
        if not isinstance(self.in_flight, StopIteration | GeneratorExit):
            self.run.steps[-1].value = type(self.in_flight).__name__
        self.in_flight = None

    def enter(self, frame: FrameType) -> None:
        self.in_flight = None
        self.guard.require_room(len(self.stack), len(self.run.calls) + (frame not in self.paused))
        if self.stack:
            self.settle()
        else:
            self.snapshotter.look_at_all()
        if frame in self.paused:
            self.paused[frame].seen_at = -1
            self.push(self.paused.pop(frame), "resume")
            return
        code, arguments = frame.f_code, _arguments(frame)
        call = self.new_call(code, arguments)
        changeable = {}
        for (name, _, value), given in zip(arguments, call.given, strict=True):
            if not given.frozen:
                changeable[name] = value
        self.push(OpenCall(frame, len(self.run.calls), changeable, lines_that_assign(code)), "call")
        self.run.calls.append(call)

    def new_call(self, code: CodeType, arguments: list[Argument]) -> Call:
        known, take = self.snapshotter.scalars.get, self.snapshotter.take
        names, texts, given = [], [], []
        for name, prefix, value in arguments:
            snapshot = known(id(value)) or take(value)
            names.append(name)
            texts.append(prefix + snapshot.text)
            given.append(snapshot)
        depth, first_step = len(self.stack) + 1, len(self.run.steps)
        call = Call(code.co_name, tuple(texts), depth, tuple(names), None, code, first_step)
        call.given = call.after = tuple(given)
        if self.stack:
            call.parent, call.site = self.stack[-1].index, self.stack[-1].frame.f_lasti
        return call

    def push(self, call: OpenCall, kind: StepKind) -> None:
        self.stack.append(call)
        if id(call.frame.f_code) not in self.on_the_stack:
            self.on_the_stack.add(id(call.frame.f_code))
            call.shares = self.shared.enter(call.frame, call.changeable)
        self.look()
        self.add(kind)

    def pop(self) -> None:
        call = self.stack.pop()
        if call.shares is not None:
            self.on_the_stack.remove(id(call.frame.f_code))
            self.shared.leave(call.shares)
            call.shares = None

    def leave(self, frame: FrameType, value: Any) -> None:
        top, kind = self.stack[-1], self.way_out(frame)
        call, snapshot = self.run.calls[top.index], self.snapshotter.take(value)
        self.handed_back = [snapshot]
        error = self.in_flight or self.first_raised
        self.add(kind, type(error).__name__ if kind == "raise" else snapshot.as_result)
        if kind == "yield":
            self.paused[frame] = top
            self.run.yields[len(self.run.steps) - 1] = snapshot
        else:
            self.close(call, top.changeable)
        if kind == "return":
            call.returned, call.result = snapshot, snapshot.text
        self.pop()
        if self.stack and kind != "raise":
            self.look()
            self.add("back", snapshot.as_result)

    def way_out(self, frame: FrameType) -> StepKind:
        """Tell a return from a yield and from an error, which all send the same event."""
        instruction = dis.opname[frame.f_code.co_code[frame.f_lasti]]
        if "RETURN" in instruction or self.stack[-1].is_closing:
            return "return"
        is_failing = not isinstance(self.in_flight, StopIteration | None)
        return "yield" if instruction in ("YIELD_VALUE", "RESUME") and not is_failing else "raise"

    def close(self, call: Call, changeable: dict[str, Any]) -> None:
        call.last_step = len(self.run.steps) - 1
        if changeable:
            now = {it.identity: it for it in map(self.snapshotter.take, changeable.values())}
            call.after = tuple(now.get(given.identity, given) for given in call.given)

    def note_hit(
        self, code: CodeType, args: tuple[Any, ...], kwargs: dict[str, Any], result: Any
    ) -> None:
        if not self.stack or not self.guard.active:
            return
        self.settle()
        names = [*code.co_varnames[: code.co_argcount], *["args"] * len(args)]
        arguments = [(name, "", value) for name, value in zip(names, args, strict=False)]
        arguments += [(name, f"{name}=", value) for name, value in kwargs.items()]
        call = self.new_call(code, arguments)
        call.returned = self.snapshotter.take(result)
        call.result, call.last_step = call.returned.text, call.first_step
        self.add("hit", call.result)
        self.run.cache_hits.append(call)
        self.add("back", call.result)

    def add(self, kind: StepKind, value: str = "") -> None:
        """Add a step of the running call, with the variables as they were last seen."""
        top, steps = self.stack[-1], self.run.steps
        if self.guard.printed:
            self.file_printing()
        if len(steps) >= self.limits.steps:
            self.guard.stop(f"it took more than {self.limits.steps:,} steps", "steps")
        line, shared = top.frame.f_lineno or top.frame.f_code.co_firstlineno, self.shared.latest
        steps.append(
            Step(kind, top.index, line, top.variables, value, shared, self.snapshotter.time)
        )

    def settle(self) -> None:
        """Note what the latest step did. A line's event comes before it runs, so that is late."""
        top, last, table = self.stack[-1], self.run.steps[-1], self.snapshotter
        if last.line in top.assigning:
            top.seen_at = -1
            top.frame.f_locals  # noqa: B018  Before Python 3.13, this lets go of their old values.
        if table.entries:
            self.look_for_changes(last)
        if top.seen_at != table.time or self.shared.variables:
            self.look()
            if last.kind in ("line", "back"):
                last.variables, last.shared = top.variables, self.shared.latest
                last.time = table.time

    def look_for_changes(self, last: Step) -> None:
        """Bring the table of objects up to date: all of it, or else what the latest line named."""
        run, table, index = self.run, self.snapshotter, len(self.run.steps) - 1
        can_look_at_all = table.can_look_at_all()
        if can_look_at_all and index < run.exact_until:
            table.look_at_all()
            return
        run.exact_until = min(index, run.exact_until)
        names, depth = what_may_change(run.calls[last.call].code, last.line)
        if names:
            pairs = last.variables + last.shared
            named = [value for name, value in pairs if name.rpartition(".")[2] in names]
            table.look_near(named + self.handed_back * (last.kind == "back"), depth)
        if can_look_at_all and last.kind == "line" and table.look_at_all():
            run.late.add(index)

    def look(self) -> None:
        """Take snapshots of the running call's own variables, and of the shared data."""
        top, table = self.stack[-1], self.snapshotter
        if top.seen_at != table.time or top.assigning is EVERY_LINE:
            outer, known = top.frame.f_code.co_freevars, table.scalars.get
            variables = [
                (name, known(id(value)) or table.take(value))
                for name, value in top.frame.f_locals.items()
                if type(value) is not FunctionType
                and (name not in outer or self.shared.is_another(name, value))
            ]
            if tuple(variables) != top.variables:
                top.variables = tuple(variables)
        if self.shared.seen_at != table.time or self.shared.variables:
            self.shared.look()
        top.seen_at = table.time

    def file_printing(self) -> None:
        """Give the latest step what has been printed since it began."""
        if text := "".join(self.guard.printed):
            self.run.printed[len(self.run.steps) - 1] = text
        self.guard.printed.clear()


def is_a_call(frame: FrameType) -> bool:
    """Say if a frame is a call, and no comprehension, class body or generator closed unstarted."""
    code = frame.f_code
    if code.co_name.startswith("<") and code.co_name != "<lambda>":
        return False
    never_started = dis.opname[code.co_code[frame.f_lasti]] == "RETURN_GENERATOR"
    return bool(code.co_flags & inspect.CO_OPTIMIZED) and not never_started


def _arguments(frame: FrameType) -> list[Argument]:
    names, star, double_star = _parameters(frame.f_code)
    values = frame.f_locals
    place = frame.f_code.co_argcount
    arguments = [(name, "", values.get(name)) for name in names[:place]]
    if keywords := names[place:]:
        arguments += [(name, f"{name}=", values.get(name)) for name in keywords]
    if star:
        arguments[place:place] = [(star, "", value) for value in values[star][:MOST_STARRED]]
    if double_star:
        arguments += [(name, f"{name}=", value) for name, value in values[double_star].items()]
    return arguments


@lru_cache(256)
def _parameters(code: CodeType) -> inspect.Arguments:
    return inspect.getargs(code)
