"""Judges each call by its promise: to move one tower from its source to its target."""

from collections import defaultdict
from typing import Any

from hanoi_edu.exercises import Standing, is_generator, yielded_by
from hanoi_edu.towers.checking.rules import Rules
from hanoi_edu.towers.moves import Game, Roles, SeenMove, goal_from, play_out
from hanoi_edu.towers.reading.lines import growth_of_result, lines_in
from hanoi_edu.towers.reading.readings import Reading
from hanoi_edu.towers.roles import own_roles
from hanoi_edu.tracing import Trace


class Promises:
    def __init__(self, run: Trace, game: Game, reading: Reading, rules: Rules) -> None:
        self.run, self.game, self.reading, self.rules = run, game, reading, rules
        self.roles = own_roles(run, game)
        self.made: dict[int, list[SeenMove]] = defaultdict(list)  # while each call was running
        if game.verb not in ("returned", "yielded") or growth_of_result(run):
            for move in game.moves if run.calls else ():
                for call in run.ancestry(run.steps[move.step].call):
                    self.made[run.steps[call.first_step].call].append(move)
        self.movers = {run.calls[index].code for index in self.made}
        self.handed_back = {
            index: self._handed_back(index)
            for index, own in enumerate(self.roles)
            if own and run.calls[index].code not in self.movers
        }
        self.givers = {run.calls[at].code for at, moves in self.handed_back.items() if moves}

    def moves_of(self, index: int) -> list[SeenMove] | None:
        """A function makes its moves itself, or hands them back. None if we cannot tell."""
        code = self.run.calls[index].code
        if code in self.movers:
            return self.made.get(index, [])
        return self.handed_back.get(index) if code in self.givers else None

    def standing(self, index: int) -> Standing:
        own, moves = self.roles[index], self.moves_of(index)
        if own is None or moves is None:
            return Standing.UNKNOWN
        if own.disks <= 0:
            return Standing.WRONG if moves else Standing.RIGHT
        needed = own.pegs if own.disks > 1 else own.pegs[:2]
        has_its_pegs = len(set(needed) & set(self.game.goal.pegs)) == len(needed)
        if not has_its_pegs or own.disks > self.game.goal.disks:
            return Standing.UNFAIR
        if self.game.piles and not self._finds_its_tower(index, own):
            return Standing.UNFAIR
        ends = {"source": own.source, "target": own.target}
        goal = goal_from(own.disks, self.game.goal.pegs, ends)
        game = play_out(goal, self.rules.applied_to(moves, self.game.goal))
        if game.perfect or (game.solved and self.rules.forbidden):
            return Standing.RIGHT
        # Where some moves are forbidden, a function may be written for one order of pegs only.
        is_like_the_top = self.run.calls[index].code is self.run.calls[0].code
        if self.rules.forbidden and is_like_the_top:
            unjudged = [move._replace(refusal=None) for move in moves]
            if play_out(goal, self.rules.applied_to(unjudged, goal)).solved:
                return Standing.UNFAIR
        return Standing.WRONG

    def _finds_its_tower(self, index: int, own: Roles) -> bool:
        """A call that moves real disks can only do so if they are where it is told they are."""
        made = sum(move.step < self.run.calls[index].first_step for move in self.game.moves)
        if made > self.game.legal:
            return False
        board = self.game.boards[made]
        return all(board.peg_of(disk) == own.source for disk in range(1, own.disks + 1))

    def _handed_back(self, index: int) -> list[SeenMove] | None:
        run, call = self.run, self.run.calls[index]
        values = [call.returned] if call.returned else []
        if is_generator(call):
            values = yielded_by(run, index)
        if not all(value.whole for value in values):
            return None
        rebuilt: list[Any] = [value.rebuild() for value in values]
        return self.reading.moves_in([line for each in rebuilt for line in lines_in(each, 0)])
