"""Runs the examples of docs/teaching.md. Those of docs/marking.md are in test_marking.py."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from samples import define

from hanoi_edu.classroom.copies import LESSONS
from hanoi_edu.classroom.plans import read_plan
from hanoi_edu.cli import main

GUIDE = (Path(__file__).parents[2] / "docs/teaching.md").read_text(encoding="utf-8")


def examples(language):
    return re.findall(rf"```{language}\n(.*?)```", GUIDE, re.DOTALL)


@pytest.mark.slow
@pytest.mark.parametrize("line", "".join(examples("sh")).splitlines())
def test_each_command_is_understood(line, tmp_path, monkeypatch):
    started = []
    for name in ("lab.launch", "export.export"):
        monkeypatch.setattr(f"hanoi_edu.classroom.{name}", lambda *a, **_: started.append(a))
    for folder in ("week3", "hanoi-lessons"):
        shutil.copytree(LESSONS, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    _, command, folder, *options = shlex.split(line, comments=True)
    assert main([command, folder, *options]) == 0
    assert started or Path(folder, "02_recursion.ipynb").exists()


def test_the_plan(tmp_path):
    (tmp_path / "monday.txt").write_text(examples("text")[0], encoding="utf-8")
    plan = read_plan(str(tmp_path / "monday.txt"), LESSONS)
    assert [(each.lesson[:2], bool(each.start), bool(each.last)) for each in plan] == [
        ("01", False, False),
        ("03", False, True),
        ("05", True, True),
    ]


def test_jupyterhub_hands_out_no_solutions(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    words = re.search(r"'hanoi-edu (.*?);", examples("python")[-1])[1].split()
    first = Path(re.search(r"/lab/tree/(.*)\"", GUIDE)[1])
    assert main(words) == 0
    first.unlink()
    assert main(words) == 0
    assert first.exists()
    assert not any(b"<summary>Solution" in path.read_bytes() for path in first.parent.iterdir())


@pytest.mark.slow
def test_the_pictures(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    solver = """
from hanoi_edu import watch
def hanoi(n, source, target, spare):
    if n:
        hanoi(n - 1, source, spare, target)
        print(source, "to", target)
        hanoi(n - 1, spare, target, source)
"""
    define(solver + next(each for each in examples("python") if "view.save" in each), None, {})
    assert Path("run.gif").read_bytes()[:3] == b"GIF"
    assert Path("step.pdf").read_bytes()[:4] == b"%PDF"
