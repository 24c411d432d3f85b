"""The rules in force, as one frozen value. `stated_rules.py` says what each means."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from operator import attrgetter
from typing import Annotated, Any, ClassVar, Self

from pydantic import (
    BeforeValidator,
    Field,
    PlainSerializer,
    PlainValidator,
    WithJsonSchema,
    model_validator,
)

from upcard_protocol.rules.bonuses import Bonus, read_bonuses
from upcard_protocol.rules.clashes import refuse_clashes
from upcard_protocol.rules.doubling import DOUBLING_NAMES, TWO_CARDS_ONLY, read_doubling
from upcard_protocol.rules.games import DEFAULT_GAME, GAMES, settings_of
from upcard_protocol.rules.rule_values import (
    CHARLIES,
    MOST_DECKS,
    none_or_from,
    read_card_values,
    read_charlie,
    read_decks,
    read_insurance,
    read_payout,
    read_pips,
    read_totals,
    read_trick,
    write_payout,
)
from upcard_protocol.settings.model import Given, SettingError, Settings, Shorthand, Undo, setting
from upcard_protocol.settings.ranges import write_ranges
from upcard_protocol.settings.values import (
    choice,
    count,
    nearest,
    quoted,
    read_choice,
    read_list,
    read_switch,
    switch,
)
from upcard_protocol.siete import settings as siete_settings
from upcard_protocol.siete.totals import read_total

MOST_SPLITS = 20
USUAL_PAYOUT = Fraction(3, 2)
USUAL_INSURANCE = Fraction(2)
SURRENDER = ("ns", "ls", "lsany", "es", "es10")
HOLE_CARD = ("hidden", "size", "shown")

# Each switch's word for off, then for on. A house rule's are made from its name.
_SWITCH_WORDS = {
    "enhc": ("ahc", "enhc"),
    "h17": ("s17", "h17"),
    "das": ("ndas", "das"),
    "rsa": ("nrsa", "rsa"),
    "hsa": ("nhsa", "hsa"),
    "switching": ("nswitching", "switching"),
    "siete": ("nsiete", "siete"),
}
_IS_HOUSE_RULE = "its name is a word of `rules`, and with an n in front it turns the rule off"
HouseRule = Annotated[bool, switch, _IS_HOUSE_RULE]
_NUMBERED_WORD = re.compile(
    r"(?P<max_splits>\d+)rsp|(?P<decks>\d+)decks?|(?P<blackjack_pays>\d+[:/]\d+)"
    r"|freedouble(?P<free_doubles>\S+)|freesplit(?P<free_splits>\S+)"
    r"|(?P<doubling>(?:do|dany)\d\S*)"
    r"|zap(?P<zap_totals>\d\S*)"
    r"|nopips(?P<missing_pips>\S+)|insurance(?P<insurance_pays>\d\S*)"
    r"|stand(?P<min_stand>\d+)|double(?P<double_cards>\d+)cards|trick(?P<trick_pays>\d\S*)"
    r"|sietepays(?P<siete_pays>\S+)|sietestands(?P<siete_stands>\S+)"
)


def _read_word(word: str) -> tuple[str, object]:
    if word in WORDS:
        return WORDS[word]
    if (match := _NUMBERED_WORD.fullmatch(word)) and match.lastgroup:
        return match.lastgroup, match[match.lastgroup]
    if word in GAMES:
        raise ValueError(f"{quoted(word)} is a game, and not a rule; set game={word}")
    raise ValueError(f"{quoted(word)} is not a rule{nearest(word, WORDS)}")


def _read_words(line: object) -> dict[str, object]:
    values: dict[str, object] = {}
    said: dict[str, str] = {}
    words = [word.lower() for word in read_list(line)]
    if bonuses := [word for word in words if "@" in word]:
        values["bonuses"] = bonuses
        said["bonuses"] = bonuses[0]
    for word in dict.fromkeys(words):
        if "@" in word:
            continue
        name, values[name] = _read_word(word)
        if said.setdefault(name, word) != word:
            both = "; for a range on any number of cards, write the like of dany9-11"
            hint = both if "dany" in (said[name], word) else ""
            raise ValueError(f"{quoted(said[name])} and {quoted(word)} contradict each other{hint}")
    return values


def read_game_name(value: object) -> str:
    return read_choice(re.sub("[ _]", "-", str(value).strip()), GAMES)


def _read_game(value: object) -> Settings | None:
    """A game is the settings that it brings. The default game brings none."""
    if value is None or isinstance(value, Settings):
        return value
    name = read_game_name(value)
    return None if name == DEFAULT_GAME else _built_in_game(name)


@cache
def _built_in_game(name: str) -> "Rules":
    return Rules.read(settings_of(name))


def _switch_for(name: str, off: Undo, description: str) -> Shorthand:
    """Lets one choice of a setting be turned on by its word alone."""
    return Shorthand(
        description,
        lambda value: {name: off.choice if read_switch(value) else off},
        is_switch=True,
    )


_AS_LIST = WithJsonSchema({"type": "array", "items": {"type": "string"}})
Decks = Annotated[int, Field(le=MOST_DECKS), BeforeValidator(read_decks)]


class Rules(Settings):
    """`Rules(decks=1, h17=False)`, or `Rules.parse("s17 1decks")`. `str` gives the line back."""

    title = "Rules"
    shorthands: ClassVar[Mapping[str, Shorthand]] = {
        "rules": Shorthand(
            "Rule words: ahc/enhc, h17/s17, das/ndas, doa/do9/do10/dany, nrsa/rsa, nhsa/hsa, "
            "ns/ls/lsany/es/es10, ninsurance, the like of 3rsp, 6decks, do8-11, 6:5 and "
            "insurance5:2, "
            "and any house rule by its name.",
            _read_words,
        ),
        "dany": _switch_for(
            "doubling", TWO_CARDS_ONLY, "A hand of any number of cards may be doubled."
        ),
        **{
            f"charlie{cards}": _switch_for(
                "charlie",
                Undo(cards, 0),
                f"A Charlie, a hand of {cards} cards that has not bust, wins at once.",
            )
            for cards in CHARLIES
        },
    }

    decks: Decks = setting(
        6, "Decks in the shoe, up to 1000; 0 is an infinite shoe.", "decks", "n_decks"
    )
    enhc: Annotated[bool, switch] = setting(False, "The dealer takes no hole card.")
    h17: Annotated[bool, switch] = setting(True, "The dealer hits soft 17.", "h17", "hit_soft_17")
    das: Annotated[bool, switch] = setting(
        True, "A split hand may be doubled.", "das", "double_after_split"
    )
    doubling: Annotated[str, BeforeValidator(read_doubling)] = setting(
        "doa",
        "Double on any two cards (doa), hard 9 to 11 (do9), hard 10 or 11 (do10), "
        "or any number of cards (dany); or only on some hard totals, as in do8-11 and dany8-11.",
    )
    rsa: Annotated[bool, switch] = setting(False, "Split aces may be split again.")
    hsa: Annotated[bool, switch] = setting(False, "Split aces may be hit.")
    surrender: Annotated[str, choice(*SURRENDER)] = setting(
        "ns",
        "None (ns), late (ls), late and at any decision (lsany), early (es), "
        "or early but never against an ace (es10).",
    )
    max_splits: Annotated[int, Field(ge=0, le=MOST_SPLITS), count(0, MOST_SPLITS)] = setting(
        3, "Splits in a round, 0 to 20; 3 makes four hands.", "max_splits", "resplits"
    )
    blackjack_pays: Annotated[
        Fraction, PlainValidator(read_payout, json_schema_input_type=float | str)
    ] = setting(USUAL_PAYOUT, "What a natural pays: 1.5, 3:2 or 6/5.")
    insurance_pays: Annotated[
        Fraction | None, PlainValidator(read_insurance, json_schema_input_type=float | str)
    ] = setting(USUAL_INSURANCE, "What insurance pays: 2:1 or 5:2; or none, if it is not offered.")

    charlie: Annotated[int, BeforeValidator(read_charlie)] = setting(
        0, "A hand that reaches 5, 6 or 7 cards without busting wins at once; 0 is no such rule."
    )
    undoubledcharlie: HouseRule = setting(False, "A doubled hand earns no Charlie.")
    push22: HouseRule = setting(False, "A dealer's 22 pushes every hand that is still in play.")
    beat22: HouseRule = setting(
        False, "Where his 22 pushes, a 21 still wins, as do two unsplit tens or two unsplit aces."
    )
    tieslose: HouseRule = setting(False, "A tie loses, but two naturals are no such tie.")
    win21: HouseRule = setting(False, "A 21 wins whatever the dealer draws.")
    winbonus: HouseRule = setting(False, "A 21 that earns a bonus wins whatever the dealer draws.")
    winbj: HouseRule = setting(False, "A natural is paid in full even against the dealer's.")
    rescue: HouseRule = setting(False, "A doubled hand may be surrendered, for half its stake.")
    redouble: HouseRule = setting(False, "A doubled hand may double again, three times in all.")
    obo: HouseRule = setting(
        False, "A natural that the dealer did not peek for takes only the first bet."
    )
    facedown: HouseRule = setting(
        False, "Both of the dealer's cards are face down, and there is no insurance."
    )
    losebj: HouseRule = setting(False, "A natural loses to the dealer's.")
    splitbj: HouseRule = setting(False, "An ace and a ten after a split are a natural.")
    hitsoft21: HouseRule = setting(False, "A soft 21 of three cards or more may still be played.")
    hitdoubled: HouseRule = setting(False, "A doubled hand may hit.")
    dealertrick: HouseRule = setting(
        False, "The dealer stops at five cards. Unless bust, they beat every hand still in play."
    )
    trick_pays: Annotated[
        Fraction | None, PlainValidator(read_trick, json_schema_input_type=float | str)
    ] = setting(None, "Five cards that have not bust end a hand, and win this, such as 2:1.")
    min_stand: Annotated[int, BeforeValidator(none_or_from(12, 21))] = setting(
        0, "A hand that may hit may stand only on this or more, 12 to 21; 0 is no such rule."
    )
    double_cards: Annotated[int, BeforeValidator(none_or_from(3, 8))] = setting(
        0, "A hand of up to so many cards, 3 to 8, may be doubled; 0 leaves that to doubling."
    )
    free_doubles: Annotated[tuple[int, ...], BeforeValidator(read_totals), _AS_LIST] = setting(
        (), "The hard totals of two cards that double for free, such as 9-11."
    )
    free_splits: Annotated[tuple[int, ...], BeforeValidator(read_card_values), _AS_LIST] = setting(
        (), "The pairs that split for free, such as A-9."
    )
    zap_totals: Annotated[tuple[int, ...], BeforeValidator(read_totals), _AS_LIST] = setting(
        (), "The hard totals of the first two cards that may be zapped for two new ones: 15-18."
    )
    missing_pips: Annotated[tuple[int, ...], BeforeValidator(read_pips), _AS_LIST] = setting(
        (), "The pip cards that each deck lacks. 10 leaves 48 cards, as pictures always stay."
    )
    bonuses: Annotated[
        tuple[Bonus, ...],
        PlainValidator(lambda value: read_bonuses(value)),
        PlainSerializer(lambda bonuses: list(map(str, bonuses))),
        _AS_LIST,
    ] = setting(
        (),
        "What some 21s pay, if not doubled: the like of 5-card-21@3:2, 678@3:2 and "
        "natural-suited@2:1.",
    )
    hole_card: Annotated[str, choice(*HOLE_CARD)] = setting(
        "hidden", "After the peek it stays hidden, or its size is told, or it is shown."
    )
    switching: Annotated[bool, switch] = setting(
        False, "A bet is staked on each of two hands, whose second cards may be swapped."
    )
    siete: Annotated[bool, switch] = setting(False, "Deal Siete y medio, and not blackjack.")
    siete_pays: Annotated[
        Fraction, PlainValidator(read_payout, json_schema_input_type=float | str)
    ] = setting(siete_settings.USUAL_PAYS, "In Siete y medio, what a win with 7.5 pays.")
    siete_stands: Annotated[float, BeforeValidator(read_total)] = setting(
        siete_settings.USUAL_STANDS, "In Siete y medio, the lowest total that the dealer stands on."
    )

    game: Annotated[
        Any, PlainValidator(_read_game), WithJsonSchema({"type": ["string", "null"]})
    ] = setting(
        None,
        f"The defaults for the other rules: {', '.join(GAMES)}; or, except over the network, "
        "a TOML file of rules.",
    )

    @classmethod
    def implied_by(cls, values: Mapping[str, object]) -> dict[str, Any]:
        """A game brings every rule, and one from a file brings its side bets too."""
        try:
            game = _read_game(values.get("game"))
        except ValueError as error:
            raise SettingError("game", str(error)) from None
        return {name: each for name, each in game.flat().items() if name != "game"} if game else {}

    @model_validator(mode="before")
    @classmethod
    def _bonuses_over_the_games(cls, values: Any) -> Any:
        if isinstance(values, dict) and "bonuses" in values and values.get("game") is not None:
            of_game = cls.implied_by(values).get("bonuses", ())
            try:
                return values | {"bonuses": read_bonuses(values["bonuses"], of_game)}
            except SettingError:
                raise
            except ValueError as error:
                raise SettingError("bonuses", str(error)) from None
        return values

    @model_validator(mode="after")
    def _make_sense_together(self) -> Self:
        siete_settings.check_rules(self, RULE_NAMES)
        refuse_clashes(self)
        return self

    @classmethod
    def parse(cls, line: str) -> Self:
        return cls.read([Given("rules", line)])

    def __eq__(self, other: object) -> bool:
        """The same rules are equal, whichever game they began from."""
        return isinstance(other, Rules) and _rule_values(self) == _rule_values(other)

    def __hash__(self) -> int:
        return hash(_rule_values(self))

    @property
    def dealer_hits(self) -> range:
        """The totals on which he draws."""
        return range(-17 if self.h17 else -16, 17)

    def words(self) -> list[str]:
        """LibreBlackjack's six words, then the rules that are off their default."""
        words = [_SWITCH_WORDS[name][getattr(self, name)] for name in ("enhc", "h17", "das")]
        words += self.doubling, f"{self.max_splits}rsp", f"{self.decks}decks"
        words += (name for name in ("rsa", "hsa") if getattr(self, name))
        if self.surrender != "ns":
            words.append(self.surrender)
        if self.blackjack_pays != USUAL_PAYOUT:
            words.append(write_payout(self.blackjack_pays))
        if self.insurance_pays is None:
            words.append("ninsurance")
        elif self.insurance_pays != USUAL_INSURANCE:
            words.append(f"insurance{write_payout(self.insurance_pays)}")
        words += (name for name in HOUSE_RULES if getattr(self, name))
        if self.charlie:
            words.append(f"charlie{self.charlie}")
        if self.trick_pays:
            words.append(f"trick{write_payout(self.trick_pays)}")
        if self.min_stand:
            words.append(f"stand{self.min_stand}")
        if self.double_cards:
            words.append(f"double{self.double_cards}cards")
        if self.free_doubles:
            words.append(f"freedouble{write_ranges(self.free_doubles)}")
        if self.free_splits:
            words.append(f"freesplit{write_ranges(self.free_splits)}")
        if self.zap_totals:
            words.append(f"zap{write_ranges(self.zap_totals)}")
        if self.missing_pips:
            words.append(f"nopips{write_ranges(self.missing_pips)}")
        if self.hole_card != "hidden":
            words.append(f"hole{self.hole_card}")
        if self.switching:
            words.append("switching")
        if self.siete:
            words += siete_settings.words_of(self)
        return [*words, *map(str, self.bonuses)]

    def __str__(self) -> str:
        return " ".join(self.words())


RULE_NAMES = Rules.model_fields.keys() - {"game"}
_rule_values = attrgetter(*RULE_NAMES)
HOUSE_RULES = [
    name for name, field in Rules.model_fields.items() if _IS_HOUSE_RULE in field.metadata
]
# Each word of `rules`, with the setting that it gives a value, and that value.
WORDS: dict[str, tuple[str, object]] = {
    **{words[on]: (name, on) for name, words in _SWITCH_WORDS.items() for on in (False, True)},
    **{word: ("doubling", word) for word in DOUBLING_NAMES},
    **{word: ("surrender", word) for word in SURRENDER},
    **{name: (name, True) for name in HOUSE_RULES},
    **{f"n{name}": (name, False) for name in HOUSE_RULES},
    **{f"charlie{cards}": ("charlie", cards) for cards in CHARLIES},
    **{f"ncharlie{cards}": ("charlie", Undo(cards, 0)) for cards in CHARLIES},
    "ncharlie": ("charlie", 0),
    "ndany": ("doubling", TWO_CARDS_ONLY),
    "ninsurance": ("insurance_pays", None),
    "ntrick": ("trick_pays", None),
    "standany": ("min_stand", 0),
    "ndoublecards": ("double_cards", 0),
    "nfreedouble": ("free_doubles", ()),
    "nfreesplit": ("free_splits", ()),
    "nzap": ("zap_totals", ()),
    "allpips": ("missing_pips", ()),
    "nbonuses": ("bonuses", ()),
    **{f"hole{word}": ("hole_card", word) for word in HOLE_CARD},
}
