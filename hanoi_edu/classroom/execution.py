"""Runs notebooks in the Python that we were started from, and names a cell that fails."""

import os
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from pathlib import Path
from threading import Event

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from jupyter_core.utils import run_sync
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbconvert.filters.ansi import strip_ansi
from nbformat import NotebookNode

from hanoi_edu.classroom.copies import name_of_cell

SECONDS_FOR_A_CELL = 180
KERNELS_AT_ONCE = min(os.cpu_count() or 1, 4)


def run_all(notebooks: dict[Path, NotebookNode], environment: dict[str, str], at_once: int) -> None:
    """Run each notebook in a fresh kernel, in its own folder. A failure or Ctrl+C stops all."""
    clients = {path: client_for(notebook) for path, notebook in notebooks.items()}
    stopping = Event()

    def work(number: int, path: Path) -> None:
        if not stopping.is_set():
            print(f"Running {path.name} ({number} of {len(notebooks)})", flush=True)
            if any(cell.cell_type == "code" for cell in notebooks[path].cells):
                _execute(clients[path], path, environment, stopping)

    # In the main thread, nbclient would take Ctrl+C for itself and report a dead kernel.
    with ThreadPoolExecutor(at_once) as pool:
        try:
            for job in as_completed([pool.submit(work, *job) for job in enumerate(notebooks, 1)]):
                job.result()
        finally:
            stopping.set()
            for client in clients.values():
                if client.code_cells_executed and (kernel := client.km) and kernel.provisioner:
                    run_sync(kernel.provisioner.kill)()


def client_for(notebook: NotebookNode) -> NotebookClient:
    """Make the client that runs a notebook in a kernel of its own."""
    # With no folder to look for kernels in, Jupyter uses the running Python.
    return NotebookClient(
        notebook,
        km=AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[])),
        timeout=SECONDS_FOR_A_CELL,
        extra_arguments=["--IPKernelApp.log_level=ERROR"],
        record_timing=False,
        coalesce_streams=True,
        store_widget_state=False,
        shutdown_kernel="immediate",
    )


def _execute(client: NotebookClient, path: Path, environment: dict[str, str], stop: Event) -> None:
    """Run the client's notebook. Raise a ValueError that names the cell, if one fails."""
    place = 0

    def on_cell_start(cell: NotebookNode, cell_index: int) -> None:
        nonlocal place
        place = cell_index
        if stop.is_set():
            raise CancelledError

    client.on_cell_start = on_cell_start
    try:
        client.execute(cwd=str(path.parent), env=os.environ | environment, cleanup_kc=True)
        return
    except CellExecutionError as error:
        # When it is the showing of a result that fails, only the output knows why.
        shown = [each for each in client.nb.cells[place].outputs if each.output_type == "error"]
        failure = shown[0] if shown else error
        cause = strip_ansi(f"{failure.ename}: {failure.evalue}")
    except CellTimeoutError:
        cause = f"it was still running after {SECONDS_FOR_A_CELL} seconds."
    except DeadKernelError:
        cause = "the kernel died."
    raise ValueError(f"{name_of_cell(client.nb, path.name, place)} failed: {cause}")
