"""Wrong and right answers to the exercises of lessons 9 to 11 and of the practice.

They are written here, apart from the tables that judge them, and go through the notebooks' cells.
"""

import re
from functools import cache
from pathlib import Path

import pytest
from lessons import NOTEBOOKS, cells_of, code_of, lesson, tasks_of
from samples import define

from hanoi_edu import check
from hanoi_edu.course.catalogue import EXERCISES

PRACTICE = NOTEBOOKS[-1]


def short(name):
    """Two exercises are called "deepest", so that one keeps its prefix."""
    return name if name == "practice: deepest" else name.removeprefix("practice: ")


@cache
def exercises():
    """By short name: the full name, the learner's variable, the question, and the cell."""
    found = {}
    for path in (lesson(9), lesson(10), lesson(11), PRACTICE):
        for task in tasks_of(path):
            name, variable = re.match(r'check\("(.*)", (\w+)\)', task.check).groups()
            found[short(name)] = name, variable, task.question, task.cell
    return found


def code_blocks(name):
    return re.findall(r"```python\n(.*?)```", exercises()[name][2], re.DOTALL)


@cache
def given_names():
    """The helper, classes and data that the lessons define, and that an answer may use."""
    names = {}
    for cell in code_of(lesson(10)) + code_of(lesson(11)):
        if cell.source.startswith(("def around", "class ")):
            define(cell.source, None, names)
    return names


def judge(name, source):
    full_name, variable, _, _ = exercises()[name]
    return check(full_name, define(source, variable, dict(given_names())))


WRONG_VALUES = [
    ("halving calls", [50, 25, 12, 6, 3, 1], "Is 1 the base case"),
    ("halving calls", [50, 25, 13, 7, 4, 2, 1, 0], "round up"),
    ("halving calls", [0, 1, 3, 6, 12, 25, 50], "order in which they end"),
    ("halving calls", [25, 12, 6, 3, 1, 0], "first call counts"),
    ("the calls of gcd", [35, 21, 14, 7], "one more"),
    ("the calls of gcd", [21, 14, 7, 0], "first call counts"),
    ("the calls of gcd", [56, 35, 21, 14, 7], "values of `a`"),
    ("the calls of gcd", 7, "what the calls return"),
    ("hop along", [1, 3, 5], "right nodes"),
    ("hop along", [5, 4, 3, 2, 1], "How many arrows"),
    ("hop along", [3, 1], "last line"),
    ("hop along", [5], "waiting calls"),
    ("a growing tree", sorted([5, 2, 8, 4, 9, 3]), "in-order walk"),
    ("a growing tree", [3, 4, 2, 9, 8, 5], "post-order walk"),
    ("a growing tree", [5, 2, 8, 4, 9, 3], "row by row"),
    ("a growing tree", [5, 2, 3, 4, 8, 9], "higher up"),
    ("skip", [1, 2, 3, 4, 5], "a name, or an arrow"),
    ("skip", [1, 3, 4, 5], "line 4"),
    ("skip", [1, 5], "after the arrow has moved"),
    ("mend the moves", "AB BC AC", "breaks a rule"),
    ("three disks", "AB AC BC AB CA CB AB", "ends on B"),
    ("deepest", 1_048_575, "whole run"),
    ("deepest", 21, "base case of 0"),
    ("deepest", 40, "same time"),
    ("the fifth order", "spot", "the rest is `to`"),
    ("the fifth order", "sopt", "fourth line"),
    ("the fifth order", "tsop", "choose `t`"),
    ("safe columns", [1, 3, 4, 5], "diagonal"),
    ("safe columns", [2, 3, 4, 5], "attacks too"),
    ("safe columns", [4, 5], "two rows away"),
    ("safe columns", [3], "six columns"),
    ("follow the moves", list("ABCA"), "Which disk does `AC` move"),
    ("follow the moves", list("CCBA"), "after four moves"),
    ("the broken rule", 4, "disk 3"),
    ("the broken rule", 5, "disk 1"),
    ("the broken rule", 7, "before that"),
    ("the largest disk", 31, "comes next"),
    ("the largest disk", 63, "very last"),
    ("the largest disk", 6, "five moves"),
    ("tails", ["cat", "at", "t"], "before its recursive call"),
    ("tails", ["t", "a", "c"], "one letter"),
    ("tails", ["", "t", "at", "cat"], "empty string"),
    ("grow", 1, "waiting calls"),
    ("grow", 2 * 2 + 3, "is not 2"),
    ("grow", 2 * (2 * (2 * 1 + 3) + 2) + 1, "arithmetic first"),
    ("pass it on", list("XXXX"), "its own `a`"),
    ("pass it on", list("XYZX"), "caller's `c`"),
    ("pass it on", list("XZZZ"), "still Z"),
    ("visit", [4, 3, 2, 1, 1, 2, 1], "before its two recursive calls"),
    ("visit", [1, 2, 3, 4], "only the first"),
    ("visit", [1, 2, 3, 1, 4, 1, 2], "before its second"),
    ("recurrence", 22, "size 3"),
    ("recurrence", 3 * 67 + 1, "size 5"),
    ("recurrence", 3 * 3 + 1, "not the number 3"),
    ("recurrence", 2 * 3**3, "one more step"),
    ("which never end", [6], "From 24"),
    ("which never end", [24], "From 6"),
    ("which never end", [0, 12, 20], "do end"),
    ("practice: deepest", 4, "does nothing"),
    ("practice: deepest", 17, "all the calls"),
    ("practice: deepest", 8, "down by 1"),
    ("to-do list", [1, 2, 4, 5, 3, 6, 7], "pushed first"),
    ("to-do list", [1, 2, 3, 4, 5, 6, 7], "oldest"),
    ("to-do list", [1, 3, 7], "still in it"),
    ("ping pong", 1 + 3 + 3 + 3, "three times"),
    ("ping pong", (1 + 3) * 2, "its caller"),
    ("ping pong", 1, "waiting calls"),
    ("halves", "(((ab)c)(de))", "left half"),
    ("halves", "((ab)(cde))", "split again"),
    ("halves", "(ab)(c(de))", "first call"),
    ("no undo", [], "`pop`"),
    ("no undo", [2, 1], "twice"),
    ("no undo", [2], "share"),
]

# Each is one slip in the folded solution: the text, what is typed in its place, and the reply.
SLIPS = [
    ("times by halving", "return 0", "return 1", "`times(7, 0)` returned `1`"),
    ("times by halving", "half + number", "half + 1", "`times(7, 1)` returned `1`"),
    ("times by halving", "half + half + number", "half + times(number, n // 2) + number",
     "`times(7, 7)` makes 15 calls"),
    ("times by halving", "half + half + number", "number * n", "uses `*`"),
    ("side of a square", "middle + 1, high", "low + 1, high", "The answers are right, but"),
    ("side of a square", "low, middle)", "low, middle - 1)", "side(1, 1, 2)"),
    ("side of a square", ">= tiles", "> tiles", "`side(1, 1, 2)` returned `2`"),
    ("build a tree", "return None", "return []", "`build([])` returned `[]`"),
    ("build a tree", "middle + 1:", "middle:", "build([5])"),
    ("build a tree", "len(items) // 2", "(len(items) - 1) // 2", "`build([5, 7])`"),
    ("double everything", "doubled(part)", "2 * part", "`doubled([[3]])` returned `[[3, 3]]`"),
    ("double everything", "return result", "return thing", "`doubled([3])` returned `[3]`"),
    ("find a folder", "if holds(child, name):", "if child.name == name:", "returned `False`"),
    ("find a folder", "if holds(child, name):\n            return True",
     "return holds(child, name)", "others still asked"),
    ("triangles", "x + half / 2", "x + half", "does the top one start"),
    ("triangles", "x + half, y", "half, y", "`triangles(1, 4.0, 0, 4.0)`"),
    ("triangles", "[(x, y, size)]", "(x, y, size)", "`triangles(0, 0, 0, 8)`"),
    ("door codes", "chosen.copy()", "chosen", "codes(1, [], [])"),
    ("door codes", "chosen.pop()", "pass", "codes(1, [], [])"),
    ("paying with coins", "coin <= amount", "coin < amount", "`pay(1, [])` printed nothing"),
    ("paying with coins", "chosen.pop()", "chosen.clear()", "pay("),
    ("fill a room", '!= "."', '== "#"', "returned `1`"),
    ("fill a room", "count = 1", "count = 0", "returned `0`"),
    ("fill a room", "around(row, col)", "around(row, col)[:3]", "which returned `1`"),
    ("teams", ">= needed", "> needed", "`teams('a', 1)` returned `[]`"),
    ("teams", "chosen + people[0]", "people[0] + chosen", "`teams('ab', 2)` returned `['ba']`"),
    ("remove a node", "node.next = remove", "return remove", "should keep it"),
    ("is a search tree", "fits(tree.left, low, tree.value) and fits(tree.right, tree.value, high)",
     "fits(tree.left, -math.inf, tree.value) and fits(tree.right, tree.value, math.inf)",
     "its own parent"),
    ("digit sum", "return n\n", "return 1\n", "`digit_sum(0)` returned `1`"),
    ("digit sum", "n % 10", "1", "`digit_sum(10)` returned `2`"),
    ("count a letter", "text[1:]", "text[:-1]", "`count_of('ab', 'a')` returned `2`"),
    ("count a letter", "return rest\n", "return 0\n", "`count_of('ab', 'b')` returned `0`"),
    ("product", "return 1", "return numbers[0]", "IndexError"),
    ("product", "] *", "] +", "`product([5])` returned `6`"),
    ("index of", "return 0", "return 1", "returned `1`"),
    ("index of", "1 + index_of(items[1:], wanted)", "1", "returned `1`"),
    ("palindrome", "<= 1", "== 1", "IndexError"),
    ("palindrome", "is_palindrome(text[1:-1])", "True", "`is_palindrome('that')` returned `True`"),
    ("squeeze", "text[0] == text[1]", "text[0] in text[1:]", "letters are apart"),
    ("squeeze", "return squeeze(text[1:])", "return text[0] + squeeze(text[2:])", "squeeze('aaa')"),
    ("count up", "count_up(n - 1)\n    print(n)", "print(n)\n    count_up(n - 1)", "counts down"),
    ("count up", "n == 0", "n < 0", "call for 0"),
    ("reverse a list", "reverse_list(items[1:]) + [items[0]]",
     "[items[0]] + reverse_list(items[1:])", "has not changed"),
    ("count the moves", "2 * ", "", "one move a disk"),
    ("disk at", "disk = 1", "disk = 0", "when `k` is odd"),
    ("turns", "other, player)", "player, other)", "Who should be `player`"),
    ("turns", "print(player)", "print(other)", "printed `Cy`, and it should print `Bo`"),
    ("weave", "return second", "return first", "returned `''`"),
    ("weave", "second, first[1:]", "second[1:], first[1:]", "returned `'a'`"),
    ("landings", "target == peg", "source == peg", "returned `0`"),
    ("landings", "spare, target, source", "source, target, spare", "landings(3,"),
    ("leaves", "return leaves(left)", "return 1 + leaves(left)", "returned `2`"),
    ("leaves", "None and right", "None or right", "returned `1`"),
    ("leaves", "return 0", "return 1", "`leaves(None)` returned `1`"),
    ("count above", "> limit", ">= limit", "returned `1`"),
    ("count above", "return below", "return count_above(right, limit)", "returned `0`"),
    ("mirror", "mirror(right), value, mirror(left)", "right, value, left", "inside each"),
    ("mirror", "(right), value, mirror(left)", "(left), value, mirror(right)", "the same tree"),
    ("routes", "0 or north", "0 and north", "`routes(-1, 1)`"),
    ("routes", "return 1", "return 0", "`routes(0, 0)` returned `0`"),
    ("routes", ") + routes", ") * routes", "`routes(1, 1)` returned `1`"),
    ("pieces", "return 1", "return 0", "`pieces(0)` returned `0`"),
    ("pieces", "+ cuts", "+ pieces(cuts - 1)", "`pieces(3)` returned `8`"),
    ("twin disks", "+ 2", "+ 1", "usual puzzle"),
    ("twin disks", "2 * twin_moves(sizes - 1) + 2", "4 * twin_moves(sizes - 1) + 3", "all differ"),
    ("evens", "return evens(numbers[1:])", "return []", "`evens([5, 2])` returned `[]`"),
    ("steps to one", "steps = 0", "steps = 1", "`steps_to_one(1)` returned `1`"),
    ("steps to one", "else:", "if n % 2 == 1 and n > 1:", "`steps_to_one(3)` returned `6`"),
    ("count odd", "todo.append(right)", "pass", "returned `1`"),
    ("matched", "return waiting == []", "return True", "still open"),
    ("matched", "waiting.pop()", "waiting.pop(0)", "`matched('([])')` returned `False`"),
    ("matched", "waiting == [] or ", "", "IndexError"),
    ("switches", "reversed(smaller)", "smaller", "counting in binary"),
    ("switches", '[""]', "[]", "`switches(0)` returned `[]`"),
    ("rows of tiles", "n - 1, True", "n - 1, False", "`rows(2, False)` returned `4`"),
    ("rows of tiles", "return 1", "return 0", "`rows(0, False)` returned `0`"),
    ("all positions", '[""]', "[]", "`all_positions(0)` returned `[]`"),
    ("all positions", "peg + smaller", "peg * n", "`all_positions(2)`"),
    ("quicksort", "quicksort(large)", "large", "`quicksort([1, 2, 1])` returned `[1, 2, 1]`"),
    ("quicksort", " + [items[0]]", "", "`quicksort([1])` returned `[]`"),
    ("depth", "max(deepest, depth(part))", "deepest + depth(part)", "`depth([[], []])`"),
    ("family", "1 + people", "people", "returned `0`"),
    ("family", "0\n    for name in family:\n        count += 1 +",
     "1\n    for name in family:\n        count +=", "does `{}` hold"),
    ("family", "count +=", "count =", "returned `1`"),
    ("formula", "value(left) - value(right)", "value(right) - value(left)", "should return `-5`"),
    ("formula", "value(left) * value(right)", "left * right", "should return `12`"),
    ("can make", "total == 0", "False", "`can_make([], 0)` returned `False`"),
    ("can make", "with_first or", "with_first and", "`can_make([1], 0)` returned `False`"),
    ("travel", "seen.append(town)", "seen = seen + [town]", "travel("),
    ("change", "coins[0], coins)", "coins[0], coins[1:])", "`change(2, [1])` returned `0`"),
    ("change", "change(amount - coins[0], coins) + change(amount, coins[1:])",
     "sum(change(amount - coin, coins) for coin in coins)", "only once"),
    ("splits", "[[]]", "[]", "found one way"),
    ("splits", "[word] + rest", "rest + [word]", "returned `[['b', 'a']]`"),
]  # fmt: skip


@pytest.mark.parametrize("name, wrong, words", WRONG_VALUES)
def test_a_wrong_value_gets_its_own_reply(name, wrong, words):
    verdict = check(exercises()[name][0], wrong)
    assert not verdict.ok and not verdict.waiting and words in verdict.message


@pytest.mark.parametrize("name, right, wrong, words", SLIPS)
def test_a_slip_is_caught_and_shown(name, right, wrong, words):
    solution = code_blocks(name)[-1]
    assert solution.count(right) == 1
    verdict = judge(name, solution.replace(right, wrong))
    assert not verdict.ok and not verdict.waiting and words in verdict.message


def answers_in(file):
    """Under each heading "# name" stand that exercise's answers, with blank lines between them."""
    text = Path(__file__).with_name(file).read_text(encoding="utf-8")
    groups = re.findall(r"^# ([^\n]+)\n(.*?)(?=^# |\Z)", text, re.DOTALL | re.MULTILINE)
    return {name: sources.split("\n\n") for name, sources in groups}


RIGHT, WRONG = answers_in("right_answers.txt"), answers_in("wrong_answers.txt")
FUNCTIONS = [name for name, (_, _, _, cell) in exercises().items() if cell.startswith("def ")]


def some_in_each_run():
    """The solutions and the slips above are checked in each run, so most of these can wait."""
    for place, name in enumerate(FUNCTIONS):
        yield pytest.param(name, marks=[pytest.mark.slow] if place % 6 else [])


@pytest.mark.parametrize("name", list(some_in_each_run()))
def test_right_answers_in_other_styles_are_correct(name):
    assert len(RIGHT[name]) >= 2
    for source in RIGHT[name]:
        verdict = judge(name, source)
        assert verdict.ok, f"{source}\n{verdict.message}"


@pytest.mark.parametrize("name", list(some_in_each_run()))
def test_plausible_wrong_answers_are_refused(name):
    assert len(WRONG[name]) >= 3
    for source in WRONG[name]:
        verdict = judge(name, source)
        assert not verdict.ok and not verdict.waiting, f"{source}\n{verdict.message}"


def test_every_exercise_has_a_tested_wrong_answer():
    assert {name for name, *_ in WRONG_VALUES} | set(WRONG) == set(exercises())


FIVE = "Node(1, Node(2, Node(3, Node(4, Node(5)))))"


@pytest.mark.parametrize(
    "name, run",
    [
        ("tails", "tails('cat'); result = printed"),
        ("grow", "result = grow(3)"),
        ("pass it on", "pass_on(4, 'X', 'Y', 'Z'); result = printed"),
        ("visit", "visit(4); result = printed"),
        ("practice: deepest", "from hanoi_edu import trace; result = trace(spread, 8).max_depth"),
        ("which never end", "from hanoi_edu import trace\n"
         "result = [n for n in (0, 6, 12, 20, 24) if trace(climb, n).stopped]"),
        ("to-do list", "result = printed"),
        ("ping pong", "result = ping(3)"),
        ("halves", "result = halves('abcde')"),
        ("hop along", f"hop({FIVE}); result = printed"),
        ("skip", f"n = {FIVE}; skip(n); result = []\nwhile n: result += [n.value]; n = n.next"),
        ("no undo", "result = []; pick(2, result)"),
    ],
)  # fmt: skip
def test_the_answer_to_a_trace_is_what_its_code_does(name, run):
    printed = []
    names = given_names() | {"print": printed.append, "printed": printed}
    result = define(code_blocks(name)[0] + run, "result", names)
    assert result == EXERCISES[exercises()[name][0]].solution


def test_each_part_of_the_practice_imports_for_itself():
    sources = [cell.source for cell in cells_of(PRACTICE)]
    starts = [place for place, text in enumerate(sources) if text.startswith("## After lesson")]
    assert [sources[place].split()[3] for place in starts] == [str(n) for n in range(1, 12)]
    assert {sources[place + 1] for place in starts} == {"from hanoi_edu import check"}


def test_the_course_has_at_least_80_exercises():
    assert sum(len(tasks_of(path)) for path in NOTEBOOKS) >= 80


EXAMPLE = re.compile(r"`(\w+\([^`]*\))` (?:should return|returns|is) (`[^`]+`|\d+\b(?! [+×]))")


def examples():
    """Each call that a question gives with its result. The arguments are not just names."""
    for name, (_, _, question, cell) in exercises().items():
        for call, result in EXAMPLE.findall(question.split("<details")[0]):
            if cell.startswith("def ") and re.search(r'[\d"\[]|small', call):
                yield name, call, result.strip("`")


@pytest.mark.parametrize("name, call, result", list(examples()))
def test_an_example_in_a_question_is_what_its_solution_returns(name, call, result):
    names = dict(given_names())
    define(code_blocks(name)[-1], None, names)
    assert eval(call, names) == eval(result)


def plain(value):
    """An object as its fields, so that the lesson's class and the course's compare equal."""
    if isinstance(value, list | tuple):
        return [plain(part) for part in value]
    return plain(list(vars(value).items())) if hasattr(value, "__dict__") else value


# Examples that a question gives in words or as a picture, and not as a call.
IN_WORDS = {
    "fill a room": ["[list(row) for row in ['######', '#..#.#', '#.##.#', '######']], 1, 1"],
    "remove a node": ["Node(4, Node(7, Node(1))), 7"],
    "add one to each": ["Node(4, Node(7, Node(1)))", "None"],
    "leaves": ["((None, 6, None), 9, (None, 4, None))"],
    "palindrome": ["'noon'", "'racecar'", "''"],
    "pieces": ["1", "2", "3"],
    "twin disks": ["0", "1"],
    "steps to one": ["3"],
    "matched": ["'([])'", "'()[]'", "''", "'([)]'", "'('", "')('"],
    "switches": ["1", "2", "3"],
    "rows of tiles": ["2, False"],
    "depth": ["[]", "[7]", "[1, [[2]], [3]]"],
    "family": ["{'Ann': {'Bo': {}, 'Cy': {}}}"],
    "formula": ["((1, '+', 2), '*', 4)"],
    "can make": ["[3, 5, 9], 12", "[3, 5, 9], 7", "[3, 5, 9], 0"],
    "travel": ["{'A': ['B', 'C'], 'B': ['A'], 'C': []}, 'A', []"],
    "insert in order": ["Node(2, Node(4, Node(6))), 5"],
    "merge two lists": ["Node(1, Node(4)), Node(2, Node(4, Node(6)))"],
    "is a search tree": ["Tree(50, Tree(30, Tree(20), Tree(60)), Tree(70))"],
}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_each_example_in_a_question_is_among_the_cases(name):
    full_name, variable, question, _ = exercises()[name]
    cases = [plain(args) for args in EXERCISES[full_name].questions]
    calls = re.findall(rf"`{variable}\(([^`]*)\)`", question.split("<details")[0])
    for arguments in calls + IN_WORDS.get(name, []):
        try:
            args = eval(f"[{arguments}]", given_names() | {"found": []})
        except NameError:  # It names the parameters, and is no example.
            continue
        assert plain(args) in cases, arguments


@pytest.mark.parametrize(
    "name, code, figures",
    [
        ("pieces", "[pieces(n) for n in (1, 2, 3, 10)]", [2, 4, 7, 56]),
        ("twin disks", "[twin_moves(n) for n in range(5)]", [0, 2, 6, 14, 30]),
        ("steps to one", "[steps_to_one(3), steps_to_one(27)]", [7, 111]),
        ("rows of tiles", "[rows(n, False) for n in range(1, 6)]", [2, 3, 5, 8, 13]),
        ("switches", "switches(3)", ["000", "001", "011", "010", "110", "111", "101", "100"]),
        ("fill a room", "[fill([list(row) for row in ROOMS], 1, 1)]", [3]),
    ],
)
def test_the_other_figures_in_a_question_are_right(name, code, figures):
    rooms = ["######", "#..#.#", "#.##.#", "######"]
    names = {"ROOMS": rooms, **given_names()}
    define(code_blocks(name)[-1], None, names)
    assert eval(code, names) == figures
    assert all(re.search(rf"\b{figure}\b", exercises()[name][2]) for figure in figures)
