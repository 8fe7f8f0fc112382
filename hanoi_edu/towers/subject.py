"""Hanoi as the viewer's subject: its panel, its labels, and a caption for each move."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from hanoi_edu.scene.scene import Scene
from hanoi_edu.scene.text import plural
from hanoi_edu.towers.moves import Game, Goal
from hanoi_edu.towers.pegs_panel import PegsPanel
from hanoi_edu.towers.reading.numbering import has_other_numbers
from hanoi_edu.towers.replay import game_in
from hanoi_edu.towers.roles import goals_in
from hanoi_edu.tracing import Trace
from hanoi_edu.viewer import Subject, ViewOptions, draw_run


class Hanoi(Subject):
    """Makes each move an event of the view. To a run that is no game, it adds nothing."""

    jump = ("Next move", "m")

    def __init__(self, run: Trace, game: Game | None = None) -> None:
        self.run, self.game = run, game or game_in(run)
        self.goals: list[Goal | None] = [None] * len(run.calls)
        self.numbers_differ = False  # If they do, the run's own words and lists stay in view.
        if self.game:
            if len(run.calls) > 1 or self.game.goal.disks == 1:  # A loop's roles keep changing.
                self.goals = goals_in(run, self.game)
            self.numbers_differ = has_other_numbers(self.game)
            self.replaces = () if self.numbers_differ else ("output", "data")
            self.events = _moves_by_step(run, self.game)
            self.final_event = self.game.legal if self.game.refusal else None
            if not (self.game.solved or self.game.refusal or run.stopped or run.error):
                goal = self.game.goal
                holds = f"{goal.target} has {self.game.arrived} of {plural(goal.disks, 'disk')}"
                self.ending = f"Finished, but the tower is not solved: {holds}."
        self.panels = [PegsPanel(self.game, self.goals)]

    def caption(self, event: int, call: str) -> str:
        assert self.game
        game, move = self.game, self.game.moves[event]
        if event == game.legal:
            return f"Move {event + 1}, {move}: {game.refusal}"
        disk = "a disk" if self.numbers_differ else f"disk {game.boards[event][move.source][-1]}"
        number = f"{event + 1:,}" if self.run.stopped else f"{event + 1:,} of {len(game.moves):,}"
        said = f"Move {number}: {call} moves {disk} from {move.source} to {move.target}."
        is_last = event + 1 == len(game.moves)  # Where only the pegs are shown, so is this step.
        return f"{said} The tower is not solved." if is_last and self.ending else said

    def labels(self, index: int) -> tuple[str, str] | None:
        """A call's goal as its label in the tree, unless it merely inherits its caller's."""
        if index >= len(self.goals) or (goal := self.goals[index]) is None:
            return None
        parent = self.run.calls[index].parent
        if parent is not None and self.goals[parent] is goal:
            return None
        return f"{goal.disks} {goal.source}→{goal.target}", str(goal.disks)


def with_hanoi(run: Trace, options: ViewOptions | None = None) -> ViewOptions:
    """These options, with pegs if the run is a game of Hanoi."""
    return replace(options or ViewOptions(), subject=Hanoi(run))


def draw_hanoi_run(
    run: Trace,
    game: Game | None = None,
    judged: Mapping[int, bool] | None = None,
    open_on: int | None = None,
) -> Scene:
    """A verdict's picture. It opens on the call at fault, or else where the run ended."""
    options = ViewOptions(Hanoi(run, game), judged=judged or {}, open_on=open_on)
    if open_on is None and not run.stopped and not run.error:
        options = replace(options, open_on=0)
    return draw_run(run, options)


def _moves_by_step(run: Trace, game: Game) -> dict[int, list[int]]:
    """The moves to show at each step. One that is returned late is shown at its call's turn."""
    found: dict[int, list[int]] = defaultdict(list)
    latest = len(run.steps) - 1
    for number in reversed(range(min(game.legal + 1, len(game.moves)))):
        step = game.moves[number].step
        if step > latest:
            maker = run.steps[step].call
            turns = range(latest, run.calls[maker].first_step, -1)
            step = next((turn for turn in turns if run.steps[turn].call == maker), latest)
        latest = max(step, 0)
        found[latest].insert(0, number)
    return dict(found)
