"""The panel of the call tree, with its legend and the arguments that its boxes leave out."""

from hanoi_edu.scene.marks import Box
from hanoi_edu.scene.scene import MARGIN, Scene
from hanoi_edu.scene.style import CODE, HEADING, NARROW, QUIET, fit, measure
from hanoi_edu.viewer.layout import TITLE
from hanoi_edu.viewer.panel import Panel
from hanoi_edu.viewer.story import Story
from hanoi_edu.viewer.tree.boxes import LEAST_PITCH, MOST_PITCH, PADDING, TWO_LINES, Texts
from hanoi_edu.viewer.tree.drawing import Tree
from hanoi_edu.viewer.tree.shape import depth_of, leaf_count
from hanoi_edu.viewer.tree.states import draw_legend, final_looks, legend_entries

USUAL_PITCH, USUAL_HEIGHT, NOTE = 44, 234, 24
ROOM_FOR_THE_LEGEND = 55  # in a narrow panel, where it goes below the tree
MOST_ROWS, MOST_LEAVES = 16, 12  # of a tree in which every box is sure of a label
SAMPLE = 40  # calls from which the panel's width is judged
NARROWEST, NARROWEST_BRANCHING, WIDEST = 240, 500, 800
WIDEST_WITH_A_SUBJECT = 560  # Its panel is what the run is about, and must not be squeezed.


class TreePanel(Panel):
    name, title = "tree", "Call tree"

    def suits(self, story: Story) -> bool:
        return not story.is_loop

    def width(self, story: Story) -> float:
        leaves = leaf_count(story)
        each = PADDING + max(map(Texts(story).width, story.told[:SAMPLE]))
        if leaves == 1:
            return min(max(NARROWEST, each), NARROWEST_BRANCHING)
        widest = WIDEST_WITH_A_SUBJECT if story.subject.events else WIDEST
        return min(max(NARROWEST_BRANCHING, each * leaves), widest)

    def height(self, story: Story, width: float) -> float:
        notes = NOTE * len(_notes(story))
        if width == NARROW - 2 * MARGIN:
            rows = min(2 * USUAL_HEIGHT, (TWO_LINES + 2 * PADDING) * depth_of(story))
            return rows + notes + ROOM_FOR_THE_LEGEND
        usual = min(USUAL_HEIGHT, USUAL_PITCH * depth_of(story) + notes)
        legend = ROOM_FOR_THE_LEGEND if width < NARROWEST_BRANCHING else 0
        return max(usual, self.least_height(story) + legend)

    def least_height(self, story: Story) -> float:
        """A tree that is small enough for labels gets the height that they need."""
        if story.subject.events or depth_of(story) > MOST_ROWS or leaf_count(story) > MOST_LEAVES:
            return 0
        return TITLE + LEAST_PITCH * (depth_of(story) - 1) + NOTE * len(_notes(story)) + 1

    def most_height(self, story: Story) -> float:
        return MOST_PITCH * (depth_of(story) - 1) + TWO_LINES + NOTE * (1 + len(_notes(story)))

    def draw(self, scene: Scene, box: Box, story: Story) -> None:
        looks = final_looks(story)
        title = measure(self.title, HEADING) + 2 * PADDING
        beside = Box(box.x + title, box.y - TITLE - 2, box.width - title, TITLE)
        box = draw_legend(scene, box, legend_entries(story, looks, scene.length > 1), beside)
        for note in _notes(story):
            scene.write((box.x, box.y + NOTE / 2 - 2), fit(note, box.width, CODE), CODE, QUIET)
            box = box.inset(top=NOTE)
        scene.follow(story.moments, Tree(scene, box, story, looks).show)


def _notes(story: Story) -> list[str]:
    """List the lines that go above the tree."""
    notes = []
    elsewhere = {value.name for value in story.shared} if "data" in story.panels else set()
    constants = story.labels.constants() if not story.subject.labels(story.told[-1]) else {}
    shown = [f"{name}={value.brief}" for name, value in constants.items() if name not in elsewhere]
    if shown:
        notes.append("Throughout: " + " ".join(sorted(shown, key=len)))
    if story.run.stopped and len(story.told) < len(story.outline.order):
        notes.append(f"The first {len(story.told)} calls")
    return notes
