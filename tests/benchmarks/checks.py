"""Times a check of each course exercise, and tries every mutant of its solution.

Run it as `python tests/benchmarks/checks.py`. It prints the figures of docs/checks.md, and fails if
a check is too slow or says something untrue.
"""

import sys
import time
from collections import Counter
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))

from exercises.test_blame import assert_verdict_is_true
from mutants import mutants, solutions
from samples import define

from hanoi_edu import check

SECONDS_FOR_AN_ANSWER, SECONDS_FOR_A_RUNAWAY = 2, 5
RUNAWAYS = [
    "def f({0}): return f({0})",
    "def f({0}):\n  while True: pass",
    "def f({0}):\n  while True: print('A -> B')",
]


def seconds_to_check(exercise, function):
    """With the picture of a wrong answer, as a learner gets it."""
    started = time.perf_counter()
    verdict = check(exercise, function)
    verdict._repr_mimebundle_()
    return time.perf_counter() - started, exercise


def answers(solution):
    """The solution, and its first wrong mutant that ends."""
    yield solution.define(solution.source)[0]
    for mutant in mutants(solution.source):
        function, _ = solution.define(mutant)
        if check(solution.exercise, function).kind not in ("correct", "runaway"):
            yield function
            return


def runaways(solution):
    code = solution.define(solution.source)[0].__code__
    parameters = ", ".join(code.co_varnames[: code.co_argcount])
    return [define(source.format(parameters), "f") for source in RUNAWAYS]


def is_quick(what, functions_for, allowed):
    times = sorted(
        seconds_to_check(solution.exercise, function)
        for solution in solutions()
        for function in functions_for(solution)
    )
    (median, _), (slowest, exercise) = times[len(times) // 2], times[-1]
    print(f"| {len(times)} {what} | median {median:.2f} s, slowest {slowest:.2f} s ({exercise}) |")
    return slowest <= allowed


def try_every_mutant():
    verdicts = Counter()
    for solution in solutions():
        for mutant in mutants(solution.source):
            verdict = assert_verdict_is_true(solution, mutant)
            verdicts["accepted" if verdict else "blamed" if verdict.call else "no call named"] += 1
    print(f"| {verdicts.total()} mutants | {dict(verdicts)} |")


if __name__ == "__main__":
    quick = [
        is_quick("answers that end", answers, SECONDS_FOR_AN_ANSWER),
        is_quick("runaways", runaways, SECONDS_FOR_A_RUNAWAY),
    ]
    try_every_mutant()
    sys.exit(0 if all(quick) else "A check was too slow.")
