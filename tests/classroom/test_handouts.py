import json
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_notebook
from talks import code, prose, write_lesson

from hanoi_edu.classroom.copies import LESSONS, handouts_in, notebooks_in
from hanoi_edu.classroom.handouts import remove_answers, unlink_left_out, without_answers
from hanoi_edu.cli import main

RELEASED = Path(__file__).parents[1] / "released" / "2"
HINT = "<details>\n<summary>Hint: the solution is short</summary>\n\nIs `a <b`?\n\n</details>"


@pytest.mark.parametrize(
    "solution",
    [
        "<details>\n<summary>Solution</summary>\n\nsecret\n\n</details>",
        '<details open><summary style="color: red">Solution</summary>secret</details>',
        "<DETAILS><SUMMARY><b><i>✔ SOLUTION</i></b> 2</SUMMARY>secret</DETAILS >",
        "<details><summary>Show the&nbsp;solution</summary>secret</details>",
        "<details><summary>Solution</summary><details><summary>Why</summary></details>x</details>",
        "<details><summary>Solution</summary>\n\n```\nif a <b: '</details>'\n```\n\nx\n</details>",
        "<details><summary>Solution</summary>\n\nIt ends with `</details>`. secret\n\n</details>",
        "<details><summary>model_answer</summary>secret</details>",
        "<details><summary>Solution</summary>a\n\nsecret</details>",
        "<details><summary>Lösung</summary>secret</details>",
        '<details class="solution"><summary>Hint 3</summary>secret</details>',
        "<details><summary>Hint and solution</summary>secret</details>",
        '<details class="hint"><summary>Solution</summary>a copied hint</details>',
        "<details>secret</details>",
    ],
)
def test_a_solution_goes_and_all_else_stays_as_typed(solution):
    assert without_answers(f"A ` mark\n\n{solution}\n\n{HINT}") == f"A ` mark\n\n\n\n{HINT}"
    assert without_answers(f"Try. {solution} Then {solution} go on.") == "Try.  Then  go on."
    inside_a_hint = f"<details><summary>Hint</summary>\n\n{solution}\n\n</details>"
    assert without_answers(inside_a_hint) == "<details><summary>Hint</summary>\n\n\n\n</details>"


def test_what_is_never_closed_goes_to_the_end():
    assert without_answers("Try.\n\n<details><summary>Solution</summary>\n\nsecret") == "Try."
    assert without_answers("Ask.\n<!-- Speaker: It is\n7. -->\nWait.") == "Ask.\nWait."


def test_a_solution_block_shown_as_code_stays():
    example = "Write:\n\n```html\n<details><summary>Solution</summary>...</details>\n```"
    assert without_answers(example) == example


def test_a_picture_pasted_into_a_solution_goes_with_it():
    cell = prose("![](attachment:task.png)\n\n<details><summary>Solution</summary>\n\n")
    cell.source += "![](attachment:the%20tree.png)\n\n</details>"
    cell.attachments = {name: {"image/png": "AAAA"} for name in ("task.png", "the tree.png")}
    remove_answers(new_notebook(cells=[cell]))
    assert list(cell.attachments) == ["task.png"]


def cells_of(path, kind):
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == kind]


def test_the_course_as_a_hand_out(tmp_path):
    assert main(["copy", str(tmp_path), "--no-solutions"]) == 0
    for lesson in notebooks_in(LESSONS):
        whole = "".join(cells_of(lesson, "markdown"))
        handed = "".join(cells_of(tmp_path / lesson.name, "markdown"))
        assert "<summary>Solution" in whole
        assert "<summary>Solution" not in handed and "Speaker:" not in handed
        assert handed.count("<summary>Hint") == whole.count("<summary>Hint") > 0
        assert handed.count("<details") == handed.count("</details>")
        assert handed.count("<details") == whole.count("<details") - whole.count(">Solution<")
        assert cells_of(tmp_path / lesson.name, "code") == cells_of(lesson, "code")


def test_a_folder_that_holds_solutions_is_no_hand_out(tmp_path, capsys):
    lesson = notebooks_in(LESSONS)[0]
    (tmp_path / lesson.name).write_bytes(lesson.read_bytes())
    assert main(["copy", str(tmp_path), "--no-solutions"]) == 1
    assert f"{lesson.name} holds solutions" in capsys.readouterr().err
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [lesson.read_bytes()]


def folded(title, mark=""):
    return f'<details class="{mark}"><summary>{title}</summary>\n\n{title}!\n\n</details>'


def test_an_exercise_keeps_only_its_hints_in_any_language(tmp_path, capsys):
    write_lesson(
        tmp_path / "mine/a.ipynb",
        prose(f"## Warum?\n\n{folded('Beweis')}\n\n{folded('解答', 'solution')}"),
        prose(f"### Aufgabe\n\n{folded('Hinweis', 'hint')}\n\n{folded('Hint 2')}"),
        prose(folded("Lösung")),
        prose("### Zweite Aufgabe"),
        code('check("echo", answer)'),
        prose(f"#### Danach\n\n{folded('Ergebnis')}"),
    )
    main(["copy", str(tmp_path / "out"), "--from", str(tmp_path / "mine"), "--no-solutions"])
    text = "".join(cells_of(tmp_path / "out/a.ipynb", "markdown"))
    assert re.findall("<summary>(.*?)<", text) == ["Beweis", "Hinweis", "Hint 2"]
    assert capsys.readouterr().err.startswith("Warning: a.ipynb, cell 1 (## Warum?) keeps a fold")


def test_an_answer_that_the_instructor_left_in_a_cell_is_named(tmp_path, capsys):
    solved = code('check("echo", [3, 2, 1, 1, 2, 3])')
    solved.outputs = [nbformat.v4.new_output("display_data", {"text/plain": "✓ Correct"})]
    write_lesson(tmp_path / "mine/a.ipynb", prose("# A"), solved)
    main(["copy", str(tmp_path / "out"), "--from", str(tmp_path / "mine"), "--no-solutions"])
    assert "1, 2, 3])) holds an answer that passes" in capsys.readouterr().err


@pytest.mark.parametrize(
    "link, shown",
    [
        ("[3. *Next*](03_next.ipynb), then (more)", "3. *Next*, then (more)"),
        ('[more](./practice.ipynb#After-lesson-2 "Title")', "more"),
        ("[x](<other one.ipynb>) <a href='b.ipynb#top'>b</a>", "x b"),
        (
            "[a][Next] [next][] [next]: [next](#top)\n\n[next]: b.ipynb",
            "a next next: [next](#top)\n\n",
        ),
        ('[a][1] [b][2]\n\n[1]: <b c.ipynb> "B"\n[2]: #top', "a [b][2]\n\n\n[2]: #top"),
        ("[a][1] x[0] `[2]`\n\n[1]: my%20lesson.ipynb\n\n```\n[0]: b.ipynb\n```", None),
        ("[a](my%20lesson.ipynb#top) [b](<./my lesson.ipynb>) [c](#top)", None),
        ("[web](https://example.org/b.ipynb) `[b](b.ipynb)`\n```\n[b](b.ipynb)\n```", None),
    ],
)
def test_a_link_to_a_lesson_that_is_left_out_becomes_text(link, shown):
    notebook = new_notebook(cells=[prose(link), code(link)])
    unlink_left_out(notebook, ["my lesson.ipynb"])
    assert [cell.source for cell in notebook.cells] == [shown or link, link]


def files_in(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_an_edition_carries_the_files_that_it_uses_and_no_others(tmp_path):
    used = ["homework.py", "tools/__init__.py", "tools/trees.py", "words.txt", "img/a b.png"]
    for name in [*used, "solutions.py", "marking.py", "img/answer.png", "grades.csv"]:
        (tmp_path / "mine" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "mine" / name).write_text("")
    (tmp_path / "mine/homework.py").write_text("import os, tools.trees as t\nopen('words.txt')")
    solution = "<details><summary>Solution</summary>\n\n![](img/answer.png)\n\n</details>"
    text = f'![](img/a%20b.png "A") No "solutions" ("marking.py").\n\n{solution}'
    write_lesson(tmp_path / "mine/a.ipynb", prose(text), code("from homework import digits"))
    main(["copy", str(tmp_path / "out"), "--from", str(tmp_path / "mine"), "--no-solutions"])
    assert files_in(tmp_path / "out").keys() == {"a.ipynb", *used}


def unmarked_hand_out(path, keeps_metadata):
    """Lesson 2 as the second edition handed it out, after a student has worked in it."""
    notebook = nbformat.read(RELEASED / "02_recursion.ipynb", 4)
    for cell in notebook.cells:
        cell.source = re.sub(r"(?s)<details>\n<summary>Solution.*?</details>", "", cell.source)
        cell.source = re.sub(r"(?s)<!-- Speaker.*?-->", "", cell.source)
    notebook.cells.append(prose(f"{folded('Hint')}\n\n{folded('My solution')}"))
    if not keeps_metadata:
        notebook.metadata = {}
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)


@pytest.mark.parametrize(
    "name, keeps_metadata, words",
    [
        ("02_recursion.ipynb", True, "lab ."),
        ("02_recursion (1).ipynb", False, "lab"),
        ("02_recursion.ipynb", True, "present"),
        ("02_recursion.ipynb", True, "copy"),
        ("week 1/02_recursion.ipynb", True, "lab ."),
    ],
)
def test_a_hand_out_stays_as_it_was_given(name, keeps_metadata, words, tmp_path, monkeypatch):
    unmarked_hand_out(tmp_path / name, keeps_metadata)
    given, served = files_in(tmp_path), []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("hanoi_edu.classroom.lab.launch", lambda f, *_, **__: served.append(f))
    assert main(words.split()) == 0
    assert files_in(tmp_path) == given and served in ([], [tmp_path])


@pytest.mark.parametrize("options", [[], ["--no-solutions"]])
def test_an_edition_gains_only_what_its_instructor_adds(options, tmp_path):
    mine, out = tmp_path / "mine", tmp_path / "out"
    write_lesson(mine / "a.ipynb", prose("# No exercises"))
    main(["copy", str(out), "--from", str(mine), *options])
    main(["copy", str(out)])
    assert files_in(out).keys() == {"a.ipynb"}
    write_lesson(mine / "b.ipynb", prose(folded("Solution")))
    main(["copy", str(out), "--from", str(mine)])
    assert (b"Solution" in files_in(out)["b.ipynb"]) == (not options)


def test_an_ordinary_copy_still_gains_what_it_lacks(tmp_path):
    mine = shutil.copytree(RELEASED, tmp_path / "mine")
    (mine / "02_recursion.ipynb").rename(mine / "spoilt.ipynb")
    write_lesson(mine / "own.ipynb", prose(HINT))
    unmarked_hand_out(mine / "handout/02_recursion.ipynb", True)
    main(["copy", str(mine)])
    assert {path.name for path in notebooks_in(LESSONS)} <= files_in(mine).keys()
    assert b"<summary>Solution" in files_in(mine)["02_recursion.ipynb"]
    assert handouts_in(notebooks_in(LESSONS)) == {}
