"""Saves and opens notebooks with stills in place of live views, which die with their kernel."""

from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
OUR_STILLS = ('class="hanoi-still"', 'class="hanoi-folded"')

Json = dict[str, Any]


def keep_only_stills(notebook: Json) -> None:
    """Drop each live view that has one of our stills behind it. Other widgets are left alone."""
    bundles = [
        output["data"]
        for cell in notebook.get("cells", [])
        for output in cell.get("outputs", [])
        if WIDGET_VIEW in output.get("data", {})
    ]
    ours = [bundle for bundle in bundles if _has_our_still(bundle)]
    for bundle in ours:
        del bundle[WIDGET_VIEW]
    if ours and len(ours) == len(bundles):
        notebook.get("metadata", {}).pop("widgets", None)


def _has_our_still(bundle: Json) -> bool:
    page = "".join(bundle.get("text/html", ""))  # It is text, or a list of lines.
    return any(sign in page for sign in OUR_STILLS)


class StillsManager(AsyncLargeFileManager):
    async def save(self, model: Json, path: str = "") -> Any:
        _strip(model)
        return await super().save(model, path)  # type: ignore[no-untyped-call]

    async def get(self, *args: Any, **options: Any) -> Any:
        """Open a file without its live views, which another program may have saved in it."""
        model = await super().get(*args, **options)  # type: ignore[no-untyped-call]
        _strip(model)
        return model


def _strip(model: Json) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        keep_only_stills(model["content"])
