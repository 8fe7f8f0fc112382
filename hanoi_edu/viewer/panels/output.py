"""The panel of the latest lines that the run has printed."""

import re

from hanoi_edu.scene.marks import Box
from hanoi_edu.scene.scene import Scene
from hanoi_edu.scene.style import CODE, columns, first_row, printable
from hanoi_edu.viewer.panel import Panel
from hanoi_edu.viewer.story import Moment, Story

ROW, INDENT = 25, 12
NARROWEST, WIDEST, MOST_ROWS = 130, 380, 7
CARRIES_ON = "↪ "  # starts a row that is not the start of a line
SAMPLE = 2_000  # characters from which the panel's size is judged, and that it keeps of one print

Row = tuple[str, str]  # CARRIES_ON or nothing, and a piece of a line


class OutputPanel(Panel):
    name, title = "output", "Printed"

    def suits(self, story: Story) -> bool:
        return bool(story.run.printed)

    def width(self, story: Story) -> float:
        longest = max(map(columns, story.run.output[:SAMPLE].splitlines()), default=0)
        return min(WIDEST, max(NARROWEST, INDENT + CODE.advance * (longest + 1)))

    def height(self, story: Story, width: float) -> float:
        rows = _printed([("", "")], story.run.output[:SAMPLE].rstrip(), width)
        return ROW * min(MOST_ROWS, max(2, len(rows)))

    def draw(self, scene: Scene, box: Box, story: Story) -> None:
        heights = [box.y + ROW * (row + 0.5) for row in range(int(box.height / ROW))]
        tracks = [scene.track(scene.write((box.x + INDENT, y), "", CODE), "text") for y in heights]
        scene.line([(box.x + 1, box.y), (box.x + 1, box.bottom)])
        unseen = sorted(story.run.printed.items(), reverse=True)
        rows = [("", "")]

        def show(step: int, moment: Moment) -> None:
            while unseen and unseen[-1][0] <= moment.index:
                rows[:] = _printed(rows[-len(tracks) - 1 :], unseen.pop()[1], box.width)
                begun = rows if rows[-1][1] else rows[:-1]
                for track, (mark, text) in zip(tracks, begun[-len(tracks) :], strict=False):
                    track.set(step, mark + text.rstrip())

        scene.follow(story.moments, show)


def _printed(rows: list[Row], text: str, width: float) -> list[Row]:
    """Return the rows once this text has been printed at their end. Lines break between words."""
    *rows, (mark, unfinished) = rows
    for line in map(printable, (unfinished + text)[-SAMPLE:].split("\n")):
        while (row := first_row(line, width - INDENT - CODE.advance * len(mark), CODE)) != line:
            if line[len(row)].isalnum():  # There was no space to break at.
                row = re.sub(r"[\w.]+$", "", row) or row
            rows.append((mark, row))
            line, mark = line[len(row) :], CARRIES_ON
        rows.append((mark, line))
        mark = ""
    return rows
