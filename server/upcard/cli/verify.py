"""`upcard verify`"""

from dataclasses import asdict

from upcard.cli.files import LARGEST_TRANSCRIPT, read_text
from upcard.cli.flags import Json
from upcard_clients import verify as proof
from upcard_protocol.mistake import Mistake
from upcard_protocol.report import write_json


def verify(transcript: str = "/dev/stdin", /, *, json: Json = False) -> None:
    """Check that the cards in a transcript are the ones that the dealer had committed to.

    It fails if one is not, or if none can be checked.

    Parameters
    ----------
    transcript
        The dealer's lines, as netcat shows them or --transcript saves them.
    """
    try:
        found = proof.verify(read_text(transcript, LARGEST_TRANSCRIPT))
    except proof.Unfair as error:
        raise Mistake(f"{transcript}: {error}") from None
    if not found.cards:
        unrevealed = "its shoe is still in use; play on until the dealer shuffles"
        cause = unrevealed if found.cards_not_revealed else "it has no card from a fair_deal"
        raise Mistake(f"{transcript}: nothing can be checked: {cause}")
    if json:
        print(write_json(asdict(found)), end="")
        return
    print(f"Fair. Cards checked: {found.cards}. Shoes: {found.shoes}.")
    print(f"Shoes that had your entropy: {found.shoes_with_your_entropy}.")
    if found.cards_not_revealed:
        print(f"Not checked, as their shoe was still in use: {found.cards_not_revealed}.")
    if found.cards_without_proof:
        print(f"Not checked, as their table gives no proof: {found.cards_without_proof}.")
