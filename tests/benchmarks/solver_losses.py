"""How many lost deals get a card or a knot as their reason, and how soon.

`python -m tests.benchmarks.solver_losses` prints the table. In a game with redeals, the deals are
the last ones that best play comes to. The times are processor time.
"""

import argparse
import statistics
import time
from itertools import islice

from fan.coach.reasons import reason
from fan.games import VARIANTS
from fan.solver import solve
from tests.benchmarks.solver import duration, show
from tests.solver.positions import last_deal, run

SECONDS = 0.4  # about a second in the browser
COLUMNS = "Game", "Lost deals", "A card", "A chain", "Rivals", f"Any, in {SECONDS} s", "Median"


def lost_deals(variant, numbers, nodes):
    deals = (last_deal(variant, number) for number in numbers)
    return (position for position in deals if solve(position, nodes=nodes).verdict == "lost")


def row(variant, positions):
    losses, times = [], []
    for position in positions:
        started = time.process_time()
        losses.append(run(reason(position))[1])
        times.append(time.process_time() - started)
    counts = (
        len(losses),
        sum(bool(loss.card) for loss in losses),
        sum(bool(loss.holds) for loss in losses),
        sum(bool(loss.rivals) for loss in losses),
        sum(bool(x.card or x.rivals) and t <= SECONDS for x, t in zip(losses, times, strict=True)),
    )
    return variant.title, *map(str, counts), duration(statistics.median(times)) if times else ""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help="keys; all by default")
    parser.add_argument("--first", type=int, default=1_000_001, help="first deal number")
    parser.add_argument("--deals", type=int, default=5000, help="the most deals to look through")
    parser.add_argument("--losses", type=int, default=300, help="the most losses to explain")
    parser.add_argument("--nodes", type=int, default=20_000, help="for proving that a deal is lost")
    arguments = parser.parse_args()
    numbers = range(arguments.first, arguments.first + arguments.deals)
    show(COLUMNS)
    show(["---"] * len(COLUMNS))
    for variant in map(VARIANTS.get, arguments.games or VARIANTS):
        show(row(variant, islice(lost_deals(variant, numbers, arguments.nodes), arguments.losses)))


if __name__ == "__main__":
    main()
