"""Says what a line of a function can change, so that the recorder need not look at the rest."""

import dis
import re
import sys
from collections.abc import Container
from functools import lru_cache
from types import CodeType

EVERY_LINE = range(sys.maxsize)
ASSIGNING = re.compile(r"(STORE|DELETE)_FAST|LOAD_FAST_AND_CLEAR")
CHANGING = re.compile(r"^CALL|^(STORE|DELETE)_(ATTR|SUBSCR|SLICE)|^BINARY_OP .+=$")


@lru_cache(256)
def lines_that_assign(code: CodeType) -> Container[int]:
    """The lines that may give a variable a new value. In a closure, any call may."""
    stores = [each for each in dis.get_instructions(code) if ASSIGNING.search(each.opname)]
    lines = {each.positions and each.positions.lineno for each in stores}
    return EVERY_LINE if code.co_cellvars or code.co_freevars or None in lines else lines


@lru_cache(1024)
def names_that_may_change(code: CodeType, line: int) -> set[str]:
    """The names on a line, if it calls something, or stores into or deletes from something."""
    names, may_change = set(), False
    for each in dis.get_instructions(code):
        if each.positions and each.positions.lineno == line:
            names.update(re.findall(r"\w+", each.argrepr))
            may_change |= bool(CHANGING.search(f"{each.opname} {each.argrepr}"))
    return names if may_change else set()
