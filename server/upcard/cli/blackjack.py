"""Where `blackjack` starts. The rest is imported only once Ctrl-C is taken care of."""

from upcard.cli.loading import begin, loading


def main() -> None:
    begin()
    with loading():
        from upcard.cli.commands import blackjack
    blackjack.main()
