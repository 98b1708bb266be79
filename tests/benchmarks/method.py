"""How often the method wins, what each technique adds, and how often each good bet holds.

With redeals, a win is a first deal that reaches the most cards. Otherwise only deals that the
solver wins are played. The techniques were chosen on deals below 5,000.
"""

import argparse
from bisect import bisect_left
from collections import Counter
from itertools import count, islice, takewhile
from time import process_time
from unittest.mock import patch

import fan
from fan import method
from fan.engine import rules
from fan.engine.moves import REDEAL
from fan.games import VARIANTS
from fan.solver.redeals import most_home
from tests.coach.tasks import finish

FIRST_DEAL = 3_000_001
NODES = 30_000
ALL_CARDS = 52


def best(position):
    """With a redeal left, the most cards that this deal can bring home; else 52 unless lost."""
    if position.redeals:
        return finish(most_home(position))
    return 0 if fan.solve(position, nodes=NODES).verdict == "lost" else ALL_CARDS


def boards(variant):
    for number in count(FIRST_DEAL):
        board = fan.deal(variant, number)
        if board.redeals:
            yield board, best(board)
        elif fan.solve(board, nodes=NODES).verdict == "won":
            yield board, ALL_CARDS


def one_deal(position, known=None):
    """The method's turns up to its redeal, and where they end."""
    turns = list(takewhile(lambda turn: turn[1].move != REDEAL, method.play(position, known)))
    return turns, rules.play(turns[-1][0], turns[-1][1].move) if turns else position


def share_won(cases, known=None):
    return sum(one_deal(board, known)[1].cards_home == most for board, most in cases) / len(cases)


def share_won_without(cases, technique):
    with patch.dict(method.TECHNIQUES, {technique.key: technique._replace(fits=lambda _: False)}):
        return share_won(cases)


def play_and_judge(board, played, failed):
    """Counts the moves made while nothing was lost, and the one that lost it. Plays every deal."""
    while True:
        most, (turns, end) = best(board), one_deal(board)
        if end.cards_home < most and turns:
            later = [position for position, _ in turns[1:]]
            turns = turns[: bisect_left(later, True, key=lambda p: best(p) < most) + 1]
            failed[turns[-1][1].technique] += 1
        if most:
            played.update(advice.technique for _, advice in turns)
        if rules.is_won(end) or not end.redeals:
            return rules.is_won(end)
        board = rules.play(end, REDEAL)


def milliseconds(cases):
    times = []
    for board, _ in cases:
        turns, started = method.play(board), process_time()
        for _ in turns:
            times.append(1000 * (process_time() - started))
            started = process_time()
    times.sort()
    return sum(times) / len(times), times[len(times) * 99 // 100], times[-1]


def report(variant, deals, deals_for_gains):
    cases = list(islice(boards(variant), deals))
    print(f"\n{variant.title}: {share_won(cases):.1%} of {deals}")
    print(
        "ms a move: mean {:.1f}, 99th percentile {:.0f}, most {:.0f}".format(
            *milliseconds(cases[:100])
        )
    )
    played, failed = Counter(), Counter()
    wins = sum(play_and_judge(board, played, failed) for board, _ in cases)
    print(f"Whole games won: {wins / deals:.1%}")
    few = cases[:deals_for_gains]
    print("| Technique | Wins, up to here | Wins, without it alone | Moves | That held |")
    for known, technique in enumerate(method.techniques(variant), 1):
        key = technique.key
        gains = (
            f"{share_won(few, known):.1%} | {share_won_without(few, technique):.1%}" if few else "|"
        )
        held = f"{1 - failed[key] / played[key]:.1%}" if played[key] else ""
        print(f"| {key} | {gains} | {played[key]} | {held} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", type=fan.variant_named, default=VARIANTS.values())
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--gains", type=int, default=1000, help="how many of them, for the gains")
    arguments = parser.parse_args()
    for game in arguments.games:
        report(game, arguments.deals, arguments.gains)
