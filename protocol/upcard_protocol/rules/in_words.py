"""The whole of a game's rules in words, as a regulator would file them.

Most sentences come from asking the rule card. The rest are those of `help`, in `house_rules.py`.
"""

from collections.abc import Collection, Iterable

from upcard_protocol.rules.cards import ACE, TEN, VALUES
from upcard_protocol.rules.house_rules import (
    OF_BONUSES,
    bonuses_in,
    deal_of,
    free_stakes_in,
    house_rules_in,
    limits_in,
    moves_in,
    offers_in,
)
from upcard_protocol.rules.moves import DOUBLE, SPLIT, Move
from upcard_protocol.rules.rule_card import RuleCard, rule_card
from upcard_protocol.rules.rule_values import write_payout
from upcard_protocol.rules.rules import Rules
from upcard_protocol.rules.states import DealerState, HandState, Outcome, Position
from upcard_protocol.settings.ranges import runs_of
from upcard_protocol.settings.values import listed

Words = dict[str, list[str]]  # Sentences, by heading.


def rules_in_words(rules: Rules) -> Words:
    card = rule_card(rules)
    words = {
        "The cards and the deal": _deal(card),
        "Your moves": _moves(card),
        "Insurance and other offers": _offers(card),
        "The dealer's draw": _draw(card),
        "Who wins, and what is paid": _payouts(card),
    }
    if exceptions := [rule.description for rule in house_rules_in(rules)]:
        words["House rules: the exceptions to the usual game"] = exceptions
    return words


def shoe_in_words(decks: int, deck_size: int) -> str:
    if not decks:
        return f"The shoe is infinite: every card is drawn from a full deck of {deck_size}."
    return f"The shoe holds {decks} deck{'s' * (decks > 1)} of {deck_size} cards."


def _deal(card: RuleCard) -> list[str]:
    his = "one card face up, his upcard, and one face down, his hole card"
    if not card.has_upcard:
        his = "two cards, both face down"
    elif not card.takes_hole_card:
        his = "one card face up, his upcard. He takes his second only after you have played"
    sentences = [
        shoe_in_words(card.rules.decks, len(card.deck)),
        "A picture counts 10. An ace counts 11 if that does not pass 21, which makes the total "
        "soft, and otherwise 1. Any other card counts its pips. A total that is not soft is hard, "
        "and one over 21 is bust.",
        f"You stake a bet, and each hand is dealt two cards. The dealer takes {his}.",
        "An ace and a card of 10 points, as the two cards dealt, are a natural, or blackjack.",
    ]
    if peeked := [upcard for upcard in VALUES if card.ruled_out_by_peek(upcard)]:
        who = f"Under {_upcards(peeked)}, he" if card.has_upcard else "He"
        sentences.append(
            f"{who} peeks at his cards before you play. If he has a natural, the round ends there."
        )
    return sentences + deal_of(card.rules)


def _upcards(upcards: Iterable[int]) -> str:
    names = {ACE: "an ace", 8: "an 8", TEN: "a ten"}
    return listed([names.get(upcard, f"a {upcard}") for upcard in upcards])


def _moves(card: RuleCard) -> list[str]:
    kinds = _hands_by_kind(card)
    which = "A" if card.stands_by_itself(card.hand_of(ACE, 5, 5)) else "A natural or a hard"
    sentences = [
        f"You move until you stand or bust. {which} 21 stands by itself. "
        "A first hand is one that has not been split or doubled."
    ]
    for move, text in moves_in(card).items():
        where = _where_allowed(card, move, kinds)
        sentences.append(f"{move.capitalize()}: {f'{text}. {where}' if where else 'not allowed.'}")
    if splits := card.rules.max_splits:
        sentences.append(
            f"A hand that was dealt may become up to {splits + 1} hands by splitting. Each keeps "
            f"one card of the pair, takes a second, and is played in its turn. {_split_21(card)}"
        )
    return sentences + limits_in(card.rules) + free_stakes_in(card.rules)


def _split_21(card: RuleCard) -> str:
    hand = card.with_card(card.split(card.hand_of(ACE, ACE))[0], TEN)
    return f"An ace and a ten are then {'a natural' if hand.natural else 'a plain 21'}."


def _hands_by_kind(card: RuleCard) -> dict[str, list[Position]]:
    """Every position in which she can be asked, before any second split or double."""

    def halves(pairs: Iterable[int]) -> list[HandState]:
        dealt = (Position(card.hand_of(pair, pair)) for pair in pairs)
        return [card.split(each.hand)[0] for each in dealt if SPLIT in card.legal_moves(each)]

    first = _positions(card, [HandState()])
    doubled = [card.doubled(each.hand) for each in first if DOUBLE in card.legal_moves(each)]
    kinds = {
        "a first hand": first,
        "a split hand": _positions(card, halves(VALUES[1:]), splits=1),
        "a split ace": _positions(card, halves([ACE]), splits=1),
        "a doubled hand": _positions(card, doubled),
    }
    return {kind: positions for kind, positions in kinds.items() if positions}


def _positions(card: RuleCard, starts: Iterable[HandState], splits: int = 0) -> list[Position]:
    """Those that these hands come to by drawing."""
    drawing = list(starts)
    seen: set[HandState] = set()
    found = []
    for hand in drawing:  # The list grows as more are found.
        for after in {card.with_card(hand, value) for value in VALUES} - seen:
            seen.add(after)
            if not card.stands_by_itself(after):
                drawing.append(after)
                found += [Position(after, splits=splits)] * (after.cards > 1)
    return found


def _where_allowed(card: RuleCard, move: Move, kinds: dict[str, list[Position]]) -> str:
    """It is empty if the move never is."""
    kinds_by_terms: dict[str | None, list[str]] = {}
    for kind, positions in kinds.items():
        allowed = [each.hand for each in positions if move in card.legal_moves(each)]
        terms = _terms(card, allowed, [each.hand for each in positions]) if allowed else None
        kinds_by_terms.setdefault(terms, []).append(kind)
    barred = kinds_by_terms.pop(None, [])
    if not kinds_by_terms:
        return ""
    sentences = [f"Allowed on {listed(some)}{terms}." for terms, some in kinds_by_terms.items()]
    if not barred and len(kinds_by_terms) == 1:
        sentences = [f"Allowed on any hand{terms}." for terms in kinds_by_terms]
    if barred:
        sentences.append(f"Not on {listed(barred)}.")
    if upcards := [up for up in VALUES if not _is_legal_against(card, move, up, kinds)]:
        sentences.append(f"Not against {_upcards(upcards)}.")
    return " ".join(sentences)


def _is_legal_against(
    card: RuleCard, move: Move, upcard: int, kinds: dict[str, list[Position]]
) -> bool:
    positions = (each._replace(upcard=upcard) for some in kinds.values() for each in some)
    return any(move in card.legal_moves(each) for each in positions)


def _terms(card: RuleCard, allowed: list[HandState], asked: list[HandState]) -> str:
    """What sets the hands that are allowed a move apart from the rest."""
    if len(allowed) == len(asked):
        return ""
    if {*allowed} == {hand for hand in asked if hand.pair}:
        return ", with 2 cards of equal value"
    sizes = {hand.cards for hand in allowed}
    totals = {hand.total for hand in allowed}
    terms = ""
    if any(hand.cards not in sizes for hand in asked):
        more = " or more" * (max(sizes) == card.cards_counted())
        terms += f", with {_ranges(sizes)} cards{more}"
    if any(hand.total not in totals for hand in asked if hand.cards in sizes):
        by_kind = {"hard": {t for t in totals if t > 0}, "soft": {-t for t in totals if t < 0}}
        named = [f"{kind} {_ranges(points)}" for kind, points in by_kind.items() if points]
        terms += f", on {listed(named)}"
    return terms


def _ranges(numbers: Collection[int]) -> str:
    return listed(f"{low} to {high}" if high > low else str(low) for low, high in runs_of(numbers))


def _offers(card: RuleCard) -> list[str]:
    sentences = [] if card.insurance_pays else ["There is no insurance."]
    for offer, text in offers_in(card).items():
        upcards = [upcard for upcard in VALUES if offer in card.offers_against(upcard)]
        against = f" against {_upcards(upcards)}" if len(upcards) < len(VALUES) else ""
        when = "before you play"
        if card.takes_hole_card:
            when = "before the peek" if offer.before_peek else "after the peek"
        sentences.append(f"{offer.word.capitalize()}, offered{against} {when}: {text}.")
    return sentences


def _draw(card: RuleCard) -> list[str]:
    soft_17 = "draws to" if card.dealer_draws(_dealer(card, ACE, 6)) else "stands on"
    sentences = [
        "When you have played, he turns up his cards, and has no choices.",
        f"He draws to 16 or less, and stands on hard 17 or more. He {soft_17} soft 17, and "
        "stands on soft 18 or more.",
    ]
    if any(ending.trick for ending in card.endings):
        sentences.append("He stops at five cards, whatever their total.")
    return sentences


def _dealer(card: RuleCard, first: int, second: int) -> DealerState:
    return card.dealer_with_card(card.dealer_showing(first), second)


def _payouts(card: RuleCard) -> list[str]:
    rules = card.rules
    trick = f", or {write_payout(rules.trick_pays)} with five cards" if rules.trick_pays else ""
    sentences = [
        "A hand is settled by the first of the following that fits it.",
        *_outcomes(card),
        f"Any win but a natural's pays 1:1 on the hand's whole stake{trick}.",
    ]
    if bonuses := [f"{what}, {pays}" for pays, what in bonuses_in(rules)]:
        sentences.append(f"{OF_BONUSES} {'; '.join(bonuses)}.")
    if not card.takes_hole_card:
        only_first = card.natural_takes_only_first_bet
        taken = "only your first bet" if only_first else "what you staked to double or split, too"
        sentences.append(f"His natural takes {taken}.")
    return sentences


def _outcomes(card: RuleCard) -> list[str]:
    """In the order of `RuleCard.outcome`, so each holds only where none before it does."""
    rules = card.rules
    tie = card.outcome(card.hand_of(TEN, 8), _dealer(card, TEN, 8))
    both = card.outcome(card.hand_of(ACE, TEN), card.dealer_natural)
    undoubled = ", unless it was doubled" * rules.undoubledcharlie
    beaten = ", but loses to a 21, and to two tens or two aces that no split made" * rules.beat22
    in_force = {
        "A bust loses, even if he then busts.": True,
        f"Your natural beats any hand but his natural, and pays "
        f"{write_payout(rules.blackjack_pays)}. Against his natural it {both}.": True,
        "His natural beats any other hand, even a 21.": True,
        f"A hand of {rules.charlie} cards, a Charlie, wins{undoubled}.": rules.charlie,
        "Your 21 wins.": rules.win21,
        "Your 21 wins if it earns a bonus.": rules.winbonus and rules.bonuses,
        "His five cards beat your hand, unless they are bust.": rules.dealertrick,
        "Your five cards win.": rules.trick_pays,
        f"His 22 pushes, so the stake comes back{beaten}.": rules.push22,
        "Your hand wins if he busts or has less, and loses if he has more.": True,
        f"A tie {tie}{': the stake comes back' * (tie is Outcome.PUSHES)}.": True,
    }
    return [sentence for sentence, holds in in_force.items() if holds]
