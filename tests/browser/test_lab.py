"""The lessons in real JupyterLab, and in Notebook 7."""

import re
import socket

import pytest
from driver import ERROR, PANEL, TOKEN, TROUBLE, open_notebook, run_all, serve
from playwright.sync_api import expect

from hanoi_edu.cli import main


@pytest.mark.slow
def test_the_practice_opens_folded_and_runs_without_an_error(laptop, lab):
    open_notebook(laptop, lab, "practice.ipynb")
    expect(laptop.locator(".jp-RenderedMarkdown details p").first).to_be_attached()
    assert laptop.locator("details :is(p, pre, img):visible").count() == 0
    run_all(laptop)
    assert laptop.locator(".hanoi-verdict").count() >= 40
    assert laptop.locator(TROUBLE).count() == laptop.locator(ERROR).count() == 0


def scroll_to(page, words):
    """The first code cell with these words. Jupyter draws only the cells near the window."""
    index = page.evaluate(
        f"""async words => {{
            const notebook = {PANEL}.content;
            const index = notebook.widgets.findIndex(({{model}}) =>
                model.type === 'code' && model.sharedModel.source.includes(words));
            await notebook.scrollToItem(index);
            return index;
        }}""",
        words,
    )
    return page.locator(f".jp-CodeCell[data-windowed-list-index='{index}']")


@pytest.mark.slow
@pytest.mark.parametrize("route, module", [("lab/tree", "jupyterlab"), ("notebooks", "notebook")])
def test_plain_jupyterlab_and_notebook_7(laptop, tmp_path, route, module):
    folder = tmp_path / "mine"
    assert main(["copy", str(folder)]) == 0
    with serve(folder, tmp_path, [module]) as url:
        open_notebook(laptop, url, "01_the_puzzle.ipynb", route)
        scroll_to(laptop, "check(").locator(".cm-content").fill("moves = AB AC BC")
        run_all(laptop)
        last = f"{PANEL}.content.widgets.findLast(({{model}}) => model.type === 'code')"
        laptop.wait_for_function(f"{last}.model.executionCount")  # The command ends at the error.
        assert laptop.locator(".hanoi-run-bar").count() == 0

        game = scroll_to(laptop, "play(")
        board = game.locator(".hanoi-window")
        game.get_by_role("slider", name="Disks").press("ArrowRight")
        expect(board).to_have_accessible_name(re.compile("A: 4"))
        game.get_by_role("button", name="Peg A").click()
        laptop.keyboard.press("b")
        expect(game).to_contain_text("Disk 1 went from A to B")
        laptop.keyboard.press("Control+Enter")
        expect(board).to_have_accessible_name(re.compile("A: 3"))

        prediction = scroll_to(laptop, "predict(")
        expect(prediction.locator(".hanoi-outcome")).to_be_hidden()
        prediction.get_by_role("button", name="Just show me").first.press("Enter")
        expect(prediction.get_by_role("status").first).to_contain_text("The answer is")

        player = scroll_to(laptop, "explore(draw_moves")
        for show_me in player.get_by_role("button", name="Just show me").all():
            show_me.click()
        player.get_by_role("button", name="Next", exact=True).click()
        laptop.keyboard.press("ArrowRight")
        expect(player.locator(".hanoi-player")).to_have_attribute("data-step", "2")
        assert laptop.locator(TROUBLE).count() == 0


def test_a_port_in_use_is_passed_over(page, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with serve(tmp_path / "mine", tmp_path, port=port) as url:
            assert f":{port}/" not in url
            assert page.request.get(f"{url}api/contents/01_the_puzzle.ipynb?token={TOKEN}").ok
