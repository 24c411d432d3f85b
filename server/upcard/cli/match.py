"""`upcard match`

A seed's nth shoe is the same however the earlier ones were played. So each bot plays the same
shoes, and is compared with the others shoe by shoe.
"""

import secrets
from itertools import combinations
from math import sqrt
from typing import Annotated

from cyclopts import Parameter
from rich.console import Console

from upcard.cli import loop
from upcard.cli.counting import CountSettings
from upcard.cli.find_bot import find_bot
from upcard.cli.flags import Flags, Json
from upcard.cli.in_process import LocalConnection, LocalDealer
from upcard.cli.progress import watching
from upcard.cli.scoring import ScoredSitting, ShoeResult
from upcard.cli.sources import LocalTableSettings, from_flags
from upcard.cli.tables import new_table
from upcard.game.settings import Rounds, TableSettings
from upcard_clients.bot import Bot, BotError
from upcard_clients.players import player_for
from upcard_clients.runner import run
from upcard_protocol.margins import widened
from upcard_protocol.report import write_json
from upcard_protocol.settings import SettingError, setting

Scores = dict[str, float]


class MatchSettings(LocalTableSettings):
    hands: Rounds = setting(
        50_000, "Rounds for the first bot. The others play as many shoes.", "hands", "n_hands"
    )


class _Card(ScoredSitting):
    """A bot's score for each shoe."""

    def __init__(self, settings: TableSettings) -> None:
        self.local_dealer = LocalDealer(settings)
        super().__init__(self.local_dealer.table, self.local_dealer.seat)
        self.results: list[ShoeResult] = []

    def end_shoe(self) -> None:
        self.results.append(self.shoe)
        super().end_shoe()


def match(
    *names: str,
    programs: Annotated[list[str] | None, Parameter(name="--exec", negative=())] = None,
    json: Json = False,
    **settings: Flags,
) -> None:
    """Play several bots on the same shoes, and give their differences with margins.

    Parameters
    ----------
    names
        Built-in bots, counts, charts' files, or module:Class.
    programs
        A program that plays on its standard input and output. It may be given more than once.
    """
    chosen = MatchSettings.read(from_flags(settings))
    bots: list[Bot | str] = [
        *(find_bot(name, "", CountSettings()) for name in names),
        *(programs or ()),
    ]
    if len(bots) < 2:
        raise BotError("name two bots or more, as in: upcard match basic mimic")
    if chosen.cards or not chosen.hands:
        raise SettingError(
            "cards" if chosen.cards else "hands", "a match needs random shoes, and an end"
        )
    seed = secrets.randbits(64) if chosen.rng_seed is None else chosen.rng_seed
    endless = {
        "hands": 0,
        "rng_seed": seed,
        "shuffle_every_hand": chosen.shuffle_every_hand or not chosen.decks,
    }
    table = TableSettings.read([], chosen).model_copy(update=endless)

    labels, cards = [*names, *(programs or ())], [_Card(table) for _ in bots]
    with watching(chosen.hands * len(bots), lambda: (sum(c.tally.hands for c in cards), "playing")):
        for label, bot, card in zip(labels, bots, cards, strict=True):
            loop.run(_play(label, bot, table, card, chosen.hands, cards[0]))
    results = [card.results[: len(cards[0].results)] for card in cards]
    deviations = chosen.error_standard_deviations
    each = [_compare(own, [], deviations) for own in results]
    pairs = {
        (a, b): _compare(results[a], results[b], deviations)
        for a, b in combinations(range(len(bots)), 2)
    }
    if json:
        rounds = [sum(shoe.rounds for shoe in own) for own in results]
        report = {
            "rules": str(chosen),
            "seed": seed,
            "shoes": len(results[0]),
            "bots": [
                {"name": n, "hands": h} | s for n, h, s in zip(labels, rounds, each, strict=True)
            ],
            "differences": [
                {"first": labels[a], "second": labels[b]} | s for (a, b), s in pairs.items()
            ],
        }
        print(write_json(report), end="")
    else:
        differences = [
            (f"{labels[a]} less {labels[b]}", scores) for (a, b), scores in pairs.items()
        ]
        _show(
            f"{chosen}: {len(results[0]):,} shoes, seed {seed}",
            list(zip(labels, each, strict=True)),
            differences,
        )


async def _play(
    label: str, bot: Bot | str, table: TableSettings, card: _Card, rounds: int, first: _Card
) -> None:
    def has_played() -> bool:
        if card is not first:
            return card.shoes >= first.shoes
        return card.shoes > 1 and not card.shoe.rounds and card.tally.hands >= rounds

    async with player_for(bot, table.verbose) as player:
        await run(player, LocalConnection(card.local_dealer), card, has_played)
    if not has_played():
        raise BotError(f"{label} stopped after {card.tally.hands} rounds, before the match's end")


def _compare(first: list[ShoeResult], second: list[ShoeResult], deviations: float) -> Scores:
    """The first's mean for each round, less the second's if there is one; raw, and luck-free."""
    scores: Scores = {}
    for field, mean_key, margin_key in (
        ("net", "mean", "error"),
        ("adjusted", "adjusted", "adjusted_margin"),
    ):
        mean, shares = 0.0, [0.0] * len(first)
        for sign, shoes in (1, first), (-1, second):
            rounds = sum(shoe.rounds for shoe in shoes)
            own = sum(getattr(shoe, field) for shoe in shoes) / (rounds or 1)
            mean += sign * own
            for at, shoe in enumerate(shoes):  # what this shoe adds to the mean's error
                shares[at] += sign * (getattr(shoe, field) - own * shoe.rounds) / rounds
        spread = sum(share**2 for share in shares) * len(first) / (len(first) - 1)
        scores |= {mean_key: mean, margin_key: widened(deviations, len(first)) * sqrt(spread)}
    return scores


def _show(title: str, *sections: list[tuple[str, Scores]]) -> None:
    table = new_table("Chips a round", "Result", "Luck-free")
    for rows in sections:
        for label, s in rows:
            raw, adjusted = (
                f"{s[k]:+.5f} ± {s[m]:.5f}"
                for k, m in (("mean", "error"), ("adjusted", "adjusted_margin"))
            )
            table.add_row(label, raw, adjusted)
        table.add_section()
    Console(markup=False, highlight=False, emoji=False).print(title, table)
