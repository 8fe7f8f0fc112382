"""Tells whether an answer behaves like the starter, or like one of the author's known mistakes."""

from collections.abc import Callable
from typing import Any

from hanoi_edu.exercises.copying import copy_of
from hanoi_edu.exercises.exercise import Args
from hanoi_edu.exercises.outcome import SLOW_LIMITS, Outcome
from hanoi_edu.exercises.solution import Solution
from hanoi_edu.exercises.sweep import Sweep
from hanoi_edu.tracing import Limits, Trace, trace

START = Limits(calls=10, steps=1_000)  # enough to tell two runaways apart
LONG = Limits(steps=20_000)  # An author's function that goes past this is taken to be endless.
MOST_RUNAWAYS = 10  # that are compared


def hint_for(sweep: Sweep, run: Trace) -> str | None:
    """The author's question about the mistake that this answer makes, if it is a known one."""
    hints = (hint for wrong, hint in sweep.exercise.mistakes if behaves_like(sweep, wrong, run))
    return next(hints, None)


def behaves_like(sweep: Sweep, function: Callable[..., Any], failure: Trace | None) -> bool:
    """Whether the two do the same on every input, beginning with the one that failed."""
    limits, runaways = sweep.learner.limits, 0
    inputs = sweep.failed_on + sweep.exercise.questions + sweep.exercise.inputs
    if failure and failure.limit in SLOW_LIMITS:  # It would take too long to run it again.
        return _starts_alike(sweep, function, inputs[0], failure, LONG)
    for args in inputs:
        one, other = sweep.run_alone(args), sweep.solution.run(args, function, limits)
        if one.run.stopped and other.run.stopped:
            if not _starts_alike(sweep, function, args, sweep.record(args, START), START):
                return False
        elif not same_outcome(sweep.solution, one, other):
            return False
        elif sweep.exercise.most_calls and one.run.call_count != other.run.call_count:
            return False
        runaways += bool(one.run.stopped)
        if one.was_slow or runaways > MOST_RUNAWAYS:
            break
    return True


def same_outcome(solution: Solution, one: Outcome, other: Outcome) -> bool:
    """Whether two calls did the same in every way, even in those that the task leaves free."""
    if not (one.finished and other.finished):
        return type(one.run.error) is type(other.run.error) and one.finished == other.finished
    return (
        solution.same(one.result, other.result)
        and solution.prints_alike(one, other)
        and len(one.after) == len(other.after)
        and all(map(solution.same, one.after, other.after))
    )


def _starts_alike(sweep: Sweep, function: Any, args: Args, run: Trace, limits: Limits) -> bool:
    """Whether the author's function is stopped too, after the same first calls as this run."""
    with sweep.exercise.as_written(function):
        other = trace(function, *copy_of(args), limits=limits)
    ours, theirs = ([call.args for call in each.calls[: START.calls]] for each in (run, other))
    return bool(other.stopped) and ours == theirs
