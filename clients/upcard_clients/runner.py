"""Plays a sitting over a connection: one command for each prompt."""

from collections.abc import Mapping, Sequence

from upcard_clients.bot import Bot, BotError
from upcard_clients.connection import DEFAULT_URL, Connection, ConnectionFailed, connect
from upcard_clients.players import BotPlayer, Player
from upcard_clients.sitting import Sitting
from upcard_protocol import messages as m
from upcard_protocol.refusals import Code
from upcard_protocol.values import read_list


async def play(
    bot: Bot,
    url: str = DEFAULT_URL,
    *,
    hands: int = 0,
    table: str | None = None,
    settings: Mapping[str, object] | None = None,
) -> Sitting:
    """Plays `hands` rounds, or with 0 until the dealer stops. `settings` go to him in a `set`."""
    sitting = Sitting()
    async with connect(url) as connection:
        await run(BotPlayer(bot), connection, sitting, hands, seating(table, settings or {}))
    return sitting


def seating(table: str | None, settings: Mapping[str, object]) -> list[str]:
    """The commands that get a player to her table."""
    assignments = [f"{name}={','.join(read_list(value))}" for name, value in settings.items()]
    return [f"join {table}"] * bool(table) + [" ".join(["set", *assignments, "verbose=on"])]


async def run(
    player: Player, connection: Connection, sitting: Sitting, hands: int, commands: Sequence[str]
) -> None:
    for command in commands:
        joined = await sit_down(connection, command)
    last: m.Message = joined
    player.hear(last)
    while True:
        before, last = last, await connection.receive()
        if hands and sitting.tally.hands == hands:
            player.hear(m.Bye())
            return await connection.send("quit")
        sitting.hear(last)
        player.hear(last)
        if isinstance(last, m.Prompt):
            answer = await player.answer(last, sitting)
            sitting.note(answer)
            await connection.send(answer)
        elif isinstance(last, m.Bye):
            return _check_farewell(before)


async def sit_down(connection: Connection, command: str) -> m.Joined:
    """Sends the command at a prompt, and reads up to the `joined` that answers it."""
    sent = False
    while True:
        match await connection.receive():
            case m.Joined() as joined if sent:
                return joined
            case m.Error(Code.BAD_SETTING | Code.NO_SUCH_TABLE | Code.LINE_TOO_LONG, cause):
                raise BotError(f"the dealer refused {command.split()[0]}: {cause}")
            case m.Error(_, cause):
                raise ConnectionFailed(f"the dealer stopped: {cause}")
            case m.Bye():
                raise ConnectionFailed("the dealer ended the session before the first prompt")
            case m.Prompt() if not sent:
                await connection.send(command)
                sent = True
            case m.Prompt() as prompt:  # With flat bets, a round is under way, and must end first.
                await connection.send("stand" if isinstance(prompt, m.AskPlay) else "no")


def _check_farewell(last_words: m.Message) -> None:
    if isinstance(last_words, m.Error) and last_words.code != Code.CANNOT_AFFORD:
        gone = last_words.code in (Code.SHUTTING_DOWN, Code.SERVER_FULL)
        raise (ConnectionFailed if gone else BotError)(f"the dealer stopped: {last_words.cause}")
