"""Ways in which people write Hanoi, right and wrong. The expected verdicts are model-labelled."""

import itertools
import re
import sys

import pytest
from samples import HANOI, define, hanoi

from hanoi_edu import Limits, check, check_hanoi, solve, trace
from hanoi_edu.towers import hanoi_exercise
from hanoi_edu.towers.replay import game_in
from hanoi_edu.widgets.check import draw_verdict

PRINT = 'print(source, "->", target)'
OWN_PEGS = "pegs = dict(A=[2, 1], B=[], C=[])"
PEG_CLASS = "class Peg:\n    def __init__(self, name): self.name, self.disks = name, []"
FIRST, SECOND = "hanoi(n - 1, source, spare, target)", "hanoi(n - 1, spare, target, source)"


def body(move, head="n, source, target, spare", before="", first=FIRST, second=SECOND):
    steps = "".join(f"        {step}\n" for step in (first, move, second))
    return f"{before}\ndef hanoi({head}):\n    if n > 0:\n{steps}"


def two_pegs(spare, move):
    return body(
        move, "n, a, b", first=f"hanoi(n - 1, a, {spare})", second=f"hanoi(n - 1, {spare}, b)"
    )


def returning(move, empty="[]", head="n, source, target, spare"):
    base_case = f"    if n == 0:\n        return {empty}\n"
    return f"def hanoi({head}):\n{base_case}    return {FIRST} + {move} + {SECOND}\n"


def base_and_middle(base, middle):
    return HANOI.replace(PRINT, "BASE", 1).replace(PRINT, middle).replace("BASE", base)


def renamed(code, source, target, spare):
    return code.replace("source", source).replace("target", target).replace("spare", spare)


def wrapped(code, wrapper):
    return f"{code.replace('hanoi(', 'go(')}\ndef hanoi(n):\n    {wrapper}"


def changed(old, new):
    assert old in HANOI
    return HANOI.replace(old, new, 1)


RIGHT = {
    "a tuple of sentences": returning("(f'Carry a disk from {source} to {target}',)", "()"),
    "a tuple of pairs": returning("((source, target),)", "()"),
    "a flat tuple": returning("(source, target)", "()"),
    "nested tuples that share their parts": "import functools\n@functools.cache\n"
    + f"def hanoi(n, source, target, spare): return n and ({FIRST}, source + target, {SECOND})",
    "the moves and their number": wrapped(
        returning("[f'{source} -> {target}']"), "return go(n, *'ACB'), 2**n - 1"
    ),
    "two wordings": base_and_middle("print(source + target)", "print(n, source, 'to', target)"),
    "two wordings in two orders": base_and_middle(PRINT, "print(target, '<-', source)"),
    "tells of each smaller tower": body(
        PRINT, second=f"print('now', n - 1, 'disks from', spare, 'to', target); {SECOND}"
    ),
    "names that suit its roles": renamed(HANOI, "fromPole", "toPole", "withPole"),
    "the course's": HANOI,
    "an article that is a peg": body('print(f"A disk, number {n}, leaves {source} for {target}")'),
    "no spaces": body('print(f"把{n}号盘从{source}移到{target}")'),
    "names run together": body("print(source + target, end=' ')"),
    "names inside words": body('print(f"peg{source}to{target}")'),
    "lower case": body("print(source.lower(), target.lower())"),
    "names the spare": body('print(f"{source} to {target}, not {spare}")'),
    "a move in pieces": body('print(source, end="")\n        print(" >", target)'),
    "a global counter": body("global k; k += 1; print(k, source, target)", before="k = 0"),
    "shows its calls": body(f"print('in', n, source, target, spare); {PRINT}"),
    "spare in the middle": body(
        "print(a, c)", "n, a, b, c", "", "hanoi(n - 1, a, c, b)", "hanoi(n - 1, b, a, c)"
    ),
    "count last": body(
        "print(a, b)", "a, b, c, n", "", "hanoi(a, c, b, n - 1)", "hanoi(c, b, a, n - 1)"
    ),
    "spare from 6": two_pegs("6 - a - b", 'print("disk", n, "from", a, "to", b)'),
    "disk number last": two_pegs("a ^ b", 'print(a, "=>", b, "disk", n, end=" | ")'),
    "spare from 3": two_pegs("3 - a - b", "print(a, b)"),
    "counts from 0, prints from 1": two_pegs("3 - a - b", "print(a + 1, b + 1)"),
    "looks names up": two_pegs("3 - a - b", "w = ['west', 'mid', 'east']; print('go', w[a], w[b])"),
    "spare from a set": two_pegs("(set('ABC') - {a, b}).pop()", "print(a, b)"),
    "returns pairs": returning("[(source, target)]"),
    "returns sentences": returning("[f'{n}: {source} to {target}']"),
    "returns dictionaries": returning("[{'from': source, 'to': target}]"),
    "returns one string": returning("f'{source}>{target}\\n'", "''"),
    "returns one long line": returning("f'{source}>{target} '", "''"),
    "yields": body(
        "yield n, source, target", first=f"yield from {FIRST}", second=f"yield from {SECOND}"
    ),
    "fills a list that it is given": body(
        "log.append((source, target))",
        "n, source, target, spare, log",
        "",
        FIRST[:-1] + ", log)",
        SECOND[:-1] + ", log)",
    ),
    "wrapper with a heading": HANOI.replace("hanoi(", "go(")
    + "def hanoi(n):\n    print(n, 'disks from left to right')\n"
    + "    go(n, 'left', 'right', 'centre')\n    print('done')",
    "defaults": changed("source, target, spare):", "source='A', target='C', spare='B'):"),
    "defaults, with another name for the spare": HANOI.replace("spare", "aux").replace(
        "source, target, aux):", "source='A', target='C', aux='B'):"
    ),
    "numbers as defaults": HANOI.replace("spare", "via").replace(
        "source, target, via):", "source=1, target=3, via=2):"
    ),
    "keeps a board that it is given": body(
        f"board[target].append(board[source].pop()); {PRINT}; print(board)",
        "n, source, target, spare, board",
        "",
        FIRST[:-1] + ", board)",
        SECOND[:-1] + ", board)",
    ),
    "shows a numbered board": two_pegs(
        "6 - a - b", "print('from', a, 'to', b); print([[1], [2], []])"
    ),
    "decorated": "def logged(f):\n    def inner(*args):\n        return f(*args)\n"
    + "    return inner\n@logged\n"
    + HANOI,
    "cached list": "import functools\n@functools.cache\n" + returning("[(source, target)]"),
    "tells each move twice": body(f"{PRINT}; print('so', source, 'has given to', target)"),
    "the target first": body("print(f'To {target} from {source}')"),
    "a count of one disk": body("print('Move 1 disk from', source, 'to', target)"),
    "pegs as names with lists": body("target[1].append(source[1].pop())"),
    "a log that leaves out the base case": body(
        "target[0].append(source[0].pop())",
        first=f"print('call', n, source[1], target[1], spare[1]); {FIRST}",
    ),
    "pauses": body(f"{PRINT}; time.sleep(1)", before="import time"),
    "lists whose top is their start": body("target.insert(0, source.pop(0))"),
    "pegs of its own class": body("target.disks.append(source.disks.pop())", before=PEG_CLASS),
    "lists that are replaced": body(
        "pegs[target] = pegs[target] + [pegs[source][-1]]; pegs[source] = pegs[source][:-1]",
        before=OWN_PEGS,
    ),
    "three lists and no count": body("target.append(source.pop())").replace("hanoi", "go")
    + "def hanoi(a, b, c): go(len(a), a, c, b)",
    "lists in place": body("target.append(source.pop())"),
    "pegs in a global": body(
        f"pegs[target].append(pegs[source].pop()); {PRINT}",
        before=OWN_PEGS,
    ),
    "shows its lists": body("target.append(source.pop()); print([3, 2], [1])"),
    "a loop": "def hanoi(n):\n    for k in range(1, 2**n):\n"
    "        p = 'ACB' if n % 2 == 0 else 'ABC'\n"
    "        print(p[(k & k - 1) % 3], p[((k | k - 1) + 1) % 3])",
}

WRONG = {
    "one disk goes to the peg that its name calls the spare": (
        body(
            "print(from_rod, aux_rod)",
            "n, from_rod, to_rod, aux_rod",
            first="hanoi(n - 1, from_rod, aux_rod, to_rod)",
            second="hanoi(n - 1, aux_rod, to_rod, from_rod)",
        ),
        "unsolved",
        "The call at fault is `hanoi(1, 'A', 'B', 'C')`, which should move 1 disk from A to B",
    ),
    "every returned move names disk 1": (
        returning("[(1, source, target)]"),
        "unsolved",
        "disks 1 and 2 are both given the number 1",
    ),
    "first call": (
        changed(FIRST, "hanoi(n - 1, source, target, spare)"),
        "illegal",
        "first recursive call, on line 5",
    ),
    "second call": (
        changed(SECOND, "hanoi(n - 1, spare, source, target)"),
        "unsolved",
        "second recursive call, on line 7",
    ),
    "empty peg": (
        changed(SECOND, "hanoi(n - 1, source, target, spare)"),
        "illegal",
        "Peg A is empty",
    ),
    "peg twice": (
        changed(FIRST, "hanoi(n - 1, source, spare, source)"),
        "illegal",
        "same peg twice",
    ),
    "no first call": (changed(FIRST, "pass"), "illegal", "1 recursive call ran"),
    "no second call": (changed(SECOND, "pass"), "unsolved", "When must the smaller tower move"),
    "no middle move": (
        changed(f"{PRINT}\n        hanoi", "hanoi"),
        "unsolved",
        "one move of the big disk",
    ),
    "move to the spare": (body("print(source, spare)"), "unsolved", "disk 1 ends on B"),
    "names contradicted": (
        changed("(n, source, target, spare)", "(n, source, spare, target)"),
        "illegal",
        "With 2",
    ),
    "fixed pegs": (
        HANOI.replace("hanoi(", "go(") + "def hanoi(n, source, target, spare): go(n, *'ACB')",
        "unsolved",
        "With 1 disk going from A to B",
    ),
    "a wrapper that mixes up the pegs": (
        HANOI.replace("hanoi(", "go(")
        + "def hanoi(n, source, target, spare): go(n, source, spare, target)",
        "unsolved",
        "at fault is `hanoi(1, 'A', 'C', 'B')`",
    ),
    "takes from the bottom": (body("target.append(source.pop(0))"), "illegal", "Which end"),
    "always disk 1": (body("print('disk 1', source, target)"), "unsolved", "the number 1"),
    "names the wrong peg": (body("print(source, spare, 'using', target)"), "unsolved", "ends on B"),
    "wrong only when tall": (changed("n == 1", "n in (1, 7)"), "unsolved", "With 7 disks"),
    "numbered pegs": (
        two_pegs("6 - a - b", "print(n, a, b)").replace("- b, b)", "- b, a)"),
        "unsolved",
        "`a` as the source",
    ),
    "a disk's number that could excuse a move": (
        two_pegs("6 - a - b", "print(n, a, b)").replace("6 - a - b, b)", "b, 6 - a - b)"),
        "illegal",
        "move 3 (3 → 2)",
    ),
    "base case too high": (
        body(PRINT).replace("n > 0", "n > 1"),
        "no_moves",
        "Which one move does one disk need",
    ),
    "words that could pass for pegs": (
        changed(PRINT, "print('Move 1st disc from', source, 'to', target)").replace(
            FIRST, "hanoi(n - 1, source, target, spare)"
        ),
        "illegal",
        "move 2 (A → C)",
    ),
    "fixed letters": (
        changed(FIRST, "hanoi(n - 1, 'A', 'B', 'C')"),
        "illegal",
        "With 2 disks going from A to B",
    ),
    "returns too soon": (
        changed(FIRST, f"return {FIRST}"),
        "unsolved",
        "1 move, and 1 recursive call ran",
    ),
    "a slip beside a computed spare": (
        two_pegs("a ^ b", "print(a + ' to ' + b)"),
        "error",
        "line 4",
    ),
    "a spare that suits only pegs 0, 2 and 3": (
        two_pegs("5 - a - b", "print(a, b)"),
        "illegal",
        "already on peg",
    ),
    "wrong disk numbers": (
        changed(PRINT, "print(1, source, target)").replace(PRINT, "print(n - 1, source, target)"),
        "unsolved",
        "disks 1 and 2 are both given the number 1",
    ),
    "detours": (
        body(
            "print(source, spare); hanoi(n - 1, target, source, spare); print(spare, target)",
            first=(same := "hanoi(n - 1, source, target, spare)"),
            second=same,
        ),
        "too_long",
        "2 moves, and 1 would do",
    ),
    "n stays": (changed(FIRST, "hanoi(n, source, spare, target)"), "runaway", "is called again"),
    "base stepped over": (changed("n == 1", "n == 2"), "runaway", "`hanoi(-1, "),
    "base does not end": (changed("else:", "if True:"), "runaway", "`hanoi(-1, "),
    "no else": (
        "def hanoi(n, source, target, spare):\n"
        f" if n == 1:\n  {PRINT}\n {FIRST}\n {PRINT}\n {SECOND}",
        "runaway",
        "the test on line 2 was true, but the call went on to line 4",
    ),
    "while for if": (
        body(PRINT).replace("if n", "while n"),
        "runaway",
        "With 1 disk, I stopped the run",
    ),
    "argument left out": (changed(FIRST, "hanoi(n - 1, source, spare)"), "error", "line 5"),
    "calls itself to print": (
        body("hanoi('disk', n, source, 'to', target)")
        .replace("n > 0", "n != 0")
        .replace("source", "a")
        .replace("target", "b")
        .replace("spare", "c"),
        "error",
        "line 4",
    ),
    "one turn too many": (
        "def hanoi(n):\n    a, b, c = [*range(n, 0, -1)], [], []\n"
        "    for _ in range(2**n): c.append(a.pop())",
        "error",
        "stopped on line 3",
    ),
    "a wrapper that makes too few pegs": (
        wrapped(
            body("pegs[target].append(pegs[source].pop())"),
            "global pegs; pegs = [[*range(n, 0, -1)]] + [[] for _ in range(1, n)]; go(n, 0, 1, 2)",
        ),
        "error",
        "IndexError",
    ),
    "misspelt": (changed("print", "prnt"), "error", "NameError"),
    "exit": (changed(PRINT, PRINT + "; raise SystemExit"), "error", "with `SystemExit`"),
    "asks for input": (changed(PRINT, "input()"), "runaway", "input()"),
    "default list": (
        body("log.append((source, target))", "n, source, target, spare, log=[]") + "    return log",
        "stateful",
        "left over",
    ),
    "results dropped": (
        body("pass") + "        return [(source, target)]\n    return []",
        "unsolved",
        "returned 1 move in all",
    ),
    "generators dropped": (
        body("yield source, target"),
        "unsolved",
        "0 recursive calls ran",
    ),
}

UNREADABLE = {
    "ends on the spare": (renamed(HANOI, "src", "aux", "dst"), "from `src` to `aux`"),
    "ends on the only peg with a telling name": (
        renamed(HANOI, "a", "auxiliary", "c"),
        "from `a` to `auxiliary`",
    ),
    "ends on its helper's spare": (
        wrapped(renamed(HANOI, "start", "temp", "end"), "go(n, *'ABC')"),
        "from A to B",
    ),
    "ends on a peg called aux": (
        wrapped(renamed(HANOI, "x", "y", "z"), "go(n, 'first', 'aux', 'last')"),
        "from first to aux",
    ),
    "ends in a list called aux": (
        wrapped(
            renamed(body("target.append(source.pop())"), "x", "y", "z"),
            "pile, aux, last = [*range(n, 0, -1)], [], []; go(n, pile, aux, last)",
        ),
        "The names of its pegs say something else",
    ),
    "counts from 0": (changed("n == 1", "n == 0"), "counts its disks from 0"),
    "counts its real disks from 0": (
        body("target.append(source.pop())").replace("n > 0", "n >= 0"),
        "counts its disks from 0",
    ),
    "one wording names the target first": (
        base_and_middle(PRINT, "print(target, 'gets the top of', source)"),
        "cannot tell how to read",
    ),
    "one wording takes two lines": (
        base_and_middle("print('take', source); print('put', target)", PRINT),
        "cannot tell how to read",
    ),
    "a list that holds itself": (
        returning("[(source, target)]").replace("hanoi(", "go(")
        + "def hanoi(n):\n    moves = go(n, *'ACB')\n    moves.append(moves)\n    return moves",
        "could not read a move",
    ),
    "a list of disks in place of the count": (
        body(
            "print(a, b)", "d, a, b, c", "", "hanoi(d[1:], a, c, b)", "hanoi(d[1:], c, b, a)"
        ).replace("n > 0", "d"),
        "how to call",
    ),
    "misleading names": (
        body(
            "print(to, via)",
            "n, via, aux, to",
            first="hanoi(n-1, aux, via, to)",
            second="hanoi(n-1, via, to, aux)",
        ),
        "from `to` to `via`",
    ),
    "the target may come first": (
        body('print(f"{target} gets the top disk of {source}")'),
        "cannot tell how to read",
    ),
    "stub": ("def hanoi(n, source, target, spare):\n    ...", "three dots"),
    "pass": ("def hanoi(n, source, target, spare):\n    pass", "does nothing yet"),
    "pegs as objects": (body("target.push(source.take())"), "guess what to give it"),
    "objects, with the count last": (
        changed("n, source, target, spare", "a, b, c, n")
        .replace(PRINT, "b.add(a.pop())")
        .replace(FIRST, "hanoi(a, c, b, n - 1)")
        .replace(SECOND, "hanoi(c, b, a, n - 1)"),
        "guess what to give it",
    ),
    "three lists and no count": (
        "def hanoi(A, B, C):\n    C.extend(A[: len(A)])",
        "how to call",
    ),
    "shows only its board": (
        body("print('A=', [2], 'B=', [], 'C=', [1])"),
        "could not read a move",
    ),
    "a move on two lines": (body("print('Take from', source); print('Put on', target)"), PRINT),
    "copies its disks": (body("target.append(source[-1])"), "I saw no disk go"),
    "knows its pegs by `is`": (
        body(
            "print(*('A' if peg is LEFT else 'C' for peg in (source, target)))", before="LEFT = 1.0"
        ),
        "looks for `LEFT` itself",
    ),
    "counts only": (returning("1", "0"), PRINT),
    "words that start like pegs": (body("print('Base Case, a src')"), "could not read a move"),
    "no parameters": ("def hanoi():\n    print('A C')", "how to call"),
    "remarks round a middle move that is a call": (
        """
def hanoi(n, source, target, spare):
    if n == 1:
        print(source, "->", target)
        return
    print("step 1:", source, "to", spare)
    hanoi(n - 1, source, spare, target)
    hanoi(1, source, target, spare)
    print("step 3:", spare, "to", target)
    hanoi(n - 1, spare, target, source)
""",
        "cannot tell how to read lines like `step 1: A to B`",
    ),
    "remarks like moves": (body(f"{PRINT}; print('tower', spare, 'for', target)"), "cannot tell"),
}


@pytest.mark.parametrize("name", RIGHT)
def test_right(name):
    verdict = check_hanoi(define(RIGHT[name]))
    assert (verdict.kind, verdict.ok) == ("correct", True), verdict.message
    assert re.search("1 to [5-8] disks", verdict.message)


@pytest.mark.parametrize("name", WRONG)
def test_wrong(name):
    source, kind, words = WRONG[name]
    verdict = check_hanoi(define(source))
    assert (verdict.kind, verdict.ok) == (kind, False) and words in verdict.message, verdict.message
    assert "hanoi_edu" not in verdict.message and verdict.message.endswith("?")
    assert "Not yet" in verdict._repr_mimebundle_()["text/html"]


@pytest.mark.parametrize("name", UNREADABLE)
def test_unreadable_is_never_called_wrong(name):
    source, words = UNREADABLE[name]
    verdict = check_hanoi(define(source))
    assert verdict.kind == "no_moves" and verdict.waiting and words in verdict.message, (
        verdict.message
    )


def test_the_verdict_says_that_it_filled_the_learners_lists():
    source = body("pegs[target].append(pegs[source].pop())", before=OWN_PEGS)
    assert "I set up the tower in its lists" in check_hanoi(define(source)).message
    assert "set up" not in check_hanoi(hanoi).message


@pytest.mark.parametrize(
    "source",
    [
        returning("[print(source, spare) or (source, target)]"),
        body("pegs[target].append(pegs[source].pop()); print(source, spare)", before=OWN_PEGS),
    ],
)
@pytest.mark.parametrize("steps", [40, 4_000], ids=["first try cut short", "first try whole"])
def test_two_accounts_that_disagree_are_reported(source, steps, monkeypatch):
    monkeypatch.setattr("hanoi_edu.towers.checking.calling.TRIAL_LIMITS", Limits(steps=steps))
    verdict = check_hanoi(define(source))
    assert verdict.waiting and "disagree: move 1 is" in verdict.message
    assert "A → B" in verdict.message and "A → C" in verdict.message


@pytest.mark.parametrize(
    "change",
    [
        "pegs[target].append(pegs[source][-1])",
        "pegs[source] and pegs[source].pop()",
        "pegs[source] = pegs[source][:-1]",
        "pegs[source] and pegs[source].append(pegs[source].pop())",
    ],
)
def test_printed_moves_do_not_excuse_lists_in_which_no_disk_moves(change):
    verdict = check_hanoi(define(body(f"{change}; {PRINT}", before=OWN_PEGS)))
    assert verdict.waiting and "in its lists and those that it printed disagree" in verdict.message


def test_printed_moves_do_not_excuse_a_wrappers_lists_that_are_only_popped():
    helper = body("source[0] and source[0].pop(); print(source[1], target[1])")
    wrapper = "go(n, ([*range(n, 0, -1)], 'A'), ([], 'C'), ([], 'B'))"
    verdict = check_hanoi(define(wrapped(helper, wrapper)))
    assert verdict.waiting and "the first has 0 moves" in verdict.message


def test_an_annotation_that_names_nothing_is_no_fault():
    peg = "Peg" if sys.version_info >= (3, 14) else "'Peg'"
    assert check_hanoi(define(changed("source,", f"source: {peg},"))).ok


def test_the_call_that_the_words_complain_of_has_no_tick():
    verdict = check_hanoi(define(WRONG["second call"][0]))
    assert verdict.judged == {0: False, 1: True}


def test_a_function_that_is_slow_to_follow_is_told_how_far_it_was_tried():
    verdict = check_hanoi(define(HANOI), limits=Limits(calls=300))
    assert verdict.ok and "With 1 to 6 disks" in verdict.message  # 63 calls are over an eighth.


SHORT_TRIP = body(
    PRINT, first="long_trip(n - 1, source, spare, target)", second=f"long_trip{SECOND[5:]}"
).replace("hanoi", "short_trip")


def long_trip(first, move='print(source, "->", spare)'):
    steps = f"{move}; short_trip(n - 1, target, source, spare); print(spare, '->', target)"
    across = "(n - 1, source, target, spare)"
    code = body(steps, first=first + across, second="hanoi" + across)
    return define(SHORT_TRIP + code.replace("hanoi", "long_trip"), "long_trip")


def test_a_wording_may_differ_from_that_of_the_given_function():
    assert check("clockwise only", long_trip("long_trip", "print(source + spare)")).ok


def test_a_call_of_the_wrong_function_is_its_callers_fault():
    verdict = check("clockwise only", long_trip("short_trip"))
    assert str(verdict.call) == "long_trip(2, 'A', 'C', 'B')"
    assert "it calls `short_trip(1, 'A', 'C', 'B')`" in verdict.message


@pytest.mark.parametrize("name", ["another order", "numbered pegs"])
def test_an_exercise_may_fix_the_parameters(name):
    assert "asks for the parameters" in check(name, define(HANOI)).message


def test_a_recursion_beside_a_loop_is_only_for_show():
    source = """
    def count(n):
        return n and 2 * count(n - 1) + 1
    def hanoi(n, source, target):
        pegs = [source, 6 - source - target, target]
        pegs[1:] = pegs[1:] if n % 2 else pegs[:0:-1]
        for k in range(1, count(n) + 1):
            print(pegs[(k & k - 1) % 3], "->", pegs[((k | k - 1) + 1) % 3])
    """
    assert check_hanoi(define(source)).ok
    verdict = check(hanoi_exercise(), define(source))
    assert not verdict.ok and "no recursive call makes any" in verdict.message


def test_a_wrapper_round_ones_own_helper_in_another_cell_is_correct():
    helper = {"go": define(body("target.append(source.pop())").replace("hanoi", "go"), "go")}
    assert check_hanoi(define("def hanoi(n): go(n, [*range(n, 0, -1)], [], [])", "hanoi", helper))


def test_the_packages_solver_can_itself_be_checked():
    assert check_hanoi(solve)


def test_where_moves_are_forbidden_a_caller_answers_for_the_order_of_its_pegs():
    same, back = "hanoi(n - 1, source, target, spare)", "hanoi(n - 1, target, source, spare)"
    move = f"print(source, spare); {back}; print(spare, target)"
    assert check("neighbours only", define(body(move, first=same, second=same)))
    verdict = check("neighbours only", define(body(move, first=FIRST, second=same)))
    assert (
        str(verdict.call) == "hanoi(2, 'A', 'C', 'B')" and "On line 3 it calls" in verdict.message
    )


def test_the_packages_solver_is_not_the_learners_work():
    source = "from hanoi_edu import solve\ndef hanoi(n): return list(solve(n))"
    assert "comes with the course" in check_hanoi(define(source)).message


def test_the_line_that_it_suggests_makes_lists_readable():
    assert check_hanoi(define(body(f"target.append(source.pop()); {PRINT}"))).ok


@pytest.mark.parametrize("pegs", ["source target spare", "x y z"])
def test_one_of_the_36_orders_is_right(pegs):
    a, b, c = names = pegs.split()
    orders = [", ".join(order) for order in itertools.permutations(names)]
    accepted = [
        (first, second)
        for first, second in itertools.product(orders, repeat=2)
        if check_hanoi(
            define(
                body(
                    f"print({a}, {b})",
                    f"n, {a}, {b}, {c}",
                    "",
                    f"hanoi(n - 1, {first})",
                    f"hanoi(n - 1, {second})",
                )
            )
        ).ok
    ]
    assert accepted == [(f"{a}, {c}, {b}", f"{c}, {b}, {a}")]


@pytest.mark.slow
@pytest.mark.parametrize("order", ["".join(order) for order in itertools.permutations("kxyz")])
@pytest.mark.parametrize("second", ["zyx", "xyz", "zxy"])
def test_the_count_is_found_wherever_it_stands_and_whatever_its_name(order, second):
    def call(source, target, spare):
        values = {"k": "k - 1", "x": source, "y": target, "z": spare}
        return f"hanoi({', '.join(values[name] for name in order)})"

    verdict = check_hanoi(
        define(
            body("print(x, y)", ", ".join(order), "", call(*"xzy"), call(*second)).replace(
                "if n", "if k"
            )
        )
    )
    assert verdict.ok == (second == "zyx"), verdict.message
    assert "`k` as the number of disks, `x` as the source, `y` as the target" in verdict.message


def test_the_roles_that_it_found_are_stated():
    assert (
        "`a` as the source, `c` as the target, `b` as the spare"
        in check_hanoi(define(RIGHT["spare in the middle"])).message
    )


@pytest.mark.parametrize(
    "source, words",
    [
        (WRONG["first call"][0], "printed on line 6 by `hanoi(2, 'A', 'C', 'B')`"),
        (
            returning("[(source, target)]").replace(FIRST, "hanoi(n - 1, source, target, spare)"),
            "first recursive call, on line 4",
        ),
    ],
)
def test_an_illegal_move_is_drawn_with_its_call_and_line(source, words):
    verdict = check_hanoi(define(source))
    assert words in verdict.message
    scene = draw_verdict(verdict)
    assert "✕ 2" in [mark.text for mark in scene.marks_at()] and "✕ 2" not in [
        mark.text for mark in scene.marks_at(0)
    ]


def test_recursive_calls_to_the_lessons_solver_are_pointed_out():
    mine = define(HANOI.replace("def hanoi", "def mine"), "mine", {"hanoi": hanoi})
    assert "Line 5 hands the work to `hanoi`" in check_hanoi(mine).message


def test_a_call_in_place_of_the_function():
    verdict = check_hanoi(hanoi(1, "A", "C", "B"))
    assert verdict.kind == "error" and "check_hanoi(hanoi)" in verdict.message


def test_a_learners_markup_stays_text():
    page = check_hanoi(define(body("print('<img src=x> $a$')")))._repr_mimebundle_()["text/html"]
    assert "<img" not in page and "&lt;img" in page and "$a$" not in page


@pytest.mark.parametrize(
    "name, args",
    [
        ("an article that is a peg", (3, *"ACB")),
        ("names the spare", (3, "left", "right", "middle")),
        ("count last", (*"acb", 3)),
        ("spare from 6", (3, 1, 3)),
        ("disk number last", (3, 1, 3)),
        ("returns pairs", (3, 1, 3, 2)),
        ("yields", (3, *"ACB")),
        ("a tuple of sentences", (3, *"ACB")),
        ("nested tuples that share their parts", (3, *"ACB")),
        ("two wordings", (3, *"ACB")),
        ("wrapper with a heading", (3,)),
        ("a loop", (3,)),
    ],
)
def test_watch_reads_the_same_functions_from_one_run(name, args):
    game = game_in(trace(define(RIGHT[name]), *args))
    assert game.perfect and game.goal.disks == 3


@pytest.mark.parametrize(
    "source, args",
    [
        ("def f(a, b):\n    print(a, b)\n    return b and f(b, a % b)", (3, 2)),
        ("def f(n):\n    return [n, n - 1]", (2,)),
    ],
)
def test_other_recursions_get_no_pegs(source, args):
    assert game_in(trace(define(source, "f"), *args)) is None


@pytest.mark.parametrize("extra", ["c.append(a.pop())", "c.append(c.pop(0)); a.pop()", "1 / 0"])
def test_a_loop_that_solves_the_tower_and_then_crashes_is_not_asked_for_its_move(extra):
    source = f"""
        def hanoi(n):
            a, b, c = [*range(n, 0, -1)], [], []
            pegs = [a, b, c] if n % 2 else [a, c, b]
            for k in range(1, 2**n):
                pegs[((k | k - 1) + 1) % 3].append(pegs[(k & k - 1) % 3].pop())
            {extra}
    """
    verdict = check_hanoi(define(source))
    assert verdict.kind == "error" and "one disk need" not in verdict.message
