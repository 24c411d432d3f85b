"""Where `upcard` starts. The rest is imported only once Ctrl-C is taken care of."""

import sys

from upcard.cli.loading import begin, loading


def main() -> None:
    begin()
    with loading():
        from upcard.cli import app
        from upcard.cli.mistakes import in_one_line

        command = app.load(sys.argv[1:])
    with in_one_line("upcard"):
        command()
