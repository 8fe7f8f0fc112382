"""Looks inside a value by Python's own means: no __repr__, property or __iter__ of its own runs."""

from collections import OrderedDict, deque
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from itertools import chain, islice
from numbers import Number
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
LARGEST_ARRAY = 2_500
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


def look_inside(value: Any, base: Any) -> tuple[tuple[Any, ...], int]:
    """Give a container's first parts and its size. A dict's parts are keys and values in turn."""
    if base is object:
        value, base = fields_of(value), dict
    if base is dict or base is OrderedDict:
        pairs = islice(base.items(value), MOST_ITEMS)
        return tuple(chain.from_iterable(pairs)), base.__len__(value)
    if base in CONTAINERS:
        return tuple(islice(base.__iter__(value), MOST_ITEMS)), base.__len__(value)
    is_small = value.ndim and value.size <= LARGEST_ARRAY  # It is a numpy array.
    return tuple(value.tolist()[:MOST_ITEMS]) if is_small else (), len(value) if value.ndim else 1


def fields_of(thing: Any) -> dict[str, Any]:
    """Give what an object stores, in slots or in its __dict__."""
    fields = {}
    kind: Any = type(thing)
    for slot in _slots(kind):
        with suppress(AttributeError):  # It has no value yet.
            fields[slot.__name__] = slot.__get__(thing)
    if kind.__dictoffset__:
        fields.update(object.__getattribute__(thing, "__dict__"))
    return fields


@lru_cache(256)
def _slots(kind: type) -> list[Any]:
    members = [member for base in kind.__mro__ for member in vars(base).values()]
    slots = [member for member in members if isinstance(member, MemberDescriptorType)]
    return [slot for slot in slots if slot.__name__ != "__dict__"]
