"""Checks how an answer got its right results: by its own work, in the way that the task asks."""

import ast
import builtins
from collections import Counter
from types import FunctionType
from typing import Any

from hanoi_edu.exercises.call_judging import Examiner
from hanoi_edu.exercises.copying import parts_of
from hanoi_edu.exercises.exercise import Args
from hanoi_edu.exercises.fake_recursion import fake_recursion, too_shallow
from hanoi_edu.exercises.learner import Learner, last_name
from hanoi_edu.exercises.recursion import borrowing, outsiders, recursing
from hanoi_edu.exercises.sweep import Sweep
from hanoi_edu.exercises.verdict import Verdict, cannot_tell, lines
from hanoi_edu.tracing import Limits, Trace
from hanoi_edu.tracing.bindings import global_names, plain_function

FIRST_STEPS = Limits(depth=250, steps=600)  # enough of a run to show how it works
MOST_COMPARED = 3  # calls in one run, to functions from other cells
SPELLINGS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//"},
    **{ast.Mod: "%", ast.Pow: "**", ast.LShift: "<<", ast.RShift: ">>"},
    **{ast.In: "in", ast.NotIn: "in", ast.While: "while", ast.For: "for"},
    **dict.fromkeys([ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp], "for"),
}
Sample = tuple[Args, Trace]


def about_the_method(sweep: Sweep, judges_run: Trace | None) -> Verdict | None:
    """The verdict if right results are not enough. A judge may have called it in its own way."""
    samples = [((), judges_run)] if judges_run else _samples(sweep)
    checks = [_uses_the_solution, _uses_what_is_forbidden, _about_recursion]
    if not sweep.exercise.judge:
        checks = [*checks[:2], _shares_a_store, _borrows, _about_recursion, _costs_too_much]
    verdicts = (check(sweep, samples) for check in checks)
    return next((verdict for verdict in verdicts if verdict is not None), None)


def _samples(sweep: Sweep) -> list[Sample]:
    """The start of a recorded run for each case, and for the input that went deepest."""
    deepest = sorted(sweep.right, key=lambda pair: pair[0].run.max_depth)[-1:]
    tried = {tuple(map(id, found.given)): found for found, _ in sweep.right_alone + deepest}
    samples = []
    for found in tried.values():
        run = sweep.record(found.given, FIRST_STEPS)
        if run.max_depth < found.run.max_depth and not recursing(run):  # It may recurse later.
            run = sweep.record(found.given)
        samples.append((found.given, run))
    return samples or [(args, sweep.record(args, FIRST_STEPS)) for args in sweep.exercise.questions]


def _refusal(fact: str, question: str) -> Verdict:
    return Verdict("unsolved", lines(f"The answers are right, but {fact}.", question))


def _uses_the_solution(sweep: Sweep, samples: list[Sample]) -> Verdict | None:
    learner, solution = sweep.learner, plain_function(sweep.exercise.solution)
    used = [learner.function]
    if type(solution) is FunctionType:  # A built-in one, such as max, is free for all to use.
        names = set(map(last_name, learner.nodes))
        named = [place.value for place in learner.places() if place.name in names]
        used += parts_of(named) if "solution" in names else named
    ran = [call.code for _, run in samples for call in run.calls]
    code = getattr(solution, "__code__", None)
    if any(plain_function(each) is solution for each in used) or any(c is code for c in ran):
        return _refusal("they come from the exercise's own solution", "Can you write your own?")
    return None


def _shares_a_store(sweep: Sweep, samples: list[Sample]) -> Verdict | None:
    """A memo that both use may hold the answers of either, so agreement proves nothing."""
    ours = sweep.learner
    shared = {id(it.value) for it in ours.places() if isinstance(it.value, dict | list | set)}
    if not shared:
        return None
    theirs = Learner(sweep.exercise.solution, None)
    shared &= {id(place.value) for place in theirs.places()}
    for store in ours.stores + theirs.stores:
        if id(store.value) in shared:
            fact = f"The solution uses `{store.name}` too, so I cannot tell whose answers it holds."
            return cannot_tell(fact, "Can you give your function one of its own, by another name?")
    return None


def _borrows(sweep: Sweep, samples: list[Sample]) -> Verdict | None:
    """A function from another cell is borrowed if, on every sample, it does the very same job."""
    verdict = None
    for args, run in samples if sweep.exercise.recursive is not None else ():
        calls = [call for call in outsiders(run) if len(call.args) == len(args) and call.returned]
        calls = [call for call in calls if call.name != sweep.learner.name]  # in its decorator
        for call in calls[:MOST_COMPARED]:
            if not Examiner(sweep, run, args).does_the_job(call):
                return None
            verdict = borrowing(run, call)
    return verdict


def _uses_what_is_forbidden(sweep: Sweep, samples: list[Sample]) -> Verdict | None:
    for node in sweep.learner.nodes if sweep.exercise.forbidden else ():
        for used in _used_by(node, sweep.learner):
            if used in sweep.exercise.forbidden:
                fact = f"line {node.lineno} uses `{used}`, which the task forbids"
                return _refusal(fact, "How can you do without it?")
    return None


def _used_by(node: Any, learner: Learner) -> list[str | None]:
    """The operators, or the library's function or method, that one node of the source uses."""
    own = {function.__name__ for function in learner.functions}
    match node:
        case ast.BinOp(op=operator) | ast.AugAssign(op=operator):
            return [SPELLINGS.get(type(operator))]
        case ast.Compare(ops=operators):
            return [SPELLINGS.get(type(operator)) for operator in operators]
        case ast.Slice(step=ast.UnaryOp(ast.USub())):
            return ["[::-1]"]
        case ast.Call(ast.Attribute(attr=name)) if name not in own:
            return [name]
        case ast.Name(name, ast.Load()) if name not in own:
            if any(name in global_names(function.__code__) for function in learner.functions):
                value = learner.namespace.get(name, vars(builtins).get(name))
                return [getattr(value, "__name__", None)] if callable(value) else []
    return [SPELLINGS.get(type(node))]


def _about_recursion(sweep: Sweep, samples: list[Sample]) -> Verdict | None:
    wanted = sweep.exercise.recursive
    call = next((call for _, run in samples for call in run.recursive_calls), None)
    if wanted is False and call:
        return _refusal(f"`{call.name}` calls itself", "How could a loop do the repeating?")
    if wanted and not call:
        fact = "in my tries the function never calls itself"
        return _refusal(fact, "How could a call for a smaller problem do the repeating?")
    if not wanted or sweep.exercise.judge:
        return None
    if proof := fake_recursion(sweep, [run for _, run in samples]):
        return _refusal(proof, "How could the answer to a smaller problem do the work?")
    if too_shallow(sweep, samples):
        fact = "The answers are right, but in my tries no recursive call made another."
        return cannot_tell(fact, "Does the recursion do the work, one smaller problem at a time?")
    return None


def _costs_too_much(sweep: Sweep, samples: list[Sample]) -> Verdict | None:
    """Count the calls of the recursive function that is called most, so that helpers are free."""
    most = sweep.exercise.most_calls
    if most is None:
        return None
    for found, _ in sweep.right + sweep.right_alone:
        allowed = most(*found.given) if callable(most) else most
        if found.run.call_count > allowed:
            run = sweep.record(found.given)
            counts = Counter(call.code for call in run.calls)
            count = max(counts[code] for code in recursing(run) or counts)
            if count > allowed:
                fact = f"{sweep.call_text(found.given)} makes {count:,} calls"
                return _refusal(f"{fact}, and the task allows {allowed}", "Which can be saved?")
    return None
