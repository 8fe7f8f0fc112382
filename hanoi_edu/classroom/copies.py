"""Where the lessons are, how a learner gets a copy, and how we know that a copy is out of date."""

import hashlib
import json
import os
from pathlib import Path
from tempfile import TemporaryFile

import nbformat
from nbformat import NotebookNode

from hanoi_edu.classroom.handouts import has_answers, remove_answers

PACKAGE = Path(__file__).parents[1]
# A wheel carries the lessons inside the package; in a checkout they lie beside it.
LESSONS = (
    PACKAGE / "notebooks" if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent / "notebooks"
)
EDITION = "hanoi_edu_edition"  # a key in a copy's metadata


def notebooks_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*.ipynb") if not path.name.startswith("."))


def read(path: Path) -> NotebookNode:
    try:
        stored = nbformat.reader.reads(path.read_text(encoding="utf-8-sig"))
        notebook: NotebookNode = nbformat.convert(stored, 4)
        # Other editors add fields of their own, and JupyterLab opens their files all the same.
        nbformat.validate(notebook, relax_add_props=True)
    except Exception as error:  # nbformat meets a wrong shape with whatever error comes first.
        reason = str(error).partition("\n")[0][:200]
        raise ValueError(f"{path.name} is not a readable notebook: {reason}") from None
    return notebook


def write_whole(files: dict[Path, str]) -> None:
    """Give no file its name until every one has been written to its end."""
    # On Windows a file made in a temporary folder would stay private after it was moved out.
    drafts = {path: path.with_name(f".{path.name}.{os.getpid()}.part") for path in files}
    try:
        for path, text in files.items():
            drafts[path].write_text(text, encoding="utf-8", newline="\n")
        for path, draft in drafts.items():
            draft.replace(path)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def copy_missing(folder: Path, solutions: bool = True) -> list[str]:
    """Copy the lessons that the folder lacks, and return their names. Nothing is overwritten."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryFile(dir=folder):
            pass  # Even with nothing to copy, the learner must be able to save.
        missing = {
            folder / lesson.name: _text_of_copy(lesson, solutions)
            for lesson in notebooks_in(LESSONS)
            if not os.path.lexists(folder / lesson.name)
        }
        write_whole(missing)
    except OSError as error:
        raise OSError(
            f"I cannot keep your lessons in {folder} ({error.strerror}). "
            "Name a folder that you can write to, as in: hanoi-edu lab ~/hanoi-lessons"
        ) from None
    return [path.name for path in missing]


def _text_of_copy(lesson: Path, solutions: bool) -> str:
    notebook = read(lesson)
    notebook.metadata[EDITION] = edition_of(notebook)
    if not solutions:
        remove_answers(notebook)
    return f"{nbformat.writes(notebook)}\n"


def edition_of(lesson: NotebookNode) -> str:
    """A name for what the installed lesson says. It changes whenever a cell's text does."""
    sources = json.dumps([cell.source for cell in lesson.cells])
    return hashlib.sha256(sources.encode()).hexdigest()[:12]


def _read_if_whole(path: Path) -> NotebookNode | None:
    try:
        return read(path)
    except ValueError:
        return None


def damaged_in(folder: Path) -> list[str]:
    names = [lesson.name for lesson in notebooks_in(LESSONS)]
    return [name for name in names if _read_if_whole(folder / name) is None]


def with_answers_in(folder: Path) -> list[str]:
    return [path.name for path in notebooks_in(folder) if has_answers(read(path))]


def older_in(folder: Path) -> list[str]:
    """The lessons whose newest edition is neither in the folder nor in a folder just inside it."""
    older = []
    for path in notebooks_in(LESSONS):
        lesson, own = read(path), _read_if_whole(folder / path.name)
        if own is None or _began_as(lesson, own):
            continue
        beside = map(_read_if_whole, folder.glob(f"*/{path.name}"))
        if not any(copy and _began_as(lesson, copy) for copy in beside):
            older.append(path.stem)
    return older


def _began_as(lesson: NotebookNode, copy: NotebookNode) -> bool:
    """Whether the copy was made from this edition, whatever the learner has done to it since."""
    if EDITION in copy.metadata:
        return bool(copy.metadata[EDITION] == edition_of(lesson))
    # The first edition has no mark, nor has a file copied by hand. Only the former lacks our cells.
    return {cell.id for cell in lesson.cells} <= {cell.get("id") for cell in copy.cells}
