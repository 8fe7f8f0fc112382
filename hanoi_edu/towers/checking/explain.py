"""Words for a game that went wrong: what happened, which call is at fault, and one question."""

from hanoi_edu.exercises import Verdict, find_blame, line_of, lines, quoted
from hanoi_edu.scene.text import plural
from hanoi_edu.towers.checking.assumptions import Assumptions
from hanoi_edu.towers.checking.blame import CallJudge
from hanoi_edu.towers.checking.three_steps import compare_with_three_steps
from hanoi_edu.towers.moves import Game
from hanoi_edu.towers.reading.lines import growth_of_result
from hanoi_edu.towers.rules import Rules
from hanoi_edu.tracing import Trace, describe_error


def explain_game(assumed: Assumptions, run: Trace, game: Game, opening: str) -> Verdict:
    """The verdict on a run whose moves do not solve its tower in the fewest moves."""
    kind, fact, question = _what_happened(run, game, assumed.rules)
    judge = CallJudge(run, game, assumed)
    blame = find_blame(run, judge.standing)
    index, judged, blamed = blame.culprit, blame.judged, None
    reached = assumed.goal_reached(assumed.trial.several)
    if reached and reached.pegs != game.goal.pegs and index is not None:
        if run.calls[index].code is not run.calls[0].code:  # A helper may do as it was told.
            index, judged = 0, {0: False}
    if index is not None and (own := judge.goals[index]):
        job = f"should move {plural(own.disks, 'disk')} from {own.source} to {own.target}"
        blamed = f"The call at fault is `{run.calls[index]}`, which {job}."
        if assumed.rules.forbidden:
            for child in blame.unfair[:1]:
                asked = f"On line {line_of(run, run.calls[child])} it calls `{run.calls[child]}`"
                question = f"{asked}, which does not keep to the rules. Which trip is needed there?"
        elif not (game.refusal and game.moves[game.legal].refusal):  # Its pegs are at fault.
            words, complained_of = compare_with_three_steps(judge, index, own)
            question = words or question
            judged.pop(complained_of or -1, None)  # A tick would contradict the words.
    cause = lines(blamed, question)
    message = lines(f"{opening}, {fact}", assumed.describe(), cause)
    call = None if index is None else run.calls[index]
    return Verdict(kind, message, call=call, run=run, judged=judged, cause=cause)


def _what_happened(run: Trace, game: Game, rules: Rules) -> tuple[str, str, str]:
    """The kind of fault, the facts, and a question that fits any code."""
    disks, target = game.goal.disks, game.goal.target
    if game.refusal:
        question = "Where is each disk just before that move?"
        if game.moves[game.legal][:2] in rules.forbidden_pegs(game.goal):
            question = "Which call asks for that move, and which way should the disk go?"
        elif game.moves[game.legal].refusal:
            question = "Which end of each list is its top?"
        return "illegal", _describe_refusal(run, game), question
    if run.error:
        fact = f"it stopped after move {game.legal} with {quoted(describe_error(run.error))}."
        return "error", fact, "Where is each disk at that moment?"
    if not game.moves and disks == 1:
        fact = f"it {game.verb} no move, though it did with more."
        return "no_moves", fact, "Which one move does one disk need?"
    if game.solved:
        fact = (
            "it solves the puzzle legally, which is the hard part. "
            f"It takes {len(game.moves)} moves, and {rules.fewest(disks)} would do."
        )
        return "too_long", fact, "Which disk makes a detour?"
    board = game.boards[-1]
    disk = max(disk for disk in range(1, disks + 1) if board.peg_of(disk) != target)
    fact = f"no move breaks a rule, but disk {disk} ends on {board.peg_of(disk)}"
    return "unsolved", f"{fact}, and the target is {target}.", "How should it get there?"


def _describe_refusal(run: Trace, game: Game) -> str:
    """The illegal move and its rule, with the line that made it if the run shows that."""
    move = game.moves[game.legal]
    fact = f"move {game.legal + 1} ({move}) breaks a rule. {game.refusal}"
    # Nothing shows which line made a move, if each call returns a list of its own.
    if not run.calls or (game.verb == "returned" and not growth_of_result(run)):
        return fact
    step, verb = run.steps[move.step], "listed" if game.verb == "returned" else game.verb
    return f"{fact} The move was {verb} on line {step.line} by `{run.calls[step.call]}`."
