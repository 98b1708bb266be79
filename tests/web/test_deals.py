"""The kinds of deal, links and players."""

import re

from playwright.sync_api import expect

import fan
from fan import BOX_FAN, FAN
from tests.boards import winning_line

DEAL = "?game=fan&deal=2"
START = fan.deal(FAN, 2)
TABLE = "() => [...document.querySelectorAll('[data-card]')].map(c => c.dataset.pile).join()"
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def test_each_kind_of_deal_and_new_deal_repeats_it(visit):
    player = visit()
    label, seen, tables = player.page.locator("#board-label"), [], []

    def is_dealt(variant, words):
        player.page.wait_for_function(f"tables => !tables.includes(({TABLE})())", arg=tables)
        tables.append(player.page.evaluate(TABLE))
        expect(label).to_have_text(re.compile(words))
        number = player.deal_number()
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
    is_dealt(BOX_FAN, "Easy|Medium|Hard")
    player.choose("Deals", "Any shuffle")
    is_dealt(BOX_FAN, "Any shuffle")


def test_a_deal_by_number_and_a_pasted_board(visit_alone):
    player = visit_alone(DEAL)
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


def test_links_to_the_deal_and_to_the_position(visit_alone):
    player = visit_alone(DEAL, **CLIPBOARD)
    position = player.drag_moves(START, winning_line(FAN, 2)[:3])
    links = []
    for item in ("this deal", "this position"):
        player.board_menu(item)
        expect(player.message).to_contain_text(f"Copied a link to {item}")
        links.append(player.page.evaluate("navigator.clipboard.readText()"))
    assert links[0] == player.site_url + DEAL
    visit_alone(links[1].removeprefix(player.site_url)).sees(position)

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


def test_a_link_is_shown_when_the_clipboard_is_refused(visit_alone):
    player = visit_alone(DEAL, before="delete Navigator.prototype.clipboard")
    player.board_menu("this deal")
    expect(player.page.locator("#copy-text")).to_have_value(player.site_url + DEAL)


def test_players_are_created_switched_renamed_and_removed(visit_alone):
    player, name = visit_alone(DEAL), "<img src=x onerror=alert()>"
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
