"""A lecture plan: which slides to show, named by their headings so that slides can be added."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from nbformat import NotebookNode

from hanoi_edu.classroom.copies import notebooks_in, read

LECTURES = Path(__file__).parents[1] / "course" / "lectures"
OFF_THE_SLIDES = ("notes", "skip")
FOR_THIS_EDITION = "\nThe guide's plans fit the lessons as installed. A new folder will get those."


@dataclass(frozen=True)
class Stretch:
    """Slides of one lesson that follow one another. Each end is a heading's line of markdown."""

    lesson: str  # the file's name
    start: str | None  # None is the lesson's first slide
    last: str | None  # It brings the slides after it that have no heading. None is all the rest.

    def cells_of(self, notebook: NotebookNode) -> list[NotebookNode]:
        headings = headings_of(notebook)
        first = next((slide for slide, line in headings if line == self.start), 0)
        stops = (after for (_, line), (after, _) in pairwise(headings) if line == self.last)
        return list(notebook.cells[first : next(stops, None)])


def slide_type(cell: NotebookNode) -> str:
    return str(cell.metadata.get("slideshow", {}).get("slide_type", "-"))


def headings_of(notebook: NotebookNode) -> list[tuple[int, str]]:
    """For each slide with a heading, the place of its first cell and its first heading."""
    headings: dict[int, str] = {}
    slide = 0
    for place, cell in enumerate(notebook.cells):
        if slide_type(cell) in ("slide", "subslide"):
            slide = place
        if cell.cell_type == "markdown" and slide_type(cell) not in OFF_THE_SLIDES:
            prose = re.sub(r"```.*?```", "", cell.source, flags=re.DOTALL)
            if heading := re.search(r"^#+ .*\S", prose, re.MULTILINE):
                headings.setdefault(slide, heading[0])
    return list(headings.items())


def guide_plans() -> dict[str, Path]:
    return {path.stem: path for path in sorted(LECTURES.glob("*.txt"))}


def read_plan(name: str, folder: Path) -> list[Stretch]:
    """`name` is one of the guide's plans, a file, or the number of one lesson in the folder."""
    stretches = []
    for number, line in enumerate(_lines_of(name), 1):
        if line and not line.startswith("#"):
            try:
                stretches.append(_stretch(line, folder))
            except ValueError as error:
                advice = FOR_THIS_EDITION if name in guide_plans() else ""
                raise ValueError(f"Line {number} of the plan {name}: {error}{advice}") from None
    if not stretches:
        raise ValueError(f"The plan {name} names no lesson.")
    return stretches


def _lines_of(name: str) -> list[str]:
    path = guide_plans().get(name, Path(name).expanduser())
    if not path.is_file():
        if name.isdecimal():
            return [name]
        known = ", ".join(guide_plans())
        raise ValueError(f"The plan {name} is neither a file nor one of the guide's: {known}.")
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(f"The plan {name} is not UTF-8 text. Save it again as UTF-8.") from None
    return [line.strip() for line in text.splitlines()]


def _stretch(line: str, folder: Path) -> Stretch:
    """From a line such as "3: Three steps ... Watch it run"."""
    lesson, _, slides = line.partition(":")
    path = _lesson_called(lesson.strip(), folder)
    headings = [heading for _, heading in headings_of(read(path))]
    first, dots, last = slides.replace("…", "...").partition("...")
    if not dots:
        last = first
    start, end = _heading(first, headings, path), _heading(last, headings, path)
    if start and end and headings.index(end) < headings.index(start):
        raise ValueError(f'in {path.name}, "{last.strip()}" comes before "{first.strip()}".')
    return Stretch(path.name, start, end)


def _lesson_called(name: str, folder: Path) -> Path:
    """A lesson goes by its file's name, or by the number that the name starts with."""
    paths = notebooks_in(folder)
    found = [path for path in paths if name in (path.name, path.stem)]
    if not found and name.isdecimal():
        found = [path for path in paths if re.match(rf"0*{int(name)}\D", path.name)]
    if not found:
        raise ValueError(f'there is no lesson "{name}" in {folder}.')
    if len(found) > 1:
        raise ValueError(f"lesson {name} could be {found[0].name} or {found[1].name}. Name one.")
    if not any(slide_type(cell) == "slide" for cell in read(found[0]).cells):
        raise ValueError(f"{found[0].name} has no slides.")
    return found[0]


def _heading(wanted: str, headings: list[str], path: Path) -> str | None:
    if not wanted.strip():
        return None
    found = [line for line in headings if _words(line) == _words(wanted)]
    if len(found) == 1:
        return found[0]
    problem = "more than one slide" if found else "no slide"
    known = " | ".join(line.lstrip("# ") for line in headings)
    raise ValueError(f'{path.name} has {problem} headed "{wanted.strip()}". It has: {known}')


def _words(heading: str) -> list[str]:
    """Capitals, punctuation and markdown's signs do not count."""
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", heading).casefold())
