"""Tries the learner's function on an exercise's inputs, smallest first, until one fails."""

import dataclasses
import dis
import time
from functools import cached_property
from types import FunctionType
from typing import Any

from hanoi_edu.exercises.copying import own_arguments, size_of
from hanoi_edu.exercises.exercise import Args, Exercise
from hanoi_edu.exercises.learner import Learner
from hanoi_edu.exercises.outcome import Outcome, attempt
from hanoi_edu.exercises.solution import Solution
from hanoi_edu.exercises.verdict import quoted
from hanoi_edu.tracing import Limits, Trace, describe, trace
from hanoi_edu.tracing.introspection import fields_of

RUNS_TO_WAIT_FOR = 4  # After this many times one run's seconds, the sweep is cut short.
NEAR = 0.3  # as a share of a limit; the next input may well take three times as much
Pair = tuple[Outcome, Outcome]  # what the learner's function did, and what the solution did


class Sweep:
    """Runs the learner's function on copies of the inputs."""

    def __init__(self, exercise: Exercise, learner: Learner) -> None:
        self.exercise, self.learner = exercise, learner
        self.solution = Solution(exercise, learner.limits)
        self.right: list[Pair] = []  # each input that it got right, once
        self.right_alone: list[Pair] = []  # those that were tried from a fresh start as well
        self.failed_on: list[Args] = []

    def first_failure(self) -> Pair | None:
        """Try the inputs one after another, as a user would. Then try the cases one by one."""
        outcomes, self.right, self.right_alone = self.solution.outcomes, [], []
        deadline = time.process_time() + RUNS_TO_WAIT_FOR * self.learner.limits.seconds
        with self.learner.afresh():
            for wanted in outcomes:
                if failure := self._try(wanted, self.right):
                    return failure
                if time.process_time() > deadline:
                    break
            for _, wanted in (self.right[-1], self.right[0]):  # A second call must agree.
                if failure := self._try(wanted, []):
                    return failure
        for args in sorted([*self.exercise.questions, self.right[-1][0].given], key=size_of):
            wanted = self.solution.run(args)
            with self.learner.afresh():
                if failure := self._try(wanted, self.right_alone):
                    return failure
        return None

    def _try(self, wanted: Outcome, right: list[Pair]) -> Pair | None:
        found = attempt(self.learner.function, wanted.given, self.learner.limits, self.classes)
        if self.solution.fault(found, wanted) is None:
            right.append((found, wanted))
            return None
        self.failed_on = [wanted.given]
        return found, wanted

    def has_outgrown_the_limits(self, limit: str | None) -> bool:
        """Whether a right answer came near this limit, and the task demands nothing so large."""
        exercise, limits = self.exercise, self.learner.limits
        if exercise.most_calls or exercise.recursive is False or not self.right:
            return False
        if any(size_of(case) >= size_of(self.failed_on[0]) for case in exercise.questions):
            return False
        runs = [found.run for found, _ in self.right]
        if limit == "depth":
            return max(run.max_depth for run in runs) > NEAR * limits.depth
        return limit == "calls" and max(run.call_count for run in runs) > NEAR * limits.calls

    def run_alone(self, args: Args, limits: Limits | None = None) -> Outcome:
        """What the function does with these arguments, from a fresh start."""
        with self.learner.afresh():
            return attempt(self.learner.function, args, limits or self.learner.limits, self.classes)

    def record(self, args: Args, limits: Limits | None = None) -> Trace:
        """A recorded run of the function, from a fresh start."""
        copies = own_arguments(args, self.classes)
        with self.learner.afresh():
            return trace(self.learner.function, *copies, limits=limits or self.learner.limits)

    def call_text(self, args: Args) -> str:
        """The call as a learner would type it, in backticks."""
        return quoted(f"{self.learner.name}({', '.join(map(describe, args))})")

    @cached_property
    def classes(self) -> dict[str, type]:
        """The classes of the inputs' objects: the learner's own where name and fields agree."""
        classes = dict(self.solution.classes)
        for name, sample in self.solution.objects.items():
            own = self.learner.namespace.get(name)
            if isinstance(own, type) and _field_names(own) == set(fields_of(sample)):
                classes[name] = own
        return classes


def _field_names(kind: Any) -> set[str]:
    """The fields that a class gives to each of its objects."""
    if dataclasses.is_dataclass(kind):
        return {field.name for field in dataclasses.fields(kind)}
    makers = [vars(base).get("__init__") for base in kind.__mro__]
    steps = [step for each in makers if type(each) is FunctionType for step in dis.Bytecode(each)]
    return {step.argval for step in steps if step.opname == "STORE_ATTR"}
