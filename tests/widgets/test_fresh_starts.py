"""Each value of a slider, and each side of a comparison, runs the newest code on the same data."""

import json

import pytest
from homework import fresh
from legibility import rows, sentences, texts
from samples import define, hanoi

from hanoi_edu import Slider, compare, watch

FACTORIAL = "def factorial(n):\n    return 1 if n == 0 else n * factorial(n - 1)"


def after_sliding(view, *values):
    for value in values:
        view.inputs[0].value = value
    return sentences(view.scene)[-1]


def test_a_slider_follows_the_newest_definition():
    cell = {}
    view = watch(define(FACTORIAL, "factorial", cell), Slider(1, 7))
    define(FACTORIAL.replace("*", "+"), "factorial", cell)
    assert after_sliding(view, 5).endswith("The result is 16.")
    listing = " ".join(row[-1] for row in rows(view.scene, 0, "Code"))
    assert listing.count("def ") == 1 and "n + factorial" in listing


@pytest.mark.parametrize(
    "source, call",
    [
        ("seen = []\ndef f(n):\n  seen.append(n)\n  return f(n - 1) if n else len(seen)", "f,"),
        ("def f(n, seen=[]):\n  seen.append(n)\n  return f(n - 1) if n else len(seen)", "f,"),
        (
            "count = 0\ndef f(n):\n  global count\n  count += 1\n  return f(n - 1) if n else count",
            "f,",
        ),
        (
            "def f(box, n):\n  box[0].append(n)\n  return f(box, n - 1) if n else len(box[0])",
            "f, [[]]",
        ),
        (
            "class C:\n  k = 0\n  def f(self, n):\n    self.k += 1\n"
            "    return self.f(n - 1) if n else self.k",
            "C().f,",
        ),
        (
            "def make():\n  k = 0\n  def f(n):\n    nonlocal k\n    k += 1\n"
            "    return f(n - 1) if n else k\n  return f",
            "make(),",
        ),
    ],
)
def test_each_run_starts_from_the_same_state_and_leaves_it(source, call):
    function, *args = define(f"{source}\nCALL = {call}", "CALL")
    assert after_sliding(watch(function, *args, Slider(1, 5)), 4, 2, 3).endswith("result is 4.")
    sides = compare((function, *args, 2), (function, *args, 2)).scene
    assert sum(text.endswith("The result is 3.") for text in texts(sides, -1)) == 2
    assert function(*args, 0) == 1


def test_a_memo_does_not_carry_over_to_the_next_value():
    function, _ = fresh("memo")
    assert after_sliding(watch(function, Slider(1, 8)), 8, 5).startswith("Finished: 9 calls")


def test_a_long_run_sends_its_first_picture_first():
    view, sent = watch(hanoi, Slider(1, 10), *"ACB"), []
    view.player.observe(lambda change: sent.append(json.loads(change.new)), "scene")
    after_sliding(view, 2, 8)
    short, first, whole = sent
    assert [scene["last"] for scene in sent] == [short["length"] - 1, 0, whole["length"] - 1]
    assert (first["number"], first["svg"]) == (whole["number"], whole["svg"])

    def at_the_start(scene):
        table, tracks = scene["values"], scene["tracks"]
        return {(mark, field): table[json.loads(values)[0]] for mark, field, _, values in tracks}

    assert at_the_start(first).items() <= at_the_start(whole).items()
    view.player.narrow = True
    assert sent[3]["last"] == whole["last"]
