"""Decides from one run alone whether it is a game of Hanoi, and if so plays it out."""

from collections import Counter

from hanoi_edu.puzzle import MOST_DISKS
from hanoi_edu.towers.moves import ROLES, Game, SeenMove, ends_of, goal_from
from hanoi_edu.towers.names import roles_by_name
from hanoi_edu.towers.reading.ambiguity import disagreement, unclear_line
from hanoi_edu.towers.reading.piles import find_piles
from hanoi_edu.towers.reading.readings import (
    FIRST_LINES,
    IN_PLACE,
    Evidence,
    Reading,
    choose_readings,
)
from hanoi_edu.towers.reading.remarks import Recursion
from hanoi_edu.towers.roles import own_goals, pegs_by_parameter
from hanoi_edu.tracing import Call, Trace

FEWEST_DISKS_THAT_PROVE_IT = 3  # AB AC BC solves two disks, but is also the pairs from ABC.
FIRST_CALLS = 12
NAMES_OF_THE_PUZZLE = ("hanoi", "tower")


def game_in(run: Trace) -> Game | None:
    """The game, if the run shows moves and either solves the puzzle or plainly sets out to."""
    if not run.calls:
        return None
    if not _counts(run) and all(value.frozen for _, value in run.steps[-1].shared):
        return None
    # Most runs are no game, and their first lines are enough to show it.
    evidence = Evidence(run, find_piles(run), FIRST_LINES)
    games = [_likeliest_game(evidence, reading) for reading in choose_readings(evidence)]
    if not any(game and (game.legal > 2 or _sets_out_to(run, game)) for game in games):
        return None
    evidence = Evidence(run, evidence.piles)
    readings = choose_readings(evidence)
    game = _likeliest_game(evidence, readings[0]) if readings else None
    if game is None or not _is_safe_to_show(evidence, readings, game):
        return None
    proves_it = game.perfect and game.goal.disks >= FEWEST_DISKS_THAT_PROVE_IT
    return game if proves_it or _sets_out_to(run, game) else None


def _is_safe_to_show(evidence: Evidence, readings: list[Reading], game: Game) -> bool:
    """Whether the run's accounts agree, and a game that goes wrong was surely read rightly."""
    if not evidence.run.stopped and disagreement(evidence, readings, game.goal.disks):
        return False
    return game.solved or not unclear_line(evidence, readings[0], game.goal.disks)


def _counts(run: Trace) -> list[int]:
    """The numbers that the first call was given, or failing that a later one."""
    for call in run.calls[:FIRST_CALLS]:
        numbers = [value.value for value in call.given if type(value.value) is int]
        if counts := [number for number in numbers if 0 < number <= MOST_DISKS]:
            return list(dict.fromkeys(counts))
    return []


def _likeliest_game(evidence: Evidence, reading: Reading) -> Game | None:
    """The game for the number that best counts the disks: one that solves, or that counts down."""
    run, moves = evidence.run, reading.moves(evidence)
    counts = [evidence.piles.disks] if evidence.piles else _counts(run)
    if len(moves) + 1 in [2 ** (count + 1) for count in counts]:  # It may count its disks from 0.
        game = _game(evidence, reading, moves, len(moves).bit_length())
        if game.perfect:
            return game
    games = [_game(evidence, reading, moves, disks) for disks in counts]
    if len(games) > 1:
        games.sort(key=lambda game: (game.perfect, _counts_down(run, game)), reverse=True)
    return games[0] if games else None


def _game(evidence: Evidence, reading: Reading, moves: list[SeenMove], disks: int) -> Game:
    """Play the moves towards the target that the names give, or else that the moves suggest."""
    run, pegs = evidence.run, reading.pegs
    start = {"source": pegs[0]} if reading.verb == IN_PLACE else {}
    game = reading.play(evidence, goal_from(disks, pegs, start, ends_of(moves)), moves)
    given = pegs_by_parameter(run.calls[0], game.piles)
    # A source that is only hinted at may mislead. Believing it would make right moves illegal.
    named = roles_by_name(given)
    if game.solved and named.get("source", game.goal.source) != game.goal.source:
        named = {role: given[role] for role in ROLES if role in given}
    seen = ends_of(moves if game.solved else _outermost_moves(run, moves))
    goal = goal_from(disks, pegs, start, named, seen, ends_of(moves))
    return game if goal == game.goal else reading.play(evidence, goal, moves)


def _outermost_moves(run: Trace, moves: list[SeenMove]) -> list[SeenMove]:
    """Those of the first call that recurses: it moves the largest disk from source to target."""
    recursion = Recursion(run)
    first = next(
        (at for at, call in enumerate(run.calls) if call.code in recursion.recursive), None
    )
    return [move for move in moves if run.steps[recursion.own_step(move.step)].call == first]


def _sets_out_to(run: Trace, game: Game) -> bool:
    """Whether its names or the shape of its recursion show that it is meant to be Hanoi."""
    if not any(map(_is_named_for_hanoi, run.calls[:FIRST_CALLS])):
        return _has_the_shape(run, game)
    # Two loose numbers on a line are no move, whatever the function is called.
    has_pegs = bool(game.piles) or not game.goal.source.isdigit() or any(own_goals(run, game))
    return has_pegs or (game.perfect and "hanoi" in run.calls[0].name.lower())


def _is_named_for_hanoi(call: Call) -> bool:
    has_every_role = len(roles_by_name({name: name for name in call.parameters})) == len(ROLES)
    return has_every_role or any(word in call.name.lower() for word in NAMES_OF_THE_PUZZLE)


def _has_the_shape(run: Trace, game: Game) -> bool:
    """Whether a function counts the disks down, passes three pegs round, and calls itself twice."""
    pegs = set(game.goal.pegs)
    calls = {index: goal for index, goal in enumerate(own_goals(run, game)) if goal}
    if not _counts_down(run, game) or any(not set(goal.pegs) <= pegs for goal in calls.values()):
        return False
    calls_twice = max(Counter(run.calls[index].parent for index in calls).values()) > 1
    given = pegs_by_parameter(run.calls[min(calls)], game.piles).values()
    if len(given) > len(ROLES) and pegs <= set(given):
        return calls_twice or game.perfect or bool(game.piles)
    # It is given two pegs. They must stay apart, and do more than swap places.
    stay_apart = all(goal.source != goal.target for goal in calls.values())
    use_all_three = {peg for goal in calls.values() for peg in (goal.source, goal.target)} == pegs
    return calls_twice and stay_apart and use_all_three


def _counts_down(run: Trace, game: Game) -> bool:
    """Whether its calls are for towers of every height up to the whole, and of no other."""
    sizes = {goal.disks for goal in own_goals(run, game) if goal}
    return sizes - {0} == set(range(1, game.goal.disks + 1))
