"""Pictures of a maze: a list of rows, each of which is a list of characters."""

from itertools import product
from typing import Any

from hanoi_edu.course.pictures.grid import LABEL_ROOM, Grid, Square
from hanoi_edu.errors import BadValue
from hanoi_edu.pictures.layout import in_both_widths
from hanoi_edu.scene.marks import Box
from hanoi_edu.scene.scene import MARGIN, Scene
from hanoi_edu.scene.style import (
    BURNT,
    FAINT,
    GREEN,
    MUTED,
    PALE_BLUE,
    PALE_ORANGE,
    PAPER,
    Font,
    Look,
    printable,
)
from hanoi_edu.viewer import Moment, Panel, Story

Maze = list[list[str]]

FLOOR = Look(PAPER, FAINT, 1)
LOOKS = {
    "#": Look(MUTED, FAINT, 1, ink=PAPER),
    "E": Look(GREEN, FAINT, 1, ink=PAPER),
    "o": Look(PALE_ORANGE, FAINT, 1, ink=BURNT),
    "~": Look(PALE_BLUE, FAINT, 1),
}
SIGN = Font(22, align="center", mono=True, bold=True)
LONGEST_SIDE = 10  # squares
PANEL_WIDTH, PANEL_HEIGHT, PICTURE_HEIGHT = 380, 330, 360


def draw_maze(maze: Maze) -> Scene:
    """Draw a maze, with the numbers of its rows and columns."""
    _require_maze(maze)
    return in_both_widths(lambda width: _picture_of(maze, width))


def _picture_of(maze: Maze, width: float) -> Scene:
    rows = ", ".join("".join(row) for row in maze)
    scene = Scene(PICTURE_HEIGHT, f"A maze with these rows, from the top: {rows}", width=width)
    room = Box(0, 0, scene.width, scene.height).inset(right=LABEL_ROOM, bottom=MARGIN)
    _draw_squares(scene, room, [maze])
    return scene


class MazePanel(Panel):
    """The list `maze`, with a border around the running call's `row` and `col`."""

    name, title = "maze", "The maze"
    needs_every_line = True

    def width(self, story: Story) -> float:
        return PANEL_WIDTH

    def height(self, story: Story, width: float) -> float:
        return PANEL_HEIGHT

    def draw(self, scene: Scene, box: Box, story: Story) -> None:
        mazes = [story.value("maze", moment) for moment in story.moments]
        for maze in mazes:
            _require_maze(maze)
        grid = _draw_squares(scene, box, mazes)
        grid.point_out([_own_square(story, moment, mazes[0]) for moment in story.moments])


def _draw_squares(scene: Scene, box: Box, mazes: list[Maze]) -> Grid:
    """Draw the squares, given one maze for each step."""
    rows, cols = len(mazes[0]), len(mazes[0][0])
    grid = Grid(scene, box, rows, cols)
    for row, col in product(range(rows), range(cols)):
        square = scene.add(grid.centre(row, col), grid.outline, "", FLOOR, SIGN)
        for step, maze in enumerate(mazes):
            scene.track(square, "text").set(step, printable(maze[row][col]))
            scene.track(square, "look").set(step, LOOKS.get(maze[row][col], FLOOR))
    return grid


def _own_square(story: Story, moment: Moment, maze: Maze) -> Square | None:
    row, col = story.value("row", moment), story.value("col", moment)
    if moment.frames and row in range(len(maze)) and col in range(len(maze[0])):
        return row, col
    return None


def _require_maze(maze: Any) -> None:
    if not (_is_short_list(maze) and all(_is_row(row, maze[0]) for row in maze)):
        raise BadValue(
            f"A maze is a list of 1 to {LONGEST_SIDE} rows of the same length. "
            f"Each row is a list of 1 to {LONGEST_SIDE} characters."
        )


def _is_short_list(value: Any) -> bool:
    return isinstance(value, list) and 1 <= len(value) <= LONGEST_SIDE


def _is_row(row: Any, first: Any) -> bool:
    if not _is_short_list(row) or len(row) != len(first):
        return False
    return all(isinstance(sign, str) and len(sign) == 1 for sign in row)
