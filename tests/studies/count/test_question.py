"""Counts side by side, over HTTP."""

import pytest

from upcard import lab


@pytest.mark.long
def test_the_query_gives_the_commands_figures(server):
    game = {"decks": 1, "rules": "s17", "spread": 4, "hands": 1e6, "seed": 5}
    tags = "-1,1,1,2,2,2,1,0,0,-2"
    asked = server.http("/count", game | {"counts": f"{tags};KO, ko"}).json
    assert asked["counts"] == lab.count([tags, "ko"], **game)["counts"]


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ({"counts": "/etc/hostname"}, "counts"),
        ({"counts": ";"}, "counts"),
        ({"counts": "hi-lo;1,1,1"}, "counts"),
        ({"output": "best.toml"}, "output"),
        ({"hands": 1e9}, "hands"),
        ({"decks": 0}, "decks"),
    ],
)
def test_what_a_visitor_may_not_ask_is_refused(server, query, field):
    answer = server.http("/count", query)
    assert (answer.status, answer.json["field"]) == (422, field)
