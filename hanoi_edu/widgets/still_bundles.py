"""Makes the still pictures that stand in for a player where it cannot run."""

import os

from IPython.core.interactiveshell import InteractiveShell

from hanoi_edu.scene.scene import Scene

EXPORTING = "HANOI_EDU_EXPORTING"  # an environment variable
SMALL_WINDOW = "screen and (max-width: 712px)"  # It leaves a page's picture under 680 pixels.


def is_exporting() -> bool:
    return bool(os.environ.get(EXPORTING))


def narrow_layout(scene: Scene) -> Scene | None:
    """Lay the scene out for a phone, if it has such a layout."""
    if scene.narrow is None:
        return None
    narrow = scene.narrow()
    narrow.start, narrow.still, narrow.questions = scene.start, scene.still, scene.questions
    return narrow


def picture_bundle(scene: Scene) -> dict[str, str]:
    """Return the mime bundle of a scene with no player. An export adds its narrow layout."""
    bundle = scene._repr_mimebundle_()
    if is_exporting() and "text/html" in bundle and (narrow := narrow_layout(scene)):
        data = f"data:image/png;base64,{narrow._repr_mimebundle_()['image/png']}"
        source = f'<source media="{SMALL_WINDOW}" width="{narrow.width}" srcset="{data}">'
        bundle["text/html"] = f"<picture>{source}{bundle['text/html']}</picture>"
    return bundle


def export_narrow_stills(shell: InteractiveShell) -> None:
    """During an export, show every scene by `picture_bundle`."""
    if is_exporting() and shell.display_formatter:
        shell.display_formatter.mimebundle_formatter.for_type(Scene, picture_bundle)
