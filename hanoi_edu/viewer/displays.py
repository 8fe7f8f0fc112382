"""Two ways to show a value that changes: written out, or as a grid."""

import math
import re
from collections.abc import Container
from functools import lru_cache
from os.path import commonprefix

from hanoi_edu.scene.marks import Box, Mark, rounded
from hanoi_edu.scene.scene import Scene
from hanoi_edu.scene.style import (
    BURNT,
    CODE,
    FAINT,
    NODE,
    ORANGE,
    PAPER,
    QUIET,
    Look,
    columns,
    first_row,
    fit,
    printable,
)
from hanoi_edu.scene.text import shorten
from hanoi_edu.tracing import Snapshot

ROW, USUAL_ROWS, MOST_CHARACTERS = 24, 4, 2_000
MOST_MEASURED = 20  # of the largest states, to find how much room a value needs
CELL_PADDING, LONGEST_CELL = 8, 6
SMALL_GROUP = re.compile(r"[(\[][^()\[\]]{,14}[)\]]|: ")
CHANGED = Look(ORANGE, BURNT, 1.5)
CELL, WALL = Look(PAPER, FAINT, 1), Look(FAINT, FAINT, 1)


class TextDisplay:
    """`name = value`, over a few rows. If it is longer, the rows follow the latest change."""

    least_height, usual_height = ROW, ROW * USUAL_ROWS

    def __init__(self, title: str, states: list[Snapshot], nodes: Container[int]) -> None:
        self.title, self.nodes = title, nodes
        self.texts: dict[Snapshot, str] = {}
        largest = sorted(states, key=lambda state: state.size + sum(it.size for it in state.items))
        self.longest = max(map(self._text, largest[-MOST_MEASURED:]), key=columns)
        self.width = CODE.advance * (columns(self.longest) + 1)
        self.changed_at = 0  # the place in the text of the latest change

    def height(self, width: float) -> float:
        return ROW * len(_rows(self.longest, int(width / CODE.advance)))

    def add(self, scene: Scene, box: Box) -> None:
        self.scene, self.box = scene, box
        self.highlights: list[Mark] = []
        self.rows: list[Mark] = []
        for row in range(round(box.height / ROW)):
            self.highlights.append(scene.add((0, 0), box.corners, look=CHANGED))
            self.highlights[-1].shown = False
            self.rows.append(scene.write((box.x, box.y + ROW * (row + 0.5)), "", CODE))

    def show(self, step: int, now: Snapshot | None, before: Snapshot | None) -> None:
        text = self._text(now) if now else ""
        changed = _difference(self._text(before), text) if now and before else range(0)
        if changed:
            self.changed_at = changed.stop - 1
        rows = self._in_sight(text)
        for number, (mark, highlight) in enumerate(zip(self.rows, self.highlights, strict=True)):
            opening, part, closing = rows[number] if number < len(rows) else ("", range(0), "")
            row = opening + text[part.start : part.stop] + closing
            self.scene.track(mark, "text").set(step, row)
            start, stop = max(changed.start, part.start), min(changed.stop, part.stop)
            self.scene.track(highlight, "shown").set(step, start < stop)
            if start < stop:
                x = self.box.x + CODE.advance * columns(opening + text[part.start : start])
                width = CODE.advance * columns(text[start:stop].rstrip() or " ")
                area = Box(x, self.box.y + ROW * number + 1, width, ROW - 2)
                self.scene.track(highlight, "shape").set(step, area.corners)

    def _text(self, value: Snapshot) -> str:
        if value not in self.texts:
            count = f" ({value.size:,} items)" if value.size > len(value.items) > 0 else ""
            has_nodes = any(item.identity in self.nodes for item in value.items)
            text = value.within(MOST_CHARACTERS, brief=has_nodes)
            self.texts[value] = printable(f"{self.title}{count} = {text}")
        return self.texts[value]

    def _in_sight(self, text: str) -> list[tuple[str, range, str]]:
        """Each row's part of the text, with what is written before and after it."""
        room, count = int(self.box.width / CODE.advance), len(self.rows)
        parts = _rows(text, room)
        if len(parts) <= count:
            return [("", part, "") for part in parts]
        parts, opening = _rows(text, room - len("…")), ""
        if self.changed_at >= parts[count - 1].stop:
            opening = shorten(self.title, room // 3) + " = …"
            parts = _rows(text, room - len("…") - columns(opening))
            reached = sum(part.start <= self.changed_at for part in parts)
            parts = parts[max(1, reached - count) :]
        rows = [("", part, "") for part in parts[:count]]
        rows[-1] = ("", rows[-1][1], "…" if len(parts) > count else "")
        rows[0] = (opening, *rows[0][1:])
        return rows


@lru_cache(8)
def _rows(text: str, room: int) -> list[range]:
    """A row ends after a comma where it can, so that no number or pair is broken in two."""
    text = SMALL_GROUP.sub(lambda group: group[0].replace(" ", "_"), text)
    parts, start = [], 0
    while start < len(text):
        end = start + len(first_row(text[start:], room * CODE.advance, CODE, breaks=[", "]))
        parts.append(range(start, end))
        start = end
    return parts


class GridDisplay:
    """A list of lists, with its row and column numbers. If it is too large, it follows changes."""

    least_height, usual_height = 4 * ROW, math.inf

    def __init__(self, title: str, states: list[Snapshot]) -> None:
        self.title = title
        cells = _cells(states[0])
        self.down, self.across = len(cells), max(map(len, cells))
        rows = {row for state in states for row in state.items}
        longest = max(map(columns, {cell for row in rows for cell in _row(row) or ()}))
        longest = max(min(longest, LONGEST_CELL), len(str(self.across - 1)))
        self.pitch = max(ROW + 2, CODE.advance * longest + CELL_PADDING)
        self.gutter = CODE.advance * len(str(self.down - 1)) + CELL_PADDING
        self.width = self.gutter + self.pitch * self.across
        self.top = self.left = 0  # the first row and column in sight

    def height(self, width: float) -> float:
        return ROW * (self.down + 2)

    def add(self, scene: Scene, box: Box) -> None:
        self.scene = scene
        down = min(self.down, round(box.height / ROW) - 2)
        across = min(self.across, int((box.width - self.gutter) / self.pitch + 0.01))
        title = self.title
        if (down, across) != (self.down, self.across):
            title += f" (part of {self.down} × {self.across})"
        self.heading = scene.write((box.x, box.y + ROW / 2), fit(title, box.width, CODE), CODE)
        xs = [box.x + self.gutter + self.pitch * (column + 0.5) for column in range(across)]
        ys = [box.y + ROW * (row + 2.5) for row in range(down)]
        self.column_numbers = [scene.write((x, ys[0] - ROW), "", NODE, QUIET) for x in xs]
        self.row_numbers = [scene.write((box.x, y), "", CODE, QUIET) for y in ys]
        shape = rounded(self.pitch, ROW, 0)
        self.marks = [[scene.add((x, y), shape, "", CELL, NODE) for x in xs] for y in ys]

    def show(self, step: int, now: Snapshot | None, before: Snapshot | None) -> None:
        cells = _cells(now)
        changed = [
            (row, column)
            for row, (new, old) in enumerate(zip(cells, _cells(before), strict=False))
            if new != old
            for column, text in enumerate(new)
            if text != old[column]
        ]
        for row, column in changed[:1]:
            self.top = _scrolled(self.top, row, len(self.row_numbers))
            self.left = _scrolled(self.left, column, len(self.column_numbers))
        track = self.scene.track
        track(self.heading, "shown").set(step, now is not None)
        for numbers, first in ((self.column_numbers, self.left), (self.row_numbers, self.top)):
            for number, mark in enumerate(numbers, first):
                track(mark, "text").set(step, str(number) if now else "")
        for row, marks in enumerate(self.marks, self.top):
            for column, mark in enumerate(marks, self.left):
                text = cells[row][column] if cells and column < len(cells[row]) else None
                usual = WALL if text == "#" else CELL
                track(mark, "shown").set(step, text is not None)
                track(mark, "text").set(step, fit(text or "", self.pitch, NODE))
                track(mark, "look").set(step, CHANGED if (row, column) in changed else usual)


def is_a_grid(states: list[Snapshot]) -> bool:
    """Rows of plain values, or of drawn characters, that keep their lengths all through the run."""
    shapes = set()
    for state in states:
        if state.kind not in ("list", "tuple") or not 2 <= state.size == len(state.items):
            return False
        if None in map(_row, state.items):
            return False
        shapes.add(tuple(map(len, _cells(state))))
    lengths = next(iter(shapes))
    is_text = states[0].items[0].made_by is str
    return len(shapes) == 1 and max(lengths) > 1 and (len(set(lengths)) == 1 or not is_text)


@lru_cache(4096)  # Most rows stay the same from one state to the next.
def _row(row: Snapshot) -> list[str] | None:
    """The texts of a row's cells, or None if it is no row of a grid."""
    if row.made_by is str:
        return None if row.value.isalpha() else list(row.value)  # A list of words is no picture.
    if (
        row.kind != "list"
        or len(row.items) < row.size
        or any(it.kind != "value" for it in row.items)
    ):
        return None
    return [item.value if item.made_by is str else item.text for item in row.items]


def _cells(grid: Snapshot | None) -> list[list[str]]:
    return [_row(row) or [] for row in grid.items] if grid else []


def _scrolled(first: int, wanted: int, count: int) -> int:
    return max(min(first, wanted), wanted - count + 1)


def _difference(old: str, new: str) -> range:
    """The characters of the new text that differ; if some were removed, the one after the gap."""
    if old == new:
        return range(0)
    start = len(commonprefix([old, new]))
    stop = len(new) - len(commonprefix([old[start:][::-1], new[start:][::-1]]))
    while start > 0 and new[start - 1].isalnum() and new[start : start + 1].isalnum():
        start -= 1  # Mark whole numbers and words.
    while start < stop < len(new) and new[stop - 1].isalnum() and new[stop].isalnum():
        stop += 1
    start = min(start, len(new) - 1)
    return range(start, max(stop, start + 1))
