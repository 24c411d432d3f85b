"""Made-up answers for `/openapi.json`, as a new server has no player or shoe to ask about."""

from datetime import UTC, datetime
from hashlib import sha256

from pydantic import BaseModel

from upcard.host.records import records
from upcard.host.records.lookups import RevealedSeed

_ROUND = records.RoundRecord(
    number=1,
    table="vegas",
    ended=datetime(2026, 1, 1, 20, 30, tzinfo=UTC),
    bet=10,
    net=10,
    adjusted=-0.06,
    bankroll=10,
    hands=[["TS", "9H"]],
    decisions=["stand"],
    dealer=["8D", "KC"],
    others=[],
)
_SCORE = records.Score(
    rounds=1, bets=1, watched=0, net=10, mean=10, margin=None, adjusted=-0.06, adjusted_margin=None
)
_SEED = "0123456789abcdef" * 4
ANSWERS: dict[str, BaseModel] = {
    "/players/{name}": records.PlayerRecord(
        name="ann", rounds=1, bankroll=10, hidden=0, in_use=False, tables={"vegas": _SCORE}
    ),
    "/players/{name}/rounds": records.Rounds(name="ann", rounds=[_ROUND], next=None, hidden=0),
    "/seed": RevealedSeed(commit=sha256(_SEED.encode()).hexdigest(), seed=_SEED),
    "/rounds": records.Export(rounds=[records.ExportedRound(player="ann", **dict(_ROUND))]),
}
