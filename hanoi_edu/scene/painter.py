"""The matplotlib artist that paints marks."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from hanoi_edu.errors import BadType
from hanoi_edu.scene.marks import Mark, Shape, outline_of
from hanoi_edu.scene.style import Font, in_order, measure

WIDER_FONTS = {
    "Noto Sans CJK JP",
    "Microsoft YaHei",
    "Hiragino Sans",
    "Arial Unicode MS",
    "Nirmala UI",
}
CODES = {"M": Path.MOVETO, "L": Path.LINETO, "Q": Path.CURVE3, "Z": Path.CLOSEPOLY}
SHARE_TO_THE_LEFT = {"left": 0, "center": 0.5, "right": 1}  # of its place, by a text's alignment


def require_axes(ax: object) -> Axes:
    if not isinstance(ax, Axes):
        raise BadType("ax must be one matplotlib Axes, as from `figure, ax = plt.subplots()`.")
    return ax


class Painter(Artist):
    """Paints a whole picture, text to scale. That is far quicker than an artist for each mark."""

    def __init__(self, marks: Sequence[Mark]) -> None:
        super().__init__()
        self.marks = marks

    def draw(self, renderer: Any) -> None:
        brush = Brush(renderer, self)
        for mark in self.marks:
            if mark.shape and outline_of(mark.shape).points:
                brush.paint_shape(mark)
            if mark.text:
                brush.paint_text(mark)
        brush.pen.restore()


class Brush:
    """Paints marks with one renderer."""

    def __init__(self, renderer: Any, painter: Painter) -> None:
        matrix = painter.get_transform().get_matrix().tolist()
        (self.scale, _, self.left), (_, self.upward, self.top), _ = matrix
        self.renderer, self.to_points = renderer, self.scale / renderer.points_to_pixels(1)
        self.pen = renderer.new_gc()
        self.pen.set_joinstyle("round")
        self.pen.set_snap(False)

    def paint_shape(self, mark: Mark) -> None:
        look, (x, y) = mark.look, self._place(*mark.at)
        self.pen.set_foreground(look.edge or "none")
        self.pen.set_linewidth(look.width * self.to_points)
        self.pen.set_dashes(0, [dash * self.to_points for dash in look.dashes] or None)
        path = _path(mark.shape)
        place = Affine2D.from_values(self.scale, 0, 0, self.upward, x, y)
        self.renderer.draw_path(self.pen, path, place, look.fill and to_rgba(look.fill))

    def paint_text(self, mark: Mark) -> None:
        """Paint text directly. A Text artist would measure it again, and take twice as long."""
        left = mark.at[0] - SHARE_TO_THE_LEFT[mark.font.align] * measure(mark.text or "", mark.font)
        x, y = self._place(left, mark.at[1] + mark.font.baseline)
        if self.renderer.flipy():
            y = self.renderer.get_canvas_width_height()[1] - y
        font = _font(mark.font, self.to_points)
        for piece, colour in mark.spans or [(mark.text or "", mark.look.ink)]:
            if piece.strip():
                self.pen.set_foreground(colour)
                self.renderer.draw_text(self.pen, x, y, in_order(piece), font, 0)
            x += self.scale * measure(piece, mark.font)

    def _place(self, x: float, y: float) -> tuple[float, float]:
        return self.left + self.scale * x, self.top + self.upward * y


@lru_cache(64)
def _path(shape: Shape) -> Path:
    outline = outline_of(shape)
    return Path(outline.points, [CODES[letter] for letter in outline.letters])


@lru_cache(128)
def _font(font: Font, scale: float) -> FontProperties:
    family = ["DejaVu Sans Mono" if font.mono else "DejaVu Sans", *_installed_wider_fonts()]
    weight = "bold" if font.bold else "normal"
    return FontProperties(family=family, size=font.size * scale, weight=weight)


@cache
def _installed_wider_fonts() -> list[str]:
    return sorted({font.name for font in fontManager.ttflist} & WIDER_FONTS)
