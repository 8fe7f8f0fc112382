import json

import pytest
from nbformat.v4 import new_notebook
from talks import prose

from hanoi_edu.classroom.copies import LESSONS, notebooks_in
from hanoi_edu.classroom.handouts import remove_answers, without_answers
from hanoi_edu.cli import main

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
        assert cells_of(tmp_path / lesson.name, "code") == cells_of(lesson, "code")


def test_a_folder_that_holds_solutions_is_no_hand_out(tmp_path, capsys):
    lesson = notebooks_in(LESSONS)[0]
    (tmp_path / lesson.name).write_bytes(lesson.read_bytes())
    assert main(["copy", str(tmp_path), "--no-solutions"]) == 1
    assert f"{lesson.name} holds solutions" in capsys.readouterr().err
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [lesson.read_bytes()]
