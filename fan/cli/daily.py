"""`fan daily`."""

import math
from argparse import Namespace
from contextlib import closing
from datetime import date
from functools import partial

from fan.cli.console import BAD_INPUT, FAILED, CommandError, counted, progress_bar
from fan.cli.parallel import map_in_order
from fan.cli.searches import finish
from fan.dealing.daily import daily_deal
from fan.dealing.shuffles import winning_line
from fan.engine import rules
from fan.engine.deals import deal
from fan.engine.rules import RefusedError
from fan.engine.variant import Variant
from fan.formats.house_rules import is_house_game


def run(arguments: Namespace) -> int:
    if is_house_game(arguments.variant):
        raise CommandError("a game with house rules has no daily board.", BAD_INPUT)
    day, grade = arguments.day or date.today(), arguments.grade
    if arguments.prove:
        return _prove(arguments.variant, grade, day, arguments.prove, arguments.jobs)
    print(daily_deal(arguments.variant, day, grade))
    return 0


def _prove(variant: Variant, grade: str | None, first: date, years: int, jobs: int | None) -> int:
    end = min(first.toordinal() + math.ceil(years * 365.25), date.max.toordinal() + 1)
    days = range(first.toordinal(), end)
    proved = 0
    with (
        progress_bar(len(days), "day") as advance,
        closing(map_in_order(partial(_is_proved, variant, grade), days, jobs)) as outcomes,
    ):
        for day, is_proved in zip(map(date.fromordinal, days), outcomes, strict=True):
            if not is_proved:
                print(f"Not proved: {day}, deal {daily_deal(variant, day, grade)}")
            proved += is_proved
            advance()
    print(
        f"{variant.title}, {first} to {date.fromordinal(days[-1])}: {proved:,} of "
        f"{counted(len(days), 'daily board')} won, each win replayed through the rules."
    )
    return 0 if proved == len(days) else FAILED


def _is_proved(variant: Variant, grade: str | None, ordinal: int) -> bool:
    """Takes neither the table's word for it nor the solver's."""
    position = deal(variant, daily_deal(variant, date.fromordinal(ordinal), grade))
    try:
        for move in finish(winning_line(position)):
            position = rules.play(position, move)
    except RefusedError:
        return False
    return rules.is_won(position)
