"""What the compiled round and its automaton are known to handle.

A run takes the automaton only if all that it needs is listed for it. Otherwise it is left to the
round, and what the round does not list is refused. So both lists are written out, and neither grows
when a move, an offer or a feature is added.
"""

from upcard_protocol.rules.moves import DOUBLE, HIT, SPLIT, STAND, SURRENDER, ZAP
from upcard_protocol.rules.needs import Feature
from upcard_protocol.rules.offers import EARLY_SURRENDER, INSURANCE, SWITCH

_ONE_HAND = {
    *(HIT, STAND, DOUBLE, SPLIT, SURRENDER, ZAP),
    *(INSURANCE, EARLY_SURRENDER),
    *(Feature.NO_HOLE_CARD, Feature.HOLE_CARD_TOLD, Feature.NO_UPCARD),
}

ROUND_HANDLES = {*_ONE_HAND, Feature.TWO_HANDS, SWITCH}
AUTOMATON_HANDLES = {*_ONE_HAND}
