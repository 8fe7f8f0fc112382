"""A learner's values and errors as short, safe text."""

import math
import re
from enum import Enum
from typing import Any

from hanoi_edu.scene.text import SHORTEST, shorten

MOST_BITS_IN_FULL, LONGEST_ABOUT = 200, len("about 1.234e56")
SPARE_DIGITS = re.compile(r"(?<=\.\d\d\d)\d{2,}(?=e[-+]\d)")


def describe_scalar(value: Any, room: int) -> str:
    """Like repr, but short. A subclass's own __repr__ is not run."""
    if isinstance(value, Enum):
        return f"{type(value).__name__}.{value._name_}"
    if isinstance(value, bool):
        return repr(value)
    if isinstance(value, int):
        return int.__repr__(value) if int.bit_length(value) <= MOST_BITS_IN_FULL else _about(value)
    if isinstance(value, str):
        return shorten(repr(str.__getitem__(value, slice(max(room, SHORTEST)))), room)
    if isinstance(value, float):
        return float.__repr__(value)
    try:
        return shorten(str(value) if type(value).__module__ == "numpy" else repr(value), room)
    except ValueError:  # A fraction, say, whose terms have more digits than Python will write.
        return f"<{type(value).__name__}>"


def _about(number: int) -> str:
    exponent, fraction = divmod(math.log10(abs(number)), 1)
    sign = "-" if number < 0 else ""
    return f"about {sign}{10**fraction:.3f}e{exponent:.0f}"


def describe_error(error: BaseException) -> str:
    try:
        return shorten(f"{type(error).__name__}: {error}".removesuffix(": "), 200)
    except Exception:
        return type(error).__name__


def shorten_value(text: str, room: int) -> str:
    """A number keeps its size. A list keeps its bracket, to part it from what follows."""
    if len(text) > max(room, LONGEST_ABOUT) and text.removeprefix("-").isdecimal():
        text = _about(int(text))
    if len(text) > SHORTEST:
        text = SPARE_DIGITS.sub("…", text)
    if len(text) <= max(room, SHORTEST) or not text.endswith(tuple(")]}'\"")):
        return shorten(text, room)
    return shorten(text, room - 1) + text[-1]
