"""The panel of the code, which points at the line that is running."""

from itertools import pairwise

from hanoi_edu.scene.marks import Box, Mark
from hanoi_edu.scene.scene import Scene
from hanoi_edu.scene.style import BURNT, CODE, PALE_ORANGE, QUIET, Font, Look, columns, fit
from hanoi_edu.scene.text import plural
from hanoi_edu.viewer.code_rows import Line, wrapped
from hanoi_edu.viewer.panel import Panel
from hanoi_edu.viewer.story import Moment, Story

ROW, SMALLEST_ROW, MOST_ROWS = 25, 22, 14
ARROW, NUMBER_GAP, WIDEST = 20, 8, 780
ROOM_FOR_AN_EXCUSE = 30  # characters, when there is no source code
NUMBER = Font(align="right", mono=True)


class CodePanel(Panel):
    name, title = "code", "Code"
    stretches, needs_every_line = False, True

    def width(self, story: Story) -> float:
        lines = story.listing
        longest = max((columns(line.text) for line in lines), default=ROOM_FOR_AN_EXCUSE)
        return min(WIDEST, _gutter(lines) + CODE.advance * (longest + 1))

    def height(self, story: Story, width: float) -> float:
        lines = story.listing
        rows = sum(len(wrapped(line, width - _gutter(lines))) for line in lines)
        return SMALLEST_ROW * min(rows + 1, MOST_ROWS)

    def draw(self, scene: Scene, box: Box, story: Story) -> None:
        lines = story.listing
        if not lines:
            scene.write((box.x, box.y + ROW), "The source code is not available.", look=QUIET)
            return
        window = Window(scene, box, lines)

        def show(step: int, moment: Moment) -> None:
            place = None
            if moment.frames:
                top = moment.frames[-1]
                place = story.calls[top.call].code.co_filename, top.line
            window.point_at(step, window.rows_of.get(place))

        scene.follow(story.moments, show)


class Window:
    """As many rows as there is room for. It scrolls to keep the running line in sight."""

    def __init__(self, scene: Scene, box: Box, lines: list[Line]) -> None:
        self.scene, self.box = scene, box
        pointer = scene.add((0, 0), (), "▶", Look(PALE_ORANGE, ink=BURNT), CODE)
        self.bar, self.shown = scene.track(pointer, "shape"), scene.track(pointer, "shown")
        self.place = scene.track(pointer, "at")
        self.pointed_at: range | None = range(0)
        self.rows: list[list[Mark]] = []
        self.rows_of: dict[object, range] = {}  # by file and line number
        for line in lines:
            self._add(line, box.x + _gutter(lines), box.width - _gutter(lines))
        for line, following in reversed(list(pairwise(lines))):
            if line.text.lstrip().startswith("@"):  # Python says that a call starts on this line.
                rows = self.rows_of[following.file, following.number]
                self.rows_of[line.file, line.number] = rows
        self.pitch = max(SMALLEST_ROW, min(ROW, box.height / len(self.rows)))
        self.count = min(len(self.rows), int(box.height / self.pitch + 0.01))
        heights = [round(box.y + self.pitch * (slot + 0.5), 1) for slot in range(self.count)]
        self.note = scene.track(scene.write((box.x + ARROW, heights[-1]), "", look=QUIET), "text")
        if self.count < len(self.rows):  # The last row then says what is out of sight.
            self.count -= 1
        self.slots = [(box.x + 2, y) for y in heights]  # where the arrow is, for each row in sight
        self._scroll(0, 0)

    def point_at(self, step: int, rows: range | None) -> None:
        """Put the arrow and its coloured bar on these rows, or with None hide them."""
        before, self.pointed_at = self.pointed_at, rows
        if rows is None or before is None:
            self.shown.set(step, rows is not None)
        if rows is None or rows is before:
            return
        count = min(len(rows), self.count)
        if rows.start < self.first or rows.start + count > self.first + self.count:
            centred = rows.start - (self.count - count) // 2
            self._scroll(step, max(0, min(centred, len(self.rows) - self.count)))
        if not before or len(rows) != len(before):
            self.bar.set(step, Box(-2, -self.pitch / 2, self.box.width, self.pitch * count).corners)
        self.place.set(step, self.slots[rows.start - self.first])

    def _add(self, line: Line, x: float, room: float) -> None:
        first = len(self.rows)
        for pieces in wrapped(line, room):
            mark = self.scene.write((x, 0), "".join(piece for piece, _ in pieces), CODE)
            mark.spans = pieces
            self.rows.append([mark])
        number = self.scene.write((x - NUMBER_GAP, 0), str(line.number or ""), NUMBER, QUIET)
        self.rows[first].append(number)
        self.rows_of[line.file, line.number] = range(first, len(self.rows))

    def _scroll(self, step: int, first: int) -> None:
        """Show the rows from this one on."""
        self.first = first
        hidden = {"above": first, "below": len(self.rows) - first - self.count}
        counts = [f"{plural(count, 'row')} {side}" for side, count in hidden.items() if count]
        self.note.set(step, fit("⋮ " + ", ".join(counts), self.box.width - ARROW) if counts else "")
        for number, row in enumerate(self.rows):
            is_shown = first <= number < first + self.count
            for mark in row:
                self.scene.track(mark, "shown").set(step, is_shown)
                if is_shown:
                    _, y = self.slots[number - first]
                    self.scene.track(mark, "at").set(step, (mark.at[0], y))


def _gutter(lines: list[Line]) -> float:
    """Return the width of the arrow and the line numbers."""
    digits = max((len(str(line.number)) for line in lines), default=1)
    return ARROW + CODE.advance * digits + NUMBER_GAP
