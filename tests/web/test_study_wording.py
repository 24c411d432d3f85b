"""The calculator and the chart say only what is so in each game, on screen and on paper."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.support.pages import LAPTOP, PHONE

pytestmark = pytest.mark.long

TEXT_EDGES = """(cells) => cells.map((cell) => {
    const text = new Range();
    text.selectNodeContents(cell);
    const { left, right } = text.getBoundingClientRect();
    return [left, right];
})"""


def test_the_calculator_follows_the_game(visit, site):
    page = visit("/calculator?game=siete-y-medio")
    endings = page.locator(".odds li > :first-child")
    expect(endings).to_have_text(["5", "5½", "6", "6½", "7", "7½", "Bust"])
    expect(page.get_by_label("Split hands are played")).to_be_hidden()

    hand = page.get_by_label("Hand", exact=True)
    problem = page.locator("#hand-form .field-problem")
    page.get_by_role("combobox", name="Game").select_option("free-bet")
    expect(page.get_by_label("Split hands are played")).to_be_visible()
    exact = site.http("/hand-ev?hand=8,8&upcard=T&game=free-bet").json
    pushes, pays = exact["push_on_22"], exact["dealer"]["bust"] - exact["push_on_22"]
    expect(page.locator(".odds")).to_contain_text(f"22{pushes:.1%}23+{pays:.1%}")
    expect(page.locator("#calculator-answer")).to_contain_text("His 22 only pushes this hand")
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.set_viewport_size(LAPTOP)

    page.get_by_role("combobox", name="Game").select_option("pontoon")
    hand.fill("2,2,3,3,4")
    expect(page.locator("#calculator-answer")).to_contain_text("no choice: 5 cards are a trick")
    hand.fill("2,2,3,3,4,2")
    expect(problem).to_contain_text("Hand: no hand gets 6 cards here")

    page.get_by_role("combobox", name="Game").select_option("switch")
    hand.fill("5,6,2")
    expect(problem).to_contain_text(re.compile("^Hand: a switch comes before any card is drawn"))
    page.get_by_role("combobox", name="Game").select_option("blackjack")
    page.get_by_role("textbox", name="Decks").fill("1")
    hand.fill("2,2,2,2,2")
    expect(problem).to_contain_text("Hand: too few cards for this deal")


def test_the_tables_forms_refuse_in_their_own_words(visit):
    page = visit()
    page.locator("#bet").fill("2000000000")
    page.get_by_role("button", name="Deal", exact=True).click()
    expect(page.locator("#refusal")).to_have_text("The highest bet is 1,000,000,000.")
    page.locator("#rules-panel > summary").click()
    decks = page.get_by_role("textbox", name="Decks")
    for typed, words in [("", "Decks: it is empty; give a whole number"), ("6 €", "Decks: “€”")]:
        decks.fill(typed)
        decks.press("Enter")
        expect(page.locator(".field-problem")).to_contain_text(words)
        expect(decks).to_be_focused()


def test_switchs_values_stand_apart_on_a_phone_and_on_paper(visit):
    page = visit("/chart?game=switch&decks=0", width=375)
    widest = page.get_by_role("row", name="Blackjack 100").get_by_role("cell")
    expect(widest).to_have_count(10)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 2
    for media, width in [("screen", 375), ("print", 700)]:
        page.emulate_media(media=media)
        page.set_viewport_size({"width": width, "height": 800})
        edges = widest.evaluate_all(TEXT_EDGES)
        assert min(after[0] - before[1] for before, after in pairwise(edges)) > 4
        assert edges[-1][1] <= width


def test_pontoons_note_tells_of_no_second_double_and_no_surrender(visit):
    page = visit("/chart?game=pontoon&decks=0")
    note = page.locator(".later", has=page.get_by_role("table", name="After a double")).locator("p")
    expect(note).to_have_text("Use the last row that fits the hand. With none, stand.")
