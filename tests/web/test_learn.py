"""Learn, the course and the puzzles, by touch on the smallest phone."""

from playwright.sync_api import expect

import fan
from fan import method
from fan.course.chapters import Stage, Step, level_of, made_ahead
from fan.formats.codec import board_code, start_of
from fan.formats.links import Link, parse_link
from tests.boards import position_of
from tests.web.player import PHONE
from tests.web.test_access import AUDIT
from web.site.project import Project

# The Jack has to reach the Queen before the 10 may lie on it.
PUZZLE = position_of(fan.FAN, "8H TH", "9H JH", "KH QH")
CLIPBOARD = "navigator.clipboard.writeText = async text => { window.copied = text; };"
SMALLEST = PHONE | {"viewport": {"width": 320, "height": 568}}


def axe():
    return (Project().node_modules / "axe-core" / "axe.min.js").read_text(encoding="utf-8")


def says(player, text):
    expect(player.page.locator("#exercise")).to_contain_text(text)


def tap_by_the_method(player, start, key, aim):
    for position, advice in method.play(start, level_of(fan.FAN, key)):
        if position.is_home(aim) or fan.engine.rules.is_descending(position):
            break
        player.tap(advice.move.card)


def test_a_newcomer_goes_from_the_first_lesson_into_a_chapter_and_is_brought_back_to_it(visit):
    player = visit(before=axe(), **SMALLEST)
    page, game = player.page, player.piles()
    player.press("Teach me")
    says(player, "Tap the A♥")
    for cards in (["AH", "KS"], ["QH"], ["KC"]):
        for card in cards:
            player.tap(card)
        player.press("Next")
    player.tap("TH")
    says(player, "A trap!")
    player.press("Undo")
    player.tap("JH")
    player.tap("TH")
    player.press("Next: Free moves", "Next")
    expect(page.locator("#panel-count")).to_contain_text("2/")
    assert page.evaluate(AUDIT) == []
    player.reload()
    expect(page.locator("#panel-count")).to_contain_text("2/")
    page.go_back()
    says(player, "1/5")
    task = made_ahead(fan.FAN, Step(method.Key.FREE, Stage.SHOW))
    tap_by_the_method(player, start_of(fan.FAN, task.code), method.Key.FREE, task.aim)
    player.press("Next")
    says(player, "2/5")
    assert page.evaluate(AUDIT) == []
    page.go_back()
    expect(page.locator("#exercise")).to_be_hidden()
    assert player.piles() == game

    player.choose("Menu", "Learn")
    expect(page.locator("#learn-next")).to_contain_text("Chapter 2, step 2 of 5")
    page.locator("#chapters summary").nth(1).tap()
    expect(player.button("✓ The idea")).to_be_visible()
    assert page.evaluate(AUDIT) == []
    page.locator("#learn-next").tap()
    says(player, "2/5")


def test_a_released_puzzle_link_leads_on_to_a_rated_puzzle_that_can_be_opened_again(visit):
    link = Link(fan.FAN, puzzle=board_code(PUZZLE))
    player = visit(f"{link}.", before=CLIPBOARD + axe(), **SMALLEST)
    page = player.page
    says(player, "Find the move that keeps the win.")
    player.tap("TH")
    player.panel.get_by_role("button", name="Try again").tap()
    player.tap("JH")
    says(player, "Right!")
    player.press("Next")
    says(player, "keep the game winnable")
    player.choose("More", "Copy link")
    rated = parse_link("?" + page.evaluate("copied").partition("?")[2])
    start = start_of(fan.FAN, rated.puzzle)
    tap_by_the_method(player, start, method.Key.FREE, rated.aim)
    says(player, ", rated ")
    assert page.evaluate(AUDIT) == []

    player.choose("Menu", "Statistics")
    expect(page.locator("#rating")).to_contain_text(", rated ")
    player.press("Close")
    player.choose("Menu", "Learn")
    page.get_by_text("Earlier puzzles").tap()
    expect(page.locator("#earlier")).to_contain_text("Solved")
    player.press("Replay")
    player.sees(start)
