"""Runs an exercise's solution, and compares an outcome with it in what the task asks for."""

from collections.abc import Callable
from enum import Enum, auto
from functools import cached_property
from typing import Any

from hanoi_edu.errors import BadValue
from hanoi_edu.exercises.copying import copy_of, objects_in
from hanoi_edu.exercises.equality import alike, alike_in_any_order, as_a_list
from hanoi_edu.exercises.exercise import Args, Exercise
from hanoi_edu.exercises.learner import USUAL_LIMITS
from hanoi_edu.exercises.outcome import Outcome, attempt
from hanoi_edu.tracing import Limits, describe, describe_error


class Aspect(Enum):
    """A way in which two outcomes can differ."""

    ENDING = auto()
    PRINTING = auto()
    RESULT = auto()
    ARGUMENTS = auto()


class Solution:
    """What the solution does with each input, which also shows what the task asks for."""

    def __init__(self, exercise: Exercise, limits: Limits) -> None:
        self.exercise = exercise
        # Limits that were lowered for the learner do not hold for the solution.
        usual = vars(USUAL_LIMITS)
        self.limits = Limits(**{name: max(usual[name], now) for name, now in vars(limits).items()})
        self.objects = {type(each).__name__: each for each in objects_in(exercise.inputs)}
        self.classes = {name: type(each) for name, each in self.objects.items()}

    @property
    def outcomes(self) -> list[Outcome]:
        """One for each input. They are worked out at an exercise's first check, and kept."""
        if not self.exercise.outcomes:
            self.exercise.outcomes[:] = [self._required(args) for args in self.exercise.inputs]
        return self.exercise.outcomes

    @cached_property
    def prints(self) -> bool:
        """Whether the task is to print."""
        return any(outcome.rows for outcome in self.outcomes)

    @cached_property
    def returns(self) -> bool:
        """Whether the task is to return a value."""
        return bool(self.exercise.test) or any(each.result is not None for each in self.outcomes)

    @cached_property
    def touches(self) -> set[int]:
        """The places of the arguments that the solution changes."""
        return {place for outcome in self.outcomes for place in changed_by(outcome)}

    @property
    def changes(self) -> set[int]:
        """The places of the arguments that the task is to change."""
        return self.touches if self.exercise.changes_arguments or not self.returns else set()

    def run(self, args: Args, function: Any = None, limits: Limits | None = None) -> Outcome:
        """What the solution does with these arguments, or else the starter or a mistake."""
        function = function or self.exercise.solution
        with self.exercise.as_written(function):
            return attempt(function, args, limits or self.limits, self.classes)

    def fault(self, found: Outcome, wanted: Outcome) -> Aspect | None:
        """The first way in which an outcome fails the task, if there is one."""
        if not found.finished:
            return Aspect.ENDING
        if self.prints and not self.prints_alike(found, wanted):
            return Aspect.PRINTING
        result_counts = self.returns or not (self.prints or self.changes)
        if result_counts and not self._has_right_result(found, wanted):
            return Aspect.RESULT
        return None if self.changed_wrongly(found, wanted) is None else Aspect.ARGUMENTS

    def changed_wrongly(self, found: Outcome, wanted: Outcome) -> int | None:
        """The place of the first argument that does not end as the task asks."""
        for place, value in enumerate(wanted.after):
            if place in self.changes and not self.same(found.after[place], value):
                return place
            must_stay = self.exercise.keeps_arguments and place not in self.changes
            if must_stay and not alike(found.after[place], found.given[place]):
                return place
        return None

    def same(self, found: Any, wanted: Any) -> bool:
        """Whether two values are alike, in any order if the exercise allows it."""
        same = alike_in_any_order if self.exercise.any_order else alike
        return same(found, wanted, as_a_list) if self.exercise.loose else same(found, wanted)

    def prints_alike(self, found: Outcome, wanted: Outcome) -> bool:
        """Compare printing by its words, unless it is a picture or the task speaks of lines."""
        read = self.exercise.by_line or (str if wanted.is_a_picture else None)
        if self.exercise.any_order:
            read = self.exercise.by_line or str.split
            return sorted(map(read, found.rows)) == sorted(map(read, wanted.rows))
        if read:
            return list(map(read, found.rows)) == list(map(read, wanted.rows))
        return found.words == wanted.words

    def _has_right_result(self, found: Outcome, wanted: Outcome) -> bool:
        if self.exercise.test:
            return passes(self.exercise.test, *copy_of((found.result, *wanted.given), self.classes))
        return self.same(found.result, wanted.result)

    def _required(self, args: Args) -> Outcome:
        """The solution's outcome on one of the exercise's inputs. If it fails, tell the author."""
        outcome = self.run(args)
        if outcome.run.stopped:
            problem = (
                f"was stopped because {outcome.run.stopped}. If that solution is right, use "
                "smaller inputs, or raise the limit with check(..., limits=Limits(...))"
            )
        elif outcome.run.error is not None:
            problem = f"raised {describe_error(outcome.run.error)}"
        elif self.exercise.test and not self._has_right_result(outcome, outcome):
            problem = f"returned {describe(outcome.result)}, which fails the exercise's test"
        else:
            return outcome
        raise BadValue(
            "No answer to this exercise can be judged. Please tell its author: "
            f"given {', '.join(map(describe, args))}, its solution {problem}."
        )


def changed_by(outcome: Outcome) -> list[int]:
    """The places of the arguments that a call changed."""
    pairs = enumerate(zip(outcome.after, outcome.given, strict=False))
    return [place for place, (after, given) in pairs if not alike(after, given)]


def passes(test: Callable[..., bool], *args: Any) -> bool:
    """Whether an exercise's test accepts a result."""
    try:
        return bool(test(*args))
    except Exception:  # The result is not even of the kind that the test expects.
        return False
