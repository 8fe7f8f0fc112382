"""What the live site needs, short of building it. tests/browser/test_live_site.py builds it."""

import subprocess
import sys

import pytest
from talks import prose, write_lesson

from hanoi_edu.classroom.live import MARK
from hanoi_edu.cli import main

WITHOUT_COMPILED_LIBRARIES = """
import sys
sys.modules.update(dict.fromkeys(["matplotlib", "numpy", "PIL", "psutil"]))

import hanoi_edu.course.pictures
from hanoi_edu import *
from hanoi_edu.drawing import draw_board, draw_call_tree, draw_growth

def total(n):
    return n and n + total(n - 1)

def hanoi(n, source, target, spare):
    if n:
        hanoi(n - 1, source, spare, target)
        print(source, "->", target)
        hanoi(n - 1, spare, target, source)

assert trace(total, 3).result == 6 and check_hanoi(hanoi)
assert not check(Exercise(total, cases=[(3,)]), lambda n: n)
disks = Slider(1, 3)
for shown in (watch(hanoi, disks, "A", "C", "B"), play(3), explore(draw_board, disks)):
    assert "<svg" in shown.player.scene or "<path" in shown.player.scene
    assert "image/svg+xml" in shown.still()["text/html"]
assert "image/svg+xml" in draw_call_tree(trace(total, 3))._repr_mimebundle_()["text/html"]
try:
    draw_growth(5)
except ModuleNotFoundError as error:
    print(error.name.partition(".")[0])
"""


def test_tracing_checks_and_live_pictures_need_no_compiled_library():
    command = [sys.executable, "-c", WITHOUT_COMPILED_LIBRARIES]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.stderr, done.stdout.split()[-1:]) == ("", ["matplotlib"])


@pytest.fixture
def export(tmp_path):
    (tmp_path / "own").mkdir()
    write_lesson(tmp_path / "own/a.ipynb", prose("# A"))
    arguments = ["export", str(tmp_path / "out"), "--from", str(tmp_path / "own")]
    return lambda *options: main([*arguments, *options])


def test_a_missing_extra_is_named(export, tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "jupyterlite_pyodide_kernel", None)
    assert export("--live") == 1
    (sentence,) = capsys.readouterr().err.splitlines()
    assert 'the extra "web"' in sentence and not (tmp_path / "out").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="It stands in for npm with a shell script.")
@pytest.mark.parametrize(
    "tools, words",
    [
        ([], "needs Node.js"),
        (["npm", "node"], "could not fetch Pyodide for --live (npm error code"),
    ],
)
def test_a_missing_tool_or_network_is_named(export, tmp_path, monkeypatch, capsys, tools, words):
    pytest.importorskip("jupyterlite_pyodide_kernel", reason='This needs the extra "web".')
    for tool in tools:
        (tmp_path / tool).write_text("#!/bin/sh\necho npm error code ENOTFOUND >&2; exit 1")
        (tmp_path / tool).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    assert export("--live") == 1
    (sentence,) = capsys.readouterr().err.splitlines()
    assert words in sentence and not (tmp_path / "out").exists()
    assert list(tmp_path.glob("cache/*/*")) == []


def test_only_our_own_live_folder_is_ever_removed(export, tmp_path, capsys):
    mine = tmp_path / "out/live/mine.txt"
    mine.parent.mkdir(parents=True)
    mine.touch()
    assert export("--live") == 1 and "not from an earlier export" in capsys.readouterr().err
    assert export("--no-solutions") == 0 and mine.exists()
    mine.with_name(MARK).touch()
    assert export() == 0 and mine.exists()
    assert export("--no-solutions") == 0 and not mine.parent.exists()
