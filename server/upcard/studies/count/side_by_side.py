"""Each count's figures: first its correlations, and then what it wins. No file is read here."""

from collections.abc import Callable
from dataclasses import dataclass, field

from upcard.studies.count import effects
from upcard.studies.count.answers import Judged
from upcard.studies.count.counted_game import CountedGame
from upcard.studies.count.plays import best_plays
from upcard.studies.count.score import score
from upcard.studies.count.tags import (
    correlation_of,
    effect_of_a_point,
)
from upcard.studies.plan.run import Runner
from upcard_protocol.counting.counts import Count
from upcard_protocol.counting.index_plays import IndexPlays
from upcard_protocol.counting.tags import TAG, written_tags
from upcard_protocol.rules.insurance import require_insurance
from upcard_protocol.rules.rules import Rules
from upcard_protocol.settings.model import SettingError


@dataclass
class Entry:
    count: Count
    figures: Judged
    indices: dict[str, int] = field(default_factory=dict)  # Its best, once they are derived.


def correlated(name: str, count: Count, rules: Rules, found: effects.Effects) -> Entry:
    tags = effects.tags_of(count, rules, for_bets=True)
    decks_unseen = rules.decks - 1 / len(tags)  # once the card of an effect has left
    figures = Judged(
        count=name,
        tags=[tag / TAG for tag in count.tags] if count.goes_by_value else None,
        named_tags=written_tags(count.tags),
        true_count=count.under(rules).divides,
        betting_correlation=correlation_of(tags, found.by_card),
        edge_per_point=effect_of_a_point(tags, found.by_card) * decks_unseen,
    )
    return Entry(count, figures)


def add_insurance(entries: list[Entry], rules: Rules) -> dict[str, str]:
    """It gives the reason, if there is none."""
    try:
        require_insurance(rules, "insurance_correlation")
    except SettingError as error:
        return {error.name: error.cause}
    for entry in entries:
        tags = effects.tags_of(entry.count, rules, for_bets=False)
        entry.figures.insurance_correlation = correlation_of(tags, effects.on_insurance(rules))
    return {}


def add_plays(
    entries: list[Entry],
    game: CountedGame,
    workers: int = 1,
    valued: Callable[[], None] = lambda: None,
) -> float:
    """It gives the gain of perfect play."""
    by_count, perfect_gain = best_plays(game, [entry.count for entry in entries], workers, valued)
    for entry, plays in zip(entries, by_count, strict=True):
        entry.indices = plays.indices
        entry.figures.playing_gain = plays.gain
        entry.figures.playing_efficiency = plays.gain / perfect_gain
        entry.figures.true_count_efficiency = plays.true_count_gain / perfect_gain
    return perfect_gain


def add_score(entry: Entry, game: CountedGame, runner: Runner) -> None:
    count = entry.count
    has_its_own = count.indices != IndexPlays()
    if not has_its_own:
        count = count.model_copy(update={"indices": IndexPlays.read(entry.indices)})
    scored = score(game, count, runner)._asdict()
    entry.figures = entry.figures.model_copy(
        update=scored | {"plays": "own" if has_its_own else "derived"}
    )
