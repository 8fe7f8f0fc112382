import builtins
import functools
import os
import signal
import subprocess
import sys
import threading
from dataclasses import dataclass

import pytest
import textbook
from samples import define, factorial, fib, hanoi

from hanoi_edu import Limits, solve, trace


def outline(run):
    return [(str(call), call.depth) for call in run.calls]


def interpreter_state():
    return (
        sys.gettrace(),
        sys.stdout,
        sys.stderr,
        sys.stdin,
        builtins.input,
        sys.getrecursionlimit(),
    )


def test_calls_output_and_depth():
    run = trace(hanoi, 2, "A", "C", "B")
    assert [(call.name, call.args, call.depth) for call in run.calls] == [
        ("hanoi", ("2", "'A'", "'C'", "'B'"), 1),
        ("hanoi", ("1", "'A'", "'B'", "'C'"), 2),
        ("hanoi", ("1", "'B'", "'C'", "'A'"), 2),
    ]
    assert (run.output, run.max_depth, run.error, run.stopped) == (
        "A -> B\nA -> C\nB -> C\n",
        2,
        None,
        None,
    )


def test_a_value_comes_back_into_a_local():
    (back,) = [step for step in trace(factorial, 1).steps if step.kind == "back"]
    assert back.value == "1"
    assert [(name, value.text) for name, value in back.variables] == [("n", "1"), ("smaller", "1")]


def test_mutual_recursion_and_lambdas():
    even = define(
        "even = lambda n: n == 0 or odd(n - 1)\ndef odd(n): return n != 0 and even(n - 1)", "even"
    )
    assert outline(trace(even, 2)) == [("<lambda>(2)", 1), ("odd(1)", 2), ("<lambda>(0)", 3)]


def test_a_generator_is_one_call_however_often_it_resumes():
    def down(n):
        if n:
            yield n
            yield from down(n - 1)

    run = trace(down, 2)
    assert outline(run) == [("down(2)", 1), ("down(1)", 2), ("down(0)", 3)] and run.result == [2, 1]
    assert "raise" not in [step.kind for step in run.steps]


def test_comprehensions_and_library_code_are_not_calls():
    @dataclass
    class Box:
        size: int

    def count(n):
        list(solve(2)), Box(n)
        return 1 + sum([count(k) for k in range(n)]) + sum(0 for _ in range(2))

    assert outline(trace(count, 2)) == [
        ("count(2)", 1),
        ("count(0)", 2),
        ("count(1)", 2),
        ("count(0)", 3),
    ]


def test_a_cache_hit_is_not_a_call():
    @functools.cache
    def cached(n):
        return n if n < 2 else cached(n - 1) + cached(n - 2)

    assert [call.args[0] for call in trace(cached, 5).calls] == list("543210")
    again = trace(cached, 5)
    assert (again.calls, again.result) == ([], 5)


def test_arguments_are_kept_as_they_were():
    def fill(items, *rest, **named):
        if len(items) < 2:
            items.append(0)
            fill(items, 7, key=1)

    assert [call.args for call in trace(fill, []).calls] == [
        ("[]",),
        ("[0]", "7", "key=1"),
        ("[0, 0]", "7", "key=1"),
    ]


def test_an_error_keeps_the_calls_so_far():
    run = trace(define("def f(n):\n    print(n)\n    return 1 // n + f(n - 1)", "f"), 2)
    assert isinstance(run.error, ZeroDivisionError) and run.output == "2\n1\n0\n"
    assert (run.steps[run.error_step].call, run.steps[run.error_step].line) == (2, 3)


class Unprintable:
    def __repr__(self):
        raise RuntimeError


def test_huge_and_unprintable_values():
    circle = []
    circle.append(circle)
    run = trace(
        lambda *values: 0,
        10**5000,
        "x" * 10**7,
        list(range(10**6)),
        circle,
        Unprintable(),
        object(),
    )
    assert run.calls[0].args[0] == "about 1.000e5000" and run.calls[0].args[-2:] == (
        "Unprintable()",
        "<object>",
    )
    assert all(len(text) < 120 for text in run.calls[0].args) and run.stopped is None


RUNAWAYS = {
    "depth": ("def f(n): f(n + 1)", "depth"),
    "one-line loop": ("def f(n):\n    while True: pass", None),
    "sleeping loop": (
        "import time\ndef f(n):\n    while True:\n        time.sleep(0.05)",
        "seconds",
    ),
    "printing": ("def f(n):\n    while True:\n        print('x' * 999)", "characters"),
    "exponential": ("def f(n): return n > 60 or f(n + 1) + f(n + 1)", "calls"),
    "doubling": ("def f(n):\n    s = 'x'\n    while True:\n        s = s + s", "megabytes"),
    "hoarding": (
        "def f(n):\n    s = []\n    while True:\n        s.append([1] * 10**6)",
        "megabytes",
    ),
    "generator": ("def f(n):\n    while True:\n        yield n", None),
    "generator expression": (
        "import itertools\ndef f(n): return sum(1 for _ in itertools.count())",
        "seconds",
    ),
    "iterator": ("import itertools\ndef f(n): return itertools.repeat(1)", None),
    "bare except": (
        "def f(n):\n  while True:\n    try:\n      while True: n += 1\n    except: pass",
        None,
    ),
    "recursion in a handler": ("def f(n):\n    try: f(n + 1)\n    except: f(n + 1)", "depth"),
    "loop in finally": (
        "def f(n):\n    try: f(n + 1)\n    finally:\n        while True: pass",
        "depth",
    ),
    "kept exception": (
        "k = []\ndef f(n):\n  while 1:\n    try: f(n)\n    except BaseException as e: k.append(e)",
        "depth",
    ),
    "cached depth": ("import functools\n@functools.cache\ndef f(n): return f(n + 1)", "depth"),
    "own limit": ("import sys\ndef f(n):\n    sys.setrecursionlimit(10**6)\n    f(n + 1)", "depth"),
    "input": ("def f(n):\n    while True:\n        try: input()\n        except: pass", None),
}


@pytest.mark.parametrize("name", RUNAWAYS)
def test_a_runaway_is_stopped_and_everything_restored(name):
    source, limit = RUNAWAYS[name]
    before = interpreter_state()
    seconds = 0.1 if limit in ("seconds", None) else 30
    run = trace(define(source, "f"), 1, limits=Limits(calls=3000, seconds=seconds))
    assert run.stopped and run.calls and interpreter_state() == before
    assert limit in (None, run.limit)


@pytest.mark.parametrize(
    "name, result, depth",
    [
        pytest.param("queens in a list", 92, 10, marks=pytest.mark.slow),
        pytest.param("queens with all", 92, 9, marks=pytest.mark.slow),
        pytest.param("queens on a board", 92, 9, marks=pytest.mark.slow),
        ("a winding maze", True, 285),
    ],
)
def test_the_default_limits_lie_above_the_textbooks_programs(name, result, depth):
    run = trace(*define(textbook.PROGRAMS[name], "CALL"))
    assert (run.stopped, run.result, run.max_depth) == (None, result, depth)


def test_limits_sit_above_the_lessons_and_can_be_raised():
    assert not any(
        run.stopped for run in (trace(hanoi, 10, *"ACB"), trace(factorial, 100), trace(fib, 15))
    )
    assert (
        trace(factorial, 400).stopped
        and not trace(factorial, 400, limits=Limits(depth=500)).stopped
    )
    assert "Python's own" in trace(factorial, 10**6, limits=Limits(depth=10**7)).stopped
    with pytest.raises(ValueError, match="above 0"):
        Limits(calls=0)


@pytest.mark.parametrize("body", ["n += 1", "time.sleep(60)"])
def test_an_interrupt_gets_through_a_bare_except(body):
    stubborn = define(
        f"import time\ndef f(n):\n  while True:\n    try:\n      {body}\n    except: pass", "f"
    )
    before = interpreter_state()
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        trace(stubborn, 1, limits=Limits(seconds=60, steps=10**9, megabytes=1000))
    assert interpreter_state() == before
    assert signal.signal(signal.SIGINT, previous) is signal.default_int_handler


def test_the_previous_hook_is_put_back():
    def debugger(*event):
        return None

    previous = sys.gettrace()
    sys.settrace(debugger)
    trace(factorial, 1000)
    restored = sys.gettrace()
    sys.settrace(previous)
    assert restored is debugger


def test_another_thread_keeps_its_output(capsys):
    def run_thread():
        thread = threading.Thread(target=print, args=["elsewhere"])
        thread.start()
        thread.join()

    assert trace(run_thread).output == "" and capsys.readouterr().out == "elsewhere\n"


def test_a_result_in_place_of_a_function_gets_a_hint():
    with pytest.raises(TypeError, match="name alone"):
        trace(factorial(3))


def test_rules_solvers_and_tracer_need_no_matplotlib():
    code = "import sys, hanoi_edu as h; h.trace(h.solve, 2)\n"
    code += "print({'matplotlib', 'IPython'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
