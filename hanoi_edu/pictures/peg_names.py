"""Describes pegs and piles in words, and fits an instructor's names for the pegs."""

from collections.abc import Iterable, Sequence

from hanoi_edu.errors import BadType, BadValue
from hanoi_edu.puzzle import Board, Peg, require_different
from hanoi_edu.scene.style import HEADING, measure

LONGEST_NAME = 24
LONGEST_LISTED_RUN = 3  # "3, 2, 1", but "4 to 1"
SPARE_LETTERS = ("ABC", "XYZ", "PQR")


def three_names(pegs: Iterable[Peg]) -> list[str]:
    """Check and return the names of three pegs, from left to right, as text."""
    example = 'as in pegs=["left", "middle", "right"]'
    if not isinstance(pegs, Iterable) or isinstance(pegs, set | frozenset):
        raise BadType(f"List the pegs' names from left to right, {example}.")
    names = [" ".join(str(peg).split()) for peg in pegs]
    if len(names) != 3:
        raise BadValue(f"Give three names, not {len(names)}, {example}.")
    for name in names:
        if not 1 <= len(name) <= LONGEST_NAME:
            raise BadValue(f"A peg's name needs 1 to {LONGEST_NAME} characters, not {len(name)}.")
    require_different(*names)
    return names


def letters_for(names: Sequence[str]) -> list[str]:
    """Choose one character for each of three pegs: the initials, unless two are the same."""
    initials = [name.upper()[:1] for name in names]
    if len(set(initials)) == len(names):
        return initials
    return next(list(letters) for letters in SPARE_LETTERS if set(letters).isdisjoint(initials))


def labels_for(names: Sequence[str], room: float) -> list[str]:
    """Return the names if they all fit, or else letters. A name cut short could mislead."""
    if all(measure(name, HEADING) <= room for name in names):
        return list(names)
    return letters_for(names)


def key_to(labels: Sequence[str], names: Sequence[str]) -> str:
    """Say what the labels stand for, or nothing if they are the names themselves."""
    pairs = zip(labels, names, strict=True)
    return ", ".join(f"{label} = {name}" for label, name in pairs if label != name)


def board_in_words(board: Board) -> str:
    return "; ".join(f"{peg}: {pile_in_words(pile)}" for peg, pile in board.items()) + "."


def pile_in_words(pile: tuple[int, ...]) -> str:
    runs: list[list[int]] = []
    for disk in pile:
        if runs and runs[-1][-1] == disk + 1:
            runs[-1].append(disk)
        else:
            runs.append([disk])
    return ", ".join(map(_run_in_words, runs)) or "empty"


def _run_in_words(run: list[int]) -> str:
    if len(run) > LONGEST_LISTED_RUN:
        return f"{run[0]} to {run[-1]}"
    return ", ".join(map(str, run))
