"""`fan survey`."""

import csv
import math
import signal
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from fan.cli.console import BAD_INPUT, INTERRUPTED, CommandError, counted, progress_bar
from fan.cli.parallel import map_in_order
from fan.engine.deals import deal
from fan.engine.errors import printable
from fan.engine.variant import Variant
from fan.solver import solve

_Z_95 = 1.959964


class Row(NamedTuple):
    deal: int
    verdict: str
    moves: int
    nodes: int
    seconds: float


def run(arguments: Namespace) -> int:
    variant, first, last = arguments.variant, arguments.first, arguments.last
    if first > last:
        raise CommandError(f"FIRST ({first}) must not be above LAST ({last}).", BAD_INPUT)
    total = last - first + 1
    work = partial(_solve_deal, variant, arguments.seconds)
    verdicts: Counter[str] = Counter()
    started = time.perf_counter()
    with _csv_writer(arguments.csv) as write_row:
        try:
            with (
                progress_bar(total, "deal") as advance,
                closing(map_in_order(work, range(first, last + 1), arguments.jobs)) as rows,
            ):
                for row in rows:
                    with _uninterrupted():
                        write_row(row)
                        verdicts[row.verdict] += 1
                    advance()
        except KeyboardInterrupt:
            return INTERRUPTED
        finally:
            # However the survey ends, hours of work may have gone into it.
            if verdicts.total() < total:
                print(f"Stopped after {verdicts.total():,} of {counted(total, 'deal')}.")
            if verdicts:
                print(*_report(variant, first, verdicts, time.perf_counter() - started), sep="\n")
    return 0


def _solve_deal(variant: Variant, seconds: float, number: int) -> Row:
    result = solve(deal(variant, number), seconds=seconds)
    moves = len(result.moves) if result.verdict == "won" else 0
    return Row(number, result.verdict, moves, result.nodes, round(result.seconds, 6))


@contextmanager
def _csv_writer(name: str | None) -> Iterator[Callable[[Row], object]]:
    if name is None:
        yield lambda row: None
        return
    try:
        # Line by line, so that even a survey that is killed leaves whole rows.
        file = Path(name).open("w", buffering=1, encoding="utf-8", newline="")  # noqa: SIM115
    except OSError as error:
        raise CommandError(
            f"cannot write {printable(name)}: {error.strerror}.", BAD_INPUT
        ) from None
    with file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(Row._fields)
        yield writer.writerow


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Holds Ctrl-C back for a moment, so that the file and the report count the same deals."""
    held = []
    handler = signal.signal(signal.SIGINT, lambda number, frame: held.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
    if held:
        signal.raise_signal(signal.SIGINT)


def _report(variant: Variant, first: int, verdicts: Counter[str], seconds: float) -> Iterator[str]:
    count, won, undecided = verdicts.total(), verdicts["won"], verdicts["unknown"]
    deals = counted(count, "deal")
    yield f"{variant.title}, deals {first} to {first + count - 1} ({deals} in {seconds:.1f} s)"
    width = len(f"{count:,}")
    failed = ("Short", verdicts["short"]) if variant.redeals else ("Lost", verdicts["lost"])
    for label, number in (("Won", won), failed, ("Undecided", undecided)):
        yield f"{label:10} {number:{width},}"
    yield f"Share won{' by best play' if variant.redeals else ''}: {_share(won, count)}"
    if undecided:
        yield f"If every undecided deal can be won: {_share(won + undecided, count)}"
    if verdicts["short"]:
        yield "Where best play falls short, other play may still meet a luckier redeal."


def _share(wins: int, count: int) -> str:
    low, high = wilson_interval(wins, count)
    return f"{wins / count:.2%} (95% interval {low:.2%} to {high:.2%})"


def wilson_interval(wins: int, count: int) -> tuple[float, float]:
    """The 95% interval of a share. Wilson's, since the usual one fails near 100%."""
    middle = wins + _Z_95**2 / 2
    spread = _Z_95 * math.sqrt(wins * (count - wins) / count + _Z_95**2 / 4)
    scale = count + _Z_95**2
    return max(0.0, (middle - spread) / scale), min(1.0, (middle + spread) / scale)
