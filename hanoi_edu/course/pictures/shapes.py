"""Paints the squares or triangles that a learner's function returns."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from numbers import Real
from typing import TYPE_CHECKING, Any

from hanoi_edu.course.lesson_09 import EXERCISES
from hanoi_edu.errors import BadValue, whole_number
from hanoi_edu.scene.figures import new_figure
from hanoi_edu.scene.marks import Point
from hanoi_edu.scene.style import BLUE, FAINT, INK, ORANGE, PAPER, wrap
from hanoi_edu.scene.text import plural
from hanoi_edu.tracing import describe, trace

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Shape = tuple[float, float, float]  # x, y, size

CORNERS: dict[str, list[Point]] = {
    "square": [(0, 0), (1, 0), (1, 1), (0, 1)],
    "triangle": [(0, 0), (1, 0), (0.5, 1)],
}
INCHES = (6, 4)
NOTE_WIDTH = 360
MARGIN = 0.04  # as a share of the drawing's width
MOST_NAMED = 5  # shapes; more of them leave no room for their numbers
NAME_HEIGHT = {"square": 0.5, "triangle": 0.15}  # as a share of the shape's height
DEEPEST_LEVEL, TRIANGLE_SIZE = 5, 8


def draw_shapes(kind: str, shapes: Sequence[Shape] | Callable[..., Any], *args: Any) -> Figure:
    """Paint a list of (x, y, size), each as a "square" or a "triangle".

    In place of the list, give a function that returns one, and its arguments. It runs within the
    usual limits, and if it gives no such list the picture says why.
    """
    if kind not in CORNERS:
        raise BadValue(f'The kind of shape must be "square" or "triangle", not {kind!r}.')
    if not callable(shapes):
        if not _are_shapes(shapes):
            raise BadValue(f"Give a list of (x, y, size), not {describe(shapes)}.")
        return _paint(kind, shapes, plural(len(shapes), kind))
    run = trace(shapes, *args)
    call = str(run.calls[0]) if run.calls else "The function"
    if run.stopped:
        return _note(f"{call} did not finish, so there is nothing to paint.")
    if run.error:
        return _note(f"{call} ended with {type(run.error).__name__}: {describe(str(run.error))}.")
    if not _are_shapes(run.result):
        returned = f"{call} returned {describe(run.result)}."
        return _note(f"{returned} When it returns a list of {kind}s, they will appear here.")
    return _paint(kind, run.result, f"{call}: {plural(len(run.result), kind)}")


def draw_triangles(level: int) -> Figure:
    """Draw the fractal that lesson 9 asks for."""
    level = whole_number(level, "The level", 0, DEEPEST_LEVEL)
    triangles = EXERCISES["triangles"].solution(level, 0, 0, TRIANGLE_SIZE)
    return _paint("triangle", triangles, f"Level {level}: {plural(len(triangles), 'triangle')}")


def _are_shapes(value: Any) -> bool:
    return isinstance(value, list | tuple) and len(value) > 0 and all(map(_is_shape, value))


def _is_shape(value: Any) -> bool:
    match value:
        case (Real() as x, Real() as y, Real() as size):
            return math.isfinite(x) and math.isfinite(y) and math.isfinite(size)
    return False


def _paint(kind: str, shapes: Sequence[Shape], title: str) -> Figure:
    from matplotlib.collections import PolyCollection

    outlines = []
    for x, y, size in shapes:
        outlines.append([(x + right * size, y + up * size) for right, up in CORNERS[kind]])
    figure = new_figure(INCHES, layout="constrained")
    figure.set_label(f"Shapes painted on x and y axes. {title}.")
    ax = figure.subplots()
    painted = PolyCollection(outlines, facecolors=BLUE, edgecolors=PAPER, linewidths=0)
    ax.add_collection(painted)
    if len(shapes) <= MOST_NAMED:
        painted.set_linewidth(1)
        _name_each(ax, kind, shapes)
        ax.set_xticks(sorted({x for outline in outlines for x, _ in outline}))
        ax.set_yticks(sorted({y for outline in outlines for _, y in outline}))
    ax.set_title(title, parse_math=False)
    ax.set(xlabel="x", ylabel="y", aspect="equal", axisbelow=True)
    ax.grid(color=FAINT, linewidth=0.5)
    ax.margins(MARGIN)
    ax.autoscale_view()
    return figure


def _name_each(ax: Axes, kind: str, shapes: Sequence[Shape]) -> None:
    """Write each shape's numbers in it, and put a dot on the corner that they give."""
    for x, y, size in shapes:
        spot = x + size / 2, y + NAME_HEIGHT[kind] * size
        name = f"({float(x):g}, {float(y):g}, {float(size):g})"
        ax.text(*spot, name, color=PAPER, ha="center", va="center")
        ax.plot(x, y, "o", color=ORANGE, markeredgecolor=INK)


def _note(sentence: str) -> Figure:
    figure = new_figure(INCHES)
    figure.set_label(sentence)
    lines = "\n".join(wrap(sentence, NOTE_WIDTH))
    figure.text(0.5, 0.5, lines, ha="center", va="center", parse_math=False)
    return figure
