"""The analyses, with no server."""

from typing import Annotated

from cyclopts import Parameter
from rich import box
from rich.console import Console
from rich.table import Table

from upcard.cli.flags import Flags
from upcard.cli.sources import from_flags
from upcard.host.questions import SplitAnswer, SplitQuestion
from upcard_protocol.moves import SPLIT, Move
from upcard_protocol.settings import Given

Json = Annotated[bool, Parameter(negative=False, help="Print JSON, with every digit.")]


def split_ev(pair: str, upcard: str, /, *, json: Json = False, **settings: Flags) -> None:
    """The exact value of splitting a pair, per unit of the first bet.

    Parameters
    ----------
    pair
        8, 88 or 8,8.
    upcard
        The dealer's card: A, 2 to 9, or T.
    """
    givens = [Given("pair", pair), Given("upcard", upcard), *from_flags(settings)]
    answer = SplitQuestion.read(givens).answer()
    if json:
        print(answer.model_dump_json(indent=2))
    else:
        _show_split(answer)


def _show_split(answer: SplitAnswer) -> None:
    console = Console(highlight=False)
    console.print(f"[bold]{answer.pair},{answer.pair} against {answer.upcard}[/]  {answer.rules}")
    console.print(_moves_table(answer.alternatives | {SPLIT: answer.ev}, answer.best))
    console.print(
        f"By {answer.strategy}, the split makes {answer.expected_hands:.6f} hands on average."
        "\nIts value is the sum of xh * evx + ph * ev_pair, with k more pair cards gone:"
    )
    table = _table("k", "xh", "evx", "ph", "ev_pair")
    for k, terms in enumerate(zip(answer.xh, answer.evx, answer.ph, answer.ev_pair, strict=True)):
        table.add_row(str(k), *(f"{term:+.12f}" for term in terms))
    console.print(table)


def _moves_table(values: dict[Move, float], best: Move) -> Table:
    table = _table("move", "value", "")
    for move in sorted(values, key=lambda move: -values[move]):
        chosen = move is best
        table.add_row(move, f"{values[move]:+.14f}", "best" * chosen, style="bold green" * chosen)
    return table


def _table(first: str, *others: str) -> Table:
    table = Table(first, box=box.SIMPLE_HEAD)
    for heading in others:
        table.add_column(heading, justify="right")
    return table
