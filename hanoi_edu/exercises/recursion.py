"""Facts about a run's calls: which recursed, where they were made, and whose they are."""

import ast
import inspect
from types import CodeType

from hanoi_edu.exercises.syntax import Syntax
from hanoi_edu.exercises.verdict import Verdict
from hanoi_edu.tracing import Call, Trace


def recursive_calls(run: Trace) -> list[Call]:
    """The calls of a function that was already on the stack, with those that a cache answered."""
    on_the_stack: list[frozenset[CodeType]] = []
    for call in run.calls:
        below = frozenset() if call.parent is None else on_the_stack[call.parent]
        on_the_stack.append(below if call.code in below else below | {call.code})
    inner = [(call, call.parent) for call in (*run.calls, *run.cache_hits)]
    return [call for call, at in inner if at is not None and call.code in on_the_stack[at]]


def recursing(run: Trace) -> set[CodeType]:
    return {call.code for call in recursive_calls(run)}


def is_generator(call: Call) -> bool:
    return bool(call.code.co_flags & inspect.CO_GENERATOR)


def line_of(run: Trace, call: Call) -> int:
    """The line on which an inner call was made."""
    return run.steps[call.first_step - 1].line


def sites_of(run: Trace, call: Call) -> tuple[Syntax, list[ast.Call]]:
    """The source of an inner call's caller, and the places in it that may have made the call."""
    source = Syntax(run.calls[call.parent or 0].code)
    return source, source.sites(call.name, line_of(run, call))


def is_dropped(run: Trace, call: Call) -> bool:
    source, sites = sites_of(run, call)
    return bool(sites) and all(map(source.dropped_in, sites))


def has_news(call: Call) -> bool:
    """Whether it returned something that its caller does not already hold."""
    if call.returned is None or call.result == "None":
        return False
    return call.returned.frozen or call.returned not in call.after


def outsiders(run: Trace) -> list[int]:
    """The top function's calls to functions from other cells, unless those call it back."""
    if not run.calls:
        return []
    top = run.calls[0].code
    inner = [(at, call) for at, call in enumerate(run.calls) if call.parent is not None]
    call_back = {run.calls[call.parent or 0].code for _, call in inner if call.code is top}
    return [
        index
        for index, call in inner
        if run.calls[call.parent or 0].code is top
        and call.code.co_filename != top.co_filename
        and call.code not in call_back
    ]


def borrowing(run: Trace, index: int) -> Verdict:
    """A lesson's own solver is already defined, and a call to it would hide any fault."""
    top, call = run.calls[0], run.calls[index]
    fact = f"Line {line_of(run, call)} hands the work to `{call.name}`, from another cell."
    if call.parent == 0 and call.args == top.args:
        advice = f"If you wrote `{call.name}` yourself, check it by its own name. If not, can"
        return Verdict("unsolved", f"{fact}\n{advice} `{top.name}` do without it?", waiting=True)
    return Verdict("unsolved", f"{fact}\nCan `{top.name}` do it without that function?")


def borrowed(run: Trace) -> Verdict | None:
    """The verdict if the top call hands its own arguments to a function from another cell."""
    same = [index for index in outsiders(run) if run.calls[index].args == run.calls[0].args]
    return borrowing(run, same[0]) if same else None
