"""The built-in counts, as a client needs them. They are `x-counts` in `/openapi.json`."""

from typing import Any

from upcard_protocol.counting.counts import COUNTS, Count
from upcard_protocol.rules.cards import DECK

_TITLES = {
    "ko": "KO",
    "red-7": "Red 7",
    "hi-opt-1": "Hi-Opt I",
    "hi-opt-2": "Hi-Opt II",
    "omega-2": "Omega II",
}


def described_counts() -> list[dict[str, Any]]:
    return [_describe(name, Count.model_validate(fields)) for name, fields in COUNTS.items()]


def _describe(name: str, count: Count) -> dict[str, Any]:
    """Tags and starts are integers, of which `point` make one point of the count.

    `true_count` and `starting_count` are null where the count leaves them to the deck.
    """
    whole_deck = count.of_shoe(1)
    start = count.starting_count
    return {
        "name": name,
        "title": _TITLES.get(name, name.title()),
        "ramp": [{"count": at, "units": float(units)} for at, units in count.ramp.steps],
        "point": whole_deck.point,
        "tags": {str(card): whole_deck.tag(card) for card in DECK},
        "true_count": count.true_count,
        "starting_count": start and {"points": start.of_shoe(1), "per_deck": start.per_deck},
    }
