"""Nothing here loads Numba until it is called. All of it pauses between its steps."""

from functools import partial
from random import Random
from typing import TYPE_CHECKING

from upcard.basic_chart import basic_chart
from upcard.families import parts_of
from upcard.game.shoe import cut_card_place
from upcard.studies.drills import answers
from upcard.studies.drills.questions import (
    USUAL_PLAYS,
    FlashCardsQuestion,
    IndexPlaysQuestion,
    PlaysChoice,
)
from upcard_protocol.caches import cached
from upcard_protocol.chart.decision import Decision
from upcard_protocol.counting.index_plays import FURTHEST_COUNT, IndexPlays
from upcard_protocol.families import family_of, game_of
from upcard_protocol.rules.cards import Card
from upcard_protocol.rules.hole_card import Size, shown_value
from upcard_protocol.rules.moves import DOUBLE, SPLIT, ZAP
from upcard_protocol.rules.rule_card import rule_card
from upcard_protocol.rules.rules import Rules
from upcard_protocol.rules.states import Face
from upcard_protocol.settings.model import SettingError
from upcard_protocol.steps import in_steps

if TYPE_CHECKING:
    from upcard.exact.drills.cards import Example, FlashCard
    from upcard.exact.indices.gains import Found, Gains

_PENETRATION = 0.75
_SEED = 0


def answer_flash_cards(question: FlashCardsQuestion) -> answers.FlashCardsAnswer:
    from upcard.exact.drills.index_plays import index_cards

    rules = question.rules
    if question.plays.count:
        count, plays = question.plays.system(), _plays(question)
        cards = index_cards(_gains(*_sample(question)), count, plays)
        if not cards:
            field = "indices" if question.plays.indices else "count"
            raise SettingError(field, "it has no index play that is worth making in this game")
    else:
        cards, plays = _basic_cards(rules), IndexPlays()
    written = [_written(rules, card) for card in in_steps(cards)]
    return answers.FlashCardsAnswer(**_echo(question, plays), cards=written)


def answer_index_plays(question: IndexPlaysQuestion) -> answers.IndexPlaysAnswer:
    decision = _decision(question)
    plays = _plays(question)
    chart = basic_chart(question.rules)  # With no hand too, so that the first hand need not wait.
    moves: list[answers.MoveFrom] = []
    if decision:
        move_at = partial(plays.move, chart, decision=decision)
        moves.append(answers.MoveFrom(count=None, move=move_at(-FURTHEST_COUNT - 1)))
        for count in plays.turning_points(decision):
            if move_at(count) is not moves[-1].move:
                moves.append(answers.MoveFrom(count=count, move=move_at(count)))
    return answers.IndexPlaysAnswer(**_echo(question, plays), moves=moves)


def _decision(question: IndexPlaysQuestion) -> Decision | None:
    from upcard.exact.arguments import position_of

    if not question.hand:
        return None
    rules, dealer = question.rules, question.dealer
    position = position_of(rules, question.hand, dealer.upcard, dealer.hole)
    if len(question.hand) < 2 or position.hand.bust:
        raise SettingError("hand", "it needs two cards or more, and must not be bust")
    card = rule_card(rules)
    if dealer.hole and dealer.hole not in card.holes_by_told(dealer.upcard):
        raise SettingError("hole", "the dealer never tells that here, so no play goes by it")
    decision = Decision.at(position, card)
    if barred := [move for move in question.moves if move not in decision.legal]:
        raise SettingError("moves", f"these rules never let this hand {barred[0]}")
    return decision._replace(legal=question.moves or decision.legal)


def _plays(question: FlashCardsQuestion) -> IndexPlays:
    from upcard.exact.indices.gains import as_plays

    choice = question.plays
    if choice.indices:
        return choice.system().plays_under(question.rules)
    return as_plays(_found(choice, *_sample(question))[: choice.best or USUAL_PLAYS])


def _sample(question: FlashCardsQuestion) -> tuple[Rules, int, int]:
    rules = question.rules
    size = rules.decks * len(rule_card(rules).deck)
    return rules, cut_card_place(question.plays.penetration or _PENETRATION, size), question.shoes


@cached
def _basic_cards(rules: Rules) -> "list[FlashCard]":
    cards: list[FlashCard] = parts_of(rules).basic_cards(rules, basic_chart(rules))
    return cards


@cached
def _gains(rules: Rules, in_front: int, shoes: int) -> "Gains":
    from upcard.exact.indices import fit_gains
    from upcard.sim.workers.chunks import origin

    return fit_gains(rules, in_front, shoes, origin(_SEED), workers=1)


@cached
def _found(choice: PlaysChoice, rules: Rules, in_front: int, shoes: int) -> "list[Found]":
    count = choice.system()
    return _gains(rules, in_front, shoes).indices(count, count.units)


def _echo(question: FlashCardsQuestion, plays: IndexPlays) -> dict[str, object]:
    rules, name = question.rules, question.plays.count
    return {
        "rules": str(rules),
        "game_name": game_of(rules),
        "count": name or None,
        "true_count": question.plays.system().under(rules).divides if name else None,
        "indices": plays.written(),
    }


def _written(rules: Rules, card: "FlashCard") -> answers.FlashCard:
    row, column, right, offer, play, count = card.subject
    words = (play, "at", str(count), right) if play else (offer, row, column, right)
    name = " ".join(filter(None, words))
    chance = Random(name)
    return answers.FlashCard(
        id=name,
        row=row,
        column=column,
        offer=offer or None,
        play=play or None,
        count=count,
        right=right,
        frequency=card.frequency,
        costs=card.costs,
        losses=card.losses,
        examples=[_dealt(rules, example, chance) for example in card.examples],
    )


def _dealt(rules: Rules, example: "Example", chance: Random) -> answers.ShownDeal:
    """With cards of the game's own deck."""
    deck = rule_card(rules).deck
    shuffled = chance.sample(deck, len(deck))

    def deal(faces: tuple[Face, ...]) -> list[Card]:
        """Unless a suit is asked for, it differs from the last card's, and so earns no bonus."""
        dealt: list[Card] = []
        for value, suit in faces:
            fitting = [card for card in shuffled if card.value == value]
            last = dealt[-1].suit if dealt else ""
            card = min(fitting, key=lambda card: card.suit != suit if suit else card.suit == last)
            shuffled.append(shuffled.pop(shuffled.index(card)))
            dealt.append(card)
        return dealt

    state, (upcard, hole, _) = example.state, example.showing
    hands = zip(map(deal, example.hands), example.totals, strict=True)
    face_up = tuple(Face(value) for value in (upcard, shown_value(hole)) if value)
    has_two = family_of(rules).follows_rule_card and rule_card(rules).takes_hole_card
    return answers.ShownDeal(
        hands=[answers.ShownHand(cards=cards, total=total) for cards, total in hands],
        dealer=[*deal(face_up), None, None][: 1 + has_two],
        hole=hole if isinstance(hole, Size) else None,
        after=[ZAP] * state.zapped + [SPLIT] * state.from_split + [DOUBLE] * state.doubles,
        free=state.is_free,
    )
