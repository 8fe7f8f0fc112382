"""A run is stopped fairly, and neither Ctrl+C nor another thread leaves anything half done."""

import builtins
import functools
import gc
import random
import signal
import sys
import threading
import time
from contextlib import suppress

import pytest
from IPython.core.events import EventManager, available_events
from samples import define

from hanoi_edu import Exercise, Limits, Slider, Trace, check, trace, watch
from hanoi_edu.tracing import StartingPoint, guard, run_unrecorded, usage

PROGRAM = """
import functools
from time import sleep
table, log, count = list(range(50)), ["kept"], 7
@functools.cache
def digit_sum(n):
    global count
    count += 1
    log.append(n)
    sleep(0)
    return table[n] if n < 10 else digit_sum(n // 10) + n % 10
"""
EXERCISE = Exercise(lambda n: sum(map(int, str(n))), [7, 47])


def slide(function):
    view = watch(function, Slider(47, 48), panels="stack")

    def redraw():
        view.note.value = ""
        view.redraw()
        if "KeyboardInterrupt" in view.note.value:  # A slider reports it above the picture.
            raise KeyboardInterrupt

    return redraw


JOBS = {
    "check": lambda function: lambda: check(EXERCISE, function),
    "watch": lambda function: lambda: watch(function, 47, panels="stack"),
    "slider": slide,
}


def slow(*names):
    return [pytest.param(name, marks=pytest.mark.slow) for name in names]


def interpreter():
    handlers = [signal.getsignal(number) for number in signal.valid_signals()]
    swapped = sys.stdout, sys.stderr, sys.stdin, builtins.input, time.sleep
    return sys.gettrace(), functools._lru_cache_wrapper, swapped, handlers


def interrupted_at(moment, job):
    """Run the job with a real SIGINT at one of its calls or returns. Returns how many it had."""
    events = 0

    def ctrl_c(frame, event, arg):
        nonlocal events
        if event == "c_call":  # A real signal waits for a built-in, such as a lock's release.
            return
        events += 1
        if events == moment:
            sys.setprofile(None)
            signal.raise_signal(signal.SIGINT)

    sys.setprofile(ctrl_c)
    try:
        job()
    finally:
        sys.setprofile(None)
    return events


@pytest.fixture
def ctrl_c_raises():
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, previous)


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("name", ["slider", *slow("check", "watch")])
def test_ctrl_c_at_any_moment_leaves_all_as_it_was(name, ctrl_c_raises):
    names = {}
    function = define(PROGRAM, "digit_sum", names)
    job = JOBS[name](function)
    job()
    moments, before, kept = interrupted_at(0, job), interpreter(), []
    for moment in random.Random(1).sample(range(1, moments), 60):
        try:
            interrupted_at(moment, job)
        except KeyboardInterrupt as error:
            kept.append(error)  # A kernel keeps the last traceback.
        assert interpreter() == before, moment
        assert names["table"] == list(range(50)) and names["digit_sum"] is function, moment
        assert names["sleep"] is time.sleep, moment
        if name != "watch":  # That is one ordinary run, whose changes stay.
            assert (names["log"], names["count"]) == (["kept"], 7), moment
    assert len(kept) > 45  # Python drops one that lands in a finaliser.


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="It needs a timer signal.")
@pytest.mark.parametrize("run", [trace, run_unrecorded])
@pytest.mark.parametrize("decorator", ["", "@functools.cache"])
def test_a_huge_power_is_stopped(run, decorator):
    source = f"import functools\n{decorator}\ndef f(n): return f(0) if n else 10 ** 10 ** (n + 10)"
    assert run(define(source, "f"), 1, limits=Limits(seconds=0.1)).limit == "seconds"


@pytest.mark.parametrize(
    "elapsed, worked, limit",
    [
        pytest.param(1.9, 1.9, None, id="in time"),
        pytest.param(2.1, 2.1, "seconds", id="too slow"),
        pytest.param(38, 1.9, None, id="in time with a twentieth of a core"),
        pytest.param(42, 2.1, "seconds", id="too slow with a twentieth of a core"),
        pytest.param(99, 0.01, "seconds", id="waiting for something that never comes"),
    ],
)
def test_a_run_is_not_charged_for_a_busy_machine(monkeypatch, elapsed, worked, limit):
    watcher = guard.Guard(print, Limits(seconds=2), lambda *event: None, Trace())
    with watcher.watching():
        pass
    monkeypatch.setattr(guard.time, "perf_counter", lambda: watcher.started + elapsed)
    monkeypatch.setattr(usage, "processor_time", lambda: watcher.worked_before + worked)
    watcher.memory = lambda: watcher.memory_before
    with suppress(guard.Stop):
        watcher.check()
    assert watcher.ending.limit == limit


@pytest.mark.parametrize("run", [trace, run_unrecorded])
def test_a_run_is_not_charged_for_collecting_the_kernels_garbage(run):
    source = """
    import gc
    def f():
        before = gc.get_stats()
        many = [[] for _ in range(5000)]
        return gc.get_stats() == before
    """
    gc.enable()
    assert run(define(source, "f"), limits=Limits()).result is True
    assert gc.isenabled()


@pytest.mark.parametrize("pause", ["time.sleep(3600)", "nap(3600)"])
def test_a_pause_is_skipped(pause):
    source = f"import time\nfrom time import sleep as nap\ndef f():\n    {pause}\n    return 5"
    assert trace(define(source, "f")).result == 5


@pytest.mark.parametrize("meter", ["psutil", "tracemalloc"])
def test_memory_is_watched_on_other_systems_too(meter, monkeypatch):
    monkeypatch.setattr(usage, "LINUX_MEMORY", "no such file")
    monkeypatch.setitem(sys.modules, "psutil", __import__("psutil") if meter == "psutil" else None)
    assert trace(define("def f(s): return f(s + s)", "f"), "x").limit == "megabytes"


def test_an_unrecorded_run_ends_as_a_recorded_one_does():
    down = define("def f(n):\n    print(n)\n    if n: yield from f(n - 1)\n    yield n", "f")
    run = run_unrecorded(down, 2, limits=Limits())
    assert (run.result, run.output, run.call_count, run.max_depth) == ([0, 1, 2], "2\n1\n0\n", 3, 3)
    assert run_unrecorded(down, -1, limits=Limits(depth=9)).limit == "depth"
    assert isinstance(run_unrecorded(down, "x", limits=Limits()).error, TypeError)


@pytest.mark.parametrize("decorator", ["", "@functools.cache"])
def test_a_function_that_is_defined_during_a_redraw_stays(decorator):
    source = f"import functools\n{decorator}\ndef f(n):\n    meanwhile()\n    return n and f(n - 1)"
    names = {"meanwhile": lambda: None}
    view = watch(define(source, "f", names), Slider(0, 1))
    names["meanwhile"] = functools.partial(exec, "def f(n): return 'new'", names)
    view.inputs[0].value = 1
    assert names["f"](0) == "new"


def test_a_slider_waits_for_the_cell_that_is_running():
    events = EventManager(None, available_events)
    StartingPoint.wait_for_cells(events)
    names = {}
    view = watch(define("k = [1]\ndef f(n): return k[0]", "f", names), Slider(0, 1))
    first, slider = view.scene, threading.Thread(target=view.redraw, daemon=True)
    events.trigger("pre_run_cell", None)
    slider.start()
    slider.join(0.2)
    waited = view.scene is first
    define("k = [2]\ndef f(n): return k[0] * 21", "f", names)
    events.trigger("post_run_cell", None)
    slider.join(60)
    assert waited and names["f"](0) == 42
    assert "42" in " ".join(map(view.scene.said.at, range(view.scene.length)))
