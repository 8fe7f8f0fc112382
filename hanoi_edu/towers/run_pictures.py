"""One panel of any recorded run, standing still. A run of the puzzle gets the puzzle's labels."""

from hanoi_edu.errors import BadType
from hanoi_edu.scene.scene import MaybeAxes, Scene
from hanoi_edu.towers.subject import with_hanoi
from hanoi_edu.tracing import Trace
from hanoi_edu.viewer import ViewOptions, draw_still


def draw_call_tree(run: Trace, blank: bool = False, *, ax: MaybeAxes = None) -> Scene:
    """The whole tree of a traced run. With `blank`, its boxes are empty, for a worksheet."""
    return _still(run, "tree", blank).onto(ax)


def draw_stack(run: Trace, blank: bool = False, *, ax: MaybeAxes = None) -> Scene:
    """The stack of a traced run, at its deepest. With `blank`, its frames are empty."""
    return _still(run, "stack", blank).onto(ax)


def draw_depth(run: Trace, *, ax: MaybeAxes = None) -> Scene:
    """The depth of a traced run over time."""
    return _still(run, "depth").onto(ax)


def _still(run: Trace, panel: str, blank: bool = False) -> Scene:
    if not isinstance(run, Trace):
        raise BadType("This picture needs a recorded run, such as trace(factorial, 3).")
    return draw_still(run, with_hanoi(run, ViewOptions(blank=bool(blank))), panel)
