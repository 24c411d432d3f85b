"""What a counter could win from the main game, by dealing whole shoes in the lab.

Her bets do not change the cards, so one luck-free run with a flat bet prices any ramp. Her bets are
chosen on some of its batches and priced on the others, or their luck would count as her skill.
"""

from collections.abc import Mapping, Sequence
from functools import reduce
from operator import add

from upcard import exact
from upcard.cores import cores
from upcard.exact.indices import fit_gains
from upcard.exact.indices.gains import as_plays
from upcard.game.shoe import cut_card_place
from upcard.queries.sheet_answer import Absent, Counter, Counters, CutCard, Effects, Figure
from upcard.sim.arrays.count import WHOLE_COUNTS
from upcard.sim.lab.findings import Findings
from upcard.sim.lab.risk import Winnings, kelly_bets
from upcard.studies.sheet import sampled_shoes
from upcard.studies.sheet.edges import Basic
from upcard.studies.sheet.work import (
    DEVIATIONS,
    DoesNotApplyError,
    Work,
    needed,
    or_absent,
    ratio_of,
)
from upcard_protocol.counting.counts import Count, Ramp
from upcard_protocol.counting.index_plays import IndexPlays
from upcard_protocol.families import family_of
from upcard_protocol.rules.cards import VALUES

Dealt = list[Findings]
_SHOES_FOR_INDICES = 60  # More would hardly change what the plays win.


def deal_whole_shoes(
    work: Work, basic: Basic | Absent, removal: Effects | Absent, by_indices: bool = False
) -> Dealt:
    count = Count(tags=needed(needed(removal).tags), true_count=True)
    chart = needed(basic).chart
    if by_indices:
        count = count.model_copy(update={"indices": _index_plays(work, count)})
    return work.simulate(chart, count, luck_free=True)


def _index_plays(work: Work, count: Count) -> IndexPlays:
    settings = work.settings
    in_front = cut_card_place(settings.penetration, work.shoe.size)
    workers = settings.workers or cores()
    gains = fit_gains(work.rules, in_front, _SHOES_FOR_INDICES, work.origin, workers)
    return as_plays(gains.indices(count))


def cut_card(work: Work, dealt: Dealt | Absent) -> CutCard:
    if work.shoe.infinite:
        raise DoesNotApplyError("An infinite shoe has no cut card.")
    shoes = reduce(add, needed(dealt)).shoes
    mean = Figure.simulated(shoes.mean, shoes.margin(DEVIATIONS) or 0)
    return CutCard(
        basis=f"Basic strategy, at one seat, with the cut card at {work.penetration} of the shoe. "
        f"{shoes.n:,} rounds were simulated, with the luck taken out.",
        house_edge=mean.times(-1 / work.card.hands_dealt),
    )


def counters(
    work: Work, basic: Basic | Absent, removal: Effects | Absent, dealt: Dealt | Absent
) -> Counters:
    if not family_of(work.rules).has_kernels:
        return _from_sampled_shoes(work, needed(removal))
    batches = needed(dealt)
    plays = "plays basic strategy, uninsured. With --index-plays, she would win more."
    if work.settings.index_plays:
        batches = deal_whole_shoes(work, basic, removal, by_indices=True)
        plays = "plays and insures by that count too, with every index play worth learning."
    pilot = len(batches) // sampled_shoes.PILOT_SHARE
    by_count = dict(sorted(reduce(add, batches[:pilot]).by_count.items()))
    batches = batches[pilot:]
    spread = work.settings.spread
    bets = kelly_bets(by_count, spread, dict.fromkeys(WHOLE_COUNTS, True))
    ramp = str(Ramp.of(bets))
    spreading = _counter(work, f"Every round, from 1 to {spread} units", bets, batches)

    def only_with_the_edge() -> Counter:
        gains = {at: sums.adjusted for at, sums in by_count.items()}
        trigger = sampled_shoes.trigger_of(gains)
        flat = {at: int(at >= trigger) for at in WHOLE_COUNTS}
        return _counter(work, sampled_shoes.from_trigger(trigger), flat, batches)

    each = " A unit goes on each of her two hands." * (work.card.hands_dealt > 1)
    return Counters(
        basis=f"She sits alone, with {work.penetration} of the shoe dealt. She keeps a true count "
        "of the tags above: their sum over the cards seen, for each deck unseen, rounded down. She "
        f"{plays}{each} Her bets were chosen on one simulation, and measured on another of "
        f"{sum(batch.hands for batch in batches):,} rounds, with the luck taken out.",
        ways={"spread": spreading, "count": or_absent(only_with_the_edge)},
        ramp=ramp,
        score=_score(spreading.win_per_100, Winnings.of(reduce(add, batches).by_count, bets)),
    )


def _counter(
    work: Work, words: str, bets: Mapping[int, int], batches: Sequence[Findings]
) -> Counter:
    rounds = [batch.hands for batch in batches]
    by_count = [batch.by_count.items() for batch in batches]
    won = [sum(bets[at] * sums.adjusted for at, sums in each) for each in by_count]
    bet = [sum(bets[at] * sums.rounds for at, sums in each) for each in by_count]
    played = [sum(sums.rounds for at, sums in each if bets[at]) for each in by_count]
    sampled_shoes.require_enough_bets(sum(played))
    share = Figure.exact(1) if all(bets.values()) else ratio_of([*zip(played, rounds, strict=True)])
    return Counter(
        bets=words,
        played=share,
        edge=ratio_of([*zip(won, bet, strict=True)]).times(1 / work.card.hands_dealt),
        win_per_100=ratio_of([*zip(won, rounds, strict=True)]).times(100),
    )


def _score(win: Figure, winnings: Winnings) -> Figure | None:
    """It goes as the square of the win, whose margin far outweighs the variance's."""
    if not winnings.wins or win.margin is None:
        return None
    return Figure.simulated(
        winnings.score, winnings.score * ((1 + win.margin / win.value) ** 2 - 1)
    )


def _from_sampled_shoes(work: Work, effects: Effects) -> Counters:
    """For a family that only the analyser can play quickly."""

    def value(left: sampled_shoes.Left) -> float:
        counts = tuple(sum(n for card, n in left.items() if card.value == v) for v in VALUES)
        return exact.round_ev(work.rules, counts).ev

    found = sampled_shoes.counters(work, value, effects, seconds_each=0.003)
    spread = Absent(reason=f"The compiled simulator does not play {family_of(work.rules).title}.")
    return Counters(
        basis=f"She plays each hand best for the cards left. {found.basis}",
        ways={"spread": spread, **found.ways},
    )
