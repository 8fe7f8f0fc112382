"""Practice for lessons 6 and 7: depth, runs that never end, and loops in place of calls."""

from hanoi_edu.course.practice.branching import TREES, Tree
from hanoi_edu.exercises import Exercise


def _evens(numbers: list[int]) -> list[int]:
    """Return a list of the even numbers, in the same order."""
    if numbers == []:
        return []
    if numbers[0] % 2 == 0:
        return [numbers[0]] + _evens(numbers[1:])
    return _evens(numbers[1:])


def _evens_stuck_on_odd(numbers: list[int]) -> list[int]:
    """Return a list of the even numbers, in the same order."""
    if numbers == []:
        return []
    if numbers[0] % 2 == 0:
        return [numbers[0]] + _evens_stuck_on_odd(numbers[1:])
    return _evens_stuck_on_odd(numbers)


def _steps_to_one(n: int) -> int:
    """Return the number of steps from n to 1."""
    steps = 0
    while n != 1:
        if n % 2 == 0:
            n = n // 2
        else:
            n = 3 * n + 1
        steps += 1
    return steps


def _count_odd(tree: Tree) -> int:
    """Return how many values in the tree are odd."""
    count = 0
    todo = [tree]
    while todo != []:
        tree = todo.pop()
        if tree is not None:
            left, value, right = tree
            if value % 2 == 1:
                count += 1
            todo.append(left)
            todo.append(right)
    return count


def _matched(text: str) -> bool:
    """Return True if every bracket is closed, in the right order."""
    waiting = []
    for bracket in text:
        if bracket == "(":
            waiting.append(")")
        elif bracket == "[":
            waiting.append("]")
        elif waiting == [] or waiting.pop() != bracket:
            return False
    return waiting == []


def _matched_so_far(text: str) -> bool:
    """True also when some brackets are still open at the end."""
    while "()" in text or "[]" in text:
        text = text.replace("()", "").replace("[]", "")
    return ")" not in text and "]" not in text


def _switches(n: int) -> list[str]:
    """Return every setting of n switches, changing one at a time."""
    if n == 0:
        return [""]
    smaller = _switches(n - 1)
    result = []
    for setting in smaller:
        result.append("0" + setting)
    for setting in reversed(smaller):
        result.append("1" + setting)
    return result


def _counting_in_binary(n: int) -> list[str]:
    if n == 0:
        return [""]
    return [first + rest for first in "01" for rest in _counting_in_binary(n - 1)]


AFTER_LESSON_6 = {
    "which never end": Exercise(
        [6, 24],
        mistakes=[
            ([6], "From 24, does adding 4 bring `n` nearer to 20?"),
            ([24], "From 6, `n` becomes 10, 14 and 18. What comes next?"),
            ([0, 12, 20], "Those are the ones that do end. Which are the others?"),
        ],
    ),
    "deepest": Exercise(
        5,
        loose=True,
        mistakes=[
            (4, "Have you followed the smallest steps, and counted the call that does nothing?"),
            (17, "That is all the calls. How many of them are unfinished at the same moment?"),
            (8, "Does `n` go down by 1 in each call?"),
        ],
    ),
    "evens": Exercise(
        _evens, [[], [2], [1], [4, 6], [3, 8], [2, 5, 0, 7, 7, 2]], starter=_evens_stuck_on_odd
    ),
    "steps to one": Exercise(_steps_to_one, [1, 2, 4, 3, 6, 27], recursive=False),
}

AFTER_LESSON_7 = {
    "to-do list": Exercise(
        [1, 3, 7, 6, 2, 5, 4],
        mistakes=[
            ([1, 2, 4, 5, 3, 6, 7], "2 is pushed first, and then 3. Which does `pop` take?"),
            ([1, 2, 3, 4, 5, 6, 7], "Does `pop` take the oldest item, or the newest?"),
            ([1, 3, 7], "The loop goes on until `todo` is empty. What is still in it?"),
        ],
    ),
    "count odd": Exercise(_count_odd, [(tree,) for tree in TREES], recursive=False),
    "matched": Exercise(
        _matched,
        ["", "()", "[]", "(", "]", ")(", "(]", "[)", "()[]", "([])", "([)]", "(()", "[()[]]()"],
        mistakes=[(_matched_so_far, "What is still on the stack when the text ends?")],
        recursive=False,
    ),
    "switches": Exercise(
        _switches,
        [0, 1, 2, 3, 4],
        mistakes=[
            (_counting_in_binary, "That is counting in binary. Which half must go backwards?")
        ],
    ),
}
