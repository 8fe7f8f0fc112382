"""`watch`, `compare` and `explore`: live views, in which any argument may be a control."""

from collections.abc import Callable, Sequence
from typing import Any

from hanoi_edu.errors import BadType, BadValue
from hanoi_edu.scene.figures import as_scene
from hanoi_edu.scene.scene import Scene
from hanoi_edu.towers import with_hanoi
from hanoi_edu.tracing import (
    Limits,
    StartingPoint,
    empty_caches,
    require_function,
    trace,
    untouched,
)
from hanoi_edu.tracing.source import signature_of
from hanoi_edu.viewer import Choice, Panel, ViewOptions, draw_run, draw_side_by_side, told_for
from hanoi_edu.widgets.controls import Slider, TextBox
from hanoi_edu.widgets.view import View

UNSET: Any = object()


def watch(
    function: Callable[..., Any],
    /,
    *args: Any,
    panels: Choice = None,
    limits: Limits | None = None,
    ask: bool | str = UNSET,
    still: int | str = UNSET,
    helpers: bool = UNSET,
    **kwargs: Any,
) -> View:
    """Step through a run of function(*args).

    panels: some of "code pegs data output stack tree depth", or Panel objects of your own.
    ask: True, "call" or "return" makes the run stop and ask what happens next.
    still: the step for a stored picture: a number, "deepest", "end", or words from its caption.
    helpers: True shows the calls that are no part of the recursion too.
    """
    require_function(function)
    given: dict[str, Any] = {"ask": ask, "still": still, "helpers": helpers}
    chosen = {name: value for name, value in given.items() if value is not UNSET}
    for name in given:
        if name in chosen and _has_parameter(function, name):  # Then it is the function's.
            kwargs[name] = chosen.pop(name)
    ask = chosen.get("ask") or False
    if ask not in (True, False, "call", "return"):
        raise BadValue(f'ask must be True, "call" or "return", not {ask!r}.')
    options = ViewOptions(ask=ask, hints=True, helpers=bool(chosen.get("helpers")))

    def draw(function: Callable[..., Any], *values: Any) -> Scene:
        named = dict(zip(kwargs, values[len(args) :], strict=True))
        with empty_caches():
            run = trace(function, *values[: len(args)], limits=limits, **named)
        return draw_run(run, with_hanoi(run, options), panels, chosen.get("still"))

    return _live(draw, [function, *args, *kwargs.values()])


def compare(
    left: Sequence[Any],
    right: Sequence[Any],
    *,
    panel: str | Panel = "tree",
    limits: Limits | None = None,
) -> View:
    """Two runs side by side, each given as (function, *args). They may share one Slider."""
    if not all(isinstance(side, tuple | list) and side for side in (left, right)):
        example = "compare((factorial, 3), (fib, 3))"
        raise BadType(f"Give each side as a function and its arguments, as in {example}.")

    def draw(*values: Any) -> Scene:
        sides = []
        for side in values[: len(left)], values[len(left) :]:
            with untouched(*side):
                run = trace(*side, limits=limits)
                sides.append(told_for(panel, run, with_hanoi(run)))
        return draw_side_by_side(sides)

    return _live(draw, [*left, *right])


def explore(draw: Callable[..., object], /, *args: Any) -> View:
    """Make a picture live: one from hanoi_edu.drawing, or any matplotlib Figure of your own."""
    require_function(draw)
    return _live(lambda newest, *values: as_scene(newest(*values)), [draw, *args])


def _live(draw: Callable[..., Scene], things: list[Any]) -> View:
    """Make a view of draw(*things). Each value of a control is run from the same start."""
    controls = list(dict.fromkeys(filter(_is_a_control, things)))
    if not controls:
        return View(lambda: draw(*things), made_from=things)
    start = StartingPoint([None if _is_a_control(each) else each for each in things])

    def redraw(*values: Any) -> Scene:
        value_of = {id(control): value for control, value in zip(controls, values, strict=True)}
        with start.again() as fresh:
            pairs = zip(things, fresh, strict=True)
            return draw(*(value_of.get(id(thing), restored) for thing, restored in pairs))

    return View(redraw, controls, made_from=things)


def _is_a_control(thing: object) -> bool:
    return isinstance(thing, Slider | TextBox)


def _has_parameter(function: Callable[..., Any], name: str) -> bool:
    """Whether a function takes this keyword."""
    try:
        signature_of(function).bind_partial(**{name: None})
    except (TypeError, ValueError):
        return False
    return True
