"""Chooses the one question to ask about a call that ended with the wrong outcome."""

from hanoi_edu.exercises.wording import lists, printing, results
from hanoi_edu.exercises.wording.fault import Fault
from hanoi_edu.scene.text import listed

BY_HAND = "Can you follow this case by hand, line by line?"

# Each looks for its own evidence, in the run or the source, and is silent without it.
SLIPS = [
    results.returns_too_soon,
    printing.prints_for_returning,
    results.returns_for_nothing,
    results.drops_a_generator,
    results.drops_a_result,
    results.returns_none,
    results.returns_another_kind,
    lists.keeps_no_copy,
    lists.takes_nothing_back,
    printing.prints_nothing,
    printing.prints_too_much,
    printing.prints_in_the_wrong_way,
    lists.changes_an_argument,
]


def ask_about(fault: Fault) -> str:
    for slip in SLIPS:
        if words := slip(fault):
            return words
    return _about_the_recursion(fault) if fault.is_culprit else BY_HAND


def _about_the_recursion(fault: Fault) -> str:
    unknown = [fault.run.calls[index] for index in fault.blame.unknown]
    names = dict.fromkeys(call.name for call in unknown if call.parent == fault.index)
    helpers = [f"`{name}`" for name in names if not name.startswith(("__", "<"))]
    if helpers:
        return f"It uses {listed(helpers)}, which I cannot judge. {BY_HAND}"
    if fault.recursed and fault.wanted.result is None:
        return "Does it ask for the right smaller problem, and do its own part of the job?"
    if fault.recursed:
        return "Does it ask for the right smaller problem, and do the right thing with the answer?"
    if fault.exercise.recursive is not False and fault.ever_recurses:
        is_wrong = "Is its answer wrong" if fault.aspect == "result" else "Is what it does wrong"
        return (
            "It made no inner call, so it is a base case. "
            f"{is_wrong}, or should it have made an inner call?"
        )
    if fault.exercise.recursive and fault.source.body:
        return f"`{fault.source.name}` never calls itself. Which smaller problem would help it?"
    return BY_HAND
