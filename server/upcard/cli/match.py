"""`upcard match`

A seed's nth shoe is the same however the earlier ones were played. So each bot plays the same
shoes, and is compared with the others shoe by shoe.
"""

import secrets
from collections.abc import Callable
from itertools import combinations
from typing import Annotated

from cyclopts import Parameter
from rich.console import Console

from upcard.cli import loop
from upcard.cli.counting import CountSettings
from upcard.cli.find_bot import find_bot
from upcard.cli.flags import Flags, Json
from upcard.cli.in_process import LocalConnection, LocalDealer
from upcard.cli.progress import Progress, watching
from upcard.cli.scoring import ScoredSitting
from upcard.cli.sources import LocalTableSettings, from_flags
from upcard.cli.tables import new_table
from upcard.game.settings import Rounds, TableSettings
from upcard.stats.comparison import Estimate, Score, difference, score
from upcard.stats.shoe_results import ShoeResult
from upcard_clients.bot import Bot, BotError
from upcard_clients.players import player_for
from upcard_clients.runner import run
from upcard_protocol.report import write_json
from upcard_protocol.settings import SettingError, setting


class MatchSettings(LocalTableSettings):
    hands: Rounds = setting(
        50_000, "Rounds for the first bot. The others play as many shoes.", "hands", "n_hands"
    )


class _Entrant:
    """A bot at a table of its own, with its result for each shoe that it has finished."""

    def __init__(self, name: str, bot: Bot | str, table: TableSettings) -> None:
        self.name = name
        self.shoes: list[ShoeResult] = []
        self._bot = bot
        self._verbose = table.verbose
        self._dealer = LocalDealer(table)
        self._sitting = ScoredSitting(
            self._dealer.table, self._dealer.seat, on_shoe_end=self.shoes.append
        )

    @property
    def rounds(self) -> int:
        return self._sitting.tally.hands

    async def play_rounds(self, rounds: int) -> None:
        """It plays on to the end of a shoe, and for two shoes at least, which a margin needs."""

        def done() -> bool:
            between_shoes = not self._sitting.shoe_results.current.rounds
            return between_shoes and len(self.shoes) > 1 and self.rounds >= rounds

        await self._play_until(done)

    async def play_shoes(self, shoes: int) -> None:
        await self._play_until(lambda: len(self.shoes) >= shoes)
        del self.shoes[shoes:]

    async def _play_until(self, done: Callable[[], bool]) -> None:
        async with player_for(self._bot, self._verbose) as player:
            await run(player, LocalConnection(self._dealer), self._sitting, done)
        if not done():
            cause = f"{self.name} stopped after {self.rounds} rounds, before the match's end"
            raise BotError(cause)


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

    entrants = [
        _Entrant(name, bot, table)
        for name, bot in zip([*names, *(programs or ())], bots, strict=True)
    ]
    _play(entrants, chosen.hands)
    if json:
        print(write_json(_as_json(entrants, chosen, seed)), end="")
    else:
        _show(entrants, chosen, seed)


def _play(entrants: list[_Entrant], rounds: int) -> None:
    def progress() -> Progress:
        return Progress(sum(entrant.rounds for entrant in entrants), "playing")

    first, *others = entrants
    with watching(rounds * len(entrants), progress):
        loop.run(first.play_rounds(rounds))
        for entrant in others:
            loop.run(entrant.play_shoes(len(first.shoes)))


def _as_json(entrants: list[_Entrant], chosen: MatchSettings, seed: int) -> dict[str, object]:
    deviations = chosen.error_standard_deviations
    bots = [
        {"name": entrant.name, "hands": sum(shoe.rounds for shoe in entrant.shoes)}
        | _score_keys(score(entrant.shoes, deviations))
        for entrant in entrants
    ]
    differences = [
        {"first": first.name, "second": second.name}
        | _score_keys(difference(first.shoes, second.shoes, deviations))
        for first, second in combinations(entrants, 2)
    ]
    return {
        "rules": str(chosen),
        "seed": seed,
        "shoes": len(entrants[0].shoes),
        "bots": bots,
        "differences": differences,
    }


def _score_keys(found: Score) -> dict[str, object]:
    return {
        "mean": found.raw.mean,
        "error": found.raw.margin,
        "adjusted": found.luck_free.mean,
        "adjusted_margin": found.luck_free.margin,
    }


def _show(entrants: list[_Entrant], chosen: MatchSettings, seed: int) -> None:
    deviations = chosen.error_standard_deviations
    table = new_table("Chips a round", "Result", "Luck-free")

    def add_row(label: str, found: Score) -> None:
        table.add_row(label, _with_margin(found.raw), _with_margin(found.luck_free))

    for entrant in entrants:
        add_row(entrant.name, score(entrant.shoes, deviations))
    table.add_section()
    for first, second in combinations(entrants, 2):
        label = f"{first.name} less {second.name}"
        add_row(label, difference(first.shoes, second.shoes, deviations))
    title = f"{chosen}: {len(entrants[0].shoes):,} shoes, seed {seed}"
    Console(markup=False, highlight=False, emoji=False).print(title, table)


def _with_margin(estimate: Estimate) -> str:
    return f"{estimate.mean:+.5f} ± {estimate.margin:.5f}"
