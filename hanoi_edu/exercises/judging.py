"""The way in: judges any answer to any exercise."""

import inspect
from dataclasses import replace
from functools import partial
from typing import Any

from hanoi_edu.errors import BadType
from hanoi_edu.exercises.exercise import Exercise
from hanoi_edu.exercises.fake_recursion import explain_idleness
from hanoi_edu.exercises.learner import Learner
from hanoi_edu.exercises.recursion import recursive_calls
from hanoi_edu.exercises.trial import Trial
from hanoi_edu.exercises.values import judge_value, same_value
from hanoi_edu.exercises.verdict import Verdict, lines
from hanoi_edu.tracing import Limits

WAITING = "Write your answer in place of the three dots, then run the cell again."
ALREADY_KNOWN = (
    "The answers are right, but no inner call ran, so I cannot tell whether the recursion works.\n"
    "If it keeps answers from earlier runs, run the cell that sets up their store, and check again."
)


def judge_exercise(exercise: Exercise, answer: Any, limits: Limits | None = None) -> Verdict:
    if answer is ...:
        return Verdict("unsolved", WAITING, waiting=True, untouched=True)
    if callable(exercise.solution):
        return Learner(answer, limits).judged_by(partial(_judge_function, exercise))
    if isinstance(answer, list | tuple) and any(item is ... for item in answer):
        return Verdict("unsolved", WAITING, waiting=True, untouched=True)
    if exercise.judge:
        finding = _ask_judge(exercise, answer, limits)
    else:
        finding = judge_value(exercise, answer)
    if exercise.starter is not None and same_value(exercise, answer, exercise.starter):
        return _as_given(finding)
    return finding


def unfinished(learner: Learner) -> Verdict | None:
    """The verdict on a function that is still to be written."""
    advice = _advice(learner)
    return Verdict("unsolved", advice, waiting=True, untouched=True) if advice else None


def _advice(learner: Learner) -> str | None:
    """What to say of a function that is still to be written."""
    for source in learner.sources:
        if source.gap and source.does_nothing:
            return WAITING
        if source.gap:
            where = f"Line {source.gap} still has three dots."
            return f"{where} Write your code in their place, then run the cell again."
    if learner.sources and learner.sources[0].does_nothing:
        return "This function does nothing yet. Write it, then run the cell again."
    return None


def _judge_function(exercise: Exercise, learner: Learner) -> Verdict:
    trial = Trial(exercise, learner)
    if exercise.judge:
        finding = _ask_judge(exercise, learner.function, learner.limits)
    else:
        finding = trial.judge()
    if finding.ok:
        finding = _about_the_method(trial, finding) or finding
    if finding.ok:
        return finding
    if not_written := unfinished(learner):
        return not_written
    is_slow = finding.run is not None and finding.run.limit == "seconds"  # Do not wait twice.
    if exercise.starter and not is_slow and trial.behaves_like(exercise.starter):
        return _as_given(finding)
    return finding


def _ask_judge(exercise: Exercise, answer: Any, limits: Limits | None) -> Verdict:
    assert exercise.judge
    takes_limits = "limits" in inspect.signature(exercise.judge).parameters
    finding = exercise.judge(answer, limits=limits) if takes_limits else exercise.judge(answer)
    if not isinstance(finding, Verdict):
        raise BadType("An exercise's judge must return a Verdict. For True or False, use test=.")
    return finding


def _about_the_method(trial: Trial, passed: Verdict) -> Verdict | None:
    """Right answers are not enough where the exercise asks for recursion, or for none."""
    exercise, learner = trial.exercise, trial.learner
    runs = [passed.run] if passed.run else trial.runs  # A judge may call it in a way of its own.
    recursive = next((call for run in runs for call in recursive_calls(run)), None)
    if exercise.recursive is False and recursive:
        fact = f"`{recursive.name}` calls itself"
        question = "How could a loop do the repeating?"
    elif exercise.recursive and not recursive and learner.recurses and learner.has_a_memory:
        return Verdict("unsolved", ALREADY_KNOWN, waiting=True)
    elif exercise.recursive and not recursive:
        fact = "in my tries the function never calls itself"
        question = "How could a call for a smaller problem do the repeating?"
    elif exercise.recursive and not passed.run and (idle := explain_idleness(trial)):
        fact, question = idle, "How could the answer to a smaller problem do the work?"
    else:
        return None
    return Verdict("unsolved", lines(f"The answers are right, but {fact}.", question))


def _as_given(finding: Verdict) -> Verdict:
    message = lines("The bug is still there for you to find.", finding.message)
    return replace(finding, waiting=True, untouched=True, message=message)
