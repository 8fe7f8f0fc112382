"""Programs of which it is easy to say something untrue."""

import importlib

import pytest
from legibility import panels, rows, sentences, step_saying, texts, tree_boxes
from samples import HANOI, define

from hanoi_edu import Limits, Slider, check_hanoi, watch
from hanoi_edu.scene.style import CODE, FAILED, fit
from hanoi_edu.widgets.check import draw_verdict


def watched(source, *args, **options):
    return watch(define(source, "f"), *args, **options).scene


def test_a_caught_error_is_named_and_invents_no_assignment():
    source = """
    def f(n):
        if n == 0:
            raise ValueError
        try:
            f(n - 1)
        except ValueError:
            return -1
    """
    scene = watched(source, 1)
    step = step_saying(scene, "f(0) is ended by ValueError")
    assert sentences(scene)[step + 1] == "In f(1), the ValueError sends the run to line 6."
    assert "failed" in texts(scene, -1)


def test_a_generator_that_is_left_early_has_not_failed():
    source = """
    def upwards(n):
        try:
            yield n
            yield from upwards(n + 1)
        finally:
            print("closed")
    def f(n):
        return n in upwards(0)
    """
    scene = watched(source, 1)
    said = " ".join(sentences(scene))
    assert said.count("is closed") == 2 and "GeneratorExit" not in said
    assert said.count("asked for another value") == 1
    assert not any(mark.look == FAILED for k in range(scene.length) for mark in scene.marks_at(k))


def test_what_is_printed_after_the_error_is_shown_after_it():
    source = "def f(n):\n  try:\n    return 1 / n + f(n - 1)\n  finally:\n    print(n)"
    scene = watched(source, 2)
    assert sentences(scene)[scene.start].startswith("Line 3 fails with ZeroDivisionError")
    assert rows(scene, scene.start, "Printed") == []
    assert rows(scene, -1, "Printed") == [["0"], ["1"], ["2"]]


def test_a_number_that_is_cut_keeps_its_exponent():
    scene = watched("def f(n):\n  return 1 + f(n / 2)", 8, limits=Limits(depth=250))
    *_, below_the_top = [row[0] for row in rows(scene, -1, "Call stack") if "f(" in row[0]][:2]
    assert 8 / 2**248 == pytest.approx(1.768e-74, rel=1e-3) and below_the_top == "f(1.768…e-74)"


@pytest.mark.parametrize(
    "statement, left",
    [
        ("return items.pop() + f(items)", []),
        ("return len(items) + f(drop(items))", []),
        ("total += f(items[1:])", []),
        ("return len(items) + f(items[1:])", ["return len(items) + □"]),
        ("return f(items[1:]) + items.pop()", ["return □ + items.pop()"]),
    ],
)
def test_code_that_has_run_does_not_pass_for_code_still_to_run(statement, left):
    source = f"""
    total = 0
    def drop(items):
        items.pop()
        return items
    def f(items):
        global total
        total += 1
        if not items:
            return 0
        {statement}
        return total
    """
    scene = watched(source, [1, 2], panels="stack")
    assert [text for text in texts(scene, step_saying(scene, "calls f(")) if "□" in text] == left


def test_data_kept_on_a_class_or_a_function_is_shown():
    source = """
    class Stairs:
        memo = {}
    def f(n):
        f.calls += 1
        Stairs.memo[n] = n and f(n - 1) + 1
        return Stairs.memo[n]
    f.calls = 0
    """
    shown = {row[0] for row in rows(watched(source, 1), -1, "Shared data")}
    assert shown == {"f.calls = 2", "Stairs.memo = {0: 0, 1: 1}"}


def test_a_slider_restores_data_in_the_learners_own_module(tmp_path, monkeypatch):
    source = "def count(n, seen=[]):\n  seen.append(n)\n  return len(seen)"
    (tmp_path / "my_homework.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    cell = {"mine": importlib.import_module("my_homework")}
    view = watch(define("def f(n): return mine.count(n)", "f", cell), Slider(1, 5))
    view.inputs[0].value = 4
    assert "The result is 1." in sentences(view.scene)[-1]


def test_a_shared_list_stands_in_the_labels_when_nothing_else_tells_calls_apart():
    source = """
    def f(n, chosen):
        if n:
            for bit in (0, 1):
                chosen.append(bit)
                f(n - 1, chosen)
                chosen.pop()
    """
    leaves = [box.text for box in tree_boxes(watched(source, 2, [], panels="tree"))][-4:]
    assert leaves == ["f(0, [0, 0])", "f(0, [0, 1])", "f(0, [1, 0])", "f(0, [1, 1])"]


def test_a_folded_functions_own_lists_are_not_spoken_of():
    source = """
    def drain(a):
        while a:
            a.pop()
    def f(n):
        drain([1, 2])
        return n and f(n - 1)
    """
    assert not any("changes" in sentence for sentence in sentences(watched(source, 1)))


def test_a_deep_narrow_tree_keeps_its_labels():
    source = """
    def remembered(function):
        known = {}
        def wrapper(n):
            if n not in known:
                known[n] = function(n)
            return known[n]
        return wrapper
    @remembered
    def f(n):
        return n if n < 2 else f(n - 1) + f(n - 2)
    """
    scene = watched(source, 4)
    assert len(tree_boxes(scene)) == 12 and "Shared data" in panels(scene, 0)


def test_a_keyword_only_argument_keeps_its_keyword():
    scene = watched("def f(base, *, exp):\n  return exp and f(base, exp=exp - 1)", 3, exp=1)
    assert sentences(scene)[0] == "The run starts with f(3, exp=1)."


def test_a_call_is_no_repeat_while_its_shared_data_differs():
    source = """
    left = [1, 2]
    def f(n):
        if left:
            left.pop()
        f(n)
    """
    calls = [row[0] for row in rows(watched(source, 7), -1, "Call stack") if row[0] == "f(7)"]
    assert len(calls) == 4  # with [1, 2], with [1], and twice with []


def test_the_same_question_about_other_data_is_not_marked_as_a_repeat():
    source = """
    seen = []
    def f(n):
        seen.append(n)
        return 1 if n == 0 else f(n - 1) + f(n - 1)
    """
    assert "a repeat" not in texts(watched(source, 2), -1)
    assert "a repeat" in texts(watched(source.replace("seen.append(n)", "pass"), 2), -1)


def test_a_test_that_fails_with_an_error_is_not_called_false():
    source = """
    def f(n):
        try:
            if 1 / n > 0:
                return 1
        except ZeroDivisionError:
            return 0
    """
    assert not any("is false" in sentence for sentence in sentences(watched(source, 0)))


def test_an_answer_from_an_earlier_turn_of_a_loop_is_not_shown_as_this_turns():
    source = """
    def f(n):
        total = n
        for k in range(n):
            total = f(0) + f(k)
        return total + 10
    """
    scene = watched(source, 2, panels="stack")
    steps = [k for k, text in enumerate(sentences(scene)) if text.startswith("f(2) calls")]
    left = [next(text for text in texts(scene, k) if "□" in text).split("  ")[0] for k in steps]
    assert left == 2 * ["total = □ + f(k)", "total = 10 + □"]


def test_a_large_grid_follows_its_changes():
    source = "def f(grid, n):\n  grid[n][n] = 7\n  return n and f(grid, 0)"
    scene = watched(source, [[0] * 24 for _ in range(24)], 23)
    title, columns, *_, last = rows(scene, step_saying(scene, "changes grid"), "Shared data")
    assert (title, columns[-1], last[0], last[-1]) == (["grid (part of 24 × 24)"], "23", "23", "7")


def test_a_call_that_breaks_a_rule_is_marked_although_it_never_gets_to_return():
    swapped = HANOI.replace("n - 1, source, spare, target", "n - 1, source, target, spare")
    scene = draw_verdict(check_hanoi(define(swapped)))
    assert "✕ 2 A→C" in texts(scene)


def test_a_result_that_does_not_fit_its_box_leaves_a_mark():
    scene = watched("def f(n): return n and (f(n - 1), f(n - 1)) and 'y' * 40 or 'x' * 40", 2)
    assert [box.text for box in tree_boxes(scene)][-4:] == ["f(0) = …"] * 4


def test_a_long_number_keeps_its_size():
    scene = watched("def f(n): return n * f(n - 1) if n > 1 else 2 * 10**35", 2, panels="tree")
    assert [box.text for box in tree_boxes(scene)][0] == "f(2) = about 4.000e35"
    assert fit("Diana, 1961", 10 * CODE.advance, CODE) == "Diana, …"


def test_a_memo_is_never_wrapped_inside_a_key_and_uses_the_room_that_there_is():
    source = """
    def f(m, n, memo):
        if m and n and (m, n) not in memo:
            memo[m, n] = f(m - 1, n, memo) + f(m, n - 1, memo)
        return memo.get((m, n), 1)
    """
    scene = watched(source, 5, 5, {}, panels="code data")
    written = [text for (text,) in rows(scene, -1, "Shared data")]
    assert len(written) > 4 and "".join(written).count(":") == 25
    assert all(text.count("(") == text.count(")") == text.count(":") for text in written)
