"""One way to define an exercise: a right answer, and what to say about the wrong ones."""

import copy
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from hanoi_edu.errors import BadType, BadValue
from hanoi_edu.exercises.verdict import Verdict
from hanoi_edu.tracing import bindings_of, describe, untouched

Setting = Callable[[], AbstractContextManager[None]]


@dataclass(frozen=True)
class Exercise:
    """The solution is a value to predict, or a function that the learner's must behave like.

    cases      the arguments to try, smallest first; a tuple holds several
    mistakes   wrong answers, as values or functions, each with a question to ask about it
    starter    the faulty answer that the learner is given to fix
    recursive  True asks for recursion, False for none, and None for either
    judge      decides in place of the solution; if it has a parameter `limits`, it gets them
    any_order  the items of a result, and the lines that are printed, may come in any order
    test       test(result, *args) decides whether a result is right, where several are
    loose      a prediction's capitals, and quotes round a number, do not count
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
    _settings: dict[int, Setting] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    def __post_init__(self) -> None:
        self._keep_as_list("cases", "cases=[0, 1, 5]")
        self._keep_as_list("mistakes", 'mistakes=[(14, "What about the top call?")]')
        self._require_mistakes()
        self._require_options()
        if callable(self.solution) and not self.cases:
            raise BadValue(
                "An exercise whose solution is a function needs cases to try, "
                "such as cases=[0, 1, 5]."
            )
        self._require_copies()
        for function in (self.solution, self.starter, *(wrong for wrong, _ in self.mistakes)):
            self._settings[id(function)] = _present_setting(function)

    def as_written(self, function: Callable[..., Any]) -> AbstractContextManager[None]:
        """A block in which to run the solution, the starter or a mistake."""
        return self._settings[id(function)]()

    @property
    def questions(self) -> list[tuple[Any, ...]]:
        """Each case as a tuple of arguments."""
        return [case if type(case) is tuple else (case,) for case in self.cases]

    @cached_property
    def inputs(self) -> list[tuple[Any, ...]]:
        """The cases and the sweep, each as a tuple of arguments."""
        swept = [case if type(case) is tuple else (case,) for case in self.sweep]
        inside = [args for args in swept if not (self.outside and self.outside(*args))]
        return self.questions + inside

    def with_inputs(self, more: Iterable[Any]) -> "Exercise":
        """The same exercise with a longer sweep, such as one that only marking uses."""
        return replace(self, sweep=[*self.inputs, *more])

    def _keep_as_list(self, name: str, example: str) -> None:
        given = getattr(self, name)
        if not isinstance(given, Iterable) or isinstance(given, str | dict):
            raise BadType(f"Give {name} as a list, as in {example}.")
        object.__setattr__(self, name, list(given))

    def _require_copies(self) -> None:
        for case in self.cases:
            try:
                copy.deepcopy(case)
            except (TypeError, RecursionError):
                raise BadType(
                    f"Each run gets its own copy of a case, and {describe(case)} cannot be copied."
                ) from None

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
        for name in ("any_order", "loose"):
            if not isinstance(getattr(self, name), bool):
                raise BadType(f"{name} must be True or False, not {getattr(self, name)!r}.")
        for name in ("judge", "test"):
            if getattr(self, name) is not None and not callable(getattr(self, name)):
                raise BadType(f"{name} must be a function, not {getattr(self, name)!r}.")


def _present_setting(function: Any) -> Setting:
    """A recursion finds itself by name, and the learner's answer may later take that name."""
    callees = [binding for binding in bindings_of(function) if callable(binding.value)]

    @contextmanager
    def setting() -> Iterator[None]:
        with untouched(function, *(callee.value for callee in callees)):
            for callee in callees:
                callee.assign(callee.value)
            yield

    return setting
