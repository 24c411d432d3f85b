"""A hand, a pair, an upcard or a shoe, as people type it in a question or pass it from Python."""

import re
from collections.abc import Iterable

from upcard_protocol.rules.cards import (
    DECK_BY_VALUE,
    NO_UPCARD,
    NO_UPCARD_NAME,
    VALUES,
    Card,
    read_value,
)
from upcard_protocol.rules.hole_card import NOT_TOLD, Size, Told
from upcard_protocol.rules.rule_values import MOST_DECKS
from upcard_protocol.rules.states import Face
from upcard_protocol.settings.values import quoted, read_list, read_number

MOST_OF_A_VALUE = MOST_DECKS * sum(DECK_BY_VALUE)
MOST_CARDS = 21

# `88` and `22` are pairs, because no hand that is still in play has such a total.
_TOTAL = re.compile(r"(hard|soft|h|s)? ?([4-9]|1\d|2[01])", re.IGNORECASE)
_ONE_CARD = re.compile(r"(?:10|[1-9atjqk])[cdhs]?", re.IGNORECASE)
_CARDS_TOGETHER = re.compile(f"(?:{_ONE_CARD.pattern})++", re.IGNORECASE)


def read_face(written: object) -> Face:
    """A card's value, and its suit if it is given one."""
    try:
        card = Card(str(written).strip())
    except ValueError:
        return Face(read_value(str(written)))
    return Face(card.value, card.suit)


def read_card(written: object) -> int:
    """A card's value. Its suit, if it has one, makes no difference."""
    return read_face(written).value


def read_upcard(written: object) -> int:
    if written is None or str(written).strip().lower() in ("", NO_UPCARD_NAME):
        return NO_UPCARD
    return read_card(written)


def read_hole(written: object) -> Told:
    word = str(written).strip().lower()
    if written is None or word in ("", "none"):
        return NOT_TOLD
    if word in list(Size):
        return Size(word)
    try:
        return read_card(word)
    except ValueError:
        raise ValueError(f"{quoted(written)} is not small, medium, large or a card") from None


def read_two_cards(written: object) -> tuple[Face, ...]:
    faces = read_hand(written)
    if len(faces) != 2:
        raise ValueError(
            "a switch comes before any card is drawn, so give just two cards, "
            "in the order dealt, such as K,6"
        )
    return faces


def read_discards(written: object) -> tuple[int, ...]:
    """The values of the two cards that a zap discards, if there was one."""
    faces = () if str(written).strip().lower() == "none" else read_hand(written)
    if len(faces) not in (0, 2):
        raise ValueError(f"{quoted(written)} is not two cards; give the discards, such as T,6")
    return tuple(face.value for face in faces)


def read_hand(written: object) -> tuple[Face, ...]:
    """The cards in `T,6`, `T 6`, `T6`, `6S,7S` or `[10, 6]`."""
    words = _words(written)
    if total := _TOTAL.fullmatch(" ".join(words)):
        raise ValueError(
            f"{total[0]} is a total, and an exact value depends on the cards; "
            "give them, such as T,6"
        )
    return _faces(words)


def read_values(written: object) -> tuple[int, ...]:
    """The values, where a hand may be one card, so that `5` is a card and not a total."""
    return tuple(face.value for face in _faces(_words(written)))


def read_pair(written: object) -> int:
    """The value in `8`, `88` or `8,8`."""
    cards = [face.value for face in _faces(_words(written))]
    if len(set(cards)) != 1 or len(cards) > 2:
        raise ValueError(f"{quoted(written)} is not a pair; write 8, 88 or 8,8")
    return cards[0]


def read_shoe(written: object) -> tuple[int, ...] | None:
    if written is None:
        return None
    words = _words(written)
    if len(words) != len(VALUES):
        raise ValueError(f"it needs ten counts, ace to ten, and has {len(words)}")
    return tuple(int(read_number(word, 0, MOST_OF_A_VALUE, places=0)) for word in words)


def _words(written: object) -> list[str]:
    if isinstance(written, Iterable) and not isinstance(written, str):
        written = list(written)
    return read_list(written)


def _faces(words: list[str]) -> tuple[Face, ...]:
    # One word may run several cards together, but a lone 11 is an ace.
    if len(words) == 1 and words != ["11"] and _CARDS_TOGETHER.fullmatch(words[0]):
        words = _ONE_CARD.findall(words[0])
    if len(words) > MOST_CARDS:
        raise ValueError(f"no hand has more than {MOST_CARDS} cards")
    return tuple(map(read_face, words))
