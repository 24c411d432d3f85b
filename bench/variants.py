"""The simulator under other rules and games, beside ordinary blackjack, on one core."""

from bench.builds import THIS_BUILD
from bench.conditions import Conditions
from bench.games import COMPILED_GAMES
from bench.runs import MILLIONS, Simulation, resident

HOUSE_RULES = (
    "push22,tieslose,win21,winbj",
    "charlie6,dany,rescue",
    "charlie5,dany,rescue,redouble,push22,win21,winbj,enhc,obo",
)
VARIANTS: dict[str, dict[str, object]] = {
    "Counting for bets only": {"count": "hi-lo"},
    **{words: {"rules": words} for words in HOUSE_RULES},
    **{game: {"game": game} for game in COMPILED_GAMES},
}


def run(conditions: Conditions) -> None:
    with resident(THIS_BUILD) as loaded:
        simulations = {
            name: Simulation(loaded, conditions.scale / 3, **VARIANTS.get(name, {}))
            for name in ("plain", *VARIANTS)
        }
        rates = conditions.by_turns(simulations, 3)
    for name in VARIANTS:
        rates.say(f"{name}, over plain", name, "plain", *MILLIONS)
