"""Plays the bots, and compares them.

A seed's nth shoe is the same however the earlier ones were played. So each bot plays the same
shoes, and is compared with the others shoe by shoe.
"""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Annotated, Any

from upcard.cores import cores
from upcard.files.counts import CountSettings
from upcard.files.settings import LocalTableSettings
from upcard.game.settings import Share, TableSettings
from upcard.stats.comparison import Score, difference, score
from upcard.stats.ranks import ranks, record_of
from upcard.studies.dealer.find_bot import find_bot, is_a_class
from upcard.studies.match.entrant import Entrant
from upcard.studies.match.part import Task, UsersClass
from upcard.studies.match.turns import play_in_turns
from upcard.studies.monitor import Monitor, Progress
from upcard.studies.settings import Workers
from upcard_clients.bots.bot import Bot, BotError
from upcard_protocol.settings.model import SettingError, Settings, part, setting
from upcard_protocol.settings.values import number

Row = dict[str, Any]


class MatchSettings(Settings):
    title = "The match"

    answer_seconds: Annotated[float, number(0.01, 86_400)] = setting(
        10.0, "The time that a class or a program has for each answer.", "answer_seconds", "timeout"
    )
    share_to_rank: Share = setting(0.05, "A bot must bet in this share of rounds to have a rank.")
    workers: Workers = setting(0, "How many bots play at once; 0 is one a core.")
    table: LocalTableSettings = part(
        hands=setting(
            50_000, "Rounds for the first bot. The others play as many shoes.", "hands", "n_hands"
        )
    )


@dataclass(frozen=True)
class Match:
    """The result, in the form that `--json` prints."""

    rules: str
    seed: int
    shoes: int
    bots: list[Row]
    differences: list[Row]
    failures: list[Row]


def play_match(
    names: Sequence[str], programs: Sequence[str], settings: MatchSettings, monitor: Monitor
) -> Match:
    """A bot that fails is left out, and the others play on."""
    entrants = [
        *(Entrant(name, _bot_named(name, monitor)) for name in names),
        *(Entrant(command, command) for command in programs),
    ]
    table, shoe, rounds = settings.table, settings.table.shoe, settings.table.session.hands
    if len(entrants) < 2:
        raise BotError("name two bots or more, as in: upcard match basic mimic")
    if shoe.cards or not rounds:
        cause = "a match needs random shoes, and an end"
        raise SettingError("cards" if shoe.cards else "hands", cause)
    seed = secrets.randbits(64) if shoe.rng_seed is None else shoe.rng_seed
    endless = TableSettings.read([], table).changed(
        hands=0, rng_seed=seed, shuffle_every_hand=shoe.shuffle_every_hand or not table.rules.decks
    )
    task = Task(endless, settings.answer_seconds)
    _play(entrants, task, rounds, settings.workers or cores(), monitor)
    return _compare(entrants, settings, seed)


def _bot_named(name: str, monitor: Monitor) -> Bot | UsersClass:
    if is_a_class(name):
        return UsersClass(name)
    return find_bot(name, "", CountSettings(), warn=monitor.warn)


def _play(entrants: list[Entrant], task: Task, rounds: int, workers: int, monitor: Monitor) -> None:
    def progress() -> Progress:
        done = (rounds if each.failure else each.activity.rounds for each in entrants)
        return Progress(sum(done), "playing")

    with monitor.watching(rounds * len(entrants), progress):
        play_in_turns(entrants, task, rounds, workers)


def _compare(entrants: list[Entrant], settings: MatchSettings, seed: int) -> Match:
    deviations = settings.table.session.error_standard_deviations
    finished = [entrant for entrant in entrants if not entrant.failure]
    places = ranks([entrant.shoes for entrant in finished], settings.share_to_rank)
    bots = [
        {
            "name": entrant.name,
            "rank": rank,
            "score": record_of(entrant.shoes).score(),
            "hands": sum(shoe.rounds for shoe in entrant.shoes),
            "bets": sum(shoe.bets for shoe in entrant.shoes),
        }
        | _figures(score(entrant.shoes, deviations))
        for entrant, rank in zip(finished, places, strict=True)
    ]
    differences = [
        {"first": first.name, "second": second.name}
        | _figures(difference(first.shoes, second.shoes, deviations))
        for first, second in combinations(finished, 2)
    ]
    failures = [
        {"name": entrant.name, "hands": entrant.activity.rounds, "cause": entrant.failure}
        for entrant in entrants
        if entrant.failure
    ]
    shoes = len(finished[0].shoes) if finished else 0
    return Match(str(settings.table.rules), seed, shoes, bots, differences, failures)


def _figures(found: Score) -> Row:
    return {
        "mean": found.raw.mean,
        "error": found.raw.margin,
        "adjusted": found.luck_free.mean,
        "adjusted_margin": found.luck_free.margin,
    }
