"""Lists the moves as text for `hanoi-edu solve`, in the two classic styles."""

from collections.abc import Iterator
from functools import cache

from hanoi_edu.puzzle import Peg
from hanoi_edu.solvers import move_count, solve

MOVES_A_LINE = 5
BLOCK = 10  # The text for this many disks is made once for each pair of pegs, then reused.


def letters(n: int) -> Iterator[str]:
    """List one move to a line, between pegs a, b and c."""
    return _text(n, "a", "c", "b", "{} -- > {}\n")


def numbers(n: int) -> Iterator[str]:
    """List five moves to a line, between pegs 1, 2 and 3, with a title and a total."""
    form, left_over = "{} => {} | ", ""
    width = MOVES_A_LINE * len(form.format(1, 3))
    yield f"Tower of Hanoi, number of disks: {n}\n"
    for block in _text(n, 1, 3, 2, form):
        text = left_over + block
        whole = len(text) - len(text) % width
        yield "".join([text[start : start + width] + "\n" for start in range(0, whole, width)])
        left_over = text[whole:]
    if left_over:
        yield left_over + "\n"
    yield f"Total number of moves: {move_count(n)}\n"


def _text(n: int, source: Peg, target: Peg, spare: Peg, form: str) -> Iterator[str]:
    if n <= BLOCK:
        yield _block(n, source, target, spare, form)
    else:
        yield from _text(n - 1, source, spare, target, form)
        yield form.format(source, target)
        yield from _text(n - 1, spare, target, source, form)


@cache
def _block(n: int, source: Peg, target: Peg, spare: Peg, form: str) -> str:
    return "".join(
        form.format(move.source, move.target) for move in solve(n, source, target, spare)
    )
