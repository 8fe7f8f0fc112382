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
PACKED = (".py", ".pyi", ".js", ".css", ".json")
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
    """Zip this package for the browser, with its checks' solutions but without classroom/."""
    with ZipFile(path, "w") as archive:
        for file in sorted(PACKAGE.rglob("*")):
            if file.suffix in PACKED and HERE.parent not in file.parents:
                archive.write(file, file.relative_to(PACKAGE.parent))
        archive.write(HERE / "kernel.py", "hanoi_edu_kernel.py")
        # This runs among the student's names, so it must add none.
        archive.writestr(STARTUP, "__import__('hanoi_edu_kernel')")


def _list_in_lock(folder: Path) -> list[str]:
    """List the folder's packages for Pyodide, and return their names. Others come from its CDN."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL

    lock = json.loads((folder / LOCK).read_bytes())
    for package in lock["packages"].values():
        package["file_name"] = f"{PYODIDE_CDN_URL}/{package['file_name']}"
    # course.zip holds all the wheels now, so under their own names Pyodide gets nothing more.
    # So too for jedi, on which the kernel insists, and which would take seconds to load.
    ZipFile(folder / "empty.zip", "w").close()
    files = {"jedi": folder / "empty.zip"}
    for wheel in sorted(folder.glob("*.whl")):
        files[wheel.name.partition("-")[0].replace("_", "-")] = folder / "empty.zip"
        wheel.unlink()
    # A browser keeps a file for a while, so new content needs a new name.
    course = folder / "course.zip"
    files["hanoi-edu"] = course.rename(folder / f"course-{_checksum(course)[:8]}.zip")
    for name, file in files.items():
        lock["packages"][name] = {
            "name": name,
            "version": lock["packages"].get(name, {}).get("version", "0"),
            "file_name": file.name,
            "sha256": _checksum(file),
            "package_type": "package",
            "install_dir": "site",
            "depends": [],
            "imports": [],
        }
    (folder / LOCK).write_text(json.dumps(lock), encoding="utf-8")
    return list(files)


def _checksum(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()
