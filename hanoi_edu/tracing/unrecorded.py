"""Runs a function within limits, and keeps only how it ended. That is far quicker than a Trace."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from types import FrameType
from typing import Any

from hanoi_edu.tracing.bindings import bindings_of
from hanoi_edu.tracing.caches import reporting_hits, with_reporter
from hanoi_edu.tracing.guard import Guard
from hanoi_edu.tracing.ownership import is_learners_frame
from hanoi_edu.tracing.recorder import is_a_call
from hanoi_edu.tracing.records import Ending, Limits


@dataclass
class Summary(Ending):
    """How a run ended, what it printed, and how many calls it made."""

    output: str = ""
    call_count: int = 0
    max_depth: int = 0


def run_unrecorded(function: Callable[..., Any], /, *args: Any, limits: Limits) -> Summary:
    """Run function(*args) as `trace` would, but record no call or step."""
    run = Summary()
    stack: list[FrameType] = []
    generators: set[FrameType] = set()

    def follow(frame: FrameType, event: str, value: Any) -> None:
        if event == "call" and is_a_call(frame) and is_learners_frame(frame, guard.namespace):
            run.call_count += frame not in generators
            guard.require_room(len(stack), run.call_count)
            stack.append(frame)
            run.max_depth = max(run.max_depth, len(stack))
            if frame.f_code.co_flags & inspect.CO_GENERATOR:
                generators.add(frame)
        elif event == "return" and stack and frame is stack[-1]:
            stack.pop()

    guard = Guard(function, limits, follow, run)
    with reporting_hits(bindings_of(function, *args), _ignore):  # for its empty caches
        guard.run(with_reporter(function, _ignore), *args)
    run.output = "".join(guard.printed)
    return run


def _ignore(*hit: object) -> None:
    pass
