"""Gets the server's token to the browser without putting it in the list of processes."""

import os
import platform
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

SNAPS = Path("/snap/bin")
SNAP_BROWSERS = ("firefox", "chromium", "brave", "opera", "vivaldi")


@contextmanager
def token_kept_private() -> Iterator[list[str]]:
    """Give the options with which JupyterLab can pass its token to this machine's browser.

    Jupyter hands over its token in a file in a hidden folder. A browser under WSL runs in Windows
    and cannot open that file, and a snap can open it only in a folder that is not hidden.
    """
    if "microsoft" in platform.release().lower():
        print("Open the http:// address below in your browser.", flush=True)
        yield ["--ServerApp.open_browser=False"]
    elif any((SNAPS / name).exists() for name in SNAP_BROWSERS):
        with TemporaryDirectory(prefix="hanoi-edu-running-", dir=Path.home()) as private:
            os.environ.setdefault("JUPYTER_RUNTIME_DIR", private)
            yield []
    else:
        yield []
