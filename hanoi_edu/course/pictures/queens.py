"""Pictures of the queens puzzle. A board is a list with the column of each row's queen."""

from collections.abc import Sequence
from itertools import product
from typing import TYPE_CHECKING

from hanoi_edu.course.pictures.grid import LABEL_ROOM, Grid, Square
from hanoi_edu.errors import BadType, whole_number
from hanoi_edu.pictures.layout import in_both_widths
from hanoi_edu.scene.figures import new_figure
from hanoi_edu.scene.marks import Box
from hanoi_edu.scene.scene import MARGIN, Scene
from hanoi_edu.scene.style import BLUE, CENTRED, FAINT, MUTED, PAPER, RED, Font, Look
from hanoi_edu.scene.text import plural
from hanoi_edu.viewer import Moment, Panel, Story

if TYPE_CHECKING:
    from matplotlib.figure import Figure

QUEEN, ATTACKED = "♛", "×"
SQUARES = Look(PAPER, MUTED, 0.5), Look("#e3e7ec", MUTED, 0.5)
LARGEST_BOARD = 8
QUEEN_SHARE = 0.7  # of a square's width
PICTURE_HEIGHT, KEY_HEIGHT = 410, 44
PANEL_SIDE = 330
CHART_INCHES, BAR_WIDTH, HEADROOM = (9.5, 4), 0.4, 4


def attacks(queens: Sequence[int], row: int, col: int) -> bool:
    """Say whether one of the queens attacks this square, which lies below them all."""
    return any(abs(col - there) in (0, row - above) for above, there in enumerate(queens))


class Chessboard(Grid):
    """A board whose queens can change from step to step."""

    def __init__(self, scene: Scene, box: Box, n: int) -> None:
        super().__init__(scene, box, n, n)
        large = Font(QUEEN_SHARE * self.side, align="center")
        self.signs = {}
        for row, col in product(range(n), repeat=2):
            spot = self.centre(row, col)
            scene.add(spot, self.outline, look=SQUARES[(row + col) % 2])
            queen = scene.write(spot, "", large)
            cross = scene.write(spot, "", CENTRED._replace(bold=True), Look(ink=RED))
            self.signs[row, col] = scene.track(queen, "text"), scene.track(cross, "text")

    def show(self, step: int, queens: Sequence[int]) -> None:
        for (row, col), (queen, cross) in self.signs.items():
            filled = row < len(queens)
            queen.set(step, QUEEN if filled and queens[row] == col else "")
            cross.set(step, ATTACKED if not filled and attacks(queens, row, col) else "")


def draw_queens(n: int, queens: Sequence[int]) -> Scene:
    """Draw a board of n by n with queens in its top rows, and the squares that they attack."""
    n = whole_number(n, "The size of the board", 1, LARGEST_BOARD)
    if not isinstance(queens, list | tuple) or len(queens) > n:
        raise BadType(f"Give the queens as a list of at most {plural(n, 'column')}.")
    columns = [whole_number(col, "A queen's column", 0, n - 1) for col in queens]
    return in_both_widths(lambda width: _picture_of(n, columns, width))


def _picture_of(n: int, queens: list[int], width: float) -> Scene:
    alt = f"A board of {n} by {n}, with queens in the columns {queens}."
    scene = Scene(PICTURE_HEIGHT, alt, width=width)
    key = f"queens = {queens}"
    if len(queens) < n:
        key += f"    {ATTACKED} is attacked"
    scene.write((width / 2, KEY_HEIGHT / 2), key, CENTRED)
    room = Box(0, 0, width, scene.height).inset(top=KEY_HEIGHT, right=LABEL_ROOM, bottom=MARGIN)
    Chessboard(scene, room, n).show(0, queens)
    return scene


class QueensPanel(Panel):
    """The list `queens` on a board of `n` by `n`, with a border around the square being tried."""

    name, title = "queens", "The board"
    needs_every_line = True

    def width(self, story: Story) -> float:
        return PANEL_SIDE

    def height(self, story: Story, width: float) -> float:
        return PANEL_SIDE

    def draw(self, scene: Scene, box: Box, story: Story) -> None:
        n = whole_number(story.value("n", story.moments[0]), "QueensPanel's n", 1, LARGEST_BOARD)
        board = Chessboard(scene, box, n)
        for step, moment in enumerate(story.moments):
            board.show(step, story.value("queens", moment) or [])
        board.point_out([_square_being_tried(story, moment) for moment in story.moments])


def _square_being_tried(story: Story, moment: Moment) -> Square | None:
    """Find the running call's square, in the first row that was empty when it started."""
    col = story.value("col", moment)
    if not moment.frames or not isinstance(col, int):
        return None
    call = story.calls[moment.frames[-1].call]
    queens = dict(zip(call.parameters, call.given, strict=False)).get("queens")
    return None if queens is None else (queens.size, col)


def draw_pruning(n: int) -> "Figure":
    """Chart how many boards lie in each row of the tree of choices, with pruning and without."""
    n = whole_number(n, "The size of the board", 1, LARGEST_BOARD)
    rows = range(n + 1)
    every, safe = [n**row for row in rows], _count_safe_boards(n)
    figure = new_figure(CHART_INCHES, layout="constrained")
    ax = figure.subplots()
    for name, counts, shift, colour in [("without", every, -1, FAINT), ("with", safe, 1, BLUE)]:
        places = [row + shift * BAR_WIDTH / 2 for row in rows]
        label = f"{name} pruning: {plural(sum(counts), 'board')} in all"
        ax.bar(places, counts, BAR_WIDTH, color=colour, edgecolor=MUTED, label=label)
    for row, count in enumerate(safe):
        ax.text(row + BAR_WIDTH / 2, max(count, 0.5), str(count), ha="center", va="bottom")
    ax.set_title(f"A board of {n} by {n}: {plural(safe[-1], 'answer')}")
    ax.set(xlabel="queens on the board", xticks=rows, ylabel="boards", yscale="log")
    ax.set_ylim(0.5, HEADROOM * every[-1])
    ax.yaxis.set_major_formatter("{x:,.0f}")
    ax.minorticks_off()
    ax.legend(loc="upper left")
    return figure


def _count_safe_boards(n: int) -> list[int]:
    """Count the safe boards with 0 queens, with 1, and so on up to n."""
    boards: list[list[int]] = [[]]
    counts = [len(boards)]
    for row in range(n):
        choices = product(boards, range(n))
        boards = [[*queens, col] for queens, col in choices if not attacks(queens, row, col)]
        counts.append(len(boards))
    return counts
