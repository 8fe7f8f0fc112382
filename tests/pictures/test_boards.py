"""What the pictures of the puzzle show at each step, read back from where their marks lie."""

import itertools
import math
import re

import pytest
from legibility import texts

from hanoi_edu import Board, drawing
from hanoi_edu.pictures.positions import position_graph
from hanoi_edu.scene.style import DONE, INK, RUNNING

PUBLISHED = {
    1: "AC",
    2: "AB AC BC",
    3: "AC AB CB AC BA BC AC",
    4: "AB AC BC AB CA CB AB AC BC BA CA BC AB AC BC",
}
A001511 = [1, 2, 1, 3, 1, 2, 1, 4, 1, 2, 1, 3, 1, 2, 1]  # the disk of each move
A007664 = [0, 1, 3, 5, 9, 13, 17, 25, 33, 41, 49, 65, 81, 97, 113, 129]  # moves on four pegs
A029858 = [3, 12, 39, 120, 363, 1092]  # edges of the graph of positions


def replay(n, moves, pegs="ABC"):
    """Every position on the way, by rules written apart from the package's."""
    piles = {peg: [] for peg in pegs} | {pegs[0]: list(range(n, 0, -1))}
    positions = [{peg: list(pile) for peg, pile in piles.items()}]
    for source, target in moves:
        disk = piles[source].pop()
        assert all(below > disk for below in piles[target])
        piles[target].append(disk)
        positions.append({peg: list(pile) for peg, pile in piles.items()})
    return positions


def layouts(scene):
    return scene, scene.narrow()


def disks_of(scene, step=None):
    numbered = [mark for mark in scene.marks_at(step) if mark.text and mark.text.isdigit()]
    return [mark for mark in numbered if mark.shape is not None and not mark.font.mono]


def boards_of(scene, step=None, pegs="ABC"):
    """Each disk belongs to the nearest peg's name below it."""
    names = [mark for mark in scene.marks_at(step) if mark.text in set(pegs) and mark.shape is None]
    piles = {name: [] for name in names}
    for disk in sorted(disks_of(scene, step), key=lambda mark: -mark.at[1]):
        below = [name for name in names if name.at[0] == disk.at[0] and name.at[1] > disk.at[1]]
        piles[min(below, key=lambda name: name.at[1])].append(int(disk.text))
    groups = [names[start : start + len(pegs)] for start in range(0, len(names), len(pegs))]
    assert all(left.at[0] < right.at[0] for g in groups for left, right in itertools.pairwise(g))
    assert all([name.text for name in group] == list(pegs) for group in groups)
    return [{name.text: piles[name] for name in group} for group in groups]


def test_a_board_from_text_has_each_disk_on_its_peg_and_larger_disks_are_wider():
    for scene in layouts(drawing.draw_board("BACAB")):
        assert boards_of(scene) == [{"A": [4, 2], "B": [5, 1], "C": [3]}]
        by_number = sorted(disks_of(scene), key=lambda mark: mark.text)
        widths = [2 * max(x for x, _ in mark.shape.points) for mark in by_number]
        assert all(small + 10 < large for small, large in itertools.pairwise(widths))


@pytest.mark.parametrize("n", PUBLISHED)
def test_a_film_strip_shows_the_published_solution(n):
    moves = PUBLISHED[n].split()
    for scene in layouts(drawing.draw_film_strip(n)):
        assert boards_of(scene) == replay(n, moves)
        labels = [text for text in texts(scene) if "→" in text]
        assert labels == [f"{k}: {a} → {b}" for k, (a, b) in enumerate(moves, 1)]
        outlined = [int(disk.text) for disk in disks_of(scene) if disk.look.edge == INK]
        assert outlined == A001511[: len(moves)]


def test_a_film_strip_is_grouped_as_seven_one_and_seven():
    assert [text for text in texts(drawing.draw_film_strip(4)) if "goes" in text] == [
        "7 moves: the tower of 3 goes from A to B",
        "1 move: disk 4 goes from A to C",
        "7 moves: the tower of 3 goes from B to C",
    ]


def test_a_film_strip_takes_other_names_and_explains_any_that_it_shortens():
    scene = drawing.draw_film_strip(2, pegs=["left", "middle", "right"])
    moves = [("left", "middle"), ("left", "right"), ("middle", "right")]
    names = ["left", "middle", "right"]
    assert boards_of(scene, pegs=names) == replay(2, moves, names)
    assert "1 move: disk 2 goes from left to right" in texts(scene)
    for names, letters in [
        (["Левый", "Средний", "Правый"], "ЛСП"),
        (["tower one", "tower two", "tower three"], "ABC"),
        (["Bay", "Bridge", "Avenue"], "XYZ"),
    ]:
        scene = drawing.draw_film_strip(4, pegs=names)
        moves = PUBLISHED[4].translate(str.maketrans("ABC", letters)).split()
        assert boards_of(scene, pegs=letters) == replay(4, moves, letters)
        assert "{0} = {3}, {1} = {4}, {2} = {5}".format(*letters, *names) in texts(scene)


def test_the_floor_shows_the_same_moves_with_and_without_the_largest_disk():
    moves = ["AC", "AB", "CB"]
    for scene in layouts(drawing.draw_floor(3)):
        assert boards_of(scene) == replay(3, moves) + replay(2, moves)


def test_the_three_steps_put_the_block_and_the_disk_where_their_headings_say():
    for scene in layouts(drawing.draw_three_steps(5)):
        peg_at = {mark.at[0]: mark.text for mark in scene.marks if mark.text in set("ABC")}
        for words, pegs in (("4 disks", "ABBC"), ("disk 5", "AACC")):
            assert "".join(peg_at[mark.at[0]] for mark in scene.marks if mark.text == words) == pegs


def test_the_ruler_counts_in_binary_and_marks_each_moves_disk():
    moves, counts = PUBLISHED[4].split(), list(itertools.product("01", repeat=4))
    for scene in layouts(drawing.draw_ruler(4)):
        assert scene.length == 16
        for step, position in enumerate(replay(4, moves)):
            assert boards_of(scene, step) == [position]
            marks = scene.marks_at(step)
            digits = sorted((m for m in marks if m.font.mono), key=lambda mark: mark.at[0])
            assert tuple(digit.text for digit in digits) == counts[step]
            lit = [4 - place for place, digit in enumerate(digits) if digit.look == RUNNING]
            assert lit == A001511[:step][-1:]
            bars = marks[-15:]
            assert [bar.look for bar in bars[:step]] == [DONE] * (step - 1) + [RUNNING][:step]
            assert not any(bar.look in (DONE, RUNNING) for bar in bars[step:])
        heights = [2 * max(y for _, y in bar.shape.points) for bar in bars]
        assert [round(height / heights[0], 1) for height in heights] == A001511
        assert scene.said.at(12) == "Move 12 of 15: disk 3 from B to C."
        under = {m.at[0]: m.text for m in marks if m.shape is None and m.text.isdigit()}
        assert [under[bars[k - 1].at[0]] for k in (2, 8, 14)] == ["2", "8", "14"]


def test_four_pegs_take_the_known_number_of_legal_moves():
    assert [drawing.draw_four_pegs(n).length - 1 for n in range(16)] == A007664
    scene = drawing.draw_four_pegs(5)
    moves = [re.findall("[A-D]", scene.said.at(step)) for step in range(1, 14)]
    positions = replay(5, moves, "ABCD")
    assert [boards_of(scene, step, "ABCD")[0] for step in range(14)] == positions
    assert positions[-1]["D"] == [5, 4, 3, 2, 1]


def test_the_graph_has_the_known_numbers_of_positions_and_edges():
    graphs = [position_graph(Board.start(n)) for n in range(1, 7)]
    assert [len(graph) for graph in graphs] == [3, 9, 27, 81, 243, 729]
    assert [sum(map(len, graph.values())) // 2 for graph in graphs] == A029858


def test_a_walk_between_neighbours_passes_every_position_where_its_name_is_written():
    def by_the_middle(n, start, end):
        if n == 0:
            return []
        there, back = by_the_middle(n - 1, start, end), by_the_middle(n - 1, end, start)
        return [*there, start + "B", *back, "B" + end, *there]

    moves = by_the_middle(3, "A", "C")
    for scene in layouts(drawing.draw_positions(3, moves)):
        assert scene.said.at(0) == "The start, with 26 moves to come."  # 3³ − 1, OEIS A024023
        spots = []
        for step, position in enumerate(replay(3, moves)):
            name = "".join(peg for disk in (3, 2, 1) for peg in "ABC" if disk in position[peg])
            node, walker = (mark for mark in scene.marks_at(step) if mark.text == name)
            assert walker.look == RUNNING and walker.at == node.at
            assert f"Position {name}, one of 27" in texts(scene, step)
            assert boards_of(scene, step) == [position]
            spots.append(node.at)
        strides = [math.dist(here, there) for here, there in itertools.pairwise(spots)]
        assert len(set(spots)) == 27 and max(strides) < 1.2 * min(strides)
        at = {mark.text: mark.at for mark in scene.marks}
        assert all(math.dist(at[peg * 3], at[f"all on {peg}"]) < 40 for peg in "ABC")
