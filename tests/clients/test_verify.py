import random
import re

import pytest

from tests.support.room import CardRoom, cards_in
from tests.support.server import upcard
from upcard_clients.verify import Unfair, verify
from upcard_protocol.cards import DECK

SHOES = [
    "decks = 1\npenetration = 1\nburnt_cards = 3\nremoved_cards = 'AS 5H'",
    "decks = 1\npenetration_sigma = 0.1\nrules = 'enhc'",
    "decks = 0",
    "decks = 2\nshuffle = true",
]


async def sitting(folder, shoe=SHOES[1], rounds=15):
    ann = await CardRoom(folder, f"[tables.arena]\nseed = 1\n{shoe}").member("ann", "arena")
    await ann.say("entropy first entropy banana")
    await ann.play(rounds, random.Random(3))
    await ann.say("pass quit")
    return ann.lines


@pytest.mark.parametrize("shoe", SHOES)
async def test_any_one_changed_or_dropped_card_is_caught(tmp_path, shoe):
    lines = await sitting(tmp_path, shoe)
    verdict = verify("\n".join(lines))
    assert (verdict.cards, verdict.shoes_with_your_entropy) == (len(cards_in(lines)), 1)
    for at, line in enumerate(lines):
        for card in cards_in([line]):
            other_suit = DECK[DECK.index(card) - 13]
            with pytest.raises(Unfair, match=r"line \d+: "):
                verify("\n".join([*lines[:at], line.replace(card, other_suit), *lines[at + 1 :]]))
    first = next(at for at, line in enumerate(lines) if line.startswith("card_player"))
    with pytest.raises(Unfair):
        verify("\n".join(lines[:first] + lines[first + 1 :]))


@pytest.mark.parametrize(
    ("honest", "crooked", "cause"),
    [
        (r"entropy=banana", "entropy=apple", "banana, was left out"),
        (r"fair_entropy", "> entropy cherry\nfair_entropy", "not the entropy sent"),
        (r"fair_commit \w", "fair_commit x", "seed committed"),
        (r"fair_reveal \w", "fair_reveal x", "no seed revealed fits"),
        (r"fair_reveal \w+\n", "", "no seed revealed fits"),
        (r"fair_deal .*\n", "", "dropped the seed"),
        (r"cut=\d+", "cut=0", "before the cut card"),
        (r"cut=\d+", "cut=40", "did not shuffle"),
        (r"decks=1", "decks=2", "not a full shoe"),
        (r"gone=none", "gone=1" + ",0" * 51, "not a full shoe"),
        (r"removed=none", "removed=1,2", "describes no shoe"),
        (r"card_dealer_up \w+", "card_dealer_up 1X", "not a well-formed"),
    ],
)
async def test_a_crooked_dealer_is_caught(tmp_path, honest, crooked, cause):
    transcript = "\n".join(await sitting(tmp_path))
    with pytest.raises(Unfair, match=cause):
        verify(re.sub(honest, crooked, transcript, count=1))


async def two_visits(folder):
    """The lines of each, at a private shoe that is far from its cut card. She quits both."""
    room = CardRoom(folder, "[tables.arena]\nseed = 1")
    first = await room.member("ann", "arena")
    await first.play(3, random.Random(3))
    await first.say("quit")
    second = await room.return_of(first, "arena")
    await second.play(3, random.Random(3))
    await second.say("quit")
    return [each.lines[each.lines.index("joined arena 1") :] for each in (first, second)]


@pytest.mark.parametrize("lost", [(), ("bye",), ("bye", "fair_reveal")])
async def test_a_private_shoe_may_carry_on_under_a_new_seed(tmp_path, lost):
    first, second = await two_visits(tmp_path)
    lines = [line for line in first if not line.startswith(lost)] + second
    assert verify("\n".join(lines)).cards == len(cards_in(lines))


@pytest.mark.parametrize("unsaid", [("shuffling",), ("shuffling", "fair_commit")])
async def test_a_shoe_that_is_dropped_early_in_silence_is_unfair(tmp_path, unsaid):
    lines = await sitting(tmp_path)
    transcript = "\n".join(line for line in lines if not line.startswith(unsaid))
    with pytest.raises(Unfair, match="before the cut card"):
        verify(re.sub(r"cut=\d+", "cut=0", transcript, count=1))


async def test_a_shoe_may_not_change_its_seed_during_a_visit(tmp_path):
    first, second = await two_visits(tmp_path)
    lines = [
        line for line in first + second if not line.startswith(("joined", "bye", "fair_commit"))
    ]
    with pytest.raises(Unfair, match="before the cut card"):
        verify("\n".join(lines))


async def test_entropy_changes_the_cards(tmp_path):
    deals = []
    for name, words in ("a", ""), ("b", ""), ("c", "entropy x"):
        player = await CardRoom(tmp_path, "[tables.arena]\nseed = 1").member(name, "arena")
        deals.append(cards_in(await player.say(f"{words} 1")))
    assert deals[0] == deals[1] != deals[2]


async def test_the_command_takes_a_transcript_as_people_save_it(tmp_path):
    lines = await sitting(tmp_path)
    typed = "\r\n".join(f"{line}  \r\nrules" if "?" in line else line for line in lines)
    (file := tmp_path / "seen.txt").write_bytes(typed.encode("utf-8-sig"))
    assert f"Fair. Cards checked: {len(cards_in(lines))}." in upcard("verify", file).stdout
    unrevealed = "\n".join(lines).partition("fair_reveal")[0]
    for text, cause in (unrevealed, "still in use"), ("card_player AS", "no card from"):
        done = upcard("verify", input=text)
        assert done.returncode == 1 and cause in done.stderr
