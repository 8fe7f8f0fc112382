"""Write scene/widths.json from matplotlib's fonts, so that laying out text needs no matplotlib."""

import json
from pathlib import Path

from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.ft2font import LoadFlags

TABLE = Path(__file__).parents[1] / "hanoi_edu" / "scene" / "widths.json"


def characters_by_width(weight: str) -> dict[float, str]:
    font = get_font(findfont(FontProperties(family="DejaVu Sans", weight=weight)))
    table: dict[float, str] = {}
    for code in sorted(font.get_charmap()):
        width = round(font.load_char(code, LoadFlags.NO_SCALE).horiAdvance / font.units_per_EM, 4)
        table[width] = table.get(width, "") + chr(code)
    return table


if __name__ == "__main__":
    tables = {weight: characters_by_width(weight) for weight in ("normal", "bold")}
    TABLE.write_text(json.dumps(tables, ensure_ascii=False) + "\n", encoding="utf-8")
