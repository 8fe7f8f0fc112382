"""A live picture: controls, a player, and a still for wherever widgets do not run."""

import gc
import os
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import ipywidgets

from hanoi_edu.errors import BadValue
from hanoi_edu.scene.scene import Scene
from hanoi_edu.widgets.cell_output import Bundle, CellOutput
from hanoi_edu.widgets.controls import Html, Slider, TextBox
from hanoi_edu.widgets.markup import escaped
from hanoi_edu.widgets.player import Player, first_picture_json, scene_json
from hanoi_edu.widgets.prerender import described, prerender_scenes, thinned
from hanoi_edu.widgets.still_bundles import is_exporting, narrow_layout

LONG_RUN = 1_000  # steps, past which the first picture is sent ahead of the others


def _with_the_collector_paused(method: Callable[..., None]) -> Callable[..., None]:
    """Pause the garbage collector, which would spend a third of the time on a large scene."""

    @wraps(method)
    def paused(*args: Any, **options: Any) -> None:
        was_on = gc.isenabled()
        try:  # Unlike a context manager, this leaves Ctrl+C no gap in which it would stay off.
            gc.disable()
            method(*args, **options)
        finally:
            if was_on:
                gc.enable()

    return paused


class View(CellOutput):
    """A scene in a player, which is drawn again whenever one of the controls changes."""

    @_with_the_collector_paused
    def __init__(
        self,
        draw: Callable[..., Scene],
        controls: Sequence[Slider | TextBox] = (),
        heading: str = "",
        words: str = "",
        made_from: Sequence[Any] = (),
    ) -> None:
        """`draw` is called with the controls' values, now and whenever one changes.

        The heading is HTML. The words stand in for it where only plain text can be shown.
        """
        scene = draw(*(control.start for control in controls))
        self.draw, self.controls, self.heading, self.words = draw, controls, heading, words
        self.made_from = made_from  # the functions and arguments that it shows
        self.inputs = [control.widget() for control in controls]
        self.player, self.note = Player(), Html(heading)
        self._scenes_shown = 0
        self._prepared: dict[str, Any] = {}
        self.show(scene)
        for widget in self.inputs:
            widget.observe(self.redraw, "value")
        self.player.observe(self._send_layout, "narrow")
        children = [ipywidgets.HBox(self.inputs), self.note, self.player]
        super().__init__(children, self.player, ["hanoi-view"])
        if is_exporting():
            self.prerender()  # Jupyter loses the name of an error that is raised during display.

    def show(self, scene: Scene) -> None:
        """Put a new scene in the player."""
        self.scene = scene
        self._scenes_shown += 1
        self._send_layout()
        self.note.value = self.heading

    @_with_the_collector_paused
    def redraw(self, change: object = None) -> None:
        """Draw for the controls' values. If that fails, keep the old picture and say why."""
        before = self.scene
        try:
            self.show(self.draw(*(widget.value for widget in self.inputs)))
        except (Exception, KeyboardInterrupt, SystemExit) as error:
            if self.scene is not before:  # The browser may have half of the new one.
                self.show(before)
            why = escaped(str(error) or type(error).__name__)
            self.note.value = f'<p role="alert"><b>The picture has not changed.</b> {why}</p>'

    def save(self, path: str | os.PathLike[str], *args: Any, **options: Any) -> None:
        """Save the present scene; see Scene.save."""
        if not hasattr(self, "scene"):
            raise BadValue("This view has been replaced, because its cell was run again.")
        self.scene.save(path, *args, **options)

    def still(self) -> Bundle:
        bundle = self.scene._repr_mimebundle_()
        bundle["text/html"] = self.heading + bundle["text/html"]
        if self.words:
            bundle["text/plain"] = self.words
            bundle.pop("image/png", None)  # A host that prefers it would show no words.
        return bundle

    def prerender(self) -> dict[str, Any]:
        if not self._prepared:
            sliders = [thinned(each) for each in self.controls if isinstance(each, Slider)]
            needs_python = bool(self.scene.actions) or len(sliders) < len(self.controls)
            if needs_python:
                sliders = []
            draw = self.draw if sliders else lambda: self.scene
            self._prepared = {
                "heading": self.heading,
                "sliders": [described(slider) for slider in sliders],
                "scenes": prerender_scenes(draw, sliders),
                "needs_python": needs_python,
            }
        return self._prepared

    def close(self) -> None:
        if hasattr(self, "scene"):
            del self.scene  # IPython keeps a cell's result for good.
            self.player.unobserve_all("scene")  # Emptying it is no new scene.
            self.player.scene = ""
        super().close()

    @_with_the_collector_paused
    def _send_layout(self, change: object = None) -> None:
        """Send the layout that fits the browser's window."""
        narrow = narrow_layout(self.scene) if self.player.narrow else None
        scene, number = narrow or self.scene, self._scenes_shown
        is_slow = scene.unfinished and scene.length > LONG_RUN
        is_replacing = self.player.scene and change is None  # A new layout must keep its step.
        if is_slow and is_replacing and scene.start == 0:
            self.player.scene = first_picture_json(scene, number)
        self.player.scene = scene_json(scene, number)
