"""How much tighter luck-free results are, and how long indices take."""

from bench.builds import THIS_BUILD
from bench.conditions import Conditions
from bench.runs import Simulation, resident
from bench.tools import say

PLAYERS: dict[str, dict[str, object]] = {
    "flat": {},
    "1 to 12 spread": {"count": "hi-lo"},
    "shuffling every round": {"shuffle_every_hand": True},
}


def run(conditions: Conditions) -> None:
    with resident(THIS_BUILD) as loaded:
        for what, settings in PLAYERS.items():
            simulation = Simulation(loaded, conditions.scale, luck_free=True, **settings)
            detail = f"{simulation() / 1e6:.1f} million rounds a second"
            tighter = simulation.report["error"] / simulation.report["adjusted_margin"]
            say(f"Luck-free margin, {what}", f"{tighter:.0f} times", detail)
    THIS_BUILD.timed("upcard", "indices", "--shoes=50")  # Any compiling is done here.
    say("upcard indices, with start-up", f"{THIS_BUILD.timed('upcard', 'indices'):.0f} s")
