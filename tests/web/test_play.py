"""Whole games, the toolbar, and the settings that change how cards move."""

from playwright.sync_api import expect

import fan
from fan import BOX_FAN, FAN
from fan.engine.autoplay import click_move
from fan.engine.moves import REDEAL
from fan.engine.piles import target_pile
from fan.text.rules import rule_line
from tests.boards import CIRCLING, link_to, position_of, stuck_game, winning_line
from tests.web.player import PHONE

DEAL = "?game=fan&deal=2"
START = fan.deal(FAN, 2)
# Once the King of spades has gone, every fan descends.
NEARLY_WON = position_of(FAN, "QH KS", "KH", "KD QD JD", "KC")
HEAR_SOUNDS = """window.heard = false;
const { prototype } = AudioBufferSourceNode, start = prototype.start;
prototype.start = function (when) { heard = true; start.call(this, when); };"""


def play_to_win(player, variant, number, click):
    """Clicks where a click makes the move, and drags the rest."""
    position, clicks, drags = fan.deal(variant, number), 0, 0
    for index, move in enumerate(winning_line(variant, number)):
        if fan.is_descending(position):
            break
        if index % 3 and click_move(position, move.card) == move:
            click(move.card)
            clicks += 1
        else:
            player.drag(move.card, target_pile(position, move))
            drags += 1
        position = fan.play(position, move)
        if not fan.is_descending(position):
            player.sees(position)
    assert clicks
    assert drags
    player.sees_state("won")
    player.sees(position_of(variant))
    expect(player.ending).to_contain_text("You won!")


def test_a_deal_is_won_by_clicks_and_drags(visit):
    player = visit("?game=box-fan&deal=617")
    player.sees(fan.deal(BOX_FAN, 617))
    play_to_win(player, BOX_FAN, 617, player.click)
    expect(player.ending).to_contain_text("First win in this game")
    expect(player.ending.get_by_role("button")).to_have_text(["Review", "Share", "Next deal"])
    expect(player.page.locator("#table")).to_have_attribute("data-scene", "celebrating")
    assert player.figures()["Won"] == "1"
    clock = player.page.locator("#clock")
    won_at = clock.inner_text()
    player.press("Undo")
    expect(clock).not_to_have_text(won_at)
    player.press("Redo")
    expect(player.ending).to_contain_text("Your first win")
    player.press("Next deal")
    player.sees_state("playing")
    expect(player.page.locator("#board-label")).to_have_text("Easy")


def test_a_deal_is_won_by_touch_on_a_phone(visit_alone):
    player = visit_alone(DEAL, **PHONE)
    player.use_a_finger()
    play_to_win(player, FAN, 2, player.tap)


def test_a_stuck_game_says_so_and_offers_the_way_on(visit):
    player, game = visit(DEAL), stuck_game()
    player.drag_moves(game.start, game.moves)
    player.sees_state("stuck")
    expect(player.ending).to_contain_text("No moves left")
    expect(player.ending.get_by_role("button").first).to_have_text("See what went wrong")
    player.click(game.position.tops[0])
    expect(player.message).to_be_visible()
    expect(player.ending).to_be_visible()
    player.press("Undo")
    player.sees_state("playing")
    player.sees(game.positions[-2])
    player.press("Redo", "Restart deal")
    player.sees(game.start)
    player.press("Undo the restart")
    player.sees(game.position)

    player.visit(link_to(CIRCLING))
    expect(player.ending).to_contain_text("Only back-and-forth moves are left")
    player.sees_state("playing")


def test_the_toolbar_the_counts_and_the_choice_of_game(visit_alone):
    player = visit_alone(DEAL)
    expect(player.button("Undo")).to_be_disabled()
    moves = winning_line(FAN, 2)[:3]
    position = player.drag_moves(START, moves)
    expect(player.page.locator("#moves")).to_have_text("3 moves")
    expect(player.page.locator("#clock")).not_to_have_text("0:00")
    player.press("Undo", "Undo", "Undo")
    player.sees(START)
    player.press("Redo", "Redo", "Redo")
    assert player.page.locator("nav button").count() <= 6
    for variant in [*fan.VARIANTS.values(), FAN][1:]:
        player.choose_game(variant)
        expect(player.button(variant.title)).to_be_visible()
        expect(player.page.locator("#rule [aria-current]")).to_have_text(
            " ".join(rule_line(variant))
        )
        if variant != FAN:
            player.sees(fan.deal(variant, player.deal_number()))
        expect(player.page.locator("#redeal")).to_be_visible(visible=bool(variant.redeals))
    player.sees(position)
    player.choose("Menu", "Restart")
    player.sees(START)
    expect(player.page.locator("#clock")).to_have_text("0:00")
    player.press("Undo")
    player.sees(position)
    expect(player.page.locator("#clock")).not_to_have_text("0:00")


def test_redeals_and_the_draw(visit_alone):
    knot = ("TH QH JH", "KH")
    start = position_of(fan.THREE_SHUFFLES, *knot)
    player = visit_alone(link_to(start), **PHONE)
    redeal = player.page.locator("#redeal")
    expect(player.button("Redeal 2")).to_have_attribute("data-urgent", "")
    expect(player.button("Draw")).to_be_hidden()
    player.set("Auto complete", False)
    redeal.dblclick()
    player.sees(fan.play(start, REDEAL))
    player.press("Undo")
    player.sees(start)

    last = position_of(fan.THREE_SHUFFLES, *knot, redeals=0)
    player.visit(link_to(last))
    player.sees_state("playing")
    player.tap("TH")
    expect(player.message).to_contain_text("press Draw first")
    player.drag("TH", "foundation-H")
    player.sees(last)
    player.press("Draw")
    assert player.marked("drawable").keys() == {"TH", "QH"}
    player.tap("TH")
    player.sees_card_in("TH", "foundation-H")
    expect(player.button("Draw")).to_be_hidden()
    player.press("Undo", "Draw")
    player.slot("fan-1").press("Enter")
    player.message.get_by_role("button", name="Q♥").press("Enter")
    player.sees_card_in("QH", "fan-2")


def test_cells_finish_and_a_tap_on_the_foundations(visit_alone):
    start = position_of(fan.FREE_FAN, "TH QH JH", "KH QS", "KS", "QD KC", "KD")
    player = visit_alone(link_to(start), **PHONE)
    player.use_a_finger()
    player.tap("KD")
    player.sees_card_in("KD", "cell-1")
    player.press("Undo")
    player.tap("JS")
    assert player.piles()["foundation-S"][-2:] == ["QS", "KS"]
    player.sees_card_in("KD", "foundation-D")
    player.press("Undo")
    player.sees(start)

    player.touch("touchStart", player.point("9H"))
    expect(player.card("QH")).to_have_attribute("data-picked", "suit")
    player.touch("touchEnd")
    player.drag("JH", "cell-2")
    assert player.marked("picked").items() >= {"JH": "suit", "TH": "next", "QD": "next"}.items()
    expect(player.button("Finish")).to_be_hidden()
    player.drag("QH", "cell-1")
    player.press("Finish")
    player.sees_state("won")


def test_refusals_say_why_and_settings_change_what_a_click_does(visit_alone):
    player = visit_alone(DEAL, before=HEAR_SOUNDS)
    home = player.card("TC").bounding_box()
    player.drag("TC", "fan-2")
    expect(player.message).to_contain_text("The 10 of clubs goes only on the Jack of clubs.")
    assert player.card("TC").bounding_box() == home
    player.click("QD")
    expect(player.message).to_contain_text("is covered: 10♣")
    assert player.marked("covering").keys() == {"JC", "TC"}
    player.click("KH")
    expect(player.message).to_contain_text("A King needs an empty fan")
    player.sees(START)

    player.set("Autoplay", False)
    player.click("QD")
    expect(player.message).to_contain_text("is covered")
    player.click("AS")
    expect(player.message).to_contain_text("drag the card")
    player.sees(START)
    player.drag("AS", "foundation-S")
    player.sees_card_in("AS", "foundation-S")
    player.set("Autoplay", True)
    player.sees_card_in("2S", "fan-2")  # Autoplay sends nothing home by itself

    assert not player.page.evaluate("heard")
    player.set("Sounds", True)
    player.click("2S")
    player.sees_card_in("2S", "foundation-S")
    assert player.page.evaluate("heard")

    player.press("Undo", "Undo")
    player.set("Send safe cards home", True)
    player.sees(START)
    player.click("AS")
    assert player.piles()["foundation-S"] == ["AS", "2S", "3S"]
    player.press("Undo")
    player.sees(START)


def test_auto_complete_on_and_off(visit_alone):
    player = visit_alone(link_to(NEARLY_WON))
    player.click("KS")
    player.sees_state("won")
    player.press("Undo")
    player.sees(NEARLY_WON)
    player.set("Auto complete", False)
    player.click("KS")
    player.sees(fan.play(NEARLY_WON, fan.parse_move("KS-F")))
    player.set("Auto complete", True)
    player.sees_state("won")


def test_a_card_can_be_chosen_and_then_its_place(visit_alone):
    start = position_of(BOX_FAN, "JH QH", "KS", "KC", "QD KD KH")
    player = visit_alone(link_to(start), **PHONE)
    player.set("Tap a card, then its place", True)
    player.tap("QH")
    player.sees(start)
    assert player.marked("target").keys() == {"KS", "KC"}
    player.tap("KC")
    player.sees_card_in("QH", "fan-3")
    player.tap("KH")
    player.page.touchscreen.tap(*player.middle("fan-9"))
    player.sees_card_in("KH", "fan-9")
    player.slot("fan-1").press("Enter")
    assert player.marked("held") == {"JH": ""}
    player.slot("fan-1").press("Enter")
    player.sees_card_in("JH", "foundation-H")
