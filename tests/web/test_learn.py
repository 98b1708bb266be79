"""The first lesson and the puzzles, by touch."""

from playwright.sync_api import expect

import fan
from fan.formats.codec import board_code
from fan.formats.links import Link, parse_link
from fan.text.tutorial import basics
from tests.boards import position_of
from tests.web.player import PHONE
from tests.web.test_access import AUDIT
from web.site.project import Project

# The Jack has to reach the Queen before the 10 may lie on it. The King of spades can wait.
PUZZLE = position_of(fan.FAN, "8H TH", "9H JH", "KH QH", "KS")
CLIPBOARD = "navigator.clipboard.writeText = async text => { window.copied = text; };"


SMALLEST = PHONE | {"viewport": {"width": 320, "height": 568}}


def axe():
    return (Project().node_modules / "axe-core" / "axe.min.js").read_text(encoding="utf-8")


def says(player, text):
    expect(player.page.locator("#exercise")).to_contain_text(text)


def test_the_first_lesson_is_offered_once_and_leaves_the_game_as_it_was(visit):
    player = visit(before=axe(), **SMALLEST)
    page, offer = player.page, player.page.locator("#offer")
    expect(offer).to_contain_text("To win, send every card home.")
    game = player.piles()
    player.press("Teach me")
    player.sees(basics()[0].start)
    player.tap("2H")
    expect(player.message).to_contain_text("covered")
    says(player, "Tap the A♥")
    for cards in (["AH", "KS"], ["QH", "KC"]):
        for card in cards:
            player.tap(card)
        player.press("Next")
    player.tap("TH")
    says(player, "A trap!")
    expect(page.locator("#undo")).to_have_attribute("data-pointed", "")
    expect(player.ending).to_be_hidden()
    assert page.evaluate(AUDIT) == []
    player.press("Undo")
    player.tap("JH")
    player.tap("TH")
    player.press("Start playing")
    assert player.piles() == game
    assert player.marked("told") == {}
    expect(page.locator("#exercise")).to_be_hidden()

    player.choose_game(fan.THREE_SHUFFLES)
    expect(offer).to_contain_text("New to this game?")
    player.press("Teach me", "Draw")
    player.tap("JH")
    player.press("The basics", "Skip")
    expect(page.locator("#game")).to_contain_text("Three Shuffles", use_inner_text=True)
    player.choose_game(fan.FAN)
    player.choose("Menu", "First lesson")
    says(player, "1/3")
    player.reload()
    assert player.piles() == game
    assert player.figures()["Won"] == "0"
    expect(offer).to_be_hidden()


def test_puzzles_from_a_link_from_a_mistake_and_from_the_solver(visit):
    link = Link(fan.FAN, puzzle=board_code(PUZZLE))
    player = visit(f"{link}.", before=CLIPBOARD + axe(), **SMALLEST)
    page = player.page
    player.sees(PUZZLE)
    says(player, "Find the move that keeps the win.")
    player.tap("KS")
    says(player, "The real choice is still to come")
    player.tap("TH")
    expect(page.locator("#lesson")).to_contain_text("Pinned card")
    player.press("Try again")
    player.tap("JH")
    says(player, "Right!")
    assert page.evaluate(AUDIT) == []
    player.press("The trap")
    expect(page.locator("#lesson")).to_contain_text("The trap was 10♥")
    player.press("Close")
    player.choose("More", "Copy link")
    assert parse_link("?" + page.evaluate("copied").partition("?")[2]) == link

    player.choose("More", "Pinned card")
    says(player, "Find the move")
    player.choose("More", "Copy link")
    made = parse_link("?" + page.evaluate("copied").partition("?")[2])
    assert made != link

    player.visit(str(Link(fan.FAN, board_code(PUZZLE))))
    player.tap("TH")
    player.tap("8H")
    player.tap("KS")
    player.press("See what went wrong", "Close")
    player.choose("Menu", "Puzzles")
    says(player, "You slipped here once.")
    player.sees(PUZZLE)
    player.tap("JH")
    says(player, "Right!")
    player.press("More")
    expect(page.locator("#puzzle-kinds")).not_to_contain_text("from your games")
    assert page.evaluate(AUDIT) == []
