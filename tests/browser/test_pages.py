"""The whole course, exported once: each reading page and each deck is visited once."""

import io

import pypdf
import pytest
from driver import LESSON_NAMES
from playwright.sync_api import expect
from talks import (
    REVEAL,
    SETTLED,
    faults_of_deck,
    open_exported,
    place,
    require_axe,
    serious_barriers,
)

from hanoi_edu.cli import main

pytestmark = pytest.mark.slow  # test_slides.py and test_player.py try smaller exports.
TALKS = [name for name in LESSON_NAMES if name != "practice"]
PHONE, A4 = {"width": 360, "height": 700}, {"width": 680, "height": 1000}
TOO_WIDE = "document.documentElement.scrollWidth > document.documentElement.clientWidth"
WIDE_SLIDES = f"""() => {{
  const counter = document.querySelector('.hanoi-footer'), wide = [];
  for (;;) {{
    ({REVEAL})();
    if ({TOO_WIDE}) wide.push(counter.textContent);
    if (counter.dataset.last === 'true') return wide;
    document.querySelector('[aria-label="Skip the rest of this run"]').click();
  }}
}}"""
CUT = """() => [...document.querySelectorAll('pre, .hanoi-window')]
  .filter(node => node.scrollWidth > node.clientWidth + 1)
  .map(node => node.ariaLabel ?? node.textContent)"""
# The pictures whose ordinary text, drawn at 18 units, is shown at under 10 pixels.
TINY = """() => [...document.querySelectorAll('.hanoi-stage svg, .hanoi-still')]
.flatMap(picture => {
  const source = picture.closest('picture')?.querySelector('source');
  const drawn = picture.viewBox?.baseVal.width ?? (source ?? picture).getAttribute('width');
  const size = 18 * picture.getBoundingClientRect().width / drawn;
  return size && size < 10 ? [picture.alt ?? picture.parentNode.ariaLabel] : [];
})"""
# The lines of code whose wrapped part starts to the left of their first word.
LOST_INDENTATION = """() => [...document.querySelectorAll('.highlight .line')].filter(line => {
  const boxes = [...line.children].filter(word => word.textContent.trim())
    .flatMap(word => [...word.getClientRects()]);
  return boxes.some(box => box.left < boxes[0].left - 1);
}).map(line => line.textContent)"""
# Takes each slider to its far end, and gives those whose view has no picture for that value.
DEAD_SLIDERS = """async () => {
  const views = [...document.querySelectorAll('.hanoi-sliders:has(input)')].map(row => {
    const slider = row.querySelector('input'), stage = row.parentNode.querySelector('.hanoi-stage');
    const drawn = new Promise(done => {
      new MutationObserver(done).observe(stage, { childList: true, subtree: true });
    });
    slider.value = slider.value === slider.max ? slider.min : slider.max;
    slider.dispatchEvent(new Event('input'));
    const excuse = row.querySelector('[role=status]').textContent;
    return excuse ? row.closest('.cell').querySelector('pre').textContent : drawn.then(() => '');
  });
  return (await Promise.all(views)).filter(Boolean);
}"""
FOLDED = """() => [...document.querySelectorAll('.cell > details')].map(block => {
  const inside = block.querySelector('p, pre'), closed = inside.checkVisibility();
  block.querySelector('summary').click();
  return [closed, inside.checkVisibility()];
})"""

NOTE_PRINTED_SHAPES = """() => addEventListener('beforeprint', () => {
  window.printedShapes = [...document.querySelectorAll('.hanoi-stage svg')]
    .map(({ viewBox }) => viewBox.baseVal.height / viewBox.baseVal.width);
})"""


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory, unavailable):
    require_axe(unavailable)
    out = tmp_path_factory.mktemp("site")
    assert main(["export", str(out)]) == 0
    return out


@pytest.fixture
def visit(page, site):
    """Opens a page, which must be small, ask for no other file, and complain of nothing."""
    asked, complaints = [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(error.message))

    def visit(name):
        assert (site / f"{name}.html").stat().st_size < 5_000_000
        open_exported(page, site, name)

    yield visit
    assert len([url for url in asked if not url.startswith(("data:", "blob:"))]) == 1
    assert complaints == []


def assert_prints_well_from_a_phone(page):
    page.evaluate(NOTE_PRINTED_SHAPES)
    sheets = pypdf.PdfReader(io.BytesIO(page.pdf(format="A4"))).pages
    assert 0 < max(page.evaluate("printedShapes")) < 1  # Each picture is wider than it is tall.
    texts = [sheet.extract_text() for sheet in sheets]
    assert min(map(len, texts[:-1])) > 300  # No sheet is nearly blank.
    assert "def hanoi(" in "".join(texts)
    expect(page.locator(".hanoi-player:not(.hanoi-narrow)")).to_have_count(0)


@pytest.mark.parametrize("name", LESSON_NAMES)
def test_a_page_stands_alone_and_fits_a_phone_and_paper(page, visit, name):
    visit(name)
    text = page.locator("main").inner_text()
    assert not [words for words in ("$", "Run All", "game above") if words in text]
    assert {tuple(block) for block in page.evaluate(FOLDED)} == {(False, True)}
    page.locator(".hanoi-question[data-hanoi-steps] .hanoi-show-me").evaluate_all(
        "buttons => buttons.forEach(button => button.click())"
    )
    assert serious_barriers(page) == []
    assert page.evaluate(DEAD_SLIDERS) == []
    if name == "02_recursion":
        expect(page.locator(".printed", has_text="RecursionError")).to_contain_text("endless(n=3)")
    if name.startswith(("01", "07")):
        needy = page.locator(".hanoi-sliders", has_text="This needs Python").first.locator("..")
        expect(needy.locator("svg")).to_be_visible()
    page.set_viewport_size(PHONE)
    expect(page.locator(".hanoi-player:not(.hanoi-narrow)")).to_have_count(0)
    page.evaluate(SETTLED)
    assert not page.evaluate(TOO_WIDE)
    assert page.evaluate(CUT) == page.evaluate(TINY) == page.evaluate(LOST_INDENTATION) == []
    if name == "03_solving_hanoi":
        assert_prints_well_from_a_phone(page)
    page.set_viewport_size(A4)
    page.emulate_media(media="print")
    assert page.evaluate(CUT) == []


@pytest.mark.parametrize("name", TALKS)
def test_every_slide_fits_a_hall_a_phone_and_a_sheet_of_paper(page, visit, name):
    visit(f"{name}.slides")
    assert faults_of_deck(page) == {}
    slides = place(page)[0] + 1
    assert slides > 10
    if name == "03_solving_hanoi":  # Every deck has the same controls and the same sheets.
        assert serious_barriers(page) == []
        assert page.pdf(prefer_css_page_size=True).count(b"/Type /Page\n") == slides
    page.set_viewport_size(PHONE)
    page.keyboard.press("Home")
    assert page.evaluate(WIDE_SLIDES) == []


def test_the_index_leads_to_pages_with_mathematics_and_players(page, site):
    page.goto((site / "index.html").as_uri())
    assert page.get_by_role("link").count() == len(LESSON_NAMES) + len(TALKS)
    assert serious_barriers(page) == []
    page.get_by_role("link", name="3. Solving Hanoi", exact=True).click()
    expect(page.locator("math").first).to_be_visible()
    page.locator("body[data-ready]").wait_for()
    for button in page.locator(".hanoi-question[data-hanoi-steps] .hanoi-show-me").all():
        button.click()
    player = page.locator(".hanoi-player", has_text="starts with hanoi(3").first
    player.locator(".hanoi-window").press("End")
    expect(page.locator(".hanoi-stage", has_text="Finished: 7 calls")).to_be_visible()
