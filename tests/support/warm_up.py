"""Compiles the lab's kernels, without waiting for the analyser's, and then the smaller ones.

Its argument says which half, so that two processes can share the work.
"""

import sys

from tests.support.simulating.lanes import shoes_of
from tests.support.talk import FIXED_STRATEGIES, table_settings
from upcard.exact import distribution
from upcard.sim.lab.options import LabOptions
from upcard.sim.lab.run import Lab
from upcard.studies.ceiling.dealing import Dealer

chart = FIXED_STRATEGIES["manual"][0]
luck_free = sys.argv[1] == "luck-free"
for side in ({}, {"side": "21-plus-3"}):
    options = LabOptions(luck_free=luck_free, **side)
    lab = Lab(table_settings(shuffle=True), options, chart, chart, None)
    lab.play(1, 0)
if luck_free:
    shoes_of(lab.table.dealing, 0)
    Dealer(table_settings(), chart, None).deal(1, 0)
    distribution("1rsp 1decks", chart=chart)
