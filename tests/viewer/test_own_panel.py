"""The panel in docs/developing.md, run as it stands there."""

import re
from itertools import groupby
from pathlib import Path

from legibility import assert_legible, rows
from samples import define

PAGE = Path(__file__).parents[2] / "docs" / "developing.md"


def test_the_row_of_coins_shows_each_choice_and_its_undoing():
    example = re.search(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[1]
    wide = define(example.replace("\nwatch(", "\nview = watch("), "view").scene
    for scene in (wide, wide.narrow()):
        shown = [rows(scene, step, "Coins chosen") for step in range(scene.length)]
        coins = ["".join(row[0]) if row else "" for row, _ in groupby(shown)]
        assert " ".join(coins) == " 5 55 5 52 5  2 25 2 22 225 22 222"
        assert_legible(scene, scene.length // 2)
