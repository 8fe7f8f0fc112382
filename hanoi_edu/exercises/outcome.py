"""All that one call does: its result, its printing, and its changes to its arguments."""

import random
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from hanoi_edu.exercises.copying import copy_of, own_arguments
from hanoi_edu.exercises.equality import DIGITS
from hanoi_edu.exercises.exercise import Args
from hanoi_edu.exercises.recursion import is_generator
from hanoi_edu.tracing import Limits, Snapshot, Summary, Trace, run_unrecorded

SLOW_LIMITS = ("seconds", "steps", "megabytes", "characters")  # which take time to reach
LONG_DECIMAL = re.compile(r"(?<!\d)\d{1,9}\.\d{12,}")  # such as 0.30000000000000004
READABLE = re.compile(r"[^\W_]|[(\[{]")


@dataclass
class Outcome:
    """`given` are the arguments before the call, and `after` are the same ones after it."""

    given: Args
    after: Args
    run: Summary

    @property
    def finished(self) -> bool:
        return not self.run.stopped and self.run.error is None

    @property
    def was_slow(self) -> bool:
        return self.run.limit in SLOW_LIMITS

    @property
    def result(self) -> Any:
        return self.run.result

    @property
    def rows(self) -> list[str]:
        """The printed lines that are not blank, with long decimals rounded."""
        text = LONG_DECIMAL.sub(lambda long: str(round(float(long[0]), DIGITS)), self.run.output)
        return [line.rstrip() for line in text.splitlines() if line.strip()]

    @property
    def words(self) -> list[str]:
        return " ".join(self.rows).split()

    @property
    def is_a_picture(self) -> bool:
        """Whether it printed no word, number or bracket, so that it is the layout that counts."""
        return bool(self.rows) and not READABLE.search(self.run.output)


def attempt(
    function: Callable[..., Any], args: Args, limits: Limits, classes: Mapping[str, type]
) -> Outcome:
    """Run a function, unrecorded, on a copy of the arguments that is made of these classes."""
    after = own_arguments(args, classes)
    with same_random_numbers():
        run = run_unrecorded(function, *after, limits=limits)
    if not run.stopped:
        # The result may be a list of the learner's, which is about to be put back as it was.
        with suppress(Exception):
            run.result = copy_of(run.result)
    return Outcome(args, after, run)


@contextmanager
def same_random_numbers() -> Iterator[None]:
    """A block in which `random` always gives the same numbers. Afterwards it goes on as before."""
    state = random.getstate()
    try:
        random.seed(0)
        yield
    finally:
        random.setstate(state)


def outcome_in(
    run: Trace, index: int, given: list[Snapshot], after: list[Snapshot]
) -> Outcome | None:
    """The outcome of one call in a recorded run, or None if it was not recorded whole."""
    call = run.calls[index]
    if not all(value.whole for value in given):
        return None
    if call.returned is None:  # It raised an error, or it is a generator that was left half way.
        return Outcome(rebuilt(given), (), Summary(error=run.error)) if run.error else None
    results = [call.returned]
    if is_generator(call):
        results = [value for step, value in run.yields.items() if run.steps[step].call == index]
    if not all(value.whole for value in (*after, *results)):
        return None
    values = rebuilt([*after, *results])
    result = list(values[len(after) :]) if is_generator(call) else values[-1]
    steps = range(call.first_step, (call.last_step or len(run.steps)) + 1)
    output = "".join(text for step, text in run.printed.items() if step in steps)
    return Outcome(rebuilt(given), values[: len(after)], Summary(result, output=output))


def rebuilt(values: Iterable[Snapshot]) -> Args:
    """New values with the contents of these snapshots, which share parts as the old ones did."""
    made: dict[Any, Any] = {}
    return tuple(value.rebuild(made) for value in values)
