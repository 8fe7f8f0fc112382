"""Fetches Python for the browser: Pyodide with npm, and the wheels that the kernel needs with pip.

The user's own mirrors apply to both. What they fetch is kept in the user's cache folder.
"""

import json
import shutil
import subprocess
import sys
import tarfile
import zlib
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

LOCK = "pyodide-lock.json"  # Pyodide's list of packages, with the address of each
PYODIDE_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", LOCK]
KERNEL_NEEDS = ["ipython", "micropip"]
# At the versions installed here, since a widget's Python must match its JupyterLab extension.
COURSE_NEEDS = "anywidget comm ipywidgets lazy-loader psygnal typing-extensions".split()


def fetch() -> Path:
    """Return a folder that holds Pyodide and the wheels, and fetch them the first time."""
    try:
        from jupyterlite_pyodide_kernel import constants
        from platformdirs import user_cache_path
    except ImportError:
        raise ValueError(
            '--live needs the extra "web": install hanoi-edu again, as in pip install ".[web]".'
        ) from None
    npm = shutil.which("npm")
    if npm is None or shutil.which("node") is None:
        raise ValueError("--live needs Node.js and its npm on PATH. Install them, and try again.")
    pins = [f"{name}=={version(name)}" for name in COURSE_NEEDS]
    name = f"pyodide-{constants.PYODIDE_VERSION}-{zlib.crc32(' '.join(pins).encode()):x}"
    cached = user_cache_path("hanoi-edu", ensure_exists=True) / name
    if not cached.exists():
        print("Fetching Python for the browser, with npm and pip", flush=True)
        with TemporaryDirectory(dir=cached.parent) as work:
            folder = _fetch_pyodide(npm, constants.PYODIDE_VERSION, Path(work))
            lock = json.loads((folder / LOCK).read_bytes())
            pins += _pins(KERNEL_NEEDS, lock["packages"])
            options = ["--no-deps", "--only-binary=:all:", "--platform=any", f"--dest={folder}"]
            options.append(f"--python-version={constants.PYODIDE_PYTHON_VERSION}")
            pip = [sys.executable, "-m", "pip", "--disable-pip-version-check", "download"]
            run_tool([*pip, *options, *pins], "pip could not fetch the wheels for --live")
            folder.rename(cached)
    return cached


def _fetch_pyodide(npm: str, release: str, work: Path) -> Path:
    pack = [npm, "pack", f"pyodide@{release}", "--loglevel=error", f"--pack-destination={work}"]
    run_tool(pack, "npm could not fetch Pyodide for --live")
    with tarfile.open(work / f"pyodide-{release}.tgz") as archive:
        for name in PYODIDE_FILES:
            archive.extract(f"package/{name}", work, filter="data")
    return work / "package"


def _pins(names: list[str], packages: dict[str, Any]) -> list[str]:
    """Pin these packages, and all that they depend on, at Pyodide's own versions."""
    pins = []
    for name in names:
        package = packages[name.replace("_", "-")]
        pins += [f"{name}=={package['version']}", *_pins(package["depends"], packages)]
    return pins


def run_tool(command: list[str], failure: str, folder: Path | None = None) -> None:
    """Run a program quietly. If it fails, raise a ValueError that quotes its first error."""
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        lines = done.stderr.strip().splitlines() or [f"exit status {done.returncode}"]
        reason = next((line for line in lines if "error" in line.lower()), lines[-1])
        raise ValueError(f"{failure} ({reason.strip()[:200]}).")
