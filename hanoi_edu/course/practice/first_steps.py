"""Practice for lessons 1 to 3: the puzzle, one inner call, and roles that change."""

from hanoi_edu.exercises import Exercise


def _digit_sum(n: int) -> int:
    """Return the sum of the digits of n."""
    if n < 10:
        return n
    return _digit_sum(n // 10) + n % 10


def _count_of(text: str, letter: str) -> int:
    """Return how many times the letter occurs in the text."""
    if text == "":
        return 0
    rest = _count_of(text[1:], letter)
    if text[0] == letter:
        return rest + 1
    return rest


def _product(numbers: list[int]) -> int:
    """Return all the numbers multiplied together."""
    if numbers == []:
        return 1
    return numbers[0] * _product(numbers[1:])


def _product_from_zero(numbers: list[int]) -> int:
    """Return all the numbers multiplied together."""
    if numbers == []:
        return 0
    return numbers[0] * _product_from_zero(numbers[1:])


def _index_of(items: list[str], wanted: str) -> int:
    """Return the index of the first item that equals wanted."""
    if items[0] == wanted:
        return 0
    return 1 + _index_of(items[1:], wanted)


def _index_without_counting(items: list[str], wanted: str) -> int:
    """Return the index of the first item that equals wanted."""
    if items[0] == wanted:
        return 0
    return _index_without_counting(items[1:], wanted)


def _is_palindrome(text: str) -> bool:
    """Return True if the text reads the same from both ends."""
    if len(text) <= 1:
        return True
    if text[0] != text[-1]:
        return False
    return _is_palindrome(text[1:-1])


def _squeeze(text: str) -> str:
    """Return the text, with no letter twice together."""
    if len(text) <= 1:
        return text
    if text[0] == text[1]:
        return _squeeze(text[1:])
    return text[0] + _squeeze(text[1:])


def _squeeze_everywhere(text: str) -> str:
    return "".join(letter for place, letter in enumerate(text) if letter not in text[place + 1 :])


def _turns(n: int, player: str, other: str) -> None:
    """Print who plays in each of n turns, when player starts."""
    if n > 0:
        print(player)
        _turns(n - 1, other, player)


def _turns_without_swapping(n: int, player: str, other: str) -> None:
    for _ in range(n):
        print(player)


def _weave(first: str, second: str) -> str:
    """Return letters from each string in turn, starting with first."""
    if first == "":
        return second
    return first[0] + _weave(second, first[1:])


def _weave_without_swapping(first: str, second: str) -> str:
    """Return letters from each string in turn, starting with first."""
    if first == "":
        return second
    return first[0] + _weave_without_swapping(first[1:], second)


def _landings(n: int, source: str, target: str, spare: str, peg: str) -> int:
    """Return how many moves of this tower put a disk on that peg."""
    if n == 0:
        return 0
    count = _landings(n - 1, source, spare, target, peg)
    if target == peg:
        count += 1
    return count + _landings(n - 1, spare, target, source, peg)


AFTER_LESSON_1 = {
    "follow the moves": Exercise(
        ["A", "C", "B", "A"],
        loose=True,
        mistakes=[
            (["A", "B", "C", "A"], "Which disk does `AC` move? And is disk 1 first in your list?"),
            (["C", "C", "B", "A"], "That is the board after four moves. What does `CA` do?"),
        ],
    ),
    "the broken rule": Exercise(
        6,
        loose=True,
        mistakes=[
            (5, "Move 5 takes disk 1 from B. Is there any peg where disk 1 may not go?"),
            (4, "Move 4 takes disk 3. After three moves, is anything on C?"),
            (7, "Something goes wrong before that. Which disks are on top after five moves?"),
        ],
    ),
    "the largest disk": Exercise(
        32,
        loose=True,
        mistakes=[
            (31, "That many moves take the five smaller disks away. Which move comes next?"),
            (63, "That is the very last move. Can the largest disk be the last to arrive?"),
            (6, "The five smaller disks must all be on B first. Can five moves do that?"),
        ],
    ),
}

AFTER_LESSON_2 = {
    "tails": Exercise(
        ["t", "at", "cat"],
        mistakes=[
            (["cat", "at", "t"], "Does each call print before its inner call, or after it?"),
            (["t", "a", "c"], "The order is right. Does a call print one letter, or its `word`?"),
            (["", "t", "at", "cat"], "Does the call with the empty string reach the `print`?"),
        ],
    ),
    "grow": Exercise(
        19,
        loose=True,
        mistakes=[
            (1, "That is what the base case returns. What do the three waiting calls do with it?"),
            (7, "`grow(2)` is not 2. What does that call return?"),
            (25, "Which call does its arithmetic first: the one with 3, or the one with 1?"),
        ],
    ),
    "digit sum": Exercise(_digit_sum, [0, 7, 10, 25, 99, 407, 98765]),
    "count a letter": Exercise(
        _count_of, [("", "a"), ("a", "a"), ("b", "a"), ("ba", "a"), ("aab", "a"), ("banana", "n")]
    ),
    "product": Exercise(
        _product, [[], [5], [2, 3], [4, 0], [2, -3, 5]], starter=_product_from_zero
    ),
    "index of": Exercise(
        _index_of,
        [(["a"], "a"), (["a", "b"], "b"), (["a", "b", "c"], "c"), (["d", "e", "e", "f"], "e")],
        starter=_index_without_counting,
    ),
    "palindrome": Exercise(
        _is_palindrome, ["", "a", "aa", "ab", "eye", "aab", "noon", "that", "abcdba", "racecar"]
    ),
    "squeeze": Exercise(
        _squeeze,
        ["", "a", "aa", "ab", "aaa", "aba", "abb", "bookkeeper"],
        mistakes=[(_squeeze_everywhere, "Those two equal letters are apart. Should both stay?")],
    ),
}

AFTER_LESSON_3 = {
    "pass it on": Exercise(
        ["X", "Z", "Y", "X"],
        loose=True,
        mistakes=[
            (["X", "X", "X", "X"], "Each call has its own `a`. What is passed in that place?"),
            (["X", "Y", "Z", "X"], "The inner call's `a` is its caller's `c`. Which is that?"),
            (["X", "Z", "Z", "Z"], "In the second call, is `c` still Z?"),
        ],
    ),
    "turns": Exercise(
        _turns,
        [(n, "Ann", "Bo") for n in (0, 1, 2, 3, 6)],
        mistakes=[(_turns_without_swapping, "Ann has every turn. Who should be `player` next?")],
    ),
    "weave": Exercise(
        _weave,
        [("", ""), ("a", ""), ("", "1"), ("a", "1"), ("ab", "12"), ("abcd", "1"), ("a", "123")],
        starter=_weave_without_swapping,
    ),
    "landings": Exercise(
        _landings,
        [(n, "A", "C", "B", peg) for n in (1, 2, 3, 4) for peg in "CBA"]
        + [(3, "B", "A", "C", "A")],
    ),
}
