"""An offer or a move that is added to the card is played or refused, and is never skipped."""

from dataclasses import replace
from enum import StrEnum

import pytest

from tests.support.talk import fixed_chart, table_settings
from upcard.env import BlackjackEnv
from upcard.game.seat import Seat
from upcard.game.table import Table
from upcard.game.turn import turn_for
from upcard.sim.arrays import game
from upcard.sim.flat import FlatRun
from upcard.sim.lab.options import LabOptions
from upcard.sim.lab.run import Lab
from upcard_clients import Bot
from upcard_protocol import SettingError
from upcard_protocol.caches import budget
from upcard_protocol.money import CHIP
from upcard_protocol.rules.moves import HIT, WORDING, Move
from upcard_protocol.rules.offers import INSURANCE, OFFERS
from upcard_protocol.rules.rule_card import RuleCard
from upcard_protocol.rules.states import MoveRule
from upcard_protocol.wire.commands import WORDS
from upcard_protocol.wire.refusals import Code, Refusal

RAISE = StrEnum("NewMove", ["RAISE"]).RAISE
TIP = replace(INSURANCE, word="tip", deed="tip")
CHART = fixed_chart(lambda total: abs(total) < 17)


@pytest.fixture
def add_to_card(monkeypatch, no_kept_charts):
    usual_moves, usual_offers = RuleCard.moves.func, RuleCard.offers_against

    def moves(card):
        raising = MoveRule(card.against_doubling, card.doubled, stakes=True)  # It takes no card.
        return usual_moves(card) | {RAISE: raising}

    def add(new):
        budget.empty()
        if new is RAISE:
            monkeypatch.setattr(RuleCard, "moves", property(moves))
        else:
            monkeypatch.setattr(RuleCard, "offers_against", lambda *on: [*usual_offers(*on), TIP])

    yield add
    budget.empty()


def seated(**values):
    settings = table_settings(cards="5S 6D 6H TC TS", **values)
    table = Table(settings, lambda line: None)
    seat = table.sit(Seat(1, settings, lambda line: None))
    table.open_round()
    table.answer(seat, 10)
    return table, seat


def have_automata():
    settings = table_settings()
    runs = FlatRun(settings, CHART), Lab(settings, LabOptions(), CHART, CHART, None)
    return [bool(len(run.automaton.after)) for run in runs]


def test_the_dealer_plays_a_new_move_by_the_card_alone(add_to_card):
    add_to_card(RAISE)
    table, seat = seated()
    table.answer(seat, RAISE)
    assert (seat.played[0].total, seat.bankroll) == (11, 20 * CHIP)


def test_a_new_move_that_stakes_needs_the_chips(add_to_card):
    add_to_card(RAISE)
    _, seat = seated(bankroll=15, credit=0)
    assert HIT in seat.turn.answers and RAISE not in seat.turn.answers


def test_a_move_that_the_game_lacks_is_refused(monkeypatch):
    table, seat = seated()
    monkeypatch.setattr("upcard.game.table.Move", type(RAISE))
    with pytest.raises(Refusal, match="this game has no raise") as refusal:
        table.answer(seat, RAISE)
    assert refusal.value.code is Code.WRONG_ANSWER


def test_a_new_move_leaves_an_environments_actions_their_numbers(add_to_card):
    usual = BlackjackEnv().actions
    add_to_card(RAISE)
    env = BlackjackEnv(cards="5S 6D 6H TC TS")
    assert env.actions == [*usual, RAISE]
    assert not env.reset(seed=1)[1]["action_mask"][-1]
    assert env.step(usual.index(1))[4]["action_mask"][-1]
    assert env.step(len(usual))[1] == 2


def test_a_new_offer_leaves_an_environments_phases_their_numbers(add_to_card):
    usual = BlackjackEnv().observation_space["phase"].n
    add_to_card(TIP)
    assert (usual, BlackjackEnv().observation_space["phase"].n) == (5, 6)


def test_the_dealer_refuses_an_offer_that_he_cannot_carry_out(add_to_card):
    add_to_card(TIP)
    with pytest.raises(SettingError, match=r"the dealer does not handle `tip\?`"):
        seated()


@pytest.mark.parametrize("new", [TIP, RAISE], ids=str)
def test_the_simulator_refuses_either_by_name(add_to_card, new):
    add_to_card(new)
    settings = table_settings()
    for run in (
        lambda: FlatRun(settings, CHART),
        lambda: Lab(settings, LabOptions(), CHART, CHART, None),
    ):
        with pytest.raises(SettingError) as error:
            run()
        assert f"the simulator does not handle `{new}`" in str(error.value)


@pytest.mark.parametrize("new", [TIP, RAISE], ids=str)
def test_once_the_round_handles_either_no_automaton_takes_it(add_to_card, monkeypatch, new):
    assert all(have_automata())
    add_to_card(new)
    monkeypatch.setattr(game, "ROUND_HANDLES", {*game.ROUND_HANDLES, new})
    assert not any(have_automata())


@pytest.mark.parametrize("offer", OFFERS.values(), ids=str)
def test_each_offer_has_a_prompt_that_a_plain_bot_answers_by_default(offer):
    assert turn_for(offer).lines == (f"{offer.word}?\n",)
    assert getattr(Bot(), offer.deed, lambda view: False)(None) == offer.taken_by_default


@pytest.mark.parametrize("move", Move)
def test_each_move_has_a_key_of_its_own_among_its_letters(move):
    key = WORDING[move].key
    assert key in move and WORDS[key] is move
