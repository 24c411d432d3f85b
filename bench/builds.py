"""The copies of Upcard that are timed: this one, and an earlier one from git's history."""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from bench.tools import HERE, timed

_COMMIT = "1a939dd35ad8aa7a91db6da6c66263aef35da99c"
EARLIER = _COMMIT[:7]
OURS = "Upcard"
KEPT = HERE.parent / ".venv" / "bench"  # What one run can leave for the next.


class Build(NamedTuple):
    name: str
    programs: Path
    variables: dict[str, str]

    def timed(self, program: str, *arguments: str, **variables: str) -> float:
        return timed(self.programs / program, *arguments, **self.variables | variables)

    def with_avx2_alone(self) -> "Build":
        """Its kernels are compiled as for the first processor that had AVX2."""
        variables = {
            "NUMBA_CPU_NAME": "haswell",
            "NUMBA_CPU_FEATURES": "+avx2",
            "NUMBA_CACHE_DIR": str(KEPT / "avx2" / self.name),
        }
        return self._replace(variables=variables)


THIS_BUILD = Build(OURS, Path(sys.executable).parent, {})


def earlier_build() -> Build | None:
    """It is None where that commit is not in the history, as in a shallow clone."""
    folder = KEPT / EARLIER
    programs = folder / ".venv" / "bin"
    if not (programs / "upcard").exists():
        archive = subprocess.run(["git", "archive", _COMMIT], cwd=HERE.parent, capture_output=True)
        if archive.returncode:
            return None
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
        # Its own Makefile installs it, with its own constraints.
        install = "make", "--silent", ".venv/installed", f"PYTHON={sys.executable}"
        subprocess.run(install, cwd=folder, check=True)
    return Build(EARLIER, programs, {})
