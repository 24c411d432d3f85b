"""A session with no socket, and random tables to run it on."""

from upcard.game.settings import TableSettings
from upcard.host.session import Session
from upcard_protocol.settings import Given


def table_settings(**values):
    return TableSettings.read(Given(name, value) for name, value in values.items())


class Talk:
    def __init__(self, **values):
        self.session = Session(table_settings(**values), "http://example.test")
        self.opening = self.say(b"")

    def say(self, data):
        """The dealer's lines in reply. Text is sent as one line."""
        self.session.feed(data.encode() + b"\n" if isinstance(data, str) else data)
        reply = self.session.reply()
        while self.session.busy:
            reply += self.session.reply()
        return reply.decode("ascii").splitlines()


def arranged(cards, **values):
    return Talk(**{"cards": cards, "decks": 0, "new_hand_reset_cards": False} | values)


def starting(word, lines):
    return [line for line in lines if line.split()[0] == word]


def random_rules(rng):
    """Settings for any legal game."""
    choices = ["ahc enhc", "h17 s17", "das ndas", "doa do9 do10", "nrsa rsa", "nhsa hsa"]
    words = [rng.choice(pair.split()) for pair in choices]
    words.append(rng.choice(["ns", "es", "es10"] + ["ls"] * ("ahc" in words)))
    return {
        "rules": " ".join(words),
        "max_splits": rng.choice([0, 1, 2, 3, 3, 8, 20]),
        "blackjack_pays": rng.choice(["3:2", "6:5", "1", "7/5"]),
    }


def dialogue(text):
    """A transcript's commands, marked `>`, and its dealer's lines."""
    lines = text.strip().splitlines()
    return [line[2:] for line in lines if line[0] == ">"], [
        line for line in lines if line[0] != ">"
    ]
