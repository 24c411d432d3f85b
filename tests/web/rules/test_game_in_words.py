"""The felt, How to play and the rules forms describe the game that is dealt, the host's own too."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.support.own_games import EIGHT_BALL, write_room
from tests.support.pages import PHONE, click, expect_legal, type_command
from tests.support.server import Server
from upcard.families import parts_of
from upcard_protocol.rules.games import GAMES
from upcard_protocol.rules.rules import Rules
from upcard_protocol.side_bets.built_in import SIDE_BETS
from upcard_protocol.side_bets.reading import read_bet

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    with Server("--config", write_room(tmp_path_factory.mktemp("room"))) as server:
        server.wait_until_healthy()
        yield server


def expect_dealt(page, rules):
    expect(page.locator("#wire li", has_text="rules ahc").last).to_have_text(f"rules {rules}")
    expect_legal(page, "Deal")


def open_panel(page):
    page.locator("#rules-panel > summary").click()
    return page.locator("#practice-form")


def test_each_game_is_taught_and_the_panel_follows_the_drawer(visit, room):
    page = visit("/?side_bets=buster&rules=charlie7", server=room)
    expect_dealt(page, Rules(charlie=7))
    form = open_panel(page)
    for game in reversed(GAMES):
        rules = Rules(game=game)
        type_command(page, f"set game={game}")
        expect_dealt(page, rules)
        expect(form.get_by_role("combobox", name="Game")).to_have_value(game)
        expect(page.locator("#this-game li").first).to_be_attached()
        sentences = {s for each in parts_of(rules).rules_in_words(rules).values() for s in each}
        taught = set(page.locator("#this-game li").all_text_contents())
        assert sentences <= taught
        assert taught - sentences <= set(page.locator("#house-rules li").all_text_contents())
    type_command(page, "set game=eights decks=1")
    expect_dealt(page, Rules(decks=1, free_splits=[8]))
    page.reload()
    expect_dealt(page, Rules(decks=1, free_splits=[8]))
    expect(page.locator("#side-bets")).to_have_text("Eight Ball!")


def test_a_hosted_table_is_described_by_its_own_rules(visit, room):
    page = visit("/?table=copy", server=room)
    expect(page.locator("#table-rules")).to_contain_text("Copy · ")
    expect(page.locator("#house-rules")).to_contain_text("staked by the house")
    expect(page.locator("#this-game")).to_contain_text("A split is free")
    assert "22" not in page.locator("#this-game").text_content()
    form = open_panel(page)
    expect(form).to_contain_text("These are the rules of copy")
    expect(form.get_by_label("Free splits")).to_have_value("1-9")

    type_command(page, "join pairs")
    expect(page.locator("#house-rules")).to_contain_text("one rank. Pays from 7:1 to 25:1.")
    expect(form.get_by_label("Free splits")).to_have_value("")
    expect(page.locator("#arranged")).to_be_visible()
    click(page, "Restart practice")
    expect(page.locator("#table-name")).to_have_text("practice")
    expect_dealt(page, Rules(charlie=5))
    expect(page.locator("#arranged")).to_be_hidden()
    click(page, "How to play")
    pays = page.get_by_role("region", name="What Perfect Pairs pays").get_by_role("cell")
    expect(pays).to_have_text(["25:1", "12:1", "7:1"])


def test_a_linked_bet_and_arranged_cards_stay_in_sight_through_a_reload(visit, room):
    bet = read_bet(EIGHT_BALL.replace("eight-ball", "mine").replace("30", "40"))
    fields = {"game": "Zappit", "side_bets": bet.text, "cards": "TS 6D 6H"}
    page = visit(f"/?{urlencode(fields)}", server=room)
    expect_dealt(page, Rules(game="zappit"))
    open_panel(page)
    click(page, "Restart practice")
    expect(page.locator("#wire li", has_text="joined practice")).to_have_count(3)
    page.reload()
    expect(page.locator("#house-rules")).to_contain_text("Pays from 3:1 to 40:1")
    click(page, "Deal")
    expect(page.locator("#notice")).to_contain_text("To zap is to trade")
    click(page, "Stand", "Cards arranged")
    field = page.get_by_label("Arranged cards")
    expect(field).to_have_value("TS 6D 6H")
    field.fill("")
    click(page, "Restart practice")
    expect(page.locator("#arranged")).to_be_hidden()
    type_command(page, "set arranged_cards = 9s,9d decks=2")
    expect(field).to_have_value("9s 9d")


def test_a_long_list_shows_that_it_scrolls(visit, room):
    page = visit(f"/?game=spanish-21&side_bets={','.join(SIDE_BETS)}", server=room)
    page.set_viewport_size(PHONE)
    for bet in SIDE_BETS.values():
        expect(page.locator("#house-rules")).to_contain_text(f"{bet.title}: Wins if {bet.about}.")
    box = page.locator("#house-rules ul")
    expect(box).to_contain_class("more-below")
    box.locator("li").last.scroll_into_view_if_needed()
    box.press("End")
    expect(box).not_to_contain_class("more-below")
    click(page, "How to play")
    expect(page.get_by_role("region", name="The rules")).to_contain_class("more-below")


@pytest.mark.parametrize("path", ["/calculator", "/chart"])
def test_the_study_pages_offer_the_hosts_games_and_value_side_bets(visit, room, path):
    page = visit(f"{path}?decks=1", server=room)
    shown = page.locator("main > :not([hidden])")
    shown.get_by_role("combobox", name="Game").select_option(label="Eights")
    ev = room.http("/side-ev", {"bet": "eight-ball"}).json["ev"]
    expect(shown.locator(".side-bet-values")).to_contain_text(f"edge {abs(ev):.4%}")
    expect(shown.locator(".answers")).to_contain_text("Eights · ")
    shown.get_by_text("Side bets (1)").click()
    shown.get_by_role("checkbox", name="21+3: Wins if").check()
    page.reload()
    expect(shown.locator(".side-bet-values")).to_contain_text("House edge 3.2386%")
    expect(shown.locator(".side-bet-values h2")).to_have_count(2)

    shown.get_by_role("combobox", name="Game").select_option("free-bet")
    expect(shown.locator("[data-rules] > p")).to_contain_text("22 pushes")
    shown.get_by_text("House rules (1)").click()
    shown.get_by_role("checkbox", name="22 pushes every hand").uncheck()
    expect(shown.locator("[data-rules] > p")).not_to_contain_text("22")
