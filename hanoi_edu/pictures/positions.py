"""Draws the graph of all positions, with a walk along it."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise, permutations

from hanoi_edu.errors import BadValue, whole_number
from hanoi_edu.pictures.boards import as_board, legal_moves, play_moves
from hanoi_edu.pictures.layout import GAP, LINE, in_both_widths, write_lines
from hanoi_edu.pictures.peg_names import key_to, letters_for
from hanoi_edu.pictures.pegs import Pegs
from hanoi_edu.puzzle import Board, IllegalMove, Move
from hanoi_edu.scene.marks import Box, Point, rounded
from hanoi_edu.scene.scene import MaybeAxes, Scene
from hanoi_edu.scene.style import (
    BURNT,
    CENTRED,
    MUTED,
    NARROW,
    NODE,
    PAPER,
    PATH_LINE,
    QUIET,
    RUNNING,
    Look,
    measure,
    wrap,
)
from hanoi_edu.scene.text import plural
from hanoi_edu.solvers import finish

MOST_MAPPED, MOST_NAMED = 6, 3  # disks
WIDE_TRIANGLE, WIDE_PEGS = Box(60, 92, 520, 374), Box(660, 130, 424, 280)
NARROW_TRIANGLE, NARROW_PEGS = Box(46, 92, 388, 320), Box(16, 464, 448, 200)
CORNER_LABEL_DISTANCE = 30
NAME_HEIGHT, NAME_PADDING = 26, 14
LARGEST_DOT, DOT_SHARE, WALKER_DOT = 10, 0.38, 18  # The share is of an edge's length.
EDGE, EDGE_AHEAD = Look(edge=MUTED, width=1), Look(edge=BURNT, width=2.5, dashes=(4, 3))
EDGE_WALKED = PATH_LINE._replace(width=5)
NAMED, DOT = Look(PAPER, MUTED, 1), Look(MUTED)

Graph = dict[Board, list[Board]]


def position_graph(start: Board) -> Graph:
    """Find every position, and the positions one move away from it."""
    graph: Graph = {}
    waiting = [start]
    while waiting:
        board = waiting.pop()
        if board in graph:
            continue
        graph[board] = []
        for source, target in permutations(board, 2):
            with suppress(IllegalMove):
                graph[board].append(board.move(source, target))
        waiting += graph[board]
    return graph


def draw_positions(
    board: Board | int | str = 3, moves: Iterable[Move] | None = None, *, ax: MaybeAxes = None
) -> Scene:
    """Draw a walk among all 3ⁿ positions. By default it is the shortest way to the last peg."""
    first = as_board(board)
    whole_number(first.disks, "The number of disks in this picture", 1, MOST_MAPPED)
    if len(first) != 3:
        raise BadValue(f"This picture needs three pegs, not {len(first)}.")
    route = legal_moves(first, finish(first, list(first)[-1]) if moves is None else moves)
    return in_both_widths(lambda width: _picture(first, route, width), ax)


def _picture(start: Board, moves: list[Move], width: float) -> Scene:
    triangle, box = (
        (NARROW_TRIANGLE, NARROW_PEGS) if width == NARROW else (WIDE_TRIANGLE, WIDE_PEGS)
    )
    names = [str(peg) for peg in start]
    letters = letters_for(names)
    key = wrap(key_to(letters, names), box.width)
    graph = position_graph(start)
    bottom = max(triangle.bottom + CORNER_LABEL_DISTANCE, box.bottom + GAP + LINE * len(key))
    subject = f"The {len(graph)} positions of {plural(start.disks, 'disk')}"
    alt = f"{subject} as nested triangles, with a path on them."
    scene = Scene(bottom + LINE + GAP, alt, width=width)

    walk = play_moves(Pegs(scene, box, start), moves)
    spots = {board: _spot(board, triangle) for board in graph}
    _draw_edges(scene, graph, spots, walk)
    _draw_nodes(scene, spots, walk, letters, triangle)
    _label_corners(scene, letters, triangle)

    middle = box.x + box.width / 2
    now, *_ = write_lines(scene, middle, box.bottom + GAP, ["", *key], CENTRED)
    for step, board in enumerate(walk):
        words = f"Position {_name(board, letters)}, one of {len(graph)}"
        scene.track(now, "text").set(step, words)
    return scene


def _draw_edges(scene: Scene, graph: Graph, spots: dict[Board, Point], walk: list[Board]) -> None:
    edges = [[spots[board], spots[other]] for board in graph for other in graph[board]]
    scene.line(*(edge for edge in edges if edge[0] < edge[1]), look=EDGE)
    for step, (here, there) in enumerate(pairwise(walk), 1):
        edge = scene.line([spots[here], spots[there]], look=EDGE_AHEAD)
        scene.track(edge, "look").set(step, EDGE_WALKED)


def _draw_nodes(
    scene: Scene, spots: dict[Board, Point], walk: list[Board], letters: list[str], triangle: Box
) -> None:
    n = walk[0].disks
    if n <= MOST_NAMED:
        widest = n * max(measure(letter, NODE) for letter in letters)
        shape = rounded(widest + NAME_PADDING, NAME_HEIGHT, NAME_HEIGHT)
        for board, spot in spots.items():
            scene.add(spot, shape, _name(board, letters), NAMED, NODE)
        walker = scene.add(spots[walk[0]], shape, "", RUNNING, NODE)
        for step, board in enumerate(walk):
            scene.track(walker, "text").set(step, _name(board, letters))
    else:
        size = min(LARGEST_DOT, DOT_SHARE * triangle.width / 2**n)
        for spot in spots.values():
            scene.add(spot, rounded(size, size, size), look=DOT)
        shape = rounded(WALKER_DOT, WALKER_DOT, WALKER_DOT)
        walker = scene.add(spots[walk[0]], shape, look=RUNNING)
    for step, board in enumerate(walk):
        scene.track(walker, "at").set(step, spots[board])


def _label_corners(scene: Scene, letters: list[str], triangle: Box) -> None:
    for letter, (x, y) in zip(letters, _corners(triangle), strict=True):
        outwards = -CORNER_LABEL_DISTANCE if y == triangle.y else CORNER_LABEL_DISTANCE
        scene.write((x, y + outwards), f"all on {letter}", CENTRED, QUIET)


def _corners(triangle: Box) -> list[Point]:
    apex = (triangle.x + triangle.width / 2, triangle.y)
    return [(triangle.x, triangle.bottom), apex, (triangle.right, triangle.bottom)]


def _name(board: Board, letters: list[str]) -> str:
    """Name a position by the peg of each disk, largest first."""
    letter_of = dict(zip(board, letters, strict=True))
    return "".join(letter_of[board.peg_of(disk)] for disk in range(board.disks, 0, -1))


def _spot(board: Board, triangle: Box) -> Point:
    """Place a position. Each disk picks a triangle, in which the other two pegs swap corners."""
    corners = dict(zip(board, _corners(triangle), strict=True))
    x = y = 0.0
    for disk in range(board.disks, 0, -1):
        peg, weight = board.peg_of(disk), 2 ** (disk - 1) / (2**board.disks - 1)
        x += weight * corners[peg][0]
        y += weight * corners[peg][1]
        one, other = (each for each in board if each != peg)
        corners[one], corners[other] = corners[other], corners[one]
    return round(x, 1), round(y, 1)
