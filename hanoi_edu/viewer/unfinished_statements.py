"""A statement with a hole for the call that it waits for, and blanks for other values."""

import ast
import copy
from types import CodeType
from typing import Any, NamedTuple

from hanoi_edu.tracing.source import Place, source_of

HOLE, BLANK = "□", "\0"
STATEMENTS = (ast.Return, ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr, ast.If, ast.While)
RUN_LATER_OR_OFTEN = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
ALL_PARTS_RUN = (ast.BinOp, ast.UnaryOp, ast.List, ast.Tuple, ast.Set, ast.Dict, ast.Starred)


class Blank(NamedTuple):
    """A name, an item such as `text[0]`, or another call, whose value may be known."""

    node: ast.expr
    written: str
    is_operand: bool


class Template(NamedTuple):
    pieces: list[str]  # the text between the blanks
    blanks: list[Blank]
    hole: ast.Call
    earlier: list[ast.AST]  # the parts on show that were worked out before the call


def template_for(code: CodeType, place: Place) -> Template | None:
    source = source_of(code)
    hole = source.calls.get(place)
    if hole is None:
        return None
    around = source.around(hole)
    statement = next(node for node in around if isinstance(node, ast.stmt))
    path = [hole, *around[: around.index(statement)]]
    is_all_there_is = isinstance(around[0], ast.Expr)
    if is_all_there_is or not isinstance(statement, STATEMENTS):
        return None
    expression = statement.test if isinstance(statement, ast.If | ast.While) else statement.value
    is_unclear = any(isinstance(node, RUN_LATER_OR_OFTEN) for node in path)
    if expression is not path[-1] or is_unclear or expression is None:
        return None
    if any(isinstance(node, ast.NamedExpr | ast.JoinedStr) for node in ast.walk(expression)):
        return None
    cutter = Cutter(hole, path)
    text = _opening(statement) + ast.unparse(cutter.cut(expression))
    pieces = text.split(BLANK)  # A blank's number stands between two marks.
    blanks = [cutter.blanks[int(number)] for number in pieces[1::2]]
    if isinstance(statement, ast.AugAssign):
        cutter.earlier.append(statement.target)
    return Template(pieces[::2], blanks, hole, cutter.earlier)


def _opening(statement: ast.stmt) -> str:
    """The words before the expression, such as `return ` or `total += `."""
    if isinstance(statement, ast.If | ast.While):
        return "if " if isinstance(statement, ast.If) else "while "
    shell = copy.copy(statement)
    vars(shell)["value"] = ast.Name(BLANK)
    return ast.unparse(shell).removesuffix(BLANK)


class Cutter:
    """Copies an expression, with blanks for the parts that are sure to be worked out."""

    def __init__(self, hole: ast.Call, path: list[ast.AST]) -> None:
        self.hole, self.path = hole, path
        self.blanks: list[Blank] = []
        self.earlier: list[ast.AST] = []

    def cut(self, node: ast.AST, is_operand: bool = False) -> ast.AST:
        if node is self.hole:
            return self._blank(Blank(self.hole, HOLE, is_operand))
        if node in self.path:
            return self._on_the_path(node, is_operand)
        if isinstance(node, ALL_PARTS_RUN):
            return self._with_parts_cut(node)
        if not any(blank.node is self.hole for blank in self.blanks):
            self.earlier.append(node)
        if isinstance(node, ast.Name | ast.Subscript | ast.Call):
            return self._blank(Blank(node, ast.unparse(node), is_operand))
        return node

    def _on_the_path(self, node: ast.AST, is_operand: bool) -> ast.AST:
        """Copy a part that holds the hole, without the choices and tests that are already past."""
        inner = self.path[self.path.index(node) - 1]
        if isinstance(node, ast.IfExp) and inner is not node.test:
            return self.cut(inner, is_operand)
        if isinstance(node, ast.BoolOp):
            values: list[Any] = node.values
            later = values[values.index(inner) + 1 :]
            left: list[Any] = [self.cut(inner, is_operand and not later), *later]
            return ast.BoolOp(node.op, left) if later else self.cut(inner, is_operand)
        return self._with_parts_cut(node)

    def _with_parts_cut(self, node: ast.AST) -> ast.AST:
        clone = copy.copy(node)
        is_operand = isinstance(node, ast.BinOp | ast.UnaryOp | ast.Attribute | ast.Subscript)
        for field, part in ast.iter_fields(node):
            if isinstance(part, list):
                parts = [self.cut(each) if isinstance(each, ast.AST) else each for each in part]
                setattr(clone, field, parts)
            elif isinstance(part, ast.AST) and (field != "func" or part in self.path):
                setattr(clone, field, self.cut(part, is_operand))
        return clone

    def _blank(self, blank: Blank) -> ast.Name:
        self.blanks.append(blank)
        return ast.Name(f"{BLANK}{len(self.blanks) - 1}{BLANK}")
