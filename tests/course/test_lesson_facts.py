"""The answers and figures of lessons 1 to 8, worked out again without the package's solvers.

A lesson's own functions are run as plain Python, and games are found by a search.
"""

import ast
import io
import json
import math
import re
import sys
from collections import deque
from contextlib import redirect_stdout
from datetime import datetime
from functools import cache
from importlib import import_module
from itertools import permutations, product

import pytest
from lessons import cells_of, code_of, is_exercise, lesson, tasks_of

YEAR = 365.25 * 24 * 60 * 60
ANY_MOVE = ["".join(pair) for pair in permutations("ABC", 2)]
CLOCKWISE = ["AB", "BC", "CA"]
NEIGHBOURS = ["AB", "BA", "BC", "CB"]


# A position is the peg of each disk, largest first, as in lesson 8.
def after(position, moves):
    for source, target in moves:
        top = position.rindex(source)
        assert target not in position[top:], "a larger disk would lie on a smaller one"
        position = position[:top] + target + position[top + 1 :]
    return position


@cache
def routes_from(start, allowed=tuple(ANY_MOVE)):
    """A shortest list of moves to every position."""
    routes, waiting = {start: []}, deque([start])
    while waiting:
        here = waiting.popleft()
        for move in allowed:
            if here.rfind(move[0]) > here.rfind(move[1]):
                there = after(here, [move])
                if there not in routes:
                    routes[there] = routes[here] + [move]
                    waiting.append(there)
    return routes


def shortest(start, target="C", allowed=ANY_MOVE):
    return routes_from(start, tuple(allowed))[target * len(start)]


def tower(n, allowed=ANY_MOVE):
    return shortest("A" * n, "C", allowed)


def disks_moved(n):
    moves = tower(n)
    return [n - after("A" * n, moves[:k]).rindex(moves[k][0]) for k in range(len(moves))]


def four_pegs(n):
    return len(shortest("A" * n, "D", ["".join(pair) for pair in permutations("ABCD", 2)]))


@cache
def code(number):
    """The functions of a lesson's cells, questions and solutions, and its trees."""
    path, names = lesson(number), {"cache": cache}
    sources = [cell.source for cell in code_of(path)]
    for task in tasks_of(path):
        blocks = re.findall(r"```python\n(def .*?)```", task.question, re.DOTALL)
        sources += blocks
    for source in sources:
        for node in ast.parse(source).body:
            is_tree = isinstance(node, ast.Assign) and isinstance(node.value, ast.Tuple)
            if isinstance(node, ast.FunctionDef) or is_tree:
                exec(compile(ast.Module([node], []), "<lesson>", "exec"), names)
    return names


def value(number, expression):
    with redirect_stdout(io.StringIO()):
        return eval(expression, code(number))


def printed(number, expression):
    with redirect_stdout(io.StringIO()) as output:
        eval(expression, code(number))
    return output.getvalue().replace(" -> ", "").split()


def calls(number, expression, of=None):
    """(depth, arguments) of each call that runs, in order: all, or those of one function."""
    found, depth = [], 0

    def note(frame, event, _):
        nonlocal depth
        if frame.f_code.co_filename == "<lesson>" and event == "call":
            depth += 1
            if of in (None, frame.f_code.co_name):
                found.append((depth, tuple(frame.f_locals.values())))
        elif frame.f_code.co_filename == "<lesson>" and event == "return":
            depth -= 1

    code(number)
    before = sys.getprofile()
    sys.setprofile(note)
    try:
        value(number, expression)
    finally:
        sys.setprofile(before)
    return found


def deepest(number, expression):
    return max(depth for depth, _ in calls(number, expression))


def numbers(words):
    return [int(word) for word in words]


def arrow(move, sign="→"):
    return f"{move[0]} {sign} {move[1]}"


def only(choices):
    """The one choice, of a dict from choice to truth, that is true."""
    (choice,) = [choice for choice, true in choices.items() if true]
    return choice


def overflows(number, expression):
    try:
        value(number, expression)
    except RecursionError:
        return True
    return False


def uncached(number, name, arguments):
    code(number)[name].cache_clear()
    return f"{name}({arguments})"


def basket_after_collecting():
    basket = []
    code(6)["collect"](3, basket)
    return basket


def trips_of_the_small_disk(moves):
    """Where disk 1 of two is at the start, at each move of disk 2, and at the end."""
    stops = ["A"]
    for made in range(len(moves)):
        here, there = after("AA", moves[:made]), after("AA", moves[: made + 1])
        if here[0] != there[0]:
            stops.append(here[1])
    return stops + ["C"]


def four_peg_moves(n):
    """OEIS A007664: the gap between counts is 1 once, 2 twice, 4 three times, and so on."""
    gaps = [2**power for power in range(n) for _ in range(power + 1)]
    return sum(gaps[:n])


HANOI_3, HANOI0_3 = "hanoi(3, *'ACB')", "hanoi0(3, *'ACB')"
SECONDS_TO_2000 = (datetime(2000, 1, 1) - datetime(1883, 1, 1)).total_seconds()

PREDICTIONS = {
    "two disks": lambda: f"To {tower(2)[0][1]}",
    "largest disk": lambda: only(
        {f"Both on {peg}": after("AAA", tower(3)[:3]) == f"A{peg}{peg}" for peg in "ABC"}
    ),
    "turn of disk 3": lambda: f"Move {disks_moved(3).index(3) + 1}",
    "four disks": lambda: len(tower(4)),
    "variables at Go": lambda: deepest(2, "countdown(3)"),
    "two lines swapped": lambda: " ".join(printed(2, "swapped(3)")),
    "first multiplication": lambda: f"{calls(2, 'factorial(4)')[-2][1][0]} × {math.factorial(1)}",
    "digging": lambda: json.dumps(value(2, "dig(2)")),
    "result of a print": lambda: value(2, "times_ten(4)"),
    "roles in step 1": lambda: calls(3, HANOI_3)[1][1][3],
    "before the first move": lambda: [args[0] for _, args in calls(3, HANOI_3)].index(1) + 1,
    "stop at 0": lambda: only(
        {
            "The same moves, more calls": printed(3, HANOI0_3) == printed(3, HANOI_3)
            and (len(calls(3, HANOI0_3)), len(calls(3, HANOI_3))) == (15, 7)
        }
    ),
    "exclusive or": lambda: 6 - 2 - 3,
    "chain and tree": lambda: "{} calls, depth {}".format(
        len(calls(4, "hanoi(5, *'ACB')")), deepest(4, "hanoi(5, *'ACB')")
    ),
    "after the first base case": lambda: {
        1: "The next base case makes a move",
        2: "Its caller makes a move",
        3: "The top call makes a move",
    }[disks_moved(3)[1]],
    "sides of fib": lambda: {(5, 3): "The left side"}[
        len(calls(4, "fib(3)")), len(calls(4, "fib(2)"))
    ],
    "count with a cache": lambda: len(calls(4, uncached(4, "count", 4))),
    "moves with a cache": lambda: {9: "Only some of the moves"}[
        len(printed(4, uncached(4, "cached_hanoi", "4, *'ACB'")))
    ],
    "print before both calls": lambda: " ".join(printed(4, "print_first(numbers)")),
    "the formula": lambda: only(
        {
            text: all(formula(n) == len(tower(n)) for n in range(1, 7))
            for text, formula in [
                ("2ⁿ − 1", lambda n: 2**n - 1),
                ("2n − 1", lambda n: 2 * n - 1),
                ("n² − 1", lambda n: n * n - 1),
                ("n² − n + 1", lambda n: n * n - n + 1),
            ]
        }
    ),
    "the wrong counter": lambda: only(
        {
            "The moves of the smallest disk": value(5, "claimed(5)") == disks_moved(5).count(1),
            "The moves of the largest disk": value(5, "claimed(5)") == disks_moved(5).count(5),
        }
    ),
    "the race at 20": lambda: f"{round(2**20 - 1, -6):,}",
    "two more disks": lambda: f"About {round((2**20 - 1) / (2**18 - 1))} times as long",
    "64 disks by computer": lambda: only(
        {"Thousands of years, or more": 2**64 / 200_000_000 / YEAR > 2000}
    ),
    "too large for an int": lambda: min(n for n in range(40) if math.factorial(n) >= 2**31),
    "first to get smaller": lambda: f"n = {calls(6, 'factorial(4)')[-2][1][0]}",
    "the basket": basket_after_collecting,
    "most frames": lambda: deepest(6, "hanoi(4, *'ACB')"),
    "frames for the priests": lambda: only(
        {64: all(deepest(6, f"hanoi({n}, *'ACB')") == n for n in range(1, 8))}
    ),
    "no disks": lambda: only({"It overflows the stack": overflows(6, "hanoi(0, *'ACB')")}),
    "frames for a tail call": lambda: deepest(6, "factorial_tail(6, 1)"),
    "steps pushed in order": lambda: arrow(tower(2)[-1], "->"),
    "the sixth move": lambda: arrow(tower(4)[6 - 1]),
    "disk of move 12": lambda: disks_moved(4)[12 - 1],
    "four solvers": lambda: only(
        {
            "They are all exactly the same": all(
                printed(7, f"{solver}({n}, *'ACB')") == tower(n)
                for solver in ("hanoi", "with_stack", "by_smallest_disk", "by_counting")
                for n in range(1, 7)
            )
        }
    ),
    "the year 2000": lambda: sum(2 ** (disk - 1) <= SECONDS_TO_2000 for disk in range(1, 65)),
    "positions of three disks": lambda: len(routes_from("AAA")),
    "first move from BCA": lambda: arrow(shortest("BCA")[0], "->"),
    "the second half of the crossing": lambda: (
        f"On {trips_of_the_small_disk(tower(2, NEIGHBOURS))[2]}"
    ),
    "positions on the way": lambda: len(
        {after("AA", tower(2, NEIGHBOURS)[:made]) for made in range(9)}
    ),
    "short or long": lambda: only(
        {f"{a} to {b}": len(shortest(a, b, CLOCKWISE)) == 2 for a, b in ("BA", "BC", "CA")}
    ),
    "the priests with four pegs": lambda: f"{round(four_peg_moves(64) / 3600)} hours",
}


def long_trip_plan():
    stops = trips_of_the_small_disk(tower(2, CLOCKWISE))
    return [stops[trip] + stops[trip + 1] for trip in range(3)]


EXERCISES = {
    "follow the moves": lambda: list(reversed(after("AAA", "AC AB CA BC AB".split()))),
    "two disks back": lambda: " ".join(shortest("CC", "A")),
    "three disks from B": lambda: " ".join(shortest("BBB", "A")),
    "five disks": lambda: len(tower(5)),
    "first move": lambda: tower(5)[0][1],
    "echo": lambda: numbers(printed(2, "echo(3)")),
    "values on the way back": lambda: [value(2, f"mystery({n})") for n in range(4)],
    "second call": lambda: [args for depth, args in calls(3, "hanoi(3, *'BAC')") if depth == 2][1],
    "two calls in turn": lambda: numbers(printed(4, "twice(3)")),
    "three branches": lambda: len(calls(4, "three(3)")),
    "fib calls": lambda: len(calls(4, "fib(5)")),
    "one more disk": lambda: len(printed(3, "hanoi(11, *'ACB')")),
    "gaps in a proof": lambda: [
        [len(tower(n, NEIGHBOURS)) for n in range(3)].index(2),
        only({"a": 3**3 - 1 == 8, "b": 3**2 - 1 == 8, "c": 3**2 == 8}),
        3**3 + 2 - len(tower(3, NEIGHBOURS)),
    ],
    "a faster computer": lambda: round(math.log2(32 * (2**40 - 1))),
    "frames for halving": lambda: deepest(6, "halvings(1000)"),
    "frames for fib": lambda: deepest(6, "fib(12)"),
    "top of the pile": lambda: calls(7, "hanoi(4, *'BAC')")[2][1],
    "disk 1 after 100 moves": lambda: after("A" * 7, tower(7)[:100])[-1],
    "move 40": lambda: disks_moved(6)[40 - 1],
    "positions": lambda: len(routes_from("A" * 6)),
    "gather four disks": lambda: len(shortest("ABBC")),
    "three trips": long_trip_plan,
    "seven disks, four pegs": lambda: four_pegs(7),
}

OWN_PARTS = [import_module(f"hanoi_edu.course.lesson_0{number}") for number in range(1, 9)]


def test_every_prediction_has_the_right_answer():
    stated = {
        name: question.answer for part in OWN_PARTS for name, question in part.PREDICTIONS.items()
    }
    assert stated == {name: str(work_out()) for name, work_out in PREDICTIONS.items()}


def test_every_exercise_that_asks_for_a_value_has_the_right_one():
    stated = {
        name: exercise.solution
        for part in OWN_PARTS
        for name, exercise in part.EXERCISES.items()
        if not callable(exercise.solution)
    }
    assert stated == {name: work_out() for name, work_out in EXERCISES.items()}


def listed(items, last=", "):
    *others, final = [str(item) for item in items]
    return ", ".join(others) + last + final


def row(*cells):
    return "| " + " | ".join(str(cell) for cell in cells) + " |"


def tight(move):
    return f"{move[0]}→{move[1]}"


def figures_of_lesson_1():
    assert sorted("NCLAUSDESIAM") == sorted("LUCASDAMIENS")
    yield f"eight disks, which take {2**8 - 1} moves"
    yield f"For that, disk 1 must first go to {tower(3)[0][1]}"
    yield f"four disks. Disk 1 then starts by going to {tower(4)[0][1]}"
    yield f"about {round(1023 / 60)} minutes, and about {round(2**64 / YEAR / 1e9)} billion years"


def figures_of_lesson_2():
    yield f"\\times 1 = {math.factorial(4)}$"
    yield "the answers come back: " + listed((value(2, f"total({n})") for n in range(4)), " and ")
    yield f"5 × {math.factorial(4)} = {math.factorial(5)}"
    yield {5: "There are five boxes"}[deepest(2, "countdown(4)")]


def figures_of_lesson_3():
    yield f"returns `{tower(2)}`".replace("'", '"')
    yield row("the smaller tower, in step 3", *calls(3, HANOI_3)[4][1][1:])
    yield row("`1 ^ 3`", *f"{1 ^ 3:02b}")
    for source, target in [(1, 2), (1, 3), (2, 3)]:
        spare = 6 - source - target
        yield row(source, target, f"`{source:02b}` and `{target:02b}` give `{spare:02b}`", spare)


def figures_of_lesson_4():
    for n in (2, 4, 10):
        runs = [f"factorial({n})", f"hanoi({n}, *'ACB')"]
        depths = [deepest(4, run) for run in runs]
        yield row(n, *depths, *(f"{len(calls(4, run)):,}" for run in runs))
    yield row("`fib(n)`", *(value(4, f"fib({n})") for n in range(7)))
    yield f"there are {len(calls(4, HANOI_3))} calls"
    yield f"the depth is {deepest(4, HANOI_3)}"
    yield f"makes {len(calls(4, 'fib(3)'))} calls in all"
    yield f"`fib(4)` makes {len(calls(4, 'fib(4)'))}"
    yield listed(tight(move) for move in tower(3))
    yield f"should return {sum(range(1, 8))}"
    climbs = [jumps for k in range(5) for jumps in product((1, 3), repeat=k) if sum(jumps) == 4]
    assert len(climbs) == value(4, "ways(4)") == 3


def figures_of_lesson_5():
    yield listed((len(tower(n)) for n in range(1, 7)), " and ")
    yield f"A tower of three takes 4 + 3 + 4 = {sum(disks_moved(3))} seconds"
    yield "Its values are " + listed(len(tower(n, NEIGHBOURS)) for n in range(1, 5))
    yield row("$n^2$", *(n * n for n in range(1, 6)))
    yield row("$2^n - 1$", *(len(tower(n)) for n in range(1, 6)))
    yield f"`moves_of(3, 4)` is {disks_moved(4).count(3)}"
    yield f"disk 1 makes {disks_moved(4).count(1)} of the {len(tower(4))} moves"
    yield listed(("".join(order) for order in permutations("123")), " and ")
    yield f"passes that at n = {min(n for n in range(30) if 2**n - 1 > 40_000)}"
    yield f"grows by only {20**2 - 19**2}"
    yield f"an hour is enough for only {int(math.log2(10**7 * 3600))} disks"
    yield f"a year is enough for only {int(math.log2(10**7 * YEAR))} disks"
    yield f"more than {2 ** (64 - 20) // 10**12} million million"
    yield f"{2**64 - 1:,} moves, or about **{round(2**64 / YEAR / 1e9)} billion years**"
    yield f"about **{round(1023 / 60)} minutes**"
    yield f"about {round(2**64 / YEAR / 13.8e9)} times the age"
    yield f"which is {2**31 - 1:,}"


def figures_of_lesson_6():
    halves = [args[0] for _, args in calls(6, "halvings(1000)")]
    yield listed(halves, " and ")
    yield f"`fib(12)` makes {len(calls(6, 'fib(12)'))} calls"
    yield f"6 disks makes {len(tower(6))} calls"
    yield f"`every_other(6)` is {6 + 4 + 2}, and `every_other(7)` is {7 + 5 + 3 + 1}"
    products = [str(args[1]) for _, args in calls(6, "factorial_tail(4, 1)")]
    yield ", then ".join(products)


def figures_of_lesson_7():
    disks, moves = disks_moved(4), tower(4)
    yield row("disk", *disks_moved(3)).replace("1", "**1**")
    yield " | ".join(
        f"**{tight(move)}**" if k % 2 == 0 else tight(move) for k, move in enumerate(tower(3))
    )
    yield row("in binary", *(f"{k:b}" for k in range(1, 9)))
    yield row("disk", *disks[:8])
    yield f"12 is {12:b}"
    yield f"40 is {40:b}"
    yield f"13 is {13:b}"
    yield "move 12 takes it **from {} to {}**".format(*moves[12 - 1])
    yield "move 6 together: disk {}, from {} to {}".format(disks[6 - 1], *moves[6 - 1])
    for disk, peg in zip((4, 3, 2, 1), after("AAAA", moves[:12]), strict=True):
        turns = [k for k in range(1, 13) if disks[k - 1] == disk]
        circle = {"AB": "A, B, C", "AC": "A, C, B"}[moves[turns[0] - 1]]
        yield row(disk, ", ".join(map(str, turns)), circle, peg)
        turns = [k for k in range(1, 16) if disks[k - 1] == disk]
        visits = ["A"] + [moves[k - 1][1] for k in turns]
        yield row(disk, ", ".join(map(str, turns)), listed(visits), circle)
    move = value(7, 'legal_move({"A": [3], "B": [2, 1], "C": []}, "C", "A")')
    yield f"returns `{move}`".replace("'", '"')
    yield f"about {round(2**31 / YEAR)} years, so disk 33 had to wait about {round(2**32 / YEAR)}"
    yield f"Disk 12 first moves on move {2**11:,}"
    yield f"about {round(2**62 / YEAR / 1e9)} billion years"


def figures_of_lesson_8():
    yield listed((f"`{name}`" for name in sorted(routes_from("AA"))), " and ")
    yield listed(f"`{after('AA', tower(2)[:made])}`" for made in range(4))
    yield f"1 + 1 + 3 = {len(shortest('BAC'))} moves"
    yield "it takes " + listed((len(tower(n, CLOCKWISE)) for n in range(1, 5)), " and ")
    trip = [tight(move) for move in shortest("AA", "B", CLOCKWISE)]
    yield f"takes {len(tower(2, NEIGHBOURS))} moves instead of {len(tower(2))}"
    yield json.dumps(tower(2, NEIGHBOURS))
    yield listed(tight(move) for move in tower(2, NEIGHBOURS))
    yield json.dumps(shortest("AA", "B", CLOCKWISE))
    for _, (position, target) in calls(8, "gather('BAC', 'C')", of="gather"):
        yield f'| `gather("{position}", "{target}")` |'
    yield row("long", listed(trip[:2]))
    yield row("long", listed(trip[3:]))
    yield "take " + listed((four_pegs(n) for n in range(1, 7)), " and ")
    totals = [2 * four_pegs(parked) + len(tower(5 - parked)) for parked in range(5)]
    yield row("in all", *totals).replace("13", "**13**")
    yield f"{four_peg_moves(64):,} seconds"


@pytest.mark.parametrize("number", range(1, 9))
def test_the_figures_in_the_prose(number):
    questions = OWN_PARTS[number - 1].PREDICTIONS.values()
    prose = [cell.source for cell in cells_of(lesson(number)) if not is_exercise(cell)]
    for question in questions:
        prose += [question.prompt, question.why, *question.wrong.values()]
    figures = globals()[f"figures_of_lesson_{number}"]()
    assert [figure for figure in figures if figure not in "\n".join(prose)] == []


@pytest.mark.parametrize("number", range(1, 9))
def test_every_sum_in_the_prose_is_right(number):
    prose = [cell.source for cell in cells_of(lesson(number)) if cell.cell_type == "markdown"]
    prose += [question.why for question in OWN_PARTS[number - 1].PREDICTIONS.values()]
    sums = re.findall(
        r"(?<![\^\w])(?<![+−×-] )(\d+(?: [+−×] \d+)+) = (\d+)\b(?!\^)", "\n".join(prose)
    )
    worked_out = [(left, str(eval(left.replace("×", "*").replace("−", "-")))) for left, _ in sums]
    assert sums == worked_out


def test_the_substitution_is_one_value_on_every_line():
    (block,) = [cell.source for cell in cells_of(lesson(2)) if "**substitution**" in cell.source]
    lines = re.search(r"```text\n(.*?)```", block, re.DOTALL)[1].splitlines()
    assert [value(2, line) for line in lines] == [1 + 2 + 3] * 8


def test_the_rule_of_three_pairs_gives_the_shortest_solution():
    for n in range(1, 7):
        assert printed(7, f"by_pairs({n}, *'ACB')") == tower(n)


def test_gather_finds_the_shortest_finish_from_every_position():
    for position in routes_from("AAAA"):
        assert printed(8, f"gather({position!r}, 'C')") == shortest(position)


@pytest.mark.parametrize(
    "function, pegs, counts",
    [
        ("neighbours", "ACB", [0, 2, 8, 26, 80, 242, 728]),  # OEIS A024023
        ("long_trip", "ACB", [0, 2, 7, 21, 59, 163, 447]),  # A005666
        ("short_trip", "ABC", [0, 1, 5, 15, 43, 119, 327]),  # A005665
    ],
)
def test_the_solutions_under_new_rules_have_the_known_lengths(function, pegs, counts):
    assert [len(printed(8, f"{function}({n}, *{pegs!r})")) for n in range(7)] == counts


def test_neighbours_only_visits_every_position_once():
    for n in range(1, 5):
        moves = tower(n, NEIGHBOURS)
        visited = [after("A" * n, moves[:made]) for made in range(len(moves) + 1)]
        assert sorted(visited) == sorted(routes_from("A" * n))


def test_the_four_peg_counter_matches_a_search_and_the_known_values():
    assert [value(8, f"fewest({n})") for n in range(7)] == [four_pegs(n) for n in range(7)]
    assert value(8, "fewest(64)") == four_peg_moves(64) == 18_433
