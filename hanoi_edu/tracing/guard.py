"""Keeps a learner's run within its limits, and leaves the interpreter as it found it."""

import builtins
import dis
import gc
import io
import signal
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from types import FrameType
from typing import Any, NoReturn

from hanoi_edu.tracing import interrupts, usage
from hanoi_edu.tracing.bindings import plain_function
from hanoi_edu.tracing.ownership import is_learners_frame
from hanoi_edu.tracing.records import Ending, Limits

Follow = Callable[[FrameType, str, Any], None]

# A slider's callback has a thread of its own, and sys.stdout belongs to all threads.
ONE_RUN_AT_A_TIME = threading.RLock()
JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])
SECONDS_BETWEEN_CHECKS = 0.002
SECONDS_BETWEEN_ALARMS = 0.05
SLOWEST_MACHINE = 40  # A run may wait this many times its limit, by the clock.
REAL_SLEEP = time.sleep


class Stop(BaseException):
    """Ends a run. It is no Exception, so that `except Exception` lets it through."""


class Tripwire(partial[Any]):
    """Calls its function when it is dropped."""

    def __del__(self) -> None:
        self()


class Capture(io.TextIOBase):
    """Stands in for stdout or stderr on one thread."""

    encoding = "utf-8"

    def __init__(self, original: Any, guard: "Guard") -> None:
        self.original, self.guard = original, guard

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        guard = self.guard
        if threading.get_ident() != guard.thread:
            self.original.write(text)
        elif len(text) <= guard.characters_left:
            guard.characters_left -= len(text)
            guard.printed.append(text)
        else:
            guard.printed.append(text[: guard.characters_left])
            guard.characters_left = 0
            guard.stop(f"it printed more than {guard.limits.characters:,} characters", "characters")
        return len(text)

    def __getattr__(self, name: str) -> Any:
        """Pass on the real stream's methods, which the kernel's other threads go on using."""
        return getattr(self.original, name)


class Guard:
    """Runs a function within limits, passes each event to `follow`, and fills in `ending`."""

    def __init__(self, function: Any, limits: Limits, follow: Follow, ending: Ending) -> None:
        self.namespace: dict[str, Any] = getattr(plain_function(function), "__globals__", {})
        self.limits, self.follow, self.ending = limits, follow, ending
        self.interrupted = self.active = False
        self.printed: list[str] = []
        self.characters_left = limits.characters
        self.thread = threading.get_ident()
        self.room = usage.room_for_calls()
        self.next_check = 0.0

    def run(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> None:
        """Call the function, and note its result or error. An iterator is run to its end."""
        ending = self.ending
        with self.watching():
            try:
                ending.result = interrupts.call_interruptibly(function, *args, **kwargs)
                if isinstance(ending.result, Iterator):
                    self._collect(ending.result)
            except Stop:
                pass
            except KeyboardInterrupt:
                self.interrupted = True
            except BaseException as error:
                ending.error = error
        if isinstance(ending.error, RecursionError) and not ending.stopped:
            ending.stopped, ending.limit = "it reached Python's own recursion limit", "stack"

    def _collect(self, items: Iterator[Any]) -> None:
        self.ending.result, self.ending.yielded, end = [], True, object()
        try:
            while (item := interrupts.call_interruptibly(next, items, end)) is not end:
                self.ending.result.append(item)
                self.check()
        finally:
            if isinstance(items, Generator):
                items.close()  # Its own `finally` must run under the guard too.

    def require_room(self, depth: int, calls: int) -> None:
        """Stop a run that is this many calls deep, if its call with this number is one too many."""
        if depth >= self.limits.depth:
            self.stop(f"it went more than {depth} calls deep", "depth")
        if depth >= self.room:
            self.stop(f"it came close to Python's own recursion limit, {depth} calls deep", "stack")
        if calls > self.limits.calls:
            self.stop(f"it made more than {self.limits.calls:,} calls", "calls")

    def stop(self, reason: str, limit: str) -> NoReturn:
        if self.ending.stopped is None:
            self.ending.stopped, self.ending.limit = reason, limit
        raise Stop

    def hook(self, frame: FrameType, event: str, value: Any) -> Any:
        """Take one of the interpreter's events. This is what sys.settrace is given."""
        try:
            if not self.active:
                return None
            if event == "call":
                if frame.f_code.co_filename.startswith(interrupts.HERE):
                    return None
                if sys.version_info < (3, 12):  # There, `while True: pass` sends no line events.
                    frame.f_trace_opcodes = JUMP_TO_ITSELF in frame.f_code.co_code
            if self.ending.stopped is None:
                if time.perf_counter() > self.next_check:
                    self.check()
                self.follow(frame, event, value)
            elif event in ("call", "line", "opcode") and is_learners_frame(frame, self.namespace):
                raise Stop  # Library code is left to clean up; the learner's gets no further line.
        except BaseException:
            # When a hook raises, Python unsets it and then drops frame.f_trace. Use that moment
            # to set it again, or code with a bare `except:` would carry on unwatched.
            frame.f_trace = Tripwire(self._arm, frame)
            raise
        return self.hook if event == "call" else None

    def check(self) -> None:
        """Stop a run that is too slow or too large. Memory takes time to fill, so time paces it."""
        now = time.perf_counter()
        if now <= self.next_check:
            return
        self.next_check = now + SECONDS_BETWEEN_CHECKS
        if interrupts.pressed and interrupts.on_main_thread():
            self.stop("it was interrupted", "interrupt")
        worked, waited = usage.processor_time() - self.worked_before, now - self.started
        if max(worked, waited / SLOWEST_MACHINE) > self.limits.seconds:
            self.stop(f"it ran for more than {self.limits.seconds:g} seconds", "seconds")
        if self.memory() - self.memory_before > self.limits.megabytes * 1e6:
            self.stop(f"it took more than {self.limits.megabytes:g} MB of memory", "megabytes")

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Set the hook, the meters and the stand-ins, and take them all away afterwards."""
        with interrupts.held(), ONE_RUN_AT_A_TIME, ExitStack() as undo:
            for owner, name, stand_in in self._stand_ins():
                undo.callback(owner.__setitem__, name, owner[name])
                owner[name] = stand_in
            if gc.isenabled():  # Its time depends on all that the kernel holds, not on this run.
                undo.callback(gc.enable)
                gc.disable()
            undo.callback(sys.setrecursionlimit, sys.getrecursionlimit())
            self.memory = undo.enter_context(usage.memory_meter())
            self.memory_before, self.worked_before = self.memory(), usage.processor_time()
            self.started = time.perf_counter()
            self.next_check = self.started + SECONDS_BETWEEN_CHECKS
            self._set_alarm(undo)
            undo.callback(_set_hook, sys.gettrace())
            _set_hook(self.hook)
            self.active = True
            try:
                yield
            finally:
                self.active = False
        if self.interrupted:
            raise KeyboardInterrupt

    def _set_alarm(self, undo: ExitStack) -> None:
        """Check the limits by a timer too, since a huge power runs no line but heeds signals."""
        if hasattr(signal, "setitimer") and interrupts.on_main_thread() and not usage.IN_A_BROWSER:
            usual = signal.signal(signal.SIGVTALRM, self._on_alarm)
            undo.callback(signal.signal, signal.SIGVTALRM, usual)
            every = SECONDS_BETWEEN_ALARMS
            earlier = signal.setitimer(signal.ITIMER_VIRTUAL, every, every)
            undo.callback(signal.setitimer, signal.ITIMER_VIRTUAL, *earlier)

    def _on_alarm(self, signum: int, frame: FrameType | None) -> None:
        if self.active and interrupts.is_safe_to_raise_in(frame):
            self.check()

    def _stand_ins(self) -> list[tuple[dict[str, Any], str, object]]:
        swaps: list[tuple[dict[str, Any], str, object]] = [
            (vars(sys), "stdout", Capture(sys.stdout, self)),
            (vars(sys), "stderr", Capture(sys.stderr, self)),
            (vars(sys), "stdin", io.StringIO()),
            (vars(builtins), "input", self._refuse_input),
            (vars(time), "sleep", self._skip_sleep),
        ]
        for name, value in list(self.namespace.items()):
            if value is REAL_SLEEP:
                swaps.append((self.namespace, name, self._skip_sleep))
        for name in ("exit", "quit"):  # In a notebook, these shut the kernel down.
            if "Autocall" in type(self.namespace.get(name)).__name__:
                swaps.append((self.namespace, name, sys.exit))
        return swaps

    def _refuse_input(self, prompt: object = "") -> NoReturn:
        self.stop("it called input(), and nobody can type during a recorded run", "input")

    def _skip_sleep(self, seconds: float) -> None:
        """Nobody sees a recorded run pause. The kernel's other threads sleep as usual."""
        is_ours = self.active and threading.get_ident() == self.thread
        REAL_SLEEP(min(seconds, 0) if is_ours else seconds)

    def _arm(self, frame: FrameType) -> None:
        if self.active:
            _set_hook(self.hook)
            frame.f_trace = self.hook


def _set_hook(hook: Any) -> None:
    """Call sys.settrace, without the warning that a debugger prints."""
    stderr, sys.stderr = sys.stderr, io.StringIO()
    try:
        sys.settrace(hook)
    finally:
        sys.stderr = stderr
