"""Finds the two pegs in a line, without knowing its language.

Blank out a line's peg names and numbers, and what is left is its *format*; the blanks are its
*slots*. All lines of one format keep their source and target in the same two slots.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, combinations
from typing import NamedTuple

from hanoi_edu.exercises import quoted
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
MOST_SLOTS = 5  # in one move
FIRST_SLOTS = 60  # of a line, that show its pattern; each size of move divides it
ROOM = 70  # characters that are quoted

Format = tuple[str, ...]  # the text before each slot, and after the last
Pair = tuple[int, int]  # the slots of the source and the target


class Row(NamedTuple):
    form: Format
    slots: list[str]
    line: TextLine


def excerpt(text: str) -> str:
    """The start of a learner's text, on one line, to be quoted in a verdict."""
    return quoted(shorten(" ".join(text.split()), ROOM))


def rows_of(lines: list[TextLine], pegs: Sequence[str]) -> list[Row]:
    """The lines that name two pegs, as whole words or else as in "AC" and "pegA"."""
    names = "|".join(map(re.escape, sorted(pegs, key=len, reverse=True)))
    slot = re.compile(rf"(\d+(?!\d)|(?<![A-Za-z])(?:{names})(?![A-Za-z]))")
    glued = re.compile(rf"(?<![A-Za-z\d])({names})({names})\b|(?<=[a-z])(?=[A-Z])({names})")
    found = {}
    for text in {line.text for line in lines}:
        found[text] = list(_split(text, slot, pegs))
        if not found[text] and not pegs[0].isdigit():
            found[text] = list(_split(glued.sub(r" \1 \2\3 ", text), slot, pegs))
    return [
        Row(form, slots, TextLine(own if len(found[text]) > 1 else text, step))
        for text, step in lines
        for form, slots, own in found[text]
    ]


def _split(
    text: str, slot: re.Pattern[str], pegs: Sequence[str]
) -> Iterator[tuple[Format, list[str], str]]:
    """The format, the slots and the text of each move on one line."""
    pieces = slot.split(" ".join(_without_board(text).split()))
    gaps, slots = pieces[::2], pieces[1::2]
    if sum(value in pegs for value in slots) < 2:
        return
    gaps[0] = gaps[0].lstrip(" |-.>*")  # An indent that shows the depth is no new format.
    size = _period(gaps[: FIRST_SLOTS + 1], slots[:FIRST_SLOTS])
    if size == FIRST_SLOTS:  # a long row of values, with no pattern
        return
    form = tuple(gaps) if size == len(slots) else (*gaps[:size], "")
    for start in range(0, len(slots) - size + 1, size):
        own = slots[start : start + size]
        yield form, own, "".join(gap + value for gap, value in zip(form, own, strict=False))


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
    """The text without any picture of the board: three lists that hold no number twice."""
    piles = PILE.findall(text) if "[" in text else []
    disks = re.findall(r"\d+", " ".join(piles))
    return PILE.sub("", text) if len(piles) == 3 and len(set(disks)) == len(disks) else text


def peg_slots(rows: list[Row], pegs: Sequence[str]) -> list[int]:
    """The slots that hold a peg on all these rows of one format, and cannot be anything else."""
    columns = list(zip(*(row.slots for row in rows), strict=True))
    slots = [at for at, column in enumerate(columns) if set(column) <= set(pegs)]
    if len(slots) <= 2:
        return slots
    is_long = len(rows) > 2
    if is_long and all(len(set(columns[at])) == 1 for at in slots):
        return []  # the labels under a picture of the board
    ruler = tuple(str((k & -k).bit_length()) for k in range(1, len(rows) + 1))
    count = tuple(str(k) for k in range(1, len(rows) + 1))
    unlikely = [
        [at for at in slots if is_long and len(set(columns[at])) == 1],  # such as the word "A"
        [at for at in slots if pegs[0].isdigit() and BEFORE_A_DISK.search(rows[0].form[at])],
        [at for at in slots if columns[at] in (ruler, count)],
        [at for at in slots if columns[at] in columns[at + 1 :]],
    ]
    for at in chain(*unlikely):
        if len(slots) > 2 and at in slots:
            slots.remove(at)
    return slots


def source_and_target(form: Format, slots: list[int]) -> Pair | None:
    """The first two of these slots that are not for a spare. "From" and "<-" turn them round."""
    moving = [at for at in slots if not BEFORE_A_SPARE.search(form[at])]
    if len(slots) < 2:
        return None
    first, second = moving[:2] if len(moving) >= 2 else slots[:2]
    return (second, first) if BACKWARDS.search(form[second]) else (first, second)


def guess_pegs(run: Trace, lines: list[TextLine]) -> list[tuple[str, ...]]:
    """Trios that may name the pegs: arguments, the usual names, and words that come and go."""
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
    """Whether these words stand in for one another in a format, as the names of pegs do."""
    rows = rows_of(lines, words)
    fillings = {(row.form, *(slot for slot in row.slots if slot in words)) for row in rows}
    return len(fillings) > len({row.form for row in rows})
