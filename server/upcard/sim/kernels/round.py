"""The one compiled round, for one to seven seats. It is played in many lanes at once.

Each stage goes through all the lanes before the next begins, so that one lane's look-ups never wait
for another's. No branch in those loops depends on a card: a lane that needs more is put on a list,
and is seen to afterwards.

This is only the order of events. What a card or a move makes of a hand is looked up in tables
that are made from the rule card. `sim/paths.py` lists what it handles.
"""

from upcard.kernels import lean_kernel, shared_kernel
from upcard.sim.kernels.choices import answer_offers, answer_switch, play_seat, player_at
from upcard.sim.kernels.drawing import draw
from upcard.sim.kernels.integers import signed, unsigned
from upcard.sim.kernels.lane_lists import LaneList, enlist
from upcard.sim.kernels.shoes import deal_more, in_lanes
from upcard.sim.kernels.table import NO_ENDING, Lanes, Lineup, Table, Takers

_SPARE_CARDS = 4  # A round that was short gets so many more than it took, as it will now differ.


@shared_kernel
def play_rounds(
    table: Table, lanes: Lanes, lineup: Lineup, playing: LaneList, takers: Takers | None
) -> None:
    """Plays the round of each of these lanes, from the place where it `began`.

    No stage looks out for the end of the cards that are ready. A round that passed it is dealt
    more, and is played again.
    """
    while len(playing):
        for at in range(_deal(table, lanes, lineup, playing)):
            answer_offers(table, lanes, lineup, lanes.stopped[at])
        if table.game.hands_dealt > 1:
            answer_switch(table, lanes, lineup, playing)
        _seats_play(table, lanes, lineup, playing, takers)
        _dealer_plays(table, lanes, playing)
        playing = lanes.short[: _end(table, lanes, lineup, playing)]
        for lane in playing:
            _deal_more(table, lanes, lane)


@shared_kernel
def _deal(table: Table, lanes: Lanes, lineup: Lineup, playing: LaneList) -> int:
    """Lists as `stopped` the lanes in which an offer may be taken, and gives their number."""
    cards = in_lanes(lanes.shoes.cards)
    seats = unsigned(lineup.seats)
    to_second = seats + unsigned(1)
    in_deal = seats + to_second + unsigned(table.game.takes_hole_card)
    offered = unsigned(0)
    for at in range(len(playing)):
        lane = playing[at]
        round = lanes.rounds[lane]
        began = unsigned(round.began)
        upcard = began + seats
        opening = table.steps.openings[cards[upcard, lane], cards[upcard + to_second, lane]]
        round.dealt = began + in_deal
        round.splits = round.last_to_split = round.insured = round.surrendered_early = 0
        round.dealer = opening.dealer
        round.column = opening.column
        round.waits_for = 0
        offered = enlist(lanes.stopped, offered, lane, opening.has_offer)
        tags = signed(opening.tags)
        for seat in range(seats):
            first = began + seat
            dealt = table.steps.dealt[cards[first, lane], cards[first + to_second, lane]]
            tags += dealt.tags
            round.states[seat] = dealt.state
        lanes.tags[lane] = tags
    return offered


@lean_kernel
def _seats_play(
    table: Table, lanes: Lanes, lineup: Lineup, playing: LaneList, takers: Takers | None
) -> None:
    for seat in range(lineup.seats + unsigned(1)):
        stopped, drawing = _pass_turn(table, lanes, lineup, playing, seat)
        for at in range(stopped):
            lane, step = lanes.stopped[at], lanes.stopped_at[at]
            play_seat(table, lanes, lineup, lane, seat - unsigned(1), step, takers)
        if takers is not None and seat == lineup.first_seat:
            for lane in playing:
                lanes.rounds[lane].her_draws = lanes.rounds[lane].dealt
        if drawing:
            draw(table.steps.players, table.counting.tags, lanes, drawing, takers)


@shared_kernel
def _pass_turn(
    table: Table, lanes: Lanes, lineup: Lineup, playing: LaneList, seat: int
) -> tuple[int, int]:
    """To this seat, if there is one, from the one before, if there is one.

    It lists as `stopped` the lanes in which that one still has choices to make, and as `drawing`
    those in which this one takes a card. It gives the two lists' lengths.
    """
    steps = table.steps
    first_steps = steps.first[player_at(lineup, seat)]
    stopped = drawing = unsigned(0)
    for at in range(len(playing)):
        lane = playing[at]
        round = lanes.rounds[lane]
        if seat:
            lanes.stopped_at[stopped] = step = round.step
            round.waits_for = max(round.waits_for, steps.waits_for[step])
            round.states[seat - unsigned(1)] = step
            stopped = enlist(lanes.stopped, stopped, lane, step >= steps.players.first_stopped)
        if seat < lineup.seats:
            round.step = step = first_steps[round.column, round.states[seat]]
            drawing = enlist(lanes.drawing, drawing, lane, step >= steps.players.first_drawing)
    return stopped, drawing


@shared_kernel
def _dealer_plays(table: Table, lanes: Lanes, playing: LaneList) -> None:
    steps = table.steps
    drawing = unsigned(0)
    for at in range(len(playing)):
        lane = playing[at]
        round = lanes.rounds[lane]
        round.dealer_draws = round.dealt
        round.step = step = steps.dealers_first[round.waits_for, round.dealer]
        drawing = enlist(lanes.drawing, drawing, lane, step >= steps.dealer.first_drawing)
    draw(steps.dealer, table.counting.tags, lanes, drawing, None)


@shared_kernel
def _end(table: Table, lanes: Lanes, lineup: Lineup, playing: LaneList) -> int:
    """Lists as `short` the lanes that are past their ready cards, and gives their number."""
    seat = unsigned(lineup.first_seat)
    has_one_seat = seat + unsigned(1) == lineup.seats
    short = unsigned(0)
    for at in range(len(playing)):
        lane = playing[at]
        round = lanes.rounds[lane]
        is_plain = (round.last_to_split <= seat) & has_one_seat
        round.dealer = dealer = round.step
        round.settled = round.dealt
        ending = table.ending_of[unsigned(round.insured >> seat > 0), round.states[seat], dealer]
        round.step = ending if is_plain else NO_ENDING
        short = enlist(lanes.short, short, lane, round.dealt > lanes.shoes.ready[lane])
    return short


@lean_kernel
def _deal_more(table: Table, lanes: Lanes, lane: int) -> None:
    round = lanes.rounds[lane]
    end = round.dealt + _SPARE_CARDS
    if lanes.shoes.ready[lane] < table.dealing.runs_out:
        end = min(end, table.dealing.runs_out)  # The discards go back in only once they must.
    deal_more(table.dealing, lanes.shoes, signed(lane), signed(round.began), end)
