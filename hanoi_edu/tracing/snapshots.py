"""A value as it was at one moment: a small tree that never changes."""

from collections import deque
from collections.abc import Hashable, Iterator
from functools import cached_property
from typing import Any, Literal

from hanoi_edu.scene.text import shorten
from hanoi_edu.tracing.text import describe_scalar

Kind = Literal["value", "list", "tuple", "set", "dict", "object", "opaque"]
BRACKETS = {"list": ("[", "]"), "set": ("{", "}"), "dict": ("{", "}")}
USUAL_ROOM = 80  # characters


class Snapshot:
    """`items` are a container's items, a dict's values or an object's fields, and `keys` are a
    dict's keys or the fields' names. An "opaque" value is one that we do not look inside.
    """

    def __init__(
        self,
        kind: Kind,
        made_by: type,
        identity: int,
        value: Any = None,
        items: tuple["Snapshot", ...] = (),
        keys: tuple[Any, ...] = (),
        size: int = 0,
        whole: bool = True,
        frozen: bool = True,
    ) -> None:
        self.kind, self.made_by = kind, made_by
        self.identity = identity  # the id of the original, unique only while that lives
        self.value = value  # the thing itself if it has no parts; a defaultdict's factory
        self.items, self.keys = items, keys
        self.size = size  # how many items the original had
        self.whole = whole  # nothing was left out
        self.frozen = frozen  # the original can never change

    @cached_property
    def text(self) -> str:
        return self.within(USUAL_ROOM)

    def within(self, room: int) -> str:
        """Much like repr, in about this many characters. "…" stands for what is left out."""
        if self.kind == "opaque":
            return self._name()
        if self.kind == "value":
            text = describe_scalar(self.value, room)
            return text if self.whole or "…" in text or "about" in text else text + "…"
        parts = []
        for place in range(len(self.items)):
            if room <= 0:
                break
            parts.append(self._part(place, room - len("[, ]")))
            room -= len(parts[-1]) + len(", ")
        if len(parts) < self.size:
            parts.append("…")
        return self._in_brackets(parts)

    @cached_property
    def brief(self) -> str:
        """The text for a label. An object is named by its plain fields, as in Node(52)."""
        if self.kind != "object":
            if any(item.kind == "object" for item in self.items):
                parts = [item.brief for item in self.items]
                return shorten(self._in_brackets(parts), USUAL_ROOM) if not self.keys else self.text
            return self.text
        plain = [item for item in self.items if item.kind == "value" and item.value is not None]
        if not plain:
            return self.text
        return self._in_brackets([item.text for item in plain])

    @cached_property
    def content(self) -> Hashable:
        """Equal for equal contents. It says nothing of the parts that were left out."""
        if self.kind == "value":
            return self.made_by, self.value, self.size
        if self.kind == "opaque":
            return self.made_by, self.identity
        items = tuple(item.content for item in self.items)
        if self.kind == "set":
            return self.kind, frozenset(items), self.size
        if self.kind == "dict":
            keys = (key.content for key in self.keys)
            return self.kind, frozenset(zip(keys, items, strict=True)), self.size
        if self.kind == "object":
            return self.made_by.__name__, frozenset(zip(self.keys, items, strict=True))
        return self.kind, items, self.size

    def parts(self) -> Iterator["Snapshot"]:
        """This snapshot, and those inside it at any depth whose originals can change."""
        yield self
        for item in self.items:
            if not item.frozen:
                yield from item.parts()

    def rebuild(self, made: dict["Snapshot", Any] | None = None) -> Any:
        """A new value with these contents. Pass one `made` to keep several values' shared parts."""
        if not self.whole:
            raise ValueError(f"{self.text} was not recorded whole.")
        if self.kind in ("value", "opaque"):
            return self.value
        made = {} if made is None else made
        if self not in made:
            made[self] = self._assemble([item.rebuild(made) for item in self.items], made)
        return made[self]

    def _assemble(self, items: list[Any], made: dict["Snapshot", Any]) -> Any:
        kind: Any = self.made_by
        if self.kind == "object":
            thing = object.__new__(kind)
            for name, item in zip(self.keys, items, strict=True):
                object.__setattr__(thing, name, item)
            return thing
        if self.kind == "dict":
            table = kind() if self.value is None else kind(self.value)
            for key, item in zip(self.keys, items, strict=True):
                table[key.rebuild(made)] = item
            return table
        return tuple.__new__(kind, items) if self.kind == "tuple" else kind(items)

    def _name(self) -> str:
        if self.size:
            return "…"  # a container that is too deep to follow, or that holds itself
        if self.whole:
            return str(self.value.__name__)
        return "<a huge number>" if self.made_by is int else f"<{self.made_by.__name__}>"

    def _part(self, place: int, room: int) -> str:
        item = self.items[place]
        is_a_number = item.made_by is int  # Its text does not depend on the room, and is kept.
        text = item.text if is_a_number else item.within(room)
        return f"{self.keys[place].within(room)}: {text}" if self.kind == "dict" else text

    def _in_brackets(self, parts: list[str]) -> str:
        opening, closing = BRACKETS.get(self.kind, ("(", ")"))
        if self.kind == "set" and not parts:
            return "set()"
        if self.kind == "object" or hasattr(self.made_by, "_fields"):
            opening = self.made_by.__name__ + opening
        elif self.made_by is deque:
            opening, closing = "deque([", "])"
        elif self.kind == "tuple" and self.size == 1:
            closing = "," + closing
        return opening + ", ".join(parts) + closing

    def __repr__(self) -> str:
        return f"<Snapshot {self.text}>"
