"""Writes a side bet out as a file, for a person to edit."""

from upcard_protocol.side_bets.bet import SideBet


def file_of(bet: SideBet, within: str = "") -> str:
    """`within` begins each line's heading, for a bet that stands in a game's file."""
    statements = list(map(_spaced, bet.head))
    for line in bet.lines:
        statements += "", f"[{within}lines.{line.name}]", *map(_spaced, line.entries)
    return "\n".join(statements) + "\n"


def _spaced(entry: str) -> str:
    return entry.replace("=", " = ", 1)
