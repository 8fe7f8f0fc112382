"""Gathers every exercise and prediction of the course, by the name that its cell uses.

A solution in these files defines behaviour only. The one to read is folded in the notebook.
"""

from collections.abc import Iterable, Mapping
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import TypeVar

from hanoi_edu import course
from hanoi_edu.course import practice
from hanoi_edu.errors import BadValue
from hanoi_edu.exercises import Exercise
from hanoi_edu.viewer import Question

Entry = TypeVar("Entry")


def numbered_modules(package: ModuleType, prefix: str) -> dict[int, ModuleType]:
    """Import the modules named by the prefix and a lesson's number, such as lesson_01."""
    names = [found.name for found in iter_modules(package.__path__)]
    return {
        int(name.removeprefix(prefix)): import_module(f"{package.__name__}.{name}")
        for name in sorted(names)
        if name.startswith(prefix)
    }


def merged(tables: Iterable[Mapping[str, Entry]]) -> dict[str, Entry]:
    """Join several tables. A name used twice would silently hide an entry, so it is refused."""
    entries: dict[str, Entry] = {}
    for table in tables:
        for name, entry in table.items():
            if name in entries:
                raise BadValue(f"Two parts of the course use the name {name!r}.")
            entries[name] = entry
    return entries


LESSONS = numbered_modules(course, "lesson_").values()
PRACTICE: dict[int, dict[str, Exercise]] = {
    number: part.EXERCISES for number, part in numbered_modules(practice, "after_").items()
}

EXERCISES: dict[str, Exercise] = merged([*(part.EXERCISES for part in LESSONS), *PRACTICE.values()])
PREDICTIONS: dict[str, Question] = merged(part.PREDICTIONS for part in LESSONS)
