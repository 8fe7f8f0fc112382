"""Says how the call at fault differs from the three steps. Each sentence is read off the run."""

from hanoi_edu.exercises import line_of
from hanoi_edu.scene.text import plural
from hanoi_edu.towers.checking.blame import CallJudge
from hanoi_edu.towers.moves import Goal
from hanoi_edu.tracing import Trace

WHERE_TO_WAIT = "Before the big disk moves, where should the smaller tower be waiting?"
WHERE_TO_FINISH = "After the big disk has moved, where is the smaller tower, and where must it go?"


def compare_with_three_steps(judge: CallJudge, index: int, goal: Goal) -> tuple[str, int | None]:
    """A fact and a question, and the recursive call that they complain of. No words for a loop."""
    run, moves = judge.run, judge.moves[index] or []
    did = f"It {judge.game.verb} {plural(len(moves), 'move')}"
    calls = [
        (child, own)
        for child, (call, own) in enumerate(zip(run.calls, judge.goals, strict=True))
        if own and call.parent == index and call.code is run.calls[index].code
    ]
    if len(calls) == 3 and calls[1][1].disks == 1:
        del calls[1]  # the middle move, written as a call for one disk
    if goal.disks <= 1 or run.cache_hits or (not calls and len(moves) > 1):
        return "", None
    if len(calls) != 2:
        made = plural(len(calls), "recursive call")
        return f"{did}, and {made} ran. When must the smaller tower move, and where to?", None
    for (child, own), is_first in zip(calls, (True, False), strict=True):
        if words := _wrong_call(run, child, own, goal, is_first):
            return words, child
    said = f"Its two calls for the smaller tower have the right pegs. {did} in all."
    return f"{said} Does it keep their moves, with one move of the big disk between them?", None


def _wrong_call(run: Trace, child: int, own: Goal, goal: Goal, is_first: bool) -> str | None:
    which, call = "first" if is_first else "second", run.calls[child]
    ends = (goal.source, goal.spare) if is_first else (goal.spare, goal.target)
    said = f"Its {which} recursive call, on line {line_of(run, call)}, is `{call}`"
    if own.disks != goal.disks - 1:
        return f"{said}. How many disks lie on top of the biggest one?"
    if (own.source, own.target) != ends:
        question = WHERE_TO_WAIT if is_first else WHERE_TO_FINISH
        return f"{said}: that sends the smaller tower from {own.source} to {own.target}. {question}"
    if len(set(own.pegs)) < len(own.pegs) and own.disks > 1:
        return f"{said}: it is given the same peg twice. Which peg is free to be its spare?"
    return None
