"""Blackjack by brute force, in exact fractions. It shares no code with the product.

The hole card is dealt first, as at a table, and every card of every hand is drawn from what is
really left. Hands are sorted tuples of values, and a shoe is ten counts.
"""

from fractions import Fraction
from functools import cache


def draws(shoe):
    for value, count in enumerate(shoe, 1):
        if count:
            yield value, Fraction(count, sum(shoe)), without(shoe, value)


def without(shoe, *values):
    return tuple(count - values.count(value) for value, count in enumerate(shoe, 1))


def plus(hand, value):
    return tuple(sorted((*hand, value)))


def total(hand):
    return sum(hand) + 10 * (1 in hand and sum(hand) <= 11)


class Game:
    def __init__(self, words, upcard, splits=3):
        self.words, self.upcard, self.splits = set(words.split()), upcard, splits
        for name in ("dealer", "move_value", "_hands"):
            setattr(self, name, cache(getattr(self, name)))

    def holes(self, shoe):
        """Each hole card that the peek lets pass, with its odds given that it did."""
        if "enhc" in self.words:
            return [((), 1, shoe)]
        passing = [draw for draw in draws(shoe) if total((self.upcard, draw[0])) != 21]
        scale = sum(odds for _, odds, _ in passing)
        return [((value,), odds / scale, left) for value, odds, left in passing]

    def dealer(self, hand, shoe):
        """The odds of each final total. A natural is 99, and a bust 0."""
        points = total(hand)
        if points > 17 or (points == 17 and ("s17" in self.words or sum(hand) == 17)):
            return {99 if points == 21 and len(hand) == 2 else points * (points <= 21): 1}
        assert sum(shoe), "this shoe is too small for brute force"
        ends = {}
        for value, odds, left in draws(shoe):
            for end, then in self.dealer(plus(hand, value), left).items():
                ends[end] = ends.get(end, 0) + odds * then
        return ends

    def showdown(self, stakes, hole, shoe):
        """`stakes` holds a total and a stake for each hand."""
        return sum(
            odds * stake * (-1 if points > 21 else (points > end) - (points < end))
            for end, odds in self.dealer(tuple(sorted((self.upcard, *hole))), shoe).items()
            for points, stake in stakes
        )

    def moves(self, hand, split=False, aces=False):
        if total(hand) >= 21 or (aces and "hsa" not in self.words):
            return ["stand"]
        lowest = 9 if "do9" in self.words else 10 if "do10" in self.words else None
        doubles = len(hand) == 2 and not (split and "ndas" in self.words)
        doubles &= lowest is None or lowest <= total(hand) <= 11
        return ["stand", "hit"] + ["double"] * doubles

    def move_value(self, move, hand, unseen):
        """One hand alone. `unseen` holds the hole card, which the player may not look at."""
        holes = self.holes(unseen)
        if move == "stand":
            return sum(odds * self.showdown([(total(hand), 1)], h, left) for h, odds, left in holes)
        value = 0
        for _, odds, left in holes:
            for card, then, _ in draws(left):
                after, rest = plus(hand, card), without(unseen, card)
                if total(after) > 21:
                    result = -1
                else:
                    moves = self.moves(after) if move == "hit" else ["stand"]
                    result = max(self.move_value(each, after, rest) for each in moves)
                value += odds * then * result * (2 if move == "double" else 1)
        return value

    def split(self, pair, shoe, strategy):
        """The whole split. `shoe` is the one before the deal."""
        self.pair = pair
        self.imagined = without(shoe, self.upcard, *[pair] * {"cdz": 0, "cdp1": 1}[strategy])
        splits = 1 if pair == 1 and "rsa" not in self.words else self.splits
        return sum(
            odds * self._hands((pair,), 1, splits - 1, (), hole, left)
            for hole, odds, left in self.holes(without(shoe, self.upcard, pair, pair))
        )

    def _hands(self, hand, waiting, resplits, done, hole, shoe):
        def finish(hand, stake, shoe):
            stakes = tuple(sorted((*done, (min(max(total(hand), 16), 22), stake))))
            if waiting:
                return self._hands((self.pair,), waiting - 1, resplits, stakes, hole, shoe)
            return self.showdown(stakes, hole, shoe)

        if hand == (self.pair, self.pair) and resplits:
            return self._hands((self.pair,), waiting + 1, resplits - 1, done, hole, shoe)
        move = "hit" if len(hand) == 1 else self._choose(hand)
        if move == "stand":
            return finish(hand, 1, shoe)
        assert sum(shoe), "this shoe is too small for brute force"
        if move == "double":
            return sum(odds * finish(plus(hand, card), 2, left) for card, odds, left in draws(shoe))
        return sum(
            odds * self._hands(plus(hand, card), waiting, resplits, done, hole, left)
            for card, odds, left in draws(shoe)
        )

    def _choose(self, hand):
        moves = self.moves(hand, split=True, aces=self.pair == 1)
        if len(moves) == 1:
            return moves[0]
        return max(
            moves, key=lambda move: self.move_value(move, hand, without(self.imagined, *hand))
        )
