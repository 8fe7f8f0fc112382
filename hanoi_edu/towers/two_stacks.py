"""The call stack beside the list of jobs that can replace it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from hanoi_edu.errors import BadValue, whole_number
from hanoi_edu.pictures.boards import play_moves
from hanoi_edu.pictures.layout import in_both_widths
from hanoi_edu.pictures.pegs import Pegs
from hanoi_edu.puzzle import Board, Move
from hanoi_edu.scene.marks import Box, rounded
from hanoi_edu.scene.scene import MaybeAxes, Scene
from hanoi_edu.scene.style import CENTRED, HEADING, NOT_YET, QUIET, WIDTH
from hanoi_edu.scene.text import plural
from hanoi_edu.solvers import Job, work_through
from hanoi_edu.towers.subject import Hanoi
from hanoi_edu.tracing import trace, untouched
from hanoi_edu.viewer import StackPanel, Story, ViewOptions

TITLES = ("Call stack", "Jobs still to do", "Pegs")
SIDE_BY_SIDE = (Box(16, 74, 450, 368), Box(486, 74, 240, 368), Box(746, 74, 338, 368))
STACKED = (Box(16, 74, 448, 280), Box(16, 394, 200, 362), Box(232, 394, 232, 362))
TITLE_RISE, JOB_PITCH, JOB_GAP, BOTTOM_MARGIN = 17, 36, 4, 8
NEXT_JOB = NOT_YET._replace(width=2.5)


def draw_two_stacks(hanoi: Callable[..., Any], n: int, *, ax: MaybeAxes = None) -> Scene:
    """At each move, the stack of hanoi(n, "A", "C", "B") beside the jobs that can replace it."""
    n = whole_number(n, "The number of disks in this picture", 1, 6)
    with untouched(hanoi):
        run = trace(hanoi, n, "A", "C", "B")
        subject = Hanoi(run)
    if not (subject.game and subject.game.perfect):
        advice = "check_hanoi can say what is wrong."
        raise BadValue(f"This picture needs a function that solves the puzzle. {advice}")
    story = Story(run, ViewOptions(subject))
    story.keep_only_events()
    return in_both_widths(partial(_draw, story, n), ax)


def _draw(story: Story, n: int, width: float) -> Scene:
    boxes = SIDE_BY_SIDE if width == WIDTH else STACKED
    alt = f"The call stack beside the list of jobs still to do, for {plural(n, 'disk')}."
    scene = Scene(boxes[-1].bottom + BOTTOM_MARGIN, alt, still=1, width=width)
    for title, box in zip(TITLES, boxes, strict=True):
        scene.write((box.x, box.y - TITLE_RISE), title, HEADING, QUIET)
    jobs: list[Job] = [(n, "A", "C", "B")]
    piles, moves = [list(jobs)], []
    for move in work_through(jobs):
        moves.append(move)
        piles.append(list(jobs))
    StackPanel().draw(scene, boxes[0], story)
    _draw_jobs(scene, boxes[1], piles)
    play_moves(Pegs(scene, boxes[2], Board.start(n)), moves)
    return scene


def _draw_jobs(scene: Scene, box: Box, piles: list[list[Job]]) -> None:
    shape = rounded(box.width, JOB_PITCH - JOB_GAP)
    for level in range(max(map(len, piles))):
        place = box.centre[0], box.bottom - JOB_PITCH * (level + 0.5)
        card = scene.add(place, shape, "", font=CENTRED)
        for step, pile in enumerate(piles):
            scene.track(card, "shown").set(step, level < len(pile))
            if level < len(pile):
                job = pile[level]
                what = "disk" if isinstance(job, Move) else "tower of"
                scene.track(card, "text").set(step, f"{what} {job[0]}: {job[1]} → {job[2]}")
                scene.track(card, "look").set(step, NEXT_JOB if level == len(pile) - 1 else NOT_YET)
