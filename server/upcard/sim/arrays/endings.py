"""The ways that a round can end for a player of one hand, who does not split it.

To count a round by its *ending* takes one step, and every sum can be worked out from that later.
Endings are numbered from 1, as any other round has `NO_ENDING`.
"""

import numpy as np
from numpy.typing import NDArray

from upcard.sim.kernels.game import Counts, Flags, Floats
from upcard.sim.kernels.settling import Counters, Payouts


class Endings:
    def __init__(
        self, result_of: NDArray[np.uint8], busts: Flags, natural: Flags, he_busts: Flags
    ) -> None:
        """`busts` are by result. The last two are by the dealer's state."""
        # Of the dealer's hand, a tally asks only whether it was a natural, or went bust.
        kinds = 2 * natural + he_busts
        _, dealers, kind_of = np.unique(kinds, return_index=True, return_inverse=True)
        shape = 2, len(busts), len(dealers)
        numbers = 1 + np.arange(np.prod(shape), dtype=np.uint16).reshape(shape)
        # By whether she insured, her hand's state, and his.
        self.of = np.ascontiguousarray(numbers[:, result_of, kind_of])

        # These run from the first ending on.
        insured, self._results, kind = np.indices(shape).reshape(len(shape), -1)
        self._dealers = dealers[kind]  # One state in which he ends so.
        self._insurance_won = (insured > 0) & natural[self._dealers]
        self._insurance_lost = (insured > 0) & ~natural[self._dealers]
        self._busts = busts[self._results]

    def __len__(self) -> int:
        return 1 + len(self._results)

    def nets(self, payouts: Payouts) -> Floats:
        """By the size of bet, and by ending."""
        nets = payouts.nets.take(self._results, axis=1)
        nets[:, self._insurance_won] += payouts.insurance_won[:, None]
        nets[:, self._insurance_lost] += payouts.insurance_lost
        return np.pad(nets, ((0, 0), (1, 0)))

    def stakes(self, payouts: Payouts) -> Counts:
        return np.pad(payouts.results["stake"][self._results].astype(np.int64), (1, 0))

    def count_in(self, counters: Counters, by_ending: Counts) -> None:
        times = by_ending[1:]
        np.add.at(counters.results, self._results, times)
        np.add.at(counters.dealer, self._dealers, times)
        counters.rounds["all_bust"] += times[self._busts].sum()
        counters.rounds["insurance_won"] += times[self._insurance_won].sum()
        counters.rounds["insurance_lost"] += times[self._insurance_lost].sum()
