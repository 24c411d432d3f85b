"""The value of a whole round, from before the deal, and what each card adds to it."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import fsum

from upcard.exact.deals import NATURAL, Deals
from upcard.exact.matchup import Matchup
from upcard.exact.shoe import Shoe, Unanswerable
from upcard_protocol.cards import ACE, NATURAL_PARTNER, VALUES, total_of
from upcard_protocol.chart import Chart
from upcard_protocol.moves import early_surrender_upcards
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


def deals_by_upcard(rules: Rules, shoe: Shoe) -> Iterator[tuple[int, Deals]]:
    shoe.require_enough()
    return ((up, Deals(Matchup(rules, shoe, up))) for up in VALUES if shoe.count(up))


def insurance_value(natural_odds: float) -> float:
    """Half a bet, at 2:1."""
    return (3 * natural_odds - 1) / 2


def value_round(rules: Rules, shoe: Shoe, strategy: str | Chart) -> RoundValue:
    if isinstance(strategy, Chart) and strategy.missing:
        raise Unanswerable("chart", f"it lacks the rows {' '.join(strategy.missing)}")
    by_upcard = {}
    for upcard, deals in deals_by_upcard(rules, shoe):
        values = (
            deals.played_by(strategy)
            if isinstance(strategy, Chart)
            else deals.played_best(strategy)
        )
        by_upcard[upcard] = float(deals.odds @ values)
    ev = fsum(shoe.count(upcard) * value for upcard, value in by_upcard.items()) / shoe.size
    offered = ACE in by_upcard and not rules.enhc
    insurance = insurance_value(shoe.without([ACE]).natural_odds(ACE)) if offered else None
    return RoundValue(ev, by_upcard, insurance)


def value_exposed_round(rules: Rules, shoe: Shoe) -> float:
    """With the hole card shown before play, and best play. She insures just when it pays."""
    shoe.require_enough()
    terms = []
    for upcard in filter(shoe.count, VALUES):
        rest = shoe.without([upcard])
        for hole in filter(rest.count, VALUES):
            deals = Deals(Matchup(rules, shoe, upcard, hole))
            if hole == NATURAL_PARTNER.get(upcard):
                insured = float(upcard == ACE)
                early = total_of([upcard]) in early_surrender_upcards(rules)
                beaten = max(insured - 1, -0.5 if early else -1)
                value = beaten + deals.odds[NATURAL] * (insured - beaten)
            else:
                value = deals.odds @ deals.played_best("cdz")
            terms.append(shoe.count(upcard) * rest.count(hole) / rest.size * value)
    return fsum(terms) / shoe.size


def value_removal(rules: Rules, shoe: Shoe, strategy: str | Chart) -> Removal:
    ev = value_round(rules, shoe, strategy).ev
    held = [value for value in VALUES if shoe.count(value)]
    after = {value: value_round(rules, shoe.without([value]), strategy).ev for value in held}
    return Removal(ev, {value: each - ev for value, each in after.items()})
