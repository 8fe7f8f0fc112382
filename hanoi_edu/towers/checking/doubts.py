"""What to say when a Hanoi function cannot be judged, or the work is not its own."""

import ast
from itertools import zip_longest
from types import ModuleType

from hanoi_edu import solvers
from hanoi_edu.exercises import (
    Learner,
    Syntax,
    Verdict,
    borrowing,
    failing_call,
    last_name,
    lines,
    names_in,
    outsiders,
    recursing,
    tell_error,
)
from hanoi_edu.scene.text import listed, plural
from hanoi_edu.towers.checking.calling import Way
from hanoi_edu.towers.moves import SeenMove
from hanoi_edu.towers.reading.piles import took_from_an_empty_list
from hanoi_edu.towers.reading.readings import IN_PLACE, Reading
from hanoi_edu.towers.reading.wordings import quoted
from hanoi_edu.tracing import Call, Trace, is_learners_code

PRINT = '`print(source, "->", target)`'
WRAP_IT = "Check a function that takes only the number of disks, sets up the rest, and calls it."
LESSONS_SOLVER = "hanoi"
NO_HELP_WITH_MOVES = ("move_count",)


def cannot_tell(*sentences: str) -> Verdict:
    return Verdict("no_moves", lines(*sentences), waiting=True)


def cannot_call() -> Verdict:
    return cannot_tell("I could not work out how to call this function.", WRAP_IT)


def two_readings(line: str) -> Verdict:
    return cannot_tell(
        f"I cannot tell how to read lines like {quoted(line)}. "
        "Read in one way the moves are right, and in another they are not.",
        "Can each move have one line that names its source and then its target, "
        "with no other line naming two pegs?",
    )


def nothing_to_read(run: Trace, learner: Learner, opening: str) -> Verdict:
    if run.calls and run.calls[0].after != run.calls[0].given and len(run.calls[0].args) >= 3:
        top = run.calls[0]
        after = ", ".join(value.text for value in top.after if not value.frozen)
        return cannot_tell(
            f"{opening}, `{top}` left `{after}`, and I could not read a move in that.",
            "Does each move take one disk off one list, and put it on another?",
        )
    if run.output.strip():
        fact = f"{opening}, it printed {quoted(run.output)}, and I could not read a move in that."
    else:
        fact = f"{opening}, I saw no move: none was printed, returned, yielded or made in a list."
    prints = [call.lineno for source in learner.sources for call in source.calls_to("print")]
    nodes = [node for source in learner.sources[:1] for node in source.nodes]
    returns_some = any(isinstance(node, ast.Return) and node.value for node in nodes)
    if returns_some and run.result is None and not prints:
        return cannot_tell(fact, "That call returned None. Does every way through it return moves?")
    if prints and not run.output.strip():
        return cannot_tell(fact, f"Is the `print` on line {prints[0]} ever reached?")
    if prints:
        return cannot_tell(fact, f"Can each move's line name its two pegs, as {PRINT} does?")
    return cannot_tell(fact, f"Can you show each move where it is made, as with {PRINT}?")


def my_values_may_be_at_fault(run: Trace, way: Way, has_moved: bool) -> Verdict | None:
    """An error is not the learner's if its line handles a value that I had to guess at."""
    call = failing_call(run)
    if call is None or not isinstance(run.error, TypeError | AttributeError | LookupError):
        return None
    line = run.steps[run.error_step].line
    nodes = [node for node in Syntax(call.code).nodes if getattr(node, "lineno", 0) == line]
    doubtful = {last_name(node) for node in nodes} & set(way.left_over)
    took_from_an_empty_peg = took_from_an_empty_list(run) and "source" in way.pegs
    pegs_have_served = has_moved and isinstance(run.error, LookupError)
    if not pegs_have_served and not took_from_an_empty_peg:
        doubtful |= _as_first_given(_looked_inside(nodes, way) - {"self"}, call, run.calls[0], way)
        if len(way.pegs) == 2 and not has_moved:  # What is left over may be the third peg.
            doubtful |= set(way.left_over)
    if not doubtful:
        return None
    names = listed([f"`{name}`" for name in sorted(doubtful)])
    guess = f"I cannot judge this function, because I had to guess what to give it for {names}."
    return cannot_tell(f"{guess} {tell_error(run)}", WRAP_IT)


def wants_its_own_pegs(way: Way) -> Verdict | None:
    """After `peg is LEFT`, wrong moves may come from the pegs that I gave it."""
    outside = {place.name for place in way.learner.places()}
    for node in (node for source in way.learner.sources for node in source.nodes):
        match node:
            case ast.Compare(_, [ast.Is()], [ast.Name(id=name)]) if way.pegs and name in outside:
                fact = f"Line {node.lineno} looks for `{name}` itself, and I gave it other pegs."
                return cannot_tell(f"I cannot judge this function. {fact}", WRAP_IT)
    return None


def _as_first_given(names: set[str], call: Call, top: Call, way: Way) -> set[str]:
    """Which of my values these parameters of a call hold, by the top call's names for them."""
    held = [value for name, value in zip(call.parameters, call.given, strict=True) if name in names]
    identities = {value.identity for value in held}
    mine = {*way.pegs, *way.left_over, *({way.count} & names)}
    given = zip(top.parameters, top.given, strict=True)
    return {name for name, value in given if name in mine and value.identity in identities}


def _looked_inside(nodes: list[ast.AST], way: Way) -> set[str]:
    """The names that are used as containers, as objects, or (but for the count) as keys."""
    names = set()
    for node in nodes:
        match node:
            case ast.Subscript(owner, key):
                keys = {last_name(part) for part in ast.walk(key)} - {way.count}
                names |= {last_name(owner), *keys}
            case ast.Attribute(owner) | ast.Call(ast.Name(id="len"), [owner]):
                names.add(last_name(owner))
    return names


def disagreement(accounts: list[tuple[Reading, list[SeenMove]]], opening: str) -> Verdict | None:
    """Two accounts of the moves may call the pegs by other names, but must otherwise match."""
    (reading, moves), *others = accounts
    for second, other in others:
        same_names = set(reading.pegs) == set(second.pegs)
        renamed = _first_difference(moves, other, _renaming(moves, other))
        as_named = _first_difference(moves, other, {peg: peg for peg in reading.pegs})
        if as_named is None or (renamed is None and not (same_names and reading.has_own_names)):
            continue
        at = as_named if same_names or renamed is None else renamed
        if at < min(len(moves), len(other)):
            one, two = _arrow(moves[at]), _arrow(other[at])
            detail = f"move {at + 1} is {one} in the first and {two} in the second"
        else:
            detail = f"the first has {plural(len(moves), 'move')}, and the second has {len(other)}"
        both = f"the moves that it {_did(reading.verb)} and those that it {_did(second.verb)}"
        message = lines(f"{opening}, {both} disagree: {detail}.", "Which of the two did you mean?")
        return Verdict("unsolved", message, waiting=True)
    return None


def _first_difference(
    moves: list[SeenMove], other: list[SeenMove], names: dict[str, str]
) -> int | None:
    ours = [(move.source, move.target) for move in moves]
    theirs = [(names.get(move.source), names.get(move.target)) for move in other]
    return next((at for at, (one, two) in enumerate(zip_longest(ours, theirs)) if one != two), None)


def _renaming(moves: list[SeenMove], other: list[SeenMove]) -> dict[str, str]:
    ours = [*dict.fromkeys(peg for move in moves for peg in move[:2])]
    theirs = [*dict.fromkeys(peg for move in other for peg in move[:2])]
    return dict(zip(theirs, ours, strict=False))


def _arrow(move: SeenMove) -> str:
    return f"{move.source} → {move.target}"


def _did(verb: str) -> str:
    return "made in its lists" if verb == IN_PLACE else verb


def borrowed_from_a_cell(run: Trace, disks: int, is_exercise: bool) -> Verdict | None:
    """A wrapper hands the whole tower to its helper. That is fair, unless it is the lesson's."""
    recursive = recursing(run)
    for index in outsiders(run):
        call = run.calls[index]
        if len(call.args) < 3:
            continue
        is_forwarded = call.args == run.calls[0].args
        takes_an_inner_calls_place = str(disks - 1) in call.args and str(disks) not in call.args
        if is_forwarded and (is_exercise or call.name == LESSONS_SOLVER):
            return borrowing(run, index)
        if call.code in recursive and (is_exercise or takes_an_inner_calls_place):
            return borrowing(run, index)
    return None


def borrowed_from_the_package(learner: Learner) -> Verdict | None:
    for function in learner.functions:
        names = names_in(function.__code__) if is_learners_code(function.__code__) else set()
        values = [function.__globals__.get(name) for name in sorted(names)]
        modules = [value.__name__ for value in values if isinstance(value, ModuleType)]
        if any(name.startswith("hanoi_edu") for name in (*names, *modules)):
            values += [vars(solvers).get(name) for name in sorted(names)]
        for value in values:
            is_solver = getattr(value, "__module__", None) == solvers.__name__
            if is_solver and value and value.__name__ not in NO_HELP_WITH_MOVES:
                fact = f"It hands the work to `{value.__name__}`, which comes with the course."
                return Verdict("unsolved", lines(fact, "Can it find the moves without that?"))
    return None
