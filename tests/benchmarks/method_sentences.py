"""Checks every sentence that the method says in many games, and counts each kind."""

import argparse
import sys
from collections import Counter

import fan
from fan.games import VARIANTS
from tests.method.checker import CLAIMS, check_game

FIRST_DEAL = 3_000_001
DEALS = {fan.FAN: 1000, fan.BOX_FAN: 1000}
OTHER_DEALS = 200


def check(variant, deals):
    """The sentences of each kind, and the number of games that had a false one."""
    met, failures = Counter(), 0
    for number in range(FIRST_DEAL, FIRST_DEAL + deals):
        try:
            met += check_game(variant, number, asks=0.25)
        except AssertionError as error:
            failures += 1
            print(f"{variant.title}, deal {number}: {error}", file=sys.stderr, flush=True)
    return met, failures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", type=fan.variant_named, default=VARIANTS.values())
    parser.add_argument("--deals", type=int, help="for each game")
    arguments = parser.parse_args()
    total, failed = Counter(), 0
    print("| Game | Games | Sentences | Kinds | Games with a false one |")
    for game in arguments.games:
        deals = arguments.deals or DEALS.get(game, OTHER_DEALS)
        met, failures = check(game, deals)
        total, failed = total + met, failed + failures
        print(f"| {game.title} | {deals} | {met.total():,} | {len(met)} | {failures} |", flush=True)
    for pattern in CLAIMS:
        print(f"{total[pattern]:9,}  {pattern}")
    sys.exit(failed > 0)
