"""Names the slip in the call at fault, by comparing that call with the three steps."""

import ast

from hanoi_edu.exercises import (
    GENERATOR_DROPPED,
    Syntax,
    children_in,
    has_news,
    is_dropped,
    line_of,
)
from hanoi_edu.scene.text import plural
from hanoi_edu.towers.checking.promises import Promises
from hanoi_edu.towers.moves import Roles
from hanoi_edu.tracing import Call, source_line

WHERE_TO_WAIT = "Before the big disk moves, where should the smaller tower be waiting?"
WHERE_TO_FINISH = "After the big disk has moved, where is the smaller tower, and where must it go?"
FIXED_NAMES = "Does a line use a fixed peg where it needs one of this call's own?"


class Culprit:
    def __init__(self, promises: Promises, index: int, goal: Roles) -> None:
        self.run, self.goal, self.verb = promises.run, goal, promises.game.verb
        self.index, self.call = index, self.run.calls[index]
        self.source = Syntax(self.call.code)
        self.moves = promises.moves_of(index) or []
        self.inner = [
            (self.run.calls[child], own)
            for child in children_in(self.run)[index]
            if (own := promises.roles[child]) and self.run.calls[child].code is self.call.code
        ]
        if len(self.inner) == 3 and self.inner[1][1].disks == 1:
            del self.inner[1]  # The middle move, written as a call for one disk.

    def slip(self) -> str | None:
        if self.goal.disks <= 0:
            return "How many moves does a tower of no disks need?"
        if self.goal.disks == 1:
            return f"It {self._tell_moves()}. Which one move does one disk need?"
        if dropped := self._dropped():
            return dropped
        if len(self.inner) == 2:
            return self._wrong_inner_call() or self._middle_step()
        if len(self.inner) > 2:
            made = f"It made {len(self.inner)} inner calls."
            return f"{made} How many times must the smaller tower move?"
        return self._one_inner_call() if self.inner else self._no_inner_call()

    def _tell_moves(self) -> str:
        if len(self.moves) == 1:
            return f"{self.verb} the move {self.moves[0].source} → {self.moves[0].target}"
        return f"{self.verb} {plural(len(self.moves), 'move')}"

    def _dropped(self) -> str | None:
        if self.verb == "yielded":
            for site in filter(self.source.dropped_in, self.source.self_calls):
                return GENERATOR_DROPPED.format(line=site.lineno)
        for call, _ in self.inner if self.verb == "returned" else ():
            if has_news(call) and call.result not in ("[]", "''") and is_dropped(self.run, call):
                return (
                    f"The inner call on line {line_of(self.run, call)} returned moves that are not "
                    "in the final result. What should happen to them?"
                )
        return None

    def _no_inner_call(self) -> str | None:
        if len(self.moves) > 1 or self.run.cache_hits:
            return None  # A loop has no inner calls to compare.
        did = f"It {self._tell_moves()}, and made no inner call."
        return (
            f"{did} What has to happen to the smaller tower, before and after the big disk moves?"
        )

    def _one_inner_call(self) -> str | None:
        if self.run.cache_hits:
            return None
        [(call, own)] = self.inner
        line = line_of(self.run, call)
        is_returned = source_line(self.call.code, line).lstrip().startswith("return")
        if is_returned and any(site.lineno > line for site in self.source.self_calls):
            return (
                f"The `return` on line {line} ends the call at its first inner call. "
                "Does that line need a `return`?"
            )
        if (own.source, own.target) == (self.goal.spare, self.goal.target):
            return f"It made one inner call, and no call before that one. {WHERE_TO_WAIT}"
        if (own.source, own.target) == (self.goal.source, self.goal.spare):
            return (
                f"It made only one inner call, so the second seems to be missing. {WHERE_TO_FINISH}"
            )
        return "It made only one inner call. How many times must the smaller tower move?"

    def _wrong_inner_call(self) -> str | None:
        steps = [
            ("first", self.goal.source, self.goal.spare, WHERE_TO_WAIT),
            ("second", self.goal.spare, self.goal.target, WHERE_TO_FINISH),
        ]
        for (call, own), (which, source, target, question) in zip(self.inner, steps, strict=True):
            said = f"Its {which} inner call, on line {line_of(self.run, call)}, is `{call}`"
            if own.disks != self.goal.disks - 1:
                return f"{said}. How many disks lie on top of the biggest one?"
            if self._has_a_fixed_peg(call):
                question = FIXED_NAMES
            if (own.source, own.target) != (source, target):
                sent = f"that sends the smaller tower from {own.source} to {own.target}"
                return f"{said}: {sent}. {question}"
            if len(set(own.pegs)) < len(own.pegs) and own.disks > 1:
                return f"{said}: it is given the same peg twice. Which peg is free to be its spare?"
        return None

    def _has_a_fixed_peg(self, call: Call) -> bool:
        """A peg's name is written out in the call, or in what is assigned to one of its names."""
        sites = self.source.sites(call.name, line_of(self.run, call))
        values = [argument for site in sites for argument in site.args]
        names = {value.id for value in values if isinstance(value, ast.Name)}
        for node in self.source.nodes:
            if isinstance(node, ast.Assign) and getattr(node.targets[0], "id", None) in names:
                values.append(node.value)
        fixed = {str(value.value) for value in values if isinstance(value, ast.Constant)}
        return bool(fixed & set(self.goal.pegs))

    def _middle_step(self) -> str:
        said = "Both its inner calls have the right pegs"
        if len(self.moves) == 2**self.goal.disks - 2:
            return f"{said}, but a move is missing. Who moves the big disk?"
        return f"{said}. Which one move should the big disk make, and at what moment?"
