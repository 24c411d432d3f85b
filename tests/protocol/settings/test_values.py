from decimal import Decimal

import pytest

from upcard_protocol.counting.counts import COUNTS, Ramp
from upcard_protocol.rules.rules import WORDS
from upcard_protocol.settings.values import (
    nearest,
    read_number,
    read_share,
    read_spread,
    usual_spelling,
)


@pytest.mark.parametrize("text", ["0.75", "75%", "75 %", "4.5/6", "234 / 312", 0.75])
def test_a_share(text):
    assert read_share(text) == 0.75


@pytest.mark.parametrize(
    "text", ["75", "0,75", "101%", "6/4.5", "1/0", "0/0", "-1/-2", "%", "1/2%"]
)
def test_what_is_no_share(text):
    with pytest.raises(ValueError, match=r"such as 0\.75, 75% or 4\.5/6"):
        read_share(text)


@pytest.mark.parametrize("text", [12, "12", "1-12", "1\u201312", "1:12", "1 to 12", "1-to-12"])
def test_a_spread(text):
    assert read_spread(text, 0, 1000) == 12


@pytest.mark.parametrize("text", ["25-200", "11-12", "1-0", "1-", "1-2000", "1-2.5"])
def test_what_is_no_spread(text):
    with pytest.raises(ValueError, match="such as 12 or 1-12"):
        read_spread(text, 0, 1000)


@pytest.mark.parametrize("money", ["$200", "200€"])
def test_money_is_never_taken_for_units(money):
    with pytest.raises(ValueError, match="is money"):
        read_spread(money, 0, 1000)
    with pytest.raises(ValueError, match="is money"):
        Ramp.read(f"4:{money}")


@pytest.mark.parametrize(
    ("title", "name"),
    [("Hi-Opt I", "hi-opt-1"), ("HiOptII", "hi-opt-2"), ("Omega II", "omega-2"), ("Hi", "Hi")],
)
def test_a_count_may_be_named_as_books_print_it(title, name):
    assert usual_spelling(title, COUNTS) == name


@pytest.mark.parametrize("text", ["10,000,000", "10_000_000", "10 000 000", "10,000,000.00"])
def test_digits_in_groups(text):
    assert read_number(text, 0, 1e15, places=0) == 10**7


@pytest.mark.parametrize("text", ["1,5", "0,750", "10,00,000", "1,000 000", ",000"])
def test_a_comma_elsewhere_is_never_dropped(text):
    with pytest.raises(ValueError, match="is not a number"):
        read_number(text, 0, 1e15)


@pytest.mark.parametrize("text", ["$5,000", "$ 5,000", "5000$", "5 000 €"])
def test_a_currency_sign_may_stand_on_either_side(text):
    assert read_number(text, 0, 1e15) == 5000


@pytest.mark.parametrize(
    ("text", "bounds", "cause"),
    [
        ("lots", (-1e15, 1e15, 3), "is not a number"),
        ("0", (1, 1e9, 0), "is not a whole number of 1 or more"),
        ("1.5", (1e6, 5e7, 0), "is not a whole number from 1,000,000 to 50,000,000"),
        ("1,5", (0.1, 100), "is not a number from 0.1 to 100; write decimals with a point"),
        ("2e9", (1, 1e9, 0), "is too large; the most is 1,000,000,000"),
        ("-2e9", (-1e9, 1e9), "is too far below 0; the least is -1,000,000,000"),
        ("1.2345", (0, 1e15, 3), "may have at most 3 decimals"),
    ],
)
def test_a_refusal_tells_only_the_limits_that_matter(text, bounds, cause):
    with pytest.raises(ValueError) as refusal:
        read_number(text, *bounds)
    assert str(refusal.value) == f"'{text}' {cause}"


@pytest.mark.parametrize(("word", "meant"), [("h18", "h17"), ("dsa", "das"), ("ehnc", "enhc")])
def test_a_near_name_is_offered(word, meant):
    assert nearest(word, WORDS) == f"; the nearest is {meant}"


@pytest.mark.parametrize("word", ["spanish", "vegas", "european", "x", ""])
def test_a_far_name_is_not(word):
    assert not nearest(word, WORDS)


@pytest.mark.parametrize("bound", ["0.01", "0.1", "0.3", "1e39"])
def test_a_number_may_be_its_stated_bound(bound):
    assert read_number(bound, float(bound), float(bound)) == Decimal(bound)
