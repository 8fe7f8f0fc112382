"""The lines of text in which a run may tell its moves, each with the step that made it."""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import islice, pairwise
from typing import Any, NamedTuple

from hanoi_edu.tracing import Snapshot, Trace, describe
from hanoi_edu.tracing.introspection import classify, fields_of

MOST_PARTS, ROOM = 8, 800  # values and characters in one move
MOST_REPEATS = 5_000  # parts that are read again, because several lists share them

Kept = Mapping[int, Any]  # real lists, by their ids


class TextLine(NamedTuple):
    text: str
    step: int


def printed_lines(run: Trace, most: int | None) -> list[TextLine]:
    """What the run printed. A line that one call prints in several pieces is put together."""
    lines: list[TextLine] = []
    for step, text in islice(run.printed.items(), most):
        pieces = text.splitlines(keepends=True)
        if lines and pieces and _carries_on(run, lines[-1], step):
            pieces[0] = lines.pop().text + pieces[0]
        lines += [TextLine(piece, step) for piece in pieces]
    return lines[:most]


def _carries_on(run: Trace, line: TextLine, step: int) -> bool:
    if line.text.endswith("\n") or line.step < 0:
        return False
    between = run.steps[line.step : step + 1]
    return all(one.call == other.call and one.line < other.line for one, other in pairwise(between))


def returned_lines(run: Trace, most: int | None) -> list[TextLine]:
    """What the run returned or yielded."""
    is_a_sequence = classify(type(run.result))[0] in ("list", "tuple")
    items = _parts_of(run.result)[:most] if is_a_sequence else [run.result]
    if len(items) > 1 and _are_letters(items):
        items = [items]
    lines = lines_in(items)[:most]
    if not lines:
        return []
    steps = _yield_steps(run) or growth_of_result(run) or _return_steps(run, items)
    if len(steps) < len(items):
        steps = [len(run.steps) - 1] * len(items)
    return [TextLine(text, steps[place]) for text, place in lines]


def listed_lines(run: Trace, most: int | None, kept: Kept | None) -> list[TextLine]:
    """What the calls add to a list that they share.

    Snapshots of long lists are cut, so a check passes the lists themselves as `kept`.
    """
    longest: list[TextLine] = []
    for identity, snapshots in _shared_lists(run).items():
        (_, first), (_, last) = snapshots[0], snapshots[-1]
        steps = _growth(snapshots)[:most]
        if len(steps) > len(longest) and (last.whole if kept is None else identity in kept):
            items = _parts_of(last.rebuild() if kept is None else kept[identity])
            lines = lines_in(items[first.size :][: len(steps)])
            longest = [TextLine(text, steps[place]) for text, place in lines] or longest
    return longest


def lines_in(items: Sequence[Any]) -> list[TextLine]:
    """The lines in these items, each with its item's place in place of a step.

    A move may be a sentence, a pair, a dict or an object, inside any number of lists. Data that
    holds itself, or that is mostly the same parts over and over, has no lines.
    """
    lines, repeats = [], 0
    known: dict[int, str | list[Any]] = {}  # by id, the line that a value is, or its parts
    waiting = [(item, place, 0) for place, item in enumerate(items)][::-1]
    while waiting:
        value, place, depth = waiting.pop()
        is_repeat = id(value) in known
        if not is_repeat:
            known[id(value)] = _line_or_parts(value)
        found = known[id(value)]
        if isinstance(found, str):
            lines.append(TextLine(found, place))
            continue
        repeats += len(found) if is_repeat else 0
        if repeats > MOST_REPEATS or depth > len(known):  # Only a cycle leads so deep.
            return []
        waiting += [(part, place, depth + 1) for part in reversed(found)]
    return lines


def _line_or_parts(value: Any) -> str | list[Any]:
    """A few plain values, such as ("A", "C"), are one line. Sentences are a line each."""
    if isinstance(value, str):
        texts = str.splitlines(value)
        return texts[0] if len(texts) == 1 else texts
    parts = _parts_of(value)
    if len(parts) > MOST_PARTS and _are_letters(parts):
        return " ".join(parts)
    if len(parts) > MOST_PARTS or any(classify(type(part))[0] != "value" for part in parts):
        return parts
    if all(type(part) is str and part.count(" ") > 1 for part in parts):
        return parts
    is_list = classify(type(value))[0] == "list"  # With its brackets, it could pass for a pile.
    return " ".join(map(describe, parts)) if is_list else describe(value, ROOM)


def _are_letters(parts: list[Any]) -> bool:
    """Whether they are as in ["A", "B", "A", "C"], which is read as one line."""
    return all(type(part) is str and len(part) == 1 for part in parts)


def _parts_of(value: Any) -> list[Any]:
    """What a list, tuple, dict or object holds. None of the learner's methods is run."""
    kind, base = classify(type(value))
    if kind == "object":
        return list(fields_of(value).values())
    if kind == "dict":
        return list(base.values(value))
    return list(base.__iter__(value)) if base in (list, tuple, deque) else []


def _yield_steps(run: Trace) -> list[int]:
    """The step that first yielded each value, which each generator in turn then passed up."""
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
    steps = _growth(_shared_lists(run).get(returned.identity, [])) if returned else []
    return steps if returned and len(steps) == returned.size else []


def _shared_lists(run: Trace) -> dict[int, list[tuple[int, Snapshot]]]:
    """Each state of each shared list, with the step at which it was first seen."""
    states: dict[int, list[tuple[int, Snapshot]]] = defaultdict(list)
    before = None
    for index, step in enumerate(run.steps):
        for _, value in step.shared if step.shared is not before else ():
            has_fields = value.kind in ("object", "dict") and value.size <= MOST_PARTS
            for part in (value, *value.items) if has_fields else (value,):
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
    """Find each call's list within its caller's. The items between are the caller's own."""
    if not run.calls:
        return []
    texts, steps = list(map(describe, items)), [run.calls[0].last_step or 0] * len(items)
    unclaimed = {0: (0, len(items))}  # for each call, the part of its list that is still to search
    for index, call in enumerate(run.calls):
        part = call.returned
        if call.parent in unclaimed and part and part.kind in ("list", "tuple") and part.items:
            position, end = unclaimed[call.parent]
            with suppress(ValueError):  # Its caller did not keep its list.
                start = texts.index(part.items[0].text, position, max(end - part.size + 1, 0))
                steps[position:start] = [call.first_step - 1] * (start - position)
                steps[start : start + part.size] = [call.last_step or 0] * part.size
                unclaimed[index] = start, start + part.size
                unclaimed[call.parent] = start + part.size, end
    return steps
