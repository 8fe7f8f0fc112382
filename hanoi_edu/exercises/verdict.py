"""The outcome of a check, and helpers for its message."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from hanoi_edu.tracing import Call, Trace


@dataclass
class Verdict:
    """`.ok`, `.kind`, `.message` and `.call`. As a cell's result it also shows the faulty run."""

    kind: str
    message: str
    waiting: bool = False  # not yet attempted, or not readable: no fault has been found
    call: Call | None = None  # the call at fault
    run: Trace | None = field(default=None, repr=False)  # the run that the message speaks of
    judged: dict[int, bool] = field(default_factory=dict, repr=False)  # is each call right?
    subject: object = field(default=None, repr=False)  # what a judge saw in the run, to be drawn
    untouched: bool = False  # the answer is still as it was handed out
    cause: str = field(default="", repr=False)  # the end of the message, which gives the fault away
    show: Callable[..., Any] | None = field(default=None, repr=False)  # its look in a notebook

    @property
    def ok(self) -> bool:
        return self.kind == "correct"

    def __bool__(self) -> bool:
        return self.ok

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.show(self) if self.show else None


def cannot_tell(*sentences: str) -> Verdict:
    """The verdict on an answer that is not known to be right, or to be wrong."""
    return Verdict("unsolved", lines(*sentences), waiting=True)


def stateful(fact: str) -> Verdict:
    """The verdict on a function that is right only from a fresh start."""
    question = (
        "Something is left over from one call to the next. Is there a variable outside the "
        "function, or a default value such as `found=[]`, that is made only once?"
    )
    return Verdict("stateful", lines(fact, question))


def lines(*sentences: str | None) -> str:
    """A message, from those of its parts that there are."""
    return "\n".join(sentence for sentence in sentences if sentence)


def quoted(thing: object) -> str:
    """Text or a Call marked as code, as Markdown marks it. Backticks in it stay as they are."""
    text, fence = " ".join(str(thing).splitlines()), "`"
    while fence in text:
        fence += "`"
    space = " " if "`" in text else ""
    return fence + space + text + space + fence
