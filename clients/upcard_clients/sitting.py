"""What the dealer has told a player: her hands, and the tally so far."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from upcard_clients.bots.bot import View
from upcard_clients.side_bets import SideTally
from upcard_protocol import messages as m
from upcard_protocol.families import family_of
from upcard_protocol.money import CHIP, Money
from upcard_protocol.reports.report import Report, Tally
from upcard_protocol.rules.cards import DECK, Card
from upcard_protocol.rules.hole_card import SIZE_OF, Size
from upcard_protocol.rules.moves import Move
from upcard_protocol.rules.rules import Rules
from upcard_protocol.wire.commands import Pass, read_own_answer

K = TypeVar("K")


class _UnfrozenView:
    """A view is filled in as one of these, and then becomes a `View`.

    A frozen class sets each field by a call, so its constructor takes ten times as long.
    """

    __slots__ = View.__slots__


class Sitting:
    """Give it every message through `hear`. It needs a dealer with `verbose` on."""

    def __init__(self) -> None:
        self.takers = TAKERS  # It is not public. Our subclasses change a copy of it.
        self.table = ""
        self.rules = Rules()
        self.limits = m.Limits(1, 1)
        self.bankroll: Money = 0  # between rounds
        self.tally = Tally()  # of finished rounds
        self.nets: Counter[Money] = Counter()  # how many of those ended with each net
        self.seen: Counter[int] = Counter()
        self.seen_cards: Counter[Card] = Counter()
        self.last_bet = 0  # in chips: the first stake of the last round finished
        self.side = SideTally()
        self._shuffles = 0
        self._last_round = 0, 0.0  # her bet and her net, in chips
        self._new_round()

    def _new_round(self) -> None:
        self.hands: list[list[Card]] = [[]]  # in the order of their ids
        self.playing = 0  # which of the hands
        self.dealer: list[Card] = []
        self.others: dict[int, list[list[Card]]] = {}  # the other seats' hands
        self.legal: tuple[Move, ...] = ()
        self.bet = self.limits.min  # in chips
        self.advice: Mapping[str, float] = {}
        self.outcomes: dict[int, m.Message] = {}  # of the hands that are settled
        self.payouts: dict[int, Money] = {}  # of the same
        self.free_stakes: dict[int, Money] = {}  # of the hands that have one
        self.naturals: set[int] = set()  # which of the hands, once they are settled
        self.natural = False
        self.hole_size: Size | None = None  # if he has told it
        self.dealer_total: float = 0
        self.dealer_natural = False
        self.seat_totals: dict[tuple[int, int], float] = {}  # by seat, and by hand from 0
        self._totals: dict[int, float] = {}  # This and the stakes are as he last stated them.
        self._stakes: dict[int, Money] = {}
        self._doubles: dict[int, int] = {}  # of the hands that have any
        self._outcome: m.Message  # The latest, which the next payout is for.
        self._busts = 0
        self._settling_natural = False  # The next payout is a natural's.
        self._seats_playing: dict[int, int] = {}  # which hand of each other seat
        self.cards_down = 0  # of the dealer's
        self._round = self.tally.copy()  # the tally, should this round be finished

    def total(self, hand: int) -> float:
        """It is negative when soft. Hands are counted from 0."""
        return self._totals.get(hand, 0)

    def stake(self, hand: int) -> Money:
        return self._stakes.get(hand, 0)

    def view(self) -> View:
        playing = self.playing
        cards = tuple(self.hands[playing])
        total = self.total(playing) if cards else 0
        hole = self.dealer[1] if len(self.dealer) > 1 else None
        view: Any = _UnfrozenView()
        view.rules = self.rules
        view.minimum_bet, view.maximum_bet = self.limits.fields
        view.bankroll = self.bankroll / CHIP
        view.seen = _copy_of(self.seen)
        view.cards = cards
        view.total = abs(total)
        view.soft = total < 0
        view.upcard = self.dealer[0] if self.dealer else None
        view.legal = self.legal
        view.advice = self.advice
        view.hole = hole
        view.stake = self.stake(playing) / CHIP if cards else 0
        view.doubles = self._doubles.get(playing, 0)
        view.free_stake = self.free_stakes.get(playing, 0) / CHIP
        view.side_bets = self.side.offers
        view.hole_size = SIZE_OF[hole.value] if hole else self.hole_size
        view.hands = tuple(map(tuple, self.hands)) if cards else ()
        view.playing = playing
        view.seen_cards = _copy_of(self.seen_cards)
        view.shuffles = self._shuffles
        view.last_bet, view.last_net = self._last_round
        view.__class__ = View
        return view  # type: ignore[no-any-return]

    def report(self, deviations: float = 3, level: int = 5) -> Report:
        """The keys that docs/reference/settings.md lists."""
        opening = self.bankroll - self.tally.net
        return self.tally.report(str(self.rules), opening, deviations, level) | self.side.report()

    def note(self, answer: str) -> None:
        """Takes an answer as it is sent, since a practice table repeats no stake."""
        command = read_own_answer(answer)
        self.advice = {}
        if not self.dealer and not self.cards_down and isinstance(command, (int, Pass)):
            self.bet = command if isinstance(command, int) else 0

    def hear(self, message: m.Message) -> None:
        # A `match` would try its cases one by one, which took longer than dealing the round.
        if take := self.takers.get(type(message)):
            take(self, message)

    @property
    def best_total(self) -> float:
        """Any higher total is bust."""
        return family_of(self.rules).best_total

    # ---- The table and the shoe

    def _on_arrival(self, line: m.Joined | m.Watching) -> None:
        self.tally = Tally()
        self.nets = Counter()
        self.side = SideTally()
        self._last_round = 0, 0.0
        if line.table != self.table:
            self.table = line.table
            self._forget_cards()

    def _on_rules(self, line: m.RulesInForce) -> None:
        self.rules = line.rules

    def _on_limits(self, line: m.Limits) -> None:
        self.limits = line

    def _on_shuffle(self, line: m.Shuffling) -> None:
        self._forget_cards()

    def _on_fair_deal(self, line: m.FairDeal) -> None:
        if any(line.gone):  # The shoe is carried on from her last visit.
            self._forget_cards()
            for card in Counter(dict(zip(DECK, line.gone, strict=True))).elements():
                self._see(card)

    def _see(self, card: Card) -> None:
        self.seen[card.value] += 1
        self.seen_cards[card] += 1

    def _forget_cards(self) -> None:
        self._shuffles += 1
        self.seen.clear()
        self.seen_cards.clear()

    # ---- Her hands

    def _on_new_round(self, line: m.NewHand) -> None:
        self._new_round()
        _, self.bankroll = line.fields

    def _on_card(self, line: m.PlayerCard) -> None:
        card, number = line.fields
        _add_card(self.hands, number - 1 if number else self.playing, card)
        self._see(card)

    def _on_hand(self, line: m.PlayerHand) -> None:
        number, total, stake = line.fields
        hand = number - 1
        if stake > self._stakes.get(hand, stake):
            self._add_double(hand)
        self._totals[hand] = total
        self._stakes[hand] = stake

    def _on_free_stake(self, line: m.PlayerFreeStake) -> None:
        hand = line.hand - 1
        self.free_stakes[hand] = line.stake
        if hand in self._stakes:  # Otherwise a split has just made the hand.
            self._add_double(hand)

    def _add_double(self, hand: int) -> None:
        self._doubles[hand] = self._doubles.get(hand, 0) + 1

    def _on_options(self, line: m.Options) -> None:
        (self.legal,) = line.fields

    def _on_advice(self, line: m.Advice) -> None:
        self.advice = line.values

    def _on_deed(self, line: m.Deed) -> None:
        self.note(line.deed)

    def _on_split(self, line: m.NewSplitHand) -> None:
        self.hands.append([self.hands[self.playing].pop()])

    def _on_next_hand(self, line: m.NextHand) -> None:
        self.playing += 1

    def _on_hand_in_play(self, line: m.HandInPlay) -> None:
        self.playing = line.hand - 1

    def _on_switch(self, line: m.Switched) -> None:
        _swap_second_cards(*self.hands)

    def _on_zap(self, line: m.Zapped) -> None:
        self.hands[line.hand - 1].clear()

    def _on_side_bet(self, line: m.Message) -> None:
        self.side.hear(line)

    # ---- The dealer's hand

    def _on_dealers_card(self, line: m.DealerUpcard | m.HoleCard | m.DealerCard) -> None:
        (card,) = line.fields
        self.cards_down += (card is None) - isinstance(line, m.HoleCard)
        if card:
            self.dealer.append(card)
            self._see(card)

    def _on_dealers_total(self, line: m.DealerTotal) -> None:
        (self.dealer_total,) = line.fields

    def _on_hole_size(self, line: m.HoleSize) -> None:
        self.hole_size = line.size

    # ---- The other seats

    def _on_seats_card(self, line: m.SeatCard) -> None:
        _add_card(self.others.setdefault(line.seat, []), line.hand - 1, line.card)
        self._see(line.card)
        if not self.rules.switching:  # Otherwise a line says which hand is in play.
            self._seats_playing[line.seat] = line.hand - 1

    def _on_seats_hand(self, line: m.SeatHand) -> None:
        self.seat_totals[line.seat, line.hand - 1] = line.total

    def _on_seats_split(self, line: m.SeatSplit) -> None:
        hands = self.others[line.seat]
        hands.append([hands[self._seats_playing.get(line.seat, 0)].pop()])

    def _on_seats_hand_in_play(self, line: m.SeatHandInPlay) -> None:
        self._seats_playing[line.seat] = line.hand - 1

    def _on_seats_switch(self, line: m.SeatSwitched) -> None:
        _swap_second_cards(*self.others[line.seat])

    def _on_seats_zap(self, line: m.SeatZapped) -> None:
        self.others[line.seat][line.hand - 1].clear()

    # ---- The results

    def _on_natural(self, line: m.PlayerBlackjack | m.PlayerBlackjackAlso) -> None:
        self._count(line)
        self.natural = self._settling_natural = True

    def _on_dealers_natural(self, line: m.DealerBlackjack) -> None:
        self._count(line)
        self.dealer_natural = True

    def _on_outcome(self, line: m.Wins | m.Pushes | m.Loses | m.Surrenders) -> None:
        self._count(line)
        self._outcome = line
        self._busts += isinstance(line, m.Loses) and line.player > self.best_total

    def _count(self, line: m.Message) -> None:
        if self.bet:
            name = _COUNTED[type(line)]
            setattr(self._round, name, getattr(self._round, name) + 1)

    def _on_payout(self, line: m.PlayerPayout) -> None:
        number, net = line.fields
        self.outcomes[number - 1] = self._outcome
        self.payouts[number - 1] = net
        if self._settling_natural:
            self.naturals.add(number - 1)
            self._settling_natural = False

    def _on_result(self, line: m.RoundResult) -> None:
        net, self.bankroll = line.fields
        self.last_bet = self.bet or self.last_bet
        self._last_round = self.bet, net / CHIP
        if self.side.stakes:
            self.side.finish_round()
        self.nets[net] += 1
        self.tally = tally = self._round
        tally.hands += 1
        tally.net += net
        tally.squares += net * net
        tally.waged += sum(self._stakes.values())
        tally.busts_player += self._busts
        tally.busts_player_all += self._busts == len(self.hands)


def _copy_of(counts: Counter[K]) -> Counter[K]:
    """It is the same as `counts.copy()`, whose checks would take longer than the copying."""
    counter = dict.__new__(Counter)
    dict.update(counter, counts)
    return counter


def _add_card(hands: list[list[Card]], hand: int, card: Card) -> None:
    if hand == len(hands):
        hands.append([])
    hands[hand].append(card)


def _swap_second_cards(first: list[Card], second: list[Card]) -> None:
    first[1], second[1] = second[1], first[1]


_COUNTED: dict[type[m.Message], str] = {
    m.Wins: "wins",
    m.Pushes: "pushes",
    m.Loses: "losses",
    m.Surrenders: "losses",
    m.DealerBusts: "busts_dealer",
    m.DealerBlackjack: "blackjacks_dealer",
    m.PlayerBlackjack: "blackjacks_player",
    m.PlayerBlackjackAlso: "blackjacks_player",
}

# The method that takes each kind of line. The other kinds change nothing here.
TAKERS: dict[type[m.Message], Callable[..., None]] = {
    m.Joined: Sitting._on_arrival,
    m.Watching: Sitting._on_arrival,
    m.RulesInForce: Sitting._on_rules,
    m.Limits: Sitting._on_limits,
    m.Shuffling: Sitting._on_shuffle,
    m.FairDeal: Sitting._on_fair_deal,
    m.NewHand: Sitting._on_new_round,
    m.PlayerCard: Sitting._on_card,
    m.PlayerHand: Sitting._on_hand,
    m.PlayerFreeStake: Sitting._on_free_stake,
    m.Options: Sitting._on_options,
    m.Advice: Sitting._on_advice,
    m.Answered: Sitting._on_deed,
    m.TimedOut: Sitting._on_deed,
    m.NewSplitHand: Sitting._on_split,
    m.NextHand: Sitting._on_next_hand,
    m.HandInPlay: Sitting._on_hand_in_play,
    m.Switched: Sitting._on_switch,
    m.Zapped: Sitting._on_zap,
    m.SideOffer: Sitting._on_side_bet,
    m.SideStake: Sitting._on_side_bet,
    m.SidePayout: Sitting._on_side_bet,
    m.DealerUpcard: Sitting._on_dealers_card,
    m.HoleCard: Sitting._on_dealers_card,
    m.DealerCard: Sitting._on_dealers_card,
    m.DealerTotal: Sitting._on_dealers_total,
    m.HoleSize: Sitting._on_hole_size,
    m.SeatCard: Sitting._on_seats_card,
    m.SeatHand: Sitting._on_seats_hand,
    m.SeatSplit: Sitting._on_seats_split,
    m.SeatHandInPlay: Sitting._on_seats_hand_in_play,
    m.SeatSwitched: Sitting._on_seats_switch,
    m.SeatZapped: Sitting._on_seats_zap,
    m.PlayerBlackjack: Sitting._on_natural,
    m.PlayerBlackjackAlso: Sitting._on_natural,
    m.DealerBlackjack: Sitting._on_dealers_natural,
    m.DealerBusts: Sitting._count,
    m.Wins: Sitting._on_outcome,
    m.Pushes: Sitting._on_outcome,
    m.Loses: Sitting._on_outcome,
    m.Surrenders: Sitting._on_outcome,
    m.PlayerPayout: Sitting._on_payout,
    m.RoundResult: Sitting._on_result,
}
