"""Makes Ctrl+C wait while this folder's code is swapping something or putting it back."""

import contextlib
import os
import signal
import threading
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any

HERE = os.path.dirname(__file__)

pressed = False  # Ctrl+C has been pressed, and its KeyboardInterrupt is still to come.


def call_interruptibly(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Call the learner's code. A signal may raise an exception inside this call."""
    return function(*args, **kwargs)


def is_safe_to_raise_in(frame: FrameType | None) -> bool:
    """Say whether an exception in this frame would leave nothing half done."""
    while frame and frame.f_code is not call_interruptibly.__code__:
        file = frame.f_code.co_filename
        if file == contextlib.__file__ or (file.startswith(HERE) and not _is_a_go_between(frame)):
            return False
        frame = frame.f_back
    return True


def _is_a_go_between(frame: FrameType) -> bool:
    """The reporter in front of a cache stands between a learner's calls, and swaps nothing."""
    return frame.f_code.co_name == "report_hits"


def on_main_thread() -> bool:
    """Only the main thread gets signals."""
    return threading.current_thread() is threading.main_thread()


@contextlib.contextmanager
def held() -> Iterator[None]:
    """In this block, a Ctrl+C that comes at a bad moment is raised at the block's end."""
    if not on_main_thread():
        yield
        return
    global pressed
    is_outermost = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if is_outermost:
        pressed = False
        signal.signal(signal.SIGINT, _on_ctrl_c)
    try:
        yield
    finally:
        if is_outermost:
            signal.signal(signal.SIGINT, signal.default_int_handler)
        if pressed:  # It is raised again even if the learner's bare `except:` caught it.
            pressed = not is_outermost
            raise KeyboardInterrupt from None


def _on_ctrl_c(signum: int, frame: FrameType | None) -> None:
    global pressed
    pressed = True
    if is_safe_to_raise_in(frame):
        raise KeyboardInterrupt
