"""The puzzle and its rules. Disk 1 is the smallest."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from hanoi_edu.errors import BadKey, BadType, BadValue, whole_number

Peg = Hashable

MOST_DISKS = 64  # the legend's tower, and the tallest that is drawn, read or listed
TALLEST = 10_000_000  # disks; a tower much taller could use up the kernel's memory


class Move(NamedTuple):
    """One disk going from one peg to another."""

    disk: int
    source: Peg
    target: Peg


class IllegalMove(BadValue):
    """A move that the rules refuse. The message names the rule."""


def require_different(*pegs: Peg) -> None:
    for peg in pegs:
        if not isinstance(peg, Hashable):
            raise BadType(f"A peg's name must be text or a number, not {peg!r}.")
    if len(set(pegs)) < len(pegs):
        raise BadValue(f"The pegs need different names, not {', '.join(map(repr, pegs))}.")


def _checked_piles(pegs: Mapping[Any, Iterable[int]]) -> dict[Peg, tuple[int, ...]]:
    if not isinstance(pegs, Mapping) or not all(isinstance(pegs[peg], Iterable) for peg in pegs):
        raise BadType('A board lists the disks of each peg, as in {"A": [2, 1], "B": [], "C": []}.')
    piles = {peg: tuple(whole_number(disk, "A disk", 1) for disk in pegs[peg]) for peg in pegs}
    disks = sorted(disk for pile in piles.values() for disk in pile)
    if disks != list(range(1, len(disks) + 1)):
        raise BadValue(f"The disks must be numbered 1 to {len(disks)}, once each, not {disks}.")
    for peg, pile in piles.items():
        for lower, upper in pairwise(pile):
            if upper > lower:
                raise BadValue(
                    f"Disk {upper} lies on disk {lower} on peg {peg}. List the bottom disk first."
                )
    return piles


class Board(Mapping[Peg, tuple[int, ...]]):
    """A legal position. `board["A"]` is that peg's disks, bottom first. A board never changes."""

    __slots__ = ("_pegs",)

    def __init__(self, pegs: Mapping[Any, Iterable[int]]) -> None:
        self._pegs = _checked_piles(pegs)

    @classmethod
    def start(cls, n: int, source: Peg = "A", pegs: Iterable[Peg] = "ABC") -> "Board":
        """All n disks on the source peg."""
        if not isinstance(pegs, Iterable):
            raise BadType(f'List the names of the pegs, as in "ABC", not {pegs!r}.')
        pegs = tuple(pegs)
        require_different(*pegs)
        if source not in pegs:
            raise BadValue(f"The source {source!r} is not one of the pegs {pegs}.")
        return cls({peg: range(disk_count(n), 0, -1) if peg == source else () for peg in pegs})

    @property
    def disks(self) -> int:
        return sum(map(len, self._pegs.values()))

    def peg_of(self, disk: int) -> Peg:
        for peg, pile in self._pegs.items():
            if disk in pile:
                return peg
        raise BadValue(f"There is no disk {disk} on this board.")

    def top(self, peg: Peg) -> int:
        """The one disk that may leave this peg."""
        pile = self._pile(peg)
        if not pile:
            raise IllegalMove(f"Peg {peg} is empty, so there is no disk to take from it.")
        return pile[-1]

    def move(self, source: Peg, target: Peg) -> "Board":
        """The board after the top disk of source goes to target."""
        disk, pile = self.top(source), self._pile(target)
        if source == target:
            raise IllegalMove(
                f"Disk {disk} is already on peg {source}: a move goes to another peg."
            )
        if pile and pile[-1] < disk:
            rule = "a larger disk never lies on a smaller one"
            raise IllegalMove(f"Disk {disk} cannot go on disk {pile[-1]}: {rule}.")
        # A legal move keeps a board legal, so skip the checks of __init__.
        after = object.__new__(Board)
        after._pegs = {**self._pegs, source: self._pegs[source][:-1], target: (*pile, disk)}
        return after

    def _pile(self, peg: Peg, error: type[Exception] = IllegalMove) -> tuple[int, ...]:
        try:
            return self._pegs[peg]
        except (KeyError, TypeError):
            names = ", ".join(map(repr, self))
            raise error(f"There is no peg {peg!r}. The pegs are {names}.") from None

    def __getitem__(self, peg: Peg) -> tuple[int, ...]:
        return self._pile(peg, BadKey)

    def __iter__(self) -> Iterator[Peg]:
        return iter(self._pegs)

    def __len__(self) -> int:
        return len(self._pegs)

    def __hash__(self) -> int:
        return hash(frozenset(self._pegs.items()))

    def __repr__(self) -> str:
        piles = {peg: list(pile) for peg, pile in self._pegs.items()}
        return f"Board({piles})"


def disk_count(value: object) -> int:
    """Return the value as a number of disks, or raise an error that says why it is none."""
    number = whole_number(value)
    if number > TALLEST:
        raise BadValue(f"The number of disks must be at most {TALLEST:,}.")
    return number
