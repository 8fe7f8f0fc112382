"""Times a check of each course exercise, and tries every mutant of its solution.

Run it as `python tests/benchmarks/checks.py`. It prints the figures, and fails if
a check is too slow or says something untrue.
"""

import math
import sys
import time
from collections import Counter
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))

from exercises.test_blame import assert_verdict_is_true
from mutants import mutants, solutions
from samples import define

from hanoi_edu import check

USUAL_SECONDS, MOST_SECONDS, MOST_FOR_A_RUNAWAY = 0.2, 1.5, 3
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


def right_answers(solution):
    return [solution.define(solution.source)[0]]


def wrong_answers(solution):
    """The first wrong mutant that ends."""
    for mutant in mutants(solution.source):
        function, _ = solution.define(mutant)
        if check(solution.exercise, function).kind not in ("correct", "runaway"):
            return [function]
    return []


def runaways(solution):
    code = solution.define(solution.source)[0].__code__
    parameters = ", ".join(code.co_varnames[: code.co_argcount])
    return [define(source.format(parameters), "f") for source in RUNAWAYS]


def is_quick(what, functions_for, most, usual=math.inf):
    times = sorted(
        seconds_to_check(solution.exercise, function)
        for solution in solutions()
        for function in functions_for(solution)
    )
    (median, _), (slowest, exercise) = times[len(times) // 2], times[-1]
    print(f"| {len(times)} {what} | median {median:.2f} s, slowest {slowest:.2f} s ({exercise}) |")
    return slowest <= most and median < usual


def try_every_mutant():
    verdicts = Counter()
    for solution in solutions():
        for mutant in mutants(solution.source):
            verdict = assert_verdict_is_true(solution, mutant)
            verdicts["accepted" if verdict else "blamed" if verdict.call else "no call named"] += 1
    print(f"| {verdicts.total()} mutants | {dict(verdicts)} |")


if __name__ == "__main__":
    quick = [
        is_quick("right answers", right_answers, MOST_SECONDS, USUAL_SECONDS),
        is_quick("wrong answers that end", wrong_answers, MOST_FOR_A_RUNAWAY),
        is_quick("runaways", runaways, MOST_FOR_A_RUNAWAY),
    ]
    try_every_mutant()
    sys.exit(0 if all(quick) else "A check was too slow.")
