"""Finds the two pegs in a line, without knowing its language.

Blank out a line's peg names and numbers, and what is left is its *wording*; the blanks are its
*slots*. All lines of one wording keep their source and target in the same two slots.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from hanoi_edu.scene.text import shorten
from hanoi_edu.towers.reading.lines import TextLine
from hanoi_edu.tracing import Trace

COMMON_PEGS = [tuple("ABC"), tuple("abc"), tuple("123"), tuple("012")]
PILE = re.compile(r"(?:\b\w{1,20}'? ?[:=]? ?)?\[([\d, ]*)\]")
WORD = re.compile(r"[A-Za-z]+|[^\W\dA-Za-z]+")
DISK = r"\bdis[ckq]\w*|\bring|\bplate|scheibe|диск|[盘盤]"
BEFORE_A_DISK = re.compile(rf"({DISK})( (number|no|nr|of size))?\W{{0,3}}$", re.I)
BEFORE_A_SPARE = re.compile(r"\b(via|using|through|with|not|spare|aux\w*|helper)\b\D{0,9}$", re.I)
BACKWARDS = re.compile(r"<[-=]|←|\bfrom\b(?!.*\bto\b)", re.I)
MAYBE_BACKWARDS = re.compile(r"^(?!.*to\b).*\b(of|off)\b", re.I)  # "C gets the top of A"
MOST_SLOTS = 5  # in one move
LONGEST_LINE, ROOM = 100_000, 70  # characters that are read, and that are quoted

Wording = tuple[str, ...]  # the text before each slot, and after the last
Pair = tuple[int, int]  # the slots of the source and the target


class Row(NamedTuple):
    wording: Wording
    slots: list[str]
    line: TextLine


def quoted(text: str) -> str:
    return f"`{shorten(' '.join(text.split()), ROOM)}`"


def rows_of(lines: list[TextLine], pegs: Sequence[str]) -> list[Row]:
    """The lines that name two pegs. Whole words come first; failing that, "AC" and "pegA"."""
    names = "|".join(map(re.escape, sorted(pegs, key=len, reverse=True)))
    slot = re.compile(rf"(\d+(?!\d)|(?<![A-Za-z])(?:{names})(?![A-Za-z]))")
    glued = re.compile(rf"(?<![A-Za-z\d])({names})({names})\b|(?<=[a-z])(?=[A-Z])({names})")
    texts = {line.text for line in lines}
    found = {text: list(_split(text, slot, pegs)) for text in texts}
    if not any(found.values()) and not pegs[0].isdigit():
        found = {text: list(_split(glued.sub(r" \1 \2\3 ", text), slot, pegs)) for text in texts}
    return [
        Row(wording, slots, TextLine(own, step) if len(found[text]) > 1 else TextLine(text, step))
        for text, step in lines
        for wording, slots, own in found[text]
    ]


def _split(
    text: str, slot: re.Pattern[str], pegs: Sequence[str]
) -> Iterator[tuple[Wording, list[str], str]]:
    """The wording, the slots and the text of each move on one line."""
    pieces = slot.split(" ".join(_without_board(text[:LONGEST_LINE]).split()))
    gaps, slots = pieces[::2], pieces[1::2]
    if sum(value in pegs for value in slots) < 2:
        return
    gaps[0] = gaps[0].lstrip(" |-.>*")  # An indent that shows the depth is no new wording.
    size = _period(gaps, slots)
    wording = tuple(gaps) if size == len(slots) else (*gaps[:size], "")
    for start in range(0, len(slots), size):
        own = slots[start : start + size]
        yield wording, own, "".join(gap + value for gap, value in zip(wording, own, strict=False))


def _period(gaps: list[str], slots: list[str]) -> int:
    """How many slots one move takes, on a line that may hold several."""
    for size in range(2, min(MOST_SLOTS, len(slots) // 2) + 1):
        moves = [
            (gaps[at + 1 : at + size], slots[at : at + size]) for at in range(0, len(slots), size)
        ]
        forms = {(*inner, *(value.isdigit() for value in own)) for inner, own in moves}
        is_one_row_of_numbers = len(slots) <= MOST_SLOTS and len(set(gaps[1:-1])) == 1
        if len(forms) == 1 and not (is_one_row_of_numbers and slots[-1].isdigit()):
            return size
    return len(slots)


def _without_board(text: str) -> str:
    """Three lists that hold no number twice are a picture of the board, and no move."""
    piles = PILE.findall(text) if "[" in text else []
    disks = re.findall(r"\d+", " ".join(piles))
    return PILE.sub("", text) if len(piles) == 3 and len(set(disks)) == len(disks) else text


def peg_slots(rows: list[Row], pegs: Sequence[str]) -> list[int]:
    """The slots that hold a peg on all these rows of one wording, and cannot be anything else."""
    columns = list(zip(*(row.slots for row in rows), strict=True))
    slots = [at for at, column in enumerate(columns) if set(column) <= set(pegs)]
    is_long = len(rows) > 2
    if is_long and len(slots) > 2 and all(len(set(columns[at])) == 1 for at in slots):
        return []  # the labels under a picture of the board
    ruler = tuple(str((k & -k).bit_length()) for k in range(1, len(rows) + 1))
    count = tuple(str(k) for k in range(1, len(rows) + 1))
    doubts = [
        [at for at in slots if is_long and len(set(columns[at])) == 1],  # such as the word "A"
        [at for at in slots if pegs[0].isdigit() and BEFORE_A_DISK.search(rows[0].wording[at])],
        [at for at in slots if columns[at] in (ruler, count)],
        [at for at in slots if columns[at] in columns[at + 1 :]],
    ]
    for at in (at for doubt in doubts for at in doubt):
        if len(slots) > 2 and at in slots:
            slots.remove(at)
    return slots


def pairs_in(wording: Wording, slots: list[int]) -> list[Pair]:
    """The ways to take a source and a target from these slots, the plainest first."""
    moving = [at for at in slots if not BEFORE_A_SPARE.search(wording[at])]
    pairs = combinations(moving if len(moving) >= 2 else slots, 2)
    plain = [(b, a) if BACKWARDS.search(wording[b]) else (a, b) for a, b in pairs]
    return plain + [(b, a) for a, b in plain if a < b and MAYBE_BACKWARDS.search(wording[b])]


def guess_pegs(run: Trace, lines: list[TextLine]) -> list[tuple[str, ...]]:
    """Texts passed from call to call, the usual names, numbers, and words that come and go."""
    passed = [value.value for call in run.calls[:12] for value in call.given]
    texts = [*dict.fromkeys(value for value in passed if type(value) is str and value.strip())]
    numbers = [*dict.fromkeys(text for call in run.calls[:1] for text in call.args)]
    numbers = [text for text in numbers if text.isdigit()]
    words = Counter(word for line in lines for word in dict.fromkeys(WORD.findall(line.text)))
    most = max(words.values(), default=0)
    varying = [word for word, times in words.most_common() if 1 < times < most or len(words) == 3]
    guesses = [*combinations(texts[:4], 3), *COMMON_PEGS, *combinations(numbers[:4], 3)]
    guesses += [trio for trio in combinations(varying[:5], 3) if _take_turns(trio, lines)]
    return list(dict.fromkeys(guesses))


def _take_turns(words: Sequence[str], lines: list[TextLine]) -> bool:
    """Names of pegs stand in for one another in a wording, as the "Take" of "Take from" cannot."""
    rows = rows_of(lines, words)
    fillings = {(row.wording, *(slot for slot in row.slots if slot in words)) for row in rows}
    return len(fillings) > len({row.wording for row in rows})
