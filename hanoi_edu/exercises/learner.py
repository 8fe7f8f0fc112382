"""The learner's function, run as if its cell had only just been run.

A memo, a log or a counter holds whatever earlier runs left there. So before each run, each thing
that the function changes gets the value that its cell first gave it. Afterwards all is put back.
"""

import ast
import copy
import inspect
import random
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice, product
from typing import Any

from hanoi_edu.exercises.syntax import (
    functions_of,
    grown_names,
    last_name,
    own_nodes,
    parse,
    sources_of,
)
from hanoi_edu.exercises.verdict import Verdict
from hanoi_edu.tracing import Binding, Limits, bindings_of, classify, fields_of, untouched

USUAL_LIMITS = Limits(seconds=1.5)
MOST_BASE_CASES = 3
MAKERS = ("list", "dict", "set", "range", "reversed", "defaultdict", "deque", "Counter")


class Learner:
    def __init__(self, function: Callable[..., Any], limits: Limits | None) -> None:
        self.function, self.limits = function, limits or USUAL_LIMITS
        self.functions, self.sources = functions_of(function), sources_of(function)
        self.namespace: dict[str, Any] = self.functions[0].__globals__ if self.functions else {}
        self.certain: list[tuple[Binding, Any]] = []  # each with its first value
        self.guessed: list[tuple[Binding, Any]] = []
        nodes = [node for source in self.sources for node in source.nodes]
        self.nodes = nodes
        declarations = [node for node in nodes if isinstance(node, ast.Global | ast.Nonlocal)]
        declared = {name for node in declarations for name in node.names}
        grown = self._with_other_names({*grown_names(nodes), *declared})
        self.has_a_memory = False
        for place in self.places():
            if place.name in grown:
                self.has_a_memory = True
                self._find_first_value(place, set(nodes))
        self._find_defaults()

    @property
    def recurses(self) -> bool:
        return any(source.self_calls for source in self.sources)

    @contextmanager
    def afresh(self) -> Iterator[None]:
        with untouched(self.function), _without_pauses(self.function), _same_dice():
            for place, value in self.certain + self.guessed:
                place.assign(copy.deepcopy(value))
            yield

    def judged_by(self, judge: Callable[["Learner"], Verdict]) -> Verdict:
        """A guess may empty a memo of the base cases that it began with. Those are its oldest."""
        finding = judge(self)
        if not _may_lack_data(finding) or not any(place.value for place, _ in self.guessed):
            return finding
        for kept in (*range(1, MOST_BASE_CASES + 1), None):
            if finding.ok or _is_slow(finding) or (kept is None and not _may_lack_data(finding)):
                break
            self.guessed = [(place, _oldest(place.value, kept)) for place, _ in self.guessed]
            finding = judge(self)
        return finding

    def places(self) -> list[Binding]:
        """The names outside the function that it can reach, with the fields of their objects."""
        places = bindings_of(self.function)
        owners = [getattr(self.function, "__self__", self.function), *self.functions]
        owners += [place.value for place in places]
        for owner in owners:
            for name, value in _attributes(owner).items():
                places.append(Binding(name, value, partial(object.__setattr__, owner, name)))
        return places

    def _with_other_names(self, names: set[str]) -> set[str]:
        """`go(n, MEMO)` adds to MEMO if `go` adds to its second parameter."""
        for caller, callee in product(self.sources, repeat=2):
            parameters = [name for name in callee.parameters if name != "self"]
            for call in caller.calls_to(callee.name):
                passed = zip(parameters, call.args, strict=False)
                names |= {last_name(value) for name, value in passed if name in names}
        return names

    def _find_first_value(self, place: Binding, inside: set[ast.AST]) -> None:
        for cell in self._cells():
            everywhere = own_nodes(cell.body) if place.namespace else ast.walk(cell)
            outside = [node for node in everywhere if node not in inside]
            if written := _value_given_to(place.name, outside):
                is_added_to = place.name in grown_names(outside)
                self._note(self.guessed if is_added_to else self.certain, place, written)
                return
        if type(place.value) in (dict, list, set):
            self.guessed.append((place, type(place.value)()))

    def _cells(self) -> Iterator[ast.Module]:
        """The function's own cell, then the notebook's others, newest first."""
        yield from dict.fromkeys(source.cell for source in self.sources)
        history = self.namespace.get("_ih", [])
        yield from map(parse, reversed(history))

    def _find_defaults(self) -> None:
        """A default such as `moves=[]` is made once, and so it too holds what runs left there."""
        for function in self.functions:
            definition = sources_of(function)[0].definition
            if definition is None:
                continue
            written = [*definition.args.defaults, *filter(None, definition.args.kw_defaults)]
            values = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
            for expression, value in zip(written, values, strict=False):
                if isinstance(value, list | dict | set):
                    place = Binding("", value, partial(_refill, value))
                    self._note(self.certain, place, expression)

    def _note(self, notes: list[tuple[Binding, Any]], place: Binding, written: ast.expr) -> None:
        """Only plain data is worked out again. Anything more could do who knows what."""
        calls = [node for node in ast.walk(written) if isinstance(node, ast.Call)]
        if all(last_name(call.func) in MAKERS for call in calls):
            with suppress(Exception):
                value = eval(ast.unparse(written), dict(self.namespace))
                could_be_it = value is None or type(value) is type(place.value)
                if could_be_it and not isinstance(written, ast.Name):
                    notes.append((place, copy.deepcopy(value)))


@contextmanager
def _without_pauses(function: Any) -> Iterator[None]:
    """A pause is there for people to read by, and would only use up the run's time."""
    sleep, thread = time.sleep, threading.get_ident()

    def skip(seconds: float) -> None:
        if threading.get_ident() != thread:
            sleep(seconds)

    for binding in bindings_of(function):
        if binding.value is sleep:
            binding.assign(skip)  # It is put back with the rest of the learner's names.
    vars(time)["sleep"] = skip
    try:
        yield
    finally:
        vars(time)["sleep"] = sleep


@contextmanager
def _same_dice() -> Iterator[None]:
    state = random.getstate()
    try:
        yield
    finally:
        random.setstate(state)


def _may_lack_data(finding: Verdict) -> bool:
    return finding.kind in ("error", "runaway", "no_moves")


def _is_slow(finding: Verdict) -> bool:
    return finding.run is not None and finding.run.limit not in (None, "depth", "stack", "input")


def _oldest(memo: Any, count: int | None) -> Any:
    if type(memo) is dict:
        return dict(islice(memo.items(), count))
    return memo[:count] if type(memo) is list else memo


def _attributes(owner: Any) -> dict[str, Any]:
    if inspect.isfunction(owner):
        return vars(owner)
    return fields_of(owner) if classify(type(owner))[0] == "object" else {}


def _value_given_to(name: str, nodes: list[ast.AST]) -> ast.expr | None:
    for node in nodes:
        match node:
            case ast.Assign([target], value) | ast.AnnAssign(target, _, value):
                if last_name(target) == name and not isinstance(target, ast.Subscript):
                    return value
    return None


def _refill(container: Any, contents: Any) -> None:
    container.clear()
    if isinstance(container, list):
        container.extend(contents)
    else:
        container.update(contents)
