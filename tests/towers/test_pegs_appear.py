"""`watch` shows pegs exactly when the run is a game of Hanoi."""

import pytest
from samples import HANOI, define, fib

from hanoi_edu import trace
from hanoi_edu.drawing import draw_call_tree, draw_stack
from hanoi_edu.towers.replay import game_in
from hanoi_edu.towers.subject import Hanoi, draw_hanoi_run, with_hanoi
from hanoi_edu.viewer import draw_run

SHAPE = "def f(n, a, b, c):\n  if n > 0: f(n - 1, a, c, b); {}; f(n - 1, c, b, a)"
TWO_CALLS = "def f(n, x, y):\n  if n: f(n - 1, {}); print(x, y); f(n - 1, {})"


def lists(disks):
    return disks, list(range(disks, 0, -1)), [], []


def game_of(source, args):
    return game_in(trace(define(source, "f"), *args))


@pytest.mark.parametrize(
    "source, args",
    [
        (SHAPE.format("b.append(a.pop())"), lists(1)),
        (SHAPE.format("b.append(a.pop())"), lists(3)),
        (SHAPE.format("b.insert(0, a.pop(0))"), (3, [1, 2, 3], [], [])),
        ("P = dict(A=[2, 1], B=[], C=[])\n" + SHAPE.format("P[b].append(P[a].pop())"), (2, *"ACB")),
        (SHAPE.format("print(a, b)"), (2, 1, 3, 2)),
        (TWO_CALLS.format("x, 6 - x - y", "6 - x - y, y"), (2, 1, 3)),
    ],
)
def test_a_game_is_seen_whatever_its_names(source, args):
    game = game_of(source, args)
    assert game.perfect and game.goal.disks == args[0]


@pytest.mark.parametrize(
    "move, args",
    [("print(a, a)", (3, *"ACB")), ("a.append(b.pop())", lists(3))],
)
def test_a_game_whose_first_move_fails_is_seen(move, args):
    game = game_of(SHAPE.format(move), args)
    assert game.goal.disks == 3 and game.legal == 0


@pytest.mark.parametrize(
    "source, args",
    [
        ("def f(a, b): print(a, b)", (1, 2)),
        ("def f(n, a, b): print(a, b)", (1, 1, 3)),
        ("def f(n): return [n, n - 1]", (2,)),
        ("def f(a, b):\n  print(a, b)\n  return b and f(b, a % b)", (3, 2)),
        ("def f(n, k):\n  print(n, k)\n  return k in (0, n) or f(n-1, k-1) + f(n-1, k)", (3, 1)),
        ("def f(a, b):\n  print(a, b)\n  if b - a > 1: m = (a + b) // 2; f(a, m); f(m, b)", (1, 3)),
        (TWO_CALLS.format("x + 1, y", "x, y + 1"), (2, 1, 2)),
        (TWO_CALLS.format("y, x", "y, x"), (2, 1, 2)),
        (TWO_CALLS.format("y, x", "y, x"), (2, "A", "B")),
        ("def f(n, s):\n  if not n: return print(s)\n  for c in 'ABC': f(n - 1, s + c)", (2, "")),
        (
            "def f(a, b, c):\n  if a: (b if a[-1] % 2 else c).append(a.pop()); f(a, b, c)",
            lists(3)[1:],
        ),
    ],
)
def test_other_programs_get_no_pegs(source, args):
    assert game_of(source, args) is None


@pytest.mark.parametrize("disks", [9, 10])
def test_disks_keep_their_numbers(disks):
    run = trace(define(SHAPE.format("print(a, b)"), "f"), disks, *"ACB")
    texts = {mark.text for mark in draw_hanoi_run(run).marks_at(0)}
    assert {str(disk) for disk in range(3, disks + 1)} <= texts  # Lines 1 and 2 are numbered too.


def test_a_disk_taken_from_the_bottom_is_refused():
    game = game_of(SHAPE.format("b.append(a.pop(0))"), lists(2))
    assert game.legal == 0 and game.refusal == "Disk 2 is not the top disk of peg A."


def test_lists_called_a_b_and_c_are_the_pegs_of_those_names():
    source = "def f(n, a, c, b):\n  if n: f(n - 1, a, b, c); c.append(a.pop()); f(n - 1, b, c, a)"
    assert game_of(source, lists(2)).goal.target == "C"


@pytest.mark.parametrize(
    "move, args, words",
    [
        ("print('disk', n, a, b)", (2, *"ACB"), "disk 1"),
        ("print('disk', 3 - n, a, b)", (2, *"ACB"), "a disk"),
        ("b.append(a.pop())", lists(2), "disk 1"),
        ("b.append(a.pop())", (2, [20, 10], [], []), "a disk"),
    ],
)
def test_a_caption_never_contradicts_the_runs_own_numbers(move, args, words):
    subject = Hanoi(trace(define(SHAPE.format(move), "f"), *args))
    assert f"moves {words} from" in subject.caption(0, "f")
    assert bool(subject.replaces) == (words == "disk 1")


def last_words(scene):
    return " ".join(mark.text or "" for mark in scene.marks_at(scene.length - 1))


@pytest.mark.parametrize("panels", [None, "pegs"])
@pytest.mark.parametrize(
    "source, is_solved",
    [
        (HANOI, True),
        (HANOI.replace("spare, target, source)", "spare, source, target)"), False),
        (HANOI.replace("hanoi(n - 1, spare, target, source)", "pass"), False),
        (HANOI.replace("target", "aux").replace("spare", "dest"), False),
    ],
)
def test_a_view_ends_by_saying_that_a_tower_is_unsolved(source, is_solved, panels):
    run = trace(define(source), 2, *"ACB")
    words = last_words(draw_run(run, with_hanoi(run), panels))
    assert ("tower is not solved" in words) != is_solved


@pytest.mark.parametrize(
    "source, args",
    [
        (SHAPE.format("print(b, 'gets the top of', a)"), (3, *"ACB")),
        (
            SHAPE.format("a[0] and a[0].pop(); print(a[1], b[1])"),
            (3, ([3, 2, 1], "A"), ([], "C"), ([], "B")),
        ),
        (SHAPE.format("print(a, '->', b) if n > 1 else print(f'take {a}\\nput {b}')"), (3, *"ACB")),
    ],
)
def test_pegs_that_could_be_untrue_are_not_shown(source, args):
    assert game_of(source, args) is None


def test_a_solver_that_counts_from_0_is_shown_with_all_its_disks():
    game = game_of(SHAPE.format("print(a, b)").replace("n > 0", "n >= 0"), (2, *"ACB"))
    assert game.perfect and game.goal.disks == 3


def test_a_tuple_of_moves_is_shown_at_the_same_steps_as_a_list():
    source = "def f(n, a, b, c): return f(n-1, a, c, b) + {} + f(n-1, c, b, a) if n else {}"
    as_list = game_of(source.format("[a + b]", "[]"), (4, *"ACB"))
    assert game_of(source.format("(a + b,)", "()"), (4, *"ACB")).moves == as_list.moves
    assert as_list.perfect and len({move.step for move in as_list.moves}) == 15


@pytest.mark.parametrize("draw", [draw_call_tree, draw_stack])
def test_a_blank_picture_gives_nothing_away(draw):
    scene = draw(trace(fib, 7), True)
    words = f"{scene.alt} {last_words(scene)}".replace("fib(7)", "").replace("n = 7", "")
    assert not any(map(str.isdigit, words)), words
