"""Reads a lecture plan: a text file that names lessons, and their slides by heading."""

import os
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
FORM = 'Write one lesson to a line, as in "3", "3: Heading" or "3: First ... Last".'
DOTS = re.compile(r"\.(?: ?\.)+")
LOOSE_END = re.compile(r"^\s*[-–—→>.]|[-–—→>]\s*$")  # a sign that may have been meant as dots


@dataclass(frozen=True)
class Stretch:
    """Slides of one lesson that follow one another. Each end is a heading's line of markdown."""

    lesson: str  # the file's name
    start: str | None  # None is the lesson's first slide
    last: str | None  # It brings the slides after it that have no heading. None is all the rest.

    def cells_of(self, notebook: NotebookNode) -> list[NotebookNode]:
        """The cells that these slides are made of."""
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
    """Read a plan. `name` is one of the guide's, a file, or the number of one lesson."""
    stretches = []
    for number, line in enumerate(_lines_of(name), 1):
        if line and not line.startswith("#"):
            try:
                stretches.append(_read_line(line, folder))
            except ValueError as error:
                advice = FOR_THIS_EDITION if name in guide_plans() else ""
                raise ValueError(f"Line {number} of the plan {name}: {error}{advice}") from None
    if not stretches:
        raise ValueError(f"The plan {name} names no lesson.")
    return stretches


def _lines_of(name: str) -> list[str]:
    path = guide_plans().get(name, Path(os.path.expanduser(name)))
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


def _read_line(line: str, folder: Path) -> Stretch:
    """Read a line that may end in a comment. A heading may hold a # too, so that is tried first."""
    try:
        return _stretch(line, folder)
    except ValueError:
        return _stretch(re.sub(r"(?<![:\s])\s*(?<!#)#(?!#).*", "", line), folder)


def _stretch(line: str, folder: Path) -> Stretch:
    """The slides of a line such as "3: Three steps ... Watch it run"."""
    lesson, _, slides = line.replace("：", ":").partition(":")
    path = _lesson_called(lesson.strip(), folder)
    headings = [heading for _, heading in headings_of(read(path))]
    ends = DOTS.split(unicodedata.normalize("NFKC", slides), maxsplit=1)
    first, last = ends[0], ends[-1]
    if len(ends) == 1 and LOOSE_END.search(first):
        raise ValueError(f'"{first.strip()}" may mean one heading or several. {FORM}')
    start, end = _heading(first, headings, path), _heading(last, headings, path)
    if start and end and headings.index(end) < headings.index(start):
        raise ValueError(f'in {path.name}, "{last.strip()}" comes before "{first.strip()}".')
    return Stretch(path.name, start, end)


def _lesson_called(name: str, folder: Path) -> Path:
    """Find a lesson by its file's name, or by the number that the name starts with."""
    paths = notebooks_in(folder)
    found = [path for path in paths if name in (path.name, path.stem)]
    if not found:
        found = [path for path in paths if _words(name) in (_words(path.name), _words(path.stem))]
    if not found and (number := re.fullmatch(r"(?:lesson\s*)?(\d{1,9})\.?", name, re.IGNORECASE)):
        found = [path for path in paths if re.match(rf"0*{int(number[1])}\D", path.name)]
    if not found:
        known = ", ".join(path.stem for path in paths)
        raise ValueError(f'there is no lesson "{name}" in {folder}. It has: {known}.\n{FORM}')
    if len(found) > 1:
        raise ValueError(f"lesson {name} could be {found[0].name} or {found[1].name}. Name one.")
    if not any(slide_type(cell) == "slide" for cell in read(found[0]).cells):
        raise ValueError(f"{found[0].name} has no slides.")
    return found[0]


def _heading(wanted: str, headings: list[str], path: Path) -> str | None:
    """The one heading that has these words, or None for no words."""
    if not wanted.strip():
        return None
    found = [line for line in headings if _words(line) == _words(wanted)]
    if len(found) == 1:
        return found[0]
    problem = "more than one slide" if found else "no slide"
    known = " | ".join(line.lstrip("# ") for line in headings)
    raise ValueError(
        f'{path.name} has {problem} headed "{wanted.strip()}". It has: {known}\n{FORM}'
    )


def _words(heading: str) -> list[str]:
    """The words of a heading, without capitals, punctuation or markdown's signs."""
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", heading).casefold())
