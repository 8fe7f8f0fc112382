"""Draws the legend's 64-disk game as it stands at a given time, at one move a second."""

from datetime import datetime, timedelta

from hanoi_edu.errors import BadValue, whole_number
from hanoi_edu.pictures.boards import draw_board
from hanoi_edu.pictures.durations import UNITS, duration
from hanoi_edu.pictures.typed_times import date_in_words, read_time
from hanoi_edu.puzzle import Board
from hanoi_edu.scene.scene import MaybeAxes, Scene
from hanoi_edu.solvers import move_at, move_count, position_at

DISKS = 64
LAST_MOVE = move_count(DISKS)
BEGAN = datetime(1883, 1, 1)  # The legend gives no date, so we take the year of the puzzle.


def draw_monks(when: int | str, *, ax: MaybeAxes = None) -> Scene:
    """Draw the 64-disk game at a move number, at a date, or after a span of time."""
    board, sentence = game_at(when)
    return draw_board(board, sentence, ax=ax)


def game_at(when: int | str) -> tuple[Board, str]:
    """Return the board at a move number, a date or a span of time, and a sentence about it."""
    time = read_time(when) if isinstance(when, str) else whole_number(when, "The move number")
    if isinstance(time, datetime):
        if time < BEGAN:
            raise BadValue(f"The game began on {date_in_words(BEGAN)}. Type a later date.")
        made = (time - BEGAN) // timedelta(seconds=1)
        return position_at(DISKS, made), f"{date_in_words(time)}. {_latest_move(made)}"
    return position_at(DISKS, min(time, LAST_MOVE)), _latest_move(time)


def _latest_move(number: int) -> str:
    if number == 0:
        return "Before the first move."
    if number > LAST_MOVE:
        # The usual round figure, 585, is itself past the end, so this needs one more digit.
        span = f"about {LAST_MOVE / UNITS['billion years']:.1f} billion years"
        return f"The game is over by then. Its last move is number 2⁶⁴ − 1, after {span}."
    disk, source, target = move_at(DISKS, number)
    return f"Move {number:,}, after {duration(number)}: disk {disk} from {source} to {target}."
