"""Every mode has an address: Back, Forward, a reload and a change of language."""

import re
from threading import Event

from playwright.sync_api import expect

import fan
from fan import FAN
from fan.formats.codec import board_code
from tests.boards import opening_mistake, position_of, stuck_game
from tests.web.player import PHONE, Player

DEAL = "?game=fan&deal=2"
CLIPBOARD = "navigator.clipboard.writeText = async text => { window.copied = text; };"


def test_back_closes_one_thing_at_a_time_and_a_reload_keeps_them_all(visit):
    player, game = visit(DEAL), opening_mistake()
    page = player.page
    player.drag_moves(game.start, game.moves)
    player.choose("Menu", "Review")
    player.press("Why?")
    expect(player.panel).to_contain_text("Move 2 lost the game")
    player.press("Next", "Settings")
    with page.expect_event("load"):
        page.locator("select[name=language]").select_option("de")
    player.ready()
    expect(page.locator("#settings")).to_be_visible()
    for mode in ("lesson", "review", "play"):
        page.go_back()
        player.sees_mode(mode)
        expect(page.locator("#settings")).to_be_hidden()
        if mode == "lesson":
            expect(page.locator("#panel-count")).to_contain_text("2/")
    player.sees(game.position)
    assert page.url == player.site_url
    page.go_forward()
    player.sees_mode("review")


def test_what_is_closed_on_the_page_leaves_no_step_in_the_history(visit_alone):
    player = visit_alone("?game=fan&deal=5").visit(DEAL)
    player.choose("Menu", "Statistics")
    player.press("Close")
    player.choose("Menu", "Review")
    player.press("Close")
    player.page.wait_for_function("() => history.state.startsWith('0|')")
    player.page.go_back()
    player.ready().sees(fan.deal(FAN, 5))


def test_back_from_a_linked_puzzle_stays_on_the_site(visit):
    puzzle = position_of(FAN, "8H TH", "9H JH", "KH QH")
    player = visit(f"?game=fan&puzzle={board_code(puzzle)}")
    expect(player.page.locator("#exercise")).to_contain_text("Find the move")
    player.click("JH")
    expect(player.page.locator("#exercise")).to_contain_text("Right!")
    player.reload()
    expect(player.page.locator("#exercise")).to_contain_text("Right!")
    player.page.go_back()
    player.sees_mode("play")
    assert player.page.url == player.site_url


def test_back_after_signing_out_signs_nobody_in(visit_alone):
    player = visit_alone(DEAL)
    player.sign_in("Ada")
    player.visit("?game=fan&deal=5").choose("Menu", "Players")
    player.press("Sign out: Ada", "Close")
    player.page.wait_for_function("() => history.state.startsWith('0|')")
    player.page.go_back()
    player.ready().press("Menu")
    expect(player.page.locator("#menu-player")).to_have_text("Playing as a guest")


def test_a_shared_game_shows_its_cards_before_python_and_opens_in_review(visit, new_page, host):
    player, game = visit(DEAL, before=CLIPBOARD), stuck_game()
    player.drag_moves(game.start, game.moves)
    player.press("Share")
    query = "?" + player.page.wait_for_function("window.copied").json_value().partition("?")[2]

    host.faults["runtime/*.wasm"] = rest = Event()
    friend = Player(new_page(reduced_motion="reduce"), host.url)
    friend.page.goto(host.url + query, wait_until="domcontentloaded")
    friend.sees(game.position)
    rest.set()
    friend.ready().sees_mode("review")
    friend.sees(game.position)
    friend.press("Play this deal")
    friend.sees(game.start)


def test_real_cards_are_tapped_in_on_a_phone(visit_alone):
    player, start = visit_alone(DEAL, **PHONE), fan.deal(FAN, 617)
    player.board_menu("Tap the cards in")
    for number, card in enumerate(card for cards in start.fans for card in cards):
        player.button(card.name).tap()
        if number == 10:
            player.reload()
    player.button("Play").tap()
    player.sees_mode("play")
    player.sees(start)


def test_house_rules_are_chosen_in_the_picker_and_named_on_the_table(visit):
    player = visit(DEAL)
    page = player.page
    player.choose("The Fan", "House rules")
    page.get_by_label("A draw at the end").select_option("1")
    expect(page.locator("#house-name")).to_have_text("Three Shuffles and a Draw")
    page.get_by_label("Redeals").select_option("3")
    expect(page.locator("#house-line")).to_contain_text("3 redeals per game.")
    player.press("Play")
    expect(page.locator("#board-label")).to_have_text(re.compile("Easy|Medium|Hard"))
    player.reload()
    expect(page.locator("#rule [aria-current]")).to_contain_text("3 redeals per game.")
    expect(player.button("Redeal 3")).to_be_visible()
    player.choose("House rules", "House rules")
    expect(page.get_by_label("Redeals")).to_have_value("3")
