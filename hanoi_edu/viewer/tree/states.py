"""Chooses the look of each box once its call has ended, and draws the key to those looks."""

from collections.abc import Iterable

from hanoi_edu.scene.marks import Box, rounded
from hanoi_edu.scene.scene import Scene
from hanoi_edu.scene.style import (
    DONE,
    FAILED,
    GREEN,
    NOT_YET,
    PURPLE,
    QUIET,
    RUNNING,
    WAITING,
    Look,
    measure,
)
from hanoi_edu.tracing import Snapshot
from hanoi_edu.viewer.story import Story

REPEATED = Look("#ebe0f7", PURPLE, 3)
CACHED = Look("#dcf2ea", GREEN, 3, (2, 3))
WRONG = FAILED._replace(dashes=())
NAMES = {REPEATED: "a repeat", CACHED: "from the cache", WRONG: "✕ wrong"}
RADIUS = 14  # A wrong call has square corners instead, so that its shape tells too.
SWATCH, SWATCH_GAP, ENTRY_GAP, ROW = 16, 7, 14, 24

Entry = tuple[str, Look]


def final_looks(story: Story) -> dict[int, Look]:
    """Return the look that each call has once it has returned."""
    looks = dict.fromkeys(story.told, DONE)
    if not story.options.judged and not story.subject.events:
        looks |= dict.fromkeys(_repeats(story), REPEATED)
    for index in story.told:
        if story.outline.is_cached(index):
            looks[index] = CACHED
        elif story.options.judged.get(index) is False:
            looks[index] = WRONG
    return looks


def _repeats(story: Story) -> list[int]:
    """Calls that give an answer which a call with the same arguments had already given."""
    finished: dict[object, tuple[int, list[Snapshot]]] = {}
    repeats = []
    for index in story.told:
        call = story.calls[index]
        if call.returned is None or story.captions.has_no_value(index):
            continue
        shared = story.labels.family(call).shared
        own = [v for name, v in zip(call.parameters, call.given, strict=True) if name not in shared]
        values = [*own, call.returned]
        if own and all(value.whole for value in values):
            # Texts are quick to compare, so they sort out the calls whose contents might be equal.
            first, earlier = finished.setdefault(
                (id(call.code), *(value.text for value in values)), (index, values)
            )
            is_equal = first != index and _contents(earlier) == _contents(values)
            if is_equal and _is_the_same_problem(story, first, index):
                repeats.append(index)
    return repeats


def _contents(values: Iterable[Snapshot]) -> list[object]:
    return [value.content for value in values]


def _is_the_same_problem(story: Story, first: int, again: int) -> bool:
    """With other shared data it is another problem, unless that data is a memo that answers it."""
    calls, steps, children = story.calls, story.run.steps, story.outline.children
    if (calls[first].last_step or 0) > calls[again].first_step:
        return False
    data = [_contents(v for _, v in steps[calls[i].first_step].shared) for i in (first, again)]
    return data[0] == data[1] or (first in children and again not in children)


def legend_entries(story: Story, looks: dict[int, Look], steps: bool) -> list[Entry]:
    """List the looks and signs that the tree uses. A still has no `steps`, and so fewer."""
    entries = [("not yet", NOT_YET), ("waiting", WAITING), ("running", RUNNING)] if steps else []
    others = [(name, look) for look, name in NAMES.items() if look in looks.values()]
    ends = (story.calls[index].last_step for index in story.told)
    if any(end and end <= story.last_told and story.run.steps[end].kind == "raise" for end in ends):
        others.append(("failed", FAILED))
    if True in story.options.judged.values():
        others.insert(0, ("✓ right for its arguments", DONE))
    if story.options.blank or not (entries or others):
        return []
    return [*entries, ("done", DONE), *others]


def draw_legend(scene: Scene, box: Box, entries: list[Entry], beside: Box) -> Box:
    """Draw it beside the title, or failing that below the tree, and return the room left."""
    if _length(entries) <= beside.width:
        _draw_row(scene, entries, beside.right - _length(entries), beside.centre[1])
        return box
    rows: list[list[Entry]] = []
    for entry in entries:
        if not rows or _length([*rows[-1], entry]) > box.width:
            rows.append([])
        rows[-1].append(entry)
    left = box.inset(bottom=ROW * len(rows) + SWATCH_GAP)
    for number, row in enumerate(rows):
        y = left.bottom + SWATCH_GAP + ROW * (number + 0.5)
        _draw_row(scene, row, box.centre[0] - _length(row) / 2, y)
    return left


def _draw_row(scene: Scene, entries: list[Entry], x: float, y: float) -> None:
    for name, look in entries:
        scene.add(
            (x + SWATCH / 2, y), rounded(SWATCH, SWATCH, 0 if look == WRONG else RADIUS), look=look
        )
        scene.write((x + SWATCH + SWATCH_GAP, y), name, look=QUIET)
        x += _length([(name, look)]) + ENTRY_GAP


def _length(entries: list[Entry]) -> float:
    return sum(SWATCH + SWATCH_GAP + measure(name) + ENTRY_GAP for name, _ in entries) - ENTRY_GAP
