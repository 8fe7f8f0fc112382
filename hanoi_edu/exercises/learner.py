"""Runs the learner's function as if its cell had only just been run.

A *store* is a variable outside the function that the function adds to: a memo, a log or a counter.
It holds whatever earlier runs left there, so a run starts with the value that the cell gave it.
"""

import ast
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from types import CodeType, FunctionType
from typing import Any

from hanoi_edu.exercises.copying import copy_of
from hanoi_edu.exercises.outcome import same_random_numbers
from hanoi_edu.tracing import Limits, refill, untouched
from hanoi_edu.tracing.bindings import Binding, bindings_of, is_learners_function, plain_function
from hanoi_edu.tracing.introspection import classify, fields_of
from hanoi_edu.tracing.source import source_of

USUAL_LIMITS = Limits(depth=250, calls=10_000, steps=100_000, seconds=1.5, megabytes=60)
GROWING = ("append", "appendleft", "extend", "insert", "add", "update", "setdefault")
MAKERS = ("list", "dict", "set", "range", "reversed", "defaultdict", "deque", "Counter")


class Learner:
    """A function to be checked, with the learner's other functions and data that it can reach."""

    def __init__(self, function: Callable[..., Any], limits: Limits | None) -> None:
        self.function, self.limits = function, limits or USUAL_LIMITS
        self._roots = [function, *_fields(function).values()]  # A decorator may be an object.
        self.functions = self._reachable_functions()
        self.namespace: dict[str, Any] = self.functions[0].__globals__ if self.functions else {}
        codes = [each.__code__ for each in self.functions]
        self.nodes = list(dict.fromkeys(n for code in codes for n in source_of(code).nodes(code)))
        changed = _changed_names(self.nodes, codes)
        self.stores = [place for place in self.places() if place.name in changed]
        self.first_values: list[tuple[Binding, Any]] = []
        self.unknown_stores: list[Binding] = []  # full ones whose first value is not in sight
        self.kept: int | None = None  # how many items each of those starts with; None is all
        for store in self.stores:
            is_known = self._note_first_value(store, self._written_for(store, codes))
            if not is_known and _may_hold_answers(store.value):
                self.unknown_stores.append(store)
        for each in self.functions:
            self._note_defaults(each)

    @property
    def name(self) -> str:
        """The name by which the learner calls the function."""
        own = getattr(plain_function(self.function), "__name__", "function")
        names = [name for name, value in self.namespace.items() if value is self.function]
        return own if own in names or not names else min(names, key=lambda name: name[0] == "_")

    @contextmanager
    def afresh(self) -> Iterator[None]:
        """A block in which each store has its first value. Afterwards all is put back."""
        with untouched(*self._roots), same_random_numbers():
            for place, value in self.first_values:
                place.assign(copy_of(value))
            for store in self.unknown_stores if self.kept is not None else ():
                is_dict = isinstance(store.value, dict)
                items = store.value.items() if is_dict else store.value
                refill(store.value, list(islice(items, self.kept)))
            yield

    def places(self) -> list[Binding]:
        """The names outside the function that it can reach, with the fields of their objects."""
        places = bindings_of(*self._roots)
        owners = [getattr(self.function, "__self__", self.function)]
        for owner in owners + [place.value for place in places]:
            for name, value in _fields(owner).items():
                places.append(Binding(name, value, partial(object.__setattr__, owner, name)))
        return places

    def _reachable_functions(self) -> list[FunctionType]:
        """The function itself, then the learner's functions and methods that it names."""
        first = plain_function(self.function)
        if not isinstance(first, FunctionType):
            first = vars(type(first)).get("__call__")
        found = [first] if isinstance(first, FunctionType) else []
        others = [(place.name, plain_function(place.value)) for place in self.places()]
        for caller in found:
            names = _names_in(caller.__code__)
            for name, other in others:
                if name in names and is_learners_function(other) and other not in found:
                    found.append(other)
        return found

    def _written_for(self, store: Binding, codes: list[CodeType]) -> ast.expr | None:
        """What a cell of these functions assigns to a store, unless the cell also adds to it."""
        inside = set(self.nodes)
        for cell in dict.fromkeys(source_of(code).tree for code in codes):
            statements = cell.body
            if store.namespace:  # A global is set outside any function or class.
                statements = [node for node in statements if not hasattr(node, "name")]
            nodes = [node for each in statements for node in ast.walk(each) if node not in inside]
            for node in nodes:
                match node:
                    case ast.Assign([target], value) | ast.AnnAssign(target, _, value):
                        if last_name(target) == store.name:
                            return None if store.name in _changed_names(nodes, []) else value
        return None

    def _note_defaults(self, function: FunctionType) -> None:
        """Treat a default such as `moves=[]` as a store, since it is made only once."""
        if definition := source_of(function.__code__).definition(function.__code__):
            written = [*definition.args.defaults, *filter(None, definition.args.kw_defaults)]
            values = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
            for expression, value in zip(written, values, strict=False):
                if isinstance(value, list | dict | set):
                    self._note_first_value(Binding("", value, partial(refill, value)), expression)

    def _note_first_value(self, place: Binding, written: ast.expr | None) -> bool:
        """Work out a store's first value again, if it is plain data. Say whether it was."""
        if written is None or isinstance(written, ast.Name):
            return False
        calls = [node for node in ast.walk(written) if isinstance(node, ast.Call)]
        if all(last_name(call.func) in MAKERS for call in calls):
            with suppress(Exception):
                value = eval(ast.unparse(written), dict(self.namespace))
                if value is None or type(value) is type(place.value):
                    self.first_values.append((place, copy_of(value)))
                    return True
        return False


def last_name(node: ast.AST) -> str:
    """`memo` for each of memo, self.memo and memo[n]."""
    while isinstance(node, ast.Subscript):
        node = node.value
    return str(getattr(node, "id", None) or getattr(node, "attr", ""))


def _changed_names(nodes: list[Any], codes: list[CodeType]) -> set[str]:
    """The names that these nodes add to or assign, or pass to a parameter that they add to."""
    names = set()
    for node in nodes:
        match node:
            case ast.Global(declared) | ast.Nonlocal(declared):
                names |= set(declared)
            case ast.Subscript(target, _, ast.Store()) | ast.AugAssign(target):
                names.add(last_name(target))
            case ast.Call(ast.Attribute(owner, method)) if method in GROWING:
                names.add(last_name(owner))
    for code in codes:
        parameters = [name for name in code.co_varnames[: code.co_argcount] if name != "self"]
        for node in nodes:
            if isinstance(node, ast.Call) and last_name(node.func) == code.co_name:
                passed = zip(parameters, node.args, strict=False)
                names |= {last_name(value) for name, value in passed if name in names}
    return names


def _may_hold_answers(store: Any) -> bool:
    """Whether it is a container of several values, and so is neither empty nor a blank table."""
    values = store.values() if isinstance(store, dict) else store
    return isinstance(store, dict | list | set) and len(set(map(id, values))) > 1


def _names_in(code: CodeType) -> set[str]:
    """The globals, attributes and closure variables that this code, or code inside it, names."""
    inner = [_names_in(each) for each in code.co_consts if isinstance(each, CodeType)]
    return {*code.co_names, *code.co_freevars}.union(*inner)


def _fields(owner: Any) -> dict[str, Any]:
    if inspect.isfunction(owner):
        return vars(owner)
    return fields_of(owner) if classify(type(owner))[0] == "object" else {}
