"""The panel that charts the height of the stack over time."""

from hanoi_edu.scene.axes import draw_axes, whole_ticks
from hanoi_edu.scene.marks import Box, Point, rounded
from hanoi_edu.scene.scene import Scene
from hanoi_edu.scene.style import BLUE, PALE_BLUE, RUNNING, Look
from hanoi_edu.viewer.panel import Panel
from hanoi_edu.viewer.story import Story

HEIGHT, DOT = 230, 14
ROOM_FOR_A_TICK, MOST_TICKS = 80, 6
CROWDED = 400  # steps, past which the line is drawn finer
LINE, FINE_LINE = Look(PALE_BLUE, BLUE, 2), Look(PALE_BLUE, BLUE, 0.6)


class DepthPanel(Panel):
    name, title = "depth", "Frames on the stack"

    def suits(self, story: Story) -> bool:
        return False

    def height(self, story: Story, width: float) -> float:
        return HEIGHT

    def draw(self, scene: Scene, box: Box, story: Story) -> None:
        # A stopped run skips ahead, and a chart that skipped with it would be untrue.
        told = [m for m in story.moments if m.index <= story.last_told or not story.run.stopped]
        depths = [len(moment.frames) for moment in told]
        top, last = max(*depths, story.depth_beside), len(depths) - 1
        across = whole_ticks(0, last, min(MOST_TICKS, int(box.width / ROOM_FOR_A_TICK)))
        place = draw_axes(
            scene, box, (0, last), (0, top), across, whole_ticks(0, top), "time, in steps"
        )
        corners: list[Point] = [place(0, 0)]
        for step, (before, now) in enumerate(zip([0, *depths], depths, strict=False)):
            if now != before:
                corners += [place(step, before), place(step, now)]
        corners += [place(last, depths[-1]), place(last, 0)]
        scene.line(corners, look=LINE if last < CROWDED else FINE_LINE)
        if scene.length > 1:
            dot = scene.add(place(0, 0), rounded(DOT, DOT, DOT), look=RUNNING)
            for step, depth in enumerate(depths):
                scene.track(dot, "at").set(step, place(step, depth))
            if len(depths) < len(story.moments):
                scene.track(dot, "shown").set(len(depths), False)
