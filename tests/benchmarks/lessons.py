"""Checks every sentence that the coach says of many hasty games, and times their reviews.

python -m tests.benchmarks.lessons [--games N] [--first DEAL] [--read N] [GAME ...]
"""

import argparse
import sys
from collections import Counter
from random import Random
from statistics import median, quantiles
from time import process_time

import fan
from fan.coach.reasons import reason
from fan.coach.review import review
from fan.engine.moves import REDEAL
from fan.text.lessons import tell_lesson, tell_proof
from tests.coach import checker
from tests.coach.hasty import check_hint, check_lesson, check_loss, hasty_game, mistakes
from tests.coach.tasks import finish

_MOST_PLAYED = {"fan": 1000, "box-fan": 1000, "la-belle-lucie": 1000}


def timed(job):
    started = process_time()
    return finish(job), process_time() - started


def spread(seconds):
    if len(seconds) < 2:
        return "-"
    return f"{median(seconds) * 1000:.0f} ms, 95% in {quantiles(seconds, n=20)[-1] * 1000:.0f} ms"


def names_cards(why):
    return bool(why.card or why.rivals)


def verdict(number, check, *arguments):
    try:
        check(*arguments)
    except checker.UndecidedError:
        return "too hard to check"
    except AssertionError as error:
        print(f"False, in deal {number}: {error}", flush=True)
        return "false"
    return "true"


def measure(variant, numbers, told):
    kinds, counts, reviews, reasons = Counter(), Counter(), [], []
    checker.TALLY.clear()
    for number in numbers:
        game = hasty_game(variant, number)
        steps, seconds = timed(review(game.start, game.turns))
        reviews.append(seconds)
        counts["games with an undecided move"] += any(step.left is None for step in steps)
        for position, lesson in mistakes(game, steps):
            counts[verdict(number, check_lesson, position, lesson)] += 1
            counts[verdict(number, check_hint, position)] += 1
            kinds[str(lesson.kind)] += 1
            if lesson.reason:
                counts["losing moves"] += 1
                counts["losing moves that name a card"] += names_cards(lesson.reason)
            told.append((position, lesson))
        last = max((n + 1 for n, move in enumerate(game.moves) if move == REDEAL), default=0)
        dealt = game.positions[last]
        if not dealt.redeals and steps[last:] and steps[last].most == 0:
            why, seconds = timed(reason(dealt))
            reasons.append(seconds)
            counts[verdict(number, check_loss, dealt)] += 1
            counts["lost deals"] += 1
            counts["lost deals that name a card"] += names_cards(why)
    print(f"{variant.title}: {len(numbers)} games, {kinds.total()} mistakes: {dict(kinds)}")
    print(f"  {dict(counts | checker.TALLY)}")
    print(f"  a review: {spread(reviews)}; a lost deal's reason: {spread(reasons)}", flush=True)
    return counts["false"]


def read_out(position, lesson):
    print(f"\n{position.variant.title}, {lesson.move}: {lesson.kind}\n{position}", end="")
    tellings = tell_lesson(position, lesson) + tell_proof(position, lesson)
    print("\n".join(f"  {telling.text}" for telling in tellings))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("keys", nargs="*", metavar="GAME", default=list(fan.VARIANTS))
    parser.add_argument("--games", type=int, help="of each game; else 1,000 of three and 200")
    parser.add_argument("--first", type=int, default=700_001, help="the first deal")
    parser.add_argument("--read", type=int, default=0, help="lessons to print with their boards")
    parser.add_argument("--states", type=int, default=20_000, help="the most that a check tries")
    options, told, false = parser.parse_args(), [], 0
    checker.MOST_STATES = options.states
    for key in options.keys:
        count = options.games or _MOST_PLAYED.get(key, 200)
        false += measure(fan.VARIANTS[key], range(options.first, options.first + count), told)
    for position, lesson in Random(0).sample(told, min(options.read, len(told))):
        read_out(position, lesson)
    sys.exit(bool(false))


if __name__ == "__main__":
    main()
