"""Axes made of marks, for a chart that steps with its scene. Other charts use matplotlib's own."""

import math
from collections.abc import Callable
from itertools import count

from hanoi_edu.scene.marks import Box, Point
from hanoi_edu.scene.scene import Scene
from hanoi_edu.scene.style import CENTRED, MUTED, QUIET, RIGHT, Look, measure

Ticks = dict[int, str]
GRID, FRAME = Look(edge="#e6eaef", width=1), Look(edge=MUTED, width=1.2)
ABOVE, BESIDE, BELOW = 12, 26, 52  # the room round the plot
TICK_GAP, TICKS_BELOW, TITLE_BELOW = 10, 18, 41


def draw_axes(
    scene: Scene, box: Box, across: Point, up: Point, x_ticks: Ticks, y_ticks: Ticks, x_title: str
) -> Callable[[float, float], Point]:
    """Draw the frame, and return the function that places a value in it."""
    plot = box.inset(TICK_GAP + max(map(measure, y_ticks.values())), ABOVE, BESIDE, BELOW)

    def place(x: float, y: float) -> Point:
        right = (x - across[0]) / (across[1] - across[0] or 1)
        high = (y - up[0]) / (up[1] - up[0] or 1)
        return round(plot.x + plot.width * right, 1), round(plot.bottom - plot.height * high, 1)

    for y, text in y_ticks.items():
        scene.line([place(across[0], y), place(across[1], y)], look=GRID)
        scene.write((plot.x - TICK_GAP, place(0, y)[1]), text, RIGHT, QUIET)
    for x, text in x_ticks.items():
        scene.write((place(x, 0)[0], plot.bottom + TICKS_BELOW), text, CENTRED, QUIET)
    scene.line([(plot.x, plot.y), (plot.x, plot.bottom), (plot.right, plot.bottom)], look=FRAME)
    scene.write((plot.centre[0], plot.bottom + TITLE_BELOW), x_title, CENTRED, QUIET)
    return place


def whole_ticks(low: float, high: float, most: int = 6) -> Ticks:
    """Choose round whole numbers from low to high, with at most this many gaps."""
    gaps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    gap = next(gap for gap in gaps if gap * most >= high - low)
    return {tick: f"{tick:,}" for tick in range(gap * math.ceil(low / gap), int(high) + 1, gap)}
