"""Cards for a count's index plays: each play at the two counts on either side of its index.

One more card stands for all the further counts at which the play leaves the chart. So one who
keeps to the chart loses what the play gains. Further counts on the chart's side are left to basic
strategy's cards.
"""

from typing import NamedTuple

import numpy as np

from upcard.exact import hands
from upcard.exact.drills.cards import (
    MOST_EXAMPLES,
    NO,
    YES,
    Example,
    FlashCard,
    Meeting,
    Pack,
    Subject,
    column_of,
    example_of,
)
from upcard.exact.hand import value_hand
from upcard.exact.indices.gains import Gains
from upcard.exact.indices.situations import Situation
from upcard.exact.matchup import Matchup
from upcard.exact.shoe import Composition, Floats
from upcard.exact.showings import Showing
from upcard.rule_tables import rule_tables
from upcard_protocol.chart.decision import Decision
from upcard_protocol.counting.counts import Count
from upcard_protocol.counting.index_plays import IndexPlays, write_key
from upcard_protocol.rules.cards import VALUES
from upcard_protocol.rules.hole_card import NOT_TOLD
from upcard_protocol.rules.moves import SURRENDER
from upcard_protocol.rules.offers import INSURANCE
from upcard_protocol.rules.rule_card import rule_card
from upcard_protocol.rules.rules import Rules
from upcard_protocol.rules.states import Position
from upcard_protocol.steps import in_steps

_NEAR = 2  # So many counts on each side of an index have a card of their own.


class _Turn(NamedTuple):
    """How an index changes the answer in one situation."""

    subject: Subject  # It has the play's own answer as the right one.
    at: int  # The index.
    answers: dict[int, str]  # The right one, at each count that has a card.
    rival: str  # The answer on the other side of the index from the play's own.
    furthest: int  # This count's card stands for those beyond it too.


def index_cards(gains: Gains, count: Count, plays: IndexPlays) -> list[FlashCard]:
    rules, pool = gains.rules, gains.pool
    counter, units = gains.counter_and_units(count, count.units)
    rng = np.random.default_rng(gains.seed)
    pack = Pack()
    for fit in in_steps(gains.fits):
        examples = _examples(rules, fit.situation)
        if not (turn := _turn(gains, plays, fit.situation, examples[0])):
            continue
        shoes, odds = pool.deal(fit.situation, rng)
        odds, counts, gained = odds * (units > 0), counter.for_plays(shoes), fit.gains(shoes)
        counts = (np.minimum if turn.furthest >= turn.at else np.maximum)(counts, turn.furthest)
        for at, right in in_steps(turn.answers.items()):
            weights = odds * (counts == at)
            if not weights.any():
                continue
            staked = weights * units
            shares = shoes.left / shoes.sizes @ weights / weights.sum()
            gain = staked @ gained / staked.sum()
            goes_on, costs = _costs(rules, turn, right, gain, examples[0], shares)
            frequency = weights.sum() * goes_on / len(examples)
            losses = {answer: frequency * cost for answer, cost in costs.items()}
            bet = staked.sum() / weights.sum() / units.mean()
            for example in examples:
                meeting = Meeting(example, frequency, losses, example.state.cards == 2, bet)
                pack.add(turn.subject._replace(right=right, at=at), meeting)
    return pack.cards()


def _examples(rules: Rules, situation: Situation) -> list[Example]:
    play = situation.play
    his = np.repeat(VALUES, situation.cards[0] - hands.CARDS[situation.hands[0]]).tolist()
    if play and play.upcard:
        his.sort(key=lambda value: value != play.upcard)
    showing = Showing(*his) if len(his) > 1 else Showing(sum(his), play.hole if play else NOT_TOLD)
    held = (hands.HANDS[number] for number in situation.hands[:MOST_EXAMPLES])
    examples = [example_of(cards, rule_card(rules).hand_of(*cards), showing) for cards in held]
    if not play:
        return examples
    # A total's play may hold for a pair, which has more moves than the card can show.
    legal = _decision(rules, examples[0]).legal
    return [each for each in examples if _decision(rules, each).legal == legal]


def _position(example: Example) -> Position:
    return Position(example.state, example.showing.upcard, hole=example.showing.hole)


def _decision(rules: Rules, example: Example) -> Decision:
    return Decision.at(_position(example), rule_card(rules))


def _turn(gains: Gains, plays: IndexPlays, situation: Situation, example: Example) -> _Turn | None:
    """None if she has no index for the play, or another play overrules it."""
    column = column_of(gains.rules, example.showing)
    if not (play := situation.play):
        if plays.insurance is None:
            return None
        index = int(plays.insurance)
        answers = {at: YES if plays.insures(at) else NO for at in _counts(index, True)}
        subject = Subject("", column, YES, INSURANCE.word, INSURANCE.word)
        return _Turn(subject, index, answers, NO, max(answers))
    if play not in plays.plays:
        return None
    index, decision = int(plays.plays[play].at), _decision(gains.rules, example)
    below, above = (plays.move(gains.chart, at, decision) for at in (index - 1, index))
    if below is above or play.move not in (below, above):
        return None
    leaves_above = (above is play.move) != situation.charted
    counts = _counts(index, leaves_above)
    answers = {
        at: str(move)
        for at in counts
        if (move := plays.move(gains.chart, at, decision)) is (above if at >= index else below)
    }
    subject = Subject(play.row, column, play.move, play=write_key(play, plays.plays[play].below))
    rival = below if above is play.move else above
    return _Turn(subject, index, answers, rival, counts[-1 if leaves_above else 0])


def _counts(index: int, leaves_above: bool) -> range:
    return range(index - _NEAR - (not leaves_above), index + _NEAR + leaves_above)


def _costs(
    rules: Rules, turn: _Turn, right: str, gain: float, example: Example, shares: Floats
) -> tuple[float, dict[str, float]]:
    """The odds that the hand is played, and then each answer's cost.

    The play `gain`s so much over its rival. Any other move is valued in the count's mean shoe.
    """
    own = turn.subject.right
    if turn.subject.offer:
        goes_on, values = 1.0, {own: gain, turn.rival: 0.0}
    else:
        cards = tuple(face.value for face in example.hands[0])
        seen = np.bincount([*cards, *example.showing.cards], minlength=len(VALUES) + 1)[1:]
        left = (shares * (Composition.of(rules).size - seen.sum())).round()
        shoe = Composition.of(rules, (left + seen).tolist())
        goes_on = Matchup(rule_tables(rules), shoe, example.showing).goes_on(cards)
        found = value_hand(rules, shoe, cards, _position(example), "cdz")
        values = {str(move): value for move, value in found.moves.items()}
        if found.early_surrender is not None:
            values[SURRENDER] = found.early_surrender
        values[own] = values[turn.rival] + gain / goes_on
    return goes_on, {answer: values[right] - value for answer, value in values.items()}
