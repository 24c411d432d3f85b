"""How earlier versions saved a side bet's sums.

Version 0.1.0 staked one side bet at most, and saved its sums among the run's own. Until a bet could
have a count of its own, they were by the main count alone, with its rounds.
"""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from upcard.sim.lab.findings import AtCount, SideAtCount


class _Side(BaseModel):
    by_count: dict[int, tuple[float, float, float]]  # net, adjusted, and the net while waiting
    shoes: Any = None


class _Total(BaseModel):
    by_count: dict[int, AtCount]
    waiting: dict[int, AtCount] = {}
    sides: list[_Side]


def upgraded(total: Mapping[str, Any]) -> dict[str, Any]:
    """A saved total, with any such sums in today's form. No report reads those that it lacks."""
    rest = dict(total)
    if by_count := rest.pop("side_by_count", None):
        rest["sides"] = [{"by_count": by_count, "shoes": rest.get("side_shoes")}]
    if not any("by_count" in side for side in rest.get("sides", ())):
        return rest
    old = _Total.model_validate(rest)
    return rest | {"sides": [_by_both_counts(side, old) for side in old.sides]}


def _by_both_counts(side: _Side, old: _Total) -> dict[str, Any]:
    is_in, waiting = {}, {}
    for at, (net, adjusted, net_waiting) in side.by_count.items():
        waited = old.waiting.get(at, AtCount()).rounds
        is_in[at] = {at: SideAtCount(old.by_count[at].rounds - waited, net - net_waiting, adjusted)}
        if waited:
            waiting[at] = {at: SideAtCount(waited, net_waiting)}
    return {"is_in": is_in, "waiting": waiting, "shoes": side.shoes}
