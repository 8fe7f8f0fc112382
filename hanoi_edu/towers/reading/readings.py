"""Chooses how to read a run's moves. The choice is made before any move is played out."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from hanoi_edu.towers.moves import Game, Goal, SeenMove, play_out
from hanoi_edu.towers.reading.line_formats import (
    PILE,
    Format,
    Pair,
    Row,
    guess_pegs,
    peg_slots,
    rows_of,
    source_and_target,
)
from hanoi_edu.towers.reading.lines import (
    Kept,
    TextLine,
    listed_lines,
    printed_lines,
    returned_lines,
)
from hanoi_edu.towers.reading.piles import Piles
from hanoi_edu.towers.reading.remarks import find_remarks
from hanoi_edu.tracing import Trace

IN_PLACE = "made"
# The pegs' names are looked for in so much text. No more is read of a run that was stopped.
FIRST_LINES, FIRST_CHARACTERS = 100, 5_000


class Evidence:
    """Everything in a run that might show moves: its piles, and its lines by how it gave them."""

    def __init__(
        self, run: Trace, piles: Piles | None, most: int | None = None, kept: Kept | None = None
    ) -> None:
        most = FIRST_LINES if run.stopped else most
        self.run, self.piles = run, piles
        self.lines = {"printed": printed_lines(run, most)}
        if not self._returns_its_piles():
            self.lines["yielded" if run.yielded else "returned"] = returned_lines(run, most)
        if self.piles:
            printed = self.lines["printed"]
            self.lines["printed"] = [TextLine(PILE.sub("", text), step) for text, step in printed]
        else:
            self.lines["listed"] = listed_lines(run, most, kept)
        if most:
            self.lines = {verb: beginning_of(lines) for verb, lines in self.lines.items()}

    def _returns_its_piles(self) -> bool:
        """Whether the result is a board. Unlike a list of moves, that has an empty list in it."""
        returned = self.run.calls[0].returned if self.run.calls else None
        if self.piles is None or returned is None:
            return False
        return any(part.kind == "list" and not part.size for part in returned.parts())


@dataclass
class Reading:
    """One way in which a function shows its moves."""

    verb: str  # what the function did with them
    pegs: tuple[str, ...]
    pairs: dict[Format, Pair | None] = field(default_factory=dict)
    remarks: dict[Format, str] = field(default_factory=dict)  # with an example of each

    def play(self, evidence: Evidence, goal: Goal, moves: list[SeenMove]) -> Game:
        piles = evidence.piles.by_identity if evidence.piles else {}
        return replace(play_out(goal, moves), verb=self.verb, piles=piles)

    def moves(self, evidence: Evidence) -> list[SeenMove]:
        if self.verb == IN_PLACE:
            return evidence.piles.moves if evidence.piles else []
        return self.moves_in(evidence.lines.get(self.verb, []))

    def moves_in(self, lines: list[TextLine]) -> list[SeenMove]:
        rows = rows_of(lines, self.pegs)
        unseen = _by_format([row for row in rows if row.form not in self.pairs])
        pairs = self.pairs | _pairs(unseen, self.pegs)
        return [
            SeenMove(slots[pair[0]], slots[pair[1]], line.step, line.text.strip())
            for form, slots, line in rows
            if (pair := pairs[form]) and form not in self.remarks
        ]


def beginning_of(lines: list[TextLine]) -> list[TextLine]:
    """The first lines, cut short if they are very long."""
    first, room = [], FIRST_CHARACTERS
    for text, step in lines[:FIRST_LINES]:
        if room > 0:
            first.append(TextLine(text[:room], step))
        room -= len(text)
    return first


def choose_readings(evidence: Evidence, given: Sequence[str] = ()) -> list[Reading]:
    """A reading for each way in which the run shows moves. `given` are the names passed to it."""
    in_place = [Reading(IN_PLACE, evidence.piles.names)] if evidence.piles else []
    readings: list[Reading] = []
    for verb, lines in reversed(evidence.lines.items()):  # Printing last, as it may be mere talk.
        if pegs := _choose_pegs(evidence, beginning_of(lines), given):
            has_other_moves = verb == "printed" and bool(readings or in_place)
            if isinstance(evidence.run.result, str) and verb == "returned":
                prints_moves = len(rows_of(evidence.lines["printed"], pegs)) > 1
                has_other_moves = prints_moves or bool(in_place)
            reading = _read(evidence.run, verb, lines, pegs, has_other_moves)
            if any(pair and form not in reading.remarks for form, pair in reading.pairs.items()):
                readings.insert(0, reading)
    return in_place + readings


def _choose_pegs(
    evidence: Evidence, lines: list[TextLine], given: Sequence[str]
) -> tuple[str, ...]:
    """The three names that fill a source and a target on the most lines."""
    known = [tuple(given), evidence.piles.names if evidence.piles else ()]
    numbered = [TextLine(line.text, number) for number, line in enumerate(lines)]
    best: tuple[str, ...] = ()
    most = 0
    for pegs in filter(None, [*known, *guess_pegs(evidence.run, lines)] if lines else []):
        found = len({move.step for move in Reading("", pegs).moves_in(numbered)})
        if found > most:
            best, most = pegs, found
        if most == len(lines):
            break
    return best


def _read(
    run: Trace, verb: str, lines: list[TextLine], pegs: tuple[str, ...], has_other_moves: bool
) -> Reading:
    """Find the source and target in each format, and set aside the formats that are no moves."""
    rows = _by_format(rows_of(lines, pegs))
    pairs = _pairs(rows, pegs)
    rows = {form: own for form, own in rows.items() if pairs[form]}
    remarks = find_remarks(run, rows, pegs, has_other_moves) if run.calls else set()
    told = []
    for form, own in rows.items():
        if form not in remarks and (pair := pairs[form]):
            moves = [(row.slots[pair[0]], row.slots[pair[1]]) for row in own]
            if len(set(moves)) > 1 and moves in told:  # It tells the same moves in other words.
                remarks.add(form)
            told.append(moves)
    examples = {form: own[0].line.text.strip() for form, own in rows.items() if form in remarks}
    return Reading(verb, pegs, pairs, examples)


def _pairs(rows: dict[Format, list[Row]], pegs: Sequence[str]) -> dict[Format, Pair | None]:
    return {form: source_and_target(form, peg_slots(own, pegs)) for form, own in rows.items()}


def _by_format(rows: list[Row]) -> dict[Format, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row.form].append(row)
    return groups
