"""What the last caption of a run says."""

from legibility import sentences
from samples import define

from hanoi_edu import Exercise, check, watch
from hanoi_edu.widgets.check import draw_verdict


def test_only_watch_suggests_a_higher_limit():
    mine = define("def f(n):\n    return f(n + 1)", "f")
    verdict = draw_verdict(check(Exercise(lambda n: n, cases=[1]), mine))
    assert "stopped" in sentences(verdict)[-1] and "limits" not in sentences(verdict)[-1]
    assert "limits=Limits(depth=…)" in sentences(watch(mine, 1).scene)[-1]


def test_none_is_named_only_if_the_function_has_something_else_to_return():
    search = define("def f(n):\n    if n == 9:\n        return n\n    if n:\n        f(n - 1)", "f")
    assert "f(1) returns None." in sentences(watch(search, 1).scene)
    countdown = define("def f(n):\n    if n == 0:\n        return None\n    f(n - 1)", "f")
    assert "f(1) is done and returns." in sentences(watch(countdown, 1).scene)


def test_the_last_caption_counts_the_answers_from_a_cache():
    source = "import functools\n@functools.cache\ndef f(n):\n    return n and f(n - 1) + f(n - 1)"
    assert "4 calls and 3 from the cache" in sentences(watch(define(source, "f"), 3).scene)[-1]
