"""Starts the real hanoi-edu command and drives its JupyterLab in Chromium.

The tests and the benchmark share it.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import matplotlib
import nbformat
from playwright.sync_api import sync_playwright

from hanoi_edu.classroom.copies import LESSONS, notebooks_in

LESSON_NAMES = [path.stem for path in notebooks_in(LESSONS)]
TOKEN = "hanoi-test"
PANEL = "jupyterapp.shell.currentWidget"
IDLE = f"{PANEL}?.sessionContext?.session?.kernel?.status === 'idle'"
ERROR = "[data-mime-type='application/vnd.jupyter.stderr']"
TROUBLE = (
    "text=/Error displaying widget|model not found|Javascript Error|The picture has not changed/"
)
SMALLEST_TEXT = """stage => Math.min(...[...stage.querySelectorAll('text')].map(text =>
    parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a))"""
LAPTOP = {"width": 1366, "height": 768}


def find_chromium():
    return shutil.which("chromium") or shutil.which("chromium-browser")


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium())


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serve(folder, home, command=("hanoi_edu", "lab"), port=None):
    """Yields the server's address. `home` stands in for the user's home folder."""
    home = Path(home)
    environment = {
        key: value for key, value in os.environ.items() if not key.startswith(("JUPYTER", "XDG_"))
    }
    environment |= {
        "HOME": str(home),
        "USERPROFILE": str(home),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "MPLCONFIGDIR": matplotlib.get_cachedir(),  # A new home would list the fonts again.
    }
    options = ["--no-browser", "--allow-root", "--expose-app-in-browser", "--ip=127.0.0.1"]
    options += [f"--port={port or free_port()}", f"--IdentityProvider.token={TOKEN}"]
    # These two search the machine and the network, which only makes a start slower.
    options += ["--LanguageServerManager.autodetect=False", "--LabApp.extension_manager=readonly"]
    with open(home / "server.log", "w") as log:
        arguments = [sys.executable, "-m", *command, str(folder), *options]
        server = subprocess.Popen(
            arguments, env=environment, stdout=log, stderr=log, stdin=subprocess.DEVNULL
        )
    try:
        record = home / "runtime" / f"jpserver-{server.pid}.json"
        for _ in range(600):
            if server.poll() is not None or (record.exists() and record.stat().st_size):
                break
            time.sleep(0.1)
        assert record.exists(), (home / "server.log").read_text()
        yield json.loads(record.read_text())["url"]
    finally:
        server.terminate()
        server.wait(30)


def write_notebook(path, *sources, slide_type="-"):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    cells = [
        nbformat.v4.new_code_cell(source, metadata={"slideshow": {"slide_type": slide_type}})
        for source in sources
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)


def open_notebook(page, url, name, route="lab/tree"):
    page.goto(f"{url}{route}/{name}?token={TOKEN}&reset")
    page.wait_for_function(
        f"window.jupyterapp && {PANEL}?.context?.path === {json.dumps(name)} && {IDLE}"
    )
    page.locator("#jupyterlab-splash").wait_for(state="detached")


def command(page, name, **arguments):
    page.evaluate("async call => { await jupyterapp.commands.execute(...call) }", [name, arguments])


def wait_for_players(page):
    page.wait_for_function(
        """() => {
            const all = selector => [...document.querySelectorAll(selector)];
            const isDrawn = view => view.querySelector('.hanoi-stage svg, .hanoi-question');
            return all('.hanoi-view').every(isDrawn)
                && !all('.jp-OutputArea').some(area => /^Loading widget/.test(area.textContent));
        }"""
    )


def run_all(page):
    command(page, "notebook:run-all-cells")
    page.wait_for_function(IDLE)
    wait_for_players(page)


def cell_holding(page, words):
    """Find a code cell by its words. It is fixed by its place, so an edit does not lose it."""
    index = page.evaluate(
        f"""words => {PANEL}.content.widgets.findIndex(({{model}}) =>
            model.type === 'code' && model.sharedModel.source.includes(words))""",
        words,
    )
    assert index >= 0
    return page.locator(".jp-Cell").nth(index)


def run_cell(page, index):
    page.evaluate(f"{PANEL}.content.activeCellIndex = {index}")
    command(page, "notebook:run-cell")


def in_kernel(page, code):
    """What the code prints in the notebook's kernel."""
    return page.evaluate(
        f"""async code => {{
            const kernel = {PANEL}.sessionContext.session.kernel;
            const future = kernel.requestExecute({{code, store_history: false}});
            let text = '';
            future.onIOPub = ({{content}}) => {{ text += content.text ?? content.evalue ?? '' }};
            await future.done;
            return text.trim();
        }}""",
        code,
    )


def stop_kernel(page):
    page.evaluate(
        """async () => {
            await window.jupyterapp?.serviceManager.sessions.shutdownAll().catch(() => {});
        }"""
    )
