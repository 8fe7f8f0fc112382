"""Judges a Hanoi function by what it does, and reports on the smallest tower that shows a fault."""

import time
from collections.abc import Callable
from dataclasses import replace
from itertools import permutations
from typing import Any

from hanoi_edu.exercises import (
    Learner,
    Verdict,
    explain_failure,
    lines,
    recursing,
    stateful,
    unfinished,
)
from hanoi_edu.scene.text import listed, plural
from hanoi_edu.towers.checking import cannot_judge, own_work
from hanoi_edu.towers.checking.assumptions import Assumptions
from hanoi_edu.towers.checking.calling import TRIAL_DISKS, CallingConvention, find_convention
from hanoi_edu.towers.checking.cannot_judge import WRAP_IT, waiting
from hanoi_edu.towers.checking.explain import explain_game
from hanoi_edu.towers.checking.trial_arguments import label_alone
from hanoi_edu.towers.moves import ROLES, USUAL_PLACE, goal_from
from hanoi_edu.towers.reading.ambiguity import disagreement
from hanoi_edu.towers.reading.numbering import misnamed_disk
from hanoi_edu.towers.reading.readings import IN_PLACE
from hanoi_edu.towers.rules import Rules
from hanoi_edu.tracing import Limits

DISKS_RUN_TWICE, DISKS_IN_EVERY_ORDER = 2, 3
ENOUGH_DISKS = 5  # Beyond these, a function that is slow to follow is given no taller tower.
SLOW = 0.125  # the share of a limit that a run used; one more disk can take four times as much


def judge_hanoi(
    function: Callable[..., Any],
    limits: Limits | None = None,
    rules: Rules | None = None,
    is_exercise: bool = False,
    needs_recursion: bool = False,
) -> Verdict:
    """The verdict on a Hanoi function. In an exercise, no other cell may do the work."""
    learner, rules = Learner(function, limits), rules or Rules()
    verdict = _judge(learner, rules, is_exercise)
    if not verdict.ok and (gap := unfinished(learner)) is not None:
        return replace(gap, kind="no_moves")
    if verdict.ok and needs_recursion and verdict.run and own_work.recurses_for_show(verdict.run):
        fact = "The moves are right, but no recursive call makes any of them."
        return Verdict("unsolved", lines(fact, "How could a call for the smaller tower help?"))
    return verdict


def _judge(learner: Learner, rules: Rules, is_exercise: bool) -> Verdict:
    labels = tuple(rules.pegs[ROLES.index(role)] for role in USUAL_PLACE) if rules.pegs else ()
    trial = find_convention(learner, labels)
    if trial is None:
        return waiting("I could not work out how to call this function.", WRAP_IT)
    faults = [_other_parameters(trial.convention.pegs, rules), own_work.uses_the_package(learner)]
    if not rules.forbidden:  # There, the lesson gives a function to work with.
        faults.append(own_work.uses_another_cell(trial.several.run, TRIAL_DISKS, is_exercise))
    for fault in faults:
        if fault is not None:
            return fault
    assumed = Assumptions(trial, rules)
    if rules.forbidden and assumed.given and assumed.goal.pegs == ("A", "B", "C"):
        # Such rules speak of where the pegs stand, so the spare must be B, in the middle.
        assumed = Assumptions(find_convention(learner, ("A", "C", "B")) or trial, rules)
    return _try_each_tower(assumed)


def _other_parameters(pegs: tuple[str, ...], rules: Rules) -> Verdict | None:
    """The verdict on a function whose parameters are not those that the task fixes."""
    is_moved = any(x in ROLES and x != role for x, role in zip(pegs, rules.order, strict=False))
    if not rules.order or (len(pegs) == len(rules.order) and not is_moved):
        return None
    fact = f"This exercise asks for the parameters `n, {', '.join(rules.order)}`, in that order."
    return Verdict("unsolved", lines(fact, "Can you put the first line back as it was?"))


def _try_each_tower(assumed: Assumptions) -> Verdict:
    """Try 1 disk, then 2, and so on. Small towers are tried with the pegs in every order."""
    usual, limits = assumed.convention, assumed.convention.learner.limits
    others = _other_orders(assumed)
    for disks in range(1, assumed.rules.most_disks + 1):
        started = time.process_time()
        for convention in [usual, *others] if disks <= DISKS_IN_EVERY_ORDER else [usual]:
            attempt = Attempt(assumed, convention, disks)
            if (fault := attempt.fault()) is not None:
                return fault
        run, seconds = attempt.run, time.process_time() - started
        used = [len(run.steps) / limits.steps, len(run.calls) / limits.calls]
        used += [len(run.output) / limits.characters, seconds / limits.seconds]
        if disks >= ENOUGH_DISKS and max(used) > SLOW:
            break
    said = (
        f"With 1 to {disks} disks, every move that it {assumed.reading.verb} was legal, "
        "and the tower reached its target in the fewest moves."
    )
    if others:
        said += f" Up to {DISKS_IN_EVERY_ORDER} disks, I tried the pegs in every order."
    return Verdict("correct", lines(said, assumed.describe()), run=assumed.trial.several.run)


def _other_orders(assumed: Assumptions) -> list[CallingConvention]:
    """The same call with the pegs' names changed round, to catch a name written into the code."""
    usual = assumed.convention
    only_names_them = usual.make_peg is label_alone and not assumed.trial.several.piles
    if not (assumed.given and only_names_them) or usual.left_over or assumed.rules.forbidden:
        return []
    return [replace(usual, labels=labels) for labels in permutations(usual.labels)][1:]


class Attempt:
    """One run of the function, on one tower."""

    def __init__(self, assumed: Assumptions, convention: CallingConvention, disks: int) -> None:
        self.assumed, self.convention, self.disks = assumed, convention, disks
        given = assumed.pegs_given(convention)
        new_name = {assumed.given[name]: peg for name, peg in given.items()}
        roles = dict(zip(ROLES, assumed.goal.pegs, strict=True))
        moved = {role: new_name[peg] for role, peg in roles.items() if peg in new_name}
        goal = goal_from(disks, assumed.goal.pegs, moved or roles)
        self.evidence = convention.run(disks, convention.learner.limits)
        self.run, self.game = self.evidence.run, assumed.play(self.evidence, goal)
        self.opening = f"With {plural(disks, 'disk')}"
        if (goal.source, goal.target) != ("A", "C"):
            self.opening += f" going from {goal.source} to {goal.target}"

    def fault(self) -> Verdict | None:
        """The verdict on the first thing that is wrong with this run, if anything is."""
        for test in (
            self._stray_peg,
            self._did_not_end,
            self._disagreement,
            self._wrong_moves,
            self._wrong_numbers,
            self._remembers,
        ):
            if (verdict := test()) is not None:
                verdict.subject = self.game if verdict.run and self.game.moves else None
                return verdict
        return None

    def _stray_peg(self) -> Verdict | None:
        stray = self.convention.stray_peg(self.run)
        if stray is None or self.assumed.rules.are_met_by(self.game):
            return None
        call, peg = stray
        fact = f"{self.opening}, `{call}` is given a peg {peg}."
        question = "Where does that value come from?"
        pegs = listed(sorted(self.convention.names))
        if not self.assumed.rules.pegs:
            return waiting(fact, f"I took the pegs to be {pegs}. {question}")
        message = lines(fact, f"The pegs are {pegs}. {question}")
        return Verdict("illegal", message, call=self.run.calls[call.parent or 0], run=self.run)

    def _did_not_end(self) -> Verdict | None:
        run, game = self.run, self.game
        # With real lists, a wrong move or a wrong recursive call soon takes from an empty one.
        took_nothing = game.verb == IN_PLACE and game.moves and isinstance(run.error, IndexError)
        comes_of_its_moves = took_nothing and (game.refusal or recursing(run)) and not game.solved
        if not run.stopped and (run.error is None or comes_of_its_moves):
            return None
        unsure = cannot_judge.wants_other_values(run, self.assumed, self.opening)
        return explain_failure(run, self.opening) if unsure is None else unsure

    def _disagreement(self) -> Verdict | None:
        fact = disagreement(self.evidence, self.assumed.trial.readings, self.disks)
        if fact is None:
            return None
        message = lines(f"{self.opening}, {fact}", "Which of the two did you mean?")
        return Verdict("unsolved", message, waiting=True)

    def _wrong_moves(self) -> Verdict | None:
        if self.assumed.rules.are_met_by(self.game) and not self.run.error:
            return None
        if not self.assumed.trial.readings:
            return cannot_judge.nothing_to_read(self.run, self.opening)
        if (unsure := cannot_judge.may_be_right(self.assumed, self.disks)) is not None:
            return unsure
        return explain_game(self.assumed, self.run, self.game, self.opening)

    def _wrong_numbers(self) -> Verdict | None:
        for reading in self.assumed.trial.readings:
            if fact := misnamed_disk(self.game, reading.moves(self.evidence)):
                said = f"{self.opening}, the pegs are all right, but {fact}"
                return Verdict("unsolved", lines(said, "Which disk really moves?"), run=self.run)
        return None

    def _remembers(self) -> Verdict | None:
        is_usual = self.convention is self.assumed.convention
        if self.disks > DISKS_RUN_TWICE or self.game.piles or not is_usual:
            return None
        second_run = self.convention.run(self.disks, self.convention.learner.limits, times=2)
        moves, again = self.game.moves, self.assumed.reading.moves(second_run)
        if [move[:2] for move in again] == [move[:2] for move in moves]:
            return None
        return stateful(
            f"I made the same call twice, with {plural(self.disks, 'disk')}, and got different "
            f"moves: {len(moves)} of them, then {len(again)}."
        )
