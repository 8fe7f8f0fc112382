"""Draws film strips: rows of small boards, one for each position."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hanoi_edu.errors import whole_number
from hanoi_edu.pictures.layout import (
    GAP,
    LINE,
    in_both_widths,
    lines_of_page,
    write_lines,
)
from hanoi_edu.pictures.peg_names import key_to, labels_for, three_names
from hanoi_edu.pictures.pegs import Pegs
from hanoi_edu.puzzle import Peg
from hanoi_edu.scene.marks import Box
from hanoi_edu.scene.scene import MARGIN, MaybeAxes, Scene
from hanoi_edu.scene.style import ACCENT, CENTRED, HEADING, MUTED, NARROW, PAPER, QUIET, Look, wrap
from hanoi_edu.scene.text import plural
from hanoi_edu.solvers import move_at, move_count, position_at

MOST_IN_A_STRIP = 4
BOARD_HEIGHT, BETWEEN_BOARDS = 102, 22
FRAME_HEIGHT = BOARD_HEIGHT + LINE + GAP
LABEL_WITHOUT_NAMES = 66  # the width of "15:  → "
FEWEST_COLUMNS, MOST_NARROW_COLUMNS = 4, 3  # the first at full width
LIKE_THE_FLOOR = Look(MUTED, ink=PAPER)


class Reel(NamedTuple):
    """Some positions in a row, from the solution for one tower."""

    heading: str
    disks: int
    positions: range  # the numbers of moves made
    to_the_middle: bool = False  # whether the tower's goal is the middle peg, and not the last
    floor_disk: int | None = None  # a disk to draw in the colour of the floor


def draw_film_strip(n: int, pegs: Iterable[Peg] = "ABC", *, ax: MaybeAxes = None) -> Scene:
    """Draw every position for 1 to 4 disks: before, at and after the largest disk's move."""
    n = whole_number(n, "The number of disks in a film strip", 1, MOST_IN_A_STRIP)
    names = first, middle, last = three_names(pegs)
    if n == 1:
        reels = [Reel(f"1 move: disk 1 goes from {first} to {last}", n, range(2))]
    else:
        half = move_count(n - 1)
        smaller = "disk 1" if n == 2 else f"the tower of {n - 1}"
        opening = f"{plural(half, 'move')}: {smaller} goes"
        reels = [
            Reel(f"{opening} from {first} to {middle}", n, range(half + 1)),
            Reel(f"1 move: disk {n} goes from {first} to {last}", n, range(half + 1, half + 2)),
            Reel(f"{opening} from {middle} to {last}", n, range(half + 2, 2 * half + 2)),
        ]
    title = f"A film strip of {plural(n, 'disk')}."
    return in_both_widths(lambda width: _film(title, reels, list(names), width), ax)


def draw_floor(n: int, *, ax: MaybeAxes = None) -> Scene:
    """Draw the smaller disks' way from A to B twice: with disk n under them, and without."""
    n = whole_number(n, "The number of disks in this picture", 2, MOST_IN_A_STRIP)
    half = move_count(n - 1)
    moves, positions = plural(half, "move"), range(half + 1)
    reels = [
        Reel(f"With disk {n} lying on A: {moves}", n, positions, floor_disk=n),
        Reel(f"With no disk {n}: the same {moves}", n - 1, positions, to_the_middle=True),
    ]
    title = f"Two film strips of {plural(n - 1, 'disk')} going from A to B."
    return in_both_widths(lambda width: _film(title, reels, list("ABC"), width), ax)


def _film(title: str, reels: list[Reel], names: list[str], width: float) -> Scene:
    longest = max(len(reel.positions) for reel in reels)
    columns, pitch = _columns(longest, width)
    left = (width - columns * pitch + BETWEEN_BOARDS) / 2
    frame_width = pitch - BETWEEN_BOARDS
    labels = labels_for(names, min(frame_width / 3 - GAP, (frame_width - LABEL_WITHOUT_NAMES) / 2))
    key = lines_of_page(key_to(labels, names), width)
    # At full width the first column is kept for the start, so that like moves line up.
    indent = 0 if width == NARROW else 1
    heading_left = left + pitch * indent
    headings = [wrap(reel.heading, width - MARGIN - heading_left, HEADING) for reel in reels]
    rows = [math.ceil(len(reel.positions) / columns) for reel in reels]

    text_height = LINE * (len(key) + sum(map(len, headings))) + GAP * len(reels)
    alt = f"{title} {'; '.join(reel.heading for reel in reels)}."
    scene = Scene(GAP + text_height + FRAME_HEIGHT * sum(rows), alt, width=width)
    write_lines(scene, MARGIN, GAP, key, look=QUIET)
    top = GAP + LINE * len(key)
    for reel, heading, reel_rows in zip(reels, headings, rows, strict=True):
        write_lines(scene, heading_left, top, heading, HEADING, ACCENT)
        top += LINE * len(heading) + GAP
        first_place = indent if reel.positions[0] > 0 else 0
        for place, made in enumerate(reel.positions, first_place):
            row, column = divmod(place, columns)
            box = Box(left + pitch * column, top + FRAME_HEIGHT * row, frame_width, BOARD_HEIGHT)
            _frame(scene, box, reel, made, labels, sized_for=reels[0].disks)
        top += FRAME_HEIGHT * reel_rows
    return scene


def _columns(frames: int, width: float) -> tuple[int, float]:
    """Work out how many frames stand side by side, and the distance from one to the next."""
    room = width - 2 * MARGIN + BETWEEN_BOARDS
    if width == NARROW:
        columns = MOST_NARROW_COLUMNS if frames > FEWEST_COLUMNS else 2
        return columns, room / columns
    return frames, room / max(frames, FEWEST_COLUMNS)


def _frame(
    scene: Scene, box: Box, reel: Reel, made: int, labels: Sequence[str], sized_for: int
) -> None:
    first, middle, last = labels
    roles = (first, middle, last) if reel.to_the_middle else (first, last, middle)
    board = position_at(reel.disks, made, *roles)
    pegs = Pegs(scene, box, board, labels, headroom=False, sized_for=sized_for)
    if reel.floor_disk:
        pegs.disks[reel.floor_disk].look = LIKE_THE_FLOOR
    label = "start"
    if made:
        disk, source, target = move_at(reel.disks, made, *roles)
        pegs.outline(disk)
        label = f"{made}: {source} → {target}"
    write_lines(scene, box.x + box.width / 2, box.bottom, [label], CENTRED, QUIET)
