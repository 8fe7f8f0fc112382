"""A question, as the browser asks it and as a stored notebook folds it."""

import re
from typing import Any

from hanoi_edu.viewer import Question
from hanoi_edu.widgets.markup import inline_html, to_html

NUMBER = re.compile(r"((?<![\w)])-?\d+(?:,\d{3})*(?:\.\d+)?)")
FOLDED_STYLE = "border-left: 5px solid #1c5d99; padding: 4px 12px"


def packed_question(question: Question) -> dict[str, Any]:
    options = [
        {
            "text": text,
            "html": inline_html(text),
            "right": text == question.answer,
            "reply": to_html(question.wrong.get(text, "")),
        }
        for text in choices(question)
    ]
    return {
        "prompt": _prompt(question),
        "typed": _is_typed(question),
        "options": options,
        "why": to_html(question.why),
    }


def folded_question(question: Question, outcome: str) -> str:
    """HTML that needs no script. The answer and the outcome, itself HTML, are out of sight."""
    offered = [] if _is_typed(question) else choices(question)
    items = "".join(f"<li>{inline_html(text)}</li>" for text in offered)
    answer = f"<p>The answer is: <b>{inline_html(question.answer)}</b></p>{to_html(question.why)}"
    return (
        f'<div class="hanoi-folded" style="{FOLDED_STYLE}">{_prompt(question)}'
        f"{f'<ul>{items}</ul>' if items else ''}"
        f"<details><summary>Show the answer</summary>{answer}{outcome}</details></div>"
    )


def choices(question: Question) -> list[str]:
    """Every answer, sorted, so that its place says nothing about which is right."""
    return sorted({question.answer, *question.wrong}, key=_natural_order)


def _natural_order(text: str) -> tuple[list[float | str], str]:
    """Sorts 9 before 10."""
    parts: list[float | str] = []
    for place, part in enumerate(NUMBER.split(text.replace("`", "").casefold())):
        is_number = place % 2 == 1
        parts.append(float(part.replace(",", "")) if is_number else part)
    return parts, text


def _is_typed(question: Question) -> bool:
    return question.typed or not question.wrong


def _prompt(question: Question) -> str:
    return to_html(f"**Predict:** {question.prompt}")
