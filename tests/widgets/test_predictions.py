"""What Python sends for a prediction or a view, and what is stored where widgets cannot run."""

import base64
import gzip
import json
import sys
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup
from matplotlib.figure import Figure
from samples import define, factorial, hanoi

from hanoi_edu import Slider, TextBox, check_hanoi, explore, predict, watch
from hanoi_edu.errors import Plain
from hanoi_edu.scene.scene import Scene
from hanoi_edu.scene.style import NARROW, WIDTH
from hanoi_edu.viewer.questions import Question
from hanoi_edu.widgets.markup import to_html
from hanoi_edu.widgets.still_bundles import EXPORTING, picture_bundle

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def parsed(page):
    return BeautifulSoup(page, "html.parser")


def steps(still=None, asks_at=(), width=WIDTH):
    scene = Scene(60, "Nine steps.", length=9, still=still, width=width)
    scene.caption([f"Step {step}" for step in range(9)])
    scene.questions.update({step: Question("Next?", "yes") for step in asks_at})
    scene.narrow = lambda: steps(width=NARROW)
    return scene


def chart():
    figure = Figure()
    figure.add_subplot().plot([1, 2])
    return figure


@pytest.mark.parametrize("show", [lambda: watch(factorial, 3), steps, chart])
def test_a_stored_prediction_folds_away_all_that_answers_it(show):
    wrong = {"5": "You added."}
    bundle = predict("What is 3!?", show(), answer=6, wrong=wrong, why="Multiply.").still()
    page = parsed(bundle.pop("text/html"))
    folded = page.details.extract()
    assert bundle == {"text/plain": "Predict: What is 3!?"}
    assert page.get_text(" ", strip=True) == "Predict: What is 3!? 5 6" and not page.img
    assert "open" not in folded.attrs and "Multiply." in folded.text and folded.img["alt"]


def test_the_order_of_the_choices_does_not_depend_on_which_is_right():
    ordered = ["-2", "3", "`9`", "10", "1,023", "forever", "None"]
    for answer in ordered:
        wrong = {choice: "No." for choice in reversed(ordered) if choice != answer}
        options = predict("?", answer=answer, wrong=wrong).prerender()["question"]["options"]
        assert [option["text"] for option in options] == ordered
        assert [option["text"] for option in options if option["right"]] == [answer]


@pytest.mark.parametrize(
    "show, printed",
    [
        (lambda: print("<b>hello"), "<b>hello\n"),
        (lambda: print(1) or "two", "1\n'two'"),
        (lambda: factorial(5), "120"),
        (lambda: print("first") or 1 // 0, "first\nZeroDivisionError"),
    ],
)
def test_a_function_is_shown_by_what_it_prints_and_returns(show, printed, capsys):
    prediction = predict("?", show, answer="x")
    shown = parsed(prediction.still()["text/html"]).details.pre.text
    assert shown.startswith(printed.strip()) and capsys.readouterr().out == ""


def test_a_runaway_is_reported_with_what_its_calls_hold():
    source = """
        def even(n):
            return odd(n - 1)
        def odd(n):
            n = n - 10
            return even(n)
        show = lambda: even(50)
    """
    lines = predict("?", define(source, "show"), answer="x").printed.splitlines()
    assert len(lines) < 15 and lines[0] == "RecursionError: maximum recursion depth exceeded"
    assert "Line 2 of even" in lines[1] and lines[2].strip() == "return odd(n - 1)"
    calls = [line.strip() for line in lines if "n=" in line]
    assert calls[:3] == ["even(n=50)", "odd(n=39)", "even(n=39)"]


def test_a_missing_name_is_the_cells_fault_and_not_an_outcome():
    with pytest.raises(NameError):
        predict("?", define("show = lambda: not_defined(3)", "show"), answer="x")


@pytest.mark.parametrize(
    "text, page",
    [
        ("`a<b` is **so**", "<p><code>a&lt;b</code> is <b>so</b></p>"),
        ("`2**n` or `3**n`", "<p><code>2**n</code> or <code>3**n</code></p>"),
        ("2**n or 3**n", "<p>2**n or 3**n</p>"),
        ("**the `f` call**", "<p><b>the <code>f</code> call</b></p>"),
        ("one\ntwo\n\nthree", "<p>one<br>two</p><p>three</p>"),
        ("So:\n```python\nif a:\n\n    b\n```", "<p>So:</p><pre>if a:\n\n    b</pre>"),
        ("$x$", "<p><span>$</span>x<span>$</span></p>"),
    ],
)
def test_markup(text, page):
    assert to_html(text) == page


@pytest.mark.parametrize(
    "attempt, words",
    [
        (lambda: predict(factorial), "question first"),
        (lambda: predict("no such name"), "no prediction called"),
        (lambda: predict("?", wrong={"1": "No."}), "needs its answer"),
        (lambda: predict("?", answer=" "), "empty"),
        (lambda: predict("?", answer=1, wrong=["2"]), "with its reply"),
        (lambda: predict("?", answer=1, wrong={"1": "No."}), "both"),
        (lambda: predict("?", answer=1, why=2), "must be text"),
        (lambda: predict("?", factorial(3), answer=6), "put lambda: before it"),
        (lambda: predict("?", factorial, answer=6), "no arguments"),
        (lambda: Slider(1, 2**64), "Use a TextBox"),
        (lambda: Slider(1, 2, label=None), "must be text"),
        (lambda: TextBox(1, label="When"), "must be text"),
        (lambda: watch(factorial, 1).save(3), "name of (a|the) file"),
    ],
)
def test_misuse_gets_one_plain_sentence(attempt, words):
    with pytest.raises(Plain, match=words):
        attempt()


def test_a_slider_may_count_down():
    view = watch(factorial, Slider(range(3, 0, -1)))
    view.inputs[0].value = 1
    assert view.scene.alt.startswith("factorial(1)")


@pytest.mark.parametrize("still, asks_at, shown", [(7, [], 7), (7, [3, 5], 3), (2, [5], 2)])
def test_a_still_never_passes_a_question(still, asks_at, shown):
    stored = explore(lambda: steps(still, asks_at)).still()["image/png"]
    assert stored == steps(shown)._repr_mimebundle_()["image/png"]
    assert stored != steps(shown + 1)._repr_mimebundle_()["image/png"]


def test_the_narrow_layout_is_drawn_only_when_the_browser_asks():
    drawn = []
    scene = steps()
    scene.narrow = lambda: drawn.append("narrow") or steps(width=NARROW)
    view = explore(lambda: scene)
    wide = json.loads(view.player.scene)
    assert view._repr_mimebundle_() and not drawn
    view.player.narrow = True
    narrow = json.loads(view.player.scene)
    assert narrow["size"][0] == NARROW and narrow["number"] == wide["number"]


def test_an_export_has_both_layouts_and_names_a_value_that_fails(monkeypatch):
    monkeypatch.setenv(EXPORTING, "1")
    (layouts,) = explore(steps).prerender()["scenes"].values()
    scenes = [json.loads(gzip.decompress(base64.b64decode(each))) for each in layouts.values()]
    assert [scene["size"][0] for scene in scenes] == [WIDTH, NARROW]
    assert parsed(picture_bundle(steps())["text/html"]).picture.source["width"] == str(NARROW)
    with pytest.raises(ValueError, match="when Size is 3. ZeroDivisionError"):
        explore(lambda n: steps(1 // (3 - n)), Slider(1, 4, label="Size"))


def test_a_verdicts_words_are_in_every_form_that_it_takes():
    verdict = check_hanoi(define("def hanoi(n, a, b, c):\n    print(a, '->', b)"))
    bundle = verdict._repr_mimebundle_()
    assert set(bundle) == {WIDGET_VIEW, "text/html", "text/plain"}
    page = parsed(bundle["text/html"])
    assert page.img and "Not yet" in page.text and verdict.message in bundle["text/plain"]


def test_in_colab_the_output_names_the_custom_widget_manager(monkeypatch):
    colab = SimpleNamespace(
        enable_custom_widget_manager=lambda: None,
        _widgets=SimpleNamespace(_installed_url="manager.js"),
    )
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    wrong = define("def hanoi(n, a, b, c):\n    print(a, '->', b)")
    for output in (watch(hanoi, 1, *"ACB"), predict("?", answer=1), check_hanoi(wrong)):
        bundle, metadata = output._repr_mimebundle_()
        assert metadata == {
            WIDGET_VIEW: {"colab": {"custom_widget_manager": {"url": "manager.js"}}}
        }
        assert {WIDGET_VIEW, "text/html"} <= set(bundle)


def models_in(widget):
    yield widget._model_name
    if hasattr(widget, "style"):
        yield widget.style._model_name
    for child in getattr(widget, "children", ()):
        yield from models_in(child)


def test_only_widget_models_that_colabs_manager_has_are_used():
    # These are in @jupyter-widgets/controls 4.0.0-alpha.3, which it is built on.
    known = "VBox HBox HTML Text IntSlider SelectionSlider DescriptionStyle SliderStyle".split()
    controls = Slider(1, 2), Slider([1, 10]), TextBox("a", label="Text")
    for output in (predict("?", steps(), answer=1), explore(lambda *_: steps(), *controls)):
        assert set(models_in(output)) <= {f"{name}Model" for name in [*known, "Any"]}


def test_a_host_whose_widgets_stay_blank_can_have_stills_only(monkeypatch):
    monkeypatch.setenv("HANOI_EDU_STILLS", "1")
    for output in (watch(factorial, 1), predict("?", steps(), answer=1)):
        bundle = output._repr_mimebundle_()
        assert WIDGET_VIEW not in bundle and parsed(bundle["text/html"]).img
