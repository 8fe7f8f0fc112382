"""Whether two values have the same contents. No `__eq__` of the learner's is run."""

import cmath
from collections.abc import Iterable
from typing import Any

from hanoi_edu.tracing import classify, describe, fields_of

NEARLY_ZERO = 1e-12
DIGITS = 9  # after the point, that must agree with a whole number
Pairs = Iterable[tuple[Any, Any]]


def alike(found: Any, wanted: Any) -> bool:
    """Objects are compared by their fields, and floats within rounding."""
    waiting = [(found, wanted)]  # A loop, since a linked list can be too long to recurse along.
    seen: dict[tuple[int, int], object] = {}
    while waiting:
        one, other = pair = waiting.pop()
        if (id(one), id(other)) not in seen:
            seen[id(one), id(other)] = pair
            parts = _parts_to_compare(one, other)
            if parts is None:
                return False
            waiting += parts
    return True


def alike_in_any_order(found: Any, wanted: Any) -> bool:
    if not isinstance(wanted, list | tuple) or type(found) is not type(wanted):
        return alike(found, wanted)
    if len(found) != len(wanted):
        return False
    unmatched = sorted(wanted, key=describe)  # Sorted, a match is nearly always the first.
    for item in sorted(found, key=describe):
        matches = (place for place, other in enumerate(unmatched) if alike(item, other))
        place = next(matches, None)
        if place is None:
            return False
        del unmatched[place]
    return True


def _parts_to_compare(found: Any, wanted: Any) -> Pairs | None:
    """What must still be alike for these two to be so, or None if they already differ."""
    kind, base = classify(type(wanted))
    found_kind, found_base = classify(type(found))
    if kind != found_kind:
        return None
    if kind == "object":
        same_class = type(found).__name__ == type(wanted).__name__
        return [(fields_of(found), fields_of(wanted))] if same_class else None
    if kind == "dict":
        same_keys = found.keys() == wanted.keys()
        return [(found[key], wanted[key]) for key in wanted] if same_keys else None
    if kind == "set" and found != wanted:  # They may yet differ only by rounding.
        return [] if alike_in_any_order(list(found), list(wanted)) else None
    if kind in ("list", "tuple"):
        same_shape = base is found_base and len(found) == len(wanted)
        return zip(found, wanted, strict=True) if same_shape else None
    return [] if _equal(found, wanted) else None


def _equal(found: Any, wanted: Any) -> bool:
    if {type(found), type(wanted)} in ({bool, int}, {bool, float}):
        return False  # Python takes True for 1, but a count is no answer to a yes-or-no question.
    try:
        if isinstance(wanted, int) and isinstance(found, float):
            return round(found, DIGITS) == wanted  # Exactly, so that a huge float cannot pass.
        if isinstance(wanted, float | complex) and isinstance(found, int | float | complex):
            margin = NEARLY_ZERO if wanted == 0 else 0
            both_nan = cmath.isnan(found) and cmath.isnan(wanted)
            return both_nan or cmath.isclose(found, wanted, abs_tol=margin)
        return bool(found == wanted)
    except (OverflowError, TypeError, ValueError):  # A table, say, has no single truth value.
        return False
