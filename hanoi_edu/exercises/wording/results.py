"""Slips in what a call returns."""

import ast
from collections.abc import Iterator
from typing import Any

from hanoi_edu.exercises.recursion import has_news, is_generator, line_of, recursive_calls, sites_of
from hanoi_edu.exercises.wording.fault import Fault
from hanoi_edu.tracing import Call, Trace, source_line

MOST_CALLS_SEARCHED = 80
GENERATOR_DROPPED = (
    "The inner call on line {line} never runs: calling a generator only sets it up. "
    "How can its values be passed on?"
)
KINDS = {
    bool: "True or False",
    int: "a number",
    float: "a number",
    str: "text",
    list: "a list",
    tuple: "a tuple",
    set: "a set",
    dict: "a dictionary",
}


def returns_too_soon(fault: Fault) -> str | None:
    line = fault.lines_run[-1]
    if fault.source.hides_lines(line):
        return (
            f"The `return` on line {line} ends the call, so the lines just below it never run. "
            "When should the call end?"
        )
    return None


def drops_a_generator(fault: Fault) -> str | None:
    if is_generator(fault.call) and not fault.recursed:
        for site in filter(fault.source.dropped_in, fault.source.self_calls):
            if site.lineno in fault.lines_run:
                return GENERATOR_DROPPED.format(line=site.lineno)
    return None


def drops_a_result(fault: Fault) -> str | None:
    if fault.aspect != "result":
        return None
    calls = fault.inner if fault.is_culprit else recursive_calls(fault.run)
    for call in filter(has_news, calls[:MOST_CALLS_SEARCHED]):
        if words := _tell_dropped(fault.run, call):
            return words
    return None


def _tell_dropped(run: Trace, call: Call) -> str | None:
    source, sites = sites_of(run, call)
    statements = [source.dropped_in(site) for site in sites]
    if not statements or not all(statements):
        return None
    line, question = line_of(run, call), "What should happen to it?"
    match statements[0]:
        case ast.Assign([ast.Name(id=name)]):
            return f"Line {line} gives `{name}` a value, and nothing uses `{name}`. {question}"
        case ast.Expr(value) if value not in sites:
            return f"Line {line} works out a value, and nothing keeps or returns it. {question}"
    return f"On line {line}, `{call}` returned `{call.result}`, and nothing uses that. {question}"


def returns_none(fault: Fault) -> str | None:
    if not fault.forgot_its_result or not isinstance(fault.source.definition, ast.FunctionDef):
        return None
    match _last_return(fault):
        case None:
            return (
                "A call that ends without `return` gives None. "
                "Does every way through the function return a value?"
            )
        case ast.Return(None, lineno=line):
            return f"The `return` on line {line} has no value after it. Which should it hand back?"
        case ast.Return(ast.Call(ast.Attribute(attr=method)), lineno=line):
            if method in ("append", "extend", "insert", "sort", "reverse"):
                fact = f"A list's `{method}` changes it, and gives None."
                return f"{fact} What should line {line} return?"
    return None


def _last_return(fault: Fault) -> ast.Return | None:
    """The `return` that ended the call, if one did."""
    line = fault.lines_run[-1]
    for node in fault.source.nodes:
        if isinstance(node, ast.Return) and node.lineno <= line <= (node.end_lineno or line):
            # In `if n: return 1`, the line runs whether or not its `return` does.
            is_alone = source_line(fault.call.code, node.lineno).lstrip().startswith("return")
            return node if is_alone or node.value is None or fault.recursed else None
    return None


def returns_for_nothing(fault: Fault) -> str | None:
    if fault.aspect == "result" and fault.wanted.result is None and not fault.exercise.test:
        return "Which `return` does this call reach, and should it hand back a value?"
    return None


def returns_another_kind(fault: Fault) -> str | None:
    found, wanted = fault.found.result, fault.wanted.result
    if fault.aspect != "result" or fault.exercise.test or is_generator(fault.call):
        return None
    if type(found) is float and type(wanted) is int and (line := fault.source.division):
        return ask_about_division(line)
    for has, needs in _other_kinds(found, wanted):
        return f"It has {has} where the answer has {needs}. Which line makes that value?"
    return None


def ask_about_division(line: int) -> str:
    return f"The `/` on line {line} gives a decimal number. Which operator gives a whole one?"


def _other_kinds(found: Any, wanted: Any) -> Iterator[tuple[str, str]]:
    """Each place where two values of one shape hold different kinds of thing."""
    has, needs = KINDS.get(type(found)), KINDS.get(type(wanted))
    if has and needs and has != needs:
        yield has, needs
    elif has == needs and type(wanted) in (list, tuple) and len(found) == len(wanted):
        for one, other in zip(found, wanted, strict=True):
            yield from _other_kinds(one, other)
