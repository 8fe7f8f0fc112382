"""What lessons 9 and 10 say and draw, held to their own code and to values from elsewhere."""

import itertools
import math
import re
from types import SimpleNamespace

import pytest
from legibility import texts
from lessons import cells_of, lesson, run_all
from samples import define

from hanoi_edu import Board, solve, trace, watch
from hanoi_edu.course.catalogue import EXERCISES, PREDICTIONS
from hanoi_edu.course.pictures import (
    MazePanel,
    QueensPanel,
    SearchPanel,
    draw_maze,
    draw_pruning,
    draw_queens,
    draw_shapes,
    draw_shrinking,
    draw_triangles,
)
from hanoi_edu.course.pictures.grid import BORDER
from hanoi_edu.errors import BadType, BadValue


def names_in(number):
    """The functions and data that a lesson defines, and its prose."""
    cells = cells_of(lesson(number))
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    return SimpleNamespace(**run_all(lesson(number))[1], prose=prose)


def nine():
    return names_in(9)


def ten():
    return names_in(10)


def answer(name):
    return PREDICTIONS[name].answer.replace("`", "")


def calls(function, *args):
    return [call for call in trace(function, *args).calls if call.name == function.__name__]


def test_the_powers_are_right_and_make_the_stated_calls():
    own = nine()
    for function in (own.power, own.fast_power, own.power_twice):
        assert [function(3, n) for n in range(20)] == [3**n for n in range(20)]
    counts = [len(calls(own.fast_power, 1, n)) for n in (8, 50, 1000, 2000, 10**6)]
    assert counts == [5, 7, 11, int(answer("twice the power")), 21]
    assert [len(calls(own.power, 2, n)) for n in (8, 10, 50)] == [9, 11, 51]
    assert len(calls(own.power_twice, 2, 8)) == int(answer("the call written twice"))
    results = [call.result for call in calls(own.fast_power, 2, 10)]
    chain = ", ".join(call.args[1] for call in calls(own.fast_power, 1, 1000))
    assert f"\n{chain}\n" in own.prose
    assert results[::-1] == ["1", "2", "4", "32", "1024"]
    halves = [int(call.args[1]) for call in calls(own.fast_power, 3, 50)]
    assert halves == EXERCISES["halving calls"].solution


def parts_searched(wanted):
    run = trace(nine().search, nine().numbers, wanted)
    return [(int(call.args[2]), int(call.args[3])) for call in run.calls[1:]]


def test_binary_search_looks_where_the_lesson_says():
    numbers = nine().numbers
    for wanted in range(80):
        index = numbers.index(wanted) if wanted in numbers else None
        assert nine().search(numbers, wanted) == index
    assert parts_searched(23) == [(0, 8), (5, 8), (5, 5)]
    *looked, last = parts_searched(9)
    middles = [str(numbers[(low + high) // 2]) for low, high in looked]
    assert ", ".join(middles) == answer("searching for 9") and last == (3, 2)


def test_merge_sort_merges_in_the_stated_order_and_within_the_stated_work():
    run = trace(nine().merge_sort, [7, 2, 5, 4, 6, 3, 8, 1])
    merges = [" with ".join(call.args) for call in run.calls if call.name == "merge"]
    assert merges[:3] == ["[7] with [2]", "[5] with [4]", answer("the third merge")]
    comparisons = []

    class Counted(int):
        def __le__(self, other):
            comparisons.append(other)
            return int(self) <= int(other)

    for rows in (3, 6, 10):
        n = 2**rows
        worst = [Counted(f"{k:0{rows}b}"[::-1], 2) for k in range(n)]  # Every merge alternates.
        comparisons.clear()
        assert nine().merge_sort(worst) == list(range(n))
        assert len(comparisons) == n * rows - (n - 1)
        row = f"| {n:,} | {n * rows:,} | {len(comparisons):,} | {math.comb(n, 2):,} |"
        assert row in nine().prose


@pytest.mark.parametrize("halvings", [3, 4, 10, 20])
def test_the_longest_search_is_as_in_the_table(halvings):
    n = 2**halvings
    wanted = [k / 2 for k in range(-1, 2 * n)] if n <= 16 else [-1, n]
    most = max(len(calls(nine().between, range(n), each, 0, n - 1)) for each in wanted)
    assert f"| {n:,} | {halvings} | {most} |" in nine().prose and most == halvings + 2


def test_euclid_makes_the_stated_calls():
    gcd = nine().gcd
    assert all(gcd(a, b) == math.gcd(a, b) for a, b in itertools.product(range(30), repeat=2))
    assert [int(call.args[1]) for call in calls(gcd, 48, 18)] == [18, 12, 6, 0]
    assert len(calls(gcd, 18, 48)) == 5 and "one more" in answer("the smaller number first")
    remainders = [int(call.args[1]) for call in calls(gcd, 56, 35)]
    assert remainders == EXERCISES["the calls of gcd"].solution


def test_the_cross_has_the_stated_squares():
    own = nine()
    assert {str(square).replace(".0", "") for square in own.cross(1, 0, 0, 9)} == set(
        re.findall(r"\(\d, \d, 3\)", own.prose)
    )


def test_the_fractal_is_the_map_of_the_puzzle():
    """Name each triangle by a position. Two touch exactly when the rules allow a move between."""
    level = 3
    triangles = EXERCISES["triangles"].solution(level, 0, 0, 64)
    corners = {}
    for path, (x, y, size) in zip(
        itertools.product(range(3), repeat=level), triangles, strict=True
    ):
        pegs, name = "ABC", ""
        for corner in path:
            name += pegs[corner]
            one, other = set(pegs) - {name[-1]}
            pegs = pegs.translate(str.maketrans(one + other, other + one))
        corners[name] = {(x, y), (x + size, y), (x + size / 2, y + size)}
    assert len(corners) == 27
    for name, own in corners.items():
        touching = {other for other in corners if other != name and corners[other] & own}
        assert touching == set(ten().next_positions(name))


def test_subsets_and_orders_come_as_stated():
    own = ten()
    lines = trace(own.subsets, 4, []).output.splitlines()
    assert lines[:4] == ["[4, 3, 2, 1]", "[4, 3, 2]", answer("the third subset"), "[4, 3]"]
    assert len(set(lines)) == 16 and trace(own.shared, 4, []).output.splitlines() == lines
    orders = trace(own.orders, "stop", "").output.split()
    assert orders == ["".join(order) for order in itertools.permutations("stop")]
    assert orders[4] == EXERCISES["the fifth order"].solution
    found = []
    own.collect(2, [], found)
    assert str(found) == answer("what was found")


def test_the_maze_needs_its_record():
    own = ten()
    lost = trace(own.wander, own.new_maze(), 1, 1)
    columns = [call.args[2] for call in lost.calls if call.name == "wander"]
    assert lost.stopped and columns[:6] == list("123232")
    maze = own.new_maze()
    assert own.escape(maze, 1, 1)
    assert ["".join(row) for row in maze[1:4]] == ["#oxx#oE", "#o###o#", "#ooooo#"]


def test_counting_paths_needs_the_marks_undone():
    own = ten()
    maze = own.ring()
    assert own.ways_out(maze, 1, 1) == 2 and maze == own.ring()
    assert own.ways_with_x(maze, 1, 1) == int(answer("marks that stay"))


def first_board(n):
    queens = []
    return queens if ten().place(n, queens) else None


def test_the_queens_end_where_stated():
    assert [n for n in range(1, 9) if first_board(n) is None] == [2, 3]
    assert first_board(4) == [1, 3, 0, 2] and answer("four queens") == "Column 1"
    assert first_board(8) == [0, 4, 7, 5, 2, 6, 1, 3]
    assert [col for col in range(4) if ten().is_safe([0], col)] == [2, 3]
    assert not any(ten().is_safe([0, 2], col) for col in range(4))
    assert answer("the third queen") == "None of them"
    safe = [col for col in range(6) if ten().is_safe([2, 0], col)]
    assert safe == EXERCISES["safe columns"].solution


def safe_boards(n, rows):
    """Counted without a search: different columns, and no two queens on one diagonal."""
    return sum(
        len({col + row for row, col in enumerate(cols)}) == rows
        and len({col - row for row, col in enumerate(cols)}) == rows
        for cols in itertools.permutations(range(n), rows)
    )


@pytest.mark.parametrize("n, answers", [(1, 1), (3, 0), (4, 2), (8, 92)])
def test_the_chart_counts_the_pruning(n, answers):
    (ax,) = draw_pruning(n).axes
    without, pruned = ([bar.get_height() for bar in bars] for bars in ax.containers)
    assert without == [n**row for row in range(n + 1)]
    assert pruned == [safe_boards(n, rows) for rows in range(n + 1)] and pruned[-1] == answers
    assert f": {answers} answer" in ax.get_title()
    if n == 4:
        for counts in (without, pruned):
            assert f"{' + '.join(map(str, counts))} = {sum(counts)}" in ten().prose
    if n == 8:
        assert f"has {sum(without):,} boards. With pruning it has {sum(pruned):,}" in ten().prose


@pytest.mark.parametrize("n", [1, 2, 3, 4])
def test_the_search_finds_hanoi_at_the_cost_in_the_table(n, monkeypatch):
    own, made = ten(), []
    monkeypatch.setitem(
        own.reach.__globals__, "reach", lambda *args: made.append(args) or own.reach(*args)
    )
    boards = [Board.start(n)]
    for move in solve(n):
        boards.append(boards[-1].move(move.source, move.target))
    names = ["".join(board.peg_of(disk) for disk in range(n, 0, -1)) for board in boards]
    assert own.shortest(n) == names
    assert f"| {n} | {2**n - 1} | {2**n - 1} | {len(made):,} |" in own.prose


def test_the_first_path_is_longer():
    output = trace(ten().show_path, "AA", "CC").output
    assert output == "4 moves: ['AA', 'AB', 'CB', 'CA', 'CC']\n"
    assert ten().next_positions("AAB") == ["ACB", "AAA", "AAC"]


def test_the_bars_shrink_by_one_and_by_half():
    top, bottom = draw_shrinking(11).axes
    assert [bar.get_height() for bar in top.patches] == list(range(11, 0, -1))
    assert [bar.get_height() for bar in bottom.patches] == [11, 5, 2, 1]
    assert "10 steps" in top.get_title() and "3 steps" in bottom.get_title()


def test_the_shapes_painted_are_those_that_the_function_returned():
    mine = define("def mine(x):\n    return [(x, 1, 4)]", "mine")
    (ax,) = draw_shapes("triangle", mine, 3).axes
    (outline,) = ax.collections[0].get_paths()
    assert outline.vertices[:3].tolist() == [[3, 1], [7, 1], [5, 5]]
    assert ax.get_title() == "mine(3): 1 triangle"


@pytest.mark.parametrize(
    "body, words",
    [
        ("...", "mine(3) returned None"),
        ("return (0, 0, x)", "returned (0, 0, 3)"),
        ("return [[(0, 0, x)]]", "returned [[(0, 0, 3)]]"),
        ("return mine(x)", "did not finish"),
        ("return x / 0", "ZeroDivisionError"),
    ],
)
def test_a_function_that_gives_no_shapes_is_explained(body, words):
    figure = draw_shapes("square", define(f"def mine(x):\n    {body}", "mine"), 3)
    assert words in figure.get_label() and not figure.axes


@pytest.mark.parametrize(
    "draw, args",
    [
        (draw_shapes, ("circle", [(0, 0, 1)])),
        (draw_shapes, ("square", [(0, 0)])),
        (draw_queens, (4, [4])),
        (draw_queens, (1, [0, 0])),
        (draw_maze, (["#.#"],)),
        (draw_maze, ([list("#.#"), list("#")],)),
        (draw_maze, ([],)),
        (draw_triangles, (20,)),
        (draw_pruning, (30,)),
        (draw_shrinking, ("many",)),
    ],
)
def test_bad_arguments_get_a_sentence(draw, args):
    with pytest.raises((BadValue, BadType)):
        draw(*args)


def test_a_few_shapes_carry_their_numbers():
    (ax,) = draw_triangles(1).axes
    assert [text.get_text() for text in ax.texts] == ["(0, 0, 4)", "(4, 0, 4)", "(2, 4, 4)"]
    (ax,) = draw_triangles(3).axes
    assert len(ax.collections[0].get_paths()) == 27 and not ax.texts


def place(mark, marks):
    """The row and column at which a mark stands, read off the picture's own numbers."""
    numbers = [other for other in marks if other.text and other.text.isdigit()]
    row_at = {number.at[1]: int(number.text) for number in numbers}
    col_at = {number.at[0]: int(number.text) for number in numbers}
    return row_at[mark.at[1]], col_at[mark.at[0]]


def squares_with(sign, scene, step=None):
    marks = scene.marks_at(step)
    return [place(mark, marks) for mark in marks if mark.text == sign]


def test_the_board_shows_queens_and_attacks():
    scene = draw_queens(4, [0, 2])
    assert squares_with("♛", scene) == [(0, 0), (1, 2)]
    assert squares_with("×", scene) == [(2, 0), (2, 1), (2, 2), (2, 3), (3, 0), (3, 2), (3, 3)]


def changes(values):
    return [value for value, _ in itertools.groupby(values)]


def test_the_queens_panel_follows_each_choice_and_undo():
    scene = watch(ten().place, 4, [], panels=[QueensPanel()]).scene
    boards = [squares_with("♛", scene, step) for step in range(scene.length)]
    shown = changes("".join(str(col) for _, col in board) or "-" for board in boards)
    assert shown == "- 0 02 0 03 031 03 0 - 1 13 130 1302".split()


def test_the_search_panel_follows_the_part_that_is_left():
    scene = watch(nine().search, nine().numbers, 9, panels=[SearchPanel()]).scene
    lines = [text for step in range(scene.length) for text in texts(scene, step)]
    parts = changes(line for line in lines if line.startswith("low = "))
    expected = [(0, 8), (0, 3), (2, 3), (3, 3), (3, 2), (3, 3), (2, 3), (0, 3), (0, 8)]
    assert changes(tuple(map(int, re.findall(r"\d+", part)[:2])) for part in parts) == expected


def test_the_maze_panel_follows_the_running_call_and_its_marks():
    scene = watch(ten().escape, ten().new_maze(), 1, 1, panels=[MazePanel()]).scene
    assert squares_with("E", scene) == squares_with("E", draw_maze(ten().new_maze())) == [(1, 6)]
    assert squares_with("x", scene, -1) == [(1, 2), (1, 3)]
    assert len(squares_with("o", scene, -1)) == 9
    marked = []
    for step in range(scene.length - 1):
        marks = scene.marks_at(step)
        (border,) = [mark for mark in marks if mark.look == BORDER]
        marked.append(place(border, marks))
    assert changes(marked)[:6] == [(1, 1), (1, 2), (1, 3), (1, 2), (1, 1), (2, 1)]


def test_the_panels_can_draw_a_run_of_one_call():
    found_at_once = watch(nine().between, nine().numbers, 16, 0, 8, panels=[SearchPanel()]).scene
    assert "low = 0, high = 8, middle = 4" in texts(found_at_once, -2)
    for sign, last in (".x", "EE"):
        maze = [list("###"), ["#", sign, "#"], list("###")]
        scene = watch(ten().escape, maze, 1, 1, panels=[MazePanel()]).scene
        assert squares_with(last, scene, -1) == [(1, 1)]
