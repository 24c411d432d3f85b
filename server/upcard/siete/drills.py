"""Basic strategy's flash cards: one for each total."""

import numpy as np

from upcard.exact.drills.cards import Example, FlashCard, Meeting, Pack, Subject
from upcard.exact.shoe import Composition
from upcard.exact.showings import Showing
from upcard.siete.solver import Solver, player_hands
from upcard_protocol.chart.chart import Chart
from upcard_protocol.rules.cards import NO_UPCARD, NO_UPCARD_NAME
from upcard_protocol.rules.rules import Rules
from upcard_protocol.rules.states import Face
from upcard_protocol.siete.card import VALUES
from upcard_protocol.siete.chart import CHOICE_TOTALS, SieteChart


def basic_cards(rules: Rules, chart: Chart) -> list[FlashCard]:
    table = SieteChart.required(chart)
    solver = Solver(rules, Composition.of(rules))
    played = solver.play(table)
    hands = player_hands()
    pack = Pack()
    for number, odds in enumerate(solver.odds_of_arising(played.hits)):
        if (total := hands.totals[number]) in CHOICE_TOTALS:
            right, values = table.move_for(total), solver.moves(number, played)
            losses = {str(move): odds * (values[right] - each) for move, each in values.items()}
            faces = tuple(map(Face, np.repeat(VALUES, hands.copies[number]).tolist()))
            example = Example((faces,), (total,), Showing(NO_UPCARD))
            pack.add(Subject(str(total), NO_UPCARD_NAME, right), Meeting(example, odds, losses))
    return pack.cards()
