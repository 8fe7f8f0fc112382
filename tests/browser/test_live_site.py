"""The live site, from a sub-path of a plain static server, with every other host blocked."""

import hashlib
import json
import re
import shutil
import zipfile
from importlib.util import find_spec

import nbformat
import pytest
from driver import ERROR, LAPTOP, LESSON_NAMES, PANEL, TROUBLE, cell_holding, in_kernel
from playwright.sync_api import expect
from static_host import BAR, closed_chromium, live_address, static_server, wait_until_live
from talks import code, prose, write_lesson

from hanoi_edu.classroom.copies import LESSONS, read
from hanoi_edu.classroom.export import export

pytestmark = pytest.mark.slow
PATIENCE = 180_000  # milliseconds
PYODIDE_HOST = "cdn.jsdelivr.net:443"
CHROMIUMS_OWN = "content-autofill.googleapis.com:443"  # It asks this about any page with a form.
POWER = """\
def power(base, n):
    if n == 0:
        return {}
    return base * power(base, n - {})
check("complete the power", power)"""
CACHED = """\
from functools import cache
@cache
def down(n):
    return down(n - 1) + 1
"""
CHART = "from hanoi_edu.drawing import draw_growth\ndraw_growth(5)"
HOMEWORK = [
    prose("# Homework\n[on](02_recursion.ipynb) [gone](gone.ipynb)"),
    code("from hanoi_edu import *\nfrom mine import SECRET"),
    code("'first'"),
    code(CHART),
    code("print(SECRET)"),
]


def build(root):
    own = shutil.copytree(LESSONS, root / "own")
    write_lesson(own / "my homework.ipynb", *HOMEWORK)
    write_lesson(own / "plain.ipynb", code("1"))
    (own / "mine.py").write_text("SECRET = 6 * 7")
    (own / "unused.py").touch()
    export(root / "www/a course", own, solutions=False, live=True)


@pytest.fixture(scope="module")
def built(tmp_path_factory, unavailable):
    if not (find_spec("jupyterlite_pyodide_kernel") and shutil.which("npm")):
        unavailable('The live site needs the extra "web", and npm on PATH.')
    build(root := tmp_path_factory.mktemp("live"))
    return root / "www/a course"


@pytest.fixture(scope="module")
def site(built):
    with static_server(built.parent) as (address, _):
        yield f"{address}a%20course/"


@pytest.fixture
def student(browser, tmp_path):
    """A page that reaches no other host. `page.elsewhere()` gives those that it asked for."""
    # A route would miss what a worker asks for. This proxy notes each request, and refuses it.
    with static_server(tmp_path) as (proxy, asked), closed_chromium(browser.browser_type) as closed:
        page = closed.new_page(viewport=LAPTOP, proxy={"server": proxy, "bypass": "127.0.0.1"})
        page.set_default_timeout(PATIENCE)
        page.elsewhere = lambda: {host for host, _ in asked} - {CHROMIUMS_OWN}
        errors = []
        page.on("pageerror", lambda error: errors.append(error.stack))
        yield page
    assert [error for error in errors if "hanoi" in error] == []


def run_as(page, cell, source):
    cell.locator(".cm-content").click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(source)
    page.keyboard.press("Control+Enter")
    return cell.locator(".jp-OutputArea")


def reload_when_saved(page):
    page.wait_for_function(f"!{PANEL}.model.dirty")
    page.reload()


def open_homework(page, site):
    page.goto(live_address(site, "my homework.ipynb"))
    wait_until_live(page)
    return [page.locator(".jp-CodeCell").nth(index) for index in range(4)]


def test_a_student_follows_the_link_to_lesson_2(student, site):
    student.goto(f"{site}index.html")
    student.get_by_role("link", name="2. Recursion", exact=True).click()
    student.get_by_role("link", name="run the lesson in your browser").click()
    expect(student.locator(BAR)).to_contain_text("Python is loading")
    expect(student.locator("img.hanoi-still").first).to_be_visible()
    wait_until_live(student)

    asked = cell_holding(student, 'predict("first multiplication"')
    asked.locator(".hanoi-question button").first.click()
    asked.get_by_role("slider", name="N", exact=True).press("End")
    expect(asked.locator(".hanoi-stage svg")).to_contain_text("factorial(7)")
    step = asked.get_by_role("slider", name="Step")
    step.press("ArrowRight")
    expect(step).to_have_value("1")

    exercise = cell_holding(student, 'check("complete the power"')
    expect(run_as(student, exercise, POWER.format(0, 1))).to_contain_text("Not yet")
    expect(run_as(student, exercise, POWER.format(1, 0))).to_contain_text("base case")
    expect(run_as(student, exercise, POWER.format(1, 1))).to_contain_text("Correct")

    reload_when_saved(student)
    expect(exercise.locator(".hanoi-verdict")).to_contain_text("Correct")
    expect(exercise).to_be_in_viewport()
    assert student.locator(TROUBLE).count() == 0
    wait_until_live(student)
    expect(exercise.locator(".hanoi-verdict")).to_contain_text("Correct")
    with student.expect_download() as download:
        student.get_by_role("button", name="Download").click()
    assert download.value.suggested_filename == "02_recursion.ipynb"
    handed_in = read(download.value.path())
    assert POWER.format(1, 1) in [cell.source for cell in handed_in.cells]
    assert "vnd.jupyter.widget" not in json.dumps(handed_in) and not student.elsewhere()


@pytest.mark.parametrize("name", LESSON_NAMES)
def test_each_lesson_runs_to_its_end(student, site, built, name):
    student.goto(live_address(site, f"{name}.ipynb"))
    wait_until_live(student)
    stored = read(built / f"live/files/{name}.ipynb")
    meant = [
        out.ename for cell in stored.cells for out in cell.get("outputs", []) if "ename" in out
    ]
    errors = student.locator(ERROR).all_inner_texts()
    assert len(errors) == len(meant) and all(map(str.__contains__, errors, meant)), errors
    assert student.locator(TROUBLE).count() == 0
    cells = sum(cell.cell_type == "code" for cell in stored.cells)
    assert in_kernel(student, "print(len(In) - 2)") == str(cells)
    charts = student.locator(".jp-Cell", has_text="needs matplotlib")
    assert charts.count() == charts.filter(has=student.locator("img")).count()
    assert student.elsewhere() == ({PYODIDE_HOST} if charts.count() else set())


def test_the_site_holds_no_solutions_and_only_the_files_that_are_used(built):
    lessons = [nbformat.read(path, 4) for path in built.glob("live/files/*.ipynb")]
    texts = [cell.source for lesson in lessons for cell in lesson.cells]
    assert any("Hint 1" in text for text in texts)
    assert not any("<summary>Solution" in text or "gone.ipynb" in text for text in texts)
    assert [path.name for path in built.glob("live/files/*.py")] == ["mine.py"]
    (package,) = built.glob("live/python/course-*.zip")
    assert not [name for name in zipfile.ZipFile(package).namelist() if name.endswith(".ipynb")]


def test_without_matplotlib_a_chart_is_its_stored_picture(student, site):
    _, _, chart, last = open_homework(student, site)
    expect(chart).to_contain_text("could not be fetched")
    expect(chart.locator("img")).to_be_visible()
    expect(last.locator(".jp-OutputArea")).to_have_text("42")
    assert student.elsewhere() == {PYODIDE_HOST}
    run_as(student, chart, CHART.replace("5", "6"))
    expect(chart.locator("img")).to_have_count(0)  # The stored one is not this chart.
    expect(chart).to_contain_text("could not be fetched")


def test_matplotlib_is_fetched_when_it_is_first_needed(student, site, built):
    """A stand-in on our own server takes the place of Pyodide's distribution."""
    file = built / "live/python/pyodide-lock.json"
    lock = json.loads(old := file.read_text("utf-8"))
    with zipfile.ZipFile(file.with_name("stand-in.zip"), "w") as archive:
        archive.writestr("matplotlib.py", "NAME = 'stand-in'")
    digest = hashlib.sha256(file.with_name("stand-in.zip").read_bytes()).hexdigest()
    lock["packages"]["matplotlib"] |= {"file_name": "stand-in.zip", "sha256": digest, "depends": []}
    try:
        file.write_text(json.dumps(lock), "utf-8")
        student.goto(live_address(site, "plain.ipynb"))
        wait_until_live(student)
        assert in_kernel(student, "import sys; print('matplotlib' in sys.modules)") == "False"
        output = run_as(student, student.locator(".jp-Cell"), "__import__('matplotlib').NAME")
        expect(output).to_contain_text("'stand-in'")
        assert "Fetching" not in output.inner_text() and not student.elsewhere()
    finally:
        file.write_text(old, "utf-8")


def test_every_runaway_has_a_way_out_that_keeps_the_work(student, site):
    _, cell, _, last = open_homework(student, site)
    expect(run_as(student, cell, f"{CACHED}trace(down, 1).limit")).to_contain_text(
        re.compile("'(depth|stack)'")
    )
    expect(run_as(student, cell, f"{CACHED}watch(down, 1)").locator("svg").first).to_be_visible()
    for endless in ("while True: pass", "while True: print('again')", f"{CACHED}down(1)"):
        output = run_as(student, cell, endless)
        student.locator(BAR).get_by_role("button", name="Stop").click()
        expect(output).to_contain_text("This cell was stopped")
        wait_until_live(student)
        assert in_kernel(student, "print(SECRET)") == "42"
    run_as(student, cell, "while SECRET: pass")
    reload_when_saved(student)
    student.get_by_text("Python is still working").wait_for()
    student.locator("[data-command='notebook:interrupt-kernel']").first.click()
    expect(cell).to_contain_text("This cell was stopped")
    wait_until_live(student)
    expect(run_as(student, cell, "SECRET + 1")).to_contain_text("43")


def test_a_newer_edition_is_offered_and_overwrites_nothing(student, site, built):
    _, cell, _, _ = open_homework(student, site)
    run_as(student, cell, "'my answer'")
    student.wait_for_function(f"!{PANEL}.model.dirty")
    published = built / "live/files/my homework.ipynb"
    old = published.read_text(encoding="utf-8")
    edition = read(published).metadata.hanoi_edu_published.edition
    try:
        published.write_text(old.replace(edition, "abcdef").replace("first", "newer"), "utf-8")
        for answer in ("'newer'", "'second answer'"):
            student.goto(live_address(site, "my homework.ipynb"))
            expect(cell).to_contain_text("my answer")
            student.get_by_role("button", name="Open the newer edition").click()
            expect(cell.locator(".cm-content")).to_have_text(answer)
            expect(student.locator(".hanoi-notice")).to_have_count(1)
            run_as(student, cell, "'second answer'")
            student.wait_for_function(f"!{PANEL}.model.dirty")
    finally:
        published.write_text(old, "utf-8")
