"""Works out which code of a submission answers which exercise, whatever became of the checks."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from nbformat import NotebookNode

from hanoi_edu.classroom.marking.lessons import (
    DEFINITIONS,
    HANOI,
    Check,
    Lesson,
    Task,
    check_in,
    defined_by,
    parse,
)

NOWHERE = -1  # the place of a cell that follows none of the lesson's


@dataclass(eq=False)
class Piece:
    """A student's cell, or the part of it up to a check. The check itself is never run."""

    source: str
    statements: list[ast.stmt]
    check: Check | None = None
    syntax_error: str = ""
    place: int = NOWHERE  # the lesson's cell that it is, or follows
    task: Task | None = None  # the one that its check is for
    new: list[ast.stmt] = field(default_factory=list)  # the statements that the lesson lacks


@dataclass
class Answer:
    """Where a submission answers one exercise."""

    pieces: list[Piece]  # It is judged after each, and the best verdict counts.
    expressions: list[str]  # the lesson's name for it, and any that the student's checks use
    written: list[Piece]  # the pieces in which the student changed it
    has_other_work: bool  # in its place, which a person should look at if no answer is found


def pieces_of(submission: NotebookNode, lesson: Lesson) -> list[Piece]:
    """Split a submission into pieces, and place each in the lesson by id, check or first line."""
    cells = lesson.notebook.cells
    ids = {cell.id: place for place, cell in enumerate(cells) if "id" in cell}
    lines = [_first_line(cell) for cell in cells]
    given = {ast.dump(statement) for statements in lesson.code for statement in statements}
    pieces, place = [], NOWHERE
    for cell in submission.cells:
        for part, piece in enumerate(_split_at_checks(cell, lesson)):
            piece.new = [each for each in piece.statements if ast.dump(each) not in given]
            is_known = part == 0 and cell.get("id") in ids
            if is_known:
                place = ids[cell.id]
            elif part == 0 and lines.count(_first_line(cell)) == 1:
                place = lines.index(_first_line(cell))
            if piece.check:
                piece.task = _task_checked(piece.check, place, lesson)
                if not is_known:
                    place = piece.task.places[-1] if piece.task else NOWHERE
            piece.place = place
            pieces.append(piece)
    return pieces


def _first_line(cell: NotebookNode) -> str:
    return str(cell.source.strip().partition("\n")[0])


def _split_at_checks(cell: NotebookNode, lesson: Lesson) -> Iterator[Piece]:
    """Split a cell at its checks, since it may set `answer` for each of several exercises."""
    source, statements, syntax_error = parse(cell)
    lines, start, pending = source.split("\n"), 0, list[ast.stmt]()
    for statement in statements:
        check = check_in(statement)
        # A student may have a function of their own called `check`.
        if check and (check.is_by_name or _task_checked(check, NOWHERE, lesson)):
            end = max([statement.lineno - 1, *(each.end_lineno or 0 for each in pending)])
            yield Piece("\n".join(lines[start:end]), pending, check)
            start, pending = statement.end_lineno or 0, []
        else:
            pending.append(statement)
    if pending or not statements:
        yield Piece("\n".join(lines[start:]), pending, syntax_error=syntax_error)


def _task_checked(check: Check, place: int, lesson: Lesson) -> Task | None:
    """Find a check's task: by its exercise, then by the answer's name, then by its cell."""
    tasks = [task for task in lesson.tasks if task.check.exercise == check.exercise]
    fitting = [task for task in tasks if task.check.answer == check.answer]
    fitting += [task for task in tasks if place in task.places]
    if check.exercise != HANOI or place == NOWHERE:
        fitting += tasks
    return fitting[0] if fitting else None


def answer_to(task: Task, pieces: list[Piece]) -> Answer:
    """Find the answer: at the exercise, at a check of it, or wherever its function is defined."""
    definition = re.compile(rf"(?m)^(def|class) +{re.escape(task.check.answer)}\b")
    new_names = defined_by([each for piece in pieces for each in piece.new if _is_work(each)])
    checked = [piece.check.answer for piece in pieces if piece.check and piece.task is task]
    # A student's check may point to their own work, and to nothing else.
    others = [each for each in checked if each != task.check.answer]
    allowed = [each for each in others if _names_in(each) <= new_names]
    names = task.names.union(*map(_names_in, allowed))

    def changes_it(piece: Piece) -> bool:
        if piece.syntax_error:
            return bool(names & set(re.findall(r"\w+", piece.source)))
        in_its_check = piece.check and piece.task is task and piece.check.answer in allowed
        return bool(in_its_check or names & defined_by(piece.new))

    near = [
        piece
        for piece in pieces
        if piece.place in task.places
        or piece.task is task
        or (definition.search(piece.source) and changes_it(piece))
    ]
    judged: list[Piece] = []
    called: set[str] = set()
    for piece in pieces:
        # A later cell, in the exercise or not, may hold a helper that the answer needs.
        gives_it = piece.task is task or names & defined_by(piece.statements)
        is_called = called & defined_by(piece.new)
        if is_called or (piece in near and (gives_it or (judged and piece.new))):
            judged.append(piece)
            called |= _functions_called(piece.new)
    work = [each for piece in near for each in piece.new if _is_work(each)]
    # Away from its exercise, nothing shows what a `check_hanoi` of another name is meant for.
    others += [
        piece.check.answer
        for piece in pieces
        if piece.check and not piece.task and piece.check.exercise == task.check.exercise
    ]
    other_work = others or any(isinstance(each, DEFINITIONS) or not judged for each in work)
    written = list(filter(changes_it, near))
    return Answer(judged, [task.check.answer, *allowed], written, bool(other_work))


def _is_work(statement: ast.stmt) -> bool:
    return isinstance(statement, (*DEFINITIONS, ast.Assign))


def _functions_called(statements: list[ast.stmt]) -> set[str]:
    nodes = (node for statement in statements for node in ast.walk(statement))
    return {ast.unparse(node.func) for node in nodes if isinstance(node, ast.Call)}


def _names_in(expression: str) -> set[str]:
    return {node.id for node in ast.walk(ast.parse(expression)) if isinstance(node, ast.Name)}
