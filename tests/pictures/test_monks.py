"""The 64-disk game, at the times that people type."""

import datetime
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from legibility import texts

from hanoi_edu.drawing import draw_monks
from hanoi_edu.errors import BadValue
from hanoi_edu.pictures.durations import duration
from hanoi_edu.pictures.monks import game_at

YEAR = 31_557_600


def seconds_until(*day):
    return (datetime.date(*day) - datetime.date(1883, 1, 1)).days * 86_400


@pytest.mark.parametrize(
    "spellings, move",
    [
        (" 1,000 |1 000|1_000|1e3|1 thousand|1000 moves|10**3|10³|1000.0", 1000),
        ("move 1000|'1000'|1000.|one thousand|ten hundred|after 1000 seconds", 1000),
        ("2^64 - 1|2**64-1|2⁶⁴ − 1|18446744073709551615", 2**64 - 1),
        ("1 billion years|a billion years|10**9 years|1e9 YEARS", 10**9 * YEAR),
        ("1.5 million years|1,500,000 yrs|1.500 million years", 1_500_000 * YEAR),
        ("584.5 billion years", 584_500_000_000 * YEAR),
        ("2 years|Two years.|2years|730.5 days", 63_115_200),
        ("a century|10 decades|0.1 millennia", 100 * YEAR),
        ("90 minutes|1.5 hours|5400 s", 5400),
        (".5 weeks|3.5 days", 302_400),
        ("1883-1-2|2 Jan 1883|1 day", 86_400),
        ("1883-01-02 00:00:05|1883-01-02T00:00:05", 86_405),
        ("2000-01-01|01/01/2000|January 2000", seconds_until(2000, 1, 1)),
        ("4 March 2007|March 4th, 2007|4th of Mar 2007|2007/03/04", seconds_until(2007, 3, 4)),
        ("25/09/2007|9/25/2007|25.9.2007|25 Sept. 2007|25-Sep-2007", seconds_until(2007, 9, 25)),
    ],
)
def test_a_time_is_read_as_it_was_meant(spellings, move):
    for text in spellings.split("|"):
        assert f"Move {move:,}, after" in game_at(text)[1], text


@pytest.mark.parametrize(
    "text, words",
    [
        ("04/03/2007", "Do you mean 4 March 2007 or 3 April 2007?"),
        ("1.500 years", "Is 1.500 meant as 1.5 or 1500?"),
        ("4/3/07", "all four digits"),
        ("2030-02-30", "The calendar has no day 2030-02-30."),
        ("1882-12-31", "The game began on 1 January 1883."),
        ("1.5", "A move number is a whole number."),
        ("3 months", "Months differ in length."),
        ("2**2 - 5", "less than 0"),
        ("9" * 5000, "too long"),
        *(
            (text, "Type a move number")
            for text in ["", "-1", "1,5", "a", "soon", "5 parsecs", "5 m"]
        ),
    ],
)
def test_an_unclear_time_gets_a_question_or_a_reason(text, words):
    with pytest.raises(BadValue, match=re.escape(words)):
        game_at(text)


@given(st.lists(st.sampled_from([*"0129 .,-/^e²٣", "**", "years", "million", "may"]), max_size=9))
def test_any_text_gets_a_board_or_a_sentence(pieces):
    try:
        assert game_at("".join(pieces))[0].disks == 64
    except BadValue as refusal:
        assert str(refusal).endswith(".")


@pytest.mark.parametrize("when", ["585 billion years", "2**64", 2**64, "99**999", "1e999 years"])
def test_after_the_end_the_tower_is_finished_and_the_picture_says_so(when):
    scene = draw_monks(when)
    assert texts(scene)[0].startswith("The game is over by then.") and "584.5" in texts(scene)[0]
    assert scene.alt.endswith("A: empty; B: empty; C: 64 to 1.")


def test_the_board_and_the_date_are_stated():
    assert draw_monks("2**63").alt.endswith("A: empty; B: 63 to 1; C: 64.")
    assert draw_monks(3).alt.endswith("A: 64 to 3; B: empty; C: 2, 1.")
    assert game_at("0")[1] == "Before the first move."
    assert game_at("9/25/2007")[1].startswith("25 September 2007. Move")


def test_today_is_a_date():
    days = [datetime.date.today()]
    sentence = game_at("Today")[1]
    days.append(datetime.date.today())  # It may have been midnight.
    assert any(sentence.startswith(f"{day.day} {day:%B %Y}. Move") for day in days)


def test_each_pile_is_listed_under_its_own_peg():
    x = {mark.text: mark.at[0] for mark in draw_monks("2**63").marks}
    assert [x["empty"], x["63 to 1"], x["64"]] == [x["A"], x["B"], x["C"]]


def test_a_duration_says_when_it_is_rounded():
    assert [duration(seconds) for seconds in (1, 90, 1023, 18_433, 10**6 * YEAR, 2**64)] == [
        "1 second",
        "1.5 minutes",
        "about 17 minutes",
        "about 5.1 hours",
        "1 million years",
        "about 585 billion years",
    ]
