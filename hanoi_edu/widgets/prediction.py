"""A question that the reader answers before they are shown the run."""

import inspect
import io
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from typing import Any

import ipywidgets
import traitlets

from hanoi_edu.course.catalogue import PREDICTIONS
from hanoi_edu.errors import BadType, BadValue, Plain
from hanoi_edu.scene.figures import as_scene
from hanoi_edu.scene.scene import Scene
from hanoi_edu.tracing import describe_error
from hanoi_edu.viewer import Question
from hanoi_edu.widgets.cell_output import Bundle, CellOutput
from hanoi_edu.widgets.markup import escaped
from hanoi_edu.widgets.player import BrowserWidget
from hanoi_edu.widgets.portable import PortableHTML
from hanoi_edu.widgets.question_html import folded_question, packed_question
from hanoi_edu.widgets.runaway import runaway_report, shortened
from hanoi_edu.widgets.still_bundles import picture_bundle
from hanoi_edu.widgets.view import View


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
    if answer is not None:
        return Prediction(_own_question(question, str(answer), wrong or {}, why, typed), show)
    if wrong or why or typed:
        raise BadValue('A question of your own needs its answer, as in answer="6".')
    if question not in PREDICTIONS:
        raise BadValue(
            f"The course has no prediction called {question!r}. Keep the name that the cell came "
            'with, or give a question of your own its answer, as in answer="6".'
        )
    return Prediction(PREDICTIONS[question], show)


def _own_question(prompt: str, answer: str, wrong: object, why: object, typed: bool) -> Question:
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
    question = traitlets.Dict().tag(sync=True)


class Prediction(CellOutput):
    """The browser judges the answer and reveals the outcome, so a busy kernel holds nobody up."""

    def __init__(self, question: Question, show: object) -> None:
        self.question, self.show = question, show
        self.printed, shown = _outcome_of(show)
        self.view = shown if isinstance(shown, View) else None
        self.picture = None if isinstance(shown, View) else shown
        self._html = _printed_html(self.printed) + _picture_html(self.picture)
        inside = [PortableHTML(self._html)] if self._html else []
        if self.view:
            inside.append(self.view)
        outcome = ipywidgets.VBox(inside, layout={"display": "none"})
        outcome.add_class("hanoi-outcome")
        asker = Asker(question=packed_question(question))
        super().__init__([asker, outcome], asker, ["hanoi-view", "hanoi-prediction"])

    def parts(self) -> list[CellOutput]:
        return [self, self.view] if self.view else [self]

    def still(self) -> Bundle:
        view = self.view.still()["text/html"] if self.view else ""
        return {
            "text/html": folded_question(self.question, self._html + view),
            "text/plain": f"Predict: {self.question.prompt}",
        }

    def in_advance(self) -> dict[str, Any]:
        return {
            "question": packed_question(self.question),
            "outcome": self._html,
            "view": self.view.in_advance() if self.view else None,
        }


def _outcome_of(show: object) -> tuple[str, object]:
    """The text and the picture to reveal."""
    if show is None or _is_a_picture(show):
        return "", show
    if not callable(show):
        raise BadType(
            "What a prediction shows must be a view, a picture or a function. "
            "To show a call, put lambda: before it, as in lambda: countdown(3)."
        )
    _require_no_arguments(show)
    with redirect_stdout(io.StringIO()) as output:
        try:
            result = show()
        except (NameError, Plain):  # The cell is at fault, and that is no answer to the question.
            raise
        except RecursionError as error:
            report = runaway_report(error, getattr(show, "__globals__", {}))
            return shortened(output.getvalue()) + "\n".join(report or [describe_error(error)]), None
        except Exception as error:
            return output.getvalue() + describe_error(error), None
    if result is None or _is_a_picture(result):
        return output.getvalue(), result
    return output.getvalue() + repr(result), None


def _is_a_picture(thing: object) -> bool:
    """Whether it is a view, a scene or a matplotlib Figure, told without loading matplotlib."""
    return isinstance(thing, View | Scene) or hasattr(thing, "savefig")


def _require_no_arguments(show: Callable[..., object]) -> None:
    try:
        inspect.signature(show).bind()
    except (TypeError, ValueError):
        raise BadType(
            "A prediction calls its function with no arguments. "
            "Put the call after lambda:, as in lambda: countdown(3)."
        ) from None


def _printed_html(text: str) -> str:
    return f'<pre class="hanoi-printed">{escaped(text.rstrip())}</pre>' if text.strip() else ""


def _picture_html(picture: object) -> str:
    if picture is None:
        return ""
    return picture_bundle(as_scene(picture)).get("text/html", "")
