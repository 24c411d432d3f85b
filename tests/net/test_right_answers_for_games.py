"""The right answers for the games, over real sockets."""

import pytest

from tests.support.data import rows
from tests.support.talk import arranged, starting
from upcard_protocol import Chart, Move


def game_of(case):
    return case.get("query", case.get("settings"))["game"]


@pytest.mark.parametrize("case", rows("games.jsonl") + rows("more-games.jsonl"), ids=game_of)
def test_a_reference_value(server, case):
    answer = server.http(case["path"], case["query"]).json
    found = {key: answer[key] for key in answer if key in (*Move, "ev")}
    if game_of(case) == "spanish-21" and "split" not in case["expect"]:
        found.pop("split", None)  # The reference leaves out a split that could draw to a bonus.
    assert found == pytest.approx(case["expect"], abs=case.get("within", 1e-12))


@pytest.mark.parametrize("case", rows("game-rounds.jsonl"), ids=game_of)
def test_a_reference_round(server, case):
    settings = " ".join(f"{name}={value}" for name, value in case["settings"].items())
    lines = server.over_tcp("\n".join([f"set {settings}", *case["send"]])).splitlines()
    assert starting("error", lines) == []
    (result,) = starting("round_result", lines)
    assert float(result.split()[2]) == case["bankroll"]


@pytest.mark.parametrize("form", ["txt", "csv"])
@pytest.mark.long
def test_free_bets_chart_plays_free_hands_their_own_way(server, form):
    game = {"game": "free-bet", "decks": 0}
    answer = server.http("/strategy", game).json
    text = server.http("/strategy", game | {"format": form}).text
    chart = Chart.parse(text)
    assert (chart.cell("h17", 9), chart.cell("h17f", 9)) == ("s", "h")
    assert server.http("/round-ev", body=game | {"chart": text}).json["ev"] == answer["ev"]
    # From an infinite shoe, only the total and the stakes can matter, so the chart is best play.
    assert answer["ev"] == pytest.approx(server.http("/round-ev", game).json["ev"], abs=1e-12)


def test_what_is_free_needs_no_money_and_help_says_so():
    talk = arranged("4S,6D,4H,TC,6S,9H,TS", game="free-bet", bankroll=10, credit=0)
    assert "help   A split is free on a pair of A, 2, 3, 4, 5, 6, 7, 8, 9." in talk.say("help")
    assert starting("options", talk.say("10")) == ["options hit stand split"]
    assert "split=" in talk.say("ev")[0]
    split = talk.say("split")
    assert {"player_free_stake 2 10", "player_hand 2 4 0", "options hit stand double"} <= set(split)
    assert talk.say("ev")[0].endswith("best=double")
    doubled = talk.say("double")
    assert {"player_free_stake 1 10", "player_hand 1 19 10", "options hit stand"} <= set(doubled)
