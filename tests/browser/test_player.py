"""Predictions, questions, links and layouts, on a page that has no Python."""

import html
import json

import pytest
from driver import SMALLEST_TEXT
from playwright.sync_api import expect

from hanoi_edu import Slider, explore, predict
from hanoi_edu.scene.marks import rounded
from hanoi_edu.scene.scene import Jump, Scene
from hanoi_edu.scene.style import NARROW, RUNNING, WIDTH
from hanoi_edu.viewer.questions import Question
from hanoi_edu.widgets.player import SCRIPT, STYLE

QUESTIONS = {
    2: Question(
        "Which comes next?", "three", {"four": "You skipped one."}, why="We count in ones."
    ),
    5: Question("And now?", "1,006", {"7": "One too many."}, typed=True),
}


def counting(n, questions=QUESTIONS, width=WIDTH):
    scene = Scene(120, f"Counting, with n = {n}.", length=10, width=width, still=7)
    scene.caption([f"Step {step} of count {n}" for step in range(10)])
    for x, step in ((100, 1), (300, 9)):
        scene.links[scene.add((x, 80), rounded(120, 40), f"to {step}", RUNNING)] = step
    scene.jumps.append(Jump("Leap", "l", [9] * 10))
    scene.questions.update(questions)
    if width == WIDTH:
        scene.narrow = lambda: counting(n, questions, NARROW)
    return scene


@pytest.fixture
def put(laptop):
    def put(*outputs):
        data = [html.escape(json.dumps(output.prerender())) for output in outputs]
        views = "".join(f'<div class="hanoi-view" data-view="{each}"></div>' for each in data)
        laptop.set_content(f"<style>{STYLE}</style>{views}<script>{SCRIPT}</script>")
        laptop.evaluate(
            "Promise.all([...document.querySelectorAll('[data-view]')].map(hanoiViews.revive))"
        )
        return laptop.locator("[data-view]")

    return put


def clicker(page, direction):
    """Whether anything on the page used the press up."""
    return page.evaluate(
        """detail => {
            const all = [...document.querySelectorAll('[data-hanoi-steps]')];
            const press = () => new CustomEvent('hanoi-step', {detail, cancelable: true});
            return (detail > 0 ? all : all.reverse()).some(node => !node.dispatchEvent(press()));
        }""",
        direction,
    )


def reset(page):
    for node in page.locator("[data-hanoi-steps]").all():
        node.dispatch_event("hanoi-reset")


def test_no_way_of_moving_passes_an_open_question(laptop, put):
    view = put(explore(counting, Slider(1, 2)))
    player, frame = view.locator(".hanoi-player"), view.locator(".hanoi-window")
    view.get_by_label("Speed").select_option("Fastest")
    for attempt in (
        lambda: frame.press("End"),
        lambda: frame.press("l"),
        lambda: [laptop.keyboard.press("ArrowRight") for _ in range(5)],
        lambda: [view.get_by_role("button", name="Next").click() for _ in range(4)],
        lambda: view.get_by_role("button", name="Leap").click(),
        lambda: view.get_by_role("button", name="Play").click(),
        lambda: view.get_by_role("slider", name="Step").fill("8"),
        lambda: view.locator("[data-link='9']").click(),
    ):
        frame.press("Home")
        expect(view.get_by_text("Which comes next?")).to_be_hidden()
        attempt()
        expect(view.get_by_text("Which comes next?")).to_be_in_viewport()
        expect(view.get_by_role("button", name="Play")).to_be_visible()
        assert player.get_attribute("data-step") == "2"
        assert view.get_by_role("slider", name="Step").input_value() == "2"
    assert "count in ones" not in view.inner_text() and "And now" not in view.inner_text()

    view.get_by_role("button", name="four").click()
    for words in ("Not quite", "The answer is: three", "You skipped one", "We count in ones"):
        assert words in view.inner_text()
    laptop.keyboard.press("End")
    expect(player).to_have_attribute("data-step", "5")
    view.get_by_label("Your answer").press_sequentially("l ")  # These are the player's keys too.
    expect(view.get_by_label("Your answer")).to_have_value("l ")
    view.get_by_role("button", name="Just show me").click()
    view.locator("[data-link='9']").click()
    expect(player).to_have_attribute("data-step", "9")
    view.locator("[data-link='1']").click()
    expect(player).to_have_attribute("data-step", "1")

    view.get_by_role("slider", name="N").fill("1")
    expect(view).to_contain_text("Step 0 of count 2")
    frame.press("End")
    expect(player).to_have_attribute("data-step", "2")


def test_a_question_that_arrives_under_a_clicking_pointer_is_not_answered(laptop, put):
    view = put(explore(counting, 1))
    view.locator(".hanoi-window").press("End")
    view.get_by_role("button", name="four").hover()
    laptop.mouse.down(click_count=3)
    laptop.mouse.up(click_count=3)
    assert "The answer is" not in view.inner_text()
    view.get_by_role("button", name="four").dblclick()
    assert "You said: four" in view.inner_text()


def test_a_typed_answer_is_called_wrong_only_if_it_is_known_to_be(laptop, put):
    cases = [
        ("1,023", " 1023 ", "✓ Right"),
        ("`'pots'`", '"pots"', "✓ Right"),
        ("`'annA'`", "annA", "✓ Right"),
        ("`'annA'`", "Anna", "Not quite"),
        ("`'a b'`", "'a, b'", "Not quite"),
        ("`{'a': (1, 2), 'b': {3, 4}}`", '{"b":{4,3}, "a":(1,2)}', "✓ Right"),
        ("`{1: 2}`", "{2: 1}", "Not quite"),
        ("`['1']`", "[1]", "Not quite"),
        ("`[[1], 2]`", "[1, [2]]", "Not quite"),
        ("`(1, 2)`", "1, 2", "✓ Right"),
        ("`True`", "true", "✓ Right"),
        ("`True`", "False", "Not quite"),
        ("`None`", "nothing", "You said: nothing"),
        ("15", "15 moves", "✓ Right"),
        ("15 moves", "15", "✓ Right"),
        ("15", "n = 15.0", "✓ Right"),
        ("15", "14 moves", "Not quite"),
        ("15", "5 moves", "Not quite. You said: 5 moves · The answer is: 15\n\nOne too many."),
        ("15", "15 million", "You said"),
        ("15", "2**4 - 1", "You said"),
        ("2 hours", "120 minutes", "You said"),
        (str(2**64 - 1), str(2**64), "Not quite"),
        ("[3, 2, 1]", "[3,2,1]", "✓ Right"),
        ("3 2 1 Go!", "3, 2, 1, go!", "✓ Right"),
        ("4", "5", "Not quite. You said: 5 · The answer is: 4\n\nOne too many."),
        ("4", "four", "You said: four · The answer is: 4"),
        ("4", "-4", "Not quite. You said: -4"),
        ("[1, 23]", "[12, 3]", "Not quite"),
        ("4", "<img src=x>", "You said: <img src=x>"),
    ]
    wrong = {"5": "One too many."}
    views = put(*(predict("What?", answer=case[0], wrong=wrong, typed=True) for case in cases))
    views.first.get_by_role("button", name="Check").click()
    assert views.first.get_by_role("status").inner_text() == ""
    for view, (_, typed, reply) in zip(views.all(), cases, strict=True):
        view.get_by_label("Your answer").fill(typed)
        laptop.keyboard.press("Enter")
        assert view.get_by_role("status").inner_text().replace("Try again", "").startswith(reply)


def test_a_clicker_reveals_each_answer_and_a_second_pass_asks_again(laptop, put):
    run = explore(counting, 1)
    view = put(predict("How far?", run, answer="nine", wrong={"ten": "No."}, why="It stops."))
    player = view.locator(".hanoi-player")
    for _ in range(2):
        assert view.inner_text().split() == "Predict: How far? nine ten Just show me".split()
        player.dispatch_event("keydown", {"key": "l"})
        assert not clicker(laptop, -1) and player.get_attribute("data-step") == "0"
        assert clicker(laptop, 1) and "It stops." in view.inner_text() and player.is_visible()
        steps = []
        while clicker(laptop, 1):
            steps.append(int(player.get_attribute("data-step")))
        assert steps == [1, 2, 2, 3, 4, 5, 5, 6, 7, 8, 9]
        reset(laptop)
    assert clicker(laptop, 1) and clicker(laptop, -1) and player.is_hidden()


def test_a_small_window_gets_one_column_and_keeps_the_step_and_the_answers(laptop, put):
    view = put(explore(counting, 1))
    view.locator(".hanoi-window").press("End")
    view.get_by_role("button", name="three").click()
    laptop.keyboard.press("ArrowRight")
    for window, drawn in ((390, NARROW), (768, WIDTH), (600, NARROW)):
        laptop.set_viewport_size({"width": window, "height": 768})
        expect(view.locator("svg")).to_have_attribute("viewBox", f"0 0 {drawn} 120")
        assert "Step 3 of" in view.locator("svg").text_content() and "Right" in view.inner_text()
        assert view.locator(".hanoi-stage").evaluate(SMALLEST_TEXT) >= 11
        for node in (laptop.locator("html"), view.locator(".hanoi-window")):
            assert node.evaluate("node => node.scrollWidth <= node.clientWidth")


def test_paper_shows_the_still_unless_it_would_answer_a_question(laptop, put):
    plain = [explore(counting, 1, {}), explore(counting, 1, {})]
    views = put(*plain, explore(counting, 1))
    views.nth(1).locator(".hanoi-window").press("ArrowRight")
    steps = "[...document.querySelectorAll('.hanoi-player')].map(player => +player.dataset.step)"
    laptop.evaluate(f"addEventListener('beforeprint', () => window.printed = {steps})")
    laptop.pdf()
    assert laptop.evaluate("printed") == [7, 1, 2] and laptop.evaluate(steps) == [0, 1, 0]
