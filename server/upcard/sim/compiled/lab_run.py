"""The lab's run: shoe after shoe.

One seat with the luck left in takes a shortcut through `plain.py`'s automaton, for all but splits.
"""

import numpy as np

from upcard.kernels import lean_kernel
from upcard.sim.compiled.chance import LOW, Noise
from upcard.sim.compiled.lab_luck import luck_of, weighed
from upcard.sim.compiled.lab_round import cell_of, move_by_count, play_round, settle
from upcard.sim.compiled.lab_shoe import count_at, deal_ahead, floored, shuffle
from upcard.sim.compiled.lab_tables import (
    ADJUSTED,
    BEGAN,
    BY_COUNT,
    CARDS_A_HAND,
    LIFETIME,
    LOOSE,
    LOWEST,
    NET,
    READY,
    RESHUFFLED,
    ROUNDS,
    SQUARES,
    STEPS,
    TO_NEXT_STEP,
    WAGED,
    WON,
    Counting,
    Deal,
    Dealing,
    Game,
    Shoe,
    Shortcut,
    Sums,
    U,
    Worth,
)

Word = np.uint64
_CARDS_A_SEAT = 15  # With this many left for each, a round all but never empties the shoe.


@lean_kernel
def _glide(
    game: Game,
    counting: Counting,
    shortcut: Shortcut,
    shoe: Shoe,
    noise: Noise,
    stop: int,
    last: int,
) -> int:
    """Deals through the automaton, and logs each round from `log[1]` on. Gives their number.

    It stops at the first round to end past `stop`; or sooner, at a split, at the `last` card, or at
    a word that `below` might reject. The cards gather at the far end of the pool.
    """
    pool, log, table, one = shoe.pool, shoe.log, shortcut.next, U(1)
    size, loose, words = U(len(pool)), U(shoe.marks[LOOSE]), noise.words[noise.cursor[1] :]
    word, outcomes, state, done = U(0), U(10 * shortcut.chips.shape[2]), U(0), one
    running, sure, most = (
        shoe.running[size - loose],
        U(stop) - size + loose,
        min(U(last) - size + loose, U(len(words))),
    )
    log[0] = _entry(state, size - loose, running)
    while word < most and (word < sure or state >= outcomes):
        scaled = U(words[word]) * loose
        if scaled & U(LOW) < loose:
            break
        word, loose, drawn = word + one, loose - one, scaled >> U(32)
        card = pool[drawn]
        pool[drawn], pool[loose] = pool[loose], card
        running += counting.tags[card]
        state = U(table[state + U(card) - one])
        if state & one:  # a split, or a move that the count decides
            cell = shortcut.cells[state // U(10)]
            if cell < 0:
                break
            began = log[done - one]
            counts = not shortcut.sits_out or counting.bets[_opening_count(shortcut, began)] > 0
            move = U(game.moves[U(cell + cell_of(counts, 0, 0, 0, False))])
            if move >= BY_COUNT:
                hidden = counting.tags[pool[size - _place(began) - U(4)]] if game.hole_card else 0
                count = _count(shortcut, running - hidden, size - loose - U(game.hole_card))
                move = U(move_by_count(game, int(np.int64(move)), count))
            state = U(table[state - one + move])
            if state & one:
                break
        log[done] = _entry(state, size - loose, running)
        done += U(state < outcomes)
    noise.cursor[1] += word
    _hand_back(counting, shoe, log[done - one], int(np.int64(loose)))
    return int(np.int64(done) - 1)


@lean_kernel
def _entry(state: Word, place: Word, running: int) -> Word:
    return state | place << U(16) | U(running) << U(32)


@lean_kernel
def _place(entry: Word) -> Word:
    return entry >> U(16) & U(0xFFFF)


@lean_kernel
def _count(shortcut: Shortcut, running: int, seen: Word) -> float:
    """As `count_at`."""
    return float(52 * running / shortcut.divisors[seen])


@lean_kernel
def _opening_count(shortcut: Shortcut, entry: Word) -> Word:
    return U(floored(_count(shortcut, int(np.int64(entry) >> 32), _place(entry))))


@lean_kernel
def _hand_back(counting: Counting, shoe: Shoe, entry: Word, loose: int) -> None:
    """Leaves the shoe as `deal_ahead` would have, for any round that the automaton began."""
    size, began = len(shoe.pool), np.int64(_place(entry))
    shoe.marks[READY], shoe.marks[LOOSE], shoe.running[began] = (
        size - loose,
        loose,
        np.int64(entry) >> 32,
    )
    for at in range(began, size - loose):
        shoe.order[at] = shoe.pool[size - 1 - at]
        shoe.running[at + 1] = shoe.running[at] + counting.tags[shoe.order[at]]


@lean_kernel
def _read_log(counting: Counting, shortcut: Shortcut, shoe: Shoe, logged: int, sums: Sums) -> float:
    """Gives the chips won."""
    won, pool, size = 0.0, shoe.pool, U(len(shoe.pool))
    for number in range(logged):
        began, outcome = shoe.log[number], np.uint16(shoe.log[number + 1]) // np.uint16(10)
        count, insurance, first = _opening_count(shortcut, began), U(0), size - _place(began) - U(1)
        if shortcut.insures and pool[first - U(1)] == 1:
            shown = (
                counting.tags[pool[first]] + counting.tags[1] + counting.tags[pool[first - U(2)]]
            )
            now = _count(shortcut, (np.int64(began) >> 32) + shown, _place(began) + U(3))
            insures = (now >= counting.insures_from) & (counting.bets[count] > 0)
            insurance = U(insures * (1 + (pool[first - U(3)] == 10)))
        sums.outcomes[count, insurance, outcome] += 1
        chips = shortcut.chips[count, insurance, outcome]
        won += chips
        _live(sums, chips)
    return won


@lean_kernel
def _live(sums: Sums, chips: float) -> None:
    """One more round in a bankroll's life."""
    life = sums.life
    life[WON] += chips
    life[LOWEST] = min(life[LOWEST], life[WON])
    life[TO_NEXT_STEP] -= 1
    if not life[TO_NEXT_STEP]:
        steps, taken, lifetime = sums.paths.shape[1] // 2, int(life[STEPS]), int(life[LIFETIME])
        number, step = divmod(taken, steps)
        sums.paths[number, step], sums.paths[number, steps + step] = life[WON], life[LOWEST]
        if step + 1 == steps:
            life[WON] = life[LOWEST] = 0.0
        life[STEPS] += 1
        life[TO_NEXT_STEP] = (taken + 2) * lifetime // steps - (taken + 1) * lifetime // steps


@lean_kernel
def _play_one(
    game: Game, counting: Counting, worth: Worth, dealing: Dealing, shoe: Shoe, noise: Noise,
    at: int, in_front: int, sums: Sums,
) -> tuple[int, float]:  # fmt: skip
    """Gives the place after the round, and the chips won, less their luck if that is wanted.

    Its cards also change what the rest of the shoe is worth, and that is luck too.
    """
    count = floored(count_at(shoe, counting, at, -1))
    bets = counting.bets[count] > 0
    # When she sits out, the seat before hers, or a stand-in, shows what the round was worth.
    seats, spots = (game.seats, game.spots) if bets else (max(game.seats - game.spots, 1), 1)
    deal = Deal(at, seats, seats - spots, bets)
    shoe.marks[BEGAN] = at
    end = play_round(game, counting, dealing, shoe, noise, deal)
    net, waged = settle(shoe, deal, end, counting.pays[count], sums.tally)
    if seats > 1:
        sums.seats[0] += 1
        sums.seats[1] += shoe.nets[0]
        sums.seats[2] += shoe.nets[1]
        sums.seats[3] += shoe.nets[0] * shoe.nets[1]
    luck = foreseen = 0.0
    if len(worth.rows):
        unseen = shoe.unseen
        foresees = at + 1 < in_front and unseen[0] - dealing.burnt > _CARDS_A_SEAT * (seats + 1)
        before = weighed(worth.slopes, unseen) / unseen[0] if foresees else 0.0
        luck = luck_of(game, worth, shoe, deal, end, 0.0 if dealing.infinite else 1.0)
        if foresees and not shoe.marks[RESHUFFLED]:
            gain = weighed(worth.slopes, unseen) / unseen[0] - before
            foreseen = worth.foresight[count] * (in_front - at - CARDS_A_HAND * seats) * gain
    row, share, bet = sums.by_count[count], game.spots / spots, counting.bets[count]
    row[ROUNDS] += 1
    row[NET] += net * share
    row[SQUARES] += (net * share) ** 2
    row[ADJUSTED] += (net - luck) * share
    row[WAGED] += waged
    _live(sums, bet * net)
    return end.at, bet * (net - luck) - foreseen


@lean_kernel
def play(
    game: Game, counting: Counting, worth: Worth, shortcut: Shortcut, dealing: Dealing,
    shoe: Shoe, noise: Noise, rounds: int, sums: Sums,
) -> None:  # fmt: skip
    glides, last = len(shortcut.chips) > 0, len(shoe.pool) - dealing.burnt
    while rounds:
        in_front = shuffle(shoe, noise, dealing, counting)
        if not glides and not dealing.always_shuffles:
            deal_ahead(shoe, noise, dealing, counting, in_front)
        at, n, y = 0, 0, 0.0
        while at < in_front and n < rounds and not shoe.marks[RESHUFFLED]:
            if glides:
                stop = min(in_front, at + rounds - n)  # No round takes less than a card.
                logged = _glide(game, counting, shortcut, shoe, noise, stop, last)
                y += _read_log(counting, shortcut, shoe, logged, sums)
                at, n = int(np.int64(_place(shoe.log[logged]))), n + logged
                if logged and at == shoe.marks[READY]:
                    continue
            at, chips = _play_one(game, counting, worth, dealing, shoe, noise, at, in_front, sums)
            n, y = n + 1, y + chips
        for field, term in enumerate((1.0, 1.0 * n, y, 1.0 * n * n, n * y, y * y)):
            sums.shoes[field] += term
        rounds -= n
