"""The simulator and the lab on one core, beside the earlier build and LibreBlackjack."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

from bench.builds import EARLIER, OURS, THIS_BUILD, Build
from bench.conditions import LIBREBLACKJACK, Conditions
from bench.runs import MILLIONS, Simulation, resident
from bench.tools import CORES, Measure, Turns, number, pinned, say, timed

CUT_CARD = "With a cut card"
SHUFFLING = "Shuffling every round"
INDICES = "Counting, with 18 indices"
SEATS = "Counting, at four seats"
LUCK_FREE = "Luck-free rounds"
WORKS: dict[str, dict[str, object]] = {
    CUT_CARD: {},
    SHUFFLING: {"shuffle_every_hand": True},
    INDICES: {"count": "hi-lo", "indices": "illustrious-18"},
    SEATS: {"count": "hi-lo", "seats": 4},
    LUCK_FREE: {"luck_free": True},
}
# These take the peer a second or so.
PEERS_WORKS = {CUT_CARD: (2_000_000, "false"), SHUFFLING: (400_000, "true")}
MARGIN = 1e-4


def run(conditions: Conditions) -> None:
    with _simulations(conditions.builds, conditions.scale) as simulations:
        measures: dict[str, Measure] = {}
        for work in WORKS:  # Those that are compared come next to each other.
            measures |= {name: each for name, each in simulations.items() if name.startswith(work)}
            if conditions.libreblackjack and work in PEERS_WORKS:
                measures[_of(work, LIBREBLACKJACK)] = partial(_peers_rate, conditions, work)
        rates = conditions.by_turns(measures, 5)
    _beside(rates, LIBREBLACKJACK, *PEERS_WORKS)
    _beside(rates, EARLIER, *WORKS)
    for work in (INDICES, SEATS):
        rates.say(f"{work}, over the plain rate", _of(work), _of(CUT_CARD), *MILLIONS)

    ours = _of(LUCK_FREE), simulations[_of(LUCK_FREE)].rounds_to(MARGIN, "adjusted_margin")
    raw = simulations[_of(CUT_CARD)].rounds_to(MARGIN, "error")  # The peer's game is the same.
    _to_a_margin(rates, LIBREBLACKJACK, ours, (_of(CUT_CARD, LIBREBLACKJACK), raw))
    if earlier := simulations.get(name := _of(LUCK_FREE, EARLIER)):
        _to_a_margin(rates, EARLIER, ours, (name, earlier.rounds_to(MARGIN, "adjusted_margin")))


def run_with_avx2_alone(conditions: Conditions) -> None:
    if not _uses_avx512(THIS_BUILD):
        say("With AVX2 alone", "skipped", "this processor has no AVX-512 to leave out")
        return
    builds = [build.with_avx2_alone() for build in conditions.builds]
    assert not any(map(_uses_avx512, builds)), "Numba still compiles for AVX-512"
    with _simulations(builds, conditions.scale) as simulations:
        _beside(conditions.by_turns(simulations, 3), EARLIER, *WORKS)


def _uses_avx512(build: Build) -> bool:
    with resident(build) as loaded:
        return bool(loaded("uses_avx512"))


def _of(work: str, whose: str = OURS) -> str:
    return f"{work}, {whose}"


@contextmanager
def _simulations(builds: list[Build], seconds: float) -> Iterator[dict[str, Simulation]]:
    with ExitStack() as stack:
        residents = {build.name: stack.enter_context(resident(build)) for build in builds}
        yield {
            _of(work, name): Simulation(loaded, seconds, **settings)
            for work, settings in WORKS.items()
            for name, loaded in residents.items()
        }


def _peers_rate(conditions: Conditions, work: str) -> float:
    rounds, shuffles = PEERS_WORKS[work]
    rounds = conditions.sized(rounds)
    flags = "-i", "--decks=6", f"-n{rounds}", f"--shuffle_every_hand={shuffles}"
    with pinned(CORES[-1]):
        return rounds / timed(conditions.libreblackjack, *flags)


def _beside(rates: Turns, other: str, *works: str) -> None:
    for work in works:
        rates.say(f"{work}, over {other}", _of(work), _of(work, other), *MILLIONS)


def _to_a_margin(
    rates: Turns, other: str, ours: tuple[str, float], theirs: tuple[str, float]
) -> None:
    """Each side is the name of its rate, and the rounds that it needs."""
    (our_name, our_rounds), (their_name, their_rounds) = ours, theirs
    what = f"Speed to a margin of ±{MARGIN:.2%}, over {other}"
    our_time = number(our_rounds / rates[our_name])
    if their_name not in rates:
        say(what, "skipped", f"{our_time} s")
        return
    ratio = rates.ratio(our_name, their_name) * their_rounds / our_rounds
    their_time = number(their_rounds / rates[their_name])
    say(what, f"{number(ratio)} times", f"{our_time} against {their_time} s")
