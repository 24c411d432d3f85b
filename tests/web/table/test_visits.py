"""The table through reloads, on small screens, with company, and with a count."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import LAPTOP, PHONE, arrange, button, click, expect_legal, type_command

pytestmark = pytest.mark.long


def test_a_reload_keeps_practice_and_restart_does_not(visit):
    page = visit()
    arrange(page, "TS 6D TH TC 9C", "decks=2 rules=6:5")
    click(page, "Clear", "Add 25", "Add 25", "Deal", "Stand")
    expect(page.locator("#coach-total")).to_contain_text("1 decision")
    expect(page.locator("#bankroll")).to_have_text("50")
    type_command(page, "set rules=s17")
    expect(page.locator("#table-rules")).to_contain_text("stands on 17")
    click(page, "Deal")
    expect_legal(page, "Hit", "Stand", "Double", "Split")
    page.reload()
    expect_legal(page, "Deal")
    expect(page.locator("#notice")).to_contain_text("cancelled, and its stake came back")
    expect(page.locator("#table-rules")).to_contain_text(re.compile("on 17.*2 decks.*6:5"))
    expect(page.locator("#bankroll")).to_have_text("50")
    expect(page.locator("#bet")).to_have_value("50")
    expect(page.locator("#coach-total")).to_contain_text("1 decision")
    page.locator("#rules-panel > summary").click()
    click(page, "Restart practice")
    expect(page.locator("#bankroll")).to_have_text("0")


def test_the_rules_form_keeps_a_tables_own_bet(visit):
    page = visit()
    expect_legal(page, "Deal")
    type_command(page, 'side_add name="all-red"%0A[lines.both]%0Apays=3%0Aplayer.colour="red"')
    expect(page.locator("#side-bets")).to_contain_text("All Red")
    page.locator("#rules-panel > summary").click()
    page.locator("#practice-form [name=decks]").fill("2")
    click(page, "Restart practice")
    expect(page.locator("#table-rules")).to_contain_text("2 decks")
    expect(page.locator("#side-bets")).to_contain_text("All Red")


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_four_hands_and_their_verdicts_are_in_view(visit, size):
    page = visit()
    page.set_viewport_size(size)
    arrange(page, "8S 6D 8H TC 8D 8C 3S TH TD 9S 9H", "side_bets=perfect-pairs")
    page.locator("#side-bets input").fill("2")
    click(page, "Deal", "Split", "Split", "Split", "Double", "Stand", "Stand")
    expect(page.locator("#coach-verdict p")).to_have_count(6)
    expect(page.locator("#coach-verdict p").last).to_contain_text("Hand 3, 17 against 6")
    expect(page.locator("#mine .note")).to_contain_text("perfect pairs pays 12")
    page.evaluate("scrollTo(0, 0)")
    for part in ("#dealer", "#mine", "#bankroll", "#coach-verdict", "#controls"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_each_verdict_names_its_hand_and_a_right_play_is_not_called_wrong(visit):
    page = visit()
    arrange(page, "TS 6D 7H TC 2C 9C")
    click(page, "Deal", "Hit", "Stand")
    expect(page.locator("#coach-verdict p")).to_have_text(
        [re.compile("^✗ 17 against 6. Best was to stand"), "✓ 19 against 6. Right to stand."]
    )
    expect(page.locator("#dealer .tags")).to_have_text("25Bust")


def test_a_verdict_names_a_pair_and_the_hole_cards_size_and_always_is_kept(visit):
    page = visit()
    arrange(page, "AS 6D AH TC", "rules=holesize")
    page.locator("#coach-always").check()
    page.reload()
    click(page, "Deal")
    expect(page.locator("#coach-values .best")).to_contain_text("Split")
    click(page, "Stand")
    expect(page.locator("#coach-verdict")).to_contain_text(
        "✗ Two aces against 6 with a large hole card. Best was to split"
    )


def test_insurance_is_shown_as_an_amount_beside_the_totals(visit):
    page = visit()
    arrange(page, "AS AD KH 9C")
    click(page, "Deal")
    expect_legal(page, "Yes", "No")
    expect(page.locator("#mine .total")).to_have_text("21")
    click(page, "Yes")
    expect(page.locator("#mine")).to_contain_text("Blackjack +15")
    expect(page.locator("#mine .note")).to_have_text("insurance loses 5")
    expect(page.locator("#status")).to_have_text("You win 10.")


def test_r_answers_early_surrender_and_enter_deals_after_a_checkbox(visit):
    page = visit()
    arrange(page, "TS TD 6H 9C", "rules=es")
    click(page, "How to play")
    expect(page.get_by_role("dialog")).to_contain_text("Below 0")
    click(page, "Close")
    page.locator("#coach-always").check()
    page.keyboard.press("Enter")
    expect_legal(page, "Surrender", "Yes", "No")
    page.keyboard.press("r")
    expect(page.locator("#status")).to_have_text("You lose 5.")


def test_the_trainer_counts_asks_and_judges_a_bet(visit):
    page = visit()
    arrange(page, "5S 6D 4H 3C 2S 6H", "decks=1")
    expect(page.locator("#shuffled")).to_be_visible()
    page.locator("#trainer > summary").click()
    page.locator("#trainer [name=count]").select_option("hi-lo")
    page.locator("#trainer [name=asks]").select_option("always")
    click(page, "Deal", "Stand")
    page.get_by_label("What is the running count?").fill("5")
    click(page, "Check")
    expect(page.locator("#count-verdict")).to_have_text("✗ Not +5: the running count is +6.")
    expect(page.locator("#count")).to_have_text("Running +6 · True +6.7")
    click(page, "Deal")
    expect(page.locator("#count-verdict")).to_contain_text("The ramp bets 120")


def test_a_shared_table_says_who_is_awaited_and_lets_her_leave(visit, site):
    page = visit("/?table=trio")
    expect(page.locator("#table-name")).to_have_text("trio")
    expect(page).to_have_title(re.compile(r"Your turn, \d+ s"))
    with site.socket() as bot:
        bot.sendall(b"join trio\n")
        expect(page.locator("#others")).to_contain_text("Seat 2")
        click(page, "Sit out")
        expect(page.locator("#status")).to_have_text("Waiting for Seat 2 to bet.")
        expect(page.locator("#countdown")).to_be_visible()
    click(page, "Leave")
    expect(page.locator("#table-name")).to_have_text("practice")
    expect(button(page, "Leave")).to_be_hidden()


def test_join_starts_a_new_session_after_one_has_ended(visit):
    page = visit()
    expect_legal(page, "Deal")
    type_command(page, "quit")
    expect(button(page, "Sit down again")).to_be_visible()
    page.get_by_role("link", name="Room").click()
    click(page, "Join brisk")
    expect(page.locator("#table-name")).to_have_text("brisk")


def test_a_silent_drop_is_noticed(visit):
    def lose_bets(socket):
        dealer = socket.connect_to_server()
        heard = []

        def pass_on(line):
            heard.append(line)
            if "10" not in heard:
                dealer.send(line)

        socket.on_message(pass_on)

    def prepare(page):
        page.clock.install()
        page.route_web_socket("**/ws*", lose_bets)

    page = visit(before=prepare)
    expect(page.locator("#shoe-text")).to_contain_text("312")
    click(page, "Deal")
    page.clock.run_for(8000)
    expect(page.locator("#link")).to_contain_text("not answering")
    page.clock.run_for(11000)
    expect_legal(page, "Deal")
