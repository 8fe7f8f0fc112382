"""A prediction knows when the code that it asks about is no longer what it was written for."""

import json
from pathlib import Path

import pytest
from lessons import NOTEBOOKS, code_of, fails_on_purpose, run_cell

from hanoi_edu.widgets.prediction import Prediction

OLD_COPIES = sorted((Path(__file__).parents[1] / "released").glob("*/*.ipynb"))
OLD_LESSON_2 = next(path for path in OLD_COPIES if path.match("2/02_*"))
OWN = '''
from hanoi_edu import predict
data = [1, 2]
def half(n):
    return n // 2
def f(n):
    """Count the halvings."""
    return n and 1 + f(half(n))
def unused():
    return 1
predict("What of `data`, in {}?", lambda: f(8), answer=4)
'''


def predictions_in(path, edit=lambda source: source):
    cells = [cell for cell in code_of(path) if not fails_on_purpose(cell)]
    namespace = {"__name__": "__main__"}
    for cell in cells:
        if isinstance(result := run_cell(edit(cell.source), namespace), Prediction):
            yield result


def test_an_edit_in_an_old_copy_is_known_in_a_fresh_kernel_and_no_answer_is_given():
    edited = predictions_in(
        OLD_LESSON_2, lambda source: source.replace("countdown(n - 1)", "countdown(n - 3)")
    )
    countdown, swapped = next(edited), next(edited)
    for form in (json.dumps(countdown.prerender()["question"]), countdown.still()["text/html"]):
        assert "countdown</code> has been edited" in form
        assert "The answer is" not in form and '"right"' not in form
    assert "The answer is" in swapped.still()["text/html"]


@pytest.mark.parametrize(
    "old, new, named",
    [
        ("1 + f", "2 + f", "f"),
        ("// 2", "// 3", "half"),
        ("[1, 2]", "[1, 3]", "data"),
        ("n // 2", "(n//2)  # rounds down", None),
        ("Count the halvings.", "Count.", None),
        ("return 1\n", "return 2\n", None),
    ],
)
def test_an_own_question_notices_only_the_edits_that_could_matter(old, new, named):
    source, namespace = OWN.format(f"case {hash(old)}"), {}
    assert run_cell(source, namespace).asker.question["warning"] == ""
    warning = run_cell(source.replace(old, new), namespace).asker.question["warning"]
    assert f"<code>{named}</code> has been edited" in warning if named else warning == ""
    assert run_cell(source, namespace).asker.question["warning"] == ""


def test_closing_a_view_as_python_exits_does_not_look_for_edits(monkeypatch):
    source = OWN.format("closing").replace("lambda: f(8)", "watch(f, 8)")
    prediction = run_cell(f"from hanoi_edu import watch\n{source}", {})
    monkeypatch.setattr("hanoi_edu.widgets.prediction.fingerprints", lambda *_: pytest.fail())
    prediction.view.close()
    assert prediction.view.player.scene == ""


@pytest.mark.slow
@pytest.mark.parametrize("path", NOTEBOOKS + OLD_COPIES, ids=lambda path: "/".join(path.parts[-2:]))
def test_no_lesson_seems_edited_as_it_comes(path):
    """If one does, run tools/fingerprint_lessons.py."""
    assert not any(each.asker.question["warning"] for each in predictions_in(path))
