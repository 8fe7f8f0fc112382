"""Draws counting in binary, beside the moves that it spells out."""

from hanoi_edu.errors import whole_number
from hanoi_edu.pictures.boards import play_moves
from hanoi_edu.pictures.page import GAP, LINE, in_both_widths, inside_margins, write_lines
from hanoi_edu.pictures.pegs import Pegs
from hanoi_edu.puzzle import Board, Move
from hanoi_edu.scene.marks import Box, rounded
from hanoi_edu.scene.scene import CAPTION_HEIGHT, MARGIN, MaybeAxes, Scene
from hanoi_edu.scene.style import (
    CENTRED,
    DONE,
    FAINT,
    HEADING,
    NARROW,
    QUIET,
    RIGHT,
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
SCALE_WIDTH = 24  # for the disks' numbers, at the ruler's left
WIDEST_BAR, BAR_SHARE, BAR_CORNER = 18, 0.65, 2
ROOM_FOR_A_NUMBER = 48  # along the ruler
GRID, TO_COME = Look(edge="#e6eaef", width=1), Look(FAINT)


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
    plot = box.inset(left=SCALE_WIDTH, top=LINE + MARGIN, bottom=2 * LINE)
    pitch, rise = plot.width / (len(moves) + 1), plot.height / n
    _scales(scene, plot, n, len(moves))
    for number, move in enumerate(moves, 1):
        height = rise * move.disk
        shape = rounded(min(WIDEST_BAR, BAR_SHARE * pitch), height, BAR_CORNER)
        bar = scene.add((plot.x + pitch * number, plot.bottom - height / 2), shape, look=TO_COME)
        scene.track(bar, "look").set(number, RUNNING)
        scene.track(bar, "look").set(number + 1, DONE)


def _scales(scene: Scene, plot: Box, n: int, moves: int) -> None:
    scene.line([(plot.x, plot.bottom), (plot.right, plot.bottom)])
    for disk in range(1, n + 1):
        y = plot.bottom - plot.height * disk / n
        scene.line([(plot.x, y), (plot.right, y)], look=GRID)
        scene.write((plot.x - GAP, y), str(disk), RIGHT, QUIET)
    pitch, every = plot.width / (moves + 1), 1
    while pitch * every < ROOM_FOR_A_NUMBER:
        every *= 2
    for number in range(every, moves + 1, every):
        write_lines(scene, plot.x + pitch * number, plot.bottom, [str(number)], CENTRED, QUIET)
    write_lines(scene, plot.x + plot.width / 2, plot.bottom + LINE, ["move number"], CENTRED, QUIET)
