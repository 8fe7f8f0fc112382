"""Sends a scene to the browser: its SVG once, and its tracks."""

import copy
import json
import re
from collections import defaultdict
from itertools import count
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from hanoi_edu.scene.marks import Track
from hanoi_edu.scene.scene import Scene
from hanoi_edu.scene.style import NARROW, Look, in_order
from hanoi_edu.scene.svg import css
from hanoi_edu.widgets.question_html import packed_question

BROWSER = Path(__file__).with_name("browser")


def _joined(pattern: str) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(BROWSER.glob(pattern)))


def _bundled() -> str:
    """Join the browser's modules as one script with one name, so that there is no build step."""
    modules = re.sub(r"^import .*|^export ", "", _joined("*.js"), flags=re.MULTILINE)
    return f"const hanoiViews = (() => {{\n{modules}\nreturn {{ render, revive }};\n}})();\n"


SCRIPT = _bundled()
STYLE = _joined("*.css")


class BrowserWidget(anywidget.AnyWidget):
    """A widget that the scripts in browser/ draw."""

    _esm = SCRIPT + "export default { render: hanoiViews.render };"
    _css = STYLE


class Player(BrowserWidget):
    scene = traitlets.Unicode().tag(sync=True)
    narrow = traitlets.Bool().tag(sync=True)  # The browser sets it when the room is small.


def scene_json(scene: Scene, number: int = 0) -> str:
    """Pack a whole scene for the browser. Two layouts of one scene have the same number."""
    scene.finish()
    return _as_json(scene, number)


def first_picture_json(scene: Scene, number: int) -> str:
    """Pack step 0 alone, to look at while the other steps are worked out."""
    jumps = [jump._replace(destinations=[]) for jump in scene.jumps]
    first = copy.copy(scene)
    first.jumps, first.said = jumps, Track(scene.said.at(0))
    return _as_json(first, number)


def _as_json(scene: Scene, number: int) -> str:
    """Pack a scene. A track is [mark, field, steps, values], with values from one shared table."""
    places = {mark: place for place, mark in enumerate(scene.marks)}
    table: dict[Any, str] = defaultdict(map(str, count()).__next__)  # A new value goes at its end.
    latest = max(track.steps[-1] for track in (scene.said, *scene.tracks.values()))
    numerals = list(map(str, range(latest + 1)))

    def packed(track: Track) -> list[str]:
        """Write its two lists of numbers as JSON, several times sooner than `json` would."""
        lists = map(numerals.__getitem__, track.steps), map(table.__getitem__, track.values)
        return [f"[{','.join(numbers)}]" for numbers in lists]

    tracks = [[places[mark], name, *packed(track)] for (mark, name), track in scene.tracks.items()]
    content = {
        "number": number,
        "size": scene.size,
        "narrow": scene.width == NARROW,
        "svg": scene.svg(),
        "alt": scene.alt,
        "length": scene.length,
        "last": 0 if scene.unfinished else scene.length - 1,  # that can be shown so far
        "start": scene.start,
        "still": scene.still_step,
        "said": packed(scene.said),
        "tracks": tracks,
        "values": list(map(_for_the_browser, table)),
        "lifts": {places[mark]: height for mark, height in scene.lifts.items()},
        "links": [[places[mark], step] for mark, step in scene.links.items()],
        "questions": [
            [step, packed_question(scene.questions[step])] for step in sorted(scene.questions)
        ],
        "jumps": scene.jumps,
        "actions": scene.actions,
    }
    return json.dumps(content, separators=(",", ":"), check_circular=False)


def _for_the_browser(value: Any) -> Any:
    """Convert one value of a track."""
    if isinstance(value, Look):
        return css(value), value.ink
    return in_order(value) if isinstance(value, str) else value
