"""A count's tags, as people write them: by value, by rank, by suit, or with single cards apart.

They are kept as ten, ace to ten, unless two cards of one value differ. Then they are 52, in the
order of `DECK`. So the same tags are always the same tuple, however they were written.
"""

from collections.abc import Iterable, Mapping, Sequence
from statistics import mode

from upcard_protocol.rules.cards import DECK, RANKS, SUIT_NAMES, TEN, VALUES, Card, read_value
from upcard_protocol.settings.values import quoted, read_list, read_number

TAG = 100  # Tags are in hundredths, so that a count is an integer.
_TENS = RANKS[TEN - 1 :]
_SUIT_SIGNS = str.maketrans("♣♦♥♠", "CDHS")

Tags = tuple[int, ...]


def read_tags(written: object) -> Tags:
    if not isinstance(written, Mapping):
        if len(words := read_list(written)) not in (len(VALUES), len(RANKS)):
            raise ValueError(f"it needs ten, ace to ten, or 13, ace to king, and has {len(words)}")
        written = dict(zip(RANKS, words, strict=False))
    ranks: dict[str, int] = {}
    suits: dict[str, int] = {}
    cards: dict[str, int] = {}
    for key, value in written.items():
        name = _name_of(str(key))
        tag = int(read_number(value, -100, 100, places=2) * TAG)
        kind = cards if isinstance(name, Card) else ranks if name in RANKS else suits
        if kind.setdefault(name, tag) != tag:
            raise ValueError(f"{key} has two tags")
    if ranks and suits:
        raise ValueError("a card has both a rank and a suit; give tags to the one or to the other")
    ranks = _with_all_tens(ranks, names_cards=bool(cards))
    tags = [cards.get(card, ranks.get(card.rank, suits.get(card.suit, 0))) for card in DECK]
    if len(set(tags)) == 1:
        raise ValueError("they are all the same, so they count nothing")
    ten = by_value(tags)
    return ten if tags == [ten[card.value - 1] for card in DECK] else tuple(tags)


def _name_of(key: str) -> str:
    """A rank, a suit's letter, or a `Card`."""
    word = key.strip().upper().translate(_SUIT_SIGNS)
    if word in list(_TENS):
        return word
    if suit := SUIT_NAMES.get(word.lower()):
        return suit
    try:
        return Card(word) if word[-1:].isalpha() and word[:-1] else RANKS[read_value(word) - 1]
    except ValueError:
        cause = "is not a rank, a suit or a card; write as in A, 7, Q, hearts or QH"
        raise ValueError(f"{quoted(key)} {cause}") from None


def _with_all_tens(ranks: dict[str, int], names_cards: bool) -> dict[str, int]:
    """One ten or picture stands for all four, unless she may have meant it alone."""
    tens = {rank: ranks[rank] for rank in _TENS if rank in ranks}
    if len(tens) in (0, len(_TENS)):
        return ranks
    if len(set(tens.values())) > 1 or (names_cards and list(tens) != ["T"]):
        missing = " and ".join(rank for rank in _TENS if rank not in tens)
        raise ValueError(f"give one tag to T, for all the tens and pictures, or add {missing}")
    return ranks | dict.fromkeys(_TENS, *set(tens.values()))


def by_card(tags: Sequence[int]) -> dict[Card, int]:
    is_by_value = len(tags) == len(VALUES)
    return {card: tags[card.value - 1 if is_by_value else card.place] for card in DECK}


def by_value(tags: Sequence[int]) -> Tags:
    """The commonest tag of each value."""
    cards = by_card(tags)
    return tuple(mode(cards[card] for card in DECK if card.value == value) for value in VALUES)


def written_tags(tags: Sequence[int]) -> dict[str, float]:
    """In points, by value, by rank or by suit, whichever leaves the fewest cards to be named."""
    if len(tags) == len(VALUES):
        return {rank: tag / TAG for rank, tag in zip(RANKS, tags, strict=False)}
    cards = by_card(tags)

    def table(groups: Iterable[tuple[str, list[Card]]]) -> dict[str, float]:
        usual: dict[str, int] = {}
        apart: dict[str, int] = {}
        for name, group in groups:
            usual[name] = tag = mode(cards[card] for card in group)
            apart |= {str(card): cards[card] for card in group if cards[card] != tag}
        return {name: tag / TAG for name, tag in (usual | apart).items()}

    ranks = ((rank, [card for card in DECK if card.rank == rank]) for rank in RANKS)
    suits = ((name, [c for c in DECK if c.suit == suit]) for name, suit in SUIT_NAMES.items())
    return min(table(ranks), table(suits), key=lambda tags: len(tags.keys() & DECK))


def tags_in_words(tags: Sequence[int]) -> str:
    return " ".join(f"{name}:{tag:g}" for name, tag in written_tags(tags).items())
