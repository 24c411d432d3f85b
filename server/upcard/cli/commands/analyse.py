"""The analyses, with no server. They only print an answer, so Ctrl-C has nothing to wait for."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from math import sqrt
from typing import Annotated, TypeVar

from rich.console import Console
from rich.markup import escape

from upcard.cli.display.tables import new_table
from upcard.cli.flags import Flags, Json
from upcard.cli.loading import loading
from upcard.files.charts import read_chart
from upcard.files.settings import with_files_read
from upcard.queries import answering, answers, questions
from upcard.queries.side_question import SideAnswer, SideQuestion, answer_side
from upcard.stderr import StderrMonitor, warn
from upcard.studies.monitor import Progress
from upcard.studies.settings import ChartSettings
from upcard_protocol.rules.cards import NO_UPCARD_NAME, VALUES
from upcard_protocol.rules.moves import SPLIT, SURRENDER, Move
from upcard_protocol.settings.model import Given, plain_name

A = TypeVar("A", bound=answers.Analysis)
EARLY_SURRENDER = "early surrender"
console = Console(highlight=False)


@loading()
def split_ev(
    pair: str,
    upcard: str = "",
    /,
    *,
    json: Json = False,
    flags: Annotated[Flags, questions.SplitQuestion],
) -> None:
    """The exact value of splitting a pair, per unit of the first bet.

    Parameters
    ----------
    pair
        8, 88 or 8,8.
    upcard
        The dealer's card: A, 2 to 9, or T. Leave it out if the game has none.
    """
    named = [Given("upcard", upcard)] if upcard else []
    givens = [Given("pair", pair), *named, *with_files_read(flags)]
    _show(answering.answer_split(questions.SplitQuestion.read(givens)), json, _show_split)


@loading()
def hand_ev(
    hand: str,
    upcard: str = "",
    /,
    *,
    json: Json = False,
    flags: Annotated[Flags, questions.HandQuestion],
) -> None:
    """The exact value of each move with a hand, per unit of the first bet.

    Parameters
    ----------
    hand
        The player's cards, as in T,6.
    upcard
        The dealer's card: A, 2 to 9, or T. Leave it out if the game has none.
    """
    named = [Given("upcard", upcard)] if upcard else []
    givens = [Given("hand", hand), *named, *with_files_read(flags)]
    _show(answering.answer_hand(questions.read_hand_question(givens)), json, _show_hand)


@loading()
def switch_ev(
    first: str,
    second: str,
    upcard: str,
    /,
    *,
    json: Json = False,
    flags: Annotated[Flags, questions.SwitchQuestion],
) -> None:
    """Whether to swap the second cards of two hands, in Switch.

    Parameters
    ----------
    first
        The first hand's cards in the order dealt, as in K,6.
    second
        The second hand's, as in 5,Q.
    upcard
        The dealer's card: A, 2 to 9, or T.
    """
    cards = [Given("first", first), Given("second", second), Given("upcard", upcard)]
    question = questions.SwitchQuestion.read(cards + with_files_read(flags))
    _show(answering.answer_switch(question), json, _show_switch)


@loading()
def round_ev(*, json: Json = False, flags: Annotated[Flags, questions.RoundQuestion]) -> None:
    """The exact value of a round, with best play or by the file that --chart names."""
    question = questions.RoundQuestion.read(_with_chart_file(flags))
    with _showing_progress(rounds=1, is_slow=question.rules.switching):
        answer = answering.answer_round(question)
    _show(answer, json, _show_round)


@loading()
def distribution(
    *, json: Json = False, flags: Annotated[Flags, questions.DistributionQuestion]
) -> None:
    """A round's exact variance and each net's odds, by basic strategy or by --chart's file."""
    question = questions.DistributionQuestion.read(_with_chart_file(flags))
    with _showing_progress(rounds=1, is_slow=True):
        answer = answering.answer_distribution(question)
    _show(answer, json, _show_distribution)


@loading()
def removal(*, json: Json = False, flags: Annotated[Flags, questions.RemovalQuestion]) -> None:
    """How a round's value changes as one card of each value leaves the shoe."""
    question = questions.RemovalQuestion.read(_with_chart_file(flags))
    with _showing_progress(rounds=1 + len(VALUES), is_slow=question.rules.switching):
        answer = answering.answer_removal(question)
    _show(answer, json, _show_removal)


@loading()
def side_ev(bet: str = "", /, *, json: Json = False, flags: Annotated[Flags, SideQuestion]) -> None:
    """The exact value of a side bet, the odds of its lines, and the effect of removing each card.

    Parameters
    ----------
    bet
        A name that `upcard side-bets` lists, or a side bet's file.
    """
    named = [Given("bet", bet)] if bet else []
    _show(answer_side(SideQuestion.read(with_files_read([*named, *flags]))), json, _show_side)


def _with_chart_file(flags: Flags) -> list[Given]:
    """Over HTTP a chart is its text. Here it is a file."""
    return [
        Given("chart", read_chart(str(given.value), warn), given.where)
        if plain_name(given.name) in ChartSettings.spellings()
        else given
        for given in with_files_read(flags)
    ]


@contextmanager
def _showing_progress(rounds: int, is_slow: bool) -> Iterator[None]:
    """For the exact values of so many rounds. A mean is slow only for a round of two hands."""
    if not is_slow:
        yield
        return
    from upcard.exact.progress import on_progress

    shares: list[float] = []
    token = on_progress.set(shares.append)
    try:
        with StderrMonitor().watching(
            100, lambda: Progress(round(100 * sum(shares) / rounds), "valuing each deal")
        ):
            yield
    finally:
        on_progress.reset(token)


def _show(answer: A, json: bool, show: Callable[[A], None]) -> None:
    if json:
        print(answer.model_dump_json(indent=2))
    else:
        show(answer)


def _show_heading(
    cards: str, answer: answers.SplitAnswer | answers.HandAnswer | answers.SwitchAnswer
) -> None:
    hole = f", hole card {answer.hole}" if answer.hole else ""
    against = "" if answer.upcard == NO_UPCARD_NAME else f" against {answer.upcard}"
    console.print(f"[bold]{cards}{against}{hole}[/]  {answer.rules}")


def _as_dealt(cards: str, zapped: str) -> str:
    return f"{cards}, after zapping {zapped}," if zapped else cards


def _show_switch(answer: answers.SwitchAnswer) -> None:
    _show_heading(" and ".join(each.hand for each in answer.kept_hands), answer)
    table = new_table("answer", "first hand", "second hand", "value", "")
    for name, hands, value in (
        ("keep", answer.kept_hands, answer.keep),
        ("switch", answer.switched_hands, answer.switch),
    ):
        cells = [name, *(f"{each.hand} {each.ev:+.4f}" for each in hands), f"{value:+.14f}"]
        if name == answer.best:
            table.add_row(*cells, "best", style="bold green")
        else:
            table.add_row(*cells)
    console.print(table)


def _show_split(answer: answers.SplitAnswer) -> None:
    _show_heading(_as_dealt(f"{answer.pair},{answer.pair}", answer.zapped), answer)
    _show_moves(answer.alternatives | {SPLIT: answer.ev}, answer)
    console.print(
        f"By {answer.strategy}, the split makes {answer.expected_hands:.6f} hands on average."
        "\nIts value is the sum of xh * evx + ph * ev_pair, with k more pair cards gone:"
    )
    table = new_table("k", "xh", "evx", "ph", "ev_pair")
    for k, terms in enumerate(zip(answer.xh, answer.evx, answer.ph, answer.ev_pair, strict=True)):
        table.add_row(str(k), *(f"{term:+.12f}" for term in terms))
    console.print(table)


def _show_hand(answer: answers.HandAnswer) -> None:
    _show_heading(_as_dealt(answer.hand, answer.zapped), answer)
    values = {move: getattr(answer, move, None) for move in Move}
    _show_moves({move: value for move, value in values.items() if value is not None}, answer)
    if answer.ended:
        console.print(f"She has no choice: {answer.ended}.")
    _show_column("dealer", "odds", answer.dealer, "{:.6%}")
    if answer.push_on_22:
        console.print(f"His busts include a 22, at {answer.push_on_22:.6%}, which only pushes.")


def _show_round(answer: answers.RoundAnswer) -> None:
    _show_round_value(answer)
    if answer.by_upcard:
        _show_column("upcard", "value", answer.by_upcard, "{:+.12f}")
    if answer.insurance is not None:
        console.print(f"With an ace up, insuring adds {answer.insurance:+.12f}.")


def _show_distribution(answer: answers.DistributionAnswer) -> None:
    _show_round_value(answer)
    console.print(
        f"Its variance is {answer.variance:.12f}, and its deviation {sqrt(answer.variance):.6f}."
        f"\nShe stakes {answer.stake:.6f} bets on average."
    )
    if answer.distribution:
        odds = {f"{row.net:.10g}": row.frequency for row in answer.distribution}
        _show_column("net", "odds", odds, "{:.12%}")
    else:
        console.print(
            "With resplits from a finite shoe, the odds of each net are not worked out. "
            "Add --max-splits 1 or --decks 0, or use `upcard simulate --distribution`."
        )


def _show_removal(answer: answers.RemovalAnswer) -> None:
    _show_round_value(answer)
    _show_column("card removed", "change", answer.removal, "{:+.6%}")


def _show_side(answer: SideAnswer) -> None:
    worth = f"{answer.bet} is worth {answer.ev:+.14f} ({answer.ev:+.4%})"
    shoe = f"{sum(answer.shoe)} cards" if answer.shoe else "an infinite shoe"
    console.print(f"[bold]{worth}[/]\nfor each unit staked, from {shoe}")
    table = new_table("line", "pays", "odds", "cards")
    table.columns[-1].justify = "left"
    for name, line in answer.lines.items():
        table.add_row(name, f"{line.pays:.10g}", f"{line.odds:.6%}", escape(line.words))
    table.add_row("loses", "-1", f"{answer.loses:.6%}")
    console.print(table)
    console.print(f"It wins {answer.hit_frequency:.4%} of the time.", end=" ")
    console.print(f"Its variance is {answer.variance:.6f}.")
    if never := [name for name, line in answer.lines.items() if not line.odds]:
        warn(f"No cards of this shoe are paid on {', '.join(never)}")
    _show_column("card removed", "change", answer.removal, "{:+.6%}")
    console.print("--json also gives the effect of each card by its rank and suit.")


def _show_round_value(
    answer: answers.RoundAnswer | answers.RemovalAnswer | answers.DistributionAnswer,
) -> None:
    worth = f"A round is worth {answer.ev:+.14f} ({answer.ev:+.4%})"
    console.print(f"[bold]{worth}[/]\nby {answer.strategy}, under {answer.rules}")


def _show_moves(
    moves: Mapping[Move, float], answer: answers.HandAnswer | answers.SplitAnswer
) -> None:
    values = {str(move): value for move, value in moves.items()}
    best = str(answer.best)
    if answer.early_surrender is not None:
        values[EARLY_SURRENDER] = answer.early_surrender
        if answer.best is SURRENDER:
            best = EARLY_SURRENDER
    table = new_table("move", "value", "")
    for name in sorted(values, key=lambda name: -values[name]):
        if name == best:
            table.add_row(name, f"{values[name]:+.14f}", "best", style="bold green")
        else:
            table.add_row(name, f"{values[name]:+.14f}")
    console.print(table)
    if answer.early_surrender is not None:
        console.print(
            "These values are given that the peek finds no natural. An early surrender also "
            "saves half the bet when it does, and that saving is counted in."
        )


def _show_column(label: str, heading: str, values: Mapping[str, float], form: str) -> None:
    table = new_table(label, heading)
    for name, value in values.items():
        table.add_row(name, form.format(value))
    console.print(table)
