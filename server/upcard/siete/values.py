"""The value of a hand, and of a round."""

from upcard.exact.arguments import read
from upcard.exact.distributions.nets import Distribution, Share
from upcard.exact.hand import HandValue
from upcard.exact.round import RoundValue
from upcard.exact.shoe import Composition, Unanswerable
from upcard.siete.basic import derive_chart
from upcard.siete.solver import Solver, held, player_hands
from upcard_protocol.chart.chart import Chart
from upcard_protocol.rules.card_text import read_values
from upcard_protocol.rules.cards import value_name
from upcard_protocol.rules.rules import Rules
from upcard_protocol.siete.card import VALUES
from upcard_protocol.siete.chart import SieteChart


def value_given_hand(
    rules: Rules,
    shoe: Composition,
    hand: object,
    upcard: object,
    hole: object,
    strategy: object,
    zapped: object,
) -> HandValue:
    cards = read("hand", read_values, hand)
    if upcard or hole:
        raise Unanswerable("upcard", "Siete y medio has none, as his only card is face down")
    if zapped:
        raise Unanswerable("zapped", "Siete y medio has no zap")
    return value_hand(rules, shoe, cards)


def value_hand(rules: Rules, shoe: Composition, cards: tuple[int, ...]) -> HandValue:
    for value in cards:
        if value not in VALUES:
            raise Unanswerable("hand", f"Siete y medio has no {value_name(value)}")
    number = player_hands().numbers.get(held(cards))
    if not cards:
        raise Unanswerable("hand", "give one card or more, such as 3,K")
    if number is None:
        raise Unanswerable("hand", "these cards are over 7.5, so nothing is played")
    shoe.without(cards)
    solver = Solver(rules, shoe)
    return HandValue(solver.moves(number, solver.play()), solver.dealer_odds(number))


def value_round(rules: Rules, shoe: Composition, strategy: str | Chart) -> RoundValue:
    """The named strategies differ only after a split, so here each is best play."""
    chart = _whole(strategy) if isinstance(strategy, Chart) else None
    return RoundValue(Solver(rules, shoe).play(chart).round, by_upcard={}, insurance=None)


def distribution_of(rules: Rules, shoe: Composition, chart: Chart | None) -> Distribution:
    solver = Solver(rules, shoe)
    played = solver.play(_whole(derive_chart(rules, shoe) if chart is None else chart))
    return Share.of(solver.spread(played), stake=1.0).as_whole()


def _whole(chart: Chart) -> SieteChart:
    own = SieteChart.required(chart)
    if own.totals_missing:
        raise Unanswerable("chart", f"it lacks the rows {' '.join(map(str, own.totals_missing))}")
    return own
