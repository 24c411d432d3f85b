"""The calculator, the chart and the reference, for every game and on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import LAPTOP, PHONE, button, click, value_of

pytestmark = pytest.mark.long


def choose(page, name, value):
    page.get_by_role("combobox", name=name).select_option(value)


def test_the_calculator_asks_each_game_for_its_own_cards(visit, site):
    page = visit("/calculator")
    for game, question, move in [
        ("down-under", "/hand-ev?hand=8,8&upcard=T&hole=small", "hit"),
        ("double-exposure", "/hand-ev?hand=8,8&upcard=T&hole=2", "hit"),
        ("switch", "/switch-ev?first=K,6&second=5,Q&upcard=9", "switch"),
        ("siete-y-medio", "/hand-ev?hand=4", "hit"),
    ]:
        exact = site.http(f"{question}&game={game}").json[move]
        choose(page, "Game", game)
        expect(value_of(page, move)).to_have_text(f"{exact:+.6f}")
        page.reload()
        expect(value_of(page, move)).to_have_text(f"{exact:+.6f}")
    choose(page, "Game", "spanish-21")
    page.get_by_label("Hand", exact=True).fill("6S,8S")
    exact = site.http("/hand-ev?hand=6S,8S&upcard=T&game=spanish-21").json["hit"]
    expect(value_of(page, "hit")).to_have_text(f"{exact:+.6f}")
    expect(page.get_by_role("img", name="8 of spades")).to_be_visible()


@pytest.mark.parametrize(
    ("game", "table"),
    [
        ("spanish-21", "More cards"),
        ("switch", "Switch values"),
        ("down-under", "Hard: Hole card medium (6 to 9)"),
        ("double-exposure", "Pair: The dealer has an ace"),
        ("siete-y-medio", "Total"),
    ],
)
def test_each_game_has_its_own_chart_on_a_phone(visit, game, table):
    page = visit(f"/chart?game={game}&decks=0", width=375)
    expect(page.get_by_role("table", name=table)).to_be_visible()
    page.locator("#chart button").nth(3).click()
    expect(value_of(page, "stand")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_the_address_always_matches_and_back_steps_through_games(visit):
    page = visit("/chart?decks=0&utm_source=news&fbclid=1")
    expect(page.locator("#edge")).to_contain_text("Blackjack pays 3:2")
    expect(page.locator("#edge")).to_contain_text("Double after split")
    choose(page, "Blackjack pays", "6:5")
    page.get_by_role("link", name="Calculator").click()
    page.get_by_role("link", name="Chart", exact=True).click()
    expect(page.locator("#edge")).to_contain_text("6:5")
    assert page.url.endswith("/chart?decks=0&rules=6:5")
    for _ in range(3):
        page.go_back()
    expect(page.locator("#edge")).to_contain_text("3:2")
    assert page.url.endswith("/chart?decks=0")
    page.go_forward()
    expect(page.get_by_role("combobox", name="Blackjack pays")).to_have_value("6:5")


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_a_cells_values_open_in_view_and_close(visit, size):
    page = visit("/chart?decks=0", before=lambda page: page.set_viewport_size(size))
    page.get_by_role("button", name="Hard 16 against T").click()
    expect(page.locator("#cell-values")).to_be_in_viewport(ratio=1)
    click(page, "Close")
    expect(page.locator("#cell-values")).to_be_hidden()


def test_no_old_chart_stays_up_and_a_refusal_is_in_the_forms_words(visit):
    page = visit("/chart?decks=0&rules=enhc")
    expect(button(page, "Print")).to_be_visible()
    choose(page, "Surrender rule", "ls")
    assert page.locator("#chart table, #download:visible").count() == 0
    expect(page.locator("label:has([name=surrender]) + .field-problem")).to_contain_text(
        "“No hole card” and “Late surrender” do not go together"
    )


def test_shoe_counts_follow_the_decks_and_keep_a_blanks_place(visit):
    page = visit("/calculator")
    page.get_by_role("textbox", name="Decks").fill("1")
    page.get_by_role("checkbox", name="Give the shoe by counts").check()
    page.get_by_role("textbox", name="Count of 5").fill("")
    page.reload()
    expect(page.locator(".field-problem")).to_contain_text("Count of 5: type a whole number")
    expect(page.locator("[aria-invalid]")).to_have_count(1)
    expect(page.get_by_role("textbox", name="Count of T")).to_have_value("16")


@pytest.mark.parametrize(("status", "words"), [(429, "Too many questions"), (503, "is busy")])
def test_a_page_says_that_it_must_wait_and_then_tries_again(visit, status, words):
    def refuse(route):
        route.fulfill(status=status, headers={"Retry-After": "1"})

    page = visit("/calculator", before=lambda page: page.route("**/hand-ev?*", refuse))
    expect(page.locator("#calculator-problem")).to_contain_text(words)
    page.unroute("**/hand-ev?*")
    expect(value_of(page, "split")).to_be_visible()


def test_a_failure_of_the_server_is_not_taken_for_silence(visit):
    def fail(route):
        route.fulfill(status=500, body="500 Internal Server Error")

    page = visit("/calculator", before=lambda page: page.route("**/hand-ev?*", fail))
    expect(page.locator("#calculator-problem")).to_have_text(
        "The server failed at this question. Its log has the cause."
    )


def test_a_page_notices_a_silent_network(visit):
    def prepare(page):
        page.clock.install()
        page.route("**/hand-ev?*", lambda route: None)
        page.route("**/healthz", lambda route: route.abort())

    page = visit("/calculator", before=prepare)
    expect(page.locator("#curl")).to_contain_text("/hand-ev")
    page.clock.run_for(8500)
    expect(page.locator("#calculator-problem")).to_contain_text("not answering")
    page.unroute_all()
    expect(value_of(page, "split")).to_be_visible()


def test_the_form_stays_put_on_a_phone_while_she_types(visit):
    page = visit("/calculator", before=lambda page: page.set_viewport_size(PHONE))
    expect(value_of(page, "split")).to_be_visible()
    page.get_by_text("Game and rules").first.click()
    decks = page.get_by_role("textbox", name="Decks")
    decks.focus()
    place = decks.bounding_box()
    decks.fill("")
    expect(page.locator(".field-problem")).to_be_visible()
    assert decks.bounding_box() == place
    decks.fill("2")
    expect(value_of(page, "split")).to_be_visible()
    assert decks.bounding_box() == place


def test_the_calculator_prints_its_answer_alone_on_one_page(visit):
    page = visit("/calculator")
    expect(page.locator(".odds")).to_be_visible()
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1
    page.emulate_media(media="print")
    expect(page.locator("#hand-form")).to_be_hidden()


def test_every_route_of_the_reference_has_an_answer(visit):
    page = visit("/reference")
    expect(page.locator(".route").first).to_be_visible()
    for route in page.locator(".route").all():
        route.evaluate("(route) => (route.open = true)")
        expect(route.locator(".example-answer")).not_to_be_empty()
