"""Runs lessons in the Python that we were started from, and names a cell that fails."""

import asyncio
import os
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbconvert.filters.ansi import strip_ansi
from nbformat import NotebookNode

SECONDS_FOR_A_CELL = 180


def name_of_cell(notebook: NotebookNode, path: Path, place: int) -> str:
    first_line = notebook.cells[place].source.strip().partition("\n")[0]
    return f"{path.name}, cell {place + 1} ({first_line[:60]})"


def run(notebook: NotebookNode, path: Path, environment: dict[str, str] | None = None) -> None:
    run_all({path: notebook}, environment or {}, at_once=1)


def run_all(notebooks: dict[Path, NotebookNode], environment: dict[str, str], at_once: int) -> None:
    """Run each notebook in a fresh kernel, in its own folder. The first failure stops them all."""
    waiting = list(notebooks)

    async def work() -> None:
        while waiting:
            path = waiting.pop(0)
            number = len(notebooks) - len(waiting)
            print(f"Running {path.name} ({number} of {len(notebooks)})", flush=True)
            if any(cell.cell_type == "code" for cell in notebooks[path].cells):
                await _run_one(notebooks[path], path, environment)

    async def share_the_work() -> None:
        try:
            async with asyncio.TaskGroup() as workers:
                for _ in range(at_once):
                    workers.create_task(work())
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None

    _finish(share_the_work())


def _finish(job: Coroutine[None, None, None]) -> None:
    """In a thread of its own, since the caller's may have a loop already. Ctrl+C cancels it."""
    # A kernel's sockets need this kind of loop, which is not the default on Windows.
    loop = asyncio.SelectorEventLoop()
    task = loop.create_task(job)

    def run_loop() -> None:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(asyncio.wait_for(task, timeout=None))

    with ThreadPoolExecutor(1) as thread:
        try:
            thread.submit(run_loop).result()
        except KeyboardInterrupt:
            loop.call_soon_threadsafe(task.cancel)
            raise


async def _run_one(notebook: NotebookNode, path: Path, environment: dict[str, str]) -> None:
    # With no folder to look for kernels in, Jupyter uses the running Python.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        notebook,
        km=kernel,
        timeout=SECONDS_FOR_A_CELL,
        extra_arguments=["--IPKernelApp.log_level=ERROR"],
        record_timing=False,
        coalesce_streams=True,
    )
    try:
        await client.async_start_new_kernel(cwd=str(path.parent), env=os.environ | environment)
        await client.async_start_new_kernel_client()
        for place in range(len(notebook.cells)):
            await _run_cell(client, path, place)
    finally:
        if client.kc:
            client.kc.stop_channels()
        if kernel.has_kernel:
            await kernel.shutdown_kernel(now=True)


async def _run_cell(client: NotebookClient, path: Path, place: int) -> None:
    cell = client.nb.cells[place]
    try:
        await client.async_execute_cell(cell, place, client.code_cells_executed + 1)
        return
    except CellExecutionError as error:
        # When it is the showing of a result that fails, only the output knows why.
        shown = [output for output in cell.outputs if output.output_type == "error"]
        failure = shown[0] if shown else error
        cause = strip_ansi(f"{failure.ename}: {failure.evalue}")
    except CellTimeoutError:
        cause = f"it was still running after {SECONDS_FOR_A_CELL} seconds."
    except DeadKernelError:
        task = asyncio.current_task()
        if task and task.cancelling():
            raise asyncio.CancelledError from None
        cause = "the kernel died."
    raise ValueError(f"{name_of_cell(client.nb, path, place)} failed: {cause}")
