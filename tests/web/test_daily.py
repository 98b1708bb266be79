"""The daily boards and their calendar."""

from datetime import UTC, date, datetime

from playwright.sync_api import expect

import fan
from fan import BOX_FAN, FAN
from fan.dealing.daily import daily_deal
from tests.boards import winning_line

DEAL = "?game=fan&deal=2"
START = fan.deal(FAN, 2)
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


MOVABLE_DATE = """window.Date = class extends Date {
  constructor(...given) { super(...(given.length ? given : [window.today ?? Date.now()])); }
};"""


def set_date(player, moment):
    player.page.evaluate("moment => { window.today = moment; }", moment.timestamp() * 1000)


def test_the_daily_board_across_midnight_with_its_calendar_and_result(visit):
    # In Auckland it is already late on 9 March.
    player = visit(
        DEAL, timezone_id="Pacific/Auckland", locale="en-NZ", before=MOVABLE_DATE, **CLIPBOARD
    )
    page = player.page
    set_date(player, datetime(2027, 3, 9, 10, 58, tzinfo=UTC))
    player.choose("Deals", "Daily board")
    expect(page.locator("#players")).to_contain_text("no password")
    player.sees(START)
    page.locator("#player-name").fill("Ada")
    page.keyboard.press("Enter")
    number = daily_deal(FAN, date(2027, 3, 9))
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
    assert result.endswith("?game=fan&daily=2027-03-09")
    player.press("Undo", "Redo")
    expect(player.ending).to_contain_text("Daily streak: 1 day")


def test_a_link_leads_to_a_daily_board_once_its_day_has_come(visit):
    today = MOVABLE_DATE + "window.today = new Date(2027, 2, 9, 12).getTime();"
    link = "?game=box-fan&daily=2027-03-09"
    player = visit(link, before=today, locale="en-GB", **CLIPBOARD)
    player.page.locator("#player-name").fill("Ada")
    player.press("Sign in")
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
    player.choose("Menu", "Statistics")
    expect(player.page.locator("#unfinished")).to_contain_text("Daily, 9 Mar")
    player.press("Resume Daily, 9 Mar")
    player.sees(position)


def test_there_is_a_daily_board_when_the_clock_is_years_behind(visit):
    player = visit(DEAL, before=MOVABLE_DATE, timezone_id="UTC")
    set_date(player, datetime(2020, 5, 4, 12, tzinfo=UTC))
    player.sign_in("Ada")
    player.choose("Deals", "Daily board")
    player.sees(fan.deal(FAN, daily_deal(FAN, date(2020, 5, 4))))
