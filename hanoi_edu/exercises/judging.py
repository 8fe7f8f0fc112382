"""Judges any answer to any exercise. A check starts here."""

from dataclasses import replace
from typing import Any

from hanoi_edu.errors import BadType
from hanoi_edu.exercises.exercise import Exercise
from hanoi_edu.exercises.explanation import explain, tell_success
from hanoi_edu.exercises.learner import Learner
from hanoi_edu.exercises.method import about_the_method
from hanoi_edu.exercises.mistakes import behaves_like
from hanoi_edu.exercises.sweep import Sweep
from hanoi_edu.exercises.unfinished import is_empty, not_written, unfinished
from hanoi_edu.exercises.values import judge_value, same_value
from hanoi_edu.exercises.verdict import Verdict, cannot_tell, lines
from hanoi_edu.scene.text import listed, plural
from hanoi_edu.tracing import Limits
from hanoi_edu.tracing.source import signature_of

MOST_BASE_CASES = 3  # that a memo is taken to have begun with


def judge_exercise(exercise: Exercise, answer: Any, limits: Limits | None = None) -> Verdict:
    """The verdict on an answer, which is a function if the solution is one. Nothing is drawn."""
    if answer is ... or isinstance(answer, list | tuple) and any(item is ... for item in answer):
        return not_written()
    if callable(exercise.solution):
        return _judge_function(exercise, Learner(answer, limits))
    if exercise.judge:
        verdict = _ask_judge(exercise, answer, limits)
    else:
        verdict = judge_value(exercise, answer)
    if exercise.starter is not None and same_value(exercise, answer, exercise.starter):
        return _as_given(verdict)
    return verdict


def _judge_function(exercise: Exercise, learner: Learner) -> Verdict:
    gap = unfinished(learner)
    if gap is not None and is_empty(learner.functions[0]) and not exercise.judge:
        return gap  # Run All meets many of these, and the solution need not run for them.
    sweep = Sweep(exercise, learner)
    if exercise.judge:
        verdict = _ask_judge(exercise, learner.function, learner.limits)
    else:
        verdict = _judge_with_old_stores(sweep) if learner.unknown_stores else _judge_inputs(sweep)
    if verdict.ok:
        refusal = about_the_method(sweep, verdict.run)
        return verdict if refusal is None else refusal
    if gap is not None:
        return gap
    if exercise.starter and behaves_like(sweep, exercise.starter, verdict.run):
        return _as_given(verdict)
    return verdict


def _judge_inputs(sweep: Sweep) -> Verdict:
    failure = sweep.first_failure()
    return Verdict("correct", tell_success(sweep)) if failure is None else explain(sweep, *failure)


def _judge_with_old_stores(sweep: Sweep) -> Verdict:
    """Answers from earlier runs must not count, so empty each store but for its base cases.

    Those are its oldest items. They are put back one by one while the function cannot end.
    """
    learner = sweep.learner
    names = listed([f"`{store.name}`" for store in learner.unknown_stores])
    for learner.kept in range(MOST_BASE_CASES + 1):
        verdict = _judge_inputs(sweep)
        if verdict.ok or verdict.run and verdict.run.limit not in (None, "depth", "stack"):
            return verdict
        if verdict.kind == "unsolved":
            start = f"only {plural(learner.kept, 'item')}" if learner.kept else "nothing"
            note = f"I began with {start} in {names}."
            return replace(verdict, message=lines(note, verdict.message))
    learner.kept = None
    verdict = _judge_inputs(sweep)
    if not verdict.ok:
        return verdict
    return cannot_tell(
        f"The answers are right, but they may come from what earlier runs left in {names}.",
        "Can you give that its first value in the same cell as the function, and check again?",
    )


def _ask_judge(exercise: Exercise, answer: Any, limits: Limits | None) -> Verdict:
    assert exercise.judge
    takes_limits = "limits" in signature_of(exercise.judge).parameters
    verdict = exercise.judge(answer, limits=limits) if takes_limits else exercise.judge(answer)
    if not isinstance(verdict, Verdict):
        raise BadType("An exercise's judge must return a Verdict. For True or False, use test=.")
    return verdict


def _as_given(verdict: Verdict) -> Verdict:
    """The verdict on an answer that still does what the starter does."""
    message = lines("The bug is still there for you to find.", verdict.message)
    return replace(verdict, message=message, waiting=True, untouched=True)
