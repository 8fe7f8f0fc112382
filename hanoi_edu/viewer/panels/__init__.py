"""The panels that suit any recursion, one to a module."""

from collections.abc import Sequence

from hanoi_edu.errors import BadValue
from hanoi_edu.viewer.linked.pointers import nodes_of
from hanoi_edu.viewer.panel import Panel, Subject
from hanoi_edu.viewer.panels.code import CodePanel
from hanoi_edu.viewer.panels.data import DataPanel
from hanoi_edu.viewer.panels.depth import DepthPanel
from hanoi_edu.viewer.panels.linked import LinkedPanel
from hanoi_edu.viewer.panels.output import OutputPanel
from hanoi_edu.viewer.panels.stack import StackPanel
from hanoi_edu.viewer.panels.tree import TreePanel
from hanoi_edu.viewer.story import Story

Choice = str | Panel | Sequence[str | Panel] | None
MOST_PANELS = 6


def all_panels(subject: Subject, own: Sequence[Panel] = ()) -> list[Panel]:
    """In the order in which they are laid out."""
    general = [DataPanel(), OutputPanel(), StackPanel(), LinkedPanel(), TreePanel(), DepthPanel()]
    return [CodePanel(), *subject.panels, *own, *general]


def usual_panels(story: Story) -> list[Panel]:
    """The panels that suit a run."""
    replaced = set(story.subject.replaces)
    if "data" not in replaced and story.nodes and _needs_no_tree(story):
        replaced.add("tree")
    panels = all_panels(story.subject)
    return [each for each in panels if each.name not in replaced and each.suits(story)]


def _needs_no_tree(story: Story) -> bool:
    """Whether the nodes show the calls, or leave no room. A verdict must show the call at fault."""
    is_tall = LinkedPanel().is_tall(story)
    if story.options.judged:
        return is_tall and bool(nodes_of(story.options.open_on or 0, story))
    on_nodes = sum(bool(nodes_of(index, story)) for index in story.told)
    return is_tall or 2 * on_nodes >= len(story.told) - 1 > 0


def with_data_once(panels: list[Panel], story: Story) -> list[Panel]:
    """The name "data" stands for two panels. Keep one, or both if each has something to show."""
    needless: tuple[type, ...] = () if story.shared else (DataPanel,)
    return [
        each for each in panels if not isinstance(each, needless if story.nodes else LinkedPanel)
    ]


def chosen_panels(choice: Choice, subject: Subject) -> list[Panel]:
    """The panels for "code stack", or for a list of names and Panel objects."""
    wishes = choice.replace(",", " ").split() if isinstance(choice, str) else choice
    wanted = list(wishes) if isinstance(wishes, Sequence | set) else [wishes]
    own = [wish for wish in wanted if isinstance(wish, Panel)]
    names = list(dict.fromkeys(panel.name for panel in all_panels(subject)))
    is_known = all(wish in own or isinstance(wish, str) and wish in names for wish in wanted)
    if not is_known or not 0 < len(wanted) <= MOST_PANELS:
        offer = f"Choose one to {MOST_PANELS} panels from {', '.join(names)}"
        raise BadValue(f"{offer}, or Panel objects of your own, not {choice!r}.")
    asked = [wish for wish in wanted if isinstance(wish, str)]
    return [panel for panel in all_panels(subject, own) if panel in own or panel.name in asked]
