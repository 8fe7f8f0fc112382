"""Turns the Trace of any function into a Scene: captions, and one module a panel."""

from hanoi_edu.viewer.panel import Panel, Subject
from hanoi_edu.viewer.panels import Choice
from hanoi_edu.viewer.panels.stack import StackPanel
from hanoi_edu.viewer.questions import Question
from hanoi_edu.viewer.runs import draw_run, draw_side_by_side, draw_still, told_for
from hanoi_edu.viewer.story import Moment, Story, ViewOptions

__all__ = [
    "Choice",
    "Moment",
    "Panel",
    "Question",
    "StackPanel",
    "Story",
    "Subject",
    "ViewOptions",
    "draw_run",
    "draw_side_by_side",
    "draw_still",
    "told_for",
]
