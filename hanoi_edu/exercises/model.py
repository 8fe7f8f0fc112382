"""Asks the solution about the calls in a learner's run."""

import inspect
from dataclasses import replace
from types import CodeType
from typing import Any

from hanoi_edu.errors import BadValue
from hanoi_edu.exercises.blame import Standing
from hanoi_edu.exercises.exercise import Exercise
from hanoi_edu.exercises.learner import Learner
from hanoi_edu.exercises.outcome import (
    Outcome,
    attempt,
    difference,
    outcome_in,
    passes,
    same_outcome,
)
from hanoi_edu.exercises.recursion import recursing
from hanoi_edu.exercises.syntax import Syntax, sources_of
from hanoi_edu.tracing import Call, Limits, Snapshot, Trace, describe, describe_error, take

STEPS_TO_SPEND = 40_000  # on the inner calls of one run
STEPS_TO_START = 30  # what it costs to set up a run, reckoned in steps


def model_outcomes(exercise: Exercise, limits: Limits) -> list[Outcome]:
    """What the solution does with each case. If it fails, the exercise's author is told."""
    outcomes = []
    for args in exercise.questions:
        with exercise.as_written(exercise.solution):
            run, outcome = attempt(exercise.solution, args, _generous(limits))
        if run.stopped:
            problem = f"was stopped because {run.stopped}"
        elif run.error:
            problem = f"raised {describe_error(run.error)}"
        elif exercise.test and not passes(exercise.test, outcome.result, *args):
            problem = f"returned {describe(outcome.result)}, which fails the exercise's test"
        else:
            outcomes.append(outcome)
            continue
        raise BadValue(
            "This exercise is faulty, so no answer can be judged. Please tell its author: "
            f"given {', '.join(map(describe, args))}, its solution {problem}."
        )
    return outcomes


def _generous(limits: Limits) -> Limits:
    """Limits that were lowered for the learner do not hold for the solution."""
    usual = vars(Limits())
    return Limits(**{name: max(value, usual[name]) for name, value in vars(limits).items()})


class Examiner:
    """Judges each call of one run by putting the same question to the solution."""

    def __init__(self, exercise: Exercise, learner: Learner, run: Trace, args: tuple[Any, ...]):
        self.exercise, self.learner, self.run = exercise, learner, run
        self.case = [take(value) for value in args]
        self.outcomes: dict[int, tuple[Outcome, Outcome]] = {}  # by call: found, and wanted
        self.steps_left = STEPS_TO_SPEND
        self.answers: dict[object, Outcome | None] = {}
        self.firsts: dict[CodeType, Call] = {}
        for call in run.calls:
            self.firsts.setdefault(call.code, call)
        self.speaks_for = recursing(run) | {call.code for call in run.calls[:1]}
        self.speaks_for |= {code for code in self.firsts if Syntax(code).self_calls}

    def standing(self, index: int) -> Standing:
        call = self.run.calls[index]
        places = self._places(call) if call.code in self.speaks_for else None
        if places is None:
            return Standing.UNKNOWN
        given, after = self._question(places, call.given), self._question(places, call.after)
        found = outcome_in(self.run, index, given, after)
        wanted = self._ask(given, found.given) if found else None
        if found is None or wanted is None:
            return Standing.UNKNOWN
        is_fair = wanted.finished and not any(map(_mixes_up_kinds, self.case, given))
        if is_fair and difference(self.exercise, found, wanted) is None:
            return Standing.RIGHT
        if not self._does_the_same_alone(found):
            return Standing.UNKNOWN
        self.outcomes[index] = found, wanted
        is_fair = is_fair and not self._is_unforeseen(found.given)
        return Standing.WRONG if is_fair else Standing.UNFAIR

    def _is_unforeseen(self, args: tuple[Any, ...]) -> bool:
        """Below 0, where no case goes, a table or a formula with no `if` answers by accident."""
        sources = sources_of(self.exercise.solution)
        if any(source.first_test_of(*source.parameters) for source in sources):
            return False
        foreseen = {at for case in self.exercise.questions for at in _negatives_in(case)}
        return not _negatives_in(args) <= foreseen

    def does_the_job(self, index: int) -> bool:
        """Whether a call of some other function does just what the solution would."""
        call = self.run.calls[index]
        found = outcome_in(self.run, index, list(call.given), list(call.after))
        wanted = self._ask(list(call.given), found.given) if found else None
        if found is None or wanted is None or not wanted.finished:
            return False
        return difference(self.exercise, found, wanted) is None

    def _question(self, places: dict[int, int], args: tuple[Snapshot, ...]) -> list[Snapshot]:
        size = max(len(self.case), 1 + max(places, default=0))
        return [args[places[at]] if at in places else self.case[at] for at in range(size)]

    def _places(self, call: Call) -> dict[int, int] | None:
        """Where this call holds each of the solution's arguments, judging by its function's first.

        A helper may hold only some. Any argument besides must be as it was in that first call.
        """
        first = self.firsts[call.code]
        places = self._match_case(first)
        if first is self.run.calls[0]:
            places |= self._match_defaults(first, places)
        if not places or len(call.given) != len(first.given):
            return None
        for at, (now, then) in enumerate(zip(call.given, first.given, strict=True)):
            is_shared = not now.frozen and now.identity == then.identity
            is_a_memo = now.kind == "dict" and then.text == "None"
            is_same = now.content == then.content or is_shared or is_a_memo
            if at not in places.values() and not is_same:
                return None
        return places

    def _match_case(self, first: Call) -> dict[int, int]:
        top = self.run.calls[0]
        start = _start_of(self.case, top.given)
        if start is None:
            return {}
        if first is top:
            return {at: start + at for at in range(len(self.case))}
        places: dict[int, int] = {}
        for place, (name, value) in enumerate(zip(first.parameters, first.given, strict=True)):
            equal = [at for at, each in enumerate(self.case) if each.content == value.content]
            named = [at for at in equal if top.parameters[start + at] == name]
            free = [at for at in named or equal if at not in places]
            if len(free) > 1:  # As in power(3, 3), nothing shows which argument is which.
                return {}
            if free:
                places[free[0]] = place
        return places

    def _match_defaults(self, top: Call, places: dict[int, int]) -> dict[int, int]:
        """Parameters that the cases leave out count if the solution has them too, by name."""
        if not places or not inspect.isfunction(self.exercise.solution):
            return {}
        names = list(inspect.signature(self.exercise.solution).parameters)[len(places) :]
        start = max(places.values()) + 1
        if tuple(names) != top.parameters[start:]:
            return {}
        return {len(places) + at: start + at for at in range(len(names))}

    def _ask(self, question: list[Snapshot], args: tuple[Any, ...]) -> Outcome | None:
        key = tuple(value.content for value in question)
        if key not in self.answers:
            with self.exercise.as_written(self.exercise.solution):
                self.answers[key] = self._attempt(self.exercise.solution, args)
        wanted, test = self.answers[key], self.exercise.test
        if wanted and wanted.finished and test and not passes(test, wanted.result, *args):
            return None
        return wanted

    def _does_the_same_alone(self, found: Outcome) -> bool:
        """If not, the call leans on more than its arguments, so the solution cannot judge it."""
        with self.learner.afresh():
            alone = self._attempt(self.learner.function, found.given)
        return alone is not None and same_outcome(alone, found)

    def _attempt(self, function: Any, args: tuple[Any, ...]) -> Outcome | None:
        """None once the steps are spent. Steps, not seconds, so a busy machine says the same."""
        if self.steps_left <= 0:
            return None
        run, outcome = attempt(function, args, replace(Limits(), steps=self.steps_left))
        self.steps_left -= len(run.steps) + STEPS_TO_START
        if run.limit in ("seconds", "megabytes"):
            self.steps_left = 0
        return None if run.limit not in (None, "depth", "stack", "input") else outcome


def _negatives_in(args: tuple[Any, ...]) -> set[int]:
    return {at for at, value in enumerate(args) if type(value) is int and value < 0}


def _mixes_up_kinds(one: Snapshot, other: Snapshot) -> bool:
    """A number in the place of text, which a solution such as `text * n` may happen to accept."""
    return {one.made_by, other.made_by} == {int, str}


def _start_of(case: list[Snapshot], given: tuple[Snapshot, ...]) -> int | None:
    """The case's arguments come after any that were bound beforehand, such as `self`."""
    wanted = [value.content for value in case]
    for start in range(len(given) - len(case) + 1):
        if [value.content for value in given[start : start + len(case)]] == wanted:
            return start
    return None
