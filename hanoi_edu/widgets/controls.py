"""The controls of a view: a slider or a text box, in place of an argument."""

from collections.abc import Sequence
from typing import Any

import ipywidgets
from ipywidgets.widgets.trait_types import InstanceDict
from ipywidgets.widgets.widget_description import DescriptionStyle

from hanoi_edu.errors import BadType, BadValue, whole_number

FULL_LABEL = {"description_width": "initial"}
LARGEST_EXACT = 2**53  # A browser rounds any whole number past this.


class Html(ipywidgets.HTML):
    """ipywidgets' HTML with the style model of version 7, since Colab has no newer one."""

    style = InstanceDict(DescriptionStyle).tag(sync=True, **ipywidgets.widget_serialization)


class Text(ipywidgets.Text):
    """ipywidgets' Text with the style model of version 7, also for Colab."""

    style = InstanceDict(DescriptionStyle).tag(sync=True, **ipywidgets.widget_serialization)


class Slider:
    """`Slider(1, 10, start=3)` offers the whole numbers from 1 to 10.

    `Slider([1, 10, 100])` offers just those.
    """

    def __init__(
        self,
        low: int | Sequence[int],
        high: int | None = None,
        *,
        start: int | None = None,
        label: str = "N",
    ) -> None:
        self.values = _slider_values(low, high)
        if start is not None and start not in self.values:
            raise BadValue(f"The slider cannot start at {start!r}, which is not one of its values.")
        self.start = self.values[0 if start is None else self.values.index(start)]
        self.label = _text(label, "A slider's label")

    def labels(self) -> list[str]:
        return [f"{value:,}" if type(value) is int else str(value) for value in self.values]

    def widget(self) -> Any:
        values = self.values
        common = {"value": self.start, "description": self.label, "style": FULL_LABEL}
        if isinstance(values, range) and values.step > 0:
            return ipywidgets.IntSlider(min=values[0], max=values[-1], step=values.step, **common)
        options = list(zip(self.labels(), values, strict=True))
        return ipywidgets.SelectionSlider(options=options, **common)


class TextBox:
    """A line to type in, which is read when Enter is pressed.

    It is the way to enter numbers past 2⁵³, which no slider can hold exactly.
    """

    def __init__(self, start: str, *, label: str) -> None:
        self.start = _text(start, "What a text box starts with")
        self.label = _text(label, "A text box's label")

    def widget(self) -> Any:
        return Text(self.start, description=self.label, style=FULL_LABEL, continuous_update=False)


def _slider_values(low: int | Sequence[int], high: int | None) -> Sequence[int]:
    if high is not None:
        first = whole_number(low, "A slider's low end")
        last = whole_number(high, "A slider's high end", first)
        if last > LARGEST_EXACT:
            raise BadValue("A slider cannot hold numbers past 2**53 exactly. Use a TextBox.")
        return range(first, last + 1)
    if not isinstance(low, Sequence) or not low:
        raise BadType("A slider needs its two ends, as in Slider(1, 10), or a list of values.")
    return low


def _text(value: object, what: str) -> str:
    if not isinstance(value, str):
        raise BadType(f"{what} must be text, in quotes, not {value!r}.")
    return value
