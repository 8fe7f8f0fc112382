"""Finds the steps worth going to: where a view opens, what its still shows, where buttons lead."""

from bisect import bisect_right
from collections.abc import Iterable

from hanoi_edu.errors import whole_number
from hanoi_edu.scene.scene import Jump, Scene
from hanoi_edu.viewer.story import Story


def opening_step(story: Story) -> int:
    """Return the step at which something goes wrong, or else the first."""
    last, blamed = len(story.moments) - 1, story.options.open_on
    if story.options.ask:
        return 0
    if blamed is not None and not story.run.stopped:
        return _end_of(story, blamed)
    if story.run.error and not story.run.stopped:
        return max(step for step, moment in enumerate(story.moments) if moment.frames)
    return last if story.run.stopped else 0


def _end_of(story: Story, index: int) -> int:
    """The last step at which this call is running, or the story's last if that ends inside it."""
    level, end = story.calls[index].depth - 1, story.calls[index].last_step
    last = len(story.moments) - 1
    if end is not None:
        last = bisect_right(story.moments, end, key=lambda moment: moment.index) - 1
    for step in range(last, -1, -1):
        if index in [frame.call for frame in story.moments[step].frames[level : level + 1]]:
            return step
    return len(story.moments) - 1


def first_deepest_step(story: Story) -> int:
    """Return the first step at which the stack is at its tallest."""
    depths = [len(moment.frames) for moment in story.moments]
    return depths.index(max(depths))


def still_step(story: Story, still: object) -> int:
    """Return the step that the option `still` of `watch` asks for."""
    moments = story.moments
    if still is None and opening_step(story):
        return opening_step(story)
    if still is None and all(moment.event is not None for moment in moments[1:]):
        return len(moments) // 2
    if still is None or still == "deepest":
        first = first_deepest_step(story)
        return max(first, _end_of(story, moments[first].frames[-1].call) - 1)
    if still == "end":
        return len(moments) - 1
    if isinstance(still, str):
        # With a slider, some runs may have no such step.
        found = (step for step, moment in enumerate(moments) if still in moment.sentence)
        return next(found, still_step(story, None))
    return min(whole_number(still, "The step of the still"), len(moments) - 1)


def jumps_for(story: Story, scene: Scene) -> list[Jump]:
    """Make the buttons that skip ahead."""
    jumps = []
    if story.subject.events:
        events = [step for step, moment in enumerate(story.moments) if moment.event is not None]
        jumps.append(Jump(*story.subject.jump, _to_the_next(events, story)))
    elif changes := _changes_to_shared_data(story):
        jumps.append(Jump("Next change", "d", _to_the_next(changes, story)))
    if scene.links:  # The keyboard's way to what a click on a box does.
        jumps.append(Jump("Next call", "c", _to_the_next(story.first_moments.values(), story)))
    return [*jumps, Jump("Skip this call", "s", _to_the_end_of_the_call(story))]


def _changes_to_shared_data(story: Story) -> set[int]:
    if "data" not in story.panels:
        return set()
    changes = (list(value.history)[1:] for value in story.shared if len(value.states) > 1)
    return {story.step_showing(index) for indexes in changes for index in indexes}


def _to_the_next(steps: Iterable[int], story: Story) -> list[int]:
    """For each step, give the next of these steps, or else the last of the run."""
    last = len(story.moments) - 1
    destinations: list[int] = []
    for step in sorted({last, *(step for step in steps if step < last)}):
        destinations += [step] * (step - len(destinations))
    return [*destinations, last]


def _to_the_end_of_the_call(story: Story) -> list[int]:
    """For each step, give the one at which its running call ends."""
    last = len(story.moments) - 1
    destinations = [last] * len(story.moments)
    ends: dict[int, int] = {}
    for step in reversed(range(len(story.moments))):
        frames = story.moments[step].frames
        if frames and frames[-1].leaves:
            destinations[step], ends[frames[-1].call] = min(step + 1, last), step
        elif frames:
            destinations[step] = ends.get(frames[-1].call, last)
    return destinations
