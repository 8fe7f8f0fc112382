"""Keeps a learner's run within its limits, and leaves the interpreter as it found it."""

import builtins
import dis
import io
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from types import FrameType
from typing import Any, NoReturn

import psutil

from hanoi_edu.tracing.bindings import plain_function
from hanoi_edu.tracing.ownership import is_learners_frame
from hanoi_edu.tracing.records import Limits

Follow = Callable[[FrameType, str, Any], None]

# A slider's callback has a thread of its own, and sys.stdout belongs to all threads.
ONE_RUN_AT_A_TIME = threading.RLock()
HERE = os.path.dirname(__file__)
JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])
SECONDS_BETWEEN_CHECKS = 0.002
PROCESSOR_SHARE_OF_A_SLEEPER = 0.1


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
        self.original, self.guard, self.thread = original, guard, threading.get_ident()

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        guard = self.guard
        if threading.get_ident() != self.thread:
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
        """The kernel's other threads go on using their stream's own methods, such as set_parent."""
        return getattr(self.original, name)


class Guard:
    """Passes each of the interpreter's events to `follow`, and keeps what is printed."""

    def __init__(self, function: Any, limits: Limits, follow: Follow) -> None:
        self.namespace: dict[str, Any] = getattr(plain_function(function), "__globals__", {})
        self.limits, self.follow = limits, follow
        self.reason: str | None = None
        self.limit: str | None = None
        self.interrupted = self.active = False
        self.printed: list[str] = []
        self.characters_left = limits.characters
        self.process = psutil.Process()
        self.memory_before = self.process.memory_info().rss
        self.started = time.perf_counter()
        self.next_check = self.started + SECONDS_BETWEEN_CHECKS
        self.worked_before = time.thread_time()

    def stop(self, reason: str, limit: str) -> NoReturn:
        if self.reason is None:
            self.reason, self.limit = reason, limit
        raise Stop

    def hook(self, frame: FrameType, event: str, value: Any) -> Any:
        try:
            if not self.active:
                return None
            if event == "call":
                if frame.f_code.co_filename.startswith(HERE):
                    return None
                if sys.version_info < (3, 12):  # There, `while True: pass` sends no line events.
                    frame.f_trace_opcodes = JUMP_TO_ITSELF in frame.f_code.co_code
            if self.reason is None:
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
        if self._is_out_of_time(now - self.started):
            self.stop(f"it ran for more than {self.limits.seconds:g} seconds", "seconds")
        if self.process.memory_info().rss - self.memory_before > self.limits.megabytes * 1e6:
            self.stop(f"it took more than {self.limits.megabytes:g} MB of memory", "megabytes")

    @contextmanager
    def watching(self) -> Iterator[None]:
        with ExitStack() as undo:
            for owner, name, stand_in in self._stand_ins():
                undo.callback(owner.__setitem__, name, owner[name])
                owner[name] = stand_in
            undo.callback(sys.setrecursionlimit, sys.getrecursionlimit())
            on_main_thread = threading.current_thread() is threading.main_thread()
            if on_main_thread and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
                usual = signal.signal(signal.SIGINT, self._interrupt)
                undo.callback(signal.signal, signal.SIGINT, usual)
            undo.callback(_set_hook, sys.gettrace())
            _set_hook(self.hook)
            self.active = True
            try:
                yield
            finally:
                self.active = False
        if self.interrupted:
            raise KeyboardInterrupt

    def _stand_ins(self) -> list[tuple[dict[str, Any], str, object]]:
        swaps: list[tuple[dict[str, Any], str, object]] = [
            (vars(sys), "stdout", Capture(sys.stdout, self)),
            (vars(sys), "stderr", Capture(sys.stderr, self)),
            (vars(sys), "stdin", io.StringIO()),
            (vars(builtins), "input", self._refuse_input),
        ]
        for name in ("exit", "quit"):  # In a notebook, these shut the kernel down.
            if "Autocall" in type(self.namespace.get(name)).__name__:
                swaps.append((self.namespace, name, sys.exit))
        return swaps

    def _refuse_input(self, prompt: object = "") -> NoReturn:
        self.stop("it called input(), and nobody can type during a recorded run", "input")

    def _is_out_of_time(self, elapsed: float) -> bool:
        """Waiting for a busy processor is no fault of the run, but sleeping is."""
        worked = time.thread_time() - self.worked_before
        is_asleep = worked < PROCESSOR_SHARE_OF_A_SLEEPER * elapsed
        return (elapsed if is_asleep else worked) > self.limits.seconds

    def _arm(self, frame: FrameType) -> None:
        if self.active:
            _set_hook(self.hook)
            frame.f_trace = self.hook

    def _interrupt(self, signum: int, frame: FrameType | None) -> None:
        self.interrupted, self.reason = True, "it was interrupted"
        # In the hook itself, raising could unset it for good.
        if frame is None or frame.f_code is not self.hook.__code__:
            raise KeyboardInterrupt


def _set_hook(hook: Any) -> None:
    """A debugger replaces sys.settrace with a function that prints a warning. Nobody needs it."""
    stderr, sys.stderr = sys.stderr, io.StringIO()
    try:
        sys.settrace(hook)
    finally:
        sys.stderr = stderr


def frames_in_use() -> int:
    """How deep the caller is on Python's call stack."""
    frame, depth = sys._getframe().f_back, 0
    while frame:
        frame, depth = frame.f_back, depth + 1
    return depth
