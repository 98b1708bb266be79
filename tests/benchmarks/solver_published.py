"""Checks the solver against the share of winnable deals that Blake and Gent published.

`python -m tests.benchmarks.solver_published` prints the table in docs/measurements.md.
"""

import argparse
import math
from collections import Counter

from fan import FAN, Position
from fan.engine.deals import shuffled_deck
from fan.engine.position import unused_reserve
from fan.solver import solve

# Per cent, and the half-width of its 95% interval: JAIR 85 (2026).
PUBLISHED, PUBLISHED_MARGIN = 48.776, 0.099


def their_layout(number):
    """Sixteen fans of three cards and two of two."""
    cards = shuffled_deck(number)
    fans = tuple(tuple(cards[first :: FAN.fan_count]) for first in range(FAN.fan_count))
    return Position(FAN, fans, (0, 0, 0, 0), unused_reserve(FAN))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=1_000_001, help="first deal number")
    parser.add_argument("--deals", type=int, default=200_000)
    arguments = parser.parse_args()
    numbers = range(arguments.first, arguments.first + arguments.deals)
    verdicts = Counter(solve(their_layout(number)).verdict for number in numbers)
    share = 100 * verdicts["won"] / len(numbers)
    margin = 1.96 * math.sqrt(share * (100 - share) / len(numbers))
    joint = math.hypot(margin, PUBLISHED_MARGIN)
    print("| Deals | Won | Undecided | Share won | Published | Difference | Joint 95% interval |")
    print("|---|---|---|---|---|---|---|")
    print(
        f"| {len(numbers):,} | {verdicts['won']:,} | {verdicts['unknown']} "
        f"| {share:.3f}% ± {margin:.3f} | {PUBLISHED}% ± {PUBLISHED_MARGIN} "
        f"| {share - PUBLISHED:+.3f} | ± {joint:.3f} |"
    )
    if abs(share - PUBLISHED) > joint:
        raise SystemExit("The difference is outside the joint interval.")


if __name__ == "__main__":
    main()
