"""Edge by count, and a fan of bankrolls."""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

from upcard.sim.lab.findings import Findings
from upcard.sim.lab.ledger import PATH_STEPS
from upcard.sim.lab.run import Lab

RAREST_COUNT_DRAWN = 1e-3
_GREEN, _RED, _GREY = "#1c7a54", "#b3402f", "#8a9490"


def draw(path: Path, found: Findings, lab: Lab) -> None:
    figure = Figure(figsize=(11, 4.4), layout="constrained")
    parts = figure.subplot_mosaic("eb;fb", height_ratios=[3, 1])
    figure.suptitle(f"{lab.settings.rules}, {found.hands:,} rounds")
    _draw_edges(parts["e"], parts["f"], found, lab)
    _draw_bankrolls(parts["b"], found, lab)
    for axes in parts.values():
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=120)


def _draw_edges(axes: Axes, strip: Axes, found: Findings, lab: Lab) -> None:
    common = {
        at: s for at, s in found.by_count.items() if s.rounds >= RAREST_COUNT_DRAWN * found.hands
    }
    edges = [sums.adjusted / (sums.rounds * lab.hands_dealt(at)) for at, sums in common.items()]
    axes.bar(list(common), edges, color=[_GREEN if edge > 0 else _RED for edge in edges])
    axes.axhline(0, color="black", linewidth=0.6)
    axes.set(title="Edge at each count", ylabel="Edge")
    strip.bar(list(common), [sums.rounds / found.hands for sums in common.values()], color=_GREY)
    strip.set(xlabel="Count", ylabel="Rounds")
    for each in (axes, strip):
        each.xaxis.set_major_locator(MaxNLocator(integer=True))
        each.yaxis.set_major_formatter(PercentFormatter(1))


def _draw_bankrolls(axes: Axes, found: Findings, lab: Lab) -> None:
    """A ruined bankroll stays at 0."""
    axes.set(title=f"{len(found.paths)} bankrolls", xlabel="Rounds", ylabel="Chips", xmargin=0)
    if not found.paths:
        axes.set_title(f"A bankroll's lifetime takes {lab.options.lifetime:,} rounds")
        return
    start = float(lab.settings.stakes.bankroll)
    paths = np.array(found.paths)
    chips = start + np.pad(paths[:, :PATH_STEPS], ((0, 0), (1, 0)))
    if start > 0:
        chips[:, 1:][start + paths[:, PATH_STEPS:] <= 0] = 0
    rounds = np.linspace(0, lab.options.lifetime, PATH_STEPS + 1)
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
