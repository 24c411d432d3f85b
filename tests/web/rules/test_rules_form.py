"""The rules form, which every page shares."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import click, expect_legal
from upcard_protocol.rules.games import GAMES
from upcard_protocol.rules.rules import Rules


@pytest.mark.long
def test_the_tables_form_gives_each_game_after_any_other(visit):
    page = visit()
    expect_legal(page, "Deal")
    page.locator("#rules-panel > summary").click()
    game = page.locator("#practice-form").get_by_role("combobox", name="Game")
    lines = page.locator("#wire li", has_text="rules ahc")
    for name in [*reversed(GAMES), "spanish-21", "free-bet"]:
        game.select_option(name)
        click(page, "Restart practice")
        expect(lines.last).to_have_text(f"rules {Rules(game=name)}")
        expect(game).to_have_value(name)
