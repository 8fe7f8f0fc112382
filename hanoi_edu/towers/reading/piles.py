"""Reads the moves of a function that keeps its disks in three lists, and changes those in place."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from hanoi_edu.puzzle import MOST_DISKS
from hanoi_edu.towers.moves import LETTERS, ROLES, SeenMove
from hanoi_edu.towers.names import places_of
from hanoi_edu.tracing import Snapshot, Step, Trace

STEPS_TO_SET_UP = 1_000  # The first move must come within these.
MOST_TRIES = 4
DEEPEST, WIDEST = 4, 12  # of the containers in which piles are looked for

Path = tuple[str, ...]  # a variable, then the keys and fields that lead from it to a list
View = dict[int, Snapshot]  # the lists that can be seen at one step, each by its own number


@dataclass
class Piles:
    disks: int
    names: tuple[str, ...]  # the first is where the tower starts
    moves: list[SeenMove]
    by_identity: dict[int, str]
    has_own_names: bool  # if not, the letters are ours
    variables: dict[str, str]  # the peg that each variable holds, at the start


class Start(NamedTuple):
    """A moment at which one list is full and at least two are empty."""

    step: int
    full: int
    empty: list[int]
    view: View

    @property
    def disks(self) -> list[Hashable]:
        return _contents(self.view[self.full])


def find_piles(run: Trace, is_expected: bool = False) -> Piles | None:
    """Three lists of which one starts with a tower, and the moves between them.

    Lists that never change count only if `is_expected` says that the function should use them.
    """
    lists, tries = Lists(run), 0
    sizes: dict[int, int] = {}  # of each list, when it was last seen
    starts: dict[tuple[int, int], Start] = {}  # the latest, for each list and size
    for step, view in lists.views(0, STEPS_TO_SET_UP):
        # A copy of a pile is made after the pile itself, and so is tried after it.
        for key, start in sorted(starts.items(), key=lambda item: (item[1].full, -item[1].step)):
            if _has_begun(start, view):
                piles = _follow(Lists(run), start)
                del starts[key]
                tries += 1
                if piles or tries == MOST_TRIES:
                    return piles
        sizes |= {number: pile.size for number, pile in view.items()}
        empty = [number for number, pile in view.items() if not pile.size]
        for number, pile in view.items() if len(empty) >= 2 else ():
            if 0 < pile.size <= MOST_DISKS and _could_be_disks(pile):
                starts[number, pile.size] = Start(step, number, empty, view)
    # No disk ever arrived. The very first move failed, or the disks were only taken off.
    for start in sorted(starts.values(), key=lambda start: -len(start.disks)):
        has_shrunk = sizes[start.full] < len(start.disks)
        if not tries and (has_shrunk or is_expected or isinstance(run.error, IndexError)):
            return _follow(Lists(run), start)
    return None


class Lists:
    """Numbers a run's lists. After `pegs[a] = pegs[a][:-1]`, the new list has the old number."""

    def __init__(self, run: Trace) -> None:
        self.run = run
        self.paths: list[Path] = []
        self._by_identity: dict[int, int] = {}
        self._by_slot: dict[object, int] = {}
        self._found: dict[Snapshot, View] = {}

    def views(self, first: int, stop: int | None) -> Iterator[tuple[int, View]]:
        """The lists in sight, at each step at which they change."""
        before: View = {}
        for index, step in enumerate(self.run.steps[first:stop], first):
            view = self._view(step)
            if view != before:
                yield index, view
            before = view

    def _view(self, step: Step) -> View:
        view: View = {}
        for variables in (step.shared, step.variables):
            for name, value in variables:
                if value.frozen:
                    continue
                if value not in self._found:
                    is_global = variables is step.shared and name not in self.run.owners
                    slot = name if is_global else None
                    self._found[value] = dict(self._lists_in(value, (name,), slot, set()))
                view.update(self._found[value])
        return view

    def _lists_in(
        self, value: Snapshot, path: Path, slot: object, seen: set[int]
    ) -> Iterator[tuple[int, Snapshot]]:
        seen.add(value.identity)
        if value.kind == "list":
            yield self._number(value, path, slot), value
        if value.size > WIDEST or len(path) > DEEPEST:
            return
        texts = [item.value for item in value.items if isinstance(item.value, str)]
        if texts and value.kind in ("tuple", "object"):
            path = (*path, texts[0])  # as in ([3, 2, 1], "A")
        for place, item in enumerate(value.items):
            if not item.frozen and item.identity not in seen:
                key = value.keys[place] if value.keys else place
                label = str(key.value) if isinstance(key, Snapshot) else str(key)
                yield from self._lists_in(item, (*path, label), (value.identity, label), seen)

    def _number(self, pile: Snapshot, path: Path, slot: object) -> int:
        if slot in self._by_slot:
            number = self._by_slot[slot]
            if self._by_identity.get(pile.identity) != number:
                # The id of the list that was replaced is now free for any other to take.
                self._by_identity = {at: n for at, n in self._by_identity.items() if n != number}
                self._by_identity[pile.identity] = number
        elif pile.identity not in self._by_identity:
            self._by_identity[pile.identity] = len(self.paths)
            if slot is not None:
                self._by_slot[slot] = len(self.paths)
            self.paths.append(path)
        return self._by_identity[pile.identity]


def _contents(pile: Snapshot) -> list[Hashable]:
    return [item.content for item in pile.items]


def _could_be_disks(pile: Snapshot) -> bool:
    are_things = all(item.kind in ("value", "object") for item in pile.items)
    return are_things and len(set(_contents(pile))) == pile.size


def _has_begun(start: Start, view: View) -> bool:
    """Whether a disk of the tower has reached one of the lists that were empty."""
    arrivals = [view[number] for number in start.empty if number in view and view[number].size]
    return any(pile.items and pile.items[0].content in start.disks for pile in arrivals)


class Shift(NamedTuple):
    """One disk that has left one list for another."""

    step: int
    disk: Hashable
    source: int
    target: int
    beside: list[Hashable]  # the list that it came to, afterwards


def _shifts(lists: Lists, start: Start) -> Iterator[Shift]:
    """Follow each disk from list to list, to the end of the run."""
    held = {number: _contents(start.view[number]) for number in (start.full, *start.empty)}
    where = dict.fromkeys(start.disks, start.full)
    latest = dict(start.view)
    for step, view in lists.views(0, None):
        changed = [n for n in held if step > start.step and view.get(n, latest[n]) is not latest[n]]
        for number in changed:
            latest[number], held[number] = view[number], _contents(view[number])
        for disk, source in where.items() if changed else ():
            if disk not in held[source]:
                for target in [number for number in held if disk in held[number]][:1]:
                    where[disk] = target
                    yield Shift(step, disk, source, target, held[target])


def _follow(lists: Lists, start: Start) -> Piles | None:
    """The game that begins here, unless its disks visit more than three lists."""
    shifts = list(_shifts(lists, start))
    used = {start.full, *(shift.target for shift in shifts)}
    unused = [number for number in start.empty if number not in used]
    unused.sort(key=lambda number: len(lists.paths[number]) != len(lists.paths[start.full]))
    three = sorted([*used, *unused][: len(ROLES)])
    if not used <= set(three):
        return None
    paths = [lists.paths[number] for number in three]
    own_names = _own_names(lists.run, paths)
    name = dict(zip(three, own_names or _letters(paths), strict=True))
    names = (name[start.full], *(name[number] for number in three if number != start.full))
    by_identity = {start.view[number].identity: name[number] for number in three}
    moves = list(_moves(shifts, start, name)) if shifts else []
    variables = {lists.paths[number][0]: name[number] for number in three}
    return Piles(len(start.disks), names, moves, by_identity, bool(own_names), variables)


def _own_names(run: Trace, paths: list[Path]) -> Path:
    """The keys that tell the piles apart. A parameter's name means another pile in each call."""
    columns: list[Path] = list(zip(*paths, strict=False))
    if set(columns[0]) & {*run.owners, *ROLES}:
        del columns[0]
    return next((labels for labels in reversed(columns) if len(set(labels)) == len(paths)), ())


def _letters(paths: list[Path]) -> Path:
    variables = [path[0] for path in paths]
    if len(set(variables)) < len(paths):
        return LETTERS
    return tuple(LETTERS[place] for place in places_of(variables).values())


def _top_end(shifts: list[Shift], start: Start) -> int:
    """The end that the function both takes from and adds to; failing that, the smallest disk's."""
    takes_from = 0 if shifts[0].disk == start.disks[0] else -1
    stacked = next((shift for shift in shifts if len(shift.beside) > 1), None)
    sizes = [item.value for item in start.view[start.full].items]
    uses_both_ends = stacked is not None and stacked.beside[takes_from] != stacked.disk
    if uses_both_ends and all(type(size) is int for size in sizes):
        return 0 if sizes[0] < sizes[-1] else -1
    return takes_from


def _moves(shifts: list[Shift], start: Start, name: dict[int, str]) -> Iterator[SeenMove]:
    """The shifts as moves, with a refusal on any that is not from one top to another."""
    top = _top_end(shifts, start)
    smallest_first = start.disks if top == 0 else start.disks[::-1]
    size = {disk: place for place, disk in enumerate(smallest_first, 1)}
    text = {item.content: item.text for item in start.view[start.full].items}
    where = dict.fromkeys(smallest_first, start.full)
    for step, disk, source, target, beside in shifts:
        refusal = None
        if disk != next(each for each in where if where[each] == source):
            refusal = f"Disk {size[disk]} is not the top disk of peg {name[source]}."
        elif beside[top] != disk:
            refusal = f"Disk {size[disk]} is put under another disk on peg {name[target]}."
        where[disk] = target
        yield SeenMove(name[source], name[target], step, refusal=refusal, item=text[disk])
