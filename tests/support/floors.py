"""Prints pip constraints that hold each requirement in pyproject.toml at its lowest version.

The test tools keep their usual pins. It needs only the standard library.
"""

import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]


def floor(requirement):
    found = re.match(r"([\w-]+)(?:\[.*\])?>=([\d.]+)", requirement)
    if not found:
        raise ValueError(f"{requirement} states no lowest version")
    return f"{found[1]}=={found[2]}"


def constraints():
    pyproject = tomllib.loads((ROOT / "pyproject.toml").read_text())
    extras = pyproject["project"]["optional-dependencies"]
    tools = extras.pop("dev")
    requirements = pyproject["build-system"]["requires"] + pyproject["project"]["dependencies"]
    requirements += [requirement for extra in extras.values() for requirement in extra]
    floors = [floor(requirement) for requirement in requirements]
    only_tools = set(tools) - {line.partition("==")[0] for line in floors}
    pins = (ROOT / "constraints.txt").read_text().splitlines()
    return floors + [pin for pin in pins if pin.partition("==")[0] in only_tools]


if __name__ == "__main__":
    print("\n".join(constraints()))
