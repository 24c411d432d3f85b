"""The parts of a round that go choice by choice: the offers, and hands that `Steps` stop at."""

from upcard.kernels import lean_kernel
from upcard.sim.kernels.counting import count_of, has_lapse
from upcard.sim.kernels.game import NO_PLAY, Choice
from upcard.sim.kernels.integers import signed, uint8, uint32, unsigned
from upcard.sim.kernels.lane_lists import LaneList
from upcard.sim.kernels.shoes import shuffled_at
from upcard.sim.kernels.strategy import BY_COUNT, Player, choice_by_count
from upcard.sim.kernels.table import Lanes, Lineup, Table, Takers
from upcard_protocol.rules.states import Wait


@lean_kernel
def player_at(lineup: Lineup, seat: int) -> int:
    return unsigned(Player.OTHER.value if seat < lineup.first_studied else Player.STUDIED.value)


@lean_kernel
def answer_offers(table: Table, lanes: Lanes, lineup: Lineup, lane: int) -> None:
    """Early surrender and insurance. No card is dealt between them, so one count serves."""
    game, strategy = table.game, table.strategy
    round = lanes.rounds[lane]
    upcard = game.values[lanes.shoes.cards[round.began + lineup.seats, lane]]
    count, _ = _count_so_far(table, lanes, lineup, lane, upcard)
    for seat in range(unsigned(lineup.seats)):
        state = round.states[seat]
        player = player_at(lineup, seat)
        if game.upcards[upcard].early_surrender:
            move = signed(strategy.moves[player, upcard, state, 0])
            if move >= BY_COUNT:
                move = choice_by_count(strategy.by_count, move, count)
            if move == Choice.SURRENDER:
                round.states[seat] = game.hands.rules[state].after_move[move]
                round.surrendered_early |= unsigned(1) << seat
                continue
        insurance = signed(strategy.insurance[player])
        if insurance >= BY_COUNT:
            insurance = choice_by_count(strategy.by_count, insurance, count)
        if game.upcards[upcard].insurance and insurance == Choice.INSURE:
            round.insured |= unsigned(1) << seat
            round.waits_for = Wait.NATURAL


@lean_kernel
def answer_switch(table: Table, lanes: Lanes, lineup: Lineup, playing: LaneList) -> None:
    rounds = lanes.rounds
    switched = table.game.hands.switched
    cards = lanes.shoes.cards
    for seat in range(unsigned(0), unsigned(lineup.seats), unsigned(2)):
        values = table.strategy.switch_values[player_at(lineup, seat)]
        for lane in playing:
            column = rounds[lane].column
            first = rounds[lane].began + seat
            second = first + lineup.seats + unsigned(1)
            states = rounds[lane].states
            one, other = states[seat], states[seat + unsigned(1)]
            made = switched[cards[first, lane], cards[second + unsigned(1), lane]]
            other_made = switched[cards[first + unsigned(1), lane], cards[second, lane]]
            gain = values[column, made] + values[column, other_made]
            gain -= values[column, one] + values[column, other]
            switches = (gain > 0) & (column != NO_PLAY)
            # It adds up both ways, as a branch here would often be mispredicted.
            states[seat] = switches * made + (not switches) * one
            states[seat + unsigned(1)] = switches * other_made + (not switches) * other


@lean_kernel
def play_seat(
    table: Table,
    lanes: Lanes,
    lineup: Lineup,
    lane: int,
    seat: int,
    step: int,
    takers: Takers | None,
) -> None:
    """From the step that its first hand stopped at, with all that is split off it."""
    hands, steps = table.game.hands, table.steps
    round = lanes.rounds[lane]
    first_steps = steps.first[player_at(lineup, seat), round.column]
    split_hands = lanes.split_hands[lane, round.first_split + round.splits :]
    splits = played = signed(0)
    while True:
        if step >= steps.players.first_stopped:
            rules = hands.rules[steps.state[step]]
            choice = _choose_move(table, lanes, lineup, lane, seat, steps.state[step], splits)
            state = rules.after_move[unsigned(choice)]
            if choice < Choice.HIT:
                step = uint32(state)
                continue
            if choice == Choice.SPLIT:
                split_hands[splits].state = rules.split_off
                split_hands[splits].seat = seat
                splits += 1
                round.splits += 1
                round.last_to_split = seat + unsigned(1)
        else:
            round.waits_for = max(round.waits_for, steps.waits_for[step])
            if played:
                split_hands[played - 1].state = step
            else:
                round.states[seat] = step
            if played == splits:
                return
            state = split_hands[played].state
            played += 1

        card = _take_card(table, lanes, lane, state, splits, takers)
        step = first_steps[hands.with_card[state, card]]
        while step >= steps.players.first_drawing:
            card = _take_card(table, lanes, lane, steps.state[step], splits, takers)
            step = steps.players.after[card, step]


@lean_kernel
def _take_card(
    table: Table, lanes: Lanes, lane: int, state: int, splits: int, takers: Takers | None
) -> int:
    round = lanes.rounds[lane]
    if takers is not None:
        takers.noted[round.dealt - round.began, lane].state = state
        takers.noted[round.dealt - round.began, lane].splits = splits
    card: int = lanes.shoes.cards[round.dealt, lane]
    round.dealt += 1
    lanes.tags[lane] += table.counting.tags[card]
    return card


@lean_kernel
def _choose_move(
    table: Table,
    lanes: Lanes,
    lineup: Lineup,
    lane: int,
    seat: int,
    state: int,
    splits: int,
) -> int:
    moves = table.strategy.moves
    column = lanes.rounds[lane].column
    player = player_at(lineup, seat)
    no_more_splits = uint8(splits >= table.game.max_splits)
    code = signed(moves[player, column, state, no_more_splits])
    may_lapse = lanes.mistakes.misplays > 0 and player == Player.STUDIED.value
    if code >= BY_COUNT or may_lapse:
        count, seen = _count_so_far(table, lanes, lineup, lane, column)
        if may_lapse and has_lapse(lanes.mistakes, lane, seen):
            code = signed(moves[Player.ERRING.value, column, state, no_more_splits])
        if code >= BY_COUNT:
            return choice_by_count(table.strategy.by_count, code, count)
    return int(code)


@lean_kernel
def _count_so_far(
    table: Table, lanes: Lanes, lineup: Lineup, lane: int, column: int
) -> tuple[float, int]:
    began, dealt = signed(lanes.rounds[lane].began), signed(lanes.rounds[lane].dealt)
    running = lanes.running[lane] + lanes.tags[lane]
    return count_in_round(table, lanes, lineup.seats, lane, running, began, dealt, column)


@lean_kernel
def count_in_round(
    table: Table,
    lanes: Lanes,
    seats: int,
    lane: int,
    running: int,
    began: int,
    dealt: int,
    column: int,
) -> tuple[float, int]:
    """Her count while the dealer has cards face down, and the cards that she has seen."""
    game, tags, cards = table.game, table.counting.tags, lanes.shoes.cards
    since = shuffled_at(table.dealing, began, dealt - 1)
    if since:
        running = table.counting.start
        for place in range(since, dealt):
            running += tags[cards[place, lane]]
    seen = dealt - since
    first = began + seats
    hole = first + seats + 1
    if not game.has_upcard and first >= since:
        running -= tags[cards[first, lane]]
        seen -= 1
    if game.takes_hole_card and not game.columns[column].hole_shown and hole >= since:
        running -= tags[cards[hole, lane]]
        seen -= 1
    if len(lanes.mistakes.miscounts):
        running += lanes.mistakes.miscounts[seen, lane]
    return count_of(table.counting, running, seen), seen
