"""Each count's own best index plays, and what they gain."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from upcard.exact.indices import fit_gains
from upcard.exact.indices.gains import as_written
from upcard.game.shoe import cut_card_place
from upcard.sim.workers.chunks import origin
from upcard.studies.count.counted_game import CountedGame
from upcard_protocol.counting.counts import Count, Start
from upcard_protocol.counting.tags import TAG
from upcard_protocol.rules.rule_card import rule_card

SHOES = 200


class Plays(NamedTuple):
    indices: dict[str, int]  # As a count file has them, with those worth most first.
    gain: float  # to a flat bettor, in bets for each round
    true_count_gain: float  # The same, were a running count kept as a true one.


def best_plays(
    settings: CountedGame, counts: Sequence[Count], workers: int, valued: Callable[[], None]
) -> tuple[list[Plays], float]:
    """With them comes the gain of perfect play. One sample of shoes serves all, to be fair."""
    rules = settings.rules
    in_front = cut_card_place(settings.cut.penetration, rules.decks * len(rule_card(rules).deck))
    gains = fit_gains(rules, in_front, SHOES, origin(settings.rng_seed), workers, valued)
    running = [at for at, each in enumerate(counts) if not each.under(rules).divides]
    found, perfect_gain = gains.beside_perfect_play(
        [*counts, *(_as_a_true_count(counts[at]) for at in running)]
    )
    gained = [sum(each.gain for each in plays) for plays in found]
    as_true = dict(zip(running, gained[len(counts) :], strict=True))
    return [
        Plays(as_written(found[at]), gained[at], as_true.get(at, gained[at]))
        for at in range(len(counts))
    ], perfect_gain


def _as_a_true_count(count: Count) -> Count:
    # From this start, an unbalanced count ends at 0, so its true count does not drift.
    start = Start(Decimal(-count.per_deck) / TAG, per_deck=True)
    kept: dict[str, Any] = count.flat() | {"true_count": True, "starting_count": start}
    return Count.model_construct(**kept)  # A copy would keep `divides`.
