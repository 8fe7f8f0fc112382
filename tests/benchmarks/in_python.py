"""What is measured without a browser. Each function yields rows of (what, result)."""

import contextlib
import gc
import io
import os
import subprocess
import sys
import timeit
import tracemalloc
from functools import partial
from statistics import median

import callgraph.decorator
import psutil
from linked_homework import LIST, REVERSE, TREE
from samples import HANOI, define, hanoi

from hanoi_edu import Limits, watch

ROOMY = Limits(calls=10**6, steps=10**7, seconds=600, megabytes=4000)
TALLY = """
def tally(counts, low, high):
    if high - low == 1:
        counts[low % 250] += 1
    else:
        tally(counts, low, (low + high) // 2)
        tally(counts, (low + high) // 2, high)
"""
MIRROR = """
def mirror(tree):
    if tree is not None:
        tree.left, tree.right = mirror(tree.right), mirror(tree.left)
    return tree
"""
LINKED = [
    (
        "mirroring a tree",
        f"{TREE}{MIRROR}make = lambda n: (mirror, balanced(range(n)))",
        (100, 1000),
    ),
    (
        "reversing a linked list",
        f"{LIST}{REVERSE}make = lambda n: (reverse, chain(*range(n)))",
        (29, 290),
    ),
]


def seconds(*actions, rounds=15):
    """The median time of each. They take turns, in case the machine's speed drifts."""
    times = [
        [timeit.timeit(action, gc.enable, number=1) for action in actions] for _ in range(rounds)
    ]
    return [median(column) for column in zip(*times, strict=True)]


def beside_callgraph(folder):
    def theirs():
        namespace = {}
        traced = namespace["hanoi"] = callgraph.decorator()(define(HANOI, namespace=namespace))
        with contextlib.redirect_stdout(io.StringIO()):
            traced(10, *"ACB")
        assert traced.__callgraph__.pipe("svg").count(b'class="node"') == 1023

    ours, graphviz = seconds(lambda: watch(hanoi, 10, *"ACB").close(), theirs)
    yield (
        "trace and draw 10 disks",
        f"{1000 * ours:.0f} ms, {ours / graphviz:.2f} of callgraph's {1000 * graphviz:.0f} ms",
    )


def _growth(small, large):
    peaks = []
    for draw in (small, large):
        tracemalloc.start()
        draw()
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    times = seconds(small, large, rounds=3)
    return f"{times[1] / times[0]:.1f} times the time, {peaks[1] / peaks[0]:.1f} times the memory"


def scaling(folder):
    def drawing(function, *args):
        return lambda: watch(function, *args, limits=ROOMY).close()

    towers = drawing(hanoi, 9, *"ACB"), drawing(hanoi, 13, *"ACB")
    yield "16 times the calls, 9 to 13 disks", _growth(*towers)
    tally = define(TALLY, "tally")
    tallies = (drawing(tally, [0] * 1000, 0, leaves) for leaves in (250, 2500))
    yield "10 times the calls, 499 to 4,999, changing one 1,000-item list", _growth(*tallies)
    for what, source, sizes in LINKED:
        make = define(source, "make")
        runs = (lambda n=n, make=make: watch(*make(n), limits=ROOMY).close() for n in sizes)
        yield f"10 times the nodes and calls, {sizes[0]} to {sizes[1]:,}, {what}", _growth(*runs)


def solve_into_a_file(folder):
    def run(*arguments):
        # Unbuffered output would slow the textbook program unfairly.
        environment = {key: value for key, value in os.environ.items() if key != "PYTHONUNBUFFERED"}
        with open(folder / "moves.txt", "w") as file:
            subprocess.run([sys.executable, *arguments], stdout=file, env=environment, check=True)

    printing = partial(run, "-c", HANOI + "hanoi(20, 'a', 'c', 'b')")
    for style in ("numbers", "letters"):
        ours, textbook = seconds(
            partial(run, "-m", "hanoi_edu", "solve", "20", "--style", style), printing, rounds=7
        )
        yield (
            f"solve 20 --style {style}",
            f"{1000 * ours:.0f} ms, {textbook / ours:.0f}x faster than the textbook's",
        )
    with psutil.Popen(
        [sys.executable, "-m", "hanoi_edu", "solve", "64"], stdout=subprocess.PIPE
    ) as endless:
        sizes = [
            endless.stdout.read(size) and endless.memory_info().rss / 1e6 for size in (10**6, 10**8)
        ]
        endless.kill()
    yield (
        "solve 64, after 1 MB and 100 MB of moves",
        "{:.0f} MB and {:.0f} MB of memory".format(*sizes),
    )
