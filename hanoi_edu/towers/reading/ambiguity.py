"""Finds what makes a reading unsafe, so that no verdict and no picture rests on it."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise, zip_longest

from hanoi_edu.scene.text import plural
from hanoi_edu.towers.moves import SeenMove, move_a_tower
from hanoi_edu.towers.reading.line_formats import PILE, rows_of
from hanoi_edu.towers.reading.readings import IN_PLACE, Evidence, Reading, beginning_of
from hanoi_edu.towers.reading.remarks import Recursion

DIRECTION = re.compile(r"[<>←→]|\b(to|onto|from)\b", re.I)


def unclear_line(evidence: Evidence, reading: Reading, disks: int) -> str | None:
    """A line that may have been misread. It is looked for only when the moves seem wrong."""
    if reading.verb == IN_PLACE or not evidence.run.calls:
        return None
    return (
        _unread_line(evidence, reading)
        or _move_too_many(evidence, reading, disks)
        or _backward_line(evidence, reading, disks)
    )


def _unread_line(evidence: Evidence, reading: Reading) -> str | None:
    """A line with no move in it, which comes where moves do, and whose letters keep changing."""
    recursion, by_line = Recursion(evidence.run), defaultdict(list)
    for line in beginning_of(evidence.lines.get(reading.verb, [])):
        if _letters(line.text) and not PILE.search(line.text):
            by_line[evidence.run.steps[line.step].line].append(line)
    for lines in by_line.values():
        wheres = {recursion.place_of(line.step)[0] for line in lines}
        if "outside" not in wheres and len({_letters(line.text) for line in lines}) > 1:
            if unread := [line for line in lines if not rows_of([line], reading.pegs)]:
                return unread[0].text.strip()
    return None


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text))


def _move_too_many(evidence: Evidence, reading: Reading, disks: int) -> str | None:
    """A move that may be a remark: it follows another at once, or the others solve the tower."""
    rows = rows_of(beginning_of(evidence.lines.get(reading.verb, [])), reading.pegs)
    rows = [row for row in rows if reading.pairs.get(row.form) and row.form not in reading.remarks]
    for one, other in pairwise(rows):
        between = evidence.run.steps[one.line.step : other.line.step + 1]
        if one.form != other.form and len({step.call for step in between}) == 1:
            return other.line.text.strip()
    for form, text in {row.form: row.line.text.strip() for row in reversed(rows)}.items():
        others = replace(reading, remarks=reading.remarks | {form: text}).moves(evidence)
        if move_a_tower(others, disks, reading.pegs):
            return text
    return None


def _backward_line(evidence: Evidence, reading: Reading, disks: int) -> str | None:
    """A line that may name the target first, as "C gets the top disk of A" does."""
    moves = reading.moves(evidence)
    vague = {x.text for x in moves if len(_letters(x.text)) > 2 and not DIRECTION.search(x.text)}
    turned = [SeenMove(x.target, x.source, x.step) if x.text in vague else x for x in moves]
    return min(vague) if vague and move_a_tower(turned, disks, reading.pegs) else None


def disagreement(evidence: Evidence, readings: list[Reading], disks: int) -> str | None:
    """Words for the first difference between two accounts of the moves, if they differ."""
    piles = evidence.piles
    if not readings:
        return None
    if piles and piles.disks == disks > 1 and readings[0].verb != IN_PLACE and not piles.moves:
        readings = [Reading(IN_PLACE, piles.names), *readings]  # Its disks are copied, or lost.
    first, *others = readings
    has_our_letters = first.verb == IN_PLACE and not (piles and piles.has_own_names)
    for second in others:
        moves, other = first.moves(evidence), second.moves(evidence)
        by_name = set(first.pegs) == set(second.pegs) and not has_our_letters
        pairs = zip_longest(_pegs_of(moves, by_name), _pegs_of(other, by_name))
        at = next((place // 2 for place, (one, two) in enumerate(pairs) if one != two), None)
        is_cut_short = evidence.run.error and at == max(len(moves), len(other)) - 1
        if at is None or is_cut_short:
            continue
        detail = f"the first has {plural(len(moves), 'move')}, and the second has {len(other)}"
        if at < min(len(moves), len(other)):
            detail = f"move {at + 1} is {moves[at]} in the first and {other[at]} in the second"
        did = "made in its lists" if first.verb == IN_PLACE else first.verb
        return f"the moves that it {did} and those that it {second.verb} disagree: {detail}."
    return None


def _pegs_of(moves: list[SeenMove], by_name: bool) -> list[str] | list[int]:
    """Each source and target in turn: by name, or numbered in the order in which they come up."""
    pegs = [peg for move in moves for peg in move[:2]]
    return pegs if by_name else list(map([*dict.fromkeys(pegs)].index, pegs))
