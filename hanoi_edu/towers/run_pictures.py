"""One panel of any recorded run, standing still. A run of the puzzle gets the puzzle's labels."""

from matplotlib.axes import Axes

from hanoi_edu.errors import BadType
from hanoi_edu.scene.scene import Scene
from hanoi_edu.towers.subject import with_hanoi
from hanoi_edu.tracing import Trace
from hanoi_edu.viewer import ViewOptions, draw_still


def draw_call_tree(run: Trace, *, blank: bool = False, ax: Axes | None = None) -> Scene:
    """The whole tree of a traced run. With `blank`, its boxes are empty, for a worksheet."""
    return _still(run, "tree", ViewOptions(blank=bool(blank))).onto(ax)


def draw_stack(run: Trace, *, ax: Axes | None = None) -> Scene:
    """The stack of a traced run, at its deepest."""
    return _still(run, "stack").onto(ax)


def draw_depth(run: Trace, *, ax: Axes | None = None) -> Scene:
    """The depth of a traced run over time."""
    return _still(run, "depth").onto(ax)


def _still(run: Trace, panel: str, options: ViewOptions | None = None) -> Scene:
    if not isinstance(run, Trace):
        raise BadType("This picture needs a recorded run, such as trace(factorial, 3).")
    return draw_still(run, with_hanoi(run, options), panel)
