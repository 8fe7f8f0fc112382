"""Writes the lessons as slides and reading pages that need neither Python nor a network."""

import os
import sys
from pathlib import Path

from hanoi_edu.classroom.copies import LESSONS, notebooks_in, read, write_whole
from hanoi_edu.classroom.export import execution
from hanoi_edu.classroom.export.cells import cell_html, passes_a_check
from hanoi_edu.classroom.export.pages import INDEX, Lesson, Site
from hanoi_edu.classroom.handouts import remove_answers
from hanoi_edu.classroom.plans import read_plan
from hanoi_edu.widgets.still_bundles import EXPORTING

STAMP = "<!-- Written by hanoi-edu export, which may replace this file. -->\n"
MOST_KERNELS = 4


def export(
    out: Path,
    source: Path | None = None,
    solutions: bool = True,
    plan: str | None = None,
    live: bool = False,
) -> None:
    """`out` does not change until every lesson has run, and then only in pages that we wrote."""
    folder = source or LESSONS
    notebooks = {path: read(path) for path in notebooks_in(folder)}
    if not notebooks:
        raise ValueError(f"There is no notebook in {folder}.")
    lessons = {path.name: Lesson(path, notebook) for path, notebook in notebooks.items()}
    site = Site(lessons, read_plan(plan, folder) if plan else [])
    _check_names(site.names(), out)
    out.mkdir(parents=True, exist_ok=True)
    # An instructor's notebook may read a file that the one before it writes. Ours never do.
    at_once = 1 if source else min(os.cpu_count() or 1, MOST_KERNELS)
    execution.run_all(notebooks, {EXPORTING: "1"}, at_once)
    for lesson in lessons.values():
        _warn_about(lesson, solutions)
        if not solutions:
            remove_answers(lesson.notebook)
    write_whole({out / name: page + STAMP for name, page in site.pages().items()})
    if not solutions:
        _remove_earlier_pages(site.names(), out)
    print(f"Done. Open {out / INDEX}")


def _is_ours(page: Path) -> bool:
    return page.is_file() and page.read_text("utf-8", "replace").endswith(STAMP)


def _check_names(names: list[str], out: Path) -> None:
    folded = [name.casefold() for name in names]  # Windows and macOS ignore capitals.
    for name in names:
        if folded.count(name.casefold()) > 1:
            raise ValueError(f"Two pages would be called {name}. Rename that notebook.")
        if (out / name).exists() and not _is_ours(out / name):
            raise FileExistsError(
                f"{out / name} is not from an earlier export. Move it, or choose another folder."
            )


def _warn_about(lesson: Lesson, solutions: bool) -> None:
    for place, cell in enumerate(lesson.notebook.cells):
        _, missing = cell_html(cell, lesson.path.parent)
        faults = [f"shows {image}, which is no attachment or image file here" for image in missing]
        if not solutions and passes_a_check(cell):
            faults.append("holds an answer that passes its check, and the pages show it")
        for fault in faults:
            where = execution.name_of_cell(lesson.notebook, lesson.path, place)
            print(f"Warning: {where} {fault}.", file=sys.stderr)


def _remove_earlier_pages(names: list[str], out: Path) -> None:
    just_written = [out / name for name in names]
    for page in sorted(out.glob("*.html")):
        if _is_ours(page) and not any(page.samefile(new) for new in just_written):
            page.unlink()
            print(f"Removed {page.name}: it was from an earlier export, and may hold solutions.")
