"""Fits JupyterLite's kernel to the lessons. This runs only in the browser, as the kernel starts."""

import asyncio
import math
import sys
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from typing import Any

import pyodide_js
from IPython.core.getipython import get_ipython
from IPython.display import clear_output, display
from pyodide_kernel import stdout_stream
from pyodide_kernel.display import LiteStream

CHART_LIBRARIES = ("matplotlib", "numpy", "PIL")
SECONDS_TO_FETCH = 60
NO_CHART_TYPE = "application/vnd.hanoi-edu.no-chart+json"  # live.js adds the stored picture.
NO_CHART = (
    "This picture needs matplotlib, which could not be fetched from the internet. "
    "The rest of the lesson works without it. To try again, reload the page."
)
WRITES_AT_ONCE, MOST_MESSAGES, MOST_CHARACTERS = 200, 250, 100_000  # for each cell
TOO_MUCH = "\n... This cell prints too much for a web page, so the rest is not shown.\n"


class Printer:
    """Gathers what a cell prints into few messages, so that a loop cannot freeze the page."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.held: list[str] = []
        self.messages = self.characters = 0

    def write(self, text: str) -> None:
        if self.characters <= MOST_CHARACTERS:
            self.held.append(text[:MOST_CHARACTERS])
            self.characters += len(text)
            if self.characters > MOST_CHARACTERS:
                self.held.append(TOO_MUCH)
            self.flush(WRITES_AT_ONCE)

    def flush(self, most: float = MOST_MESSAGES) -> None:
        if self.held and self.messages < most:
            LiteStream.write(stdout_stream, "".join(self.held))
            self.held.clear()
            self.messages += 1


async def run(code: str) -> dict[str, Any]:
    """Run a cell. If it turns out to need matplotlib, fetch that and run the cell again."""
    reply = await _run_once(code)
    if reply["status"] == "error" and _is_for_a_chart(getattr(sys, "last_exc", None)):
        print("Fetching matplotlib, to draw this picture...")
        await asyncio.wait([_fetch_matplotlib()])
        clear_output()
        if find_spec("matplotlib") is None:
            cell = {"id": kernel.get_parent()["metadata"].get("cellId")}
            display({"text/markdown": f"*{NO_CHART}*", NO_CHART_TYPE: cell}, raw=True)
            return {"status": "ok"}
        reply = await _run_once(code)
    if reply["status"] == "error":
        # After a reply of "error", JupyterLite never answers the cells and sliders that wait.
        sys.stderr.write("\n".join(reply["traceback"]))
        reply["status"] = "aborted"
    return reply


async def _run_once(code: str) -> dict[str, Any]:
    reply: dict[str, Any] = await type(kernel).run(kernel, code)
    printer.flush(most=math.inf)
    printer.reset()
    return reply


def _is_for_a_chart(error: BaseException | None) -> bool:
    return isinstance(error, ModuleNotFoundError) and error.name in CHART_LIBRARIES


@cache
def _fetch_matplotlib() -> "asyncio.Future[None]":
    """Fetch it from Pyodide's own distribution, once: a blocked host may be slow to refuse."""

    async def fetch() -> None:
        with suppress(Exception):
            await asyncio.wait_for(pyodide_js.loadPackage("matplotlib"), SECONDS_TO_FETCH)

    return asyncio.ensure_future(fetch())


def _clear_output(wait: bool = False) -> None:
    printer.held.clear()  # Its messages still count, since a loop can clear for ever too.
    printer.characters = 0
    type(shell.display_pub).clear_output(shell.display_pub, wait)


shell: Any = get_ipython()
kernel, printer = shell.kernel, Printer()
kernel.run, shell.display_pub.clear_output = run, _clear_output
stdout_stream.write, stdout_stream.flush = printer.write, printer.flush
shell.Completer.use_jedi = False
# To look in the lesson's folder, Python must wait for the page. So it looks there last.
sys.path.sort(key=lambda folder: folder == "")
