"""A client that is generated from `/openapi.json` gets the answers that a plain request does."""

import json
import sys
from importlib import import_module

import pytest

from tests.support.server import Server, run
from upcard.net.http.routes import QUESTIONS
from upcard_protocol.rules.games import GAMES
from upcard_protocol.rules.rules import RULE_NAMES

SHOE = [2, 0, 0, 0, 3, 3, 3, 0, 3, 8]
SIETE_SHOE = [4, 4, 4, 4, 3, 4, 4, 0, 0, 12]
NEEDED = {
    "/split-ev": {"pair": "8", "upcard": "6"},
    "/hand-ev": {"hand": ["7", "7"], "upcard": "6"},
    "/switch-ev": {"first": ["K", "6"], "second": "5,Q", "upcard": "9"},
    "/round-ev": {},
    "/distribution": {},
    "/removal": {},
    "/strategy": {},
    "/side-ev": {"bet": "perfect-pairs", "decks": 2, "removed_cards": ["QH", "QH"]},
    "/rules": {},
    "/flash-cards": {"decks": 0},
    "/index-plays": {"count": "hi-lo", "indices": "none", "hand": ["7", "7"], "upcard": "6"},
    "/plan": {"bankroll": 5000, "hands": 1_000_000},
}
# A sheet of every game would take minutes, and a design takes its game as text.
ASKED_ONCE = {
    "/count": {"counts": ["hi-lo", "ko"], "decks": 1, "hands": 1_000_000},
    "/sheet": {"decks": 0, "max_splits": 0, "hands": 100_000, "side_bets": ["over-13", "under-13"]},
    "/design": {"start": "buster", "changes": "six-cards=13", "dealt_in": "decks=2"},
}
HOLES = {"down-under": "small", "double-exposure": "5"}
REFUSED = {
    *(("siete-y-medio", path) for path in ("/split-ev", "/side-ev", "/index-plays", "/plan")),
    *((game, "/switch-ev") for game in GAMES if game != "switch"),
    ("switch", "/distribution"),
}


def test_no_field_has_a_default_for_a_client_to_send(server):
    for methods in server.http("/openapi.json").json["paths"].values():
        for operation in methods.values():
            asked = json.dumps([operation.get("parameters"), operation.get("requestBody")])
            assert '"default":' not in asked
            for each in operation.get("parameters", ()):
                assert not (each["name"] in RULE_NAMES and "x-default" in each["schema"])


@pytest.fixture(scope="module")
def call(server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("generated")
    (folder / "openapi.json").write_text(server.http("/openapi.json").text)
    (folder / "config.yaml").write_text("post_hooks: []\nliteral_enums: true\n")
    flags = "--path", "openapi.json", "--config", "config.yaml", "--meta", "none"
    done = run("openapi-python-client", "generate", *flags, "--fail-on-warning", cwd=folder)
    assert done.returncode == 0, done.stdout + done.stderr

    def call(operation, fields, at=server):
        route = import_module(f"upcard_client.api.default.{operation}")
        if operation.startswith("post_"):
            fields = {"body": route.sync.__annotations__["body"](**fields)}
        with import_module("upcard_client").Client(at.http_url) as client:
            return route.sync_detailed(client=client, **fields)

    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield call
    for name in [name for name in sys.modules if name.partition(".")[0] == "upcard_client"]:
        del sys.modules[name]


def check(server, call, path, fields, status=200):
    typed = {k: ",".join(map(str, v)) if isinstance(v, list) else v for k, v in fields.items()}
    expected = server.http(path, typed)
    assert expected.status == status, expected.text
    for method in ("get", "post"):
        answer = call(f"{method}_{path[1:].replace('-', '_')}", fields)
        assert json.loads(answer.content) == expected.json
        assert answer.parsed is not None
    return expected.json


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("path", [path for path in QUESTIONS if path not in ASKED_ONCE])
@pytest.mark.long
def test_every_query_in_every_game(server, call, path, game):
    fields = NEEDED[path] | {"game": game}
    siete = game == "siete-y-medio"
    if "upcard" in fields and game in HOLES:
        fields["hole"] = HOLES[game]
    if game == "pontoon":
        fields.pop("upcard", None)
    if siete and path == "/hand-ev":
        fields = {"game": game, "hand": ["3", "3"]}
    if path in ("/round-ev", "/distribution", "/removal", "/strategy"):
        fields["shoe"] = SIETE_SHOE if siete else SHOE
        fields["max_splits"] = 1
    refused = (game, path) in REFUSED
    check(server, call, path, fields, 422 if refused else 200)


@pytest.mark.parametrize("path", ASKED_ONCE)
@pytest.mark.long
def test_the_other_queries(server, call, path):
    check(server, call, path, ASKED_ONCE[path])


@pytest.mark.long
def test_lists_and_rule_words(server, call):
    assert check(server, call, "/round-ev", {"game": "free-bet"})["ev"] < 0
    lists = {"bonuses": ["678@2:1", "777@3:1"], "free_doubles": ["9", "11"], "shoe": SHOE}
    fields = NEEDED["/hand-ev"] | lists | {"rules": "s17,ls", "dany": True}
    words = check(server, call, "/hand-ev", fields)["rules"].split()
    assert {"678@2:1", "777@3:1", "s17", "ls", "dany"} <= set(words)
    compared = NEEDED["/plan"] | {"compare": ["decks=8 rules=s17,ls", "penetration=85%"]}
    assert call("get_plan", compared).content == call("post_plan", compared).content
    assert call("get_plan", compared).status_code == 200


@pytest.mark.long
def test_every_look_up(call, tmp_path):
    with Server("--database", tmp_path / "room.db") as room:
        room.register("ann")
        for operation, path, fields in [
            ("get_tables", "/tables", {}),
            ("get_leaderboard", "/leaderboard", {}),
            ("get_players_name", "/players/ann", {"name": "ann"}),
            ("get_players_name_rounds", "/players/ann/rounds", {"name": "ann"}),
            ("get_rounds", "/rounds?player=ann", {"player": "ann"}),
        ]:
            answer = call(operation, fields, room)
            assert answer.status_code == 200 and answer.parsed is not None
            got, again = json.loads(answer.content), room.http(path).json
            assert got.keys() == again.keys()
            assert got | {"now": None} == again | {"now": None}  # The clock has moved on.
