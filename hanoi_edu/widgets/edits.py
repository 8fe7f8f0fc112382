"""Notices when the code that a prediction asks about has been edited, so that its answer is old.

A fingerprint stands for a function's code, whatever its comments, docstring and layout. Those of
the course's predictions are in a table, which tools/fingerprint_lessons.py makes from every
edition of the lessons.
"""

import ast
import copy
import json
import re
import zlib
from importlib.resources import files
from types import FunctionType
from typing import Any

from hanoi_edu.tracing import describe
from hanoi_edu.tracing.bindings import bindings_of, plain_function
from hanoi_edu.tracing.source import source_of

TABLE = files("hanoi_edu.course") / "fingerprints.json"
ROOM_FOR_DATA = 2_000  # characters

Known = dict[str, list[str]]  # for each name, the fingerprints for which an answer holds
COURSE: dict[str, Known] = json.loads(TABLE.read_text(encoding="utf-8"))


def fingerprints(prompt: str, functions: list[Any], notebook: dict[str, Any]) -> dict[str, str]:
    """Fingerprint what a prompt names, these functions, and every function that they use.

    `notebook` holds the global names, and so the newest definition of each function.
    """
    names = re.findall(r"\w+", " ".join(prompt.split("`")[1::2]))
    named = {name: notebook[name] for name in names if name in notebook}
    texts = {
        name: describe(value, ROOM_FOR_DATA)
        for name, value in named.items()
        if type(value) in (list, tuple, dict) or type(value).__module__ == "__main__"
    }
    newest = [notebook.get(getattr(each, "__name__", ""), each) for each in functions]
    roots = [*named.values(), *newest]
    for value in [*roots, *(binding.value for binding in bindings_of(*roots))]:
        function = plain_function(value)
        if type(function) is FunctionType and function.__globals__ is notebook:
            texts[function.__qualname__] = _bare_code(function)
    return {name: f"{zlib.crc32(text.encode()):08x}" for name, text in texts.items() if text}


def edited(now: dict[str, str], known: Known) -> list[str]:
    """List the names whose fingerprints are not among those that an answer was written for."""
    return [name for name in now if name in known and now[name] not in known[name]]


def _bare_code(function: FunctionType) -> str:
    """Write a `def` in one standard way, or return "" for a lambda or for unknown source."""
    definition = source_of(function.__code__).definition(function.__code__)
    if not isinstance(definition, ast.FunctionDef):
        return ""
    if ast.get_docstring(definition) is not None:
        definition = copy.copy(definition)
        definition.body = definition.body[1:]
    return ast.unparse(definition).replace('"', "'")  # Versions of Python quote f-strings apart.
