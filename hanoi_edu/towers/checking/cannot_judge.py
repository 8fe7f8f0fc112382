"""The verdicts for a function that the runs show to be neither right nor wrong."""

import ast
import re
from dataclasses import replace

from hanoi_edu.exercises import Verdict, explain_failure, lines, quoted
from hanoi_edu.towers.checking.assumptions import Assumptions
from hanoi_edu.towers.checking.calling import TRIAL_DISKS, TRIAL_LIMITS
from hanoi_edu.towers.moves import ROLES, ends_of
from hanoi_edu.towers.reading.ambiguity import unclear_line
from hanoi_edu.towers.reading.line_formats import excerpt
from hanoi_edu.tracing import Trace, describe
from hanoi_edu.tracing.source import source_line

PRINT = '`print(source, "->", target)`'
WRAP_IT = "Check a function that takes only the number of disks, sets up the rest, and calls it."


def waiting(*sentences: str) -> Verdict:
    return Verdict("no_moves", lines(*sentences), waiting=True)


def nothing_to_read(run: Trace, opening: str) -> Verdict:
    if run.output.strip():
        fact = f"it printed {excerpt(run.output)}, and I could not read a move in that."
    elif run.result is not None:
        fact = f"it returned {quoted(describe(run.result))}, and I could not read a move in that."
    else:
        fact = "it printed nothing and returned None, and I saw no disk go from list to list."
    return waiting(f"{opening}, {fact}", f"Can you show each move on one line, as {PRINT} does?")


def wants_other_values(run: Trace, assumed: Assumptions, opening: str) -> Verdict | None:
    """The verdict on an error that may come from a value which the check had to guess."""
    convention = assumed.convention
    has_guessed = (convention.pegs or convention.left_over) and not assumed.rules.pegs
    if not has_guessed or not isinstance(run.error, TypeError | AttributeError | LookupError):
        return None
    step = run.steps[run.error_step] if run.error_step >= 0 else None
    call = run.calls[step.call] if step else None
    names = "|".join(set(call.parameters) - {convention.count, "self"}) if call else ""
    if not (step and call and names):
        return None
    as_a_container = rf"\b({names})\s*[.\[(]|(\w\[|len\()({names})\b"
    looks_inside = re.search(as_a_container, source_line(call.code, step.line))
    if convention.left_over or (looks_inside and not assumed.trial.moves_one_disk):
        fact = "I cannot judge this function, because I had to guess what to give it."
        return waiting(fact, explain_failure(run, opening).message.split("\n")[0], WRAP_IT)
    return None


def may_be_right(assumed: Assumptions, disks: int) -> Verdict | None:
    """The verdict if moves that seem wrong may be right, and only misunderstood."""
    count, from_0 = assumed.convention.count, replace(assumed.convention, counts_from_0=True)
    if count and disks == 1 and assumed.goal_reached(from_0.run(TRIAL_DISKS, TRIAL_LIMITS)):
        return waiting(
            f"When `{count}` is {TRIAL_DISKS - 1}, its moves solve a tower of {TRIAL_DISKS} disks. "
            "I cannot tell whether it counts its disks from 0, or moves one disk too many.",
            f"Can `{count}` be the number of disks, so that it makes no move when `{count}` is 0?",
        )
    reached = assumed.goal_reached(assumed.trial.several)
    if not reached and (line := unclear_line(assumed.trial.several, assumed.reading, TRIAL_DISKS)):
        return waiting(
            f"I cannot tell how to read lines like {excerpt(line)}.",
            f"Can each move have one line that names its source and then its target, as {PRINT} "
            "does, with no other line naming a peg?",
        )
    if not reached:
        return _wants_its_own_pegs(assumed)
    roles = dict(zip(ROLES, reached.pegs, strict=True))
    first = ends_of(assumed.first_moves)
    is_steady = disks == 1 and assumed.trial.moves_one_disk and first.items() <= roles.items()
    if is_steady and assumed.fixed.items() <= roles.items() and reached[1:] != assumed.goal[1:]:
        name_of = {peg: f"`{name}`" for name, peg in assumed.given.items()}
        source, target = (name_of.get(peg, peg) for peg in reached.pegs[:2])
        return waiting(
            f"Its moves are legal, and take the tower from {source} to {target}. The names of its "
            "pegs say something else, so I cannot tell whether you meant that.",
            "Where should the tower end? If you name the parameters `source`, `target` and "
            "`spare`, I will go by those.",
        )
    return None


def _wants_its_own_pegs(assumed: Assumptions) -> Verdict | None:
    """The verdict on code such as `peg is LEFT`, which other pegs would lead astray."""
    learner = assumed.convention.learner
    outside = {place.name for place in learner.places()} if assumed.convention.pegs else ()
    for node in learner.nodes:
        match node:
            case ast.Compare(_, [ast.Is()], [ast.Name(id=name)]) if name in outside:
                fact = f"Line {node.lineno} looks for `{name}` itself, and I gave it other pegs."
                return waiting(f"I cannot judge this function. {fact}", WRAP_IT)
    return None
