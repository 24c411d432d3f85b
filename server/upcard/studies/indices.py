"""A count's index plays, from the exact values of a sample of shoes."""

from typing import Annotated, NamedTuple

from upcard.cores import cores
from upcard.files.counts import CountSettings, count_file
from upcard.files.saving import save, writable
from upcard.game.settings import Seed, Switch
from upcard.game.shoe import cut_card_place
from upcard.studies.monitor import Monitor, Progress
from upcard.studies.settings import Text, Workers
from upcard_protocol.counting.count_choice import CountName, RampChoice
from upcard_protocol.counting.counts import USUAL_COUNT, Count, Habits, Ramp
from upcard_protocol.counting.index_plays import FURTHEST_COUNT
from upcard_protocol.counting.tags import TAG
from upcard_protocol.families import require_countable
from upcard_protocol.rules.rule_card import rule_card
from upcard_protocol.rules.rules import Rules
from upcard_protocol.settings import values
from upcard_protocol.settings.model import Given, Settings, part, setting

USUAL_OUTPUT = "indices.toml"


class IndicesSettings(Settings):
    title = "The study"

    count: CountName = setting(USUAL_COUNT, CountSettings.descriptions()["count"])
    ramp: RampChoice = setting(
        None, "Her bets, which rank the plays; by default the count's.", "ramp", "bet_ramp"
    )
    best: Annotated[int, values.count(0, 1e4)] = setting(
        0, "Keep only so many plays, those worth most; 0 keeps all."
    )
    risk_averse: Switch = setting(False, "Find the indices with the best SCORE, not the best win.")
    penetration: Annotated[float, values.share(0.1)] = setting(
        0.75, "The share of the shoe in front of the cut card."
    )
    shoes: Annotated[int, values.count(50, 1e4)] = setting(300, "Shoes to value exactly.")
    output: Text = setting("", f"The file to write; without --json, {USUAL_OUTPUT}.")
    rng_seed: Seed = setting(None, "The same seed samples the same shoes.", "rng_seed", "seed")
    workers: Workers = setting(0, "Threads; 0 is one a core.")
    habits: Habits = part()
    rules: Rules = part()


class Indices(NamedTuple):
    """As JSON has them. The plays worth most come first."""

    rules: str
    ramp: str
    indices: dict[str, int]
    gains: dict[str, float]  # in units for each round
    whole_gain: float  # with the plays that `best` left out


def derive(settings: IndicesSettings, monitor: Monitor) -> Indices:
    """With an `output`, it saves them as a count file."""
    rules = settings.rules
    require_countable(rules)
    count = _count_of(settings)
    count.require_values()
    path = writable("output", settings.output) if settings.output else None
    with monitor.loading():
        from upcard.exact.indices import fit_gains
        from upcard.exact.indices.gains import as_written
        from upcard.sim.workers.chunks import origin

    valued: list[None] = []
    with monitor.watching(settings.shoes, lambda: Progress(len(valued), f"{len(valued)} shoes")):
        found = fit_gains(
            rules,
            cut_card_place(settings.penetration, rules.decks * len(rule_card(rules).deck)),
            settings.shoes,
            origin(settings.rng_seed),
            settings.workers or cores(),
            lambda: valued.append(None),
        ).indices(count, count.units, settings.risk_averse)
    plays = as_written(found[: settings.best or None])
    gains = {key: each.gain for key, each in zip(plays, found, strict=False)}
    if path:
        heading = (
            f"For {rules}, dealt to {settings.penetration:.0%}. The plays worth most come first."
        )
        save("output", path, count_file(count, rules, heading, plays))
    return Indices(str(rules), str(count.ramp), plays, gains, sum(each.gain for each in found))


def _count_of(settings: IndicesSettings) -> Count:
    """A running count's own ramp is for its own start, so it moves with `--starting-count`."""
    name, decks = settings.count or USUAL_COUNT, settings.rules.decks
    count = CountSettings.read([Given("ramp", settings.ramp)], settings.habits).system(name)
    assert count
    if settings.ramp is not None or not settings.habits.starting_count or count.divides:
        return count
    usual = CountSettings().system(name)
    assert usual
    shift = round((count.start(decks) - usual.start(decks)) / TAG)
    units = {at: count.ramp.units(at - shift) for at in range(-FURTHEST_COUNT, FURTHEST_COUNT + 1)}
    return count.model_copy(update={"ramp": Ramp.of(units)})
