"""Draws how fast the work grows, on ordinary matplotlib axes."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from hanoi_edu.errors import BadValue, whole_number
from hanoi_edu.pictures.durations import DAY, MINUTE, YEAR, duration
from hanoi_edu.puzzle import MOST_DISKS
from hanoi_edu.scene.figures import new_figure
from hanoi_edu.scene.style import BLUE, BURNT, FAINT, GREEN, INK, MUTED, ORANGE
from hanoi_edu.scene.text import plural
from hanoi_edu.solvers import move_count

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from hanoi_edu.scene.figure_scene import FigureScene

PAPER_SIZE = (0.848, 0.4)  # in inches for each point of text: on a slide, text is then 18 px
MOST_TICKS = 5
WHOLE_NUMBERS: dict[str, Any] = {"nbins": MOST_TICKS, "steps": [1, 2, 5, 10], "integer": True}
LARGEST_IN_FULL, LARGEST_LOG_TICK_IN_FULL = 9_999_999, 10_000
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Curve(NamedTuple):
    formula: str
    job: str
    steps: Callable[[int], int]
    style: dict[str, Any]


CURVES = [
    Curve("n", "count the disks", lambda n: n, {"color": MUTED, "lw": 1.2}),
    Curve("n²", "pair each disk with each", lambda n: n * n, {"color": GREEN, "lw": 2, "ls": ":"}),
    Curve("2ⁿ − 1", "move the tower", move_count, {"color": BURNT, "lw": 2.8}),
    Curve("n!", "list every order of the disks", math.factorial, {"color": BLUE, "ls": "--"}),
]
LARGEST_N = 100
GROWTH_MARGINS = {"left": 0.13, "right": 0.98, "top": 0.92, "bottom": 0.34, "wspace": 0.3}
HALVES = [(0.05, 0.36, 0.39, 0.6), (0.61, 0.36, 0.39, 0.6)]  # of one Axes that holds both charts
SKY = 1.1  # The chart is this much taller than its curves.
KEY_DROP = 3.8  # from a chart down to its key, in heights of text

LANDMARKS = {
    "a minute": MINUTE,
    "a day": DAY,
    "a long life: 80 years": 80 * YEAR,
    "the Earth: about 4.5 billion years old": 4_500_000_000 * YEAR,
    "the universe: about 13.8 billion years old": 13_800_000_000 * YEAR,
}
FASTEST = 10**18  # moves a second
TIME_MARGINS = {"left": 0.03, "right": 0.97, "top": 0.85, "bottom": 0.13}
LONGEST_POWER, POWERS_A_TICK = 20, 5  # of ten seconds
LABEL_OFFSET = (3, 3)  # in points, from the top left of its bar
BAR_HEIGHT = 0.36  # as a share of its row


def draw_growth(n: int, *, ax: Axes | Iterable[Axes] | None = None) -> FigureScene:
    """Chart the steps of four jobs on n disks, on an ordinary scale and on a logarithmic one."""
    n = whole_number(n, "The largest n in a growth chart", 2, LARGEST_N)
    ordinary, logarithmic = _two_axes(ax)
    values = [_equation(curve.formula, curve.steps(n)) for curve in CURVES]

    _plot_curves(ordinary, n, [f"{curve.formula}: {curve.job}" for curve in CURVES])
    ordinary.set_title("Ordinary scale: equal gaps add")
    ordinary.set_ylim(0, SKY * max(move_count(n), n * n))
    ordinary.locator_params("y", **WHOLE_NUMBERS)
    ordinary.yaxis.set_major_formatter(_tick)

    _plot_curves(logarithmic, n, values)
    logarithmic.set_title("Log scale: equal gaps multiply")
    highest = math.ceil(math.log10(max(math.factorial(n), n * n)))
    logarithmic.set(yscale="log", ylim=(1, 10.0**highest))
    powers = range(0, highest + 1, math.ceil(highest / MOST_TICKS))
    logarithmic.set_yticks([10.0**power for power in powers])
    logarithmic.yaxis.set_major_formatter(_log_tick)
    logarithmic.minorticks_off()

    jobs = "; ".join(f"{curve.job}, {value}" for curve, value in zip(CURVES, values, strict=True))
    alt = f"The steps of four jobs on {n} disks, on an ordinary and a logarithmic scale: {jobs}."
    return _chart(ordinary, alt, in_a_figure=ax is not None)


def _two_axes(ax: Axes | Iterable[Axes] | None) -> list[Axes]:
    if ax is None:
        return list(_new_figure().subplots(1, 2, gridspec_kw=GROWTH_MARGINS))
    if not isinstance(ax, Iterable):
        whole = _require_axes(ax)
        whole.set_axis_off()
        return [whole.inset_axes(half) for half in HALVES]
    pair = [_require_axes(each) for each in ax]
    if len(pair) != 2:
        raise BadValue(f"This picture has two charts. Give one Axes or two, not {len(pair)}.")
    return pair


def _plot_curves(ax: Axes, n: int, labels: list[str]) -> None:
    from matplotlib import rcParams, transforms

    sizes = range(1, n + 1)
    for curve, label in zip(CURVES, labels, strict=True):
        # As floats, because numpy's whole numbers end at 2⁶³.
        ax.plot(sizes, [float(curve.steps(size)) for size in sizes], label=label, **curve.style)
    ax.set(xlim=(1, n), xlabel="n, the number of disks", ylabel="steps of work")
    ax.locator_params("x", **WHOLE_NUMBERS)
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(axis="y", color=FAINT, linewidth=0.4)
    drop = KEY_DROP * rcParams["font.size"]
    below = transforms.offset_copy(ax.transAxes, _figure_of(ax), y=-drop, units="points")
    tight = {"frameon": False, "borderpad": 0, "borderaxespad": 0, "labelspacing": 0.25}
    ax.legend(loc="upper left", bbox_to_anchor=(0, 0), bbox_transform=below, **tight)


def draw_time(n: int, moves_per_second: int = 1, *, ax: Axes | None = None) -> FigureScene:
    """Chart how long a tower takes, among some familiar spans of time."""
    n = whole_number(n, least=1, most=MOST_DISKS)
    speed = whole_number(moves_per_second, "The number of moves a second", 1, FASTEST)
    seconds = Fraction(move_count(n), speed)
    chart = _new_figure().subplots(gridspec_kw=TIME_MARGINS) if ax is None else _require_axes(ax)

    tower = f"{plural(n, 'disk')}: {duration(seconds)}"
    spans: dict[str, int | Fraction] = {**LANDMARKS, tower: seconds}
    for row, name in enumerate(sorted(spans, key=spans.__getitem__)):
        _time_bar(chart, row, name, float(spans[name]), stands_out=name == tower)
    title = f"{plural(move_count(n), 'move')}\nat {plural(speed, 'move')} a second"
    chart.set_title(title, loc="left")
    _time_scale(chart, rows=len(spans))

    bars = f"Bars on a logarithmic scale compare this with {'; '.join(LANDMARKS)}"
    alt = f"{tower}, for {' '.join(title.split())}. {bars}."
    return _chart(chart, alt, in_a_figure=ax is not None)


def _time_bar(ax: Axes, row: int, name: str, seconds: float, stands_out: bool) -> None:
    colour, edge, weight = (ORANGE, INK, "bold") if stands_out else (BLUE, BLUE, "normal")
    ax.barh(row, seconds, BAR_HEIGHT, label=name, color=colour, edgecolor=edge)
    ax.annotate(
        name,
        xy=(0, row - BAR_HEIGHT / 2),
        xycoords=ax.get_yaxis_transform(),
        xytext=LABEL_OFFSET,
        textcoords="offset points",
        weight=weight,
    )


def _time_scale(ax: Axes, rows: int) -> None:
    ax.set(xscale="log", xlim=(1, 10.0**LONGEST_POWER), ylim=(rows - 0.5, BAR_HEIGHT / 2 - 1))
    ax.set_xticks([10.0**power for power in range(0, LONGEST_POWER + 1, POWERS_A_TICK)])
    ax.xaxis.set_major_formatter(_log_tick)
    ax.minorticks_off()
    ax.set_xlabel("seconds (log scale: equal gaps multiply)")
    ax.set_yticks([])
    ax.spines[["top", "right"]].set_visible(False)


def _require_axes(ax: object) -> Axes:
    from hanoi_edu.scene.painter import require_axes

    return require_axes(ax)


def _new_figure() -> Figure:
    from matplotlib import rcParams

    across, down = PAPER_SIZE
    return new_figure((across * rcParams["font.size"], down * rcParams["font.size"]))


def _chart(ax: Axes, alt: str, in_a_figure: bool) -> FigureScene:
    from hanoi_edu.scene.figure_scene import FigureScene

    scene = FigureScene(_figure_of(ax), alt)
    scene.in_a_figure = in_a_figure
    return scene


def _figure_of(ax: Axes) -> Figure:
    return ax.figure.figure  # The first may be only a part of the whole figure.


def _equation(formula: str, value: int) -> str:
    if value <= LARGEST_IN_FULL:
        return f"{formula} = {value:,}"
    return f"{formula} ≈ {_with_a_power(value)}"


def _tick(value: float, _place: object, largest_in_full: int = LARGEST_IN_FULL) -> str:
    if abs(value) <= largest_in_full:
        return f"{value:,.8g}"
    return _with_a_power(value).replace(".0×", "×").removeprefix("1×")


def _log_tick(value: float, place: object) -> str:
    return _tick(value, place, LARGEST_LOG_TICK_IN_FULL)


def _with_a_power(value: float) -> str:
    digits, power = f"{value:.1e}".split("e")
    return f"{digits}×10{str(int(power)).translate(RAISED)}"
