"""Lets a function be run many times, always in its newest version and from the same state."""

import copy
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from types import FunctionType
from typing import Any

from hanoi_edu.tracing.bindings import bindings_of, plain_function
from hanoi_edu.tracing.introspection import classify
from hanoi_edu.tracing.state import SavedState, untouched


class StartingPoint:
    """Some functions and their arguments, with the data that they could reach at the outset."""

    def __init__(self, things: Sequence[Any]) -> None:
        self.things = list(things)
        self.homes = [_home_of(thing) for thing in things]
        self._note()

    @contextmanager
    def again(self) -> Iterator[list[Any]]:
        """Gives the things as they were. Afterwards the learner's data is as it is now."""
        for place, home in enumerate(self.homes):
            if home and callable(newest := home[0].get(home[1])):
                self.things[place] = newest
        if self._definitions().keys() != self.definitions.keys():
            self._note()  # A cell has been run again, and may have set its data up anew too.
        with untouched(*self.things):
            self.state.restore()
            yield [_unshared(thing) for thing in self.things]

    def _note(self) -> None:
        self.state, self.definitions = SavedState(*self.things), self._definitions()

    def _definitions(self) -> dict[int, Any]:
        """By their ids, which stay theirs for as long as this keeps them."""
        values = [*self.things, *(binding.value for binding in bindings_of(*self.things))]
        return {id(value): value for value in values if callable(value)}


def _home_of(thing: Any) -> tuple[dict[str, Any], str] | None:
    """The global name of a function, through which its inner calls find it."""
    inner = plain_function(thing)
    if type(inner) is FunctionType:
        for name, value in inner.__globals__.items():
            if value is thing and not name.startswith("_"):
                return inner.__globals__, name
    return None


def _unshared(thing: Any) -> Any:
    """A library's object, such as an iterator, cannot be restored in place. It is copied."""
    if classify(type(thing))[0] == "opaque" and not callable(thing):
        with suppress(TypeError):  # Nor can a generator or a file be copied.
            return copy.deepcopy(thing)
    return thing
