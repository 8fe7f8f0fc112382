"""All that knows pegs: reading moves, replaying them, the check, the panel and the pictures."""

from hanoi_edu.towers.checking.judge import judge_hanoi
from hanoi_edu.towers.moves import Game
from hanoi_edu.towers.run_pictures import draw_call_tree, draw_depth, draw_stack
from hanoi_edu.towers.subject import draw_hanoi_run, with_hanoi
from hanoi_edu.towers.tasks import ADJACENT, CYCLIC, Rules, hanoi_exercise, judge_moves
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
