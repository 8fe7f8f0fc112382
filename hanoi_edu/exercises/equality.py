"""Whether two values have the same contents. No `__eq__` of the learner's is run."""

import cmath
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from hanoi_edu.exercises.copying import objects_in
from hanoi_edu.tracing import describe
from hanoi_edu.tracing.introspection import classify, fields_of

NEARLY_ZERO = 1e-12
DIGITS = 9  # after the point, that must agree with a whole number
Pairs = Iterable[tuple[Any, Any]]
Plain = Callable[[Any], Any]  # gives a part in a standard form


def alike(found: Any, wanted: Any, plain: Plain = lambda part: part) -> bool:
    """Compare objects by their fields, and floats within rounding. Each part goes through `plain`.

    Parts that have been paired form a group and are not compared again, so cycles end.
    """
    pairs = [(found, wanted)]  # It keeps each part alive, and so its id stays its own.
    joined: dict[int, int] = {}
    for one, other in pairs:
        if one is other:
            continue
        if classify(type(other))[0] != "value":
            groups = _group(id(one), joined), _group(id(other), joined)
            if groups[0] == groups[1]:
                continue
            joined[groups[0]] = groups[1]
        parts = _parts_to_compare(plain(one), plain(other))
        if parts is None:
            return False
        pairs += parts
    return True


def alike_in_any_order(found: Any, wanted: Any, plain: Plain = lambda part: part) -> bool:
    """Like `alike`, but the items of a list or tuple may come in any order."""
    if alike(found, wanted, plain):
        return True
    found, wanted = plain(found), plain(wanted)
    if not isinstance(wanted, list | tuple) or type(found) is not type(wanted):
        return False
    return len(found) == len(wanted) and unmatched(found, wanted, plain) is None


def as_a_list(part: Any) -> Any:
    """A tuple as a list, for when the kind of brackets does not count."""
    return list(part) if isinstance(part, tuple) else part


def unmatched(items: Sequence[Any], others: Sequence[Any], plain: Plain = as_a_list) -> int | None:
    """The place of an item that has no partner of its own among the others, if there is one."""
    free = sorted(others, key=describe)  # Sorted, a partner is nearly always the first.
    for place, item in sorted(enumerate(items), key=lambda pair: describe(pair[1])):
        partner = next((at for at, other in enumerate(free) if alike(item, other, plain)), None)
        if partner is None:
            return place
        del free[partner]
    return None


def _group(member: int, joined: dict[int, int]) -> int:
    while member in joined:
        joined[member] = joined.get(joined[member], joined[member])  # The next search is shorter.
        member = joined[member]
    return member


def _parts_to_compare(found: Any, wanted: Any) -> Pairs | None:
    """What must still be alike for these two to be so, or None if they already differ."""
    kind, base = classify(type(wanted))
    found_kind, found_base = classify(type(found))
    if kind != found_kind:
        return None
    if kind in ("value", "opaque"):
        return [] if _equal(found, wanted) else None
    if kind == "object":
        ours, theirs = fields_of(found), fields_of(wanted)
        same_class = type(found).__name__ == type(wanted).__name__ and ours.keys() == theirs.keys()
        return [(ours[name], theirs[name]) for name in theirs] if same_class else None
    if len(found) != len(wanted):
        return None
    if kind in ("list", "tuple"):
        return zip(found, wanted, strict=True) if base is found_base else None
    if not objects_in([*found, *wanted]) and set(found) == set(wanted):
        return [(found[key], wanted[key]) for key in wanted] if kind == "dict" else []
    if kind == "dict":
        found, wanted = found.items(), wanted.items()
    return zip(sorted(found, key=describe), sorted(wanted, key=describe), strict=True)


def _equal(found: Any, wanted: Any) -> bool:
    """Compare two values that have no parts."""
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
