"""Checks the numbers that a function gives its disks, as in "Move disk 2 from A to C"."""

import re
from collections import Counter
from functools import lru_cache

from hanoi_edu.towers.moves import Game, SeenMove
from hanoi_edu.towers.reading.line_formats import BEFORE_A_DISK, excerpt


def misnamed_disk(game: Game, told: list[SeenMove]) -> str | None:
    """What is wrong with the disks' numbers in one account of a legal game, if anything."""
    disks = [board.top(move.source) for move, board in zip(game.moves, game.boards, strict=False)]
    numbers = [_numbers(move.text, move.source, move.target) for move in told]
    claims, lone = [claim for claim, _ in numbers], [only for _, only in numbers]
    if any(claims):
        return _shared_number(disks, claims) or _false_claim(game, told, disks, claims)
    # A lone number may as well count the moves, unless each disk always gets the same one.
    is_steady = len(set(zip(disks, lone, strict=True))) == len(set(disks))
    is_a_count = len(set(lone)) == 1 and not all(map(_puts_number_before_source, told))
    if all(lone) and is_steady and not is_a_count:
        return _shared_number(disks, lone)
    return None


def has_other_numbers(game: Game) -> bool:
    """Whether the run calls some disk by a number other than ours, which is 1 for the smallest."""
    for move, board in zip(game.moves[: game.legal], game.boards, strict=False):
        claim, _ = _numbers(move.text, move.source, move.target)
        if (move.item or claim) not in ("", str(board[move.source][-1])):
            return True
    return False


@lru_cache(256)
def _numbers(text: str, source: str, target: str) -> tuple[str, str]:
    """Of the numbers that are not pegs: the one after a word for a disk, and the only one."""
    found = list(re.finditer(r"\d+", text))
    others = Counter(number[0] for number in found) - Counter([source, target])
    claims = [number[0] for number in found if BEFORE_A_DISK.search(text[: number.start()])]
    claim = next((number for number in claims if number in others), "")
    return claim, "".join(others) if others.total() == 1 else ""


def _puts_number_before_source(move: SeenMove) -> bool:
    """True of "Move 1 from A" and (1, "A", "C"), and not of "Move 1 piece from A"."""
    return bool(re.search(rf"\d,? (from\b|'{re.escape(move.source)}')", move.text))


def _shared_number(disks: list[int], numbers: list[str]) -> str | None:
    owner: dict[str, int] = {}
    for disk, number in zip(disks, numbers, strict=True):
        if number and owner.setdefault(number, disk) != disk:
            one, other = sorted((owner[number], disk))
            return f"disks {one} and {other} are both given the number {number}."
    return None


def _false_claim(
    game: Game, told: list[SeenMove], disks: list[int], claims: list[str]
) -> str | None:
    """The first wrong number. They may run from the top or the bottom, and from 1 or from 0."""
    said = {(disk, int(claim)) for disk, claim in zip(disks, claims, strict=True) if claim}
    from_the_top = {disk - number for disk, number in said}
    from_the_bottom = {game.goal.disks + 1 - disk - number for disk, number in said}
    has_its_own_sizes = game.piles and len(said) == len(dict(said))
    if from_the_top in ({0}, {1}) or from_the_bottom in ({0}, {1}) or has_its_own_sizes:
        return None
    at = next(at for at, claim in enumerate(claims) if claim and int(claim) != disks[at])
    return f"it says {excerpt(told[at].text)} when disk {disks[at]} moves."
