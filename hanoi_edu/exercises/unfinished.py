"""Recognises an answer that is still to be written."""

import ast
from itertools import pairwise
from types import FunctionType
from typing import Any

from hanoi_edu.exercises.learner import Learner, last_name
from hanoi_edu.exercises.verdict import Verdict
from hanoi_edu.tracing.source import source_of

WRITE_IT = "Write your answer in place of the three dots, then run the cell again."


def not_written(advice: str = WRITE_IT) -> Verdict:
    return Verdict("unsolved", advice, waiting=True, untouched=True)


def is_empty(function: FunctionType) -> bool:
    """Whether a function's source is known, and does nothing."""
    definition = source_of(function.__code__).definition(function.__code__)
    return definition is not None and all(map(_does_nothing, _statements(definition)))


def unfinished(learner: Learner) -> Verdict | None:
    """The verdict on a function that is empty, or that still has a gap to fill in."""
    for function in learner.functions:
        source = source_of(function.__code__)
        gaps = [node for node in source.nodes(function.__code__) if _is_gap(node, source.parents)]
        if gaps and is_empty(function) and isinstance(gaps[0], ast.Constant):
            return not_written()
        if is_empty(function) and function is learner.functions[0]:
            return not_written("This function does nothing yet. Write it, then run the cell again.")
        if gaps:
            what = "three dots" if isinstance(gaps[0], ast.Constant) else "`NotImplementedError`"
            where = f"Line {gaps[0].lineno} still has {what}."
            return not_written(f"{where} Write your code there, then run the cell again.")
    return None


def _is_gap(node: Any, parents: dict[ast.AST, Any]) -> bool:
    """Whether this stands for missing code. Dots that are left beside finished code do not."""
    if isinstance(node, ast.Raise) and isinstance(parents[node], ast.FunctionDef):
        return "NotImplementedError" in map(last_name, ast.walk(node))
    if not isinstance(node, ast.Constant) or node.value is not ...:
        return False
    statement = parents[node]
    holder = parents[statement]
    if not isinstance(statement, ast.Expr):
        return not isinstance(holder, ast.Subscript)  # as in tuple[int, ...]
    if isinstance(holder, ast.FunctionDef) and statement is _statements(holder)[0]:
        return all(map(_does_nothing, _statements(holder)))
    block = holder.body if statement in holder.body else getattr(holder, "orelse", [])
    return not any(isinstance(one, ast.Return) and it is statement for one, it in pairwise(block))


def _statements(holder: Any) -> list[Any]:
    """The body of a function, without any docstring."""
    body = holder.body if isinstance(holder.body, list) else [holder.body]
    has_docstring = isinstance(holder, ast.FunctionDef) and ast.get_docstring(holder)
    return body[1:] if has_docstring else body


def _does_nothing(statement: Any) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant()) | ast.Return(None):
            return True
    return False
