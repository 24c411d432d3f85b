"""The plain simulator's kernels: one seat, and a flat bet.

`advance` is the round, as a machine that takes one card at a time. `play` feeds it from a shoe.
Most rounds never reach `advance`: `automaton.py` has tabulated it for rounds with no split, so
that a card costs one look-up and no branch that the processor must guess.

Cards are values. Money is in half bets; a natural's winnings are left to Python, which is exact.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels import kernel, lean_kernel
from upcard.sim.compiled.chance import LOW, Noise, below, cut_card

Small = NDArray[np.int8]
Counts = NDArray[np.int64]

# A round is a row of small numbers. What no longer matters is zeroed, so like rounds are equal.
PHASE, TOTAL, FIRST, UPCARD, DEALER, NATURAL, INSURED, SPLITS, ENDED, HANDS = range(10)
ROUND_SIZE = HANDS + 21  # each hand that has ended: its total (16 to 22), doubled or not
# The phase says what the next card is for.
FIRST_CARD, UP, SECOND, HOLE, HIT, DOUBLE, SPLIT_SECOND, DEALER_SECOND, DEALER_DRAW = range(9)
OVER, ASKED = 9, 10  # plus the kind of hand. The next "card" is then a move, plus 1.
_U = np.uint64
_SURRENDERED, _DOUBLED = 1, 32
_BLACKJACK = -22  # the dealer's total, if it is a natural

# The chart's moves go by the kind of hand, the upcard, the total, and whether it is a pair.
DEALT, DRAWN_TO, RESPLITTABLE, LAST_SPLIT, RESPLITTABLE_ACES, LAST_SPLIT_ACES = range(6)
STANDS, HITS, DOUBLES, SPLITS_PAIR, SURRENDERS, ASKS = range(6)  # The last is for a count.

# A tally. Rounds that a natural wins have their own count, with insurance and without.
COUNTED = (
    *("hands", "net", "squares", "waged", "wins", "pushes", "losses", "busts_player"),
    *("busts_player_all", "busts_dealer", "blackjacks_player", "blackjacks_dealer"),
    *("naturals_paid", "insured_naturals_paid"),
)
(
    _HANDS, _NET, _SQUARES, _WAGED, _WINS, _PUSHES, _LOSSES, _BUSTS,
    _ALL_BUST, _DEALER_BUSTS, _NATURALS, _DEALER_NATURALS, _PAID, _PAID_INSURED,
) = range(len(COUNTED))  # fmt: skip


class Game(NamedTuple):
    moves: Small
    after: Small  # `AFTER` from the protocol package
    early_surrender: NDArray[np.bool_]  # by upcard
    hole_card: bool
    lowest_hit: int  # the dealer draws from this total up to 16
    max_splits: int
    insures: bool
    draws_after_bust: bool


class Automaton(NamedTuple):
    """States come in three runs: a round's outcomes, which begin the next; mid-round; splits."""

    next: NDArray[np.uint16]  # at ten times a state plus a card less one: ten times the next state
    rounds: Small  # what each state stands for
    outcomes: int  # none if there is no automaton
    first_split: int


class Dealing(NamedTuple):
    script: Small  # arranged cards; 0 is a random one
    repeats: bool  # the script, in every round
    stops: bool  # when the script runs out
    infinite: bool
    always_shuffles: bool
    penetration: float
    sigma: float
    burnt: int


# ---- The round


@lean_kernel
def advance(round: Small, card: int, game: Game) -> None:
    phase = round[PHASE]
    if phase >= ASKED:
        _make(round, card - 1, game)
    elif phase >= DEALER_SECOND:
        _dealer_takes(round, card, game)
    elif phase == UP:
        round[UPCARD], round[DEALER], round[PHASE] = card, game.after[0, card], SECOND
    elif phase == HOLE:
        round[DEALER] = game.after[round[DEALER], card]
        _open_play(round, game)
    else:
        round[TOTAL] = game.after[round[TOTAL], card]
        pair = card == round[FIRST]
        if phase == FIRST_CARD:
            round[FIRST], round[PHASE] = card, UP
        elif phase == SECOND:
            round[FIRST] *= pair  # From here on, it is the value of the pair, if there is one.
            round[PHASE] = HOLE
            if not game.hole_card:
                _open_play(round, game)
        elif phase == DOUBLE:
            _end_hand(round, _DOUBLED, game)
        elif phase == HIT:
            _choose(round, DRAWN_TO, False, game)
        else:
            kind = RESPLITTABLE_ACES if round[FIRST] == 1 else RESPLITTABLE
            _choose(round, kind + (round[SPLITS] >= game.max_splits), pair, game)


@lean_kernel
def _open_play(round: Small, game: Game) -> None:
    """Early surrender, insurance, the peek, and the first move."""
    upcard, pair = round[UPCARD], round[FIRST] != 0
    natural = round[NATURAL] = round[TOTAL] == -21
    move = game.moves[DEALT, upcard, round[TOTAL], int(pair)]
    surrenders = move == SURRENDERS and game.early_surrender[upcard]
    round[INSURED] = game.insures and game.hole_card and upcard == 1 and not surrenders
    if round[DEALER] == -21:
        round[DEALER], round[PHASE], round[ENDED] = _BLACKJACK, OVER, 1
        round[HANDS] = _SURRENDERED if surrenders else 16
    elif natural:
        waits = not game.hole_card and (upcard == 1 or upcard == 10)
        round[PHASE], round[ENDED], round[HANDS] = DEALER_SECOND if waits else OVER, 1, 21
    else:
        _choose(round, DEALT, pair, game)


@lean_kernel
def _choose(round: Small, kind: int, pair: bool, game: Game) -> None:
    total = round[TOTAL]
    move = game.moves[kind, round[UPCARD], total, int(pair)] if total < 21 else STANDS
    if move == ASKS:
        round[PHASE] = ASKED + kind
    else:
        _make(round, move, game)


@lean_kernel
def _make(round: Small, move: int, game: Game) -> None:
    if move == SPLITS_PAIR:
        round[SPLITS] += 1
        round[TOTAL], round[PHASE] = game.after[0, round[FIRST]], SPLIT_SECOND
        return
    if not round[SPLITS]:
        round[FIRST] = 0
    if move == HITS:
        round[PHASE] = HIT
    elif move == DOUBLES:
        round[PHASE] = DOUBLE
    elif move == STANDS:
        _end_hand(round, 0, game)
    else:
        round[PHASE], round[ENDED], round[HANDS] = OVER, 1, _SURRENDERED


@lean_kernel
def _end_hand(round: Small, doubled: int, game: Game) -> None:
    round[HANDS + round[ENDED]] = min(max(abs(round[TOTAL]), 16), 22) + doubled
    round[ENDED] += 1
    if round[ENDED] <= round[SPLITS]:
        round[TOTAL], round[PHASE] = game.after[0, round[FIRST]], SPLIT_SECOND
        return
    contested = game.draws_after_bust
    for hand in range(round[ENDED]):
        contested |= round[HANDS + hand] % _DOUBLED <= 21
    round[TOTAL] = round[UPCARD] = 0
    if not contested or not game.lowest_hit <= round[DEALER] <= 16:
        round[PHASE] = OVER
    else:
        round[PHASE] = DEALER_DRAW if game.hole_card else DEALER_SECOND


@lean_kernel
def _dealer_takes(round: Small, card: int, game: Game) -> None:
    total = game.after[round[DEALER], card]
    round[DEALER] = _BLACKJACK if total == -21 and round[PHASE] == DEALER_SECOND else total
    draws = game.lowest_hit <= total <= 16 and not round[NATURAL]
    round[PHASE] = DEALER_DRAW if draws else OVER


@lean_kernel
def settle(round: Small, tally: Counts) -> None:
    dealer_natural, dealer_bust = round[DEALER] == _BLACKJACK, round[DEALER] > 21
    dealer = 0 if dealer_bust else abs(round[DEALER])  # so a natural is 22, and beats 21
    net = round[INSURED] * (2 if dealer_natural else -1)
    busts = 0
    for at in range(round[ENDED]):
        total, stake = round[HANDS + at] % _DOUBLED, 2 + 2 * (round[HANDS + at] // _DOUBLED)
        if round[NATURAL]:
            result = 0 if dealer_natural else 1
        else:
            result = -1 if total > 21 or total == _SURRENDERED else np.sign(total - dealer)
            net += result * (1 if total == _SURRENDERED else stake)
        busts += total > 21
        tally[_WAGED] += stake
        tally[_PUSHES - result] += 1
    if round[NATURAL] and not dealer_natural:
        tally[_PAID + round[INSURED]] += 1
    else:
        tally[_NET] += net
        tally[_SQUARES] += net * net
    tally[_HANDS] += 1
    tally[_BUSTS] += busts
    tally[_ALL_BUST] += busts == round[ENDED]
    tally[_DEALER_BUSTS] += dealer_bust
    tally[_NATURALS] += round[NATURAL]
    tally[_DEALER_NATURALS] += dealer_natural


@kernel
def successors(rounds: Small, game: Game) -> tuple[Small, Counts]:
    """Each round after each card, and its tally if that ended it."""
    after = np.empty((len(rounds) * 10, ROUND_SIZE), dtype=np.int8)
    tallies = np.zeros((len(after), len(COUNTED)), dtype=np.int64)
    for at in range(len(after)):
        _copy(rounds[at // 10], after[at])
        advance(after[at], at % 10 + 1, game)
        if after[at, PHASE] == OVER:
            settle(after[at], tallies[at])
    return after, tallies


@lean_kernel
def _copy(source: Small, round: Small) -> None:
    for field in range(ROUND_SIZE):
        round[field] = source[field]


# ---- The shoe: `cards[:dealt]` are gone, and each draw swaps one of the loose cards to there.


@lean_kernel
def _run(
    automaton: Automaton,
    cards: Small,
    dealing: Dealing,
    words: NDArray[np.uint32],
    dealt: int,
    log: NDArray[np.uint32],
) -> tuple[int, int, int, int, int]:
    """Deals a card for each word through the automaton, and logs each round's outcome and end.

    It stops early at a split, and at a word that `below` might reject. It gives the words used,
    the rounds logged, its state, the cards dealt, and where the unfinished round began.
    """
    table, size, one = automaton.next, _U(len(cards)), _U(1)
    outcomes, splits = _U(10 * automaton.outcomes), _U(10 * automaton.first_split)
    used, done, at, place = _U(0), _U(0), _U(0), _U(dealt)
    last = size - _U(dealing.burnt)
    finite = not dealing.infinite
    restarts = finite and dealing.always_shuffles
    while used < _U(len(words)) and at < splits:
        scaled = _U(words[used]) * (size - place)
        if scaled & _U(LOW) < size or (restarts and place >= last):
            break
        used += one
        card = cards[place + (scaled >> _U(32))]
        if finite:
            cards[place + (scaled >> _U(32))], cards[place] = cards[place], card
            place += one
        at = _U(table[at + _U(card) - one])
        log[done] = at | place << _U(16)
        done += _U(at < outcomes)
        # Here a branch is quicker than none, which would make each draw wait for the last card.
        if restarts and at < outcomes:
            place = _U(0)
    began = 0 if restarts else np.int64(log[done - one]) >> 16 if done else dealt
    return np.int64(used), np.int64(done), np.int64(at) // 10, np.int64(place), began  # type: ignore[return-value]


@lean_kernel
def play(
    game: Game,
    automaton: Automaton,
    dealing: Dealing,
    cards: Small,
    noise: Noise,
    rounds: int,
    tally: Counts,
    outcomes: Counts,
    round: Small,
    log: NDArray[np.uint32],
) -> None:
    """Plays from a fresh shoe into `tally`, and into `outcomes` for the automaton's rounds.

    Unless the script repeats, a finite shoe's `cards` end with the script's, in order.
    `round` and `log` are room to work in.
    """
    script, size = dealing.script, len(cards)
    joining = not (dealing.repeats or dealing.infinite)
    loose = size
    for card in script:
        loose -= joining and card != 0
    dealt = cut = scripted = 0

    while rounds:
        if dealt >= cut:
            dealt = 0
            cut = (
                0
                if dealing.always_shuffles
                else cut_card(noise, size, dealing.penetration, dealing.sigma, dealing.burnt)
            )
        began, last, state = dealt, size - dealing.burnt, 0
        if dealing.repeats:
            scripted = len(script) if automaton.outcomes else 0  # which begins past the script

        if automaton.outcomes and scripted == len(script):
            first = np.int64(noise.cursor[1])
            most = rounds if dealing.always_shuffles else min(rounds, cut - dealt)
            words = noise.words[first : first + most]  # No round takes less than a card.
            used, done, state, dealt, began = _run(automaton, cards, dealing, words, dealt, log)
            noise.cursor[1] = first + used
            for entry in range(done):
                outcomes[np.uint16(log[entry]) // np.uint16(10)] += 1
            rounds -= done
            if done and state < automaton.outcomes:
                continue

        _copy(automaton.rounds[state], round)
        while round[PHASE] != OVER:
            card = 0
            if scripted < len(script):
                card = script[scripted]
                scripted += 1
            elif dealing.stops:
                return
            if card and joining:
                cards[loose], cards[dealt] = cards[dealt], card
                loose, dealt = loose + 1, dealt + 1
            elif not card:
                if dealt >= last and not dealing.infinite:
                    dealt, began, last, cut = _keep_table(cards, began, dealt), 0, size, 0
                if dealing.infinite or dealt >= loose:  # With no card left, new decks are opened.
                    card = cards[below(noise, size)]
                else:
                    place = dealt + below(noise, loose - dealt)
                    card, cards[place] = cards[place], cards[dealt]
                    cards[dealt] = card
                    dealt += 1
            advance(round, card, game)
        settle(round, tally)
        rounds -= 1


@lean_kernel
def _keep_table(cards: Small, began: int, dealt: int) -> int:
    """Makes the discards loose again, and gives the number of cards still out."""
    for at in range(dealt - began):
        cards[at], cards[began + at] = cards[began + at], cards[at]
    return dealt - began
