"""Judges an answer against a solution, finds the call at fault, and words the verdict."""

from hanoi_edu.exercises import inputs
from hanoi_edu.exercises.blame import Blame, Standing, children_in, find_blame
from hanoi_edu.exercises.exercise import Exercise
from hanoi_edu.exercises.judging import judge_exercise, unfinished
from hanoi_edu.exercises.learner import Learner
from hanoi_edu.exercises.outcome import yielded_by
from hanoi_edu.exercises.recursion import (
    borrowed,
    borrowing,
    has_news,
    is_dropped,
    is_generator,
    line_of,
    outsiders,
    recursing,
)
from hanoi_edu.exercises.syntax import SHRINKING, Syntax, last_name, names_in
from hanoi_edu.exercises.trial import stateful
from hanoi_edu.exercises.verdict import Verdict, lines, quoted
from hanoi_edu.exercises.wording.crashes import ask_about_error, failing_call, tell_error
from hanoi_edu.exercises.wording.results import GENERATOR_DROPPED
from hanoi_edu.exercises.wording.runaways import explain_failure, runaway

__all__ = [
    "GENERATOR_DROPPED",
    "SHRINKING",
    "Blame",
    "Exercise",
    "Learner",
    "Standing",
    "Syntax",
    "Verdict",
    "ask_about_error",
    "borrowed",
    "explain_failure",
    "quoted",
    "borrowing",
    "children_in",
    "failing_call",
    "find_blame",
    "has_news",
    "inputs",
    "is_dropped",
    "is_generator",
    "judge_exercise",
    "last_name",
    "line_of",
    "lines",
    "names_in",
    "outsiders",
    "recursing",
    "runaway",
    "stateful",
    "tell_error",
    "unfinished",
    "yielded_by",
]
