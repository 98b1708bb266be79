"""The daily boards and their calendar."""

from datetime import UTC, date, datetime

from playwright.sync_api import expect

import fan
from fan import BOX_FAN, FAN
from fan.dealing.daily import daily_deal
from tests.boards import winning_line
from tests.web.test_access import AUDIT
from web.site.project import Project

DEAL = "?game=fan&deal=2"
START = fan.deal(FAN, 2)
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}

# Playwright's own clock would also take over the timers that Python's event loop runs on.
MOVABLE_DATE = """window.Date = class extends Date {
  constructor(...given) { super(...(given.length ? given : [window.today ?? Date.now()])); }
};"""


def set_date(player, moment):
    player.page.evaluate("moment => { window.today = moment; }", moment.timestamp() * 1000)


def press_today(player):
    player.page.locator("#today-button").click()


def test_the_daily_board_across_midnight_with_its_calendar_and_result(visit_alone):
    # In Auckland it is already late on 9 March.
    player = visit_alone(
        DEAL, timezone_id="Pacific/Auckland", locale="en-NZ", before=MOVABLE_DATE, **CLIPBOARD
    )
    page = player.page
    set_date(player, datetime(2027, 3, 9, 10, 58, tzinfo=UTC))
    press_today(player)
    player.sees(START)
    page.keyboard.type("Ada\n")
    expect(player.message).to_contain_text("This is today’s Easy board.")
    number = daily_deal(FAN, date(2027, 3, 9), "easy")
    position = fan.deal(FAN, number)
    player.sees(position)

    set_date(player, datetime(2027, 3, 9, 11, 5, tzinfo=UTC))
    player.finish(position, winning_line(FAN, number))
    expect(player.ending).to_contain_text("Daily streak: 1 day")
    player.press("Share")
    expect(player.message).to_contain_text("Copied")
    result = page.evaluate("navigator.clipboard.readText()")
    assert "9 March 2027" in result
    assert str(number) not in result
    assert "?game=fan&daily=2027-03-09" in result
    player.press("Undo", "Redo")
    expect(player.ending).to_contain_text("Daily streak: 1 day")

    player.press("Today’s board")
    expect(page.locator("#board-label")).to_have_text("Easy daily")
    press_today(player)
    page.get_by_role("button", name="9 March 2027, Won on the day, Easy").click()
    expect(page.locator("#month-progress")).to_have_text("Win 9 more days for bronze.")
    expect(page.locator("#day-boards [data-won]")).to_contain_text("Won in")
    page.evaluate((Project().node_modules / "axe-core" / "axe.min.js").read_text(encoding="utf-8"))
    assert page.evaluate(AUDIT) == []
    page.get_by_role("button", name="Hard Play").click()
    player.sees(fan.deal(FAN, daily_deal(FAN, date(2027, 3, 9), "hard")))


def test_a_link_leads_to_a_daily_board_once_its_day_has_come(visit_alone):
    today = MOVABLE_DATE + "window.today = new Date(2027, 2, 9, 12).getTime();"
    link = "?game=box-fan&daily=2027-03-09"
    player = visit_alone(link, before=today, locale="en-GB", **CLIPBOARD)
    player.page.locator("#name-field").fill("Ada")
    player.press("Play")
    number = daily_deal(BOX_FAN, date(2027, 3, 9))
    position = player.drag_moves(fan.deal(BOX_FAN, number), winning_line(BOX_FAN, number)[:1])
    player.board_menu("this deal")
    expect(player.message).to_contain_text("Copied")
    assert player.page.evaluate("navigator.clipboard.readText()") == player.site_url + link

    for day, reason in [("2027-03-10", "not open yet"), ("2027-02-30", "not a date")]:
        player.visit(f"?game=box-fan&daily={day}")
        expect(player.message).to_contain_text(reason)
        player.sees(position)

    player.open_deal(5)
    press_today(player)
    expect(player.message).to_contain_text("This is today’s")
    player.sees(position)

    set_date(player, datetime(2027, 3, 10, 12).astimezone())
    for event in ("pagehide", "pageshow"):
        player.page.evaluate("name => dispatchEvent(new PageTransitionEvent(name))", event)
    expect(player.page.locator("#offer")).to_contain_text("Today’s Easy board is ready.")
    player.press("Play it")
    player.sees(fan.deal(BOX_FAN, daily_deal(BOX_FAN, date(2027, 3, 10), "easy")))


def test_a_clock_that_is_years_behind_is_refused(visit_alone):
    player = visit_alone(DEAL, before=MOVABLE_DATE, timezone_id="UTC")
    set_date(player, datetime(2020, 5, 4, 12, tzinfo=UTC))
    press_today(player)
    expect(player.message).to_contain_text("The first daily board was on")
    player.sees(START)
