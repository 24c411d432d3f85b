"""All of a round, and every button, on a phone either way up and on a short laptop."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.in_view import out_of_view
from tests.support.pages import button, click, expect_legal, type_command

pytestmark = pytest.mark.long
SIDE_BETS = "side_bets=perfect-pairs,21-plus-3,buster"
# Each has its settings, its cards, her moves, and the parts of her net.
ROUNDS = [
    (
        f"game=super-fun-21 {SIDE_BETS}",
        "2S AD 3H 2C 4S 5S 7D 2D 2H TS",
        ["Yes", "Hit", "Hit", "Hit"],
        [20, -5, 45, -5, -5],
    ),
    (
        f"game=zappit {SIDE_BETS} advice=off",
        "TS 6D 6H TC 8S 8H 8D 3S TH TD 9S 6C",
        ["Zap", "Split", "Split", "Double", "Stand", "Stand"],
        [-5, -5, 10],
    ),
    (
        "game=pontoon side_bets=perfect-pairs",
        "2S 2D 2S 2C 4S 5S 2H 3D 3C 8C",
        ["Hit"] * 3,
        [-10, 125],
    ),
    (
        "game=spanish-21 side_bets=match-the-dealer",
        "7S 7D 7H KC 7C 4D 2C 2S 2H 3D 4C KH",
        ["Split", "Hit", "Double", "Surrender", "Hit", "Hit", "Hit", "Stand"],
        [-10, 10, 40],
    ),
    (
        "game=double-exposure side_bets=buster",
        "9S 6D 9H KC 2S 9C KS 4S",
        ["Split", "Double", "Stand"],
        [-20, -10, -5],
    ),
    ("game=down-under side_bets=perfect-pairs", "AS 6D AH 8C 9S 9D 7H", ["Split"], [-10, -10, 30]),
    ("game=siete-y-medio side_bets=none", "JS JD QH KC AS 7S", ["Hit"] * 3 + ["Stand"], [-10]),
    (
        "game=switch",
        "8S 8S 6D 8H 8H TC 8D 8C TS TH TD 9S 8D 8C TS TH TD 9S 9C",
        ["No", *(["Split"] * 3 + ["Stand"] * 4) * 2],
        [10] * 8,
    ),
]


def amounts_shown(page):
    texts = page.locator("#mine :is(.outcome, .side-bet)").all_inner_texts()
    written = re.findall(r"( \+| -|pays |loses )(\d+)", "\n".join(texts))
    return [int(size) * (1 if sign in (" +", "pays ") else -1) for sign, size in written]


def test_each_games_round_is_in_view_and_adds_up(visit):
    page = visit()
    expect_legal(page, "Deal")
    page.locator("#trainer > summary").click()
    page.locator("#trainer [name=plays]").select_option(label="None")
    page.locator("#trainer [name=count]").select_option("hi-lo")
    page.locator("#trainer [name=asks]").select_option("always")
    for settings, cards, moves, parts in ROUNDS:
        type_command(page, f"set {settings} cards={cards} new_hand_reset_cards=no")
        expect(page.locator("#status")).to_have_text("Place your bet.")
        expect(page.locator("#wire")).to_contain_text(
            "name=" + re.match(r"game=(\S+)", settings)[1]
        )
        for field in page.locator("#side-bets input").all():
            field.fill("5")
        click(page, "Deal")
        expect(button(page, moves[0])).to_be_enabled()
        assert out_of_view(page) == {}, settings
        click(page, *moves)
        expect_legal(page, "Deal")
        net = sum(parts)
        said = f"You {'win' if net > 0 else 'lose'} {abs(net)}." if net else "You break even."
        expect(page.locator("#status")).to_have_text(said)
        assert amounts_shown(page) == parts
        if "Push" in page.locator("#mine").inner_text():
            expect(page.locator("#dealer .tags")).to_have_text("22Push")
        assert out_of_view(page) == {}, settings
