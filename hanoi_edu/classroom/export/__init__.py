"""Writes the lessons as slides and reading pages that need neither Python nor a network."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from hanoi_edu.classroom.copies import LESSONS, as_copy, notebooks_in, read, warn
from hanoi_edu.classroom.execution import KERNELS_AT_ONCE, run_all
from hanoi_edu.classroom.export.cells import cell_html
from hanoi_edu.classroom.export.pages import INDEX, LIVE, Lesson, Site
from hanoi_edu.classroom.handouts import possible_answers
from hanoi_edu.classroom.live import is_live_site, runtime, write_live_site
from hanoi_edu.classroom.plans import read_plan
from hanoi_edu.scene.files import write_whole
from hanoi_edu.widgets.still_bundles import EXPORTING

STAMP = "<!-- Written by hanoi-edu export, which may replace this file. -->\n"
NOT_OURS = "{} is not from an earlier export. Move it, or choose another folder."


def export(
    out: Path,
    source: Path | None = None,
    solutions: bool = True,
    plan: str | None = None,
    live: bool = False,
) -> None:
    """Run the lessons, and write their pages into `out`. With `live`, write the live site too.

    `out` does not change until every lesson has run, and then only in what an export wrote.
    """
    folder = source or LESSONS
    notebooks = {path: read(path) for path in notebooks_in(folder)}
    lessons = {path.name: Lesson(path, notebook) for path, notebook in notebooks.items()}
    site = Site(lessons, read_plan(plan, folder) if plan else [], live)
    _check_names(site.names(), out)
    if live and (out / LIVE).exists() and not is_live_site(out / LIVE):
        raise FileExistsError(NOT_OURS.format(out / LIVE))
    python = runtime.fetch() if live else None
    out.mkdir(parents=True, exist_ok=True)
    # An instructor's notebook may read a file that the one before it writes. Ours never do.
    run_all(notebooks, {EXPORTING: "1"}, at_once=1 if source else KERNELS_AT_ONCE)
    for name, lesson in lessons.items():
        as_copy(lesson.notebook, lessons, solutions, own=source is not None)
        warn(lesson.notebook, name, _missing_images(lesson))
        if not solutions:
            warn(lesson.notebook, name, possible_answers(lesson.notebook))
    pages = {out / name: (page + STAMP).encode() for name, page in site.pages().items()}
    if python:
        write_live_site(out / LIVE, python, notebooks)
    write_whole(pages)
    if not solutions:
        _remove_earlier_export(site, out)
    print(f"Done. Open {out / INDEX}")
    if live:
        print(f'The live lessons need a web server. To try them: python3 -m http.server -d "{out}"')


def _is_ours(page: Path) -> bool:
    return page.is_file() and page.read_text("utf-8", "replace").endswith(STAMP)


def _check_names(names: list[str], out: Path) -> None:
    """Refuse two pages of one name, and a page that would replace somebody else's file."""
    folded = [name.casefold() for name in names]  # Windows and macOS ignore capitals.
    for name in names:
        if folded.count(name.casefold()) > 1:
            raise ValueError(f"Two pages would be called {name}. Rename that notebook.")
        if (out / name).exists() and not _is_ours(out / name):
            raise FileExistsError(NOT_OURS.format(out / name))


def _missing_images(lesson: Lesson) -> Iterator[tuple[int, str]]:
    for place, cell in enumerate(lesson.notebook.cells):
        _, missing = cell_html(cell, lesson.path.parent)
        for image in missing:
            yield place, f"shows {image}, which is no attachment or image file here"


def _remove_earlier_export(site: Site, out: Path) -> None:
    """Remove what an earlier export wrote and this one did not, since it may hold solutions."""
    if not site.live and is_live_site(out / LIVE):
        shutil.rmtree(out / LIVE)
        print(f"Removed {LIVE}: it was from an earlier export, and may hold solutions.")
    just_written = [out / name for name in site.names()]
    for page in sorted(out.glob("*.html")):
        if _is_ours(page) and not any(page.samefile(new) for new in just_written):
            page.unlink()
            print(f"Removed {page.name}: it was from an earlier export, and may hold solutions.")
