"""The rules that a function is held to: the classic puzzle, or one that forbids some moves."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from hanoi_edu.solvers import move_count
from hanoi_edu.towers.moves import ROLES, Game, Goal, SeenMove


@dataclass(frozen=True)
class Rules:
    forbidden: tuple[tuple[str, str], ...] = ()  # pairs of roles in the whole puzzle
    reason: str = ""
    fewest: Callable[[int], int] = move_count
    most_disks: int = 8
    pegs: tuple[Any, ...] = ()  # the only names allowed, as source, target and spare
    order: tuple[str, ...] = ()  # the roles of the parameters after n, if the task fixes them

    def are_met_by(self, game: Game) -> bool:
        return game.solved and len(game.moves) <= self.fewest(game.goal.disks)

    def forbidden_pegs(self, goal: Goal) -> set[tuple[str, str]]:
        """The source and target of each move that is forbidden on the way to this goal."""
        peg = dict(zip(ROLES, goal.pegs, strict=True))
        return {(peg[source], peg[target]) for source, target in self.forbidden}

    def applied_to(self, moves: list[SeenMove], goal: Goal) -> list[SeenMove]:
        """The same moves, with a refusal on each that is forbidden."""
        forbidden = self.forbidden_pegs(goal)
        return [
            move._replace(refusal=self.reason) if move[:2] in forbidden else move for move in moves
        ]


def _two_pegs_on(n: int) -> int:
    """The fewest clockwise moves that take a tower two pegs on."""
    one = two = 0
    for _ in range(n):
        one, two = 2 * two + 1, 2 * two + one + 2
    return two


ADJACENT = Rules(
    forbidden=(("source", "target"), ("target", "source")),
    reason="A disk may move only to the peg next to it.",
    fewest=lambda n: 3**n - 1,
    most_disks=6,
)
CYCLIC = Rules(
    forbidden=(("source", "target"), ("target", "spare"), ("spare", "source")),
    reason="A disk may go only one peg on, clockwise.",
    fewest=_two_pegs_on,
    most_disks=6,
)
