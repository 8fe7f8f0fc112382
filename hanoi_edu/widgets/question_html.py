"""Writes a question for the browser to ask, or as folded HTML for a stored notebook."""

import re
from collections.abc import Sequence
from typing import Any

from hanoi_edu.scene.text import listed
from hanoi_edu.viewer import Question
from hanoi_edu.widgets.markup import inline_html, to_html

NUMBER = re.compile(r"((?<![\w)])-?\d+(?:,\d{3})*(?:\.\d+)?)")
FOLDED_STYLE = "border-left: 5px solid #1c5d99; padding: 4px 12px"


def packed_question(question: Question, edited: Sequence[str] = ()) -> dict[str, Any]:
    """Write each part as HTML. If code has been `edited`, no choice is right or wrong."""
    choices = sorted({question.answer, *question.wrong}, key=_natural_order)
    options: list[dict[str, Any]] = [{"text": text, "html": inline_html(text)} for text in choices]
    answer, why = f"<b>{inline_html(question.answer)}</b>", to_html(question.why)
    packed = {
        "prompt": to_html(f"**Predict:** {question.prompt}"),
        "typed": question.typed or not question.wrong,
        "options": options,
    }
    if edited:
        names = listed([f"`{name}`" for name in edited])
        have = "has" if len(edited) == 1 else "have"
        warning = f"**{names} {have} been edited**, so I cannot mark this question."
        old = f"<summary>The answer for the code as it was</summary><p>{answer}</p>{why}"
        return packed | {
            "warning": to_html(warning),
            "answer": "",
            "why": f"<details>{old}</details>",
        }
    for text, option in zip(choices, options, strict=True):
        option.update(right=text == question.answer, reply=to_html(question.wrong.get(text, "")))
    return packed | {"warning": "", "answer": f"The answer is: {answer}", "why": why}


def folded_question(packed: dict[str, Any], outcome: str) -> str:
    """Write HTML that needs no script, with the answer and the outcome out of sight."""
    items = "".join(f"<li>{option['html']}</li>" for option in packed["options"])
    choices = "" if packed["typed"] else f"<ul>{items}</ul>"
    answer = f"<p>{packed['answer']}</p>{packed['why']}{outcome}"
    return (
        f'<div class="hanoi-folded" style="{FOLDED_STYLE}">{packed["prompt"]}{packed["warning"]}'
        f"{choices}<details><summary>Show the answer</summary>{answer}</details></div>"
    )


def _natural_order(text: str) -> tuple[list[float | str], str]:
    """Sort 9 before 10. A choice's place then says nothing about whether it is right."""
    parts: list[float | str] = []
    for place, part in enumerate(NUMBER.split(text.replace("`", "").casefold())):
        is_number = place % 2 == 1
        parts.append(float(part.replace(",", "")) if is_number else part)
    return parts, text
