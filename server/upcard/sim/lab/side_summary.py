"""The side bets' part of a report. docs/reference/side-bets.md has the keys."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from upcard.sim.arrays.side_bet import Staked
from upcard.sim.lab.findings import Findings, SideAtCount, SideFindings, cells_of
from upcard.sim.lab.risk import SideNets
from upcard.sim.lab.run import Lab
from upcard_protocol.counting.tags import tags_in_words
from upcard_protocol.money import CHIP
from upcard_protocol.reports.margins import ShoeSums
from upcard_protocol.reports.report import Report, side_report


def side_summary(found: Findings, lab: Lab) -> Report:
    """The `side_` keys are for all her side bets together."""
    rows = [_of_one_bet(found, lab, *each) for each in _each_bet(found, lab)]
    net = sum(_net(lab, *each) for each in _each_bet(found, lab))
    edge, margin = _edge(found.side_shoes, lab)
    return {
        "side_bet": ", ".join(staked.bet.name for staked in lab.sides),
        # An old checkpoint has not counted them. Its bets went by one count, so the most is all.
        "side_played": max(found.side_rounds / found.hands, *(row["played"] for row in rows)),
        **side_report(side_waged(found, lab) * CHIP, round(net * CHIP)),
        "side_edge": edge,
        "side_margin": margin,
        "by_side_bet": rows,
    }


def side_by_count(found: Findings, lab: Lab, rarest: float) -> list[dict[str, Any]]:
    """Each bet by the count that it goes by, but for counts with fewer rounds than `rarest`."""
    rows = []
    for staked, side in _each_bet(found, lab):
        rounds: dict[int, float] = defaultdict(float)
        hands: dict[int, float] = defaultdict(float)
        adjusted: dict[int, float] = defaultdict(float)
        for main, own, sums in (*cells_of(side.is_in), *cells_of(side.waiting)):
            rounds[own] += sums.rounds
            hands[own] += sums.rounds * lab.spots[main]
            adjusted[own] += sums.adjusted
        rows += [
            {
                "bet": staked.bet.name,
                "count": at,
                "frequency": rounds[at] / found.hands,
                "stake": staked.chips[at] if staked.own_count or lab.bets[at] else 0,
                "edge": adjusted[at] / hands[at],
            }
            for at in sorted(rounds)
            if rounds[at] >= rarest and (staked.own_count or lab.count)
        ]
    return rows


def side_waged(found: Findings, lab: Lab) -> int:
    return sum(_waged(lab, *each) for each in _each_bet(found, lab))


def side_nets(found: Findings, lab: Lab) -> SideNets:
    nets = SideNets({}, 0)
    for staked, side in _each_bet(found, lab):
        shares = side.shares_paid({at for at, chips in staked.chips.items() if chips})
        stakes = side.shoes.n / found.hands
        nets = nets.plus(SideNets.of(shares, side.shoes.mean, max(staked.chips.values()), stakes))
    return nets


def _each_bet(found: Findings, lab: Lab) -> Iterable[tuple[Staked, SideFindings]]:
    return zip(lab.sides, found.sides, strict=True)


def _of_one_bet(found: Findings, lab: Lab, staked: Staked, side: SideFindings) -> dict[str, Any]:
    waged = _waged(lab, staked, side)
    edge, margin = _edge(side.shoes, lab)
    row = {
        "bet": staked.bet.name,
        "played": sum(sums.rounds for *_, sums in _stakes(lab, staked, side)) / found.hands,
        "waged": waged,
        "net": round(_net(lab, staked, side) * CHIP) / CHIP,
        "edge": edge,
        "margin": margin,
        "win_rate": 100 * (edge or 0.0) * waged / found.hands,
    }
    if any(each.own_count for each in lab.sides):
        row["tags"] = tags_in_words(staked.own_count.tags) if staked.own_count else None
    return row


def _stakes(lab: Lab, staked: Staked, side: SideFindings) -> Iterator[tuple[int, int, SideAtCount]]:
    """The rounds in which she staked it, with her chips on each spot, and her spots."""
    for main, own, sums in cells_of(side.is_in):
        if lab.bets[main] and staked.chips[own]:
            yield staked.chips[own], lab.spots[main], sums


def _waged(lab: Lab, staked: Staked, side: SideFindings) -> int:
    stakes = _stakes(lab, staked, side)
    return sum(chips * spots * round(sums.rounds) for chips, spots, sums in stakes)


def _net(lab: Lab, staked: Staked, side: SideFindings) -> float:
    return sum(chips * sums.net for chips, _, sums in _stakes(lab, staked, side))


def _edge(stakes: ShoeSums, lab: Lab) -> tuple[float | None, float | None]:
    """With its margin. A bet that was never staked has neither."""
    if not stakes.n:
        return None, None
    return stakes.mean, stakes.margin(lab.settings.session.error_standard_deviations)
