"""Reports a cell's RecursionError in a few lines, in place of Python's thousands."""

import functools
import inspect
import linecache
import re
import sys
import traceback
from collections import Counter
from types import FrameType
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from IPython.display import clear_output

from hanoi_edu.tracing import describe

FIRST_CALLS, LAST_CALLS = 3, 2
MOST_PRINTED_LINES, FIRST_PRINTED_LINES = 20, 6
MOST_PRINTED_CHARACTERS, FIRST_PRINTED_CHARACTERS = 2_000, 300
COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")  # Python's own frames


def report_runaways_briefly(shell: InteractiveShell) -> None:
    """Wrap the shell's showtraceback. Its own hook would miss an error in showing a result."""
    show = shell.showtraceback

    @functools.wraps(show)
    def show_briefly(exc_tuple: Any = None, *args: Any, **options: Any) -> None:
        _abridge(exc_tuple[1] if exc_tuple else sys.exception(), shell)
        show(exc_tuple, *args, **options)

    shell.showtraceback = show_briefly  # type: ignore[method-assign]


def runaway_report(error: RecursionError, namespace: dict[str, Any]) -> list[str]:
    """Return the report's lines, or none if no function defined in the namespace called itself."""
    # A frame that raises the error again is listed twice. Its later entry is its recursive call.
    lines = dict(traceback.walk_tb(error.__traceback__))
    places = [
        (frame, line)
        for frame, line in lines.items()
        if frame.f_globals is namespace and frame.f_code.co_name not in COMPREHENSIONS
    ]
    times = Counter((frame.f_code, line) for frame, line in places)
    repeating = [(frame, line) for frame, line in places if times[frame.f_code, line] > FIRST_CALLS]
    if not repeating:
        return []
    frame, line = repeating[0]
    name = frame.f_code.co_name
    source = linecache.getline(frame.f_code.co_filename, line).strip()
    # Python goes on to say what it happened to be doing at the time, which is beside the point.
    headline = re.sub(r"(?<=depth exceeded).*", "", str(error))
    return [
        f"{type(error).__name__}: {headline}",
        f"The calls piled up until Python had no room for more. Line {line} of {name} repeats:",
        f"    {source}",
        "The first and the last calls, with the values that they hold now:",
        *(f"    {_with_parameters(frame)}" for frame, _ in repeating[:FIRST_CALLS]),
        "    ...",
        *(f"    {_with_parameters(frame)}" for frame, _ in repeating[FIRST_CALLS:][-LAST_CALLS:]),
        f"Look at the last calls. Does {name} have a base case, and are they getting closer to it?",
    ]


def shortened(printed: str) -> str:
    lines = printed.splitlines()
    if len(lines) <= MOST_PRINTED_LINES and len(printed) <= MOST_PRINTED_CHARACTERS:
        return printed
    first = "\n".join(lines[:FIRST_PRINTED_LINES])[:FIRST_PRINTED_CHARACTERS]
    return f"{first}\n... and much more\n"


def _with_parameters(frame: FrameType) -> str:
    """Write a frame as a call, with its parameters as they are now."""
    names, starred, keywords, values = inspect.getargvalues(frame)
    shown = [
        f"{name}={describe(values[name])}" for name in (*names, starred, keywords) if name in values
    ]
    return f"{frame.f_code.co_name}({', '.join(shown)})"


def _abridge(error: BaseException | None, shell: InteractiveShell) -> None:
    if error is None or not _began_as_an_overflow(error):
        return
    error.__cause__ = error.__context__ = None  # Each call may have raised an error of its own.
    if isinstance(error, RecursionError) and (
        report := runaway_report(error, shell.user_global_ns)
    ):
        _shorten_printing(shell)
        error._render_traceback_ = lambda: report  # type: ignore[attr-defined]


def _began_as_an_overflow(error: BaseException | None) -> bool:
    seen = set()
    while error is not None and id(error) not in seen:
        if isinstance(error, RecursionError):
            return True
        seen.add(id(error))
        error = error.__cause__ or error.__context__
    return False


def _shorten_printing(shell: InteractiveShell) -> None:
    """Keep only the start of what the cell printed, so that the report stays in view."""
    records = getattr(shell.history_manager, "outputs", {})  # An old IPython keeps none.
    running = shell.displayhook.exec_result
    outputs = records.get(running.execution_count, []) if running else []
    printed = "".join(text for output in outputs for text in output.bundle.get("stream", []))
    if shortened(printed) != printed:
        clear_output()
        print(shortened(printed), end="", flush=True)
