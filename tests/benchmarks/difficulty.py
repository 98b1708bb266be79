"""Do the grades mean anything, and how long does a deal take to find?

`python -m tests.benchmarks.difficulty` prints a table of docs/measurements.md.
"""

import argparse
import math
import statistics
import time
from random import Random

from fan import Card, deal, is_descending, legal_moves, play, variant_named
from fan.dealing.shuffles import find_deal
from fan.engine.cards import DECK
from fan.engine.deals import GRADES
from fan.engine.moves import HOME, REDEAL, Cell
from fan.engine.rules import is_draw
from fan.formats.house_rules import is_house_game
from fan.games import VARIANTS

GAMES_PER_DEAL = 5
OVERLOOKED = 0.15
LAST_RESORT = -20
PATIENCE = 150  # moves


def casual_player_wins(position, random):
    """One game by a player who shares no code with the method, and thinks differently.

    This one plays through the engine, overlooks moves, looks at the card that a move uncovers,
    minds only the most urgent card that it would bury, and shifts cards between parents freely.
    """
    seen = {position}
    while not is_descending(position):
        options = [(move, play(position, move)) for move in legal_moves(position)]
        options = [(move, after) for move, after in options if after not in seen]
        if not options or len(seen) > PATIENCE:
            return False
        rated = [(appeal(position, move, after), after) for move, after in options]
        noticed = [option for option in rated if random.random() > OVERLOOKED]
        # The player looks again before giving up, or taking a last resort.
        noticed = [option for option in noticed if option[0] > LAST_RESORT] or rated
        _, position = max(noticed, key=lambda option: option[0] + random.gauss(0, 0.5))
        seen.add(position)
    return True


def appeal(position, move, after):
    """The draw and then a redeal are last resorts, and a cell is for want of a better move."""
    if move == REDEAL:
        return LAST_RESORT - 10
    if is_draw(position, move):
        return LAST_RESORT - (0 if move.to == HOME else 5)
    if move.to == HOME:
        return 10
    if move.card in position.cells:
        return 2
    source = after.fans[position.fan_of(move.card)]
    score = 1 if not source or turns_to_wait(after, source[-1]) == 0 else 0
    if not source and not any(map(position.variant.fills_space, DECK)):
        return LAST_RESORT - 20  # the fan would be lost for nothing
    if isinstance(move.to, Cell):
        score -= 6 + min((turns_to_wait(after, card) for card in source), default=9) / 2
    if isinstance(move.to, Card):
        covered = position.fans[position.fan_of(move.to)]
        urgent = min(covered, key=lambda card: turns_to_wait(position, card))
        if urgent.rank < move.card.rank:
            score -= 4 - turns_to_wait(position, urgent) / 4
        if any(card.suit == move.card.suit and card.rank < move.card.rank for card in covered):
            score -= 2
    return score


def turns_to_wait(position, card):
    return card.rank - position.home_rank(card.suit) - 1


def timed_find(variant, kind, seed):
    """The deal's number, and the processor time of each stretch between two pauses."""
    task = find_deal(variant, kind, seed)
    stretches = []
    while True:
        started = time.process_time()
        try:
            next(task)
        except StopIteration as stop:
            return stop.value[0], stretches
        finally:
            stretches.append(time.process_time() - started)


def row(variant, kind, count, first_seed):
    shares, seconds, longest = [], [], 0
    for seed in range(first_seed, first_seed + count):
        number, stretches = timed_find(variant, kind, seed)
        seconds.append(sum(stretches))
        longest = max(longest, *stretches)
        start, random = deal(variant, number), Random(seed)
        games = [casual_player_wins(start, random) for _ in range(GAMES_PER_DEAL)]
        shares.append(statistics.mean(games))
    margin = 1.96 * statistics.stdev(shares) / math.sqrt(count)
    times = (statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1], longest)
    cells = [
        variant.key if is_house_game(variant) else variant.title,
        kind.title(),
        f"{statistics.mean(shares):.0%} ± {100 * margin:.0f}",
    ]
    return "| " + " | ".join(cells + [f"{1000 * each:.0f} ms" for each in times]) + " |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=200, help="of each kind, in each game")
    parser.add_argument("--seed", type=int, default=1_000_000, help="another gives other deals")
    parser.add_argument("--game", action="append", type=variant_named, help="default: all")
    arguments = parser.parse_args()
    print("| Game | Kind | Casual player wins | Median to find | 95% within | Longest stretch |")
    print("|---|---|---|---|---|---|")
    for variant in arguments.game or VARIANTS.values():
        for kind in ("winnable", *GRADES):
            print(row(variant, kind, arguments.deals, arguments.seed), flush=True)


if __name__ == "__main__":
    main()
