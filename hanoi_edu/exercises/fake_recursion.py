"""Tells a recursion that does the work from one that is only for show, by an experiment.

Each recursive call is made to do nothing but return one fixed value. If every outcome is still
right, those calls never mattered.
"""

import inspect
from collections.abc import Callable
from functools import wraps
from types import CodeType, FunctionType
from typing import Any

from hanoi_edu.exercises.copying import copy_of
from hanoi_edu.exercises.exercise import Args
from hanoi_edu.exercises.outcome import attempt
from hanoi_edu.exercises.recursion import is_generator
from hanoi_edu.exercises.sweep import Sweep
from hanoi_edu.exercises.verdict import quoted
from hanoi_edu.tracing import Limits, Trace, describe
from hanoi_edu.tracing.bindings import plain_function

BRIEF = Limits(seconds=0.5)
ENOUGH_INPUTS = 20  # for a sweep to show something by itself
WILD_VALUES: dict[type, list[Any]] = {
    bool: [True, False],
    int: [10**9 + 1, -(10**9)],
    float: [1e9 + 0.5, -1e9],
    str: ["", "decoy"],
    list: [[], ["decoy"]],
}
GLIMPSE = Limits(depth=20, steps=2_000, seconds=0.5)


def fake_recursion(sweep: Sweep, runs: list[Trace]) -> str | None:
    """If the recursive calls make no difference, say how we know."""
    calls = [call for run in runs for call in run.recursive_calls]
    answers = [call.returned for call in calls if call.returned and call.returned.whole]
    if not answers:
        return None
    codes = {call.code for call in calls}
    value = [] if any(map(is_generator, calls)) else answers[0].rebuild()
    unmoved = _inputs_unmoved_by(value, sweep, codes)
    # On few or small inputs one value may suit every call by chance, so wild ones are tried too.
    if unmoved and (unmoved < ENOUGH_INPUTS or not any(map(_nests, runs))):
        wild = WILD_VALUES.get(type(value), [None])
        unmoved = all(_inputs_unmoved_by(other, sweep, codes) for other in wild)
    if not unmoved:
        return None
    return f"they stay so if each recursive call does nothing but return {quoted(describe(value))}"


def too_shallow(sweep: Sweep, samples: list[tuple[Args, Trace]]) -> bool:
    """Whether no recursive call makes another, even on inputs that are made far larger."""
    if any((run.stopped and run.recursive_calls) or _nests(run) for _, run in samples):
        return False
    larger = [sweep.record(tuple(map(_enlarged, args)), GLIMPSE) for args, _ in samples]
    if any(map(_nests, larger)):
        return False
    size = len(samples[0][0])
    asked = [(run.calls[0], call) for _, run in samples for call in run.recursive_calls]
    if all(top.args[:size] == call.args[:size] for top, call in asked):
        return True  # It only hands on the very same problem.
    # A tree or a chain has not grown, so only a sweep can show that it gave cause to go deeper.
    given = [each for args, _ in samples for each in args]
    items = [item for each in given for item in (each if type(each) is list else [each])]
    has_grown = all(type(item) in (int, float, str) for item in items)
    has_ended = not any(run.stopped or run.error for run in larger)
    return (has_grown and has_ended) or len(sweep.right) >= ENOUGH_INPUTS


def _nests(run: Trace) -> bool:
    """Whether some recursive call is made inside another."""
    stacks = ((call, run.ancestry(call.parent or 0)) for call in run.recursive_calls)
    return any([each.code for each in stack].count(call.code) > 1 for call, stack in stacks)


def _enlarged(value: Any) -> Any:
    if type(value) in (list, str):
        return value * 20
    return value * 101 + 1 if type(value) is int else value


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
