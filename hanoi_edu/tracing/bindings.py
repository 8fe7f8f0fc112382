"""Finds the globals, closure variables and attributes that a function can reach."""

import dis
import inspect
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from types import CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

from hanoi_edu.tracing.introspection import classify
from hanoi_edu.tracing.ownership import is_learners_code, is_learners_module, is_library_class

MISSING: Any = object()
CACHE: Any = type(lru_cache(print))


class Binding(NamedTuple):
    """A global, a closure variable or an attribute, with the value that it had."""

    name: str
    value: Any
    assign: Callable[[Any], None]
    namespace: dict[str, Any] | None = None  # of a global
    owner: type | None = None  # of a class's attribute

    def now(self) -> Any:
        """Return the value that a global has now. For other names, the value that they had."""
        return self.value if self.namespace is None else self.namespace.get(self.name, MISSING)


def bindings_of(*roots: Any) -> list[Binding]:
    """List the bindings of these functions and objects, and of all the code that they name."""
    found: list[Binding] = []
    own = [getattr(plain_function(root), "__globals__", None) for root in roots[:1]]
    seen: dict[int, Any] = {}
    waiting = list(roots)
    while waiting:
        thing = waiting.pop()
        if id(thing) not in seen:
            seen[id(thing)] = thing
            bindings = list(_bindings(thing, own))
            found += bindings
            waiting += [binding.value for binding in bindings] + _wrapped_in(thing)
    return found


def plain_function(function: Any) -> Any:
    """Return the function inside any partial, bound method or decorator."""
    while issubclass(type(function), partial | MethodType):
        function = function.func if isinstance(function, partial) else function.__func__
    return inspect.unwrap(function) if type(function) in (FunctionType, CACHE) else function


def is_learners_function(thing: Any) -> bool:
    """Say whether this is a function that the learner wrote, whatever it is wrapped in."""
    inner = plain_function(thing)
    return type(inner) is FunctionType and is_learners_code(inner.__code__)


@lru_cache(256)
def global_names(code: CodeType) -> tuple[str, ...]:
    """List the globals that some code reads or assigns."""
    names = [step.argval for step in dis.get_instructions(code) if "_GLOBAL" in step.opname]
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            names += global_names(constant)
    return tuple(dict.fromkeys(names))


def _bindings(thing: Any, own: list[Any]) -> Iterator[Binding]:
    if type(thing) is FunctionType:
        namespace = thing.__globals__
        if not is_learners_code(thing.__code__) and not any(namespace is each for each in own):
            return
        for name in global_names(thing.__code__):
            assign = partial(_assign_global, namespace, name)
            yield Binding(name, namespace.get(name, MISSING), assign, namespace)
        for name, cell in zip(thing.__code__.co_freevars, thing.__closure__ or (), strict=True):
            with suppress(ValueError):  # It has no value yet.
                yield Binding(name, cell.cell_contents, partial(_assign_cell, cell))
    elif issubclass(type(thing), type) and not is_library_class(thing):
        for name, value in vars(thing).items():
            if not name.startswith("__") or type(value) in (FunctionType, CACHE):
                yield Binding(name, value, partial(_assign_attribute, thing, name), owner=thing)
    elif type(thing) is ModuleType and is_learners_module(thing):
        for name, value in vars(thing).items():
            if not name.startswith("__"):
                yield Binding(name, value, partial(_assign_global, vars(thing), name))


def _wrapped_in(thing: Any) -> list[Any]:
    kind = type(thing)
    if kind is partial:
        return [thing.func, *thing.args, *thing.keywords.values()]
    if kind is MethodType:
        return [thing.__func__, thing.__self__]
    if kind in (staticmethod, classmethod):
        return [thing.__func__]
    if kind in (FunctionType, CACHE):
        return [vars(thing).get("__wrapped__")]
    if issubclass(kind, type):
        return list(thing.__bases__)
    return [kind] if classify(kind)[0] == "object" else []


def _assign_global(namespace: dict[str, Any], name: str, value: Any) -> None:
    if value is MISSING:
        namespace.pop(name, None)
    else:
        namespace[name] = value


def _assign_cell(cell: CellType, value: Any) -> None:
    cell.cell_contents = value


def _assign_attribute(owner: type, name: str, value: Any) -> None:
    if vars(owner).get(name, MISSING) is not value:
        type.__setattr__(owner, name, value)
