"""Slips in what a call prints."""

from hanoi_edu.exercises.wording.differences import ROOM
from hanoi_edu.exercises.wording.fault import Fault
from hanoi_edu.scene.text import shorten
from hanoi_edu.tracing import describe


def prints_for_returning(fault: Fault) -> str | None:
    if not fault.forgot_its_result or not fault.found.words or fault.wanted.words:
        return None
    printed, wanted = " ".join(fault.found.words), fault.wanted.result
    if isinstance(wanted, int) and describe(wanted) not in printed:
        return None  # What it printed was not meant as the answer.
    return (
        f"It printed `{shorten(printed, ROOM)}`, but a caller cannot use what is printed. "
        "What hands a value back?"
    )


def prints_nothing(fault: Fault) -> str | None:
    if fault.aspect != "printing" or fault.found.words or not fault.source.body:
        return None
    if not any(source.calls_to("print") for source in fault.sources):
        if fault.found.result is not None and fault.wanted.result is None:
            return "It returns a value instead. Which built-in function shows a value?"
        if len(fault.sources) == 1:
            return f"`{fault.source.name}` has no `print`. What should each call show?"
    prints = [call.lineno for call in fault.source.calls_to("print")]
    if prints and not set(prints) & set(fault.lines_run):
        return f"This call never reached the `print` on line {prints[0]}. What kept it away?"
    return None


def prints_too_much(fault: Fault) -> str | None:
    if fault.aspect != "printing":
        return None
    printed = [arg for call in fault.source.calls_to("print") for arg in call.args]
    if "None" in fault.found.words and set(printed) & set(fault.source.self_calls):
        fact = "A call that returns nothing gives None."
        return f"{fact} Does the inner call need a `print` round it?"
    if not fault.wanted.words and fault.wanted.result is not None:
        return "Its result is right. Is a `print` left over from trying it out?"
    return None


def prints_in_the_wrong_way(fault: Fault) -> str | None:
    found, wanted = fault.found.words, fault.wanted.words
    if fault.aspect != "printing":
        return None
    if fault.wanted.is_a_picture:
        found, wanted = fault.found.rows, fault.wanted.rows
    if found == wanted:
        return None
    if sorted(found) == sorted(wanted):
        prints_itself = any(fault.run.steps[step].call == fault.index for step in fault.run.printed)
        if prints_itself and fault.recursed:
            return "Only the order differs. Which should come first, its printing or an inner call?"
        return "Only the order differs. What should be printed first?"
    has_other_breaks = len(found) != len(wanted) or fault.wanted.is_a_picture
    if "".join(fault.found.words) == "".join(fault.wanted.words) and has_other_breaks:
        return "The characters are right. Where should a space or a new line come?"
    return None
