"""`predict`: a question that the reader answers before they are shown the run."""

import io
import sys
from collections.abc import Mapping
from contextlib import redirect_stdout
from typing import Any

import ipywidgets
import traitlets

from hanoi_edu.course.catalogue import PREDICTIONS
from hanoi_edu.errors import BadType, BadValue, Plain
from hanoi_edu.scene.figures import as_scene, is_figure
from hanoi_edu.scene.scene import Scene
from hanoi_edu.tracing import describe_error
from hanoi_edu.viewer import Question
from hanoi_edu.widgets.cell_output import Bundle, CellOutput
from hanoi_edu.widgets.controls import Html
from hanoi_edu.widgets.edits import COURSE, Known, edited, fingerprints
from hanoi_edu.widgets.markup import escaped
from hanoi_edu.widgets.player import BrowserWidget
from hanoi_edu.widgets.question_html import folded_question, packed_question
from hanoi_edu.widgets.recursion_errors import runaway_report, shortened
from hanoi_edu.widgets.still_bundles import picture_bundle
from hanoi_edu.widgets.view import View

# An instructor's own question is taken to be about the code that this kernel first asked it of.
_first_asked: dict[str, Known] = {}


def predict(
    question: str,
    show: object = None,
    *,
    answer: object = None,
    wrong: Mapping[Any, str] | None = None,
    why: str = "",
    typed: bool = False,
) -> "Prediction":
    """Ask a question, and only then show the run: a view, a picture, or a function to call.

    Name one of the course's questions, or write your own and give its answer. Each wrong answer
    comes with its reply. With typed=True, or with no wrong answers, the reader types theirs.
    """
    if not isinstance(question, str):
        raise BadType('Put the question first, as in predict("What is it?", show, answer="6").')
    notebook = sys._getframe(1).f_globals
    if answer is not None:
        own = _own_question(question, str(answer), wrong or {}, why, typed)
        now = fingerprints(question, functions_in(show), notebook)
        known = _first_asked.setdefault(repr(own), {name: [now[name]] for name in now})
        return Prediction(own, show, notebook, known)
    if wrong or why or typed:
        raise BadValue('A question of your own needs its answer, as in answer="6".')
    if question not in PREDICTIONS:
        raise BadValue(
            f"The course has no prediction called {question!r}. Keep the name that the cell came "
            'with, or give a question of your own its answer, as in answer="6".'
        )
    return Prediction(PREDICTIONS[question], show, notebook, COURSE.get(question, {}))


def functions_in(show: object) -> list[Any]:
    """List the functions that are run to make what a prediction shows."""
    things = show.made_from if isinstance(show, View) else [show]
    return [thing for thing in things if callable(thing)]


def _own_question(prompt: str, answer: str, wrong: object, why: object, typed: bool) -> Question:
    """Check the parts of an instructor's question, and put them together."""
    if not isinstance(wrong, Mapping) or not all(isinstance(text, str) for text in wrong.values()):
        raise BadType('Give each wrong answer with its reply, as in wrong={"3": "Count again."}.')
    if not isinstance(why, str):
        raise BadType(f"why must be text, in quotes, not {why!r}.")
    replies = {str(choice): reply for choice, reply in wrong.items()}
    if not answer.strip():
        raise BadValue("The answer is empty, so nobody could give it.")
    if answer in replies:
        raise BadValue(f"{answer!r} is given both as the answer and as a wrong answer.")
    return Question(prompt, answer, replies, why, typed)


class Asker(BrowserWidget):
    """The part of a prediction that asks."""

    question = traitlets.Dict().tag(sync=True)


class Prediction(CellOutput):
    """A question above its hidden outcome. The browser marks it, so a busy kernel is no matter."""

    def __init__(
        self, question: Question, show: object, notebook: dict[str, Any], known: Known
    ) -> None:
        self.question, self.show, self.notebook, self.known = question, show, notebook, known
        self.asker = Asker()
        self._ask()
        self.printed, shown = _outcome_of(show)
        self.view = shown if isinstance(shown, View) else None
        self.picture = None if self.view else shown
        self._html = ""
        if self.printed.strip():
            self._html += f'<pre class="hanoi-printed">{escaped(self.printed.rstrip())}</pre>'
        if self.picture is not None:
            self._html += picture_bundle(as_scene(self.picture)).get("text/html", "")
        inside = [Html(self._html)] if self._html else []
        if self.view:
            inside.append(self.view)
            self.view.player.observe(self._ask, "scene")  # A slider runs the newest code.
        outcome = ipywidgets.VBox(inside, layout={"display": "none"})
        outcome.add_class("hanoi-outcome")
        super().__init__([self.asker, outcome], self.asker, ["hanoi-view", "hanoi-prediction"])

    def _ask(self, change: object = None) -> None:
        now = fingerprints(self.question.prompt, functions_in(self.show), self.notebook)
        self.asker.question = packed_question(self.question, edited(now, self.known))

    def parts(self) -> list[CellOutput]:
        return [self, self.view] if self.view else [self]

    def still(self) -> Bundle:
        view = self.view.still()["text/html"] if self.view else ""
        return {
            "text/html": folded_question(self.asker.question, self._html + view),
            "text/plain": f"Predict: {self.question.prompt}",
        }

    def prerender(self) -> dict[str, Any]:
        view = self.view.prerender() if self.view else None
        return {"question": self.asker.question, "outcome": self._html, "view": view}


def _outcome_of(show: object) -> tuple[str, object]:
    """Return the text and the picture to reveal. A function is called to get them."""
    if show is None or _is_a_picture(show):
        return "", show
    if not callable(show):
        raise BadType(
            "What a prediction shows must be a view, a picture or a function. "
            "To show a call, put lambda: before it, as in lambda: countdown(3)."
        )
    with redirect_stdout(io.StringIO()) as output:
        try:
            result = show()
        except (NameError, ImportError, Plain):  # The cell is at fault, and that is no answer.
            raise
        except RecursionError as error:
            report = runaway_report(error, getattr(show, "__globals__", {}))
            return shortened(output.getvalue()) + "\n".join(report or [describe_error(error)]), None
        except Exception as error:
            has_started = error.__traceback__ and error.__traceback__.tb_next
            if isinstance(error, TypeError) and not has_started:
                raise BadType(
                    "A prediction calls its function with no arguments. "
                    "Put the call after lambda:, as in lambda: countdown(3)."
                ) from None
            return output.getvalue() + describe_error(error), None
    if result is None or _is_a_picture(result):
        return output.getvalue(), result
    return output.getvalue() + repr(result), None


def _is_a_picture(thing: object) -> bool:
    return isinstance(thing, View | Scene) or is_figure(thing)
