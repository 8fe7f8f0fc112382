"""Works out how to call someone else's Hanoi function, from its signature and two small runs.

A way of calling is chosen because the function runs and shows moves with it. Whether those moves
are right plays no part.
"""

import ast
import copy
import inspect
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from inspect import Parameter
from itertools import combinations, product
from typing import Any, NamedTuple

from hanoi_edu.exercises import Learner, last_name
from hanoi_edu.towers.checking import stand_ins
from hanoi_edu.towers.checking.stand_ins import (
    EXTRAS,
    Labels,
    MakeExtra,
    MakePeg,
    label_alone,
    own_piles,
    tower,
)
from hanoi_edu.towers.moves import LETTERS, ROLES, places_of
from hanoi_edu.towers.reading.readings import IN_PLACE, Evidence, Reading, choose_readings
from hanoi_edu.towers.reading.wordings import rows_of
from hanoi_edu.tracing import Call, Limits, Trace, trace

COUNT_WORDS = ("disk", "disc", "height", "num", "count", "size", "level")
PROBE_DISKS = 4  # With four, a disk's number cannot pass for a peg's.
PROBE_LIMITS = Limits(steps=4_000, depth=40, seconds=0.4)
STEPS_TO_SEARCH, STEPS_TO_START = 30_000, 150
MOST_EXTRAS = 2
PROGRESS_THAT_COUNTS = 20  # steps


@dataclass(frozen=True)
class Way:
    """One way to call a function."""

    learner: Learner
    parameters: tuple[Parameter, ...]
    count: str | None  # None if the function counts the disks that it is given
    pegs: tuple[str, ...]  # parameters, in the order of the signature
    labels: Labels = LETTERS
    make_peg: MakePeg = label_alone
    extras: tuple[MakeExtra, ...] = ()  # for each parameter that is left over

    @property
    def left_over(self) -> list[str]:
        needed = [each.name for each in self.parameters if each.default is each.empty]
        return [name for name in needed if name != self.count and name not in self.pegs]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(map(str, self.labels))

    @property
    def name_of(self) -> dict[str, str]:
        """The peg that each parameter is given."""
        return {name: self.names[place] for name, place in places_of(self.pegs).items()}

    def run(self, disks: int, limits: Limits, times: int = 1) -> Evidence:
        """The last of so many runs, one straight after another."""
        with self.learner.afresh():
            for _ in range(times):
                given = self._arguments(disks)
                logs = [*given.values(), *(place.value for place in self.learner.places())]
                run = self._call(given, limits)
            logs += [place.value for place in self.learner.places()]
            with suppress(Exception):  # It may be a list that is about to be put back as it was.
                run.result = copy.copy(run.result)
            return Evidence(run, {id(log): log for log in logs if isinstance(log, list)})

    def _call(self, given: dict[str, Any], limits: Limits) -> Trace:
        in_order = [each for each in self.parameters if each.kind is not each.KEYWORD_ONLY]
        while in_order and in_order[-1].name not in given:
            in_order.pop()
        args = [given.pop(each.name, each.default) for each in in_order]
        return trace(self.learner.function, *args, limits=limits, **given)

    def _arguments(self, disks: int) -> dict[str, Any]:
        pegs = [self.make_peg(x, tower(disks) if x == self.labels[0] else []) for x in self.labels]
        piles = list(own_piles(self.learner).values())
        if self.pegs or any(piles):  # Empty piles, for a wrapper, are the wrapper's to fill.
            for pile in piles:
                pile.clear()
                pile.extend(tower(disks) if pile is piles[0] else [])
        if piles and self.make_peg is stand_ins.list_alone:
            pegs = piles
        given = {name: pegs[place] for name, place in places_of(self.pegs).items()}
        for name, make in zip(self.left_over, self.extras, strict=True):
            given[name] = make(disks, self.labels)
        return given if self.count is None else given | {self.count: disks}

    def stray_peg(self, run: Trace) -> tuple[Call, str] | None:
        """The first call that is given a peg which is none of the three."""
        for call in run.calls if self.make_peg is label_alone else ():
            for name, value in zip(call.parameters, call.given, strict=True):
                is_peg = name in self.pegs and call.code is run.calls[0].code
                if is_peg and value.value not in self.labels:
                    return call, value.text
        return None


class Probes(NamedTuple):
    """A way of calling, tried with one disk and with several."""

    way: Way
    one: Evidence
    several: Evidence
    readings: list[Reading]


class Fit(NamedTuple):
    """How well a function took to a way of calling. The earlier a field, the more it weighs."""

    has_the_count: bool
    moves_one_disk: bool
    keeps_to_the_pegs: bool
    shows_moves: bool
    raises_nothing: bool
    progress: int
    takes_such_values: bool


def find_way(learner: Learner, labels: Labels = ()) -> Probes | None:
    """With labels given, only those are tried."""
    best, best_fit, steps = None, None, 0
    for way in _ways(learner, labels):
        probes = _probe(way)
        fit = _fit(probes)
        if fit.has_the_count and (best_fit is None or fit > best_fit):
            best, best_fit = probes, fit
        # Steps bound the search, not seconds, so that a busy machine reaches the same verdict.
        runs = probes.one.run, probes.several.run
        steps += STEPS_TO_START + sum(len(run.steps) for run in runs)
        is_slow = any(run.limit in ("seconds", "megabytes") for run in runs)
        if all(fit) or steps > STEPS_TO_SEARCH or is_slow:
            break
    return best


def _probe(way: Way) -> Probes:
    one, several = way.run(1, PROBE_LIMITS), way.run(PROBE_DISKS, PROBE_LIMITS)
    readings = _believable_readings(way, several, PROBE_DISKS)
    if not readings and not rows_of(several.lines["printed"], way.names):
        readings = _believable_readings(way, one, 1)  # It may have failed before its first move.
    return Probes(way, one, several, readings)


def _believable_readings(way: Way, evidence: Evidence, disks: int) -> list[Reading]:
    """Lists that ignore the count are not its tower, and a few stray numbers are not moves."""

    def is_believable(reading: Reading) -> bool:
        moves = reading.moves(evidence)
        if reading.verb == IN_PLACE:
            return bool(moves) and evidence.piles is not None and evidence.piles.disks == disks
        if not reading.pegs[0].isdigit() or set(reading.pegs) == set(way.names):
            return True
        may_be_my_disks = way.make_peg is not label_alone and not evidence.piles
        is_cut_short = bool(evidence.run.error or evidence.run.stopped)
        return not may_be_my_disks and (is_cut_short or len(moves) >= disks)

    return list(filter(is_believable, choose_readings(evidence, way.names)))


def _fit(probes: Probes) -> Fit:
    way, one, several, readings = probes
    moves_one = any(reading.moves(one) for reading in readings)
    if way.count is None:
        is_likely = any(call.after != call.given for call in several.run.calls[:1])
        is_likely = is_likely or several.piles is not None
    else:
        is_likely = len(way.parameters) == 1 or _signs_of_a_count(way.count, way.learner) > 0
    grows = len(several.run.steps) > len(one.run.steps) and bool(readings)
    progress = len(one.run.steps) if one.run.error else PROGRESS_THAT_COUNTS
    return Fit(
        has_the_count=is_likely or grows,
        moves_one_disk=moves_one and not one.run.error,
        # The names matter only to a function that works its spare out from them.
        keeps_to_the_pegs=len(way.pegs) != 2 or way.stray_peg(several.run) is None,
        shows_moves=bool(readings),
        raises_nothing=not one.run.error and not several.run.error,
        progress=min(progress, PROGRESS_THAT_COUNTS),
        takes_such_values=not isinstance(one.run.error, TypeError | AttributeError),
    )


def _ways(learner: Learner, only: Labels) -> Iterator[Way]:
    """The plainest first."""
    with learner.afresh():
        labels = [only] if only else stand_ins.labels_to_try(learner)
    makers = [] if only else list(stand_ins.pegs_to_try(learner))
    for shape in sorted(_shapes(learner), key=_guesses_in):
        if len(shape.left_over) > (MOST_EXTRAS if shape.pegs else 1):  # Two may well be pegs.
            continue
        takes_labels = shape.pegs or shape.count is None
        named = [replace(shape, labels=each) for each in labels] if takes_labels else [shape]
        holding = [replace(shape, make_peg=make) for make in makers if len(shape.pegs) == 3]
        if shape.count is not None:
            for way in [*named[:1], *holding, *named[1:]]:
                for extras in product(EXTRAS, repeat=len(shape.left_over)):
                    yield replace(way, extras=extras)
        elif len(shape.left_over) == 1:
            for make, way in product((stand_ins.board, stand_ins.disks_alone), named):
                yield replace(way, extras=(make,))
        elif not shape.left_over:
            yield from holding


def _guesses_in(shape: Way) -> int:
    """How many parameters need a guess. Without a count, one of them can only hold the disks."""
    return max(len(shape.left_over) - 1, 0) if shape.count is None else len(shape.left_over)


def _shapes(learner: Learner) -> Iterator[Way]:
    """Each choice of which parameter is the count, and which are pegs."""
    parameters = _parameters(learner)
    needed = [each.name for each in parameters if each.default is each.empty]
    signs = {
        each.name: _signs_of_a_count(each.name, learner)
        for each in parameters
        if each.name not in ROLES and (each.name in needed or type(each.default) is int)
    }
    counts: list[str | None] = [name for name in signs if signs[name] == max(signs.values())]
    if not any(signs.values()):  # It may be given the disks themselves.
        counts.insert(0 if len(needed) >= len(ROLES) else len(counts), None)
    for count in counts:
        pool = _possible_pegs([each for each in parameters if each.name != count])
        for size in (3, 2, 0):
            for pegs in combinations(pool, size):
                if set(pool) & set(ROLES) <= set(pegs):
                    yield Way(learner, parameters, count, pegs)


def _parameters(learner: Learner) -> tuple[Parameter, ...]:
    """If the function is a decorator's `inner(*args)`, those of the one that it decorates."""
    functions: list[Any] = [learner.function, *learner.functions]
    for function in functions:
        with suppress(ValueError, TypeError):
            every = inspect.signature(function).parameters.values()
            named = [
                each for each in every if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
            ]
            if named or not every:
                return tuple(named)
    return ()


def _possible_pegs(parameters: list[Parameter]) -> list[str]:
    """Those that must be given, and those whose defaults look like pegs."""
    numbers = [each.default for each in parameters if type(each.default) is int]
    are_numbered = len(set(numbers)) == len(numbers) > 1
    has_needed = any(each.default is each.empty for each in parameters)
    return [
        each.name
        for each in parameters
        if each.default is each.empty
        or (each.name in ROLES and each.default is not None)
        or (isinstance(each.default, str) and each.default.strip())
        or (type(each.default) is int and are_numbered and not has_needed)
    ]


def _signs_of_a_count(name: str, learner: Learner) -> int:
    """The code takes 1 from it, which is the stronger sign; or it sounds like a count."""
    sounds_like_one = name.lower() == "n" or any(word in name.lower() for word in COUNT_WORDS)
    signs = 1 if sounds_like_one else 0
    for node in (node for source in learner.sources for node in source.nodes):
        match node:
            case ast.BinOp(used, ast.Sub(), ast.Constant(value=1)) if last_name(used) == name:
                return signs + 2
    return signs
