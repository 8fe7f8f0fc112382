"""Paints marks with matplotlib, as the bytes of a PNG, PDF or GIF."""

import io
import threading
import warnings
from collections.abc import Callable, Sequence
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.transforms import Affine2D
from PIL import Image

from hanoi_edu.errors import BadValue
from hanoi_edu.scene.marks import Mark, Point
from hanoi_edu.scene.painter import Painter

MOST_FRAMES, LAST_FRAME_HELD = 600, 3
DOTS_AN_INCH = 72
COLOURS, NEARLY_WHITE = 128, 247
UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
SETTINGS: dict[Any, Any] = {
    "savefig.bbox": None,
    "pdf.fonttype": 42,
    "text.hinting": "no_hinting",  # Hinting would change the widths that the layout relies on.
}
# matplotlib's settings are global, and a slider's callback has a thread of its own.
ONE_AT_A_TIME = threading.Lock()


def render(marks: Sequence[Mark], size: Point, kind: str, zoom: float = 2) -> bytes:
    """Return the marks as a file of one of matplotlib's kinds."""
    width, height = size
    figure = Figure((width / DOTS_AN_INCH, height / DOTS_AN_INCH), DOTS_AN_INCH, frameon=False)
    figure.set_layout_engine("none")
    painter = Painter(marks)
    downwards = Affine2D().scale(1 / width, -1 / height).translate(0, 1)
    painter.set_transform(downwards + figure.transFigure)
    figure.add_artist(painter)
    file = io.BytesIO()
    with ONE_AT_A_TIME, rc_context(SETTINGS), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure.savefig(file, format=kind, dpi=DOTS_AN_INCH * zoom, metadata=UNDATED.get(kind))
    return file.getvalue()


def palette_image(marks: Sequence[Mark], size: Point, zoom: float) -> Image.Image:
    """Return the marks as an image of few colours, which makes a small file."""
    pixels, width = render(marks, size, "rgba", zoom), int(size[0] * zoom)
    height = len(pixels) // len("RGBA") // width
    image = Image.frombytes("RGBA", (width, height), pixels).convert("RGB")
    small = image.quantize(COLOURS, Image.Quantize.FASTOCTREE)
    # The octree averages the paper with its near-white neighbours, which shows on a white page.
    palette = small.getpalette() or []
    for start in range(0, len(palette), 3):
        if min(palette[start : start + 3]) > NEARLY_WHITE:
            palette[start : start + 3] = [255, 255, 255]
    small.putpalette(palette)
    return small


def gif(draw: Callable[[int], Image.Image], steps: Sequence[int], seconds: float) -> bytes:
    """Return an animation with a frame for each step."""
    if not 0 < len(steps) <= MOST_FRAMES:
        advice = "Choose some, as in step=range(100), or show fewer panels."
        raise BadValue(f"A GIF holds 1 to {MOST_FRAMES} steps, not {len(steps):,}. {advice}")
    if not isinstance(seconds, int | float) or not 0.02 <= seconds <= 60:
        raise BadValue(f"seconds_per_step must be from 0.02 to 60, not {seconds!r}.")
    frames = []
    for done, step in enumerate(steps, 1):
        frames.append(draw(step))
        print(f"\rDrawing step {done} of {len(steps)}", end="", flush=True)
    print()
    milliseconds = [1000 * seconds] * len(frames)
    milliseconds[-1] *= LAST_FRAME_HELD
    file = io.BytesIO()
    frames[0].save(
        file, "gif", save_all=True, append_images=frames[1:], duration=milliseconds, loop=0
    )
    return file.getvalue()
