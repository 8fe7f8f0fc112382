"""Defines an exercise: a right answer, the inputs to try, and what to say about wrong answers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Any

from hanoi_edu.errors import BadType, BadValue
from hanoi_edu.exercises.copying import copy_of, size_of
from hanoi_edu.exercises.equality import alike
from hanoi_edu.exercises.verdict import Verdict
from hanoi_edu.tracing import describe, untouched
from hanoi_edu.tracing.bindings import Binding, bindings_of

Args = tuple[Any, ...]
LONGEST_SWEEP = 10_000
NO_CASES = "An exercise whose solution is a function needs cases to try, such as cases=[0, 1, 5]."
LISTS = {
    "cases": "[0, 1, 5]",
    "mistakes": '[(14, "What about the top call?")]',
    "forbidden": '["sum"]',
    "sweep": "range(100)",
}


@dataclass(frozen=True, repr=False)
class Exercise:
    """The solution is a value to predict, or a function that the learner's must behave like.

    cases              the chosen arguments to try; a tuple holds several
    mistakes           wrong answers, as values or functions, each with a question to ask about it
    starter            the faulty answer that the learner is given to fix
    recursive          True asks for recursion, False for none, and None for either
    judge              decides in place of the solution; a parameter `limits` gets the limits
    any_order          the items of a result, and the lines that are printed, may come in any order
    test               test(result, *args) decides whether a result is right, where several are
    loose              a tuple may stand for a list; a prediction's capitals and units do not count
    sweep              a few hundred more inputs, written as the cases are
    outside            outside(*args) is true for inputs that are not part of the task
    most_calls         how many calls one input may take: a number, or a function of the arguments
    forbidden          functions, methods and operators that the answer may not use
    keeps_arguments    the task forbids changing the arguments
    changes_arguments  the task asks for the solution's changes to them, as well as its result
    by_line            printing is compared line by line, by what by_line(line) gives for each
    """

    solution: Any
    cases: Sequence[Any] = ()
    mistakes: Sequence[tuple[Any, str]] = ()
    starter: Any = None
    recursive: bool | None = True
    judge: Callable[..., Verdict] | None = None
    any_order: bool = False
    test: Callable[..., bool] | None = None
    loose: bool = False
    sweep: Iterable[Any] = ()
    outside: Callable[..., bool] | None = None
    most_calls: int | Callable[..., int] | None = None
    forbidden: Sequence[str] = ()
    keeps_arguments: bool = False
    changes_arguments: bool = False
    by_line: Callable[[str], Any] | None = None
    outcomes: list[Any] = field(default_factory=list, init=False, compare=False)  # the solution's

    def __post_init__(self) -> None:
        self._require_lists()
        self._require_mistakes()
        self._require_options()
        if callable(self.solution) and not (self.cases or self.sweep):
            raise BadValue(NO_CASES)
        _require_copies(self.cases)
        self._callees  # noqa: B018  Note them now, before an answer can take their names.

    def __repr__(self) -> str:
        return "<Exercise>"  # A learner may print it, so it shows no solution.

    @property
    def questions(self) -> list[Args]:
        """Each case as a tuple of arguments."""
        return _as_arguments(self.cases)

    @cached_property
    def inputs(self) -> list[Args]:
        """The cases and the sweep, each once, smallest first. A case comes first among equals."""
        sweep = _as_arguments(islice(self.sweep, LONGEST_SWEEP + 1))
        object.__setattr__(self, "sweep", sweep)  # A generator cannot be read a second time.
        if len(sweep) > LONGEST_SWEEP:
            raise BadValue(f"A sweep holds at most {LONGEST_SWEEP:,} inputs. A few hundred do.")
        _require_copies(sweep[-1:])
        cases = self.questions
        more = [args for args in sweep if not any(alike(args, case) for case in cases)]
        inputs = cases + [args for args in more if not self.lies_outside(args)]
        if not inputs:
            raise BadValue(NO_CASES)
        return sorted(inputs, key=size_of)

    def with_inputs(self, more: Iterable[Any]) -> "Exercise":
        """The same exercise with a longer sweep, such as one that only marking uses."""
        longer = replace(self, sweep=[*self.inputs, *more])
        longer._callees.update(self._callees)
        return longer

    def lies_outside(self, args: Args) -> bool:
        """Whether the author has said that these arguments are not part of the task."""
        try:
            return bool(self.outside and self.outside(*args))
        except Exception:  # They are not even of the kind that the author expected.
            return True

    @contextmanager
    def as_written(self, function: Callable[..., Any]) -> Iterator[None]:
        """A block in which the solution, the starter or a mistake calls what it first called."""
        callees = self._callees[id(function)]
        with untouched(function, *(callee.value for callee in callees)):
            for callee in callees:
                callee.assign(callee.value)
            yield

    @cached_property
    def _callees(self) -> dict[int, list[Binding]]:
        """For each of the author's functions, by its id, the names of those that it calls."""
        return {
            id(function): [name for name in bindings_of(function) if callable(name.value)]
            for function in (self.solution, self.starter, *(wrong for wrong, _ in self.mistakes))
        }

    def _require_lists(self) -> None:
        for name, example in LISTS.items():
            given = getattr(self, name)
            if not isinstance(given, Iterable) or isinstance(given, str | dict):
                raise BadType(f"Give {name} as a list, as in {name}={example}.")
            if name != "sweep":  # That is read at its first use.
                object.__setattr__(self, name, list(given))
        if not all(isinstance(name, str) for name in self.forbidden):
            raise BadType('Give each forbidden name as text, as in forbidden=["sum"].')

    def _require_mistakes(self) -> None:
        for mistake in self.mistakes:
            is_pair = isinstance(mistake, tuple | list) and len(mistake) == 2
            if not is_pair or not isinstance(mistake[1], str):
                raise BadType("Each mistake is a pair: a wrong answer, and a question as text.")
        wrong_answers = [wrong for wrong, _ in self.mistakes]
        if self.starter is not None:
            wrong_answers.append(self.starter)
        if any(callable(wrong) != callable(self.solution) for wrong in wrong_answers):
            raise BadType(
                "The starter and the mistakes must be functions if the solution is a function, "
                "and values if it is a value."
            )

    def _require_options(self) -> None:
        if not isinstance(self.recursive, bool | None):
            raise BadType(f"recursive must be True, False or None, not {self.recursive!r}.")
        for name in ("any_order", "loose", "keeps_arguments", "changes_arguments"):
            if not isinstance(getattr(self, name), bool):
                raise BadType(f"{name} must be True or False, not {getattr(self, name)!r}.")
        for name in ("judge", "test", "outside", "by_line"):
            if getattr(self, name) is not None and not callable(getattr(self, name)):
                raise BadType(f"{name} must be a function, not {getattr(self, name)!r}.")
        if not isinstance(self.most_calls, int | None) and not callable(self.most_calls):
            raise BadType(f"most_calls must be a number or a function, not {self.most_calls!r}.")


def _as_arguments(cases: Iterable[Any]) -> list[Args]:
    return [case if type(case) is tuple else (case,) for case in cases]


def _require_copies(cases: Iterable[Any]) -> None:
    for case in cases:
        try:
            copy_of(case)
        except (TypeError, RecursionError):
            raise BadType(
                f"Each run gets its own copy of a case, and {describe(case)} cannot be copied."
            ) from None
