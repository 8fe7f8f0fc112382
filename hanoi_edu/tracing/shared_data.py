"""Follows the data that calls may share, whichever of them is running."""

import builtins
from collections.abc import Callable
from functools import partial
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

from hanoi_edu.tracing.bindings import MISSING, Binding
from hanoi_edu.tracing.introspection import classify
from hanoi_edu.tracing.records import Variables
from hanoi_edu.tracing.snapshotter import Snapshotter


class SharedData:
    """Follows globals, attributes, and the closure and arguments of each outermost call."""

    def __init__(self, snapshotter: Snapshotter, bindings: list[Binding]) -> None:
        self.snapshotter = snapshotter
        self.readers: dict[str, Callable[[], Any]] = {}
        self.owners: dict[str, CodeType] = {}  # the function that each argument was given to
        self.latest: Variables = ()
        self.seen_at = -1  # the table's time, while the same things are followed
        for name, value, _, namespace, owner in bindings:
            is_builtin = value is MISSING and hasattr(builtins, name)
            if namespace is not None and _is_data(value) and not is_builtin:
                self.readers[name] = partial(namespace.get, name, MISSING)
            elif owner is not None:
                self._follow_attribute(owner, name)
            if type(value) is FunctionType:
                for attribute in vars(value):
                    self._follow_attribute(value, attribute)
        self.variables = set(self.readers)  # the names that can be given another value

    def _follow_attribute(self, owner: Any, name: str) -> None:
        """Follow an attribute, such as a memo that belongs to a class, or a count on a function."""
        value = vars(owner)[name]
        is_pythons_own = name.startswith("_") and (name.endswith("_") or hasattr(owner, "_fields"))
        if _is_data(value) and classify(type(value))[0] != "opaque" and not is_pythons_own:
            self.readers[f"{owner.__name__}.{name}"] = partial(vars(owner).get, name, MISSING)

    def enter(self, frame: FrameType, arguments: dict[str, Any]) -> list[str]:
        """Start to follow what an outermost call can share. Returns the names to `leave` later."""
        code, added = frame.f_code, []
        for name in code.co_freevars:
            if name not in self.readers and _is_data(frame.f_locals.get(name, MISSING)):
                self.readers[name] = partial(_read_variable, frame, name)
                self.variables.add(name)
                added.append(name)
        for name, value in arguments.items():
            if name in self.readers and self.readers[name]() is value:
                continue
            if name in self.readers or self.owners.get(name, code) is not code:
                name = f"{name} in {code.co_name}"
            self.readers[name], self.owners[name] = partial(_constant, value), code
            added.append(name)
        for name in code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]:
            if name not in self.readers and frame.f_locals.get(name, MISSING) is None:
                if self.owners.setdefault(name, code) is code:
                    self.readers[name] = partial(_read_container, frame, name)
                    self.variables.add(name)
                    added.append(name)
        self.seen_at = -1
        return added

    def is_another(self, name: str, value: Any) -> bool:
        """Whether something other than this value is followed under its name."""
        return name in self.readers and self.readers[name]() is not value

    def leave(self, names: list[str]) -> None:
        for name in names:
            self.readers.pop(name, None)
            self.variables.discard(name)
            self.seen_at = -1

    def look(self) -> None:
        """Bring `latest` up to date. While nothing changes, it stays the very same tuple."""
        found = []
        for name, read in self.readers.items():
            if (value := read()) is not MISSING:
                found.append((name, self.snapshotter.take(value)))
        if tuple(found) != self.latest:
            self.latest = tuple(found)
        self.seen_at = self.snapshotter.time


def _is_data(value: Any) -> bool:
    return not callable(value) and type(value) is not ModuleType


def _read_variable(frame: FrameType, name: str) -> Any:
    return frame.f_locals.get(name, MISSING)


def _read_container(frame: FrameType, name: str) -> Any:
    """Read a parameter such as `memo=None`, once the call has made something for it to hold."""
    value = frame.f_locals.get(name)
    return value if classify(type(value))[0] in ("list", "set", "dict") else MISSING


def _constant(value: Any) -> Any:
    return value
