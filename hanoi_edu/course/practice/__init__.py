"""The exercises of the practice notebook: one module for each part, in the notebook's order."""

from typing import Any

PREFIX = ""


def __getattr__(name: str) -> Any:
    """Give AFTER_LESSON, until widgets/progress.py reads catalogue.PRACTICE."""
    if name != "AFTER_LESSON":
        raise AttributeError(name)
    from hanoi_edu.course.catalogue import PRACTICE

    return PRACTICE
