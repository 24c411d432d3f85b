"""Every page calls a game what the server calls it."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import click, expect_legal, type_command
from tests.support.server import Server
from upcard_protocol.rules.games import text_of

pytestmark = pytest.mark.long


def test_a_hosts_changed_copy_of_free_bet_is_not_called_free_bet(visit, tmp_path):
    (tmp_path / "mine.toml").write_text(text_of("free-bet").replace(" push22", ""))
    tables = "[tables.mine]\ngame = 'mine.toml'\n[tables.usual]\ngame = 'free-bet'"
    (tmp_path / "room.toml").write_text(f"database = 'site.db'\ngame = 'mine.toml'\n{tables}")
    with Server("--config", tmp_path / "room.toml") as server:
        names = {
            table["name"]: table["game_name"] for table in server.http("/tables").json["tables"]
        }
        assert (names["mine"], names["usual"]) == ("custom", "free-bet")
        page = visit(server=server)
        expect_legal(page, "Deal")
        expect(page.locator("#table-rules")).to_contain_text("Mine · ")
        expect(page.locator("#this-game")).to_contain_text("A split is free")
        expect(page.locator("#this-game")).not_to_contain_text("22")
        type_command(page, "set push22=yes")
        expect(page.locator("#table-rules")).to_contain_text("Free Bet · ")
        expect(page.locator("#this-game")).to_contain_text("22 pushes")
        page.get_by_role("link", name="Room").click()
        expect(page.locator("#tables > li", has_text="mine").last).to_contain_text("Mine · ")
        expect(page.locator("#tables > li", has_text="usual")).to_contain_text("Free Bet")


def test_how_to_play_teaches_the_family_that_is_dealt(visit):
    page = visit()
    expect_legal(page, "Deal")
    type_command(page, "set game=siete-y-medio")
    click(page, "How to play")
    expect(page.get_by_text("Get closer to 7½")).to_be_visible()
    expect(page.get_by_text("Get closer to 21")).to_be_hidden()
    expect(page.locator("#insurance-lettering")).to_be_empty()


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("game=free-bet&rules=s17", "Free Bet · "),
        ("game=free-bet&rules=npush22", "Blackjack variant · "),
        ("rules=siete,nopips8-10,1decks", "Siete y medio · 1 deck · Dealer stands on 5,"),
    ],
)
def test_the_calculator_names_the_game_that_it_valued(visit, query, title):
    expect(visit(f"/calculator?{query}").locator("#calculator-answer")).to_contain_text(title)
