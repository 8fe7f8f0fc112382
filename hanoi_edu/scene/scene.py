"""A picture that may change from step to step."""

import base64
import html
import io
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeVar

from hanoi_edu.errors import whole_number
from hanoi_edu.scene import files, svg
from hanoi_edu.scene.marks import Box, Mark, Point, Shape, Track, lines, rounded
from hanoi_edu.scene.style import (
    CAPTION,
    PAPER,
    PLAIN,
    TEXT,
    THIN_LINE,
    WIDTH,
    Font,
    Look,
    fits,
    printable,
    wrap,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from PIL.Image import Image

MARGIN, CAPTION_HEIGHT = 16, 44
STILL_ZOOM = 1.5
LONGEST_RANGE = 100_000

Item = TypeVar("Item")
MaybeAxes: TypeAlias = "Axes | None"


class Jump(NamedTuple):
    """A button that goes from each step to some later one."""

    label: str
    key: str
    destinations: list[int]


class Action(NamedTuple):
    """A button that Python answers. With an area, it lies on that part of the picture."""

    label: str
    keys: str
    area: Box | None = None


@dataclass(repr=False)
class Scene:
    """Marks, and the tracks that change them. Only a still or a file needs matplotlib."""

    height: float
    alt: str
    length: int = 1
    start: int = 0
    marks: list[Mark] = field(default_factory=list)
    tracks: dict[tuple[Mark, str], Track] = field(default_factory=dict)
    said: Track = field(default_factory=lambda: Track(""))  # what a screen reader announces
    lifts: dict[Mark, float] = field(default_factory=dict)  # the height at which a mark travels
    jumps: list[Jump] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)
    links: dict[Mark, int] = field(default_factory=dict)  # the step that a click on a mark goes to
    questions: dict[int, Any] = field(default_factory=dict)  # asked before a step is left
    still: int | None = None  # the step for a stored or printed picture; by default, the start
    width: float = WIDTH
    narrow: Callable[[], "Scene"] | None = None  # draws the same steps for a narrow screen
    in_a_figure: bool = False
    unfinished: list[Callable[[], None]] = field(default_factory=list)  # see `follow`

    def __post_init__(self) -> None:
        centre = (self.width / 2, self.height / 2)
        self.add(centre, rounded(self.width, self.height, 0), look=Look(PAPER))

    @property
    def size(self) -> Point:
        return self.width, self.height

    @property
    def still_step(self) -> int:
        """The step for a stored or printed picture. It never answers one of the questions."""
        wanted = self.start if self.still is None else self.still % self.length
        return min([wanted, *self.questions])

    def add(
        self,
        at: Point,
        shape: Shape | None = None,
        text: str | None = None,
        look: Look = PLAIN,
        font: Font = TEXT,
    ) -> Mark:
        self.marks.append(Mark(at, shape, text, look, font))
        return self.marks[-1]

    def write(self, at: Point, text: str, font: Font = TEXT, look: Look = PLAIN) -> Mark:
        return self.add(at, None, text, look, font)

    def line(self, *strokes: Sequence[Point], look: Look = THIN_LINE) -> Mark:
        return self.add((0, 0), lines(*strokes), look=look)

    def track(self, mark: Mark, name: str) -> Track:
        if (mark, name) not in self.tracks:
            self.tracks[mark, name] = Track(getattr(mark, name))
        return self.tracks[mark, name]

    def follow(self, items: Sequence[Item], show: Callable[[int, Item], None]) -> None:
        """Have `show(step, item)` set tracks for each step, in order.

        All but the first are left to `finish`, so that a long run's first picture need not wait.
        """

        def show_the_rest() -> None:
            for step in range(1, len(items)):
                show(step, items[step])

        show(0, items[0])
        self.unfinished.append(show_the_rest)

    def finish(self) -> None:
        while self.unfinished:
            self.unfinished.pop(0)()

    def caption(
        self, sentences: list[str], box: Box | None = None, font: Font = CAPTION, rows: int = 1
    ) -> None:
        """Write one sentence for each step, above the picture. A long one gets two rows."""
        box = box or Box(MARGIN, 0, self.width - 2 * MARGIN, CAPTION_HEIGHT)
        tracks = self._rows(box, font, rows) + (self._rows(box, TEXT, 2) if rows == 1 else [])

        @cache
        def texts(sentence: str) -> list[str]:
            if rows > 1:
                return wrap(sentence, box.width, font, rows)
            if fits(sentence, box.width, font):
                return [printable(sentence)]
            return ["", *wrap(sentence, box.width, TEXT, 2)]

        def show(step: int, sentence: str) -> None:
            now = texts(sentence)
            if len(now) == 1 and len(texts(sentences[step - 1])) == 1:  # The other rows are empty.
                tracks[0].set(step, now[0])
            else:
                for track, text in zip_longest(tracks, now):
                    track.set(step, text or "")

        self.follow(sentences, show)
        for step, sentence in enumerate(sentences):
            self.said.set(step, sentence)

    def _rows(self, box: Box, font: Font, rows: int) -> list[Track]:
        heights = [box.y + box.height * (row + 0.5) / rows for row in range(rows)]
        return [self.track(self.write((box.x, y), "", font), "text") for y in heights]

    def marks_at(self, step: object = None) -> list[Mark]:
        """List the marks that show at a step; by default, at the one that the scene opens on."""
        if step is None:
            step = self.start
        number = whole_number(step, "The step", -self.length, self.length - 1) % self.length
        self.finish()
        changes: dict[Mark, dict[str, Any]] = {}
        for (mark, name), track in self.tracks.items():
            changes.setdefault(mark, {})[name] = track.at(number)
        marks = (replace(mark, **changes[mark]) if mark in changes else mark for mark in self.marks)
        return [mark for mark in marks if mark.shown]

    def freeze(self, step: int) -> None:
        """Keep only this step."""
        self.marks, self.tracks, self.links = self.marks_at(step), {}, {}
        self.length, self.start, self.still = 1, 0, None

    def onto(self, ax: MaybeAxes) -> "Scene":
        """Paint the picture on matplotlib axes too, if there are any."""
        if ax is None:
            return self
        from hanoi_edu.scene.painter import Painter, require_axes

        require_axes(ax)
        ax.set(xlim=(0, self.width), ylim=(self.height, 0), aspect="equal")
        ax.set_axis_off()
        ax.add_artist(Painter(self.marks_at()))
        self.in_a_figure = True
        return self

    def svg(self) -> str:
        """Return every mark as SVG, for the player to change by the tracks."""
        return svg.groups(self.marks)

    def image(self, kind: str, step: object = None) -> bytes:
        """Return one step as a png, svg or pdf file."""
        if kind == "svg":
            return svg.document(self.marks_at(step), self.size)
        from hanoi_edu.scene import images

        return images.render(self.marks_at(step), self.size, kind)

    def pixels(self, step: object, zoom: float) -> "Image":
        """Return one step in few colours, for a GIF or a stored notebook."""
        from hanoi_edu.scene import images

        return images.palette_image(self.marks_at(step), self.size, zoom)

    def save(
        self,
        path: str | os.PathLike[str],
        step: int | range | None = None,
        seconds_per_step: float = 0.7,
        overwrite: bool = False,
    ) -> None:
        """Save one step as .png, .svg or .pdf, or the steps (all, or a range) as a .gif."""
        file = files.image_path(path, overwrite)
        kind = file.suffix.lower().removeprefix(".")
        if kind == "gif":
            from hanoi_edu.scene import images

            steps = self._steps_for_a_gif(step)
            content = images.gif(lambda each: self.pixels(each, 1), steps, seconds_per_step)
        else:
            content = self.image(kind, self.still_step if step is None else step)
        files.write_whole({file.resolve(): content})

    def _steps_for_a_gif(self, chosen: int | range | None) -> list[int]:
        if chosen is None:
            return list(range(self.length))
        if isinstance(chosen, range):
            return [step for step in chosen[:LONGEST_RANGE] if step < self.length]
        return [chosen]

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        if self.in_a_figure:  # The figure shows it.
            return {"text/plain": repr(self)}
        kind, content = self._still_file()
        data = base64.b64encode(content).decode()
        alt = html.escape(printable(f"{self.alt} {self.said.at(self.still_step)}".strip()))
        # Only an HTML image keeps its text alternative.
        image = (
            f'<img class="hanoi-still" width="{self.width}" alt="{alt}" '
            f'src="data:{kind};base64,{data}">'
        )
        bundle = {"text/html": image, "text/plain": repr(self)}
        return bundle | {kind: data} if kind == "image/png" else bundle

    def _still_file(self) -> tuple[str, bytes]:
        """Return the still's media type and content."""
        if sys.platform != "emscripten":  # In a browser matplotlib is slow, if it is there at all.
            with suppress(ImportError):
                png = io.BytesIO()
                self.pixels(self.still_step, STILL_ZOOM).save(png, "png")
                return "image/png", png.getvalue()
        return "image/svg+xml", self.image("svg", self.still_step)

    def __repr__(self) -> str:
        return f"<Picture: {printable(self.alt)}>"
