"""Luck-free results. An earlier round keeps its luck, and counts as a shoe of its own."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"

_FROM = {
    "adjusted": (sa.Double, "net"),
    "shoes": (sa.BigInteger, "rounds"),
    "shoes_nn": (sa.Double, "rounds"),
    "shoes_ny": (sa.Double, "net"),
    "shoes_yy": (sa.Double, "squares"),
    "last_shoe": (sa.BigInteger, "0"),
    "last_n": (sa.BigInteger, "0"),
    "last_y": (sa.Double, "0"),
}


def upgrade() -> None:
    op.add_column("rounds", sa.Column("adjusted", sa.Double, nullable=False, server_default="0"))
    op.execute("UPDATE rounds SET adjusted = net")
    for name, (kind, source) in _FROM.items():
        op.add_column("standings", sa.Column(name, kind, nullable=False, server_default="0"))
        op.execute(f"UPDATE standings SET {name} = {source}")
