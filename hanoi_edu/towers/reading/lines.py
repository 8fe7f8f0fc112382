"""The lines of text in which a run may tell its moves, each with the step that made it."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import islice, pairwise
from typing import Any, NamedTuple

from hanoi_edu.exercises import children_in
from hanoi_edu.tracing import Snapshot, Trace, classify, describe, fields_of, take

MOST_LINES, MOST_LINES_OF_A_RUNAWAY = 20_000, 100
DEEPEST = 70  # lists within lists
ROOM = 200  # characters for one move


class TextLine(NamedTuple):
    text: str
    step: int


def printed_lines(run: Trace) -> list[TextLine]:
    """A line that one call prints in several pieces is put together."""
    lines: list[TextLine] = []
    for step, text in islice(run.printed.items(), _most_lines(run)):
        pieces = text.splitlines(keepends=True)
        if lines and pieces and _carries_on(run, lines[-1], step):
            pieces[0] = lines.pop().text + pieces[0]
        lines += [TextLine(piece, step) for piece in pieces]
    return lines[: _most_lines(run)]


def _carries_on(run: Trace, line: TextLine, step: int) -> bool:
    if line.text.endswith("\n") or line.step < 0:
        return False
    between = run.steps[line.step : step + 1]
    return all(one.call == other.call and one.line < other.line for one, other in pairwise(between))


def returned_lines(run: Trace) -> list[TextLine]:
    if not isinstance(run.result, list) or _is_one_line(run.result, depth=0):
        return lines_in(run.result, len(run.steps) - 1)[: _most_lines(run)]
    items = run.result[: _most_lines(run)]
    steps = _yield_steps(run) or growth_of_result(run) or _return_steps(run, items)
    if len(steps) < len(items):
        steps = [len(run.steps) - 1] * len(items)
    return _item_lines(items, steps)


def listed_lines(run: Trace, kept: Mapping[int, list[Any]] | None) -> list[TextLine]:
    """What the calls add to a list that they share.

    Snapshots of long lists are cut, so a check passes the lists themselves as `kept`, by their ids.
    """
    longest: list[TextLine] = []
    for identity, snapshots in _shared_lists(run).items():
        (_, first), (_, last) = snapshots[0], snapshots[-1]
        steps = _growth(snapshots)
        if len(steps) > len(longest) and (last.whole if kept is None else identity in kept):
            items = last.rebuild() if kept is None else kept[identity]
            longest = _item_lines(list(items)[first.size :], steps) or longest
    return longest[: _most_lines(run)]


def lines_in(value: Any, step: int, depth: int = 0) -> list[TextLine]:
    """A move may be a sentence, a pair, a dict or an object, inside any number of lists."""
    if isinstance(value, str):
        return [TextLine(text, step) for text in value.splitlines()]
    kind, _ = classify(type(value))
    if kind in ("value", "opaque", "set") or depth > DEEPEST:
        return []
    parts = fields_of(value) if kind == "object" else value
    parts = list(islice(parts.values() if isinstance(parts, dict) else parts, MOST_LINES))
    if not _is_one_line(parts, depth if kind == "list" else 1):
        return [line for part in parts for line in lines_in(part, step, depth + 1)]
    if kind == "list":
        return [TextLine(" ".join(map(describe, parts)), step)]
    return [TextLine(describe(value, ROOM), step)]


def _is_one_line(parts: list[Any], depth: int) -> bool:
    """("A", "C") is one line. The outermost list is one only if it is as flat as ["A", "C"]."""
    if not parts or any(classify(type(part))[0] != "value" for part in parts):
        return False
    return depth > 0 or all(isinstance(part, str) and len(part) == 1 for part in parts)


def _item_lines(items: list[Any], steps: list[int]) -> list[TextLine]:
    pairs = zip(items, steps, strict=False)
    return [line for item, step in pairs for line in lines_in(item, step, depth=1)]


def _most_lines(run: Trace) -> int:
    return MOST_LINES_OF_A_RUNAWAY if run.stopped else MOST_LINES


def _yield_steps(run: Trace) -> list[int]:
    """A value is passed up unchanged by each generator in turn. The first to yield it made it."""
    outermost = min((run.steps[step].call for step in run.yields), default=None)
    steps, origin, before = [], 0, None
    for step, value in run.yields.items():
        if value is not before:
            origin = step
        before = value
        if run.steps[step].call == outermost:
            steps.append(origin)
            before = None
    return steps


def growth_of_result(run: Trace) -> list[int]:
    """The step that added each item, if the result is one list that all the calls add to."""
    returned = run.calls[0].returned if run.calls else None
    snapshots = _shared_lists(run).get(returned.identity, []) if returned else []
    steps = _growth(snapshots)
    return steps if returned and len(steps) == returned.size else []


def _shared_lists(run: Trace) -> dict[int, list[tuple[int, Snapshot]]]:
    """Each state of each shared list, with the step at which it was first seen."""
    states: dict[int, list[tuple[int, Snapshot]]] = defaultdict(list)
    before = None
    for index, step in enumerate(run.steps):
        for _, value in step.shared if step.shared is not before else ():
            fields = value.items if value.kind in ("object", "dict") else ()
            for part in (value, *fields):
                if part.kind == "list":
                    states[part.identity].append((index, part))
        before = step.shared
    return states


def _growth(snapshots: list[tuple[int, Snapshot]]) -> list[int]:
    """The step at which each item was added. A list that ever shrinks is no log, and has none."""
    steps = []
    for (_, before), (step, after) in pairwise(snapshots):
        if after.size < before.size:
            return []
        steps += [step] * (after.size - before.size)
    return steps


def _return_steps(run: Trace, items: list[Any]) -> list[int]:
    """Find each inner call's list within its caller's. The items between are the caller's own."""
    children, steps = children_in(run), [len(run.steps) - 1] * len(items)
    waiting = [(0, 0, len(items))] if run.calls else []
    for index, position, end in waiting:
        step = run.calls[index].last_step or 0
        for child in children[index]:
            call = run.calls[child]
            start = _start_of(call.returned, items, position, end)
            if start is not None and call.returned:
                steps[position:start] = [call.first_step - 1] * (start - position)
                position = start + call.returned.size
                waiting.append((child, start, position))
        steps[position:end] = [step] * (end - position)
    return steps


def _start_of(part: Snapshot | None, items: list[Any], position: int, end: int) -> int | None:
    if part is None or part.kind != "list" or not part.items:
        return None
    places = range(position, end - part.size + 1)
    return next((at for at in places if take(items[at]).content == part.items[0].content), None)
