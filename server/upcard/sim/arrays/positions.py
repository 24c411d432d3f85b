"""What each card or choice makes of a lone player's round, for `automaton.py` to tabulate.

A *position* is a `Stage` and a `_Round`, packed into one number. A negative one is a round that is
over, with `-1 - position` for its ending. Every method takes arrays, and so goes through many.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from upcard.sim.arrays.steps import Numbers, usual_codes
from upcard.sim.kernels.automaton import QUESTION
from upcard.sim.kernels.game import NO_CARD, NO_CARDS, Choice, Records
from upcard.sim.kernels.strategy import BY_COUNT
from upcard.sim.kernels.table import NO_ENDING, Table
from upcard_protocol.rules.states import Wait

_LEFT_TO_THE_ROUND = -1 - NO_ENDING


class Stage(IntEnum):
    """What a position waits for. The count answers the last three."""

    FIRST_CARD = 0
    UPCARD = 1
    SECOND_CARD = 2
    HOLE_CARD = 3
    HER_CARD = 4
    HIS_CARD = 5
    EARLY_SURRENDER = 6
    INSURANCE = 7
    MOVE = 8


class _Round(NamedTuple):
    player: Numbers
    column: Numbers  # Until the peek, it is the upcard.
    hand: Numbers
    dealer: Numbers
    insured: Numbers


class Positions:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._game = game = table.game
        self._moves = usual_codes(game.hands, table.strategy)
        self._shape = len(Stage), *self._moves.shape, len(game.dealer.natural), 2
        openings = table.steps.openings
        # By the upcard and his state.
        self._column_in_play = np.zeros((len(openings), len(game.dealer.natural)), dtype=np.int64)
        self._column_in_play[game.values[:, None], openings["dealer"]] = openings["column"]

    def before_the_deal(self, players: Numbers) -> Numbers:
        nothing = np.full_like(players, NO_CARDS)
        return self._pack(Stage.FIRST_CARD, _Round(players, nothing, nothing, nothing, nothing))

    def after(self, positions: Numbers) -> Numbers:
        """By position, and by the card or the choice that it waits for."""
        after = np.full((len(positions), len(self._game.values)), _LEFT_TO_THE_ROUND)
        for stage, rows, round in self._by_stage(positions):
            if stage < Stage.EARLY_SURRENDER:
                cards = np.arange(NO_CARD + 1, after.shape[1])
                after[rows, cards] = self._take_card(stage, round, cards)
            else:
                by_count = self._table.strategy.by_count
                choices = by_count.choices[self._code(stage, round).ravel() - BY_COUNT]
                after[rows, choices] = self._take_choice(stage, round, choices)
        return after

    def questions(self, positions: Numbers) -> Records:
        """One that waits for a card has the code 0."""
        questions = np.zeros(len(positions), dtype=QUESTION)
        for stage, rows, round in self._by_stage(positions):
            if stage >= Stage.EARLY_SURRENDER:
                questions["code"][rows] = self._code(stage, round)
                questions["column"][rows] = round.column
        return questions

    def _by_stage(self, positions: Numbers) -> list[tuple[Stage, Numbers, _Round]]:
        """With each come its positions' places and their rounds, as columns."""
        stages, *fields = np.unravel_index(positions, self._shape)
        places = {Stage(each): np.argwhere(stages == each) for each in np.unique(stages)}
        return [
            (stage, rows, _Round(*(field[rows] for field in fields)))
            for stage, rows in places.items()
        ]

    def _pack(self, stage: Stage, round: _Round) -> Numbers:
        return np.asarray(np.ravel_multi_index((stage, *round), self._shape))

    def _take_card(self, stage: Stage, round: _Round, card: Numbers) -> Numbers:
        game = self._game
        hers = round._replace(hand=game.hands.with_card[round.hand, card])
        his = round._replace(dealer=game.dealer.with_card[round.dealer, card])
        match stage:
            case Stage.FIRST_CARD:
                return self._pack(Stage.UPCARD, hers)
            case Stage.UPCARD:
                return self._pack(Stage.SECOND_CARD, his._replace(column=game.values[card]))
            case Stage.SECOND_CARD if game.takes_hole_card:
                return self._pack(Stage.HOLE_CARD, hers)
            case Stage.SECOND_CARD:
                return self._ask(Stage.EARLY_SURRENDER, hers)
            case Stage.HOLE_CARD:
                return self._ask(Stage.EARLY_SURRENDER, his)
            case Stage.HER_CARD:
                return self._ask(Stage.MOVE, hers)
            case _:
                return self._his_turn(his)

    def _code(self, stage: Stage, round: _Round) -> Numbers:
        """An offer that is not made is declined."""
        if stage is Stage.MOVE:
            return self._moves[round.player, round.column, round.hand].astype(np.int64)
        strategy, offers = self._table.strategy, self._game.upcards[round.column]
        if stage is Stage.INSURANCE:
            return np.where(offers["insurance"], strategy.insurance[round.player], Choice.STAND)
        move = strategy.moves[round.player, round.column, round.hand, 0]
        return np.where(offers["early_surrender"], move, Choice.STAND)

    def _ask(self, stage: Stage, round: _Round) -> Numbers:
        code = self._code(stage, round)
        answered = self._take_choice(stage, round, np.where(code < BY_COUNT, code, Choice.STAND))
        return np.where(code < BY_COUNT, answered, self._pack(stage, round))

    def _take_choice(self, stage: Stage, round: _Round, choice: Numbers) -> Numbers:
        moved = round._replace(hand=self._game.hands.rules["after_move"][round.hand, choice])
        if stage is Stage.EARLY_SURRENDER:
            gives_up = choice == Choice.SURRENDER
            return np.where(gives_up, self._his_turn(moved), self._ask(Stage.INSURANCE, round))
        if stage is Stage.INSURANCE:
            column = self._column_in_play[round.column, round.dealer]
            insured = (choice == Choice.INSURE).astype(np.int64)
            return self._ask(Stage.MOVE, round._replace(column=column, insured=insured))
        return np.select(
            [choice == Choice.SPLIT, choice >= Choice.HIT],
            [_LEFT_TO_THE_ROUND, self._pack(Stage.HER_CARD, moved)],
            default=self._his_turn(moved),
        )

    def _his_turn(self, round: _Round) -> Numbers:
        rules = self._game.hands.rules
        waits_for = np.maximum(rules["waits_for"][round.hand], round.insured * Wait.NATURAL)
        draws = waits_for >= self._game.dealer.draws_for[round.dealer]
        ending = self._table.ending_of[round.insured, round.hand, round.dealer].astype(np.int64)
        # Forgetting what no longer matters keeps the positions few.
        nothing = np.zeros(1, dtype=np.int64)
        kept = round._replace(player=nothing, column=nothing, hand=rules["alike"][round.hand])
        return np.where(draws, self._pack(Stage.HIS_CARD, kept), -1 - ending)
