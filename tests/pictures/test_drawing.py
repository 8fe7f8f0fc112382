"""Every public picture: that it can be read, saved and misused."""

import warnings

import pytest
from legibility import assert_legible, texts
from matplotlib.figure import Figure
from PIL import Image
from samples import factorial, fib, hanoi

from hanoi_edu import Board, drawing, play, solve, trace
from hanoi_edu.errors import Plain
from hanoi_edu.pictures.pegs import Pegs, disk_look, height_for_numbers
from hanoi_edu.scene.marks import Box
from hanoi_edu.scene.scene import Scene
from hanoi_edu.scene.style import NARROW
from hanoi_edu.solvers import finish

STILLS = {
    "draw_board": ((64,), "64 to 1"),
    "draw_monks": (
        ("2**63",),
        "Move 9,223,372,036,854,775,808, after about 292 billion years: disk 64 from A to C.",
    ),
    "draw_moves": ((2, list(solve(2))), "The start, with 3 moves to come."),
    "draw_four_pegs": ((10,), "The start, with 49 moves to come."),
    "draw_film_strip": ((4,), "7 moves: the tower of 3 goes from A to B"),
    "draw_three_steps": ((5,), "Step 1: move 4 disks from A to B"),
    "draw_call_tree": ((trace(fib, 4),), "fib(4) = 3"),
    "draw_stack": ((trace(factorial, 3),), "factorial(0)"),
    "draw_depth": ((trace(hanoi, 3, *"ACB"),), "hanoi(3, 'A', 'C', 'B'): 7 calls, depth 3"),
    "draw_floor": ((3,), "With no disk 3: the same 3 moves"),
    "draw_ruler": ((3,), "The disk that moves"),
    "draw_two_stacks": ((hanoi, 3), "tower of 3: A → C"),
    "draw_positions": ((2,), "Position AA, one of 9"),
}


CHARTS = ["draw_growth", "draw_time"]  # See test_charts.py.
OWN_NAMES = [
    ["left", "middle", "right"],
    ["W" * 24, "W" * 23 + "M", "the one on the far right"],
    ["東京スカイツリー", "大阪", "京都"],
]
EXTREMES = {
    "draw_board": [(0,), (16,), (23,), (64, "A long title. " * 12)],
    "draw_monks": [(0,), (0x5555555555555555,), ("28 September 9999",), ("2**64",)],
    "draw_moves": [(0, []), (10, list(solve(10)))],
    "draw_four_pegs": [(1,), (19,), (32,)],
    "draw_film_strip": [(1,), (4,), *((n, names) for n in (2, 4) for names in OWN_NAMES)],
    "draw_floor": [(2,), (4,)],
    "draw_three_steps": [(2,), (64,)],
    "draw_ruler": [(1,), (8,)],
    "draw_positions": [(1,), (3,), (6,), (Board.start(2, "left", ["left", "lower", "last"]),)],
}


@pytest.mark.filterwarnings("ignore:Glyph")
@pytest.mark.parametrize("name", EXTREMES)
def test_a_picture_is_legible_and_whole_at_its_extremes_in_both_widths(name):
    for args in EXTREMES[name]:
        wide = getattr(drawing, name)(*args)
        narrow = wide.narrow()
        assert (narrow.width, narrow.length, narrow.alt) == (NARROW, wide.length, wide.alt)
        for scene in (wide, narrow):
            for step in {scene.length // 2, scene.length - 1}:
                assert_legible(scene, step)
                assert not any("…" in text for text in texts(scene, step))


@pytest.mark.parametrize("name", [name for name in drawing.__all__ if name not in CHARTS])
def test_a_still_says_what_it_should_alone_and_in_an_instructors_figure(name, tmp_path):
    args, words = STILLS[name]
    figure = Figure((8, 3), dpi=60)
    scene = getattr(drawing, name)(*args, ax=figure.subplots(1, 2)[1])
    assert words in texts(scene)
    assert_legible(scene)
    figure.savefig(tmp_path / "both.png")
    assert len(Image.open(tmp_path / "both.png").crop((260, 0, 480, 180)).getcolors(10**6)) > 20


def test_disk_numbers_stand_out_from_their_disks():
    def luminance(colour):
        levels = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
        return sum(
            w * ((level + 0.055) / 1.055) ** 2.4
            for w, level in zip((0.2126, 0.7152, 0.0722), levels, strict=True)
        )

    for look in (disk_look(disk, disks) for disks in range(1, 25) for disk in range(1, disks + 1)):
        dark, light = sorted([luminance(look.fill), luminance(look.ink)])
        assert (light + 0.05) / (dark + 0.05) >= 6


@pytest.mark.parametrize(
    "n, height", [(9, 165), (10, 178), (10, 185), (10, height_for_numbers(10)), (10, 215)]
)
def test_disks_keep_their_numbers_in_a_small_panel(n, height):
    scene = Scene(height, "")
    pegs = Pegs(scene, Box(0, 0, 420, height), Board.start(n))
    pegs.hover(1, 1, "A")
    scene.length = 2
    for step in (0, 1):
        assert set(texts(scene, step)) == {*"ABC", *(str(disk) for disk in range(1, n + 1))}
        assert_legible(scene, step)


@pytest.mark.parametrize(
    "function, n",
    [("draw_board", 65), ("draw_film_strip", 5), ("draw_positions", 7), ("draw_growth", 1)],
)
def test_a_size_that_would_be_illegible_is_refused(function, n):
    with pytest.raises(ValueError, match="must be from"):
        getattr(drawing, function)(n)


@pytest.mark.parametrize("junk", [None, 2.5, True, -1, "many", [1], {}, {"A": 3}, len])
def test_a_bad_first_argument_gets_a_sentence(junk):
    sized = [getattr(drawing, name) for name in [*EXTREMES, *CHARTS] if name != "draw_moves"]
    for function in [*sized, play, solve, finish, lambda board: drawing.draw_moves(board, [])]:
        with pytest.raises(Plain, match=r"^[A-Za-z].* .*\.$"):
            function(junk)


@pytest.mark.parametrize(
    "attempt, words",
    [
        (lambda: drawing.draw_board(2, 7), "title must be text"),
        (lambda: drawing.draw_board(2, ax=Figure()), "one matplotlib Axes"),
        (lambda: drawing.draw_board("A" * 65), "from 0 to 64"),
        (lambda: drawing.draw_moves(2, solve), "list of moves"),
        (lambda: drawing.draw_moves(2, ["AB", 7]), "Move 2 is 7"),
        (lambda: drawing.draw_moves(2, ["AB", "AB"]), "Move 2 breaks a rule. Disk 2 cannot"),
        (lambda: drawing.draw_moves(2, [([], "B")]), "no peg"),
        (lambda: drawing.draw_moves(13, solve(13)), "at most 5,000"),
        (lambda: drawing.draw_positions(Board.start(2, pegs="ABCD")), "three pegs, not 4"),
        (lambda: drawing.draw_film_strip(2, pegs="AB"), "three names, not 2"),
        (lambda: drawing.draw_film_strip(2, pegs=3), "left to right"),
        (lambda: drawing.draw_time(2, 0), "moves a second"),
        (lambda: drawing.draw_time(2, ax="left"), "one matplotlib Axes"),
        (lambda: drawing.draw_growth(5, ax=Figure().subplots(3)), "one Axes or two, not 3"),
        (lambda: play(pegs={"x", "y", "z"}), "left to right"),
        (lambda: play(pegs=[1, "1", 2]), "different names"),
        (lambda: play(pegs=["a", " ", "c"]), "1 to 24 characters, not 0"),
        (lambda: solve(2, [], [], []), "text or a number"),
        (lambda: Board.start(2, pegs=3), "names of the pegs"),
    ],
)
def test_other_bad_arguments_get_a_sentence(attempt, words):
    with pytest.raises(Plain, match=words):
        attempt()


@pytest.mark.parametrize("kind, start", [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")])
def test_saving_a_step_never_overwrites(kind, start, tmp_path):
    scene, path = drawing.draw_board(3, "$\\bad{ $ 塔 <b>"), tmp_path / f"board.{kind}"
    with warnings.catch_warnings(action="error"):
        scene.save(path)
    saved = path.read_bytes()
    assert saved.startswith(start)
    with pytest.raises(FileExistsError):
        drawing.draw_board(4).save(path)
    assert path.read_bytes() == saved


def test_a_gif_has_every_step_and_shows_progress(tmp_path, capsys):
    scene = drawing.draw_moves(2, solve(2))
    scene.save(tmp_path / "run.gif", range(100))
    assert (
        Image.open(tmp_path / "run.gif").n_frames == 4 and "step 4 of 4" in capsys.readouterr().out
    )
    for name, step, words in [
        ("a.jpg", None, "must end in"),
        ("a.png", 4, "The step"),
        ("a.gif", range(9, 99), "holds 1 to"),
    ]:
        with pytest.raises(ValueError, match=words):
            scene.save(tmp_path / name, step)
    with pytest.raises(ValueError, match="not 1,024"):
        drawing.draw_moves(10, solve(10)).save(tmp_path / "long.gif")
    assert [path.name for path in tmp_path.iterdir()] == ["run.gif"]
