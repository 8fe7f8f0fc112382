"""Errors that the caller must fix. A notebook shows their line and message, and none of ours."""

import operator
import os
import traceback
from itertools import takewhile
from typing import Any

PACKAGE = os.path.dirname(__file__) + os.sep


class Plain(Exception):
    def _render_traceback_(self) -> list[str]:
        frames = traceback.extract_tb(self.__traceback__)
        own = list(takewhile(lambda frame: not frame.filename.startswith(PACKAGE), frames))
        return [*(f"Line {frame.lineno}: {frame.line}" for frame in own[-1:]), str(self)]


class BadValue(Plain, ValueError):
    pass


class BadType(Plain, TypeError):
    pass


class BadKey(Plain, KeyError):
    def __str__(self) -> str:
        return str(self.args[0])  # A KeyError would put the sentence in quotes.


def whole_number(
    value: Any, what: str = "The number of disks", least: int = 0, most: int | None = None
) -> int:
    """Check the value, and return it as a Python int, which cannot overflow as numpy's can."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise BadType(f"{what} must be a whole number, not {value!r}.")
    number = operator.index(value)
    if number < least or (most is not None and number > most):
        allowed = f"{least} or more" if most is None else f"from {least} to {most}"
        raise BadValue(f"{what} must be {allowed}, not {number}.")
    return number
