"""How much the solver decides, and how fast, beside a plain search with no pruning.

`python -m tests.benchmarks.solver` prints the table. It also replays each win
through the engine, and stops at any verdict that differs from the reference or the plain search.
"""

import argparse
import math
import statistics
import time
from functools import reduce

import fan.solver
from fan import deal, is_won, play
from fan.games import VARIANTS
from fan.solver import solve
from tests.solver.plain import plain_search
from tests.solver.positions import GAMES, has_reference, hasty, reference_deals, reference_positions

SECONDS = 2
PLAIN_NODES = 20_000
PLAIN_SAMPLE = 40
COLUMNS = "Work", "Search", "Limit", "Decided", "Median", "Mean", "99%", "Longest", "Nodes", "Moves"


def workloads(variant, first, deals):
    """Each has a name, and positions with their known verdicts."""
    numbers = range(first, first + deals)
    yield "deals", [(deal(variant, number), "unknown") for number in numbers]
    yield "hasty play", [(hasty(variant, number), "unknown") for number in numbers]
    if has_reference(variant):
        yield (
            "reference cases",
            reference_deals(variant)[:deals] + reference_positions(variant)[:deals],
        )


def check(position, *verdicts):
    if {"won", "lost"} <= set(verdicts):
        raise SystemExit(f"The verdicts differ on:\n{position}")


def solver_runs(cases, seconds):
    for position, known in cases:
        started = fan.solver.perf_counter()
        result = solve(position, seconds=seconds)
        spent = fan.solver.perf_counter() - started
        check(position, result.verdict, known)
        if result.verdict == "won" and not is_won(reduce(play, result.moves, position)):
            raise SystemExit(f"The line does not win:\n{position}")
        yield result.verdict, spent, result.nodes, len(result.moves)


def plain_runs(cases, solved):
    for (position, _), (known, *_) in zip(cases, solved, strict=False):
        started = fan.solver.perf_counter()
        verdict, seen = plain_search(position, PLAIN_NODES)
        check(position, verdict, known)
        yield verdict, fan.solver.perf_counter() - started, len(seen), 0


def duration(seconds):
    return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.{int(seconds < 0.01)}f} ms"


def row(name, search, limit, runs):
    verdicts, times, nodes, lengths = zip(*runs, strict=True)
    times, lengths = sorted(times), [length for length in lengths if length]
    slow = times[math.ceil(0.99 * len(times)) - 1]
    return (
        name,
        search,
        limit,
        f"{len(runs) - verdicts.count('unknown'):,} of {len(runs):,}",
        *map(duration, (statistics.median(times), statistics.mean(times), slow, times[-1])),
        f"{statistics.median(nodes):,.0f}",
        f"{statistics.median(lengths):.0f}" if lengths else "",
    )


def show(cells):
    print("|", " | ".join(cells), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help="keys; all the games without redeals by default")
    parser.add_argument("--first", type=int, default=1_000_001, help="first deal number and seed")
    parser.add_argument("--deals", type=int, default=1000, help="how many of each kind of work")
    parser.add_argument("--plain", action="store_true", help="add the plain search")
    parser.add_argument("--processor-time", action="store_true", help="for a busy machine")
    arguments = parser.parse_args()
    if arguments.processor_time:
        # The solver's own clock, so that its limits follow too.
        fan.solver.perf_counter = time.process_time
    show(COLUMNS)
    show(["---"] * len(COLUMNS))
    for variant in [VARIANTS[key] for key in arguments.games] or GAMES:
        for work, cases in workloads(variant, arguments.first, arguments.deals):
            runs = list(solver_runs(cases, SECONDS))
            show(row(f"{variant.title}, {work}", "solver", f"{SECONDS} s", runs))
            if arguments.plain:
                plain = list(plain_runs(cases[:PLAIN_SAMPLE], runs))
                show(row("", "plain", f"{PLAIN_NODES:,} nodes", plain))


if __name__ == "__main__":
    main()
