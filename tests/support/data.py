import json
from pathlib import Path

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests/data"
MANUAL_CHART = DATA / "manual-chart.txt"


def rows(name):
    return [json.loads(line) for line in (DATA / name).read_text().splitlines()]
