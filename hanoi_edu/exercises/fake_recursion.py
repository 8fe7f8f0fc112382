"""Tells a recursion that does the work from one that is only for show."""

import ast
import copy
from typing import Any

from hanoi_edu.exercises.outcome import attempt, same_outcome
from hanoi_edu.exercises.recursion import is_dropped, line_of, recursive_calls, sites_of
from hanoi_edu.exercises.trial import Trial
from hanoi_edu.tracing import Call, Trace

# Wrong answers of each kind, so far apart that no real use of an answer can hide both.
DECOYS: dict[type, list[Any]] = {
    bool: [True, False],
    int: [10**9 + 1, -(10**9)],
    float: [1e9 + 0.5, -1e9],
    str: ["", "decoy"],
    list: [[], ["decoy"]],
}


def explain_idleness(trial: Trial) -> str | None:
    """If no inner call made any difference, say how we know."""
    inner = [(run, call) for run in trial.runs for call in recursive_calls(run)]
    if inner and all(_why_idle(run, call) for run, call in inner):
        return _why_idle(*inner[-1])
    if _ignores_inner_answers(trial):
        return "they stay the same when I make the inner calls give wrong answers"
    return None


def _ignores_inner_answers(trial: Trial) -> bool:
    answers = [call.returned for run in trial.runs for call in recursive_calls(run)]
    kinds = {answer.made_by if answer else object for answer in answers}
    if not kinds or not kinds <= set(DECOYS):
        return False
    return all(_is_unmoved_by(trial, decoy) for kind in kinds for decoy in DECOYS[kind])


def _is_unmoved_by(trial: Trial, decoy: Any) -> bool:
    """Try each case again, with the function's own name standing for one that does no work."""
    learner = trial.learner
    own_names = [place for place in learner.places() if place.value is learner.function]
    for _, outcome in trial.attempts:
        with learner.afresh():
            for place in own_names:
                place.assign(lambda *args, **kwargs: copy.copy(decoy))
            run, again = attempt(learner.function, outcome.given, learner.limits)
        if recursive_calls(run) or not same_outcome(outcome, again):
            return False
    return True


def _why_idle(run: Trace, call: Call) -> str | None:
    _, sites = sites_of(run, call)
    where = f"the inner call on line {line_of(run, call)}"
    if sites and all(map(_is_fixed, sites)):
        return f"{where} is always `{call}`, whatever the problem is"
    if sites and all(_only_sets_a_flag(site, call, run.calls[call.parent or 0]) for site in sites):
        return f"{where}, `{call}`, is for the same problem again"
    if is_dropped(run, call) and not _has_effect(run, call):
        return f"{where} changes nothing, and what it returns is never used"
    return None


def _is_fixed(site: ast.Call) -> bool:
    arguments = [*site.args, *site.keywords]
    names = [node for part in arguments for node in ast.walk(part) if isinstance(node, ast.Name)]
    return bool(arguments) and not names and isinstance(site.func, ast.Name)


def _only_sets_a_flag(site: ast.Call, call: Call, caller: Call) -> bool:
    """As `f(items, False)` does, when `items` is just as it came."""
    written = [*site.args, *(keyword.value for keyword in site.keywords)]
    has_a_flag = any(type(getattr(value, "value", None)) is bool for value in written)
    pairs = zip(call.given, caller.given, strict=False)
    rest = [(now, then) for now, then in pairs if type(now.value) is not bool]
    is_the_same = all(now is then and now.whole for now, then in rest)
    return has_a_flag and bool(rest) and is_the_same and call.code is caller.code


def _has_effect(run: Trace, call: Call) -> bool:
    """Data that was too large to record whole may have changed."""
    if call.last_step is None or call.returned is None:
        return True
    if any(call.first_step <= step <= call.last_step for step in run.printed):
        return True
    before = [*call.given, *dict(run.steps[call.first_step].shared).values()]
    after = [*call.after, *dict(run.steps[call.last_step].shared).values()]
    return before != after or not all(value.whole for value in after)
