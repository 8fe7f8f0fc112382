"""The outcome of a check."""

from dataclasses import dataclass, field

from hanoi_edu.tracing import Call, Trace


@dataclass
class Verdict:
    kind: str
    message: str
    waiting: bool = False  # not yet attempted, or not readable: no fault has been found
    call: Call | None = None  # the call at fault
    run: Trace | None = field(default=None, repr=False)  # the run that the message speaks of
    judged: dict[int, bool] = field(default_factory=dict, repr=False)  # is each call right?
    subject: object = field(default=None, repr=False)  # what a judge saw in the run, to be drawn
    untouched: bool = False  # the answer is still as it was handed out
    cause: str = field(default="", repr=False)  # the end of the message, which gives the fault away

    @property
    def ok(self) -> bool:
        return self.kind == "correct"


def lines(*sentences: str | None) -> str:
    """A message, from those of its parts that there are."""
    return "\n".join(sentence for sentence in sentences if sentence)


def quoted(text: str) -> str:
    """Text marked as code, as Markdown marks it. Backticks in it stay as they are."""
    fence = "`"
    while fence in text:
        fence += "`"
    space = " " if "`" in text else ""
    return fence + space + " ".join(text.splitlines()) + space + fence
