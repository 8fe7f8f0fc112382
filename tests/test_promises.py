"""What a release offered keeps working.

released/1 holds the lessons of commit 1ae5869 without their outputs, and released/2 the lessons and
plans of 5e060be. Never edit them: users have these very files. The calls below are those of their
references, with every argument by name.
"""

import io
import os
import re
import sys
from pathlib import Path
from unittest import mock

import nbformat
import pytest
from lessons import fails_on_purpose, is_exercise, run_cell
from matplotlib.figure import Figure
from PIL import Image
from samples import define, factorial, fib, hanoi

from hanoi_edu import (
    Board,
    Exercise,
    IllegalMove,
    Limits,
    Move,
    Slider,
    TextBox,
    Trace,
    Verdict,
    check,
    check_hanoi,
    compare,
    drawing,
    explore,
    move_at,
    move_count,
    overflow,
    play,
    position_at,
    solve,
    solvers,
    trace,
    watch,
)
from hanoi_edu.cli import main

EDITIONS = Path(__file__).parent / "released"
RELEASED = sorted(EDITIONS.glob("*/*.ipynb"))
TWO_DISKS = [(1, "A", "B"), (2, "A", "C"), (1, "B", "C")]


def as_a_case(path):
    """The second edition's exercises are nearly all today's too, so they are left to CI."""
    marks = [pytest.mark.slow] if path.parent.name == "2" else []
    return pytest.param(path, marks=marks, id=f"{path.parent.name}/{path.stem}")


@pytest.mark.parametrize("path", list(map(as_a_case, RELEASED)))
def test_a_released_lesson_runs_and_its_solutions_are_accepted(path):
    namespace, question, solved = {}, None, 0
    cells = nbformat.read(path, 4).cells
    for cell in cells:
        if cell.source.startswith("### Exercise"):
            question = cell.source
        if cell.cell_type != "code" or fails_on_purpose(cell):
            continue
        result = run_cell(cell.source, namespace)
        if question and is_exercise(cell):
            # The first edition gave a faulty factorial, which is now an exercise to write.
            assert result.waiting or (not result and 'check("factorial"' in cell.source)
            solution = re.findall(r"```python\n(.*?)```", question, re.DOTALL)[-1]
            attempt = dict(namespace)
            run_cell(cell.source, attempt)  # so that the cell's functions call the solution's
            define(solution, None, attempt)
            verdict = eval(cell.source.splitlines()[-1], attempt)
            assert verdict.ok, verdict.message
            question, solved = None, solved + 1
        elif isinstance(result, Verdict):
            assert result.ok, result.message
    assert solved == sum(cell.source.startswith("### Exercise") for cell in cells) > 2


def test_the_puzzle():
    board = Board({"A": [2, 1], "B": [], "C": []})
    assert board == Board.start(n=2) and board["A"] == (2, 1)
    assert board.move(source="A", target="B")["B"] == (1,)
    with pytest.raises(IllegalMove):
        board.move("B", "A")
    assert move_at(n=2, k=2) == Move(disk=2, source="A", target="C")
    assert position_at(n=2, k=3)["C"] == (2, 1) and move_count(n=2) == 3
    others = (solvers.solve_with_stack, solvers.solve_by_smallest_disk, solvers.solve_by_counting)
    for solver in (solve, *others):
        assert list(solver(n=2, source="A", target="C", spare="B")) == TWO_DISKS
    assert list(solvers.finish(board=board, target="C")) == TWO_DISKS
    assert list(solvers.solve_four_pegs(n=1)) == [(1, "A", "D")]


def test_views(tmp_path):
    slider = Slider(low=1, high=3, start=2, label="Disks")
    views = [
        watch(hanoi, slider, *"ACB", panels=["code", "pegs", "output", "stack"], limits=Limits()),
        watch(fib, Slider([2, 3]), panels="tree depth"),
        compare((factorial, 2), (fib, 2), panel="tree"),
        explore(drawing.draw_monks, TextBox(start="500 years", label="When")),
        explore(drawing.draw_growth, slider),
        play(n=3),
    ]
    for view in views:
        assert "image/png" in view._repr_mimebundle_()
    for number, view in enumerate([views[1], views[4]]):
        for kind, start in [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")]:
            view.save(path=tmp_path / f"{number}.{kind}", step=0, overwrite=False)
            assert (tmp_path / f"{number}.{kind}").read_bytes().startswith(start)
        view.save(tmp_path / "run.gif", step=range(2), seconds_per_step=0.7, overwrite=True)
        assert Image.open(tmp_path / "run.gif").n_frames == min(2, view.scene.length)


PICTURES = [
    ("draw_board", {"board": Board.start(2), "title": "Two"}),
    ("draw_board", {"board": {"A": [2], "B": [1], "C": []}}),
    ("draw_board", {"board": 2}),
    ("draw_board", {"board": "BAC"}),
    ("draw_moves", {"board": 2, "moves": TWO_DISKS}),
    ("draw_film_strip", {"n": 1}),
    ("draw_three_steps", {"n": 2}),
    ("draw_call_tree", {"run": trace(fib, 2)}),
    ("draw_stack", {"run": trace(fib, 2)}),
    ("draw_depth", {"run": trace(fib, 2)}),
    ("draw_growth", {"n": 5}),
    ("draw_time", {"n": 5, "moves_per_second": 2}),
    ("draw_two_stacks", {"hanoi": hanoi, "n": 2}),
    ("draw_ruler", {"n": 2}),
    ("draw_monks", {"when": "2**63"}),
    ("draw_monks", {"when": "2030-01-31"}),
    ("draw_positions", {"board": 2, "moves": TWO_DISKS}),
    ("draw_positions", {"board": 2}),
    ("draw_call_tree", {"run": trace(fib, 2), "blank": True}),
    ("draw_film_strip", {"n": 1, "pegs": ["left", "middle", "right"]}),
    ("draw_floor", {"n": 2}),
    ("draw_four_pegs", {"n": 2}),
]


@pytest.mark.parametrize("name, arguments", PICTURES, ids=[name for name, _ in PICTURES])
def test_a_picture_draws_into_axes_and_saves(name, arguments, tmp_path):
    ax = Figure().subplots()
    empty = len(ax.get_children())
    picture = getattr(drawing, name)(**arguments, ax=ax)
    assert len(ax.get_children()) > empty
    picture.save(tmp_path / "picture.svg")
    assert "<path" in (tmp_path / "picture.svg").read_text(encoding="utf-8")


def test_tracing(capsys):
    limits = Limits(depth=9, calls=99, steps=999, characters=999, seconds=10, megabytes=60)
    run = trace(factorial, 2, limits=limits)
    assert isinstance(run, Trace)
    assert (run.max_depth, run.output, run.result, run.error, run.stopped) == (3, "", 2, None, None)
    first = run.calls[0]
    assert (len(run.calls), first.name, first.depth, *first.args) == (3, "factorial", 1, "2")
    assert trace(factorial, 20, limits=limits).stopped
    overflow(factorial, 5000)
    assert "RecursionError" in capsys.readouterr().out


def test_checks():
    verdict = check_hanoi(function=hanoi, limits=Limits())
    assert (verdict.ok, verdict.kind, verdict.waiting) == (True, "correct", False)
    exercise = Exercise(
        solution=factorial, cases=[0, 3], mistakes=[(fib, "Why?")], starter=None, recursive=True
    )
    answer = define("def mine(n): return n * mine(n - 1) if n else 1", "mine")
    assert check(exercise=exercise, answer=answer, limits=Limits()).ok
    assert check(exercise, fib).kind == "unsolved"
    assert "Why?" in check(Exercise(7, mistakes=[(8, "Why?")]), 8).message


def test_solve(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("1\n"))
    for arguments, words in [
        ([], "Total number of moves: 31"),
        (["1", "--style", "numbers"], "1 => 3 | "),
        (["-", "--style", "letters"], "a -- > c"),
    ]:
        assert main(["solve", *arguments]) == 0
        assert words in capsys.readouterr().out


def test_copy_and_export(tmp_path):
    assert main(["copy", str(tmp_path / "copies")]) == 0
    assert all((tmp_path / "copies" / lesson.name).exists() for lesson in RELEASED)

    cells = nbformat.read(RELEASED[0], 4).cells
    words = [cell for cell in cells if cell.cell_type == "markdown"]
    (tmp_path / "mine").mkdir()
    nbformat.write(nbformat.v4.new_notebook(cells=words), tmp_path / "mine" / "words.ipynb")
    options = ["--from", str(tmp_path / "mine"), "--no-solutions"]
    assert main(["export", str(tmp_path / "pages"), *options]) == 0
    pages = "".join(page.read_text(encoding="utf-8") for page in tmp_path.glob("pages/*.html"))
    assert "Hint 1" in pages and "Solution</summary>" not in pages


@pytest.mark.parametrize("command", ["lab", "present"])
def test_jupyterlab_gets_the_folder_and_its_own_options(command, tmp_path):
    with (
        mock.patch("jupyterlab.labapp.LabApp.launch_instance") as start,
        mock.patch.dict(os.environ),
    ):
        assert main([command, str(tmp_path), "--no-browser"]) == 0
    options = start.call_args.kwargs["argv"]
    assert f"--ServerApp.root_dir={tmp_path.resolve()}" in options and "--no-browser" in options
