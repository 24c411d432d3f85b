"""The value of a whole round, from before the deal, and what each card adds to it."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import fsum

import numpy as np

from upcard.exact.deals import Deals
from upcard.exact.matchup import Matchup
from upcard.exact.shoe import Composition, Floats, Unanswerable
from upcard.rule_tables import RuleTables, rule_tables
from upcard_protocol.cards import VALUES
from upcard_protocol.chart import Chart
from upcard_protocol.rule_card import RuleCard
from upcard_protocol.rules import Rules


@dataclass(frozen=True)
class RoundValue:
    ev: float  # without insurance
    by_upcard: dict[int, float]  # given that upcard, for each that the shoe holds
    insurance: float | None  # what insuring adds, given an ace up; None if it is never offered


@dataclass(frozen=True)
class Removal:
    ev: float
    effects: dict[int, float]  # the change in `ev` as one card leaves, for each that the shoe holds


def deals_by_upcard(tables: RuleTables, shoe: Composition) -> Iterator[tuple[int, Deals]]:
    shoe.require_enough()
    return ((up, Deals(Matchup(tables, shoe, up))) for up in VALUES if shoe.count(up))


def insurance_value(card: RuleCard, natural_odds: float) -> float:
    lost = float(card.insurance_net(False))
    return lost + natural_odds * (float(card.insurance_net(True)) - lost)


def value_round(rules: Rules, shoe: Composition, strategy: str | Chart) -> RoundValue:
    if isinstance(strategy, Chart) and strategy.missing:
        raise Unanswerable("chart", f"it lacks the rows {' '.join(strategy.missing)}")
    tables = rule_tables(rules, strategy.most_cards if isinstance(strategy, Chart) else 0)
    by_upcard = {}
    insurance = None
    for upcard, deals in deals_by_upcard(tables, shoe):
        if isinstance(strategy, Chart):
            values = deals.played_by(strategy)
        else:
            values = deals.played_best(strategy)
        by_upcard[upcard] = float(deals.odds @ values)
        if tables.card.offers_insurance(upcard):
            insurance = insurance_value(tables.card, deals.matchup.natural_odds(()))
    ev = fsum(shoe.count(upcard) * value for upcard, value in by_upcard.items()) / shoe.size
    return RoundValue(ev, by_upcard, insurance)


def value_exposed_round(rules: Rules, shoe: Composition) -> float:
    """With the hole card shown before play, and best play. She insures just when it pays."""
    shoe.require_enough()
    tables = rule_tables(rules)
    terms = []
    for upcard in filter(shoe.count, VALUES):
        rest = shoe.without([upcard])
        for hole in filter(rest.count, VALUES):
            deals = Deals(Matchup(tables, shoe, upcard, hole))
            if hole in tables.card.completes_natural(upcard):
                values = _against_a_shown_natural(deals)
            else:
                values = deals.played_best("cdz")
            terms.append(shoe.count(upcard) * rest.odds_of([hole]) * float(deals.odds @ values))
    return fsum(terms) / shoe.size


def _against_a_shown_natural(deals: Deals) -> Floats:
    card = deals.matchup.card
    values = deals.against_natural
    if card.offers_insurance(deals.matchup.upcard):
        values = values + float(card.insurance_net(True))
    if card.offers_early_surrender(deals.matchup.upcard):
        values = np.where(deals.may_surrender, np.maximum(values, deals.surrender), values)
    return values


def value_removal(rules: Rules, shoe: Composition, strategy: str | Chart) -> Removal:
    ev = value_round(rules, shoe, strategy).ev
    held = [value for value in VALUES if shoe.count(value)]
    after = {value: value_round(rules, shoe.without([value]), strategy).ev for value in held}
    return Removal(ev, {value: each - ev for value, each in after.items()})
