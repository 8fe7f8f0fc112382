"""Takes snapshots, within bounds of depth and size."""

from collections import defaultdict
from functools import lru_cache
from itertools import takewhile
from typing import Any, NamedTuple

from hanoi_edu.tracing.introspection import MOST_ITEMS, NAMED, ChangeDetector, classify, look_inside
from hanoi_edu.tracing.snapshots import USUAL_ROOM, Kind, Snapshot

MOST_PARTS, DEEPEST = 700, 30
LONGEST_TEXT, MOST_BITS = 5_000, 50_000


def take(value: Any) -> Snapshot:
    return Snapshotter().take(value)


def describe(value: Any, room: int = USUAL_ROOM) -> str:
    """Like repr, but short, quick for huge values, and never failing."""
    return take(value).within(room)


class Sealed(NamedTuple):
    value: Any  # Holding it keeps its id from passing to another.
    snapshot: Snapshot
    seal: ChangeDetector


class Snapshotter:
    """While a value is unchanged, one snapshotter gives the very same Snapshot for it."""

    def __init__(self) -> None:
        self.scalars: dict[int, Snapshot] = {}  # by id; each keeps its value, and so its id, alive
        self._latest: dict[int, Snapshot] = {}  # by id
        self._now: dict[int, Sealed] = {}  # by id, what has been taken since code last ran
        self._before: dict[int, Sealed] = {}
        self._seal = ChangeDetector()
        self._open: set[int] = set()
        self._parts_left = 0

    def move_on(self) -> None:
        """Call this whenever code has run that may have changed a value."""
        if self._now or self._before:
            self._before, self._now = self._now, {}

    def take(self, value: Any) -> Snapshot:
        if known := self.scalars.get(id(value)):
            return known
        if sealed := self._now.get(id(value)):
            return sealed.snapshot
        sealed = self._before.get(id(value))
        if sealed is None or not sealed.seal.is_unbroken():
            sealed = self._take_anew(value)
        if sealed.seal.is_sound:
            self._now[id(value)] = sealed
        return sealed.snapshot

    def _take_anew(self, value: Any) -> Sealed:
        self._open.clear()
        self._parts_left = MOST_PARTS
        snapshot = self._take(value)
        seal, self._seal = self._seal, ChangeDetector()
        seal.close()
        return Sealed(value, snapshot, seal)

    def _take(self, value: Any) -> Snapshot:
        if known := self.scalars.get(id(value)):
            return known
        made_by: Any = type(value)
        kind, base = classify(made_by)
        if kind == "value":
            return self._scalar(value, base)
        if base is None:
            is_named = issubclass(made_by, NAMED)
            self._seal.is_sound &= is_named  # To keep a generator alive would delay its end.
            kept = value if is_named else None
            return self._same_or_new(Snapshot(kind, made_by, id(value), kept, whole=is_named))
        if id(value) in self._open or len(self._open) >= DEEPEST:
            return _not_followed(made_by, id(value))
        return self._container(value, kind, base)

    def _scalar(self, value: Any, base: Any) -> Snapshot:
        kind, identity = type(value), id(value)
        if base in (str, bytes) and (size := base.__len__(value)) > LONGEST_TEXT:
            start = base.__getitem__(value, slice(LONGEST_TEXT))
            return Snapshot("value", kind, identity, start, size=size, whole=False)
        if base is int and int.bit_length(value) > MOST_BITS:
            return Snapshot("opaque", kind, identity, whole=False)
        self.scalars[identity] = Snapshot("value", kind, identity, value)
        return self.scalars[identity]

    def _container(self, value: Any, kind: Kind, base: Any) -> Snapshot:
        keys, items, size = look_inside(value, base, min(MOST_ITEMS, max(self._parts_left, 0)))
        self._seal.cover(value, base)
        self._parts_left -= len(items)
        self._open.add(id(value))
        taken = tuple(map(self.scalars.get, map(id, items)))
        if None in taken:
            taken = tuple(map(self._take, takewhile(self._has_room_for, items)))
        keys = keys[: len(taken)]
        if kind == "dict":
            keys = tuple(map(self._take, keys))
        self._open.remove(id(value))
        return self._same_or_new(_assembled(value, kind, base, taken, keys, size))

    def _has_room_for(self, item: Any) -> bool:
        return self._parts_left > 0 or classify(type(item))[0] == "value"

    def _same_or_new(self, new: Snapshot) -> Snapshot:
        old = self._latest.get(new.identity)
        if old and old.made_by is new.made_by and old.value is new.value:
            if (old.items, old.keys, old.size) == (new.items, new.keys, new.size):
                return old
        self._latest[new.identity] = new
        return new


def _assembled(
    value: Any, kind: Kind, base: Any, items: tuple[Any, ...], keys: tuple[Any, ...], size: int
) -> Snapshot:
    if kind == "set":  # Its own order means nothing, and differs from kernel to kernel.
        items = tuple(sorted(items, key=lambda item: (len(item.text), item.text)))
    parts = items + keys if kind == "dict" else items
    whole = size == len(items) and all(part.whole for part in parts)
    whole = whole and _can_be_rebuilt(type(value), kind)
    frozen = base in (tuple, frozenset) and all(part.frozen for part in parts)
    factory = value.default_factory if type(value) is defaultdict else None
    return Snapshot(kind, type(value), id(value), factory, items, keys, size, whole, frozen)


@lru_cache(1024)
def _not_followed(made_by: type, identity: int) -> Snapshot:
    return Snapshot("opaque", made_by, identity, size=1, whole=False, frozen=False)


def _can_be_rebuilt(made_by: type, kind: Kind) -> bool:
    """A learner's own kind of list may hold more than its items."""
    return kind in ("object", "tuple") or made_by.__module__ in ("builtins", "collections")
