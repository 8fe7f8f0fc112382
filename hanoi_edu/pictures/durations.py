"""Writes a span of time in words."""

from fractions import Fraction

MINUTE, HOUR, DAY = 60, 3_600, 86_400
YEAR = 31_557_600  # 365.25 days
UNITS = {
    "second": 1,
    "minute": MINUTE,
    "hour": HOUR,
    "day": DAY,
    "year": YEAR,
    "million years": 10**6 * YEAR,
    "billion years": 10**9 * YEAR,
}


def duration(seconds: int | Fraction) -> str:
    """Write a span of time in the largest unit that suits it. A rounded amount says "about"."""
    if seconds < 1:
        return "less than a second"
    unit = [unit for unit, size in UNITS.items() if size <= seconds][-1]
    exact = Fraction(seconds, UNITS[unit])
    shown = round(exact, 1 if exact < 10 else 0)
    if shown != 1 and not unit.endswith("s"):
        unit += "s"
    words = f"{float(shown):,g} {unit}"
    return words if shown == exact else f"about {words}"
