from argparse import ArgumentParser

from bench import analyser, dealer

PARTS = {"dealer": dealer.run, "analyser": analyser.run}

parser = ArgumentParser(prog="make bench", description="Run it while the machine is quiet.")
parser.add_argument("--only", action="append", choices=PARTS)
for name in parser.parse_args().only or PARTS:
    PARTS[name]()
