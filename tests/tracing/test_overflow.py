"""The kernel is safe: in a real overflow, under a debugger, and wherever Python is installed."""

import subprocess
import sys

import pytest
from samples import define, factorial, hanoi

from hanoi_edu import overflow, trace


def test_a_real_overflow_leaves_the_limit_as_it_was(capsys):
    limit = sys.getrecursionlimit()
    overflow(factorial, 5000)
    report = capsys.readouterr().out
    assert "RecursionError" in report and "more times" in report and len(report.splitlines()) < 15
    with pytest.raises(TypeError):
        overflow(factorial, "x")
    overflow(factorial, 3)
    assert "The result is 6" in capsys.readouterr().out and sys.getrecursionlimit() == limit


@pytest.mark.parametrize(
    "call, why",
    [
        ((hanoi, 64, "A" * 99, "C" * 99, "B"), "printed more than"),
        ((define("def f(s): return f(s + s)", "f"), "x"), "MB of memory"),
    ],
)
def test_an_overflow_is_guarded_like_any_run(call, why, capsys):
    overflow(*call)
    lines = capsys.readouterr().out.splitlines()
    assert why in lines[-1] and len(lines) < 15


def test_a_debuggers_warning_is_not_the_learners_printing(monkeypatch, capsys):
    settrace = sys.settrace

    def warning_settrace(hook):
        print("PYDEV DEBUGGER WARNING", file=sys.stderr)
        settrace(hook)

    monkeypatch.setattr(sys, "settrace", warning_settrace)
    assert trace(hanoi, 1, *"ACB").output == "A -> C\n" and trace(factorial, -1).output == ""
    assert capsys.readouterr().err == ""


def test_the_standard_library_is_known_where_sysconfig_names_another_folder():
    """As it does with Homebrew's Python."""
    program = """
import copy, sysconfig
sysconfig.get_path = lambda name: "/opt/elsewhere"
from hanoi_edu import trace
def f(n):
    return n and f(copy.deepcopy([n])[0] - 1)
print(len(trace(f, 3).calls))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "4\n"
