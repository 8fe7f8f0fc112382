"""Draws a game that is being played by hand, and its buttons."""

from collections.abc import Sequence
from typing import NamedTuple

from hanoi_edu.pictures.layout import (
    GAP,
    LINE,
    caption_font,
    in_both_widths,
    inside_margins,
    lines_of_page,
    write_lines,
)
from hanoi_edu.pictures.peg_names import board_in_words, key_to, labels_for
from hanoi_edu.pictures.pegs import Pegs
from hanoi_edu.puzzle import Board, Peg
from hanoi_edu.scene.marks import Box
from hanoi_edu.scene.scene import MARGIN, Action, Scene
from hanoi_edu.scene.style import ACCENT, CENTRED, HEADING, NARROW, PLAIN, QUIET, RED, Look
from hanoi_edu.solvers import move_count

COMMANDS = [Action("Undo", "u"), Action("Restart", "r"), Action("Hint", "h")]
BOARD_HEIGHT = 290
NARROW_REMARK_LINES = 3  # They are kept free, so that the pegs stay under the player's finger.
BUTTON_GAP = 6
REFUSAL = Look(ink=RED)


class Pose(NamedTuple):
    board: Board
    lifted: Peg | None = None  # the peg whose top disk is in the air


class Turn(NamedTuple):
    """What one press of a button did."""

    before: Pose
    after: Pose
    moves_made: int
    remark: str
    refused: bool = False


def peg_button(peg: Peg) -> str:
    return f"Peg {peg}"


def peg_keys(names: Sequence[str]) -> list[str]:
    """Choose each peg's keys: its initial and its number, or just the one that is clear."""
    initials, places = [name[0].lower() for name in names], ["1", "2", "3"]
    free = set(initials) - {command.keys for command in COMMANDS}
    on_a_keyboard = all(len(key) == 1 and (key.islower() or key.isdigit()) for key in initials)
    if len(free) < len(names) or not on_a_keyboard:
        return places
    if any(initial.isdigit() for initial in initials):
        return initials
    return [initial + place for initial, place in zip(initials, places, strict=True)]


def draw_turn(turn: Turn) -> Scene:
    """Draw the game in two steps, before and after, so that the disk is seen to travel."""
    return in_both_widths(lambda width: _picture(turn, width))


def _picture(turn: Turn, width: float) -> Scene:
    board, font = turn.after.board, caption_font(width)
    names = [str(peg) for peg in board]
    remark = lines_of_page(turn.remark, width, font)
    remark_lines = max(len(remark), NARROW_REMARK_LINES if width == NARROW else 1)
    score_top = GAP + LINE * remark_lines + GAP / 2
    box = inside_margins(width, score_top + LINE + GAP, BOARD_HEIGHT)
    labels = labels_for(names, box.width / len(names) - GAP)
    key = lines_of_page(key_to(labels, names), width)

    height = box.bottom + LINE * (1 + len(key)) + GAP / 2
    alt = f"The puzzle, to play. {board_in_words(board)}"
    scene = Scene(height, alt, length=2, start=1, width=width)
    write_lines(scene, MARGIN, GAP, remark, font, REFUSAL if turn.refused else PLAIN)
    scene.said.set(0, f"{turn.remark} {board_in_words(board)}")
    score = f"Moves made: {turn.moves_made:,}"
    if len(board[names[-1]]) == board.disks:  # Any sooner, it would answer lesson 1's questions.
        score += f"   Fewest possible: {move_count(board.disks):,}"
    write_lines(scene, MARGIN, score_top, [score], font if width == NARROW else HEADING, QUIET)

    poses = [_relabelled(pose, labels) for pose in (turn.before, turn.after)]
    pegs = _draw_poses(scene, box, poses)
    write_lines(scene, pegs.x[labels[-1]], box.bottom, ["goal"], CENTRED, ACCENT)
    write_lines(scene, MARGIN, box.bottom + LINE, key, look=QUIET)
    scene.actions = _peg_buttons(pegs, names) + COMMANDS
    return scene


def _relabelled(pose: Pose, labels: list[str]) -> Pose:
    label_of = dict(zip(pose.board, labels, strict=True))
    board = Board({label_of[peg]: pile for peg, pile in pose.board.items()})
    return Pose(board, label_of.get(pose.lifted))


def _draw_poses(scene: Scene, box: Box, poses: list[Pose]) -> Pegs:
    pegs = Pegs(scene, box, poses[0].board)
    for step, (board, lifted) in enumerate(poses):
        for disk in pegs.disks:
            pegs.put(step, board, disk)
        if lifted is not None:
            pegs.hover(step, board.top(lifted), lifted)
    return pegs


def _peg_buttons(pegs: Pegs, names: list[str]) -> list[Action]:
    width, height = pegs.pitch - BUTTON_GAP, pegs.box.height + LINE
    return [
        Action(peg_button(name), keys, Box(x - width / 2, pegs.box.y, width, height))
        for name, keys, x in zip(names, peg_keys(names), pegs.x.values(), strict=True)
    ]
