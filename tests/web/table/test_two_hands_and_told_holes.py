"""The browser's table, where a game deals two hands or tells of the hole card."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import arrange, cards_of, click, expect_legal


@pytest.mark.long
def test_the_felt_follows_two_hands_and_a_told_size(visit):
    page = visit()
    arrange(page, "7S TH 6D 9C 7H TD 7D 3C 2S", "rules=switching,holesize,777@3:1")
    expect(page.locator("#lettering")).to_have_text("BLACKJACK PAYS 3 TO 2")
    click(page, "Deal")
    expect(page.locator("#status")).to_have_text("Switch the second cards?")
    expect(page.locator("#dealer .note")).to_have_text("hole card is large: a ten or an ace")
    expect_legal(page, "Yes", "No")
    click(page, "Yes")
    expect(page.locator("#status")).to_have_text("Hand 1 has 14 against 6.")
    assert cards_of(page, "You, hand 1") == ["7 of spades", "7 of hearts"]
    assert cards_of(page, "You, hand 2") == ["10 of hearts", "9 of clubs"]
    click(page, "Split", "Stand")
    expect(page.locator("#status")).to_have_text("Hand 2 has 10 against 6.")
    click(page, "Stand")
    expect(page.locator("#status")).to_have_text("Hand 3 has 19 against 6.")
    click(page, "Stand")
    expect(page.locator("#mine .outcome")).to_have_text(["Lose -10", "Lose -10", "Win +10"])
    expect(page.locator("#dealer .note")).to_be_empty()
