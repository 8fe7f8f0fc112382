"""Walks, measures and copies values. Each part is visited once, in a loop, so any shape will do."""

import copy
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from hanoi_edu.tracing.introspection import classify, fields_of

PLAIN = {int, float, bool, str, type(None)}


def parts_of(value: Any) -> list[Any]:
    """This value and all the containers and objects inside it, outermost first."""
    parts, seen = [value], {id(value)}
    for part in parts:
        for item in _items_of(part):
            if classify(type(item))[0] != "value" and id(item) not in seen:
                seen.add(id(item))
                parts.append(item)
    return parts


def objects_in(value: Any) -> list[Any]:
    """The parts of a value that are objects with fields."""
    return [part for part in parts_of(value) if classify(type(part))[0] == "object"]


def size_of(args: tuple[Any, ...]) -> tuple[int, int]:
    """How large an input is: first by its items and letters, then by its whole numbers."""
    items = sum(len(_items_of(part)) for part in parts_of(args))
    letters = sum(len(each) for each in args if type(each) is str)
    return items + letters, sum(abs(each) for each in args if type(each) is int)


def copy_of(value: Any, classes: Mapping[str, type] | None = None) -> Any:
    """A deep copy. An object is made of the class in `classes` that has its class's name."""
    if type(value) in PLAIN or (type(value) is tuple and PLAIN.issuperset(map(type, value))):
        return value
    parts = parts_of(value)[::-1]  # With the inner parts done first, deepcopy never goes deep.
    copies: dict[int, Any] = {}
    for part in parts:
        kind: Any = type(part)
        if kind in (list, dict, set):
            copies[id(part)] = kind()
        elif classify(kind)[0] == "object" and kind.__new__ is object.__new__:
            copies[id(part)] = object.__new__((classes or {}).get(kind.__name__, kind))
    empty = set(copies)
    # Dicts and sets come last, because an object's hash may need its fields.
    for part in sorted(parts, key=lambda part: type(part) in (dict, set)):
        if id(part) in empty:
            _fill(copies[id(part)], part, partial(copy.deepcopy, memo=copies))
        else:
            copies[id(part)] = copy.deepcopy(part, copies)
    return copies[id(value)]


def own_arguments(args: tuple[Any, ...], classes: Mapping[str, type]) -> tuple[Any, ...]:
    """Copy the arguments for one run. Texts and numbers are made anew, so `is` fails for `==`."""

    def anew(value: Any) -> Any:
        if type(value) is str:
            return (value + " ")[:-1]
        return value + 1 - 1 if type(value) is int else value

    return tuple(map(anew, copy_of(args, classes)))


def _fill(empty: Any, original: Any, copied: Callable[[Any], Any]) -> None:
    if type(original) is list:
        empty.extend(map(copied, original))
    elif type(original) is set:
        empty.update(map(copied, original))
    elif type(original) is dict:
        empty.update((copied(key), copied(item)) for key, item in original.items())
    else:
        for name, item in fields_of(original).items():
            object.__setattr__(empty, name, copied(item))


def _items_of(thing: Any) -> list[Any]:
    """What a container or an object holds. No code of the learner's is run."""
    kind, base = classify(type(thing))
    if kind == "object":
        return list(fields_of(thing).values())
    if kind == "dict":
        return [*base.keys(thing), *base.values(thing)]
    return [] if kind in ("value", "opaque") else list(base.__iter__(thing))
