"""Judges a Hanoi function by what it does, and reports on the smallest tower that shows a fault."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from hanoi_edu.exercises import (
    Learner,
    Verdict,
    ask_about_error,
    failing_call,
    lines,
    runaway,
    stateful,
    tell_error,
    unfinished,
)
from hanoi_edu.scene.text import listed, plural
from hanoi_edu.towers.checking import doubts
from hanoi_edu.towers.checking.calling import PROBE_DISKS, Way, find_way
from hanoi_edu.towers.checking.rules import Rules
from hanoi_edu.towers.checking.stand_ins import label_alone
from hanoi_edu.towers.checking.terms import Terms
from hanoi_edu.towers.checking.wrong_games import explain_game
from hanoi_edu.towers.moves import ROLES, USUAL_PLACE, Roles
from hanoi_edu.towers.reading.numbering import misnamed_disk
from hanoi_edu.towers.reading.piles import took_from_an_empty_list
from hanoi_edu.towers.reading.readings import IN_PLACE, Reading
from hanoi_edu.tracing import Limits

DISKS_RUN_TWICE, TURNED_DISKS = 2, 3
ENOUGH_DISKS = 5  # Beyond these, a function that is slow to follow is given no taller tower.
SLOW = 0.2  # the share of its time that a run took; one more disk can take four times as long


def judge_hanoi(
    function: Callable[..., Any],
    limits: Limits | None = None,
    rules: Rules | None = None,
    is_exercise: bool = False,
) -> Verdict:
    """In an exercise, no function from another cell may do the work."""
    learner = Learner(function, limits)
    finding = learner.judged_by(partial(_judge, rules or Rules(), is_exercise))
    if not finding.ok and (not_written := unfinished(learner)):
        return not_written
    return finding


def _judge(rules: Rules, is_exercise: bool, learner: Learner) -> Verdict:
    only = tuple(rules.pegs[ROLES.index(role)] for role in USUAL_PLACE) if rules.pegs else ()
    probes = find_way(learner, only)
    if probes is None:
        return doubts.cannot_call()
    terms = Terms(probes, rules)
    borrowed = doubts.borrowed_from_the_package(learner)
    if not borrowed and not rules.forbidden:
        borrowed = doubts.borrowed_from_a_cell(terms.probe.run, PROBE_DISKS, is_exercise)
    return borrowed or _try_each_tower(terms)


def _try_each_tower(terms: Terms) -> Verdict:
    for disks in range(1, terms.rules.most_disks + 1):
        started = time.thread_time()
        test = Round(terms, terms.way, terms.goal._replace(disks=disks))
        seconds = time.thread_time() - started
        if fault := test.fault():
            return fault
        if disks >= ENOUGH_DISKS and seconds > SLOW * terms.way.learner.limits.seconds:
            break
    if fault := _try_other_names(terms):
        return fault
    said = (
        f"With 1 to {disks} disks, every move that it {terms.reading.verb} was legal, "
        "and the tower reached its target in the fewest moves."
    )
    return Verdict("correct", lines(said, terms.tell()), run=test.run)


def _try_other_names(terms: Terms) -> Verdict | None:
    """Change the pegs' names round, to catch a name that is written into the code."""
    way = terms.way
    takes_any_pegs = len(way.pegs) == len(ROLES) or set(way.pegs) == set(ROLES[:2])
    only_names_them = way.make_peg is label_alone and not terms.probe.piles
    if not (takes_any_pegs and only_names_them and terms.uses_my_names) or terms.rules.forbidden:
        return None
    turned = replace(way, labels=(way.labels[-1], *way.labels[:-1]))
    new_name = dict(zip(way.names, turned.names, strict=True))
    goal = Roles(TURNED_DISKS, *(new_name[peg] for peg in terms.goal.pegs))
    return Round(terms, turned, goal).fault()


class Round:
    """One run of the function, on one tower."""

    def __init__(self, terms: Terms, way: Way, goal: Roles) -> None:
        self.terms, self.way, self.disks = terms, way, goal.disks
        self.evidence = way.run(goal.disks, way.learner.limits)
        self.run, self.game = self.evidence.run, terms.play(self.evidence, goal)
        self.accounts = [(terms.reading, self.game.moves)]
        self.accounts += [(other, other.moves(self.evidence)) for other in terms.readings[1:]]
        piles = self.evidence.piles
        if piles and piles.disks == goal.disks > 1 and not piles.moves:  # Its disks are copied.
            self.accounts.append((Reading(IN_PLACE, piles.names), []))
        self.opening = f"With {plural(goal.disks, 'disk')}"
        if (goal.source, goal.target) != ("A", "C"):
            self.opening += f" going from {goal.source} to {goal.target}"

    def fault(self) -> Verdict | None:
        finding = (
            self._stray_peg()
            or self._did_not_end()
            or self._no_moves()
            or self._disagreement()
            or self._wrong_moves()
            or self._wrong_numbers()
            or self._remembers()
        )
        if finding and finding.run and self.game.moves:
            finding.subject = self.game
        return finding

    def _stray_peg(self) -> Verdict | None:
        stray = self.way.stray_peg(self.run) if len(self.way.pegs) == 2 else None
        if stray is None:
            return None
        call, peg = stray
        fact = f"{self.opening}, `{call}` is given a peg {peg}."
        question = "How is the third peg found from the other two?"
        pegs = listed(sorted(self.way.names))
        if not self.terms.rules.pegs:
            return doubts.cannot_tell(fact, f"I took the pegs to be {pegs}. {question}")
        message = lines(fact, f"The pegs are {pegs}. {question}")
        return Verdict("illegal", message, call=self.run.calls[call.parent or 0], run=self.run)

    def _did_not_end(self) -> Verdict | None:
        run, game = self.run, self.game
        if run.stopped:
            return runaway(run, self.opening)
        # With real lists, a wrong move or a wrong call soon takes from an empty one.
        is_a_result = game.piles and game.moves and (game.refusal or took_from_an_empty_list(run))
        if run.error is None or is_a_result:
            return None
        if doubt := doubts.my_values_may_be_at_fault(run, self.way, bool(self.terms.first_moves)):
            return doubt
        message = lines(f"{self.opening}, {tell_error(run)}", ask_about_error(run))
        return Verdict("error", message, call=failing_call(run), run=run)

    def _no_moves(self) -> Verdict | None:
        if not self.terms.readings:
            return doubts.nothing_to_read(self.run, self.way.learner, self.opening)
        if self.disks > 1 or any(moves for _, moves in self.accounts):
            return None
        fact = f"{self.opening}, it {self.game.verb} no move, though it did with more."
        question = "Which one move does one disk need?"
        if self.way.learner.recurses:
            question = "Does the base case move its disk?"
        call = self.run.calls[0] if len(self.run.calls) == 1 else None
        return Verdict("no_moves", lines(fact, question), call=call, run=self.run)

    def _disagreement(self) -> Verdict | None:
        return None if self.run.error else doubts.disagreement(self.accounts, self.opening)

    def _wrong_moves(self) -> Verdict | None:
        if self.terms.rules.are_met_by(self.game) and not self.run.error:
            return None
        if line := self.terms.line_in_doubt():
            return doubts.two_readings(line)
        doubt = doubts.wants_its_own_pegs(self.way)
        return doubt or explain_game(self.terms, self.run, self.game, self.opening)

    def _wrong_numbers(self) -> Verdict | None:
        for _, moves in self.accounts:
            if fact := misnamed_disk(self.game, moves):
                said = f"{self.opening}, the pegs are all right, but {fact}"
                return Verdict("unsolved", lines(said, "Which disk really moves?"), run=self.run)
        return None

    def _remembers(self) -> Verdict | None:
        if self.disks > DISKS_RUN_TWICE or self.game.piles:
            return None
        second_run = self.way.run(self.disks, self.way.learner.limits, times=2)
        moves, again = self.game.moves, self.terms.reading.moves(second_run)
        if [move[:2] for move in again] == [move[:2] for move in moves]:
            return None
        return stateful(
            f"I made the same call twice, with {plural(self.disks, 'disk')}, and got different "
            f"moves: {len(moves)} of them, then {len(again)}."
        )
