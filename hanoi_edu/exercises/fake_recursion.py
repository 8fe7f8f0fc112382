"""Tells a recursion that does the work from one that is only for show, by an experiment.

Each recursive call is made to do nothing but return one fixed value. If every outcome is still
right, those calls never mattered.
"""

import inspect
from collections.abc import Callable
from functools import wraps
from types import CodeType, FunctionType
from typing import Any

from hanoi_edu.exercises.copying import copy_of, size_of
from hanoi_edu.exercises.outcome import attempt
from hanoi_edu.exercises.recursion import is_generator
from hanoi_edu.exercises.sweep import Sweep
from hanoi_edu.exercises.verdict import quoted
from hanoi_edu.tracing import Limits, Trace, describe, plain_function

BRIEF = Limits(seconds=0.5)
ENOUGH_INPUTS = 20  # With fewer, one value may suit them all by chance, so wild ones are tried too.
WILD_VALUES: dict[type, list[Any]] = {
    bool: [True, False],
    int: [10**9 + 1, -(10**9)],
    float: [1e9 + 0.5, -1e9],
    str: ["", "decoy"],
    list: [[], ["decoy"]],
}
MANY_ITEMS, LARGE_NUMBER = 4, 100  # A sweep that goes past these needs more than one step.


def fake_recursion(sweep: Sweep, runs: list[Trace]) -> str | None:
    """If the recursive calls make no difference, say how we know."""
    calls = [call for run in runs for call in run.recursive_calls]
    answers = [call.returned for call in calls if call.returned and call.returned.whole]
    if not answers:
        return None
    codes = {call.code for call in calls}
    value = [] if any(map(is_generator, calls)) else answers[0].rebuild()
    unmoved = _inputs_unmoved_by(value, sweep, codes)
    if 0 < unmoved < ENOUGH_INPUTS:
        wild = WILD_VALUES.get(type(value), [None])
        unmoved = all(_inputs_unmoved_by(other, sweep, codes) for other in wild)
    if not unmoved:
        return None
    return f"they stay so if each recursive call does nothing but return {quoted(describe(value))}"


def too_shallow(sweep: Sweep, runs: list[Trace]) -> bool:
    """Whether no recursive call makes another, although the inputs give it cause to."""
    calls = [(run, call) for run in runs for call in run.recursive_calls]
    for run, call in calls:
        callers = [each for each in run.ancestry(call.parent or 0) if each.code is call.code]
        if run.stopped or len(callers) > 1:
            return False
    size = len(sweep.exercise.inputs[0])
    asked = {(run.calls[0].args[:size], call.args[:size]) for run, call in calls}
    is_the_same_problem = all(outer == inner for outer, inner in asked)
    is_always_one_problem = len({inner for _, inner in asked}) == 1 < len(asked)
    items, number = size_of(sweep.right[-1][0].given)
    is_large = len(sweep.right) >= ENOUGH_INPUTS and (items > MANY_ITEMS or number > LARGE_NUMBER)
    return is_the_same_problem or is_always_one_problem or is_large


def _inputs_unmoved_by(value: Any, sweep: Sweep, codes: set[CodeType]) -> int:
    """On how many inputs the experiment took place, or 0 if it changed any outcome."""
    learner, stood_in = sweep.learner, set()

    def stand_in() -> Any:
        stood_in.add(id(wanted))
        return copy_of(value)

    for _, wanted in sweep.right:
        with learner.afresh():
            function = _without_inner(learner.function, codes, stand_in)
            for name in learner.places():
                if getattr(plain_function(name.value), "__code__", None) in codes:
                    name.assign(one_level := _one_level(name.value, stand_in))
                    function = one_level if name.value is function else function
            found = attempt(function, wanted.given, BRIEF, sweep.classes)
        if sweep.solution.fault(found, wanted):
            return 0
    return len(stood_in)


def _one_level(function: Callable[..., Any], stand_in: Callable[[], Any]) -> Callable[..., Any]:
    """The same function, except that its recursive calls go to the stand-in."""
    function, is_running = inspect.unwrap(function), False  # A cache must not keep these answers.

    @wraps(function)
    def call(*args: Any, **options: Any) -> Any:
        nonlocal is_running
        if is_running:
            return stand_in()
        is_running = True
        try:
            result = function(*args, **options)
            return list(result) if inspect.isgenerator(result) else result
        finally:
            is_running = False

    return call


def _without_inner(function: Any, codes: set[CodeType], stand_in: Callable[[], Any]) -> Any:
    """A copy of the function in which the stand-in replaces each recursive function inside it."""
    parts = function.__code__.co_consts if type(function) is FunctionType else ()
    if not any(type(part) is CodeType and part in codes for part in parts):
        return function
    stub = eval("lambda *args, **options: _stand_in()").__code__  # That name is a global.
    parts = tuple(stub if type(part) is CodeType and part in codes else part for part in parts)
    names = {**function.__globals__, "_stand_in": stand_in}
    code = function.__code__.replace(co_consts=parts)
    return FunctionType(code, names, None, function.__defaults__, function.__closure__)
