"""The kinds of deal, links, the daily board and players."""

import re
from datetime import UTC, date, datetime

from playwright.sync_api import expect

import fan
from fan import BOX_FAN, FAN
from fan.dealing.daily import daily_deal
from tests.boards import winning_line

DEAL = "?game=fan&deal=2"
START = fan.deal(FAN, 2)
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def test_each_kind_of_deal_and_new_deal_repeats_it(visit):
    player = visit()
    label, seen = player.page.locator("#board-label"), []

    def is_dealt(variant, words):
        expect(label).to_have_text(re.compile(words))
        for _ in range(1000):  # the worker may still be shuffling
            if (number := player.deal_number()) not in seen:
                break
        assert number not in seen
        seen.append(number)
        player.sees(board := fan.deal(variant, number))
        return board

    is_dealt(FAN, "Easy")
    for kind in ("Medium", "Hard", "Winnable"):
        words = "Easy|Medium|Hard" if kind == "Winnable" else kind
        player.choose("Deals", kind)
        is_dealt(FAN, words)
        player.press("New deal")
        assert fan.solve(is_dealt(FAN, words)).verdict == "won"
    player.choose_game(BOX_FAN)
    player.choose("Deals", "Any shuffle")
    is_dealt(BOX_FAN, "Any shuffle")


def test_a_deal_by_number_and_a_pasted_board(visit):
    player = visit(DEAL)
    page = player.page
    player.open_deal("<i>12</i>")
    expect(page.locator("#number-error")).to_contain_text('"<i>12</i>" is not a deal number')
    player.press("Close")
    player.open_deal("#11,982")
    player.sees(fan.deal(FAN, 11982))
    assert "deal=2" not in page.url

    typed = str(fan.deal(FAN, 617)).lower().replace("ts", "10♠").replace(":", "")
    player.board_menu("Paste a board")
    page.locator("#board").fill(typed.replace("qc", "7d"))
    player.press("Play this board")
    expect(page.locator("#paste-error")).to_contain_text("7D")
    page.locator("#board").fill(typed)
    player.press("Play this board")
    player.sees(fan.deal(FAN, 617))

    player.board_menu("Paste a board")
    page.locator("#board").fill(str(fan.deal(BOX_FAN, 5)))
    player.press("Play this board", "Play it as Box Fan")
    expect(page.locator("body")).to_have_attribute("data-game", "box-fan")
    player.sees(fan.deal(BOX_FAN, 5))
    player.choose_game(FAN)
    player.sees(fan.deal(FAN, 617))

    endgame = "Draws: 1\nV♦ R♦ 9♦\nD♦ 10♦\nFoundations: H-K C-K D-8 S-K"
    player.board_menu("Paste a board")
    page.locator("#board").fill(endgame)
    player.press("Play this board", "Play it as Three Shuffles and a Draw")
    expect(page.locator("#paste-question")).to_have_text("How many redeals are left?")
    player.press("1")
    player.sees(fan.parse_board(fan.THREE_SHUFFLES, endgame + "\nRedeals: 1"))
    expect(page.locator("#redeals-left")).to_have_text("1")


def test_links_to_the_deal_and_to_the_position(visit):
    player = visit(DEAL, **CLIPBOARD)
    position = player.drag_moves(START, winning_line(FAN, 2)[:3])
    links = []
    for item in ("this deal", "this position"):
        player.board_menu(item)
        expect(player.message).to_contain_text(f"Copied a link to {item}")
        links.append(player.page.evaluate("navigator.clipboard.readText()"))
    assert links[0] == player.site_url + DEAL
    visit(links[1].removeprefix(player.site_url)).sees(position)

    for damaged, reason in [
        (links[1][:-3], "not a whole board"),
        (links[1] + "0" * 3000, "too long"),
    ]:
        player.visit(damaged.removeprefix(player.site_url))
        expect(player.message).to_contain_text(reason)
        player.sees(position)
    player.visit("?game=<img src=x>y")
    expect(player.message).to_contain_text('"<img src=x>y" is not a game')

    player.visit("?game=fan&deal=617")
    player.sees(fan.deal(FAN, 617))
    player.press("Go back to it")
    player.sees(position)


def test_a_link_is_shown_when_the_clipboard_is_refused(visit):
    player = visit(DEAL, before="delete Navigator.prototype.clipboard")
    player.board_menu("this deal")
    expect(player.page.locator("#copy-text")).to_have_value(player.site_url + DEAL)


# Playwright's own clock would also take over the timers that Python's event loop runs on.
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


def test_players_are_created_switched_renamed_and_removed(visit):
    player, name = visit(DEAL), "<img src=x onerror=alert()>"
    position = player.drag_moves(START, winning_line(FAN, 2)[:2])
    player.sign_in(name)
    player.sees(position)
    player.sign_in("Bo")
    assert player.figures()["Played"] == "0"
    player.choose("Menu", "Players")
    expect(player.page.locator("#player-list")).to_contain_text(name)
    player.press(f"Switch: {name}")
    player.sees(position)

    player.choose("Menu", "Players")
    player.press(f"Rename: {name}")
    player.page.locator("#player-name").fill("bo")
    player.press("Save")
    expect(player.page.locator("#player-error")).to_contain_text("already has that name")
    player.page.locator("#player-name").fill("Ada")
    player.press("Save", "Remove: Bo", "Keep: Bo", "Remove: Bo", "Remove: Bo", "Sign out: Ada")
    expect(player.page.locator("#player-list li")).to_have_count(1)
    expect(player.page.locator("#players")).to_contain_text("playing as a guest")
    assert player.page.locator("img").count() == 0
