"""Accounts, their standings, and their rounds."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def _required(kind: type[sa.types.TypeEngine[Any]], *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _account() -> sa.Column[int]:
    return sa.Column("account", sa.Integer, sa.ForeignKey("accounts.id"), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "accounts",
        sa.Column("id", sa.Integer, primary_key=True),
        *_required(sa.Text, "name", "lower_name", "secret_hash"),
        *_required(sa.Double, "created"),
        sa.UniqueConstraint("lower_name"),
    )
    op.create_table(
        "standings",
        _account(),
        sa.Column("table_name", sa.Text, primary_key=True),
        *_required(sa.BigInteger, "rounds", "net"),
        *_required(sa.Double, "squares"),
        sa.Column("shoe_cards", sa.LargeBinary),
        sa.Column("shoe_size", sa.Integer),
        sa.Column("shoe_cut", sa.Integer),
        sa.Column("shoe_seed", sa.Text),
    )
    op.create_table(
        "rounds",
        _account(),
        sa.Column("number", sa.BigInteger, primary_key=True),
        *_required(sa.Text, "table_name"),
        *_required(sa.Double, "ended"),
        *_required(sa.BigInteger, "bet", "net", "bankroll"),
        *_required(sa.Text, "hands", "decisions", "dealer", "others"),
    )
