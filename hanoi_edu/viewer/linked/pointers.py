"""Finds the nodes that a call works on, and the variables that point at each node."""

import ast
from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING

from hanoi_edu.tracing import Call, Snapshot
from hanoi_edu.viewer.linked.nodes import fields_in

if TYPE_CHECKING:
    from hanoi_edu.viewer.story import Moment, Story


def nodes_of(index: int, story: "Story") -> set[int]:
    """Return the nodes that a call works on: those that it is given and does not just hand on."""

    def nodes_by_place(call: Call) -> set[tuple[int, int]]:
        pairs = enumerate(value.identity for value in call.given)
        return {(place, node) for place, node in pairs if node in story.nodes}

    call = story.calls[index]
    given = nodes_by_place(call)
    caller = [] if call.parent is None else [story.calls[call.parent]]
    made = [story.calls[inner] for inner in story.outline.children.get(index, ())]
    # A base case hands nothing on, so there it is what its caller handed on that tells.
    alike = [it for it in made if it.code is call.code]
    alike = alike or [it for it in caller if it.code is call.code]
    if made and not alike:  # A wrapper leaves a node to the recursion that it starts there.
        return {node for _, node in given} - {node for it in made for _, node in nodes_by_place(it)}
    handed_on = given.intersection(*map(nodes_by_place, alike)) if alike else set()
    own, every = {node for _, node in given - handed_on}, {node for _, node in given}
    # In reverse(node.next, node), the second argument was the caller's to work on.
    callers = {node for it in caller for _, node in nodes_by_place(it) - given}
    return own - callers or own or (every if len(every) == 1 else set())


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
        top = run.calls[0]
        holders = zip(top.parameters, top.after, strict=True)
        values |= {name: value for name, value in holders if value.identity not in nodes}
        values["result"] = top.returned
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
