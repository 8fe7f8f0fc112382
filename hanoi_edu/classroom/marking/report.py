"""Writes the table of marks, and a student's page of feedback."""

import csv
import io
import re
from html import escape

from hanoi_edu.classroom.marking.running import RIGHT, UNSURE, UNTOUCHED, WRONG, Mark

TITLES = {
    RIGHT: "1 mark",
    WRONG: "0 marks",
    UNTOUCHED: "no mark",
    UNSURE: "left for your teacher to mark",
}
FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[-=+@])")  # Some spreadsheets split at a semicolon.
NUMBER_OR_DATE = re.compile(r"(?![1-9]\d{0,10}$)\d[\d\s.,:/eE-]*")  # and would be rewritten
# The verdicts come from a kernel that a student's code has run in, so no script may run.
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{student}</title>
<style>
body {{ font: 17px/1.5 system-ui, sans-serif; max-width: 64em; margin: 2em auto; padding: 0 1em }}
img {{ max-width: 100%; height: auto }}
h1, p {{ overflow-wrap: anywhere }}
h3 {{ border-top: 1px solid #ccc; padding-top: 1em; margin-bottom: 0.4em }}
</style>
<h1>{student}</h1>
{body}
"""


def table(rows: dict[str, dict[str, str]], columns: list[str]) -> bytes:
    """Write marks.csv. It starts with a byte order mark, by which Excel knows UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["student", *map(_as_text, columns), "total"])
    for student, marks in rows.items():
        values = [marks.get(name, UNTOUCHED) for name in columns]
        writer.writerow([_as_text(student), *values, values.count(RIGHT)])
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """The name, with an apostrophe wherever a spreadsheet would calculate with it."""
    return f"'{name}" if NUMBER_OR_DATE.fullmatch(name) else FORMULA.sub(r"\1'", name)


def page(student: str, lessons: dict[str, dict[str, Mark]]) -> bytes:
    """The feedback on each exercise of each lesson that the student handed in."""
    parts = []
    for lesson, marks in lessons.items():
        right = sum(mark.value == RIGHT for mark in marks.values())
        parts.append(f"<h2>{escape(lesson)}: {right} of {len(marks)} correct</h2>")
        for name, mark in marks.items():
            parts.append(f"<h3>{escape(name)} ({TITLES[mark.value]})</h3>")
            parts.append(mark.verdict or f"<p>{escape(mark.words)}</p>")
    body = "\n".join(parts) or "<p>I found no lesson that I could read in what you handed in.</p>"
    return PAGE.format(student=escape(student), body=body).encode(errors="replace")


def page_names(students: list[str]) -> dict[str, str]:
    """A file name for each student that any system allows, and that no other student has."""
    names: dict[str, str] = {}
    for number, student in enumerate(students, 1):
        stem = re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", student.removesuffix(".ipynb"))
        stem = stem[:55].strip(". ")
        is_taken = f"{stem}.html".casefold() in map(str.casefold, names.values())
        names[student] = f"{stem} (row {number}).html" if is_taken else f"{stem}.html"
    return names
