"""Judges an answer that is a value, such as a prediction."""

import re
from typing import Any

from hanoi_edu.exercises.equality import alike, alike_in_any_order
from hanoi_edu.exercises.exercise import Exercise
from hanoi_edu.exercises.outcome import passes
from hanoi_edu.exercises.verdict import Verdict, lines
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


def judge_value(exercise: Exercise, answer: Any) -> Verdict:
    if exercise.test and passes(exercise.test, answer):
        return Verdict("correct", f"Yes, `{describe(answer)}` is right.")
    if same_value(exercise, answer, exercise.solution):
        return Verdict("correct", f"Yes, it is `{describe(exercise.solution)}`.")
    hints = [hint for wrong, hint in exercise.mistakes if same_value(exercise, answer, wrong)]
    question = hints[0] if hints else _question(exercise, answer)
    return Verdict("unsolved", lines(f"It is not `{describe(answer)}`.", question))


def same_value(exercise: Exercise, answer: Any, wanted: Any) -> bool:
    same = alike_in_any_order if exercise.any_order else alike
    return same(_plain(answer, exercise.loose), _plain(wanted, exercise.loose))


def _question(exercise: Exercise, answer: Any) -> str:
    found, wanted = _plain(answer, exercise.loose), _plain(exercise.solution, exercise.loose)
    if type(found) is not type(wanted) and (type(found), type(wanted)) != (int, float):
        return f"Can you give your answer as {FORMS.get(type(wanted), 'the question shows')}?"
    if isinstance(exercise.solution, tuple) and len(found) != len(wanted):
        return f"Can you give {plural(len(wanted), 'value')}?"
    if isinstance(found, str) and found.upper() == wanted.upper():
        return "The letters are right. Which of them are capitals?"
    return "Can you work it out on paper, one step at a time?"


def _plain(value: Any, loose: bool) -> Any:
    """A prediction is never wrong for its kind of brackets."""
    if isinstance(value, list | tuple):
        return [_plain(item, loose) for item in value]
    if loose and isinstance(value, str):
        return int(value) if WHOLE_NUMBER.fullmatch(value) else value.strip().upper()
    return value
