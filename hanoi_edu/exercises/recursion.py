"""Facts about a run's calls: which recursed, where they were made, and whose they are."""

import inspect
from types import CodeType

from hanoi_edu.exercises.verdict import Verdict, cannot_tell, lines
from hanoi_edu.tracing import Call, Trace


def recursing(run: Trace) -> set[CodeType]:
    """The code of each function that called itself, directly or through others."""
    return {call.code for call in run.recursive_calls}


def is_generator(call: Call) -> bool:
    return bool(call.code.co_flags & inspect.CO_GENERATOR)


def line_of(run: Trace, call: Call) -> int:
    """The line of its caller on which a call was made."""
    return run.steps[call.first_step - 1].line


def outsiders(run: Trace) -> list[Call]:
    """The top function's calls to functions from other cells, unless those call it back."""
    inner = [(run.calls[call.parent], call) for call in run.calls if call.parent is not None]
    top = run.calls[0].code if inner else None
    call_back = {caller.code for caller, call in inner if call.code is top}
    return [
        call
        for caller, call in inner
        if caller.code is top
        and call.code.co_filename != caller.code.co_filename
        and call.code not in call_back
    ]


def borrowing(run: Trace, call: Call) -> Verdict:
    """The verdict on a call that leaves the job to another function, such as the lesson's own."""
    top = run.calls[0]
    fact = f"Line {line_of(run, call)} hands the work to `{call.name}`, from another cell."
    if call.parent == 0 and call.args == top.args:
        advice = f"If you wrote `{call.name}` yourself, check it by its own name. If not, can"
        return cannot_tell(fact, f"{advice} `{top.name}` do without it?")
    return Verdict("unsolved", lines(fact, f"Can `{top.name}` do it without that function?"))
