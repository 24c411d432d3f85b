"""`make lint` must see a circle of imports, however it is written."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
CONFIG = """\
[tool.importlinter]
root_packages = ["sample"]
contract_types = {contract_types}
exclude_type_checking_imports = {exclude}

[[tool.importlinter.contracts]]
name = "circles"
type = "no_circles"
"""


@pytest.mark.long
@pytest.mark.parametrize(
    ("lowest", "circle"),
    [
        ("", None),
        ("import sample.high", "sample.low imports sample.high"),
        ("def late():\n    import sample.high", "sample.low imports sample.high"),
        ("if TYPE_CHECKING:\n    import sample.high", "sample.low imports sample.high"),
        ("from sample import VERSION", "sample.low imports sample"),
    ],
)
def test_the_contract_names_each_kind_of_circle(tmp_path, lowest, circle):
    ours = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
    assert "no_circles" in [contract["type"] for contract in ours["contracts"]]
    exclude = str(ours.get("exclude_type_checking_imports", False)).lower()
    config = tmp_path / "pyproject.toml"
    config.write_text(CONFIG.format(contract_types=ours["contract_types"], exclude=exclude))
    package = tmp_path / "sample"
    package.mkdir()
    (package / "__init__.py").write_text("import sample.low")
    (package / "high.py").write_text("import sample.low")
    (package / "low.py").write_text(lowest)

    command = [Path(sys.executable).with_name("lint-imports"), "--no-cache", "--config", config]
    environment = {"PYTHONPATH": str(tmp_path), "PYTHONUTF8": "1"}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == (1 if circle else 0), done.stdout
    assert (circle or "circles KEPT") in done.stdout
