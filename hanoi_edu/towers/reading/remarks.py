"""Tells the lines that are moves from headings, logs of calls and remarks.

It goes by where a line is printed, never by whether the moves would then be right. A recursion
makes its moves in its base cases and between its inner calls.
"""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from hanoi_edu.exercises import line_of, recursing
from hanoi_edu.towers.reading.wordings import Row, Wording, peg_slots
from hanoi_edu.tracing import Trace

Where = Literal["base", "between", "outside"]  # "outside" is before all inner calls, or after
SEVERAL_DISKS = re.compile(r"\bdis[ck]s\b|\btower of\b", re.I)
MOST_ROWS = 200  # of one wording, that are looked at


class Spot(NamedTuple):
    where: Where
    line: int


class Spots:
    """Where each step lies in the recursion. What a plain helper does counts as its caller's."""

    def __init__(self, run: Trace) -> None:
        self.run, self.recursive = run, recursing(run)
        self.inner_steps: dict[int, list[int]] = {}  # at which each call's inner calls begin
        for call in run.calls[1:]:
            if call.code in self.recursive:
                self.inner_steps.setdefault(call.parent or 0, []).append(call.first_step)

    def owner(self, step: int) -> int:
        index = self.run.steps[step].call
        while self.run.calls[index].code not in self.recursive and index not in self.inner_steps:
            parent = self.run.calls[index].parent
            if parent is None:
                break
            index = parent
        return index

    def of(self, step: int) -> Spot:
        owner = self.owner(step)
        helpers = self.run.ancestry(self.run.steps[step].call)[self.run.calls[owner].depth :]
        line = line_of(self.run, helpers[0]) if helpers else self.run.steps[step].line
        inner = self.inner_steps.get(owner)
        if not inner:
            return Spot("base", line)
        return Spot("between" if inner[0] < step < inner[-1] else "outside", line)


class Group:
    """The rows of one wording."""

    def __init__(self, rows: list[Row], pegs: Sequence[str], spots: Spots) -> None:
        self.rows, self.pegs, self._spots = rows, pegs, spots

    @cached_property
    def spots(self) -> set[Spot]:
        return {self._spots.of(row.line.step) for row in self.rows[:MOST_ROWS]}

    @cached_property
    def places(self) -> set[Where]:
        return {spot.where for spot in self.spots}

    @property
    def is_heading(self) -> bool:
        is_from_the_top = self._spots.run.steps[self.rows[0].line.step].call == 0
        return len(self.rows) == 1 and is_from_the_top and "between" not in self.places

    @property
    def is_log_of_calls(self) -> bool:
        """One line of code prints it as each call starts or ends, base case or not."""
        outside = {spot.line for spot in self.spots if spot.where == "outside"}
        return any(Spot("base", line) in self.spots for line in outside)

    @property
    def announces_each_call(self) -> bool:
        """As a log does that leaves out the base case."""
        return self.names_all_pegs and self.places == {"outside"}

    @property
    def speaks_of_a_tower(self) -> bool:
        return SEVERAL_DISKS.search(self.rows[0].line.text) is not None

    @cached_property
    def names_all_pegs(self) -> bool:
        on_each_row = all(set(self.pegs) <= set(row.slots) for row in self.rows)
        return len(peg_slots(self.rows, self.pegs)) > 2 or (on_each_row and len(self.rows) > 2)


def find_remarks(groups: dict[Wording, Group], has_other_moves: bool) -> set[Wording]:
    """`has_other_moves` says that the run shows moves in some other way too."""
    kept = dict(groups)

    def set_aside(is_remark: Callable[[Group], bool], even_all: bool = False) -> None:
        remarks = [wording for wording, group in kept.items() if is_remark(group)]
        if even_all or len(remarks) < len(kept):
            for wording in remarks:
                del kept[wording]

    set_aside(lambda group: group.names_all_pegs and group.is_log_of_calls, even_all=True)
    if has_other_moves or len(kept) > 1:
        set_aside(lambda group: group.is_log_of_calls, has_other_moves)
        set_aside(lambda group: group.is_heading, has_other_moves)
        set_aside(lambda group: group.announces_each_call, has_other_moves)
    if len(kept) > 1:
        if any("between" in group.places for group in kept.values()):
            set_aside(lambda group: "outside" in group.places and "between" not in group.places)
        if any("between" in g.places and not g.speaks_of_a_tower for g in kept.values()):
            set_aside(lambda group: group.speaks_of_a_tower and "between" in group.places)
        set_aside(lambda group: not {"base", "between"} <= group.places)
        set_aside(lambda group: group.names_all_pegs)
    return set(groups) - set(kept)
