"""An instructor's own notebooks. Each code cell costs a kernel, so few notebooks here have one."""

import base64
import json
import os
import signal
import subprocess
import sys

import psutil
import pytest
from bs4 import BeautifulSoup
from talks import code, prose, write_lesson

from hanoi_edu import Slider
from hanoi_edu.cli import main
from hanoi_edu.widgets.prerender import thinned

SOLUTION = "<details>\n<summary>Solution</summary>\n\nsecret\n\n</details>"


@pytest.fixture
def own(tmp_path):
    (tmp_path / "own").mkdir()
    return tmp_path / "own"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def export(own, out):
    return lambda *options: main(["export", str(out), "--from", str(own), *options])


def page(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def links(path):
    return [link["href"] for link in page(path).select("main a")]


def test_an_instructors_lesson(own, out, export, capsys):
    text = "# Mine & <yours>\n$x^2$ $$\\begin{aligned}a &= 1 \\\\ b &= 2\\end{aligned}$$"
    text += f" [on](b.ipynb)\n\n<details><summary>Hint</summary>warm</details>\n{SOLUTION}"
    text += (
        '\n\n<span class="needs-python">Choose **Run All**.</span> Read on.<!-- Speaker: cue -->'
    )
    for name in ("a", "b", "gone"):
        write_lesson(own / f"{name}.ipynb", prose(text, "-"))
    assert export() == 0
    html = (out / "a.html").read_text(encoding="utf-8")
    assert all(part in html for part in ("<msup>", "<mtable", 'href="b.html"', "secret"))
    assert "Read on" in html and "Run All" not in page(out / "a.html").main.text

    (own / "gone.ipynb").unlink()
    (out / "mine.html").write_text("my own page")
    assert export("--no-solutions") == 0
    names = ["a.html", "a.slides.html", "b.html", "b.slides.html", "index.html", "mine.html"]
    assert sorted(path.name for path in out.iterdir()) == names
    assert "Removed gone.html" in capsys.readouterr().out
    for name in names[:4]:
        html = str(page(out / name).main)
        assert "warm" in html and "secret" not in html and "cue" not in html


def test_a_folded_block_that_may_be_a_solution_is_warned_of(own, export, capsys):
    write_lesson(own / "a.ipynb", prose("# A\n\n<details><summary>Lösung</summary>7</details>"))
    assert export() == 0 and capsys.readouterr().err == ""
    assert export("--no-solutions") == 0
    assert "a.ipynb, cell 1 (# A) keeps a folded block" in capsys.readouterr().err


def test_awkward_names_titles_and_links(own, out, export):
    write_lesson(own / "C# or not?.ipynb", prose("```\n# code\n```\n# A *big* $2^n$ `<b>`"))
    write_lesson(own / "two words.ipynb", prose("No title", "skip"))
    text = "[a](./two%20words.ipynb) [b](<two words.ipynb#Part-2>) [c](C%23%20or%20not%3F.ipynb)"
    write_lesson(own / "z.ipynb", prose(f"{text} [d](elsewhere/z.ipynb)\n\n## Part 2"))
    assert export() == 0
    odd, spaced = "C%23%20or%20not%3F", "two%20words.html"
    assert links(out / "z.html") == [spaced, f"{spaced}#Part-2", f"{odd}.html"]
    assert page(out / "z.html").main.p.text == "a b c d"  # The last link would be dead.
    assert links(out / "z.slides.html")[:3] == [spaced, f"{spaced}#Part-2", f"{odd}.slides.html"]
    assert page(out / "z.html").h2["id"] == "Part-2"
    assert links(out / "index.html")[:3] == [f"{odd}.html", f"{odd}.slides.html", spaced]
    title = page(out / "index.html").select_one("main a")
    assert (title.em.text, title.msup.text, title.code.text) == ("big", "2n", "<b>")
    assert page(out / "C# or not?.html").title.text == "A big 2^n <b>"


def test_a_notebook_from_another_editor(own, out, export, capsys):
    cell = {"cell_type": "markdown", "id": "too-new", "metadata": {}, "source": ["# Old"]}
    unknown = {"cell_type": "sql", "metadata": {}, "source": "select 1"}
    stored = {"cells": [cell, unknown], "metadata": {}, "nbformat": 4, "nbformat_minor": 2}
    (own / "a.ipynb").write_text(json.dumps(stored), encoding="utf-8-sig")
    assert export() == 0
    assert page(out / "a.slides.html").h1.text == "Old" and capsys.readouterr().err == ""


def test_images_are_embedded_and_missing_ones_named(own, out, export, capsys):
    (own / "my dot.png").write_bytes(b"file")
    (own / "e.webp").write_bytes(b"webp")
    cell = prose('![a](my%20dot.png) <img src="attachment:a%20b.png"> ![c](lost.png)')
    cell.source += " ![d](attachment:gone.png) ![e](e.webp)"
    cell.attachments = {"a b.png": {"image/png": base64.b64encode(b"attached").decode()}}
    write_lesson(own / "a.ipynb", prose("# A"), cell)
    assert export() == 0
    images = page(out / "a.html").select("img")
    assert [base64.b64decode(each["src"].split(",")[1]) for each in images] == [
        b"file",
        b"attached",
        b"webp",
    ]
    assert images[2]["src"].startswith("data:image/webp;")
    first, second = capsys.readouterr().err.splitlines()
    assert "a.ipynb, cell 2" in first and "shows lost.png" in first
    assert "shows attachment:gone.png" in second


def test_code_runs_in_our_python_and_a_right_answer_is_warned_of(
    own, out, export, tmp_path, monkeypatch, capsys
):
    other = tmp_path / "jupyter/kernels/python3"
    other.mkdir(parents=True)
    kernel = {"argv": ["no-such-python"], "display_name": "Other", "language": "python"}
    (other / "kernel.json").write_text(json.dumps(kernel))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "jupyter"))
    folded = code("import sys\nprint('<i>', sys.executable)")
    folded.metadata["jupyter"] = {"source_hidden": True}
    answers = [code(f"check(Exercise(15), {answer})") for answer in ("14", "15", "...")]
    imports = code("from hanoi_edu import Exercise, check\nimport ipywidgets\nipywidgets.Button()")
    unclosed = code("import IPython\nIPython.display.HTML('<div><b>bold')")
    unshown = [code("assert check(Exercise(15), 15)"), code("verdict = check(Exercise(15), 14)")]
    script = prose("<script>1</script>")
    write_lesson(own / "a.ipynb", folded, imports, *answers, unclosed, script, *unshown)
    assert export("--no-solutions") == 0
    assert page(out / "a.html").select_one(".printed").text.strip() == f"<i> {sys.executable}"
    assert "import sys" in page(out / "a.html").select_one("details:not([open])").text
    assert "import sys" in page(out / "a.slides.html").select_one("[hidden] > .highlight").text
    _, widget, _, _, untouched, _, last, *silent = page(out / "a.html").select("main > .cell")
    assert "This widget needs Python" in widget.text and not last.script
    assert "open the lesson in JupyterLab" in untouched.text and "again" not in untouched.text
    assert [cell.select(".printed, .shown") for cell in silent] == [[], []]
    shown, asserted = capsys.readouterr().err.splitlines()
    assert "a.ipynb, cell 4 (check(Exercise(15), 15)) holds an answer that passes" in shown
    assert "cell 8 (assert check(Exercise(15), 15)) holds an answer that passes" in asserted


@pytest.mark.parametrize(
    "slider, offered",
    [
        (Slider(1, 10, start=3), [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]),
        (Slider(2, 64, start=10), [2, 10, 11, 20, 30, 40, 50, 60, 64]),
        (Slider(0, 500, start=500), [0, 100, 200, 300, 400, 500]),
    ],
)
def test_a_long_slider_is_exported_at_round_values(slider, offered):
    assert list(thinned(slider).values) == offered and thinned(slider).start == slider.start


TOO_WIDE = """from hanoi_edu import Slider, explore
from hanoi_edu.drawing import draw_three_steps
explore(draw_three_steps, Slider([2, 500], label="Disks"))"""


@pytest.mark.parametrize(
    "name, content, words",
    [
        ("own/b.ipynb", "{", ["b.ipynb is not a readable notebook"]),
        ("own/b.ipynb", "[]", ["b.ipynb is not a readable notebook"]),
        ("own/b.ipynb", ["1", "1 / 0"], ["b.ipynb, cell 2 (1 / 0) failed: ZeroDivision"]),
        pytest.param(
            "own/b.ipynb",
            [TOO_WIDE],
            ["b.ipynb, cell 1 (from", "when Disks is 500"],
            marks=pytest.mark.slow,
        ),
        pytest.param(
            "own/b.ipynb",
            ["import os; os._exit(1)"],
            ["b.ipynb, cell 1 (import", "the kernel died"],
            marks=pytest.mark.slow,
        ),
        ("out/index.html", "my site", ["not from an earlier export"]),
        ("own/Index.ipynb", [], ["Two pages would be called index.html"]),
        ("own/a.ipynb", None, ["no notebook"]),
    ],
)
def test_a_fault_is_named_and_nothing_is_damaged(own, out, export, name, content, words, capsys):
    write_lesson(own / "a.ipynb", prose("1"))
    export()
    write_lesson(own / "a.ipynb", prose("2"))
    path = own.parent / name
    if content is None:
        path.unlink()
    elif isinstance(content, str):
        path.write_text(content)
    else:
        write_lesson(path, *map(code, content))
    before = {path.name: path.read_bytes() for path in out.iterdir()}
    assert export() == 1
    error = capsys.readouterr().err
    assert all(part in error for part in words), error
    assert {path.name: path.read_bytes() for path in out.iterdir()} == before


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send one process a Ctrl+C.")
def test_ctrl_c_ends_quietly_and_leaves_no_kernel(own, out):
    waiting = "import os, time\nos.write(speak, b'%d\\n' % os.getpid())\ntime.sleep(100)"
    write_lesson(
        own / "a.ipynb", code("import os\nspeak = os.open('pipe', os.O_WRONLY)"), code(waiting)
    )
    os.mkfifo(own / "pipe")
    command = [sys.executable, "-m", "hanoi_edu", "export", str(out), "--from", str(own)]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        with open(own / "pipe") as pipe:
            kernel = int(pipe.readline())
        process.send_signal(signal.SIGINT)
        assert process.stderr.read() == b""
    assert process.returncode == 130 and not psutil.pid_exists(kernel)
    assert list(out.iterdir()) == []
