"""Small wrong changes, made by program, to the solutions that the notebooks show."""

import ast
import re
from typing import NamedTuple

from lessons import NOTEBOOKS, code_of, fails_on_purpose, tasks_of
from samples import define

from hanoi_edu.course.catalogue import EXERCISES

OTHER_OPERATOR = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Add,
    ast.FloorDiv: ast.Mod,
    ast.Mod: ast.FloorDiv,
    ast.And: ast.Or,
    ast.Or: ast.And,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
}


class Solution(NamedTuple):
    exercise: str
    function: str
    source: str
    helpers: str  # the functions and classes that the lesson has defined by then

    def define(self, source):
        """This source, in place of the solution. Also gives the names that it can see."""
        namespace = {}
        define(self.helpers, None, namespace)
        return define(source, self.function, namespace), namespace


def solutions():
    """Those that are one function, which a check by name judges."""
    for notebook in NOTEBOOKS:
        for task in tasks_of(notebook):
            named = re.fullmatch(r'check\("(.*)", (\w+)\)', task.check)
            if named and callable(EXERCISES[named[1]].solution):
                [first, *rest] = ast.parse(task.solution).body
                if isinstance(first, ast.FunctionDef) and first.name == named[2] and not rest:
                    yield Solution(named[1], named[2], task.solution, helpers(notebook, task))


def helpers(notebook, task):
    cells = [cell.source for cell in code_of(notebook) if not fails_on_purpose(cell)]
    nodes = ast.parse("\n".join(cells[: cells.index(task.cell) + 1])).body
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    plain = [node for node in functions if not node.decorator_list]
    return "\n".join(["from dataclasses import dataclass", *map(ast.unparse, classes + plain)])


def mutants(source):
    """The source with one node changed, in each way that we know."""
    for place, node in enumerate(ast.walk(ast.parse(source))):
        for change in changes(node):
            tree = ast.parse(source)
            old = list(ast.walk(tree))[place]
            yield ast.unparse(ast.fix_missing_locations(Replace(old, change).visit(tree)))


def changes(node):
    match node:
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield ast.Constant(value + 1)
        case ast.Return(value) if value:
            yield ast.Expr(value)
            yield ast.Expr(ast.Call(ast.Name("print"), [value], []))
        case ast.Return() | ast.Expr(ast.Call()) | ast.If(orelse=[]):
            yield ast.Pass()
        case ast.Call(function, [*first, one, other], keywords):
            yield ast.Call(function, [*first, other, one], keywords)
        case ast.BinOp(left, operator, right) if type(operator) in OTHER_OPERATOR:
            yield ast.BinOp(left, OTHER_OPERATOR[type(operator)](), right)
            yield left
        case ast.BoolOp(operator, values):
            yield ast.BoolOp(OTHER_OPERATOR[type(operator)](), values)
        case ast.Compare(left, [operator], right) if type(operator) in OTHER_OPERATOR:
            yield ast.Compare(left, [OTHER_OPERATOR[type(operator)]()], right)


class Replace(ast.NodeTransformer):
    def __init__(self, old, new):
        self.old, self.new = old, new

    def visit(self, node):
        return self.new if node is self.old else self.generic_visit(node)
