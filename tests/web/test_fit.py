"""All 52 cards fit every screen, can be read, and keep to their own piles."""

from itertools import combinations

import pytest

from fan import FAN
from tests.boards import LONG_FANS, hasty_game, link_to
from web.browser.geometry import Box

SIZES = [(360, 640), (390, 844), (844, 390), (768, 1024), (1440, 900), (2560, 1440)]
ZOOMED = [(720, 450), (640, 360), (320, 568)]  # two common windows at 200%, and a small phone
LOW = [(800, 600), (1024, 600), (1366, 650)]  # laptops, less the browser's own bars

MEASURE = """() => {
  const box = node => Object.values(node.getBoundingClientRect().toJSON()).slice(0, 4);
  const pen = document.createElement("canvas").getContext("2d");
  const root = document.documentElement;
  return {
    scrolls: root.scrollWidth > innerWidth || root.scrollHeight > innerHeight,
    felt: box(document.querySelector("main")),
    buttons: [...document.querySelectorAll("header button")].map(box),
    cards: [...document.querySelectorAll("[data-card]")].map(card => {
      const index = card.querySelector("b");
      const [x, y, width, height] = box(index);
      pen.font = getComputedStyle(index).font;
      const seen = ([across, down]) =>
        document.elementFromPoint(x + width * across, y + height * down) === card;
      return {
        pile: card.dataset.pile,
        box: box(card),
        rank: pen.measureText("K").actualBoundingBoxAscent,
        legible: [[0.25, 0.2], [0.8, 0.2], [0.25, 0.85], [0.75, 0.85]].every(seen),
      };
    }),
  };
}"""


def inside(box, outer):
    return Box(*box).overlap(Box(*outer)) >= 0.999 * box[2] * box[3]


def check_fit(player, size, *, all_legible):
    player.page.set_viewport_size({"width": size[0], "height": size[1]})
    player.page.evaluate("document.fonts.ready")
    seen = player.page.evaluate(MEASURE)
    assert not seen["scrolls"], size
    assert all(inside(card["box"], seen["felt"]) for card in seen["cards"]), size
    assert all(inside(box, (0, 0, *size)) and min(box[2:]) >= 44 for box in seen["buttons"]), size
    for one, other in combinations(seen["cards"], 2):
        if one["pile"] != other["pile"]:
            # These boxes are upright ones round tilted cards, so their corners may just touch.
            assert Box(*one["box"]).overlap(Box(*other["box"])) <= 0.01 * one["box"][2] ** 2, size
    if all_legible:
        assert all(card["legible"] for card in seen["cards"]), size
        assert size not in SIZES or min(card["rank"] for card in seen["cards"]) >= 14, size
    return min(card["box"][2] for card in seen["cards"])


@pytest.mark.parametrize("game", LONG_FANS)
def test_the_table_fits_every_screen(visit, game):
    player = visit(f"?game={game}&deal=617")
    widths = {size: check_fit(player, size, all_legible=True) for size in SIZES + ZOOMED}
    assert widths[2560, 1440] > 1.5 * widths[1440, 900] > 150

    player.visit(link_to(LONG_FANS[game]))
    for left_handed in (False, True):
        player.set("Left-handed layout", left_handed)
        for size in SIZES + ZOOMED:
            check_fit(player, size, all_legible=False)


def test_a_fan_of_five_can_be_read_on_every_screen(visit):
    positions = (each for deal in range(1, 30) for each in hasty_game(FAN, deal).positions)
    # Past its Ace, a foundation covers cards.
    position = next(p for p in positions if max(map(len, p.fans)) == 5 and max(p.foundations) <= 1)
    player = visit(link_to(position))
    for size in SIZES:
        check_fit(player, size, all_legible=True)


def test_a_note_hides_no_card_and_no_tool(visit):
    player = visit("?game=fan&deal=2")
    boxes = """selector => [...document.querySelectorAll(selector)].map(
        node => Object.values(node.getBoundingClientRect().toJSON()).slice(0, 4))"""
    for left_handed in (False, True):
        player.set("Left-handed layout", left_handed)
        player.press("Hint")
        player.page.locator('[data-hint="from"]').wait_for()
        for size in SIZES + ZOOMED + LOW:
            player.page.set_viewport_size({"width": size[0], "height": size[1]})
            player.settle()
            (note,) = player.page.evaluate(boxes, "#message")
            assert min(note[2:]) > 0 and inside(note, (0, 0, *size)), size
            for box in player.page.evaluate(boxes, "[data-card], header .tool"):
                assert Box(*box).overlap(Box(*note)) <= 0.02 * box[2] * box[3], size


def test_the_look_follows_the_settings(visit):
    player = visit("?game=fan&deal=2")

    def colours(selector, part):
        read = "(nodes, part) => nodes.map(node => getComputedStyle(node)[part])"
        return len(set(player.page.eval_on_selector_all(selector, read, part)))

    def paper():
        return player.page.evaluate("getComputedStyle(document.body).backgroundColor")

    assert colours(".card", "color") == 2
    player.set("Four-colour deck", True)
    assert colours(".card", "color") == 4
    player.press("Box Fan")
    assert (colours(".card", "color"), colours('[data-rank="A"] i', "backgroundImage")) == (2, 4)

    right = player.middle("foundation-H")[0]
    player.set("Left-handed layout", True)
    assert player.middle("foundation-H")[0] < player.middle("fan-1")[0] < right
    player.set("Hide the clock and counts", True)
    assert not player.page.locator("#clock").is_visible()

    light = paper()
    player.page.emulate_media(color_scheme="dark")
    assert paper() != light
    player.press("Settings")
    player.page.get_by_label("Theme").select_option("light")
    assert paper() == light
