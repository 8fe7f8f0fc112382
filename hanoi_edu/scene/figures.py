"""Takes in matplotlib's Figures and Axes, and loads matplotlib only if there is one."""

import sys
from typing import TYPE_CHECKING, Any

from hanoi_edu.errors import BadType
from hanoi_edu.scene.scene import Scene

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def new_figure(inches: tuple[float, float], **options: Any) -> "Figure":
    """Make a Figure, and so load matplotlib."""
    from matplotlib.figure import Figure

    return Figure(inches, **options)


def is_figure(thing: object) -> bool:
    module = sys.modules.get("matplotlib.figure")
    return module is not None and isinstance(thing, module.Figure)


def as_scene(picture: Any) -> Scene:
    """Return a Scene as it is, or a Figure as a Scene."""
    if isinstance(picture, Scene):
        return picture
    if is_figure(picture):
        from hanoi_edu.scene.figure_scene import FigureScene

        if "matplotlib.pyplot" in sys.modules:
            # Otherwise pyplot would keep the figure for good, and show it a second time.
            sys.modules["matplotlib.pyplot"].close(picture)
        return FigureScene(picture)
    if is_figure(getattr(picture, "figure", None)):
        raise BadType("The function returned an Axes. End it with `return ax.figure`.")
    found = "nothing" if picture is None else f"a value of type {type(picture).__name__}"
    raise BadType(
        f"The function returned {found}. It must return a matplotlib Figure, "
        "or a picture from hanoi_edu.drawing."
    )
