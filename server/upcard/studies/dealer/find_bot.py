"""A bot, from its name on the command line."""

import os
import secrets
import warnings
from pathlib import Path

from upcard import garbage
from upcard.basic_chart import basic_chart
from upcard.files.charts import Warn, read_chart
from upcard.files.counts import CountSettings, is_a_count
from upcard_clients.bots.bot import Bot, BotError
from upcard_clients.bots.built_in import BUILT_IN, ChartBot, CountingBot, Perfect, load_class
from upcard_protocol.counting.counts import COUNTS
from upcard_protocol.counting.real_play import RealPlay
from upcard_protocol.settings.values import nearest

_WITH_A_CHART = {"basic": ChartBot, "chart": ChartBot, "perfect": Perfect}


def is_a_class(name: str) -> bool:
    # Path.exists would raise for a name that is too long.
    return ":" in name and not os.path.exists(name) and not is_a_count(name)  # noqa: PTH110


def users_bot(name: str) -> Bot:
    garbage.collect_as_usual()
    return load_class(name)


def find_bot(
    name: str,
    chart_path: str,
    counting: CountSettings,
    spot: int | None = None,
    warn: Warn = warnings.warn,
    real_play: RealPlay | None = None,
    seed: int | None = None,
) -> Bot:
    """`seed` is that of a counter's mistakes."""
    word = name.lower().replace("_", "-")
    count = counting.system(name if is_a_count(name) else "")
    if spot and (not count or count.two_spots_from is None):
        raise BotError("--spot is for a count with --two-spots-from")
    if count:
        if not is_a_count(name) and word not in ("", "basic", "chart"):
            raise BotError(f"a count plays basic strategy or --strategy-file, and not {name}")
        counting.require_a_fitting_ramp(count)
        seed = secrets.randbits(64) if seed is None else seed
        return CountingBot(count, read_chart(chart_path, warn), basic_chart, spot, real_play, seed)
    if real_play:
        real_play.refuse("it needs a count; add --count hi-lo")
    if word in _WITH_A_CHART:
        return _WITH_A_CHART[word](read_chart(chart_path, warn), basic_chart)
    if chart_path:
        raise BotError(f"--strategy-file is for the {' and '.join(_WITH_A_CHART)} bots")
    if word in BUILT_IN:
        return BUILT_IN[word]()
    if is_a_class(name):
        return users_bot(name)
    if os.path.exists(name) or Path(name).suffix:  # noqa: PTH110
        return ChartBot(read_chart(name, warn), basic_chart)
    guess = nearest(word, [*BUILT_IN, *_WITH_A_CHART, *COUNTS])
    raise BotError(f"{name!r} is not a bot, a file or module:Class{guess}")
