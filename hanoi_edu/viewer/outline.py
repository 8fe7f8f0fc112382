"""Decides which of a run's calls make up its recursion. The others fold into their callers."""

from collections import defaultdict
from collections.abc import Iterable
from types import CodeType

from hanoi_edu.tracing import Trace, Variables
from hanoi_edu.tracing.bindings import global_names


class Outline:
    """Calls are known by their places in `calls`: those that ran, and then the cache's answers."""

    def __init__(self, run: Trace, helpers: bool = False, keep: Iterable[int] = ()) -> None:
        self.run, self.calls = run, run.calls + run.cache_hits
        self.ran = len(run.calls)
        recursive = _recursive_functions(run)
        self.members: set[int] = set()
        for index, call in enumerate(self.calls):
            if helpers or call.parent is None or id(call.code) in recursive:
                self._add_with_callers(index)
        # A function that leads to the recursion in some of its calls is shown in all of them.
        shown = {id(self.calls[index].code) for index in self.members}
        others = [index for index, call in enumerate(self.calls) if id(call.code) in shown]
        for index in (*others, *keep, *_last_to_run(run)):
            self._add_with_callers(index)
        self.order = sorted(self.members, key=lambda index: self.calls[index].first_step)
        self.children: dict[int | None, list[int]] = defaultdict(list)
        self.families: dict[int, list[int]] = defaultdict(list)  # by the id of their code
        for index in self.order:
            self.children[self.calls[index].parent].append(index)
            self.families[id(self.calls[index].code)].append(index)
        self.folded = [call for index, call in enumerate(run.calls) if index not in self.members]

    def is_cached(self, index: int) -> bool:
        return index >= self.ran

    def shared_at(self, index: int) -> Variables:
        """The shared data at a step of the trace, without the arguments of folded functions."""
        owners = self.run.owners
        return tuple(
            (name, value)
            for name, value in self.run.steps[index].shared
            if name not in owners or id(owners[name]) in self.families
        )

    def _add_with_callers(self, index: int | None) -> None:
        while index is not None and index not in self.members:
            self.members.add(index)
            index = self.calls[index].parent


def _recursive_functions(run: Trace) -> set[int]:
    """Find the functions that name themselves, or were called while already on the stack."""
    codes = {id(call.code): call.code for call in run.calls}
    found = {key for key, code in codes.items() if _names_itself(code)}
    return found | {id(call.code) for call in run.recursive_calls}


def _names_itself(code: CodeType) -> bool:
    return code.co_name in global_names(code) or code.co_name in code.co_freevars


def _last_to_run(run: Trace) -> list[int]:
    """List the call in which the run failed or was stopped, which is never folded away."""
    if run.stopped:
        return [run.steps[-1].call]
    return [run.steps[run.error_step].call] if run.error and run.error_step >= 0 else []
