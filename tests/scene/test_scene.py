"""Text, shapes and files. What stands in for matplotlib is held to matplotlib's own."""

import io
import subprocess
import sys
from pathlib import Path
from unittest import mock

import numpy
import pytest
from hypothesis import given, strategies
from legibility import true_width
from matplotlib import colormaps
from matplotlib.patches import BoxStyle
from matplotlib.ticker import MaxNLocator
from PIL import Image

from hanoi_edu import solve
from hanoi_edu.drawing import draw_board, draw_moves
from hanoi_edu.pictures.pegs import viridis
from hanoi_edu.scene.axes import whole_ticks
from hanoi_edu.scene.marks import rounded
from hanoi_edu.scene.scene import Scene
from hanoi_edu.scene.style import CODE, HEADING, TEXT, first_row, measure, wrap


@pytest.mark.parametrize("font", [TEXT, HEADING])
@pytest.mark.parametrize("text", ["hanoi(3, n) = 12", "|Ünïcode → □ ⁿ − 1…|", "|Диск δίσκος|"])
def test_text_is_as_wide_as_matplotlib_draws_it(text, font):
    assert measure(text, font) == pytest.approx(true_width(text, font), rel=0.03)


def test_the_disks_have_matplotlibs_colours():
    for shade in numpy.linspace(0.1, 0.9, 33):
        assert viridis(shade) == pytest.approx(colormaps["viridis"](shade)[:3], abs=0.02)


def test_a_box_has_matplotlibs_corners():
    theirs = BoxStyle.Round(0, 6)(-20, -10, 40, 20, 1).vertices.tolist()
    assert sorted(map(list, rounded(40, 20).points[:-2])) == sorted(theirs[:-2])


@pytest.mark.parametrize("high", [1, 3, 6, 7, 12, 13, 40, 61, 250, 6137])
def test_ticks_are_matplotlibs(high):
    theirs = MaxNLocator(6, steps=[1, 2, 5, 10], integer=True).tick_values(0, high)
    assert list(whole_ticks(0, high)) == [tick for tick in theirs if tick <= high]


@given(strategies.lists(strategies.text("ab1é", min_size=1, max_size=7), max_size=30))
def test_wrapping_keeps_every_word_whole_and_inside_the_width(words):
    rows = wrap(" ".join(words), 100)
    assert " ".join(rows).split() == words
    assert all(measure(row) <= 100.01 for row in rows)


def test_only_a_word_wider_than_a_row_is_cut_and_the_last_row_says_that_more_follows():
    five = 5 * CODE.advance
    assert wrap("abcdefgh ij", five, CODE) == ["abcde", "fgh", "ij"]
    assert wrap("ab cd ef gh ij", five, CODE, most=2) == ["ab cd", "ef g…"]
    assert first_row("f(a, b) + g(c, d)", 15 * CODE.advance, CODE, [") + "]) == "f(a, b) + "


@pytest.mark.parametrize("short, long", [("א", "בבבבבבבב"), ("ا", "سسسسسسسس")])
def test_a_list_in_a_right_to_left_script_keeps_its_order(short, long):
    def start_of(text):
        scene = Scene(40, "", width=400)
        scene.write((0, 20), text, CODE)
        return numpy.asarray(Image.open(io.BytesIO(scene.image("png"))))[:, :60]

    assert (start_of(f"['{short}', '{long}']") == start_of(f"['{short}', 'x']")).all()


def test_a_picture_is_made_shown_and_saved_without_a_compiled_library(tmp_path):
    program = """
import sys
sys.modules.update(dict.fromkeys(["matplotlib", "numpy", "PIL", "psutil"]))
import hanoi_edu.course.pictures
from hanoi_edu.pictures.boards import draw_board
assert "data:image/svg+xml" in draw_board(3)._repr_mimebundle_()["text/html"]
draw_board(3).save(sys.argv[1])
"""
    subprocess.run([sys.executable, "-c", program, tmp_path / "a.svg"], check=True)
    assert ">3</text>" in (tmp_path / "a.svg").read_text()


def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(tmp_path):
    def disk_fills(path, content):
        with open(path, "wb") as file:
            file.write(content[:10])
        raise OSError(28, "No space left on device")

    (tmp_path / "old.svg").write_text("mine")
    for name in "old.svg", "new.svg":
        with mock.patch.object(Path, "write_bytes", disk_fills), pytest.raises(OSError):
            draw_board(3).save(tmp_path / name, overwrite=True)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old.svg": "mine"}


def test_a_tilde_is_the_home_folder_and_a_missing_folder_is_named(tmp_path, monkeypatch):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    draw_board(3).save("~/a.svg")
    assert (tmp_path / "a.svg").exists()
    with pytest.raises(FileNotFoundError, match="There is no folder .*nowhere to save a.svg"):
        draw_board(3).save("~/nowhere/a.svg")


def test_the_still_is_the_step_that_is_saved_unless_another_is_named(tmp_path):
    scene = draw_moves(2, solve(2))
    scene.still = 2
    scene.save(tmp_path / "still.svg")
    scene.save(tmp_path / "third.svg", 3, 0.7, False)
    assert "Move 2 of 3" in (tmp_path / "still.svg").read_text()
    assert "Move 3 of 3" in (tmp_path / "third.svg").read_text()
