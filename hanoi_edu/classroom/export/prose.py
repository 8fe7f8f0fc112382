"""Turns markdown and code into HTML that needs no script and no other file."""

import base64
import html
import mimetypes
import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup
from latex2mathml.converter import convert
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import TextLexer, get_lexer_by_name
from pygments.util import ClassNotFound

COLOURS = HtmlFormatter(style="xcode", nowrap=True)
Attachments = Mapping[str, Mapping[str, str]]  # by name, then by media type
mimetypes.add_type("image/webp", ".webp")  # Python 3.11 does not know it.


class OfflineMarkdown(IPythonRenderer):
    """Renders markdown, with mathematics as MathML, which browsers draw with no script."""

    def block_code(self, code: str, info: str | None = None) -> str:
        return f'<div class="highlight">{listing(code, (info or "").partition(" ")[0])}</div>'

    def image(self, text: str, url: str, title: str | None = None) -> str:
        """Write an image's tag. nbconvert's own method would stop at a missing attachment."""
        return super(IPythonRenderer, self).image(text, url, title)

    def inline_math(self, body: str) -> str:
        return _mathml(body, "inline")

    def block_math(self, body: str) -> str:
        return _mathml(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return _mathml(rf"\begin{{{name}}}{body}\end{{{name}}}", "block")


def _mathml(latex: str, display: str) -> str:
    try:
        formula = convert(re.sub(r"(?<=\{)align(ed)?(?=\})", "align*", latex), display=display)
    except Exception:  # Its errors share no base class.
        return f"<code>{html.escape(latex)}</code>"
    return formula.replace("<math", f'<math alttext="{html.escape(latex)}"', 1)


def parse(markdown: str) -> BeautifulSoup:
    """Turn markdown into HTML, without the sentences that are for a running notebook."""
    # nbconvert's own anchors would spoil a formula in a heading.
    renderer = OfflineMarkdown(escape=False, exclude_anchor_links=True)
    page = BeautifulSoup(MarkdownWithMath(renderer=renderer).render(markdown), "html.parser")
    for heading in page.select(":is(h1, h2, h3, h4, h5, h6):not([id])"):
        heading["id"] = heading.get_text().replace(" ", "-")
    for unwanted in page.select(".needs-python, script, style"):  # Jupyter drops those two too.
        unwanted.extract()
    for paragraph in page.select("p:empty"):
        paragraph.extract()
    return page


def plain_text(fragment: str) -> str:
    """Take the markup out, as for a window's title. A formula reads as it was typed."""
    page = BeautifulSoup(f"<p>{fragment}</p>", "html.parser")
    for formula in page.select("math[alttext]"):
        formula.replace_with(str(formula["alttext"]))
    return page.get_text()


def listing(code: str, language: str = "") -> str:
    """Colour code as HTML. Each line keeps its indentation when a narrow screen wraps it."""
    try:
        lexer = get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        lexer = TextLexer(stripnl=False)
    code = code.rstrip().expandtabs(4)
    lines = []
    for plain, coloured in zip(
        re.split(r"\r\n?|\n", code), highlight(code, lexer, COLOURS).split("\n"), strict=False
    ):
        indent = len(plain) - len(plain.lstrip(" "))
        lines.append(f'<span class="line" style="--indent: {indent}">{coloured}\n</span>')
    return f"<pre>{''.join(lines)}</pre>"


def embed_images(page: BeautifulSoup, folder: Path, attachments: Attachments) -> list[str]:
    """Put each image into the page itself. Returns the addresses of those that cannot be found."""
    missing = []
    for image in page.select("img[src]"):
        address = str(image["src"])
        if data := _image_data(address, folder, attachments):
            image["src"] = data
        else:
            missing.append(unquote(address))
            image.insert_before(f"[Missing image: {unquote(address)}]")
            image.unwrap()  # An old BeautifulSoup may have put what follows inside it.
    return missing


def _image_data(address: str, folder: Path, attachments: Attachments) -> str | None:
    if address.startswith("data:"):
        return address
    if address.startswith("attachment:"):
        name = address.removeprefix("attachment:")
        forms = attachments.get(name) or attachments.get(unquote(name), {})
        return next((f"data:{kind};base64,{data}" for kind, data in forms.items()), None)
    parts = urlsplit(address)
    file = folder / unquote(parts.path)
    kind = mimetypes.guess_type(file)[0] or ""
    if parts.netloc or not kind.startswith("image/") or not file.is_file():
        return None
    return f"data:{kind};base64,{base64.b64encode(file.read_bytes()).decode()}"
