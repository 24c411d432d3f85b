"""Money is an integer of thousandths of a chip, so that no payout is ever rounded twice."""

from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Annotated

Money = Annotated[int, "thousandths of a chip"]
CHIP = 1000


@lru_cache(maxsize=8192)
def write_money(amount: Money) -> str:
    """Chips, in full and without needless zeros: `14.5`."""
    if amount % CHIP == 0:
        return str(amount // CHIP)
    whole, part = divmod(abs(amount), CHIP)
    return f"{'-' if amount < 0 else ''}{whole}.{part:03}".rstrip("0")


def read_money(chips: str | Decimal) -> Money:
    return int(Decimal(chips) * CHIP)


def share_of(amount: Money, share: int | Fraction) -> Money:
    """Rounded down to a thousandth of a chip, which no usual payout needs."""
    return amount * share.numerator // share.denominator
