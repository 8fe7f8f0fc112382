"""Decides from one run alone whether it is a game of Hanoi, and if so plays it out."""

import ast

from hanoi_edu.exercises import Syntax, recursing
from hanoi_edu.towers.moves import MOST_DISKS, ROLES, Game, SeenMove, ends_of, goal_from
from hanoi_edu.towers.reading.readings import IN_PLACE, Evidence, Reading, choose_readings
from hanoi_edu.towers.reading.remarks import Spots
from hanoi_edu.towers.roles import own_roles, peg_in
from hanoi_edu.tracing import Trace

FEWEST_DISKS_THAT_PROVE_IT = 3  # AB AC BC solves two disks, but is also the pairs from ABC.
FIRST_CALLS = 12
NAMES_OF_THE_PUZZLE = ("hanoi", "tower")


def game_in(run: Trace) -> Game | None:
    """The game, if the run shows moves and either solves the puzzle or plainly sets out to."""
    if not run.calls:
        return None
    if not _counts(run) and all(value.frozen for _, value in run.steps[-1].shared):
        return None
    evidence = Evidence(run)
    for reading in choose_readings(evidence):
        if game := _likeliest_game(evidence, reading):
            proves_it = game.perfect and game.goal.disks >= FEWEST_DISKS_THAT_PROVE_IT
            if proves_it or _says_so(run, game) or _has_the_shape(run, game):
                return game
    return None


def _counts(run: Trace) -> list[int]:
    """The numbers that the first call was given, or failing that an inner one."""
    for call in run.calls[:FIRST_CALLS]:
        numbers = [value.value for value in call.given if type(value.value) is int]
        if counts := [number for number in numbers if 0 < number <= MOST_DISKS]:
            return list(dict.fromkeys(counts))
    return []


def _likeliest_game(evidence: Evidence, reading: Reading) -> Game | None:
    """Where several numbers could count the disks, one that solves or recurses comes first."""
    run, moves = evidence.run, reading.moves(evidence)
    counts = [evidence.piles.disks] if evidence.piles else _counts(run)
    games = [_game(evidence, reading, moves, disks) for disks in counts]
    if len(games) > 1:
        games.sort(key=lambda game: (game.perfect, _counts_down(run, game)), reverse=True)
    return games[0] if games else None


def _game(evidence: Evidence, reading: Reading, moves: list[SeenMove], disks: int) -> Game:
    """The goal is what the parameters' names say, or else what the function seems to be after."""
    run, pegs = evidence.run, reading.pegs
    start = {"source": pegs[0]} if reading.verb == IN_PLACE else {}
    game = reading.play(evidence, goal_from(disks, pegs, start, ends_of(moves)), moves)
    top = run.calls[0]
    named = {
        name: peg_in(value, game) for name, value in zip(top.parameters, top.given, strict=True)
    }
    named = {role: named[role] for role in ROLES if role in named}
    seen = ends_of(moves) if game.solved else ends_of(_outermost_moves(run, moves))
    goal = goal_from(disks, pegs, start, named, seen, ends_of(moves))
    return game if goal == game.goal else reading.play(evidence, goal, moves)


def _outermost_moves(run: Trace, moves: list[SeenMove]) -> list[SeenMove]:
    """Those of the first call that recurses: it moves the largest disk from source to target."""
    recursive, spots = recursing(run), Spots(run)
    first = next((at for at, call in enumerate(run.calls) if call.code in recursive), None)
    return [move for move in moves if spots.owner(move.step) == first]


def _says_so(run: Trace, game: Game) -> bool:
    """Its names say that it is the puzzle, and its moves are more than two loose numbers."""
    for call in run.calls[:FIRST_CALLS]:
        is_named = any(word in call.name.lower() for word in NAMES_OF_THE_PUZZLE)
        if is_named or set(ROLES) <= set(call.parameters):
            has_pegs = game.piles or not game.goal.source.isdigit() or any(own_roles(run, game))
            return bool(has_pegs or (game.perfect and "hanoi" in call.name.lower()))
    return False


def _has_the_shape(run: Trace, game: Game) -> bool:
    """A function calls itself twice, passing three pegs round and counting the disks down."""
    calls = [(call, own) for call, own in zip(run.calls, own_roles(run, game), strict=True) if own]
    if not calls or any(not set(own.pegs) <= set(game.goal.pegs) for _, own in calls):
        return False
    first, source = calls[0][0], Syntax(calls[-1][0].code)
    given = [peg_in(value, game) for value in first.given]
    has_three_pegs = len(given) > len(ROLES) and set(given) >= set(game.goal.pegs)
    is_text = not game.goal.source.isdigit() and not game.piles
    if has_three_pegs and is_text and game.perfect:
        return True
    if len(source.self_calls) < 2 or not _counts_down(run, game):
        return False
    if len(calls) > 1 and {peg for _, own in calls for peg in own.pegs[:2]} != set(game.goal.pegs):
        return has_three_pegs  # Two values that merely swap places are no puzzle.
    if has_three_pegs or is_text:
        return True
    # Two numbers are pegs only if they stay apart, and the third is not just half way between.
    stay_apart = all(own.source != own.target for _, own in calls)
    divides = any(isinstance(node, ast.Div | ast.FloorDiv | ast.RShift) for node in source.nodes)
    return stay_apart and not divides and _moves_between_calls(run, game)


def _moves_between_calls(run: Trace, game: Game) -> bool:
    if game.verb == "returned":
        return game.perfect
    spots = Spots(run)
    return all(spots.of(move.step).where != "outside" for move in game.moves[:FIRST_CALLS])


def _counts_down(run: Trace, game: Game) -> bool:
    sizes = {own.disks for own in own_roles(run, game) if own}
    return set(range(1, game.goal.disks + 1)) <= sizes <= set(range(game.goal.disks + 1))
