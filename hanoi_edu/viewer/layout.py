"""Places panels by the room that each asks for: in two rows, two columns, or one column."""

from collections.abc import Sequence

from hanoi_edu.scene.marks import Box
from hanoi_edu.scene.scene import MARGIN
from hanoi_edu.scene.style import WIDTH
from hanoi_edu.viewer.panel import Panel
from hanoi_edu.viewer.story import Story

TITLE, TITLE_MIDDLE, ACROSS_GAP, DOWN_GAP = 30, 13, 20, 8
MAY_LAG = "Data (may lag)"  # the title of the data, once not every object is looked at each step
ONE_ROW, TWO_ROWS = 400, 486  # the heights that a slide has room for
MOST_IN_ONE_ROW = 3
NARROWEST_COLUMN, LEAST_IN_A_COLUMN = 400, 130
MOST_SQUEEZE = 60  # by which the last row gives way, if that lets the picture fit a slide
SMALLEST_SHARE = 0.65  # of its wish, below which a stretching panel does not give way alone


Row = dict[Panel, float]  # its panels, with their widths


def place(panels: Sequence[Panel], story: Story, top: float, width: float) -> list[Box]:
    """A box for each panel, with its title."""
    room = width - 2 * MARGIN
    wanted = {panel: panel.width(story) for panel in panels}
    tall = next((panel for panel in panels if panel.is_tall(story)), None)
    if width == WIDTH and tall and len(panels) > 2:
        return _in_columns(wanted, tall, story, Box(MARGIN, top, room, TWO_ROWS))
    if width == WIDTH:
        rows = _rows(wanted, room, story)
        heights = [_height(row, story) for row in rows]
        spare = (ONE_ROW if len(rows) == 1 else TWO_ROWS) - sum(heights)
        if spare > 0 or (len(rows) > 1 and spare >= -MOST_SQUEEZE):
            least = TITLE + max(panel.least_height(story) for panel in rows[-1])
            heights[-1] = max(least, heights[-1] + spare)
    else:
        rows = [{panel: room} for panel in panels]
        heights = [_height(row, story) for row in rows]
    boxes, y = [], top
    for row, height in zip(rows, heights, strict=True):
        x = float(MARGIN)
        for across in row.values():
            boxes.append(Box(x, y, across, height))
            x += across + ACROSS_GAP
        y += height + DOWN_GAP
    return boxes


def _in_columns(wanted: Row, tall: Panel, story: Story, room: Box) -> list[Box]:
    """Put the tall panel on the right, with one more below it if the left would be crowded."""
    others = [panel for panel in wanted if panel is not tall]
    first = wanted[others[0]]
    left = max(NARROWEST_COLUMN, min(first, room.width - ACROSS_GAP - wanted[tall]))
    widths = left, room.width - ACROSS_GAP - left
    columns: list[Row] = [{}, {tall: TITLE + tall.height(story, widths[1])}]  # with their heights
    has_room = columns[1][tall] + LEAST_IN_A_COLUMN <= room.height and len(others) > 2
    below = next((panel for panel in others[1:] if panel.name != "stack" and has_room), None)
    for panel in others:
        side = panel is below
        columns[side][panel] = TITLE + panel.height(story, widths[side])
    least = [{it: min(column[it], LEAST_IN_A_COLUMN) for it in column} for column in columns]
    least[1][tall] = columns[1][tall]
    boxes = {}
    height = max(room.height, *(sum(each.values()) + DOWN_GAP * (len(each) - 1) for each in least))
    for column, low, x, width in zip(columns, least, (0, left + ACROSS_GAP), widths, strict=True):
        spare = height - sum(low.values()) - DOWN_GAP * (len(column) - 1)
        wishes, y = {panel: column[panel] - low[panel] + 1 for panel in column}, room.y
        for panel in column:
            share = spare * wishes[panel] / sum(wishes.values())
            boxes[panel] = Box(room.x + x, y, width, low[panel] + share)
            y = boxes[panel].bottom + DOWN_GAP
    return [boxes[panel] for panel in wanted]


def _rows(wanted: Row, room: float, story: Story) -> list[Row]:
    """Of the ways to break the panels into rows, the least cramped, and then the least tall."""
    is_a_pair = len(wanted) == 2 and max(wanted.values()) < room  # and neither wants a whole row
    all_fit = len(wanted) <= MOST_IN_ONE_ROW and _length(wanted) <= room
    if len(wanted) == 1 or is_a_pair or all_fit:
        return [_fitted(wanted, room)]
    pairs = list(wanted.items())
    splits = [[dict(pairs[:count]), dict(pairs[count:])] for count in range(1, len(pairs))]
    least = min(max(room, *map(_length, rows)) for rows in splits)
    roomiest = [rows for rows in splits if max(map(_length, rows)) <= least]
    fitted = [[_fitted(row, room) for row in rows] for rows in roomiest]
    return min(fitted, key=lambda rows: sum(_height(row, story) for row in rows))


def _length(row: Row) -> float:
    return sum(row.values()) + ACROSS_GAP * (len(row) - 1)


def _height(row: Row, story: Story) -> float:
    return TITLE + max(panel.height(story, width) for panel, width in row.items())


def _fitted(row: Row, room: float) -> Row:
    """The panels that stretch take up the difference, or all do if that is too much for those."""
    spare = room - _length(row)
    takers = [panel for panel in row if panel.stretches]
    if not takers or 1 + spare / sum(row[panel] for panel in takers) < SMALLEST_SHARE:
        takers = list(row)
    scale = 1 + spare / sum(row[panel] for panel in takers)
    return {panel: width * scale if panel in takers else width for panel, width in row.items()}
