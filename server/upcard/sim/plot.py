"""Edge by count, and a fan of bankrolls."""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

from upcard.sim.findings import Findings
from upcard.sim.lab import PATH_STEPS, Lab

RAREST_COUNT_DRAWN = 1e-3
_GREEN, _RED, _GREY = "#1c7a54", "#b3402f", "#8a9490"


def draw(path: Path, found: Findings, lab: Lab) -> None:
    figure = Figure(figsize=(11, 4.4), layout="constrained")
    edges, bankrolls = figure.subplots(1, 2)
    figure.suptitle(f"{lab.settings}, {found.hands:,} rounds")
    _draw_edges(edges, found, lab)
    _draw_bankrolls(bankrolls, found, lab)
    for axes in (edges, bankrolls):
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=120)


def _draw_edges(axes: Axes, found: Findings, lab: Lab) -> None:
    common = {
        at: s for at, s in found.by_count.items() if s.rounds >= RAREST_COUNT_DRAWN * found.hands
    }
    edges = [sums.adjusted / (sums.rounds * lab.study.spots) for sums in common.values()]
    bars = axes.bar(list(common), edges, color=[_GREEN if edge > 0 else _RED for edge in edges])
    shares = [f"{sums.rounds / found.hands:.1%}" for sums in common.values()]
    axes.bar_label(bars, shares, fontsize=7, color="#555", rotation=90, padding=3)
    axes.axhline(0, color="black", linewidth=0.6)
    axes.set(title="Edge at each count, with its share of the rounds", xlabel="Count", ymargin=0.15)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _draw_bankrolls(axes: Axes, found: Findings, lab: Lab) -> None:
    """A ruined bankroll stays at 0."""
    axes.set(title=f"{len(found.paths)} bankrolls", xlabel="Rounds", ylabel="Chips", xmargin=0)
    if not found.paths:
        axes.set_title(f"A bankroll's lifetime takes {lab.study.lifetime:,} rounds")
        return
    start, paths = float(lab.settings.bankroll), np.array(found.paths)
    chips = start + np.pad(paths[:, :PATH_STEPS], ((0, 0), (1, 0)))
    if start > 0:
        chips[:, 1:][start + paths[:, PATH_STEPS:] <= 0] = 0
    rounds = np.linspace(0, lab.study.lifetime, PATH_STEPS + 1)
    axes.plot(rounds, chips[:25].T, color=_GREY, linewidth=0.5, alpha=0.6)
    for share, alpha in (90, 0.15), (50, 0.3):
        low, high = np.percentile(chips, [50 - share / 2, 50 + share / 2], axis=0)
        axes.fill_between(
            rounds, low, high, color=_GREEN, alpha=alpha, linewidth=0, label=f"Middle {share}%"
        )
    axes.plot(rounds, np.median(chips, axis=0), color=_GREEN, linewidth=2, label="Median")
    axes.legend(frameon=False, loc="upper left")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
