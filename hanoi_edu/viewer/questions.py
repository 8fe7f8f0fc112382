"""What a reader is asked before being shown. Predictions and runs that ask both use it."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Question:
    """Text may hold `code` and **bold**; a blank line starts a paragraph."""

    prompt: str
    answer: str
    wrong: Mapping[str, str] = field(default_factory=dict)  # each wrong answer, and its reply
    why: str = ""  # shown with the answer
    typed: bool = False  # whether the reader types an answer, and is offered no choices
