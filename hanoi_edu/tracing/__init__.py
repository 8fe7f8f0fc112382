"""Runs any function within limits, and records what it does."""

from hanoi_edu.tracing.bindings import Binding, bindings_of, global_names, plain_function
from hanoi_edu.tracing.caches import empty_caches
from hanoi_edu.tracing.introspection import classify, fields_of
from hanoi_edu.tracing.overflow import overflow
from hanoi_edu.tracing.ownership import is_learners_code
from hanoi_edu.tracing.recorder import require_function, trace
from hanoi_edu.tracing.records import Call, Limits, Step, Trace, Variables, require_limits
from hanoi_edu.tracing.restarts import StartingPoint
from hanoi_edu.tracing.snapshots import History, Snapshot
from hanoi_edu.tracing.snapshotter import describe, take
from hanoi_edu.tracing.source import (
    Place,
    Test,
    assigned_by_inner_functions,
    place_of,
    place_of_instruction,
    signature_of,
    source_of,
)
from hanoi_edu.tracing.state import untouched
from hanoi_edu.tracing.text import describe_error, shorten_value, source_line, source_lines
from hanoi_edu.tracing.unrecorded import Summary, run_unrecorded

__all__ = [
    "Binding",
    "Call",
    "History",
    "Limits",
    "Place",
    "Snapshot",
    "StartingPoint",
    "Step",
    "Summary",
    "Test",
    "Trace",
    "Variables",
    "assigned_by_inner_functions",
    "bindings_of",
    "classify",
    "describe",
    "describe_error",
    "empty_caches",
    "fields_of",
    "global_names",
    "is_learners_code",
    "overflow",
    "place_of",
    "place_of_instruction",
    "plain_function",
    "require_function",
    "require_limits",
    "run_unrecorded",
    "shorten_value",
    "signature_of",
    "source_line",
    "source_lines",
    "source_of",
    "take",
    "trace",
    "untouched",
]
