"""Turns `code`, **bold**, paragraphs and fenced blocks into HTML. All else stays text."""

import html
import re

FENCED = re.compile(r"\n?^```\w*\n(.*?)\n```$\n?", re.DOTALL | re.MULTILINE)
CODE_OR_BOLD = re.compile(
    r"(?P<fence>``+) (?P<spaced>.+?) (?P=fence)(?!`)"  # code that holds backticks
    r"|`(?P<code>[^`]+)`|\*\*(?P<bold>(?:`[^`]+`|[^`])+?)\*\*(?!\w)"
)
BLOCK = '<pre style="margin: 6px 0; line-height: 1.3; white-space: pre; overflow-x: auto">{}</pre>'


def escaped(text: str) -> str:
    """Write HTML that shows just this text."""
    # Jupyter would typeset what lies between two dollar signs, but not across elements.
    safe = html.escape(text.encode(errors="replace").decode())
    return re.sub(r"[$\\]", r"<span>\g<0></span>", safe)


def inline_html(text: str) -> str:
    """Turn lines with code and bold into HTML."""
    return CODE_OR_BOLD.sub(_tagged, escaped(text)).replace("\n", "<br>")


def lines_html(text: str) -> str:
    """Turn lines with code and bold, and fenced blocks between them, into HTML."""
    pieces = enumerate(FENCED.split(text))
    return "".join(BLOCK.format(escaped(p)) if at % 2 else inline_html(p) for at, p in pieces)


def to_html(text: str) -> str:
    """Turn paragraphs and fenced blocks into HTML."""
    blocks = []
    for place, piece in enumerate(FENCED.split(text)):
        is_fenced = place % 2 == 1
        if is_fenced:
            blocks.append(f"<pre>{escaped(piece)}</pre>")
        else:
            paragraphs = filter(None, map(str.strip, piece.split("\n\n")))
            blocks += [f"<p>{inline_html(paragraph)}</p>" for paragraph in paragraphs]
    return "".join(blocks)


def _tagged(match: re.Match[str]) -> str:
    if code := match["code"] or match["spaced"]:
        return f"<code>{code}</code>"
    return f"<b>{CODE_OR_BOLD.sub(_tagged, match['bold'])}</b>"
