"""A student alone, on a laptop: what is inside the window after each thing that they do."""

import json
import shutil
from pathlib import Path

import nbformat
import pytest
from driver import (
    ERROR,
    IDLE,
    PANEL,
    TOKEN,
    TROUBLE,
    cell_holding,
    command,
    free_port,
    in_kernel,
    open_notebook,
    run_all,
    serve,
    wait_for_players,
    write_notebook,
)
from nbformat.sign import NotebookNotary
from playwright.sync_api import expect
from talks import require_axe, serious_barriers

SAVED_BY_FIRST_EDITION = Path(__file__).with_name("saved_by_first_edition.json")
EDITING = ".jp-MarkdownCell:not(.jp-mod-rendered)"
WRONG_HANOI = """\
def my_hanoi(n, source, target, spare):
    if n == 1:
        print(source, "->", target)
    else:
        my_hanoi(n - 1, source, target, spare)
        print(source, "->", target)
        my_hanoi(n - 1, spare, target, source)


check_hanoi(my_hanoi)"""


def type_into(page, cell, source):
    cell.locator(".cm-content").click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(source)


def run_from_the_menu(page):
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu [data-command='runmenu:run-all']").click()
    wait_until_run(page)


def wait_until_run(page):
    expect(page.locator(".hanoi-run-bar:visible")).to_have_count(0)
    wait_for_players(page)


def bring_to_front(page, name):
    command(page, "docmanager:open", path=name)
    page.wait_for_function(f"{PANEL}.context.path === {json.dumps(name)}")
    return page.locator(f"[id='{page.evaluate(f'{PANEL}.id')}']")


def top_of(locator):
    return locator.bounding_box()["y"]


def test_lesson_one_comes_alive_in_place_and_slips_stay_small(laptop, lab):
    open_notebook(laptop, lab, "01_the_puzzle.ipynb")
    assert in_kernel(laptop, "print('play' in dir())") == "False"
    exercise, game = cell_holding(laptop, "check("), cell_holding(laptop, "play(")
    type_into(laptop, exercise, "moves = AB AC BC")
    # Without its tag, as in a lesson of the first edition.
    laptop.evaluate(f"{PANEL}.content.activeCell.model.deleteMetadata('tags')")
    game.evaluate("node => node.scrollIntoView()")
    before = top_of(game)
    run_from_the_menu(laptop)
    assert abs(top_of(game) - before) < 3
    expect(game.get_by_role("button", name="Peg A")).to_be_in_viewport(ratio=1)
    expect(laptop.locator(ERROR)).to_have_count(1)
    assert "SyntaxError" in exercise.inner_text()
    cells = laptop.evaluate(f"{PANEL}.model.toJSON().cells")
    counts = [cell["execution_count"] for cell in cells if cell["cell_type"] == "code"]
    assert counts == list(range(1, len(counts) + 1))

    hint = laptop.locator(".jp-MarkdownCell summary", has_text="Hint 1").first
    hint.dblclick()
    expect(hint.locator("..")).to_have_attribute("open", "")
    laptop.keyboard.press("Enter")
    expect(hint.locator("..")).not_to_have_attribute("open", "")
    laptop.keyboard.press("Enter")
    hint.locator("..").locator("p").first.dblclick()
    assert laptop.locator(EDITING).count() == 0
    laptop.get_by_role("heading", level=1).first.dblclick()
    way_back = laptop.locator(EDITING).evaluate("n => getComputedStyle(n, '::before').content")
    assert "Shift+Enter" in way_back

    runaway = "def count(n):\n    print(n)\n    count(n + 1)\n\ncount(3)"
    type_into(laptop, exercise, runaway)
    laptop.keyboard.press("Shift+Enter")
    expect(exercise.locator(ERROR)).to_contain_text("base case")
    expect(exercise.locator(ERROR)).to_be_in_viewport(ratio=0.99)
    shown = exercise.locator(".jp-OutputArea").inner_text()
    assert len(shown.splitlines()) < 25 and "ipykernel" not in shown
    for words in ("3\n4\n5\n", "RecursionError", "Line 3", "count(n + 1)", "count(n=4)"):
        assert words in shown


@pytest.mark.smoke
def test_carrying_on_at_an_exercise_and_seeing_its_verdict(laptop, lab):
    open_notebook(laptop, lab, "03_solving_hanoi.ipynb")
    assert laptop.locator(".hanoi-folded").count() and laptop.locator("details[open]").count() == 0
    stills = laptop.locator("img.hanoi-still")
    assert stills.evaluate_all("all => all.length && all.every(image => image.naturalWidth)")
    exercise = cell_holding(laptop, "check_hanoi(my_hanoi)")
    type_into(laptop, exercise, WRONG_HANOI)
    laptop.keyboard.press("Shift+Enter")
    expect(exercise).to_contain_text("NameError")
    expect(laptop.get_by_text("may need the cells above")).to_be_in_viewport()
    laptop.get_by_role("button", name="Run this lesson").click()
    wait_until_run(laptop)
    verdict = exercise.locator(".hanoi-view .hanoi-verdict")
    expect(verdict).to_contain_text("Not yet")
    expect(verdict).to_be_in_viewport(ratio=0.99)
    for position in ("start", "center", "end"):
        prompt = exercise.locator(".jp-InputPrompt")
        before = prompt.text_content()
        exercise.locator(".cm-content").click()
        exercise.locator(".cm-content").evaluate(f"n => n.scrollIntoView({{block: '{position}'}})")
        laptop.keyboard.press("Shift+Enter")
        expect(prompt).not_to_have_text(before)
        expect(exercise.locator(".hanoi-stage svg")).to_be_visible()
        expect(verdict).to_be_in_viewport(ratio=0.99)


def test_run_all_runs_each_cell_once_and_in_order_past_errors(laptop, lab, folder):
    slips = ["time.sleep(0.2); ran.append(1); 1 / 0", "ran.append(2); 1 / 0"]
    cells = ["import hanoi_edu, time\nran = []", *slips, "ran.append(3)", "ran.append(4)"]
    write_notebook(folder / "slips.ipynb", *cells)
    open_notebook(laptop, lab, "slips.ipynb")
    run_all(laptop)
    assert in_kernel(laptop, "print(ran)") == "[1, 2, 3, 4]"


def test_a_run_can_be_stopped_and_a_restart_offers_it_again(laptop, lab, folder, unavailable):
    require_axe(unavailable)
    loop = "print('looping', flush=True)\nwhile spin: pass"
    write_notebook(folder / "stop.ipynb", "import hanoi_edu\nspin = True", loop, "print('end')")
    open_notebook(laptop, lab, "stop.ipynb")
    run_button = laptop.get_by_role("button", name="Run this lesson")
    cells = laptop.locator(".jp-Cell")
    assert serious_barriers(laptop, ".hanoi-run-bar") == []
    run_button.click()
    expect(cells.nth(1).locator(".jp-OutputArea")).to_contain_text("looping")
    laptop.locator(".hanoi-run-bar").get_by_role("button", name="Stop").click()
    expect(cells.nth(1)).to_contain_text("KeyboardInterrupt")
    assert cells.nth(2).locator(".jp-OutputArea").inner_text() == ""

    type_into(laptop, cells.first, "import hanoi_edu_misspelt")
    run_button.click()
    expect(laptop.get_by_text("The first cell failed")).to_be_visible()
    assert "KeyboardInterrupt" in cells.nth(1).inner_text()

    type_into(laptop, cells.first, "spin = False")
    laptop.keyboard.press("Shift+Enter")
    expect(run_button).to_be_hidden()
    laptop.evaluate("() => { jupyterapp.commands.execute('notebook:restart-run-all') }")
    laptop.locator(".jp-Dialog .jp-mod-accept").click()
    expect(cells.nth(2).locator(".jp-OutputArea")).to_contain_text("end")
    expect(run_button).to_be_hidden()
    laptop.evaluate(f"{PANEL}.sessionContext.shutdown()")
    run_button.click()
    wait_until_run(laptop)
    assert in_kernel(laptop, "print(spin)") == "False"


def saves_place(path):
    """Recognises the request that stores the last cell as the student's place."""
    last = nbformat.read(path, 4).cells[-1].id
    return lambda reply: "/workspaces/" in reply.url and last in str(reply.request.post_data)


def work_and_save(page, folder, name):
    front = bring_to_front(page, name)
    page.wait_for_function(IDLE)
    run_all(page)
    command(page, "docmanager:save")
    assert "vnd.jupyter.widget" not in (folder / name).read_text(encoding="utf-8")
    with page.expect_response(saves_place(folder / name)):
        front.locator(".hanoi-verdict").click()


@pytest.mark.slow
def test_ten_restarts_with_three_tabs(laptop, tmp_path):
    folder, names = tmp_path / "mine", ["old.ipynb", "b.ipynb", "c.ipynb"]
    folder.mkdir()
    # Run and saved under the first edition, so it has live views and their state, and is trusted.
    old = shutil.copy(SAVED_BY_FIRST_EDITION, folder / "old.ipynb")
    data = tmp_path / ".local/share/jupyter"
    data.mkdir(parents=True)
    NotebookNotary(data_dir=str(data)).sign(nbformat.read(old, 4))
    asked = "predict('How many?', play(1), answer='secret')"
    for name in names[1:]:
        write_notebook(folder / name, "from hanoi_edu import *", asked, "play(3)", WRONG_HANOI)
    port = free_port()  # With one address, the browser keeps JupyterLab's scripts.
    with serve(folder, tmp_path, port=port) as url:
        open_notebook(laptop, url, "old.ipynb")
        with laptop.expect_response(saves_place(old)):
            laptop.locator(".hanoi-verdict").click()
        for name in names[1:]:
            work_and_save(laptop, folder, name)
        laptop.goto("about:blank")

    for days_left in reversed(range(10)):
        with serve(folder, tmp_path, port=port) as url:
            laptop.goto(f"{url}lab?token={TOKEN}")
            laptop.wait_for_function("window.jupyterapp?.restored.then(() => true)")
            for name in names:
                front = bring_to_front(laptop, name)
                expect(front.locator(".hanoi-verdict")).to_be_in_viewport()
                expect(front.locator("img.hanoi-still:visible")).to_have_count(2)
                expect(front.get_by_role("button", name="Run this lesson")).to_be_in_viewport()
                assert "Not yet" in front.inner_text()
            assert "secret" not in front.locator(".hanoi-folded").inner_text()
            assert laptop.locator(TROUBLE).count() == 0
            if not days_left:
                carry_on(laptop, front)
            laptop.goto("about:blank")
    assert not (tmp_path / ".jupyter" / "lab").exists()


def carry_on(page, front):
    """Nothing has run unasked, and one click gets the lesson ready where the student stopped."""
    page.wait_for_function(IDLE)
    assert in_kernel(page, "print('check' in dir())") == "False"
    front.get_by_role("button", name="Run this lesson").click()
    expect(front.locator(".hanoi-run-bar")).to_be_hidden()
    expect(front.locator(".hanoi-view .hanoi-verdict")).to_be_in_viewport(ratio=0.99)
    assert in_kernel(page, "print('check' in dir())") == "True"
