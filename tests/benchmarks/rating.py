"""Whether the rating is true: simulated students each solve a run of rated puzzles.

A student who knows some chapters plays the method up to there. Two more know nothing: one plays at
random, and one sends a card home whenever it fits. With `--slips`, that share of each student's
moves that take thought is made at random. The solver judges them as it judges a player.
"""

import argparse
from functools import cache
from itertools import islice, pairwise
from random import Random
from statistics import mean
from time import process_time

import fan
from fan import method
from fan.course import rating
from fan.course.chapters import level_of, taught_in
from fan.course.finding import find_puzzle
from fan.course.students import careless_moves
from fan.course.trials import meets, reach
from fan.engine import rules
from fan.formats.codec import start_of
from fan.saves.progress import Try
from fan.text.course import level_name
from tests.coach.tasks import finish

FIRST_SEED = 7_000_000
MOST_MOVES = 150


def random_moves(position, random):
    while moves := rules.legal_moves(position):
        yield (move := random.choice(moves))
        position = rules.play(position, move)


def student(key, slips):
    def moves(position, random):
        while advice := method.advise(position, level_of(position.variant, key)):
            slipped = not advice.is_sure and random.random() < slips
            yield (move := next(random_moves(position, random)) if slipped else advice.move)
            position = rules.play(position, move)

    return moves


@cache
def puzzle(variant, key, index):
    task = finish(find_puzzle(variant, key, FIRST_SEED + index))
    start = start_of(variant, task.code)
    return task, start, finish(reach(start))


@cache
def solves(variant, key, index, moves):
    task, start, most = puzzle(variant, key, index)
    return finish(meets(start, moves, task.aim, most)) is not False


def rating_after(variant, player, puzzles, pool, random):
    """Puzzles take long to make, so all runs draw on one pool for each technique."""
    tries, piles = [], {}
    for turn in range(puzzles):
        key = rating.next_technique(variant, tries)
        piles[key] = piles.get(key) or random.sample(range(pool), pool)
        task, start, _most = puzzle(variant, key, index := piles[key].pop())
        moves = []
        for move in islice(player(position := start, random), MOST_MOVES):
            moves.append(move)
            if (position := rules.play(position, move)).is_home(task.aim):
                break
        tries.append(Try(task.code, task.aim, key, turn, solves(variant, key, index, tuple(moves))))
    return rating.ratings(variant, tries)[-1]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["fan", "box-fan"])
    parser.add_argument("--puzzles", type=int, default=30)
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--pool", type=int, default=12)
    parser.add_argument("--slips", type=float, nargs="*", default=[0, 0.05])
    arguments = parser.parse_args()
    for variant in map(fan.variant_named, arguments.games):
        for slips in arguments.slips:
            players = {"random": random_moves, "home if it fits": careless_moves}
            players |= {f"up to {key}": student(key, slips) for key in taught_in(variant)}
            print(f"\n{variant.title}, {arguments.puzzles} puzzles, slips {slips:.0%}")
            results = {}
            for name, player in players.items():
                runs = results[name] = [
                    rating_after(variant, player, arguments.puzzles, arguments.pool, Random(run))
                    for run in range(arguments.runs)
                ]
                middle = round(mean(runs))
                print(f"  {name:20}{middle:5} ({min(runs)} to {max(runs)}) {level_name(middle)}")
            del results["home if it fits"]
            pairs = [
                low < high
                for lower, higher in pairwise(results.values())
                for low in lower
                for high in higher
            ]
            print(f"  neighbours in order: {mean(pairs):.0%}; CPU so far: {process_time():.0f} s")


if __name__ == "__main__":
    main()
