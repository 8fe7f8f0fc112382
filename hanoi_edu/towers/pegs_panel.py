"""The pegs, labelled with the roles that they have in the running call."""

from collections.abc import Sequence
from functools import lru_cache

from hanoi_edu.pictures.pegs import Pegs, height_for_numbers
from hanoi_edu.scene.marks import Box, rounded
from hanoi_edu.scene.scene import Scene
from hanoi_edu.scene.style import ACCENT, CENTRED, FAILED, QUIET
from hanoi_edu.towers.moves import ROLES, Game, Goal
from hanoi_edu.viewer import Moment, Panel, Story

ROLE_ROW, INTO_THE_TITLE, LEAST_HEIGHT, MOST_NUMBERED = 20, 22, 192, 10
FEW_DISKS = 7  # More than this need some of the title's row, to keep their numbers.
SIGN_WIDTH, SIGN_HEIGHT = 104, 30


class PegsPanel(Panel):
    name, title = "pegs", "Pegs"

    def __init__(self, game: Game | None, goals: Sequence[Goal | None]) -> None:
        self.game, self.goals = game, goals

    def suits(self, story: Story) -> bool:
        return self.game is not None

    def height(self, story: Story, width: float) -> float:
        disks = min(self.game.goal.disks, MOST_NUMBERED) if self.game else 0
        return max(LEAST_HEIGHT, height_for_numbers(disks) + ROLE_ROW - INTO_THE_TITLE)

    def draw(self, scene: Scene, box: Box, story: Story) -> None:
        game = self.game
        if game is None:
            scene.write((box.x, box.y + ROLE_ROW), "This run made no Hanoi moves.", look=QUIET)
            return
        _, source, target, spare = game.goal
        order = sorted(game.goal[1:]) if len(source) == 1 else (source, spare, target)
        rise = INTO_THE_TITLE if game.goal.disks > FEW_DISKS else 0
        pegs = Pegs(scene, box.inset(top=-rise, bottom=ROLE_ROW), game.boards[0], order)
        self._label_the_roles(pegs, box.bottom - ROLE_ROW / 2, story)

        def show(step: int, moment: Moment) -> None:
            if moment.event is not None and moment.event < game.legal:
                move, after = game.moves[moment.event], game.boards[moment.event + 1]
                pegs.put(step, after, after[move.target][-1])
            elif moment.event is not None:
                _show_refusal(pegs, step, game)
            elif moment.index > story.last_told and story.run.stopped:
                self._catch_up(pegs, step, game, moment.index)

        scene.follow(story.moments, show)

    def _label_the_roles(self, pegs: Pegs, y: float, story: Story) -> None:
        marks = {peg: pegs.scene.write((x, y), "", CENTRED, ACCENT) for peg, x in pegs.x.items()}
        labels = {peg: pegs.scene.track(mark, "text") for peg, mark in marks.items()}
        calls = [moment.frames[-1].call if moment.frames else None for moment in story.moments]

        def show(step: int, call: int | None) -> None:
            if step == 0 or call != calls[step - 1]:
                role_of = _role_of_each_peg(None if call is None else self.goals[call])
                for peg, label in labels.items():
                    label.set(step, role_of.get(peg, ""))

        pegs.scene.follow(calls, show)

    def _catch_up(self, pegs: Pegs, step: int, game: Game, index: int) -> None:
        """Show the disks where a stopped run skips to, if every move until then is known."""
        made = sum(move.step <= index for move in game.moves)
        is_known = made <= game.legal and (made < len(game.moves) or not made)
        for disk, mark in pegs.disks.items():
            pegs.scene.track(mark, "shown").set(step, is_known)
            if is_known:
                pegs.put(step, game.boards[made], disk)


@lru_cache(256)
def _role_of_each_peg(goal: Goal | None) -> dict[object, str]:
    """The label for each peg. One that is passed twice has room only for its first role."""
    role_of: dict[object, str] = {}
    for peg, role in zip(goal.pegs if goal else (), ROLES, strict=False):
        role_of.setdefault(peg, role)
    return role_of


def _show_refusal(pegs: Pegs, step: int, game: Game) -> None:
    """Mark the disk that may not land, or the peg that has no disk to give."""
    scene, move, board = pegs.scene, game.moves[game.legal], game.boards[-1]
    if board[move.source]:
        disk = board.top(move.source)
        pegs.hover(step, disk, move.target)
        scene.track(pegs.disks[disk], "look").set(step, FAILED)
        scene.track(pegs.disks[disk], "text").set(step, f"✕ {disk}")
    else:
        place = pegs.x[move.source], pegs.floor - SIGN_HEIGHT / 2 - 2
        sign = scene.add(place, rounded(SIGN_WIDTH, SIGN_HEIGHT), "✕ empty", FAILED, CENTRED)
        sign.shown = False
        scene.track(sign, "shown").set(step, True)
