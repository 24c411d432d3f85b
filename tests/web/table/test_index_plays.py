"""The trainer grades her index plays, and the coach does not call a right one a mistake."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import arrange, click

pytestmark = pytest.mark.long


def count_with(page, count, plays):
    page.locator("#trainer > summary").click()
    page.locator("#trainer [name=asks]").select_option("never")
    page.get_by_label("Index plays to grade").select_option(label=plays)
    page.locator("#trainer [name=count]").select_option(count)


def test_plays_and_insurance_are_graded_at_the_count_of_the_moment(visit):
    page = visit()
    verdict, coach = page.locator("#count-verdict"), page.locator("#coach-verdict")
    # Each is her card, his, hers, his hole card, and then the draws.
    rounds = "TS,TD,6H,7C", "2S,6D,3S,5C,4D,3C,6S", "9D,AD,3H,7D", "4H,AC,4C,8S"
    arrange(page, ",".join(rounds), "decks=2")
    count_with(page, "zen", "Illustrious 18")
    expect(page.locator("#index-plays")).to_contain_text("No index play is graded")
    page.locator("#trainer [name=count]").select_option("hi-lo")
    expect(page.get_by_role("link", name="Drill these plays")).to_be_visible()
    click(page, "Deal", "Stand")
    expect(verdict).to_have_text(
        "✗ 16 against 10 at the true count of -0.6. The index play: hit below 0."
    )
    expect(coach).to_contain_text("Best was to hit")

    click(page, "Deal", "Hit", "Hit", "Stand")
    expect(verdict).to_have_text(
        "✓ 12 against 6 at the true count of +2.1. The index play: stand from -3."
    )
    click(page, "Deal", "Yes")
    expect(verdict).to_have_text(
        "✓ 12 against an ace at the true count of +3.4. The index play: insure from +3."
    )
    expect(page.locator("#count-score")).to_contain_text("2 of 3 index plays right.")


def test_the_coach_spares_a_right_index_play_that_the_very_cards_go_against(visit):
    page = visit()
    # The first round leaves +2, from cards that would not have helped a 16.
    arrange(page, "6S,9D,6H,8C,TS,TD,6D,7C", "decks=2")
    count_with(page, "hi-lo", "Illustrious 18")
    expect(page.get_by_role("link", name="Drill these plays")).to_be_visible()
    click(page, "Deal", "Stand", "Deal", "Stand")
    expect(page.locator("#count-verdict")).to_contain_text("✓ 16 against 10")
    expect(page.locator("#coach-verdict")).to_contain_text("Right to stand, by your index")
    expect(page.locator("#coach-verdict")).to_contain_text("to hit was better")
    expect(page.locator("#coach-total")).to_contain_text("1 mistake in 2 decisions")
