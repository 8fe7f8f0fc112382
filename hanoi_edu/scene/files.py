"""Writes files whole or not at all."""

import os
from pathlib import Path

from hanoi_edu.errors import BadType, BadValue

KINDS = (".gif", ".png", ".svg", ".pdf")


def image_path(name: str | os.PathLike[str], overwrite: bool) -> Path:
    """Return the path that a name stands for, if a picture may be written there."""
    if not isinstance(name, str | os.PathLike):
        raise BadType('Give the name of the file in quotes, as in save("picture.png").')
    path = Path(os.path.expanduser(name))
    if path.suffix.lower() not in KINDS:
        endings = ".gif, .png, .svg or .pdf"
        raise BadValue(f"The file's name must end in {endings}, and {str(name)!r} does not.")
    if not path.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {path.parent} to save {path.name} in.")
    if path.exists() and not overwrite:
        advice = "Choose another name, or pass overwrite=True."
        raise FileExistsError(f"{name} is already there. {advice}")
    return path


def write_whole(files: dict[Path, bytes]) -> None:
    """Write some files. None gets its name until every one has been written to its end."""
    # On Windows a file made in a temporary folder would stay private after it was moved out.
    drafts = {path: path.with_name(f".{path.name}.{os.getpid()}.part") for path in files}
    try:
        for path, content in files.items():
            drafts[path].write_bytes(content)
        for path, draft in drafts.items():
            draft.replace(path)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
