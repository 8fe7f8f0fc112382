import contextlib
import errno
import io
import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from talks import code, prose, write_lesson

from hanoi_edu import solve
from hanoi_edu.classroom import copies, lab
from hanoi_edu.cli import main

COMMAND = [sys.executable, "-m", "hanoi_edu"]


def test_numbers_is_the_default(capsys):
    assert main(["solve", "3"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "Tower of Hanoi, number of disks: 3",
        "1 => 3 | 1 => 2 | 3 => 2 | 1 => 3 | 2 => 1 | ",
        "2 => 3 | 1 => 3 | ",
        "Total number of moves: 7",
    ]


@pytest.mark.parametrize("n", [0, 1, 4, 10, 11, 12, 13])
def test_both_styles_list_the_moves_of_solve(n, capsys):
    main(["solve", str(n), "--style", "letters"])
    assert capsys.readouterr().out == "".join(f"{a} -- > {b}\n" for _, a, b in solve(n, *"acb"))
    main(["solve", str(n)])
    moves = [f"{a} => {b} | " for _, a, b in solve(n, 1, 3, 2)]
    assert capsys.readouterr().out.splitlines()[1:-1] == [
        "".join(moves[k : k + 5]) for k in range(0, len(moves), 5)
    ]


def test_n_is_five_or_comes_from_standard_input(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO(" 2\r\n"))
    main(["solve"]), main(["solve", "-"])
    assert [line[-3:] for line in capsys.readouterr().out.splitlines() if "Total" in line] == [
        " 31",
        ": 3",
    ]


@pytest.mark.parametrize("n", ["-1", "2.5", "many", "65", "", "²", "9" * 5000])
def test_a_bad_n_gets_one_line(n, capsys):
    assert main(["solve", n]) == 1
    out, error = capsys.readouterr()
    assert out == "" and error.count("\n") == 1 and "0 to 64" in error


def test_it_streams_and_ends_quietly_without_loading_jupyter():
    arguments = [sys.executable, "-X", "importtime", *COMMAND[1:], "solve", "64"]
    with subprocess.Popen(
        arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        assert process.stdout.readline().endswith("64\n")
        process.stdout.close()
        errors = process.stderr.read()
    assert process.returncode == 0 and all(
        line.startswith("import time") for line in errors.splitlines()
    )
    assert not any(name in errors for name in ("matplotlib", "jupyter", "IPython"))


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """A course of two small lessons, in place of ours."""
    folder = tmp_path / "installed"
    for name in ("01_a", "02_b"):
        write_lesson(folder / f"{name}.ipynb", prose(f"# {name}"), code("answer = ..."))
    monkeypatch.setattr(copies, "LESSONS", folder)
    return folder


@pytest.fixture
def copy(tmp_path, capsys):
    """Runs `copy`, and gives the lines that it prints."""

    def copy(folder="mine"):
        assert main(["copy", str(tmp_path / folder)]) == 0
        return capsys.readouterr().out.splitlines()

    return copy


def change(path, edit):
    notebook = nbformat.read(path, 4)
    edit(notebook.cells)
    nbformat.write(notebook, path)


def test_copying_never_overwrites(installed, copy, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/02_b.ipynb").write_text("mine")
    for copied in (1, 0):
        where, damage = copy()
        assert f"({copied} newly copied)" in where and "I cannot read 02_b.ipynb" in damage
    assert (tmp_path / "mine/02_b.ipynb").read_text() == "mine"


def test_a_folder_that_cannot_be_written_gets_advice(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["lab", str(tmp_path / "file" / "lessons")]) == 1
    assert "Name a folder that you can write to" in capsys.readouterr().err


def test_a_loop_of_links_gets_a_sentence(tmp_path, capsys):
    (tmp_path / "loop").symlink_to(tmp_path / "loop")
    assert main(["copy", str(tmp_path / "loop")]) == 1
    assert "I cannot keep your lessons in" in capsys.readouterr().err


def test_a_folder_that_refuses_files_is_asked_once(installed, tmp_path, monkeypatch, capsys):
    """On Windows, tempfile would go on trying other names."""
    tried = []

    def refuse(path, *_):
        tried.append(path)
        raise PermissionError(errno.EACCES, "Access is denied")

    with monkeypatch.context() as patch:
        patch.setattr(os, "open", refuse)
        patch.setattr("tempfile.TemporaryFile", None)
        assert main(["copy", str(tmp_path / "mine")]) == 1
    assert len(tried) == 1 and "Access is denied" in capsys.readouterr().err


def test_a_pipe_with_a_code_page_takes_any_name(installed, tmp_path, monkeypatch):
    pipe = io.TextIOWrapper(io.BytesIO(), encoding="cp1252", write_through=True)
    monkeypatch.setattr(sys, "stdout", pipe)
    assert main(["copy", str(tmp_path / "é 课")]) == 0
    assert b"\xe9 \\u8bfe (2 newly copied)" in pipe.buffer.getvalue()


class ClosedPipe(io.FileIO):
    """A file that fails as a closed pipe does on Windows, until its output is sent elsewhere."""

    def write(self, content):
        if os.path.isfile(self.fileno()):
            raise OSError(errno.EINVAL, "Invalid argument")
        return super().write(content)


@pytest.mark.parametrize("words", ["solve 20", "--version", "copy new", "copy handout"])
@pytest.mark.parametrize("at_once", [True, False])
def test_a_pipe_that_closes_as_on_windows_ends_any_command_quietly(
    words, at_once, installed, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    main(["copy", "handout", "--no-solutions"])
    buffer = io.BufferedWriter(ClosedPipe("pipe", "w"))
    with io.TextIOWrapper(buffer, "utf-8", line_buffering=at_once) as pipe:
        with contextlib.redirect_stdout(pipe):
            assert main(words.split()) == 0
    assert capsys.readouterr().err == ""


def test_a_file_name_that_windows_refuses_is_no_closed_pipe(tmp_path, monkeypatch, capsys):
    def refuse(path):
        raise OSError(errno.EINVAL, "Invalid argument", "a?.zip")

    monkeypatch.setattr("hanoi_edu.cli.path_called", refuse)
    assert main(["mark", "a?.zip", "--out", str(tmp_path)]) == 1
    assert "I cannot use a?.zip" in capsys.readouterr().err


def test_a_full_disk_leaves_no_half_lesson(installed, copy, tmp_path, monkeypatch, capsys):
    def write_half(path, content):
        path.write_text(content[:40].decode())
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", write_half)
        assert main(["copy", str(tmp_path / "mine")]) == 1
    assert "No space left" in capsys.readouterr().err
    assert list((tmp_path / "mine").iterdir()) == []
    assert copy() == [f"Your lessons are in {tmp_path / 'mine'} (2 newly copied)."]


def test_a_copy_is_born_in_its_folder_so_that_windows_gives_it_that_folders_permissions(
    installed, copy, tmp_path, monkeypatch
):
    moves = []
    monkeypatch.setattr(Path, "replace", lambda draft, path: moves.append((draft, path)))
    copy()
    assert [path.parent for move in moves for path in move] == [tmp_path / "mine"] * 4


def test_a_newer_edition_is_announced_until_it_is_fetched(installed, copy, tmp_path):
    copy()
    mine = tmp_path / "mine"
    for lesson in mine.iterdir():
        change(lesson, lambda cells: cells.__setitem__(1, code("answer = 42")))
    assert len(copy()) == 1
    before = (mine / "02_b.ipynb").read_bytes()
    for edition in (2, 3):
        change(
            installed / "02_b.ipynb", lambda cells: cells[0].update(source=f"{cells[0].source}!")
        )
        _, news = copy()
        assert "newer edition of 02_b." in news
        beside = mine / f"edition-{edition}"
        assert news.endswith(f'copy "{beside}"')
        copy(beside)
        assert len(copy()) == 1
    assert (mine / "02_b.ipynb").read_bytes() == before
    assert nbformat.read(mine / "edition-3/02_b.ipynb", 4).cells[0].source == "# 02_b!!"


def test_a_folder_of_the_first_edition_hears_of_the_second(copy, tmp_path):
    mine = shutil.copytree(Path(__file__).parent / "released" / "1", tmp_path / "mine")
    change(mine / "03_solving_hanoi.ipynb", lambda cells: cells.append(code("print('mine')")))
    before = {path: path.read_bytes() for path in mine.glob("*.ipynb")}
    where, news = copy()
    assert "(4 newly copied)" in where
    assert f"edition of {', '.join(sorted(path.stem for path in before))}. To get" in news
    assert {path: path.read_bytes() for path in before} == before


def test_a_lesson_copied_by_hand_is_not_called_older(installed, copy, tmp_path):
    shutil.copytree(installed, tmp_path / "mine")
    change(tmp_path / "mine/01_a.ipynb", lambda cells: cells[1].update(source="answer = 1"))
    assert len(copy()) == 1


@pytest.mark.parametrize(
    "words, folder, options",
    [
        ("present --allow-root lecture", "lecture", "--allow-root"),
        ("present --port 9000 lecture --no-browser", "lecture", "--port 9000 --no-browser"),
        ("lab --ip=127.0.0.1 -y lecture", "lecture", "--ip=127.0.0.1 -y"),
        ("lab --notebook-dir=lecture", "lecture", ""),
        ("--browser firefox", "hanoi-lessons", "--browser firefox"),
    ],
)
def test_the_folder_named_is_the_one_served(
    words, folder, options, installed, tmp_path, monkeypatch, capsys
):
    served = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("hanoi_edu.classroom.lab.launch", lambda *args, **more: served.append(args))
    assert main(words.split()) == 0
    assert served == [(tmp_path / folder, options.split())]
    assert f"Your lessons are in {tmp_path / folder} " in capsys.readouterr().out


def test_asking_the_version_copies_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["--version"]) == 0
    assert capsys.readouterr().out.startswith("hanoi-edu ")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "words, complaint",
    [
        ("present my lecture", "Name one folder, not my and lecture"),
        ("present --no-solutions lecture", "--no-solutions is not an option of this command"),
        ("--plan one-lecture", "--plan is not an option"),
        ("present 03_solving_hanoi.ipynb", "Name the folder that holds it"),
        ("export site --from mine.ipynb", "Name the folder that holds it"),
        ("copy handout --from nowhere", "There is no notebook in"),
        ("copy ~nosuchuser", "I find no home folder for ~nosuchuser"),
        ("export ~nosuchuser/site", "I find no home folder"),
    ],
)
def test_a_mistaken_command_writes_nothing(words, complaint, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(words.split()) == 1
    assert complaint in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_the_newer_edition_of_a_hand_out_is_a_hand_out(installed, tmp_path, capsys):
    words = ["copy", "--no-solutions", str(tmp_path / "class")]
    main(words)
    change(installed / "01_a.ipynb", lambda cells: cells.append(prose("More")))
    main(words)
    assert 'copy --no-solutions "' in capsys.readouterr().out


def test_a_browser_cannot_keep_the_scripts_of_an_earlier_release(tmp_path, monkeypatch):
    given = []
    monkeypatch.setattr(lab, "HERE", tmp_path)
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", lambda argv: given.extend(argv))
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "1")
    (tmp_path / "student_extensions").mkdir()
    for script in ("old", "old", "new"):
        (tmp_path / "student_extensions/plugin.js").write_text(script)
        lab.launch(tmp_path, [], presenting=False)
    first, again, upgraded = [each for each in given if "labextensions_url" in each]
    assert first == again != upgraded
