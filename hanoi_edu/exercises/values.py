"""Judges an answer that is a value, such as a prediction."""

import re
from functools import partial
from typing import Any

from hanoi_edu.exercises.equality import alike, alike_in_any_order, as_a_list
from hanoi_edu.exercises.exercise import Exercise
from hanoi_edu.exercises.solution import passes
from hanoi_edu.exercises.verdict import Verdict, lines, quoted
from hanoi_edu.scene.text import plural
from hanoi_edu.tracing import describe

FORMS = {
    bool: "True or False",
    int: "a whole number",
    float: "a number",
    str: "text in quotes",
    list: "a list, in the form `[..., ...]`",
}
WHOLE_NUMBER = re.compile(r"\s*-?\d{1,50}\s*")
WITH_A_UNIT = re.compile(r"\s*(-?\d{1,3}(?:,\d{3}){1,15}|-?\d{1,50})(?: +[^\W\d_]+)?\.?\s*")


def judge_value(exercise: Exercise, answer: Any) -> Verdict:
    """Compare a value with the solution, and ask the author's question about a known mistake."""
    if exercise.loose and type(exercise.solution) is int and isinstance(answer, str):
        if typed := WITH_A_UNIT.fullmatch(answer):  # as in "1,023 moves"
            answer = int(typed[1].replace(",", ""))
    if exercise.test and passes(exercise.test, answer):
        return Verdict("correct", f"Yes, {quoted(describe(answer))} is right.")
    if same_value(exercise, answer, exercise.solution):
        return Verdict("correct", f"Yes, it is {quoted(describe(exercise.solution))}.")
    hints = [hint for wrong, hint in exercise.mistakes if same_value(exercise, answer, wrong)]
    question = hints[0] if hints else _question(exercise, answer)
    return Verdict("unsolved", lines(f"It is not {quoted(describe(answer))}.", question))


def same_value(exercise: Exercise, answer: Any, wanted: Any) -> bool:
    """Whether two values are the same, but for what the exercise does not count."""
    same = alike_in_any_order if exercise.any_order else alike
    return same(answer, wanted, partial(_plain, loose=exercise.loose))


def _question(exercise: Exercise, answer: Any) -> str:
    found, wanted = _plain(answer, exercise.loose), _plain(exercise.solution, exercise.loose)
    if type(found) is not type(wanted) and (type(found), type(wanted)) != (int, float):
        return f"Can you give your answer as {FORMS.get(type(wanted), 'the question shows')}?"
    if isinstance(exercise.solution, tuple) and len(found) != len(wanted):
        return f"Can you give {plural(len(wanted), 'value')}?"
    if isinstance(found, str) and found.upper() == wanted.upper():
        return "The letters are right. Which of them are capitals?"
    return "Can you work it out on paper, one step at a time?"


def _plain(part: Any, loose: bool) -> Any:
    """One part of a prediction in a standard form. The kind of brackets never counts."""
    if loose and isinstance(part, str):
        return int(part) if WHOLE_NUMBER.fullmatch(part) else part.strip().upper()
    return as_a_list(part)
