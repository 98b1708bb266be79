"""Statistics, and the players."""

from datetime import date, datetime

from playwright.sync_api import expect

import fan
from fan import FAN
from fan.dealing.daily import daily_deal
from fan.formats.codec import board_code
from fan.games import VARIANTS
from fan.saves.mistakes import Mistake
from tests.saves.device import Device, advance, begin, sign_in, win
from tests.web.player import PHONE
from tests.web.test_saving import storing

TODAY = date(2026, 12, 25)


def visit_today(visit, device, script="", **options):
    noon = datetime(*TODAY.timetuple()[:3], 12).isoformat()
    clock = f"""{{ const Real = Date, shift = new Real("{noon}") - Real.now();
      self.Date = class extends Real {{
        constructor(...parts) {{ super(...(parts.length ? parts : [Real.now() + shift])); }}
      }}; }}"""
    return visit(before=f"{clock}; {script}; {storing(device.stored)}", **options)


def test_statistics_measure_skill_and_lead_back_to_each_game(visit):
    session = (device := Device()).tab()
    sign_in(session, "Bo")
    sign_in(session, "Ada")
    last = list(VARIANTS.values())[-1]
    begin(session, *range(1, 13), variant=last)
    session.open(FAN, str(daily_deal(FAN, TODAY)), "daily", TODAY)
    advance(session, 2)
    daily = session.position
    session.open(FAN, "2", "hard")
    win(session)
    session.note_review(session.shelf, session.round, 5, 4)
    start = fan.deal(FAN, 2)
    session.shelf.add_mistakes([Mistake(board_code(start), fan.legal_moves(start)[0], "pinned")])
    session.open(FAN, "2")
    advance(session)
    player = visit_today(visit, device, locale="en-GB", **PHONE)
    page = player.page

    figures = player.figures()
    assert (figures["Played"], figures["Won at first try"], figures["Streak"]) == ("2", "1", "1")
    player.choose("Menu", "Statistics")
    expect(page.locator("#by-grade li").last).to_contain_text("Hard1 of")
    expect(page.locator("#decisions")).to_have_text("80% right: 4 of 5.")
    expect(player.button("Resume Deal #2")).to_be_visible()  # the unfinished replay of a win
    page.locator("#statistics-game").select_option(last.key)
    expect(page.locator("#unfinished li")).to_have_count(10)
    player.press("Show all")
    expect(page.locator("#unfinished li")).to_have_count(12)
    page.locator("#statistics-game").select_option(FAN.key)
    player.press("Resume Daily, 25 Dec")
    player.sees(daily)
    expect(page.locator("#board-label")).to_have_text("Daily")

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
