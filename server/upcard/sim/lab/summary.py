"""The lab's part of a report. docs/counters/counters-report.md has the keys."""

from upcard.sim.lab.findings import AtCount, Findings
from upcard.sim.lab.risk import Winnings, kelly_bets
from upcard.sim.lab.run import Lab
from upcard.sim.lab.side_summary import side_by_count, side_nets, side_summary, side_waged
from upcard_protocol.counting.counts import Count, Ramp
from upcard_protocol.counting.tags import tags_in_words
from upcard_protocol.reports.margins import ruin_report
from upcard_protocol.reports.report import Report, distribution_report

RAREST_COUNT_LISTED = 1e-4


def summary(found: Findings, lab: Lab, count: Count | None, spread: int) -> Report:
    report: Report = {}
    if lab.options.luck_free:
        report |= found.shoes.report(lab.settings.session.error_standard_deviations, lab.bet_range)
    if found.pairs.rounds:
        report["covariance"] = found.pairs.covariance
    if not found.hands:
        return report
    if lab.sides:
        report |= side_summary(found, lab)
    winnings = Winnings(found.shoes.mean, found.tally.variance)
    if count:
        report |= _worth(found, lab, count, winnings)
    if lab.settings.stakes.bankroll > 0:
        report |= _ruin(found, lab, winnings)
    if count and not lab.options.real_play.cover:  # Under cover, no other ramp can be priced.
        report |= _kelly(found, lab, spread)
    if count:
        report |= _by_count(found, lab)
    if sides := side_by_count(found, lab, RAREST_COUNT_LISTED * found.hands):
        report["side_by_count"] = sides
    if lab.options.distribution:
        report |= distribution_report(found.nets)
    return report


def _worth(found: Findings, lab: Lab, count: Count, winnings: Winnings) -> Report:
    by_count = lab.played_by_count(found)
    played = sum(sums.rounds for sums in by_count.values())
    bet = sum(lab.hands_dealt(at) * chips for at, chips in lab.chips_by_count(found).items())
    flat_net = sum(sums.adjusted / lab.hands_dealt(at) for at, sums in found.by_count.items())
    return {
        "tags": tags_in_words(count.tags),
        "ramp": "flat" if lab.settings.session.flat_bet else str(count.ramp),
        **lab.options.real_play.written(),
        "played": played / found.hands,
        "average_bet": bet / (played or 1),
        "edge": found.shoes.y / (bet + side_waged(found, lab) or 1),
        "flat_edge": flat_net / found.hands,
        "win_rate": 100 * winnings.mean,
        "n0": winnings.n0,
        "score": winnings.score,
    }


def _ruin(found: Findings, lab: Lab, winnings: Winnings) -> Report:
    side = side_nets(found, lab)
    winnings = winnings._replace(variance=winnings.variance - side.luck).for_risk(side.nets)
    bankroll = float(lab.settings.stakes.bankroll)
    lifetime = lab.options.lifetime
    deviations = lab.settings.session.error_standard_deviations
    return {
        "risk_of_ruin": winnings.ruin(bankroll),
        "lifetime": lifetime,
        "ruin_expected": winnings.ruin_within(bankroll, lifetime),
        **ruin_report(found.ruined, found.lives, deviations),
    }


def _kelly(found: Findings, lab: Lab, spread: int) -> Report:
    stakes = [bet for bet in lab.bets.values() if bet] or [1]
    most = lab.settings.stakes.highest_bet // lab.settings.stakes.minimum_bet
    # Where she sat out, `by_count` only helps to find the commonest count.
    sat_out = {at: sums for at, sums in found.by_count.items() if not lab.bets[at]}
    by_count = sat_out | lab.played_by_count(found) or {0: AtCount(rounds=found.hands)}
    bets = kelly_bets(
        dict(sorted(by_count.items())), min(spread or max(stakes) // min(stakes), most), lab.bets
    )
    kelly = Winnings.of(by_count, bets, found.hands)
    unit = lab.settings.stakes.minimum_bet
    return {
        "kelly_ramp": str(Ramp.of(bets)),
        "kelly_score": kelly.score,
        "kelly_bankroll": unit * kelly.variance / kelly.mean if kelly.wins else None,
    }


def _by_count(found: Findings, lab: Lab) -> Report:
    rarest = RAREST_COUNT_LISTED * found.hands
    counts = sorted(at for at, sums in found.by_count.items() if sums.rounds >= rarest)
    rows = _rows_by_count(found, lab, counts)
    if len(lab.sides) == 1 and not lab.sides[0].own_count:
        for row, side in zip(rows, side_by_count(found, lab, rarest), strict=True):
            row |= {"side_stake": side["stake"], "side_edge": side["edge"]}
    return {"by_count": rows}


def _rows_by_count(found: Findings, lab: Lab, counts: list[int]) -> list[dict[str, float | None]]:
    played = lab.played_by_count(found)
    rows: list[dict[str, float | None]] = []
    for at in counts:
        sums = found.by_count[at]
        hers = played.get(at, sums)
        variance = hers.squares / hers.rounds - (hers.net / hers.rounds) ** 2
        row = {
            "count": at,
            "frequency": sums.rounds / found.hands,
            "bet": lab.bets[at],
            "edge": hers.adjusted / (hers.rounds * lab.hands_dealt(at)),
            "variance": variance if at in played or lab.spots[at] == 1 else None,
        }
        if at in found.covered.chips:
            row["bet"] = found.covered.chips[at] / hers.rounds
        if found.waiting:
            row["played"] = played.get(at, AtCount()).rounds / sums.rounds
        if len(set(lab.spots.values())) > 1:
            row["spots"] = lab.spots[at]
        rows.append(row)
    return rows
