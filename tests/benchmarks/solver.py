"""How much the solver decides, and how fast, beside an earlier solver or a plain search.

`python -m tests.benchmarks.solver` prints the table. It also replays each win through the engine,
and stops at any verdict that differs from the reference or from the other search.
"""

import argparse
import importlib
import math
import statistics
import subprocess
import sys
import tempfile
import time
from functools import reduce
from pathlib import Path

import fan.solver
from fan import deal, is_won, play
from fan.games import VARIANTS
from tests.solver.plain import plain_search
from tests.solver.positions import GAMES, has_reference, hasty, reference_deals, reference_positions
from tests.solver.test_redeals import HOUSE_GAMES

SECONDS = 1
PLAIN_NODES = 20_000
PLAIN_SAMPLE = 40
COLUMNS = "Work", "Search", "Limit", "Decided", "Median", "Mean", "99%", "Longest", "Nodes", "Moves"


def workloads(variant, first, deals):
    """The positions of each kind of work, with their known verdicts."""
    numbers = range(first, first + deals)
    works = {
        "deals": ((deal(variant, number), "unknown") for number in numbers),
        "hasty": ((hasty(variant, number), "unknown") for number in numbers),
    }
    if has_reference(variant):
        works["reference"] = reference_deals(variant)[:deals] + reference_positions(variant)[:deals]
    return works


def solver_of(commit):
    """That commit's solver, on today's engine."""

    def git(*arguments):
        return subprocess.check_output(["git", *arguments], text=True)

    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "earlier").mkdir()
        for name in git("ls-tree", "--name-only", f"{commit}:fan/solver").split():
            source = git("show", f"{commit}:fan/solver/{name}").replace("fan.solver", "earlier")
            Path(folder, "earlier", name).write_text(source)
        sys.path.append(folder)
        return importlib.import_module("earlier")


def check(position, *verdicts):
    if {"won", "lost"} <= set(verdicts):
        raise SystemExit(f"The verdicts differ on:\n{position}")


def timed(solver, position, known):
    started = solver.perf_counter()
    result = solver.solve(position, seconds=SECONDS)
    spent = solver.perf_counter() - started
    check(position, result.verdict, known)
    if result.verdict == "won" and not is_won(reduce(play, result.moves, position)):
        raise SystemExit(f"The line does not win:\n{position}")
    return result.verdict, spent, result.nodes, len(result.moves)


def solver_runs(solvers, cases):
    """The solvers take turns, so that a change in the machine's speed falls on all alike."""
    runs = [[timed(solver, *case) for solver in solvers] for case in cases]
    for (position, _), each in zip(cases, runs, strict=True):
        check(position, *(verdict for verdict, *_ in each))
    return zip(*runs, strict=True)


def show_house_rules(first, deals):
    """All the sets of rules together, and the one with the highest mean."""
    runs = {
        game: [timed(fan.solver, deal(game, first + n), "unknown") for n in range(deals)]
        for game in HOUSE_GAMES
    }
    slowest = max(runs, key=lambda game: sum(run[1] for run in runs[game]))
    every = [run for some in runs.values() for run in some]
    show(row(f"All {len(runs)} sets of house rules", "solver", f"{SECONDS} s", every))
    show(row(slowest.key, "solver", f"{SECONDS} s", runs[slowest]))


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
    works = ["deals", "hasty", "reference"]
    parser.add_argument("--work", nargs="+", choices=works, default=works)
    parser.add_argument("--beside", metavar="COMMIT", help="add the solver of that commit")
    parser.add_argument("--plain", action="store_true", help="add the plain search")
    parser.add_argument("--house-rules", action="store_true", help="time those instead")
    parser.add_argument("--processor-time", action="store_true", help="for a busy machine")
    arguments = parser.parse_args()
    solvers = {"solver": fan.solver}
    if arguments.beside:
        solvers[arguments.beside] = solver_of(arguments.beside)
    for solver in solvers.values() if arguments.processor_time else ():
        solver.perf_counter = time.process_time  # its own clock, so that its limits follow too
    show(COLUMNS)
    show(["---"] * len(COLUMNS))
    if arguments.house_rules:
        show_house_rules(arguments.first, arguments.deals)
        return
    for variant in [VARIANTS[key] for key in arguments.games] or GAMES:
        works = workloads(variant, arguments.first, arguments.deals)
        for work in filter(works.__contains__, arguments.work):
            cases = list(works[work])
            runs = dict(zip(solvers, solver_runs(solvers.values(), cases), strict=True))
            for name, found in runs.items():
                show(row(f"{variant.title}, {work}", name, f"{SECONDS} s", found))
            if arguments.plain:
                plain = list(plain_runs(cases[:PLAIN_SAMPLE], runs["solver"]))
                show(row("", "plain", f"{PLAIN_NODES:,} nodes", plain))


if __name__ == "__main__":
    main()
