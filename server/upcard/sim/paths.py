"""What the compiled round and each of its fast paths is known to handle.

A run takes a fast path only if all that it needs is listed for that path. Otherwise it is left to
the round, and what the round does not list is refused. So every list is written out, and none grows
when a move, an offer or a feature is added.
"""

from enum import Enum, auto

from upcard_protocol.rules.moves import DOUBLE, HIT, SPLIT, STAND, SURRENDER, ZAP
from upcard_protocol.rules.needs import Feature
from upcard_protocol.rules.offers import EARLY_SURRENDER, INSURANCE, SWITCH


class Extra(Enum):
    """What the lab may be asked for, besides one spot's rounds from a shoe that runs down."""

    OTHER_PLAYERS = auto()
    SEVERAL_SPOTS = auto()
    FRESH_SHOES = auto()
    BACK_COUNTING = auto()
    ACE_COUNT = auto()
    SIDE_BET = auto()
    BET_ON_DRAWS = auto()  # A side bet looks at cards that the dealer takes after play.
    LUCK = auto()
    MISCOUNTS = auto()
    MISPLAYS = auto()
    COVER = auto()


_PLAIN = {HIT, STAND, DOUBLE, SPLIT, SURRENDER, ZAP, INSURANCE}
_DEALERS_CARDS = {Feature.NO_HOLE_CARD, Feature.HOLE_CARD_TOLD, Feature.NO_UPCARD}
_ONE_HAND = {*_PLAIN, EARLY_SURRENDER, *_DEALERS_CARDS}
_TWO_HANDS = {Feature.TWO_HANDS, SWITCH}

ROUND_HANDLES = {*_ONE_HAND, *_TWO_HANDS}
AUTOMATON_HANDLES = {*_ONE_HAND}
SHORTCUTS_HANDLE = {
    *_ONE_HAND,
    *_TWO_HANDS,
    Extra.OTHER_PLAYERS,
    Extra.SEVERAL_SPOTS,
    Extra.FRESH_SHOES,
    Extra.BACK_COUNTING,
    Extra.ACE_COUNT,
    Extra.SIDE_BET,
    Extra.MISCOUNTS,
    Extra.COVER,
}
# `lab_straight.py` has a loop for each of these.
STRAIGHT_LOOPS_HANDLE = ({*_PLAIN, Extra.OTHER_PLAYERS}, {*_PLAIN, Extra.LUCK})
