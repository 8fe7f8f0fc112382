"""Notices answers that come from functools.cache. No line of Python runs for those."""

import functools
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from types import CodeType, MethodType
from typing import Any

from hanoi_edu.tracing import interrupts
from hanoi_edu.tracing.bindings import CACHE, Binding, is_learners_function, plain_function
from hanoi_edu.tracing.guard import ONE_RUN_AT_A_TIME

OnHit = Callable[[CodeType, tuple[Any, ...], dict[str, Any], Any], None]
_empty_copies: ContextVar[dict[Any, Any] | None] = ContextVar("empty_copies", default=None)


@contextmanager
def empty_caches() -> Iterator[None]:
    """Runs traced in this block get new caches, and the learner's own stay as they are."""
    with interrupts.held():
        token = _empty_copies.set({})
        try:
            yield
        finally:
            _empty_copies.reset(token)


@contextmanager
def reporting_hits(bindings: list[Binding], on_hit: OnHit) -> Iterator[None]:
    """Put a reporter in front of each cache that the code names, or makes while it runs."""
    make_cache = vars(functools)["_lru_cache_wrapper"]

    def make_reporting_cache(*args: Any) -> Any:
        cache = make_cache(*args)
        return _reporter(cache, args[0], on_hit) if is_learners_function(args[0]) else cache

    with interrupts.held(), ONE_RUN_AT_A_TIME, ExitStack() as undo:
        for binding in bindings:
            if type(binding.value) is CACHE:
                reporter = with_reporter(binding.value, on_hit)
                undo.callback(_take_away, reporter, binding)
                binding.assign(reporter)
        undo.callback(setattr, functools, "_lru_cache_wrapper", make_cache)
        vars(functools)["_lru_cache_wrapper"] = make_reporting_cache
        yield


def _take_away(reporter: Any, binding: Binding) -> None:
    if binding.namespace is None or binding.now() is reporter:  # Else it has been defined anew.
        binding.assign(binding.value)


def with_reporter(function: Any, on_hit: OnHit) -> Any:
    """Return a cached function with a reporter in front of it, and any other as it is."""
    if type(function) is MethodType:
        return MethodType(with_reporter(function.__func__, on_hit), function.__self__)
    if type(function) is not CACHE or not is_learners_function(function):
        return function
    copies, cache = _empty_copies.get(), function
    if copies is not None:
        if function not in copies:
            decorate = functools.lru_cache(**function.cache_parameters())
            copies[function] = decorate(function.__wrapped__)
        cache = copies[function]
    return _reporter(cache, function.__wrapped__, on_hit)


def _reporter(cache: Any, function: Any, on_hit: OnHit) -> Any:
    code = plain_function(function).__code__

    @functools.wraps(function)
    def report_hits(*args: Any, **kwargs: Any) -> Any:
        before = cache.cache_info()
        result = cache(*args, **kwargs)
        after = cache.cache_info()
        if after.misses == before.misses and after.hits > before.hits:
            on_hit(code, args, kwargs, result)
        return result

    vars(report_hits).update(cache_info=cache.cache_info, cache_clear=cache.cache_clear)
    return report_hits
