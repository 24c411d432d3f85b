import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import (
    arrange,
    button,
    cards_of,
    click,
    expect_legal,
    register,
    type_command,
)
from tests.support.server import Server, read_until
from tests.support.side_bets.own_bets import BUSTS, ECHO
from upcard_protocol.side_bets.reading import read_bet


@pytest.mark.parametrize(("width", "motion"), [(1280, "no-preference"), (375, "reduce")])
@pytest.mark.long
def test_a_resplit_with_a_double(visit, width, motion):
    page = visit(width=width, motion=motion)
    arrange(page, "8S 6D 8H TC 8D 3C 9H TD 7S KS 2C")
    click(page, "Deal", "Split")
    expect_legal(page, "Hit", "Stand", "Double", "Split")
    click(page, "Split", "Double")
    expect(page.locator(".hand[aria-current]")).to_have_attribute("aria-label", "You, hand 2")
    click(page, "Stand")
    expect(page.locator("#status")).to_have_text("Hand 3 has 15 against 6.")
    click(page, "Hit")
    expect(page.locator("#status")).to_have_text("You win 10.")
    expect(page.locator("#mine .tags")).to_have_text(["2020Win +20", "1018Push", "1025Bust -10"])
    assert cards_of(page, "You, hand 1") == ["8 of spades", "3 of clubs", "9 of hearts"]
    assert cards_of(page, "Dealer") == ["6 of diamonds", "10 of clubs", "2 of clubs"]
    expect(page.locator("#bankroll")).to_have_text("10")
    expect(page.locator("#shoe-text")).to_have_text("301 of 312 cards")
    expect(page.get_by_role("img", name="Over 1 round: from 0, low 0, high 10")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_insurance_and_surrender_by_keyboard_alone(visit):
    page = visit()
    arrange(page, "TS AD 9H KC TH TD 6H 9C", "rules=ls")
    page.get_by_label("Bet", exact=True).fill("4")
    page.keyboard.press("Enter")
    expect_legal(page, "Yes", "No")
    page.keyboard.press("h")  # not legal, so nothing is sent
    page.keyboard.press("y")
    expect(page.locator("#status")).to_have_text("You break even.")
    expect(page.locator("#mine")).to_contain_text("insurance pays 4")
    expect(page.locator("#narration")).to_contain_text("Dealer turns over the king of clubs.")
    page.keyboard.press("Enter")
    expect_legal(page, "Hit", "Stand", "Double", "Surrender")
    page.keyboard.press("R")
    expect(page.locator("#status")).to_have_text("You lose 2.")
    expect(page.locator("#wire")).not_to_contain_text("error")


@pytest.mark.long
def test_the_buttons_and_questions_are_the_servers(visit, site):
    description = site.http("/openapi.json").json
    description["x-moves"]["raise"] = {"key": "a"}
    description["x-offers"]["surrender"]["question"] = "Give up?"

    def reword(page):
        page.route("**/openapi.json", lambda route: route.fulfill(json=description))

    page = visit(before=reword)
    expect(page.locator(".moves [data-answer=raise][data-key=A]")).to_have_text("Raise")
    arrange(page, "TS TD 6H 9C", "rules=es")
    page.get_by_label("Bet", exact=True).fill("4")
    page.keyboard.press("Enter")
    expect_legal(page, "Yes", "No", "Surrender")
    expect(page.locator("#status")).to_have_text("Give up?")
    page.keyboard.press("r")
    expect(page.locator("#status")).to_have_text("You lose 2.")


@pytest.mark.long
def test_the_coachs_figures_are_the_apis(visit, site):
    page, exact = visit(), site.http("/hand-ev?hand=T,2&upcard=T").json
    arrange(page, "TS TD 2H 9C")
    click(page, "Deal")
    expect_legal(page, "Hit", "Stand", "Double")
    expect(page.locator("#coach-values")).to_be_empty()
    click(page, "Hint")
    for move in ("hit", "stand", "double"):
        expect(page.locator(f"#coach-values [data-choice={move}] data")).to_have_text(
            f"{exact[move]:.4f}"
        )
    click(page, "Stand")
    cost = 10 * (exact["hit"] - exact["stand"])
    expect(page.locator("#coach-verdict")).to_have_text(
        re.compile(f"Best was to hit.* {cost:.2f} chips")
    )
    expect(page.locator("#coach-total")).to_have_text(
        f"1 mistake in 1 decision, costing {cost:.2f} chips. "
        f"Luck and the house edge: {cost - 10:.2f}."
    )


@pytest.mark.long
def test_clicks_that_outrun_the_dealer_answer_each_prompt_once(visit):
    page = visit()
    arrange(page, "2S TD 3H 9C 2D 2H 2C")
    page.evaluate("""() => new MutationObserver(() => {
        const hit = document.querySelector('[data-answer=hit]');
        if (document.querySelectorAll('#mine .card').length < 5) [hit.click(), hit.click()];
    }).observe(document.getElementById('controls'), {attributes: true, subtree: true})""")
    button(page, "Deal").dblclick()
    expect(page.locator("#coach-total")).to_contain_text("0 mistakes in 3 decisions")
    expect(page.locator("#status")).to_have_text("You have 11 against 10.")
    expect(page.locator("#wire .sent:not(.own)")).to_have_count(5)


@pytest.mark.long
def test_the_rules_panel_restarts_the_table_or_shows_the_refusal(visit):
    page = visit()
    arrange(page, "TS 6D 9H")
    click(page, "Deal")
    expect_legal(page, "Hit", "Stand", "Double")
    page.locator("#rules-panel > summary").click()
    form = page.locator("#practice-form")
    form.get_by_label("Hole card").select_option("enhc")
    form.get_by_label("Surrender rule").select_option("ls")
    click(page, "Restart practice")
    expect(page.locator("#refusal")).to_contain_text("do not go together")
    form.get_by_label("Surrender rule").select_option("es")
    form.get_by_label("Decks").fill("1")
    click(page, "Restart practice")
    expect(page.locator("#table-rules")).to_have_text(
        "No hole card · Dealer hits soft 17 · 1 deck · Early surrender"
    )
    expect_legal(page, "Deal")


@pytest.mark.long
def test_typed_text_stays_text_and_passing_shows_the_stand_in(visit):
    page = visit()
    arrange(page, "TS 6D 9H TC 9C")
    type_command(page, "<img/src=x>")
    expect(page.locator("#refusal")).to_contain_text("'<img/src=x>' means nothing here")
    assert page.locator("main img").count() == 0
    click(page, "Sit out")
    expect(page.locator("#status")).to_have_text("You sat out.")
    assert cards_of(page, "Seat 2") == ["10 of spades", "9 of hearts"]


@pytest.mark.long
def test_two_browsers_and_a_bot_share_a_table(visit, site):
    ann, onlooker = visit(), visit("/room")
    register(ann, "ann")
    click(ann, "Join trio")
    expect(ann.locator("#table-name")).to_have_text("trio")
    guest = visit("/?table=trio", width=375)
    expect(guest.locator("#others")).to_contain_text("ann")
    click(onlooker, "Watch trio")
    with site.socket() as bot:
        bot.sendall(b"join trio\n5\n")
        expect(ann.get_by_role("img", name="stake 5")).to_be_visible()
        click(ann, "Deal")
        click(guest, "Deal")
        expect(guest.locator("#status")).to_have_text("ann is to play.")
        expect(guest.get_by_role("timer")).to_have_text(re.compile(r"\d+ s"))
        expect_legal(guest)
        assert cards_of(guest, "ann") == ["10 of spades", "9 of spades"]
        click(ann, "Stand")
        click(guest, "Double")
        read_until(bot, "play? 18 6\n")
        bot.sendall(b"stand\n")
        expect(guest.locator("#status")).to_have_text("You win 20.")
        expect(ann.locator("#status")).to_have_text("You win 10.")
        expect(onlooker.locator("#others .note")).to_have_text(["+10", "+20", "+5"])
        expect(onlooker.locator("#others .tags")).to_have_text(
            ["1019Win +10", "2021Win +20", "518Win +5"]
        )


@pytest.mark.long
def test_a_missed_deadline_is_shown(visit):
    page = visit("/?table=brisk")
    expect(page.locator("#table-name")).to_have_text("brisk")
    click(page, "Deal")
    expect(page.locator("#refusal")).to_have_text("Time ran out, so you stand.")
    expect_legal(page, "Deal")


def keep_the_socket(page):
    page.add_init_script("""WebSocket = class extends WebSocket {
        constructor(to) { super(to); window.line = this; }
    }""")


@pytest.mark.long
def test_a_lost_connection_and_a_reload_give_her_hand_back(visit):
    page = visit(before=keep_the_socket)
    register(page, "bea")
    click(page, "Join arena")
    expect(page.locator("#table-name")).to_have_text("arena")
    click(page, "Deal", "Split")
    expect_legal(page, "Hit", "Stand", "Double")
    page.evaluate("line.close()")
    expect(page.locator("#link")).to_contain_text("Reconnecting")
    expect(page.locator("#link")).to_be_hidden()
    click(page, "Double")
    expect(page.locator("#status")).to_have_text("Hand 2 has 18 against 6.")
    page.reload()
    click(page, "Hint")
    expect(page.locator("#coach-values")).to_have_text("This table gives no advice.")
    click(page, "Stand")
    expect(page.locator("#mine .tags")).to_have_text(["2020Win +20", "1018Win +10"])
    page.reload()  # With no stake down, she still comes back to her table.
    expect(page.locator("#bankroll")).to_have_text("30")


@pytest.mark.long
def test_she_waits_out_a_restart_and_keeps_her_practice_rules(visit):
    with Server() as first:
        page = visit(server=first)
        page.locator("#rules-panel > summary").click()
        page.get_by_label("Arranged cards").fill("AS 6D KH")
        click(page, "Restart practice")
        expect(page.locator("#wire li", has_text="joined practice")).to_have_count(2)
        click(page, "Deal")
        expect(page.locator("#bankroll")).to_have_text("15")
    expect(page.locator("#link")).to_contain_text("Reconnecting")
    expect_legal(page)
    with Server("--http-port", first.http_port):
        expect(page.locator("#wire li", has_text="new_hand 1 15")).to_have_count(1)
        click(page, "Deal")
        expect(page.locator("#bankroll")).to_have_text("30")


@pytest.mark.long
def test_the_coach_prices_a_stake_that_the_page_did_not_send(visit, site):
    page, exact = visit(), site.http("/hand-ev?hand=T,T&upcard=6").json
    expect_legal(page, "Deal")
    type_command(page, "set cards=TS,6D,TH,TC,9C flat_bet min_bet=7 verbose=off")
    expect(page.get_by_role("img", name="stake 7")).to_be_visible()
    click(page, "Hit")
    cost = 7 * (exact["stand"] - exact["hit"])
    expect(page.locator("#coach-total")).to_contain_text(f"costing {cost:.2f} chips")


@pytest.mark.long
def test_a_pass_needs_none_of_the_query_allowance(visit):
    with Server("--exempt-addresses", "", "--queries-per-minute", 1) as server:
        server.http("/tables")
        page = visit(server=server)
        click(page, "Sit out")
        expect(page.locator("#narration")).to_contain_text("You sat out")


@pytest.mark.long
def test_a_refused_pass_asks_again(visit):
    def refuse_passes(socket):
        dealer = socket.connect_to_server()
        refusal = "error no_exact_value the analyser failed\nbet?\n"
        socket.on_message(
            lambda line: socket.send(refusal) if line == "pass" else dealer.send(line)
        )

    page = visit(before=lambda page: page.route_web_socket("**/ws*", refuse_passes))
    click(page, "Sit out")
    expect(page.locator("#refusal")).to_contain_text("The analyser failed")
    expect_legal(page, "Deal")


@pytest.mark.long
def test_a_reconnect_keeps_the_sitting_and_forgets_refused_rules(visit):
    page = visit(before=keep_the_socket)
    arrange(page, "TS TD 2H TC")
    click(page, "Deal", "Stand")
    expect(page.locator("#coach-total")).to_contain_text("1 mistake")
    page.locator("#rules-panel > summary").click()
    page.get_by_label("Arranged cards").fill("nonsense")
    click(page, "Restart practice")
    expect(page.locator("#refusal")).to_contain_text("nonsense")
    page.evaluate("line.close()")
    expect(page.locator("#wire li", has_text="new_hand 1 -10")).to_have_count(1)
    expect(page.locator("#coach-total")).to_contain_text("1 mistake")


@pytest.mark.long
def test_a_table_with_side_bets_plays_on_and_shows_one_that_is_typed(visit):
    page = visit()
    arrange(page, "KH 9D KH TC", "side_bets=perfect-pairs")
    type_command(page, "side perfect-pairs 2")
    click(page, "Deal")
    expect(page.locator("#mine")).to_contain_text("perfect pairs pays 50")
    click(page, "Stand")
    expect(page.locator("#status")).to_have_text("You win 60.")


@pytest.mark.long
def test_side_bets_that_wait_for_his_hand_are_paid_after_she_busts(visit):
    page = visit()
    arrange(page, "9H 6D 7H TD KH 9D", f"side_bets={read_bet(BUSTS).text},{read_bet(ECHO).text}")
    page.get_by_role("spinbutton", name="Busts").fill("2")
    page.get_by_role("spinbutton", name="Echo").fill("4")
    click(page, "Deal")
    expect(page.locator("#mine .note")).to_have_text("busts 2 · echo 4")
    click(page, "Hit")
    expect(page.locator("#status")).to_have_text("You win 28.")
    paid = "busts pays 4 for short · echo pays 34 for same rank and all red"
    expect(page.locator("#mine .note")).to_have_text(paid)
    expect(page.locator("#dealer .tags")).to_have_text("25Bust")
