"""Lays out the live site's Python: Pyodide, the wheels and this package."""

import hashlib
import json
import shutil
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from hanoi_edu.classroom.live.runtime import LOCK, run_tool

HERE = Path(__file__).parent
PACKAGE = HERE.parents[1]
STARTUP = "hanoi_edu_startup.py"
IN_PYODIDE = """
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});
const pyodide = await (await import("./pyodide.mjs")).loadPyodide();
pyodide.mountNodeFS("/site", ".");
pyodide.runPython((await import("node:fs")).readFileSync(process.argv[1], "utf8"));
"""


def install_python(runtime: Path, kernel_extension: Path, folder: Path) -> dict[str, Any]:
    """Fill the site's folder `python`, and return the settings with which the kernel finds it."""
    shutil.copytree(runtime, folder)
    for wheel in (kernel_extension / "static" / "pypi").glob("*.whl"):
        if not wheel.name.startswith("widgetsnbextension"):
            shutil.copy(wheel, folder)
    _pack_course(folder / "course.zip")
    node = ["node", "--input-type=module", "--eval", IN_PYODIDE, str(HERE / "precompile.py")]
    run_tool(node, "Node.js could not run Pyodide", folder)
    # A browser keeps a file for a while, so new content needs a new name.
    (folder / "course.zip").rename(folder / f"course-{_checksum(folder / 'course.zip')[:8]}.zip")
    # The kernel insists on jedi, which takes seconds to load. IPython completes names without it.
    ZipFile(folder / "jedi-0.zip", "w").close()
    packages = _list_in_lock(folder)
    return {
        "pyodideUrl": "./python/pyodide.mjs",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {
            "lockFileURL": f"./python/{LOCK}?{_checksum(folder / LOCK)[:8]}",
            "packages": packages,
            "env": {"PYTHONSTARTUP": f"/lib/python3.14/site-packages/{STARTUP}"},
        },
    }


def _pack_course(path: Path) -> None:
    """Pack what a lesson can import from this package. Its notebooks and solutions stay behind."""
    with ZipFile(path, "w") as archive:
        for file in sorted(PACKAGE.rglob("*")):
            if (
                file.suffix in (".py", ".pyi", ".js", ".css", ".json")
                and HERE.parent not in file.parents
            ):
                archive.write(file, file.relative_to(PACKAGE.parent))
        archive.write(HERE / "kernel.py", "hanoi_edu_kernel.py")
        archive.writestr(
            STARTUP, "__import__('hanoi_edu_kernel')"
        )  # It runs in the student's names.


def _list_in_lock(folder: Path) -> list[str]:
    """List the folder's packages for Pyodide, and return their names. Others come from its CDN."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL

    lock = json.loads((folder / LOCK).read_bytes())
    for package in lock["packages"].values():
        package["file_name"] = f"{PYODIDE_CDN_URL}/{package['file_name']}"
    ours = {}
    for file in sorted([*folder.glob("*.whl"), *folder.glob("*-*.zip")]):
        name, version, *_ = file.stem.lower().split("-")
        name = name.replace("_", "-")
        ours[name] = {
            "name": name,
            "version": version,
            "file_name": file.name,
            "sha256": _checksum(file),
            "package_type": "package",
            "install_dir": "site",
            "depends": [],
            "imports": [],
        }
    lock["packages"] |= ours
    (folder / LOCK).write_text(json.dumps(lock), encoding="utf-8")
    return list(ours)


def _checksum(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()
