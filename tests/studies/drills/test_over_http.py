import pytest


def test_a_mistake_loses_what_round_ev_says(server):
    cards = server.http("/flash-cards", {"decks": 6}).json["cards"]
    mistaken = {"h13 2 stand": "hit", "h15 T hit": "stand", "p8 9 split": "stand"}
    chart = "h13 h s s s s h h h h h\nh15 s s s s s h h h s h\np8 y y y y y y y s y y"
    best = server.http("/strategy", {"decks": 6}).json["ev"]
    hers = server.http("/round-ev", {"decks": 6, "chart": chart}).json["ev"]
    lost = sum(card["losses"][mistaken[card["id"]]] for card in cards if card["id"] in mistaken)
    assert lost == pytest.approx(best - hers, rel=2e-3)
