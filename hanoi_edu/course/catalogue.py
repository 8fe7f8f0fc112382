"""Every exercise and prediction of the course, by the name that its cell uses.

A solution in these files defines behaviour only. The one to read is folded in the lesson.
"""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from hanoi_edu.course import (
    first_edition,
    lesson_01,
    lesson_02,
    lesson_03,
    lesson_04,
    lesson_05,
    lesson_06,
    lesson_07,
    lesson_08,
    lesson_09,
    lesson_10,
    practice,
)
from hanoi_edu.errors import BadValue
from hanoi_edu.exercises import Exercise
from hanoi_edu.viewer import Question

Entry = TypeVar("Entry")

PARTS = [
    first_edition,
    lesson_01,
    lesson_02,
    lesson_03,
    lesson_04,
    lesson_05,
    lesson_06,
    lesson_07,
    lesson_08,
    lesson_09,
    lesson_10,
    practice,
]


def merged(tables: Iterable[Mapping[str, Entry]]) -> dict[str, Entry]:
    """One table from several. A name used twice would silently hide an entry, so it is refused."""
    entries: dict[str, Entry] = {}
    for table in tables:
        for name, entry in table.items():
            if name in entries:
                raise BadValue(f"Two parts of the course use the name {name!r}.")
            entries[name] = entry
    return entries


EXERCISES: dict[str, Exercise] = merged(part.EXERCISES for part in PARTS)
PREDICTIONS: dict[str, Question] = merged(part.PREDICTIONS for part in PARTS)
