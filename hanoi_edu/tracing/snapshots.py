"""A value as it was at one moment of a run, and the history of an object through the run."""

from bisect import bisect_right
from collections import deque
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from hanoi_edu.scene.text import shorten
from hanoi_edu.tracing.text import describe_scalar

Kind = Literal["value", "list", "tuple", "set", "dict", "object", "opaque"]
BRACKETS = {"list": ("[", "]"), "set": ("{", "}"), "dict": ("{", "}")}
USUAL_ROOM = 80  # characters
MADE_IN_PYTHON = 1 << 9  # among a class's flags
DEEPEST = 30  # levels of nesting in a text


class Snapshot:
    """A value with no parts, or an "opaque" one that we do not look inside. See also Container."""

    items: tuple["Snapshot", ...] = ()  # a list's items, a dict's values or an object's fields
    keys: tuple[Any, ...] = ()  # a dict's keys, as snapshots, or the names of an object's fields
    frozen = True  # the original can never change
    has_fields = False  # it is one of the learner's objects, or a named tuple

    def __init__(
        self,
        kind: Kind,
        made_by: type,
        identity: int,
        value: Any = None,
        size: int = 0,
        whole: bool = True,
    ) -> None:
        self.kind, self.made_by, self.identity = kind, made_by, identity
        self.value = value  # the thing itself if it has no parts; a defaultdict's factory
        self.size = size  # how many items the original had
        self.whole = whole  # nothing was left out

    @cached_property
    def text(self) -> str:
        return self.within(USUAL_ROOM)

    def within(self, room: int, brief: bool = False, around: tuple[int, ...] = ()) -> str:
        """Write it much as repr does, in about this many characters. "…" is what is left out."""
        if self.kind == "value":
            text = describe_scalar(self.value, room)
            return text if self.whole or "…" in text or "about" in text else text + "…"
        if self.whole:
            return str(self.value.__name__)
        return "<a huge number>" if self.made_by is int else f"<{self.made_by.__name__}>"

    @cached_property
    def brief(self) -> str:
        """The text for a label. An object is named by its plain fields, as in Node(52)."""
        return self.text

    @cached_property
    def content(self) -> Hashable:
        """A key that is equal for equal contents. It says nothing of what was left out."""
        return self.made_by, self.value if self.kind == "value" else self.identity, self.size

    @property
    def as_result(self) -> str:
        """The brief text, with a mark for any nodes left out: Node(52) could pass for a leaf."""
        is_short = self.has_fields and self.is_linked and self.brief != self.text
        return self.brief.removesuffix(")") + ", …)" if is_short else self.brief

    @property
    def is_linked(self) -> bool:
        """Whether it holds one of the learner's objects, or a named tuple."""
        return any(item.has_fields for item in self.items)

    def parts(self) -> list["Snapshot"]:
        """This snapshot, and those inside it at any depth whose originals can change, once each."""
        return [self]

    def is_unchanged_until(self, time: int) -> bool:
        """Whether nothing in the original changes between this snapshot and a later time."""
        return self.frozen

    def stays_like(self, later: "Snapshot | None") -> bool:
        """Whether its brief text is sure to hold until this later snapshot of the same thing."""
        return self.frozen or self is later

    def rebuild(self, made: dict[Any, Any] | None = None) -> Any:
        """Make a new value with these contents. One `made` keeps several values' shared parts."""
        if not self.whole:
            raise ValueError(f"{self.text} was not recorded whole.")
        return self._rebuilt({} if made is None else made)

    def _rebuilt(self, made: dict[Any, Any]) -> Any:
        return self.value

    def __repr__(self) -> str:
        return f"<Snapshot {self.text}>"


@dataclass(eq=False, slots=True)
class State:
    """What one object held directly, from one change until the next."""

    time: int
    parts: tuple[Any, ...]  # Snapshots and Histories; of a dict or object, keys and values in turn
    size: int
    links: tuple["History", ...]  # the Histories among the parts


NOT_READ = State(-1, (), 1, ())


class History:
    """One list, tuple, set, dict or object of a run, with one State for each change to it."""

    def __init__(self, kind: Kind, made_by: type, identity: int, frozen: bool) -> None:
        self.kind, self.made_by, self.identity, self.frozen = kind, made_by, identity, frozen
        self.has_fields = kind == "object" or hasattr(made_by, "_fields")
        self.whole = True
        self.factory: Any = None  # of a defaultdict
        self.states: list[State] = []
        self.freed: int | None = None  # the time from which nothing referred to it
        self._snapshots: dict[int, Container] = {}

    def state_at(self, time: int) -> State:
        count = bisect_right(self.states, time, key=lambda state: state.time)
        return self.states[count - 1] if count else NOT_READ

    def at(self, time: int) -> "Container":
        state = self.state_at(time)
        if not state.links:  # Then it looks the same for as long as its own state lasts.
            time = state.time
        if time not in self._snapshots:
            self._snapshots[time] = Container(self, state, time)
        return self._snapshots[time]


class Container(Snapshot):
    """The snapshot of a value with parts. They are looked up when wanted, and may form cycles."""

    def __init__(self, history: History, state: State, time: int) -> None:
        whole = history.whole and state is not NOT_READ
        super().__init__(
            history.kind, history.made_by, history.identity, history.factory, state.size, whole
        )
        self.history, self.state, self.time = history, state, time
        self.frozen, self.has_fields = history.frozen, history.has_fields

    @cached_property
    def _parts(self) -> tuple[Snapshot, ...]:
        parts, time = self.state.parts, self.time
        if self.state.links:
            return tuple(part.at(time) if type(part) is History else part for part in parts)
        return parts

    @cached_property
    def items(self) -> tuple[Snapshot, ...]:  # type: ignore[override]
        if self.kind == "set":  # Its own order means nothing, and differs from kernel to kernel.
            return tuple(sorted(self._parts, key=_place_in_a_set))
        return self._parts[1::2] if self.kind in ("dict", "object") else self._parts

    @cached_property
    def keys(self) -> tuple[Any, ...]:  # type: ignore[override]
        if self.kind == "object":
            return tuple(name.value for name in self._parts[::2])
        return self._parts[::2] if self.kind == "dict" else ()

    def within(self, room: int, brief: bool = False, around: tuple[int, ...] = ()) -> str:
        if self.identity in around:
            return "<cycle>"
        if len(around) >= DEEPEST or self.state is NOT_READ:
            return "…"
        if brief and self.has_fields:
            plain = [it.text for it in self.items if it.kind == "value" and it.value is not None]
            if plain:
                return shorten(self._in_brackets(plain), room)
        around, parts = (*around, self.identity), []
        room -= len(self.made_by.__name__) if self.kind == "object" else 0
        for place, item in enumerate(self.items):
            if room <= 0:
                break
            inner = room - len("[, ]")
            if item.made_by is int:  # Its text does not depend on the room, and is kept.
                text = item.text
            elif brief and self.kind == "dict" and _is_or_holds_a_dict(item):
                text = "…"
            else:
                text = item.within(inner, brief, around)
            if self.kind == "dict":
                text = f"{self.keys[place].within(inner, brief, around)}: {text}"
            parts.append(text)
            room -= len(text) + len(", ")
        if len(parts) < self.size:
            parts.append("…")
        return self._in_brackets(parts)

    @cached_property
    def brief(self) -> str:
        return (
            self.within(USUAL_ROOM, brief=True)
            if self.state.links or self.has_fields
            else self.text
        )

    @cached_property
    def content(self) -> Hashable:
        """One row for each container in it. A row refers to another by that one's number."""
        containers = self._containers()
        number = {part.identity: place for place, part in enumerate(containers)}
        rows = []
        for part in containers:
            inside = part.items if part.kind == "set" else part._parts
            row = [number[it.identity] if type(it) is Container else it.content for it in inside]
            name = part.made_by.__name__ if part.kind == "object" else part.kind
            rows.append((name, part.size, *row))
        return tuple(rows)

    def parts(self) -> list[Snapshot]:
        return [part for part in self._containers() if part is self or not part.frozen]

    def is_unchanged_until(self, time: int) -> bool:
        return all(part.history.state_at(time) is part.state for part in self._containers())

    def stays_like(self, later: Snapshot | None) -> bool:
        if self.has_fields and isinstance(later, Container):  # The nodes below it may change.
            return self.state is later.state and self.brief == later.brief
        return super().stays_like(later)

    def _containers(self) -> list["Container"]:
        """This one and all that it leads to, once each, nearest first."""
        found, seen = [self], {self.identity}
        for container in found:
            for link in container.state.links:
                if link.identity not in seen:
                    seen.add(link.identity)
                    found.append(link.at(self.time))
        return found

    def _rebuilt(self, made: dict[Any, Any]) -> Any:
        """Make each container empty first, so that they can refer to one another in any way."""
        new = [part for part in reversed(self._containers()) if part.state not in made]
        for part in new:
            kind: Any = part.made_by
            if part.kind == "object":
                base = next(base for base in kind.__mro__ if not base.__flags__ & MADE_IN_PYTHON)
                made[part.state] = base.__new__(kind)
            elif not issubclass(kind, tuple | frozenset):
                made[part.state] = kind() if part.value is None else kind(part.value)
        # An object must have its fields before a set or a dict can hash it.
        for part in sorted(new, key=lambda part: part.kind in ("set", "dict")):
            part._fill(made)
        return made[self.state]

    def _fill(self, made: dict[Any, Any]) -> None:
        kind: Any = self.made_by
        parts = []
        for part in self._parts:
            if type(part) is Container and part.state not in made:
                part._fill(made)
            parts.append(made[part.state] if type(part) is Container else part.value)
        if issubclass(kind, tuple | frozenset):
            base: Any = tuple if self.kind == "tuple" else frozenset
            made.setdefault(self.state, base.__new__(kind, parts))
        elif self.kind == "list":
            made[self.state].extend(parts)
        elif self.kind == "set":
            made[self.state].update(parts)
        else:
            store = object.__setattr__ if self.kind == "object" else kind.__setitem__
            for key, item in zip(parts[::2], parts[1::2], strict=True):
                store(made[self.state], key, item)

    def _in_brackets(self, parts: list[str]) -> str:
        opening, closing = BRACKETS.get(self.kind, ("(", ")"))
        if self.kind == "set" and not parts:
            return "set()"
        if self.has_fields:
            opening = self.made_by.__name__ + opening
        elif self.made_by is deque:
            opening, closing = "deque([", "])"
        elif self.kind == "tuple" and self.size == 1:
            closing = "," + closing
        return opening + ", ".join(parts) + closing


def _is_or_holds_a_dict(value: Snapshot) -> bool:
    return bool(value.size) and any(each.kind == "dict" for each in (value, *value.items))


def _place_in_a_set(item: Snapshot) -> tuple[int, str]:
    """Sort by the plain values alone, since an object in a set may lead back to that set."""
    parts = item.state.parts if type(item) is Container else (item,)
    text = " ".join(part.text for part in parts if type(part) is Snapshot)
    return len(text), text
