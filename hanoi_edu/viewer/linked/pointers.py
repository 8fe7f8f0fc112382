"""Finds the nodes that a call works on, and the variables that point at each node."""

import ast
from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING

from hanoi_edu.tracing import Call, Snapshot
from hanoi_edu.viewer.linked.nodes import fields_in

if TYPE_CHECKING:
    from hanoi_edu.viewer.story import Moment, Story


def nodes_of(call: Call, story: "Story") -> list[int]:
    """The nodes that a call works on: those among its arguments that its caller was not given."""
    given = [value.identity for value in call.given if value.identity in story.nodes]
    if call.parent is None or not given:
        return given
    callers = {value.identity for value in story.calls[call.parent].given}
    own = [node for node in given if node not in callers]
    # Of several nodes that are only handed on, there is no telling which one it works on.
    is_same_function = story.calls[call.parent].code is call.code
    return own if own or is_same_function and len(callers & story.nodes.keys()) > 1 else given[:1]


def time_of(moment: "Moment", story: "Story") -> int:
    steps = story.run.steps
    return steps[moment.index].time if moment.index < len(steps) else story.run.end_time


def pointers(moment: "Moment", story: "Story") -> dict[tuple[int, Hashable], str]:
    """The names of the running call's variables, by the node, or its cell, that each points at."""
    nodes, run, time = story.nodes, story.run, time_of(moment, story)
    step = run.steps[min(moment.index, len(run.steps) - 1)]
    values: dict[str, Snapshot | None] = {
        name: value for name, value in step.shared if name not in run.owners
    }
    if not moment.frames:
        values["result"] = run.calls[0].returned
    else:
        frame = moment.frames[-1]
        values |= dict(frame.variables)
        if frame.kind == "return":
            values["returns"] = story.calls[frame.call].returned
    names: dict[tuple[int, Hashable], list[str]] = defaultdict(list)
    for name, value in values.items():
        if value and value.identity in nodes:
            names[value.identity, None].append(name)
        elif value and value.kind == "object":  # such as a LinkedList, with its `head`
            for field, inner in fields_in(nodes.objects[value.identity].at(time)).items():
                if inner.identity in nodes:
                    names[inner.identity, None].append(f"{name}.{field}")
    for name, node, field in _empty_fields_given(moment, story):
        now = fields_in(nodes[node].at(time)).get(field)
        if now and now.text == "None" and values.get(name) is now:
            names[node, (field, None)].append(f"{name}=None")
    return {place: ", ".join(each) for place, each in names.items()}


def _empty_fields_given(moment: "Moment", story: "Story") -> Iterator[tuple[str, int, str]]:
    """For a call such as height(tree.left) that got None: the parameter, the node and the field."""
    if len(moment.frames) > 1 and "None" in (call := story.calls[moment.frames[-1].call]).args:
        variables, written = dict(moment.frames[-2].variables), story.pending.as_written(call)
        for name, argument in zip(call.parameters[::-1], written[::-1], strict=False):
            match argument:
                case ast.Attribute(ast.Name(owner), field) if owner in variables:
                    if variables[owner].identity in story.nodes:
                        yield name, variables[owner].identity, field
