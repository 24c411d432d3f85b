import select
import socket

import pytest

from tests.support.server import Server, frames_to_end
from tests.support.talk import Talk, starting
from upcard.exact import hand_ev, round_ev, split_ev
from upcard_protocol import Rules
from upcard_protocol import messages as m

ONE_DECK = [4] * 9 + [16]


def advice(talk):
    return m.decode(talk.say("ev")[0]).values


def nine_places(values):
    return pytest.approx(values, abs=5e-10)


def one_deck_without(*values):
    return [count - values.count(value) for value, count in enumerate(ONE_DECK, 1)]


def test_the_line_and_then_the_prompt():
    talk = Talk(cards="TS KD 6H 5C", verbose=False)
    assert talk.say("ev 1 ev") == [
        "ev round=-0.006153891",
        "bet?",
        "play? 16 10",
        "ev stand=-0.540954439 hit=-0.534675562 double=-1.069351125 best=hit",
        "play? 16 10",
    ]


@pytest.mark.parametrize("hole", ["2C", "9C"])
@pytest.mark.parametrize("burnt", [0, 10])
def test_advice_uses_what_was_seen_and_nothing_else(hole, burnt):
    cards = f"TS 9D 9H TC 5S KD 6H {hole} 5C"
    talk = Talk(decks=1, cards=cards, new_hand_reset_cards=False, burnt_cards=burnt)
    talk.say("1 stand")
    rules, shoe = Rules(), one_deck_without(10, 9, 9, 10)
    assert advice(talk) == nine_places({"round": round_ev(rules, shoe).ev})
    talk.say("1")
    assert advice(talk) == nine_places(hand_ev([5, 6], 10, rules, shoe).moves)
    talk.say("hit")
    assert advice(talk) == nine_places(hand_ev([5, 6, 5], 10, rules, shoe).moves)


def test_advice_after_a_split_keeps_to_the_rules_and_the_splits_left():
    talk = Talk(decks=1, rules="ndas ls", cards="8S 6D 8H TC 8D 3C")
    talk.say("1 split")
    shoe = one_deck_without(8)
    expected = hand_ev([8, 8], 6, Rules(), shoe).moves
    resplit = split_ev(8, 6, Rules(das=False, max_splits=2), shoe).ev
    assert advice(talk) == nine_places(
        {"stand": expected["stand"], "hit": expected["hit"], "split": resplit}
    )
    talk.say("split")
    assert list(advice(talk)) == ["stand", "hit"]


def test_split_aces_are_advised_only_on_what_they_may_do():
    talk = Talk(rules="rsa", cards="AS 6D AH TC AD")
    talk.say("1 split")
    assert list(advice(talk)) == ["stand", "split"]


def test_a_move_that_she_cannot_afford_is_left_out():
    talk = Talk(cards="5S 6D 5H TC", credit=1)
    talk.say("1")
    assert list(advice(talk)) == ["stand", "hit"]


def test_surrender_and_insurance_are_valued_from_before_the_peek():
    talk, natural = Talk(decks=1, rules="es", cards="TS AD 9H 5C"), 15 / 49
    standing = (1 - natural) * hand_ev([10, 9], 1, Rules(decks=1)).moves["stand"] - natural
    talk.say("1")
    assert advice(talk) == nine_places({"yes": -0.5, "no": standing})
    talk.say("no")
    assert advice(talk) == nine_places(
        {"yes": standing + natural - (1 - natural) / 2, "no": standing}
    )


@pytest.mark.parametrize(
    ("values", "insures"),
    [
        ({}, True),
        ({"no_insurance": True}, False),
        ({"credit": 1}, False),
        ({"always_insure": True}, True),
    ],
)
def test_declining_surrender_counts_only_the_insurance_that_she_will_get(values, insures):
    low = [rank + suit for rank in "23456" for suit in "CDHS"]
    talk, natural = (
        Talk(decks=1, rules="es", cards="TS AD 9H 8C", removed_cards=low, **values),
        15 / 29,
    )
    talk.say("1")
    standing = hand_ev([10, 9], 1, Rules(), [4, 0, 0, 0, 0, 0, 4, 4, 4, 16]).moves["stand"]
    expected = (1 - natural) * max(standing, -0.5) - natural + insures * (3 * natural - 1) / 2
    assert advice(talk)["no"] == nine_places(expected)


def test_a_split_that_takes_her_last_stake_cannot_be_doubled_or_split_again():
    talk = Talk(cards="4S 6D 4H 8C", credit=2)
    talk.say("1")
    assert advice(talk)["split"] == nine_places(split_ev(4, 6, Rules(das=False, max_splits=1)).ev)


@pytest.mark.long
def test_a_slow_query_does_not_hold_up_advice(server):
    slow = "/removal?decks=999&max_splits=12&strategy=cdp"
    with socket.create_connection(("127.0.0.1", server.http_port)) as asker:
        asker.sendall(f"GET {slow} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        server.http("/healthz")  # By now the query is under way.
        assert "ev stand=" in server.over_tcp("set cards=TS,6D,2H,7C decks=3\n1 ev")
        assert select.select([asker], [], [], 0)[0] == []
        assert asker.recv(100).startswith(b"HTTP/1.1 200")


def test_insuring_a_natural_is_even_money():
    talk = Talk(decks=0, cards="AS AD KH 5C")
    talk.say("1")
    assert advice(talk) == nine_places({"yes": 1, "no": 1.5 * 9 / 13})


def test_an_infinite_shoe_without_some_cards_is_advised_as_such():
    tens_only = [card for card in range(1, 53) if (card - 1) % 13 < 9]
    assert advice(Talk(decks=0, removed_cards=tens_only)) == {"round": 0}


@pytest.mark.parametrize(
    ("values", "code"),
    [
        ({"advice": False}, "advice_off"),
        ({"decks": 1, "removed_cards": list(range(1, 48))}, "no_exact_value"),
    ],
)
def test_no_advice_is_an_error_that_does_not_end_the_session(values, code):
    lines = Talk(**values, verbose=False).say("ev " * 12)
    assert [line.split()[1] for line in starting("error", lines)] == [code] * 12
    assert lines[-1] == "bet?"


def test_answers_keep_their_order_on_both_transports(server):
    commands = ["set seed=4 decks=2 no_insurance", *["ev b 1 ev c ev stand"] * 5, "quit"]
    expected = Talk().opening + Talk().say("\n".join(commands))
    assert server.over_tcp("\n".join(commands)).splitlines() == expected
    assert server.over_websocket(*commands).splitlines() == expected


def frames_until_bet(client):
    """A slice of work may end anywhere, and its frame with it."""
    text = ""
    while not text.endswith("bet?\n"):
        text += client.recv()
    return text


@pytest.mark.long
def test_a_player_who_waits_for_advice_holds_up_nobody(tmp_path):
    """The kernels are still compiling, so the first question waits and the second finds no room."""
    cold = {"NUMBA_CACHE_DIR": str(tmp_path)}
    with Server("--analysis-queue=0", env=cold) as server, server.websocket() as waiting:
        frames_until_bet(waiting)
        waiting.send("b ev b")
        assert frames_until_bet(waiting) == "bankroll 0\nbet?\n"
        lines = server.over_tcp("ev set cards=TS,6D,9H\n1 stand").splitlines()
        assert starting("error", lines)[0].startswith("error analyser_busy")
        assert starting("round_result", lines)
        server.process.terminate()
        assert frames_to_end(waiting) == ["error shutting_down the server is stopping\nbye\n"]
