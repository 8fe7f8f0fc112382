"""Takes snapshots, by keeping a table of a run's objects and noting each change to one."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from operator import is_
from typing import Any

from hanoi_edu.tracing.introspection import CONTAINERS, NAMED, classify, look_inside
from hanoi_edu.tracing.snapshots import USUAL_ROOM, History, Snapshot, State

MOST_OBJECTS = 10_000  # that are followed from one value
LONGEST_TEXT, MOST_BITS = 5_000, 50_000
# To look at every object at every step would take quadratic time, so that is done on a budget.
FIRST_BUDGET, BUDGET_A_STEP, PARTS_IN_A_LOOK = 100_000, 0.25, 30
MOST_NEARBY = 300
ID_RANGE = 2**64  # An identity is an id, plus this for each earlier object with that id.


def take(value: Any) -> Snapshot:
    """Take a snapshot of a value as it is now."""
    return Snapshotter().take(value)


def describe(value: Any, room: int = USUAL_ROOM) -> str:
    """Write a value much as repr does, but short, quick for huge values, and never failing."""
    return Snapshotter(most_objects=room).take(value).within(room)


@dataclass(eq=False, slots=True)
class Entry:
    """An object that is still in use. Holding it keeps its id from passing to another."""

    thing: Any
    base: Any
    history: History
    parts: tuple[Any, ...] = ()  # as last seen
    size: int = -1  # until it has been read
    latest: Snapshot | None = None  # until it, or anything that it leads to, changes
    holders: set["Entry"] = field(default_factory=set)
    held: list["Entry"] = field(default_factory=list)


class Snapshotter:
    """While a value is unchanged, one snapshotter gives the very same Snapshot for it."""

    def __init__(self, most_objects: int = MOST_OBJECTS) -> None:
        self.scalars: dict[int, Snapshot] = {}  # by id; each keeps its value, and so its id, alive
        self.entries: dict[int, Entry] = {}  # by id
        self.histories: list[History] = []
        self.time = 0  # goes up whenever an object is met, changed or freed
        self._most_objects = most_objects
        self._uses_of_an_id: Counter[int] = Counter()
        self._budget: float = FIRST_BUDGET

    def take(self, value: Any) -> Snapshot:
        entry = self.entries.get(id(value))
        if entry and entry.latest:
            return entry.latest
        found = entry or self._meet(value)
        if isinstance(found, Snapshot):
            return found
        if found.size < 0:
            self._read([found])
        found.latest = found.history.at(self.time)
        return found.latest

    def can_look_at_all(self) -> bool:
        """Add one step's share to the budget, and say if it now covers the whole table."""
        self._budget += BUDGET_A_STEP
        return self._budget >= len(self.entries)

    def look_at_all(self) -> bool:
        """Look for changes in every object, and say if there were any."""
        entries = list(self.entries.values())
        self._budget -= len(entries) + sum(len(it.parts) for it in entries) / PARTS_IN_A_LOOK
        return self._look_at(entries)

    def look_near(self, values: list[Snapshot], depth: int) -> None:
        """Look for changes only in these values, and so many references onward from them."""
        level = [entry for it in values if (entry := self.entries.get(it.identity % ID_RANGE))]
        nearby = set(level)
        for _ in range(depth):
            level = list(islice((it for entry in level for it in entry.held), MOST_NEARBY))
            nearby.update(level)
        self._look_at(list(nearby))

    def _look_at(self, entries: list[Entry]) -> bool:
        changed = [entry for entry in entries if self._has_changed(entry)]
        if changed:
            for entry in _with_holders(changed):
                entry.latest = None
            self._read(list(changed))
        for entry in entries:
            if sys.getrefcount(entry.thing) <= 2:  # The entry's reference, and the argument's.
                entries += self._free(entry)
        return bool(changed)

    def _has_changed(self, entry: Entry) -> bool:
        if entry.base is tuple or entry.size < 0:
            return False
        parts: Sequence[Any]
        if type(entry.thing) is list:  # The commonest kind, and there is no need to copy it.
            parts, size = entry.thing, len(entry.thing)
        else:
            parts, size = look_inside(entry.thing, entry.base)
        if entry.base is not object and entry.base not in CONTAINERS:
            return repr(parts) != repr(entry.parts)  # numpy makes new numbers each time.
        return size != entry.size or not all(map(is_, parts, entry.parts))

    def _free(self, entry: Entry) -> list[Entry]:
        """Let go of an object that only the table holds. Give those that may now be free too."""
        del self.entries[id(entry.thing)]
        self.time += 1
        held, entry.history.freed = entry.held, self.time
        self._link(entry, [])
        entry.thing, entry.parts = None, ()
        return held

    def _read(self, waiting: list[Entry]) -> None:
        """Add a state for each of these objects, and for each new one that they lead to."""
        self.time += 1
        new: list[Entry] = []
        known, count = self.scalars.get, 0
        while waiting or (new and count < self._most_objects):
            entry = (waiting or new).pop()
            if entry.history.states and entry.history.states[-1].time == self.time:
                continue
            count += 1
            entry.parts, entry.size = look_inside(entry.thing, entry.base)
            found = [known(id(part)) or self._meet(part) for part in entry.parts]
            self._link(entry, [part for part in found if type(part) is Entry])
            parts = tuple(part.history if isinstance(part, Entry) else part for part in found)
            links = tuple(part.history for part in entry.held)
            entry.history.states.append(State(self.time, parts, entry.size, links))
            if len(parts) < entry.size * (2 if entry.history.kind in ("dict", "object") else 1):
                _spread(entry, "whole")
            if not all(part.whole for part in parts):
                _spread(entry, "whole")
            if not all(link.frozen for link in links):
                _spread(entry, "frozen")
            new += [part for part in reversed(entry.held) if part.size < 0]
        for entry in new:
            if entry.size < 0:
                _spread(entry, "whole")

    def _link(self, entry: Entry, held: list[Entry]) -> None:
        for part in entry.held:
            part.holders.discard(entry)
        for part in held:
            part.holders.add(entry)
        entry.held = held

    def _meet(self, value: Any) -> Snapshot | Entry:
        """Give the snapshot of a value with no parts, or else its entry in the table."""
        if known := self.scalars.get(id(value)) or self.entries.get(id(value)):
            return known
        made_by: Any = type(value)
        kind, base = classify(made_by)
        if kind == "value":
            return self._scalar(value, base)
        if base is None:
            if not issubclass(made_by, NAMED):  # To keep a generator alive would delay its end.
                return Snapshot(kind, made_by, id(value), whole=False)
            return self.scalars.setdefault(id(value), Snapshot(kind, made_by, id(value), value))
        identity = id(value) + ID_RANGE * self._uses_of_an_id[id(value)]
        self._uses_of_an_id[id(value)] += 1
        history = History(kind, made_by, identity, frozen=base in (tuple, frozenset))
        # A learner's own kind of list may hold more than its items.
        is_pythons_own = made_by.__module__ in ("builtins", "collections")
        history.whole = is_pythons_own or kind in ("object", "tuple")
        history.factory = value.default_factory if made_by is defaultdict else None
        self.histories.append(history)
        self.entries[id(value)] = Entry(value, base, history)
        return self.entries[id(value)]

    def _scalar(self, value: Any, base: Any) -> Snapshot:
        kind, identity = type(value), id(value)
        if base in (str, bytes) and (size := base.__len__(value)) > LONGEST_TEXT:
            start = base.__getitem__(value, slice(LONGEST_TEXT))
            return Snapshot("value", kind, identity, start, size, whole=False)
        if base is int and int.bit_length(value) > MOST_BITS:
            return Snapshot("opaque", kind, identity, whole=False)
        self.scalars[identity] = Snapshot("value", kind, identity, value)
        return self.scalars[identity]


def _with_holders(entries: list[Entry]) -> Iterator[Entry]:
    """Give these entries, and all that lead to one of them."""
    waiting, seen = list(entries), set(entries)
    for entry in waiting:
        yield entry
        waiting += entry.holders - seen
        seen |= entry.holders


def _spread(entry: Entry, quality: str) -> None:
    """Note that an object is not whole, or not frozen, and so neither is any that leads to it."""
    waiting = [entry]
    for each in waiting:
        if getattr(each.history, quality):
            setattr(each.history, quality, False)
            waiting += each.holders
