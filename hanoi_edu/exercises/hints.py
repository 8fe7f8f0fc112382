"""Chooses the one question to ask about a call that ended with the wrong outcome.

Each slip looks for its own evidence in the run, and is silent without it.
"""

import ast
import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

from hanoi_edu.exercises.call_judging import calls_to_itself
from hanoi_edu.exercises.outcome import Outcome
from hanoi_edu.exercises.recursion import is_generator
from hanoi_edu.exercises.solution import Aspect, Solution
from hanoi_edu.tracing import Call, Trace
from hanoi_edu.tracing.source import source_line, source_of


@dataclass
class Fault:
    """One wrong call. If it is not known to be the culprit, it is the top call."""

    solution: Solution
    run: Trace
    index: int
    found: Outcome
    wanted: Outcome
    is_culprit: bool

    @property
    def call(self) -> Call:
        return self.run.calls[self.index]

    @cached_property
    def aspect(self) -> Aspect | None:
        return self.solution.fault(self.found, self.wanted)

    @cached_property
    def last_line(self) -> int:
        return next(step.line for step in reversed(self.run.steps) if step.call == self.index)

    @cached_property
    def made_calls(self) -> bool:
        """Whether it called any function of the learner's, other than to make an object."""
        calls = (*self.run.calls, *self.run.cache_hits)
        return any(call.parent == self.index and call.name != "__init__" for call in calls)


def ask_about(fault: Fault) -> str:
    """The question for the first slip that there is evidence of, or else a general one."""
    for slip in SLIPS:
        if question := slip(fault):
            return question
    sites = calls_to_itself(fault.call.code)
    if fault.is_culprit and any(call.parent == fault.index for call in fault.run.recursive_calls):
        return "Does it ask for the right smaller problem, and then do its own part of the job?"
    if sites and not fault.made_calls and not is_generator(fault.call):
        fact = "It made no recursive call. Should it have?"
        return f"{fact} If it is a base case, which of the lines that it ran is wrong?"
    if not sites and not fault.made_calls and fault.solution.exercise.recursive:
        return "It made no recursive call. Is this a base case, or would a smaller problem help?"
    return "Can you follow this call by hand, line by line?"


def _prints_for_returning(fault: Fault) -> str | None:
    if fault.aspect is Aspect.RESULT and fault.found.result is None:
        if fault.found.rows and not fault.solution.prints:
            return "It printed, but a caller cannot use what is printed. What hands a value back?"
    return None


def _returns_for_printing(fault: Fault) -> str | None:
    if fault.aspect is Aspect.PRINTING and not fault.found.rows:
        if fault.found.result is not None and not fault.solution.returns:
            return "It returned a value, but the task is to print. What shows a value?"
    return None


def _returns_too_soon(fault: Fault) -> str | None:
    code = fault.call.code
    source = source_of(code)
    for holder in [source.definition(code), *source.nodes(code)]:
        block = getattr(holder, "body", None)
        for one, after in pairwise(block if isinstance(block, list) else []):
            if isinstance(one, ast.Return) and one.lineno == fault.last_line:
                if any(isinstance(node, ast.Call) for node in ast.walk(after)):
                    fact = f"The `return` on line {one.lineno} ends the call"
                    return f"{fact}, so line {after.lineno} never runs. When should the call end?"
    return None


def _drops_a_call(fault: Fault) -> str | None:
    """A line that ran makes a recursive call, and does nothing with what comes back."""
    run, suspects = fault.run, [fault.index] if fault.is_culprit else range(len(fault.run.calls))
    ran = {(run.calls[s.call].code, s.line) for s in run.steps if s.call in suspects}
    for code in dict.fromkeys(code for code, _ in sorted(ran, key=lambda pair: pair[1])):
        for site in calls_to_itself(code):
            if (code, site.lineno) not in ran or not _is_dropped(site, source_of(code).parents):
                continue
            if is_generator(next(call for call in run.calls if call.code is code)):
                fact = f"The recursive call on line {site.lineno} only sets up a generator"
                return f"{fact}, and nothing takes its values. How can they be passed on?"
            if fault.aspect is Aspect.RESULT and (fault.is_culprit or fault.found.result is None):
                fact = f"Line {site.lineno} makes a recursive call, but keeps and returns nothing."
                return f"{fact} What should happen to the value?"
    return None


def _is_dropped(node: Any, parents: dict[ast.AST, ast.AST]) -> bool:
    """Whether a call is a statement of its own, or a term in one, as in `n * f(n - 1)`."""
    while isinstance(parents[node], ast.BinOp | ast.UnaryOp | ast.Compare):
        node = parents[node]
    return isinstance(parents[node], ast.Expr)


def _returns_none(fault: Fault) -> str | None:
    if fault.aspect is not Aspect.RESULT or fault.found.result is not None:
        return None
    line, text = fault.last_line, source_line(fault.call.code, fault.last_line)
    if "return" in text and any(each.result is None for each in fault.solution.outcomes):
        return None  # In this task, it may have meant to return None.
    if re.match(r"\s*return +(?!None\b|#)\S", text):
        return f"The expression after `return` on line {line} gave None. Which part of it does?"
    fact = f"The call ended on line {line}, and no value came back."
    return f"{fact} Does every way through the function `return` one?"


def _holds_a_list_twice(fault: Fault) -> str | None:
    if _has_twins(fault.found) and not _has_twins(fault.wanted):
        return (
            "That list holds the very same list more than once, so a change to one shows in all. "
            "Where does that list need to be copied?"
        )
    return None


def _has_twins(outcome: Outcome) -> bool:
    holders = [each for each in (outcome.result, *outcome.after) if type(each) is list]
    lists = [(at, id(it)) for at, each in enumerate(holders) for it in each if type(it) is list]
    return len(set(lists)) < len(lists)


def _changes_an_argument(fault: Fault) -> str | None:
    if fault.aspect is Aspect.ARGUMENTS and not fault.solution.changes:
        return "The task asks for that value to end as it began. Which line changes it?"
    return None


SLIPS = [
    _changes_an_argument,
    _returns_too_soon,
    _prints_for_returning,
    _returns_for_printing,
    _drops_a_call,
    _returns_none,
    _holds_a_list_twice,
]
