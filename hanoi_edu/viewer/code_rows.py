"""Turns a function's source into coloured rows that fit a width. A long line wraps."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from types import CodeType
from typing import NamedTuple

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Number, Operator, String, is_token_subtype

from hanoi_edu.scene.style import BLUE, CODE, GREEN, INK, MUTED, PURPLE, first_row, printable
from hanoi_edu.tracing.source import source_line, source_lines

COLOURS = {Comment: MUTED, String: GREEN, Number: BLUE, Keyword: PURPLE, Operator.Word: PURPLE}
BREAKS = (" or ", " and ", " else ", ") + ", "), ", ", ", " ", "(")  # the best first
HANGING = 4  # how much further a wrapped line's later rows are indented


class Line(NamedTuple):
    file: str
    number: int
    text: str
    colours: tuple[str, ...]  # of each character


BLANK = Line("", 0, "", ())


def listing(codes: Sequence[CodeType]) -> list[Line]:
    """The lines of these functions, cell by cell. Only the line between two functions is blank."""
    files = [code.co_filename for code in codes]
    in_order = sorted(codes, key=lambda code: (files.index(code.co_filename), code.co_firstlineno))
    lines: list[Line] = []
    for code in in_order:
        listed = {(line.file, line.number) for line in lines}  # An inner function already is.
        new = [line for line in _lines_of(code) if (line.file, line.number) not in listed]
        lines += [BLANK, *new] if lines and new else new
    return lines


def _lines_of(code: CodeType) -> list[Line]:
    """Return the lines of one function, without its margin or its blank lines."""
    numbers = source_lines(code)
    texts = [printable(source_line(code, number)) for number in numbers]
    margin = min((len(text) - len(text.lstrip()) for text in texts if text), default=0)
    texts = [text[margin:] for text in texts]
    rows = zip(numbers, texts, _colours("\n".join(texts)), strict=False)
    return [Line(code.co_filename, number, text, colours) for number, text, colours in rows if text]


def wrapped(line: Line, width: float) -> list[tuple[tuple[str, str], ...]]:
    """The line's rows, each as pieces of text with their colours."""
    text, rows, start, indent = line.text, [], 0, ""
    margin = len(text) - len(text.lstrip())
    while start < len(text):
        end = start + len(first_row(text[start:], width - CODE.advance * len(indent), CODE, BREAKS))
        characters = zip(text[start:end], line.colours[start:end], strict=True)
        pieces = [(indent, INK)] if indent else []
        for colour, run in groupby(characters, key=lambda pair: pair[1]):
            pieces.append(("".join(character for character, _ in run), colour))
        rows.append(tuple(pieces))
        start, indent = end, " " * min(margin + HANGING, int(width / CODE.advance) // 2)
    return rows or [()]


@lru_cache(64)
def _colours(source: str) -> list[tuple[str, ...]]:
    """Return the colour of each character, line by line."""
    rows: list[list[str]] = [[]]
    for _, token, text in PythonLexer().get_tokens_unprocessed(source):
        kinds = [kind for kind in COLOURS if is_token_subtype(token, kind)]
        colour = COLOURS[kinds[0]] if kinds else INK
        for character in text:
            if character == "\n":
                rows.append([])
            else:
                rows[-1].append(colour)
    return [tuple(row) for row in rows]
