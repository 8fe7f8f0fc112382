import json
import sys
import warnings

import ipywidgets
import pytest
from legibility import assert_legible, panels, sentences, texts
from samples import HANOI, define, factorial, fib, hanoi

from hanoi_edu import Slider, TextBox, compare, explore, play, predict, solve, watch
from hanoi_edu.drawing import draw_monks
from hanoi_edu.scene.scene import Scene
from hanoi_edu.scene.style import DONE, NOT_YET, PATH_LINE, RUNNING


def test_the_story_of_a_factorial():
    assert sentences(watch(factorial, 1).scene) == [
        "The run starts with factorial(1).",
        "In factorial(1), the test n == 0 is false.",
        f"factorial(1) runs line {(line := factorial.__code__.co_firstlineno) + 3}.",
        "factorial(1) calls factorial(0) and waits for it.",
        "In factorial(0), the test n == 0 is true.",
        f"factorial(0) runs line {line + 2}.",
        "factorial(0) returns 1 to factorial(1).",
        f"Back in factorial(1), which resumes at line {line + 3} with the value 1.",
        f"factorial(1) runs line {line + 4}.",
        "factorial(1) returns 1.",
        "Finished: 2 calls, at most 2 deep. The result is 1.",
    ]


def test_all_panels_agree_at_a_move():
    scene = watch(hanoi, 4, *"ACB").scene
    step = sentences(scene).index(
        "Move 11 of 15: hanoi(1, 'C', 'A', 'B') moves disk 1 from C to A."
    )
    marks, shown = scene.marks_at(step), texts(scene, step)
    assert [text for text in shown if text.startswith("resumes")] == [
        f"resumes at line {n}" for n in (7, 5, 7)
    ]
    assert [text for text in shown if text in ("source", "target", "spare")] == [
        "target",
        "spare",
        "source",
    ]
    pegs = {mark.at[0]: mark.text for mark in marks if mark.text in ("A", "B", "C")}
    disks = [mark for mark in panels(scene, step)["Pegs"] if (mark.text or "").isdigit()]
    assert {disk.text: pegs[disk.at[0]] for disk in disks} == dict(zip("1234", "AABC", strict=True))
    assert [mark.text for mark in marks if mark.look == RUNNING and mark.text] == ["1 C→A"]
    nodes = [mark.look for mark in marks if "→" in (mark.text or "")]
    assert (nodes.count(DONE), len(nodes) - 4) == (8, 15) and NOT_YET in nodes


def test_the_active_path_shows_at_ten_disks():
    scene = watch(hanoi, 10, *"ACB").scene
    step = scene.jumps[0].destinations[0]
    assert sum(mark.look == PATH_LINE and mark.shape != () for mark in scene.marks_at(step)) == 9
    assert_legible(scene, step)


def test_jumps():
    scene = watch(hanoi, 3, *"ACB").scene
    said, (next_move, _, skip) = sentences(scene), (jump.destinations for jump in scene.jumps)
    assert said[next_move[next_move[0]]].startswith("Move 2 of 7")
    start = next(step for step, text in enumerate(said) if "calls hanoi(2, 'A'" in text)
    assert said[skip[start]].startswith("hanoi(2, 'A', 'B', 'C') is done")


@pytest.mark.parametrize(
    "source",
    [
        HANOI.replace('print(source, "->", target)', "yield source, target").replace(
            "  hanoi(", "  yield from hanoi("
        ),
        "def hanoi(n, a, b, c):\n"
        "  return hanoi(n - 1, a, c, b) + [(a, b)] + hanoi(n - 1, c, b, a) if n else []",
    ],
)
def test_returned_and_yielded_moves_are_shown_with_their_calls(source):
    moves = [
        text.split(": ")[1]
        for text in sentences(watch(define(source), 3, *"ACB").scene)
        if text.startswith("Move")
    ]
    assert [text[:17] for text in moves] == [
        f"hanoi({move.disk}, '{move.source}', '{move.target}'" for move in solve(3)
    ]


def test_watch_runs_the_function_once():
    calls = []
    watch(lambda n: calls.append(n), 3)
    assert calls == [3]


@pytest.mark.parametrize(
    "function, args, words",
    [
        (factorial, [100], "more frames"),
        (factorial, [-1], "I stopped the run"),
        (fib, [15], "Finished: 1,973 calls"),
        (
            define("def f(n):\n  return 1 // n + f(n - 1)", "f"),
            [2],
            "Line 2 fails with ZeroDivisionError",
        ),
        (eval("lambda n: n"), [1], "source code is not available"),
        (define("def f(n):\n" + "  n += 1\n" * 40 + "  return n", "f"), [0], "return n"),
        (
            define(
                "def f(n):\n  try: return 1 // n + f(n - 1)\n  except ZeroDivisionError: return 0",
                "f",
            ),
            [1],
            "Finished",
        ),
        (
            define("def f(n):\n  for k in range(n):\n    yield from f(k)\n  yield n", "f"),
            [3],
            "yields",
        ),
    ],
)
def test_awkward_runs_are_drawn(function, args, words):
    scene = watch(function, *args).scene
    steps = {
        *range(0, scene.length, scene.length // 8 + 1),
        max(0, scene.length - 2),
        scene.length - 1,
    }
    assert any(words in text for step in steps for text in texts(scene, step))
    for step in steps:
        assert_legible(scene, step)


def test_a_learners_text_stays_text():
    awkward = '</text><script>$x^$ 塔 ا \x00 \ud800 <g id="mark1">'
    with warnings.catch_warnings(action="error"):
        view = watch(define("def f(s):\n  print(s)  # $\\oops$ <b>\n", "f"), awkward)
        page = view._repr_mimebundle_()["text/html"]
    assert "<script" not in page + json.loads(view.player.scene)["svg"]
    assert any(text.startswith("</text><script>$x^$ 塔") for text in texts(view.scene, 1))
    page.encode(), view.player.scene.encode()


def test_one_slider_drives_two_runs():
    n = Slider(1, 10, start=2)
    view = compare((factorial, n), (hanoi, n, *"ACB"))
    (slider,) = view.inputs
    slider.value = 10
    assert isinstance(slider, ipywidgets.IntSlider)
    assert {"factorial: 11 calls, depth 11", "hanoi: 1,023 calls, depth 10"} <= set(
        texts(view.scene)
    )


def test_a_failed_redraw_says_why_and_recovers():
    view = explore(draw_monks, TextBox("1", label="When"))
    view.inputs[0].value = "<b>soon"
    assert "Type a move number" in view.note.value and "Move 1," in texts(view.scene)[0]
    view.inputs[0].value = "2"
    assert view.note.value == "" and "Move 2," in texts(view.scene)[0]


@pytest.mark.parametrize("is_late", [False, True])
def test_an_interrupted_redraw_keeps_the_whole_old_picture_and_recovers(is_late):
    def interrupt():
        raise KeyboardInterrupt

    def draw(n):
        scene = Scene(60, f"Number {n}.", length=2000)
        if n == 2:
            scene.unfinished.append(interrupt) if is_late else interrupt()
        return scene

    view = explore(draw, Slider(1, 3))
    view.inputs[0].value = 2
    sent = json.loads(view.player.scene)
    assert (sent["alt"], sent["last"]) == ("Number 1.", 1999) and "Interrupt" in view.note.value
    view.inputs[0].value = 3
    assert json.loads(view.player.scene)["alt"] == "Number 3." and view.note.value == ""


def test_an_annotation_that_names_nothing_is_no_error():
    nothing = "Nothing" if sys.version_info >= (3, 14) else "'Nothing'"
    f = define(f"def f(n: {nothing} = 1):\n  return n", "f")
    assert watch(f, 2, still="end").scene.still and predict("?", f, answer=1).printed == "1"


@pytest.mark.parametrize(
    "attempt, words",
    [
        (lambda: watch(None), "name alone"),
        (lambda: watch(fib, 3, panels="trees"), "Choose one to 6"),
        (lambda: watch(fib), "missing 1 required"),
        (lambda: watch(len, "a"), "built in"),
        (lambda: compare(fib, factorial), "each side"),
        (lambda: Slider(5), "two ends"),
        (lambda: Slider(1, 3, start=9), "cannot start"),
        (lambda: play(11), "from 1 to 10"),
    ],
)
def test_misuse_gets_a_clear_error(attempt, words):
    with pytest.raises((TypeError, ValueError), match=words):
        attempt()


@pytest.mark.parametrize(
    "mistake",
    [
        "watch(hanoi)",
        "watch(hanoi, 1, *'ACB', panels='stak')",
        "explore(draw_monks, 'soon')",
        "play(0)",
    ],
)
def test_a_callers_mistake_shows_its_line_and_no_traceback(mistake):
    with pytest.raises((TypeError, ValueError)) as caught:
        define(mistake, None, dict(globals()))
    assert caught.value._render_traceback_() == [f"Line 1: {mistake}", str(caught.value)]
