"""`play`: the puzzle, by hand. The browser reports each press, and the Board decides on it."""

from collections.abc import Iterable
from typing import Any

from hanoi_edu.errors import whole_number
from hanoi_edu.pictures.game import Pose, Turn, draw_turn, peg_button, peg_keys
from hanoi_edu.pictures.peg_names import three_names
from hanoi_edu.puzzle import Board, IllegalMove, Peg
from hanoi_edu.scene.scene import Scene
from hanoi_edu.scene.text import plural
from hanoi_edu.solvers import finish, move_count
from hanoi_edu.widgets.controls import Slider
from hanoi_edu.widgets.still_bundles import is_exporting
from hanoi_edu.widgets.view import View

MOST_TO_PLAY = 10


def play(n: int = 3, pegs: Iterable[Peg] = "ABC") -> "GameView":
    """The puzzle with 1 to 10 disks. The tower goes from the first of the pegs to the last."""
    n = whole_number(n, "The number of disks to play with", 1, MOST_TO_PLAY)
    return GameView(n, three_names(pegs))


class GameView(View):
    """A game in progress. Each press gives a new picture, with a remark on it."""

    def __init__(self, n: int, names: list[str]) -> None:
        self.names = names
        self.first, self.middle, self.goal = names
        self.peg_under = {peg_button(name): name for name in names}
        super().__init__(self.restart, [Slider(1, MOST_TO_PLAY, start=n, label="Disks")])
        self.player.on_msg(self._received)

    def restart(self, n: int) -> Scene:
        """Start a game with n disks, and draw it."""
        self.history = [Board.start(n, self.first, self.names)]
        self.lifted: Peg | None = None
        start = Pose(self.history[0])
        return draw_turn(Turn(start, start, 0, self._how_to_play()))

    def press(self, label: str, dragged_from: str | None = None) -> None:
        """Answer the button with this label. A drag begins on one peg's button."""
        if label == "Restart":
            self.show(self.restart(self.history[0].disks))
            return
        before, refused = Pose(self.history[-1], self.lifted), False
        try:
            if dragged_from is not None:
                self._lift(self.peg_under[dragged_from])
                before = Pose(before.board, self.lifted)
            remark = self._answer(label)
        except IllegalMove as refusal:
            remark, refused, self.lifted = f"✕ {refusal}", True, None
        after = Pose(self.history[-1], self.lifted)
        self.show(draw_turn(Turn(before, after, len(self.history) - 1, remark, refused)))

    def _received(self, widget: object, content: dict[str, Any], buffers: object) -> None:
        if "action" in content:
            self.press(content["action"], content.get("from"))

    def _how_to_play(self) -> str:
        if is_exporting():  # A page without Python cannot answer a move.
            return "The puzzle, at its start."
        first, middle, last = (keys[0].upper() for keys in peg_keys(self.names))
        by_keys = f"Or click here and type {first}, {middle} or {last}."
        return f"Drag a disk to another peg, or click one peg and then another. {by_keys}"

    def _answer(self, label: str) -> str:
        if label == "Undo":
            return self._undo()
        if label == "Hint":
            return self._hint()
        if self.lifted is None:
            return self._lift(self.peg_under[label])
        return self._drop(self.peg_under[label])

    def _lift(self, peg: Peg) -> str:
        disk = self.history[-1].top(peg)
        self.lifted = peg
        return f"Disk {disk} is lifted from {peg}. Where should it go?"

    def _drop(self, target: Peg) -> str:
        source, self.lifted = self.lifted, None
        disk = self.history[-1].top(source)
        if source == target:
            return f"Disk {disk} is back on {target}."
        board = self.history[-1].move(source, target)
        self.history.append(board)
        if len(board[target]) == board.disks:
            return self._on_a_whole_tower(target)
        return f"Disk {disk} went from {source} to {target}."

    def _on_a_whole_tower(self, peg: Peg) -> str:
        made, fewest = len(self.history) - 1, move_count(self.history[0].disks)
        if peg == self.first:
            return f"The whole tower is on peg {peg} again, and the goal is peg {self.goal}."
        if peg == self.middle:
            remark = f"You rebuilt the tower on peg {peg}, but the goal is peg {self.goal}."
            return f"{remark} Restart, and swap those two in every move."
        praise = "Nobody can do it in fewer!" if made == fewest else f"Can you do it in {fewest:,}?"
        return f"Solved in {plural(made, 'move')}. {praise}"

    def _undo(self) -> str:
        lifted, self.lifted = self.lifted, None
        if lifted is not None:
            return f"The disk is back on {lifted}."
        if len(self.history) == 1:
            return "There is no move to undo."
        self.history.pop()
        return "The last move is undone."

    def _hint(self) -> str:
        self.lifted = None
        moves = list(finish(self.history[-1], self.goal))
        if not moves:
            more = self.history[0].disks < MOST_TO_PLAY
            return "The puzzle is solved. Try one more disk." if more else "The puzzle is solved."
        disk, source, target = moves[0]
        to_go = f"From here you need {plural(len(moves), 'move')}."
        return f"Hint: move disk {disk} from {source} to {target}. {to_go}"
