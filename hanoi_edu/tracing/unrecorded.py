"""Runs a function within limits, and keeps only how it ended. That is far quicker than a Trace."""

import inspect
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import FrameType
from typing import Any

from hanoi_edu.tracing.guard import ONE_RUN_AT_A_TIME, Guard, Stop, frames_in_use
from hanoi_edu.tracing.ownership import is_learners_frame
from hanoi_edu.tracing.recorder import FRAMES_KEPT_FREE, is_a_call
from hanoi_edu.tracing.records import Limits


@dataclass
class Summary:
    """The fields mean what a Trace's do."""

    result: Any = None
    output: str = ""
    error: BaseException | None = None
    stopped: str | None = None
    limit: str | None = None
    yielded: bool = False
    call_count: int = 0
    max_depth: int = 0


def run_unrecorded(function: Callable[..., Any], /, *args: Any, limits: Limits) -> Summary:
    """Run function(*args) as `trace` would, but record no call or step."""
    run = Summary()
    stack: list[FrameType] = []
    generators: set[FrameType] = set()
    deepest = min(limits.depth, sys.getrecursionlimit() - frames_in_use() - FRAMES_KEPT_FREE)

    def follow(frame: FrameType, event: str, value: Any) -> None:
        if event == "call" and is_a_call(frame) and is_learners_frame(frame, guard.namespace):
            if len(stack) >= deepest:
                guard.stop(f"it went more than {deepest} calls deep", "depth")
            stack.append(frame)
            run.max_depth = max(run.max_depth, len(stack))
            run.call_count += frame not in generators
            if frame.f_code.co_flags & inspect.CO_GENERATOR:
                generators.add(frame)
            if run.call_count > limits.calls:
                guard.stop(f"it made more than {limits.calls:,} calls", "calls")
        elif event == "return" and stack and frame is stack[-1]:
            stack.pop()

    with ONE_RUN_AT_A_TIME:
        guard = Guard(function, limits, follow)
        with guard.watching():
            try:
                run.result = function(*args)
                if isinstance(run.result, Iterator):
                    items, run.result, run.yielded = run.result, [], True
                    for item in items:
                        run.result.append(item)
                        guard.check()
            except Stop:
                pass
            except KeyboardInterrupt:
                guard.interrupted = True
            except BaseException as error:
                run.error = error
    run.output, run.stopped, run.limit = "".join(guard.printed), guard.reason, guard.limit
    return run
