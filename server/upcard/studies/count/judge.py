"""Judges the counts that she names, and the best tags, for her game or a side bet."""

from upcard.cores import cores
from upcard.files.counts import CountSettings, count_file
from upcard.studies.count import effects
from upcard.studies.count.answers import BestTags, Judgement
from upcard.studies.count.plays import SHOES
from upcard.studies.count.settings import JudgingSettings
from upcard.studies.count.side_by_side import Entry, add_insurance, add_plays, add_score, correlated
from upcard.studies.count.tags import (
    all_alike,
    best_tags,
    correlation_of,
    for_a_whole_deck,
    goes_by,
    named,
)
from upcard.studies.monitor import Monitor, Progress
from upcard.studies.plan.local import on_threads
from upcard_protocol.counting.counts import USUAL_COUNT, Count, Ramp
from upcard_protocol.families import game_of
from upcard_protocol.rules.rules import Rules
from upcard_protocol.settings.model import SettingError

_NOT_FOR_A_SIDE_BET = {
    "insurance_correlation": "insurance goes with the main bet",
    "playing_efficiency": "a side bet has no plays",
    "score": "it is for the main bet; upcard plan --side says what a side bet yields",
}


def judge(settings: JudgingSettings, monitor: Monitor) -> tuple[Judgement, str]:
    """With the answer comes the count file of the best tags, if they were asked for."""
    rules = settings.rules
    counts = {name: _count_named(name, settings) for name in settings.count}
    bet = settings.pays.applied_to(settings.bet) if settings.bet else None
    found = effects.of_a_side_bet(bet, rules) if bet else effects.of_the_main_bet(rules)
    if all_alike(found.by_card):
        raise SettingError("bet", "every card has the same effect on it, so no tags can follow it")

    best = None
    if settings.level:
        best, its_counts = _best_tags(found, settings.level, settings)
        counts = its_counts | counts
    counts = counts or {USUAL_COUNT: _count_named(USUAL_COUNT, settings)}
    entries = [correlated(name, count, rules, found) for name, count in counts.items()]

    reasons, perfect_gain = _NOT_FOR_A_SIDE_BET, None
    if not bet:
        reasons = add_insurance(entries, rules)
        valued: list[None] = []
        with monitor.watching(SHOES, lambda: Progress(len(valued), "valuing shoes")):
            workers = settings.workers or cores()
            perfect_gain = add_plays(entries, settings, workers, lambda: valued.append(None))
        for entry in entries:
            runner = on_threads(settings.workers, monitor, f"simulating {entry.figures.count}")
            add_score(entry, settings, runner)
    judgement = Judgement(
        **dict(entries[0].figures),
        rules=str(rules),
        game_name=game_of(rules),
        bet=bet.name if bet else None,
        edge=found.edge,
        effects=named(goes_by(found.by_card), found.by_card),
        penetration=None if bet else settings.cut.penetration,
        spread=None if bet else settings.spread,
        perfect_gain=perfect_gain,
        reasons=reasons,
        best=best,
        counts=[entry.figures for entry in entries],
    )
    return judgement, _as_file(entries[0], judgement, rules) if settings.output else ""


def _count_named(name: str, settings: JudgingSettings) -> Count:
    count = CountSettings.read([], settings.habits).system(name)
    assert count
    if not settings.bet:
        count.require_values()
        count.plays_under(settings.rules)  # It refuses plays that do not fit the game.
    return count


def _best_tags(
    found: effects.Effects, level: int, settings: JudgingSettings
) -> tuple[BestTags, dict[str, Count]]:
    """With them come the counts to judge: theirs, and that of the best ten if it is another."""
    balanced = settings.balanced
    tags = best_tags(found.by_card, level, balanced)
    ten = None if all_alike(found.by_value) else best_tags(found.by_value, level, balanced)
    by = goes_by(tags)
    counts = {f"best of level {level}": tags}
    if ten and by != "value":
        counts["best ten by value"] = ten
    best = BestTags(
        level=level,
        by=by,
        tags=named(by, tags),
        correlation=correlation_of(tags, found.by_card),
        tags_by_value=named("value", ten) if ten else None,
        correlation_by_value=correlation_of(ten, found.by_card) if ten else 0,
    )
    habits = settings.habits.flat()
    return best, {
        name: Count.model_validate({"tags": for_a_whole_deck(each)} | habits)
        for name, each in counts.items()
    }


def _as_file(best: Entry, judgement: Judgement, rules: Rules) -> str:
    side = f"{judgement.bet}, in " if judgement.bet else ""
    heading = f"The tags that are the {best.figures.count} for {side}{rules}."
    count = best.count.model_copy(update={"ramp": Ramp.read(best.figures.ramp or "flat")})
    return count_file(count, rules, heading, best.indices)
