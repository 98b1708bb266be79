"""How many losses get a whole proof, how long it is, and how soon it comes. Each one is checked.

python -m tests.benchmarks.losses [--deals N] [--played N] [--first DEAL] [--read N] [GAME ...]

The first deals are played hastily, and the coach is asked what went wrong: the deal, or a move. Of
the rest it is asked only about the deal. In a game with redeals, the deal is the last one that best
play comes to. The times are processor time.
"""

import argparse
import sys
from collections import Counter, defaultdict
from random import Random
from statistics import median
from time import process_time
from typing import NamedTuple

import fan
from fan.coach.reasons import reason
from fan.coach.review import first_mistake
from fan.text.reasons import tell_opening, tell_reason
from tests.benchmarks.lessons import verdict
from tests.benchmarks.solver import show
from tests.coach import checker
from tests.coach.hasty import hasty_game
from tests.coach.proof_checker import check_reason
from tests.coach.tasks import finish
from tests.solver.positions import last_deal

_MOST_DEALS = {"fan": 1000, "box-fan": 1000}
_SHORT = 12  # pages
_COLUMNS = (
    *("Game", "Lost by", "Losses", "Whole proof", f"In {_SHORT} pages", "With cases"),
    *("Pages: median, most", "No card named", "Reason: median, 95%", "Whole lesson: median, 95%"),
)


class Told(NamedTuple):
    reason: object
    pages: list
    explaining: float
    in_all: float  # with the search for the move that lost


def losses(variant, numbers, played, verdicts):
    for number in numbers:
        if (start := last_deal(variant, number)).redeals:
            continue
        game = hasty_game(variant, number, 60 * (number in numbers[:played]), start)
        began = process_time()
        blame, in_all = finish(first_mistake(start, game.turns)), process_time() - began
        if not blame or not (blame.lesson or blame.reason):
            verdicts["not lost, or undecided"] += 1
            continue
        before, move = game.positions[blame.at], blame.lesson and blame.lesson.move
        position, began = fan.play(before, move) if move else before, process_time()
        why, explaining = finish(reason(position, move)), process_time() - began
        pages = [tell_opening(position, why, is_new=bool(move)), *tell_reason(position, why)[1:]]
        verdicts[verdict(number, check, pages, before, move, why)] += 1
        yield "a move" if move else "the deal", Told(why, pages, explaining, in_all)


def check(pages, before, move, why):
    assert check_reason(pages, before, move) == why.is_whole


def spread(seconds):
    return (
        f"{median(seconds) * 1000:.0f}, {sorted(seconds)[len(seconds) * 95 // 100] * 1000:.0f} ms"
    )


def cells(told):
    pages = [len(one.pages) for one in told if one.reason.is_whole]
    counts = (
        len(pages),
        sum(count <= _SHORT for count in pages),
        sum(any(len(proof) > 1 for proof in one.reason.proofs) for one in told),
    )
    return (
        str(len(told)),
        *(f"{count} ({count / len(told):.0%})" for count in counts),
        f"{median(pages):.0f}, {max(pages)}" if pages else "",
        str(sum(not (one.reason.card or one.reason.rivals) for one in told)),
        spread([one.explaining for one in told]),
        spread([one.in_all for one in told]),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("keys", nargs="*", metavar="GAME", default=list(fan.VARIANTS))
    parser.add_argument("--deals", type=int, help="of each game; else 1,000 of two and 200")
    parser.add_argument("--played", type=int, default=200, help="of those, how many to play")
    parser.add_argument("--first", type=int, default=1_000_001, help="the first deal")
    parser.add_argument("--read", type=int, default=0, help="reasons to print with their boards")
    options, verdicts, every = parser.parse_args(), Counter(), []
    show(_COLUMNS)
    show(["---"] * len(_COLUMNS))
    for key in options.keys:
        variant, rows = fan.VARIANTS[key], defaultdict(list)
        numbers = range(options.first, options.first + (options.deals or _MOST_DEALS.get(key, 200)))
        for cause, told in losses(variant, numbers, options.played, verdicts):
            rows[cause].append(told)
            every.append(told)
        for cause in sorted(rows, reverse=True):
            show((variant.title, cause, *cells(rows[cause])))
    print(dict(verdicts | checker.TALLY))
    for told in Random(0).sample(every, min(options.read, len(every))):
        position = told.pages[0].position
        print(f"\n{position.variant.title}\n{position}", end="")
        print("\n".join(f"  {page.text}" for page in told.pages))
    sys.exit(bool(verdicts["false"]))


if __name__ == "__main__":
    main()
