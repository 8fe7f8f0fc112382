"""Works out each call's own goal: how many disks, and which peg plays which role."""

from collections import defaultdict
from collections.abc import Mapping

from hanoi_edu.towers.moves import ROLES, Game, Goal
from hanoi_edu.tracing import Call, Snapshot, Trace

Places = dict[str, int]  # which argument holds "disks", and which holds each role


def goals_in(run: Trace, game: Game) -> list[Goal | None]:
    """Each call's goal. One that moves no tower, as a helper that prints, has its caller's."""
    goals = own_goals(run, game)
    for index, call in enumerate(run.calls):
        if goals[index] is None and call.parent is not None:
            goals[index] = goals[call.parent]
    return goals


def own_goals(run: Trace, game: Game) -> list[Goal | None]:
    """The tower that each call is asked to move, or None if it is asked for no such thing."""
    families: dict[int, list[Call]] = defaultdict(list)  # by the id of their code
    for call in run.calls:
        families[id(call.code)].append(call)
    places = {code: _places(run, family, game) for code, family in families.items()}
    for call in run.calls[1:]:  # Two functions that call each other may share their parameters.
        top, caller = run.calls[0], run.calls[call.parent or 0]
        if call.code is top.code and caller.parameters == top.parameters:
            places[id(caller.code)] = places[id(top.code)]
    alike = {(id(call.code), call.depth, call.given): call for call in run.calls}
    goals = {key: _goal(call, places[id(call.code)], game) for key, call in alike.items()}
    return [goals[id(call.code), call.depth, call.given] for call in run.calls]


def pegs_by_parameter(call: Call, piles: Mapping[int, str]) -> dict[str, str]:
    """Each argument of a call as a peg's name, whether or not there is such a peg."""
    return {name: _peg_in(x, piles) for name, x in zip(call.parameters, call.given, strict=True)}


def _peg_in(value: Snapshot, piles: Mapping[int, str]) -> str:
    """The peg that an argument names, or whose list of disks it is or holds."""
    if value.kind == "value":
        return value.value if isinstance(value.value, str) else value.text
    held = (
        {piles[part.identity] for part in value.parts() if part.identity in piles}
        if piles
        else set()
    )
    return held.pop() if len(held) == 1 else value.text


def _goal(call: Call, places: Places | None, game: Game) -> Goal | None:
    if places is None or len(call.given) <= max(places.values()):
        return None
    pegs = [_peg_in(call.given[places[role]], game.piles) for role in ROLES if role in places]
    pegs += [peg for peg in game.goal.pegs if peg not in pegs]
    return Goal(call.given[places["disks"]].value, *pegs[: len(ROLES)])


def _places(run: Trace, family: list[Call], game: Game) -> Places | None:
    """Which argument is which. A function's first call shows it, being for the whole puzzle."""
    count = _count_place(run, family, game.goal.disks)
    if count is None or (family[0].parent is not None and _is_a_helper(run, family)):
        return None
    places = {"disks": count}
    pegs = [_peg_in(value, game.piles) for value in family[0].given]
    for role, peg in zip(ROLES, game.goal.pegs, strict=True):
        free = [at for at, each in enumerate(pegs) if each == peg and at not in places.values()]
        if free:
            places[role] = free[0]
    return places if {"source", "target"} <= set(places) else None


def _is_a_helper(run: Trace, family: list[Call]) -> bool:
    """Whether it is called again and again from elsewhere, as `move(1, "A", "C")` is."""
    callers = [run.calls[call.parent].code for call in family if call.parent is not None]
    is_decorated = all(run.calls[call.parent or 0].args == call.args for call in family)
    return sum(code is not family[0].code for code in callers) > 1 and not is_decorated


def _count_place(run: Trace, family: list[Call], disks: int) -> int | None:
    """The argument that starts at the number of disks. Of several, the one that falls most."""

    def value_at(call: Call, place: int) -> int | None:
        value = call.given[place].value if place < len(call.given) else None
        return value if type(value) is int else None

    def falls(place: int) -> int:
        pairs = [(call, run.calls[call.parent or 0]) for call in family]
        return sum(
            value_at(outer, place) == (value_at(call, place) or 0) + 1 for call, outer in pairs
        )

    places = [at for at in range(len(family[0].given)) if value_at(family[0], at) == disks]
    places = [at for at in places if all(value_at(call, at) is not None for call in family)]
    return max(places, key=falls) if len(places) > 1 else next(iter(places), None)
