"""Facts read off the source of the learner's functions."""

import ast
import linecache
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from types import CodeType, FunctionType
from typing import Any

from hanoi_edu.tracing import bindings_of, is_learners_code, plain_function

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
CHOICES = (ast.If, ast.IfExp, ast.BoolOp, ast.While, ast.For, ast.Match, ast.Try)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
GROWING = ("append", "appendleft", "extend", "insert", "add", "update", "setdefault")
SHRINKING = ("pop", "popleft", "remove", "discard", "clear")


class Syntax:
    """One function. If its source cannot be found, it has no nodes, and so no fact holds of it."""

    def __init__(self, code: CodeType) -> None:
        self.name = code.co_name
        self.cell = parse("".join(linecache.getlines(code.co_filename)))
        self.definition = _definition(self.cell, code)
        self.body: list[Any] = []
        if isinstance(self.definition, ast.Lambda):
            self.body = [self.definition.body]
            for node in self.cell.body:  # As in `f = lambda n: ...`, it may have a name after all.
                if isinstance(node, ast.Assign) and node.value is self.definition:
                    self.name = last_name(node.targets[0])
        elif self.definition:
            self.body = self.definition.body
        self.nodes = list(own_nodes(self.body))

    @property
    def parameters(self) -> list[str]:
        return [each.arg for each in self.definition.args.args] if self.definition else []

    def calls_to(self, *names: str) -> list[ast.Call]:
        calls = [node for node in self.nodes if isinstance(node, ast.Call)]
        return [call for call in calls if last_name(call.func) in names]

    @property
    def self_calls(self) -> list[ast.Call]:
        return self.calls_to(self.name)

    @property
    def test_lines(self) -> list[int]:
        """The lines that can choose whether something happens."""
        choices = [node for node in self.nodes if isinstance(node, CHOICES + COMPREHENSIONS)]
        return sorted(node.lineno for node in choices)

    def first_test_of(self, *names: str) -> int | None:
        """The first line with an `if` that looks at one of these variables."""
        for node in self.nodes:
            if isinstance(node, ast.If | ast.IfExp):
                if any(last_name(part) in names for part in ast.walk(node.test)):
                    return node.lineno
        return None

    def comparisons(self, name: str) -> Iterator[tuple[ast.Compare, int]]:
        """Each test of this variable against a whole number, with that number."""
        for node in self.nodes:
            match node:
                case ast.Compare(ast.Name(id=left), _, [ast.Constant(value=int(number))]):
                    if left == name:
                        yield node, number

    def slices(self, name: str) -> bool:
        cuts = [node for node in self.nodes if isinstance(getattr(node, "slice", None), ast.Slice)]
        return name in map(last_name, cuts)

    def sites(self, name: str, line: int) -> list[ast.Call]:
        """The calls to this name that are written on this line."""
        calls = self.calls_to(name)
        return [call for call in calls if call.lineno <= line <= (call.end_lineno or line)]

    def dropped_in(self, call: ast.Call) -> ast.stmt | None:
        """The statement that works out this call and lets nothing use its value, if one does."""
        for node in self.nodes:
            match node:
                case ast.Expr(value) if _is_only_worked_out(value, call):
                    return node
                case ast.If(test, [ast.Pass()], []) if call in ast.walk(test):
                    return node
                case ast.Assign([ast.Name(id=name)], value) if _is_only_worked_out(value, call):
                    return None if self._reads(name) else node
        return None

    def _reads(self, name: str) -> bool:
        """Or may do: a variable from outside can be read anywhere."""
        for node in ast.walk(self.definition):
            match node:
                case ast.Name(used, ast.Load()) | ast.AugAssign(ast.Name(used)) if used == name:
                    return True
                case ast.Global(names) | ast.Nonlocal(names) if name in names:
                    return True
        return False

    @property
    def division(self) -> int | None:
        """The first line that divides with `/`."""
        lines = [node.lineno for node in self.nodes if isinstance(getattr(node, "op", 0), ast.Div)]
        return min(lines, default=None)

    def hides_lines(self, line: int) -> bool:
        """Whether this line is a `return` with more lines straight after it."""
        pairs = [pair for block in self._blocks() for pair in pairwise(block)]
        returns = [one for one, after in pairs if not _is_dots(after)]
        return any(isinstance(one, ast.Return) and one.lineno == line for one in returns)

    @property
    def does_nothing(self) -> bool:
        return bool(self.body) and all(map(_does_nothing, self.body))

    @property
    def gap(self) -> int | None:
        """The first line with three dots to fill in. Dots left beside finished code are no gap."""
        left_over = []
        is_finished = self.self_calls and self.test_lines
        for block in self._blocks():
            if is_finished and block[0] in self.body and _is_dots(block[0]):
                left_over.append(block[0].value)
            left_over += [
                after.value
                for one, after in pairwise(block)
                if isinstance(one, ast.Return) and _is_dots(after)
            ]
        hints = [node.annotation for node in self.nodes if isinstance(node, ast.AnnAssign)]
        left_over += own_nodes(hints)
        dots = [node for node in self.nodes if isinstance(node, ast.Constant) and node.value is ...]
        return min((node.lineno for node in dots if node not in left_over), default=None)

    def _blocks(self) -> Iterator[list[Any]]:
        """Each run of statements that are indented together, without docstrings."""
        for node in [self.definition, *self.nodes]:
            for part in ("body", "orelse"):
                block = getattr(node, part, None)
                if isinstance(block, list):
                    if code := [statement for statement in block if not _is_text(statement)]:
                        yield code


def sources_of(function: Any) -> list[Syntax]:
    """Those of this function, of the functions inside it, and of the learner's that they name."""
    waiting = [function.__code__ for function in functions_of(function)]
    sources = []
    for code in waiting:
        if code.co_name.isidentifier() or code.co_name == "<lambda>":
            sources.append(Syntax(code))
        waiting += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
    return sources


def functions_of(function: Any) -> list[FunctionType]:
    """This function, then the learner's functions and methods that it can reach by name."""
    first = plain_function(function)
    if not isinstance(first, FunctionType):
        first = vars(type(first)).get("__call__")
    others = [(each.name, plain_function(each.value)) for each in bindings_of(function)]
    found = [first] if isinstance(first, FunctionType) else []
    for caller in found:
        for name, other in others:
            is_own = isinstance(other, FunctionType) and is_learners_code(other.__code__)
            if is_own and other not in found and name in names_in(caller.__code__):
                found.append(other)
    return found


def names_in(code: CodeType) -> set[str]:
    """The globals, attributes and closure variables that this code, or code inside it, names."""
    names = {*code.co_names, *code.co_freevars}
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            names |= names_in(inner)
    return names


@lru_cache(64)
def parse(text: str) -> ast.Module:
    with suppress(SyntaxError, ValueError):
        return ast.parse(text)
    return ast.Module([], [])


def own_nodes(body: list[Any]) -> Iterator[Any]:
    """The nodes of these statements in the order written, leaving out functions inside them."""
    for node in body:
        if not isinstance(node, DEFINITIONS):
            yield node
            yield from own_nodes(list(ast.iter_child_nodes(node)))


def last_name(node: ast.AST) -> str:
    """`memo` for each of memo, self.memo and memo[n]."""
    while isinstance(node, ast.Subscript):
        node = node.value
    return str(getattr(node, "id", None) or getattr(node, "attr", ""))


def grown_names(nodes: list[Any]) -> dict[str, int]:
    """The names whose values these nodes add to, each with a line that does so."""
    grown = {}
    for node in nodes:
        match node:
            case ast.Subscript(ctx=ast.Store()):
                grown[last_name(node)] = node.lineno
            case ast.AugAssign(target):
                grown[last_name(target)] = node.lineno
            case ast.Assign([target], ast.BinOp(left)) if last_name(target) == last_name(left):
                grown[last_name(target)] = node.lineno
            case ast.Call(ast.Attribute(owner, method)) if method in GROWING:
                grown[last_name(owner)] = node.lineno
    return grown


def _definition(cell: ast.Module, code: CodeType) -> Any:
    found = []
    for node in ast.walk(cell):
        if isinstance(node, DEFINITIONS) and getattr(node, "name", "<lambda>") == code.co_name:
            first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
            if first == code.co_firstlineno:
                found.append(node)
    return found[0] if len(found) == 1 else None


def _is_only_worked_out(value: ast.AST, call: ast.Call) -> bool:
    """The call is this value, or a term in it, as in `n * f(n - 1)`."""
    if isinstance(value, ast.BinOp | ast.UnaryOp | ast.Compare | ast.List | ast.Tuple):
        return any(_is_only_worked_out(part, call) for part in ast.iter_child_nodes(value))
    return value is call


def _is_dots(statement: Any) -> bool:
    return isinstance(statement, ast.Expr) and getattr(statement.value, "value", None) is ...


def _is_text(statement: Any) -> bool:
    return isinstance(statement, ast.Expr) and type(getattr(statement.value, "value", None)) is str


def _does_nothing(statement: Any) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant()) | ast.Return(None):
            return True
    return False
