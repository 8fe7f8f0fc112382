"""The player, the game and the checks, in real JupyterLab."""

import pytest
from driver import (
    IDLE,
    LAPTOP,
    PANEL,
    SMALLEST_TEXT,
    command,
    in_kernel,
    open_notebook,
    run_all,
    run_cell,
    stop_kernel,
    wait_for_players,
    write_notebook,
)
from playwright.sync_api import expect
from samples import HANOI
from talks import require_axe, serious_barriers

from hanoi_edu import solve

WATCH = 'watch(hanoi, Slider(1, 10, start=3, label="Disks"), "A", "C", "B")'
MONKS = "from hanoi_edu.drawing import draw_monks\nexplore(draw_monks, TextBox('1', label='When'))"
FACTORIAL = "def factorial(n):\n    return 1 if n == 1 else n * factorial(n - 1)"
WRONG = "def wrong(n, source, target, spare):\n    print(source, '->', target)\ncheck_hanoi(wrong)"
ASKED = "predict('How many?', watch(hanoi, 2, *'ACB'), answer=3, wrong={2: 'Disk 1 moves twice.'})"
TRIPS = """() => document.querySelector('.hanoi-stage').getAnimations({subtree: true})
    .map(trip => trip.effect.getKeyframes())"""
CELLS = f"{PANEL}.content.widgets.map(cell => cell.model.type + cell.model.sharedModel.source)"


@pytest.fixture(scope="module")
def notebook(browser, lab, folder):
    """One page and one kernel for all of these tests."""
    context = browser.new_context(viewport=LAPTOP, has_touch=True)
    page = context.new_page()
    write_notebook(folder / "views.ipynb", f"from hanoi_edu import *\n{HANOI}")
    open_notebook(page, lab, "views.ipynb")
    yield page
    stop_kernel(page)
    context.close()


@pytest.fixture
def page(notebook):
    yield notebook
    notebook.evaluate("localStorage.clear()")
    notebook.set_viewport_size(LAPTOP)
    notebook.evaluate("jupyterapp.shell.expandLeft()")
    notebook.emulate_media(reduced_motion="no-preference")


@pytest.fixture
def show(page):
    def show(*cells):
        page.evaluate(
            f"""sources => {{
                const model = {PANEL}.content.model.sharedModel;
                model.deleteCellRange(1, model.cells.length);
                model.insertCells(1, sources.map(source => ({{cell_type: 'code', source}})));
            }}""",
            cells,
        )
        run_all(page)
        return page.locator(".hanoi-view")

    return show


@pytest.mark.smoke
def test_the_keyboard_drives_a_player_and_each_step_is_announced(page, show):
    view = show(WATCH)
    view.get_by_role("slider", name="Disks").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")  # past the slider's number
    expect(view.locator(".hanoi-window")).to_be_focused()
    assert (
        view.locator(".hanoi-window").evaluate("node => getComputedStyle(node).outlineStyle")
        == "solid"
    )
    for key, said in [
        ("ArrowRight", "the test n == 1 is false"),
        ("m", "Move 1 of 7"),
        ("s", "is done and returns"),
        ("End", "Finished: 7 calls"),
        ("Home", "The run starts"),
    ]:
        page.keyboard.press(key)
        expect(view.locator("[aria-live=polite]")).to_contain_text(said)
    view.get_by_role("slider", name="Step").press("ArrowRight")
    expect(view.locator(".hanoi-player")).to_have_attribute("data-step", "1")


def test_playback_shows_every_step_while_the_kernel_is_busy(page, show):
    view = show(WATCH)
    kernel = f"{PANEL}.sessionContext.session.kernel"
    sleep = "import time; time.sleep(600)"
    page.evaluate(f"code => {{ window.busy = {kernel}.requestExecute({{code}}) }}", sleep)
    page.wait_for_function(f"!({IDLE})")
    view.locator(".hanoi-player").evaluate(
        """player => {
            window.seen = [];
            new MutationObserver(() => seen.push(+player.dataset.step))
                .observe(player, {attributeFilter: ['data-step']});
        }"""
    )
    view.get_by_label("Speed").select_option("Fastest")
    view.get_by_role("button", name="Play").click()
    expect(view).to_contain_text("Finished")
    assert page.evaluate("[...new Set(seen)]") == list(range(1, 41)) and not page.evaluate(IDLE)
    page.evaluate(f"async () => {{ await {kernel}.interrupt(); await busy.done }}")


def test_a_disk_travels_unless_scrubbed_or_motion_is_reduced(page, show):
    view = show(WATCH)
    press = """key => document.querySelector('.hanoi-player')
        .dispatchEvent(new KeyboardEvent('keydown', {key}))"""
    move_and_look = f"() => {{ ({press})('m'); return ({TRIPS})() }}"
    assert [len(trip) for trip in page.evaluate(move_and_look)] == [4]
    view.get_by_role("slider", name="Step").fill("30")
    assert page.evaluate(TRIPS) == []
    page.emulate_media(reduced_motion="reduce")
    assert page.evaluate(move_and_look) == []


def test_a_fast_drag_ends_on_the_right_picture(page, show):
    view = show(WATCH)
    view.locator(".noUi-handle").hover()
    track = view.locator(".noUi-base").bounding_box()
    page.mouse.down()
    for share in (1, 0, 1, 0, 1, 4 / 9):
        page.mouse.move(track["x"] + share * track["width"], track["y"], steps=4)
    page.mouse.up()
    expect(view).to_contain_text("starts with hanoi(5, ")
    page.wait_for_function(IDLE)
    assert in_kernel(page, "print(_.scene.alt)").startswith("hanoi(5, ")
    expect(view).to_contain_text("starts with hanoi(5, ")


def test_the_game_by_mouse_touch_and_keyboard(page, show):
    game = show("play(3)")
    game.get_by_role("button", name="Peg A").click()
    game.get_by_role("button", name="Peg B").tap()
    expect(game).to_contain_text("Moves made: 1")
    for keys, said in [
        ("ab", "Disk 2 cannot go on disk 1"),
        ("h", "disk 1 from B to C"),
        ("u", "Moves made: 0"),
    ]:
        page.keyboard.type(keys)
        expect(game).to_contain_text(said)
    page.keyboard.type("".join(move.source + move.target for move in solve(3)))
    expect(game).to_contain_text("Solved in 7 moves")
    game.get_by_role("button", name="Restart").click()
    expect(game).to_contain_text("Moves made: 0")
    page.keyboard.type("abacbcabcacbab")
    expect(game).to_contain_text("You rebuilt the tower on peg B, but the goal is peg C.")


def centre(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_disks_are_dragged_by_mouse_and_by_touch(page, show):
    game = show("play(3)")
    game.scroll_into_view_if_needed()
    a, b, c = (centre(game.get_by_role("button", name=f"Peg {peg}")) for peg in "ABC")
    smallest = game.locator("[data-mark]", has=page.get_by_text("1", exact=True))

    def drag(start, end):
        page.mouse.move(**start)
        page.mouse.down()
        page.mouse.move(**end, steps=3)

    drag(a, c)
    assert abs(centre(smallest)["x"] - c["x"]) < 5
    page.mouse.up()
    expect(game).to_contain_text("Disk 1 went from A to C")
    drag(a, c)
    page.mouse.up()
    expect(game).to_contain_text("Disk 2 cannot go on disk 1")

    screen = page.context.new_cdp_session(page)
    for kind, points in (("Start", [a]), ("Move", [c]), ("Move", [b]), ("End", [])):
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(game).to_contain_text("Disk 2 went from A to B")

    drag(c, {**c, "x": 5})  # Let go outside the picture, it goes back.
    page.mouse.up()
    drag(c, {**c, "x": c["x"] + 20})  # An unsteady click is still a click.
    page.mouse.up()
    expect(game).to_contain_text("Disk 1 is lifted from C")
    drag(c, b)
    page.mouse.up()
    expect(game).to_contain_text("Disk 1 went from C to B")
    expect(game).to_contain_text("Moves made: 3")


def test_no_key_pressed_in_a_view_edits_the_notebook(page, show):
    asked = "predict('Which?', watch(hanoi, 1, *'ACB'), answer='this', wrong={'that': 'No.'})"
    show(asked, "predict('What?', answer='Mad')", "1")
    before = page.evaluate(CELLS)
    # Safari gives the focus to no other button.
    assert page.locator(".hanoi-view button:not([tabindex='0'])").count() == 0
    for name in ("that", "Next"):
        page.get_by_role("button", name=name, exact=True).click()
        for key in ("a", "x", "d", "d", "Shift+M", "1", "Enter"):
            page.keyboard.press(key)
    page.get_by_label("Your answer").click()
    for key in ("Shift+M", "a", "d", "Enter", "x"):
        page.keyboard.press(key)
    expect(page.get_by_text("✓ Right.")).to_be_visible()
    assert page.evaluate(CELLS) == before
    cell = page.locator(".jp-CodeCell").nth(2).locator(".jp-InputPrompt")
    number = cell.inner_text()
    page.keyboard.press("Shift+Enter")
    expect(cell).not_to_have_text(number)


def test_the_monks_box_waits_for_enter_and_asks_about_an_unclear_date(page, show):
    view = show(MONKS)
    box = view.get_by_label("When")
    box.clear()
    box.press_sequentially("2**5")
    assert in_kernel(page, "print(_.inputs[0].value, repr(_.note.value))") == "1 ''"
    page.keyboard.press("Enter")
    expect(view).to_contain_text("Move 32")
    for typed, said in [
        ("585 billion years", "The game is over by then."),
        ("04/03/2007", "Do you mean 4 March 2007 or 3 April 2007?"),
        ("2**64", "The game is over by then."),
    ]:
        box.fill(typed)
        box.press("Enter")
        expect(view.get_by_role("alert")).to_have_count(int(said.endswith("?")))
        expect(view).to_contain_text(said)


def test_a_prediction_shows_its_run_and_its_reply_only_once_it_is_answered(page, show):
    prediction = show("print(*range(14), sep='\\n')", ASKED).first
    prediction.evaluate("node => node.scrollIntoView({block: 'end'})")
    assert prediction.inner_text().split() == "Predict: How many? 2 3 Just show me".split()
    prediction.get_by_role("button", name="2", exact=True).click()
    expect(prediction.get_by_text("Disk 1 moves twice.")).to_be_in_viewport(ratio=0.99)
    expect(prediction.get_by_text("The run starts").first).to_be_in_viewport()


def test_an_answer_is_kept_until_the_reader_tries_again_or_the_question_changes(page, show, lab):
    prediction = show(ASKED).first
    prediction.get_by_role("button", name="2", exact=True).click()
    open_notebook(page, lab, "views.ipynb")
    expect(show(ASKED).first.get_by_text("Not quite.")).to_be_visible()
    expect(prediction.locator(".hanoi-player")).to_be_visible()
    expect(show(ASKED.replace("How many?", "How many moves?")).first).not_to_contain_text("quite")
    page.evaluate("document.body.classList.add('hanoi-presenting')")
    expect(show(ASKED).first.locator(".hanoi-player")).to_be_hidden()
    page.evaluate("document.body.classList.remove('hanoi-presenting')")
    show(ASKED).first.get_by_role("button", name="Try again").click()
    expect(prediction.locator(".hanoi-player")).to_be_hidden()
    expect(show(ASKED).first.get_by_role("button", name="Just show me")).to_be_visible()


def test_a_prediction_about_edited_code_is_not_marked(page, show):
    asked = "predict('What?', watch(factorial, Slider(3, 4)), answer=6, wrong={5: 'You added.'})"
    prediction = show(FACTORIAL, asked).first
    prediction.get_by_role("button", name="6", exact=True).click()
    page.locator(".jp-Cell .cm-content").nth(1).fill(FACTORIAL.replace("*", "+"))
    run_cell(page, 1)
    prediction.get_by_role("slider", name="N", exact=True).press("End")
    expect(prediction).to_contain_text("factorial has been edited")
    prediction.get_by_role("button", name="Try again").click()
    prediction.get_by_role("button", name="5", exact=True).click()
    assert "You said: 5" in (said := prediction.inner_text()) and "The run starts" in said
    assert not any(words in said for words in ("Not quite", "The answer is", "You added"))


def test_a_click_on_a_box_or_the_key_c_goes_to_a_call(page, show):
    view = show(FACTORIAL, "watch(factorial, 5)")
    said = view.locator("[aria-live=polite]")
    view.locator("[data-link]:visible", has_text="factorial(3)").click()
    expect(said).to_contain_text("factorial(4) calls factorial(3)")
    page.keyboard.press("c")
    expect(said).to_contain_text("factorial(3) calls factorial(2)")


def test_a_slider_follows_the_newest_definition(page, show):
    view = show(FACTORIAL, "watch(factorial, Slider(1, 5))")
    page.locator(".jp-Cell .cm-content").nth(1).fill(FACTORIAL.replace("*", "+"))
    run_cell(page, 1)
    view.get_by_role("slider", name="N", exact=True).press("End")
    expect(view).to_contain_text("starts with factorial(5)")
    view.locator(".hanoi-window").press("End")
    expect(view).to_contain_text("The result is 15.")
    assert view.inner_text().count("def factorial") == 1 and "n *" not in view.inner_text()


def test_the_controls_are_accessible_in_both_themes(page, show, folder, unavailable):
    require_axe(unavailable)
    typed, asking = "predict('What?', answer='this')", "watch(hanoi, 2, *'ACB', ask=True)"
    show(ASKED, typed, asking, "play(3)", MONKS, WRONG)
    page.locator(".hanoi-window:visible").first.press("End")
    expect(page.get_by_role("button", name="Just show me")).to_have_count(3)
    assert serious_barriers(page, ".hanoi-view") == []

    page.get_by_label("When").fill("soon")
    page.keyboard.press("Enter")
    expect(page.get_by_text("I cannot read that.")).to_be_visible()
    for _ in range(3):
        page.get_by_role("button", name="Just show me").first.click()
    for theme in ("JupyterLab Dark", "JupyterLab Light"):
        command(page, "apputils:change-theme", theme=theme)
        expect(page.locator("body")).to_have_attribute("data-jp-theme-name", theme)
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        assert serious_barriers(page, ".hanoi-view") == []
    assert list(folder.glob(".hanoi-edu/**/themes.*"))  # A setting stays with the lessons.


def test_every_view_has_one_column_in_a_small_window(page, show):
    views = show("watch(hanoi, Slider(1, 4, start=3), *'ACB', ask=True)", "play(3)", WRONG, MONKS)
    asking = views.first
    asking.locator(".hanoi-window").press("End")
    expect(asking.get_by_role("button", name="Just show me")).to_be_in_viewport(ratio=0.99)
    asked_at = asking.locator(".hanoi-player").get_attribute("data-step")
    for width in (768, 390):
        page.set_viewport_size({"width": width, "height": 768})
        if width == 390:
            page.evaluate("jupyterapp.shell.collapseLeft()")
        expect(views.locator(".hanoi-narrow")).to_have_count(4)
        for stage in views.locator(".hanoi-stage").all():
            stage.scroll_into_view_if_needed()
            legible = f"stage => ({SMALLEST_TEXT})(stage) >= 11"
            page.wait_for_function(legible, arg=stage.element_handle())
        scrollers = page.locator(".hanoi-window, .jp-OutputArea-output, .jp-WindowedPanel-outer")
        assert scrollers.evaluate_all("all => all.every(n => n.scrollWidth <= n.clientWidth)")
        assert asking.locator(".hanoi-player").get_attribute("data-step") == asked_at
    asking.get_by_role("slider", name="N", exact=True).press("End")
    expect(asking).to_contain_text("hanoi(4, ")
    assert asking.locator(".hanoi-narrow").count() == 1


def test_a_learners_text_stays_text(page, show):
    text = "<img src=x> $a$ $b$ 塔"
    views = show(
        f"def f(n):\n    print({text!r})\n    raise ValueError({text!r})", "check('count up', f)"
    )
    expect(views.locator(".hanoi-verdict")).to_contain_text(text)
    expect(views.locator(".hanoi-stage")).to_contain_text(text)
    assert views.locator("img, mjx-container").count() == 0


def test_the_kernel_survives_exit_input_and_an_interrupt(page, show):
    stubborn = "def c(n):\n    while True:\n        try: n += 1\n        except: pass"
    show("def a(n): exit()\ndef b(n): input()", stubborn)
    assert in_kernel(
        page, "print(check_hanoi(a).kind, check_hanoi(b).kind, check_hanoi(c).kind)"
    ) == ("error runaway runaway")
    page.evaluate(
        f"""async () => {{
            const kernel = {PANEL}.sessionContext.session.kernel;
            const code = 'print(1, flush=True); trace(c, 1, limits=Limits(seconds=99, steps=1e9))';
            const future = kernel.requestExecute({{code}});
            await new Promise(start => future.onIOPub = ({{content}}) => content.text && start());
            await kernel.interrupt();
            window.ending = (await future.done).content.ename;
        }}"""
    )
    assert page.evaluate("ending") == "KeyboardInterrupt"
    assert (
        in_kernel(page, "import sys; print(sys.gettrace(), check_hanoi(hanoi).kind)")
        == "None correct"
    )


def test_running_a_cell_again_leaves_no_widgets_behind(page, show):
    show(WATCH, "predict('How many?', play(2), answer=3)")
    count = "import ipywidgets; print(len(ipywidgets.widgets.widget._instances))"
    before = in_kernel(page, count)
    for index in (1, 2, 2, 1, 1):
        run_cell(page, index)
    wait_for_players(page)
    assert in_kernel(page, count) == before and page.locator(".hanoi-stage svg").count() == 2


def test_the_debugger_neither_disturbs_a_run_nor_is_broken_by_one(page, show):
    button = page.locator(".jp-DebuggerBugButton")
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")
    tools = "watch(factorial, 3)", "check_hanoi(hanoi)", "overflow(factorial, 5000)"
    view = show(FACTORIAL, *tools, "stop_here = 1")
    cells = page.locator(".jp-Cell")
    assert "Output" not in view.inner_text()
    expect(cells.nth(3)).to_contain_text("✓ Correct")
    expect(cells.nth(4)).to_contain_text("RecursionError")
    assert "debugger" not in page.locator(".jp-Notebook").inner_text().lower()

    cells.last.locator(".cm-breakpoint-gutter .cm-gutterElement").last.click()
    expect(page.locator(".jp-DebuggerBreakpoint")).to_have_count(1)
    cells.last.locator(".cm-content").press("Control+Enter")
    expect(page.locator(".jp-DebuggerCallstack-body li")).to_have_count(1)
    command(page, "debugger:continue")
    page.wait_for_function(IDLE)
    button.click()
    expect(button).to_have_attribute("aria-pressed", "false")
    page.evaluate("jupyterapp.shell.collapseRight()")
