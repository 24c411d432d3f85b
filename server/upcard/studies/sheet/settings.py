"""What a sheet is asked for. None of these names a file."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from upcard.game.settings import Cut, GameSettings, Switch
from upcard.studies.settings import Text, Workers
from upcard_protocol.settings.model import Settings, Shorthand, part, setting
from upcard_protocol.settings.values import bet_spread, count, share


class SheetChoices(Settings):
    """What a server's visitor may choose as freely as anyone."""

    title = "The sheet"
    shorthands: ClassVar[Mapping[str, Shorthand]] = {
        "side": Shorthand("The same as side_bets.", lambda bets: {"side_bets": bets}),
    }

    heading: Text = setting("", "The sheet's title. By default, it is the game's name.")
    penetration: Annotated[float, share(0.1)] = setting(
        Cut.model_fields["penetration"].default,
        "The share of the shoe that a counter sees dealt: 0.75, 75% or 4.5/6.",
    )
    spread: Annotated[int, bet_spread(1, 1000)] = setting(12, "A counter's highest bet, in units.")
    rng_seed: Annotated[int, count(-1e39, 1e39)] = setting(
        0, "The same seed gives the same sheet.", "rng_seed", "seed"
    )
    played: GameSettings = part()


class SheetSettings(SheetChoices):
    index_plays: Switch = setting(
        False, "Let the counter play and insure by her count too. It is slower."
    )
    hands: Annotated[int, count(1e5, 1e8)] = setting(
        10**7, "Rounds for each simulation. Four times as many halve a margin.", "hands", "n_hands"
    )
    workers: Workers = setting(0, "Threads to work on; 0 is one a core.")
