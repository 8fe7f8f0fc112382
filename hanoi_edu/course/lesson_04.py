"""Lesson 4, branching: its exercises and predictions."""

from collections.abc import Callable
from typing import Any

from hanoi_edu.exercises import Exercise
from hanoi_edu.viewer import Question


def _in_order(tree: Any) -> list[int]:
    if tree is None:
        return []
    left, value, right = tree
    return _in_order(left) + [value] + _in_order(right)


def _height(tree: Any, choose: Callable[[int, int], int] = max) -> int:
    if tree is None:
        return 0
    left, _, right = tree
    return 1 + choose(_height(left, choose), _height(right, choose))


def _left_side_only(tree: Any) -> int:
    if tree is None:
        return 0
    left, value, _ = tree
    return int(value) + _left_side_only(left)


def _ways(n: int, long_jump: int = 3) -> int:
    if n < 3:
        return 1
    return _ways(n - 1, long_jump) + _ways(n - long_jump, long_jump)


def _leaf(value: int) -> tuple[None, int, None]:
    return (None, value, None)


# Each is a tuple of one argument. They lean both ways, so that one side cannot pass for both.
TREES: list[Any] = [
    (None,),
    (_leaf(1),),
    ((_leaf(1), 2, None),),
    ((None, 5, _leaf(8)),),
    ((_leaf(1), 2, (None, 3, _leaf(4))),),
    (((_leaf(1), 2, None), 3, _leaf(4)),),
    (((_leaf(1), 2, _leaf(3)), 4, (_leaf(5), 6, _leaf(7))),),
]

EXERCISES = {
    "two calls in turn": Exercise(
        [3, 2, 1, 1, 2, 1, 1],
        mistakes=[
            (
                [3, 2, 2, 1, 1, 1, 1],
                "That reads the tree row by row. Can the second inner call start before the first "
                "has finished?",
            ),
            (
                [3, 2, 1],
                "That reaches the first base case. What do the waiting calls still have to do?",
            ),
            ([3, 2, 1, 2, 1], "`twice(3)` makes two inner calls. How many does `twice(2)` make?"),
            (
                [1, 2, 1, 3, 1, 2, 1],
                "That prints between the two inner calls. Where is the `print` here?",
            ),
        ],
        loose=True,
    ),
    "three branches": Exercise(
        13,
        mistakes=[
            (9, "That is the bottom row. How many calls are in the rows above it?"),
            (7, "That is Hanoi's count, with two inner calls. How many does each call make here?"),
            (40, "How many rows does the tree have, if the base case is `n == 1`?"),
        ],
        loose=True,
    ),
    "fib calls": Exercise(
        15,
        mistakes=[
            (
                5,
                "That is the value of `fib(5)`, and the depth too. How many boxes would its tree "
                "have?",
            ),
            (14, "You have counted the two smaller trees. What about the call at the top?"),
            (
                31,
                "That would be right if both inner calls were `fib(n - 1)`. Is the second as "
                "large as the first?",
            ),
            (8, "Those are the base cases. How many calls lie above them?"),
        ],
        loose=True,
    ),
    "the frog": Exercise(
        lambda n: _ways(n),
        [0, 1, 2, 3, 4, 5, 9],
        [
            (
                lambda n: _ways(n, long_jump=2),
                "It counts jumps of 1 and 2 steps. How many steps are left after a long jump?",
            ),
            (
                lambda n: 1,
                "Every answer is 1. A climb starts with a short jump or with a long one. How do "
                "the two counts make the whole count?",
            ),
        ],
    ),
    "walk backwards": Exercise(
        lambda tree: print(*reversed(_in_order(tree))),
        TREES,
        [
            (
                lambda tree: print(*_in_order(tree)),
                "That is smallest first. Which side holds the larger values?",
            )
        ],
    ),
    "both sides": Exercise(lambda tree: sum(_in_order(tree)), TREES, starter=_left_side_only),
    "height": Exercise(
        lambda tree: _height(tree),
        TREES,
        [
            (
                lambda tree: len(_in_order(tree)),
                "That counts every value. Do both sides add to the height, or only one?",
            ),
            (
                lambda tree: _height(tree, choose=lambda left, right: left),
                "That measures only the left side. What if the right side is taller?",
            ),
            (lambda tree: 0, "Every answer is 0. Does the top value add a row?"),
        ],
    ),
}

PREDICTIONS = {
    "chain and tree": Question(
        "`factorial(5)` makes 5 calls, and its depth is 5. What about `hanoi` with 5 disks?",
        "31 calls, depth 5",
        {
            "10 calls, depth 5": "Every inner call makes two more of its own, and so on.",
            "10 calls, depth 10": (
                "The two inner calls stand side by side, and each makes two more."
            ),
            "31 calls, depth 31": "Along any one branch, `n` is just 5, 4, 3, 2, 1.",
        },
        why="The two runs are equally deep, but Hanoi's rows hold 1, 2, 4, 8 and 16 calls.",
    ),
    "after the first base case": Question(
        "With three disks, the first base case has just made its move and returned. What is next?",
        "Its caller makes a move",
        {
            "All the waiting calls return": "They still have steps 2 and 3 to do.",
            "The next base case makes a move": "Step 2 comes between the two inner calls.",
            "The top call makes a move": "The top call is still waiting for its step 1.",
        },
        why="The run comes back just one level, makes a move, and then goes in again.",
    ),
    "sides of fib": Question(
        "Draw the call tree of `fib(4)` on paper. Below its top box, which side has more calls?",
        "The left side",
        {
            "The right side": "The right side is `fib(2)`, which is nearer to the base cases.",
            "They have the same": "In `hanoi` both inner calls get `n - 1`. Here one gets `n - 2`.",
        },
        why=(
            "`fib(3)` on the left takes 5 calls, and `fib(2)` on the right takes 3. Press "
            "**Play**: a box turns purple when it repeats a call that was made before."
        ),
    ),
    "count with a cache": Question(
        "Without a cache, `count(4)` would run the function's lines 15 times. How many times do "
        "they run with the cache?",
        "4",
        {
            "1": "The cache starts empty, so each answer must be worked out once.",
            "7": "The tree has 7 boxes, but 3 of them take their answer from the cache.",
            "15": "The second `count(n - 1)` asks for an answer that is already known.",
        },
        why=(
            "Once for each of 4, 3, 2 and 1. The second inner call always finds its answer waiting."
        ),
    ),
    "moves with a cache": Question(
        "Four disks need 15 moves. What does `cached_hanoi` print for four disks?",
        "Only some of the moves",
        {
            "All 15 moves, sooner": "A cache remembers what a call returned, not what it printed.",
            "No moves at all": "The first time that each call is made, its lines do run.",
        },
        why=(
            "A repeated call is skipped, and so are its moves: only 9 are printed. Press **Play** "
            "to see what goes wrong.\n\n"
            "A count can be worked out once and used again. But **every move has to be made**."
        ),
    ),
    "print before both calls": Question(
        "`numbers` has 4 at the top. On its left is 2, above 1 and 3. On its right is 6, above 5 "
        "and 7. What does `print_first(numbers)` print?",
        "4 2 1 3 6 5 7",
        {
            "4 2 6 1 3 5 7": "That goes row by row. But the two inner calls do not take turns.",
            "1 2 3 4 5 6 7": (
                "That is what `walk` prints. Now the 4 is printed before any inner call."
            ),
            "4 2 1": "After the 1, the waiting calls still have their right sides to do.",
        },
        why=(
            "The top call prints 4. Then the **whole** left side is finished, which prints 2 1 3. "
            "Only then does the right side start."
        ),
    ),
}
