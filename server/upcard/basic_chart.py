"""Basic strategy for any rules. Nothing here loads Numba until a chart must be derived."""

from upcard import chart_cache
from upcard.families import parts_of
from upcard_protocol.caches import cached
from upcard_protocol.chart.chart import Chart
from upcard_protocol.rules.rules import Rules


@cached
def basic_chart(rules: Rules) -> Chart:
    if kept := chart_cache.find(rules):
        return kept
    from upcard.exact.shoe import Composition

    chart: Chart = parts_of(rules).derive_chart(rules, Composition.of(rules))
    chart_cache.keep(rules, chart)
    return chart
