"""A counting system, from its name or its file and the flags that go over it."""

from collections.abc import Mapping
from decimal import Decimal

from upcard.files.reading import path_of, read_json, read_rows, read_text
from upcard.game.toml_settings import givens_in
from upcard_protocol.counting.count_choice import CountChoice, CountName, Indices, count_in_words
from upcard_protocol.counting.counts import COUNTS, Count
from upcard_protocol.counting.index_sheet import read_index_plays
from upcard_protocol.counting.side_count import EVERY_BET, SideCount, counts_listed
from upcard_protocol.counting.tag_sheet import read_tags
from upcard_protocol.counting.tags import written_tags
from upcard_protocol.mistake import Mistake
from upcard_protocol.rules.cards import RANKS
from upcard_protocol.rules.rules import Rules
from upcard_protocol.settings.model import Given, SettingError, plain_name, setting
from upcard_protocol.settings.toml import parse_toml
from upcard_protocol.settings.values import nearest, quoted, usual_spelling
from upcard_protocol.side_bets.staking import ForEach

_SHEETS = (".csv", ".tsv", ".md", ".xlsx", ".xlsm", ".xls", ".ods")


def is_a_count(name: str) -> bool:
    return usual_spelling(name, COUNTS) in COUNTS or name.lower().endswith(".toml")


class CountSettings(CountChoice):
    count: CountName = setting(
        "", f"{', '.join(COUNTS)}; ten tags; or a TOML file or table of tags."
    )
    indices: Indices = setting(
        "", "A TOML or JSON file, or a table, of index plays; or illustrious-18, fab-4, or both."
    )

    def _other_count(self, name: str) -> list[Given]:
        return _read_count_file(name)

    def _other_indices(self, name: str, system: Count) -> Given:
        return _indices_file(name, system)


def with_side_count_files(given: Given) -> Given:
    """If it sets `side_count`, the same with each file's count in place of its path."""
    if plain_name(given.name) != "side_count":
        return given

    def read(name: object) -> object:
        if not isinstance(name, str) or count_in_words(name) or not _names_a_file(name):
            return name
        return SideCount.of(name, _read_count_file(name))

    counts = [(bet, read(name)) for bet, name in counts_listed(given.value)]
    if not any(isinstance(count, SideCount) for _, count in counts):
        return given
    return given._replace(
        value=counts[0][1] if counts[0][0] == EVERY_BET else ForEach(tuple(counts))
    )


def count_file(count: Count, rules: Rules, heading: str, plays: Mapping[str, int]) -> str:
    """The text of one that `count` reads back. `plays` take the place of the count's own."""
    tags = written_tags(count.tags)
    is_a_list = RANKS.startswith("".join(tags))
    order = "ace to ten" if count.goes_by_value else "ace to king"
    listed = f"tags = [{', '.join(f'{tag:g}' for tag in tags.values())}]  # {order}"
    lines = [
        f"# {heading}",
        *([listed] if is_a_list else []),
        f"true_count = {str(count.under(rules).divides).lower()}",
        f'ramp = "{count.ramp}"',
    ]
    for name, value in count.written().items():
        lines.append(
            f"{name} = {value}" if isinstance(value, int | Decimal) else f'{name} = "{value}"'
        )
    if not is_a_list:
        lines += ["\n[tags]", *(f"{name} = {tag:g}" for name, tag in tags.items())]
    if plays:
        lines += ["\n[indices]", *(f'"{key}" = {index}' for key, index in plays.items())]
    return "\n".join(lines) + "\n"


def _is_a_sheet(name: str) -> bool:
    """A .txt file may be TOML, or what Excel saves as Unicode text."""
    if not name.lower().endswith(".txt"):
        return name.lower().endswith(_SHEETS)
    try:
        parse_toml(read_text(name), name)
    except Mistake:
        return True
    return False


def _names_a_file(name: str) -> bool:
    return "." in name or "/" in name


def _from_toml(name: str) -> list[Given]:
    givens = givens_in(read_text(name), path_of(name))
    return [given._replace(value=_without_places(given.value)) for given in givens]


def _read_count_file(name: str) -> list[Given]:
    if not _names_a_file(name):
        cause = f"{quoted(name)} is not one of {', '.join(COUNTS)}, or a file"
        raise SettingError("count", f"{cause}{nearest(name.lower(), COUNTS)}")
    if _is_a_sheet(name):
        return [Given("tags", read_tags(read_rows(name), name), name)]
    givens = _from_toml(name)
    if not any(plain_name(given.name) == "tags" for given in givens):
        raise SettingError("tags", "they are missing; write tags = [...], ace to ten", name)
    return givens


def _indices_file(name: str, system: Count) -> Given:
    if _is_a_sheet(name):
        return Given("indices", read_index_plays(read_rows(name), name), name)
    if name.lower().endswith(".json"):
        values = read_json(name)
    else:
        values = {given.name: given.value for given in _from_toml(name)}
    parts = {plain_name(key): value for key, value in values.items()}
    if "tags" in parts and Count.read([Given("tags", parts["tags"], name)]).tags != system.tags:
        raise SettingError("indices", "they are for a count with other tags", name)
    return Given("indices", parts.get("indices", values), name)


def _without_places(value: object) -> object:
    """A TOML section's values, without the file and line that each came from."""
    if isinstance(value, dict):
        return {name: given.value for name, given in value.items()}
    return value
