"""Decides what the call tree's boxes say, and how large those of each row can be."""

from itertools import pairwise
from typing import NamedTuple

from hanoi_edu.scene.marks import Box
from hanoi_edu.scene.style import NODE, columns, fit
from hanoi_edu.tracing import shorten_value
from hanoi_edu.viewer.labels import Label
from hanoi_edu.viewer.story import Story

ONE_LINE, TWO_LINES, LINE = 28, 46, 20  # heights
DOT_PITCH, LEAST_PITCH, MOST_PITCH = 10, 25, 84  # distances between rows
PADDING, APART, LARGEST_DOT = 8, 3, 16
SMALLEST_CUT_LABEL, LONGEST_RESULT = 7, 30  # characters
JUDGEMENTS = {True: "✓ ", False: "✕ ", None: ""}

Text = tuple[str, ...]  # no line, one, or two


class Form(NamedTuple):
    """One way to label a box: which of its labels, and how its result joins that."""

    label: str
    joint: str | None


FORMS = [  # from the one that says most
    Form("full", " = "),
    Form("full", "\n"),
    Form("short", " → "),
    Form("short", "\n"),
    Form("short", "→"),
    Form("full", " = …"),
    Form("short", "→…"),
    Form("full", None),
    Form("short", None),
    Form("shortest", None),
]


class Row(NamedTuple):
    """The place, size and form of the boxes at one depth. Without a form they are dots."""

    y: float
    width: float
    height: float
    form: Form | None

    @property
    def lines(self) -> int:
        return 0 if self.form is None else 2 if self.form.joint == "\n" else 1


class Texts:
    """The words in each call's box. They are made when wanted, since most of a big tree is dots."""

    def __init__(self, story: Story) -> None:
        self.story = story
        self._known: dict[int, tuple[Label, str]] = {}

    def text(self, index: int, row: Row, has_returned: bool) -> Text:
        """Return the lines of a call's box, before or after it has returned."""
        if row.form is None:
            return ()
        if self.story.options.blank:
            return ("",) * row.lines
        lines = self._whole(index, row.form)
        if not has_returned:
            lines = (getattr(self.parts(index)[0], row.form.label), "")[: row.lines]
        return tuple(fit(line, row.width - APART, NODE) for line in lines)

    def width(self, index: int, form: Form = FORMS[0]) -> float:
        """Return the width that a call's box needs."""
        return PADDING + NODE.advance * max(map(columns, self._whole(index, form)))

    def _whole(self, index: int, form: Form) -> Text:
        labels, result = self.parts(index)
        label = JUDGEMENTS[self.story.options.judged.get(index)] + getattr(labels, form.label)
        sign = "↩" if self.story.nodes else "→"  # Among nodes, an arrow would pass for a link.
        if form.joint == "\n":
            return label, f"{sign} {result}" if result else ""
        if result and form.joint:
            label += form.joint.replace("→", sign) + ("" if "…" in form.joint else result)
        return (label,)

    def parts(self, index: int) -> tuple[Label, str]:
        """Return a call's labels, and its result if that is worth showing."""
        if index not in self._known:
            self._known[index] = self._parts(index)
        return self._known[index]

    def _parts(self, index: int) -> tuple[Label, str]:
        story, call = self.story, self.story.calls[index]
        if own := story.subject.labels(index):
            return Label(own[0], own[0], own[1]), ""
        labels = story.labels.label(index)
        if labels.shortest != labels.short:  # A bare first argument would pass for the only one.
            labels = labels._replace(shortest=f"{labels.shortest},…")
        if call.returned is None or story.captions.has_no_value(index):
            return labels, ""
        return labels, shorten_value(call.returned.as_result, LONGEST_RESULT)


def rows_for(texts: Texts, levels: list[list[int]], xs: dict[int, float], box: Box) -> list[Row]:
    """Lay out each level. Below a row that has dropped the function's name, none takes it up."""
    rooms = []
    for level in levels:
        places = [xs[index] for index in level]
        gaps = (right - left - APART for left, right in pairwise(places))
        rooms.append(min(2 * (places[0] - box.x), 2 * (box.right - places[-1]), *gaps))
    pitches = _pitches(box.height, rooms, texts.story.depth_beside)
    rows: list[Row] = []
    forms = FORMS
    for depth, (level, room, pitch) in enumerate(zip(levels, rooms, pitches, strict=True)):
        row = _labelled(texts, level, forms, room, pitch) or _dots(room, pitch)
        y = rows[-1].y + (pitches[depth - 1] + pitch) / 2 if rows else box.y + row.height / 2 + 2
        rows.append(row._replace(y=round(y, 2)))
        if row.form and row.form.label != "full":
            forms = [form for form in FORMS if form.label != "full"]
    return rows


def _pitches(height: float, rooms: list[float], depth_beside: int) -> list[float]:
    """Share out the height. If not all rows can have labels, those at the two ends keep theirs."""
    count, even = len(rooms), _even_pitch(height, len(rooms))
    if even >= LEAST_PITCH:
        # Two trees side by side share a scale, but not at the cost of this one's labels.
        return [min(even, max(LEAST_PITCH, _even_pitch(height, depth_beside)))] * count
    wide = [row for row in range(count) if rooms[row] >= ONE_LINE]
    wide.sort(key=lambda row: min(row, count - 1 - row))
    while len(wide) > 1:
        for_dots = min(DOT_PITCH * (count - len(wide)), height / 4)
        if len(wide) < count and LEAST_PITCH * len(wide) + for_dots <= height:
            break
        wide.pop()
    rest = (height - LEAST_PITCH * len(wide)) / max(1, count - len(wide))
    return [LEAST_PITCH if row in wide else rest for row in range(count)]


def _even_pitch(height: float, count: int) -> float:
    gaps = max(count - 1, 1)
    roomy = min(MOST_PITCH, (height - TWO_LINES) / gaps)
    return roomy if roomy >= TWO_LINES + PADDING else min(TWO_LINES, (height - ONE_LINE) / gaps)


def _labelled(
    texts: Texts, level: list[int], forms: list[Form], room: float, pitch: float
) -> Row | None:
    """Choose the first of the forms that fits, if any does."""
    if pitch < LEAST_PITCH or room <= NODE.advance + PADDING:
        return None
    height = min(ONE_LINE, pitch - APART)
    has_two_lines = pitch >= TWO_LINES + PADDING and any(texts.parts(i)[1] for i in level)
    for form in forms:
        if form.label == "shortest" and room >= NODE.advance * SMALLEST_CUT_LABEL:
            return Row(0, room, height, Form("short", None))  # Cut short, it still says more.
        needed = max(texts.width(index, form) for index in level)
        if needed <= room and (form.joint != "\n" or has_two_lines):
            width = min(room, max(needed + PADDING, ONE_LINE))
            return Row(0, width, TWO_LINES if form.joint == "\n" else height, form)
    return None


def _dots(room: float, pitch: float) -> Row:
    size = max(1.0, min(LARGEST_DOT, room + APART / 2, pitch / 2))
    return Row(0, size, max(size, min(LARGEST_DOT, pitch) / 2), None)
