"""Draws a view for a page without Python, at as many of its sliders' values as fit."""

import base64
import gzip
from collections.abc import Callable, Sequence
from itertools import islice, product
from typing import Any

from hanoi_edu.errors import BadValue
from hanoi_edu.scene.axes import whole_ticks
from hanoi_edu.scene.scene import Scene
from hanoi_edu.widgets.controls import Slider
from hanoi_edu.widgets.player import scene_json
from hanoi_edu.widgets.still_bundles import narrow_layout

MOST_BYTES = 600_000  # for one view's wide layouts
MOST_SCENES = 400
LONGEST_WHOLE = 24  # A longer range offers only round numbers, since each must be drawn.
MOST_ROUND = 8
COMPRESSION = 6  # Higher levels take much longer and save little.


def thinned(slider: Slider) -> Slider:
    """Thin a long range to its ends, its start, the value after that, and some round numbers."""
    values = slider.values
    if not isinstance(values, range) or len(values) <= LONGEST_WHOLE:
        return slider
    low, high = sorted((values[0], values[-1]))
    wanted = {low, high, slider.start, slider.start + 1, *whole_ticks(low, high, MOST_ROUND)}
    kept = sorted((value for value in wanted if value in values), key=values.index)
    return Slider(kept, start=slider.start, label=slider.label)


def described(slider: Slider) -> dict[str, Any]:
    """Describe a slider for the page's script."""
    start = slider.values.index(slider.start)
    return {"label": slider.label, "values": slider.labels(), "start": start}


def prerender_scenes(
    draw: Callable[..., Scene], sliders: Sequence[Slider]
) -> dict[str, dict[str, str]]:
    """Pack each scene's layouts, by the places of its sliders. Those near the start come first."""
    scenes: dict[str, dict[str, str]] = {}
    size = 0
    for places in islice(product(*map(_outwards, sliders)), MOST_SCENES):
        values = [slider.values[place] for slider, place in zip(sliders, places, strict=True)]
        try:
            layouts = _layouts(draw(*values), number=len(scenes))
        except Exception as error:
            raise BadValue(_failure(sliders, values, error)) from error
        scenes[",".join(map(str, places))] = layouts
        size += len(layouts["wide"])
        if size > MOST_BYTES:
            break
    return scenes


def _outwards(slider: Slider) -> list[int]:
    start = slider.values.index(slider.start)
    return sorted(range(len(slider.values)), key=lambda place: abs(place - start))


def _layouts(scene: Scene, number: int) -> dict[str, str]:
    """Pack and compress a scene's wide layout, and its narrow one if it has one."""
    layouts = {}
    for name, layout in (("wide", scene), ("narrow", narrow_layout(scene))):
        if layout:
            zipped = gzip.compress(scene_json(layout, number).encode(), COMPRESSION, mtime=0)
            layouts[name] = base64.b64encode(zipped).decode()
    return layouts


def _failure(sliders: Sequence[Slider], values: Sequence[Any], error: Exception) -> str:
    settings = [f"{slider.label} is {value}" for slider, value in zip(sliders, values, strict=True)]
    when = f" when {' and '.join(settings)}" if settings else ""
    return f"The picture cannot be drawn{when}. {type(error).__name__}: {error}"
