import re
from pathlib import Path

import pytest
from talks import code, prose, write_lesson

from hanoi_edu.classroom.copies import LESSONS, read
from hanoi_edu.classroom.plans import Stretch, guide_plans, read_plan, slide_type

CELLS = [
    prose("# 3. Title"),
    prose("## What's *this*?"),
    code("# not a heading"),
    prose("### An exercise", "skip"),
    prose("## Rule: $2^n$\n\n```python\n# nor this\n```"),
    prose("## Twice"),
    prose("## Middle"),
    prose("## Twice"),
    prose("## End"),
]


@pytest.fixture
def plan(tmp_path):
    """Gives the places in CELLS that each line of a plan shows."""
    write_lesson(tmp_path / "03_three.ipynb", *CELLS)
    write_lesson(tmp_path / "30_reading.ipynb", prose("# No slides", "skip"))

    def plan(text, encoding="utf-8"):
        (tmp_path / "plan.txt").write_bytes(text.encode(encoding))
        stretches = read_plan(str(tmp_path / "plan.txt"), tmp_path)
        shown = [each.cells_of(read(tmp_path / each.lesson)) for each in stretches]
        return [[CELLS.index(cell) for cell in cells] for cells in shown]

    return plan


@pytest.mark.parametrize(
    "line, places",
    [
        ("3", [0, 1, 2, 3, 4, 5, 6, 7, 8]),
        ("03_three.ipynb: End", [8]),
        ("03_three: what’s this", [1, 2, 3]),
        ("3: ... What's this?", [0, 1, 2, 3]),
        ("3: Rule: 2^n ...", [4, 5, 6, 7, 8]),
        ("3: ... Middle", [0, 1, 2, 3, 4, 5, 6]),
        ("  03 :What's this … rule 2^n  ", [1, 2, 3, 4]),
        ("3: .. What's this?", [0, 1, 2, 3]),
        ("3: Middle....", [6, 7, 8]),
        ("3：Middle . . . ## End", [6, 7, 8]),
        ("Lesson 3: End.", [8]),
        ("03_Three: End  # if there is time", [8]),
        ("3: Middle ...  # to the end", [6, 7, 8]),
        ("3.  # intro: all of it", [0, 1, 2, 3, 4, 5, 6, 7, 8]),
        ("3: # 3. Title", [0]),
    ],
)
def test_a_line_names_slides_by_their_headings(plan, line, places):
    assert plan(f"# Monday\r\n\r\n{line}\r\n3: End", "utf-8-sig") == [places, [8]]


@pytest.mark.parametrize(
    "text, words",
    [
        ("3\n4", 'Line 2 of the plan .*no lesson "4"'),
        ("3: 1-10", r'no slide headed "1-10". It has: 3. Title \| What'),
        ("3: An exercise", "no slide headed"),
        ("3: Twice", 'more than one slide headed "Twice"'),
        ("3: End ... 3. Title", '"3. Title" comes before "End"'),
        ("3: -> Middle", "one heading or several. Write one lesson to a line"),
        ("3: Middle -", "one heading or several"),
        ("3: Middle to End", '(?s)no slide headed.*"3: First ... Last"'),
        ("3: # Titel", "no slide headed"),
        ("3: Middle ... ## Ending", "no slide headed"),
        ("3, 30", "It has: 03_three, 30_reading.\nWrite one lesson to a line"),
        ("3 End", '"3: Heading"'),
        ("30", "30_reading.ipynb has no slides"),
        ("# nothing", "names no lesson"),
    ],
)
def test_a_fault_in_a_plan_is_named(plan, text, words):
    with pytest.raises(ValueError, match=words):
        plan(text)


def test_a_plan_that_cannot_be_read(plan, tmp_path):
    with pytest.raises(ValueError, match="Save it again as UTF-8"):
        plan("3", "utf-16")
    with pytest.raises(ValueError, match="neither a file nor one of the guide's"):
        read_plan("monday", tmp_path)


def test_a_plan_of_the_guide_does_not_fit_the_first_edition():
    with pytest.raises(ValueError, match="(?s)no slide headed.*A new folder will get those"):
        read_plan("one-lecture", Path(__file__).parents[1] / "released" / "1")


def test_a_number_is_the_plan_of_one_lesson(plan, tmp_path):
    assert read_plan("3", tmp_path) == [Stretch("03_three.ipynb", None, None)]


def test_the_guide_lists_every_plan_with_its_number_of_slides():
    """Reading a plan fails if it names a heading that the lesson no longer has."""
    guide = (Path(__file__).parents[2] / "docs/teaching.md").read_text(encoding="utf-8")
    listed = dict(re.findall(r"^\| `([\w-]+)` \| (\d+) \|", guide, re.MULTILINE))
    assert listed.keys() == guide_plans().keys()
    taught = set()
    for name, stated in listed.items():
        plan = read_plan(name, LESSONS)
        cells = [cell for each in plan for cell in each.cells_of(read(LESSONS / each.lesson))]
        slides = sum(slide_type(cell) == "slide" for cell in cells)
        assert abs(slides - int(stated)) <= 3, f"{name} has {slides} slides"
        taught |= {each.lesson for each in plan}
    assert taught == {path.name for path in LESSONS.glob("[0-9]*.ipynb")}
