"""Lesson 4, branching: its exercises and predictions."""

from collections.abc import Callable

from hanoi_edu.exercises import Exercise, inputs
from hanoi_edu.viewer import Question

Tree = tuple["Tree", int, "Tree"] | None

EXERCISES: dict[str, Exercise] = {}

EXERCISES["two calls in turn"] = Exercise(
    [3, 2, 1, 1, 2, 1, 1],
    mistakes=[
        (
            [3, 2, 2, 1, 1, 1, 1],
            "That reads the tree row by row. Can the second recursive call start before the first "
            "has finished?",
        ),
        (
            [3, 2, 1],
            "That reaches the first base case. What do the waiting calls still have to do?",
        ),
        ([3, 2, 1, 2, 1], "`twice(3)` makes two recursive calls. How many does `twice(2)` make?"),
        (
            [1, 2, 1, 3, 1, 2, 1],
            "That prints between the two recursive calls. Where is the `print` here?",
        ),
    ],
    loose=True,
)

EXERCISES["three branches"] = Exercise(
    13,
    mistakes=[
        (9, "That is the bottom row. How many calls are in the rows above it?"),
        (7, "That is Hanoi's count, with two recursive calls. How many does each call make here?"),
        (40, "How many rows does the tree have, if the base case is `n == 1`?"),
    ],
    loose=True,
)

EXERCISES["fib calls"] = Exercise(
    15,
    mistakes=[
        (
            5,
            "That is the value of `fib(5)`, and the depth too. How many boxes would its tree have?",
        ),
        (14, "You have counted the two smaller trees. What about the call at the top?"),
        (
            31,
            "That would be right if both recursive calls were `fib(n - 1)`. Is the second as "
            "large as the first?",
        ),
        (8, "Those are the base cases. How many calls lie above them?"),
    ],
    loose=True,
)


def _ways(n: int, long_jump: int = 3) -> int:
    counts = [1, 1, 1]
    while len(counts) <= n:
        counts.append(counts[-1] + counts[-long_jump])
    return counts[n]


EXERCISES["the frog"] = Exercise(
    lambda n: _ways(n),
    [0, 1, 2, 3, 4, 5, 9],
    [
        (
            lambda n: _ways(n, long_jump=2),
            "Each answer from 3 steps on is the sum of the two before it. How many steps are left "
            "after a long jump?",
        ),
        (
            lambda n: 1,
            "Every answer is 1. Are the climbs that start with a short jump added to those that "
            "start with a long one?",
        ),
    ],
    sweep=range(19),  # Each further step takes half as many calls again.
    outside=lambda n: not isinstance(n, int) or n < 0,
)


def _node(value: int, left: Tree, right: Tree) -> Tree:
    return (left, value, right)


def _in_order(tree: Tree) -> list[int]:
    if tree is None:
        return []
    left, value, right = tree
    return _in_order(left) + [value] + _in_order(right)


def _print_each(values: list[int]) -> None:
    for value in values:
        print(value)


# A tuple in a case holds several arguments, so zip puts each tree in a tuple of its own.
SMALL = ((None, 1, None), 2, (None, 3, None))
LARGE = ((None, 5, None), 6, (None, 7, None))
NUMBERS = (SMALL, 4, LARGE)
TREES = list(zip([None, (None, 1, None), SMALL, ((None, -3, None), 0, SMALL), NUMBERS]))

EXERCISES["walk backwards"] = Exercise(
    lambda tree: _print_each(_in_order(tree)[::-1]),
    TREES,
    [
        (
            lambda tree: _print_each(_in_order(tree)),
            "That is smallest first. Which side holds the larger values?",
        )
    ],
    sweep=zip(inputs.binary_trees(_node, most_nodes=6)),
)


def _left_side_only(tree: Tree) -> int:
    if tree is None:
        return 0
    left, value, _ = tree
    return value + _left_side_only(left)


EXERCISES["both sides"] = Exercise(
    lambda tree: sum(_in_order(tree)),
    TREES,
    starter=_left_side_only,
    sweep=zip(inputs.binary_trees(_node, most_nodes=6)),
)


def _height(tree: Tree, choose: Callable[[int, int], int] = max) -> int:
    if tree is None:
        return 0
    left, _, right = tree
    return 1 + choose(_height(left, choose), _height(right, choose))


THIN = (None, 9, (None, 10, (None, 11, (None, 12, None))))  # taller than NUMBERS, with fewer values

EXERCISES["height"] = Exercise(
    lambda tree: _height(tree),
    [*TREES, ((NUMBERS, 8, THIN),), ((THIN, 8, NUMBERS),)],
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
    sweep=zip(inputs.binary_trees(_node, most_nodes=6)),
)

PREDICTIONS = {
    "chain and tree": Question(
        "`factorial(5)` makes 5 calls, and its depth is 5. What about `hanoi` with 5 disks?",
        "31 calls, depth 5",
        {
            "10 calls, depth 5": "Both recursive calls make two more of their own, and so on.",
            "10 calls, depth 10": (
                "The two recursive calls stand side by side, and each makes two more."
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
            "The next base case makes a move": "Step 2 comes between the two recursive calls.",
            "The top call makes a move": "The top call is still waiting for its step 1.",
        },
        why="The run comes back just one level, makes a move, and then goes in again.",
    ),
    "sides of fib": Question(
        "Draw the call tree of `fib(4)` on paper. Below its top box, which side has more calls?",
        "The left side",
        {
            "The right side": "The right side is `fib(2)`, which is nearer to the base cases.",
            "They have the same": "In `hanoi` both sides get `n - 1`. Here one gets `n - 2`.",
        },
        why=(
            "`fib(3)` on the left takes 5 calls, and `fib(2)` on the right takes 3. In the run, "
            "a box turns purple when it repeats a call that was made before."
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
            "Once for each of 4, 3, 2 and 1. Each second `count(n - 1)` finds its answer waiting."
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
            "A repeated call is skipped, and so are its moves: only 9 are printed. Follow the run "
            "to see what goes wrong.\n\n"
            "A count can be worked out once and used again. But **every move has to be made**."
        ),
    ),
    "print before both calls": Question(
        "`numbers` has 4 at the top. On its left is 2, above 1 and 3. On its right is 6, above 5 "
        "and 7. What does `print_first(numbers)` print?",
        "4 2 1 3 6 5 7",
        {
            "4 2 6 1 3 5 7": "That goes row by row. But the two recursive calls do not take turns.",
            "1 2 3 4 5 6 7": (
                "That is what `walk` prints. Now the 4 is printed before any recursive call."
            ),
            "4 2 1": "After the 1, the waiting calls still have their right sides to do.",
        },
        why=(
            "The top call prints 4. Then the **whole** left side is finished, which prints 2 1 3. "
            "Only then does the right side start."
        ),
    ),
}
