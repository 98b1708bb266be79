"""Makes a new game's module in fan/dealing/tables: `python -m web.site.tables GAME`.

It holds the game's grade thresholds, win share, first deals and daily boards. Searches are limited
by positions and not by time, so the result is the same on any machine.
"""

import argparse
import textwrap
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TypeVar

from fan.cli.console import CommandError, progress_bar
from fan.cli.parallel import map_in_order
from fan.cli.searches import finish
from fan.dealing import tables
from fan.dealing.daily import CHOICE_DIGITS, DAYS, candidate
from fan.dealing.grades import TRIES, count_wins, grade_of
from fan.dealing.shuffles import find_deal, winning_line
from fan.dealing.tables import Bands, Grade, Tables
from fan.engine.deals import deal
from fan.engine.variant import Variant
from fan.games import VARIANTS
from fan.solver import solve

T = TypeVar("T")

DEALS_FOR_BANDS = 300
MOST_WINS_ASKED_OF_EASY = 24
FIRST_SURVEYED = 1_000_001
SHORT_SURVEY, FULL_SURVEY = 2_000, 10_000
NODES_PER_SURVEYED_DEAL = 50_000
# Few, since the next candidate is as good, and the coach is quick on a board that is soon proved.
NODES_PER_CANDIDATE = 1_500
# Each costs every first visit some bytes, and nearly every first visit opens the first game.
FIRST_DEALS_OF_FIRST_GAME, FIRST_DEALS_OF_OTHERS = 32, 4


def make_tables(variant: Variant, jobs: int | None = None) -> Tables:
    bands = bands_from(_each(partial(_wins, variant), range(DEALS_FOR_BANDS), jobs))
    verdicts = _survey(variant, jobs)
    days = _daily_boards(variant, bands, jobs)
    return Tables(
        bands,
        won=verdicts["won"],
        undecided=verdicts["unknown"],
        surveyed=verdicts.total(),
        first_deals=easy_deals(variant, bands),
        daily_choices="".join(CHOICE_DIGITS[attempt] for attempt, _ in days),
        daily_grades="".join(grade[0] for _, grade in days),
    )


def bands_from(wins: list[int]) -> Bands:
    """Easy and Hard each take at least a tenth of winnable deals, so that they are soon found."""
    ranked, tenth = sorted(wins), len(wins) // 10
    hard = range(ranked[tenth] + 1)
    easy = range(min(ranked[-tenth - 1], MOST_WINS_ASKED_OF_EASY), TRIES + 1)
    # The gaps keep borderline deals out of all three.
    gap = easy.start - hard[-1]
    medium = range(hard[-1] + gap // 3, hard[-1] + gap * 5 // 6)
    if not hard.stop <= medium.start < medium.stop:
        raise CommandError("the simulated player cannot tell this game's deals apart.")
    return {"easy": easy, "medium": medium, "hard": hard}


def easy_deals(variant: Variant, bands: Bands) -> tuple[int, ...]:
    is_first = variant == next(iter(VARIANTS.values()))
    seeds = range(FIRST_DEALS_OF_FIRST_GAME if is_first else FIRST_DEALS_OF_OTHERS)
    return tuple(finish(find_deal(variant, "easy", seed, bands))[0] for seed in seeds)


def _daily_boards(variant: Variant, bands: Bands, jobs: int | None) -> list[tuple[int, Grade]]:
    days = _each(partial(_daily_board, variant, bands), range(DAYS), jobs)
    # In about one game in thirty, two days would have the same deal.
    taken = set()
    for index in range(DAYS):
        while (number := candidate(variant, index, days[index][0])) in taken:
            days[index] = _daily_board(variant, bands, index, days[index][0] + 1)
        taken.add(number)
    return days


def _daily_board(variant: Variant, bands: Bands, index: int, first: int = 0) -> tuple[int, Grade]:
    """Which of a day's candidates is the first to be proved winnable, and its grade."""
    for attempt in range(first, len(CHOICE_DIGITS)):
        position = deal(variant, candidate(variant, index, attempt))
        if finish(winning_line(position, NODES_PER_CANDIDATE)):
            return attempt, finish(grade_of(position, bands))
    raise CommandError(f"no candidate for day {index} was proved winnable.")


def _wins(variant: Variant, seed: int) -> int:
    number, _ = finish(find_deal(variant, "winnable", seed))
    return finish(count_wins(deal(variant, number)))


def _survey(variant: Variant, jobs: int | None) -> Counter[str]:
    """Undecided deals are the slow ones, so a game that has them gets the short survey."""
    numbers = range(FIRST_SURVEYED, FIRST_SURVEYED + FULL_SURVEY)
    work = partial(_verdict, variant)
    verdicts = Counter(_each(work, numbers[:SHORT_SURVEY], jobs))
    if not verdicts["unknown"]:
        verdicts.update(_each(work, numbers[SHORT_SURVEY:], jobs))
    return verdicts


def _verdict(variant: Variant, number: int) -> str:
    return solve(deal(variant, number), nodes=NODES_PER_SURVEYED_DEAL).verdict


def _each(work: Callable[[int], T], numbers: range, jobs: int | None) -> list[T]:
    results = []
    with (
        progress_bar(len(numbers), "deal") as advance,
        closing(map_in_order(work, numbers, jobs)) as found,
    ):
        for result in found:
            results.append(result)
            advance()
    return results


def source_of(variant: Variant, made: Tables) -> str:
    lines = [
        f'"""Made by `python -m web.site.tables {variant.key}`. Frozen once it is released."""\n',
        "from fan.dealing.tables import Tables\n",
        "# fmt: off",
        "TABLES = Tables(",
    ]
    for name, value in made._asdict().items():
        if isinstance(value, str):
            rows = [f'"{row}"' for row in textwrap.wrap(value, 90)]
        elif isinstance(value, tuple):
            rows = textwrap.wrap(" ".join(f"{number}," for number in value), 90)
        else:
            lines.append(f"    {name}={value},".replace("'", '"').replace("range(0, ", "range("))
            continue
        lines += [f"    {name}=(", *(f"        {row}" for row in rows), "    ),"]
    return "\n".join([*lines, ")\n"])


def path_of(variant: Variant) -> Path:
    return Path(tables.__file__).with_name(f"{tables.module_name(variant)}.py")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m web.site.tables", description=__doc__)
    parser.add_argument("game", choices=VARIANTS)
    parser.add_argument("--jobs", type=int, help="processes to use (default: one for each core)")
    arguments = parser.parse_args()
    variant = VARIANTS[arguments.game]
    path = path_of(variant)
    if path.exists():
        parser.error(f"{path} exists. If its boards were never released, delete it first")
    try:
        made = make_tables(variant, arguments.jobs)
    except CommandError as error:
        parser.exit(error.status, f"{error}\n")
    path.write_text(source_of(variant, made), encoding="utf-8")
    print(f"Wrote {path}: {made.won:,} of {made.surveyed:,} deals won, {made.undecided} undecided.")


if __name__ == "__main__":
    main()
