"""Linked lists, trees and graphs as boxes and arrows, with the calls marked on their nodes."""

from hanoi_edu.scene.marks import Box
from hanoi_edu.scene.scene import Scene
from hanoi_edu.scene.style import HEADING, QUIET, RIGHT, fit, measure
from hanoi_edu.viewer.layout import MAY_LAG, TITLE, TITLE_MIDDLE
from hanoi_edu.viewer.linked.picture import Picture
from hanoi_edu.viewer.linked.places import Places
from hanoi_edu.viewer.linked.redrawing import NAMES, Redrawer
from hanoi_edu.viewer.panel import Panel
from hanoi_edu.viewer.story import Story
from hanoi_edu.viewer.tree.states import draw_legend

NARROWEST, WIDEST_TALL, WIDEST_CROWDED, WIDEST = 460, 600, 648, 1068
ONE_ROW, NOTE = 140, 24
HEIGHTS = 456, 510, 580, 720  # The first is all that a slide has.


class LinkedPanel(Panel):
    name, title = "data", "Linked data"

    def suits(self, story: Story) -> bool:
        return bool(story.nodes)

    def is_tall(self, story: Story) -> bool:
        """Whether it is anything but a single row."""
        in_a_row = story.fitting.within(WIDEST, ONE_ROW)
        return not _shows_all(in_a_row, story) or story.fitting.spacings[0].down

    def width(self, story: Story) -> float:
        if not self.is_tall(story) and "tree" not in story.panels:
            return WIDEST
        if self.is_tall(story) and not _shows_all(
            story.fitting.within(WIDEST_TALL, HEIGHTS[-1]), story
        ):
            return WIDEST_CROWDED
        wanted = story.fitting.within(WIDEST, HEIGHTS[0]).width + 4 * NOTE
        return min(WIDEST_TALL if self.is_tall(story) else WIDEST, max(NARROWEST, wanted))

    def height(self, story: Story, width: float) -> float:
        legend = _legend_height(width)
        choices = [story.fitting.within(width, most - legend) for most in HEIGHTS]
        shows_all = [each for each in choices if _shows_all(each, story)]
        return (shows_all or choices)[0].height + legend

    def least_height(self, story: Story) -> float:
        return self.height(story, self.width(story))

    def draw(self, scene: Scene, box: Box, story: Story) -> None:
        area = box.inset(bottom=_legend_height(box.width))
        places = story.fitting.within(area.width, area.height + 0.01)
        note = story.nodes.key()
        if not _shows_all(places, story):
            note = f"{len(places.outlines)} of {len(story.nodes):,} nodes. {note}"
        note = fit(note, box.width - measure(MAY_LAG, HEADING) - NOTE, RIGHT)
        scene.write((box.right, box.y - TITLE + TITLE_MIDDLE), note, RIGHT, QUIET)
        redrawer = Redrawer(Picture(scene, area, places, story.fitting.faces), story)
        for step, moment in enumerate(story.moments):
            redrawer.show(step, moment)
        redrawer.picture.finish()
        for index, step in reversed(story.first_moments.items()):
            for node in redrawer.nodes_of[index]:
                scene.links[redrawer.picture.groups[node]["box", 0]] = step
        entries = [(name, look) for look, name in NAMES.items() if look in redrawer.looks_used]
        draw_legend(scene, box, entries, Box(box.x, box.bottom - NOTE, box.width, NOTE))


def _shows_all(places: Places, story: Story) -> bool:
    return len(places.outlines) == len(story.nodes)


def _legend_height(width: float) -> float:
    return NOTE if width >= WIDEST_TALL else 2 * NOTE
