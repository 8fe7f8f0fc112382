"""The checks, and how their verdicts look in a notebook."""

from collections.abc import Callable
from dataclasses import replace
from difflib import get_close_matches
from functools import partial
from typing import Any

from IPython.display import publish_display_data

from hanoi_edu.course.catalogue import EXERCISES
from hanoi_edu.errors import BadType, BadValue
from hanoi_edu.exercises import Exercise, Verdict, judge_exercise, quoted
from hanoi_edu.scene.scene import Scene
from hanoi_edu.scene.style import BURNT, GREEN, MUTED
from hanoi_edu.towers import Game, draw_hanoi_run, judge_hanoi
from hanoi_edu.tracing import Limits, describe, require_limits
from hanoi_edu.widgets.markup import lines_html
from hanoi_edu.widgets.still_bundles import is_exporting
from hanoi_edu.widgets.view import View

STYLE = "border-left: 5px solid {colour}; padding: 4px 12px; margin: 4px 0 8px; max-width: 60em"
PASSED_TYPE = "application/vnd.hanoi-edu.passed+json"

LATEST: dict[str, Verdict] = {}  # by the exercise's name; without its run, which can be large


def check_hanoi(function: Callable[..., Any], *, limits: Limits | None = None) -> Verdict:
    """Run a Hanoi function on 1 to 8 disks, and say where it first goes wrong."""
    require_limits(limits)
    if not callable(function):
        return _not_a_function(function, "check_hanoi(hanoi)")
    return _for_a_notebook(judge_hanoi(function, limits))


def check(exercise: Exercise | str, answer: Any, *, limits: Limits | None = None) -> Verdict:
    """Judge an answer to an exercise: one of the course's, by name, or an Exercise of your own."""
    require_limits(limits)
    chosen = exercise if isinstance(exercise, Exercise) else _named(exercise)
    if callable(chosen.solution) and not callable(answer) and answer is not ...:
        verdict = _not_a_function(answer, 'check("factorial", my_factorial)')
    else:
        verdict = _for_a_notebook(judge_exercise(chosen, answer, limits))
    if isinstance(exercise, str):
        LATEST[exercise] = Verdict(verdict.kind, verdict.message, verdict.waiting)
    return verdict


def draw_verdict(verdict: Verdict) -> Scene:
    """The run that a verdict speaks of, opened on the call at fault."""
    run = verdict.run
    assert run
    game = verdict.subject if isinstance(verdict.subject, Game) else None
    culprit = run.calls.index(verdict.call) if verdict.call in run.calls else None
    return draw_hanoi_run(run, game=game, judged=verdict.judged, open_on=culprit)


def _for_a_notebook(verdict: Verdict) -> Verdict:
    """The same verdict, able to show itself."""
    if verdict.ok and is_exporting():
        # An export warns of right answers, and `assert check(...)` shows no verdict to go by.
        publish_display_data({PASSED_TYPE: {}})
    return replace(verdict, show=_shown)


def _shown(verdict: Verdict) -> Any:
    """A verdict as a cell's output: its words, and the picture of a run that went wrong."""
    title, colour = ("Waiting for you", MUTED) if verdict.waiting else ("Not yet", BURNT)
    if verdict.ok:
        title, colour = "✓ Correct", GREEN
    words = f"{title}: {verdict.message}"
    classes = "hanoi-verdict hanoi-waiting" if verdict.waiting else "hanoi-verdict"
    page = (
        f'<div class="{classes}" style="{STYLE.format(colour=colour)}">'
        f"<b>{title}</b><br>{_message_html(verdict)}</div>"
    )
    if verdict.ok or verdict.run is None or not verdict.run.calls:
        return {"text/html": page, "text/plain": words}
    return View(partial(draw_verdict, verdict), heading=page, words=words)._repr_mimebundle_()


def _message_html(verdict: Verdict) -> str:
    """The message. The cause of a bug that the learner was given to find is folded away."""
    if not (verdict.untouched and verdict.cause):
        return lines_html(verdict.message)
    symptom = verdict.message.removesuffix(verdict.cause).rstrip()
    folded = f"<summary>Tell me more</summary>{lines_html(verdict.cause)}"
    return f"{lines_html(symptom)}<details>{folded}</details>"


def _named(name: object) -> Exercise:
    if not isinstance(name, str):
        raise BadType(
            f"First give an exercise's name or an Exercise, not {describe(name)}, "
            'as in check("factorial", my_factorial).'
        )
    if name not in EXERCISES:
        close = get_close_matches(name, EXERCISES, 1)
        advice = (
            f"Did you mean {close[0]!r}?" if close else "Keep the name that the cell came with."
        )
        raise BadValue(f"The course has no exercise called {name!r}. {advice}")
    return EXERCISES[name]


def _not_a_function(given: object, example: str) -> Verdict:
    message = (
        f"I need a function, but I was given {quoted(describe(given))}. Brackets after a "
        "function's name call it, and I get only its result. "
        f"Give the name alone, as in `{example}`."
    )
    return _for_a_notebook(Verdict("error", message))
