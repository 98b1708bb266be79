import hashlib
import subprocess
import sys
from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path

import pytest

from fan import BOX_FAN, FAN, deal, solve
from fan.coach import daily_table
from fan.coach.daily import CHOICE_DIGITS, DAYS, FIRST_DAY, candidate, daily_deal
from fan.games import VARIANTS
from tests.coach.make_daily_table import first_winnable, table_source

both_games = pytest.mark.parametrize("variant", [FAN, BOX_FAN], ids=str)


def every_deal(variant):
    return [daily_deal(variant, FIRST_DAY + timedelta(days)) for days in range(DAYS)]


# Players have these boards on their calendars. If a pin fails, mend the code and not the pin.
@pytest.mark.parametrize(
    ("day", "of_the_fan", "of_box_fan"),
    [
        ("0001-01-01", 734377738, 730100138),
        ("2026-01-01", 677258772, 341159494),
        ("2026-12-25", 266799828, 325791839),
        ("2027-01-31", 124910074, 449647358),
        ("2028-02-29", 608238300, 351150866),
        ("2036-12-31", 386269160, 199514991),
        ("2045-12-31", 605485403, 394430640),
        ("9999-12-31", 502152058, 641661222),
    ],
)
def test_pinned_days(day, of_the_fan, of_box_fan):
    assert daily_deal(FAN, date.fromisoformat(day)) == of_the_fan
    assert daily_deal(BOX_FAN, date.fromisoformat(day)) == of_box_fan


@pytest.mark.parametrize(
    ("variant", "digest"),
    [(FAN, "6d83ae4409353aa9"), (BOX_FAN, "4faa86591d9c862e")],
    ids=["fan", "box-fan"],
)
def test_every_day_is_pinned_by_a_digest(variant, digest):
    assert hashlib.sha256(str(every_deal(variant)).encode()).hexdigest()[:16] == digest


def test_every_game_has_a_choice_for_every_day():
    lengths = {key: len(digits) for key, digits in daily_table.CHOICES.items()}
    assert lengths == dict.fromkeys(VARIANTS, DAYS)


@both_games
def test_the_twenty_years_repeat(variant):
    assert daily_deal(variant, date(2046, 1, 1)) == daily_deal(variant, date(2026, 1, 1))
    assert daily_deal(variant, date(2025, 12, 31)) == daily_deal(variant, date(2045, 12, 31))


def test_no_deal_comes_twice_and_neighbours_are_unrelated():
    of_the_fan, of_box_fan = every_deal(FAN), every_deal(BOX_FAN)
    assert len({*of_the_fan, *of_box_fan}) == 2 * DAYS
    assert all(len(str(number)) == 9 for number in of_the_fan + of_box_fan)
    year = [deal(FAN, number) for number in of_the_fan[:365]]
    shared = [len(set(today.fans) & set(tomorrow.fans)) for today, tomorrow in pairwise(year)]
    assert max(shared) <= 2


@both_games
def test_a_sample_from_across_the_table_is_winnable(variant):
    for number in every_deal(variant)[::365]:
        assert solve(deal(variant, number)).verdict == "won"


def test_the_maker_takes_the_first_candidate_that_wins():
    for index in range(20):
        attempts = range(CHOICE_DIGITS.index(first_winnable(FAN, index)) + 1)
        verdicts = [solve(deal(FAN, candidate(FAN, index, n))).verdict for n in attempts]
        assert verdicts == ["lost"] * (len(attempts) - 1) + ["won"]
    assert table_source(daily_table.CHOICES) == Path(daily_table.__file__).read_text()


def test_the_page_gets_the_daily_board_without_the_solver():
    code = "import sys, fan.coach.daily; sys.exit('fan.solver' in sys.modules)"
    assert (
        subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2]).returncode == 0
    )
