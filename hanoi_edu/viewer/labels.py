"""Names for calls that tell them apart, and never show an old value as a present one."""

from functools import lru_cache
from typing import NamedTuple

from hanoi_edu.tracing import Call, Snapshot, Trace, shorten_value
from hanoi_edu.viewer.outline import Outline

SHORT_CONSTANT = 10  # characters; a longer constant goes by its name
SHORT_SHARED = 12  # characters, up to which a shared list may stand in a label
LONGEST_STEADY = 30  # So does a longer value that every call has, even in the first call.
ROOM_FOR_ARGUMENTS, ROOM_FOR_ONE = 44, 14
RECEIVERS = ("self", "cls")


class Label(NamedTuple):
    """What a call's box in the tree may say, with the values as they were at the call."""

    full: str
    short: str
    shortest: str


class Family:
    """The calls of one function, and which of their arguments stay the same."""

    def __init__(self, calls: list[Call]) -> None:
        first = self.first = calls[0]
        self.has_receiver = bool(first.parameters) and first.parameters[0] in RECEIVERS
        self.has_receiver &= "." in first.code.co_qualname
        self.constant: set[str] = set()  # equal in every call
        self.shared: set[str] = set()  # the very same list or object in every call
        for place, name in enumerate(first.parameters):
            if len(calls) > 1 and first.parameters.count(name) == 1:
                self._sort(name, first.given[place], calls, place)
        if len(calls) == 1 and self.has_receiver:
            self.shared.add(first.parameters[0])
        self.steady = self.constant | self.shared
        self.left_out = self.steady - self._needed_to_tell_apart(calls)
        self.long_constant = {
            name
            for place, name in enumerate(first.parameters)
            if name in self.constant and len(_text(first, place)) > SHORT_CONSTANT
        }
        kinds = {value.kind for call in calls for value in call.given}
        self.is_plain = kinds <= {"value"} and not self.long_constant

    def _sort(self, name: str, first: Snapshot, calls: list[Call], place: int) -> None:
        if all(_is_equal(first, _argument(call, place, name)) for call in calls):
            self.constant.add(name)
        if first.text == "None" and len(calls) > 2:  # as with `memo=None`
            first, calls = _argument(calls[1], place, name) or first, calls[1:]
        given = (_argument(call, place, name) for call in calls)
        if not first.frozen and all(value and value.identity == first.identity for value in given):
            self.shared.add(name)

    def _needed_to_tell_apart(self, calls: list[Call]) -> set[str]:
        """Shared lists that change, if they stay short and calls would look alike without them."""
        needed = self.shared - self.constant - set(RECEIVERS)
        if not needed:
            return needed
        others = set()
        for call in calls:
            given = dict(zip(call.parameters, call.given, strict=True))
            needed = {name for name in needed if len(given[name].brief) <= SHORT_SHARED}
            others.add(tuple(given[name].text for name in given if name not in self.steady))
        return needed if len(others) < len(calls) else set()

    def options(self, call: Call) -> list[int]:
        """The places of the arguments that tell this call from the others."""
        places = range(len(call.parameters))
        own = [place for place in places if call.parameters[place] not in self.left_out]
        changing = [
            place
            for place in places[self.has_receiver :]
            if call.parameters[place] not in self.constant
        ]
        return own or changing or list(places[self.has_receiver :])


class Labels:
    def __init__(self, run: Trace, outline: Outline) -> None:
        self.calls = outline.calls
        self.families = {
            key: Family([self.calls[index] for index in members])
            for key, members in outline.families.items()
        }
        self.end_time = run.end_time

    def family(self, call: Call) -> Family:
        return self.families.get(id(call.code)) or Family([call])

    def name(self, index: int) -> str:
        """The call as code. An argument that changes in place, or is long and fixed, is named."""
        call = self.calls[index]
        family = self.family(call)
        if family.is_plain:
            return _plainly(call.name, call.args)
        changing = {name for at, name in enumerate(call.parameters) if self._changes(call, at)}
        worked_on = family.shared - family.constant
        return self._naming(call, family.long_constant | worked_on | changing)

    def as_called(self, index: int) -> str:
        """The call with the values that it was given, but for long ones that every call has."""
        call = self.calls[index]
        family = self.family(call)
        if family.is_plain:
            return _plainly(call.name, call.args)
        named = set() if call is family.first else set(family.long_constant)
        for place, parameter in enumerate(call.parameters):
            if parameter in family.steady and len(_text(call, place)) > LONGEST_STEADY:
                named.add(parameter)
        return self._naming(call, named)

    def label(self, index: int) -> Label:
        call = self.calls[index]
        family = self.family(call)
        places = family.options(call)
        texts = [_text(call, place) for place in places]
        passed = [place for place in places if place >= family.has_receiver]
        written = []
        for position, place in enumerate(passed, family.has_receiver):
            # After an argument that is left out, the others need their names.
            needs_name = position != place and call.args[place] == call.given[place].text
            text = _text(call, place)
            written.append(f"{call.parameters[place]}={text}" if needs_name else text)
        short = _joined(tuple(texts)) or call.name
        return Label(self._written(call, written), short, texts[0] if texts else call.name)

    def constants(self) -> dict[str, Snapshot]:
        """The arguments that the labels leave out because they are the same in every call."""
        found = {}
        for family in self.families.values():
            call = family.first
            for place in range(family.has_receiver, len(call.parameters)):
                if call.parameters[place] in family.constant and place not in family.options(call):
                    found[call.parameters[place]] = call.given[place]
        return found

    def _naming(self, call: Call, named: set[str]) -> str:
        texts = []
        for place in range(self.family(call).has_receiver, len(call.args)):
            parameter = call.parameters[place]
            texts.append(parameter if parameter in named else _text(call, place))
        return self._written(call, texts)

    def _written(self, call: Call, texts: list[str]) -> str:
        family, name = self.family(call), function_name(call)
        if name == call.name and family.has_receiver and call.parameters[0] not in family.steady:
            name = f"{shorten_value(call.given[0].brief, 2 * ROOM_FOR_ONE)}.{name}"
        return _plainly(name, tuple(texts))

    def _changes(self, call: Call, place: int) -> bool:
        given = call.given[place]
        if given.frozen:
            return False
        if call.last_step is None:
            return not given.is_unchanged_until(self.end_time)
        later = call.after[place]
        if given.kind == "object":
            return later.brief != given.brief
        return later is not given


def function_name(call: Call) -> str:
    """The name of a call's function, or of its class if it is a constructor."""
    return call.given[0].made_by.__name__ if call.name == "__init__" and call.given else call.name


def _argument(call: Call, place: int, name: str) -> Snapshot | None:
    return call.given[place] if call.parameters[place : place + 1] == (name,) else None


def _is_equal(one: Snapshot, other: Snapshot | None) -> bool:
    return one is other or (other is not None and one.whole and one.content == other.content)


def _text(call: Call, place: int) -> str:
    value = call.given[place]
    if value.kind == "value":
        return call.args[place]
    return call.args[place].removesuffix(value.text) + value.brief


@lru_cache(1024)
def _plainly(name: str, texts: tuple[str, ...]) -> str:
    """Write a call. Calls that look alike get the very same text, which is quick to compare."""
    return f"{name}({_joined(texts)})"


def _joined(texts: tuple[str, ...]) -> str:
    """Join arguments with commas. Long ones give up room, so that none pushes the others out."""
    length = sum(map(len, texts))
    if length <= ROOM_FOR_ONE:
        return ", ".join(texts)
    room = length if length <= ROOM_FOR_ARGUMENTS else ROOM_FOR_ARGUMENTS // len(texts)
    return ", ".join(shorten_value(text, max(ROOM_FOR_ONE, room)) for text in texts)
