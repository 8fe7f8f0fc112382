"""What a scene shows, and whether it can be read."""

from functools import cache
from itertools import combinations, groupby

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from hanoi_edu.scene.style import HEADING, NODE, QUIET, SMALLEST_TEXT


def texts(scene, step=None):
    return [mark.text for mark in scene.marks_at(step) if mark.text]


@cache
def true_width(text, font):
    family = "DejaVu Sans Mono" if font.mono else "DejaVu Sans"
    weight = "bold" if font.bold else "normal"
    properties = FontProperties(family=family, weight=weight, size=font.size)
    return text_to_path.get_text_width_height_descent(text, properties, False)[0]


def extent(mark):
    font = mark.font
    width = true_width(mark.text, font)
    left = mark.at[0] - width * {"left": 0, "center": 0.5, "right": 1}[font.align]
    return left, mark.at[1] - 0.4 * font.size, left + width, mark.at[1] + 0.4 * font.size


def assert_legible(scene, step=None):
    """No text is small, leaves the picture or touches another. A mark may cover another exactly."""
    marks = {mark.at: mark for mark in scene.marks_at(step) if mark.text}.values()
    boxes = [(mark.text, *extent(mark)) for mark in marks]
    assert all(mark.font.size >= SMALLEST_TEXT for mark in marks)
    for text, left, top, right, bottom in boxes:
        assert 0 <= left and right <= scene.width and 0 <= top and bottom <= scene.height, (
            f"{text!r} is clipped"
        )
    for a, b in combinations(boxes, 2):
        assert a[3] <= b[1] or b[3] <= a[1] or a[4] <= b[2] or b[4] <= a[2], (
            f"{a[0]!r} overlaps {b[0]!r}"
        )


def sentences(scene):
    return [scene.said.at(step) for step in range(scene.length)]


def step_saying(scene, words):
    return next(step for step, sentence in enumerate(sentences(scene)) if words in sentence)


def panels(scene, step):
    """The marks of each panel, by its title."""
    found, marks = {}, []
    for mark in scene.marks_at(step):
        if mark.font == HEADING and mark.look == QUIET:
            marks = found[mark.text] = []
        else:
            marks.append(mark)
    return found


def rows(scene, step, title):
    """A panel's text from top to bottom, each row from left to right."""
    marks = [mark for mark in panels(scene, step)[title] if mark.text]
    marks.sort(key=lambda mark: (round(mark.at[1]), mark.at[0]))
    by_height = groupby(marks, lambda mark: round(mark.at[1]))
    return [[mark.text for mark in row] for _, row in by_height]


def running_line(scene, step):
    """The number beside the arrow, which must lie on the coloured bar."""
    marks = panels(scene, step)["Code"]
    for arrow in (mark for mark in marks if mark.text == "▶"):
        assert min(y for _, y in arrow.shape) < 0 < max(y for _, y in arrow.shape)
    return next((int(row[1]) for row in rows(scene, step, "Code") if row[0] == "▶"), None)


def tree_boxes(scene, step=-1):
    """The labelled boxes of the call tree, row by row."""
    return [mark for mark in panels(scene, step)["Call tree"] if mark.text and mark.font == NODE]
