"""Draws counting in binary, beside the moves that it spells out."""

from hanoi_edu.errors import whole_number
from hanoi_edu.pictures.boards import play_moves
from hanoi_edu.pictures.layout import GAP, LINE, in_both_widths, inside_margins, write_lines
from hanoi_edu.pictures.pegs import Pegs
from hanoi_edu.puzzle import Board, Move
from hanoi_edu.scene.axes import draw_axes
from hanoi_edu.scene.marks import Box, rounded
from hanoi_edu.scene.scene import CAPTION_HEIGHT, MaybeAxes, Scene
from hanoi_edu.scene.style import (
    CENTRED,
    DONE,
    FAINT,
    HEADING,
    NARROW,
    QUIET,
    RUNNING,
    Font,
    Look,
)
from hanoi_edu.scene.text import plural
from hanoi_edu.solvers import solve_by_counting

MOST_DIGITS = 8
COUNTER_HEIGHT, PEGS_HEIGHT, RULER_HEIGHT = 140, 200, 250
DIGIT_PITCH, DIGIT_HEIGHT, ROW_NAME_WIDTH = 58, 64, 50
DIGIT, AT_REST = Font(36, "center", mono=True), Look(edge=FAINT, width=1.5)
WIDEST_BAR, BAR_SHARE, BAR_CORNER = 18, 0.65, 2
MOST_TICKS, MOST_NARROW_TICKS = 16, 8
TO_COME = Look(FAINT)


def draw_ruler(n: int, *, ax: MaybeAxes = None) -> Scene:
    """Draw the move number in binary, the board, and each move's disk as the mark of a ruler."""
    n = whole_number(n, "The number of disks in this picture", 1, MOST_DIGITS)
    return in_both_widths(lambda width: _picture(n, width), ax)


def _picture(n: int, width: float) -> Scene:
    counter = inside_margins(width, CAPTION_HEIGHT, COUNTER_HEIGHT)
    if width == NARROW:
        pegs = inside_margins(width, counter.bottom, PEGS_HEIGHT)
    else:
        pegs = inside_margins(width, CAPTION_HEIGHT, PEGS_HEIGHT).inset(left=width / 2)
    ruler = inside_margins(width, pegs.bottom, RULER_HEIGHT)

    parts = f"A binary counter, {plural(n, 'disk')}, and a ruler"
    scene = Scene(
        ruler.bottom + GAP, f"{parts} with a mark as high as each move's disk.", width=width
    )
    moves = list(solve_by_counting(n))
    play_moves(Pegs(scene, pegs, Board.start(n)), moves)
    _counter(scene, counter, n, moves)
    _ruler(scene, ruler, n, moves)
    return scene


def _counter(scene: Scene, box: Box, n: int, moves: list[Move]) -> None:
    write_lines(scene, box.x, box.y, ["The move number, in binary"], HEADING, QUIET)
    top = box.y + LINE + GAP
    under = top + DIGIT_HEIGHT + GAP / 2
    write_lines(scene, box.x, under, ["disk"], look=QUIET)
    pitch = min(DIGIT_PITCH, (box.width - ROW_NAME_WIDTH) / n)
    shape = rounded(pitch - GAP, DIGIT_HEIGHT)
    for place, disk in enumerate(range(n, 0, -1)):
        x = box.x + ROW_NAME_WIDTH + pitch * (place + 0.5)
        digit = scene.add((x, top + DIGIT_HEIGHT / 2), shape, "0", AT_REST, DIGIT)
        write_lines(scene, x, under, [str(disk)], CENTRED, QUIET)
        for number, move in enumerate(moves, 1):
            scene.track(digit, "text").set(number, f"{number:0{n}b}"[place])
            scene.track(digit, "look").set(number, RUNNING if move.disk == disk else AT_REST)


def _ruler(scene: Scene, box: Box, n: int, moves: list[Move]) -> None:
    write_lines(scene, box.x, box.y, ["The disk that moves"], HEADING, QUIET)
    end = 2**n
    gap = max(1, end // (MOST_NARROW_TICKS if scene.width == NARROW else MOST_TICKS))
    across = {number: str(number) for number in range(gap, end, gap)}
    up = {disk: str(disk) for disk in range(1, n + 1)}
    place = draw_axes(scene, box.inset(top=LINE), (0, end), (0, n), across, up, "move number")
    left, floor = place(0, 0)
    width = min(WIDEST_BAR, BAR_SHARE * (place(1, 0)[0] - left))
    for number, move in enumerate(moves, 1):
        x, top = place(number, move.disk)
        shape = rounded(width, floor - top, BAR_CORNER)
        bar = scene.add((x, (top + floor) / 2), shape, look=TO_COME)
        scene.track(bar, "look").set(number, RUNNING)
        scene.track(bar, "look").set(number + 1, DONE)
