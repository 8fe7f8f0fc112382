"""Finds the nodes among a run's objects, and says what each one holds at any time."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from types import NoneType
from typing import Any, NamedTuple

from hanoi_edu.tracing import Call, History, Snapshot, Trace

BACK = {"prev", "previous", "before", "back", "parent"}  # These get a cell on the other side.
USUAL_LINKS = {"next", "left", "right", "children", "rest", "tail"}
MOST_CELLS = 8  # for a list in which each None is drawn


class Cell(NamedTuple):
    """A part of a box that can hold a reference. With no text and no target, it holds None."""

    field: Hashable  # None for the items of a list or dict that is itself the node
    place: Hashable  # the index or key, if the field holds a list or dict of nodes
    text: str = ""
    target: int | None = None  # the identity of a node


class Face(NamedTuple):
    """What a node's box shows at one time: its plain values, and its cells."""

    text: str
    cells: dict[Hashable, Cell]  # by field and place


class Nodes(dict[int, History]):
    """The objects to be drawn as boxes, by identity, in the order in which the run met them."""

    def __init__(self, run: Trace, calls: list[Call]) -> None:
        self.objects = {each.identity: each for each in run.objects if each.states}
        walked = list(_walked_into(calls, run.calls, self.objects))
        self.types = {each.made_by for each in walked} | _recursive_classes(run.objects)
        found = walked + [each for each in self.objects.values() if self._is_a_known_node(each)]
        seen = set(found)
        for node in found:
            for other in _leads_to(node):
                if other not in seen and (other.made_by in self.types or other.kind == "object"):
                    seen.add(other)
                    found.append(other)
        self.update((key, each) for key, each in self.objects.items() if each in seen)
        last = [node.at(run.end_time) for node in self.values()]
        self.records = _types_with_fields([node for node in last if node.size or node.value])
        self.records |= {node.made_by for node in last if node.has_fields}
        self.links = self._link_fields()

    def _is_a_known_node(self, thing: History) -> bool:
        if thing.has_fields:
            return thing.made_by in self.types
        if thing.kind != "dict":
            return False
        inner = [other for other in _leads_to(thing) if other.kind == "dict"]
        is_a_node = bool(_names(thing)) and _names(thing) in map(_names, inner)
        self.types |= {thing.made_by} if is_a_node else set()
        return is_a_node

    def _link_fields(self) -> dict[type, set[Hashable]]:
        """For each kind of node, the fields that ever lead to a node, or never hold anything."""
        links: dict[type, set[Hashable]] = defaultdict(set)
        filled: dict[type, set[Hashable]] = defaultdict(set)
        empty: dict[type, set[Hashable]] = defaultdict(set)
        for node in self.values():
            for state in node.states if node.made_by in self.records else ():
                for name, value in fields_in(node.at(state.time)).items():
                    held = self.objects.get(value.identity)
                    if held and (held.identity in self or self._holds_nodes(held)):
                        links[node.made_by].add(name)
                    is_empty = value.made_by is NoneType or (name in USUAL_LINKS and held)
                    (empty if is_empty else filled)[node.made_by].add(name)
        return {kind: links[kind] | (empty[kind] - filled[kind]) for kind in self.records}

    def _holds_nodes(self, thing: History) -> bool:
        return any(link.identity in self for state in thing.states for link in state.links)

    def key(self) -> str:
        """Say what the boxes are, as in "Node: value, next", with fields in the order drawn."""
        keys = []
        for kind, node in {node.made_by: node for node in self.values()}.items():
            names, links = list(fields_in(node.at(node.states[-1].time))), self.links.get(kind, ())
            names.sort(key=lambda name: (name not in BACK, name in links, name == "right"))
            if kind not in self.records or kind is tuple:
                keys.append(f"{kind.__name__}s")
            elif links:
                keys.append(f"{kind.__name__}: {', '.join(names)}")
        return "; ".join(keys)

    def faces(self, node: History) -> dict[int, Face]:
        """What a node shows, by the times at which it, or a plain container in it, changes."""
        parts, seen = [node], {node}
        for part in parts:
            inner = {link for state in part.states for link in state.links} - seen
            seen |= inner
            parts += [link for link in inner if link.identity not in self]
        born = node.states[0].time
        times = {max(born, state.time) for part in parts for state in part.states}
        return {time: self.face(node.at(time)) for time in sorted(times)}

    def face(self, node: Snapshot) -> Face:
        plain, cells = [], []
        if node.made_by not in self.records:
            cells = list(self._cells_of(None, node))
        for name, value in fields_in(node).items() if node.made_by in self.records else ():
            if name not in self.links[node.made_by]:
                plain.append(_plain(value))
            elif value.identity in self or not _is_a_holder(value, node):
                cells.append(self._cell(name, None, value))
            else:
                cells += self._cells_of(name, value)
        is_being_made = not node.size and self.links.get(node.made_by)
        if not plain and not is_being_made and (node.has_fields or not cells):
            plain = [node.made_by.__name__ if node.has_fields else node.text]
        cells.sort(key=lambda cell: cell.field == "right")
        return Face(", ".join(plain), {(cell.field, cell.place): cell for cell in cells})

    def _cells_of(self, field: Hashable, holder: Snapshot) -> Iterator[Cell]:
        """Yield a cell for each item of a list or dict. A long list's Nones get none."""
        is_sparse = holder.size > MOST_CELLS and any(it.made_by is NoneType for it in holder.items)
        for place, item in enumerate(holder.items):
            cell = self._cell(field, place, item)
            if holder.kind == "dict":
                key = holder.keys[place]
                cell = self._cell(field, key.identity if key.kind == "object" else key.text, item)
                if key.identity in self and cell.target is None:
                    cell = cell._replace(target=key.identity)
                else:
                    value = "" if cell.target else f": {_plain(item)}"
                    cell = cell._replace(text=_plain(key) + value)
            elif is_sparse and item.made_by is NoneType:
                continue
            elif is_sparse:
                cell = cell._replace(text=f"[{place}] {cell.text}".rstrip())
            yield cell
        if holder.size > len(holder.items):
            yield Cell(field, "…", "…")

    def _cell(self, field: Hashable, place: Hashable, value: Snapshot) -> Cell:
        if value.identity in self:
            return Cell(field, place, "", value.identity)
        nodes = [item for item in value.items if item.identity in self]
        if len(nodes) == 1 and value.kind == "tuple":  # such as a neighbour with its distance
            rest = ", ".join(_plain(item) for item in value.items if item is not nodes[0])
            return Cell(field, place, rest, nodes[0].identity)
        return Cell(field, place, "" if value.made_by is NoneType else _plain(value))


def fields_in(value: Snapshot) -> dict[Any, Snapshot]:
    """The fields of an object, or of a dict or tuple that is used as one, by name."""
    names: Any = getattr(value.made_by, "_fields", range(len(value.items)))
    if value.kind in ("object", "dict"):
        names = [key if value.kind == "object" else _plain(key) for key in value.keys]
    return dict(zip(names, value.items, strict=False))


def _is_a_holder(value: Snapshot, node: Snapshot) -> bool:
    """Whether a field's value is a collection of links. The () that ends a chain is not."""
    is_an_end = not value.size and value.made_by is node.made_by is tuple
    return value.kind not in ("value", "opaque", "object") and not is_an_end


def _names(thing: History) -> set[Any]:
    return set(fields_in(thing.at(thing.states[-1].time))) if thing.states else set()


def _leads_to(thing: History) -> list[History]:
    """All that an object ever refers to, directly or through a plain container of another kind."""
    found = list(dict.fromkeys(link for state in thing.states for link in state.links))
    holders = [it for it in found if it.made_by is not thing.made_by and not it.has_fields]
    found += dict.fromkeys(link for it in holders for state in it.states for link in state.links)
    return [it for it in found if it.states and (it.kind != "tuple" or it.states[0].size)]


def _recursive_classes(objects: list[History]) -> set[type]:
    """The classes whose objects refer to their own kind, or have a field such as `next` for it."""
    found: set[type] = set()
    for thing in objects:
        if thing.made_by not in found and thing.has_fields and thing.states:
            fields = fields_in(thing.at(thing.states[-1].time))
            is_ready = any(
                fields[name].text in ("None", "[]", "{}") for name in USUAL_LINKS & {*fields}
            )
            if is_ready or any(other.made_by is thing.made_by for other in _leads_to(thing)):
                found.add(thing.made_by)
    return found


def _walked_into(
    calls: list[Call], callers: list[Call], objects: dict[int, History]
) -> Iterator[History]:
    """Yield the arguments and results that the calls go down into, as from tree to tree.left."""
    values: dict[Hashable, dict[History, None]] = defaultdict(dict)
    inside: dict[History, set[History]] = {}
    nested = set()
    for call in calls if objects else ():
        caller = callers[call.parent or 0]
        theirs = dict(enumerate((caller.returned, *caller.given)))
        for place, value in enumerate((call.returned, *call.given)):
            own, other = (it and objects.get(it.identity) for it in (value, theirs.get(place)))
            slot = call.name, place
            if own and (own.kind != "tuple" or own.states[0].size):
                values[slot][own] = None
            if own and other and own is not other and call.name == caller.name:
                for each in {own, other} - inside.keys():
                    inside[each] = set(_leads_to(each))
                is_alike = own.kind == other.kind
                if is_alike and (own in inside[other] or other in inside[own]):
                    nested.add(slot)
    return (thing for slot in values if slot in nested for thing in values[slot])


def _types_with_fields(nodes: list[Snapshot]) -> set[type]:
    """Say which to draw as objects: dicts if they share a key, and tuples if of one length."""
    dicts = [set(fields_in(node)) for node in nodes if node.made_by is dict]
    lengths = {node.size for node in nodes if node.made_by is tuple}
    found: set[type] = {tuple} if len(lengths) == 1 else set()
    return found | {dict} if dicts and set.intersection(*dicts) else found


def _plain(value: Snapshot) -> str:
    """A value's text. A string goes without its quotes, unless it could pass for something else."""
    text = value.brief
    is_a_word = value.made_by is str and text[1:-1].strip() and not text[1].isdigit()
    return text[1:-1] if is_a_word and text[1:-1] not in ("None", "True", "False") else text
