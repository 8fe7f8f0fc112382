"""A real stack overflow, kept small."""

import traceback
from collections.abc import Callable
from types import FrameType
from typing import Any

from hanoi_edu.scene.text import plural, shorten
from hanoi_edu.tracing.guard import Guard
from hanoi_edu.tracing.ownership import is_learners_frame
from hanoi_edu.tracing.recorder import require_function
from hanoi_edu.tracing.records import Ending, Limits
from hanoi_edu.tracing.snapshotter import describe
from hanoi_edu.tracing.source import source_line
from hanoi_edu.tracing.text import describe_error
from hanoi_edu.tracing.usage import frames_in_use

ROOM = 100  # frames
MOST_LINES, LONGEST_LINE = 10, 200  # of the function's own printing


def overflow(function: Callable[..., Any], /, *args: Any) -> None:
    """Call function(*args) with room for about 100 frames, and print any RecursionError.

    At the usual limit, endless recursion has been reported to crash kernels, and its traceback
    fills many screens. To lower the limit would harm the kernel's other threads, so the rest of
    the stack is used up instead. The usual Limits hold for time, memory and printing.
    """
    require_function(function)
    deepest = frames_in_use() + ROOM

    def follow(frame: FrameType, event: str, value: Any) -> None:
        if event == "call" and frames_in_use() > deepest:
            _use_up_the_stack()

    run = Ending()
    guard = Guard(function, Limits(), follow, run)
    guard.run(function, *args)
    _print_the_start("".join(guard.printed))
    if isinstance(run.error, RecursionError):
        _print_traceback(run.error, guard.namespace)
    elif run.stopped:
        print(f"I stopped the run because {run.stopped}.")
    elif run.error:
        raise run.error
    else:
        print(f"No overflow. The result is {describe(run.result)}.")


def _use_up_the_stack() -> None:
    _use_up_the_stack()


def _print_the_start(output: str) -> None:
    lines = output.splitlines()
    for line in lines[:MOST_LINES]:
        print(shorten(line, LONGEST_LINE))
    if len(lines) > MOST_LINES:
        print(f"… and {plural(len(lines) - MOST_LINES, 'more line')}")


def _print_traceback(error: RecursionError, namespace: dict[str, Any]) -> None:
    entries = []
    for frame, line in traceback.walk_tb(error.__traceback__):
        code = frame.f_code
        if is_learners_frame(frame, namespace):
            entries.append(("this notebook", line, code.co_name, source_line(code, line)))
    print("Traceback (most recent call last):")
    print(*traceback.format_list(entries[:-1]), sep="", end="")  # The last call found no room.
    print(describe_error(error))
