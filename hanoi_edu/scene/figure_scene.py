"""An ordinary matplotlib Figure as a scene of one step, with text that a hall can read."""

import base64
import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import quote

from matplotlib import rc_context
from matplotlib.figure import Figure, SubplotParams
from matplotlib.gridspec import GridSpec
from matplotlib.layout_engine import TightLayoutEngine
from matplotlib.text import Text
from PIL import Image

from hanoi_edu.errors import whole_number
from hanoi_edu.scene import images
from hanoi_edu.scene.marks import Point
from hanoi_edu.scene.scene import Scene
from hanoi_edu.scene.style import NARROW, SMALLEST_TEXT, WIDTH

TALLEST = 520  # What a slide has room for, under a slider.
LOWEST_STACKED = 400  # for each chart, when a row of them becomes a column
WIDEST_SHAPE = 1.7  # Any other figure that is wider than this has no narrow version.
MOST_SHAPES = 3_000  # Past this many, a browser shows pixels sooner than shapes.
SHARP_ZOOM = 2
SETTINGS: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "hanoi-edu",
    "savefig.bbox": None,
    "savefig.transparent": False,
    "pdf.fonttype": 42,
}


class FigureScene(Scene):
    """A figure that is drawn each time it is shown or saved, so a new style always appears."""

    def __init__(self, figure: Figure, alt: str = "", width: float = WIDTH) -> None:
        self.figure = figure
        self.stacked = width == NARROW and _is_a_row(figure)
        across, down = figure.get_size_inches()
        if self.stacked:
            each = max(LOWEST_STACKED, min(TALLEST, round(WIDTH * down / across)))
            self.room: Point = (width, each * len(figure.axes))
        else:
            height = min(TALLEST, round(width * down / across))
            self.room = (min(width, round(height * across / down)), height)
        super().__init__(self.room[1], alt or _described(figure), width=width)
        if width == WIDTH and (_is_a_row(figure) or across / down <= WIDEST_SHAPE):
            self.narrow = lambda: FigureScene(figure, self.alt, NARROW)

    def svg(self) -> str:
        """Return the figure as an SVG image, whose ids and styles cannot reach the page."""
        drawing = self._file("svg").decode()
        if drawing.count("<path") + drawing.count("<use") <= MOST_SHAPES:
            source = "data:image/svg+xml," + quote(_compact(drawing), safe=" /:;=,'()")
        else:
            source = "data:image/png;base64," + base64.b64encode(self._file("png")).decode()
        size = f'width="{self.width}" height="{self.height}"'
        return f'<rect {size} fill="white"/><image {size} href="{source}"/>'

    def image(self, kind: str, step: object = None) -> bytes:
        if step is not None:
            whole_number(step, "The step", -1, 0)
        return self._file(kind)

    def pixels(self, step: object, zoom: float) -> Image.Image:
        """Paint the figure in the middle of a page of the scene's size."""
        drawing = Image.open(io.BytesIO(self._file("png", zoom)))
        page = Image.new("RGB", (round(self.width * zoom), round(self.height * zoom)), "white")
        page.paste(drawing, ((page.width - drawing.width) // 2, 0), mask=drawing)
        return page.quantize(method=Image.Quantize.MAXCOVERAGE)

    def _file(self, kind: str, zoom: float = SHARP_ZOOM) -> bytes:
        file = io.BytesIO()
        with images.ONE_AT_A_TIME, rc_context(SETTINGS), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing|.*[Tt]ight.layout")
            with self._fitted() as units_an_inch:
                dpi = units_an_inch * zoom
                self.figure.savefig(file, format=kind, dpi=dpi, metadata=images.UNDATED.get(kind))
        return file.getvalue()

    @contextmanager
    def _fitted(self) -> Iterator[float]:
        """Fill the room, on paper small enough to make the smallest text legible."""
        figure = self.figure
        legible = images.DOTS_AN_INCH * SMALLEST_TEXT / _smallest_text(figure)
        as_drawn = self.room[0] / figure.get_figwidth()
        units_an_inch = max(legible, as_drawn)
        reshaped = self.stacked or round(legible) > round(as_drawn)
        with _layout_kept(figure):
            figure.set_size_inches(self.room[0] / units_an_inch, self.room[1] / units_an_inch)
            if self.stacked:
                _stack(figure)
            margins_unset = _margins(figure.subplotpars) == _margins(SubplotParams())
            if figure.get_layout_engine() is None and (reshaped or margins_unset):
                TightLayoutEngine(pad=0.6, h_pad=1.5).execute(figure)
            yield units_an_inch


def _compact(svg: str) -> str:
    """Drop what no one sees, since an exported page holds a copy for each slider value."""
    svg = re.sub(r"<metadata>.*?</metadata>", "", svg[svg.index("<svg") :], flags=re.DOTALL)
    svg = re.sub(r'<g id="\w+">', "<g>", svg)
    return re.sub(r'<path d="[^"]*"', lambda path: re.sub(r"(\.\d\d)\d+", r"\1", path[0]), svg)


@contextmanager
def _layout_kept(figure: Figure) -> Iterator[None]:
    """Give the figure back to its owner with the size and margins that it had."""
    size, margins = figure.get_size_inches(), _margins(figure.subplotpars)
    places = {ax: place for ax in figure.axes if (place := ax.get_subplotspec())}
    try:
        yield
    finally:
        figure.set_size_inches(*size)
        figure.subplotpars.update(**margins)
        for ax, place in places.items():
            ax.set_subplotspec(place)


def _margins(settings: SubplotParams) -> dict[str, float]:
    names = ("left", "right", "top", "bottom", "wspace", "hspace")
    return {name: getattr(settings, name) for name in names}


def _is_a_row(figure: Figure) -> bool:
    """Say whether the figure is nothing but charts side by side, or one chart alone."""
    places = [ax.get_subplotspec() for ax in figure.axes]
    found = [place.get_geometry() if place else None for place in places]
    row = [(1, len(places), column, column) for column in range(len(places))]
    return bool(places) and found == row


def _stack(figure: Figure) -> None:
    column = GridSpec(len(figure.axes), 1, figure)
    for row, ax in enumerate(figure.axes):
        ax.set_subplotspec(column[row])


def _smallest_text(figure: Figure) -> float:
    """Return the smallest font size, in points. A tick's label counts before it is written."""
    texts = [text for text in figure.findobj(Text) if text.get_text()]
    for ax in figure.axes:
        if ax.axison:
            texts += [ax.xaxis.majorTicks[0].label1, ax.yaxis.majorTicks[0].label1]
    sizes = [float(text.get_fontsize()) for text in texts if text.get_visible()]
    return min(sizes, default=SMALLEST_TEXT)


def _described(figure: Figure) -> str:
    """Describe the figure by its label, or else its titles."""
    titles = [figure.get_suptitle()]
    for ax in figure.axes:
        titles += [ax.get_title("left"), ax.get_title("center"), ax.get_title("right")]
    return str(figure.get_label()) or ". ".join(filter(None, titles)) or "A figure."
