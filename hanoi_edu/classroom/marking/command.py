"""Marks a class: sorts its files by student, runs them, and reports."""

import warnings
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from hanoi_edu.classroom.copies import LESSONS, read, require_writable
from hanoi_edu.classroom.execution import KERNELS_AT_ONCE
from hanoi_edu.classroom.marking import report
from hanoi_edu.classroom.marking.downloads import Upload, uploads_in
from hanoi_edu.classroom.marking.lessons import Lesson, lesson_of, lessons_in
from hanoi_edu.classroom.marking.running import UNSURE, WRONG, Mark, marks_of
from hanoi_edu.scene.files import write_whole

TABLE, FEEDBACK, NOTES = "marks.csv", "feedback", "to_look_at.txt"
HARDEST = 3

Work = dict[str, tuple[Lesson, Path]]  # what one student handed in, by the lesson's name


def mark(download: Path, out: Path, source: Path | None = None) -> None:
    """Write marks.csv, feedback/ and to_look_at.txt for the submissions in a folder or zip."""
    lessons = lessons_in(source or LESSONS)
    if not lessons:
        raise ValueError(f"No notebook in {source} has a check, so there is nothing to mark.")
    download.stat()  # It raises an error that names a missing file.
    # Python and nbformat warn of what they find in a student's file.
    with TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        uploads = list(uploads_in(download, Path(scratch)))
        if out.is_relative_to(download) and out != download:
            ours = f"{out.relative_to(download).as_posix()}/"
            uploads = [upload for upload in uploads if not upload.name.startswith(ours)]
        students, unread, notes = _sort_by_student(uploads, lessons)
        handed_in = {name for work in students.values() for name in work}
        if not handed_in:
            advice = "" if source else " For lessons of your own, add --from FOLDER."
            raise ValueError("\n".join([f"I found no lesson in {download}.{advice}", *notes[:10]]))
        _make_room(out)
        rows = _mark_all(students, lessons, out, notes)
    columns = [task.name for each in lessons if each.path.stem in handed_in for task in each.tasks]
    for student, marks in rows.items():
        if student in unread or not marks:  # What is missing may be in that file.
            rows[student] = dict.fromkeys(columns, UNSURE) | marks
    listed = "".join(f"{note}\n" for note in sorted(notes))
    write_whole(
        {out / TABLE: report.table(rows, columns), out / NOTES: listed.encode(errors="replace")}
    )
    if notes:
        print(f"\nFor a person to look at (also in {NOTES}):\n{listed}", end="")
    print(f"\nThe marks are in {out / TABLE}, and each student's page is in {FEEDBACK}/ beside it.")
    wrong = Counter(name for marks in rows.values() for name in marks if marks[name] == WRONG)
    print("Most often wrong:" if wrong else "No answer was marked wrong.")
    for name, times in wrong.most_common(HARDEST):
        print(f"  {name}: {times} of {len(rows)}")


def _sort_by_student(
    uploads: list[Upload], lessons: list[Lesson]
) -> tuple[dict[str, Work], set[str], list[str]]:
    """Sort the files by student and lesson. Also say who has an unreadable one, and give notes."""
    students: dict[str, Work] = defaultdict(dict)
    unread, notes = set(), []
    for upload in sorted(uploads, reverse=True):
        if upload.file is None:
            continue
        try:
            lesson = lesson_of(read(upload.file), lessons)
        except (ValueError, RecursionError):
            students.setdefault(upload.student or upload.name, {})
            unread.add(upload.student or upload.name)
            notes.append(f"{upload.name}: I cannot read it.")
            continue
        if lesson is None:
            notes.append(f"{upload.name}: it is none of the lessons that I am marking.")
            continue
        # Only if the file keeps the lesson's name must its folder be the student's.
        student = upload.student or upload.name.removesuffix(f"/{lesson.path.name}")
        if lesson.path.stem in students[student]:
            notes.append(f"{upload.name}: {student} sent this lesson again. This has its own row.")
            student = upload.name
        students[student][lesson.path.stem] = lesson, upload.file
    handed_in = {name for work in students.values() for name in work}
    complete = {student for student, work in students.items() if work and work.keys() == handed_in}
    for upload in uploads:
        owners = {upload.student, *map(str, Path(upload.name).parents)}
        if upload.file is None and not owners & complete:
            notes.append(f"{upload.name}: it is not a notebook.")
        if upload.student:
            students.setdefault(upload.student, {})
    return dict(sorted(students.items())), unread, notes


def _make_room(out: Path) -> None:
    """Move earlier results aside, since someone may have corrected them by hand."""
    require_writable(out)
    if earlier := [name for name in (TABLE, FEEDBACK, NOTES) if (out / name).exists()]:
        aside = next(path for n in count(1) if not (path := out / f"earlier-{n}").exists())
        aside.mkdir()
        for name in earlier:
            (out / name).rename(aside / name)
        print(f"The earlier results are now in {aside}.")
    (out / FEEDBACK).mkdir()


def _mark_all(
    students: dict[str, Work], lessons: list[Lesson], out: Path, notes: list[str]
) -> dict[str, dict[str, str]]:
    """Mark a few students at a time. Each page is written at once, and only the marks are kept."""
    columns = [task.name for lesson in lessons for task in lesson.tasks]
    pages = report.page_names(list(students))

    def mark_lesson(lesson: Lesson, file: Path) -> dict[str, Mark]:
        try:
            return marks_of(read(file), lesson, columns)
        except RuntimeError as error:  # such as a kernel that will not start
            return {task.name: Mark(UNSURE, words=f"Not run: {error}") for task in lesson.tasks}

    def mark_one(student: str) -> dict[str, str]:
        results = {name: mark_lesson(*work) for name, work in sorted(students[student].items())}
        write_whole({out / FEEDBACK / pages[student]: report.page(student, results)})
        marks = {name: mark for lesson in results.values() for name, mark in lesson.items()}
        for name, mark in marks.items():
            if mark.value == UNSURE:
                notes.append(f"{student}, {name}: {' '.join(mark.words.split())}")
        return {name: mark.value for name, mark in marks.items()}

    rows = {}
    with ThreadPoolExecutor(KERNELS_AT_ONCE) as pool:
        for student, marks in zip(students, pool.map(mark_one, students), strict=True):
            rows[student] = marks
            print(f"Marked {len(rows)} of {len(students)}: {student}", flush=True)
    return rows
