"""The reader of moves does work in proportion to a result's size, however it is tangled."""

import random
from types import SimpleNamespace

import pytest

from hanoi_edu import trace
from hanoi_edu.towers.reading import lines
from hanoi_edu.towers.replay import game_in

NODES = 40


def tangle(seed, has_cycles):
    """Lists, dicts and objects, each with a move and three links to others."""
    dice = random.Random(seed)
    nodes = [dice.choice([list, dict, SimpleNamespace])() for _ in range(NODES)]
    for place, node in enumerate(nodes[1:], 1):
        links = dice.choices(nodes if has_cycles else nodes[max(place - 3, 0) : place], k=3)
        parts = dict(zip("wxyz", [("A", "C"), *links], strict=True))
        if isinstance(node, list):
            node.extend(parts.values())
        else:
            (node if isinstance(node, dict) else vars(node)).update(parts)
    return nodes[-1]


@pytest.mark.parametrize("has_cycles", [False, True])
@pytest.mark.parametrize("seed", range(10))
def test_each_part_is_looked_inside_once(seed, has_cycles, monkeypatch):
    opened, look_inside = [], lines._line_or_parts
    monkeypatch.setattr(lines, "_line_or_parts", lambda x: opened.append(id(x)) or look_inside(x))
    assert lines.lines_in([tangle(seed, has_cycles)]) == []
    assert len(opened) == len(set(opened)) <= 2 * NODES


@pytest.mark.parametrize("has_cycles", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_a_run_that_holds_and_returns_a_tangle_is_no_game(seed, has_cycles):
    def hanoi(n, data):
        return hanoi(n - 1, data) if n else data

    assert game_in(trace(hanoi, 3, tangle(seed, has_cycles))) is None


def test_parts_that_are_shared_a_few_times_are_read_each_time():
    half = [("A", "B"), ("A", "C")]
    found = [line.text for line in lines.lines_in([half, "B to C", half])]
    assert found == ["('A', 'B')", "('A', 'C')", "B to C", "('A', 'B')", "('A', 'C')"]
