"""The whole course, live: every slide fits, every control works, and our outputs are accessible.

A lesson is slow to run, so one run serves for all three. axe-core is asked about our own outputs
only, and not about JupyterLab's interface.
"""

import nbformat
import pytest
from driver import ERROR, IDLE, LESSON_NAMES, PANEL, TROUBLE, command, serve
from talks import (
    PROJECTOR,
    faults_of_deck,
    open_live,
    place,
    require_axe,
    serious_barriers,
    wait_until_run,
)

from hanoi_edu.classroom.copies import LESSONS

pytestmark = pytest.mark.slow  # test_slides.py and test_views.py try smaller lessons.
TALKS = [name for name in LESSON_NAMES if name != "practice"]
CLOSE_OTHER_TABS = f"""[...jupyterapp.shell.widgets('main')]
    .forEach(tab => tab === {PANEL} || tab.dispose())"""
# Each of these is one call, since a lesson has dozens of controls and each round trip is slow.
ASK_AGAIN = "nodes => nodes.forEach(node => node.dispatchEvent(new CustomEvent('hanoi-reset')))"
REVEAL_EVERY_PREDICTION = """predictions => predictions.map(prediction => {
    const outcome = prediction.querySelector('.hanoi-outcome');
    const wasHidden = !outcome.checkVisibility();
    prediction.querySelector('.hanoi-show-me').click();
    return wasHidden && outcome.checkVisibility();
})"""
STEP_EVERY_PLAYER = """players => players.map(player => {
    player.dispatchEvent(new KeyboardEvent('keydown', {key: 'Home'}));
    const before = player.querySelector('svg').innerHTML;
    player.querySelector('.hanoi-question:not([hidden]) .hanoi-show-me')?.click();
    player.querySelector('[title^=Next]').click();
    return player.dataset.step === '1' && player.querySelector('svg').innerHTML !== before;
})"""


@pytest.fixture(scope="module")
def window(browser, tmp_path_factory, unavailable):
    require_axe(unavailable)
    folder, home = tmp_path_factory.mktemp("course"), tmp_path_factory.mktemp("home")
    with serve(folder, home, ("hanoi_edu", "present")) as url:
        page = browser.new_page(viewport=PROJECTOR)
        open_live(page, url, TALKS[0])
        yield page
        page.close()


@pytest.fixture
def lesson(window, name):
    command(window, "docmanager:open", path=f"{name}.ipynb")
    window.wait_for_function(f"{PANEL}.hasClass('hanoi-stage-panel')")
    window.evaluate(CLOSE_OTHER_TABS)
    wait_until_run(window)
    yield window
    window.evaluate(f"async () => {{ await {PANEL}.sessionContext.shutdown(); {PANEL}.dispose() }}")


def errors_shown_on_purpose(name):
    cells = nbformat.read(LESSONS / f"{name}.ipynb", 4).cells
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    return sum(
        output.output_type == "error" or output.get("name") == "stderr" for output in outputs
    )


def move_every_slider(page):
    views = page.locator(".hanoi-view:not(.hanoi-prediction)", has=page.locator(".noUi-handle"))
    assert views.count()
    for view in views.all():
        picture = view.locator(".hanoi-stage svg")
        for slider in view.locator(".noUi-handle").all():
            before = picture.element_handle()
            is_at_top = slider.evaluate("node => node.ariaValueNow === node.ariaValueMax")
            slider.press("Home" if is_at_top else "End")
            page.wait_for_function("old => !old.isConnected", arg=before)
            assert picture.evaluate("(now, old) => now.innerHTML !== old.innerHTML", before)
    page.wait_for_function(IDLE)


@pytest.mark.parametrize("name", TALKS)
def test_a_lessons_slides_fit_and_its_controls_work(lesson, name):
    faults = faults_of_deck(lesson)
    assert place(lesson)[0] >= 10

    lesson.keyboard.press("Escape")
    lesson.locator("[data-hanoi-steps]").evaluate_all(ASK_AGAIN)
    revealed = lesson.locator(".hanoi-prediction").evaluate_all(REVEAL_EVERY_PREDICTION)
    assert revealed and all(revealed)
    barriers = serious_barriers(lesson, ":is(.hanoi-view, .hanoi-verdict, .hanoi-still)")
    steppers = lesson.locator(".hanoi-player:has(.hanoi-bar:not([hidden]) select)")
    assert all(steppers.evaluate_all(STEP_EVERY_PLAYER))
    move_every_slider(lesson)
    assert lesson.locator(TROUBLE).count() == 0
    assert lesson.locator(ERROR).count() == errors_shown_on_purpose(name)
    assert (faults, barriers) == ({}, [])
