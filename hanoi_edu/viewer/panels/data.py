"""The lists, dicts and objects that the calls share, as they are now."""

from hanoi_edu.scene.marks import Box
from hanoi_edu.scene.scene import Scene
from hanoi_edu.scene.style import QUIET, fit
from hanoi_edu.tracing import Snapshot
from hanoi_edu.viewer.displays import ROW, GridDisplay, TextDisplay, is_a_grid
from hanoi_edu.viewer.panel import Panel
from hanoi_edu.viewer.sharing import SharedValue
from hanoi_edu.viewer.story import Story

NARROWEST, WIDEST, TALLEST = 240, 480, 270
GAP = 6


class DataPanel(Panel):
    name, title = "data", "Shared data"

    def suits(self, story: Story) -> bool:
        return bool(story.shared)

    def width(self, story: Story) -> float:
        wanted = (_display(value, story).width for value in story.shared)
        return min(WIDEST, max([NARROWEST, *wanted]))

    def height(self, story: Story, width: float) -> float:
        displays = [_display(value, story) for value in story.shared]
        wanted = sum(min(each.height(width), each.usual_height) + GAP for each in displays)
        return min(TALLEST, max(wanted, 2 * ROW))

    def draw(self, scene: Scene, box: Box, story: Story) -> None:
        if not story.shared:
            text = fit("These calls share no data.", box.width)
            scene.write((box.x, box.y + ROW / 2), text, look=QUIET)
            return
        # What changes is worth more room than what does not.
        values = sorted(story.shared, key=lambda value: len(value.states) < 2)
        displays = [_display(value, story) for value in values]
        heights = _shared_out(displays, box)
        y = box.y
        for value, display, height in zip(values, displays, heights, strict=False):
            display.add(scene, Box(box.x, y, box.width, height))
            # Of several changes between two moments, the last is the one to show.
            by_step = {story.step_showing(index): now for index, now in value.history.items()}
            _follow(display, by_step, story)
            y += height + GAP
        if left_out := [value.title for value in values[len(heights) :]]:
            text = fit(f"No room for {', '.join(left_out)}", box.width)
            scene.write((box.x, y + ROW / 2), text, look=QUIET)


def _display(value: SharedValue, story: Story) -> GridDisplay | TextDisplay:
    states = value.states
    if is_a_grid(states):
        return GridDisplay(value.title, states)
    return TextDisplay(value.title, states, story.nodes)


def _shared_out(displays: list[GridDisplay | TextDisplay], box: Box) -> list[float]:
    """A height for each of the first displays. Texts give up rows, and then grids do."""
    heights = [display.height(box.width) for display in displays]
    room = box.height + GAP
    while heights and sum(heights) + GAP * len(heights) > room:
        spare = {at: height - displays[at].least_height for at, height in enumerate(heights)}
        texts = [at for at in spare if spare[at] > ROW and isinstance(displays[at], TextDisplay)]
        tallest = max(texts or spare, key=spare.__getitem__)
        if spare[tallest] > 0:
            heights[tallest] -= min(ROW, spare[tallest])
        else:
            heights.pop()
            room = box.height - ROW
    return heights


def _follow(
    display: GridDisplay | TextDisplay, by_step: dict[int, Snapshot | None], story: Story
) -> None:
    """A change is marked for just the step that made it, and not where the story skips ahead."""
    before, length = None, len(story.moments)
    display.show(0, None, None)
    for step, now in by_step.items():
        if step < length:
            has_skipped = story.moments[step].index > story.last_told
            display.show(step, now, before if before and not has_skipped else now)
        if step + 1 < length and step + 1 not in by_step:
            display.show(step + 1, now, now)
        before = now
