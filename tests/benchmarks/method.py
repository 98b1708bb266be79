"""How often the method wins, what each technique adds, and how often each good bet holds.

With redeals, a win is a first deal that reaches the most cards. Otherwise only deals that the
solver wins are played. The techniques were chosen on deals below 5,000.
"""

import argparse
from bisect import bisect_left
from collections import Counter
from itertools import count, islice, takewhile
from statistics import mean, quantiles
from time import process_time

import fan
from fan import method
from fan.engine import rules
from fan.engine.moves import REDEAL
from fan.games import VARIANTS
from fan.method.facts import Key
from fan.method.techniques import TECHNIQUES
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


def boards(variant, last_deal):
    for number in count(FIRST_DEAL):
        board = fan.deal(variant, number)
        if last_deal:
            board = next((p for p, _ in method.play(board) if not p.redeals), None)
        if board is None:
            continue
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


def timed_deal(board, times):
    """`one_deal`, noting the milliseconds that each move took to choose."""
    turns, end, started = [], board, process_time()
    for position, advice in method.play(board):
        times.append(1000 * (process_time() - started))
        if advice.move == REDEAL:
            break
        turns.append((position, advice))
        end = rules.play(position, advice.move)
        started = process_time()
    return turns, end


def judge(turns, end, most, played, failed):
    """Counts the moves made while nothing was lost, and the one that lost it."""
    if end.cards_home < most and turns:
        later = [position for position, _ in turns[1:]]
        turns = turns[: bisect_left(later, True, key=lambda p: best(p) < most) + 1]
        failed[turns[-1][1].technique] += 1
    played.update(advice.technique for _, advice in turns)


def report(variant, cases, deals_for_gains):
    played, failed, times, wins = Counter(), Counter(), [], []
    for board, most in cases:
        turns, end = timed_deal(board, times)
        wins.append(end.cards_home == most)
        judge(turns, end, most, played, failed)
    print(f"\n{variant.title}: {mean(wins):.1%} of {len(cases)}")
    slow = quantiles(times, n=100)[-1]
    print(f"ms a move: mean {mean(times):.1f}, 99th percentile {slow:.0f}, most {max(times):.0f}")
    few, techniques = cases[:deals_for_gains], method.techniques(variant)
    print(f"| Technique | Wins of {len(few)}, up to here | Moves | That held |")
    for known, (key, *_) in enumerate(techniques, 1):
        won = mean(wins[: len(few)]) if known == len(techniques) else share_won(few, known)
        held = f"{1 - failed[key] / played[key]:.1%}" if played[key] else ""
        print(f"| {key} | {won:.1%} | {played[key]} | {held} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", type=fan.variant_named, default=VARIANTS.values())
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--gains", type=int, default=400, help="how many of them, for the gains")
    parser.add_argument("--last-deal", action="store_true", help="play those, to weigh the draw")
    parser.add_argument("--without", nargs="+", type=Key, default=[], help="techniques to omit")
    arguments = parser.parse_args()
    for omitted in arguments.without:
        del TECHNIQUES[omitted]
    for game in arguments.games:
        dealt = islice(boards(game, arguments.last_deal), arguments.deals)
        report(game, list(dealt), arguments.gains)
