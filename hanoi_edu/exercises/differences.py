"""Says what a call did, and what it should have done."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, zip_longest
from typing import Any

from hanoi_edu.exercises.equality import unmatched
from hanoi_edu.exercises.exercise import Exercise
from hanoi_edu.exercises.outcome import Outcome
from hanoi_edu.exercises.recursion import is_generator
from hanoi_edu.exercises.solution import Aspect, Solution
from hanoi_edu.exercises.verdict import quoted
from hanoi_edu.scene.text import shorten
from hanoi_edu.tracing import Call, describe

ROOM, COLUMN, MARGIN = 80, 42, 2  # characters for one value, a side of a table, and its arrow
SEARCHED = 6_400  # characters of a value, for the first difference
ROWS_SHOWN, ROWS_BEFORE = 10, 5  # in all, and before the marked one
Column = tuple[list[str], int | None]  # its rows, and the one to be marked


def tell_difference(solution: Solution, found: Outcome, wanted: Outcome, call: Call | None) -> str:
    """The rest of a sentence that begins with the call. A table may follow it."""
    exercise, aspect = solution.exercise, solution.fault(found, wanted)
    if aspect is Aspect.ENDING:
        return "did not return."
    if aspect is Aspect.PRINTING:
        return _tell_printing(found, wanted, exercise)
    if aspect is Aspect.RESULT:
        verb = "yield" if call and is_generator(call) else "return"
        if exercise.test:
            return f"{verb}ed {quoted(describe(found.result))}, and that is not a right answer."
        return _tell_values(f"{verb}ed", verb, found.result, wanted.result, exercise.any_order)
    place = solution.changed_wrongly(found, wanted) or 0
    is_to_change = place in solution.changes
    due = wanted.after[place] if is_to_change else found.given[place]
    did = f"left {argument_name(found, place, call)} as"
    any_order = exercise.any_order and is_to_change
    return _tell_values(did, "leave it as", found.after[place], due, any_order)


def argument_name(outcome: Outcome, place: int, call: Call | None) -> str:
    """How to speak of one of a call's arguments."""
    parameters = [name for name in call.parameters if name != "self"] if call else []
    if len(parameters) == len(set(parameters)) == len(outcome.given):
        return f"`{parameters[place]}`"
    return "its argument" if len(outcome.given) == 1 else f"argument {place + 1}"


def tell_grids(outcome: Outcome, call: Call) -> Iterator[str]:
    """Write out, row by row, each grid among the arguments that is too large for one line."""
    for place, value in enumerate(outcome.given):
        if _is_a_grid(value) and len(value) <= ROWS_SHOWN and "…" in describe(value):
            rows = "\n".join(map(describe, value))
            yield f"At the start, {argument_name(outcome, place, call)} was:\n```\n{rows}\n```"


def _tell_values(did: str, should: str, found: Any, wanted: Any, any_order: bool) -> str:
    if _is_a_grid(found) and _is_a_grid(wanted) and not any_order:
        rows, due = ([describe(row, SEARCHED) for row in grid] for grid in (found, wanted))
        if (place := _first_difference(rows, due)) is not None:
            table = _table((rows, place), (due, place), "It has", "It should have")
            return f"{did} the wrong rows. The arrows mark the first difference.\n{table}"
    one, other = describe(found, SEARCHED), describe(wanted, SEARCHED)
    if one == other:
        return f"{did} a value that differs from the right one, but not in the part I can show."
    one, other = (shorten(text, ROOM) for text in (one, other)) if any_order else _cut(one, other)
    said = f"{did} {quoted(one)}, and it should {should} {quoted(other)}"
    if not (any_order and isinstance(wanted, list) and len(wanted) > 1):
        return f"{said}."
    if isinstance(found, list) and (place := unmatched(wanted, found)) is not None:
        return f"{said}, in any order. One item that it lacks is {quoted(describe(wanted[place]))}."
    return f"{said}, in any order."


def _tell_printing(found: Outcome, wanted: Outcome, exercise: Exercise) -> str:
    rows, due = found.rows, wanted.rows
    if len(rows) <= 1 and len(due) <= 1:
        one, other = (quoted(t) if t else "nothing" for t in _cut("".join(rows), "".join(due)))
        return f"printed {one}, and it should print {other}."
    key = "The arrows mark the first difference."
    if exercise.any_order:
        words, due_words = ([*map(exercise.by_line or str.split, each)] for each in (rows, due))
        marks = unmatched(words, due_words), unmatched(due_words, words)
        key = "The order is free. An arrow marks a line that has no partner."
    elif exercise.by_line or wanted.is_a_picture:
        read = exercise.by_line or str
        marks = (_first_difference([*map(read, rows)], [*map(read, due)]),) * 2
    else:
        word = _first_difference(found.words, wanted.words) or 0
        marks = _row_of(word, rows), _row_of(word, due)
    table = _table((rows, marks[0]), (due, marks[1]), "It printed", "It should print")
    return f"did not print what it should. {key}\n{table}"


def _is_a_grid(value: Any) -> bool:
    """Whether it is a list of two or more lists, or texts, of one length of two or more."""
    if type(value) is not list or len(value) < 2 or type(value[0]) not in (list, str):
        return False
    return all(type(row) is type(value[0]) and len(row) == len(value[0]) > 1 for row in value)


def _first_difference(one: Sequence[Any], other: Sequence[Any]) -> int | None:
    return next((at for at, (a, b) in enumerate(zip_longest(one, other)) if a != b), None)


def _row_of(word: int, rows: list[str]) -> int:
    """The row that holds the word with this number, or the one after the last."""
    return sum(total <= word for total in accumulate(len(row.split()) for row in rows))


def _cut(one: str, other: str, room: int = ROOM) -> tuple[str, str]:
    """Two texts, cut to fit so that their first difference still shows."""
    start = (_first_difference(one, other) or 0) - room // 4
    if start > room // 2 and max(len(one), len(other)) > room:
        one, other = "…" + one[start:], "…" + other[start:]
    return shorten(one, room), shorten(other, room)


def _table(found: Column, wanted: Column, *titles: str) -> str:
    """Two columns side by side, as a fenced block."""
    rows = zip_longest(_near_mark(found), _near_mark(wanted), fillvalue="")
    pairs = [(f"  {titles[0]}", f"  {titles[1]}")]
    for left, right in rows:
        one, other = _cut(left[MARGIN:], right[MARGIN:], COLUMN)
        pairs.append((left[:MARGIN] + one, right[:MARGIN] + other))
    width = max(len(left) for left, _ in pairs)
    return "\n".join(["```", *(f"{a:{width}}   {b}".rstrip() for a, b in pairs), "```"])


def _near_mark(column: Column) -> list[str]:
    """The rows round the marked one, each with a margin for the arrow."""
    rows, mark = column
    if mark == len(rows):
        rows = [*rows, "(nothing more)" if rows else "(nothing)"]
    start = max(0, (mark or 0) - ROWS_BEFORE) if len(rows) > ROWS_SHOWN else 0
    end = start + ROWS_SHOWN
    shown = [("→ " if at == mark else "  ") + row for at, row in enumerate(rows[start:end], start)]
    return ["  …"] * (start > 0) + shown + ["  …"] * (end < len(rows))
