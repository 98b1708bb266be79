"""Awkward input: none of it may lose a card, or play one too many."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

import fan
from fan import BOX_FAN, FAN
from tests.boards import LONG_FANS, link_to, position_of
from tests.web.player import PHONE, Player
from web.browser.geometry import Box, Touch, drop_pile, pile_after_key

DEAL = "?game=fan&deal=2"
START = fan.deal(FAN, 2)
# The four low spades can go home one after another, with the rest held up by the hearts.
LADDER = position_of(FAN, "KS QS JS TS 9S", "TH QH JH", "KH")
GLIDING = {"reduced_motion": "no-preference"}


def at_rest(player):
    player.settle()
    assert player.marked("dragged") == player.marked("target") == player.marked("held") == {}
    assert player.page.locator('[data-card][style*="translate"]').count() == 0


@pytest.mark.parametrize(
    ("left", "top", "grip", "legal", "meant"),
    [
        (130, 0, 50, "bc", "b"),
        (170, 0, 50, "bc", "c"),
        (145, 0, 50, "c", "c"),  # astride two, the legal one is meant
        (118, 0, 50, "c", "b"),  # a sliver of it is not
        (160, 0, 5, "c", "c"),
        (150, 0, 5, "c", "b"),  # held by its edge, with the pointer square on the other
        (110, 0, 50, "", "b"),
        (10, 0, 50, "b", None),
        (100, 92, 50, "b", None),
        (110, 200, 50, "b", None),
    ],
)
def test_a_card_drops_where_it_was_meant(left, top, grip, legal, meant):
    piles = {name: Box(100 * n, 0, 100, 100) for n, name in enumerate("abc")}
    pointer = Touch(left + grip, top + 50, 0, mouse=True)
    assert drop_pile(Box(left, top, 100, 100), pointer, piles, legal, "a") == meant


def test_a_stock_between_two_rows_does_not_catch_every_arrow():
    piles = {f"{x}{y}": Box(100 * x, 100 * y, 90, 90) for x in (0, 1) for y in (0, 1)}
    piles["stock"] = Box(200, 50, 90, 90)
    assert pile_after_key("ArrowDown", "00", piles) == "01"
    assert pile_after_key("ArrowRight", "10", piles) == "stock"


def test_a_sliver_takes_no_drop_and_a_foundation_keeps_the_card_that_a_pen_brings(visit_alone):
    player = visit_alone("?game=free-fan&deal=2", viewport={"width": 820, "height": 1180})
    x, y = player.middle("foundation-H")
    player.lift("8D", (x - 18, y))
    player.page.mouse.up()
    expect(player.message).to_contain_text("must go home first")
    player.sees(fan.deal(fan.FREE_FAN, 2))
    pen = player.page.context.new_cdp_session(player.page)
    start, end = player.point("AS"), player.middle("foundation-H")
    for phase, (x, y) in (("mousePressed", start), ("mouseMoved", end), ("mouseReleased", end)):
        event = {"type": phase, "x": x, "y": y, "button": "left", "pointerType": "pen"}
        pen.send("Input.dispatchMouseEvent", event | {"clickCount": 1})
    assert player.page.evaluate("document.getAnimations().length") == 0  # motion is reduced
    player.sees_card_in("AS", "foundation-S")
    player.drag("AS", "cell-1")
    expect(player.message).to_have_text("Cards stay on the foundations.")
    player.sees_card_in("AS", "foundation-S")


def test_a_dragged_card_follows_the_pointer_and_its_targets_light_up(visit_alone):
    player = visit_alone(link_to(position_of(BOX_FAN, "JH QH", "KS", "KC", "QD KD KH")))
    player.lift("QH", player.middle("fan-2"))
    expect(player.card("QH")).to_have_attribute("style", re.compile("translate"))
    player.page.mouse.move(*player.middle("fan-3"))
    expect(player.card("KC")).to_have_attribute("data-target", "over")
    assert player.marked("target") == {"KS": "", "KC": "over"}
    box, (x, y) = player.card("QH").bounding_box(), player.middle("fan-3")
    assert box["x"] < x < box["x"] + box["width"]
    assert box["y"] < y < box["y"] + box["height"]
    player.page.mouse.up()
    player.sees_card_in("QH", "fan-3")
    at_rest(player)


def test_no_card_is_lost_to_an_interrupted_drag_or_to_clicks_during_a_glide(visit_alone):
    player = visit_alone(DEAL, **GLIDING)
    page = player.page
    interruptions = [
        lambda: page.mouse.move(-40, -40),
        lambda: page.keyboard.press("Escape"),
        lambda: page.evaluate("dispatchEvent(new Event('blur'))"),
    ]
    for interrupt in interruptions:
        player.lift("AS", player.middle("foundation-S"))
        expect(player.card("AS")).to_have_attribute("data-dragged", "")
        interrupt()
        page.mouse.up()
        at_rest(player)
        player.sees(START)
    player.click("AS")
    player.lift("2S", player.middle("foundation-S"))
    page.keyboard.press("Control+z")
    page.mouse.up()
    at_rest(player)
    player.sees(START)

    cards = enumerate(["AS", "2S", "3S", "AD"])
    clicks_at(player, *((player.point(card), 1 + n * 0.02) for n, card in cards))
    expect(page.locator("#moves")).to_have_text("4 moves")
    assert player.piles()["foundation-S"] == ["AS", "2S", "3S"]


def test_an_interrupted_touch_drag_loses_no_card(visit_alone):
    player = visit_alone(DEAL, **PHONE)
    player.use_a_finger()

    def lift():
        home = player.middle("foundation-S")
        player.touch("touchStart", player.point("AS"))
        player.touch("touchMove", home)
        expect(player.card("AS")).to_have_attribute("data-dragged", "")
        return home

    lift()
    player.touch("touchCancel")
    at_rest(player)
    lift()
    player.page.set_viewport_size({"width": 640, "height": 360})
    expect(player.card("AS")).not_to_have_attribute("data-dragged", "")
    player.touch("touchEnd")
    at_rest(player)
    player.sees(START)

    player.touch(
        "touchStart", lift(), player.point("AD")
    )  # a second finger, on a card that could go
    player.touch("touchEnd")
    player.sees_card_in("AS", "foundation-S")
    player.sees_card_in("AD", "fan-8")
    at_rest(player)


def test_a_finger_may_slip_on_a_tap_and_a_flick_does_not_swallow_the_next_one(visit_alone):
    player = visit_alone(DEAL, **PHONE)
    finger = player.page.context.new_cdp_session(player.page)

    def stroke(*points):
        now = player.page.evaluate("Date.now() / 1000")
        phases = ["touchStart", *["touchMove"] * (len(points) - 1), "touchEnd"]
        for step, (phase, point) in enumerate(zip(phases, [*points, None], strict=True)):
            touching = [{"x": point[0], "y": point[1]}] if point else []
            event = {"type": phase, "touchPoints": touching, "timestamp": now + step / 100}
            finger.send("Input.dispatchTouchEvent", event)

    x, y = player.point("AS")
    stroke((x, y), (x, y + 20))
    player.sees_card_in("AS", "foundation-S")
    stroke(player.point("AD"), player.middle("foundation-D"))
    undo = player.button("Undo").bounding_box()
    stroke((undo["x"] + 20, undo["y"] + 20))
    expect(player.page.locator("#redo")).to_have_attribute("aria-disabled", "false")


def clicks_at(player, *clicks):
    """Clicks with the given times, so that a slow machine cannot pull a double click apart."""
    mouse = player.page.context.new_cdp_session(player.page)
    now = player.page.evaluate("Date.now() / 1000")
    for (x, y), seconds in clicks:
        for phase in ("mousePressed", "mouseReleased"):
            event = {"type": phase, "x": x, "y": y, "button": "left", "clickCount": 1}
            mouse.send("Input.dispatchMouseEvent", event | {"timestamp": now + seconds})


def test_a_double_click_does_not_also_play_the_card_beneath(visit_alone):
    player = visit_alone(link_to(LADDER), **GLIDING)
    spot = player.middle("fan-1")
    spot = (spot[0] + 20, spot[1])
    clicks_at(player, (spot, 0), (spot, 0.15))
    assert player.piles()["fan-1"] == ["KS", "QS", "JS", "TS"]


def put_over(button, spot):
    """The worst case, which some screen or language will have: a button right over a card."""
    style = f"position: fixed; left: {spot[0] - 20}px; top: {spot[1] - 20}px"
    button.evaluate("(button, style) => { button.style.cssText = style; }", style)


def taps_at(player, *taps):
    now = player.page.evaluate("Date.now() / 1000")
    finger = player.page.context.new_cdp_session(player.page)
    for (x, y), seconds in taps:
        for phase, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            event = {"type": phase, "touchPoints": points, "timestamp": now + seconds}
            finger.send("Input.dispatchTouchEvent", event)


def test_a_tap_never_falls_on_the_panel_that_it_brings_up(visit_alone):
    player = visit_alone("?game=fan&deal=273", **PHONE)
    for card in ("8S", "AS", "AH", "AC", "TS", "6S", "5S"):
        player.tap(card)
    spot = player.point("QS")
    place = f"position: fixed; left: {spot[0] - 20}px; top: {spot[1] - 20}px"
    # The button is not there yet.
    player.page.evaluate(
        "rule => document.styleSheets[0].insertRule(rule)",
        f'#ending [data-index="1"] {{ {place} }}',
    )
    taps_at(player, (spot, 0), (spot, 0.15))
    expect(player.ending).to_contain_text("No moves left")
    expect(player.page.locator("#moves")).to_have_text("8 moves")
    taps_at(player, (spot, 2))
    expect(player.page.locator("#moves")).to_have_text("0 moves")


def test_a_tap_does_not_close_its_own_refusal_and_a_double_tap_opens_one_thing(visit_alone):
    player = visit_alone(DEAL, **PHONE)
    spot = player.point("QC")
    put_over(player.message, spot)
    taps_at(player, (spot, 0))
    expect(player.message).to_contain_text("is covered")
    assert player.message.is_visible()

    player.sign_in("Ada")
    box = player.page.locator("#today-button").bounding_box()
    x, y = box["x"] + 8, box["y"] + 20
    taps_at(player, ((x, y), 1), ((x + 25, y), 1.2))
    expect(player.page.locator("#board-label")).to_contain_text("daily")
    assert player.page.locator("dialog[open]").count() == 0


def test_a_slow_tap_plays_its_card_and_a_slow_double_tap_redeals_once(new_page, site_url):
    page = new_page(reduced_motion="reduce", **PHONE)
    page.clock.install()
    player = Player(page, site_url).visit("?game=la-belle-lucie&deal=2")
    player.use_a_finger()
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 5)
    player.touch("touchStart", player.point("AS"))
    page.clock.run_for(700)
    player.touch("touchEnd")
    player.sees_card_in("AS", "foundation-S")
    page.clock.resume()

    box = page.locator("#redeal").bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    taps_at(player, (spot, 0), (spot, 0.6))
    expect(player.message).to_contain_text("before that redeal")
    assert page.locator("#redeals-left").inner_text() == "1"


def test_a_double_click_on_a_dialog_does_not_reach_the_table(visit_alone):
    player = visit_alone(DEAL)
    spot = player.point("AS")
    player.press("Menu")
    put_over(player.button("Close"), spot)
    clicks_at(player, (spot, 1), (spot, 1.15))
    expect(player.page.locator("#menu")).to_be_hidden()
    player.sees(START)
    box = player.button("Settings").bounding_box()
    spot = (box["x"] + 20, box["y"] + 20)
    clicks_at(player, (spot, 3), (spot, 3.15))
    expect(player.page.locator("#settings")).to_be_visible()


def test_undo_during_auto_complete_brings_every_card_back(visit_alone):
    start = position_of(FAN, "QH KS", "KH", "KD QD JD TD 9D 8D 7D 6D", "KC QC JC TC 9C 8C 7C")
    player = visit_alone(link_to(start), **GLIDING)
    places = {card: player.card(card).bounding_box() for card in ("KD", "6D", "KS")}
    player.click("KS")
    assert player.page.evaluate("document.getAnimations().length") > 10
    player.page.keyboard.press("u")
    at_rest(player)
    player.sees(start)
    assert {card: player.card(card).bounding_box() for card in places} == places
    expect(player.ending).to_be_hidden()


def test_the_move_that_starts_auto_complete_lands_before_it_goes_home(visit_alone):
    start = position_of(FAN, "JH QH", "KH", "KD QD JD TD 9D", "KC QC JC TC 9C 8C 7C 6C 5C 4C")
    # With its timers stopped, the page stays at the moment before the card's turn.
    frozen = "const later = setTimeout; self.setTimeout = (f, ms) => self.frozen ? 0 : later(f, ms)"
    player = visit_alone(link_to(start), before=frozen, **GLIDING)
    king = player.card("KH").bounding_box()
    player.page.evaluate("self.frozen = true")
    player.click("QH")
    player.sees_card_in("QH", "foundation-H")
    player.settle()
    queen = player.card("QH").bounding_box()
    assert 0 < queen["x"] - king["x"] < king["width"] / 2
    assert abs(queen["y"] - king["y"]) < 5


def test_an_opened_fan_does_not_hide_the_cards_that_it_points_to(visit_alone):
    player = visit_alone(link_to(LONG_FANS["fan"]), **PHONE)
    player.use_a_finger()
    player.touch("touchStart", player.point("2S"))
    expect(player.card("AS")).to_have_attribute("data-raised", "")
    player.touch("touchEnd")
    expect(player.card("AS")).not_to_have_attribute("data-raised", "")


def test_holding_spreads_a_squeezed_fan_and_hovering_shows_what_a_card_depends_on(visit_alone):
    position = LONG_FANS["box-fan"]
    player = visit_alone(link_to(position), **PHONE)
    player.use_a_finger()
    player.touch("touchStart", player.point("2H"))
    expect(player.card("2H")).to_have_attribute("data-spread", "")
    tops = [player.card(card).bounding_box()["y"] for card in position.fans[-1]]
    assert tops[0] >= 0
    assert min(lower - upper for upper, lower in pairwise(tops)) >= 18
    player.touch("touchEnd")
    expect(player.card("2H")).not_to_have_attribute("data-spread", "")
    player.sees(position)

    player.page.mouse.move(*player.point("7D"))
    expect(player.page.locator("#caption")).to_contain_text("goes home after the 6 of diamonds")
    related = {"7D": "self", "8C": "parent", "8S": "parent", "6D": "before"}
    assert player.marked("related") == related
    player.page.mouse.move(0, 0)
    assert player.marked("related") == {}
