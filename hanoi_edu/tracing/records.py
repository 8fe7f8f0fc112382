"""What a run leaves behind, and the limits that it runs under."""

from dataclasses import dataclass, field
from functools import cached_property
from sys import maxsize
from types import CodeType
from typing import Any, Literal

from hanoi_edu.errors import BadType, BadValue
from hanoi_edu.tracing.snapshots import History, Snapshot

Variables = tuple[tuple[str, Snapshot], ...]
StepKind = Literal["call", "resume", "line", "back", "hit", "return", "yield", "raise"]


@dataclass(frozen=True)
class Limits:
    """A run that passes one of these is stopped. Raise one with `limits=Limits(calls=50_000)`."""

    depth: int = 300
    calls: int = 30_000
    steps: int = 500_000
    characters: int = 500_000
    seconds: float = 6.0
    megabytes: float = 200

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not isinstance(value, int | float) or not value > 0:
                raise BadValue(f"The limit on {name} must be a number above 0, not {value!r}.")
        for name in ("depth", "calls", "steps", "characters"):  # 1e6 is a fair way to write one.
            object.__setattr__(self, name, max(1, int(min(getattr(self, name), maxsize))))


def require_limits(limits: object) -> None:
    if limits is not None and not isinstance(limits, Limits):
        raise BadType("Give limits in this form: limits=Limits(calls=50_000, seconds=10).")


@dataclass(slots=True, eq=False)
class Call:
    """One call. `args` and `result` are text, as they were at that moment."""

    name: str
    args: tuple[str, ...]
    depth: int
    parameters: tuple[str, ...] = field(repr=False)
    parent: int | None = field(repr=False)
    code: CodeType = field(repr=False)
    first_step: int = field(repr=False)
    given: tuple[Snapshot, ...] = field(repr=False, default=())  # the arguments at the call
    site: int = field(repr=False, default=-1)  # the instruction of its caller that waits for it
    result: str | None = None
    returned: Snapshot | None = field(repr=False, default=None)
    after: tuple[Snapshot, ...] = field(repr=False, default=())  # the same arguments at its end
    last_step: int | None = field(repr=False, default=None)  # None if it never ended

    def __str__(self) -> str:
        return f"{self.name}({', '.join(self.args)})"


@dataclass(slots=True)
class Step:
    """One thing that a call did, with its variables and the shared data just afterwards.

    "back" is a caller carrying on, "resume" is a generator carrying on, and "hit" is a caller
    getting an answer from a cache. `value` is the text of what is handed on, or the name of the
    error that led to this step, or "close" for a generator that is resumed only to be closed.
    """

    kind: StepKind
    call: int
    line: int
    variables: Variables
    value: str = ""
    shared: Variables = ()
    time: int = 0  # at which to look up the run's objects

    @property
    def enters(self) -> bool:
        return self.kind in ("call", "resume")

    @property
    def leaves(self) -> bool:
        return self.kind in ("return", "yield", "raise")


@dataclass(repr=False)
class Ending:
    """How a run ended. A generator is run to its end, and its result is a list of its values."""

    result: Any = None
    yielded: bool = False
    error: BaseException | None = None
    stopped: str | None = None  # why, if it was
    limit: str | None = None  # what stopped it: a field of Limits, "input" or "stack"


@dataclass(repr=False)
class Trace(Ending):
    """A recorded run."""

    calls: list[Call] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    cache_hits: list[Call] = field(default_factory=list)  # calls for which no code ran
    printed: dict[int, str] = field(default_factory=dict)  # by step
    yields: dict[int, Snapshot] = field(default_factory=dict)  # by step
    owners: dict[str, CodeType] = field(default_factory=dict)  # of the arguments in Step.shared
    objects: list[History] = field(default_factory=list)  # in the order in which they were met
    end_time: int = 0  # at which to look them up once the run is over
    exact_until: int = maxsize  # the step after which a change to an object may be seen late
    late: set[int] = field(default_factory=set)  # the steps at which one was
    error_step: int = -1

    @property
    def output(self) -> str:
        return "".join(self.printed.values())

    @property
    def max_depth(self) -> int:
        return max((call.depth for call in self.calls), default=0)

    @cached_property
    def recursive_calls(self) -> list[Call]:
        """The calls of a function that was already on the stack, with those from a cache."""
        found = []
        on_the_stack: list[set[int]] = []  # for each call, the ids of the functions' code
        for call in self.calls + self.cache_hits:
            below = set() if call.parent is None else on_the_stack[call.parent]
            if id(call.code) in below:
                found.append(call)
            on_the_stack.append(below if id(call.code) in below else below | {id(call.code)})
        return found

    def ancestry(self, index: int) -> list[Call]:
        """The calls that led to this one, outermost first, and the call itself."""
        chain = [self.calls[index]]
        while (parent := chain[-1].parent) is not None:
            chain.append(self.calls[parent])
        return chain[::-1]

    def first_repeat(self, with_shared_data: bool = True) -> tuple[Call, Call] | None:
        """Of the calls that were on the stack at the end, the first that repeats one below it.

        It has the same arguments and, if asked, met the same shared data. Gives the earlier too.
        """
        seen: dict[object, Call] = {}
        for call in self.ancestry(self.steps[-1].call) if self.calls else ():
            values = list(call.given)
            if with_shared_data:
                values += [value for _, value in self.steps[call.first_step].shared]
            if (values or with_shared_data) and not any(map(_may_differ_unseen, call.given)):
                contents = tuple(map(_likeness, values))
                if (earlier := seen.setdefault((id(call.code), contents), call)) is not call:
                    return earlier, call
        return None

    def __repr__(self) -> str:
        ending = self.stopped or (type(self.error).__name__ if self.error else "finished")
        return f"<Trace: calls {len(self.calls)}, depth {self.max_depth}, {ending}>"


def _may_differ_unseen(value: Snapshot) -> bool:
    """A list or text that was cut short may. An object is known by its identity."""
    return not value.whole and value.kind != "object"


def _likeness(value: Snapshot) -> object:
    return value.content if value.whole else (value.identity, value.content)
