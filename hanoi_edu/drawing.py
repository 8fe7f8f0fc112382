"""Every picture of the course. Each function takes an optional `ax` and returns a Scene."""

from hanoi_edu.pictures.binary_counting import draw_ruler
from hanoi_edu.pictures.boards import draw_board, draw_four_pegs, draw_moves
from hanoi_edu.pictures.charts import draw_growth, draw_time
from hanoi_edu.pictures.film_strips import draw_film_strip, draw_floor
from hanoi_edu.pictures.monks import draw_monks
from hanoi_edu.pictures.positions import draw_positions
from hanoi_edu.pictures.three_steps import draw_three_steps
from hanoi_edu.towers import draw_call_tree, draw_depth, draw_stack, draw_two_stacks

__all__ = [
    "draw_board",
    "draw_call_tree",
    "draw_depth",
    "draw_film_strip",
    "draw_floor",
    "draw_four_pegs",
    "draw_growth",
    "draw_monks",
    "draw_moves",
    "draw_positions",
    "draw_ruler",
    "draw_stack",
    "draw_three_steps",
    "draw_time",
    "draw_two_stacks",
]
