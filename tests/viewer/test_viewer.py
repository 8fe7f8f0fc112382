"""What `watch` shows of ordinary homework. The expected words were worked out from the code."""

import re

import pytest
from homework import PROGRAMS, fresh
from legibility import (
    assert_legible,
    panels,
    rows,
    running_line,
    sentences,
    step_saying,
    texts,
    tree_boxes,
)
from samples import define, factorial, fib, hanoi

from hanoi_edu import Limits, compare, trace, watch
from hanoi_edu.drawing import draw_call_tree, draw_depth, draw_stack
from hanoi_edu.scene.style import DONE, FAILED, INK, NODE
from hanoi_edu.viewer import ViewOptions, draw_run
from hanoi_edu.viewer.displays import CHANGED
from hanoi_edu.viewer.tree.states import CACHED, REPEATED


def watched(name, **options):
    return watch(*fresh(name), **options).scene


def labels(scene, look=None):
    return [box.text for box in tree_boxes(scene) if look in (None, box.look)]


@pytest.mark.parametrize("name", PROGRAMS)
def test_homework_is_legible_at_its_start_middle_and_end_in_both_widths(name):
    wide = watched(name)
    for scene in (wide, wide.narrow()):
        for step in (0, scene.length // 2, scene.length - 1):
            assert_legible(scene, step)
            assert "Pegs" not in panels(scene, step)
            assert not re.search(r"<\w+\.|0x|self=", " ".join(texts(scene, step)))


@pytest.mark.parametrize(
    "name, at_the_end",
    [
        ("memo", ["known = {1: 1, 0: 0, 2: 1, 3: 2, 4: 3, 5: 5}"]),
        ("quicksort in place", ["items = [1, 2, 4, 5, 8, 9]"]),
        ("solution class", ["self.calls = 9", "self.seen = {0, 1, 2, 3, 4}"]),
        ("counter", ["count = 4"]),
        ("graph", ["seen = {'bern', 'oslo', 'riga', 'rome'}"]),
        (
            "subsets",
            ["chosen = []", "found = [[1, 2, 3], [1, 2], [1, 3], [1], [2, 3], [2], [3], []]"],
        ),
    ],
)
def test_shared_data_appears_by_itself(name, at_the_end):
    shown = "".join(row[0] for row in rows(watched(name), -1, "Shared data"))
    assert all(text in shown for text in at_the_end)


@pytest.mark.parametrize("name", ["factorial", "fibonacci", "merge sort", "permutations"])
def test_calls_that_share_nothing_have_no_data_panel(name):
    assert "Shared data" not in panels(watched(name), 0)


def test_a_grid_marks_the_cell_that_changed():
    scene = watched("queens")
    assert rows(scene, -1, "Shared data")[2:] == [
        list(row) for row in ("00100", "10001", "21000", "30010")
    ]
    step = step_saying(scene, "changes board")
    marks = panels(scene, step)["Shared data"]
    cells = [mark for mark in marks if mark.shape]
    assert [cell.look == CHANGED for cell in cells] == [True] + 15 * [False]
    assert scene.jumps[0].label == "Next change" and scene.jumps[0].destinations[0] == step


def test_data_is_not_shown_before_it_exists():
    scene = watched("common subsequence")
    assert not rows(scene, 0, "Shared data")
    assert rows(scene, 1, "Shared data")[:3] == [["table"], list("012"), ["0", *3 * ["None"]]]


@pytest.mark.parametrize(
    "name, expected",
    [
        ("factorial", [f"factorial({n}) = {f}" for n, f in ((4, 24), (3, 6), (2, 2), (1, 1))]),
        (
            "binary search",
            [f"search(low={a}, high={b}) = 13" for a, b in ((0, 20), (11, 20), (11, 15))],
        ),
        (
            "tree insert",
            [
                "insert(Node(52)) = Node(52, …)",
                "insert(Node(31)) = Node(31, …)",
                "insert(None) = Node(40)",
            ],
        ),
        ("graph", [f"visit('{town}')" for town in ("rome", "oslo", "bern", "riga")]),
        (
            "mutual",
            [
                f"is_{name}({n}) = False"
                for name, n in (("even", 3), ("odd", 2), ("even", 1), ("odd", 0))
            ],
        ),
    ],
)
def test_labels_keep_what_tells_calls_apart(name, expected):
    assert labels(watched(name, panels="tree")) == expected


def test_a_constant_is_shown_once():
    scene = watched("power")
    assert [text for text in texts(scene, -1) if "base=" in text] == ["Throughout: base=3"]


def test_a_long_argument_is_cut_without_swallowing_the_next():
    first = sentences(watch(lambda items, n: n, list(range(50)), 7).scene)[0]
    assert re.fullmatch(r"The run starts with <lambda>\(\[0, 1, .*…\], 7\)\.", first)


def test_a_long_list_that_every_call_has_goes_by_its_name():
    first, *others = sentences(watched("binary search"))
    assert first == "The run starts with search(items, 39, 0, 20)."
    assert "search(items, 39, 0, 20) calls search(items, 39, 11, 20) and waits for it." in others


def test_two_trees_side_by_side_share_a_scale():
    marks = compare((factorial, 2), (factorial, 7)).scene.marks_at(-1)
    heights = [mark.at[1] for mark in marks if mark.text and mark.font == NODE]
    assert len(heights) == 3 + 8 and heights[:3] == heights[3:6]


def test_helpers_fold_into_their_caller_unless_asked_for():
    assert sentences(watched("merge sort"))[-1].startswith(
        "Finished: 11 calls, at most 4 deep, not counting calls of merge."
    )
    outer = define("def inner():\n  pass\ndef outer():\n  inner()", "outer")
    assert sentences(watch(outer).scene)[-1].endswith("use watch with helpers=True.")
    assert sentences(watched("merge sort", helpers=True))[-1].startswith("Finished: 16 calls")
    assert len(trace(*fresh("merge sort")).calls) == 16


def test_a_cached_function_shows_its_hits_and_the_same_run_twice():
    function, n = fresh("cached")
    function(n)
    first, second = watch(function, n).scene, watch(function, n).scene
    assert sentences(first) == sentences(second) and running_line(first, 0) == 3
    assert labels(first, CACHED) == ["fib(3) = 2", "fib(2) = 1", "fib(1) = 1"]
    assert len(labels(first, DONE)) == 6 and function.cache_info().misses == 6


def test_repeated_subproblems_are_marked():
    scene = watched("fibonacci")
    assert sorted(labels(scene, DONE)) == [
        f"fib({n}) = {f}" for n, f in enumerate((0, 1, 1, 2, 3, 5))
    ]
    assert len(labels(scene, REPEATED)) == 15 - 6


def test_a_box_and_the_key_lead_to_the_start_of_a_call():
    scene = watched("factorial")
    starts = {box.text: step for box, step in scene.links.items()}
    assert sentences(scene)[starts["factorial(2)"]].startswith("factorial(3) calls factorial(2)")
    (jump,) = [jump for jump in scene.jumps if jump.key == "c"]
    assert jump.destinations[starts["factorial(3)"]] == starts["factorial(2)"]


@pytest.mark.parametrize(
    "name, when, waiting",
    [
        ("factorial", "calls factorial(1)", ["return 4 * □", "return 3 * □", "return 2 * □"]),
        ("fibonacci", "fib(5) calls fib(4)", ["return □ + fib(n - 2)"]),
        ("fibonacci", "fib(5) calls fib(3)", ["return 3 + □"]),
        ("reverse", "calls reverse('op')", ["return □ + 's'", "return □ + 't'"]),
        ("index error", "fails", ["return 4 + □", "return 5 + □"]),
        ("tree method", "calls Tree('c')", []),
    ],
)
def test_a_waiting_frame_shows_what_it_has_left_to_do(name, when, waiting):
    scene = watched(name)
    assert [text for text in texts(scene, step_saying(scene, when)) if "□" in text] == waiting


def test_no_expression_is_run_and_no_old_value_shown_for_a_waiting_frame():
    f = define(
        """
        def noisy(n):
            noisy.calls += 1
            return n
        noisy.calls = 0
        def f(n, bag):
            bag.append(n)
            return n and f(n - 1, bag) + noisy(n) + bag[-1]
        """,
        "f",
    )
    scene = watch(f, 1, [], panels="stack").scene
    (left,) = [text for text in texts(scene, step_saying(scene, "calls f(0")) if "□" in text]
    assert left.endswith("□ + noisy(n) + bag[-1]") and f.__globals__["noisy"].calls == 1


def test_a_run_that_goes_round_ends_on_the_first_repeat():
    scene = watched("circle")
    assert scene.start == scene.length - 1
    assert sentences(scene)[-1].startswith("visit('oslo') is called again")
    calls = [row[0] for row in rows(scene, -1, "Call stack") if row[0].startswith("visit")]
    assert calls == [f"visit('{town}')" for town in ("oslo", "bern", "oslo", "rome")]
    cards = [mark.look for mark in panels(scene, -1)["Call stack"] if mark.shape]
    assert [look == FAILED for look in cards] == [False, True, False, True]


@pytest.mark.parametrize(
    "draw, first, last",
    [
        (lambda: watched("no base case", limits=Limits(depth=250)), 3, -246),
        (lambda: draw_stack(trace(factorial, 100)), 100, 0),
        (lambda: draw_stack(trace(hanoi, 64, *"ACB", limits=Limits(calls=200))), 64, 1),
        (lambda: draw_stack(trace(factorial, 100)).narrow(), 100, 0),
    ],
)
def test_a_tall_stack_shows_both_ends_and_the_true_count_between(draw, first, last):
    numbers = []
    for row in reversed(rows(draw(), None, "Call stack")):
        if left_out := re.fullmatch(r"… (\d+) more frames", row[0]):
            numbers += range(numbers[-1] - 1, numbers[-1] - 1 - int(left_out[1]), -1)
        elif call := re.match(r"\w+\((-?\d+)", row[0]):
            numbers.append(int(call[1]))
    assert numbers == list(range(first, last - 1, -1))


def test_the_depth_chart_follows_the_stack():
    scene = watch(fib, 3, panels="depth").scene
    heights = [panels(scene, step)["Frames on the stack"][-1].at[1] for step in range(scene.length)]
    levels = sorted(set(heights), reverse=True)
    calls_and_returns = [1, 2, 3, 3, 3, 3, 2, 2, 2, 1, 0]
    assert [levels.index(height) for height in heights] == calls_and_returns
    assert "fib(3): 5 calls, depth 3" in texts(draw_depth(trace(fib, 3)))


def test_printing_appears_when_it_happens():
    scene = watched("permutations")
    step = step_saying(scene, "prints: bac")
    assert rows(scene, step - 1, "Printed") == [["abc"], ["acb"]]
    assert rows(scene, step, "Printed") == [["abc"], ["acb"], ["bac"]]


def test_a_long_line_wraps_under_its_indentation_and_is_never_cut():
    line = "        return " + " + ".join(f"len('word number {k}')" for k in range(9))
    wide = watch(define(f"def f(n):\n    if n:\n{line}", "f"), 1).scene
    for scene in (wide, wide.narrow()):
        pieces = [row[-1] for row in rows(scene, -1, "Code")[2:]]
        assert len(pieces) > 1 and all(piece.startswith(8 * " ") for piece in pieces)
        assert "".join(pieces).replace(" ", "") == line.replace(" ", "")


def test_a_long_listing_scrolls_to_the_running_line():
    scene = watch(define("def f(n):\n" + "  n += 1\n" * 40 + "  return n", "f"), 0).scene
    assert [running_line(scene, step) for step in range(scene.length)] == [*range(1, 43), 42, None]


def test_a_listing_that_does_not_fit_counts_the_rows_out_of_sight():
    scene = watch(define("def f(n):\n" + "  n += 1\n" * 40 + "  return n", "f"), 0).scene.narrow()
    for step in (0, 20, 42):
        *shown, (note,) = rows(scene, step, "Code")
        above, below = int(shown[0][-2]) - 1, 42 - int(shown[-1][-2])
        assert re.findall(r"\d+", note) == [str(count) for count in (above, below) if count]
    assert not any("⋮" in text for text in texts(watched("factorial"), 0))


def test_keywords_numbers_and_text_have_colours_of_their_own():
    marks = panels(watched("reverse"), 0)["Code"]
    colours = {piece.strip(): colour for mark in marks for piece, colour in mark.spans}
    assert len({colours["return"], colours['""'], colours["0"], INK}) == 4


def test_a_worksheet_has_the_boxes_and_none_of_the_answers():
    scene = draw_call_tree(trace(fib, 4), blank=True)
    assert texts(scene) == ["Fill in the calls of fib(4).", "Call tree"]
    assert sum(mark.font.mono and mark.shape is not None for mark in scene.marks_at()) == 9


@pytest.mark.parametrize("ask", [True, "call", "return"])
def test_a_run_that_asks_takes_its_answers_from_later_steps_and_hides_them(ask):
    scene = watched("fibonacci", ask=ask)
    assert 3 <= len(scene.questions) <= 5
    assert [box.text for box in tree_boxes(scene, 0)] == ["fib(5)"]
    for step, question in scene.questions.items():
        answer, said = question.answer.strip("`"), sentences(scene)
        is_about_a_call = question.prompt == "Which call comes next?"
        if is_about_a_call:
            assert f"calls {answer} " in said[step + 1]
        else:
            call = question.prompt.split("`")[1]
            assert step_saying(scene, f"{call} returns {answer}") > step
        assert question.wrong and question.answer not in question.wrong
        assert ask is True or is_about_a_call == (ask == "call")


@pytest.mark.parametrize(
    "body, args",
    [
        ("result = [a[0] + 100] + f(a[1:]) if a else []\n  return result", [[1, 2, 3]]),
        ("return f(a - 1, b + 111) if a else b", [3, 500]),
        ("b[a] = f(a - 1, b) + 111 if a else 500\n  return b[a]", [3, {}]),
        ("if not a:\n    return 'yes'\n  return f(a - 1) + 's'", [2]),
        ("total = 70 * 10\n  for k in range(a):\n    total += f(k) + 1\n  return total", [3]),
    ],
)
def test_no_question_has_its_answer_in_view(body, args):
    scene = watch(define(f"def f(a, b=0):\n  {body}", "f"), *args, ask=True).scene
    assert any("return?" in question.prompt for question in scene.questions.values())
    for step, question in scene.questions.items():
        assert question.answer.strip("`") not in " ".join(texts(scene, step))


def test_no_choice_is_cut_short():
    f = define("def f(s):\n  return s and s[0] + f(s[:-12])", "f")
    questions = watch(f, "ab" * 60, ask=True).scene.questions.values()
    assert questions and not any("…" in text for q in questions for text in (q.answer, *q.wrong))


@pytest.mark.parametrize("name, ask", [("permutations", "return"), ("queens", "return")])
def test_a_run_with_nothing_to_ask_says_so_once(name, ask):
    wide = watched(name, ask=ask)
    for scene in (wide, wide.narrow()):
        assert not scene.questions and sentences(scene)[0].count("nothing to ask") == 1


@pytest.mark.parametrize("words", [0, 12])
def test_a_chain_of_13_calls_has_all_its_labels(words):
    total = define(f"def f(n):\n  # {'wide ' * words}\n  return n and n + f(n - 1)", "f")
    expected = [f"f({n}) = {n * (n + 1) // 2}" for n in range(12, -1, -1)]
    assert labels(watch(total, 12).scene) == expected


@pytest.mark.parametrize("n", [17, 40, 200])
def test_a_long_chain_has_labels_at_both_ends(n):
    wide = watch(define("def f(n):\n  return n and 1 + f(n - 1)", "f"), n).scene
    for scene in (wide, wide.narrow()):
        assert_legible(scene, -1)
        assert (labels(scene)[0], labels(scene)[-1]) == (f"f({n}) = {n}", "f(0) = 0")


@pytest.mark.slow
def test_the_root_always_keeps_its_label():
    lopsided = define("def f(n):\n  if n:\n    f(n - 1)\n    f(0)\n  return n", "f")
    for view, root in [
        (watch(hanoi, 10, *"ACB"), "10 A→C"),
        (watch(fib, 14), "fib(14) = 377"),
        (watch(lopsided, 90), "f(90) = 90"),
    ]:
        assert labels(view.scene)[0] == labels(view.scene.narrow())[0] == root


def test_a_box_that_drops_an_argument_says_so():
    f = define("def f(a, b):\n  if a:\n    f(a - 1, b + 1000)\n    f(a - 1, b + 2000)", "f")
    assert labels(watch(f, 4, 1000, panels="tree").scene)[-1] == "0,…"


def test_the_key_explains_a_tick_and_a_cross():
    scene = draw_run(trace(factorial, 2), ViewOptions(judged={0: False, 1: True}))
    assert {"✓ right for its arguments", "✕ wrong"} <= set(texts(scene, -1))
    assert [label[0] for label in labels(scene)] == ["✕", "✓", "f"]
    assert not any("✓" in text for text in texts(watched("factorial"), -1))


@pytest.mark.parametrize("joint", [" and ", "->", ","])
def test_a_printed_line_breaks_between_numbers_and_marks_where_it_goes_on(joint):
    f = define("def f(n, joint):\n  if n:\n    print(1234567, end=joint)\n    f(n - 1, joint)", "f")
    scene = watch(f, 12, joint, panels="code output stack").scene
    first, *others = [row[0] for row in rows(scene, -1, "Printed")]
    assert others and all(row.startswith("↪ ") for row in others) and "↪" not in first
    assert re.findall(r"\d+", " ".join([first, *others])) == 12 * ["1234567"]


def test_a_stopped_run_names_the_limit_to_raise():
    scene = watch(fib, 10, limits=Limits(calls=20)).scene
    assert sentences(scene)[-1].endswith("allow more with limits=Limits(calls=…).")


def test_the_choices_for_the_next_call_differ_in_more_than_size():
    question = next(iter(watch(hanoi, 4, *"ACB", ask="call").scene.questions.values()))
    assert question.answer == "`hanoi(3, 'A', 'B', 'C')`"
    assert "`hanoi(3, 'B', 'C', 'A')`" in question.wrong


@pytest.mark.parametrize(
    "still, words",
    [
        (None, "factorial(1) runs line 3"),
        ("end", "Finished"),
        (3, "calls"),
        ("returns 6", "returns 6"),
    ],
)
def test_a_still_shows_the_step_that_was_asked_for(still, words):
    view = watch(*fresh("factorial"), still=still)
    assert words in re.search(r'alt="(.*?)"', view.still()["text/html"])[1]


def test_a_wrong_choice_is_told_when_its_call_comes():
    question = list(watched("factorial", ask="call").questions.values())[1]
    assert question.answer == "`factorial(2)`"
    assert question.wrong["`factorial(3)`"] == "That call was made earlier."
    assert question.wrong["`factorial(1)`"] == "That call comes later."
