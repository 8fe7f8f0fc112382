"""The pieces of a picture. y grows downwards."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from hanoi_edu.scene.style import PLAIN, TEXT, Font, Look

Point = tuple[float, float]
SMALLEST_ROUNDED = 4


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def corners(self) -> tuple[Point, ...]:
        """Its outline, as a shape that a track can change."""
        x, y, right, bottom = (round(edge, 1) for edge in (self.x, self.y, self.right, self.bottom))
        return (x, y), (right, y), (right, bottom), (x, bottom), (x, y)

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        return Box(
            self.x + left, self.y + top, self.width - left - right, self.height - top - bottom
        )


@dataclass(frozen=True, eq=False)
class Outline:
    """A shape, as points with one SVG letter each: M moves, L draws, two Qs curve, Z closes."""

    points: tuple[Point, ...]
    letters: str


Shape = Outline | tuple[Point, ...]  # Bare points make a line that a track can change.


@dataclass(eq=False, slots=True)
class Mark:
    """A shape, a text or both. Tracks may change any field but the font and the spans."""

    at: Point = (0, 0)
    shape: Shape | None = None
    text: str | None = None
    look: Look = PLAIN
    font: Font = TEXT
    shown: bool = True
    spans: tuple[tuple[str, str], ...] = ()  # a text in the code font, as pieces and their colours


class Track:
    """The steps at which one field of one mark changes, and its values."""

    __slots__ = ("steps", "values")

    def __init__(self, first: Any) -> None:
        self.steps, self.values = [0], [first]

    def set(self, step: int, value: Any) -> None:
        if value != self.values[-1]:
            if step == self.steps[-1]:
                self.values[-1] = value
            else:
                self.steps.append(step)
                self.values.append(value)

    def at(self, step: int) -> Any:
        return self.values[bisect_right(self.steps, step) - 1]


@lru_cache(512)
def rounded(width: float, height: float, radius: float = 6) -> Outline:
    """A rectangle around the origin, with round corners."""
    x, y = width / 2, height / 2
    if min(width, height) <= SMALLEST_ROUNDED or not radius:
        return Outline(((-x, -y), (x, -y), (x, y), (-x, y), (-x, -y)), "MLLLZ")
    near_x, near_y = x - min(radius, x, y), y - min(radius, x, y)
    top = (near_x, -y), (x, -y), (x, -near_y)
    right = (x, near_y), (x, y), (near_x, y)
    bottom = (-near_x, y), (-x, y), (-x, near_y)
    left = (-x, -near_y), (-x, -y), (-near_x, -y)
    start = (-near_x, -y)
    return Outline((start, *top, *right, *bottom, *left, start), "M" + "LQQ" * 4 + "Z")


def lines(*strokes: Sequence[Point]) -> Outline:
    """Lines through the points of each stroke."""
    points = tuple(point for stroke in strokes for point in stroke)
    return Outline(points, "".join("M" + "L" * (len(stroke) - 1) for stroke in strokes if stroke))


def outline_of(shape: Shape) -> Outline:
    return shape if isinstance(shape, Outline) else lines(shape)
