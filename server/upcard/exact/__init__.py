"""Exact expected values. The names in `__all__` are public; importing them loads Numba."""

from upcard.exact.shoe import Unanswerable
from upcard.exact.split import SplitValue, split_ev

__all__ = ["SplitValue", "Unanswerable", "split_ev"]
