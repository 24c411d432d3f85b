"""Every mistake in a file's text is refused with its line."""

import pytest

from upcard.game.toml_settings import givens_in, read_game
from upcard_protocol.mistake import Mistake
from upcard_protocol.side_bets.reading import read_bet


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ('rules = """\nh17\n"""\n# decks = 1\ndecks = "many"', "5: decks: 'many' is not"),
        ('game = "spanish-21"\ndecks = 2\nenhc = true\nh17 = true', "3: surrender: enhc and ls"),
        ('bonuses.678 = 2\ndecks = 2\nbonuses.777 = "x"', "3: bonuses: 'x' is not"),
        (
            '[pays_buster]\nsix-cards = 9\nfive-cards = "$5"',
            "3: pays_buster: five-cards: '.5' is a",
        ),
        ("[pays_buster]\nsix-cards = 9\n\nten-cards = 5", "4: pays_buster: 'ten-cards' is not"),
    ],
)
def test_in_a_game(text, refusal):
    with pytest.raises(Mistake, match=f"^mine:{refusal}"):
        read_game(givens_in(text, "mine"), "mine")


@pytest.mark.parametrize("pays", ["$100", "€100", "100 £", "$100:1", "$25 for 1"])
def test_a_sum_of_money_is_not_taken_for_odds(pays):
    with pytest.raises(Mistake, match=r"^mine:4: lines.a.pays: .* is a sum of money"):
        read_bet(f'name = "mine"\n[lines.a]\nplayer.pair = true\npays = "{pays}"', "mine")
