"""Draws a problem that is halved: a chart of its sizes, and a binary search."""

from typing import TYPE_CHECKING

from hanoi_edu.errors import BadValue, whole_number
from hanoi_edu.scene.figures import new_figure
from hanoi_edu.scene.marks import Box, rounded
from hanoi_edu.scene.scene import Scene
from hanoi_edu.scene.style import (
    BLUE,
    BURNT,
    CENTRED,
    MUTED,
    NOT_YET,
    QUIET,
    RUNNING,
    WAITING,
    Look,
    fit,
)
from hanoi_edu.scene.text import plural
from hanoi_edu.viewer import Moment, Panel, Story

if TYPE_CHECKING:
    from matplotlib.figure import Figure

INCHES = (7.5, 4.5)
MOST_ITEMS = 12
UNMARKED = Look(edge=MUTED, width=1)
CELL, LARGEST_CELL, GAP, LINE = 46, 62, 6, 30


def draw_shrinking(n: int) -> "Figure":
    """Chart the pages left after each step from n down to 1: taking one away, and halving."""
    n = whole_number(n, "The number of pages", 1, 100)
    halves = [n]
    while halves[-1] > 1:
        halves.append(halves[-1] // 2)
    ways = [("One less", list(range(n, 0, -1)), BLUE), ("Half", halves, BURNT)]
    figure = new_figure(INCHES, layout="constrained")
    rows = figure.subplots(len(ways), sharex=True, sharey=True)
    for ax, (name, sizes, colour) in zip(rows, ways, strict=True):
        ax.bar(range(len(sizes)), sizes, color=colour)
        ax.set_title(f"{name}: {plural(len(sizes) - 1, 'step')} from {n} to 1")
        ax.set_ylabel("pages left")
        ax.locator_params(integer=True)
    rows[-1].set_xlabel("steps taken")
    return figure


class SearchPanel(Panel):
    """The list `items`, with the running call's part from `low` to `high`, and its `middle`."""

    name, title = "search", "The part that is left"
    needs_every_line = True

    def width(self, story: Story) -> float:
        return CELL * len(_items(story))

    def height(self, story: Story, width: float) -> float:
        return LARGEST_CELL + 2 * LINE

    def draw(self, scene: Scene, box: Box, story: Story) -> None:
        items, bounds = _items(story), [_bounds(story, moment) for moment in story.moments]
        side = min(LARGEST_CELL, box.width / len(items))
        for index, item in enumerate(items):
            x = box.x + (index + 0.5) * side
            scene.write((x, box.y + LINE / 2), str(index), CENTRED, QUIET)
            shape, text = rounded(side - GAP, side - GAP), fit(str(item), side - GAP)
            cell = scene.add((x, box.y + LINE + side / 2), shape, text, NOT_YET, CENTRED)
            for step, known in enumerate(bounds):
                scene.track(cell, "look").set(step, _look(index, known))
        words = scene.write((box.x, box.y + LINE + side + LINE / 2), "")
        for step, known in enumerate(bounds):
            text = ", ".join(f"{name} = {value}" for name, value in known.items())
            scene.track(words, "text").set(step, fit(text, box.width))


def _items(story: Story) -> list[object]:
    items = story.value("items", story.moments[0])
    if not isinstance(items, list) or not 1 <= len(items) <= MOST_ITEMS:
        raise BadValue(f"SearchPanel needs a list called items, of 1 to {MOST_ITEMS} values.")
    return items


def _bounds(story: Story, moment: Moment) -> dict[str, int]:
    """Return those of low, high and middle that the running call has."""
    values = {name: story.value(name, moment) for name in ("low", "high", "middle")}
    return {name: value for name, value in values.items() if isinstance(value, int)}


def _look(index: int, bounds: dict[str, int]) -> Look:
    if index == bounds.get("middle"):
        return RUNNING
    if "low" not in bounds or "high" not in bounds:
        return UNMARKED
    return WAITING if bounds["low"] <= index <= bounds["high"] else NOT_YET
