"""Lets a function be run many times, always in its newest version and from the same state."""

import copy
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from types import FunctionType
from typing import Any

from hanoi_edu.tracing import interrupts
from hanoi_edu.tracing.bindings import bindings_of, plain_function
from hanoi_edu.tracing.introspection import classify
from hanoi_edu.tracing.state import SavedState, untouched

# ipykernel 7 moves a slider on a thread of its own. A running cell holds this, so the slider waits.
NAMESPACE_IN_USE = threading.RLock()


class StartingPoint:
    """Some functions and their arguments, with the data that they could reach at the outset."""

    def __init__(self, things: Sequence[Any]) -> None:
        self.things = list(things)
        self.homes = [_home_of(thing) for thing in things]
        self._note()

    @contextmanager
    def again(self) -> Iterator[list[Any]]:
        """Give the things as they were. Afterwards the learner's data is as it is now."""
        with interrupts.held(), NAMESPACE_IN_USE:
            for place, home in enumerate(self.homes):
                if home and callable(newest := home[0].get(home[1])):
                    self.things[place] = newest
            if self._definitions().keys() != self.definitions.keys():
                self._note()  # A cell has been run again, and may have set its data up anew too.
            with untouched(*self.things):
                self.state.restore()
                yield [_unshared(thing) for thing in self.things]

    @staticmethod
    def wait_for_cells(events: Any) -> None:
        """Have each cell of this IPython shell run alone, and never beside a slider's redraw."""

        def release(result: object) -> None:
            with suppress(RuntimeError):  # The cell that set this up never took it.
                while True:  # A cell that was cut short may have left it taken.
                    NAMESPACE_IN_USE.release()

        events.register("pre_run_cell", lambda cell: NAMESPACE_IN_USE.acquire())
        events.register("post_run_cell", release)

    def _note(self) -> None:
        self.state, self.definitions = SavedState(*self.things), self._definitions()

    def _definitions(self) -> dict[int, Any]:
        """Find the functions and classes that the things can reach, by their ids."""
        values = [*self.things, *(binding.value for binding in bindings_of(*self.things))]
        return {id(value): value for value in values if callable(value)}


def _home_of(thing: Any) -> tuple[dict[str, Any], str] | None:
    """Find the global name of a function, through which its recursive calls find it."""
    inner = plain_function(thing)
    if type(inner) is FunctionType:
        for name, value in inner.__globals__.items():
            if value is thing and not name.startswith("_"):
                return inner.__globals__, name
    return None


def _unshared(thing: Any) -> Any:
    """Copy a library's object, such as an iterator, which cannot be restored in place."""
    if classify(type(thing))[0] == "opaque" and not callable(thing):
        with suppress(TypeError):  # Nor can a generator or a file be copied.
            return copy.deepcopy(thing)
    return thing
