"""Takes the solutions and the speaker's cues out of a lesson, and leaves the rest as it is."""

import re
from urllib.parse import unquote

from bs4 import BeautifulSoup, Tag
from mistune import create_markdown
from nbformat import NotebookNode

CUE = re.compile(r"\n?<!--\s*Speaker:.*?(-->|\Z)", re.DOTALL | re.IGNORECASE)


def remove_answers(notebook: NotebookNode) -> None:
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            whole, cell.source = cell.source, without_answers(cell.source)
            for name in _images_named(cell, whole) - _images_named(cell, cell.source):
                del cell.attachments[name]


def _images_named(cell: NotebookNode, markdown: str) -> set[str]:
    attached = cell.get("attachments", {})
    return {name for name in attached if f"attachment:{name}" in unquote(markdown)}


def has_answers(notebook: NotebookNode) -> bool:
    texts = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    return any(without_answers(text) != text for text in texts)


def without_answers(markdown: str) -> str:
    while span := _first_solution(markdown):
        start, end = span
        markdown = f"{markdown[:start]}{markdown[end:]}".rstrip()
    return CUE.sub("", markdown)


def _first_solution(markdown: str) -> tuple[int, int] | None:
    """Where a solution's <details> starts and ends. One that is never closed runs to the end."""
    html = create_markdown(escape=False)(_with_positions(markdown))
    page = BeautifulSoup(str(html), "html.parser")
    start, depth = None, 0
    for tag in page.select("[data-starts], [data-ended]"):
        if start is None:
            if tag.has_attr("data-starts") and _is_a_solution(tag):
                start, depth = int(str(tag["data-starts"])), 1
        else:
            depth += 1 if tag.has_attr("data-starts") else -1
            if depth == 0:
                return start, int(str(tag["data-ended"]))
    return None if start is None else (start, len(markdown))


def _with_positions(markdown: str) -> str:
    """Let each <details> tag carry its place in the text. One shown as code will not be parsed."""

    def mark(tag: re.Match[str]) -> str:
        if tag[0].startswith("</"):
            return f'{tag[0]}<wbr data-ended="{tag.end()}">'
        return f'{tag[0]} data-starts="{tag.start()}"'

    return re.sub(r"<details(?=[\s>])|</details\s*>", mark, markdown, flags=re.IGNORECASE)


def _is_a_solution(details: Tag) -> bool:
    """True if its summary is "Show the solution", but not if "Hint: the solution is short"."""
    # Markdown may end a paragraph between the two tags, so the summary need not be inside.
    summary = details.find_next(["summary", "details"])
    if not isinstance(summary, Tag) or summary.name != "summary":
        return False
    first = re.search(r"(?<![a-z])(hint|solution|answer)", summary.get_text().lower())
    return first is not None and first[1] != "hint"
