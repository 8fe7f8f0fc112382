"""What holds for every notebook of the course. nbval compares the stored outputs."""

import re
from pathlib import Path

import pytest
from legibility import assert_legible, texts
from lessons import (
    LESSONS,
    MAY_FAIL,
    NOTEBOOKS,
    cells_of,
    code_of,
    core_of,
    fails_on_purpose,
    in_sight,
    is_exercise,
    is_folded,
    run_all,
    run_cell,
    tasks_of,
)
from samples import define

from hanoi_edu import Slider
from hanoi_edu.classroom.copies import read
from hanoi_edu.classroom.plans import guide_plans, read_plan, slide_type
from hanoi_edu.course.catalogue import EXERCISES, PREDICTIONS, merged
from hanoi_edu.scene.scene import Scene
from hanoi_edu.widgets.prediction import Prediction
from hanoi_edu.widgets.view import View

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)

RELEASED = Path(__file__).parents[1] / "released" / "2"
RELEASED_PLANS = sorted((RELEASED / "plans").glob("*.txt"))
NOT_OUR_TERMS = r"(?i)inner call|\bmend|endless recursion|memois"


def prose_of(cell):
    """A cell's source, less the names of its exercises, which cannot change."""
    return re.sub(r'check\(\s*".*?"', "", cell.source)


def words_of(question):
    return " ".join([question.prompt, question.why, *question.wrong, *question.wrong.values()])


def slides_in(plan, folder):
    """The cells that a plan shows to the hall."""
    stretches = read_plan(plan, folder)
    cells = [cell for each in stretches for cell in each.cells_of(read(folder / each.lesson))]
    return [cell for cell in cells if slide_type(cell) not in ("notes", "skip")]


def names_given_to(function):
    """The first argument of each call of check or predict, in all the notebooks."""
    sources = "\n".join(cell.source for path in NOTEBOOKS for cell in code_of(path))
    return re.findall(rf'^{function}\(\s*"(.*?)"', sources, re.MULTILINE)


def shown_by(path):
    """Every result of a notebook, and what its predictions reveal."""
    for result in run_all(path)[0].values():
        if isinstance(result, Prediction):
            yield result.view or result.picture
        else:
            yield result


def sliders_of(view):
    pairs = zip(view.controls, view.inputs, strict=True)
    return [(control, widget) for control, widget in pairs if isinstance(control, Slider)]


def assert_legible_throughout(scene):
    for step in {0, scene.length // 2, scene.length - 1}:
        assert_legible(scene, step)


def test_a_name_used_twice_is_refused():
    assert merged([{"one": 1}, {"two": 2}]) == {"one": 1, "two": 2}
    with pytest.raises(ValueError, match="'one'"):
        merged([{"one": 1}, {"one": 2}])


def test_every_exercise_and_prediction_is_used_once():
    assert sorted(names_given_to("check")) == sorted(EXERCISES)
    assert sorted(names_given_to("predict")) == sorted(PREDICTIONS)


def test_each_core_ends_with_its_summary_its_practice_and_the_next_lesson():
    practice = "\n".join(cell.source for cell in cells_of(NOTEBOOKS[-1]))
    for number, path in enumerate(LESSONS, 1):
        ending = "\n".join(cell.source for cell in core_of(path)[-3:])
        assert "## What you learned" in ending and "### New terms" in ending
        assert f"(practice.ipynb#After-lesson-{number})" in ending
        assert f"## After lesson {number}\n" in practice
        for following in LESSONS[number : number + 1]:
            assert re.search(rf"Next: \[.*\]\({following.name}\)", ending)


@each_lesson
def test_a_lesson_says_how_long_it_takes_and_keeps_its_side_roads_apart(path):
    cells = cells_of(path)
    assert re.match(r"This lesson takes about \d+ minutes", cells[1].source)
    if further := cells[len(core_of(path)) :]:
        assert re.search(r"optional, and takes about \d+ minutes", further[0].source)
        assert not any(cell.source.startswith("## ") for cell in further[1:])


def test_the_cores_of_the_first_six_lessons_have_under_8000_words():
    """Whether one counts the reader's prose with the code in sight, or with the speaker's cues."""
    cells = [cell for path in LESSONS[:6] for cell in core_of(path)]
    prose = [cell for cell in cells if cell.cell_type == "markdown"]
    cues = [cue for cell in prose for cue in re.findall("<!--.*?-->", cell.source)]
    assert len(" ".join(map(in_sight, cells)).split()) < 8000
    assert len(" ".join([*map(in_sight, prose), *cues]).split()) < 8000


@each_lesson
def test_code_that_only_makes_a_picture_or_a_question_is_folded(path):
    """A folded cell still shows its first line."""
    for cell in code_of(path):
        if re.search(r"\b(predict|watch|explore|compare|play|draw_\w+)\(", cell.source):
            is_taught = "shows-a-tool" in cell.metadata.get("tags", []) or is_exercise(cell)
            if not is_taught:
                assert is_folded(cell) and cell.source.startswith("# Code "), cell.source


@each_notebook
def test_a_notebook_uses_the_terms_of_textbooks(path):
    assert not re.findall(NOT_OUR_TERMS, "\n".join(map(prose_of, cells_of(path))))


def test_hints_and_predictions_use_the_terms_of_textbooks():
    texts = [hint for exercise in EXERCISES.values() for _, hint in exercise.mistakes]
    texts += [words_of(question) for question in PREDICTIONS.values()]
    assert not re.findall(NOT_OUR_TERMS, "\n".join(texts))


@pytest.mark.parametrize("name", guide_plans())
def test_no_slide_of_a_plan_asks_for_what_a_clicker_cannot_do(name):
    for cell in slides_in(name, LESSONS[0].parent):
        assert not is_exercise(cell)
        asked = re.findall(r'^predict\(\s*"(.*?)"', cell.source, re.MULTILINE)
        text = " ".join([in_sight(cell), *(words_of(PREDICTIONS[each]) for each in asked)])
        assert not re.findall(r"(?i)\b(?:drag|click|type a|press (?!\*\*Next\*\*))\b.*", text)


@pytest.mark.parametrize("folder", [LESSONS[0].parent, RELEASED], ids=["today", "released"])
def test_the_one_lecture_shows_the_solver_moving_disks(folder):
    sources = [cell.source for cell in slides_in("one-lecture", folder)]
    assert any(re.search(r'watch\(hanoi, .*panels="pegs stack tree"', text) for text in sources)


@pytest.mark.parametrize("plan", RELEASED_PLANS, ids=lambda plan: plan.stem)
def test_plans_and_lessons_of_different_editions_work_together(plan):
    for name, folder in [(str(plan), LESSONS[0].parent), (plan.stem, RELEASED)]:
        shown = [cell.id for cell in slides_in(name, folder)]
        assert len(shown) == len(set(shown)) > 30


@each_notebook
def test_a_stored_notebook_opens_well_without_a_kernel(path):
    text = path.read_text(encoding="utf-8")
    assert len(text.encode()) < 1_000_000 and "vnd.jupyter.widget" not in text
    assert "import " in code_of(path)[0].source
    for cell in code_of(path):
        assert cell.execution_count, "run tools/refresh_lessons.py"
        errors = [output for output in cell.outputs if output.output_type == "error"]
        assert bool(errors) == fails_on_purpose(cell), cell.source
        for output in cell.outputs:
            assert output.get("name") != "stderr"
            for image in re.findall("<img [^>]*>", output.get("data", {}).get("text/html", "")):
                assert re.search(r'alt="[^"]{20}', image), cell.source


@each_notebook
def test_only_a_reader_with_python_is_told_to_run_all(path):
    for cell in cells_of(path):
        for_everyone = re.sub(r'<span class="needs-python[^"]*">.*?</span>', "", cell.source)
        assert "Run All" not in for_everyone


@each_lesson
def test_a_lesson_is_ready_for_the_hall(path):
    cells = cells_of(path)
    assert all(cell.metadata.slideshow.slide_type for cell in cells)
    assert "<!-- Speaker: " in cells[0].source
    headings = re.findall("^###? .*", "\n".join(cell.source for cell in cells), re.MULTILINE)
    assert len(headings) == len(set(headings))


@each_lesson
def test_every_picture_is_legible_and_every_slider_redraws_at_both_ends(path):
    views = [result for result in shown_by(path) if isinstance(result, View)]
    scenes = [result for result in shown_by(path) if isinstance(result, Scene)]
    for scene in scenes + [view.scene for view in views]:
        assert_legible_throughout(scene)
    assert any(sliders_of(view) for view in views)
    for view in views:
        for control, widget in sliders_of(view):
            for value in (control.values[0], control.values[-1]):
                widget.value = value
                assert view.note.value == ""
                assert_legible_throughout(view.scene)
                words = " ".join([view.scene.alt, *texts(view.scene, 0)])
                assert re.search(rf"(?<![\d,])({value}|{value:,})\b", words)


@each_lesson
def test_a_prediction_keeps_its_answer_folded(path):
    cells, results = cells_of(path), run_all(path)[0]
    assert not any("**Predict" in cell.source for cell in cells)
    for place, cell in enumerate(cells):
        prediction = results.get(cell.source)
        if isinstance(prediction, Prediction):
            (output,) = cell.outputs
            unfolded = output.data["text/html"].split("<details>")[0]
            assert "<img" not in unfolded and "<pre class" not in unfolded
            answer = prediction.question.answer
            # One digit or one letter turns up by chance, and so do the question's own words.
            if len(answer) > 1 and answer not in prediction.question.prompt.split():
                nearby = "\n".join(in_sight(near) for near in cells[place : place + 3])
                assert not re.search(rf"\b{re.escape(answer)}\b", nearby), cell.source


@each_notebook
def test_untouched_exercises_wait_and_the_folded_solutions_pass(path):
    results, names = run_all(path)
    assert len(tasks_of(path)) >= 4
    assert all(MAY_FAIL in cell.metadata.tags for cell in code_of(path) if is_exercise(cell))
    for task in tasks_of(path):
        summaries = re.findall("<summary>(.*?)</summary>", task.question)
        assert summaries == ["Hint 1", "Hint 2", "Solution"]
        untouched = results[task.cell]
        assert untouched.waiting and not untouched.ok, untouched.message

        namespace = dict(names)
        define(task.cell.removesuffix(task.check) + task.solution, None, namespace)
        solved = run_cell(task.check, namespace)
        assert solved.ok, f"{task.check}: {solved.message}"
