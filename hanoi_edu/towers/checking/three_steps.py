"""Says how the call at fault differs from the three steps. Each sentence is read off the run."""

from hanoi_edu.scene.text import plural
from hanoi_edu.towers.checking.blame import CallJudge
from hanoi_edu.towers.moves import Goal
from hanoi_edu.tracing import Trace, source_line

WHERE_TO_WAIT = "Before the big disk moves, where should the smaller tower be waiting?"
WHERE_TO_FINISH = "After the big disk has moved, where is the smaller tower, and where must it go?"
HOW_OFTEN = "How many times must the smaller tower move?"


def compare_with_three_steps(judge: CallJudge, index: int, goal: Goal) -> tuple[str, int | None]:
    """A fact and a question, and the recursive call that they complain of. No words for a loop."""
    run, moves, verb = judge.run, judge.moves[index] or [], judge.game.verb
    did = f"It {verb} " + (
        f"the move {moves[0]}" if len(moves) == 1 else plural(len(moves), "move")
    )
    if goal.disks <= 1:
        needs = "Which one move does one disk" if goal.disks == 1 else "How many moves do no disks"
        return f"{did}. {needs} need?", None
    calls = [
        (child, own)
        for child, (call, own) in enumerate(zip(run.calls, judge.goals, strict=True))
        if own and call.parent == index and call.code is run.calls[index].code
    ]
    if len(calls) == 3 and calls[1][1].disks == 1:
        del calls[1]  # the middle move, written as a call for one disk
    if run.cache_hits or (not calls and len(moves) > 1):
        return "", None
    if not calls and verb == "yielded":
        fact = "A call of a generator runs only when its values are asked for."
        return f"{did}, and no recursive call ran. {fact} Who moves the smaller tower?", None
    if not calls:
        return f"{did}, and made no recursive call. Who moves the smaller tower?", None
    if len(calls) > 2:
        return f"It made {len(calls)} recursive calls. {HOW_OFTEN}", None
    if len(calls) == 1:
        return _one_call(run, *calls[0], goal), None
    for (child, own), is_first in zip(calls, (True, False), strict=True):
        if words := _wrong_call(run, child, own, goal, is_first):
            return words, child
    inner = sum(len(judge.moves[child] or ()) for child, _ in calls)
    said = "Both its recursive calls have the right pegs"
    if len(moves) < inner:
        fact = f"They {verb} {plural(inner, 'move')}, and it {verb} only {len(moves)}."
        return f"{said}. {fact} What should happen to their moves?", None
    if len(moves) == inner:
        return f"{said}, but a move is missing. Who moves the big disk?", None
    return f"{said}. Which one move should the big disk make, and at what moment?", None


def line_of(run: Trace, index: int) -> int:
    """The line on which a call was made."""
    return run.steps[run.calls[index].first_step - 1].line


def _one_call(run: Trace, child: int, own: Goal, goal: Goal) -> str:
    call, line = run.calls[child], line_of(run, child)
    said = f"It made only one recursive call, `{call}` on line {line}."
    if (own.source, own.target) == (goal.spare, goal.target):
        return f"{said} {WHERE_TO_WAIT}"
    if source_line(call.code, line).lstrip().startswith("return"):
        said += f" The `return` on line {line} ends the call there."
    return f"{said} {HOW_OFTEN}"


def _wrong_call(run: Trace, child: int, own: Goal, goal: Goal, is_first: bool) -> str | None:
    which = "first" if is_first else "second"
    ends = (goal.source, goal.spare) if is_first else (goal.spare, goal.target)
    said = f"Its {which} recursive call, on line {line_of(run, child)}, is `{run.calls[child]}`"
    if own.disks != goal.disks - 1:
        return f"{said}. How many disks lie on top of the biggest one?"
    if (own.source, own.target) != ends:
        question = WHERE_TO_WAIT if is_first else WHERE_TO_FINISH
        return f"{said}: that sends the smaller tower from {own.source} to {own.target}. {question}"
    if len(set(own.pegs)) < len(own.pegs) and own.disks > 1:
        return f"{said}: it is given the same peg twice. Which peg is free to be its spare?"
    return None
