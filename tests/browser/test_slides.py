"""A talk as its speaker meets it, live and exported, on three small lessons of our own."""

import json

import pytest
from driver import PANEL, command, serve, write_notebook
from playwright.sync_api import expect
from talks import (
    PROJECTOR,
    code,
    faults_of_slide,
    open_exported,
    open_live,
    place,
    prose,
    require_axe,
    serious_barriers,
    wait_until_run,
    write_lesson,
)

from hanoi_edu.cli import main

HANOI = """def hanoi(n, source, target, spare):
    if n == 1:
        print(source, "->", target)
    else:
        hanoi(n - 1, source, spare, target)
        print(source, "->", target)
        hanoi(n - 1, spare, target, source)"""
WRONG = HANOI.replace("hanoi", "mine").replace("spare, target, source)", "target, spare, source)")
WRONG = WRONG.replace("    if n", "    # A long answer must fit too.\n" * 6 + "    if n")
FOLDED = code(HANOI, "-")
FOLDED.metadata["jupyter"] = {"source_hidden": True}
FIRST = [
    prose("# First talk\n<!-- Speaker: Say nothing yet. -->"),
    prose("A tower takes **exactly** $2^n - 1$ moves.", "notes"),
    code("from hanoi_edu import Slider, check_hanoi, predict, watch", "skip"),
    prose("## The *solver* for $n^2$\n<!-- Speaker: Read it aloud. -->"),
    FOLDED,
    code('watch(hanoi, Slider(1, 3, start=2, label="Disks"), "A", "C", "B")'),
    code('predict("Is `hanoi` slow?", lambda: hanoi(1, 4, 2, 0), answer="yes", wrong={"no": "!"})'),
    code('watch(hanoi, 2, "A", "C", "B", panels="stack", ask="call")'),
    prose("## Your turn"),
    code("def mine(n, source, target, spare):\n    ...\n\n\ncheck_hanoi(mine)"),
    prose("## The last"),
    code('hanoi(1, "A", "C", "B")', "fragment"),
]
SOLVER, PLAYER, PREDICTION, ASKING, EXERCISE, LAST = 2, 3, 4, 5, 7, 8  # the numbers of its slides
SECOND = [prose(heading) for heading in ("# Second talk", "## Left out", "## Wanted")]
SECOND += [prose("A slide that was added later"), prose("## After the plan")]
PLAN = "talk 1: ... The solver for n^2\ntalk 3: Wanted\ntalk 1: The last\n"


@pytest.fixture(scope="module")
def lessons(tmp_path_factory):
    folder = tmp_path_factory.mktemp("talks")
    write_lesson(folder / "talk 1.ipynb", *FIRST)
    write_lesson(folder / "talk 2.ipynb", prose("# No slides here", "skip"))
    write_lesson(folder / "talk 3.ipynb", *SECOND)
    (folder / "plan.txt").write_text(PLAN, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def pages(lessons, tmp_path_factory):
    out = tmp_path_factory.mktemp("pages")
    plan = str(lessons / "plan.txt")
    assert main(["export", str(out), "--from", str(lessons), "--plan", plan]) == 0
    return out


@pytest.fixture(scope="module")
def server(browser, lessons, pages, tmp_path_factory):
    """Its plan names the lessons at the top. Their copies in `free` are presented without one."""
    for lesson in lessons.glob("*.ipynb"):
        (lessons / "free").mkdir(exist_ok=True)
        (lessons / "free" / lesson.name).write_bytes(lesson.read_bytes())
    present = ("hanoi_edu", "present", "--plan", str(lessons / "plan.txt"), "--allow-root")
    with serve(lessons, tmp_path_factory.mktemp("home"), present) as url:
        yield url


class Talk:
    def __init__(self, page, live):
        self.page, self.live = page, live
        self.slide = page.locator(".hanoi-on-slide:visible")
        self.player = self.slide.locator(".hanoi-player")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def jump(self, number):
        self.page.keyboard.type(f"{number}\n")
        assert place(self.page) == [number - 1, 0]

    def shows(self, text):
        expect(self.slide.filter(has_text=text)).to_be_visible(timeout=30_000)
        if self.live:
            wait_until_run(self.page)
        else:
            self.page.locator("body[data-ready]").wait_for()

    def restart(self):
        self.press("Home")
        self.shows("First talk")

    def sources(self):
        cells = self.page.evaluate(f"{PANEL}.model.toJSON().cells")
        return [(cell["source"], cell["metadata"].get("jupyter")) for cell in cells]


@pytest.fixture(scope="module", params=["live", "exported"])
def opened(request, browser, pages):
    """One window serves all the tests of a kind, since JupyterLab is slow to load."""
    context = browser.new_context(viewport={"width": 1280, "height": 720})
    page, errors = context.new_page(), []
    page.on("pageerror", lambda error: errors.append(error.stack))
    if request.param == "live":
        open_live(page, request.getfixturevalue("server"), "free/talk 1")
    else:
        open_exported(page, pages, "talk 1.slides")
    yield Talk(page, request.param == "live")
    context.close()
    assert [error for error in errors if request.param != "live" or "hanoi" in error] == []


@pytest.fixture
def talk(opened):
    opened.press("PageUp")  # This takes the focus from whatever the last test left it in.
    opened.restart()
    return opened


live_only = pytest.mark.parametrize("opened", ["live"], indirect=True)


@pytest.mark.smoke
def test_a_clicker_steps_the_player_and_then_moves_on(talk):
    talk.jump(PLAYER)
    last = int(talk.player.get_by_role("slider", name="Step").get_attribute("max"))
    for step in range(1, last + 1):
        talk.press("PageDown")
        assert talk.player.get_attribute("data-step") == str(step)
    talk.press("PageDown")
    assert place(talk.page) == [PLAYER, 0]
    talk.press("PageUp")
    for step in reversed(range(last)):
        talk.press("PageUp")
        assert talk.player.get_attribute("data-step") == str(step)
    talk.press("PageUp")
    assert place(talk.page) == [SOLVER - 1, 0]


def test_a_rehearsal_leaves_nothing_behind(talk):
    talk.jump(PLAYER)
    talk.slide.get_by_role("slider", name="Disks").press("ArrowRight")
    expect(talk.player).to_contain_text("hanoi(3, ")
    talk.press("PageDown")  # The slider in focus does not take it.
    expect(talk.player).to_have_attribute("data-step", "1")
    talk.press(".")
    answer = talk.slide.get_by_text("4 -> 2", exact=True)
    expect(answer).to_be_hidden()
    talk.press("PageDown")
    expect(answer).to_be_visible()
    talk.jump(SOLVER)
    talk.press("PageDown")
    expect(talk.player).to_have_attribute("data-step", "0")
    talk.press(".")
    expect(answer).to_be_hidden()
    talk.press(",", ",", ",")
    talk.shows("First talk")
    talk.jump(PLAYER)
    expect(talk.player).not_to_contain_text("hanoi(3, ")


def test_a_clicker_stops_at_each_question_of_a_run(talk):
    talk.jump(ASKING)
    question = talk.slide.locator(".hanoi-question:visible")
    for _ in ("rehearsal", "lecture"):
        answers = []
        while place(talk.page) == [ASKING - 1, 0]:
            step = talk.player.get_attribute("data-step")
            is_open = question.get_by_role("button", name="Just show me").is_visible()
            talk.press("PageDown")
            if is_open:
                assert talk.player.get_attribute("data-step") == step
                answers.append(question.locator("b code").inner_text())
        assert answers == ["hanoi(1, 'A', 'B', 'C')", "hanoi(1, 'B', 'C', 'A')"]
        talk.jump(ASKING)


def test_an_open_prediction_shows_the_function_that_it_names(talk):
    solver = talk.page.locator(".cell:visible, .jp-Cell:visible").filter(has_text="def hanoi")
    talk.jump(PREDICTION)
    expect(solver).to_be_in_viewport(ratio=1)
    talk.press("PageDown")
    expect(solver).to_have_count(0)


def test_the_keys_work_after_a_slider_is_dragged(talk):
    talk.jump(PLAYER)
    box = talk.slide.get_by_role("slider", name="Disks").bounding_box()
    middle = box["y"] + box["height"] / 2
    talk.page.mouse.move(box["x"] + box["width"] / 2, middle)
    talk.page.mouse.down()
    talk.page.mouse.move(box["x"] + 400, middle, steps=3)
    talk.page.mouse.up()
    expect(talk.player).to_contain_text("hanoi(3, ")
    talk.press("m", "Shift+M")
    expect(talk.player).to_contain_text("Move 2 of 7")
    talk.press("Space")
    expect(talk.player.get_by_role("button", name="Pause")).to_be_visible()
    talk.jump(LAST)
    talk.page.reload()
    expect(talk.page.locator(".hanoi-footer")).to_have_text(f"{LAST} / {LAST}", timeout=60_000)


def test_the_notes_are_readable_and_follow_the_talk_across_lessons(talk):
    assert "Say nothing" not in talk.slide.inner_text()
    with talk.page.expect_popup() as popup:
        talk.press("n")
    notes = popup.value.locator("body")
    expect(notes).to_contain_text("▶ Say nothing yet.")
    expect(notes.locator("msup")).to_have_text(["2n", "n2"])
    expect(notes.locator("strong")).to_have_text("exactly")
    assert notes.text_content().count("−") == 1
    expect(notes.locator("p").last).to_have_text("Next: The solver for n2")
    for key in ("End", "PageDown", "PageDown"):
        popup.value.keyboard.press(key)
    talk.shows("Second talk")
    expect(notes).to_contain_text("Next: Left out")
    talk.press("End", "Digit1", "Enter", "PageUp")
    talk.shows("A -> C")
    expect(notes).to_contain_text(f"Slide {LAST} of {LAST}")
    talk.press("PageDown")
    talk.shows("Second talk")
    talk.press("End")
    if talk.live:  # As a speaker would after a rehearsal, with this lesson left at its end.
        command(talk.page, "docmanager:open", path="free/talk 1.ipynb")
    else:
        talk.page.go_back()
    talk.shows("First talk" if talk.live else "The last")
    talk.jump(LAST)
    talk.press("PageDown", "PageDown")
    talk.shows("Second talk")
    talk.press("PageUp")
    talk.shows("The last")
    popup.value.close()


@live_only
def test_no_stray_key_or_click_changes_the_notebook(talk):
    harmful = "Shift+M d d x b a Enter z Backspace Delete Control+x Control+Shift+ArrowUp".split()
    harmful += "Control+Shift+Minus Alt+Enter Control+z Tab y".split()
    talk.slide.locator("h1").dblclick()
    talk.press("Enter")
    assert "Say nothing" not in talk.slide.inner_text()
    for number, spot in ((SOLVER, "h2"), (SOLVER, ".cm-line:visible"), (PLAYER, ".noUi-handle")):
        talk.jump(number)
        talk.slide.locator(spot).first.click()
        talk.press(*harmful, ".")
        assert place(talk.page) == [number, 0]
    assert talk.sources() == [(cell.source, cell.metadata.get("jupyter")) for cell in FIRST]


@live_only
def test_later_slides_follow_an_edit_and_a_verdict_fits_its_slide(talk):
    talk.jump(SOLVER)
    talk.page.get_by_role("button", name="Edit", exact=True).click()
    talk.press("Control+Home", "ArrowUp", "Control+End", "ArrowDown", "Control+a")
    assert "Read it aloud" not in talk.slide.first.inner_text()
    talk.page.keyboard.insert_text(HANOI.replace("->", "goes to"))
    talk.press("Shift+Enter", "End", "PageDown")
    talk.shows("A goes to C")
    talk.jump(SOLVER)
    talk.press("F2", "Control+End", ":", "Shift+Enter")
    talk.jump(PLAYER)
    expect(talk.page.locator(".hanoi-status")).to_contain_text("may be out of date")
    talk.jump(EXERCISE)
    talk.press("F2", "Control+a")
    talk.page.keyboard.insert_text(f"{WRONG}\n\n\ncheck_hanoi(mine)")
    talk.press("Shift+Enter")
    talk.shows("Not yet")
    talk.page.set_viewport_size({"width": 1920, "height": 1080})
    assert faults_of_slide(talk.page, smallest=22) == []
    talk.page.set_viewport_size(PROJECTOR)
    talk.press("F2")
    expect(talk.slide.locator(".cm-editor")).to_be_in_viewport(ratio=1)
    talk.press("Escape")
    talk.press("Escape")
    expect(talk.page.locator(".hanoi-footer")).to_have_count(0)
    expect(talk.page.locator(".jp-KernelName:visible")).to_be_in_viewport(ratio=1)
    expect(talk.page.locator(".jp-mod-active.jp-Cell .hanoi-verdict")).to_be_in_viewport()
    # An edit made away from the slides is followed too.
    talk.page.evaluate(f"{PANEL}.content.widgets[4].model.sharedModel.source = {json.dumps(HANOI)}")
    talk.press("F5")
    assert place(talk.page) == [EXERCISE - 1, 0]
    talk.press("End", "PageDown")
    talk.shows("A -> C")


@live_only
def test_the_function_of_a_prediction_is_edited_on_its_slide_and_no_old_output_stays(talk):
    talk.jump(PREDICTION)
    solver, before = talk.page.locator(".hanoi-recalled"), talk.sources()
    solver.locator(".cm-line").first.click()
    talk.press("F2", "Control+End", ":")
    talk.press("Shift+Enter")
    expect(solver).to_contain_text("SyntaxError")
    wait_until_run(talk.page)
    expect(talk.page.locator(".hanoi-on-slide .hanoi-question")).to_be_hidden()
    talk.press("F2", "Control+End", "Backspace")
    talk.page.keyboard.type("  # again")
    talk.press("Shift+Enter")
    expect(talk.slide.locator(".hanoi-question")).to_be_visible()
    assert [cell[0] for cell in talk.sources() if cell not in before] == [f"{HANOI}  # again"]
    talk.page.evaluate(f"{PANEL}.content.widgets[4].model.sharedModel.source = {json.dumps(HANOI)}")


@live_only
def test_a_typo_or_an_endless_loop_does_not_empty_the_rest_of_a_talk(talk, lessons):
    endless = "import time\nprint('Loop'.upper())\nwhile True:\n    time.sleep(0.1)"
    write_notebook(lessons / "typo.ipynb", endless, "if n = 1:", "6 * 7", slide_type="slide")
    command(talk.page, "docmanager:open", path="typo.ipynb")
    expect(talk.slide).to_contain_text("LOOP")
    talk.page.get_by_role("button", name="Stop", exact=True).click()
    talk.shows("KeyboardInterrupt")
    talk.press("PageDown")
    talk.shows("SyntaxError")
    talk.press("PageDown")
    talk.shows("42")
    command(talk.page, "docmanager:open", path="free/talk 1.ipynb")
    talk.shows("First talk")


def test_the_clicker_follows_a_plan_both_ways(talk, pages):
    if talk.live:
        command(talk.page, "docmanager:open", path="talk 1.ipynb")
        talk.page.wait_for_function(
            f"{PANEL}.context.path === 'talk 1.ipynb' && {PANEL}.hasClass('hanoi-stage-panel')"
        )
    else:
        open_exported(talk.page, pages, "plan.slides")
    route = ["First talk", "The solver", "watch(", "slow?", "ask="]
    route += ["Wanted", "added later", "The last"]
    counter = talk.page.locator(".hanoi-footer")
    for key, stops in ((".", route), (",", route[::-1])):
        for text in stops:
            talk.press(*key * (text != stops[0]))
            talk.shows(text)
            expect(counter).to_have_text(f"{route.index(text) + 1} / {len(route)}")
        if key == ".":
            talk.press(".", ".", ",")  # The last part, then nothing, as the plan is over.
    if talk.live:
        status = talk.page.locator(".hanoi-status")
        for keys, lands_on in (",", "ask="), ("..", "Wanted"):
            talk.jump(ASKING + 1)  # the first slide after the plan's first stretch
            expect(status).to_contain_text("not in the plan")
            expect(counter).to_have_text(f"– / {len(route)}")
            talk.press(*keys)
            talk.shows(lands_on)
            expect(status).to_be_empty()
        command(talk.page, "docmanager:open", path="free/talk 1.ipynb")
        talk.page.wait_for_function("document.title.includes('talk 1')")
    else:
        open_exported(talk.page, pages, "talk 1.slides")


def test_the_controls_of_a_slide_are_accessible(talk, unavailable):
    require_axe(unavailable)
    talk.jump(PREDICTION)
    for _ in ("asked", "answered"):
        assert serious_barriers(talk.page, ".hanoi-deck, .hanoi-on-slide .hanoi-view") == []
        talk.slide.get_by_role("button", name="no", include_hidden=True).dispatch_event("click")


def swipe(page, start, end):
    screen = page.context.new_cdp_session(page)
    for kind, places in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        points = [{"x": x, "y": 20} for x in places]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_an_exported_deck_on_a_phone_and_on_paper(page, pages):
    page.set_viewport_size({"width": 390, "height": 760})
    open_exported(page, pages, "talk 1.slides")
    counter, player = page.locator(".hanoi-footer"), page.locator(".hanoi-on-slide .hanoi-player")
    page.touchscreen.tap(350, 20)
    expect(counter).to_have_text(f"{SOLVER} / {LAST}")
    page.get_by_role("button", name="Next step or slide").tap()
    page.get_by_role("button", name="Next step or slide").tap()
    expect(player).to_have_attribute("data-step", "1")
    page.touchscreen.tap(40, 20)
    expect(player).to_have_attribute("data-step", "0")
    swipe(page, 300, 100)
    expect(counter).to_have_text(f"{PREDICTION} / {LAST}")
    swipe(page, 100, 300)
    expect(counter).to_have_text(f"{PLAYER} / {LAST}")
    assert page.pdf(prefer_css_page_size=True).count(b"/Type /Page\n") == LAST
    page.get_by_role("link", name="Index").tap()
    expect(page.get_by_role("link")).to_have_count(6)  # the plan, three pages and two decks
