"""A table: one shoe, its seats, and round after round.

Whoever runs it calls `open_round` when no round is open, and `answer` for a seat whose turn it is.
An answer is checked in full before anything moves. A seat with no stake may come or go at any time.
"""

from collections import Counter
from collections.abc import Callable
from functools import partial
from operator import attrgetter

from upcard.families import parts_of
from upcard.game.proof import ShoeProof
from upcard.game.round import Play, Round
from upcard.game.seat import Listener, Seat
from upcard.game.settings import TableSettings
from upcard.game.shoe import OutOfCards, Shoe
from upcard.game.side_bets import not_offered
from upcard.game.stand_in import StandIn
from upcard.game.turn import BET, Turn
from upcard_protocol import messages as m
from upcard_protocol.money import CHIP, write_money
from upcard_protocol.rules.cards import Card
from upcard_protocol.rules.moves import DOUBLE, SPLIT, Move
from upcard_protocol.wire.commands import Answer, Side
from upcard_protocol.wire.refusals import Code, Refusal

# LibreBlackjack has a word of its own for each of these refusals.
_NOTICES = {DOUBLE: "player_double_invalid", SPLIT: "player_split_invalid"}


class Table:
    def __init__(
        self,
        settings: TableSettings,
        announce: Listener,
        proof: ShoeProof | None = None,
        shoe_type: type[Shoe] = Shoe,
    ) -> None:
        """`announce` hears what is for everyone: the dealer's cards, and the shuffles."""
        self.settings = settings
        self.announce = announce
        self.seats: list[Seat] = []  # in order; replaced and never changed, as a round holds it
        self.round: Round = parts_of(settings.rules).round(settings, announce)
        on_shuffle = partial(announce, m.Shuffling())
        self.shoe = shoe_type(settings, on_shuffle, self.round.cards_on_table, proof)
        self.stand_in: StandIn | None = None  # plays a round that nobody bets in
        self.on_answer: Callable[[Seat, Answer], None] | None = None  # hears it before it acts
        self._lowest = settings.stakes.minimum_bet
        self._highest = settings.stakes.highest_bet
        self._hands_dealt = self.round.card.hands_dealt
        self._last_round = settings.session.hands
        self._may_expose = settings.session.hole_card_exposure > 0
        self.passed: list[Seat] = []  # in this round
        self._play: Play | None = None  # while cards are out
        self.bets_awaited = 0
        self.acting: Seat | None = None  # whose turn it is, while cards are out
        self.rounds_opened = 0
        self.closed = False  # the rounds, or the arranged cards, have all been played

    def unseen(self) -> Counter[Card]:
        """What no player has seen since the shuffle."""
        return self.shoe.unseen() + Counter(self._face_down())

    def unseen_by_value(self) -> list[int]:
        counts = self.shoe.unseen_by_value()
        for card in self._face_down():
            counts[card.value] += 1
        return counts

    def _face_down(self) -> list[Card]:
        return self.round.face_down() if self.shoe.size else []

    def sit(self, seat: Seat) -> Seat:
        """She plays this round if bets are still being taken, and else the next."""
        self.seats = sorted([*self.seats, seat], key=attrgetter("number"))
        if self.bets_awaited:
            seat.turn = BET
            self.bets_awaited += 1
        return seat

    def vacate(self, seat: Seat) -> None:
        assert not seat.bet, "a stake is played out"
        self.seats = [each for each in self.seats if each is not seat]
        self.passed = [each for each in self.passed if each is not seat]
        if seat.turn is BET:
            seat.turn = None
            self._give_back_side_stakes(seat)
            self._play_on(BET)

    def open_round(self) -> None:
        self.shoe.begin_round()
        self.rounds_opened += 1
        for seat in self.seats:
            seat.tell(m.NewHand(self.rounds_opened, seat.bankroll))
            seat.turn = BET
            self.bets_awaited += 1

    def answer(self, seat: Seat, answer: Answer) -> None:
        """Answers the seat's turn and plays on to the next, or raises `Refusal`."""
        turn = seat.turn
        if turn is BET and type(answer) is int:
            stake = answer * CHIP
            left = seat.bankroll - stake * self._hands_dealt
            if not self._lowest <= answer <= self._highest or left < seat.floor:
                raise self._objection_to_bet(seat, answer)
            seat.bet = stake
            seat.bankroll = left
        elif turn is None or answer not in turn.answers:
            if turn is None or not isinstance(answer, Side):
                raise self._objection(seat, answer)
            self._stake_side_bet(seat, answer)
            return
        elif turn is BET:
            self._give_back_side_stakes(seat)
            self.passed.append(seat)
        if self.on_answer:
            self.on_answer(seat, answer)
        seat.answer = answer
        seat.turn = None
        self._play_on(turn)

    def _stake_side_bet(self, seat: Seat, asked: Side) -> None:
        """Her turn goes on, so nobody is told that she has answered."""
        if self.round.side_bets is None:
            raise not_offered(self.settings)
        if seat.turn is not BET:
            raise Refusal(Code.WRONG_ANSWER, "a side bet is staked before the round's bet")
        self.round.side_bets.stake(seat, asked)

    def _give_back_side_stakes(self, seat: Seat) -> None:
        if self.round.side_bets:
            self.round.side_bets.give_back(seat)

    def _play_on(self, answered: Turn) -> None:
        if answered is BET:
            self.bets_awaited -= 1
            if not self.bets_awaited:
                self._play = self._deal()
        if self._play is None:
            return
        try:
            self.acting = next(self._play, None)
        except OutOfCards:
            self.void_round()
            return
        if self.acting is None:
            self._play = None
            self.closed = self.rounds_opened == self._last_round or self.shoe.has_run_out
            while self.passed:
                seat = self.passed.pop()
                seat.tell_result(m.RoundResult(seat.record_round(), seat.bankroll))

    def void_round(self) -> None:
        """Gives back every stake of a round that will not be finished, and closes the table."""
        for seat in self.seats:
            seat.void_round()
        self._play = self.acting = None
        self.passed = []
        self.bets_awaited = 0
        self.closed = True

    def _deal(self) -> Play | None:
        """Once every seat has bet or passed."""
        playing = [seat for seat in self.seats if seat.bet] if self.passed else self.seats
        if not playing and not (self.passed and self.stand_in):
            self.passed = []  # With no bet there is no round.
            self.rounds_opened -= 1
            return None
        draw = self.shoe.draw or self.shoe.cut()
        if self._may_expose:
            self.round.exposes = self.shoe.shows_hole_card()
        if playing or not self.stand_in:
            return self.round.play(playing, draw)
        return self.stand_in.play(self.round, draw)

    def _objection_to_bet(self, seat: Seat, chips: int) -> Refusal:
        if chips < self._lowest:
            notice = "bet_negative" if chips < 0 else "command_invalid" if chips else "bet_zero"
            return Refusal(Code.BET_TOO_LOW, f"the lowest bet is {self._lowest}", notice)
        if chips > self._highest:
            return Refusal(Code.BET_TOO_HIGH, f"the highest bet is {self._highest}", "bet_maximum")
        left = write_money(max(0, seat.bankroll - seat.floor))
        hands = " on two hands" if self._hands_dealt > 1 else ""
        cause = f"there is only {left} left to stake{hands}"
        return Refusal(Code.CANNOT_AFFORD, cause, "bet_maximum")

    def _objection(self, seat: Seat, answer: Answer) -> Refusal:
        turn = seat.turn
        if turn and turn.position and isinstance(answer, Move):
            found = self.round.card.objection(turn.position, answer)
            assert found, "a move that is not among the options has an objection"
            return Refusal(found.code, found.cause, _NOTICES.get(answer, "command_invalid"))
        if turn:
            return Refusal(Code.WRONG_ANSWER, turn.wanted)
        return Refusal(Code.NOT_YOUR_TURN, "it is not your turn; wait for a prompt")
