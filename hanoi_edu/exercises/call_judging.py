"""Judges each call in a learner's run, by putting the same question to the solution."""

import ast
import inspect
import time
from dataclasses import replace
from functools import cached_property
from types import CodeType

from hanoi_edu.exercises.blame import Standing
from hanoi_edu.exercises.copying import copy_of
from hanoi_edu.exercises.exercise import Args
from hanoi_edu.exercises.learner import USUAL_LIMITS, last_name
from hanoi_edu.exercises.mistakes import same_outcome
from hanoi_edu.exercises.outcome import Outcome, outcome_in, rebuilt
from hanoi_edu.exercises.recursion import recursing
from hanoi_edu.exercises.sweep import Pair, Sweep
from hanoi_edu.tracing import Call, Snapshot, Trace, take, trace
from hanoi_edu.tracing.source import signature_of, source_of

SECONDS_TO_SPEND = 1.0  # of processor time, on the calls of one run
BRIEF = replace(USUAL_LIMITS, steps=2_000, seconds=0.5)


class Examiner:
    """`run` is the learner's function on `args`."""

    def __init__(self, sweep: Sweep, run: Trace, args: Args) -> None:
        self.sweep, self.solution, self.run, self.args = sweep, sweep.solution, run, args
        self.case = [take(value) for value in args]
        self.outcomes: dict[int, Pair] = {}  # by call
        self.answers: dict[object, Outcome] = {}  # the solution's, by question
        self.deadline = time.process_time() + SECONDS_TO_SPEND
        self.firsts: dict[CodeType, Call] = {}
        for call in run.calls:
            self.firsts.setdefault(call.code, call)
        # The functions that may have the solution's job. Any other is a helper with its own.
        self.doers = recursing(run) | {call.code for call in run.calls[:1]}
        self.doers |= {code for code in self.firsts if calls_to_itself(code)}

    def standing(self, index: int) -> Standing:
        """Whether a call was right, wrong, or asked what lies outside the task."""
        call = self.run.calls[index]
        places = self._places(call) if call.code in self.doers else None
        if places is None or time.process_time() > self.deadline:
            return Standing.UNKNOWN
        given, after = self._question(places, call.given), self._question(places, call.after)
        found = outcome_in(self.run, index, given, after)
        if found is None:
            return Standing.UNKNOWN
        wanted = self._ask(given, found.given)
        if wanted and wanted.finished:
            self.outcomes[index] = found, wanted
            if self.solution.fault(found, wanted) is None:
                return Standing.RIGHT
        # A call that does otherwise on its own leans on more than its arguments.
        if not same_outcome(self.solution, self.sweep.run_alone(found.given, BRIEF), found):
            return Standing.UNKNOWN
        if wanted and wanted.run.limit not in (None, "depth", "stack"):
            return Standing.UNKNOWN
        return Standing.WRONG if wanted and wanted.finished else Standing.UNFAIR

    def does_the_job(self, call: Call) -> bool:
        """Whether a call of some other function does just what the solution would."""
        found = outcome_in(self.run, self.run.calls.index(call), [*call.given], [*call.after])
        wanted = self._ask(list(call.given), found.given) if found else None
        return bool(found and wanted and wanted.finished and not self.solution.fault(found, wanted))

    def _ask(self, question: list[Snapshot], args: Args) -> Outcome | None:
        """What the solution does with these arguments, or None if they lie outside the task."""
        exercise, args = self.sweep.exercise, copy_of(args, self.solution.classes)
        case = args[: len(self.case)]
        if exercise.lies_outside(case) or not (exercise.outside or _kinds(case) <= self._foreseen):
            return None
        key = tuple(value.content for value in question)
        if key not in self.answers:
            self.answers[key] = self.solution.run(args, limits=BRIEF)
        wanted = self.answers[key]
        is_unsound = exercise.test and wanted.finished and self.solution.fault(wanted, wanted)
        return None if is_unsound else wanted

    @cached_property
    def _foreseen(self) -> set[object]:
        """The kinds of argument in the inputs, and in the calls that the solution makes."""
        exercise = self.sweep.exercise
        known = list(exercise.inputs)
        for args in [self.args, *exercise.questions[-2:]]:
            with exercise.as_written(exercise.solution):
                calls = trace(exercise.solution, *copy_of(args), limits=BRIEF).calls
            own = [call.given for call in calls if call.code is calls[0].code]
            known += [rebuilt(given) for given in own if all(each.whole for each in given)]
        return {kind for args in known for kind in _kinds(args)}

    def _question(self, places: dict[int, int], args: tuple[Snapshot, ...]) -> list[Snapshot]:
        """A call's arguments in the solution's order. The case fills in any that it lacks."""
        size = max(len(self.case), 1 + max(places))
        return [args[places[at]] if at in places else self.case[at] for at in range(size)]

    def _places(self, call: Call) -> dict[int, int] | None:
        """Where this call holds each of the solution's arguments, judging by its function's first.

        A helper may hold only some. Any argument besides must be as it was in that first call.
        """
        first = self.firsts[call.code]
        places = self._match_top() if first is self.run.calls[0] else self._match_helper(first)
        if not places or len(call.given) != len(first.given):
            return None
        for at, (now, then) in enumerate(zip(call.given, first.given, strict=True)):
            is_shared = not now.frozen and now.identity == then.identity
            is_a_memo = now.kind == "dict" and then.text == "None"
            if at not in places.values() and not (is_shared or is_a_memo or _same(now, then)):
                return None
        return places

    def _match_top(self) -> dict[int, int]:
        """The case comes after any `self`. Later parameters count if the solution has them too."""
        top, size, solution = self.run.calls[0], len(self.case), self.sweep.exercise.solution
        names = tuple(signature_of(solution).parameters) if inspect.isfunction(solution) else ()
        for start in range(len(top.given) - size + 1):
            if all(map(_same, self.case, top.given[start:])):
                if names[size:] == top.parameters[start + size :]:
                    size = max(size, len(names))
                return {at: start + at for at in range(size)}
        return {}

    def _match_helper(self, first: Call) -> dict[int, int]:
        """Know the arguments of a helper by their values, or by their names if two are equal."""
        if len(first.given) == len(self.case) and first.name == self.sweep.learner.name:
            return {at: at for at in range(len(self.case))}  # It is the function, in a decorator.
        top = self.run.calls[0]
        names = {at: top.parameters[place] for at, place in self._match_top().items()}
        places: dict[int, int] = {}
        for place, (name, value) in enumerate(zip(first.parameters, first.given, strict=True)):
            equal = [at for at, each in enumerate(self.case) if _same(each, value)]
            named = [at for at in equal if names.get(at) == name]
            free = [at for at in named or equal if at not in places]
            if len(free) > 1:  # As in power(3, 3), nothing shows which argument is which.
                return {}
            if free:
                places[free[0]] = place
        return places


def calls_to_itself(code: CodeType) -> list[ast.Call]:
    """The places in a function's source where it calls its own name."""
    calls = [node for node in source_of(code).nodes(code) if isinstance(node, ast.Call)]
    return [call for call in calls if last_name(call.func) == code.co_name]


def _same(one: Snapshot, other: Snapshot) -> bool:
    return one is other or one.content == other.content


def _kinds(args: Args) -> set[object]:
    """The type of each argument, by its place. Negative numbers are a kind of their own."""
    return {(at, type(it).__name__, type(it) is int and it < 0) for at, it in enumerate(args)}
