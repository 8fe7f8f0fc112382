"""The moves that a run made, played out on a board."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hanoi_edu.puzzle import Board, IllegalMove
from hanoi_edu.solvers import move_count

ROLES = ("source", "target", "spare")
LETTERS = ("A", "B", "C")
USUAL_PLACE = {"source": 0, "spare": 1, "target": 2}  # from the left


class SeenMove(NamedTuple):
    source: str
    target: str
    step: int
    text: str = ""  # the line that it was read from
    refusal: str | None = None  # a broken rule that its two pegs alone do not show
    item: str = ""  # what went from one list to the other, as text

    def __str__(self) -> str:
        return f"{self.source} → {self.target}"


class Goal(NamedTuple):
    """A tower to be moved: the whole puzzle, or one call's part of it."""

    disks: int
    source: str
    target: str
    spare: str

    @property
    def pegs(self) -> tuple[str, str, str]:
        return self.source, self.target, self.spare


@dataclass
class Game:
    goal: Goal
    moves: list[SeenMove]
    boards: list[Board]  # the start, then the position after each legal move
    refusal: str | None  # why the next move was not allowed
    verb: str = "made"  # printed, returned, yielded, listed, or made in place
    piles: dict[int, str] = field(default_factory=dict)  # the peg that each list is, by its id

    @property
    def legal(self) -> int:
        return len(self.boards) - 1

    @property
    def arrived(self) -> int:
        return len(self.boards[-1][self.goal.target])

    @property
    def solved(self) -> bool:
        return not self.refusal and self.arrived == self.goal.disks

    @property
    def perfect(self) -> bool:
        return self.solved and len(self.moves) == move_count(self.goal.disks)


def play_out(goal: Goal, moves: list[SeenMove]) -> Game:
    """Make the moves, up to the first that breaks a rule."""
    boards = [Board.start(goal.disks, goal.source, goal.pegs)]
    for move in moves:
        try:
            after = boards[-1].move(move.source, move.target)
        except IllegalMove as refusal:
            return Game(goal, moves, boards, move.refusal or str(refusal))
        if move.refusal:
            return Game(goal, moves, boards, move.refusal)
        boards.append(after)
    return Game(goal, moves, boards, None)


def goal_from(disks: int, pegs: Sequence[str], *claims: Mapping[str, str]) -> Goal:
    """Give each role a peg. Where two claims clash, the earlier one holds."""
    given: dict[str, str] = {}
    for claim in claims:
        for role, peg in claim.items():
            if role not in given and peg in pegs and peg not in given.values():
                given[role] = peg
    free = [peg for peg in pegs if peg not in given.values()]
    for role in USUAL_PLACE:
        if role not in given:
            given[role] = free.pop(0)
    return Goal(disks, *(given[role] for role in ROLES))


def ends_of(moves: list[SeenMove]) -> dict[str, str]:
    """Where the first move starts and the last one ends."""
    return {"source": moves[0].source, "target": moves[-1].target} if moves else {}


def move_a_tower(moves: list[SeenMove], disks: int, pegs: Sequence[str]) -> bool:
    """Whether these moves legally take so many disks from one peg to another, whichever two."""
    return play_out(goal_from(disks, pegs, ends_of(moves)), moves).solved
