"""Runs one submission in a kernel of its own, and gives a mark for each exercise."""

import ast
import os
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from hanoi_edu.classroom.copies import MARKING_ONLY, began_as, files_used, write_missing
from hanoi_edu.classroom.execution import client_for
from hanoi_edu.classroom.marking.answers import Answer, Piece, answer_to, pieces_of
from hanoi_edu.classroom.marking.lessons import HANOI, Lesson, Task, check_in, defined_by

RIGHT, WRONG, UNTOUCHED, UNSURE = "1", "0", "", "?"
SECONDS_FOR_A_STATEMENT = 10
SECONDS_FOR_A_CELL = 40  # The kernel is then ended, and started again without what hung it.
KERNEL = "import hanoi_edu.classroom.marking.kernel as _marking\n_marking."
ENVIRONMENT = {"HANOI_EDU_STILLS": "1", "OPENBLAS_NUM_THREADS": "1"}
STOPPED = "It was stopped, because it ran for too long or ended Python."
# Errors that the student may not have had at home.
NO_FAULT = {
    "KeyboardInterrupt": STOPPED,
    "StdinNotImplementedError": "It waited for input().",
    "ModuleNotFoundError": "It imports a module that was not handed out.",
    "FileNotFoundError": "It opens a file that was not handed out.",
}


@dataclass(frozen=True)
class Mark:
    value: str
    verdict: str = ""  # as HTML, with its picture
    words: str = ""  # the verdict as text, or what happened in its place


@dataclass(eq=False)
class Step:
    """Code for the kernel: a piece of the submission, the judging of a task, or neither."""

    source: str
    piece: Piece | None = None
    task: Task | None = None
    outputs: list[NotebookNode] = field(default_factory=list)
    is_fatal: bool = False

    def failure(self) -> Mark | None:
        """The mark for an answer that this step failed to give, if it failed."""
        where = "The cell" if self.piece else "The check"
        errors = [output for output in self.outputs if output.output_type == "error"]
        if self.is_fatal:
            return Mark(UNSURE, words=f"{where} did not finish. {STOPPED}")
        if errors and errors[0].ename in NO_FAULT:
            return Mark(UNSURE, words=f"{where} did not finish. {NO_FAULT[errors[0].ename]}")
        if errors:
            words = f"{where} raised {errors[0].ename}: {errors[0].evalue[:300]}"
            return Mark(WRONG if self.piece else UNSURE, words=words)
        return None


def marks_of(submission: NotebookNode, lesson: Lesson, columns: list[str]) -> dict[str, Mark]:
    """Mark each of the lesson's exercises. `columns` names the exercises of every lesson."""
    pieces = pieces_of(submission, lesson)
    answers = {task.name: answer_to(task, pieces) for task in lesson.tasks}
    steps = [_setting_up(lesson, columns)]
    for piece in pieces:
        steps += _steps_for(piece, lesson.tasks, answers)
    while len(steps) > 1 and not steps[-1].task:  # What follows the last answer need not run.
        steps.pop()
    _run(steps, lesson)
    same_edition = began_as(lesson.notebook, submission)
    return {t.name: _best_mark(t, answers[t.name], steps, same_edition) for t in lesson.tasks}


def _steps_for(piece: Piece, tasks: list[Task], answers: dict[str, Answer]) -> Iterator[Step]:
    """Run a piece, and then judge each answer that it may have given."""
    due = [task for task in tasks if piece in answers[task.name].pieces]
    assigned = defined_by([each for each in piece.statements if isinstance(each, ast.Assign)])
    for task in due:
        variable = task.check.answer
        is_reused = sum(other.check.answer == variable for other in tasks) > 1
        if is_reused and variable in assigned and piece is answers[task.name].pieces[0]:
            # If the assignment fails, `answer` must not keep the answer to an earlier exercise.
            yield Step(f"{variable} = ...")
    if piece.statements:
        yield Step(piece.source, piece)
    for task in due:
        for expression in answers[task.name].expressions:
            yield Step(f"{KERNEL}judge({task.name!r}, {expression!r})", task=task)


def _setting_up(lesson: Lesson, columns: list[str]) -> Step:
    """The step that takes each exercise from the instructor's notebook, before the student's."""
    script, tasks = [], iter(lesson.tasks)
    has_own_exercises = not all(
        task.check.limits == "None" and (task.check.is_by_name or task.check.exercise == HANOI)
        for task in lesson.tasks
    )
    for statement in (each for statements in lesson.code for each in statements):
        if check := check_in(statement):
            script.append(f"_set({next(tasks).name!r}, {check.exercise}, {check.limits})")
        elif has_own_exercises:
            script.append(ast.unparse(statement))
    further = lesson.path.with_name(MARKING_ONLY)
    arguments = ("\n".join(script), str(further) if further.exists() else None, columns)
    return Step(f"{KERNEL}prepare({SECONDS_FOR_A_STATEMENT})\n_marking.set_exercises{arguments!r}")


def _run(steps: list[Step], lesson: Lesson) -> None:
    """Run the steps, and again without any statement that hangs or ends the kernel."""
    while fatal := _run_once([step for step in steps if not step.is_fatal], lesson):
        fatal.is_fatal = True
        if fatal is steps[0]:
            break
        if fatal.piece and len(statements := ast.parse(fatal.source).body) > 1:
            place = steps.index(fatal)
            steps[place : place + 1] = [Step(ast.unparse(each), fatal.piece) for each in statements]
    if failure := steps[0].failure():
        raise ValueError(f"I cannot set the exercises of {lesson.path.name}. {failure.words}")


def _run_once(steps: list[Step], lesson: Lesson) -> Step | None:
    """Run the steps in a new folder with the instructor's files. Return one that is fatal."""
    cells = [new_code_cell(step.source) for step in steps]
    client = client_for(new_notebook(cells=cells))
    client.timeout, client.allow_errors = SECONDS_FOR_A_CELL, True
    client.log.disabled = True
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        write_missing(Path(folder), files_used(lesson.path.parent, [lesson.notebook]))
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with client.setup_kernel(
            cwd=folder, env=os.environ | ENVIRONMENT, cleanup_kc=True, **quiet
        ):
            for place, step in enumerate(steps):
                try:
                    step.outputs = client.execute_cell(cells[place], place).outputs
                except (CellTimeoutError, DeadKernelError):
                    return step
    return None


def _best_mark(task: Task, answer: Answer, steps: list[Step], same_edition: bool) -> Mark:
    """The best verdict on the answer, or else the reason why there is none."""
    judgings = [step for step in steps if step.task is task]
    shown = [each for step in judgings for each in step.outputs]
    marks = [_mark_for(each) for each in shown if "verdict" in each.get("metadata", {})]
    marks += filter(None, (step.failure() for step in judgings))
    errors = [piece.syntax_error for piece in answer.written if piece.syntax_error]
    slips = [Mark(WRONG, words=f"The cell cannot run. {error}") for error in errors]
    slips += filter(None, (step.failure() for step in steps if step.piece in answer.written))
    latest = {mark.value: mark for mark in marks}
    if RIGHT in latest:
        return latest[RIGHT]
    if not answer.written and not answer.has_other_work:
        return Mark(UNTOUCHED, words="I found no answer.")
    if answer.written:
        if judged := latest.get(UNSURE) or latest.get(WRONG) or next(iter(slips), None):
            return judged
        if unfinished := latest.get(UNTOUCHED):
            # In another edition, what looks like a change may be how the exercise was set.
            return Mark(WRONG, unfinished.verdict) if same_edition else unfinished
    return Mark(UNSURE, words=f"There is work here, but I found no answer in {task.check.answer}.")


def _mark_for(output: NotebookNode) -> Mark:
    verdict = output.metadata.verdict
    unsettled = UNTOUCHED if verdict.untouched else UNSURE if verdict.waiting else WRONG
    value = RIGHT if verdict.ok else unsettled
    return Mark(value, output.data["text/html"], output.data["text/plain"])
