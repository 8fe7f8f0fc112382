"""Draws the three steps of the solution, with the smaller disks as one block."""

from typing import NamedTuple

from hanoi_edu.errors import whole_number
from hanoi_edu.pictures.layout import GAP, LINE, in_both_widths, write_lines
from hanoi_edu.pictures.pegs import Pegs
from hanoi_edu.puzzle import MOST_DISKS, Board
from hanoi_edu.scene.marks import Box, lines
from hanoi_edu.scene.scene import MARGIN, MaybeAxes, Scene
from hanoi_edu.scene.style import CENTRED, HEADING, NARROW, WAITING
from hanoi_edu.scene.text import plural

BOARD_HEIGHT = 180
STAGE_HEIGHT = LINE + BOARD_HEIGHT + 2 * GAP
TALLEST_BLOCK, BLOCK_GROWTH = 3, 0.3  # in disks: the most, and what each further disk adds
BLOCK_BASE, BLOCK_TOP = 0.82, 0.6  # as shares of the distance between pegs


class Stage(NamedTuple):
    heading: str
    block_peg: str
    disk_peg: str


def draw_three_steps(n: int, *, ax: MaybeAxes = None) -> Scene:
    """Draw the three steps, with the top n − 1 disks as one block."""
    n = whole_number(n, "The number of disks in the three steps", 2, MOST_DISKS)
    smaller = plural(n - 1, "disk")
    stages = [
        Stage(f"Start: disk {n} lies under {smaller}", "A", "A"),
        Stage(f"Step 1: move {smaller} from A to B", "B", "A"),
        Stage(f"Step 2: move disk {n} from A to C", "B", "C"),
        Stage(f"Step 3: move {smaller} from B to C", "C", "C"),
    ]
    return in_both_widths(lambda width: _plan(n, stages, width), ax)


def _plan(n: int, stages: list[Stage], width: float) -> Scene:
    columns = 1 if width == NARROW else 2
    pitch = width / columns
    alt = f"Four boards. {'. '.join(stage.heading for stage in stages)}."
    scene = Scene(GAP + STAGE_HEIGHT * len(stages) / columns, alt, width=width)
    for place, stage in enumerate(stages):
        row, column = divmod(place, columns)
        left, top = MARGIN + pitch * column, GAP + STAGE_HEIGHT * row
        write_lines(scene, left, top, [stage.heading], HEADING)
        _stage(scene, Box(left, top + LINE + GAP, pitch - 2 * MARGIN, BOARD_HEIGHT), n, stage)
    return scene


def _stage(scene: Scene, box: Box, n: int, stage: Stage) -> None:
    # Only the largest disk of this board is seen. The others keep room for the block.
    pegs = Pegs(scene, box, Board.start(TALLEST_BLOCK + 1, stage.disk_peg), headroom=False)
    largest, *others = pegs.disks.values()
    largest.text = f"disk {n}"
    for mark in others:
        mark.shown = False

    height = pegs.thickness * min(TALLEST_BLOCK, 1 + BLOCK_GROWTH * (n - 1))
    base, top = pegs.pitch * BLOCK_BASE / 2, pegs.pitch * BLOCK_TOP / 2
    corners = [(-base, height / 2), (-top, -height / 2), (top, -height / 2), (base, height / 2)]
    bottom = pegs.floor - pegs.thickness if stage.block_peg == stage.disk_peg else pegs.floor
    middle = (pegs.x[stage.block_peg], bottom - height / 2)
    scene.add(middle, lines([*corners, corners[0]]), plural(n - 1, "disk"), WAITING, CENTRED)
