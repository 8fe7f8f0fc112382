"""Draws one board, at rest or stepping through moves."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from hanoi_edu.errors import BadType, BadValue, whole_number
from hanoi_edu.pictures.layout import (
    GAP,
    LINE,
    caption_font,
    in_both_widths,
    inside_margins,
    lines_of_page,
    write_lines,
)
from hanoi_edu.pictures.peg_names import board_in_words, pile_in_words
from hanoi_edu.pictures.pegs import NAMES_HEIGHT, Pegs
from hanoi_edu.puzzle import MOST_DISKS, Board, IllegalMove, Move
from hanoi_edu.scene.scene import CAPTION_HEIGHT, MARGIN, MaybeAxes, Scene
from hanoi_edu.scene.style import CENTRED, QUIET, wrap
from hanoi_edu.scene.text import plural
from hanoi_edu.solvers import solve_four_pegs

MOST_MOVES = 5_000
MOST_ON_FOUR_PEGS = 32
MOST_UNLISTED = 16  # A board with more disks lists them in words under each peg.
FEWEST_LISTING_LINES = 2  # so that the picture seldom changes its height
DISK_HEIGHT, LOWEST_TOWER, TALLEST_TOWER = 34, 160, 350
MOVING_HEIGHT = 350


def draw_board(board: Board | int | str, title: str = "", *, ax: MaybeAxes = None) -> Scene:
    """Draw a position of up to 64 disks. A number stands for the starting tower."""
    position = as_board(board)
    if not isinstance(title, str):
        raise BadType(f"The title must be text, not a value of type {type(title).__name__}.")
    return in_both_widths(lambda width: _board(position, title, width), ax)


def _board(board: Board, title: str, width: float) -> Scene:
    font = caption_font(width)
    heading = lines_of_page(title, width, font)
    tower = min(TALLEST_TOWER, max(LOWEST_TOWER, DISK_HEIGHT * (board.disks + 1)))
    box = inside_margins(width, 2 * GAP + LINE * len(heading), tower + NAMES_HEIGHT)
    listings = _listings(board, box.width / len(board) - GAP)
    lines_below = max(FEWEST_LISTING_LINES, *map(len, listings)) if listings else 0

    alt = f"Pegs with {plural(board.disks, 'disk')}, bottom first. {board_in_words(board)}"
    scene = Scene(box.bottom + LINE * lines_below + GAP, alt, width=width)
    write_lines(scene, MARGIN, GAP, heading, font)
    scene.said.set(0, title)
    pegs = Pegs(scene, box, board, headroom=False)
    for x, listing in zip(pegs.x.values(), listings, strict=False):
        write_lines(scene, x, box.bottom, listing, CENTRED, QUIET)
    return scene


def _listings(board: Board, room: float) -> list[list[str]]:
    if board.disks <= MOST_UNLISTED:
        return []
    return [wrap(pile_in_words(pile), room) for pile in board.values()]


def draw_moves(board: Board | int, moves: Iterable[Move], *, ax: MaybeAxes = None) -> Scene:
    """Draw a board that steps through any legal moves, on any number of pegs."""
    start = as_board(board)
    route = legal_moves(start, moves)

    def draw(width: float) -> Scene:
        box = inside_margins(width, CAPTION_HEIGHT, MOVING_HEIGHT)
        alt = f"{plural(start.disks, 'disk')} moving among {plural(len(start), 'peg')}."
        scene = Scene(box.bottom + GAP, alt, width=width)
        play_moves(Pegs(scene, box, start), route)
        return scene

    return in_both_widths(draw, ax)


def draw_four_pegs(n: int, *, ax: MaybeAxes = None) -> Scene:
    """Draw the Frame–Stewart solution, from A to D."""
    n = whole_number(n, most=MOST_ON_FOUR_PEGS)
    return draw_moves(Board.start(n, pegs="ABCD"), solve_four_pegs(n), ax=ax)


def play_moves(pegs: Pegs, moves: Sequence[Move]) -> list[Board]:
    """Give a scene one step and one sentence for each move, and return the positions."""
    scene, boards = pegs.scene, [pegs.board]
    sentences = [f"The start, with {plural(len(moves), 'move')} to come."]
    for step, (disk, source, target) in enumerate(moves, 1):
        boards.append(boards[-1].move(source, target))
        pegs.put(step, boards[-1], disk)
        sentences.append(f"Move {step:,} of {len(moves):,}: disk {disk} from {source} to {target}.")
    scene.length = len(boards)
    scene.caption(sentences, font=caption_font(scene.width))
    return boards


def legal_moves(board: Board, moves: Iterable[Move]) -> list[Move]:
    """Return the moves, which may be pairs of pegs, as Moves. Raise at an illegal one."""
    example = 'as in [("A", "B"), ("A", "C")] or solve(3)'
    if not isinstance(moves, Iterable):
        raise BadType(f"The moves must be a list of moves, {example}.")
    checked: list[Move] = []
    for number, move in enumerate(islice(moves, MOST_MOVES + 1), 1):
        if not isinstance(move, Sequence) or len(move) < 2:
            raise BadType(f"Move {number:,} is {move!r}, but it must name two pegs, {example}.")
        source, target = move[-2:]
        try:
            checked.append(Move(board.top(source), source, target))
            board = board.move(source, target)
        except IllegalMove as refusal:
            raise IllegalMove(f"Move {number:,} breaks a rule. {refusal}") from None
    if len(checked) > MOST_MOVES:
        raise BadValue(f"A picture can step through at most {MOST_MOVES:,} moves.")
    return checked


def as_board(board: Board | int | str) -> Board:
    """Make a Board. Text such as "BAC" names the peg of each disk, largest first."""
    if isinstance(board, str):
        if set(board) - set("ABC"):
            raise BadValue(f'Name the peg of each disk with A, B or C, as in "BAC", not {board!r}.')
        piles: dict[str, list[int]] = {"A": [], "B": [], "C": []}
        for place, peg in enumerate(board):
            piles[peg].append(len(board) - place)
        return Board(piles)
    if isinstance(board, Mapping):
        if not board:
            raise BadValue("A board in a picture needs at least one peg.")
        return Board(board)
    if not hasattr(board, "__index__"):
        kinds = 'a Board, a dict of pegs, a number of disks, or text such as "BAC"'
        raise BadType(f"The board must be {kinds}, not a value of type {type(board).__name__}.")
    return Board.start(whole_number(board, most=MOST_DISKS))
