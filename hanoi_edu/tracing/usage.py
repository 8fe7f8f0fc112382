"""Measures the time, memory and stack that a run uses, on a desktop or in a browser."""

import mmap
import os
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import contextmanager

IN_A_BROWSER = sys.platform == "emscripten"
LINUX_MEMORY = "/proc/self/statm"
# A RecursionError inside the hook would silently remove it, so a run stops short of Python's limit.
FRAMES_KEPT_FREE = 100
DEEPEST_IN_A_BROWSER = 300  # Deeper calls through a cache overflow JavaScript's stack, fatally.

processor_time: Callable[[], float] = getattr(time, "thread_time", time.perf_counter)


@contextmanager
def memory_meter() -> Iterator[Callable[[], int]]:
    """Give a function that says how many bytes are in use."""
    if os.path.exists(LINUX_MEMORY):
        with open(LINUX_MEMORY, "rb", buffering=0) as file:
            yield lambda: int(os.pread(file.fileno(), 100, 0).split()[1]) * mmap.PAGESIZE
    elif psutil := sys.modules.get("psutil"):  # A kernel on Windows or macOS has loaded it.
        yield lambda: int(psutil.Process().memory_info().rss)
    else:  # This works anywhere, but slows the run.
        was_tracing = tracemalloc.is_tracing()
        tracemalloc.start()
        try:
            yield lambda: tracemalloc.get_traced_memory()[0]
        finally:
            if not was_tracing:
                tracemalloc.stop()


def frames_in_use() -> int:
    """Say how deep the caller is on Python's call stack."""
    frame, depth = sys._getframe().f_back, 0
    while frame:
        frame, depth = frame.f_back, depth + 1
    return depth


def room_for_calls() -> int:
    """Say how many calls deep a run can safely go from here, whatever its limits."""
    room = sys.getrecursionlimit() - frames_in_use() - FRAMES_KEPT_FREE
    return min(room, DEEPEST_IN_A_BROWSER) if IN_A_BROWSER else room
