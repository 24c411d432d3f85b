"""The rules as players are told of them. A house rule has the words of its setting."""

from typing import NamedTuple

from upcard_protocol.rules.cards import value_name
from upcard_protocol.rules.doubling import doubling_of
from upcard_protocol.rules.hole_card import Size
from upcard_protocol.rules.moves import DOUBLE, SURRENDER, WORDING, Move
from upcard_protocol.rules.offers import Offer
from upcard_protocol.rules.rule_card import RuleCard
from upcard_protocol.rules.rule_values import write_payout
from upcard_protocol.rules.rules import HOUSE_RULES, WORDS, Rules
from upcard_protocol.rules.states import TRICK_CARDS, HandState
from upcard_protocol.settings.ranges import write_ranges
from upcard_protocol.settings.values import listed

OF_BONUSES = "A 21 that wins is paid the best of these bonuses, unless it was doubled:"
FREE_STAKE = (
    "A free double or split is staked by the house. That stake is paid if the hand wins, and "
    "otherwise costs you nothing."
)
CARDS_OF_SIZE = {Size.SMALL: "2 to 5", Size.MEDIUM: "6 to 9", Size.LARGE: "a ten or an ace"}
SIZES = listed(f"{size} ({cards})" for size, cards in CARDS_OF_SIZE.items())
# Under a house rule a double may not end the hand, so its stake may be more than the bet.
_UNDER_HOUSE_RULES = {
    DOUBLE: "double the hand's stake, and take a card",
    SURRENDER: "give the hand up, for half its stake back",
}


class DescribedRule(NamedTuple):
    word: str
    off: str  # This word turns it off. Rules that share it exclude each other.
    description: str


def house_rules() -> list[DescribedRule]:
    """Every one that a table may have."""
    descriptions = Rules.descriptions()
    words_by_meaning = {meaning: word for word, meaning in WORDS.items()}
    shorthands = [name for name, shorthand in Rules.shorthands.items() if shorthand.is_switch]
    described = []
    for word in (*HOUSE_RULES, *shorthands):
        name, _ = WORDS[word]
        off = words_by_meaning[name, Rules.model_fields[name].default]
        described.append(DescribedRule(word, off, descriptions[word]))
    return described


def house_rules_in(rules: Rules) -> list[DescribedRule]:
    words = set(rules.words())
    if rules.double_cards:
        words.discard("dany")  # That limit overrules it.
    return [rule for rule in house_rules() if rule.word in words]


def deal_of(rules: Rules) -> list[str]:
    """Paragraphs on what is unusual in the deck, the deal and the hole card."""
    paragraphs = []
    if rules.missing_pips:
        pips = ", ".join(map(str, rules.missing_pips))
        cards = len(RuleCard(rules).deck)
        paragraphs.append(
            f"Each deck has {cards} cards: it has no {pips}, but keeps its jacks, queens and kings."
        )
    if rules.switching:
        paragraphs.append(
            "Your bet is staked on each of two hands. Before you play them, you may swap their "
            "second cards. An ace and a ten that are made by swapping count as a plain 21."
        )
    if rules.zap_totals:
        paragraphs.append(
            f"If your first two cards make a hard {write_ranges(rules.zap_totals)}, you may zap "
            "them for two new ones, at no cost. Play those as a first hand, but you may not zap "
            "again, and an ace and a ten count as a plain 21."
        )
    if rules.hole_card == "size":
        paragraphs.append(
            f"Before you play, the dealer says whether his hole card is {SIZES}. "
            "If both of his cards are large, he shows it."
        )
    if rules.hole_card == "shown":
        paragraphs.append("Before you play, the dealer shows his hole card. There is no insurance.")
    return paragraphs


def bonuses_in(rules: Rules) -> list[tuple[str, str]]:
    """What each pays, and what it is for."""
    return [(write_payout(bonus.pays), bonus.line.description) for bonus in rules.bonuses]


def limits_in(rules: Rules) -> list[str]:
    """Sentences on the rules that go by a hand's total, or by its number of cards."""
    sentences = []
    if rules.min_stand:
        sentences.append(f"While you may hit, you may stand only on {rules.min_stand} or more.")
    if rules.double_cards:
        sentences.append(f"You may double on two to {rules.double_cards} cards.")
    if (doubling := doubling_of(rules.doubling)).totals:
        cards = ", on any number of cards" if doubling.any_cards and not rules.double_cards else ""
        sentences.append(f"You may double only {doubling.totals_in_words}{cards}.")
    if rules.surrender == "lsany":
        sentences.append("You may surrender after hits too, and on any hand of a split.")
    if rules.trick_pays:
        pays = write_payout(rules.trick_pays)
        unless = " unless he makes five too" * rules.dealertrick
        sentences.append(f"Five cards that have not bust end your hand, and win {pays}{unless}.")
    return sentences


def free_stakes_in(rules: Rules) -> list[str]:
    """Sentences that tell a player what is free."""
    sentences = []
    if rules.free_doubles:
        totals = ", ".join(map(str, rules.free_doubles))
        sentences.append(f"A double is free on two cards that make a hard {totals}.")
    if rules.free_splits:
        pairs = ", ".join(map(value_name, rules.free_splits))
        sentences.append(f"A split is free on a pair of {pairs}.")
    if sentences:
        sentences.append(FREE_STAKE)
    return sentences


def unusual_in(rules: Rules) -> list[str]:
    """Sentences on all that would surprise a player of ordinary blackjack."""
    return [
        *deal_of(rules),
        *limits_in(rules),
        *free_stakes_in(rules),
        *(rule.description for rule in house_rules_in(rules)),
        *(
            f"{what[0].upper()}{what[1:]} pays {pays}, if it wins and was not doubled."
            for pays, what in bonuses_in(rules)
        ),
    ]


def why_it_stands(card: RuleCard, hand: HandState) -> str:
    """For a hand that stands by itself, and is neither bust nor surrendered."""
    if card.is_charlie(hand):
        return f"{card.rules.charlie} cards are a Charlie, which ends the hand"
    if card.is_trick(hand):
        return f"{TRICK_CARDS} cards are a trick, which ends the hand"
    return "a natural ends the hand" if hand.natural else "21 ends the hand"


def moves_in(card: RuleCard) -> dict[Move, str]:
    """What each of the game's moves does."""
    has_house_rules = house_rules_in(card.rules) or free_stakes_in(card.rules)
    unusual = _UNDER_HOUSE_RULES if has_house_rules else {}
    return {move: unusual.get(move, WORDING[move].help) for move in card.moves}


def offers_in(card: RuleCard) -> dict[Offer, str]:
    """What a yes does, to each of the game's offers."""
    blanks = {
        "bet": "of each bet" if card.hands_dealt > 1 else "a bet",
        "insurance_pays": card.insurance_pays and write_payout(card.insurance_pays),
        "meets": "hides" if card.takes_hole_card else "draws",
    }
    return {offer: offer.help.format(**blanks) for offer in card.offers}
