"""Slips with a list that several calls share."""

import ast
from collections.abc import Iterator

from hanoi_edu.exercises.equality import alike
from hanoi_edu.exercises.outcome import Outcome, changed_wrongly
from hanoi_edu.exercises.syntax import SHRINKING, Syntax, grown_names, last_name
from hanoi_edu.exercises.wording.fault import Fault

COPYING = ("list", "tuple", "copy", "join")


def keeps_no_copy(fault: Fault) -> str | None:
    """A shared list is kept as an answer, and then goes on changing."""
    if fault.aspect == "printing":
        return None
    for source in filter(_recurses, fault.sources):
        changed = grown_names(source.nodes)
        for kept in _kept_as_they_are(source):
            if kept.id in changed and _is_shared(source, kept.id) and _is_undone(source, kept.id):
                return (
                    f"Line {kept.lineno} keeps `{kept.id}` itself, and line {changed[kept.id]} "
                    f"changes that same list. What would keep a copy of it, as it is now?"
                )
    if _holds_a_list_twice(fault.found) and not _holds_a_list_twice(fault.wanted):
        return (
            "It holds the very same list more than once, so a change to one shows in all. "
            "Where does that list need to be copied?"
        )
    return None


def takes_nothing_back(fault: Fault) -> str | None:
    return only_grows(fault.sources)


def only_grows(sources: list[Syntax]) -> str | None:
    """A recursion adds to a list which it shares, uses it, and never takes anything off."""
    for source in filter(_recurses, sources):
        for name, line in grown_names(source.calls_to("append", "add")).items():
            if _is_shared(source, name) and _is_used(source, name) and not _is_undone(source, name):
                return (
                    f"Line {line} adds to `{name}`, which the calls share, and no line of "
                    f"`{source.name}` takes anything off it. What should it hold for the next try?"
                )
    return None


def changes_an_argument(fault: Fault) -> str | None:
    if fault.aspect != "arguments":
        return None
    place = changed_wrongly(fault.exercise, fault.found, fault.wanted) or 0
    before = fault.wanted.given[place]
    if alike(fault.wanted.after[place], before):
        return "Its caller shares that value. Could the call undo its change, or work on a copy?"
    if alike(fault.found.after[place], before):
        return "That value is just as it came. Which line should change it in place?"
    return None


def _recurses(source: Syntax) -> bool:
    return bool(source.self_calls)


def _kept_as_they_are(source: Syntax) -> Iterator[ast.Name]:
    """As `chosen` is by `found.append(chosen)`, `return [chosen]` and `yield chosen`."""
    for node in source.nodes:
        match node:
            case ast.Call(ast.Attribute(attr="append"), [ast.Name() as name]):
                yield name
            case ast.List([ast.Name() as name]) | ast.Yield(ast.Name() as name):
                yield name


def _holds_a_list_twice(outcome: Outcome) -> bool:
    for value in (outcome.result, *outcome.after):
        if isinstance(value, list):
            lists = [id(item) for item in value if isinstance(item, list)]
            if len(set(lists)) < len(lists):
                return True
    return False


def _is_shared(source: Syntax, name: str) -> bool:
    """The function never makes its own, and hands on no copy."""
    names = [node for node in source.nodes if isinstance(node, ast.Name) and node.id == name]
    if any(isinstance(node.ctx, ast.Store) for node in names):
        return False
    passed = [arg for call in source.self_calls for arg in call.args]
    return name not in source.parameters or any(arg in names for arg in passed)


def _is_used(source: Syntax, name: str) -> bool:
    """It is copied or printed as one answer of many. A list that only collects them is not."""
    uses = []
    for call in source.calls_to("print", *COPYING):
        uses += [*call.args, getattr(call.func, "value", call)]
    return source.slices(name) or name in map(last_name, uses)


def _is_undone(source: Syntax, name: str) -> bool:
    shrunk = [getattr(call.func, "value", call) for call in source.calls_to(*SHRINKING)]
    items = [node for node in source.nodes if isinstance(node, ast.Subscript)]
    shrunk += [node for node in items if not isinstance(node.ctx, ast.Load)]
    return name in map(last_name, shrunk)
