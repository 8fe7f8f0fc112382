"""Explains a run that raised an error, or that had to be stopped."""

import ast
import builtins
from collections import Counter
from itertools import pairwise
from traceback import walk_tb

from hanoi_edu.exercises.recursion import line_of
from hanoi_edu.exercises.verdict import Verdict, lines, quoted
from hanoi_edu.tracing import Call, Trace, describe, describe_error
from hanoi_edu.tracing.source import source_line, source_of

NOTHING_LEFT = ("None", "[]", "''", "()", "{}")  # arguments that cannot get any smaller
DEEP, MANY = 30, 20  # calls on the stack; repeats of a call
CALLS_SHOWN = 4


def explain_failure(run: Trace, opening: str, hint: str | None = None) -> Verdict:
    """`opening` is like "With `f(3)`". An author's hint takes the place of our own question."""
    if run.stopped:
        symptom = f"{opening}, I stopped the run because {run.stopped}."
        call, fact, question = _about_a_runaway(run) if run.calls else (None, "", "")
        kind, cause = "runaway", lines(fact, hint or question)
    else:
        symptom, call = tell_error(run, opening), failing_call(run)
        kind, cause = "error", hint or _about_an_error(run)
    return Verdict(kind, lines(symptom, cause), call=call, run=run, cause=cause)


def failing_call(run: Trace) -> Call | None:
    """The call in which the run's error was raised."""
    return run.calls[run.steps[run.error_step].call] if run.error and run.error_step >= 0 else None


def tell_error(run: Trace, opening: str) -> str:
    """Which error it was, and where."""
    assert run.error
    error, call = quoted(describe_error(run.error)), failing_call(run)
    opening = opening and f"{opening}, "
    if call is None:
        return f"{opening}I could not call it: {error}."
    line = run.steps[run.error_step].line
    code = source_line(call.code, line).strip()
    where = f"line {line}, {quoted(code)}," if code else f"line {line}"
    return f"{opening}{quoted(call)} stopped on {where} with {error}."


def _about_an_error(run: Trace) -> str:
    call, error = failing_call(run), run.error
    if call is None or error is None:
        return "Does it have the parameters that the question asks for?"
    step, nodes = run.steps[run.error_step], source_of(call.code).nodes(call.code)
    nodes = [node for node in nodes if getattr(node, "lineno", None) == step.line]
    if isinstance(error, UnboundLocalError):
        fact = "A function that assigns to a name has its own variable of that name."
        return f"{fact} Where does this one assign to it, and has that line run yet?"
    if isinstance(error, NameError):
        return "Is that name spelled right, and has the code that gives it a value been run?"
    if isinstance(error, TypeError) and (question := _about_its_calls(error, call, nodes)):
        return question
    got_none = step.kind == "back" and step.value == "None"
    if isinstance(error, TypeError | AttributeError) and got_none:
        return "A call on that line returned None. Does every way through it return a value?"
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    is_for_want = isinstance(error, LookupError | ValueError) and call is run.calls[-1]
    for name, text in zip(call.parameters, call.args, strict=True):
        if name in names and text in NOTHING_LEFT and (is_for_want or text == "None"):
            return f"This call was given {quoted(text)} for `{name}`. Does a base case catch that?"
    return "What are the values on that line, in this call?"


def _about_its_calls(error: TypeError, call: Call, nodes: list[ast.AST]) -> str | None:
    """Say if the line calls itself with too few arguments, or a built-in name that is reused."""
    frames = [frame for frame, _ in walk_tb(error.__traceback__) if frame.f_code is call.code]
    known = {**frames[-1].f_globals, **frames[-1].f_locals} if frames else {}
    for site in (node for node in nodes if isinstance(node, ast.Call)):
        name, given = getattr(site.func, "id", ""), len(site.args) + len(site.keywords)
        if getattr(known.get(name), "__code__", None) is call.code and "*" not in ast.unparse(site):
            if given < call.code.co_argcount - len(known[name].__defaults__ or ()):
                return f"Does the recursive call give `{name}` a value for each of its parameters?"
        if hasattr(builtins, name) and name in known and not callable(known[name]):
            fact = f"`{name}` is {quoted(describe(known[name]))} here, and not Python's function."
            return f"{fact} Which line, in this cell or another, gave it that value?"
    return None


def _about_a_runaway(run: Trace) -> tuple[Call | None, str, str]:
    """The call at fault if the run shows one, what the run was doing, and a question."""
    stack, last = run.ancestry(run.steps[-1].call), run.steps[-1]
    if run.limit == "input":
        return None, "", "Can the function take what it needs as a parameter?"
    if len(stack) >= DEEP or run.limit == "depth":
        return _about_a_deep_stack(run, stack)
    call, line = stack[-1], last.line
    [(busiest, made)] = Counter(each.parent for each in run.calls).most_common(1)
    if busiest is not None and made >= max(MANY, len(run.calls) / 2):  # One call made most of them.
        latest = next(each for each in reversed(run.calls) if each.parent == busiest)
        call, line = run.calls[busiest], line_of(run, latest)
    elif run.limit in ("calls", "steps"):
        [(text, times)] = Counter(map(str, run.calls)).most_common(1)
        if times >= MANY and "…" not in text:
            fact = f"It called {quoted(text)} at least {times:,} times."
            return None, fact, "Is all of that work needed?"
    fact = f"It had come to line {line}, in {quoted(call)}."
    for loop in reversed(source_of(call.code).nodes(call.code)):
        if isinstance(loop, ast.While) and loop.lineno <= line <= (loop.end_lineno or 0):
            return None, fact, f"Does the `while` on line {loop.lineno} ever end?"
    return None, fact, "Would it ever end? If the job needs more, `limits=` raises the limit."


def _about_a_deep_stack(run: Trace, stack: list[Call]) -> tuple[Call | None, str, str]:
    counts = Counter(call.code for call in stack)
    # A decorator's calls are as many as those of the function inside it, which come second.
    code = max(reversed(counts), key=lambda code: counts[code] >= max(counts.values()) - 1)
    chain = [call for call in stack if call.code is code]
    _, repeat = run.first_repeat() or (None, None)
    if repeat:
        fact = f"{quoted(repeat)} is called again, inside a call with the very same arguments."
        question = "Should a base case stop it there, or should it ask for a different problem?"
    else:
        first = ", ".join(map(quoted, chain[:CALLS_SHOWN]))
        fact = f"The calls went {first} and on, as far as {quoted(chain[-1])}."
        question = "Is there a base case for these calls, and do they reach it soon enough?"
    return repeat, fact, _about_a_test_that_ends_nothing(run, chain) or question


def _about_a_test_that_ends_nothing(run: Trace, chain: list[Call]) -> str | None:
    """If the function's only `if` was true in a call that still went deeper, say so."""
    code = chain[0].code
    tests = [node for node in source_of(code).nodes(code) if isinstance(node, ast.If)]
    if len(tests) != 1 or any(isinstance(node, ast.Return) for node in ast.walk(tests[0])):
        return None
    start, end = tests[0].body[0].lineno, tests[0].end_lineno or 0
    for call, inner in pairwise(chain) if start > tests[0].lineno else ():
        ran = [step.line for step in run.steps[call.first_step : inner.first_step]]
        if start in ran and line_of(run, inner) > end:
            fact = f"In {quoted(call)} the test on line {tests[0].lineno} was true, but the call"
            return f"{fact} went on to line {line_of(run, inner)}. Should it end before that?"
    return None
