"""The base class of views and predictions: a cell's one widget, with a still behind it."""

import os
from typing import Any

import ipywidgets
from IPython.core.getipython import get_ipython

from hanoi_edu.widgets.player import BrowserWidget
from hanoi_edu.widgets.still_bundles import is_exporting

EXPORT_TYPE = "application/vnd.hanoi-edu+json"
WIDGET_TYPE = "application/vnd.jupyter.widget-view+json"
STILLS_ONLY = "HANOI_EDU_STILLS"  # an environment variable, for a host whose widgets stay blank

Bundle = dict[str, Any]

# For each cell, its latest run and what that run showed.
_shown: dict[str, tuple[str, list["CellOutput"]]] = {}


class CellOutput(ipywidgets.VBox):
    """A widget that also gives a still, and data for an exported page."""

    def __init__(self, children: list[Any], own: BrowserWidget, classes: list[str]) -> None:
        """`own` is the child that brings this package's script to the browser."""
        self.own = own
        self.cells: set[str] = set()  # those that have shown it
        super().__init__(children, _dom_classes=classes)

    def still(self) -> Bundle:
        """Return the mime bundle that shows wherever widgets do not run."""
        raise NotImplementedError

    def prerender(self) -> dict[str, Any]:
        """Return the data that brings it to life on a page without Python."""
        raise NotImplementedError

    def note_shown(self) -> None:
        """Close what this cell showed on its last run, since ipywidgets would keep it for good."""
        kernel = getattr(get_ipython(), "kernel", None)
        request = kernel.get_parent() if kernel else {}
        cell = request.get("metadata", {}).get("cellId")
        if not cell:
            return
        run = request["header"]["msg_id"]
        earlier_run, outputs = _shown.get(cell, (run, []))
        if earlier_run != run:
            for output in outputs:
                if output not in self.parts() and output.cells == {cell}:
                    output.close()
            outputs = []
        _shown[cell] = run, [*outputs, *self.parts()]
        for part in self.parts():
            part.cells.add(cell)

    def parts(self) -> list["CellOutput"]:
        """Return itself, and any other CellOutput that is shown inside it."""
        return [self]

    def close(self) -> None:
        if getattr(self, "comm", None) is not None:
            _close_insides(self)
        super().close()

    def _repr_mimebundle_(self, **options: Any) -> Bundle | tuple[Bundle, Bundle]:
        self.note_shown()
        if os.environ.get(STILLS_ONLY) == "1":
            return self.still()
        bundle = {**super()._repr_mimebundle_(**options), **self.still()}
        if is_exporting():
            bundle[EXPORT_TYPE] = self.prerender()
        # Colab runs a widget's own script only if the whole output has anywidget's metadata.
        _, metadata = self.own._repr_mimebundle_() or ({}, {})
        return (bundle, metadata) if metadata else bundle


def _close_insides(widget: Any) -> None:
    """Close the widget's children, except a CellOutput, which another cell may show too."""
    widget.layout.close()
    if hasattr(widget, "style"):
        widget.style.close()
    for child in getattr(widget, "children", ()):
        if not isinstance(child, CellOutput):
            _close_insides(child)
            child.close()


def keep_stills_once(notebook: Any) -> None:
    """Leave in a notebook's outputs only what shows without a kernel, and each picture once."""
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            data.pop(WIDGET_TYPE, None)
            data.pop(EXPORT_TYPE, None)
            # Viewers prefer the HTML copy, and only that one has a text alternative.
            if "data:image/png" in data.get("text/html", ""):
                data.pop("image/png", None)
