"""Finds the call at fault: it is wrong, although the calls that it made answered rightly."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache

from hanoi_edu.exercises.recursion import recursing
from hanoi_edu.tracing import Trace

MOST_MARKED = 100  # calls that are judged only so that the picture can mark them


class Standing(Enum):
    RIGHT = auto()
    WRONG = auto()
    UNFAIR = auto()  # It was asked a question that has no answer, which is its caller's fault.
    UNKNOWN = auto()  # Nothing says what it should have done.


@dataclass
class Blame:
    culprit: int | None = None  # a place in Trace.calls
    right: list[int] = field(default_factory=list)  # the calls that it made and that were right
    unfair: list[int] = field(default_factory=list)  # and those that it should not have made
    judged: dict[int, bool] = field(default_factory=dict)


def find_blame(run: Trace, judge: Callable[[int], Standing]) -> Blame:
    """Follow the first wrong call down from the top call, which is known to be wrong."""
    if not run.calls:
        return Blame()
    standing, children, recursive = cache(judge), _children_in(run), recursing(run)
    path = [0]
    inner = _inner_calls(0, children, standing)
    while inner[Standing.WRONG]:
        path.append(inner[Standing.WRONG][0])
        inner = _inner_calls(path[-1], children, standing)
    right, unfair, unknown = inner[Standing.RIGHT], inner[Standing.UNFAIR], inner[Standing.UNKNOWN]
    # A helper is part of its caller, unless it is the very recursion that does the job.
    unjudged = {run.calls[index].code for index in unknown} & recursive
    judged = {run.calls[index].code for index in right}
    if unjudged and (not judged or unjudged & {*judged, run.calls[path[-1]].code}):
        return Blame()
    marked = [*range(1, min(len(run.calls), MOST_MARKED)), *right]
    known = [index for index in marked if standing(index) in (Standing.RIGHT, Standing.WRONG)]
    marks = {index: standing(index) is Standing.RIGHT for index in known}
    return Blame(path[-1], right, unfair, marks | dict.fromkeys(path, False))


def _children_in(run: Trace) -> dict[int, list[int]]:
    """The calls that each call made. A generator that the top call returned counts as its own."""
    children = defaultdict(list)
    for index, call in enumerate(run.calls[1:], 1):
        children[call.parent or 0].append(index)
    return children


def _inner_calls(
    outer: int, children: dict[int, list[int]], standing: Callable[[int], Standing]
) -> dict[Standing, list[int]]:
    """The calls that a call made, up to the first wrong one, looking inside unknown ones."""
    found: dict[Standing, list[int]] = defaultdict(list)
    waiting = children[outer][::-1]
    while waiting and not found[Standing.WRONG]:
        index = waiting.pop()
        found[standing(index)].append(index)
        if standing(index) is Standing.UNKNOWN:
            waiting += children[index][::-1]
    return found
