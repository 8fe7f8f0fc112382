"""What the check takes a function to mean. It is settled before any of its moves is played."""

from hanoi_edu.towers.checking.calling import TRIAL_DISKS, CallingConvention, Trial
from hanoi_edu.towers.checking.trial_arguments import own_piles
from hanoi_edu.towers.moves import ROLES, Game, Goal, ends_of, goal_from
from hanoi_edu.towers.names import places_of, roles_by_name
from hanoi_edu.towers.reading.line_formats import COMMON_PEGS, excerpt
from hanoi_edu.towers.reading.readings import IN_PLACE, Evidence, Reading
from hanoi_edu.towers.roles import pegs_by_parameter
from hanoi_edu.towers.rules import Rules

FIRST_CALLS = 3


class Assumptions:
    """How to call the function, how to read its moves, and where its tower must go."""

    def __init__(self, trial: Trial, rules: Rules) -> None:
        self.trial, self.convention, self.rules = trial, trial.convention, rules
        self.reading = next(iter(trial.readings), Reading("printed", self.convention.names))
        self.first_moves = self.reading.moves(trial.one)
        self.given = self.pegs_given(self.convention)
        # The task, and the course's own three names, fix a role. Other names only suggest one.
        self.fixed = dict(zip(rules.order, self.given.values(), strict=False))
        self.fixed |= {role: self.given[role] for role in ROLES if role in self.given}
        start = {"source": self.reading.pegs[0]} if self.reading.verb == IN_PLACE else {}
        seen = ends_of(self.first_moves)
        if len(self.given) == 2 and set(seen.values()) != set(self.given.values()):
            seen = dict(zip(ROLES, self.given.values(), strict=False))
        self.goal = goal_from(1, self.reading.pegs, start, self.fixed, self._suggested(), seen)

    def _suggested(self) -> dict[str, str]:
        """The roles that names suggest: those of its parameters, or else of anything nearby."""
        run, piles = self.trial.several.run, self.trial.several.piles
        defaults = {each.name: str(each.default) for each in self.convention.parameters}
        nearby = [
            {peg: peg for peg in self.reading.pegs},
            {defaults[name]: peg for name, peg in self.given.items()},
            piles.variables if piles else {},
        ]
        for call in run.calls[:FIRST_CALLS]:  # A wrapper's helper may have the telling names.
            if str(TRIAL_DISKS) in call.args:
                nearby.append(pegs_by_parameter(call, piles.by_identity if piles else {}))
        with_a_spare = [roles for roles in map(roles_by_name, nearby) if "spare" in roles]
        return roles_by_name(self.given) or next(iter(with_a_spare), {})

    def pegs_given(self, convention: CallingConvention) -> dict[str, str]:
        """The peg that each parameter gets, by its name in the moves, which may be "a" for "A"."""
        mine, theirs = self.convention.names, self.reading.pegs
        if set(mine) == set(theirs):
            theirs = mine
        elif mine not in COMMON_PEGS or theirs not in COMMON_PEGS or self.trial.several.piles:
            return {}
        name_of = dict(zip(mine, theirs, strict=True))
        return {x: name_of[convention.names[at]] for x, at in places_of(convention.pegs).items()}

    def play(self, evidence: Evidence, goal: Goal) -> Game:
        moves = self.rules.applied_to(self.reading.moves(evidence), goal)
        return self.reading.play(evidence, goal, moves)

    def goal_reached(self, trial: Evidence) -> Goal | None:
        """The goal that a run with several disks reaches in the fewest moves, if any."""
        goal = goal_from(TRIAL_DISKS, self.reading.pegs, ends_of(self.reading.moves(trial)))
        return goal if self.rules.are_met_by(self.play(trial, goal)) else None

    def describe(self) -> str:
        """The assumptions in words, for the verdict."""
        said = [self._describe_parameters()]
        if self.convention.pegs and own_piles(self.convention.learner):
            said.append("Before each run, I set up the tower in its lists.")
        if self.reading.verb == IN_PLACE:
            said.append("I read the moves from the changes to its three lists.")
        elif self.first_moves:
            move = self.first_moves[0]
            pegs = f"from {move.source} to {move.target}"
            said.append(f"I read {excerpt(move.text)} as a move {pegs}.")
        for text in [*self.reading.remarks.values()][:1]:
            said.append(f"I read lines like {excerpt(text)} as remarks.")
        return " ".join(said).strip()

    def _describe_parameters(self) -> str:
        parameter = {peg: name for name, peg in self.given.items()}
        roles = {role: parameter.get(peg) for role, peg in zip(ROLES, self.goal.pegs, strict=True)}
        if all(name in (None, role) for role, name in roles.items()):
            return ""
        count = self.convention.count
        parts = [f"`{count}` as the number of disks"] if count else []
        parts += [f"`{name}` as the {role}" for role, name in roles.items() if name]
        return f"I read {', '.join(parts)}."
