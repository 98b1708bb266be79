"""Makes a game's module in fan/dealing/tables: `python -m web.site.tables GAME`.

It holds the game's win share, first deals and daily boards. Searches are limited by positions and
not by time, so the result is the same on any machine.
"""

import argparse
import hashlib
import textwrap
from collections import Counter
from collections.abc import Callable, Container
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TypeVar

from fan import method
from fan.cli.console import CommandError, progress_bar
from fan.cli.parallel import map_in_order
from fan.cli.searches import finish
from fan.dealing import tables
from fan.dealing.daily import CHOICE_DIGITS, DAYS, FEWEST_OF_A_GRADE, candidate
from fan.dealing.grades import grade_of, has_grade, students
from fan.dealing.shuffles import find_deal, winning_line
from fan.dealing.tables import Tables, tables_of
from fan.engine.deals import GRADES, Grade, deal
from fan.engine.variant import Variant
from fan.games import VARIANTS
from fan.solver import solve

T = TypeVar("T")

FIRST_SURVEYED = 1_000_001
SURVEYED = 10_000
NODES_PER_SURVEYED_DEAL = 50_000
# Few, since the next candidate is as good, and the coach is quick on a board that is soon proved.
NODES_PER_CANDIDATE = 1_500
# Each costs every first visit some bytes, and nearly every first visit opens the first game.
FIRST_DEALS_OF_FIRST_GAME, FIRST_DEALS_OF_OTHERS = 32, 4
EASY_DEALS_PER_FIRST_DEAL = 8
DEALS_IN_THE_DIGEST = 12


def ungraded(variant: Variant, jobs: int | None) -> Tables:
    """What the solver finds."""
    boards = Tables(
        won=0,
        undecided=0,
        surveyed=SURVEYED,
        first_deals=(),
        graded_by="",
        daily_choices="".join(CHOICE_DIGITS[attempt] for attempt in _own_boards(variant, jobs)),
        daily_grades="",
    )
    return surveyed(variant, boards, jobs)


def surveyed(variant: Variant, kept: Tables, jobs: int | None) -> Tables:
    """With the wins counted afresh, and every board as it was."""
    numbers = range(FIRST_SURVEYED, FIRST_SURVEYED + kept.surveyed)
    verdicts = Counter(_each(partial(_verdict, variant), numbers, jobs))
    return kept._replace(won=verdicts["won"], undecided=verdicts["unknown"])


def graded(variant: Variant, kept: Tables, jobs: int | None) -> Tables:
    """With all that depends on the method made afresh."""
    attempts = [CHOICE_DIGITS.index(digit) for digit in kept.daily_choices[:DAYS]]
    numbers = [candidate(variant, index, attempt) for index, attempt in enumerate(attempts)]
    grades = _each(partial(_grade, variant, numbers), range(DAYS), jobs)
    for grade in GRADES:
        while grades.count(grade) < FEWEST_OF_A_GRADE:
            if (index := len(numbers)) > 2 * DAYS:
                raise CommandError(f"too few of this game's deals are {grade}.")
            attempts.append(_first_proved(variant, index, numbers, grade))
            numbers.append(candidate(variant, index, attempts[-1]))
            grades.append(_grade(variant, numbers, index))
    return kept._replace(
        first_deals=gentle_deals(variant),
        graded_by=students_digest(variant),
        daily_choices="".join(CHOICE_DIGITS[attempt] for attempt in attempts),
        daily_grades="".join(grade[0] for grade in grades),
    )


def students_digest(variant: Variant) -> str:
    """Of every move, since a change to the method alters many moves for each grade it alters."""
    games = [
        [str(advice.move) for _, advice in method.play(deal(variant, number), known)]
        for number in range(1, DEALS_IN_THE_DIGEST + 1)
        for known in students(variant)
    ]
    return hashlib.sha256(str(games).encode()).hexdigest()[:16]


def gentle_deals(variant: Variant) -> tuple[int, ...]:
    """The Easy deals that the first student wins soonest, which a newcomer wins most often."""
    is_first = variant == next(iter(VARIANTS.values()))
    count = FIRST_DEALS_OF_FIRST_GAME if is_first else FIRST_DEALS_OF_OTHERS
    seeds = range(count * EASY_DEALS_PER_FIRST_DEAL)
    easy = [finish(find_deal(variant, "easy", seed))[0] for seed in seeds]

    def moves(number: int) -> int:
        return len(list(method.play(deal(variant, number), students(variant)[0])))

    return tuple(sorted(easy, key=moves)[:count])


def _grade(variant: Variant, numbers: list[int], index: int) -> Grade:
    return finish(grade_of(deal(variant, numbers[index])))


def _own_boards(variant: Variant, jobs: int | None) -> list[int]:
    attempts = _each(partial(_first_proved, variant), range(DAYS), jobs)
    # In about one game in thirty, two days would have the same deal.
    taken: set[int] = set()
    for index in range(DAYS):
        if candidate(variant, index, attempts[index]) in taken:
            attempts[index] = _first_proved(variant, index, taken)
        taken.add(candidate(variant, index, attempts[index]))
    return attempts


def _first_proved(
    variant: Variant, index: int, taken: Container[int] = (), grade: Grade | None = None
) -> int:
    """Which of a day's candidates is the first to be proved winnable: of `grade`, if any is."""
    for attempt in range(len(CHOICE_DIGITS)):
        position = deal(variant, number := candidate(variant, index, attempt))
        if number in taken or (grade and not finish(has_grade(position, grade))):
            continue
        if finish(winning_line(position, NODES_PER_CANDIDATE)):
            return attempt
    if grade:
        return _first_proved(variant, index, taken)
    raise CommandError(f"no candidate for day {index} was proved winnable.")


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
        if name.startswith("daily"):
            rows = [f'"{row}"' for row in textwrap.wrap(value, 90)]
        elif isinstance(value, tuple):
            rows = textwrap.wrap(" ".join(f"{number}," for number in value), 90)
        else:
            lines.append(f"    {name}={value!r},".replace("'", '"'))
            continue
        lines += [f"    {name}=(", *(f"        {row}" for row in rows), "    ),"]
    return "\n".join([*lines, ")\n"])


def path_of(variant: Variant) -> Path:
    return Path(tables.__file__).with_name(f"{tables.module_name(variant)}.py")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m web.site.tables", description=__doc__)
    parser.add_argument("game", choices=VARIANTS)
    parser.add_argument("--jobs", type=int, help="processes to use (default: one for each core)")
    again = parser.add_mutually_exclusive_group()
    again.add_argument(
        "--regrade", action="store_true", help="keep each day's own board, and grade it again"
    )
    again.add_argument("--survey", action="store_true", help="only count the wins again")
    arguments = parser.parse_args()
    variant = VARIANTS[arguments.game]
    path, is_kept = path_of(variant), arguments.regrade or arguments.survey
    if path.exists() and not is_kept:
        parser.error(f"{path} exists. If its boards were never released, delete it first")
    if is_kept and not path.exists():
        parser.error(f"there is no {path} to bring up to date")
    try:
        kept = tables_of(variant) if is_kept else ungraded(variant, arguments.jobs)
        made = (surveyed if arguments.survey else graded)(variant, kept, arguments.jobs)
    except CommandError as error:
        parser.exit(error.status, f"{error}\n")
    path.write_text(source_of(variant, made), encoding="utf-8")
    print(f"Wrote {path}: {made.won:,} of {made.surveyed:,} deals won, {made.undecided} undecided.")


if __name__ == "__main__":
    main()
