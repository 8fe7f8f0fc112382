"""How a picture, or a whole subject, is plugged into the viewer."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from hanoi_edu.scene.marks import Box
from hanoi_edu.scene.scene import Scene

if TYPE_CHECKING:
    from hanoi_edu.viewer.story import Story

USUAL_WIDTH, USUAL_HEIGHT = 380, 190


class Panel(ABC):
    """One part of a run's picture. Lengths are pixels of a 1280x720 slide."""

    name = ""  # by which `panels=` asks for it
    title = ""
    stretches = True  # whether it can use more width than it asks for
    needs_every_line = False  # whether the run should stop at lines that change nothing

    def suits(self, story: "Story") -> bool:
        """Whether to show this panel when the reader has named none."""
        return True

    def width(self, story: "Story") -> float:
        return USUAL_WIDTH

    def height(self, story: "Story", width: float) -> float:
        return USUAL_HEIGHT

    def least_height(self, story: "Story") -> float:
        """Below this it is better for the picture to be taller than a slide."""
        return 0

    def most_height(self, story: "Story") -> float:
        """What it can use when it is the only panel of a still."""
        return math.inf

    def is_tall(self, story: "Story") -> bool:
        """Whether it is better beside the other panels than below them."""
        return False

    @abstractmethod
    def draw(self, scene: Scene, box: Box, story: "Story") -> None:
        """Add marks inside the box, and set their tracks: see `Scene.follow`."""


class Subject:
    """What a run is about. This one adds nothing; a subclass adds panels, labels and captions."""

    panels: Sequence[Panel] = ()
    replaces: Sequence[str] = ()  # the names of the panels that its own make needless
    events: Mapping[int, Sequence[int]] = {}  # the numbers of what happens at a step of the trace
    final_event: int | None = None  # one at which the story must end
    ending = ""  # the last caption of a run that finished, if not the usual one
    jump = ("Next event", "e")  # the label and key of the button that goes to the next

    def caption(self, event: int, call: str) -> str:
        return f"{call} makes event {event + 1}."

    def labels(self, index: int) -> tuple[str, str] | None:
        """A long and a short label for a call's box in the tree, if not the usual ones."""
        return None
