"""The rules as a form shows them, for `/openapi.json`. The pages name no rule or game."""

from typing import Literal

from pydantic import BaseModel, Field

from upcard.families import PARTS
from upcard.host.offerings import Offerings
from upcard.queries.rules_question import BetInWords
from upcard_protocol.families import BLACKJACK, family_of
from upcard_protocol.rules.games import GAMES, summary_of
from upcard_protocol.rules.hole_card import Size
from upcard_protocol.rules.house_rules import CARDS_OF_SIZE, FREE_STAKE, SIZES
from upcard_protocol.rules.rules import Rules
from upcard_protocol.side_bets.built_in import SIDE_BETS


class Option(BaseModel):
    word: str  # a word of `rules`.
    label: str  # read after the field's label.
    phrase: str  # stands alone
    meaning: str = ""  # of a term of the game's that it brings


class FormField(BaseModel):
    """It has options, of which the first is the default, or else it is typed."""

    name: str
    label: str
    section: Literal["usual", "game", "fixed"] = "usual"  # A fixed one comes only with a game.
    only_for: str | None = BLACKJACK.name  # a family
    options: list[Option] = []
    pattern: str | None = None  # It finds the value in a word of a rules line.
    default: str = ""  # the value where no word has one
    example: str = ""
    meaning: str = ""  # of a term of the game's that any value brings


class FormFamily(BaseModel):
    name: str
    word: str = ""  # the word of `rules` that chooses it; the default family has none
    title: str
    best_hand: str  # as the felt names it
    best_total: str  # as people write it
    table_rules: list[str]  # Any other rule makes another game.
    can_be_counted: bool = True
    has_house_rules: bool = True
    has_side_bets: bool = True
    example: dict[str, str]  # the calculator's first cards; it asks for no others
    example_help: str
    # These take the place of the pages' words for blackjack. A field's name stands for its value.
    phrases: list[str] = []
    fields: list[FormField] = Field(exclude=True)


class Game(BaseModel):
    name: str
    family: str
    title: str
    summary: str  # It holds only while no rule is changed.
    rules: str
    side_bets: list[str]
    is_hosts: bool


class OfferedSideBet(BetInWords):
    is_hosts: bool


class RulesForm(BaseModel):
    families: list[FormFamily]
    games: list[Game]
    fields: list[FormField]
    side_bets: list[OfferedSideBet]
    sizes: dict[Size, str] = CARDS_OF_SIZE  # of a hole card


def options_of(**wordings: tuple[str, ...]) -> list[Option]:
    """Each word has its label, its phrase, and perhaps its meaning."""
    return [
        Option(word=word, label=label, phrase=phrase, meaning="".join(meaning))
        for word, (label, phrase, *meaning) in wordings.items()
    ]


_FIELDS = [
    FormField(
        name="decks",
        label="Decks (0 is infinite)",
        only_for=None,
        pattern=r"^(\d+)decks?$",
        default="6",
    ),
    FormField(name="max_splits", label="Most splits", pattern=r"^(\d+)rsp$", default="3"),
    FormField(
        name="h17",
        label="Dealer's soft 17",
        options=options_of(
            h17=("Hits", "Dealer hits soft 17"), s17=("Stands", "Dealer stands on 17")
        ),
    ),
    FormField(
        name="enhc",
        label="Hole card",
        options=options_of(ahc=("Peeked at", "Dealer peeks"), enhc=("None", "No hole card")),
    ),
    FormField(
        name="blackjack_pays",
        label="Blackjack pays",
        options=[
            Option(word=odds, label=odds, phrase=f"Blackjack pays {odds}")
            for odds in ("3:2", "6:5", "7:5", "1:1", "2:1")
        ],
        pattern=r"^(\d+:\d+)$",
    ),
    FormField(
        name="insurance_pays",
        label="Insurance",
        options=[
            *(
                Option(
                    word=f"insurance{odds}", label=f"Pays {odds}", phrase=f"Insurance pays {odds}"
                )
                for odds in ("2:1", "5:2")
            ),
            Option(word="ninsurance", label="None", phrase="No insurance"),
        ],
        pattern=r"^(insurance\d.*)$",
    ),
    FormField(
        name="doubling",
        label="Double on",
        options=options_of(
            doa=("Any two", "Double any two cards"),
            do9=("9 to 11", "Double 9 to 11"),
            do10=("10 or 11", "Double 10 or 11"),
            dany=("Any cards", "Double any number of cards"),
        ),
        pattern=r"^((?:do|dany)\d.*)$",
    ),
    FormField(
        name="das",
        label="Double after split",
        options=options_of(
            das=("Allowed", "Double after split"), ndas=("Barred", "No double after split")
        ),
    ),
    FormField(
        name="surrender",
        label="Surrender rule",
        options=options_of(
            ns=("None", "No surrender"),
            ls=("Late", "Late surrender"),
            lsany=("Late, at any decision", "Late surrender at any decision"),
            es=("Early", "Early surrender"),
            es10=("Early on ten", "Early surrender, but not against an ace"),
        ),
    ),
    FormField(
        name="rsa",
        label="Resplit aces",
        options=options_of(nrsa=("Barred", "No resplitting aces"), rsa=("Allowed", "Resplit aces")),
    ),
    FormField(
        name="hsa",
        label="Hit split aces",
        options=options_of(
            nhsa=("Barred", "No hitting split aces"), hsa=("Allowed", "Hit split aces")
        ),
    ),
    FormField(
        name="hole_card",
        label="Dealer tells",
        section="game",
        options=options_of(
            holehidden=("Nothing", "Hole card hidden"),
            holesize=("His card's size", "Hole card's size told", f"His hole card is {SIZES}."),
            holeshown=("His card", "Hole card shown"),
        ),
    ),
    FormField(
        name="switching",
        label="Cards dealt to you",
        section="game",
        options=options_of(
            nswitching=("One hand", "One hand"),
            switching=(
                "Two, to switch",
                "Two hands, with switching",
                "To switch is to swap the second cards of your two hands.",
            ),
        ),
    ),
    FormField(
        name="min_stand",
        label="Stand only from",
        section="game",
        pattern=r"^stand(\d+)$",
        example="15",
    ),
    FormField(
        name="double_cards",
        label="Most cards to double",
        section="game",
        pattern=r"^double(\d+)cards$",
        example="4",
    ),
    FormField(
        name="trick_pays",
        label="Five cards pay",
        section="game",
        pattern=r"^trick(\d.*)$",
        example="2:1",
    ),
    FormField(
        name="free_doubles",
        label="Free doubles on",
        section="game",
        pattern="^freedouble(.+)$",
        example="9-11",
        meaning=FREE_STAKE,
    ),
    FormField(
        name="free_splits",
        label="Free splits (1 is aces)",
        section="game",
        pattern="^freesplit(.+)$",
        example="1-9",
        meaning=FREE_STAKE,
    ),
    FormField(
        name="zap_totals",
        label="Zap hard totals",
        section="game",
        pattern=r"^zap(\d.*)$",
        example="15-18",
        meaning="To zap is to trade your first two cards for two new ones, at no cost.",
    ),
    FormField(
        name="missing_pips",
        label="Pip cards left out",
        section="game",
        only_for=None,
        pattern="^nopips(.+)$",
        example="10",
        meaning="A pip card is one with a number. Jacks, queens and kings always stay in.",
    ),
    FormField(
        name="bonuses",
        label="Bonuses on 21",
        section="game",
        pattern="^(.+@.+)$",
        example="777@3:2",
    ),
]


FAMILY = FormFamily(
    name=BLACKJACK.name,
    title="Blackjack",
    best_hand="Blackjack",
    best_total="21",
    table_rules=sorted(BLACKJACK.table_rules),
    example={"hand": "8,8", "upcard": "T"},
    example_help="Cards are A, 2 to 9 and T, as in A,7. For a bonus, add suits, as in 6S,7S.",
    fields=_FIELDS,
)


def rules_form(offerings: Offerings) -> RulesForm:
    families = [parts.form for parts in PARTS.values()]
    games = [_game(name, Rules(game=name), summary_of(name), []) for name in GAMES]
    games += (
        _game(name, own.settings.rules, "", own.side_bets) for name, own in offerings.games.items()
    )
    return RulesForm(
        families=families,
        games=games,
        fields=[field for family in families for field in family.fields],
        side_bets=[
            OfferedSideBet(**dict(BetInWords.of(bet)), is_hosts=name not in SIDE_BETS)
            for name, bet in (SIDE_BETS | offerings.side_bets).items()
        ],
    )


def _game(name: str, rules: Rules, summary: str, side_bets: list[str]) -> Game:
    return Game(
        name=name,
        family=family_of(rules).name,
        title=_title(name),
        summary=summary,
        rules=str(rules),
        side_bets=side_bets,
        is_hosts=name not in GAMES,
    )


def _title(name: str) -> str:
    words = name.replace("-", " ")
    titles = (parts.form.title for parts in PARTS.values())
    return next((title for title in titles if title.lower() == words), words.title())
