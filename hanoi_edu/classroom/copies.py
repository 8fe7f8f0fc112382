"""Reads lessons, copies them to a learner's folder, and tells what kind of copy a folder holds."""

import hashlib
import json
import os
import re
import sys
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote

import nbformat
from nbformat import NotebookNode

from hanoi_edu.classroom.handouts import (
    has_lost_its_solutions,
    possible_answers,
    remove_answers,
    unlink_left_out,
)
from hanoi_edu.scene.files import write_whole

PACKAGE = Path(__file__).parents[1]
# A wheel carries the lessons inside the package; in a checkout they lie beside it.
LESSONS = (
    PACKAGE / "notebooks" if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent / "notebooks"
)
EDITION = "hanoi_edu_edition"  # a key in a copy's metadata
HANDOUT = "hanoi_edu_handout"  # another, in a copy that an instructor has chosen
WITH_SOLUTIONS, WITHOUT_SOLUTIONS = "with solutions", "without solutions"  # its values
MARKING_ONLY = "marking.py"  # an instructor's file, which is never handed out
IMPORT = re.compile(r"^\s*(?:from +(\w+)\S* +import|import +(.+))", re.MULTILINE)
FILE_NAME = re.compile(r"""(?<=[("'<])(?:\./)?([^()"'<>#\n]+?)(?=[)"'>#]| ")""")


def notebooks_in(folder: Path) -> list[Path]:
    """The folder's own notebooks, in order of name, without hidden ones."""
    return sorted(path for path in folder.glob("*.ipynb") if not path.name.startswith("."))


def read(path: Path) -> NotebookNode:
    """Read a notebook, or raise a ValueError that names it."""
    try:
        stored = nbformat.reader.reads(path.read_text(encoding="utf-8-sig"))
        notebook: NotebookNode = nbformat.convert(stored, 4)
        # JupyterLab opens many files that break nbformat's rules, so ask only for what we use.
        for cell in notebook.cells:
            if {type(cell.cell_type), type(cell.source), type(cell.get("id", ""))} != {str}:
                raise TypeError("a cell's type, source or id is not text")
    except Exception as error:  # nbformat meets a wrong shape with whatever error comes first.
        reason = str(error).partition("\n")[0][:200]
        raise ValueError(f"{path.name} is not a readable notebook: {reason}") from None
    return notebook


def name_of_cell(notebook: NotebookNode, file_name: str, place: int) -> str:
    """Name a cell by its file, its number and its first line."""
    first_line = notebook.cells[place].source.strip().partition("\n")[0]
    return f"{file_name}, cell {place + 1} ({first_line[:60]})"


def warn(notebook: NotebookNode, file_name: str, faults: Iterable[tuple[int, str]]) -> None:
    """Print a warning for each fault, which is a cell's place and what is wrong there."""
    for place, fault in faults:
        print(f"Warning: {name_of_cell(notebook, file_name, place)} {fault}.", file=sys.stderr)


def require_writable(folder: Path) -> None:
    """Make the folder, and raise OSError unless a file can be saved in it."""
    folder.mkdir(parents=True, exist_ok=True)
    # On Windows, tempfile takes a refusal for a name in use, and tries names nearly for ever.
    probe = folder / f".{os.getpid()}.part"
    probe.touch()
    probe.unlink()


def copy_missing(folder: Path, solutions: bool = True, source: Path | None = None) -> list[str]:
    """Copy the lessons and their files that the folder lacks, and return their names."""
    lessons = {path.name: read(path) for path in notebooks_in(source or LESSONS)}
    names = {*lessons, *(path.name for path in notebooks_in(folder))}
    files = {}
    for name, notebook in lessons.items():
        as_copy(notebook, names, solutions, own=source is not None)
        if source and not solutions and not (folder / name).exists():
            warn(notebook, name, possible_answers(notebook))
        files[name] = f"{nbformat.writes(notebook)}\n".encode()
    if source:
        files |= files_used(source, lessons.values())
    return write_missing(folder, files)


def write_missing(folder: Path, files: dict[str, bytes]) -> list[str]:
    """Write those of the files that the folder lacks, and return their names."""
    missing = [name for name in files if not os.path.lexists(folder / name)]
    for name in missing:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
    write_whole({folder / name: files[name] for name in missing})
    return missing


def as_copy(notebook: NotebookNode, names: Collection[str], solutions: bool, own: bool) -> None:
    """Mark a lesson's edition, drop its solutions if asked, and unlink what is not in `names`."""
    notebook.metadata[EDITION] = edition_of(notebook)
    if not solutions:
        remove_answers(notebook)
        notebook.metadata[HANDOUT] = WITHOUT_SOLUTIONS
    elif own:  # an instructor's edition
        notebook.metadata.setdefault(HANDOUT, WITH_SOLUTIONS)
    unlink_left_out(notebook, names)


def files_used(folder: Path, notebooks: Iterable[NotebookNode]) -> dict[str, bytes]:
    """Read the folder's files that the notebooks import, link to or name in quotes."""
    offered = {file.as_posix(): file for file in _files_under(folder)}
    texts = [cell.source for notebook in notebooks for cell in notebook.cells]
    used = {}
    while texts:
        text = texts.pop()
        named = {unquote(name) for name in FILE_NAME.findall(text)}
        imports = ",".join(package or modules for package, modules in IMPORT.findall(text))
        imported = re.findall(r"(?:^|,)\s*(\w+)", imports)
        for name, file in list(offered.items()):
            is_module = file.suffix == ".py"
            if name in named or (is_module and file.parts[0].removesuffix(".py") in imported):
                used[name] = (folder / offered.pop(name)).read_bytes()
                if is_module:
                    texts.append(used[name].decode("utf-8-sig", "replace"))
    return used


def _files_under(folder: Path) -> Iterator[Path]:
    """The files that a copy may carry beside its notebooks, relative to the folder."""
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for name in names:
            if name != MARKING_ONLY and not name.endswith(".ipynb"):
                yield Path(parent, name).relative_to(folder)


def edition_of(lesson: NotebookNode) -> str:
    """Return a short hash of the cells' text."""
    sources = json.dumps([cell.source for cell in lesson.cells])
    return hashlib.sha256(sources.encode()).hexdigest()[:12]


def _read_if_whole(path: Path) -> NotebookNode | None:
    try:
        return read(path)
    except ValueError:
        return None


def handouts_in(paths: Iterable[Path]) -> dict[str, bool]:
    """The names of those notebooks that were handed out, and whether with their solutions."""
    found = {}
    for path in paths:
        if not (notebook := _read_if_whole(path)):
            continue
        # A hand-out may have no mark, since some editors drop all metadata.
        is_a_lesson = any('check("' in cell.source for cell in notebook.cells)
        if HANDOUT in notebook.metadata or (is_a_lesson and has_lost_its_solutions(notebook)):
            found[path.name] = notebook.metadata.get(HANDOUT) == WITH_SOLUTIONS
    return found


def damaged_in(folder: Path) -> list[str]:
    """The names of the folder's lessons that cannot be read."""
    paths = [folder / lesson.name for lesson in notebooks_in(LESSONS)]
    return [path.name for path in paths if os.path.lexists(path) and not _read_if_whole(path)]


def older_in(folder: Path, source: Path | None = None) -> list[str]:
    """The lessons whose newest edition is neither in the folder nor in a folder just inside it."""
    older = []
    for path in notebooks_in(source or LESSONS):
        lesson, own = read(path), _read_if_whole(folder / path.name)
        if own is None or began_as(lesson, own):
            continue
        beside = map(_read_if_whole, folder.glob(f"*/{path.name}"))
        if not any(copy and began_as(lesson, copy) for copy in beside):
            older.append(path.stem)
    return older


def began_as(lesson: NotebookNode, copy: NotebookNode) -> bool:
    """Whether the copy was made from this edition, whatever the learner has done to it since."""
    if EDITION in copy.metadata:
        return bool(copy.metadata[EDITION] == edition_of(lesson))
    # The first edition has no mark, nor has a file copied by hand. Only the former lacks our cells.
    return {cell.get("id") for cell in lesson.cells} <= {cell.get("id") for cell in copy.cells}
