"""The values that a Hanoi function may want for its pegs, and for its other parameters."""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import EnumMeta
from functools import partial
from typing import Any

from hanoi_edu.exercises import Learner
from hanoi_edu.towers.moves import LETTERS
from hanoi_edu.tracing import Limits, refill, trace
from hanoi_edu.tracing.introspection import classify, fields_of

Labels = tuple[Any, ...]  # three, from the left
MakePeg = Callable[[Any, list[int]], Any]  # from a label and the disks that start there
MakeExtra = Callable[[int, Labels], Any]  # from the number of disks and the labels

USUAL_LABELS: list[Labels] = [LETTERS, (1, 2, 3), (0, 1, 2), tuple("abc"), tuple("123")]
BRIEF = Limits(steps=200)
TAKING = ("pop", "popleft", "remove")


def tower(disks: int) -> list[int]:
    return list(range(disks, 0, -1))


def label_alone(label: Any, disks: list[int]) -> Any:
    return label


def list_alone(label: Any, disks: list[int]) -> Any:
    return disks


def board(disks: int, labels: Labels) -> Any:
    piles = {label: tower(disks) if label == labels[0] else [] for label in labels}
    return list(piles.values()) if labels == (0, 1, 2) else piles


# A parameter that is neither the count nor a peg may be a log, a counter, a tally or the board.
EXTRAS: list[MakeExtra] = [
    lambda *_: [],
    lambda *_: 0,
    lambda *_: [0],
    board,
    lambda *_: defaultdict(int),
]


def labels_to_try(learner: Learner) -> list[Labels]:
    """The keys of the function's own pegs, the usual names, then any three that its code lists."""
    own = [tuple(piles) for piles in [own_piles(learner)] if piles]
    listed = [place.value for place in learner.places()]
    for node in learner.nodes:
        if isinstance(node, ast.Set | ast.List | ast.Tuple | ast.Dict):
            with suppress(ValueError, TypeError, AttributeError):
                parts: Any = node.keys if isinstance(node, ast.Dict) else node.elts
                listed.append([ast.literal_eval(part) for part in parts])
    trios = [tuple(value) for value in listed if _is_three_labels(value)]
    return list(dict.fromkeys([*own, *USUAL_LABELS, *trios]))


def _is_three_labels(value: Any) -> bool:
    if type(value) not in (list, tuple, dict, EnumMeta) or len(value) != len(LETTERS):
        return False
    are_plain = all(classify(type(label))[0] == "value" for label in value)
    return are_plain and len(set(map(str, value))) == len(LETTERS)


def pegs_to_try(learner: Learner) -> Iterator[MakePeg]:
    """The ways to make a peg that holds its disks."""
    yield list_alone
    yield lambda label, disks: (disks, label)
    yield lambda label, disks: (label, disks)
    for value in list(learner.namespace.values()):
        if isinstance(value, type) and classify(value)[0] == "object" and _is_used(value, learner):
            yield partial(_object_of, value)


def _is_used(kind: type, learner: Learner) -> bool:
    """Whether the function uses a field or a method of this class."""
    used = {getattr(node, "attr", "") for node in learner.nodes}
    set_up = getattr(vars(kind).get("__init__"), "__code__", None)
    return bool(used & {*vars(kind), *(set_up.co_names if set_up else ())})


def _object_of(kind: type, label: Any, disks: list[int]) -> Any:
    """One of the learner's own pegs or stacks. Its disks go into the first list that it has."""
    for args in [(label,), (), (label, [])]:
        peg = trace(kind, *args, limits=BRIEF).result
        lists = [] if peg is None else list(filter(_is_pile, fields_of(peg).values()))
        if lists:
            refill(lists[0], disks)
            return peg
    return label


def own_piles(learner: Learner) -> dict[Any, Any]:
    """Three lists outside the function that it takes things from, by their keys or names."""
    if not any(map(_takes_something, learner.nodes)):
        return {}
    places = {place.name: place.value for place in learner.places()}
    boards = [value for value in places.values() if type(value) in (dict, list, tuple)]
    for holder in [*boards, dict(sorted(places.items()))]:
        pairs = holder.items() if isinstance(holder, dict) else enumerate(holder[:4])
        piles = [(key, pile) for key, pile in pairs if _is_pile(pile)]
        if len(piles) == len(LETTERS):
            return dict(piles)
    return {}


def _takes_something(node: ast.AST) -> bool:
    return isinstance(node, ast.Delete | ast.Slice) or getattr(node, "attr", "") in TAKING


def _is_pile(value: Any) -> bool:
    is_list = classify(type(value))[0] == "list" and hasattr(value, "extend")
    return is_list and all(type(disk) is int for disk in value)
