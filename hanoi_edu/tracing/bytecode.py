"""Says what a line of a function can change, so that the recorder need not look at the rest."""

import dis
import re
import sys
from collections.abc import Container
from functools import lru_cache
from types import CodeType
from typing import Any

EVERY_LINE = range(sys.maxsize)
ASSIGNING = re.compile(r"(STORE|DELETE)_FAST|LOAD_FAST_AND_CLEAR")
FOLLOWING = re.compile(r"^LOAD_ATTR|^BINARY_SUBSCR|^BINARY_OP \[")
# A method or a global may be a library's function, whose work the recorder does not see.
CHANGING = re.compile(
    r"^LOAD_(ATTR|METHOD|GLOBAL)|^(STORE|DELETE)_(ATTR|SUBSCR|SLICE)|^BINARY_OP .+=$"
)
HARMLESS = {"abs", "enumerate", "isinstance", "len", "max", "min", "range", "zip"}


@lru_cache(256)
def lines_that_assign(code: CodeType) -> Container[Any]:
    """The lines that may give a variable a new value. In a closure, any call may."""
    stores = [each for each in dis.get_instructions(code) if ASSIGNING.search(each.opname)]
    lines = {each.positions and each.positions.lineno for each in stores}
    return EVERY_LINE if code.co_cellvars or code.co_freevars or None in lines else lines


@lru_cache(1024)
def what_may_change(code: CodeType, line: int) -> tuple[set[str], int]:
    """The names on a line that can change an object, and how many references it follows."""
    names, may_change, depth = set(), False, 0
    for each in dis.get_instructions(code):
        if each.positions and each.positions.lineno == line:
            text = f"{each.opname} {each.argrepr}"
            names.update(re.findall(r"\w+", each.argrepr))
            depth += bool(FOLLOWING.search(text))
            may_change |= bool(CHANGING.search(text)) and each.argval not in HARMLESS
    return names if may_change else set(), depth
