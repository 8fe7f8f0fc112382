"""Exercises about the puzzle: moves written by hand, and functions under any rules."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from hanoi_edu.exercises import Exercise, Verdict, lines, quoted
from hanoi_edu.scene.text import plural
from hanoi_edu.solvers import move_count, solve
from hanoi_edu.towers.checking.judge import judge_hanoi
from hanoi_edu.towers.moves import LETTERS, ROLES, Game, SeenMove, goal_from, play_out
from hanoi_edu.towers.rules import Rules
from hanoi_edu.tracing import describe

DISKS_IN_CASES = (1, 2, 3)


def judge_moves(n: int, answer: Any, source: str = "A", target: str = "C") -> Verdict:
    """Play out moves that are written by hand, such as "AB AC BC"."""
    letters = re.findall("[A-Z]", str(answer).upper())
    if not letters or len(letters) % 2 or not set(letters) <= set(LETTERS):
        question = 'Can you write each move as two of the letters A, B and C, as in "AB CA"?'
        return Verdict("unsolved", lines(f"I cannot read {quoted(describe(answer))}.", question))
    moves = [SeenMove(*pair, step=0) for pair in zip(letters[::2], letters[1::2], strict=True)]
    game = play_out(goal_from(n, LETTERS, {"source": source, "target": target}), moves)
    if game.refusal:
        return _illegal(game)
    if not game.solved:
        return _unsolved(game)
    if not game.perfect:
        fact = f"Solved, in {len(moves)} moves. It can be done in {move_count(n)}."
        return Verdict("too_long", lines(fact, "Can you see how?"))
    return Verdict("correct", f"The tower reaches {target} in {plural(len(moves), 'legal move')}.")


def _illegal(game: Game) -> Verdict:
    move, board = game.moves[game.legal], game.boards[-1]
    fact = f"Move {game.legal + 1} ({move}) breaks a rule. {game.refusal}"
    disks = range(1, game.goal.disks + 1)
    places = ", ".join(f"disk {disk} on {board.peg_of(disk)}" for disk in disks)
    question = f"Just before it, you have {places}. Which moves are allowed there?"
    return Verdict("illegal", lines(fact, question))


def _unsolved(game: Game) -> Verdict:
    board, (disks, _, target, spare) = game.boards[-1], game.goal
    if len(board[spare]) == disks:
        fact = f"Every move is legal, but the tower ends on {spare}."
        return Verdict("unsolved", lines(fact, f"Where should disk 1 go first, for {target}?"))
    fact = f"Every move is legal, but {target} ends with {game.arrived} of {disks} disks."
    return Verdict("unsolved", lines(fact, "What is left to move?"))


def hanoi_exercise(
    rules: Rules | None = None, pegs: Sequence[object] = (), **options: Any
) -> Exercise:
    """An exercise that `check_hanoi` judges.

    If the task fixes the parameters, `pegs` are the arguments after n for a tower that goes from
    A to C, or between the first two of `rules.pegs`.
    """
    rules = rules or Rules()
    role_of = dict(zip(rules.pegs or "ACB", ROLES, strict=True))
    rules = replace(rules, order=tuple(role_of[peg] for peg in pegs))
    cases = [(n, *(pegs or "ACB")) for n in DISKS_IN_CASES]
    needs_recursion = options.get("recursive", True) is True
    judge = partial(judge_hanoi, rules=rules, is_exercise=True, needs_recursion=needs_recursion)
    return Exercise(_print_moves, cases, judge=judge, **options)


def _print_moves(n: int, *pegs: str) -> None:
    for move in solve(n, *pegs):
        print(move.source, "->", move.target)
