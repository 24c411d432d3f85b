"""The lab's run: shoe after shoe, with a count, several seats, or the luck taken out."""

from typing import NamedTuple

import numpy as np

from upcard.kernels import lean_kernel
from upcard.sim.kernels.chance import Noise
from upcard.sim.kernels.lab_automaton import add_logged, deal_rounds
from upcard.sim.kernels.lab_luck import (
    foreseen,
    foresees,
    luck_of_card,
    luck_of_hole_card,
    luck_of_peek,
    shoe_worth,
)
from upcard.sim.kernels.lab_real_play import begin_shoe, covered_size, has_lapse, remember
from upcard.sim.kernels.lab_setup import Setup
from upcard.sim.kernels.lab_shoe import (
    NO_PLACE,
    WHOLE_COUNTS,
    CountedShoe,
    card_at,
    count_at,
    count_for_bet,
    deal_ahead,
    have_ready,
    shuffle,
)
from upcard.sim.kernels.lab_side import Left
from upcard.sim.kernels.lab_side_round import Layout, SideWon, play_side_bets
from upcard.sim.kernels.lab_straight import play_straight
from upcard.sim.kernels.lab_sums import (
    Sums,
    add_pair,
    add_round,
    add_shoe,
    add_side_products,
    end_side_shoe,
    keep_life,
    keep_net,
    life_so_far,
    one_round_older,
)
from upcard.sim.kernels.round import (
    Counts,
    Game,
    Phase,
    Record,
    Records,
    begin,
    go_on,
    is_over,
    needs_answer,
    needs_card,
    settle,
    take_answer,
    take_card,
)
from upcard.sim.kernels.shortcuts import (
    Ready,
    cards_in_deal,
    cards_to_have_ready,
    deal,
    may_play_on,
    play_on,
)
from upcard.sim.kernels.strategy import BY_COUNT, Player, choice_by_count, code_for

_ACE = 1
_U = np.uint64  # An unsigned index needs no check for a negative one.


class Scratch(NamedTuple):
    """Room to work in, as these kernels make no arrays."""

    round: Record
    hands: Records
    deals: Counts
    log: Records
    left: Left
    history: Record


class _Lineup(NamedTuple):
    seats: int
    first_seat: int  # The results of this seat and those after it are wanted.
    bets: bool  # She plays those seats herself.


class _Played(NamedTuple):
    dealt: int  # The place after the round's last card.
    draws: int  # That of the dealer's first card after play, unless a shortcut dealt it.
    luck: float


class _Won(NamedTuple):
    dealt: int
    chips: float  # Their luck is taken out, if that is wanted.


@lean_kernel
def _has_automaton(setup: Setup) -> bool:
    return setup.counted.automaton.first_needs_card > 0


@lean_kernel
def _face_down(game: Game, round: Record, hole: int) -> tuple[int, int]:
    """The places of the dealer's first card and his hole card, or `NO_PLACE` where she sees one."""
    first = NO_PLACE if game.has_upcard else hole - round.seats - 1
    return first, NO_PLACE if game.columns[round.column].hole_shown else hole


@lean_kernel
def _play_round(
    setup: Setup, shoe: CountedShoe, noise: Noise, scratch: Scratch, lineup: _Lineup, at: int
) -> _Played:
    game = setup.game
    round = scratch.round
    hands = scratch.hands
    deals = scratch.deals
    worth = setup.worth
    unseen = shoe.unseen
    first_seat = lineup.first_seat
    measures_luck = len(worth.deal) > 0
    # It is never so with luck, and the compiler makes better code if it is told.
    takes_shortcuts = setup.takes_shortcuts and not measures_luck
    may_misplay = scratch.history.misplays > 0
    hole = NO_PLACE
    luck = 0.0
    shoe.marks.round_began = at
    if not _has_automaton(setup):  # An automaton must find no card drawn ahead.
        wanted = at + cards_to_have_ready(lineup.seats)
        have_ready(shoe, noise, setup.dealing, setup.counting, wanted)
    begin(round, lineup.seats)
    after_deal = at + cards_in_deal(game, lineup.seats)
    if after_deal <= shoe.marks.ready and takes_shortcuts:
        deal(round, hands, game, shoe.order, at)
        at = after_deal
        hole = at - 1 if game.takes_hole_card else NO_PLACE
    draws = at
    first_studied = first_seat if lineup.bets else lineup.seats
    while not is_over(round):
        if may_play_on(round) and takes_shortcuts:
            ready = Ready(shoe.order, at, shoe.marks.ready)
            at = play_on(round, hands, game, setup.shortcuts, first_studied, ready)
            if is_over(round):
                break
        phase = round.phase
        if needs_card(phase):
            card = card_at(shoe, noise, setup.dealing, setup.counting, at)
            if phase == Phase.HOLE_CARD:
                hole = at
            at += 1
            draws = draws if phase == Phase.DEALER_CARD else at
            if measures_luck and not shoe.marks.reshuffled:
                value = game.values[card]
                luck += luck_of_card(
                    round, hands, deals, game, phase, value, worth, unseen, first_seat
                )
            take_card(round, hands, game, phase, card)
        elif needs_answer(phase):
            player = Player.STUDIED.value if round.seat >= first_studied else Player.OTHER.value
            if may_misplay and phase == Phase.MOVE and player == Player.STUDIED.value:
                first, face_down = _face_down(game, round, hole)
                began = shoe.marks.reshuffled
                seen = at - began - (first >= began) - (face_down >= began)
                player = Player.ERRING.value if has_lapse(scratch.history, seen) else player
            choice = code_for(round, hands, game, phase, setup.strategy, player)
            if choice >= BY_COUNT:
                first, face_down = _face_down(game, round, hole)
                count = count_at(shoe, setup.counting, at, first, face_down)
                choice = choice_by_count(setup.strategy, choice, count)
            take_answer(round, hands, game, phase, choice)
        else:
            if measures_luck and not shoe.marks.reshuffled:
                value = game.values[shoe.order[_U(hole)]]
                if phase == Phase.PEEK:
                    luck += luck_of_peek(
                        round, hands, deals, game, value, worth, unseen, first_seat
                    )
                else:
                    luck += luck_of_hole_card(round, hands, game, value, worth, unseen, first_seat)
            go_on(round, hands, game, phase)
    return _Played(at, draws, luck)


@lean_kernel
def _net_of_player(setup: Setup, scratch: Scratch, size: int, player: int) -> float:
    round = scratch.round
    nets = setup.prices.results[size]
    first_seat = player * setup.game.hands_dealt
    next_players = first_seat + setup.game.hands_dealt
    net: float = nets[setup.game.result_of[scratch.hands[_U(first_seat)].state, round.dealer]]
    if setup.game.hands_dealt > 1:
        net += nets[setup.game.result_of[scratch.hands[_U(first_seat + 1)].state, round.dealer]]
    for split_off in range(round.seats, round.hands):
        hand = scratch.hands[_U(split_off)]
        if first_seat <= hand.seat < next_players:
            net += nets[setup.game.result_of[hand.state, round.dealer]]
    return net


@lean_kernel
def _play_and_add(
    setup: Setup,
    shoe: CountedShoe,
    noise: Noise,
    scratch: Scratch,
    at: int,
    in_front: int,
    sums: Sums,
) -> _Won:
    """A round's cards also change what the rest of the shoe is worth, and that is luck too."""
    counting = setup.counting
    count = count_for_bet(shoe, counting, at)
    is_in = count >= (counting.leave_below if shoe.marks.is_in else counting.enter_at)
    shoe.marks.is_in = is_in
    bet = counting.bets[count] if is_in else 0.0
    size = count  # The row of `prices`.
    has_cover = len(setup.real.bets) > 0
    if has_cover:
        size = covered_size(setup.real, scratch.history, count) if is_in else 0
        bet = setup.real.bets[size]
    row = count if is_in else WHOLE_COUNTS + count
    spots = counting.spots[count]
    each = setup.game.hands_dealt
    others = each * setup.others
    lineup = _Lineup(others + each * spots, others, True)
    if not bet:  # The player before her, or a stand-in, shows what the round was worth.
        seats = max(others, each)
        lineup = _Lineup(seats, seats - each, False)

    worth = setup.worth
    unseen = shoe.unseen
    to_cut = in_front - at
    looks_ahead = len(worth.deal) > 0
    looks_ahead &= foresees(unseen, setup.dealing.burnt, lineup.seats, to_cut)
    before = shoe_worth(worth, unseen) if looks_ahead else 0.0
    played = _play_round(setup, shoe, noise, scratch, lineup, at)
    side = SideWon(played.dealt, 0.0, 0.0)
    if len(setup.side.bets):
        layout = Layout(
            at, played.draws, played.dealt, lineup.seats, lineup.first_seat, lineup.bets
        )
        side = play_side_bets(
            setup, shoe, noise, scratch.round, scratch.left, layout, row, spots, sums.side
        )
    if counting.ace_seen:
        for card in shoe.order[at : side.dealt]:
            shoe.marks.aces_seen += setup.game.values[card] == _ACE
    later_luck = 0.0
    if looks_ahead and not shoe.marks.reshuffled:
        gain = shoe_worth(worth, unseen) - before
        later_luck = foreseen(worth, count, lineup.seats, to_cut, gain)

    counters = sums.counters if bet else sums.unwanted
    net, staked = settle(
        scratch.round, scratch.hands, setup.game, setup.prices, size, lineup.first_seat, counters
    )
    if lineup.seats > each:
        first = _net_of_player(setup, scratch, size, 0)
        add_pair(sums, first, _net_of_player(setup, scratch, size, 1))
    share = 1 if bet else spots
    add_round(sums.by_count[row], net * share, played.luck * share, staked)
    add_side_products(sums.side, row, net * share)
    chips = bet * net + side.chips
    if side.chips:
        sums.side.squares[0] += side.chips * (side.chips + 2 * bet * net)
    if has_cover:
        add_round(sums.by_size[size, count], net, played.luck, staked)
        remember(scratch.history, size, chips)
    keep_net(sums, chips)
    keep_life(sums, one_round_older(life_so_far(sums), chips, sums))
    return _Won(side.dealt, bet * (net - played.luck) - later_luck + side.adjusted)


@lean_kernel
def play(
    setup: Setup, shoe: CountedShoe, noise: Noise, scratch: Scratch, rounds: int, sums: Sums
) -> None:
    dealing = setup.dealing
    counting = setup.counting
    counted = setup.counted
    has_automaton = _has_automaton(setup)
    last = len(shoe.pool) - dealing.burnt
    log = scratch.log
    last_round = cards_to_have_ready(setup.others + 1)
    while rounds:
        in_front = shuffle(shoe, noise, dealing, counting)
        begin_shoe(scratch.history, setup.real, counting.corrections)
        if not has_automaton and not dealing.always_shuffles:
            deal_ahead(shoe, noise, dealing, counting, in_front + last_round)
        at = played = 0
        chips = 0.0
        while at < in_front and played < rounds and not shoe.marks.reshuffled:
            if has_automaton:
                stop = min(in_front, at + rounds - played)  # No round takes less than a card.
                logged = deal_rounds(
                    setup.strategy, counting, counted, shoe, noise, stop, last, log
                )
                chips += add_logged(counting, counted, log, logged, sums)
                at = int(log[logged].dealt)
                played += logged
                if logged and at == shoe.marks.ready:
                    continue
            elif setup.plays_straight:
                stretch = play_straight(setup, shoe, at, in_front, rounds - played, sums)
                at = stretch.dealt
                played += stretch.rounds
                chips += stretch.chips
                if at >= in_front or played == rounds:
                    break
            won = _play_and_add(setup, shoe, noise, scratch, at, in_front, sums)
            at = won.dealt
            played += 1
            chips += won.chips
        add_shoe(sums.shoes, played, chips)
        if len(setup.side.bets):
            end_side_shoe(sums.side, setup.side.bets)
        rounds -= played
