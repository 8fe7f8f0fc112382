"""Builds an export's pages: each lesson's reading page and deck, a plan's deck, and an index."""

import html
import posixpath
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup
from jinja2 import Environment, FileSystemLoader
from nbformat import NotebookNode

from hanoi_edu.classroom.export import prose
from hanoi_edu.classroom.export.cells import cell_html
from hanoi_edu.classroom.plans import OFF_THE_SLIDES, Stretch, slide_type
from hanoi_edu.widgets.player import SCRIPT, STYLE

HERE = Path(__file__).parent
DECK = HERE.parent / "lab" / "extensions" / "hanoi-edu-slides" / "static"
TEMPLATES = Environment(loader=FileSystemLoader(HERE), autoescape=True, trim_blocks=True)
TEMPLATES.filters.update(address=quote, plain_text=prose.plain_text)
INDEX, PLAN, LIVE = "index.html", "plan.slides.html", "live"


@dataclass
class Lesson:
    """A notebook, with its title and the names of its pages."""

    path: Path
    notebook: NotebookNode

    @property
    def page(self) -> str:
        return f"{self.path.stem}.html"

    @property
    def live_address(self) -> str:
        return f"{LIVE}/notebooks/index.html?path={quote(self.path.name)}"

    @property
    def deck(self) -> str | None:
        has_slides = any(self.type_of(cell) not in OFF_THE_SLIDES for cell in self.notebook.cells)
        return f"{self.path.stem}.slides.html" if has_slides else None

    @cached_property
    def title(self) -> str:
        """The first heading, or else the file's name, as HTML."""
        for cell in self.notebook.cells:
            if cell.cell_type == "markdown" and (heading := prose.parse(cell.source).h1):
                for link in heading.select("a"):
                    link.unwrap()
                return heading.decode_contents()
        return html.escape(self.path.stem)

    def type_of(self, cell: NotebookNode) -> str:
        """The cell's slide type. In a notebook that gives none, each heading starts a slide."""
        if any(slide_type(each) not in ("-", "") for each in self.notebook.cells):
            return slide_type(cell)
        is_heading = cell.cell_type == "markdown" and cell.source.startswith("#")
        return "slide" if is_heading else "-"


@dataclass
class Site:
    """All the pages of one export."""

    lessons: dict[str, Lesson]  # by the notebook's file name
    plan: list[Stretch]
    live: bool = False  # whether there is a live site to link to

    def names(self) -> list[str]:
        """The pages' file names, which are known before any lesson has run."""
        names = [INDEX, PLAN] if self.plan else [INDEX]
        return names + [lesson.page for lesson in self.lessons.values()] + self._decks()

    def pages(self) -> dict[str, str]:
        """Each page's HTML, by its file name."""
        plan = PLAN if self.plan else None
        index = _fill("index.html.j2", lessons=self.lessons.values(), plan=plan, live=self.live)
        pages = {INDEX: index}
        for lesson in self.lessons.values():
            pages[lesson.page] = self._reading_page(lesson)
            if lesson.deck:
                pages[lesson.deck] = self._deck(lesson, lesson.deck)
        if self.plan:
            pages[PLAN] = self._planned_deck()
        return pages

    def _decks(self) -> list[str]:
        return [lesson.deck for lesson in self.lessons.values() if lesson.deck]

    def _reading_page(self, lesson: Lesson) -> str:
        cells = self._cells(lesson, lesson.notebook.cells, slides=False)
        live = lesson.live_address if self.live else None
        return _fill("page.html.j2", title=lesson.title, cells=cells, deck=lesson.deck, live=live)

    def _deck(self, lesson: Lesson, name: str) -> str:
        cells = self._cells(lesson, lesson.notebook.cells, slides=True)
        decks = ["", *self._decks(), ""]
        before, after = decks[decks.index(name) - 1], decks[decks.index(name) + 1]
        return _fill("deck.html.j2", title=lesson.title, cells=cells, before=before, after=after)

    def _planned_deck(self) -> str:
        cells = []
        for stretch in self.plan:
            lesson = self.lessons[stretch.lesson]
            (_, opening), *rest = self._cells(
                lesson, stretch.cells_of(lesson.notebook), slides=True
            )
            cells += [("slide", opening), *rest]
        return _fill("deck.html.j2", title="The lecture", cells=cells, before="", after="")

    def _cells(
        self, lesson: Lesson, cells: list[NotebookNode], slides: bool
    ) -> list[tuple[str, str]]:
        """Each cell's slide type and HTML."""
        shown = []
        for cell in cells:
            if slides and lesson.type_of(cell) == "skip":
                continue
            content, _ = cell_html(cell, lesson.path.parent, slides)
            if ".ipynb" in content:
                content = self._relinked(content, slides)
            shown.append((lesson.type_of(cell), content))
        return shown

    def _relinked(self, content: str, slides: bool) -> str:
        """Turn links to the exported notebooks into links to their pages."""
        page = BeautifulSoup(content, "html.parser")
        for link in page.select("a[href]"):
            address = urlsplit(str(link["href"]))
            lesson = self.lessons.get(posixpath.normpath(unquote(address.path)))
            if lesson is None:
                continue
            if address.fragment:
                link["href"] = f"{quote(lesson.page)}#{address.fragment}"
            else:
                link["href"] = quote(lesson.deck if slides and lesson.deck else lesson.page)
        return str(page)


def _fill(template: str, **values: Any) -> str:
    """Fill in a template, with all the styles and scripts that a page needs."""

    def text(*files: Path) -> str:
        return "\n".join(file.read_text(encoding="utf-8") for file in files)

    # A page is one file, so its modules become one script, with no need to import each other.
    deck = text(DECK / "slides.js", DECK / "notes.js", DECK / "keys.js", DECK / "deck.js")
    deck = re.sub(r"^import .*", "", deck, flags=re.MULTILINE)
    return TEMPLATES.get_template(template).render(
        style=prose.COLOURS.get_style_defs(".highlight") + STYLE + text(HERE / "page.css"),
        deck_style=text(DECK / "deck.css", HERE / "talk.css"),
        views_script=SCRIPT,
        deck_script=deck + text(HERE / "talk.js"),
        **values,
    )
