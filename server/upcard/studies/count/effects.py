"""What a count should follow: how each card's leaving changes a bet."""

from typing import NamedTuple

from upcard import exact
from upcard.queries.side_question import SideQuestion, answer_side
from upcard.studies.count.tags import ByCard
from upcard_protocol.counting.counts import Count
from upcard_protocol.rules.cards import ACE, Card, value_name
from upcard_protocol.rules.rule_card import rule_card
from upcard_protocol.rules.rules import Rules
from upcard_protocol.settings.model import Given
from upcard_protocol.side_bets.bet import SideBet


class Effects(NamedTuple):
    edge: float
    by_card: ByCard
    by_value: ByCard  # The same, with each card's rank and suit unseen.


def of_the_main_bet(rules: Rules) -> Effects:
    removal = exact.removal(rules)
    by_card = {card: removal.effects[card.value] for card in rule_card(rules).deck}
    return Effects(removal.ev, by_card, by_card)


def of_a_side_bet(bet: SideBet, rules: Rules) -> Effects:
    found = answer_side(SideQuestion.read([Given("bet", bet.text)], rules))
    deck = rule_card(rules).deck
    return Effects(
        found.ev,
        {card: found.removal_by_card[card] for card in deck},
        {card: found.removal[value_name(card.value)] for card in deck},
    )


def on_insurance(rules: Rules) -> ByCard:
    """Up to a scale, which a correlation does not see."""
    card = rule_card(rules)
    return {each: -float(each.value in card.completes_natural(ACE)) for each in card.deck}


def tags_of(count: Count, rules: Rules, for_bets: bool) -> dict[Card, float]:
    """In points. To her bets, an ace side count is so much more off the ace's tag."""
    card = rule_card(rules)
    counted = count.under(rules)
    ace = counted.ace if for_bets else 0
    return {
        each: (counted.tag(each) + counted.drift - ace * (each.value == ACE)) / counted.point
        for each in card.deck
    }
