"""Works out how to call someone else's Hanoi function, from its signature and two small runs.

Each convention that the signature allows is tried, the plainest first. One is chosen because the
function runs and shows moves with it. Whether those moves are right plays no part.
"""

import ast
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from inspect import Parameter
from itertools import combinations, product
from typing import Any, NamedTuple

from hanoi_edu.exercises import Learner
from hanoi_edu.towers.checking import trial_arguments
from hanoi_edu.towers.checking.trial_arguments import Labels, MakeExtra, MakePeg, label_alone, tower
from hanoi_edu.towers.moves import LETTERS, ROLES
from hanoi_edu.towers.names import places_of
from hanoi_edu.towers.reading.piles import find_piles
from hanoi_edu.towers.reading.readings import IN_PLACE, Evidence, Reading, choose_readings
from hanoi_edu.tracing import Call, Limits, Trace, refill, trace
from hanoi_edu.tracing.source import signature_of

COUNT_WORDS = ("disk", "disc", "height", "num", "count", "size", "level")
TRIAL_DISKS = 4  # With four, a disk's number cannot pass for a peg's.
TRIAL_LIMITS = Limits(steps=4_000, depth=40, seconds=0.4)
STEPS_TO_SEARCH, STEPS_TO_START = 30_000, 150
STEPS_OF_PROGRESS = 20


@dataclass(frozen=True)
class CallingConvention:
    """What each parameter of a function is for, and what kind of value it gets."""

    learner: Learner
    parameters: tuple[Parameter, ...]
    count: str  # the parameter for the number of disks, or "" if the pegs hold them
    pegs: tuple[str, ...]  # parameters, in the order of the signature
    labels: Labels = LETTERS
    make_peg: MakePeg = label_alone
    extras: tuple[MakeExtra, ...] = ()  # for each parameter that is left over
    counts_from_0: bool = False  # whether the count is one less than the number of disks

    @property
    def left_over(self) -> list[str]:
        needed = [each.name for each in self.parameters if each.default is each.empty]
        return [name for name in needed if name != self.count and name not in self.pegs]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(map(str, self.labels))

    def run(self, disks: int, limits: Limits, times: int = 1) -> Evidence:
        """Call the function so many times from a fresh start, and give what the last call did."""
        with self.learner.afresh():
            for _ in range(times):
                given = self._arguments(disks)
                logs = [*given.values(), *(place.value for place in self.learner.places())]
                run = self._call(given, limits)
            logs += [place.value for place in self.learner.places()]
            if type(run.result) is list:  # It may be about to be put back as it was.
                run.result = run.result.copy()
            piles = find_piles(run, is_expected=bool(trial_arguments.own_piles(self.learner)))
            return Evidence(run, piles, kept={id(log): log for log in logs})

    def _arguments(self, disks: int) -> dict[str, Any]:
        """A value for each parameter. Any piles that the function has of its own get the tower."""
        pegs = [self.make_peg(x, tower(disks) if x == self.labels[0] else []) for x in self.labels]
        piles = list(trial_arguments.own_piles(self.learner).values())
        if self.pegs or any(piles):  # Empty piles, for a wrapper, are the wrapper's to fill.
            for pile in piles:
                refill(pile, tower(disks) if pile is piles[0] else [])
        if piles and self.make_peg is trial_arguments.list_alone:
            pegs = piles
        given = {name: pegs[place] for name, place in places_of(self.pegs).items()}
        for name, make in zip(self.left_over, self.extras, strict=True):
            given[name] = make(disks, self.labels)
        return given | {self.count: disks - self.counts_from_0} if self.count else given

    def _call(self, given: dict[str, Any], limits: Limits) -> Trace:
        in_order = [each for each in self.parameters if each.kind is not each.KEYWORD_ONLY]
        while in_order and in_order[-1].name not in given:
            in_order.pop()
        args = [given.pop(each.name, each.default) for each in in_order]
        return trace(self.learner.function, *args, limits=limits, **given)

    def stray_peg(self, run: Trace) -> tuple[Call, str] | None:
        """In a function that works out its spare, the first call that is given a fourth peg."""
        for call in run.calls if len(self.pegs) == 2 else ():
            for name, value in zip(call.parameters, call.given, strict=True):
                is_peg = name in self.pegs and call.code is run.calls[0].code
                if is_peg and value.value not in self.labels:
                    return call, value.text
        return None


class Trial(NamedTuple):
    """A convention, tried with one disk and with several."""

    convention: CallingConvention
    one: Evidence
    several: Evidence
    readings: list[Reading]

    @property
    def moves_one_disk(self) -> bool:
        return not self.one.run.error and any(each.moves(self.one) for each in self.readings)

    @property
    def score(self) -> tuple[int, ...]:
        """How well the function took to the convention. The earlier a sign, the more it weighs."""
        one, several = self.one.run, self.several.run
        return (
            self.moves_one_disk,
            self.convention.stray_peg(several) is None,
            bool(self.readings),
            not one.error and not several.error,
            min(len(one.steps), STEPS_OF_PROGRESS) if one.error else STEPS_OF_PROGRESS,
        )

    @property
    def has_found_the_count(self) -> bool:
        """Whether the code, or the way that the work grows, shows what counts the disks."""
        convention = self.convention
        is_alone = len(convention.parameters) == 1
        grows = len(self.several.run.steps) > len(self.one.run.steps) and bool(self.readings)
        return is_alone or grows or _signs_of_a_count(convention.count, convention.learner) > 0


def find_convention(learner: Learner, labels: Labels = ()) -> Trial | None:
    """The trial that went best. With labels given, only those are tried as pegs."""
    trials, steps = [], 0
    for convention in _conventions(learner, labels):
        trial = _try(convention)
        if trial.has_found_the_count:
            if all(trial.score):
                return trial
            trials.append(trial)
        # Steps bound the search, not seconds, so that a busy machine reaches the same verdict.
        runs = trial.one.run, trial.several.run
        steps += STEPS_TO_START + sum(len(run.steps) for run in runs)
        if steps > STEPS_TO_SEARCH or any(run.limit in ("seconds", "megabytes") for run in runs):
            break
    return max(trials, key=lambda trial: trial.score, default=None)


def _try(convention: CallingConvention) -> Trial:
    one, several = convention.run(1, TRIAL_LIMITS), convention.run(TRIAL_DISKS, TRIAL_LIMITS)
    readings = _believable_readings(convention, several, TRIAL_DISKS)
    if several.run.error or several.run.stopped:  # It may not have shown all its kinds of move.
        readings = max(readings, _believable_readings(convention, one, 1), key=len)
    return Trial(convention, one, several, readings)


def _believable_readings(
    convention: CallingConvention, evidence: Evidence, disks: int
) -> list[Reading]:
    """The readings, less those of lists that ignore the count, and of a few stray numbers."""

    def is_believable(reading: Reading) -> bool:
        moves = reading.moves(evidence)
        if reading.verb == IN_PLACE:
            return bool(moves) and evidence.piles is not None and evidence.piles.disks == disks
        if not reading.pegs[0].isdigit() or set(reading.pegs) == set(convention.names):
            return True
        may_be_my_disks = convention.make_peg is not label_alone and not evidence.piles
        is_cut_short = bool(evidence.run.error or evidence.run.stopped)
        return not may_be_my_disks and (is_cut_short or len(moves) >= disks)

    return list(filter(is_believable, choose_readings(evidence, convention.names)))


def _conventions(learner: Learner, only: Labels) -> Iterator[CallingConvention]:
    """Each use of the parameters, with each kind of value that could suit it."""
    with learner.afresh():
        labels = [only] if only else trial_arguments.labels_to_try(learner)
    makers = [] if only else list(trial_arguments.pegs_to_try(learner))
    for plain in sorted(_uses_of_parameters(learner), key=lambda each: len(each.left_over)):
        if len(plain.left_over) > (2 if plain.pegs else 1):  # Two may well be pegs.
            continue
        named = [replace(plain, labels=each) for each in labels] if plain.pegs else [plain]
        holding = [replace(plain, make_peg=make) for make in makers if len(plain.pegs) == 3]
        for convention in [named[0], *holding, *named[1:]] if plain.count else holding:
            for extras in product(trial_arguments.EXTRAS, repeat=len(plain.left_over)):
                yield replace(convention, extras=extras)


def _uses_of_parameters(learner: Learner) -> Iterator[CallingConvention]:
    """Each choice of which parameter is the count, and which three, two or none are pegs."""
    parameters = _parameters(learner)
    signs = {
        each.name: _signs_of_a_count(each.name, learner)
        for each in parameters
        if each.name not in ROLES and (each.default is each.empty or type(each.default) is int)
    }
    counts = [name for name in signs if signs[name] == max(signs.values())]
    if len(parameters) == len(ROLES) and not any(signs.values()):
        counts.insert(0, "")
    for count, size in product(counts, (3, 2, 0)):
        pool = _possible_pegs([each for each in parameters if each.name != count])
        for pegs in combinations(pool, size):
            if set(pool) & set(ROLES) <= set(pegs):
                yield CallingConvention(learner, parameters, count, pegs)


def _parameters(learner: Learner) -> tuple[Parameter, ...]:
    """The function's parameters. For a decorator's `inner(*args)`, those of what it decorates."""
    functions: list[Any] = [learner.function, *learner.functions]
    for function in functions:
        with suppress(ValueError, TypeError):
            every = signature_of(function).parameters.values()
            named = [x for x in every if x.kind not in (x.VAR_POSITIONAL, x.VAR_KEYWORD)]
            if named or not every:
                return tuple(named)
    return ()


def _possible_pegs(parameters: list[Parameter]) -> list[str]:
    """The parameters that must be given, and those whose defaults look like pegs."""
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
    """Two points if the code takes 1 from this parameter, and one if it sounds like a count."""
    sounds_like_one = name.lower() == "n" or any(word in name.lower() for word in COUNT_WORDS)
    for node in learner.nodes:
        match node:
            case ast.BinOp(ast.Name(id=used), ast.Sub(), ast.Constant(value=1)) if used == name:
                return 2 + sounds_like_one
    return sounds_like_one
