"""Tells the lines that are moves from headings, logs of calls and other remarks.

It goes by where a line is printed, never by whether the moves would then be right. A recursion
makes its moves in its base cases and between its recursive calls.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Literal

from hanoi_edu.exercises import recursing
from hanoi_edu.towers.reading.line_formats import Format, Row, peg_slots
from hanoi_edu.tracing import Trace

Where = Literal["base", "between", "outside"]  # "outside" is before all recursive calls, or after
SEVERAL_DISKS = re.compile(r"\bdis[ck]s\b|\btower of\b", re.I)
MOST_ROWS = 200  # of one format, that are looked at


class Recursion:
    """Says where each step lies in the recursion. What a plain helper does is its caller's."""

    def __init__(self, run: Trace) -> None:
        self.run, self.recursive = run, recursing(run)
        self.starts: dict[int, list[int]] = {}  # by call, the first steps of its recursive calls
        for call in run.calls[1:]:
            if call.code in self.recursive:
                self.starts.setdefault(call.parent or 0, []).append(call.first_step)

    def own_step(self, step: int) -> int:
        """This step, or the one at which the recursion called the helper that takes it."""
        index = self.run.steps[step].call
        call = self.run.calls[index]
        if call.code in self.recursive or index in self.starts or call.parent is None:
            return step
        return self.own_step(call.first_step - 1)

    def place_of(self, step: int) -> tuple[Where, int]:
        """Where in its call a step comes, and on which line."""
        own = self.run.steps[self.own_step(step)]
        starts = self.starts.get(own.call)
        if not starts:
            return "base", own.line
        return "between" if starts[0] < step < starts[-1] else "outside", own.line


class Lines:
    """What is known about the lines of one format."""

    def __init__(self, rows: list[Row], pegs: Sequence[str], recursion: Recursion) -> None:
        places = {recursion.place_of(row.line.step) for row in rows[:MOST_ROWS]}
        self.wheres = {where for where, _ in places}
        has_every_peg = len(rows) > 2 and all(set(pegs) <= set(row.slots) for row in rows)
        self.name_all_pegs = has_every_peg or len(peg_slots(rows, pegs)) > 2
        self.speak_of_a_tower = SEVERAL_DISKS.search(rows[0].line.text) is not None
        # One line of code prints them as each call starts or ends, base case or not.
        self.log_calls = any(("base", line) in places for at, line in places if at == "outside")
        is_once = len(rows) == 1 and recursion.run.steps[rows[0].line.step].call == 0
        self.are_a_heading = is_once and "between" not in self.wheres
        announce_calls = self.name_all_pegs and self.wheres == {"outside"}
        self.look_like_remarks = self.log_calls or self.are_a_heading or announce_calls


def find_remarks(
    run: Trace, rows: Mapping[Format, list[Row]], pegs: Sequence[str], has_other_moves: bool
) -> set[Format]:
    """The formats whose lines are no moves. `has_other_moves` says that moves show elsewhere."""
    recursion = Recursion(run)
    lines = {form: Lines(own, pegs, recursion) for form, own in rows.items()}
    candidates = [each for each in lines.values() if not (each.log_calls and each.name_all_pegs)]
    moves = [each for each in candidates if not each.look_like_remarks]
    if not moves and not has_other_moves:  # They are all there is, so they are moves out of place.
        moves = [each for each in candidates if not each.are_a_heading] or candidates
    # Lines that are printed where moves belong outrank those that tell of the smaller tower.
    if any(_are_in_place(each) for each in moves):
        moves = [each for each in moves if _are_in_place(each) or each.wheres == {"base"}]
    return {form for form, each in lines.items() if each not in moves}


def _are_in_place(lines: Lines) -> bool:
    is_between = "between" in lines.wheres and "outside" not in lines.wheres
    return is_between and not lines.speak_of_a_tower
