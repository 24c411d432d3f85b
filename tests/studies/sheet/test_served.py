"""A sheet that a server makes for a visitor."""

import pytest

from tests.support.sheets import sheet_of
from upcard.pages.sheet.page import as_html
from upcard_protocol.side_bets.built_in import SIDE_BETS


@pytest.mark.long
def test_it_is_the_commands_sheet(server):
    asked = {"decks": 1, "max_splits": 0, "side": "royal-match", "heading": "<b>Hers", "hands": 1e5}
    sheet = sheet_of(**asked)
    assert server.http("/sheet", body=asked).json == sheet.model_dump(mode="json")
    assert server.http("/sheet", asked | {"format": "html"}).text == as_html(sheet)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("output", "sheet.html"),
        ("game", "config/upcard.toml"),
        ("side_bets", "config/upcard.toml"),
        ("side_bets", ",".join(SIDE_BETS)),
        ("workers", 8),
        ("index_plays", True),
        ("hands", 1e8),
    ],
)
def test_a_visitor_names_no_file_and_asks_for_no_more_than_her_share(server, field, value):
    refusal = server.http("/sheet", body={field: value})
    assert (refusal.status, refusal.json["field"]) == (422, field)
