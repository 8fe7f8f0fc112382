"""What each box of the call tree says, and how large the boxes of one row can be."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from hanoi_edu.scene.marks import Box
from hanoi_edu.scene.style import NODE, columns, fit
from hanoi_edu.tracing import shorten_value
from hanoi_edu.viewer.labels import Label
from hanoi_edu.viewer.story import Story

ONE_LINE, TWO_LINES, LINE = 28, 46, 20
PADDING, APART, LEAST_PITCH = 8, 3, 25
LARGEST_DOT, SMALLEST_CUT_LABEL, LONGEST_RESULT = 16, 7, 30
JUDGEMENTS = {True: "✓ ", False: "✕ "}

Text = tuple[str, ...]  # one line, or two


class Form(NamedTuple):
    """One way to label a box: which of its labels, and how its result joins that."""

    label: str
    joint: str | None

    @property
    def lines(self) -> int:
        return 2 if self.joint == "\n" else 1


FORMS = [  # from the one that says most
    Form("full", " = "),
    Form("full", "\n"),
    Form("short", " → "),
    Form("short", "\n"),
    Form("short", "→"),
    Form("full", None),
    Form("short", None),
    Form("shortest", None),
]


class Tier(NamedTuple):
    """The size and form of the boxes at one depth. Without a form they are dots."""

    width: float
    height: float
    form: Form | None


class Texts:
    def __init__(self, story: Story, indexes: list[int]) -> None:
        self.story = story
        self.labels = {index: self._label(index) for index in indexes}
        self.results = {index: self._result(index) for index in indexes}

    def before(self, index: int, tier: Tier) -> Text:
        if tier.form is None:
            return ()
        label = _cut(getattr(self.labels[index], tier.form.label), tier.width)
        return ("" if self.story.options.blank else label, "")[: tier.form.lines]

    def after(self, index: int, tier: Tier) -> Text:
        if tier.form is None or self.story.options.blank:
            return self.before(index, tier)
        return tuple([_cut(line, tier.width) for line in self._whole(index, tier.form)])

    def tiers(
        self, levels: list[list[int]], xs: dict[int, float], box: Box, pitch: float
    ) -> list[Tier]:
        """Below a row that has dropped the function's name, no row takes it up again."""
        tiers, forms = [], FORMS
        for level in levels:
            places = [xs[index] for index in level]
            gaps = (right - left - APART for left, right in pairwise(places))
            room = min(2 * (places[0] - box.x), 2 * (box.right - places[-1]), *gaps)
            tiers.append(self._labelled(level, forms, room, pitch) or _dots(room, pitch))
            if tiers[-1].form and tiers[-1].form.label != "full":
                forms = [form for form in FORMS if form.label != "full"]
        return tiers

    def _labelled(
        self, level: list[int], forms: list[Form], room: float, pitch: float
    ) -> Tier | None:
        if pitch < LEAST_PITCH or room <= NODE.advance + PADDING:
            return None
        height = min(ONE_LINE, pitch - APART)
        can_be_cut = room >= NODE.advance * SMALLEST_CUT_LABEL
        has_two_lines = pitch >= TWO_LINES + PADDING and any(self.results[i] for i in level)
        for form in forms:
            if form.label == "shortest" and can_be_cut:  # The start of all the arguments says more.
                return Tier(room, height, Form("short", None))
            needed = PADDING + NODE.advance * self.longest(level, form)
            if needed <= room and (form.lines == 1 or has_two_lines):
                width = min(room, max(needed + PADDING, ONE_LINE))
                return Tier(width, TWO_LINES if form.lines == 2 else height, form)
        return None

    def enlarged(self, tier: Tier, indexes: list[int], pitch: float) -> Tier:
        """The active path stays large enough to see, however small the boxes beneath it are."""
        if tier.form is not None:
            return tier
        longest = self.longest(indexes, FORMS[-1])
        if pitch > LINE and longest <= 2:
            return Tier(
                PADDING + APART + NODE.advance * longest, min(LEAST_PITCH, pitch) - 1, FORMS[-1]
            )
        return Tier(LARGEST_DOT, max(tier.height, 2 * APART), None)

    def longest(self, indexes: list[int], form: Form) -> int:
        return max(columns(line) for index in indexes for line in self._whole(index, form))

    def _whole(self, index: int, form: Form) -> Text:
        label, result = getattr(self.labels[index], form.label), self.results[index]
        if index in self.story.options.judged:
            label = JUDGEMENTS[self.story.options.judged[index]] + label
        if form.lines == 2:
            return label, f"→ {result}" if result else ""
        return (f"{label}{form.joint}{result}",) if result and form.joint else (label,)

    def _label(self, index: int) -> Label:
        own = self.story.subject.labels(index)
        return Label(own[0], own[0], own[1]) if own else self.story.labels.label(index)

    def _result(self, index: int) -> str:
        story, call = self.story, self.story.calls[index]
        if (
            call.returned is None
            or story.captions.has_no_value(index)
            or story.subject.labels(index)
        ):
            return ""
        return shorten_value(call.returned.brief, LONGEST_RESULT)


@lru_cache(1024)
def _cut(text: str, width: float) -> str:
    return fit(text, width - APART, NODE)


def _dots(room: float, pitch: float) -> Tier:
    size = max(1.0, min(LARGEST_DOT, room + APART / 2, pitch / 2))
    return Tier(size, max(size, min(LARGEST_DOT, pitch) / 2), None)
