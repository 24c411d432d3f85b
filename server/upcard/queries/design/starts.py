"""The file that a designer starts from."""

import json

from upcard.game.settings import GameSettings
from upcard_protocol.rules import games
from upcard_protocol.settings.assignments import read_assignments
from upcard_protocol.settings.values import nearest, quoted
from upcard_protocol.side_bets import built_in
from upcard_protocol.side_bets.reading import read_bet
from upcard_protocol.side_bets.settings import reference_to
from upcard_protocol.side_bets.writing import file_of


def starting_text(start: object) -> str:
    """A built-in game or bet has its own file. A host's is known by its settings, or its text."""
    written = str(start).strip()
    if written.startswith("{"):
        return file_of(read_bet(written))
    if "=" in written:
        return _file_of_game(GameSettings.read(read_assignments(written, GameSettings)))
    if written in games.GAMES:
        return games.text_of(written)
    if written in built_in.SIDE_BETS:
        return built_in.text_of(written)
    hint = nearest(written, [*games.GAMES, *built_in.SIDE_BETS])
    raise ValueError(f"{quoted(written)} is not a built-in game or side bet{hint}")


def _file_of_game(game: GameSettings) -> str:
    text = f'rules = "{game.rules}"\n'
    bets = game.side_betting.offered.values()
    if all(reference_to(bet) == bet.name for bet in bets):
        return text + (f"side_bets = {json.dumps([bet.name for bet in bets])}\n" if bets else "")
    return text + "".join(f"\n[[side_bets]]\n{file_of(bet, 'side_bets.')}" for bet in bets)
