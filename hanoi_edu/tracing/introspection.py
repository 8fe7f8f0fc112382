"""Looks inside a value by Python's own means: no __repr__, property or __iter__ of its own runs."""

import gc
from collections import OrderedDict, deque
from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import date, timedelta
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from itertools import chain, islice, repeat
from numbers import Number
from operator import is_
from types import (
    BuiltinFunctionType,
    FunctionType,
    MemberDescriptorType,
    MethodType,
    SimpleNamespace,
)
from typing import Any

from hanoi_edu.tracing.ownership import is_library_class
from hanoi_edu.tracing.snapshots import Kind

MOST_ITEMS = 300  # that are looked at in one container
LARGEST_ARRAY = 700
SCALARS = (int, float, complex, str, bytes, range, type(None), Fraction, Decimal, date, timedelta)
CONTAINERS: dict[Any, Kind] = {
    list: "list",
    deque: "list",
    bytearray: "list",
    tuple: "tuple",
    set: "set",
    frozenset: "set",
    OrderedDict: "dict",
    dict: "dict",
}
NAMED = (FunctionType, BuiltinFunctionType, MethodType, type)


def _classify(kind: Any) -> tuple[Kind, Any]:
    """The kind of snapshot for a class, and the built-in class through which to read it."""
    for base in (Enum, *SCALARS):
        if issubclass(kind, base):
            return "value", base
    for base, name in CONTAINERS.items():
        if issubclass(kind, base):
            return name, base
    if kind.__module__ == "numpy":
        if kind.__name__ == "ndarray":
            return "list", kind
        if issubclass(kind, Number) or kind.__name__.startswith("bool"):
            return "value", kind
    if kind is SimpleNamespace or not (issubclass(kind, NAMED) or is_library_class(kind)):
        return "object", object
    return "opaque", None


classify: Callable[[Any], tuple[Kind, Any]] = lru_cache(256)(_classify)


def look_inside(value: Any, base: Any, most: int) -> tuple[tuple[Any, ...], tuple[Any, ...], int]:
    """The first keys, the first items, and how many items there are."""
    if base is object:
        value, base = fields_of(value), dict
    elif base.__name__ == "ndarray":
        is_small = value.ndim and value.size <= LARGEST_ARRAY
        return (), tuple(value.tolist()[:most]) if is_small else (), len(value) if value.ndim else 1
    size = base.__len__(value)
    if issubclass(base, dict):
        return tuple(islice(base.keys(value), most)), tuple(islice(base.values(value), most)), size
    return (), tuple(islice(base.__iter__(value), most)), size


def fields_of(thing: Any) -> dict[str, Any]:
    """What an object stores, in slots or in its __dict__."""
    fields = {}
    kind: Any = type(thing)
    for slot in _slots(kind):
        with suppress(AttributeError):  # It has no value yet.
            fields[slot.__name__] = slot.__get__(thing)
    return fields | _dict_of(thing)


def _dict_of(thing: Any) -> dict[str, Any]:
    try:
        fields: dict[str, Any] = object.__getattribute__(thing, "__dict__")
    except AttributeError:
        return {}
    return fields


@lru_cache(256)
def _slots(kind: type) -> list[Any]:
    members = [member for base in kind.__mro__ for member in vars(base).values()]
    slots = [member for member in members if isinstance(member, MemberDescriptorType)]
    return [slot for slot in slots if slot.__name__ != "__dict__"]


class ChangeDetector:
    """Tells whether any of some containers has changed, without a line of Python for each.

    It keeps them alive, so it is for a moment only, and not for values whose end has an effect.
    """

    def __init__(self) -> None:
        self.views: list[Collection[Any]] = []
        self.objects: list[Any] = []
        self.is_sound = True

    def cover(self, value: Any, base: Any) -> None:
        if base is object:
            self.objects.append(value)
            self.is_sound &= not hasattr(type(value), "__del__")
            value, base = _dict_of(value), dict
        if issubclass(base, dict):
            self.views += [base.keys(value), base.values(value)]
        elif type(value) in CONTAINERS:
            self.views.append(value)
        elif base not in (tuple, frozenset):
            self.is_sound = False

    def close(self) -> None:
        self.sizes, self.parts = list(map(len, self.views)), self._parts()

    def is_unbroken(self) -> bool:
        if list(map(len, self.views)) != self.sizes:
            return False
        parts = self._parts()
        return len(parts) == len(self.parts) and all(map(is_, parts, self.parts))

    def _parts(self) -> list[Any]:
        items = chain.from_iterable(map(islice, self.views, repeat(MOST_ITEMS)))
        return [*items, *gc.get_referents(*self.objects)]  # An object refers to its slots' values.
