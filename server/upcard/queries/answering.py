"""Works out the analyser's questions. Each raises `SettingError` if it cannot be answered.

Nothing here loads Numba until it is called.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, TypeVar

from upcard.families import parts_of
from upcard.queries import answers
from upcard.queries.questions import (
    DistributionQuestion,
    HandQuestion,
    Question,
    RoundQuestion,
    SplitQuestion,
    SwitchQuestion,
)
from upcard_protocol.chart.chart import Chart
from upcard_protocol.families import family_of, game_of
from upcard_protocol.rules.cards import upcard_name, value_name
from upcard_protocol.rules.hole_card import told_name
from upcard_protocol.rules.house_rules import why_it_stands
from upcard_protocol.rules.rule_card import rule_card
from upcard_protocol.rules.rules import Rules
from upcard_protocol.rules.states import Face, Position

if TYPE_CHECKING:
    from upcard.exact.shoe import Composition

T = TypeVar("T")
_AboutHand = SplitQuestion | HandQuestion
_AboutCards = _AboutHand | SwitchQuestion


def answer_split(question: SplitQuestion) -> answers.SplitAnswer:
    from upcard.exact.hand import value_split

    shoe, position = _in_play(question, [Face(question.pair)] * 2)
    value = value_split(question.rules, shoe, position, question.play.strategy)
    return answers.SplitAnswer(
        **_echo_hand(question), pair=value_name(question.pair), **vars(value)
    )


def answer_hand(question: Question) -> answers.HandAnswer:
    """It takes whatever `read_hand_question` gives."""
    answer: answers.HandAnswer = parts_of(question.rules).hand_answer(question)
    return answer


def hand_answer(question: HandQuestion) -> answers.HandAnswer:
    from upcard.exact.hand import value_hand

    cards = tuple(face.value for face in question.hand)
    shoe, position = _in_play(question, question.hand)
    value = value_hand(question.rules, shoe, cards, position, question.play.strategy)
    card = rule_card(question.rules)
    return answers.HandAnswer(
        **_echo_hand(question),
        hand=_written(question.hand, question.rules),
        **{str(move): each for move, each in value.moves.items()},
        early_surrender=value.early_surrender,
        best=value.best,
        dealer=value.dealer,
        push_on_22=value.push_on_22,
        ended=why_it_stands(card, position.hand) if card.stands_by_itself(position.hand) else "",
    )


def answer_switch(question: SwitchQuestion) -> answers.SwitchAnswer:
    from upcard.exact.switching import switched, value_switch

    rules = question.rules
    dealer = question.dealer

    def valued(hands: Sequence[Sequence[Face]], evs: Sequence[float]) -> list[answers.ValuedHand]:
        both = zip(hands, evs, strict=True)
        return [answers.ValuedHand(hand=_written(hand, rules), ev=ev) for hand, ev in both]

    dealt = question.first, question.second
    value = value_switch(
        rules, _shoe(question), *dealt, dealer.upcard, dealer.hole, question.play.strategy
    )
    return answers.SwitchAnswer(
        **_echo_deal(question),
        keep=sum(value.kept),
        switch=sum(value.switched),
        best="switch" if value.switches else "keep",
        kept_hands=valued(dealt, value.kept),
        switched_hands=valued(switched(*dealt), value.switched),
    )


def answer_round(question: RoundQuestion) -> answers.RoundAnswer:
    from upcard import exact

    value = exact.round_ev(question.rules, question.shoe, _played_by(question))
    by_upcard = _named(value.by_upcard)
    return answers.RoundAnswer(
        **_echo_play(question), ev=value.ev, by_upcard=by_upcard, insurance=value.insurance
    )


def answer_removal(question: RoundQuestion) -> answers.RemovalAnswer:
    from upcard import exact

    value = exact.removal(question.rules, question.shoe, _played_by(question))
    return answers.RemovalAnswer(**_echo_play(question), ev=value.ev, removal=_named(value.effects))


def answer_distribution(question: DistributionQuestion) -> answers.DistributionAnswer:
    from upcard import exact

    chart = _whole_chart(question)
    found = exact.distribution(question.rules, question.shoe, chart)
    rows = [answers.NetOdds(net=net, frequency=odds) for net, odds in (found.odds or {}).items()]
    return answers.DistributionAnswer(
        **_echo_play(question, uncharted="basic"),
        ev=found.ev,
        variance=found.variance,
        stake=found.stake,
        distribution=rows or None,
    )


def answer_strategy(question: Question) -> answers.StrategyAnswer:
    from upcard import exact

    found = exact.basic_strategy(question.rules, question.shoe)
    answer: answers.StrategyAnswer = parts_of(question.rules).strategy_answer(found, echo(question))
    return answer


def echo(question: Question) -> dict[str, object]:
    """What every answer repeats of its question."""
    rules = question.rules
    return {
        "rules": _line_without_decks(rules) if question.shoe else str(rules),
        "game_name": game_of(rules),
        "shoe": question.shoe or (_shoe(question).counts if rules.decks else None),
    }


def _echo_deal(question: _AboutCards) -> dict[str, object]:
    dealer = question.dealer
    return echo(question) | {
        "strategy": question.play.strategy,
        "upcard": upcard_name(dealer.upcard),
        "hole": told_name(dealer.hole) if dealer.hole else None,
    }


def _echo_hand(question: _AboutHand) -> dict[str, object]:
    return _echo_deal(question) | {"zapped": ",".join(map(value_name, question.discards.zapped))}


def _echo_play(question: RoundQuestion, uncharted: str = "") -> dict[str, object]:
    """`uncharted` names the play with no chart, if that is not the question's strategy."""
    chart = question.chart
    strategy = (uncharted or question.play.strategy) if chart is None else "chart"
    said = echo(question) | {"strategy": strategy}
    if chart is not None and chart.is_empty:
        said["warning"] = "the chart has no rows, so basic strategy is played in its place"
    return said


def _shoe(question: Question) -> "Composition":
    from upcard.exact.shoe import Composition

    return Composition.of(question.rules, question.shoe)


def _in_play(question: _AboutHand, faces: Sequence[Face]) -> tuple["Composition", Position]:
    from upcard.exact.arguments import after_zap, position_of

    position = position_of(question.rules, faces, question.dealer.upcard, question.dealer.hole)
    return after_zap(question.rules, _shoe(question), position, faces, question.discards.zapped)


def _played_by(question: RoundQuestion) -> str | Chart:
    chart = _whole_chart(question)
    return question.play.strategy if chart is None else chart


def _whole_chart(question: RoundQuestion) -> Chart | None:
    if question.chart is None:
        return None
    rules = question.rules
    basic = partial(parts_of(rules).derive_chart, rules, _shoe(question))
    return family_of(rules).whole_chart(question.chart, rules, basic)


def _written(faces: Iterable[Face], rules: Rules) -> str:
    """A suit is repeated only where it can matter."""
    suited = rule_card(rules).suited_values
    return ",".join(value_name(value) + (suit if value in suited else "") for value, suit in faces)


def _named(by_value: Mapping[int, T]) -> dict[str, T]:
    return {value_name(value): each for value, each in by_value.items()}


@lru_cache(maxsize=64)
def _line_without_decks(rules: Rules) -> str:
    return " ".join(word for word in rules.words() if not word.endswith("decks"))
