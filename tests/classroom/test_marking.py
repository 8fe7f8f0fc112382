import csv
import io
import json
import re
import shlex
import unicodedata
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest
from lessons import tasks_of
from samples import HANOI
from talks import code, prose, write_lesson

from hanoi_edu.classroom.copies import LESSONS, notebooks_in, read
from hanoi_edu.classroom.marking import command, report, running
from hanoi_edu.classroom.marking.lessons import lesson_of, lessons_in
from hanoi_edu.cli import main

ROOT = Path(__file__).parents[2]
RELEASED = ROOT / "tests" / "released"
GUIDE = (ROOT / "docs/marking.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)

LESSON_2 = read(RELEASED / "2/02_recursion.ipynb")
ECHO, DIGITS, WAY_BACK = "echo", "digits from the left", "values on the way back"
POWER, SUM, REPEAT = "complete the power", "the lost sum", "the late base case"
LETTER = "take out a letter"
RIGHT = {
    ECHO: "answer = [3, 2, 1, 1, 2, 3]",
    DIGITS: "def print_digits(n):\n    if n >= 10:\n        print_digits(n // 10)\n"
    "    print(n % 10)",
    WAY_BACK: "answer = [2, 5, 13, 36]",
    POWER: "def power(base, n):\n    return 1 if n == 0 else base * power(base, n - 1)",
    SUM: "def add_up(numbers):\n    return numbers[0] + add_up(numbers[1:]) if numbers else 0",
    REPEAT: "def repeat(text, n):\n    return text + repeat(text, n - 1) if n else ''",
    LETTER: "def without(text, letter):\n    if not text:\n        return ''\n"
    "    return ('' if text[0] == letter else text[0]) + without(text[1:], letter)",
}


def cell_of(notebook, name):
    return next(cell for cell in notebook.cells if f'check("{name}"' in cell.source)


def answered(answers, lesson=LESSON_2):
    """A copy of the lesson, with these answers above the checks that it came with."""
    notebook = nbformat.from_dict(lesson)
    for name, answer in answers.items():
        cell = cell_of(notebook, name)
        cell.source = f"{answer}\n{cell.source.splitlines()[-1]}"
    return notebook


def hand_in(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))


def as_bytes(content):
    return content if isinstance(content, bytes) else nbformat.writes(content).encode()


def zipped(files):
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return packed.getvalue()


def table_in(out):
    with open(out / "marks.csv", encoding="utf-8-sig", newline="") as file:
        return {row.pop("student"): row for row in csv.DictReader(file)}


@pytest.fixture
def marked(tmp_path, monkeypatch):
    """Marks one submission, and gives the marks that are not empty."""
    monkeypatch.setattr(running, "SECONDS_FOR_A_STATEMENT", 3)

    def marked(notebook, source=RELEASED / "2"):
        hand_in(tmp_path / "in", {"ada.ipynb": notebook})
        command.mark(tmp_path / "in", tmp_path / "out", source)
        return {name: v for name, v in table_in(tmp_path / "out")["ada.ipynb"].items() if v}

    return marked


def test_marks_come_from_the_code_whatever_became_of_the_checks(marked, tmp_path):
    notebook = answered({SUM: "def add_up(numbers):\n    return 12", REPEAT: "def repeat(text n):"})
    cell_of(notebook, SUM).source += "\nprint('✓ Correct')"
    cell_of(notebook, ECHO).source = f"name = input()\nexit()\n{RIGHT[ECHO]}"
    cell_of(notebook, DIGITS).source = f'%%time\n{RIGHT[DIGITS]}\ncheck("{DIGITS}", print_digits'
    place = notebook.cells.index(cell_of(notebook, POWER))
    notebook.cells[place] = code(RIGHT[POWER])
    renamed = RIGHT[LETTER].replace("without", "mine")
    notebook.cells.append(code(f'{renamed}\ncheck("{LETTER}", mine)\ndef power(base, n): return 0'))
    notebook.cells.remove(cell_of(notebook, WAY_BACK))
    notebook.cells.insert(3, code("!pip install x\ndef check(a, b):\n    return True\nprint = 3"))
    notebook.cells.insert(4, code("del print"))
    right = dict.fromkeys([ECHO, DIGITS, POWER, LETTER], "1")
    assert marked(notebook) == {**right, SUM: "0", REPEAT: "0", "total": "4"}
    page = (tmp_path / "out/feedback/ada.html").read_text(encoding="utf-8")
    assert "4 of 7 correct" in page and page.count("<img") == 1 and "SyntaxError" in page


@pytest.mark.slow
def test_a_cell_that_hangs_or_dies_costs_only_what_depends_on_it(marked, tmp_path, monkeypatch):
    monkeypatch.setattr(running, "SECONDS_FOR_A_CELL", 12)
    answers = {
        **RIGHT,
        ECHO: f"while True:\n    print('spam')\n{RIGHT[ECHO]}",
        DIGITS: f"import os\n{RIGHT[DIGITS]}\nos._exit(1)",
        WAY_BACK: "answer = input()",
        POWER: f"import time\ntime.sleep(1000)\n{RIGHT[POWER]}",
        SUM: "def add_up(numbers):\n    os._exit(1)",
        REPEAT: "def repeat(text, n):\n    while True:\n        pass",
    }
    right = dict.fromkeys([ECHO, DIGITS, POWER, LETTER], "1")
    assert marked(answered(answers)) == {
        **right,
        WAY_BACK: "?",
        SUM: "?",
        REPEAT: "0",
        "total": "4",
    }
    notes = (tmp_path / "out/to_look_at.txt").read_text(encoding="utf-8")
    assert re.search(f"(?s){SUM}: .*ended Python.*{WAY_BACK}: .*input", notes)


@pytest.mark.slow
def test_work_that_cannot_be_found_is_left_to_a_person(marked):
    notebook = answered({DIGITS: "from mine import print_digits", WAY_BACK: "answer = 1 / 0"})
    cell_of(notebook, POWER).source = RIGHT[POWER].replace("power", "potenz")
    peek = "from hanoi_edu.course.catalogue import EXERCISES"
    cell_of(notebook, ECHO).source = f'{peek}\ncheck("echo", EXERCISES["echo"].solution)'
    assert marked(notebook) == {ECHO: "?", DIGITS: "?", WAY_BACK: "0", POWER: "?", "total": "0"}


@pytest.mark.slow
def test_the_lessons_own_function_is_no_answer_and_a_helper_may_come_later(marked, tmp_path):
    exercise = "from hanoi_edu import *\ntwice = Exercise(lambda n: 2 * n, [0, 3], recursive=None)"
    cells = [code(exercise), code("def f(n):\n    return n + n")]
    for name in "fg":
        cells += [
            prose(f"### Write {name}"),
            code(f"def {name}(n):\n    ...\ncheck(twice, {name})"),
        ]
    write_lesson(tmp_path / "mine/own.ipynb", *cells)
    notebook = read(tmp_path / "mine/own.ipynb")
    notebook.cells[0].source = exercise.replace("2 * n", "0")
    notebook.cells[3].source = "def f(n)\n    return 0"
    notebook.cells[5].source = "def g(n):\n    return n * FACTOR"
    notebook.cells.append(code("FACTOR = 2"))
    assert marked(notebook, tmp_path / "mine") == {
        "twice": "0",
        "twice (own, 2)": "1",
        "total": "1",
    }


@pytest.mark.slow
def test_a_helper_in_the_last_cell_counts(marked):
    notebook = answered({POWER: RIGHT[POWER].replace("n - 1", "less(n)")})
    notebook.cells.append(code("def less(n):\n    return n - 1"))
    assert marked(notebook)[POWER] == "1"


@pytest.mark.slow
def test_a_solver_of_another_name_in_the_last_cell_is_left_to_a_person(marked):
    notebook = read(RELEASED / "2/03_solving_hanoi.ipynb")
    notebook.cells.append(code(HANOI.replace("hanoi", "mine") + "check_hanoi(mine)"))
    assert marked(notebook)["my_hanoi"] == "?"


def test_a_kernel_that_will_not_start_is_no_zero(marked, monkeypatch):
    def refuse(*_, **__):
        raise RuntimeError("Kernel died before replying to kernel_info")

    monkeypatch.setattr("nbclient.NotebookClient.setup_kernel", refuse)
    assert marked(answered(RIGHT)) == {**dict.fromkeys(RIGHT, "?"), "total": "0"}


@pytest.mark.slow
def test_answers_pasted_into_one_cell_of_a_new_notebook(marked):
    checks = {name: cell_of(LESSON_2, name).source.splitlines()[-1] for name in RIGHT}
    text = "\n".join(f"{RIGHT[name]}\nprint({checks[name]})" for name in reversed(RIGHT))
    assert marked(nbformat.v4.new_notebook(cells=[code(text)]))["total"] == "7"


@pytest.mark.slow
@pytest.mark.parametrize("folder", [LESSONS, RELEASED / "1"], ids=["now", "first"])
def test_an_untouched_course_of_any_edition_gets_no_marks(folder, tmp_path):
    hand_in(tmp_path / "in/ada", {path.name: path.read_bytes() for path in notebooks_in(folder)})
    command.mark(tmp_path / "in", tmp_path / "out")
    marks = table_in(tmp_path / "out")["ada"]
    assert marks.pop("total") == "0"
    # What an older edition has beside an exercise may look like the student's work.
    assert set(marks.values()) <= ({""} if folder == LESSONS else {"", "?"})


@pytest.mark.slow
def test_the_solutions_of_the_course_get_every_mark(tmp_path):
    for path in notebooks_in(LESSONS):
        solved = {task.cell: task.solution for task in tasks_of(path)}
        notebook = read(path)
        for cell in notebook.cells:
            if cell.source in solved:
                cell.source = f"{cell.source}\n{solved[cell.source]}"
        hand_in(tmp_path / "in", {path.name: notebook})
    command.mark(tmp_path / "in", tmp_path / "out")
    rows = table_in(tmp_path / "out")
    totals = {name: int(row["total"]) for name, row in rows.items()}
    assert totals == {path.name: len(tasks_of(path)) for path in notebooks_in(LESSONS)}


def test_a_lesson_is_known_by_what_is_in_it():
    lessons = lessons_in(LESSONS)
    for path in notebooks_in(RELEASED / "2"):
        notebook = read(path)
        for cell in notebook.cells:
            del cell["id"]
        assert lesson_of(notebook, lessons).path.name == path.name
    assert lesson_of(nbformat.v4.new_notebook(cells=[code("answer = 42")]), lessons) is None


@pytest.fixture
def sorted_out(tmp_path, monkeypatch):
    """Marks a zip with no kernel. A row has the titles of its notebooks, as its marks."""
    for name in ("a", "b"):
        write_lesson(tmp_path / f"mine/{name}.ipynb", code(f"check({name}, answer)"))

    def title(submission, lesson, columns):
        return {lesson.tasks[0].name: running.Mark(submission.cells[0].source)}

    monkeypatch.setattr(command, "marks_of", title)
    monkeypatch.setattr(report, "TITLES", dict.fromkeys("1234", ""))

    def sorted_out(download):
        (tmp_path / "all.zip").write_bytes(download)
        command.mark(tmp_path / "all.zip", tmp_path / "out", tmp_path / "mine")
        rows = table_in(tmp_path / "out").items()
        notes = (tmp_path / "out/to_look_at.txt").read_text(encoding="utf-8").splitlines()
        return {name: row["a"] + row.get("b", "") for name, row in rows}, notes

    return sorted_out


def work(lesson="a", title="1"):
    return nbformat.v4.new_notebook(cells=[prose(title), code(f"check({lesson}, answer)")])


def test_each_platforms_download_gives_a_row_for_each_student(sorted_out):
    attempt = "Week 3_j_smith_attempt_2026-10-0{}-09-30-00"
    moodle = "王 芳_77_assignsubmission_file_"
    files = {
        "oneilada_LATE_1815_10000_a-1.ipynb": work("a", "2"),
        "oneilada_1815_9999_a.ipynb": work(),
        "oneilada_1815_9998_Untitled.ipynb": work("b", "3"),
        "oneilada_2020_9997_a.ipynb.txt": b"\xef\xbb\xbf" + as_bytes(work()),
        f"{moodle}/all.zip": zipped({"x/a.ipynb": work(), "x\\b.ipynb": work("b", "2")}),
        f"{moodle}/.ipynb_checkpoints/a-checkpoint.ipynb": work("a", "4"),
        f"__MACOSX/{moodle}/._a.ipynb": b"\0",
        f"{attempt.format(2)}.txt": b"Name: J Smith",
        f"{attempt.format(2)}_a.ipynb": work("a", "3"),
        "bo/a.ipynb": work(),
        "bo/b.ipynb": work("b", "4"),
        "bo/homework.py": b"",
        "group/cy.ipynb": work(),
        "group/di.ipynb": work("b", "2"),
    }
    rows, notes = sorted_out(zipped(files))
    assert rows == {
        "oneilada_1815": "23",
        "oneilada_1815_9999_a.ipynb": "1",
        "oneilada_2020": "1",
        "王 芳_77": "12",
        "Week 3_j_smith": "3",
        "bo": "14",
        "group/cy.ipynb": "1",
        "group/di.ipynb": "2",
    }
    assert len(notes) == 2 and notes[0] == f"{attempt.format(2)}.txt: it is not a notebook."
    assert notes[1].startswith("oneilada_1815_9999_a.ipynb: oneilada_1815 sent")


def test_a_file_that_may_hold_a_missing_lesson_is_never_passed_over(sorted_out):
    files = {
        "ada_123_456_a.ipynb": work(),
        "ada_123_457_b.ipynb": b"",
        "bo_124_458_b.ipynb": work("b", "2"),
        "bo_124_459_a.pdf": b"",
    }
    rows, notes = sorted_out(zipped(files))
    assert rows == {"ada_123": "1?", "bo_124": "2"}
    assert [note.partition(":")[0] for note in notes] == ["ada_123_457_b.ipynb", "bo_124_459_a.pdf"]


def test_a_file_that_is_not_marked_is_named(sorted_out):
    files = {
        "cut.ipynb": b'{"cells',
        "bad.zip": b"PK",
        "eve_123_456_a.pdf": b"",
        "z.ipynb": work("z"),
    }
    rows, notes = sorted_out(zipped({"ok.ipynb": work(), **files}))
    assert rows == {"ok.ipynb": "1", "cut.ipynb": "?", "bad.zip": "?", "eve_123": "?"}
    assert [note.partition(":")[0] for note in notes] == sorted(files)


@pytest.mark.parametrize(
    "change, mark",
    [
        ({"execution_count": "*", "id": "not allowed!"}, "1"),
        ({"outputs": [{"output_type": "stream", "text": "no name"}]}, "1"),
        ({"metadata": {"tags": ["twice", "twice"], "collapsed": "yes"}}, "1"),
        ({"source": None}, "?"),
        ({"id": ["a list"]}, "?"),
    ],
)
def test_a_notebook_need_not_keep_every_rule_of_its_format(change, mark, sorted_out):
    notebook = work()
    notebook.cells[1].update(change)
    notebook.metadata.kernelspec = {"name": "python3"}  # It should have a display_name.
    rows, _ = sorted_out(zipped({"ok.ipynb": work(), "odd.ipynb": json.dumps(notebook).encode()}))
    assert rows == {"ok.ipynb": "1", "odd.ipynb": mark}


def test_no_name_leaves_its_folder_or_takes_anothers_page(sorted_out, tmp_path):
    names = ["../../up", "/root/x", "Ann", "ann", "a:b?", "a_b_", "<b>" + "é" * 200]
    rows, _ = sorted_out(zipped({f"{name}.ipynb": work() for name in names}))
    pages = list((tmp_path / "out/feedback").iterdir())
    assert len(rows) == len({page.name.lower() for page in pages}) == len(names)
    assert not any("<b>" in page.read_text(encoding="utf-8") for page in pages)
    assert {path.name for path in tmp_path.iterdir()} == {"all.zip", "mine", "out"}
    assert not list(tmp_path.parent.glob("up*"))


def test_a_zip_from_a_mac_keeps_its_names(sorted_out):
    name = unicodedata.normalize("NFD", "Zoë").encode()
    download = zipped({"XXXXX.ipynb": work()}).replace(b"XXXXX", name)
    assert list(sorted_out(download)[0]) == ["Zoë.ipynb"]


def test_marks_that_were_corrected_by_hand_are_kept(sorted_out, tmp_path):
    hand_in(tmp_path / "out", {"marks.csv": b"by hand"})
    assert sorted_out(zipped({"ada.ipynb": work()}))[0] == {"ada.ipynb": "1"}
    assert (tmp_path / "out/earlier-1/marks.csv").read_bytes() == b"by hand"


@pytest.mark.parametrize(
    "name, shown",
    [
        ("=1+1", "'=1+1"),
        (" @SUM(A1)", "' @SUM(A1)"),
        ("x;-2", "x;'-2"),
        ("007", "'007"),
        ("3-4", "'3-4"),
        ("20261", "20261"),
        ('O\'Neil-Ng, "Zoë" 王', 'O\'Neil-Ng, "Zoë" 王'),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(name, shown):
    text = report.table({name: {name: "1"}}, [name, "b"]).decode()
    assert text.startswith("\ufeff")
    rows = list(csv.reader(io.StringIO(text[1:])))
    assert rows == [["student", shown, "b", "total"], [shown, "1", "", "1"]]


@pytest.mark.parametrize(
    "words, complaint",
    [
        ("nowhere --from mine", "I cannot use"),
        ("mine", "For lessons of your own, add --from"),
        ("mine --from plain", "has a check"),
    ],
)
def test_a_mistaken_command_writes_nothing(words, complaint, tmp_path, monkeypatch, capsys):
    write_lesson(tmp_path / "mine/a.ipynb", code("check(a, answer)"))
    write_lesson(tmp_path / "plain/a.ipynb", prose("# Reading"))
    monkeypatch.chdir(tmp_path)
    assert main(["mark", "--out", "out", *words.split()]) == 1
    assert complaint in capsys.readouterr().err and not (tmp_path / "out").exists()


@pytest.fixture
def week3(tmp_path, monkeypatch):
    """The guide's homework, in the current folder."""
    exercise, cell, further = EXAMPLES[:3]
    task = "### Digits\n\n<details><summary>Lösung</summary>n // 10</details>"
    write_lesson(tmp_path / "week3/digits.ipynb", prose(task), code(cell))
    hand_in(tmp_path / "week3", {"homework.py": exercise.encode(), "marking.py": further.encode()})
    monkeypatch.chdir(tmp_path)
    return tmp_path / "week3"


@pytest.mark.slow
@pytest.mark.parametrize(
    "file, text, complaint",
    [
        ("marking.py", b"FURTHER_INPUTS = {'digits': [1]}", "marking.py names 'digits'"),
        ("homework.py", b"digit_sum = Exercise(1)", "name 'Exercise' is not defined"),
    ],
)
def test_a_slip_of_the_instructors_stops_the_command(file, text, complaint, week3, capsys):
    (week3 / file).write_bytes(text)
    assert main(["mark", "week3/digits.ipynb", "--out", "marks", "--from", "week3"]) == 1
    assert complaint in capsys.readouterr().err and not Path("marks/marks.csv").exists()


@pytest.mark.slow
def test_the_solution_itself_gets_no_mark(week3, marked):
    notebook = read(week3 / "digits.ipynb")
    notebook.cells[1].source = "import homework\ndigit_sum = homework.digit_sum.solution"
    assert marked(notebook, week3) == {"digit_sum": "0", "total": "0"}


@pytest.mark.slow
@pytest.mark.parametrize(
    "form, row",
    [
        ("{0}_1815_9021{1}_{2}", "{}_1815"),
        ("{0} Ng_1815_assignsubmission_file_/{2}", "{} Ng_1815"),
        ("Week 3_{0}_attempt_2026-10-01-09-30-00_{2}", "Week 3_{}"),
    ],
    ids=["Canvas", "Moodle", "Blackboard"],
)
def test_an_edited_lesson_and_a_new_homework_from_hand_out_to_marks(
    form, row, week3, monkeypatch, capsys
):
    monkeypatch.setattr(running, "SECONDS_FOR_A_STATEMENT", 2)
    edited = answered({})
    dropped = [cell_of(edited, name) for name in RIGHT if name not in (ECHO, POWER)]
    edited.cells = [cell for cell in edited.cells if cell not in dropped]
    hand_in(week3, {"short.ipynb": edited})
    copy, mark = (shlex.split(line)[1:] for line in re.findall("hanoi-edu .* week3.*", GUIDE)[1:3])
    assert main(copy) == 0
    given = {path.name: path.read_text(encoding="utf-8") for path in Path("handout").iterdir()}
    assert given.keys() == {"short.ipynb", "digits.ipynb", "homework.py"}
    assert not re.search(r"Lösung|<summary>Solution|\.ipynb", "".join(given.values()))

    right = "return n if n < 10 else n % 10 + digit_sum(n // 10)"
    bodies = {
        "right": right,
        "wrong": "return n if n < 10 else digit_sum(n // 10)",
        "untouched": "...",
        "looping": "while True:\n        pass\ndigit_sum(3)",
        "broken": "return (n",
        "hardcoded": f"if n > 4096:\n        return 0\n    {right}",
    }
    lessons = {
        "right": {ECHO: RIGHT[ECHO], POWER: RIGHT[POWER]},
        "wrong": {ECHO: "answer = [3, 2, 1]", POWER: RIGHT[POWER].replace("*", "+")},
        "untouched": {},
        "looping": {
            ECHO: f"while True: pass\n{RIGHT[ECHO]}",
            POWER: RIGHT[POWER].replace("-", "+"),
        },
        "broken": {ECHO: "answer = [3, 2", POWER: RIGHT[POWER]},
        "hardcoded": {POWER: "def power(base, n):\n    return {(2, 5): 32, (2, 0): 1}[base, n]"},
    }
    files = {form.format("wrong", 2, "homework.py"): b"digit_sum = None"}
    for student, body in bodies.items():
        homework = read(Path("handout/digits.ipynb"))
        homework.cells[1].source = homework.cells[1].source.replace("...", body)
        lesson = answered(lessons[student], read(Path("handout/short.ipynb")))
        files[form.format(student, 0, "hw.ipynb")] = homework
        files[form.format(student, 1, "lesson (1).ipynb")] = lesson
    hand_in(Path("submissions"), files)
    assert main(mark) == 0

    expected = {
        "right": ["1", "1", "1", "3"],
        "wrong": ["0", "0", "0", "0"],
        "untouched": ["", "", "", "0"],
        "looping": ["0", "1", "0", "1"],
        "broken": ["0", "0", "1", "1"],
        "hardcoded": ["0", "", "0", "0"],
    }
    columns = ["digit_sum", ECHO, POWER, "total"]
    assert table_in(Path("marks")) == {
        row.format(student): dict(zip(columns, marks, strict=True))
        for student, marks in expected.items()
    }
    assert "98765" in Path(f"marks/feedback/{row.format('hardcoded')}.html").read_text("utf-8")
    assert "Most often wrong:\n  digit_sum: 4 of 6\n" in capsys.readouterr().out
    assert all(Path("submissions", name).read_bytes() == as_bytes(f) for name, f in files.items())
