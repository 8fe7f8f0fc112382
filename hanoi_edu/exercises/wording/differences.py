"""Says what a call did, and what it should have done."""

from typing import Any

from hanoi_edu.exercises.exercise import Exercise
from hanoi_edu.exercises.outcome import Outcome, changed_wrongly, difference
from hanoi_edu.exercises.recursion import is_generator
from hanoi_edu.scene.text import shorten
from hanoi_edu.tracing import Call, describe

ROOM = 80  # characters for one value
LEAD_IN = 20  # characters before the first difference, where a long value has to be cut
SEARCHED = 6_400  # characters of a value, for the first difference
UNSEEN = "differs from the right one, though not in the part that I can show."


def tell_difference(exercise: Exercise, found: Outcome, wanted: Outcome, call: Call | None) -> str:
    """The rest of a sentence that begins with the call."""
    aspect = difference(exercise, found, wanted)
    if aspect == "printing":
        return _tell_printing(exercise, found, wanted)
    if aspect == "result":
        verb = "yield" if call and is_generator(call) else "return"
        return _tell_result(exercise, found, wanted, verb)
    place = changed_wrongly(exercise, found, wanted) or 0
    did, should = _contrast(_in_full(found.after[place]), _in_full(wanted.after[place]))
    name = _argument(wanted, place, call)
    if did == should:
        return f"left {name} with a value that {UNSEEN}"
    return f"left {name} as {did}, and it should leave it as {should}."


def _tell_printing(exercise: Exercise, found: Outcome, wanted: Outcome) -> str:
    did, should = _contrast(" ".join(found.words), " ".join(wanted.words))
    if wanted.is_a_picture or (exercise.any_order and sorted(found.words) == sorted(wanted.words)):
        did, should = _contrast(" ↵ ".join(found.rows), " ↵ ".join(wanted.rows))
    has_several_lines = len(wanted.output.splitlines()) > 1
    order = ", in any order" if exercise.any_order and has_several_lines else ""
    return f"printed {did}, and it should print {should}{order}."


def _tell_result(exercise: Exercise, found: Outcome, wanted: Outcome, verb: str) -> str:
    if exercise.test:
        return f"{verb}ed `{describe(found.result)}`, and that is not a right answer."
    did, should = _contrast(_in_full(found.result), _in_full(wanted.result))
    if did == should:
        return f"{verb}ed a value that {UNSEEN}"
    has_several_items = isinstance(wanted.result, list) and len(wanted.result) > 1
    order = ", in any order" if exercise.any_order and has_several_items else ""
    return f"{verb}ed {did}, and it should {verb} {should}{order}."


def _argument(outcome: Outcome, place: int, call: Call | None) -> str:
    parameters = [name for name in call.parameters if name != "self"] if call else []
    if len(parameters) == len(set(parameters)) == len(outcome.given):
        return f"`{parameters[place]}`"
    return "its argument" if len(outcome.given) == 1 else f"argument {place + 1}"


def _in_full(value: Any) -> str:
    return describe(value, SEARCHED)


def _contrast(one: str, other: str) -> tuple[str, str]:
    """Two texts in quotes. Long ones are cut so that their first difference shows."""
    pairs = zip(one, other, strict=False)
    first = next((at for at, (a, b) in enumerate(pairs) if a != b), min(len(one), len(other)))
    if first > ROOM - LEAD_IN and max(len(one), len(other)) > ROOM:
        one, other = "…" + one[first - LEAD_IN :], "…" + other[first - LEAD_IN :]
    return _quote(one), _quote(other)


def _quote(text: str) -> str:
    return f"`{shorten(text, ROOM)}`" if text else "nothing"
