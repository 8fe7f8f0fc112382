"""What a waiting call has left to do, such as `return 4 * □`. No expression is ever run."""

import ast
import inspect
from functools import lru_cache

from hanoi_edu.tracing import Call, Snapshot, Trace, Variables
from hanoi_edu.tracing.source import (
    Place,
    assigned_by_inner_functions,
    place_of,
    place_of_instruction,
    source_of,
)
from hanoi_edu.viewer.outline import Outline
from hanoi_edu.viewer.unfinished_statements import Blank, Template, template_for

LONGEST_VALUE = 24
PAUSES = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR


class Pending:
    def __init__(self, run: Trace, outline: Outline) -> None:
        self.run, self.calls = run, outline.calls
        self.templates: dict[tuple[int, int], Template | None] = {}
        self.places: dict[tuple[int, int], Place] = {}
        self.reassigned: dict[int, set[str]] = {}
        self.previous: dict[int, int] = {}  # the call that its caller made before this one
        latest: dict[int | None, int] = {}
        for index in sorted(range(len(self.calls)), key=lambda at: self.calls[at].first_step):
            if self.calls[index].parent in latest:
                self.previous[index] = latest[self.calls[index].parent]
            latest[self.calls[index].parent] = index

    def steady(self, variables: Variables, inner: int) -> Variables:
        """Those of a waiting call's variables that stay as they are until the call it made ends."""
        call = self.calls[inner]
        code = self.calls[call.parent or 0].code
        if id(code) not in self.reassigned:
            self.reassigned[id(code)] = assigned_by_inner_functions(code)
        afterwards = dict(self._variables_after(call))
        return tuple(
            (name, value)
            for name, value in variables
            if name not in self.reassigned[id(code)] and value.stays_like(afterwards.get(name))
        )

    def text(self, variables: Variables, inner: int, is_back: bool = False) -> str | None:
        """The caller's statement while it waits for this call, or once that is back."""
        call = self.calls[inner]
        template = self._template(call)
        if template is None:
            return None
        known = dict(self.steady(variables, inner))
        text, unfilled = template.pieces[0], set(template.earlier)
        for blank, piece in zip(template.blanks, template.pieces[1:], strict=True):
            if blank.node is template.hole:
                value = call.returned if is_back else None
            else:
                value = self._value(blank.node, known, inner)
            text += _filled(blank, value) + piece
            if _can_be_shown(value):
                unfilled.discard(blank.node)
        if unfilled and not self._would_be_the_same_now(unfilled, variables, inner):
            return None
        return text

    def as_written(self, call: Call) -> list[ast.expr]:
        """A call's arguments in its caller's code, if each parameter but `self` has one."""
        node = source_of(self.calls[call.parent or 0].code).calls.get(self._place(call))
        if node is None or node.keywords or not _is_a_call_of(node, call):
            return []
        is_a_method = isinstance(node.func, ast.Attribute)
        return node.args if len(node.args) + is_a_method == len(call.args) else []

    def _would_be_the_same_now(self, parts: set[ast.AST], variables: Variables, inner: int) -> bool:
        """Whether code that has already run would give the same again, unlike `items.pop()`."""
        call, steps = self.calls[inner], self.run.steps
        before = {*variables, *steps[call.first_step].shared}
        after = {*self.steady(variables, inner), *steps[call.last_step or -1].shared}
        changed = {name for name, _ in before - after}
        changeable = {name for name, value in before if not value.frozen}
        return not any(_names_in(it) & changed or _names_called(it) & changeable for it in parts)

    def _variables_after(self, inner: Call) -> Variables:
        """The caller's variables once this call is back. An unchanged value keeps its snapshot."""
        if inner.last_step is not None:
            for step in self.run.steps[inner.last_step + 1 : inner.last_step + 2]:
                if step.call == inner.parent:
                    return step.variables
        return ()

    def _template(self, call: Call) -> Template | None:
        if call.parent is None or call.code.co_flags & PAUSES:
            return None
        code = self.calls[call.parent].code
        if (id(code), call.site) not in self.templates:
            self.templates[id(code), call.site] = template_for(code, self._place(call))
        template = self.templates[id(code), call.site]
        return template if template and _is_a_call_of(template.hole, call) else None

    def _place(self, call: Call) -> Place:
        code = self.calls[call.parent or 0].code
        if (id(code), call.site) not in self.places:
            self.places[id(code), call.site] = place_of_instruction(code, call.site)
        return self.places[id(code), call.site]

    def _value(self, node: ast.expr, known: dict[str, Snapshot], inner: int) -> Snapshot | None:
        if isinstance(node, ast.Call):
            return self._earlier_result(node, inner)
        if isinstance(node, ast.Name):
            value = known.get(node.id)
            return value if value and value.frozen and value.kind != "opaque" else None
        if isinstance(node, ast.Subscript) and isinstance(node.value, ast.Name):
            sequence = known.get(node.value.id)
            if sequence and (sequence.frozen or self._is_as_given(sequence, inner)):
                return _item(sequence, node.slice, known)
        return None

    def _is_as_given(self, value: Snapshot, inner: int) -> bool:
        """Whether the caller got this value, and it never changes while the caller lasts."""
        caller = self.calls[self.calls[inner].parent or 0]
        return caller.last_step is not None and value in caller.given and value in caller.after

    def _earlier_result(self, node: ast.Call, inner: int) -> Snapshot | None:
        waited, index = self.calls[inner], inner
        while index in self.previous:
            later, index = self.calls[index], self.previous[index]
            call = self.calls[index]
            if call.site >= later.site:  # It belongs to an earlier turn of a loop.
                return None
            if self._place(call) == place_of(node) and _is_a_call_of(node, call):
                last = self.run.steps[waited.last_step or -1]
                value = call.returned if _can_be_shown(call.returned) else None
                return value if value and value.is_unchanged_until(last.time) else None
        return None


def _is_a_call_of(node: ast.Call, call: Call) -> bool:
    """Whether this code made the call itself, unlike `sum(map(size, trees))`."""
    name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
    return name == call.name


def _item(sequence: Snapshot, index: ast.expr, known: dict[str, Snapshot]) -> Snapshot | None:
    place = index.value if isinstance(index, ast.Constant) else None
    if isinstance(index, ast.Name) and index.id in known:
        place = known[index.id].value
    if type(place) is not int or place < 0:
        return None
    if sequence.made_by is str and place < len(sequence.value):
        return Snapshot("value", str, 0, sequence.value[place])
    if sequence.made_by in (list, tuple) and place < len(sequence.items):
        return sequence.items[place]
    return None


@lru_cache(256)
def _names_in(part: ast.AST) -> set[str]:
    """The names in an expression, such as `items` and `Tree.count`."""
    nodes = ast.walk(part)
    return {ast.unparse(node) for node in nodes if isinstance(node, ast.Name | ast.Attribute)}


@lru_cache(256)
def _names_called(part: ast.AST) -> set[str]:
    """The names in the functions that an expression calls, such as `items` in `items.pop()`."""
    calls = [node for node in ast.walk(part) if isinstance(node, ast.Call)]
    return {name for call in calls for name in _names_in(call.func)}


def _can_be_shown(value: Snapshot | None) -> bool:
    return value is not None and value.whole and len(value.text) <= LONGEST_VALUE


def _filled(blank: Blank, value: Snapshot | None) -> str:
    if value is None or not _can_be_shown(value):
        return blank.written
    is_compound = value.text.startswith(("-", "about"))
    return f"({value.text})" if is_compound and blank.is_operand else value.text
