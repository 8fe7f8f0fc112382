"""Writes marks as SVG, for the player and for saved files. The browser lays the text out."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape

from hanoi_edu.scene.marks import Mark, Point, Shape, outline_of
from hanoi_edu.scene.style import Font, Look, in_order, printable

ANCHORS = {"left": "start", "center": "middle", "right": "end"}
PROPORTIONAL = "'DejaVu Sans',Verdana,sans-serif"
MONOSPACED = "'DejaVu Sans Mono',Menlo,Consolas,monospace"


def document(marks: Sequence[Mark], size: Point) -> bytes:
    """A whole SVG file."""
    width, height = size
    return (
        '<?xml version="1.0" encoding="utf-8"?>\n'
        '<svg xmlns="http://www.w3.org/2000/svg" xml:space="preserve" '
        f'width="{width:g}pt" height="{height:g}pt" viewBox="0 0 {width:g} {height:g}">'
        f"{groups(marks)}</svg>\n"
    ).encode()


def groups(marks: Sequence[Mark]) -> str:
    """Write a group for each mark. They have no ids, which two pictures on a page would share."""
    return "".join(map(_group, marks))


@lru_cache(256)
def css(look: Look) -> str:
    """The style of a mark's shape."""
    style = f"fill:{look.fill or 'none'}"
    if look.edge:
        style += f";stroke:{look.edge};stroke-width:{look.width:g};stroke-linejoin:round"
    if look.dashes:
        style += f";stroke-dasharray:{' '.join(map(str, look.dashes))}"
    return style


def _group(mark: Mark) -> str:
    inside = ""
    if mark.shape is not None:
        inside += f'<path d="{_outline(mark.shape)}" style="{css(mark.look)}"/>'
    if mark.text is not None:
        inside += _text(mark)
    x, y = mark.at
    hidden = "" if mark.shown else ' style="display:none"'
    return f'<g data-mark="" transform="translate({x:g} {y:g})"{hidden}>{inside}</g>'


def _text(mark: Mark) -> str:
    spans = [f'<tspan fill="{colour}">{_safe(piece)}</tspan>' for piece, colour in mark.spans]
    words = "".join(spans) or _safe(mark.text or "")
    style = f"{_font_css(mark.font)};fill:{mark.look.ink}"
    return f'<text y="{mark.font.baseline:g}" style="{style}">{words}</text>'


def _safe(text: str) -> str:
    return escape(in_order(printable(text)), quote=False)


def _font_css(font: Font) -> str:
    family = MONOSPACED if font.mono else PROPORTIONAL
    style = f"font-size:{font.size:g}px;font-family:{family};text-anchor:{ANCHORS[font.align]}"
    return f"{style};font-weight:700" if font.bold else style


@lru_cache(64)  # A thousand boxes share a few outlines.
def _outline(shape: Shape) -> str:
    outline = outline_of(shape)
    pieces, before = [], ""
    for (x, y), letter in zip(outline.points, outline.letters, strict=True):
        written = " " if letter == before != "M" else letter
        pieces.append("Z" if letter == "Z" else f"{written}{x:g} {y:g}")
        before = letter
    return "".join(pieces)
