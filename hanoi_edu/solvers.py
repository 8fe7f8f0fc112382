"""Ways to solve the puzzle, written to be read.

Each checks its arguments at the call, and then makes its moves only as they are asked for.
"""

from collections.abc import Iterator
from itertools import count

from hanoi_edu.errors import BadValue, whole_number
from hanoi_edu.puzzle import Board, Move, Peg, disk_count, require_different

Job = Move | tuple[int, Peg, Peg, Peg]
SAFE_DEPTH = 100


def solve(n: int, source: Peg = "A", target: Peg = "C", spare: Peg = "B") -> Iterator[Move]:
    """The shortest way to move a tower of n disks from source to target."""

    def tower(n: int, source: Peg, target: Peg, spare: Peg) -> Iterator[Move]:
        if n > 0:
            yield from tower(n - 1, source, spare, target)
            yield Move(n, source, target)
            yield from tower(n - 1, spare, target, source)

    n = _checked(n, source, target, spare)
    if n > SAFE_DEPTH:  # So tall a tower could overflow Python's stack.
        return solve_with_stack(n, source, target, spare)
    return tower(n, source, target, spare)


def move_count(n: int) -> int:
    """The fewest moves for n disks: 2ⁿ − 1."""
    positions: int = 2 ** disk_count(n)  # on the shortest way, with the start
    return positions - 1


def solve_with_stack(
    n: int, source: Peg = "A", target: Peg = "C", spare: Peg = "B"
) -> Iterator[Move]:
    """A list of jobs takes the place of the call stack."""
    n = _checked(n, source, target, spare)
    return work_through([(n, source, target, spare)])


def work_through(jobs: list[Job]) -> Iterator[Move]:
    """A job is a move or a whole tower. The last in is done first, so steps go in backwards."""
    while jobs:
        job = jobs.pop()
        if isinstance(job, Move):
            yield job
        else:
            n, source, target, spare = job
            if n == 1:
                yield Move(1, source, target)
            elif n > 1:
                jobs += [
                    (n - 1, spare, target, source),
                    Move(n, source, target),
                    (n - 1, source, spare, target),
                ]


def solve_by_smallest_disk(
    n: int, source: Peg = "A", target: Peg = "C", spare: Peg = "B"
) -> Iterator[Move]:
    """Move disk 1 on round its circle, then make the only other legal move, and repeat."""

    def take_turns(board: Board) -> Iterator[Move]:
        circle = _circle(board.disks, 1, source, target, spare)
        for turn in count():
            if len(board[target]) == board.disks:
                return
            if turn % 2 == 0:
                start = board.peg_of(1)
                end = circle[(circle.index(start) + 1) % 3]
            else:
                start, end = _the_other_move(board)
            yield Move(board.top(start), start, end)
            board = board.move(start, end)

    return take_turns(Board.start(n, source, (source, spare, target)))


def _the_other_move(board: Board) -> tuple[Peg, Peg]:
    """The one legal move that leaves disk 1 alone: the smaller of the other two top disks goes."""
    one, other = (peg for peg in board if peg != board.peg_of(1))
    if board[one] and (not board[other] or board.top(one) < board.top(other)):
        return one, other
    return other, one


def solve_by_counting(
    n: int, source: Peg = "A", target: Peg = "C", spare: Peg = "B"
) -> Iterator[Move]:
    """Count from 1 to 2ⁿ − 1: each number, in binary, spells out its move."""
    n = _checked(n, source, target, spare)
    return (move_at(n, k, source, target, spare) for k in range(1, 2**n))


def move_at(n: int, k: int, source: Peg = "A", target: Peg = "C", spare: Peg = "B") -> Move:
    """Move k, counted from 1. Its disk is the place of the last 1 when k is written in binary."""
    n = _checked(n, source, target, spare)
    if n == 0:
        raise BadValue("A puzzle with 0 disks has no moves.")
    k = whole_number(k, "The move number", 1, move_count(n))
    digits = f"{k:b}"
    disk = len(digits) - digits.rindex("1")
    earlier_moves = k // 2**disk  # of this disk
    circle = _circle(n, disk, source, target, spare)
    return Move(disk, circle[earlier_moves % 3], circle[(earlier_moves + 1) % 3])


def position_at(n: int, k: int, source: Peg = "A", target: Peg = "C", spare: Peg = "B") -> Board:
    """The board after k moves. Each binary digit of k says whether one disk has crossed yet."""
    n = _checked(n, source, target, spare)
    k = whole_number(k, "The number of moves made", 0, move_count(n))
    pegs: dict[Peg, list[int]] = {source: [], spare: [], target: []}
    for disk, digit in zip(range(n, 0, -1), f"{k:0{n}b}", strict=False):
        if digit == "0":
            pegs[source].append(disk)
            target, spare = spare, target
        else:
            pegs[target].append(disk)
            source, spare = spare, source
    return Board(pegs)


def finish(board: Board, target: Peg = "C") -> Iterator[Move]:
    """The shortest way to gather every disk on the target, from any position on three pegs."""

    def gather(n: int, target: Peg) -> Iterator[Move]:
        if n == 0:
            return
        source = board.peg_of(n)
        if source == target:
            yield from gather(n - 1, target)
        else:
            (spare,) = set(board) - {source, target}
            yield from gather(n - 1, spare)
            yield Move(n, source, target)
            yield from solve(n - 1, spare, target, source)

    board = Board(board)
    if len(board) != 3 or target not in list(board):
        raise BadValue(f"finish needs three pegs, one of them {target!r}, not {list(board)}.")
    return gather(whole_number(board.disks, most=SAFE_DEPTH), target)


def solve_four_pegs(
    n: int, source: Peg = "A", target: Peg = "D", spare: Peg = "B", other: Peg = "C"
) -> Iterator[Move]:
    """Frame–Stewart: park some disks using four pegs, move the rest using three, fetch them."""

    def tower(n: int, source: Peg, target: Peg, spare: Peg, other: Peg) -> Iterator[Move]:
        if n > 0:
            parked = best_to_park[n]
            yield from tower(parked, source, spare, target, other)
            for move in solve(n - parked, source, target, other):
                yield move._replace(disk=move.disk + parked)
            yield from tower(parked, spare, target, source, other)

    n = _checked(n, source, target, spare, other)
    best_to_park = _best_to_park(n)
    return tower(n, source, target, spare, other)


def _best_to_park(n: int) -> list[int]:
    """For each height up to n, how many disks to park so that the fewest moves are made."""
    fewest, best = [0], [0]
    for height in range(1, n + 1):
        costs = [2 * fewest[parked] + move_count(height - parked) for parked in range(height)]
        fewest.append(min(costs))
        best.append(costs.index(min(costs)))
    return best


def _circle(n: int, disk: int, source: Peg, target: Peg, spare: Peg) -> tuple[Peg, Peg, Peg]:
    """Each disk always visits the pegs in the same order. Neighbouring sizes go opposite ways."""
    return (source, target, spare) if (n - disk) % 2 == 0 else (source, spare, target)


def _checked(n: int, *pegs: Peg) -> int:
    require_different(*pegs)
    return disk_count(n)
