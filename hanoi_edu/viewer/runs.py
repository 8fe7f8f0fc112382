"""The picture of one run, of two side by side, or of one panel standing still."""

from collections.abc import Sequence
from functools import partial

from hanoi_edu.scene.marks import Box, Track
from hanoi_edu.scene.scene import CAPTION_HEIGHT, MARGIN, Scene
from hanoi_edu.scene.style import HEADING, NARROW, QUIET, TEXT, WIDTH, fit
from hanoi_edu.tracing import Trace
from hanoi_edu.viewer import layout
from hanoi_edu.viewer.asking import questions_for
from hanoi_edu.viewer.landmarks import first_deepest_step, jumps_for, opening_step, still_step
from hanoi_edu.viewer.layout import ACROSS_GAP, DOWN_GAP, MAY_LAG, TITLE, TITLE_MIDDLE
from hanoi_edu.viewer.panel import Panel
from hanoi_edu.viewer.panels import Choice, chosen_panels, usual_panels, with_data_once
from hanoi_edu.viewer.story import Story, ViewOptions
from hanoi_edu.viewer.tree.shape import depth_of

ROW = 22
MOST_CAPTION_ROWS, CHARACTERS_IN_A_NARROW_ROW = 5, 38
SIDE_HEADING, SIDE_PANEL = 34, 408
TALLEST_STILL, STILL_WIDENING = 362, 1.5


def draw_run(
    run: Trace, options: ViewOptions, choice: Choice = None, still: object = None
) -> Scene:
    panels = None if choice is None else chosen_panels(choice, options.subject)
    story = Story(run, options, panels is None or any(each.needs_every_line for each in panels))
    panels = usual_panels(story) if panels is None else with_data_once(panels, story)
    if story.subject.events and all(panel in story.subject.panels for panel in panels):
        story.keep_only_events()
    story.panels = [panel.name for panel in panels]
    return _draw(story, panels, still_step(story, still), WIDTH)


def _draw(story: Story, panels: Sequence[Panel], still: int, width: float) -> Scene:
    questions = questions_for(story) if story.options.ask else {}  # It may reword a caption.
    sentences = [moment.sentence for moment in story.moments]
    rows = 1
    if width != WIDTH:
        longest = max(map(len, sentences))
        rows = min(MOST_CAPTION_ROWS, 1 + longest // CHARACTERS_IN_A_NARROW_ROW)
    top = max(CAPTION_HEIGHT, ROW * rows + DOWN_GAP)
    boxes = layout.place(panels, story, top, width)
    titles = ", ".join(panel.title.lower() for panel in panels)
    about = story.labels.as_called(0) if story.options.ask else story.summary()
    height, length = max(box.bottom for box in boxes) + DOWN_GAP, len(story.moments)
    scene = Scene(height, f"{about}. Panels: {titles}.", length, opening_step(story), width=width)
    if width == WIDTH:
        scene.caption(sentences)
        scene.narrow = partial(_draw, story, panels, still, NARROW)
    else:
        scene.caption(sentences, Box(MARGIN, DOWN_GAP, width - 2 * MARGIN, ROW * rows), TEXT, rows)
    for panel, box in zip(panels, boxes, strict=True):
        draw_panel(scene, panel, box, story)
    scene.jumps, scene.still, scene.questions = jumps_for(story, scene), still, questions
    return scene


def draw_panel(scene: Scene, panel: Panel, box: Box, story: Story) -> None:
    title = fit(panel.title, box.width, HEADING)
    mark = scene.write((box.x, box.y + TITLE_MIDDLE), title, HEADING, QUIET)
    if panel.name == "data" and story.run.exact_until <= story.last_told:
        step = story.step_showing(story.run.exact_until)
        scene.track(mark, "text").set(step, fit(MAY_LAG, box.width, HEADING))
    panel.draw(scene, box.inset(top=TITLE), story)


def told_for(choice: str | Panel, run: Trace, options: ViewOptions) -> tuple[Story, Panel]:
    panels = chosen_panels([choice], options.subject)
    story = Story(run, options, panels[0].needs_every_line)
    return story, with_data_once(panels, story)[-1]


def draw_side_by_side(sides: list[tuple[Story, Panel]], width: float = WIDTH) -> Scene:
    """One panel for each run, stepping together. The shorter run waits at its end."""
    stories = [story for story, _ in sides]
    summaries = ". ".join(story.summary() for story in stories)
    alt = f"{sides[0][1].title} of each, side by side. {summaries}."
    length = max(len(story.moments) for story in stories)
    across = (WIDTH - 2 * MARGIN - ACROSS_GAP) / 2 if width == WIDTH else width - 2 * MARGIN
    down = SIDE_HEADING + 2 * ROW + SIDE_PANEL + 2 * DOWN_GAP
    scene = Scene(down if width == WIDTH else 2 * down, alt, length, still=length - 1, width=width)
    for place, (story, panel) in enumerate(sides):
        story.depth_beside = depth_of(stories[1 - place])
        x, y = MARGIN + place * (across + ACROSS_GAP), 0
        if width != WIDTH:
            x, y = MARGIN, place * down
        heading = fit(story.summary(story.calls[0].name), across, HEADING)
        scene.write((x, y + SIDE_HEADING / 2), heading, HEADING)
        caption = Box(x, y + SIDE_HEADING, across, 2 * ROW)
        scene.caption([moment.sentence for moment in story.moments], caption, TEXT, rows=2)
        draw_panel(scene, panel, Box(x, caption.bottom + DOWN_GAP, across, SIDE_PANEL), story)
    if width == WIDTH:
        scene.line([(WIDTH / 2, DOWN_GAP), (WIDTH / 2, down - DOWN_GAP)])
        scene.narrow = partial(draw_side_by_side, sides, NARROW)
    scene.said = Track("")
    for step in range(length):
        running = [story for story in stories if step < len(story.moments)]
        scene.said.set(step, " ".join(story.moments[step].sentence for story in running))
    return scene


def draw_still(run: Trace, options: ViewOptions, name: str, width: float = WIDTH) -> Scene:
    """One panel: the stack at its deepest, and any other at the end."""
    story, panel = told_for(name, run, options)
    if name != "stack" and run.stopped:
        story.moments = [moment for moment in story.moments if moment.index <= story.last_told]
    across = width - 2 * MARGIN
    if not panel.stretches:
        across = min(across, STILL_WIDENING * panel.width(story))
    box = Box(MARGIN, CAPTION_HEIGHT, across, TITLE + min(TALLEST_STILL, panel.most_height(story)))
    scene = Scene(box.bottom + DOWN_GAP, f"{panel.title}.", width=width)
    summary = story.summary()
    if options.blank:
        what = "stack, at its deepest, for" if name == "stack" else "calls of"
        summary = f"Fill in the {what} {story.labels.as_called(0)}."
    elif name != "stack" and run.stopped:
        summary = f"The first calls of {story.labels.as_called(0)}"
    scene.caption([summary])
    draw_panel(scene, panel, box, story)
    scene.length = len(story.moments)
    scene.freeze(first_deepest_step(story) if name == "stack" else -1)
    if width == WIDTH:
        scene.narrow = partial(draw_still, run, options, name, NARROW)
    return scene
