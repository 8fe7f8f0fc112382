"""Reads a time as people type it. Text that has two readings is asked about, never guessed."""

import math
import re
from contextlib import suppress
from datetime import date, datetime
from fractions import Fraction

from hanoi_edu.errors import BadValue
from hanoi_edu.pictures.durations import DAY, HOUR, MINUTE, YEAR

ADVICE = "Type a move number (1000 or 2**63), a date (2030-01-31) or a span (500 years)."
LONGEST_TEXT = 80

NUMBER_WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
AMOUNTS = {"a": 1, "an": 1} | {word: value for value, word in enumerate(NUMBER_WORDS, start=1)}
SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
SECONDS_IN = {
    "": 1,
    "moves?": 1,
    "s|secs?|seconds?": 1,
    "mins?|minutes?": MINUTE,
    "h|hrs?|hours?": HOUR,
    "days?": DAY,
    "weeks?": 7 * DAY,
    "yrs?|years?": YEAR,
    "decades?": 10 * YEAR,
    "century|centuries": 100 * YEAR,
    "millennium|millennia": 1000 * YEAR,
}
SPAN = re.compile(
    r"(move |after )?(?P<amount>[a-z]+\b|[\d.].*?(?<=\d)) ?"
    rf"(?P<scale>{'|'.join(SCALES)})? ?(?P<unit>[a-z]*)"
)
DECIMAL = re.compile(r"(\d*|\d{1,3}([,_ ]\d{3})+)(\.\d+)?(e\+?\d{1,3})?")
POWER = re.compile(r"(\d+) ?(?:\*\*|\^) ?(\d{1,3}) ?([-+] ?\d+)?")
POINT_OR_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"

DATE_FORMS = ["%Y %m %d", "%d %m %Y", "%m %d %Y"]
DATE_FORMS += ["%d %B %Y", "%B %d %Y", "%Y %B %d", "%B %Y", "%d %b %Y", "%b %d %Y", "%b %Y"]


def read_time(typed: str) -> int | datetime:
    """Read text as a date, or else as a number of seconds, which is also a number of moves."""
    text = _tidied(typed)
    if len(text) > LONGEST_TEXT:
        raise BadValue(f"That is too long. {ADVICE}")
    seconds = _read_span(text)
    return _read_date(text) if seconds is None else seconds


def date_in_words(day: date) -> str:
    return f"{day.day} {day:%B} {day.year}"


def _tidied(typed: str) -> str:
    text = " ".join(typed.lower().replace("−", "-").split()).strip("\"'").rstrip(".")
    text = re.sub(f"[{RAISED_DIGITS}]+", r"^\g<0>", text)
    return text.translate(str.maketrans(RAISED_DIGITS, "0123456789"))


def _read_span(text: str) -> int | None:
    parts = SPAN.fullmatch(text)
    amount = _read_amount(parts["amount"]) if parts else None
    if parts is None or amount is None or text in ("a", "an"):
        return None
    if POINT_OR_THOUSANDS.fullmatch(parts["amount"]) and not parts["scale"]:
        readings = f"{float(amount):g} or {amount * 1000}"
        raise BadValue(f"Is {parts['amount']} meant as {readings}? Type thousands with no point.")
    amount *= SCALES.get(parts["scale"], 1)
    unit = parts["unit"]
    if unit in ("month", "months"):
        raise BadValue("Months differ in length. Type the span in days, weeks or years.")
    if unit in ("", "move", "moves") and amount.denominator != 1:
        raise BadValue("A move number is a whole number. For a span, add its unit: 1.5 years.")
    for spellings, seconds in SECONDS_IN.items():
        if re.fullmatch(spellings, unit):
            return math.floor(amount * seconds)
    return None


def _read_amount(text: str) -> Fraction | None:
    if text in AMOUNTS:
        return Fraction(AMOUNTS[text])
    if DECIMAL.fullmatch(text):
        return Fraction(re.sub("[,_ ]", "", text))
    if power := POWER.fullmatch(text):
        base, exponent, offset = power.groups("0")
        amount = Fraction(int(base) ** int(exponent) + int(offset.replace(" ", "")))
        if amount < 0:
            raise BadValue(f"That is less than 0. {ADVICE}")
        return amount
    return None


def _read_date(text: str) -> datetime:
    if text in ("now", "today"):
        return datetime.now()
    with suppress(ValueError):
        return datetime.fromisoformat(text).replace(tzinfo=None)
    readings = sorted(_dates_in(text))
    if len(readings) == 1:
        return readings[0]
    if readings:
        choices = " or ".join(map(date_in_words, readings))
        raise BadValue(f"Do you mean {choices}? Type it with the month's name.")
    if re.fullmatch(r"\d\d?[-/.]\d\d?[-/.]\d\d", text):
        raise BadValue("Type the year with all four digits, as in 2030-01-31.")
    if re.fullmatch(r"\d{4}([-/.]\d\d?){2}|(\d\d?[-/.]){2}\d{4}", text):
        raise BadValue(f"The calendar has no day {text}. {ADVICE}")
    raise BadValue(f"I cannot read that. {ADVICE}")


def _dates_in(text: str) -> set[datetime]:
    """List every date that the text could mean."""
    plain = re.sub(r"(?<=\d)(st|nd|rd|th)\b|\bof\b", "", text)
    plain = re.sub(r"\bsept\b", "sep", plain)
    plain = re.sub(r"[-/., ]+", " ", plain).strip()
    dates = set()
    for form in DATE_FORMS:
        with suppress(ValueError):
            dates.add(datetime.strptime(plain, form))
    return dates
