"""Judges each call by its own goal: to move one tower from its source to its target."""

from collections import defaultdict

from hanoi_edu.exercises import Standing
from hanoi_edu.towers.checking.assumptions import Assumptions
from hanoi_edu.towers.moves import Game, Goal, SeenMove, goal_from, play_out
from hanoi_edu.towers.reading.lines import growth_of_result, lines_in
from hanoi_edu.towers.roles import own_goals
from hanoi_edu.tracing import Trace


class CallJudge:
    def __init__(self, run: Trace, game: Game, assumed: Assumptions) -> None:
        self.run, self.game, self.reading, self.rules = run, game, assumed.reading, assumed.rules
        self.goals = own_goals(run, game)
        self.moves: dict[int, list[SeenMove] | None] = defaultdict(list)  # of each call, if known
        if game.verb in ("returned", "yielded") and not growth_of_result(run):
            self.moves |= {at: self._handed_back(at) for at, own in enumerate(self.goals) if own}
        else:
            for move in game.moves if run.calls else ():
                for call in run.ancestry(run.steps[move.step].call):
                    index = run.steps[call.first_step].call
                    self.moves[index] = [*(self.moves[index] or ()), move]
        self.movers = {run.calls[index].code for index, moves in self.moves.items() if moves}

    def standing(self, index: int) -> Standing:
        own, moves = self.goals[index], self.moves[index]
        if own is None or moves is None or self.run.calls[index].code not in self.movers:
            return Standing.UNKNOWN
        if own.disks <= 0:
            return Standing.WRONG if moves else Standing.RIGHT
        if not self._can_be_done(index, own):
            return Standing.UNFAIR
        ends = {"source": own.source, "target": own.target}
        goal = goal_from(own.disks, self.game.goal.pegs, ends)
        game = play_out(goal, self.rules.applied_to(moves, self.game.goal))
        if game.perfect or (game.solved and self.rules.forbidden):
            return Standing.RIGHT
        # Where some moves are forbidden, a function may be meant for one direction only.
        unrefused = [move._replace(refusal=None) for move in moves]
        if self.rules.forbidden and play_out(goal, unrefused).solved:
            return Standing.UNFAIR
        return Standing.WRONG

    def _can_be_done(self, index: int, own: Goal) -> bool:
        """Whether a call has the pegs that it needs, and finds any real disks on its source."""
        needed = own.pegs if own.disks > 1 else own.pegs[:2]
        has_its_pegs = len(set(needed) & set(self.game.goal.pegs)) == len(needed)
        if not has_its_pegs or own.disks > self.game.goal.disks:
            return False
        if not self.game.piles:
            return True
        made = sum(move.step < self.run.calls[index].first_step for move in self.game.moves)
        pile = self.game.boards[made][own.source] if made <= self.game.legal else ()
        return set(range(1, own.disks + 1)) <= set(pile)

    def _handed_back(self, index: int) -> list[SeenMove] | None:
        """The moves that a call yielded or returned, unless they were too many to record."""
        run, returned = self.run, self.run.calls[index].returned
        values = [value for step, value in run.yields.items() if run.steps[step].call == index]
        values = values or ([returned] if returned else [])
        if not all(value.whole for value in values):
            return None
        return self.reading.moves_in(lines_in([value.rebuild() for value in values]))
