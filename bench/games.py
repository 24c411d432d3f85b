"""Each game in the analyser, beside ordinary blackjack."""

import random
import socket
from functools import partial
from statistics import median

from bench.conditions import Conditions
from bench.servers import Asker, Server, warm_server
from bench.tools import say, seconds
from upcard_protocol import Rules
from upcard_protocol.families import family_of
from upcard_protocol.rules.games import DEFAULT_GAME, GAMES
from upcard_protocol.rules.rule_card import rule_card

ROUNDS_ADVISED = 50
COMPILED_GAMES = [
    game for game in GAMES if game != DEFAULT_GAME and family_of(Rules(game=game)).has_kernels
]
_ANSWERS = {"bet?": "1", "insurance?": "no", "switch?": "no", "play?": "stand"}
_chance = random.Random(1)


def round_seconds(asker: Asker, game: str) -> float:
    """For a shoe of about six decks that the server has not seen."""
    deck = rule_card(Rules(game=game)).deck_by_value
    shoe = ",".join(str(6 * cards - _chance.randrange(cards)) for cards in deck)
    return seconds(partial(asker.get, f"/round-ev?game={game}&shoe={shoe}"))


def advice_seconds(server: Server, game: str, rounds: int) -> list[float]:
    """`ev` at each prompt after the bet, as the shoe is dealt."""
    with socket.create_connection(("127.0.0.1", server.tcp)) as player:
        lines = player.makefile()

        def next_prompt() -> str:
            return next(word for line in lines if (word := line.split()[0]) in _ANSWERS)

        def exchange(command: str) -> str:
            player.sendall(command.encode() + b"\n")
            return next_prompt()

        next_prompt()
        exchange(f"set game={game} seed=1")
        times = []
        for _ in range(rounds):
            prompt = exchange(_ANSWERS["bet?"])
            while prompt != "bet?":
                times.append(seconds(partial(exchange, "ev")))
                prompt = exchange(_ANSWERS[prompt])
                if prompt == "play?" and game == "pontoon":  # She may not stand on less than 15.
                    prompt = exchange("hit")
    return times


def run(conditions: Conditions) -> None:
    with warm_server() as server:
        asker = Asker(server.http)
        measures = {
            game: partial(round_seconds, asker, game) for game in (DEFAULT_GAME, *COMPILED_GAMES)
        }
        for build_its_tables in measures.values():
            build_its_tables()
        times = conditions.by_turns(measures, 3)
        for game in COMPILED_GAMES:
            times.say(f"Time for /round-ev, {game} over blackjack", game, DEFAULT_GAME, "ms", 1e-3)
        for game in GAMES:
            waits = advice_seconds(server, game, conditions.sized(ROUNDS_ADVISED))
            longest = f"{max(waits) * 1e3:.0f} ms at the longest"
            say(f"ev during a hand of {game}, median", f"{median(waits) * 1e3:.1f} ms", longest)
