"""The game that is played by hand."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from legibility import assert_legible, texts

from hanoi_edu import play
from hanoi_edu.widgets.still_bundles import EXPORTING


def press(game, keys):
    for key in keys.split():
        game.press(f"Peg {key}" if len(key) == 1 else key)
    return game.scene.said.at(1)


def drag(game, source, target):
    game.player._handle_custom_msg({"action": f"Peg {target}", "from": f"Peg {source}"}, [])
    return game.scene.said.at(1)


def test_the_game():
    game = play(2)
    assert "Peg B is empty" in press(game, "B")
    assert "Disk 2 cannot go on disk 1" in press(game, "A C A C")
    assert "move disk 1 from C to B. From here you need 3 moves" in press(game, "Hint")
    assert "undone" in press(game, "Undo") and "no move to undo" in press(game, "Undo")
    assert "Solved in 3 moves. Nobody" in press(game, "A B A C B C")
    assert "Fewest possible: 3" in " ".join(texts(game.scene))
    press(game, "Restart")
    assert "Moves made: 0" in " ".join(texts(game.scene))
    game.inputs[0].value = 10
    assert game.history[-1]["A"] == tuple(range(10, 0, -1))
    for scene in (game.scene, game.scene.narrow()):
        assert {"9", "10"} < set(texts(scene)) and "1,023" not in " ".join(texts(scene))
        assert_legible(scene)


def test_the_picture_shows_the_goal_and_the_disk_before_and_after_its_move():
    game = play(2)
    press(game, "A B")
    for scene in (game.scene, game.scene.narrow()):
        before, after = ({m.text: m.at for m in scene.marks_at(step)} for step in (0, 1))
        assert (before["1"][0], after["1"][0]) == (after["A"][0], after["B"][0])
        assert before["1"][1] < after["1"][1] == after["2"][1]  # lifted, then on the floor
        assert after["goal"][0] == after["C"][0]
        for peg, (_, _, area) in zip("ABC", scene.actions, strict=False):
            assert area.x < after[peg][0] < area.right


@settings(max_examples=15)
@given(st.lists(st.sampled_from(["A", "B", "C", "Undo"]), max_size=8))
def test_hints_finish_the_game_from_anywhere(keys):
    game = play(2)
    press(game, " ".join(keys))
    for _ in range(3):
        if (words := press(game, "Hint").split())[0] == "Hint:":
            press(game, f"{words[5]} {words[7][0]}")
    assert game.history[-1]["C"] == (2, 1)


def test_a_tower_on_the_wrong_peg_gets_a_remark_and_the_pegs_stay_put():
    game = play(2)
    buttons = game.scene.actions, game.scene.narrow().actions
    assert "rebuilt the tower on peg B, but the goal is peg C" in press(game, "A C A B C B")
    assert (game.scene.actions, game.scene.narrow().actions) == buttons
    assert "on peg A again" in press(game, "B C B A C A")
    assert "Solved in 9 moves. Can you do it in 3?" in press(game, "A B A C B C")


def test_an_exported_game_does_not_ask_to_be_played(monkeypatch):
    assert "Drag a disk" in play(2).scene.said.at(1)
    monkeypatch.setenv(EXPORTING, "1")
    assert play(2).scene.said.at(1).startswith("The puzzle, at its start.")


def test_a_drag_is_one_move_even_while_another_disk_is_lifted():
    game = play(2)
    assert "Disk 1 went from A to B" in drag(game, "A", "B")
    press(game, "B")
    assert "Disk 2 went from A to C" in drag(game, "A", "C")
    assert "Disk 2 cannot go on disk 1" in drag(game, "C", "B")
    assert drag(game, "A", "C").endswith("A: empty; B: 1; C: 2.") and game.lifted is None


@pytest.mark.filterwarnings("ignore:Glyph")
@pytest.mark.parametrize(
    "names, keys, advice",
    [
        ("ABC", ["a1", "b2", "c3"], "A, B or C"),
        (["start", "via", "end"], ["s1", "v2", "e3"], "S, V or E"),
        (["left", "middle", "right"], ["1", "2", "3"], "1, 2 or 3"),
        (["Undo", "Restart", "Hint"], ["1", "2", "3"], "1, 2 or 3"),
        (["W" * 24, "W" * 23 + "M", "w"], ["1", "2", "3"], "1, 2 or 3"),
        (["東京", "大阪", "京都"], ["1", "2", "3"], "1, 2 or 3"),
        (["Левый", "Средний", "Правый"], ["л1", "с2", "п3"], "Л, С or П"),
        ([0, 1, 2], ["0", "1", "2"], "0, 1 or 2"),
    ],
)
def test_an_instructors_own_names_get_keys_that_do_not_clash(names, keys, advice):
    game = play(1, pegs=names)
    first, middle, last = names
    assert [action.keys for action in game.scene.actions] == [*keys, "u", "r", "h"]
    assert f"type {advice}." in game.scene.said.at(1)
    assert f"move disk 1 from {first} to {last}." in press(game, "Hint")
    assert f"tower on peg {middle}, but the goal is peg {last}." in drag(game, first, middle)
    for scene in (game.scene, game.scene.narrow()):
        assert_legible(scene)
        assert not any("…" in text for text in texts(scene))
    assert "Solved in 2 moves" in drag(game, middle, last)
