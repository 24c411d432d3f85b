"""Tags, as they are made from the effects of removal and judged against them."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from math import sqrt
from statistics import correlation, linear_regression
from typing import Literal, TypeVar

import numpy as np

from upcard_protocol.rules.cards import DECK, Card, value_name

N = TypeVar("N", bound=float)
By = Literal["value", "rank", "card"]
ByCard = Mapping[Card, float]  # A number for each card of the game's deck.
# Each way to tell cards apart, the coarsest first, with the name that it gives a card.
NAMING: dict[By, Callable[[Card], str]] = {
    "value": lambda card: value_name(card.value),
    "rank": lambda card: card.rank,
    "card": str,
}
_PLACES = 11  # Effects that agree to so many differ only by rounding.
_TENTHS = 10


def goes_by(by_card: ByCard) -> By:
    """The coarsest way that tells apart the cards whose numbers differ."""
    return next(by for by, name in NAMING.items() if _alike_within(name, by_card))


def all_alike(by_card: ByCard) -> bool:
    return _alike_within(lambda card: "", by_card)


def _alike_within(name: Callable[[Card], str], by_card: ByCard) -> bool:
    firsts: dict[str, float] = {}
    return all(
        abs(firsts.setdefault(name(card), each) - each) < 10**-_PLACES
        for card, each in by_card.items()
    )


def named(by: By, by_card: Mapping[Card, N]) -> dict[str, N]:
    return {NAMING[by](card): each for card, each in by_card.items()}


def for_a_whole_deck(tags: Mapping[Card, int]) -> dict[Card, int]:
    """A card that the game's deck lacks goes with another of its value, or else counts 0."""
    by_value = {card.value: tag for card, tag in tags.items()}
    return {card: tags.get(card, by_value.get(card.value, 0)) for card in DECK}


def correlation_of(tags: ByCard, effects: ByCard) -> float:
    """Each is taken about its mean, as an unbalanced count's drift tells her nothing."""
    if all_alike(tags):
        return 0.0
    return correlation([tags[card] for card in effects], list(effects.values()))


def effect_of_a_point(tags: ByCard, effects: ByCard) -> float:
    """The mean effect of the cards that raise the running count by 1."""
    if all_alike(tags):
        return 0.0
    return linear_regression([tags[card] for card in effects], list(effects.values())).slope


def tags_in_tenths(effects: ByCard) -> dict[Card, float]:
    """With a mean square near 1. They balance, if cards of one effect can share one."""
    effects = _rounded(effects)
    mean = sum(effects.values()) / len(effects)
    deviation = sqrt(sum((each - mean) ** 2 for each in effects.values()) / len(effects))
    cards: dict[float, int] = defaultdict(int)
    for effect in effects.values():
        cards[effect] += 1
    ideal = {effect: _TENTHS * (effect - mean) / deviation for effect in cards}
    tenths = {effect: round(each) for effect, each in ideal.items()}
    while True:
        excess = sum(cards[effect] * tenths[effect] for effect in cards)
        step = 1 if excess > 0 else -1
        if not (helpful := [effect for effect in cards if cards[effect] < 2 * abs(excess)]):
            return {card: tenths[effect] / _TENTHS for card, effect in effects.items()}
        tenths[max(helpful, key=lambda effect: step * (tenths[effect] - ideal[effect]))] -= step


def best_tags(effects: ByCard, level: int, balanced: bool) -> dict[Card, int]:
    """The whole tags, from -level to level, that correlate best. The search misses none.

    Cards of one value and one effect share a tag. Among tags with the same sum and the same sum
    of squares, the best have the highest product with the effects. So only those are kept, as one
    kind of card after another is given its tag.
    """
    effects = _rounded(effects)
    size, mean = len(effects), sum(effects.values()) / len(effects)
    kinds: dict[tuple[int, float], list[Card]] = defaultdict(list)
    for card, effect in effects.items():
        kinds[card.value, effect - mean].append(card)

    reach = size * level
    products = np.full((2 * reach + 1, reach * level + 1), -np.inf)  # by sum + reach, and squares
    products[reach, 0] = 0
    choices = []
    for (_, effect), cards in kinds.items():
        before, products = products, np.full_like(products, -np.inf)
        choices.append(np.zeros(products.shape, np.int8))
        for tag in sorted(range(-level, level + 1), key=abs):
            added = len(cards) * tag
            # Nothing that has been reached is near enough to an edge to roll over it.
            tried = np.roll(before, (added, added * tag), axis=(0, 1)) + added * effect
            is_better = tried > products
            products[is_better], choices[-1][is_better] = tried[is_better], tag

    places, squares = np.nonzero(np.isfinite(products))
    sums = places - reach
    spreads = size * squares - sums**2
    merits = products[places, squares] / np.sqrt(np.maximum(spreads, 1))
    merits[(spreads == 0) | (balanced & (sums != 0))] = -np.inf
    # Of tags that are as good, those nearest to balance are taken, and then the smallest.
    tied = np.flatnonzero(np.isclose(merits, merits.max(), rtol=1e-9, atol=0))
    best = min(tied, key=lambda at: (abs(sums[at]), squares[at]))

    tags: dict[Card, int] = {}
    place, square = places[best], squares[best]
    for cards, chosen in zip(reversed(kinds.values()), reversed(choices), strict=True):
        tag = int(chosen[place, square])
        tags |= dict.fromkeys(cards, tag)
        place, square = place - len(cards) * tag, square - len(cards) * tag**2
    return {card: tags[card] for card in effects}


def _rounded(effects: ByCard) -> dict[Card, float]:
    """Those that differ only by rounding become equal."""
    by = goes_by(effects)
    by_name = named(by, effects)
    return {card: round(by_name[NAMING[by](card)], _PLACES) + 0.0 for card in effects}
