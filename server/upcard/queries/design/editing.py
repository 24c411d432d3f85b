"""Makes a form's changes in a file's text. Her comments, her order and her spelling all stay."""

import re
from collections.abc import Iterator, Mapping, MutableMapping
from contextlib import contextmanager
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from upcard.game.settings import GameSettings
from upcard_protocol.rules.bonuses import read_bonuses
from upcard_protocol.rules.rule_values import write_payout
from upcard_protocol.rules.rules import RULE_NAMES, Rules
from upcard_protocol.settings.model import Given, SettingError, plain_name
from upcard_protocol.settings.values import quoted, read_list
from upcard_protocol.side_bets.reading import with_hyphens
from upcard_protocol.steps import in_steps

Table = MutableMapping[str, Any]
_WORD = re.compile(r"""([\s,]*)([^\s,"'\[\]]+)""")


def with_pays(text: str, pays: Mapping[str, str]) -> str:
    """A side bet's file, with these odds for its lines."""
    with _editing(text) as file:
        lines = file[_key(file, "lines") or "lines"]
        for name, odds in pays.items():
            line = next((lines[key] for key in lines if with_hyphens(key) == name), None)
            if line is None:
                raise SettingError("changes", f"the bet has no line {quoted(name)}")
            line[_key(line, "pays") or "pays"] = _typed(odds)
        return tomlkit.dumps(file)


def with_rules(text: str, changes: Mapping[str, str]) -> str:
    """A game's file, with these settings. Each is changed wherever the file has it."""
    with _editing(text) as file:
        for written, value in in_steps(changes.items()):
            name = Rules.spellings().get(plain_name(written))
            if name == "rules":
                list(Rules.resolve(Given(name, value)))  # It refuses words that contradict.
                for word in in_steps(dict.fromkeys(read_list(value.lower()))):
                    _set_word(file, word)
            elif name == "bonuses":
                _set_bonuses(file, value)
            elif name in RULE_NAMES:
                _set_key(file, name, _typed(value))
            else:
                raise SettingError("changes", f"{quoted(written)} is not a rule")
        return tomlkit.dumps(file)


@contextmanager
def _editing(text: str) -> Iterator[Table]:
    try:
        yield tomlkit.parse(text)
    except TOMLKitError:
        raise SettingError("changes", "the file is too involved; change its text") from None


def _typed(value: str) -> float | str:
    """A plain number needs no quotes."""
    if re.fullmatch(r"[0-9]{1,9}\.[0-9]{1,3}", value):
        return float(value)
    return int(value) if re.fullmatch("[0-9]{1,9}", value) else value


def _key(table: Table, name: str) -> str | None:
    """As she has spelt it."""
    return next((key for key in table if plain_name(key) == name), None)


def _meaning(word: str) -> tuple[str, object]:
    ((name, given),) = GameSettings.resolve(Given("rules", word))
    return name, given.value


def _set_word(file: Table, word: str) -> None:
    name, value = _meaning(word)
    if name == "bonuses" and value:
        raise SettingError("changes", "give all of the bonuses together, as bonuses")
    if name == "bonuses":
        _set_bonuses(file, "none")
        return
    # What is off by default needs no word, unless the file begins from a game.
    is_needless = not (value or Rules.fields()[name].default or _key(file, "game"))
    has_key = _replace_keys(file, name, "none" if value is None or value == () else value)
    has_word = _replace_words(file, name, "" if is_needless else word)
    if has_key or has_word or is_needless:
        return
    key = _key(file, "rules") or "rules"
    if isinstance(file.get(key), list):
        file[key].append(word)
    else:
        file[key] = f"{file.get(key, '')} {word}".strip()


def _set_key(file: Table, name: str, value: object) -> None:
    _replace_words(file, name, "")
    if not _replace_keys(file, name, value):
        file[name] = value


def _replace_keys(file: Table, name: str, value: object) -> bool:
    """Says whether the file now has the value."""
    found = False
    for key in list(file):
        meant = Rules.spellings().get(plain_name(key), "")
        if meant == name:
            file[key] = value
            found = True
        elif meant in Rules.shorthands and Rules.is_switch(meant):
            ((setting, choice),) = Rules.shorthands[meant].expand(True).items()
            if setting == name:
                file[key] = choice == value
                found |= choice == value
    return found


def _replace_words(file: Table, name: str, new: str) -> bool:
    """In `rules`, which is a line or a list of them. Says whether any word was for that rule."""
    found = False

    def replaced(word: re.Match[str]) -> str:
        nonlocal found
        if _meaning(word[2])[0] != name:
            return word[0]
        found = True
        return new and word[1] + new

    def replace_in(holder: Any, at: str | int) -> None:
        if isinstance(holder[at], list):
            for each in in_steps(range(len(holder[at]))):
                replace_in(holder[at], each)
        elif (line := _WORD.sub(replaced, str(holder[at]))) != str(holder[at]):
            holder[at] = line.lstrip(", ")

    if key := _key(file, "rules"):
        replace_in(file, key)
    return found


def _set_bonuses(file: Table, written: str) -> None:
    """One that she takes away pays none, so that its line and its comment can stay."""
    wanted = {bonus.name: write_payout(bonus.pays) for bonus in read_bonuses(written)}
    game = {"game": str(file[key])} if (key := _key(file, "game")) else {}
    of_game = {bonus.name: bonus for bonus in Rules.implied_by(game).get("bonuses", ())}
    pays = dict.fromkeys(of_game, "none") | wanted
    table = file.get(_key(file, "bonuses") or "")
    if not isinstance(table, MutableMapping):
        _set_key(file, "bonuses", " ".join(map("@".join, pays.items())) or "none")
        return
    _replace_words(file, "bonuses", "")
    for key in list(table):
        ((name, _),) = read_bonuses({key: 1})  # She may have spelt it in her own way.
        odds = pays.pop(name, "none")
        if read_bonuses({name: odds}) != read_bonuses({name: table[key]}):
            table[key] = odds
    for name, odds in pays.items():
        if read_bonuses({name: odds}) != ((of_game[name],) if name in of_game else ()):
            table[name] = odds
