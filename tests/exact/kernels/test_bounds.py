import re

import numba
import numpy as np
import pytest

from tests.support.data import ROOT
from tests.support.server import run
from upcard.exact.kernels import dealer
from upcard.exact.showdown import Showdown
from upcard.rule_tables import NO_CARDS, rule_tables
from upcard_protocol import Rules


@pytest.mark.long
@pytest.mark.timeout(600)
def test_the_kernels_stay_in_bounds_both_cold_and_warm(tmp_path):
    """It compiles every kernel with its checks, which takes minutes on a busy machine."""
    settings = {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(tmp_path)}
    for _ in ("cold", "warm"):
        checked = run(
            "python", ROOT / "tests/exact/kernels/exercise_kernels.py", env=settings, timeout=300
        )
        assert (checked.returncode, re.sub("# Compiling .*\n", "", checked.stderr)) == (0, "")
        assert list(tmp_path.rglob("*.nbc"))


@pytest.mark.long
def test_the_dealers_inner_loop_is_vectorised():
    # A kernel loaded from the cache keeps no code to look at.
    fresh = numba.jit(**dealer.fill_odds.targetoptions)(dealer.fill_odds.py_func)
    families = dealer.Families(np.full((1, 10), 4.0), 0, np.zeros((1, 1), dtype=np.int32), 1.0)
    tables = rule_tables(Rules())
    draws = dealer.draws_from(Showdown(tables).drawing, tables.dealer.with_card[NO_CARDS, 2])
    fresh(draws, families, np.empty((1, 5)))
    code = fresh.inspect_llvm(fresh.signatures[0])
    assert re.search(r"fmul contract <\d+ x double>", code)
    assert re.search(r"fadd contract <\d+ x double>", code)
