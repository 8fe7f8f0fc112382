"""Turns a cell that has been run into HTML."""

import html
import json
from pathlib import Path

from bs4 import BeautifulSoup
from nbconvert.filters.ansi import strip_ansi
from nbformat import NotebookNode

from hanoi_edu.classroom.export import prose
from hanoi_edu.widgets.cell_output import EXPORT_TYPE, WIDGET_TYPE
from hanoi_edu.widgets.check import PASSED_TYPE

UNCHECKED = "<p><i>To have your answer checked, open the lesson in JupyterLab.</i></p>"
LONGEST_TRACEBACK = 15  # lines; of a longer one, only the error itself is shown
NO_WIDGET = "<p><i>This widget needs Python: open the lesson in JupyterLab to use it.</i></p>"


def cell_html(cell: NotebookNode, folder: Path, on_slide: bool = False) -> tuple[str, list[str]]:
    """Return a cell's HTML, and the images that it names and that cannot be found."""
    if cell.cell_type == "markdown":
        page = prose.parse(cell.source)
        missing = prose.embed_images(page, folder, cell.get("attachments", {}))
        return str(page), missing
    if cell.cell_type != "code" or not cell.source.strip():
        return "", []
    code = f'<div class="highlight numbered">{prose.listing(cell.source, "python")}</div>'
    if cell.metadata.get("jupyter", {}).get("source_hidden"):
        code = _folded(code, on_slide, has_output=bool(cell.outputs))
    # Parsing closes any tag that an output left open.
    outputs = [BeautifulSoup(_output_html(output), "html.parser") for output in cell.outputs]
    missing = [image for output in outputs for image in prose.embed_images(output, folder, {})]
    return code + "".join(map(str, outputs)), missing


def _folded(code: str, on_slide: bool, has_output: bool) -> str:
    """Fold code. On a slide or on paper it cannot be opened, so it shows unless its output does."""
    if on_slide:
        return f"<div hidden>{code}</div>" if has_output else code
    on_paper = "" if has_output else f'<div class="on-paper">{code}</div>'
    return f"<details><summary>Show the code</summary>{code}</details>{on_paper}"


def _output_html(output: NotebookNode) -> str:
    if output.output_type == "stream":
        return _printed(output.text)
    if output.output_type == "error":
        report = "\n".join(output.traceback)
        is_short = 0 < len(report.splitlines()) <= LONGEST_TRACEBACK
        return _printed(report if is_short else f"{output.ename}: {output.evalue}")
    data = output.data
    if PASSED_TYPE in data:
        return ""
    if EXPORT_TYPE in data:
        view = html.escape(json.dumps(data[EXPORT_TYPE]))
        return f'<div class="hanoi-view" data-view="{view}">{data["text/html"]}</div>'
    if "hanoi-waiting" in data.get("text/html", ""):
        return UNCHECKED  # The verdict would say to run the cell again.
    for kind in ("text/html", "image/svg+xml"):
        if kind in data:
            return f'<div class="shown">{data[kind]}</div>'
    for kind in ("image/png", "image/jpeg", "image/gif"):
        if kind in data:
            words = html.escape(data.get("text/plain", ""))
            return f'<img alt="{words}" src="data:{kind};base64,{data[kind]}">'
    for kind in ("text/markdown", "text/latex"):
        if kind in data:
            return str(prose.parse(data[kind]))
    return NO_WIDGET if WIDGET_TYPE in data else _printed(data.get("text/plain", ""))


def _printed(text: str) -> str:
    return f'<div class="printed">{prose.listing(strip_ansi(text))}</div>'
