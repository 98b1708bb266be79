from datetime import date, timedelta

import pytest

from fan import FAN
from fan.dealing.daily import daily_grade
from fan.saves.records import Record
from fan.saves.totals import Totals
from fan.session.dailies import Dailies, Trophy, usual_grade
from fan.text.dailies import progress_words, reward_words
from tests.saves.device import advance, win, winnable_deals

MONDAY, SUNDAY = 1, 7


def streak(session):
    return session.summary(FAN).daily_streak


def test_daily_wins_in_a_row_make_a_streak_that_a_late_win_does_not_mend(device, session):
    first, second, missed, last = winnable_deals(4)
    for code in (first, second):
        session.open(FAN, code, "daily", device.today)
        win(session)
        device.today += timedelta(1)
    assert streak(session) == 2
    device.today += timedelta(1)
    assert streak(session) == 0
    for code, day in ((last, device.today), (missed, device.today - timedelta(1))):
        session.open(FAN, code, "daily", day)
        win(session)
        assert session.shelf.record(code).day == day
    assert streak(session) == 1


def test_midnight_in_mid_game_keeps_the_day(device, session):
    day = device.today
    session.open(FAN, "2", "daily", day)
    advance(session, 3)
    device.today += timedelta(1)
    session = device.tab()
    win(session)
    assert (session.shelf.record("2").day, streak(session)) == (day, 1)


def test_a_journey_west_keeps_the_streak(device, session):
    session.open(FAN, "2", "daily", device.today)
    device.today -= timedelta(1)
    win(session)
    assert streak(session) == 1


def test_a_daily_board_finished_days_later_is_late(device, session):
    session.open(FAN, "2", "daily", device.today)
    device.today += timedelta(2)
    win(session)
    assert not session.shelf.record("2").on_time


@pytest.mark.parametrize("as_daily", [False, True])
def test_a_board_opened_on_its_day_and_left_before_a_move_keeps_its_credit(
    device, session, as_daily
):
    day = device.today
    session.open(FAN, "2", "daily", day)
    session.open(FAN, "5")
    device.today += timedelta(1)
    session.open(FAN, "2", day=day if as_daily else None)
    assert session.round.kind == "daily"
    win(session)
    assert (streak(session), session.summary(FAN).today_done) == (1, False)
    assert session.shelf.record("2").grade == daily_grade(FAN, day)


def won_from(first, days):
    dates = (first + timedelta(offset) for offset in range(days))
    return Dailies(Totals().plus((str(day), Record(0, won=True, day=day)) for day in dates))


def test_a_full_week_follows_the_first_weekday():
    monday = date(2026, 12, 7)
    dailies = won_from(monday, 7)
    assert (dailies.full_weeks(MONDAY), dailies.full_weeks(SUNDAY)) == (1, 0)
    assert reward_words(dailies, monday + timedelta(6), MONDAY) == "A full week of daily boards!"
    assert reward_words(dailies, monday, SUNDAY) is None
    assert dailies.streak(monday + timedelta(6)) == 0  # they were won late


@pytest.mark.parametrize(("days", "months"), [(28, 0), (29, 1), (59, 1), (60, 2)])
def test_a_full_month_needs_every_day(days, months):
    dailies = won_from(first := date(2028, 2, 1), days)
    assert [dailies.trophy(date(2028, m, 1)) for m in (2, 3)].count(Trophy.GOLD) == months
    assert ("full month" in (reward_words(dailies, first, MONDAY) or "")) == bool(months)


@pytest.mark.parametrize(
    ("days", "trophy", "is_new", "progress"),
    [
        (9, Trophy.NONE, False, "Win 1 more day for bronze."),
        (10, Trophy.BRONZE, True, "Win 10 more days for silver."),
        (20, Trophy.SILVER, True, "Win 11 more days for gold."),
        (30, Trophy.SILVER, False, "Win 1 more day for gold."),
        (31, Trophy.GOLD, True, "Every day won!"),
    ],
)
def test_a_month_earns_bronze_then_silver_then_gold(days, trophy, is_new, progress):
    dailies = won_from(first := date(2026, 12, 1), days)
    assert (dailies.trophy(first), progress_words(dailies, first)) == (trophy, progress)
    assert ("trophy" in (reward_words(dailies, first, MONDAY) or "")) == is_new


def test_the_best_streak_is_the_longest_run_won_on_time():
    totals = Totals()
    totals.days_on_time, totals.days_late = [9, 1, 2, 4, 5, 5, 6], [3]
    assert (Dailies(totals).best_streak(), Dailies(Totals()).best_streak()) == (3, 0)


@pytest.mark.parametrize(
    ("chosen", "beaten", "tried", "expected"),
    [
        ("winnable", {}, {}, "easy"),
        ("hard", {}, {}, "hard"),
        ("easy", {"hard": 9}, {"hard": 9}, "easy"),
        ("any", {"medium": 3, "hard": 2}, {"medium": 6, "hard": 2}, "medium"),
        ("winnable", {"medium": 3}, {"medium": 7}, "easy"),
        ("winnable", {"medium": 3, "hard": 3}, {"medium": 3, "hard": 4}, "hard"),
    ],
)
def test_the_level_is_the_grade_chosen_or_the_hardest_mostly_won(chosen, beaten, tried, expected):
    assert usual_grade(chosen, tried, beaten) == expected
