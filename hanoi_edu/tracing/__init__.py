"""Runs any function within limits, and records what it does.

Three modules are doors as well: `source` reads a function's code, `bindings` finds the names that
it can reach, and `introspection` looks inside a value.
"""

from hanoi_edu.tracing.caches import empty_caches
from hanoi_edu.tracing.overflow import overflow
from hanoi_edu.tracing.recorder import require_function, trace
from hanoi_edu.tracing.records import Call, Limits, Step, Trace, Variables, require_limits
from hanoi_edu.tracing.reruns import StartingPoint
from hanoi_edu.tracing.snapshots import History, Snapshot
from hanoi_edu.tracing.snapshotter import describe, take
from hanoi_edu.tracing.state import refill, untouched
from hanoi_edu.tracing.text import describe_error, shorten_value
from hanoi_edu.tracing.unrecorded import Summary, run_unrecorded

__all__ = [
    "Call",
    "History",
    "Limits",
    "Snapshot",
    "StartingPoint",
    "Step",
    "Summary",
    "Trace",
    "Variables",
    "describe",
    "describe_error",
    "empty_caches",
    "overflow",
    "refill",
    "require_function",
    "require_limits",
    "run_unrecorded",
    "shorten_value",
    "take",
    "trace",
    "untouched",
]
