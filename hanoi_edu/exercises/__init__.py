"""Judges an answer against a solution, finds the call at fault, and words the verdict."""

from hanoi_edu.exercises import inputs
from hanoi_edu.exercises.blame import Standing, find_blame
from hanoi_edu.exercises.exercise import Exercise
from hanoi_edu.exercises.failures import explain_failure
from hanoi_edu.exercises.judging import judge_exercise
from hanoi_edu.exercises.learner import Learner
from hanoi_edu.exercises.recursion import borrowing, line_of, outsiders, recursing
from hanoi_edu.exercises.unfinished import unfinished
from hanoi_edu.exercises.verdict import Verdict, lines, quoted, stateful

__all__ = [
    "Exercise",
    "Learner",
    "Standing",
    "Verdict",
    "borrowing",
    "explain_failure",
    "find_blame",
    "inputs",
    "judge_exercise",
    "line_of",
    "lines",
    "outsiders",
    "quoted",
    "recursing",
    "stateful",
    "unfinished",
]
