"""All that one call does: its result, its printing, and its changes to its arguments."""

import copy
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from hanoi_edu.exercises.equality import DIGITS, alike, alike_in_any_order
from hanoi_edu.exercises.exercise import Exercise
from hanoi_edu.exercises.recursion import is_generator
from hanoi_edu.tracing import Limits, Snapshot, Trace, trace

Aspect = Literal["ending", "result", "printing", "arguments"]
LONG_DECIMAL = re.compile(r"(?<!\d)\d{1,9}\.\d{12,}")  # such as 0.30000000000000004
READABLE = re.compile(r"[^\W_]|[(\[{]")


@dataclass
class Outcome:
    given: tuple[Any, ...]
    after: tuple[Any, ...] = ()
    result: Any = None
    output: str = ""
    finished: bool = False

    @property
    def words(self) -> list[str]:
        return self.output.split()

    @property
    def rows(self) -> list[str]:
        return [line.rstrip() for line in self.output.splitlines() if line.strip()]

    @property
    def is_a_picture(self) -> bool:
        """Where there are no words, numbers or brackets to read, it is the layout that counts."""
        return bool(self.words) and not READABLE.search(self.output)


def attempt(
    function: Callable[..., Any], args: tuple[Any, ...], limits: Limits
) -> tuple[Trace, Outcome]:
    """Run a function on a copy of the arguments."""
    after = copy.deepcopy(args)
    run = trace(function, *after, limits=limits)
    if run.stopped or run.error:
        return run, Outcome(args)
    # The result may be a list of the learner's, which is about to be put back as it was.
    with suppress(Exception):
        run.result, after = copy.deepcopy((run.result, after))
    return run, Outcome(args, after, run.result, run.output, finished=True)


def outcome_in(
    run: Trace, index: int, given: list[Snapshot], after: list[Snapshot]
) -> Outcome | None:
    """The outcome of an inner call, or None if its values were too large to record whole."""
    call = run.calls[index]
    if call.returned is None:
        was_dropped = is_generator(call) and not run.error
        if was_dropped or not all(value.whole for value in given):
            return None
        return Outcome(_rebuilt(given))
    results = [call.returned]
    if is_generator(call):
        results = yielded_by(run, index)
    if not all(value.whole for value in (*given, *after, *results)):
        return None
    values = _rebuilt([*after, *results])
    result = list(values[len(after) :]) if is_generator(call) else values[-1]
    return Outcome(_rebuilt(given), values[: len(after)], result, printed_by(run, index), True)


def yielded_by(run: Trace, index: int) -> list[Snapshot]:
    return [value for step, value in run.yields.items() if run.steps[step].call == index]


def printed_by(run: Trace, index: int) -> str:
    """What was printed while this call was on the stack."""
    call = run.calls[index]
    last = len(run.steps) if call.last_step is None else call.last_step
    return "".join(text for step, text in run.printed.items() if call.first_step <= step <= last)


def difference(exercise: Exercise, found: Outcome, wanted: Outcome) -> Aspect | None:
    """The first way in which an outcome is not right, if there is one."""
    if not found.finished:
        return "ending"
    if wanted.words and not _prints_alike(exercise, found, wanted):
        return "printing"
    if not _has_right_result(exercise, found, wanted):
        return "result"
    if found.words and not wanted.words:
        return "printing"
    # Where several results are right, so are several ways to change the arguments.
    is_free = exercise.test is not None and not alike(wanted.after, wanted.given)
    if not is_free and changed_wrongly(exercise, found, wanted) is not None:
        return "arguments"
    return None


def changed_wrongly(exercise: Exercise, found: Outcome, wanted: Outcome) -> int | None:
    """The place of the first argument that does not end as it should."""
    for place, given in enumerate(wanted.given):
        holds_results = exercise.any_order and not alike(wanted.after[place], given)
        same = alike_in_any_order if holds_results else alike
        if not same(found.after[place], wanted.after[place]):
            return place
    return None


def same_outcome(one: Outcome, other: Outcome) -> bool:
    return alike(
        [one.finished, one.result, one.words, one.after],
        [other.finished, other.result, other.words, other.after],
    )


def passes(test: Callable[..., bool], result: Any, *args: Any) -> bool:
    try:
        return bool(test(result, *copy.deepcopy(args)))
    except Exception:  # The result is not even of the kind that the test expects.
        return False


def _has_right_result(exercise: Exercise, found: Outcome, wanted: Outcome) -> bool:
    if exercise.test:
        return passes(exercise.test, found.result, *wanted.given)
    same = alike_in_any_order if exercise.any_order else alike
    return same(found.result, wanted.result)


def _prints_alike(exercise: Exercise, found: Outcome, wanted: Outcome) -> bool:
    one, other = _rounded(found.output), _rounded(wanted.output)
    if exercise.any_order:
        return _sorted_lines(one) == _sorted_lines(other)
    if wanted.is_a_picture:
        return found.rows == wanted.rows
    return one.split() == other.split()


def _rounded(text: str) -> str:
    return LONG_DECIMAL.sub(lambda number: str(round(float(number[0]), DIGITS)), text)


def _sorted_lines(text: str) -> list[list[str]]:
    return sorted(line.split() for line in text.splitlines() if line.strip())


def _rebuilt(values: list[Snapshot]) -> tuple[Any, ...]:
    made: dict[Snapshot, Any] = {}
    return tuple(value.rebuild(made) for value in values)
