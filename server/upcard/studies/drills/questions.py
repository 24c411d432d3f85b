"""None of these fields names a file, and the work that they can ask for is bounded."""

from typing import Annotated, Self

from pydantic import PlainValidator, WithJsonSchema, model_validator

from upcard.queries.questions import DealersCards
from upcard_protocol.counting.count_choice import CountChoice, CountName, RampChoice
from upcard_protocol.counting.counts import Count
from upcard_protocol.families import require_countable
from upcard_protocol.rules.card_text import read_hand
from upcard_protocol.rules.moves import HIT, STAND, Move
from upcard_protocol.rules.rules import Rules
from upcard_protocol.rules.states import Face
from upcard_protocol.settings import values
from upcard_protocol.settings.model import SettingError, Settings, part, setting

USUAL_PLAYS = 20
MOST_PLAYS = 100
FEWEST_SHOES, USUAL_SHOES, MOST_SHOES = 50, 100, 300
_ONLY_IF_DERIVED = "it is for derived plays, and a set of indices is named"


class PlaysChoice(Settings):
    title = "The count"

    count: CountName = setting("", CountChoice.descriptions()["count"])
    indices: CountName = setting(
        "", "illustrious-18, fab-4, or both. By default the plays are derived for the game."
    )
    best: Annotated[int | None, values.optional(values.count(1, MOST_PLAYS))] = setting(
        None, f"Derive so many plays, those worth most; by default {USUAL_PLAYS}."
    )
    ramp: RampChoice = setting(
        None, "Her bets, which weigh the plays; by default the count's.", "ramp", "bet_ramp"
    )
    penetration: Annotated[float | None, values.optional(values.share(0.1))] = setting(
        None, "The share of the shoe in front of the cut card; by default 75%."
    )
    shoes: Annotated[int | None, values.optional(values.count(FEWEST_SHOES, MOST_SHOES))] = setting(
        None, f"Shoes to value exactly; by default {USUAL_SHOES}. With zaps, only {FEWEST_SHOES}."
    )

    @model_validator(mode="after")
    def _agrees(self) -> Self:
        given = [name for name, value in self.flat().items() if value not in (None, "")]
        if given and not self.count:
            raise SettingError(given[0], "it needs a count, such as count=hi-lo")
        if self.indices and self.best:
            raise SettingError("best", _ONLY_IF_DERIVED)
        if self.count:
            self.system().require_values()
        return self

    def system(self) -> Count:
        count = CountChoice(count=self.count, ramp=self.ramp, indices=self.indices).system()
        assert count
        return count


class FlashCardsQuestion(Settings):
    """Flash cards for basic strategy or a count's index plays, and what each mistake costs."""

    plays: PlaysChoice = part()
    rules: Rules = part()

    @model_validator(mode="after")
    def _can_be_counted(self) -> Self:
        if not self.plays.count:
            return self
        require_countable(self.rules)
        if self.rules.zap_totals and self.shoes > FEWEST_SHOES:
            raise SettingError("shoes", f"zaps are slow to value, so the most is {FEWEST_SHOES}")
        self.plays.system().plays_under(self.rules)
        return self

    @property
    def shoes(self) -> int:
        return self.plays.shoes or (FEWEST_SHOES if self.rules.zap_totals else USUAL_SHOES)


def _read_moves(written: object) -> tuple[Move, ...]:
    moves = tuple(Move(values.read_choice(word, list(Move))) for word in values.read_list(written))
    if moves and not {HIT, STAND} & {*moves}:
        raise ValueError("every hand may hit or stand, so list one of those too")
    return moves


class IndexPlaysQuestion(FlashCardsQuestion):
    """A count's index plays for a game, and one hand's move at each count."""

    dealer: DealersCards = part()
    hand: Annotated[
        tuple[Face, ...] | None,
        values.optional(PlainValidator(read_hand)),
        WithJsonSchema({"type": "string"}),
    ] = setting(None, "A hand that is neither doubled nor free, as in T,6.")
    moves: Annotated[tuple[Move, ...], PlainValidator(_read_moves, list[str])] = setting(
        (), "The moves that it is offered, if they are fewer than a dealt hand's."
    )

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if not self.plays.count:
            raise SettingError("count", "it is needed, as in count=hi-lo")
        for name in ("ramp", "penetration", "shoes"):
            if self.plays.indices and getattr(self.plays, name) is not None:
                raise SettingError(name, _ONLY_IF_DERIVED)
        if not self.hand and (self.moves or self.dealer.upcard or self.dealer.hole):
            raise SettingError("hand", "it is needed beside an upcard, a hole card or moves")
        return self
