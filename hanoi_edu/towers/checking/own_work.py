"""Finds a function whose moves are not its own work, or not its recursion's."""

import ast
import re
from types import ModuleType

from hanoi_edu import solvers
from hanoi_edu.exercises import Learner, Verdict, borrowing, lines, outsiders, recursing
from hanoi_edu.tracing import Trace

LESSONS_SOLVER = "hanoi"
NO_MOVES = re.compile(r"None|True|False|\d+|\[]|\(\)|''")  # as results
SOLVERS = {
    name
    for name, value in vars(solvers).items()
    if getattr(value, "__module__", None) == solvers.__name__ and name != "move_count"
}


def uses_the_package(learner: Learner) -> Verdict | None:
    """The verdict on a function that uses one of this package's solvers."""
    if getattr(learner.function, "__module__", None) == solvers.__name__:
        return None
    values = [place.value for place in learner.places()]
    used = [x.__name__ for x in values if getattr(x, "__module__", None) == solvers.__name__]
    imports = [node for node in learner.nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    modules = [*map(ast.unparse, imports), *(x.__name__ for x in values if type(x) is ModuleType)]
    if any("hanoi_edu" in text for text in modules):
        used += [name for function in learner.functions for name in function.__code__.co_names]
    for name in sorted(SOLVERS.intersection(used)):
        fact = f"It hands the work to `{name}`, which comes with the course."
        return Verdict("unsolved", lines(fact, "Can it find the moves without that?"))
    return None


def uses_another_cell(run: Trace, disks: int, is_exercise: bool) -> Verdict | None:
    """The verdict on a function that leaves its work to a solver from another cell.

    Outside an exercise, a wrapper may hand the whole tower to a helper that is not the lesson's.
    """
    recursive = recursing(run)
    for call in outsiders(run):
        is_whole = call.args == run.calls[0].args and (is_exercise or call.name == LESSONS_SOLVER)
        is_smaller = str(disks - 1) in call.args and str(disks) not in call.args
        is_a_solver = call.code in recursive and (is_exercise or is_smaller)
        if len(call.args) >= 3 and (is_whole or is_a_solver):
            return borrowing(run, call)
    return None


def recurses_for_show(run: Trace) -> bool:
    """Whether there are recursive calls, and none prints, gives back or changes anything."""
    recursive = recursing(run)
    calls = [call for call in run.calls[1:] if run.calls[call.parent or 0].code in recursive]
    calls = [call for call in calls if call.code in recursive]
    for call in calls:
        first, last = call.first_step, call.last_step or call.first_step
        has_changed = run.steps[first].shared != run.steps[last].shared
        has_shown = any(first <= step <= last for step in (*run.printed, *run.yields))
        if has_changed or has_shown or not NO_MOVES.fullmatch(call.result or ""):
            return False
    return bool(calls)
