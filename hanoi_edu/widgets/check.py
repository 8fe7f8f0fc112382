"""The checks, and how their verdicts look in a notebook."""

from collections.abc import Callable
from difflib import get_close_matches
from typing import Any

from IPython.display import publish_display_data

from hanoi_edu.course.catalogue import EXERCISES
from hanoi_edu.errors import BadType, BadValue
from hanoi_edu.exercises import Exercise, judge_exercise, lines
from hanoi_edu.exercises import Verdict as Finding
from hanoi_edu.scene.scene import Scene
from hanoi_edu.scene.style import BURNT, GREEN, MUTED
from hanoi_edu.towers import Game, draw_hanoi_run, judge_hanoi
from hanoi_edu.tracing import Limits, describe, require_limits
from hanoi_edu.widgets.markup import inline_html
from hanoi_edu.widgets.still_bundles import is_exporting
from hanoi_edu.widgets.view import View

STYLE = "border-left: 5px solid {colour}; padding: 4px 12px; margin: 4px 0 8px; max-width: 60em"
LINES_OF_A_SYMPTOM = 2  # that the bug is still there, and what the run gave
PASSED_TYPE = "application/vnd.hanoi-edu.passed+json"

LATEST: dict[str, Finding] = {}  # by the exercise's name; without its run, which can be large


class Verdict(Finding):
    """`.ok`, `.kind`, `.message` and `.call`. As a cell's result it also shows the faulty run."""

    def __bool__(self) -> bool:
        return self.ok

    def _draw(self) -> Scene:
        assert self.run
        game = self.subject if isinstance(self.subject, Game) else None
        culprit = self.run.calls.index(self.call) if self.call in self.run.calls else None
        return draw_hanoi_run(self.run, game=game, judged=self.judged, open_on=culprit)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        title, colour = self._title()
        words = f"{title}: {self.message}"
        page = (
            f'<div class="hanoi-verdict" style="{STYLE.format(colour=colour)}">'
            f"<b>{title}</b><br>{self._as_html()}</div>"
        )
        if self.ok or self.run is None or not self.run.calls:
            return {"text/html": page, "text/plain": words}
        return View(self._draw, heading=page, words=words)._repr_mimebundle_()

    def _as_html(self) -> str:
        """A bug that the learner was given to find is named only if they ask."""
        sentences = self.message.split("\n")
        symptom, cause = sentences[:LINES_OF_A_SYMPTOM], sentences[LINES_OF_A_SYMPTOM:]
        if not (self.waiting and self.run and cause):
            return inline_html(self.message)
        folded = f"<summary>Tell me more</summary><p>{inline_html(lines(*cause))}</p>"
        return f"{inline_html(lines(*symptom))}<details>{folded}</details>"

    def _title(self) -> tuple[str, str]:
        if self.ok:
            return "✓ Correct", GREEN
        return ("Waiting for you", MUTED) if self.waiting else ("Not yet", BURNT)


def check_hanoi(function: Callable[..., Any], *, limits: Limits | None = None) -> Verdict:
    """Run a Hanoi function on 1 to 8 disks, and say where it first goes wrong."""
    require_limits(limits)
    if not callable(function):
        return _not_a_function(function, "check_hanoi(hanoi)")
    return _verdict_on(judge_hanoi(function, limits))


def check(exercise: Exercise | str, answer: Any, *, limits: Limits | None = None) -> Verdict:
    """Judge an answer to an exercise: one of the course's, by name, or an Exercise of your own."""
    require_limits(limits)
    chosen = exercise if isinstance(exercise, Exercise) else _named(exercise)
    if callable(chosen.solution) and not callable(answer) and answer is not ...:
        verdict = _not_a_function(answer, 'check("factorial", my_factorial)')
    else:
        verdict = _verdict_on(judge_exercise(chosen, answer, limits))
    if isinstance(exercise, str):
        LATEST[exercise] = Finding(verdict.kind, verdict.message, verdict.waiting)
    return verdict


def _verdict_on(finding: Finding) -> Verdict:
    if finding.ok and is_exporting():
        # An export warns of right answers, and `assert check(...)` shows no verdict to go by.
        publish_display_data({PASSED_TYPE: {}})
    return Verdict(**vars(finding))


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
    return Verdict(
        "error",
        f"I need a function, but I was given `{describe(given)}`. Brackets after a function's name "
        f"call it, and I get only its result. Give the name alone, as in `{example}`.",
    )
