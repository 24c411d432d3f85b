"""The count on the felt, in the verdict and in the panel is the counting bot's."""

import re
from fractions import Fraction
from math import floor

import pytest
from playwright.sync_api import expect

from tests.support.pages import arrange, button, click, expect_legal, type_command
from upcard_clients.bots.built_in import CountingBot, chart_of
from upcard_clients.sitting import Sitting
from upcard_protocol.counting.counts import COUNTS, Count
from upcard_protocol.families import family_of
from upcard_protocol.messages import decode
from upcard_protocol.rules.games import GAMES
from upcard_protocol.rules.rules import Rules

pytestmark = pytest.mark.long


def keep_count(page, count, asks):
    page.locator("#trainer > summary").click()
    page.locator("#trainer [name=plays]").select_option(label="None")
    page.locator("#trainer [name=count]").select_option(count)
    page.locator("#trainer [name=asks]").select_option(asks)


def test_a_count_just_short_of_a_step_is_shown_short_of_it_and_her_typing_answers(visit):
    page = visit()
    # This leaves +7 with 92 cards unseen, a true count of 3.957.
    arrange(page, "2S 2D 2H 2C 7S 8S 2S 2D 2H 2C AS 7H TS 6D TH TC 9C", "decks=2")
    keep_count(page, "hi-lo", "always")
    click(page, "Deal", "Hit", "Hit", "Stand")
    question = page.get_by_label("What is the running count?")
    expect(question).to_be_focused()
    click(page, "Clear", "Add 25", "Add 5", "Add 5", "Add 5")
    page.keyboard.type("+7\n")
    expect(page.locator("#count-verdict")).to_have_text("✓ Yes: the running count is +7.")
    expect(page.locator("#count")).to_have_text("Running +7 · True +3.9")
    page.keyboard.press("Enter")
    expect(page.locator("#count-verdict")).to_have_text(
        "✓ 40 is the ramp's bet at the true count of +3.9."
    )
    click(page, "Stand")
    expect(question).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator("#count")).to_contain_text("Running +5")


def by_the_panel(definition, running, seen, decks):
    size = int(re.search(r"A deck is (\d+) cards", definition)[1])
    if share := re.search(r"(less|plus) ([\d.]+) for each deck that you have seen", definition):
        running -= (1 if share[1] == "less" else -1) * Fraction(share[2]) * seen / size
    return running / (decks - Fraction(seen, size)) if "divided" in definition else running


def test_every_game_and_count_agrees_with_the_bot_and_with_the_panel(visit):
    sitting = Sitting()

    def hear(frame):
        for line in frame.splitlines():
            sitting.hear(decode(line))

    page = visit(before=lambda page: page.on("websocket", lambda ws: ws.on("framereceived", hear)))
    expect_legal(page, "Deal")
    keep_count(page, "hi-lo", "never")
    games = [game for game in GAMES if family_of(Rules(game=game)).can_be_counted]
    # KO balances on the first of these decks, and Red 7 has no red sevens in the second.
    for game in [*games, "blackjack missing_pips=2", "blackjack missing_pips=3,7-9"]:
        type_command(page, f"join practice set game={game} decks=2 seed=1 advice=off")
        expect(page.locator("#shoe-text")).to_have_text(re.compile(r"^(\d+) of \1 cards"))
        click(page, "Sit out")
        expect(page.locator("#status")).to_have_text("You sat out.")
        expect(button(page, "Deal")).to_be_enabled()
        view = sitting.view()
        for name in COUNTS if view.rules.missing_pips else ["hi-lo", "red-7"]:
            page.locator("#trainer [name=count]").select_option(name)
            bot = CountingBot(Count.model_validate(COUNTS[name]), chart_of("mimic"), None)
            count = bot.count_now(view)
            felt = page.locator("#count").inner_text()
            running, *rest = map(Fraction, re.findall(r"[-+\d.]+", felt))
            if rest:
                assert rest == [Fraction(floor(10 * count), 10)], (game, name)
                definition = page.locator("#count-system p").inner_text()
                running = by_the_panel(definition, running, view.seen.total(), decks=2)
            assert running == count, (game, name)
