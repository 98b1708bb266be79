"""Statistics, the history, and the players."""

from datetime import date

from playwright.sync_api import expect

from fan import FAN
from fan.dealing.daily import daily_deal
from fan.formats.links import parse_link
from tests.saves.device import (
    HOUSE_GAME,
    Device,
    advance,
    begin,
    dead_end,
    mistakes,
    play,
    sign_in,
    win,
)
from tests.web.player import PHONE
from tests.web.stored import bring, wait_until_saved

DAY = date(2026, 12, 25)
CATCH_SHARES = "navigator.share = async ({ text }) => { self.shared = text; };"


def test_statistics_lead_back_to_each_game(visit):
    session = Device().tab()
    sign_in(session, "Bo")
    sign_in(session, "Ada")
    begin(session, *range(1, 13), variant=HOUSE_GAME)
    session.open(FAN, str(daily_deal(FAN, DAY)), "daily", DAY)
    advance(session, 2)
    daily = session.round.node.position
    session.open(FAN, "2", "hard")
    win(session)
    session.shelf.add_mistakes(mistakes(FAN, [2]))
    session.open(FAN, "2")
    advance(session)
    player = bring(visit(locale="en-GB", **PHONE), session)
    page = player.page

    figures = player.figures()
    names = ("Played", "Won at first try", "Won with help", "Wins in a row")
    assert [figures[name] for name in names] == ["2", "1", "0", "1"]
    player.choose("Menu", "Statistics")
    expect(page.locator("#by-grade li").last).to_contain_text("Hard1 of")
    expect(page.locator("#unfinished li").first).to_contain_text("Deal #2")  # the replay of a win
    page.locator("#statistics-game").select_option(HOUSE_GAME.key)
    expect(page.locator("#unfinished li")).to_have_count(10)
    player.press("Show more")
    expect(page.locator("#unfinished li")).to_have_count(12)
    page.locator("#statistics-game").select_option(FAN.key)
    player.press("Resume Easy daily, 25 Dec")
    expect(page.locator("#moves")).to_have_text("2 moves")
    player.sees(daily)

    player.choose("Menu", "Players")
    box = player.button("Remove: Bo").bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + 4, box["y"] + box["height"] / 2)
    expect(page.locator("#player-list li")).to_have_count(2)
    expect(page.locator("#player")).to_have_text("Ada")
    page.keyboard.press("Escape")

    player.choose("Menu", "Statistics")
    page.locator("#commonest button").tap()
    expect(page.locator("#statistics")).to_be_hidden()
    expect(page.locator("#moves")).to_have_text("0 moves")


def test_a_finished_game_is_reviewed_shared_and_removed_from_the_history(visit):
    play(session := Device().tab(), *dead_end())
    session.open(FAN, "3")
    win(session)
    moves = session.round.node.moves
    begin(session, 5, variant=FAN)
    player = bring(visit(before=CATCH_SHARES, **PHONE), session)
    page, rows = player.page, player.page.locator("#recent li")

    player.choose("Menu", "Statistics")
    expect(page.locator("#unfinished li")).to_have_count(1)
    expect(rows.last).to_contain_text("Dead end")
    player.press("Review Deal #2")
    expect(page.locator(".docked[open]")).to_be_visible()
    player.reload()  # which must fetch the game that its address names
    assert "own" in page.url
    expect(page.locator(".docked[open]")).to_be_visible()
    page.go_back()
    expect(page.locator("#moves")).to_have_text("1 move")

    player.choose("Menu", "Statistics")
    player.press("More for Deal #3", "Share Deal #3")
    shared = page.wait_for_function("() => self.shared").json_value()
    assert parse_link(shared[shared.rindex("?") :]).moves == moves

    player.choose("Menu", "Statistics")
    player.press("More for Deal #2", "Remove Deal #2")
    player.button("Remove Deal #2").press("Enter")
    expect(rows).to_have_count(1)
    wait_until_saved(page)
    player.press("Close")
    assert player.figures()["Win rate"] == "100%"
