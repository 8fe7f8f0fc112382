"""Words for a game that went wrong: what happened, which call is at fault, and one question."""

from typing import NamedTuple

from hanoi_edu.exercises import Blame, Verdict, find_blame, lines, tell_error
from hanoi_edu.scene.text import plural
from hanoi_edu.towers.checking.promises import Promises
from hanoi_edu.towers.checking.rules import Rules
from hanoi_edu.towers.checking.terms import Terms
from hanoi_edu.towers.checking.three_steps import Culprit
from hanoi_edu.towers.moves import Game, Roles
from hanoi_edu.towers.reading.lines import growth_of_result
from hanoi_edu.tracing import Trace, source_line

WHICH_END = "Which end of each list is its top?"
WHICH_ORDER = "Does it pass the pegs on in the order that its helper expects?"


class Ending(NamedTuple):
    kind: str
    fact: str
    question: str  # one that fits any code


def explain_game(terms: Terms, run: Trace, game: Game, opening: str) -> Verdict:
    kind, fact, question = _ending(run, game, terms.rules)
    promises = Promises(run, game, terms.reading, terms.rules)
    blame = find_blame(run, promises.standing)
    if blame.culprit and terms.solves_another_puzzle:  # A helper did just what it was told.
        blame, question = Blame(0, judged={0: False}), WHICH_ORDER
    index, blamed = blame.culprit, None
    if index is not None and (own := promises.roles[index]):
        blamed = _tell_culprit(run, index, own)
        if terms.rules.forbidden and blame.unfair:
            question = (
                f"It calls `{run.calls[blame.unfair[0]]}`. Are those pegs in the right order?"
            )
        elif not terms.rules.forbidden and question not in (WHICH_END, WHICH_ORDER):
            question = Culprit(promises, index, own).slip() or question
    message = lines(f"{opening}, {fact}", terms.tell(), blamed, question)
    call = None if index is None else run.calls[index]
    return Verdict(kind, message, call=call, run=run, judged=blame.judged)


def _tell_culprit(run: Trace, index: int, own: Roles) -> str:
    job = f"should move {plural(own.disks, 'disk')} from {own.source} to {own.target}"
    return f"The call at fault is `{run.calls[index]}`, which {job}."


def _ending(run: Trace, game: Game, rules: Rules) -> Ending:
    disks, target = game.goal.disks, game.goal.target
    if game.refusal:
        question = "Where is each disk just before that move?"
        if game.refusal == rules.reason:
            question = "By way of which peg could that disk get there?"
        elif game.moves[game.legal].refusal:
            question = WHICH_END
        return Ending("illegal", _tell_refusal(run, game), question)
    if run.error:
        return Ending("illegal", tell_error(run), "Where is each disk at that moment?")
    if game.solved:
        fact = (
            "it solves the puzzle legally, which is the hard part. "
            f"It takes {len(game.moves)} moves, and {rules.fewest(disks)} would do."
        )
        return Ending("too_long", fact, "Which disk makes a detour?")
    board = game.boards[-1]
    disk = max(disk for disk in range(1, disks + 1) if board.peg_of(disk) != target)
    fact = f"no move breaks a rule, but disk {disk} ends on {board.peg_of(disk)}"
    return Ending("unsolved", f"{fact}, and the target is {target}.", "How should it get there?")


def _tell_refusal(run: Trace, game: Game) -> str:
    move = game.moves[game.legal]
    fact = f"move {game.legal + 1} ({move.source} → {move.target}) breaks a rule. {game.refusal}"
    if not run.calls or (game.verb == "returned" and not isinstance(run.result, list)):
        return fact  # Nothing shows which call made which part of a text.
    step = run.steps[move.step]
    call = run.calls[step.call]
    if game.verb != "returned":
        return f"{fact} The move was {game.verb} on line {step.line} by `{call}`."
    if growth_of_result(run) or "return" in source_line(call.code, step.line):
        return f"{fact} The move was listed on line {step.line} by `{call}`."
    return fact
