import hashlib
import subprocess
import sys
from datetime import date, timedelta
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest

from fan import BOX_FAN, FAN, deal
from fan.dealing.daily import DAYS, FIRST_DAY, daily_deal, daily_grade
from fan.dealing.grades import grade_of
from fan.dealing.shuffles import winning_line
from fan.dealing.tables import tables_of
from fan.engine.deals import GRADES
from fan.games import VARIANTS
from tests.coach.tasks import finish

every_game = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
TWO_YEARS = 731


@cache
def every_deal(variant, grade=None):
    return [daily_deal(variant, FIRST_DAY + timedelta(days), grade) for days in range(DAYS)]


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


DIGESTS = {
    "fan": "6d83ae4409353aa9",
    "box-fan": "4faa86591d9c862e",
    "la-belle-lucie": "815f7b64809e346e",
    "trefoil": "c1bedf96e1b6eb7e",
    "three-shuffles": "b9b41d64c158cb28",
    "free-fan": "a705ee5b7f763175",
    "ceiling-fan": "f6637055636d0b9a",
    "shamrocks": "3e0a5bdee4f2790e",
}


@pytest.mark.parametrize("key", DIGESTS)
def test_every_day_is_pinned_by_a_digest(key):
    assert hashlib.sha256(str(every_deal(VARIANTS[key])).encode()).hexdigest()[:16] == DIGESTS[key]


GRADED_DIGESTS = {
    "fan": "7c7becd7cd612e03",
    "box-fan": "511c9953e8aa7b06",
    "la-belle-lucie": "2348552643551dc0",
    "trefoil": "582098e8007b62c4",
    "three-shuffles": "d054a0e2b5debb61",
    "free-fan": "ac74e86a2fac60bf",
    "ceiling-fan": "a719921b39c8a212",
    "shamrocks": "9560b1e290b61c8e",
}


@pytest.mark.parametrize("key", GRADED_DIGESTS)
def test_so_is_the_board_of_every_grade(key):
    numbers = [number for grade in GRADES for number in every_deal(VARIANTS[key], grade)]
    assert hashlib.sha256(str(numbers).encode()).hexdigest()[:16] == GRADED_DIGESTS[key]


@every_game
def test_every_day_has_a_board_and_a_grade(variant):
    tables = tables_of(variant)
    assert len(tables.daily_choices) == len(tables.daily_grades) >= DAYS
    assert {daily_grade(variant, FIRST_DAY + timedelta(days)) for days in range(DAYS)} == {*GRADES}


@every_game
def test_each_day_has_three_boards_and_none_comes_again_within_two_years(variant):
    last_seen = {}
    for index in range(DAYS + TWO_YEARS):  # past the end, where the cycle starts again
        boards = {grade: every_deal(variant, grade)[index % DAYS] for grade in GRADES}
        own_grade = daily_grade(variant, FIRST_DAY + timedelta(index))
        assert boards[own_grade] == every_deal(variant)[index % DAYS]
        for number in boards.values():
            assert index - last_seen.get(number, -DAYS) > TWO_YEARS
            last_seen[number] = index


@every_game
def test_the_twenty_years_repeat(variant):
    for look_up in daily_deal, daily_grade:
        assert look_up(variant, date(2046, 1, 1)) == look_up(variant, date(2026, 1, 1))
        assert look_up(variant, date(2025, 12, 31)) == look_up(variant, date(2045, 12, 31))


@every_game
def test_no_deal_comes_twice_and_neighbours_are_unrelated(variant):
    numbers = every_deal(variant)
    assert len(set(numbers)) == DAYS
    assert all(len(str(number)) == 9 for number in numbers)
    year = [deal(variant, number) for number in numbers[:365]]
    shared = [len(set(today.fans) & set(tomorrow.fans)) for today, tomorrow in pairwise(year)]
    assert max(shared) <= 2


@every_game
def test_a_sample_from_across_the_table_is_winnable_and_has_its_grade(variant):
    for day in (FIRST_DAY + timedelta(days) for days in range(0, DAYS, 1811)):
        for grade in GRADES:
            position = deal(variant, number := daily_deal(variant, day, grade))
            assert finish(winning_line(position))
            assert daily_grade(variant, day, str(number)) == finish(grade_of(position)) == grade


def test_the_page_looks_up_a_day_without_the_solver_the_grader_or_other_games():
    code = (
        "import sys, fan.games, fan.dealing.daily as daily;"
        "daily.daily_grade(fan.games.BOX_FAN, daily.FIRST_DAY);"
        "print(*sys.modules)"
    )
    root = Path(__file__).parents[2]
    modules = subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True).split()
    assert not {"fan.solver", "fan.method"} & set(modules)
    assert [name for name in modules if ".tables." in name] == ["fan.dealing.tables.box_fan"]
