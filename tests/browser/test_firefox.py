"""One short visit in Firefox: a live player, a prediction and an exported deck."""

import shutil

import pytest
from driver import IDLE, TOKEN
from selenium import webdriver
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait
from talks import code, prose, write_lesson

from hanoi_edu.cli import main

pytestmark = pytest.mark.slow
CELLS = [
    prose("# In Firefox"),
    code("from hanoi_edu import predict, watch", "skip"),
    code("def total(n):\n    return n and n + total(n - 1)\n\n\nwatch(total, 3)"),
    code('predict("What is `total(3)`?", lambda: total(3), answer=6, wrong={3: "Add them all."})'),
]


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def until(self, script):
        return WebDriverWait(self.driver, 60).until(
            lambda it: it.execute_script(f"return {script}")
        )

    def find(self, selector):
        return self.until(f"document.querySelector({selector!r})")

    def press(self, *keys):
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()

    def answer_wrongly(self):
        assert not self.find(".hanoi-outcome").is_displayed()
        self.find(".hanoi-prediction .hanoi-choices button").click()
        assert "Add them all." in self.find(".hanoi-prediction[data-revealed]").text
        assert "6" in self.find(".hanoi-outcome").text


@pytest.fixture
def firefox(unavailable):
    program, geckodriver = shutil.which("firefox"), shutil.which("geckodriver")
    if not (program and geckodriver):
        unavailable("This test needs firefox and geckodriver on PATH.")
    options = webdriver.FirefoxOptions()
    for argument in ("--headless", "--width=1280", "--height=1100"):
        options.add_argument(argument)
    service = webdriver.FirefoxService(geckodriver)
    with webdriver.Firefox(options, service) as driver:
        yield Firefox(driver)


def test_a_live_player_a_prediction_and_an_exported_deck(firefox, lab, folder, tmp_path):
    write_lesson(folder / "firefox" / "lesson.ipynb", *CELLS)
    firefox.driver.get(f"{lab}lab/tree/firefox/lesson.ipynb?token={TOKEN}&reset")
    firefox.until(f"window.jupyterapp && {IDLE} && !document.querySelector('#jupyterlab-splash')")
    firefox.driver.execute_script("jupyterapp.commands.execute('notebook:run-all-cells')")
    firefox.find(".hanoi-question")
    firefox.find(".hanoi-stage svg")
    firefox.find(".hanoi-window").send_keys(Keys.ARROW_RIGHT)
    firefox.find(".hanoi-player[data-step='1']")
    firefox.press(Keys.END)
    firefox.until(
        "document.querySelector('.hanoi-stage').textContent.includes('Finished: 4 calls')"
    )
    firefox.answer_wrongly()

    assert main(["export", str(tmp_path), "--from", str(folder / "firefox")]) == 0
    firefox.driver.get((tmp_path / "lesson.slides.html").as_uri())
    firefox.find("body[data-ready]")
    firefox.press(Keys.PAGE_DOWN, Keys.PAGE_DOWN)
    assert firefox.find(".hanoi-on-slide .hanoi-player[data-step='1']").is_displayed()
    firefox.press(".")
    firefox.answer_wrongly()
    assert firefox.find(".hanoi-footer").text == "3 / 3"
