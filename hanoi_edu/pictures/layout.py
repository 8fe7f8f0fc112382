"""Lays out a picture of the puzzle: its two widths, its margins, and text that wraps."""

from collections.abc import Callable

from hanoi_edu.scene.marks import Box, Mark
from hanoi_edu.scene.scene import MARGIN, MaybeAxes, Scene
from hanoi_edu.scene.style import CAPTION, NARROW, PLAIN, TEXT, WIDTH, Font, Look, wrap

GAP = 10  # between two of its parts
LINE = 24  # the height of a line of text


def in_both_widths(draw: Callable[[float], Scene], ax: MaybeAxes = None) -> Scene:
    """Draw a picture at full width, and let it draw itself again in one narrow column."""
    scene = draw(WIDTH)
    scene.narrow = lambda: draw(NARROW)
    return scene.onto(ax)


def inside_margins(width: float, top: float, height: float) -> Box:
    return Box(MARGIN, top, width - 2 * MARGIN, height)


def caption_font(width: float) -> Font:
    return TEXT if width == NARROW else CAPTION


def lines_of_page(text: str, width: float, font: Font = TEXT) -> list[str]:
    """Wrap text from margin to margin of a picture of this width."""
    return wrap(text, width - 2 * MARGIN, font)


def write_lines(
    scene: Scene, x: float, top: float, rows: list[str], font: Font = TEXT, look: Look = PLAIN
) -> list[Mark]:
    return [
        scene.write((x, top + LINE * (place + 0.5)), row, font, look)
        for place, row in enumerate(rows)
    ]
