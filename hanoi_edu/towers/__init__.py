"""A learner's own Hanoi: reading its moves, checking them, and showing them on pegs."""

from hanoi_edu.towers.checking.judge import judge_hanoi
from hanoi_edu.towers.moves import Game
from hanoi_edu.towers.rules import ADJACENT, CYCLIC, Rules
from hanoi_edu.towers.run_pictures import draw_call_tree, draw_depth, draw_stack
from hanoi_edu.towers.subject import draw_hanoi_run, with_hanoi
from hanoi_edu.towers.tasks import hanoi_exercise, judge_moves
from hanoi_edu.towers.two_stacks import draw_two_stacks

__all__ = [
    "ADJACENT",
    "CYCLIC",
    "Game",
    "Rules",
    "draw_call_tree",
    "draw_depth",
    "draw_hanoi_run",
    "draw_stack",
    "draw_two_stacks",
    "hanoi_exercise",
    "judge_hanoi",
    "judge_moves",
    "with_hanoi",
]
