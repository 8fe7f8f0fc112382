"""Small helpers for the words of captions and messages."""

SHORTEST = 8  # characters, however little room there is


def plural(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def listed(things: list[str]) -> str:
    """As in "a, b and c"."""
    if len(things) == 1:
        return things[0]
    return f"{', '.join(things[:-1])} and {things[-1]}"


def shorten(text: str, room: int) -> str:
    room = max(room, SHORTEST)
    return text if len(text) <= room else text[: room - 1] + "…"
