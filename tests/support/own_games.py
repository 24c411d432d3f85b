"""A room whose host has games and side bets of her own."""

from upcard_protocol.rules.games import text_of

EIGHT_BALL = """
name = "eight-ball"
title = "Eight Ball!"
about = "you are dealt an eight"
[lines.two-eights]
pays = 30
player.cards = "8 8"
[lines.one-eight]
pays = 3
player.has = "8"
"""
ROOM = """
database = "site.db"
[tables.lounge]
seats = 3
game = "hidden-folder/eights.toml"
decks = 2
[tables.copy]
seats = 2
game = "hidden-folder/free-bet.toml"
[tables.pairs]
seats = 2
rules = "charlie5"
cards = "8S 6D 8H"
side_bets = ["perfect-pairs"]
pays_perfect_pairs = "any-pair:7"
[tables.invited]
entrants = ["ann"]
rules = "win21"
side_bets = [{name = "unlisted", lines.red = {pays = 3, player.colour = "red"}}]
"""


def write_room(folder):
    games = folder / "hidden-folder"
    games.mkdir()
    (games / "ball.toml").write_text(EIGHT_BALL)
    (games / "eights.toml").write_text("free_splits = [8]\nside_bets = ['ball.toml']")
    (games / "free-bet.toml").write_text(text_of("free-bet").replace(" push22", ""))
    (folder / "room.toml").write_text(ROOM)
    return folder / "room.toml"
