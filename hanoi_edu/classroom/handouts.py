"""Takes the solutions, the speaker's cues and the dead links out of a lesson."""

import re
from collections.abc import Collection, Iterator
from urllib.parse import unquote

from bs4 import BeautifulSoup, Tag
from mistune import create_markdown
from nbformat import NotebookNode

CUE = re.compile(r"\n?<!--\s*Speaker:.*?(-->|\Z)", re.DOTALL | re.IGNORECASE)
HEADING = re.compile(r"\s*#{1,3} ")
SIGN_OF_AN_EXERCISE = re.compile(r"\bcheck(_hanoi)?\(|^#+ .*\bexercise\b", re.I | re.MULTILINE)
CODE_OR_LINK = re.compile(
    r"""(?P<ticks>`+).*?(?P=ticks)
    | ^\ {0,3}\[(?P<defined>[^\[\]]+)\]:\s*<?(?P<target>[^:<>\n]*?\.ipynb)[^\n]*
    | (?<!!)\[(?P<text>[^\[\]]*)\]
      (\(<?(?P<file>[^:()<>\n]*?\.ipynb)[^()\n]*\) | \[(?P<reference>[^\[\]]*)\] | (?!\())
    | <a\s[^>]*?href=["'](?P<href>[^:"']*?\.ipynb)[^>]*>(?P<label>.*?)</a>""",
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)
KINDS = re.compile(r"(?<![a-z])(hint|solution|answer)")
HINT, SOLUTION, UNMARKED = "hint", "solution", "unmarked"


def unlink_left_out(notebook: NotebookNode, names: Collection[str]) -> None:
    """Turn each link to a notebook that is not among the file names into plain text."""
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _without_dead_links(cell.source, names)


def _without_dead_links(markdown: str, names: Collection[str]) -> str:
    links = CODE_OR_LINK.finditer(markdown)
    defined = {found["defined"].casefold(): found["target"] for found in links if found["target"]}

    def unlink(found: re.Match[str]) -> str:
        reference = (found["reference"] or found["text"] or "").casefold()
        file = found["file"] or found["href"] or found["target"] or defined.get(reference)
        if not file or unquote(file).removeprefix("./") in names:
            return found[0]
        return found["text"] or found["label"] or ""

    return CODE_OR_LINK.sub(unlink, markdown)


def remove_answers(notebook: NotebookNode) -> None:
    """Remove the cues and the solutions, with the pictures that only they show."""
    for cell, in_exercise in list(_prose_of(notebook)):
        whole, cell.source = cell.source, without_answers(cell.source, in_exercise)
        for name in _images_named(cell, whole) - _images_named(cell, cell.source):
            del cell.attachments[name]


def _images_named(cell: NotebookNode, markdown: str) -> set[str]:
    attached = cell.get("attachments", {})
    return {name for name in attached if f"attachment:{name}" in unquote(markdown)}


def has_answers(notebook: NotebookNode) -> bool:
    """Whether `remove_answers` would remove anything."""
    prose = _prose_of(notebook)
    return any(without_answers(cell.source, inside) != cell.source for cell, inside in prose)


def has_lost_its_solutions(notebook: NotebookNode) -> bool:
    """Whether the solutions were removed, so that most cells with hints fold nothing else."""
    kinds = [_kinds_in(cell) for cell in notebook.cells]
    return kinds.count({HINT}) > sum(HINT in each for each in kinds) / 2


def possible_answers(notebook: NotebookNode) -> Iterator[tuple[int, str]]:
    """Find each cell of a hand-out that may still give an answer away, and say how."""
    from hanoi_edu.widgets.check import PASSED_TYPE  # It is slow to load, and seldom needed.

    for place, cell in enumerate(notebook.cells):
        if UNMARKED in _kinds_in(cell):
            yield place, 'keeps a folded block. If it is a solution, give it class="solution"'
        shown = [output.get("data", {}) for output in cell.get("outputs", [])]
        if any(PASSED_TYPE in data or data.get("text/plain", "").startswith("✓") for data in shown):
            yield place, "holds an answer that passes its check"


def _prose_of(notebook: NotebookNode) -> Iterator[tuple[NotebookNode, bool]]:
    """Each markdown cell, and whether there is an exercise between the headings round it."""
    sections: list[list[NotebookNode]] = [[]]
    for cell in notebook.cells:
        if cell.cell_type == "markdown" and HEADING.match(cell.source):
            sections.append([])
        sections[-1].append(cell)
    for cells in sections:
        inside = any(SIGN_OF_AN_EXERCISE.search(c.source) or HINT in _kinds_in(c) for c in cells)
        yield from ((cell, inside) for cell in cells if cell.cell_type == "markdown")


def without_answers(markdown: str, in_exercise: bool = True) -> str:
    """The text without cues and solutions. In an exercise, all that is folded but hints goes."""
    unwanted = {SOLUTION, UNMARKED} if in_exercise else {SOLUTION}
    while span := _first_block(markdown, unwanted):
        start, end = span
        markdown = f"{markdown[:start]}{markdown[end:]}".rstrip()
    return CUE.sub("", markdown)


def _first_block(markdown: str, kinds: set[str]) -> tuple[int, int] | None:
    """Where a <details> of these kinds starts and ends. One never closed runs to the end."""
    start, depth = None, 0
    for tag in _details_tags(markdown):
        if start is None:
            if tag.has_attr("data-starts") and _kind_of(tag) in kinds:
                start, depth = int(str(tag["data-starts"])), 1
        else:
            depth += 1 if tag.has_attr("data-starts") else -1
            if depth == 0:
                return start, int(str(tag["data-ended"]))
    return None if start is None else (start, len(markdown))


def _kinds_in(cell: NotebookNode) -> set[str]:
    tags = _details_tags(cell.source) if cell.cell_type == "markdown" else []
    return {_kind_of(tag) for tag in tags if tag.has_attr("data-starts")}


def _details_tags(markdown: str) -> list[Tag]:
    """Each start and end of a <details>, with its place in the text, unless it is shown as code."""

    def mark(tag: re.Match[str]) -> str:
        if tag[0].startswith("</"):
            return f'{tag[0]}<wbr data-ended="{tag.end()}">'
        return f'{tag[0]} data-starts="{tag.start()}"'

    marked = re.sub(r"<details(?=[\s>])|</details\s*>", mark, markdown, flags=re.IGNORECASE)
    if marked == markdown:
        return []
    html = str(create_markdown(escape=False)(marked))
    return list(BeautifulSoup(html, "html.parser").select("[data-starts], [data-ended]"))


def _kind_of(details: Tag) -> str:
    """What a block is, by its class or its summary. "Hint: the solution is short" is a hint."""
    # Markdown may end a paragraph between the two tags, so the summary need not be inside.
    summary = details.find_next(["summary", "details"])
    title = summary.get_text() if isinstance(summary, Tag) and summary.name == "summary" else ""
    words = KINDS.findall(title.lower().partition(":")[0]) or KINDS.findall(title.lower())[:1]
    marks = {*words, *details.get_attribute_list("class")}
    if marks & {"solution", "answer"}:
        return SOLUTION
    return HINT if "hint" in marks else UNMARKED
