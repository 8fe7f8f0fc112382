"""Colours, fonts, and the measuring and wrapping of text.

States differ in lightness and outline too, so colour never speaks alone.
"""

import json
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

WIDTH = 1100  # A unit is one pixel on a 1280x720 slide.
NARROW = 480  # The width of a one-column picture, whose text is still 11 px on a phone.
SMALLEST_TEXT = 18
LONGEST_LINE = 400  # characters, more than any picture has room for
NUMBER = re.compile(r"\d[\d.…]*e[-+]?\d+|\b\d[\d.]{,11}\b")
RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
LEFT_TO_RIGHT_MARK = "\u200e"

PAPER, INK, MUTED, FAINT = "#ffffff", "#1b2430", "#55616f", "#c3cad3"
BLUE, PALE_BLUE = "#1c5d99", "#dbe8f4"
ORANGE, PALE_ORANGE, BURNT = "#ffb454", "#fff0db", "#a34a00"
RED, GREEN, PURPLE = "#b3261e", "#00755e", "#6b3fa0"


class Look(NamedTuple):
    fill: str | None = None
    edge: str | None = None
    width: float = 0
    dashes: tuple[float, ...] = ()
    ink: str = INK


class Font(NamedTuple):
    size: float = SMALLEST_TEXT
    align: str = "left"
    mono: bool = False
    bold: bool = False

    @property
    def advance(self) -> float:
        """The room that a character of code takes."""
        return self.size * 0.603

    @property
    def baseline(self) -> float:
        """How far below the middle the letters stand. Code leaves room for an underscore."""
        return self.size * (0.28 if self.mono else 0.35)


PLAIN, QUIET, ACCENT = Look(), Look(ink=MUTED), Look(ink=BURNT)
NOT_YET = Look(PAPER, MUTED, 1.2, (3, 3), MUTED)
WAITING = Look(PALE_ORANGE, BURNT, 1.5)
RUNNING = Look(ORANGE, INK, 3.5)
DONE = Look(BLUE, ink=PAPER)
FAILED = Look("#fde3e1", RED, 3.5, (6, 3), RED)
THIN_LINE, PATH_LINE = Look(edge=FAINT, width=1.2), Look(edge=BURNT, width=4)

TEXT, CENTRED, RIGHT = Font(), Font(align="center"), Font(align="right")
CODE, NODE = Font(mono=True), Font(align="center", mono=True)
HEADING, CAPTION = Font(bold=True), Font(20)


def columns(text: str) -> int:
    """Count the columns that text takes. Chinese, Japanese and Korean characters take two."""
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(each) in ("W", "F") else 1 for each in text)


def _widths(weight: str) -> dict[str, float]:
    """Read the width of each character of DejaVu Sans at size 1."""
    tables = json.loads(Path(__file__).with_name("widths.json").read_text(encoding="utf-8"))
    return {
        each: float(width) for width, characters in tables[weight].items() for each in characters
    }


WIDTHS = {False: _widths("normal"), True: _widths("bold")}


def measure(text: str, font: Font = TEXT) -> float:
    """Return the width of text. A character that the font lacks counts as a square."""
    if font.mono:
        return font.advance * columns(text)
    return font.size * sum(map(WIDTHS[font.bold].get, text, repeat(1)))


@lru_cache(8192)
def fits(text: str, width: float, font: Font = TEXT) -> bool:
    return measure(text, font) <= width + 0.01


def printable(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(character if character.isprintable() else " " for character in text)


def in_order(text: str) -> str:
    """Mark quotes, commas and brackets as left to right, so a list of Hebrew keeps its order."""
    if text.isascii() or not RIGHT_TO_LEFT.search(text):
        return text
    return re.sub(r"""^|(?=['",:()\[\]{}])""", LEFT_TO_RIGHT_MARK, text)


def fit(text: str, width: float, font: Font = TEXT) -> str:
    """The text as one printable line, cut short if it would be wider than this."""
    text = printable(text[:LONGEST_LINE])
    if fits(text, width, font):
        return text
    ends = range(1, len(text))
    end = bisect_right(ends, width, key=lambda end: measure(text[:end] + "…", font))
    for number in NUMBER.finditer(text):
        if number.start() < end < number.end():  # Its first digits alone would be untrue.
            end = number.start()
    return text[:end] + "…"


def first_row(text: str, width: float, font: Font = TEXT, breaks: Sequence[str] = ()) -> str:
    """Return as much of the text as goes in one row, with the break that ends it.

    The row ends after the first of `breaks` that leaves it half full, or else after a space.
    Only a word that is wider than a row is cut.
    """
    ends = range(1, min(len(text), LONGEST_LINE) + 1)
    end = bisect_right(ends, width + 0.01, key=lambda end: measure(text[:end], font)) or 1
    if end >= len(text):
        return text
    for mark in breaks:
        place = text.rfind(mark, max(0, end // 2 - len(mark)), end)
        if place >= 0 and text[:place].strip():
            return text[: place + len(mark)]
    place = text.rfind(" ", 0, end + 1)
    return text[: place + 1] if place > 0 and text[:place].strip() else text[:end]


def wrap(text: str, width: float, font: Font = TEXT, most: int | None = None) -> list[str]:
    """Break text into rows. If it needs more than `most` of them, the last is cut short."""
    rows: list[str] = []
    text = printable(text)
    while text:
        if len(rows) + 1 == most:
            return [*rows, fit(text, width, font)]
        row = first_row(text, width, font)
        rows.append(row.rstrip())
        text = text[len(row) :].lstrip()
    return rows
