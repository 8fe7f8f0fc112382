"""The part of marking that runs in a submission's kernel: it sets the exercises, and judges."""

import _thread
import ast
import os
import runpy
import sys
import threading
from collections.abc import Callable
from functools import partial
from typing import Any
from unittest.mock import MagicMock

from IPython.core.getipython import get_ipython
from IPython.display import publish_display_data

import hanoi_edu
from hanoi_edu import drawing
from hanoi_edu.course.catalogue import EXERCISES
from hanoi_edu.exercises import Verdict
from hanoi_edu.widgets.check import check, check_hanoi

ONLY_FOR_THE_EYE = ("watch", "explore", "compare", "predict", "play", "progress")
MOST_BYTES = 2 * 1024**3

shell: Any = get_ipython()
checks: dict[str, Callable[[Any], Verdict]] = {}
timers: list[threading.Timer] = []


def prepare(seconds: float) -> None:
    """Draw and print nothing, stop any statement after some seconds, and go on after an error."""
    for module, names in ((hanoi_edu, ONLY_FOR_THE_EYE), (drawing, drawing.__all__)):
        vars(module).update(dict.fromkeys(names, MagicMock()))
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")
    shell.ast_node_interactivity = "none"
    shell.InteractiveTB.set_mode("Minimal")
    shell.push({"exit": sys.exit, "quit": sys.exit})  # IPython's would end a later cell.
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    run_statement = shell.run_code

    async def run_in_time(*args: Any, **options: Any) -> bool:
        timers[:] = [threading.Timer(seconds, _thread.interrupt_main)]
        timers[0].start()
        try:
            await run_statement(*args, **options)
        finally:
            timers[0].cancel()
        return False  # It did not fail, so IPython runs the rest of the cell.

    shell.run_code = run_in_time


def set_exercises(script: str, further: str | None, columns: list[str]) -> None:
    """Run the instructor's script, in names of its own. It calls `_set` for each exercise."""
    timers[0].cancel()
    inputs = runpy.run_path(further)["FURTHER_INPUTS"] if further else {}
    if unknown := inputs.keys() - set(columns):
        raise ValueError(f"{further} names {min(unknown)!r}. The exercises are {columns}.")

    def set_one(name: str, exercise: Any, limits: Any) -> None:
        exercise = EXERCISES[exercise] if isinstance(exercise, str) else exercise
        if name in inputs:
            exercise = exercise.with_inputs(inputs[name])
        judge = check_hanoi if exercise is None else partial(check, exercise)
        checks[name] = partial(judge, limits=limits)

    names, file = {"_set": set_one, "__name__": "lesson"}, shell.compile.cache(script)
    errors = []
    for statement in ast.parse(script).body:
        try:
            exec(compile(ast.Module([statement], []), file, "exec"), names)
        except Exception as error:  # A lesson may fail on purpose, but not in setting an exercise.
            errors.append(error)
            if ast.unparse(statement).startswith("_set("):
                raise ValueError(", and then ".join(map(repr, errors[-2:]))) from None


def judge(name: str, expression: str) -> None:
    """Check the student's answer as it is now, and send the verdict as an output."""
    timers[0].cancel()  # A check has limits of its own.
    try:
        answer = eval(expression, shell.user_ns)
    except NameError:
        return
    verdict = checks[name](answer)
    state = {"ok": verdict.ok, "waiting": verdict.waiting, "untouched": verdict.untouched}
    publish_display_data(verdict._repr_mimebundle_(), metadata={"verdict": state})
