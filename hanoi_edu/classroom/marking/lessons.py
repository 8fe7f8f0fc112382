"""Reads the code of notebooks, and finds the exercises that an instructor's lessons set."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode

from hanoi_edu.classroom.copies import notebooks_in, read

DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
HANOI = "None"  # the code that stands for the exercise of `check_hanoi`


@dataclass(frozen=True)
class Check:
    """The code of a call of `check` or `check_hanoi`."""

    exercise: str
    answer: str
    limits: str

    @property
    def is_by_name(self) -> bool:
        return self.exercise[0] in "'\""


@dataclass(frozen=True)
class Task:
    """An exercise as a lesson sets it."""

    name: str  # its column
    check: Check
    places: range  # the cells from its text to its check
    names: set[str]  # what is defined in the cell that the student is to change


@dataclass(frozen=True)
class Lesson:
    path: Path
    notebook: NotebookNode
    code: list[list[ast.stmt]]  # for each cell
    tasks: list[Task]


def lessons_in(folder: Path) -> list[Lesson]:
    """The folder's notebooks that set exercises. No two exercises get the same name."""
    lessons, taken = [], set[str]()
    for path in notebooks_in(folder):
        notebook = read(path)
        code = [parse(cell)[1] for cell in notebook.cells]
        lesson = Lesson(path, notebook, code, [])
        for place, statements in enumerate(code):
            for check in filter(None, map(check_in, statements)):
                name = _name_of(check)
                if name in taken:
                    name = f"{name} ({path.stem}, {len(lesson.tasks) + 1})"
                taken.add(name)
                lesson.tasks.append(_task(name, check, place, lesson))
        if lesson.tasks:
            lessons.append(lesson)
    return lessons


def _name_of(check: Check) -> str:
    """The exercise's name in the course, or its variable, or else the answer's."""
    if check.is_by_name:
        return str(ast.literal_eval(check.exercise))
    is_a_variable = check.exercise != HANOI and "(" not in check.exercise
    return check.exercise.rpartition(".")[2] if is_a_variable else check.answer


def _task(name: str, check: Check, place: int, lesson: Lesson) -> Task:
    """The task of the check at this place. Its starter is the last cell to define its answer."""
    names = set(re.findall(r"\w+", check.answer))
    since = lesson.tasks[-1].places.stop if lesson.tasks else 0
    starters = [k for k in range(since, place + 1) if names & defined_by(lesson.code[k])]
    starter = max(starters, default=place)
    texts = [k for k in range(since, starter) if lesson.notebook.cells[k].cell_type == "markdown"]
    places = range(max(texts, default=min(since, place)), place + 1)
    return Task(name, check, places, names | defined_by(lesson.code[starter]))


def parse(cell: NotebookNode) -> tuple[str, list[ast.stmt], str]:
    """A cell's Python, its statements, and its syntax error. Lines such as `!pip` are left out."""
    typed = cell.source if cell.cell_type == "code" else ""
    source, syntax_error = re.sub(r"(?m)^[%!].*", "pass", typed), ""
    # If only the line with the check is spoilt, the answer above it still counts.
    for text in (source, re.sub(r"(?m)^check(_hanoi)?\(.*", "", source)):
        try:
            text = TransformerManager().transform_cell(text)
            return text, ast.parse(text).body, ""
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            syntax_error = syntax_error or f"{type(error).__name__}: {error}".replace(
                "<unknown>, ", ""
            )
    return source, [], syntax_error


def check_in(statement: ast.stmt) -> Check | None:
    """The check that a simple statement makes, if any."""
    is_simple = isinstance(statement, ast.Expr | ast.Assert | ast.Assign)
    for call in ast.walk(statement) if is_simple else ():
        if isinstance(call, ast.Call):
            function = ast.unparse(call.func).rpartition(".")[2]
            named = {each.arg: ast.unparse(each.value) for each in call.keywords}
            given = [ast.unparse(each) for each in call.args]
            given += [named[key] for key in ("exercise", "answer", "function") if key in named]
            if (function, len(given)) in (("check", 2), ("check_hanoi", 1)):
                exercise = given[0] if function == "check" else HANOI
                return Check(exercise, given[-1], named.get("limits", "None"))
    return None


def defined_by(statements: list[ast.stmt]) -> set[str]:
    """The global names that the statements give a value to."""
    return {name for statement in statements for name in _names_bound(statement)}


def _names_bound(node: ast.AST) -> Iterator[str]:
    if isinstance(node, DEFINITIONS):
        yield node.name
    elif isinstance(node, ast.alias):
        yield node.asname or node.name
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    elif not isinstance(node, ast.comprehension):
        for child in ast.iter_child_nodes(node):
            yield from _names_bound(child)


def lesson_of(submission: NotebookNode, lessons: list[Lesson]) -> Lesson | None:
    """The lesson that shares most with the submission: cells, exercises and their functions."""
    ids = {cell.id for cell in submission.cells if "id" in cell}
    code = [statement for cell in submission.cells for statement in parse(cell)[1]]
    checks = set(filter(None, map(check_in, code)))
    exercises = {check.exercise for check in checks if check.exercise != HANOI}
    functions = defined_by([each for each in code if isinstance(each, DEFINITIONS)])

    def things_shared(lesson: Lesson) -> int:
        shared = [cell.get("id") in ids for cell in lesson.notebook.cells]
        for check in (task.check for task in lesson.tasks):
            shared += [check in checks, check.exercise in exercises, check.answer in functions]
        return sum(shared)

    best = max(lessons, key=things_shared)
    return best if things_shared(best) else None
