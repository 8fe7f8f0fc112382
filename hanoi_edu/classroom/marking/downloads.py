"""Finds the files in a learning platform's download, and whose they are."""

import re
import shutil
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from tempfile import NamedTemporaryFile
from zipfile import ZipFile

MOODLE = r"(?P<name>.+)(?P<id>_\d+)_assignsubmission_(?P<when>)"
BLACKBOARD = r"(?P<name>.+)(?P<id>)_attempt_(?P<when>\d{4}(-\d\d){5})"
CANVAS = r"(?P<name>.+?)(_LATE)?(?P<id>_\d{3,})_(?P<when>\d{3,})_"
WORTH_READING = re.compile(r"\.ipynb|\.json$|\.zip$", re.IGNORECASE)
DEEPEST_ZIP = 3


@dataclass(frozen=True, order=True)
class Upload:
    when: int  # higher for a later upload, where the platform tells
    name: str  # its path in the download
    student: str  # as the platform names them, or empty
    file: Path | None  # None if it cannot be a notebook


def uploads_in(download: Path, scratch: Path) -> Iterator[Upload]:
    """Each file that was handed in. What is in a zip is unpacked into `scratch`."""
    if not download.is_dir():
        yield from _unpacked("", download, scratch)
    for file in sorted(download.rglob("*")):
        name = file.relative_to(download).as_posix()
        if not file.is_dir() and not _is_litter(name):
            yield from _unpacked(name, file, scratch)


def _is_litter(name: str) -> bool:
    """Whether a program left it there, as Jupyter leaves .ipynb_checkpoints."""
    return bool(re.search(r"(^|/)(\.(?!\.?/)|__MACOSX/)", name))


def _unpacked(name: str, file: Path, scratch: Path, depth: int = 0) -> list[Upload]:
    """The file, or what it holds if it is a sound zip. No name in a zip is used as a path."""
    if (name or file.name).lower().endswith(".zip") and depth < DEEPEST_ZIP:
        with suppress(Exception), _open_zip(file) as archive:  # Damage raises many kinds of error.
            found = []
            for member in archive.infolist():
                inner = str(PurePosixPath(name, member.filename.replace("\\", "/").lstrip("/")))
                if member.is_dir() or _is_litter(inner):
                    continue
                with NamedTemporaryFile(dir=scratch, delete=False) as copy:
                    if WORTH_READING.search(member.filename):
                        shutil.copyfileobj(archive.open(member), copy)
                found += _unpacked(inner, Path(copy.name), scratch, depth + 1)
            if found:
                return found
    return [_upload(name or file.name, file)]


def _open_zip(file: Path) -> ZipFile:
    """Open a zip. macOS writes its names in UTF-8 without saying so."""
    try:
        return ZipFile(file, metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return ZipFile(file)


def _upload(name: str, file: Path) -> Upload:
    name = unicodedata.normalize("NFC", name.encode(errors="replace").decode())
    readable = file if WORTH_READING.search(name) else None
    for platform in (MOODLE, BLACKBOARD, CANVAS):
        for part in reversed(name.split("/")):
            if found := re.match(platform, part):
                when = int(found["when"].replace("-", "") or 0)
                return Upload(when, name, found["name"] + found["id"], readable)
    return Upload(0, name, "", readable)
