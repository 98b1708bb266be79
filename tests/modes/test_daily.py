"""The daily boards: Today, links, the name, and the morning's invitation."""

from datetime import date, timedelta

import pytest

from fan import BOX_FAN, FAN, LA_BELLE_LUCIE, NotationError, deal
from fan.dealing.daily import daily_deal, daily_grade
from fan.engine.deals import GRADES
from fan.modes import commands
from fan.modes.sharing import share_game
from fan.session.dailies import days_of_month
from tests.boards import winning_line
from tests.modes.table import Table
from tests.modes.test_play import finish
from tests.saves.device import Device, sign_in

TODAY = date(2026, 12, 25)
DAY = timedelta(1)
DECEMBER = days_of_month(TODAY)


@pytest.fixture
def table(visit):
    table = visit()
    sign_in(table.session, "Ada")
    table.modes.offers.close()
    return table


def board(day, grade=None, variant=FAN):
    return deal(variant, daily_deal(variant, day, grade))


def line_of(table):
    return winning_line(table.session.variant, int(table.session.round.code))


def open_daily(table, day, grade=None):
    table.modes.daily.open(FAN, day, grade)
    table.host.finish()
    return table


def win(table, day, grade=None):
    return finish(open_daily(table, day, grade), line_of(table))


def today(table):
    return table.do(lambda modes: modes.daily.open_today())


def test_a_daily_link_waits_for_a_name_even_over_a_reload(visit):
    link = "?game=box-fan&daily=2026-12-24&grade=easy"
    table = visit(link).reload()
    assert (table.scene.dialog, table.address) == ("name", link)
    with pytest.raises(NotationError):
        table.modes.daily.give_name(" ")
    table.modes.daily.give_name("Ada")
    assert (table.scene.dialog, table.scene.label) == ("", "Easy, 2026-12-24")
    assert table.position == board(TODAY - DAY, "easy", BOX_FAN)


def test_a_newcomer_is_asked_a_name_and_then_told_that_the_board_is_easy(visit):
    table = visit()
    table.device.today = day = next(day for day in DECEMBER if daily_grade(FAN, day) == "hard")
    today(table)
    assert table.scene.dialog == "name"
    table.modes.daily.give_name("Ada")
    assert (table.position, table.scene.label) == (board(day, "easy"), "Easy daily")
    assert "today’s Easy board" in table.words
    assert table.press("Other grades").scene.dialog == "calendar"


def test_a_known_name_gets_its_own_level_in_the_game_that_was_asked_for(table):
    table.session.change_settings(shuffle="hard")
    table.session.change_stored(table.session.players.sign_out)
    table.modes.dealer.switch_game(LA_BELLE_LUCIE)
    today(table).modes.daily.give_name("ada")
    assert table.position == board(TODAY, "hard", LA_BELLE_LUCIE)


def test_today_goes_back_to_a_board_under_way_and_then_to_the_calendar(table):
    position = open_daily(table, TODAY, "hard").play(line_of(table)[0]).position
    table.modes.dealer.open(FAN, "2")
    assert (today(table).position, table.scene.dialog) == (position, "")
    assert today(table).scene.dialog == "calendar"


def test_a_link_with_no_grade_is_the_days_own_board_whatever_is_on_the_table(table, visit):
    open_daily(table, TODAY, next(grade for grade in GRADES if grade != daily_grade(FAN, TODAY)))
    assert visit(f"?game=fan&daily={TODAY}").position == deal(FAN, 266799828) != table.position


@pytest.mark.parametrize("grade", GRADES)
def test_any_grade_keeps_the_streak_and_its_links_lead_back_to_it(table, grade):
    table.device.today -= DAY
    win(table, TODAY - DAY, "medium")
    table.device.today += DAY
    assert "Daily streak: 2 days" in win(table, TODAY, grade).words
    assert table.session.shelf.record(table.session.round.code).grade == grade
    assert ("grade=" in table.address) == (grade != daily_grade(FAN, TODAY))
    assert table.reload().session.round.code == str(daily_deal(FAN, TODAY, grade))

    share_game(table.modes, table.session.round)
    title, *_, link = table.host.shared[0]
    assert grade.title() in title
    friend = Table(Device(), link).press("Play this deal")
    friend.modes.daily.give_name("Bo")
    assert friend.position == board(TODAY, grade) and friend.session.round.rival
    assert table.do(commands.review).reload().scene.mode == "review"


def test_a_second_board_of_the_day_adds_no_day(table):
    for days in range(9, -1, -1):
        win(table, TODAY - days * DAY, "easy")
    assert "bronze trophy" in table.words and table.modes.daily.next_grade(TODAY) == "medium"
    assert "trophy" not in win(table, TODAY, "medium").words
    assert "Daily streak: 1 day" in table.words
    assert table.modes.daily.grades_won(TODAY) == ["easy", "medium"]
    assert table.press("Calendar").scene.dialog == "calendar"


@pytest.mark.parametrize("is_left_open", [False, True])
def test_the_next_morning_invites_in_place_of_yesterdays_win(table, is_left_open):
    assert "You won!" in win(table, TODAY, "easy").reload().words
    table.device.today += DAY
    if is_left_open:
        table.modes.daily.greet()
    else:
        table = table.reload()
    assert table.words == "Today’s Easy board is ready. Daily streak: 1 day."
    assert not table.scene.celebrates
    assert table.press("Play it").position == board(TODAY + DAY, "easy")


def test_a_game_under_way_stays_and_the_invitation_waits_beside_it(table):
    win(table, TODAY, "easy").modes.dealer.open(FAN, "2")
    assert not table.reload().scene.offer
    table.device.today += DAY
    table = table.reload()
    assert table.position == deal(FAN, 2) and "is ready" in table.scene.offer.text
    table.device.today += 2 * DAY
    assert not table.reload().scene.offer  # the streak is over


def test_a_win_just_after_midnight_is_celebrated_and_leads_to_the_new_day(table):
    open_daily(table, TODAY, "easy").device.today += DAY
    finish(table, line_of(table)).modes.daily.greet()
    assert table.scene.celebrates and "Daily streak: 1 day" in table.words
    assert table.press("Today’s board").session.round.day == TODAY + DAY


def test_a_clock_that_is_years_behind_has_no_board(table):
    table.device.today = date(2020, 5, 4)
    assert "first daily board was on 2026-01-01" in today(table).words


@pytest.mark.parametrize(
    ("day", "words"),
    [("1999-01-01", "first daily board was on 2026-01-01"), ("2026-12-26", "not open yet")],
)
@pytest.mark.parametrize("more", ["", "&moves=R"])
def test_a_day_with_no_board_is_refused(visit, day, words, more):
    table = visit(f"?game=la-belle-lucie&daily={day}{more}")
    assert words in table.words
    assert (table.scene.mode, table.scene.dialog, table.session.round.day) == ("play", "", None)


@pytest.mark.parametrize(("day", "has_streak"), [(25, True), (20, False)])
def test_only_a_daily_board_of_the_streak_tells_of_it(visit, day, has_streak):
    table = visit()
    sign_in(table.session, "Ada")
    table.modes.daily.open(FAN, date(2026, 12, day))
    finish(table, winning_line(FAN, int(table.session.round.code)))
    share_game(table.modes, table.session.round)
    for text in (table.words, " ".join(table.host.shared[0])):
        assert ("Daily streak" in text) == has_streak
    assert f"daily=2026-12-{day}" in table.host.shared[0][-1]


def test_a_change_of_player_closes_a_lesson_and_offers_the_next_player_nothing(table):
    table.modes.daily.open(FAN, TODAY)
    table.do(commands.explain)
    sign_in(table.session, "Bo")
    assert table.scene.mode == "play" and "practice" not in table.session.settings.offered
