"""Builds the live site: JupyterLite, with the lessons and this package, as static files."""

import json
import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from jupyter_core.paths import jupyter_path
from nbformat import NotebookNode

from hanoi_edu.classroom.copies import edition_of, files_used, write_missing
from hanoi_edu.classroom.live.packages import install_python
from hanoi_edu.classroom.live.runtime import run_tool
from hanoi_edu.widgets.cell_output import keep_stills_once

HERE = Path(__file__).parent
LAB = HERE.parent / "lab"
MARK = "written-by-hanoi-edu.txt"  # in a site that a later export may replace
PUBLISHED = "hanoi_edu_published"  # a key in a lesson's metadata, which work.js reads
KERNEL = "@jupyterlite/pyodide-kernel-extension"
EXTENSIONS = [KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget"]


def is_live_site(folder: Path) -> bool:
    """Whether an export wrote this folder, and so may replace it."""
    return (folder / MARK).is_file()


def write_live_site(site: Path, runtime: Path, lessons: dict[Path, NotebookNode]) -> None:
    """Build the site from lessons that have been run, and only then put it in its place."""
    print("Building the live site", flush=True)
    with TemporaryDirectory() as name:
        work = Path(name)
        _add_lessons(lessons, work / "files")
        kernel = install_python(runtime, _extension(KERNEL), work / "python")
        _write_json(work / "jupyter-lite.json", {"jupyter-config-data": _page_options(kernel)})
        _write_json(work / "jupyter_lite_config.json", {"LiteBuildConfig": _build_options()})
        command = [sys.executable, "-m", "jupyterlite_core", "build"]
        run_tool(command, "JupyterLite could not build the site", work)
        (work / "python").rename(work / "site" / "python")
        shutil.copytree(HERE / "static", work / "site" / "hanoi-edu")
        (work / "site" / MARK).write_text("hanoi-edu export may replace all of this folder.\n")
        draft = site.with_name(f".{site.name}.{os.getpid()}.part")
        try:
            shutil.copytree(work / "site", draft)
            if is_live_site(site):
                shutil.rmtree(site)
            draft.rename(site)
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def _add_lessons(lessons: dict[Path, NotebookNode], folder: Path) -> None:
    """Store each lesson with its stills, beside the files that it uses."""
    folder.mkdir()
    for path, lesson in lessons.items():
        lesson.metadata[PUBLISHED] = {"name": path.name, "edition": edition_of(lesson)}
        keep_stills_once(lesson)
        nbformat.write(lesson, folder / path.name)
        write_missing(folder, files_used(path.parent, [lesson]))


def _page_options(kernel: dict[str, Any]) -> dict[str, Any]:
    settings = json.loads((LAB / "settings" / "overrides.json").read_bytes())
    settings["@jupyterlab/notebook-extension:tracker"]["autoStartDefaultKernel"] = True
    settings["@jupyterlab/docmanager-extension:plugin"] = {"autosave": False}  # work.js saves.
    settings["@jupyter-notebook/notebook-extension:scroll-output"] = {"autoScrollOutputs": False}
    return {
        "appUrl": "./tree",
        "disabledExtensions": ["@jupyter-notebook/notebook-extension:tab-icon"],  # It has no files.
        "exposeAppInBrowser": True,
        "hanoiLiveUrl": "./hanoi-edu/live.js",
        "settingsOverrides": settings,
        "litePluginSettings": {f"{KERNEL}:kernel": kernel},
    }


def _build_options() -> dict[str, Any]:
    """Take only the extensions that the lessons need, whatever else is installed here."""
    extensions = [LAB / "student_extensions" / "hanoi-edu-lessons", *map(_extension, EXTENSIONS)]
    return {
        "output_dir": "site",
        "apps": ["notebooks", "tree", "edit"],
        "no_sourcemaps": True,
        "ignore_sys_prefix": True,
        "federated_extensions": [str(extension) for extension in extensions],
    }


def _extension(name: str) -> Path:
    return next(place for place in map(Path, jupyter_path("labextensions", name)) if place.is_dir())


def _write_json(path: Path, content: object) -> None:
    path.write_text(json.dumps(content), encoding="utf-8")
