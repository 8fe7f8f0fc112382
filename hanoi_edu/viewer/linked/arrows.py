"""Finds a way for an arrow from a cell to a box, round the other boxes."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from hanoi_edu.scene.marks import Box, Point

Line = tuple[Point, ...]

LANES = (12, 21, 30)  # how far from its own box an arrow runs when it cannot go straight
APPROACH, INSET, BEND = 14, 7, 10
HEAD_SLOPE = 3 / 8
# What a route would rather go out of its way, in pixels, than do.
THROUGH_SOLID, THROUGH_SOFT = 5_000, 60


def route(start: Point, source: Box, target: Box, solid: list[Box], soft: list[Box]) -> Line:
    """The corners of the shortest route through no solid box, and through few soft ones."""
    x = min(max(start[0], target.x), target.right)
    y = min(max(start[1], target.y), target.bottom)
    if target.y >= source.bottom or target.bottom <= source.y:
        x = min(max(x, target.x + INSET), target.right - INSET)
    best: Line = (start, (x, y))
    if source != target and not any(crosses(best, box) for box in solid):
        return best
    least = math.inf
    for line in sorted(filter(_never_turns_back, _detours(start, source, target)), key=_length):
        if _length(line) >= least:
            break
        cost = _length(line) + THROUGH_SOLID * sum(crosses(line, box) for box in solid)
        cost += THROUGH_SOFT * sum(crosses(line, box) for box in soft)
        if cost < least:
            best, least = line, cost
    return best


def lanes_of(line: Line) -> list[Box]:
    """The strips along which a detour runs."""
    ends = [map(sorted, zip(*part, strict=True)) for part in pairwise(line[1:-1])]
    return [Box(x - 2, y - 2, right - x + 4, bottom - y + 4) for (x, right), (y, bottom) in ends]


def _never_turns_back(line: Line) -> bool:
    moves = [complex(*other) - complex(*one) for one, other in pairwise(line) if one != other]
    return all((second / first).real > -1e-6 for first, second in pairwise(moves))


def _detours(start: Point, source: Box, target: Box) -> Iterator[Line]:
    """Out to a lane beside the source, along it, and in at a side or a corner of the target."""
    middle = target.centre
    for lane, across, down in product(LANES, (-1, 0, 1), (-1, 0, 1)):
        if across or down:
            tip = middle[0] + across * target.width / 2, middle[1] + down * target.height / 2
            reach = lane if across and down else APPROACH
            near = tip[0] + across * reach, tip[1] + down * reach
            for y in source.bottom + lane, source.y - lane - 1:  # Below is a little nearer.
                yield start, (start[0], y), (near[0], y), near, tip
            for x in source.right + lane, source.x - lane:
                yield start, (x, start[1]), (x, near[1]), near, tip


def _length(line: Line) -> float:
    return sum(math.dist(*part) for part in pairwise(line))


def crosses(line: Sequence[Point], box: Box) -> bool:
    """Whether a line passes through the inside of a box."""
    for one, other in pairwise(line):
        enters, leaves = 0.0, 1.0  # as shares of this part's length
        for axis, low, high in (0, box.x, box.right), (1, box.y, box.bottom):
            run = (other[axis] - one[axis]) or 1e-9
            near, far = sorted(((low + 0.5 - one[axis]) / run, (high - 0.5 - one[axis]) / run))
            enters, leaves = max(enters, near), min(leaves, far)
        if enters < leaves:
            return True
    return False


def drawn(line: Line, head: float) -> Line:
    """The points of an arrow: its route with rounded corners, and then a head this long."""
    corners = [point for point, after in pairwise(line) if math.dist(point, after) > 1] + [line[-1]]
    points = [corners[0]]
    for before, corner, after in zip(corners, corners[1:], corners[2:], strict=False):
        first, last = (
            _towards(corner, end, min(BEND, math.dist(corner, end) / 2)) for end in (before, after)
        )
        for share in 0, 0.25, 0.5, 0.75, 1:
            points.append(_mix(_mix(first, corner, share), _mix(corner, last, share), share))
    tip = _towards(corners[-1], corners[-2], 2)
    neck = _towards(tip, corners[-2], head)
    x, y = ((tip[axis] - neck[axis]) * HEAD_SLOPE for axis in (0, 1))
    points += [tip, (neck[0] + y, neck[1] - x), (neck[0] - y, neck[1] + x), tip]
    return tuple((round(x, 1), round(y, 1)) for x, y in points)


def _towards(start: Point, end: Point, distance: float) -> Point:
    return _mix(start, end, distance / (math.dist(start, end) or 1))


def _mix(one: Point, other: Point, share: float) -> Point:
    return one[0] + (other[0] - one[0]) * share, one[1] + (other[1] - one[1]) * share
