"""Puts the learner's data back as it was, so that one run cannot affect the next."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from operator import is_
from types import FunctionType, MethodType
from typing import Any

from hanoi_edu.tracing.bindings import CACHE, Binding, bindings_of, plain_function
from hanoi_edu.tracing.caches import empty_caches
from hanoi_edu.tracing.guard import ONE_RUN_AT_A_TIME
from hanoi_edu.tracing.introspection import classify, fields_of


class SavedState:
    """All the data that a function and these arguments can reach. It is restored in place."""

    def __init__(self, function: Any, *args: Any) -> None:
        self._bindings = bindings_of(function, *args)
        self._steps: list[Callable[[], None]] = []
        self._seen: dict[int, Any] = {}
        waiting = [function, *args, *(binding.value for binding in self._bindings)]
        while waiting:
            thing = waiting.pop()
            if id(thing) not in self._seen:
                self._seen[id(thing)] = thing
                waiting += _with_parts(self._save(thing))

    def restore(self) -> None:
        for binding in self._bindings:
            if not self._is_defined_anew(binding):
                binding.assign(binding.value)
        for step in self._steps:
            step()

    def _is_defined_anew(self, binding: Binding) -> bool:
        """Say whether a `def`, perhaps on another thread, has given the name a new function."""
        old, new = plain_function(binding.value), plain_function(binding.now())
        if old is new or not type(old) is type(new) is FunctionType:
            return False
        return new.__qualname__ == binding.name and id(binding.now()) not in self._seen

    def _save(self, thing: Any) -> list[Any]:
        """Note how to restore one thing, and return the things that it holds."""
        kind, base = classify(type(thing))
        if type(thing) in (FunctionType, CACHE):
            defaults = getattr(thing, "__defaults__", None), getattr(thing, "__kwdefaults__", None)
            return [vars(thing), *defaults]
        if type(thing) is MethodType:
            return [thing.__self__, thing.__func__]
        if type(thing) is partial:
            return [thing.func, thing.args, thing.keywords]
        is_a_namespace = type(thing) is dict and "__builtins__" in thing  # as globals() is
        if kind in ("value", "opaque") or is_a_namespace:
            return []
        if kind == "object":
            fields = fields_of(thing)
            self._steps.append(partial(_restore_fields, thing, fields))
            return list(fields.values())
        if base.__name__ == "ndarray":
            self._steps.append(partial(_restore_array, thing, thing.copy()))
            return []
        items = list(base.items(thing) if kind == "dict" else base.__iter__(thing))
        if base not in (tuple, frozenset):
            self._steps.append(partial(refill, thing, items))
        return [*base.keys(thing), *base.values(thing)] if kind == "dict" else items


@contextmanager
def untouched(function: Any, *args: Any) -> Iterator[None]:
    """Runs in this block start with empty caches, and leave the learner's data as it was."""
    with empty_caches(), ONE_RUN_AT_A_TIME:
        state = SavedState(function, *args)
        try:
            yield
        finally:
            state.restore()


def _with_parts(things: list[Any]) -> list[Any]:
    """Leave out the plain values. To go by class spares a walk through a million numbers."""
    kinds = {kind for kind in set(map(type, things)) if classify(kind)[0] != "value"}
    return [thing for thing in things if type(thing) in kinds] if kinds else []


def refill(container: Any, contents: Any) -> None:
    """Give a container these items, unless it has them already. A dict may be given pairs."""
    _, base = classify(type(container))
    items = contents.items() if isinstance(contents, dict) else contents
    now, saved = base.__iter__(container), iter(items)
    if issubclass(base, dict):
        now, saved = chain.from_iterable(base.items(container)), chain.from_iterable(items)
    if base.__len__(container) == len(items) and all(map(is_, now, saved)):
        return
    base.clear(container)
    if hasattr(base, "extend"):
        base.extend(container, items)
    else:
        base.update(container, items)


def _restore_fields(thing: Any, fields: dict[str, Any]) -> None:
    present = fields_of(thing)
    for name in present.keys() - fields.keys():
        object.__delattr__(thing, name)
    for name, value in fields.items():
        if name not in present or present[name] is not value:
            object.__setattr__(thing, name, value)


def _restore_array(array: Any, saved: Any) -> None:
    if array.flags.writeable:
        array[...] = saved
