"""Reads the source code of a function: its definition, its tests and its calls."""

import ast
import dis
import inspect
import linecache
import sys
import tokenize
from collections.abc import Callable
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

Place = tuple[int | None, int | None, int | None, int | None]  # lines and columns, as code has them
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)


class Test(NamedTuple):
    """The condition of an `if` or `while`."""

    text: str
    body: range  # the lines that run when it is true
    is_guarded: bool  # Inside `try` or `with`, the body may also be skipped by an error.


class Source:
    """One cell or file. If its text cannot be found or read, it has no nodes."""

    def __init__(self, text: str) -> None:
        try:
            self.tree = ast.parse(text)
        except (SyntaxError, ValueError):
            self.tree = ast.parse("")
        self.parents = {
            child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)
        }
        self.calls = {place_of(node): node for node in self.parents if isinstance(node, ast.Call)}
        self.tests: dict[int, Test] = {}
        for node in self.parents:
            if isinstance(node, ast.If | ast.While):
                self._note_test(node, text)

    def _note_test(self, node: ast.If | ast.While, text: str) -> None:
        body = range(node.body[0].lineno, (node.body[-1].end_lineno or 0) + 1)
        if node.lineno == node.test.end_lineno and node.lineno not in body:
            is_guarded = any(isinstance(outer, ast.Try | ast.With) for outer in self.around(node))
            written = ast.get_source_segment(text, node.test) or ""
            self.tests[node.lineno] = Test(written, body, is_guarded)

    def around(self, node: ast.AST) -> list[ast.AST]:
        """The nodes that hold this one, innermost first."""
        outer = []
        while node in self.parents:
            node = self.parents[node]
            outer.append(node)
        return outer

    def definition(self, code: CodeType) -> Any:
        """The `def` or `lambda` that made this code, or None if it cannot be told."""
        found = []
        for node in self.parents:
            if isinstance(node, DEFINITIONS) and getattr(node, "name", "<lambda>") == code.co_name:
                first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
                if first == code.co_firstlineno:
                    found.append(node)
        return found[0] if len(found) == 1 else None

    def nodes(self, code: CodeType) -> list[Any]:
        """Every node in the body of this code's function, those of inner functions too."""
        body = getattr(self.definition(code), "body", [])
        statements = body if isinstance(body, list) else [body]
        return [node for statement in statements for node in ast.walk(statement)]


def source_of(code: CodeType) -> Source:
    """The cell or file in which this code was written."""
    return _parsed("".join(linecache.getlines(code.co_filename)))


@lru_cache(32)
def _parsed(text: str) -> Source:
    return Source(text)


def source_line(code: CodeType, line: int) -> str:
    return linecache.getline(code.co_filename, line).rstrip().expandtabs(4)


def source_lines(code: CodeType) -> range:
    """The numbers of a function's lines; none when its source cannot be found."""
    first = code.co_firstlineno
    try:
        lines = inspect.getblock(linecache.getlines(code.co_filename)[first - 1 :])
    except (SyntaxError, tokenize.TokenError):
        return range(0)
    return range(first, first + len(lines))


def signature_of(function: Callable[..., Any]) -> inspect.Signature:
    """Like inspect.signature, but an annotation that names nothing is no error."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return inspect.signature(function, annotation_format=Format.FORWARDREF)
    return inspect.signature(function)


def place_of(node: ast.expr) -> Place:
    return node.lineno, node.end_lineno, node.col_offset, node.end_col_offset


def place_of_instruction(code: CodeType, offset: int) -> Place:
    return list(code.co_positions())[offset // 2]  # An instruction takes two bytes.


def assigned_by_inner_functions(code: CodeType) -> set[str]:
    """The variables that an inner function assigns, and so may change while their call waits."""
    names: set[str] = set()
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            stores = (step for step in dis.get_instructions(inner) if step.opname == "STORE_DEREF")
            names |= {step.argval for step in stores} | assigned_by_inner_functions(inner)
    return names
