"""Makes small inputs for an exercise's sweep, smallest first. Join them with itertools.product."""

from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from itertools import combinations, count, product
from typing import Any

Shape = tuple["Shape", ...]  # a node with no value: only its children


def lists(items: Sequence[Any] = (1, 2, 3), longest: int = 4) -> Iterator[list[Any]]:
    """Every list of these items, repeats included."""
    for length in range(longest + 1):
        yield from map(list, product(items, repeat=length))


def words(letters: str = "abc", longest: int = 4) -> Iterator[str]:
    """Every text made of these letters."""
    return map("".join, lists(letters, longest))


def linked_lists(
    node: Callable[[Any, Any], Any], items: Sequence[Any] = (1, 2, 3), longest: int = 4
) -> Iterator[Any]:
    """Every chain of node(value, rest) that holds these items. The empty chain is None."""
    for values in lists(items, longest):
        head = None
        for value in reversed(values):
            head = node(value, head)
        yield head


def binary_trees(
    node: Callable[[Any, Any, Any], Any], most_nodes: int = 5, values: Sequence[Any] | None = None
) -> Iterator[Any]:
    """Every tree of node(value, left, right). The empty tree is None.

    They are search trees of 10, 20, 30 and so on. Given `values`, each node takes each of those.
    """

    def holding(row: Sequence[Any]) -> Iterator[Any]:
        if not row:
            yield None
        for at, value in enumerate(row):
            for left, right in product(holding(row[:at]), holding(row[at + 1 :])):
                yield node(value, left, right)

    for size in range(most_nodes + 1):
        in_order = range(10, 10 * size + 1, 10)
        for row in [in_order] if values is None else product(values, repeat=size):
            yield from holding(row)


def trees(node: Callable[[int, list[Any]], Any], most_nodes: int = 6) -> Iterator[Any]:
    """Every tree of node(number, children). The numbers count from 1, parents first."""

    def build(shape: Shape, numbers: Iterator[int]) -> Any:
        return node(next(numbers), [build(child, numbers) for child in shape])

    for size in range(most_nodes):
        for shape in _rows_of_trees(size):
            yield build(shape, count(1))


def nested_lists(items: Sequence[Any] = (1, 2), most_parts: int = 4) -> Iterator[list[Any]]:
    """Every list that holds up to this many lists and items, at any depth."""

    def fillings(shape: Shape) -> list[list[Any]]:
        choices = [fillings(child) if child else [*items, []] for child in shape]
        return [list(parts) for parts in product(*choices)]

    for size in range(most_parts + 1):
        for shape in _rows_of_trees(size):
            yield from map(deepcopy, fillings(shape))


def graphs(names: Sequence[Any] = "ABC", most_edges: int = 6) -> Iterator[dict[Any, list[Any]]]:
    """Every graph of one-way edges between these names, as a dict of lists of neighbours."""
    possible = [(start, end) for start, end in product(names, repeat=2) if start != end]
    for size in range(most_edges + 1):
        for edges in combinations(possible, size):
            yield {name: [end for start, end in edges if start == name] for name in names}


def _rows_of_trees(size: int) -> Iterator[Shape]:
    """Every row of trees that has this many nodes in all."""
    if size == 0:
        yield ()
    for below_first in range(size):
        for first in _rows_of_trees(below_first):
            for rest in _rows_of_trees(size - 1 - below_first):
                yield (first, *rest)
