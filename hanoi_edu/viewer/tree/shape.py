"""Measures the call tree, and works out where each call stands from left to right."""

from hanoi_edu.scene.marks import Box
from hanoi_edu.viewer.story import Story
from hanoi_edu.viewer.tree.boxes import PADDING


def depth_of(story: Story) -> int:
    """Count the rows of the tree."""
    return max(story.calls[index].depth for index in story.told)


def leaf_count(story: Story) -> int:
    """Count the calls that make no call which is drawn."""
    return len(set(story.told) - {story.calls[index].parent for index in story.told})


def across(story: Story, box: Box, root_width: float) -> dict[int, float]:
    """Space the leaves evenly, and put each caller midway between its first and last calls."""
    leaves, told = leaf_count(story), set(story.told)
    gap = box.width / leaves
    if gap < 2 * PADDING:  # The path's boxes need room at the two ends.
        gap = (box.width - 4 * PADDING) / leaves
    x = box.centre[0] - gap * (leaves - 1) / 2
    xs: dict[int, float] = {}
    callers, waiting = [], [0]
    while waiting:
        index = waiting.pop()
        if made := [child for child in story.outline.children.get(index, ()) if child in told]:
            callers.append((index, made[0], made[-1]))
            waiting += reversed(made)
        else:
            xs[index], x = x, x + gap
    for index, first, last in reversed(callers):
        xs[index] = (xs[first] + xs[last]) / 2
    margin = min(root_width + PADDING, box.width) / 2  # A lopsided tree's root keeps its label.
    xs[0] = min(max(xs[0], box.x + margin), box.right - margin)
    return xs
