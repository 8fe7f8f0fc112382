"""Words for a run that had to be stopped."""

import ast
import operator
from collections import Counter
from itertools import pairwise

from hanoi_edu.exercises.recursion import line_of
from hanoi_edu.exercises.syntax import Syntax
from hanoi_edu.exercises.verdict import Verdict, lines
from hanoi_edu.exercises.wording.crashes import (
    NOTHING_LEFT,
    ask_about_error,
    failing_call,
    tell_error,
)
from hanoi_edu.exercises.wording.lists import only_grows
from hanoi_edu.exercises.wording.results import ask_about_division
from hanoi_edu.scene.text import plural
from hanoi_edu.tracing import Call, Trace

DEEP = 30  # calls of one function on the stack
MANY_TURNS = 20  # of a loop
VALUES_SHOWN = 4


def runaway(run: Trace, opening: str, hint: str | None = None) -> Verdict:
    """An author's hint for this very mistake takes the place of our own question."""
    said = f"{opening}, I stopped the run because {run.stopped}."
    if not run.calls:
        return Verdict("runaway", said)
    stack = run.ancestry(run.steps[-1].call)
    [(code, depth)] = Counter(call.code for call in stack).most_common(1)
    chain = [call for call in stack if call.code is code]
    repeat = None
    if "input()" in said:
        why = "Can the function take what it needs as a parameter?"
    elif depth >= DEEP or (run.limit == "depth" and depth > VALUES_SHOWN):
        repeat = (run.first_repeat() or (None, None))[1]
        calls_itself = any(outer.code is inner.code for outer, inner in pairwise(stack))
        why = _too_deep(run, chain, repeat, calls_itself)
    else:
        why = _endless_loop(run, stack) or _too_many_calls(run) or _where_it_was(run)
    return Verdict("runaway", lines(said, hint or why), call=repeat, run=run)


def _too_deep(run: Trace, chain: list[Call], repeat: Call | None, calls_itself: bool) -> str:
    """If the function calls itself only through another, that one may hold its base case."""
    source = Syntax(chain[0].code)
    flaw = _flaw_in_the_order(run, source, chain) if calls_itself else None
    if repeat:
        fact = f"`{repeat}` is called again, inside a call with the very same arguments."
        return f"{fact} {flaw or _stuck(run, source, chain, repeat)}"
    name, values = _moving_number(source, chain)
    if values:
        fact = f"From call to call, `{name}` goes {_tell_values(source, name, values)} and on."
        return f"{fact} {flaw or _misses_the_base_case(source, name, values)}"
    fact = f"Each of {len(chain)} calls led to another."
    return flaw or only_grows([source]) or f"{fact} Which base case should stop them?"


def _tell_values(source: Syntax, name: str, values: list[float]) -> str:
    """The first few, and those that pass a number which the code tests for."""
    shown = values[:VALUES_SHOWN]
    for _, number in source.comparisons(name):
        passed = [at for at, pair in enumerate(pairwise(values)) if min(pair) < number < max(pair)]
        if passed and passed[0] >= VALUES_SHOWN:
            return ", ".join(map(str, [*values[:2], "…", *values[passed[0] : passed[0] + 3]]))
        if passed:
            shown = values[: max(VALUES_SHOWN, passed[0] + 2)]
    return ", ".join(map(str, shown))


def _flaw_in_the_order(run: Trace, source: Syntax, chain: list[Call]) -> str | None:
    """The function reaches its inner call without having made any choice."""
    ran = {step.line for step in run.steps if run.calls[step.call].code is chain[0].code}
    if not source.self_calls or any(line <= max(ran) for line in source.test_lines):
        return None
    call = f"call on line {line_of(run, chain[-1])}"
    if test := source.first_test_of(*source.parameters):
        return (
            f"The {call} comes before the test on line {test}, so that test is never reached. "
            "Which should come first?"
        )
    return (
        f"Nothing before the {call} tests whether to stop, so a base case is missing. "
        "Which problem is so small that it needs no inner call?"
    )


def _stuck(run: Trace, source: Syntax, chain: list[Call], repeat: Call) -> str:
    """Many arguments are meant to stay the same, so name one only if it is clearly the size."""
    line = line_of(run, repeat)
    question = f"What should be different by the time that line {line} makes its call?"
    if repeat.code is not chain[0].code:
        return question
    first, now = _arguments(chain[0]), _arguments(repeat)
    tested = [name for name in now if any(source.comparisons(name))]
    later = [_arguments(call) for call in chain if call.first_step > repeat.first_step]
    for name, text in now.items():
        if any(arguments.get(name) != text for arguments in later):
            continue
        is_the_size = len(now) == 1 or first.get(name) != text or source.slices(name)
        if text in NOTHING_LEFT and is_the_size:
            return (
                f"`{name}` stays at {text}, and cannot get smaller. "
                "Does a base case catch that, and end the call?"
            )
        if len(now) == 1 or tested == [name]:
            return f"`{name}` stays at {text}. What should get smaller in the call on line {line}?"
    return question


def _arguments(call: Call) -> dict[str, str]:
    pairs = zip(call.parameters, call.args, strict=True)
    return {name: text for name, text in pairs if name != "self"}


def _moving_number(source: Syntax, chain: list[Call]) -> tuple[str, list[float]]:
    """An argument that ends by going steadily up or down. One that the code tests comes first."""
    moving = []
    for place, name in enumerate(chain[0].parameters):
        values = [call.given[place].value for call in chain if place < len(call.given)]
        if len(values) > 1 and all(type(value) in (int, float) for value in values):
            steady = _steady_end(values)
            if len(steady) > len(chain) // 2:
                moving.append((name, steady))
    tested = [(name, values) for name, values in moving if any(source.comparisons(name))]
    return (tested or moving or [("", [])])[0]


def _steady_end(values: list[float]) -> list[float]:
    """The last values, as far back as each goes the same way from the one before."""
    goes_on = operator.lt if values[-2] < values[-1] else operator.gt
    start = len(values) - 1
    while start > 0 and goes_on(values[start - 1], values[start]):
        start -= 1
    return values[start:]


def _misses_the_base_case(source: Syntax, name: str, values: list[float]) -> str:
    if source.first_test_of(*source.parameters) and not source.first_test_of(name):
        return f"No `if` looks at `{name}`. What does the base case test, and does that change?"
    if 0 < values[-1] < values[0] and isinstance(values[-1], int):
        fact = "It was shrinking, but the problem is too deep."
        return f"{fact} Could it shrink faster, or could a loop do the job?"
    if type(values[0]) is int and type(values[-1]) is float and source.division:
        return ask_about_division(source.division)
    tests = [
        (test.lineno, number)
        for test, number in source.comparisons(name)
        if isinstance(test.ops[0], ast.Eq | ast.NotEq)
    ]
    for line, number in tests:
        if number in values[:-1]:
            return (
                f"Line {line} tests for {number}, but the call with that value makes an inner call "
                "all the same. If that is the base case, does the call end there?"
            )
    if tests:
        line, number = tests[0]
        question = "Which values should the base case catch?"
        if number < values[0] < values[-1]:
            question = "Which way should the calls go, to reach it?"
        return f"Line {line} tests for {number}, and none of these calls landed on it. {question}"
    return "Which value should the base case catch, and do the calls move towards it?"


def _endless_loop(run: Trace, stack: list[Call]) -> str | None:
    turns = Counter((step.call, step.line) for step in run.steps if step.kind == "line")
    latest = {step.call: step.line for step in run.steps}
    for call in reversed(stack):
        index = run.steps[call.first_step].call
        for loop in reversed(Syntax(call.code).nodes):
            if not isinstance(loop, ast.While):
                continue
            is_inside = loop.lineno <= latest[index] <= (loop.end_lineno or loop.lineno)
            is_one_line = loop.lineno == loop.end_lineno and run.limit == "seconds"  # no turns seen
            if is_inside and (is_one_line or turns[index, loop.lineno] >= MANY_TURNS):
                return f"The `while` on line {loop.lineno} kept going round. What would end it?"
    return None


def _too_many_calls(run: Trace) -> str | None:
    whole = [call for call in run.calls if call.given and all(v.whole for v in call.given)]
    for text, times in Counter(map(str, whole)).most_common(1):
        if times >= MANY_TURNS and "…" not in text:
            return f"It called `{text}` {plural(times, 'time')}. Is all of that work needed?"
    return None


def _where_it_was(run: Trace) -> str:
    last = run.steps[-1]
    where = f"It was on line {last.line}, in `{run.calls[last.call]}`."
    return f"{where} Does the job need more than that limit allows?"


def explain_failure(run: Trace, opening: str, hint: str | None = None) -> Verdict:
    """The verdict on a run that was stopped, or that raised an error."""
    if run.stopped:
        return runaway(run, opening, hint)
    message = lines(f"{opening}, {tell_error(run)}", hint or ask_about_error(run))
    return Verdict("error", message, call=failing_call(run), run=run)
