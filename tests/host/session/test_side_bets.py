"""Side bets at the dealer: at a practice table, at hosted ones, and with bots."""

import random

import pytest

from tests.support.room import CardRoom, codes
from tests.support.talk import Talk, arranged, random_chart, random_rules, starting, table_settings
from tests.support.twins import naive_side_bets as naive
from upcard.cli.room_file import read_room
from upcard.queries.side_question import SideQuestion, answer_side
from upcard.studies.dealer.in_process import LocalDealer, play_bot
from upcard_clients import Bot, BotError, Sitting, play
from upcard_clients.bots.built_in import ChartBot
from upcard_clients.sitting import TAKERS
from upcard_protocol import SettingError
from upcard_protocol import messages as m

ALL = ",".join(naive.PAYS)


def side_lines(lines):
    return [line for line in lines if line.startswith(("side_", "round_result"))]


def test_a_round_with_all_three():
    talk = arranged("KH QH KH 9C", side_bets=ALL)
    offer = "side_offer perfect-pairs suited-pair:25 coloured-pair:12 any-pair:6"
    assert offer in talk.opening
    assert talk.say("side perfect-pairs 2") == ["side_stake perfect-pairs 2", "bet?"]
    assert talk.say("SIDE 21+3 1 side Lucky_Ladies 3 bankroll")[-2:] == ["bankroll -6", "bet?"]
    assert side_lines(talk.say("10 stand")) == [
        "side_wins perfect-pairs suited-pair",
        "side_payout perfect-pairs 50",
        "side_wins 21-plus-3 flush",
        "side_payout 21-plus-3 9",
        "side_wins lucky-ladies matched-20",
        "side_payout lucky-ladies 57",
        "round_result 126 126",
    ]
    assert starting("side_payout", talk.say("10")) == []


def test_a_table_without_side_bets_says_nothing_of_them_and_refuses_one():
    talk = Talk()
    assert "side" not in " ".join(talk.opening + talk.say("help"))
    assert talk.say("side lucky-ladies 1") == [
        "command_invalid",
        "error no_such_side_bet this table offers no side bets",
        "bet?",
    ]


def test_set_offers_them_and_help_lists_them():
    talk = Talk()
    said = talk.say("set side_bets=21-plus-3 perfect-pairs pays_21_plus_3=trips:30 flush:none")
    assert starting("rules", said) == ["rules ahc h17 das doa 3rsp 6decks"]
    offers = starting("side_offer", said)
    assert offers[0] == "side_offer 21-plus-3 suited-trips:9 straight-flush:9 trips:30 straight:9"
    assert starting("side_offer", talk.say("set decks=1")) == offers
    taught = " ".join(talk.say("help"))
    assert "side NAME AMOUNT" in taught and "30:1" in taught and "lucky" not in taught
    assert starting("side_offer", talk.say("set side_bets=none")) == []


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ("side lucky-ladies 5", "no_such_side_bet"),
        ("side insurance 5", "no_such_side_bet"),
        ("side", "wrong_answer"),
        ("side perfect-pairs", "wrong_answer"),
        ("side perfect-pairs 2.5", "wrong_answer"),
        ("side perfect-pairs 1", "bet_too_low"),
        ("side perfect-pairs -5", "bet_too_low"),
        ("side perfect-pairs 51", "bet_too_high"),
        ("side perfect-pairs 19", "cannot_afford"),
    ],
)
def test_a_refusal_changes_nothing(command, code):
    talk = Talk(side_bets="perfect-pairs", min_bet=2, max_bet=50, bankroll=20, credit=0)
    said = talk.say(command)
    assert (codes(said), said[-1]) == ([code], "bet?")
    assert talk.say("bankroll")[0] == "bankroll 20"


def test_a_side_stake_counts_against_credit_and_a_second_replaces_it():
    talk = arranged("9H 5D 8C TC TS", side_bets=ALL, bankroll=20, credit=0)
    talk.say("side perfect-pairs 19 side perfect-pairs 15 side 21-plus-3 4 side 21-plus-3 0")
    assert codes(talk.say("6")) == ["cannot_afford"]
    assert "side_payout perfect-pairs -15" in talk.say("5")
    assert codes(talk.say("side perfect-pairs 1")) == ["wrong_answer"]
    assert side_lines(talk.say("stand")) == ["round_result -10 10"]


def test_a_round_takes_only_so_many_side_commands():
    talk = Talk(side_bets=ALL)
    assert codes(talk.say("side 21-plus-3 1 " * 21)) == ["wrong_answer"]


def test_a_quiet_table_only_prompts_again():
    talk = arranged("KH 9D KH TC", side_bets=ALL, verbose=False)
    assert talk.say("side perfect-pairs 1") == ["bet?"]
    assert "bankroll 26" in talk.say("1 stand bankroll")


def test_flat_bets_leave_no_time_for_one():
    with pytest.raises(SettingError, match="flat_bet: it never asks for a bet"):
        table_settings(side_bets=ALL, flat_bet=True)


def test_a_pass_gives_the_stake_back():
    talk = Talk(side_bets=ALL)
    talk.say("side lucky-ladies 7")
    assert side_lines(talk.say("pass")) == ["side_stake lucky-ladies 0", "round_result 0 0"]


@pytest.mark.parametrize(
    ("rules", "cards", "moves", "won"),
    [
        ("ahc", "QH AS QH KD", "no", 1000),
        ("ahc", "QH AS QH 9D", "no stand", 125),
        ("ahc es", "QH KS QH AD", "yes", 1000),
        ("enhc", "QH KS QH AD", "stand", 1000),
        ("enhc", "QH KS QH 5C AD", "hit", 1000),
        ("enhc", "QH KS QH 5C 2D", "hit", 125),
        ("enhc es", "QH AS QH KD", "no surrender", 1000),
        ("enhc", "QH AS QH 5C KC 5D KD JD", "no split hit hit", 1000),
    ],
)
def test_two_queens_of_hearts_wait_for_his_second_card(rules, cards, moves, won):
    talk = arranged(cards, rules=rules, side_bets=ALL)
    assert starting("side_payout", talk.say("side lucky-ladies 1 1")) == []
    said = talk.say(moves)
    assert starting("side_payout", said) == [f"side_payout lucky-ladies {won}"]
    dealers = starting("card_dealer", said) + starting("card_dealer_hole", said)
    assert [line.split()[1] for line in dealers] == cards.split()[-1:]


def test_he_draws_no_card_that_no_side_bet_needs():
    talk = arranged("QD KS QD 5C AD", rules="enhc", side_bets=ALL)
    assert starting("card_dealer", talk.say("side lucky-ladies 1 1 hit")) == []


def test_pay_tables_in_a_servers_file(tmp_path):
    config = tmp_path / "room.toml"
    text = "[tables.t]\nside_bets = ['21-plus-3']\n[tables.t.pays_21_plus_3]\nflush = 2.5\n"
    config.write_text("pays_lucky_ladies = { any-20 = 3 }\n" + text)
    _, (practice, table) = read_room(config, {})
    assert practice.settings.side_betting.pays.applied_to("lucky-ladies").pays["any-20"] == 3
    assert table.lines[-1].endswith("straight:9 flush:2.5\n")
    config.write_text(text.replace("flush", "flash"))
    with pytest.raises(SettingError, match=r"room.toml:4: pays_21_plus_3: .*nearest is flush"):
        read_room(config, {})


def hosted(more):
    return f"[tables.t]\nside_bets = '{ALL}'\n{more}"


async def test_each_seat_has_its_own_stake_and_it_is_stored(tmp_path):
    room = CardRoom(tmp_path, hosted("seats = 3\ncards = '9S TH 7D 9C 9H TC'"))
    ann = await room.member("ann", "t")
    bob = await room.enter("t")
    assert len(starting("side_offer", bob.lines)) == 3
    await ann.say("side perfect-pairs 2 1")
    await bob.say("side perfect-pairs 3 1")
    await ann.say("stand")
    await bob.say("stand")
    assert side_lines(ann.lines)[-2:] == ["side_payout perfect-pairs 24", "round_result 25 25"]
    assert side_lines(bob.lines)[-2:] == ["side_payout perfect-pairs -3", "round_result -2 -2"]
    assert "seat_result 1 25" in bob.lines
    (stored,) = room.stored("ann")
    assert (stored.bet, stored.net) == (1000, 25_000)
    assert stored.decisions == "side:perfect-pairs:2 stand"


@pytest.mark.parametrize("kind", ["seats = 2", "ranked = true"])
async def test_side_moves_no_deadline_and_a_timeout_gives_the_stake_back(tmp_path, kind):
    room = CardRoom(tmp_path, hosted(kind))
    ann = await room.member("ann", "t")
    await room.wait(15)
    assert await ann.say("side 21-plus-3 5") == ["side_stake 21-plus-3 5", "deadline 5", "bet?"]
    await room.wait(5)
    assert {"side_stake 21-plus-3 0", "timed_out pass"} <= set(ann.news())
    assert (await ann.say("bankroll"))[0] == "bankroll 0"


@pytest.mark.parametrize("kind", ["seats = 2", "ranked = true"])
async def test_leaving_before_the_bet_costs_nothing(tmp_path, kind):
    room = CardRoom(tmp_path, hosted(kind))
    ann = await room.member("ann", "t")
    await ann.say("side 21-plus-3 5")
    await ann.vanish()
    again = await room.return_of(ann, "t")
    assert (await again.say("bankroll"))[0] == "bankroll 0"
    assert starting("side_payout", await again.say("1")) == []


@pytest.mark.parametrize("bet", naive.PAYS)
async def test_a_luck_free_standing_has_the_side_bets_exact_mean_for_each_round(tmp_path, bet):
    async def adjusted(folder, side):
        folder.mkdir()
        room = CardRoom(folder, hosted("ranked = true\ndecks = 2\nseed = 4"))
        ann = await room.member("ann", "t")
        for _ in range(5):
            await ann.say(f"{side} 2")
            while ann.prompt != "bet?":
                await ann.say("stand" if ann.prompt.startswith("play") else "no")
        return room.stored("ann")

    plain = await adjusted(tmp_path / "plain", "")
    staked = await adjusted(tmp_path / "staked", f"side {bet} 3")
    gone = []
    for without, played in zip(plain, staked, strict=True):
        ev = answer_side(SideQuestion(bet=bet, decks=2, removed_cards=gone)).ev
        assert played.adjusted - without.adjusted == pytest.approx(3000 * ev)
        gone += f"{played.hands} {played.dealer}".split()


class StakesAll(ChartBot):
    def side_bets(self, view):
        return {name: chips for chips, name in enumerate(view.side_bets, 1)}


class CheckedSitting(Sitting):
    """It holds each side payout to the twin's."""

    def __init__(self):
        super().__init__()
        self.dealt = []
        self.paid = {}
        self.side_net = 0
        self.takers = dict.fromkeys(TAKERS, CheckedSitting.check)

    def check(self, message):
        if isinstance(message, m.PlayerCard):
            self.dealt.append(message.card)
        elif isinstance(message, m.SidePayout) and message.name != "insurance":
            self.paid[message.name] = message.net
        elif isinstance(message, m.RoundResult):
            cards = *self.dealt[:2], *[*self.dealer, "2C"][:2]
            assert self.paid == {
                bet: 1000 * chips * pays.get(naive.LINE_OF[bet](*cards), -1)
                for chips, (bet, pays) in enumerate(naive.PAYS.items(), 1)
            }
            self.side_net += sum(self.paid.values())
            self.dealt = []
            self.paid = {}
        TAKERS[type(message)](self, message)


@pytest.mark.parametrize("seed", range(6))
def test_random_play_is_paid_as_the_twin_says_and_the_tallies_agree(seed):
    rng = random.Random(seed)
    few = [card for card in naive.DECK if card[0] in "A239K" and card[1] in "HDS"] + ["QH"] * 8
    shoe = {"decks": 8, "removed_cards": naive.all_but(few, 8), "always_insure": seed % 2}
    values = random_rules(rng) | shoe | naive.pay_settings()
    dealer = LocalDealer(table_settings(**values, side_bets=ALL, hands=300, seed=seed))
    sitting = CheckedSitting()
    play_bot(StakesAll(random_chart(rng), None), dealer, sitting)
    assert sitting.tally == dealer.seat.tally
    report = sitting.report()
    assert (report["side_waged"], report["side_net"] * 1000) == (1800, sitting.side_net)


class Pairs(Bot):
    def __init__(self, stakes):
        self.stakes = stakes

    def side_bets(self, view):
        return self.stakes


async def test_a_bot_stakes_one_over_a_socket(server):
    settings = {"side_bets": "perfect-pairs", "cards": "KH 9D KH TC"}
    sitting = await play(Pairs({"perfect-pairs": 2}), server.tcp_url, hands=3, settings=settings)
    assert sitting.view().side_bets["perfect-pairs"]["suited-pair"] == 25
    assert (sitting.report()["side_net"], sitting.report()["bankroll"]) == (150, 153)


def test_a_bot_does_without_a_side_bet_that_it_cannot_afford():
    settings = table_settings(side_bets=ALL, cards="2H 9D 3H TC", bankroll=5, credit=0)
    sitting = Sitting()
    play_bot(Pairs({"perfect-pairs": 2}), LocalDealer(settings), sitting)
    assert (sitting.tally.hands, sitting.report()["side_net"], sitting.bankroll) == (3, -2, 0)


@pytest.mark.parametrize(
    ("stakes", "cause"), [({"perfect-pairs": 1}, "offers no side bets"), (5, "not a dict")]
)
def test_a_bots_wrong_stake_stops_it(stakes, cause):
    with pytest.raises(BotError, match=cause):
        play_bot(Pairs(stakes), LocalDealer(table_settings()), Sitting())
