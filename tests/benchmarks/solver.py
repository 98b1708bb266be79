"""How much the solver decides, and how fast, beside a plain search with no pruning.

`python -m tests.benchmarks.solver` prints the table in docs/solver.md. It also replays each win
through the engine, and stops at any verdict that differs from the reference or the plain search.
"""

import argparse
import math
import statistics
import time
from functools import reduce

import fan.solver
from fan import BOX_FAN, FAN, deal, is_won, play
from fan.solver import solve
from tests.solver.plain import plain_search
from tests.solver.positions import hasty, reference_deals, reference_positions, scattered

PLAIN_NODES = 20_000
PLAIN_SAMPLE = 40
COLUMNS = "Work", "Search", "Limit", "Decided", "Median", "Mean", "99%", "Longest", "Nodes", "Moves"


def workloads(first, scale):
    """Each has a name, a limit in seconds, and positions with their known verdicts."""

    def fresh(make, variant, count):
        return [(make(variant, n), "unknown") for n in range(first, first + count // scale)]

    def any_shape(variant, seed):
        return scattered(variant, seed, 40, 52)

    yield "The Fan, deals", 2, fresh(deal, FAN, 10_000)
    yield "The Fan, reference positions", 2, reference_positions(FAN)[::scale]
    yield "The Fan, hasty play", 2, fresh(hasty, FAN, 2000)
    yield "The Fan, fans of any length", 2, fresh(any_shape, FAN, 2000)
    yield "Box Fan, deals", 2, fresh(deal, BOX_FAN, 1000)
    yield "Box Fan, reference deals", 2, reference_deals(BOX_FAN)[::scale]
    yield "Box Fan, reference positions", 5, reference_positions(BOX_FAN)[::scale]
    yield "Box Fan, hasty play", 5, fresh(hasty, BOX_FAN, 1000)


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
    parser.add_argument("--first", type=int, default=1_000_001, help="first deal number and seed")
    parser.add_argument("--quick", action="store_true", help="a tenth of the work")
    parser.add_argument("--no-plain", action="store_true", help="leave out the plain search")
    parser.add_argument("--processor-time", action="store_true", help="for a busy machine")
    arguments = parser.parse_args()
    if arguments.processor_time:
        # The solver's own clock, so that its limits follow too.
        fan.solver.perf_counter = time.process_time
    scale = 10 if arguments.quick else 1
    show(COLUMNS)
    show(["---"] * len(COLUMNS))
    for name, seconds, cases in workloads(arguments.first, scale):
        runs = list(solver_runs(cases, seconds))
        show(row(name, "solver", f"{seconds} s", runs))
        if name.endswith((", deals", "positions")) and not arguments.no_plain:
            plain = list(plain_runs(cases[: PLAIN_SAMPLE // scale], runs))
            show(row("", "plain", f"{PLAIN_NODES:,} nodes", plain))


if __name__ == "__main__":
    main()
