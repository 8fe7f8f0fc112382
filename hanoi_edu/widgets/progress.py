"""Shows how far a learner has come in the practice notebook."""

from collections import Counter
from dataclasses import dataclass

from hanoi_edu.course.catalogue import PRACTICE
from hanoi_edu.scene.style import BURNT, GREEN, MUTED, PAPER
from hanoi_edu.widgets.check import LATEST

CORRECT, NOT_YET, WAITING, NOT_RUN = "correct", "not yet", "waiting for you", "not checked"
SIGNS = {CORRECT: "✓", NOT_YET: "✗", WAITING: "○", NOT_RUN: "?"}
COLOURS = {CORRECT: GREEN, NOT_YET: BURNT, WAITING: MUTED, NOT_RUN: MUTED}
HOW_TO_CHECK = "To check all your saved answers, choose Run ▸ Run All Cells."
LEFT = 'style="text-align: left"'


@dataclass(frozen=True, repr=False)
class Progress:
    """The state of each exercise, in order, by the lesson that it follows."""

    states: dict[int, list[str]]

    def __repr__(self) -> str:
        counts = Counter(state for part in self.states.values() for state in part)
        unchecked = counts[NOT_RUN]
        if unchecked == counts.total():
            return f"No exercise has been checked since Python started. {HOW_TO_CHECK}"
        summary = f"{counts[CORRECT]} of {counts.total()} exercises correct."
        if unchecked:
            summary += f" Not checked since Python started: {unchecked}. {HOW_TO_CHECK}"
        return summary

    def _repr_html_(self) -> str:
        titles = "".join(f"<th {LEFT}>{title}</th>" for title in ("Part", "Correct", "Exercises"))
        rows = "".join(_row(lesson, states) for lesson, states in self.states.items())
        key = " &emsp; ".join(f"{sign} {state}" for state, sign in SIGNS.items())
        table = f'<table style="font-size: inherit; margin-left: 0"><tr>{titles}</tr>{rows}</table>'
        return f'<div class="hanoi-progress"><p><b>{self!r}</b></p>{table}<p>{key}</p></div>'


def progress() -> Progress:
    """Show the latest verdict on each practice exercise, since Python was started."""
    return Progress({lesson: list(map(_state, part)) for lesson, part in PRACTICE.items()})


def _state(name: str) -> str:
    if name not in LATEST:
        return NOT_RUN
    if LATEST[name].ok:
        return CORRECT
    return WAITING if LATEST[name].waiting else NOT_YET


def _row(lesson: int, states: list[str]) -> str:
    link = f'<a href="#After-lesson-{lesson}">After lesson {lesson}</a>'
    badges = [_badge(f"{lesson}.{number}", state) for number, state in enumerate(states, 1)]
    score = NOT_RUN if set(states) == {NOT_RUN} else f"{states.count(CORRECT)} of {len(states)}"
    cells = [link, score, " ".join(badges)]
    return "<tr>" + "".join(f"<td {LEFT}>{cell}</td>" for cell in cells) + "</tr>"


def _badge(label: str, state: str) -> str:
    """One exercise's sign and number, on a background that suits a dark theme too."""
    ink, paper = (PAPER, GREEN) if state == CORRECT else (COLOURS[state], PAPER)
    style = f"color: {ink}; background: {paper}; padding: 2px 6px; white-space: nowrap"
    return f'<span title="{state}" style="{style}">{SIGNS[state]} {label}</span>'
