"""Judges a function by running it beside the solution on each case."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from hanoi_edu.exercises.blame import Blame, find_blame
from hanoi_edu.exercises.exercise import Exercise
from hanoi_edu.exercises.learner import Learner
from hanoi_edu.exercises.model import Examiner, model_outcomes
from hanoi_edu.exercises.outcome import Outcome, attempt, difference, same_outcome
from hanoi_edu.exercises.recursion import borrowing, outsiders, recursive_calls
from hanoi_edu.exercises.verdict import Verdict, lines
from hanoi_edu.exercises.wording.crashes import ask_about_error, tell_error
from hanoi_edu.exercises.wording.differences import tell_difference
from hanoi_edu.exercises.wording.fault import Fault
from hanoi_edu.exercises.wording.runaways import runaway
from hanoi_edu.exercises.wording.slips import ask_about
from hanoi_edu.scene.text import listed
from hanoi_edu.tracing import Call, Trace, describe

CALLS_COMPARED = 10  # of two runaways, to tell whether they are the same one
SHORT_CALL = 50  # characters
MOST_NAMED, ROOM = 3, 110  # inner calls in one sentence, and characters for them


class Trial:
    """The learner's function on each case, up to the first that has to be stopped."""

    def __init__(self, exercise: Exercise, learner: Learner) -> None:
        self.exercise, self.learner = exercise, learner

    @cached_property
    def attempts(self) -> list[tuple[Trace, Outcome]]:
        attempts = []
        for args in self.exercise.questions:
            with self.learner.afresh():
                run, outcome = attempt(self.learner.function, args, self.learner.limits)
            attempts.append((run, outcome))
            if run.stopped:
                break
        return attempts

    @property
    def runs(self) -> list[Trace]:
        return [run for run, _ in self.attempts]

    def behaves_like(self, function: Callable[..., Any]) -> bool:
        for run, outcome in self.attempts:
            with self.exercise.as_written(function):
                other_run, other = attempt(function, outcome.given, self.learner.limits)
            if _ending(run) != _ending(other_run) or not self._same(outcome, other):
                return False
        return True

    def _same(self, one: Outcome, other: Outcome) -> bool:
        if self.exercise.any_order and not self.exercise.test and other.finished:
            return difference(self.exercise, one, other) is None
        return same_outcome(one, other)

    def judge(self) -> Verdict:
        models = model_outcomes(self.exercise, self.learner.limits)
        if self.exercise.recursive is not None and (borrowed := self._borrowed()):
            return borrowed
        results = [(*tried, model) for tried, model in zip(self.attempts, models, strict=False)]
        if any(model.words for model in models) and not any(run.output for run in self.runs):
            results.sort(key=lambda result: not result[-1].words)  # Show that it never prints.
        for run, found, wanted in results:
            if run.stopped:
                return runaway(run, f"With {self._name_of(run, found)}", self._hint())
            if difference(self.exercise, found, wanted):
                return self._explain(run, found, wanted)
        return self._remembers(models) or self._sweep() or Verdict("correct", self._tell_success())

    def _sweep(self) -> Verdict | None:
        exercise, learner = self.exercise, self.learner
        for args in exercise.inputs[len(exercise.cases) :]:
            with exercise.as_written(exercise.solution):
                _, wanted = attempt(exercise.solution, args, learner.limits)
            with learner.afresh():
                run, found = attempt(learner.function, args, learner.limits)
            if run.stopped:
                return runaway(run, f"With {self._name_of(run, found)}", self._hint())
            if difference(exercise, found, wanted):
                return self._explain(run, found, wanted)
        return None

    def _tell_success(self) -> str:
        last = self._name_of(*self.attempts[-1])
        if len(self.attempts) == 1:
            return f"I tried {last}, and it was right."
        largest = f", up to {last}" if len(last) <= SHORT_CALL else ""
        return f"I tried {len(self.attempts)} cases{largest}, and each was right."

    def _borrowed(self) -> Verdict | None:
        """A function from another cell is borrowed if, in every case, it does the very same job."""
        verdicts, finding = [], None
        for run, outcome in self.attempts:
            examiner = Examiner(self.exercise, self.learner, run, outcome.given)
            for index in outsiders(run)[:MOST_NAMED]:
                if len(run.calls[index].args) == len(outcome.given):
                    verdicts.append(examiner.does_the_job(index))
                    finding = borrowing(run, index)
        return finding if all(verdicts) else None

    def _remembers(self, models: list[Outcome]) -> Verdict | None:
        """Each case had a fresh start. Try them again one after another, as a user would."""
        with self.learner.afresh():
            for wanted in [*models, models[-1], models[0]]:
                run, found = attempt(self.learner.function, wanted.given, self.learner.limits)
                if difference(self.exercise, found, wanted):
                    did = "did not finish."
                    if found.finished:
                        did = tell_difference(self.exercise, found, wanted, _top(run))
                    call = self._name_of(run, found)
                    return stateful(f"On its own, {call} is right. After other calls, it {did}")
        return None

    def _explain(self, run: Trace, found: Outcome, wanted: Outcome) -> Verdict:
        examiner = Examiner(self.exercise, self.learner, run, found.given)
        never_prints = wanted.words and found.result is not None and not found.output
        is_everywhere = never_prints and len(run.calls) > 1
        blame = Blame() if is_everywhere else find_blame(run, examiner.standing)
        index = blame.culprit or 0
        own, due = examiner.outcomes[index] if index else (found, wanted)
        if run.error:
            facts = [tell_error(run)]
        else:
            what = tell_difference(self.exercise, found, wanted, _top(run))
            facts = [f"{self._name_of(run, found)} {what}"]
        if index and own.finished:
            what = tell_difference(self.exercise, own, due, run.calls[index])
            facts.append(f"It first goes wrong in `{run.calls[index]}`, which {what}")
        if own.finished or blame.unfair:
            facts[-1] = f"{facts[-1]} {_about_inner_calls(run, blame)}".strip()
        question = self._hint() or self._question(run, blame, own, due)
        culprit = None if blame.culprit is None else run.calls[index]
        kind = "error" if run.error else "unsolved"
        return Verdict(kind, lines(*facts, question), call=culprit, run=run, judged=blame.judged)

    def _hint(self) -> str | None:
        hints = (hint for wrong, hint in self.exercise.mistakes if self.behaves_like(wrong))
        return next(hints, None)

    def _question(self, run: Trace, blame: Blame, found: Outcome, wanted: Outcome) -> str:
        if blame.unfair:
            return "Should it stop there, or ask for a different problem?"
        if not found.finished:
            return ask_about_error(run)
        if not run.calls:
            return "Is it the function that you meant to check?"
        recurses = self.learner.recurses or any(map(recursive_calls, self.runs))
        return ask_about(Fault(self.exercise, run, blame, found, wanted, recurses))

    def _name_of(self, run: Trace, outcome: Outcome) -> str:
        """The call as the case wrote it, with no default values filled in."""
        if run.calls and len(run.calls[0].args) == len(outcome.given):
            return f"`{run.calls[0]}`"
        name = getattr(self.learner.function, "__name__", "function")
        return f"`{name}({', '.join(map(describe, outcome.given))})`"


def stateful(fact: str) -> Verdict:
    question = (
        "Something is left over from one call to the next. Is there a variable outside the "
        "function, or a default value such as `found=[]`, that is made only once?"
    )
    return Verdict("stateful", lines(fact, question))


def _about_inner_calls(run: Trace, blame: Blame) -> str:
    if blame.unfair:
        caller, asked = run.calls[blame.culprit or 0], run.calls[blame.unfair[0]]
        who = f"`{caller}`" if run.error else "It"
        return f"{who} asked for `{asked}`, which has no answer in this exercise."
    right = list(dict.fromkeys(f"`{run.calls[index]}`" for index in blame.right))
    if len(right) > MOST_NAMED or len("".join(right)) > ROOM:
        count = len(blame.right)
        return "Its inner call was right." if count == 1 else f"Its {count} inner calls were right."
    if len(right) > 1:
        return f"Its inner calls {listed(right)} were right."
    return f"Its inner call {right[0]} was right." if right else ""


def _top(run: Trace) -> Call | None:
    return run.calls[0] if run.calls else None


def _ending(run: Trace) -> object:
    if run.stopped:
        return [call.args for call in run.calls[:CALLS_COMPARED]]
    return type(run.error)
