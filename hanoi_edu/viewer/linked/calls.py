"""Says, for each moment, how the calls on each node stand and which variables point where."""

from collections import defaultdict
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
    is_same_function = story.calls[call.parent].code is call.code
    return own if own or is_same_function and len(callers & story.nodes.keys()) > 1 else given[:1]


def time_of(moment: "Moment", story: "Story") -> int:
    steps = story.run.steps
    return steps[moment.index].time if moment.index < len(steps) else story.run.end_time


def pointers(moment: "Moment", story: "Story") -> dict[int, str]:
    """For each node that the running call's variables refer to, their names."""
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
    names = defaultdict(list)
    for name, value in values.items():
        if value and value.identity in nodes:
            names[value.identity].append(name)
        elif value and value.kind == "object":  # such as a LinkedList, with its `head`
            for field, inner in fields_in(nodes.objects[value.identity].at(time)).items():
                if inner.identity in nodes:
                    names[inner.identity].append(f"{name}.{field}")
    return {node: ", ".join(each) for node, each in names.items()}
