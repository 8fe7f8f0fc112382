"""Fits JupyterLite's kernel to the lessons. This runs only in the browser, as the kernel starts."""

import asyncio
import sys
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from typing import Any

import pyodide_js
from IPython.core.getipython import get_ipython
from IPython.display import clear_output, display
from pyodide_kernel.display import LiteStream

CHART_LIBRARIES = ("matplotlib", "numpy", "PIL")
SECONDS_TO_FETCH = 60
NO_CHART_TYPE = "application/vnd.hanoi-edu.no-chart+json"  # live.js adds the stored picture.
NO_CHART = (
    "This picture needs matplotlib, which could not be fetched from the internet. "
    "The rest of the lesson works without it. To try again, reload the page."
)
MOST_WRITES = 20_000  # by one cell. `print(a, b)` makes four.
TOO_MUCH = "\n... This cell prints too much for a web page, so the rest is not shown.\n"

shell = get_ipython()
kernel = shell.kernel
run_as_it_comes, write_to_page = kernel.run, LiteStream.write
writes = 0


async def run(code: str) -> dict[str, Any]:
    """Run a cell. If it turns out to need matplotlib, fetch that and run the cell again."""
    global writes
    writes = 0
    reply: dict[str, Any] = await run_as_it_comes(code)
    if reply["status"] == "error" and _is_for_a_chart(getattr(sys, "last_exc", None)):
        print("Fetching matplotlib, to draw this picture...")
        await asyncio.wait([_fetch_matplotlib()])
        clear_output()
        if find_spec("matplotlib") is None:
            cell = {"id": kernel.get_parent()["metadata"].get("cellId")}
            display({"text/markdown": f"*{NO_CHART}*", NO_CHART_TYPE: cell}, raw=True)
            return {"status": "ok"}
        reply = await run_as_it_comes(code)
    if reply["status"] == "error":
        # After a reply of "error", JupyterLite never answers the cells and sliders that wait.
        write_to_page(sys.stderr, "\n".join(reply["traceback"]))
        reply["status"] = "aborted"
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


def write(stream: object, text: str) -> None:
    """Pass on only so much, or an endless loop that prints would freeze the page, Stop and all."""
    global writes
    writes += 1
    if writes <= MOST_WRITES:
        write_to_page(stream, text if writes < MOST_WRITES else TOO_MUCH)


kernel.run, LiteStream.write = run, write
shell.Completer.use_jedi = False
