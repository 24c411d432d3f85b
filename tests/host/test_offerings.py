"""The host's own games and side bets, by name, at the dealer and in the API."""

import pytest

from tests.support.own_games import write_room
from tests.support.server import Server

pytestmark = pytest.mark.long
OTHER_SITE = {"Origin": "https://elsewhere.example"}


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    with Server("--config", write_room(tmp_path_factory.mktemp("room"))) as server:
        yield server


def own(room, kind, headers=None):
    form = room.http("/openapi.json", headers=headers).json["x-rules-form"]
    return {each["name"]: each for each in form[kind] if each["is_hosts"]}


def test_each_has_a_name_of_its_own(room):
    games = own(room, "games")
    assert {name: game["side_bets"] for name, game in games.items()} == {
        "eights": ["eight-ball"],
        "copy": [],  # Its file has a built-in game's name, so it takes its table's.
        "pairs": ["house-perfect-pairs"],
    }
    assert "push22" not in games["copy"]["rules"]
    assert [bet["summary"] for bet in own(room, "side_bets").values()] == [
        "Wins if you are dealt an eight. Pays from 3:1 to 30:1.",
        "Wins if your first two cards are of one rank. Pays from 7:1 to 25:1.",
    ]


def test_the_api_takes_those_names(room):
    hand = {"hand": "8,8", "upcard": "T"}
    named = room.http("/hand-ev", hand | {"game": "Eights", "decks": 1})
    assert named.json == room.http("/hand-ev", hand | {"free_splits": 8, "decks": 1}).json
    pays = {"bet": "perfect-pairs", "pays_perfect_pairs": "any-pair:7"}
    ev = room.http("/side-ev", {"bet": "house-perfect-pairs"}).json["ev"]
    assert ev == room.http("/side-ev", pays).json["ev"]
    words = room.http("/rules", {"game": "eights"}).json
    assert [bet["title"] for bet in words["side_bets"]] == ["Eight Ball!"]
    assert "A split is free on a pair of 8." in words["unusual"]


def test_the_dealer_takes_those_names(room):
    said = room.over_tcp("set game=eights\nset game=copy side_bets=house-perfect-pairs\n")
    assert "6decks freesplit8\n" in said and "side_offer eight-ball" in said
    assert "rsa freedouble9-11" in said and "coloured-pair:12 any-pair:7" in said
    assert "\nerror " not in said


def test_no_path_and_no_entrants_table_is_given_away(room):
    text = room.http("/openapi.json").text
    assert not [word for word in ("hidden-folder", "invited", "unlisted") if word in text]
    for game in ("hidden-folder/eights.toml", "eights.toml", "invited"):
        assert room.http("/rules", {"game": game}).status == 422
        assert "error bad_setting" in room.over_tcp(f"set game={game}\n")
    assert room.http("/side-ev", {"bet": "unlisted"}).status == 422


def test_other_sites_pages_are_offered_none(room):
    assert own(room, "games", OTHER_SITE) == own(room, "side_bets", OTHER_SITE) == {}
    assert room.http("/rules", {"game": "eights"}, headers=OTHER_SITE).status == 422
    assert room.http("/rules", {"game": "zappit"}, headers=OTHER_SITE).status == 200
