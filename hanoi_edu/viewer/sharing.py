"""Which lists, dicts and objects a run's calls really share, and what they hold at each step."""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from hanoi_edu.tracing import Snapshot, Trace
from hanoi_edu.viewer.labels import RECEIVERS, Labels
from hanoi_edu.viewer.linked.nodes import Nodes
from hanoi_edu.viewer.outline import Outline


class SharedValue(NamedTuple):
    title: str
    history: dict[int, Snapshot | None]  # by the step at which it appears, changes or goes
    name: str = ""  # of the variable, if it is the same thing in every call

    @property
    def states(self) -> list[Snapshot]:
        return list(dict.fromkeys(now for now in self.history.values() if now))


def shared_values(run: Trace, outline: Outline, labels: Labels, nodes: Nodes) -> list[SharedValue]:
    """Containers and objects that more than one call uses, and numbers that calls change."""
    found: list[SharedValue] = []
    on_show: set[tuple[int, int]] = set()
    histories = _histories(run)
    titles = {name: _title(name, run, outline, labels, histories[name]) for name in histories}
    # One list may have several names. A name that holds in every call goes first.
    for name in sorted(histories, key=lambda name: titles[name] != name):
        history, title = histories[name], titles[name]
        values = [value for value in history.values() if value]
        things = {(id(value), value.identity) for value in values}
        is_ever_changed = any(old and new for old, new in pairwise(history.values()))
        is_constant_scalar = values[0].kind in ("value", "opaque") and not is_ever_changed
        if title is None or is_constant_scalar or (things <= on_show and not values[0].frozen):
            continue
        on_show |= things
        if _is_drawn_as_boxes(history, nodes):
            continue
        if title in RECEIVERS and values[0].kind == "object":
            found += [
                it for it in _fields(title, history) if not _is_drawn_as_boxes(it.history, nodes)
            ]
        elif title == name and name not in run.owners and _is_hidden(name, run, outline):
            found.append(SharedValue(f"the outer {name}", history))
        else:
            found.append(SharedValue(title, history, name if title == name else ""))
    return found


def _is_hidden(name: str, run: Trace, outline: Outline) -> bool:
    """Whether a call on show ever has a variable of its own by this name, with another value."""
    for step in run.steps:
        for own, value in step.variables if step.call in outline.members else ():
            if own == name and dict(step.shared).get(name, value).identity != value.identity:
                return True
    return False


def _is_drawn_as_boxes(history: dict[int, Snapshot | None], nodes: Nodes) -> bool:
    values = [value for value in history.values() if value and value.text != "None"]
    return bool(values) and all(value.identity in nodes for value in values)


def _histories(run: Trace) -> dict[str, dict[int, Snapshot | None]]:
    histories: dict[str, dict[int, Snapshot | None]] = defaultdict(dict)
    if not any(step.shared for step in run.steps):
        return {}
    closures = {name for call in run.calls for name in call.code.co_freevars}
    closures &= {name for step in run.steps for name, _ in step.shared}
    present: dict[str, Snapshot] = {}
    for index, step in enumerate(run.steps):
        now = dict(step.shared)
        for name, value in step.variables:  # An outer function holds them before and afterwards.
            if name in closures and name in run.calls[step.call].code.co_cellvars:
                now.setdefault(name, value)
        if now != present:
            for name in present | now:
                if now.get(name) is not present.get(name):
                    histories[name][index] = now.get(name)
            present = now
    return histories


def _title(
    name: str, run: Trace, outline: Outline, labels: Labels, history: dict[int, Snapshot | None]
) -> str | None:
    """None for an argument that is only its own call's business."""
    code = run.owners.get(name)
    if code is None or name in _closure_variables(outline):
        return name
    family = labels.families.get(id(code))
    if family is None:
        return None
    parameter = name.split()[0]
    values = {value for value in history.values() if value}
    changes = len({value.identity for value in values}) < len(values)
    is_alone = len(outline.families[id(code)]) == 1
    if parameter in family.shared or (is_alone and changes):
        first = run.owners.get(parameter, code)  # the function that had this name first
        return name if first is not code and id(first) in labels.families else parameter
    return f"the first call's {parameter}" if changes else None


def _closure_variables(outline: Outline) -> set[str]:
    codes = [outline.calls[members[0]].code for members in outline.families.values()]
    return {name for code in codes for name in code.co_freevars}


def _fields(owner: str, history: dict[int, Snapshot | None]) -> list[SharedValue]:
    names = dict.fromkeys(name for value in history.values() if value for name in value.keys)
    fields: dict[str, dict[int, Snapshot | None]] = {name: {} for name in names}
    for index, value in history.items():
        now = dict(zip(value.keys, value.items, strict=True)) if value else {}
        for name in names:
            fields[name][index] = now.get(name)
    return [SharedValue(f"{owner}.{name}", fields[name], owner) for name in names]
