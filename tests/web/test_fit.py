"""All 52 cards fit every screen, can be read, and keep to their own piles."""

from itertools import combinations, pairwise
from math import dist

import pytest
from playwright.sync_api import expect

from fan import BOX_FAN, FAN, variant_named
from fan.games import VARIANTS
from tests.boards import link_to, position_of
from web.browser.geometry import Box
from web.table.picture import traits_of

PHONES = [(320, 568), (360, 640), (640, 360), (390, 844)]
TABLET = (820, 1180)
SIZES = [*PHONES, TABLET, (1180, 820), (1440, 900), (2560, 1440)]

BORDERLINE = [(844, 390), (768, 950), (1024, 690)]  # a panel would tip these into another shape

COARSE = {"device_scale_factor": 0.25}  # the layout is the same, and painting it costs far less

CROWDED = position_of(
    BOX_FAN,
    *("5D 2D KS QH JS TH 9C 8D 7S 6H 5S 4D 3S 2H", "3C KH QS JD TC 9H 8S 7D 6C 5H 4S", "KD"),
    *("KC", "", "2C", "2S 3D QC JH TS 9D 8C 7H 6S", "3H", "", "", "", ""),
    "4H 4C QD JC TD 9S 8H 7C 6D 5C",
)

# Lanes are shared out when the browser reports the new size, in the next frame.
MEASURE = """async () => {
  await document.fonts.ready;
  for (const frame of [1, 2]) await new Promise(requestAnimationFrame);
  const box = node => Object.values(node.getBoundingClientRect().toJSON()).slice(0, 4);
  const shown = selector => [...document.querySelectorAll(selector)].filter(n => n.offsetWidth);
  const pen = document.createElement("canvas").getContext("2d");
  const root = document.documentElement;
  // Points in the corners of each index, which tilt with their card.
  const corners = [[15, 15], [85, 15], [85, 85], [15, 85]];
  for (const index of document.querySelectorAll(".card b:first-child:not(:has(u))")) {
    for (const [x, y] of corners) {
      const point = index.appendChild(document.createElement("u"));
      Object.assign(point.style, { position: "absolute", left: `${x}%`, top: `${y}%` });
    }
  }
  return {
    scrolls: root.scrollWidth > innerWidth || root.scrollHeight > innerHeight,
    felt: box(document.querySelector("main")),
    buttons: shown("header button, #table button").map(box),
    places: shown("#table .slot, #table button").map(box),
    cards: Object.fromEntries(shown("[data-card]").map(card => {
      const index = card.querySelector("b");
      const { fontSize, fontFamily } = getComputedStyle(index);
      pen.font = `700 ${fontSize} ${fontFamily}`;
      const seen = point => document.elementFromPoint(...box(point).slice(0, 2)) === card;
      return [card.dataset.card, {
        pile: card.dataset.pile,
        box: box(card),
        width: card.offsetWidth,
        font: parseFloat(fontSize),
        rank: pen.measureText("K").actualBoundingBoxAscent,
        legible: [...index.children].every(seen),
      }];
    })),
  };
}"""

# As in the oldest Firefox that runs Pyodide.
FORGET_REGISTERED_PROPERTIES = """() => {
  const [sheet] = document.styleSheets, before = sheet.cssRules.length;
  for (let n = before; n--; ) if (sheet.cssRules[n] instanceof CSSPropertyRule) sheet.deleteRule(n);
  return before - sheet.cssRules.length;
}"""


# What lies on the table, as parts of the table's width, and what the words beside it overlap.
SURVEY = """async () => {
  for (const frame of [1, 2]) await new Promise(requestAnimationFrame);
  const shown = selector => [...document.querySelectorAll(selector)].filter(n => n.offsetWidth);
  const box = node => node.getBoundingClientRect();
  const meet = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const things = shown(".card, .slot, #table button"), table = box(shown("#table")[0]);
  const words = shown(".note, #finish, dialog.docked").map(box);
  const spills = n => n.scrollHeight > n.clientHeight || n.scrollWidth > n.clientWidth;
  return {
    words: words.length,
    table: [table.x, table.y, table.width],
    covered: things.filter(n => words.some(w => meet(w, box(n)))).map(n => n.outerHTML),
    spilt: shown("#table button").filter(spills).map(node => node.id),
    places: things.map(box).flatMap(({ x, y, width, height }) =>
      [x - table.x, y - table.y, width, height].map(length => length / table.width)),
    faces: shown(".card b, .card i").map(part => [part.offsetLeft, part.offsetTop]),
  };
}"""
# A note or a panel with more words than any real one.
SAY_MUCH = """kind => {
  document.querySelector("#much")?.remove();
  if (!kind) return;
  const node = document.createElement(kind == "note" ? "div" : "dialog");
  Object.assign(node, { id: "much", className: kind, open: true });
  node.append("Words. ".repeat(70));
  if (kind == "note") document.querySelector("#notes").prepend(node);
  else document.querySelector("#dock").before(node);
}"""


def inside(box, outer):
    return Box(*box).overlap(Box(*outer)) >= 0.999 * box[2] * box[3]


def measure(player, size):
    player.page.set_viewport_size({"width": size[0], "height": size[1]})
    return player.page.evaluate(MEASURE)


def check_fit(player, size):
    """Returns what it saw of the cards in the fans."""
    seen = measure(player, size)
    cards = seen["cards"].values()
    assert not seen["scrolls"], size
    assert all(inside(box, (0, 0, *size)) and min(box[2:]) >= 44 for box in seen["buttons"]), size
    assert all(inside(box, seen["felt"]) for box in [*seen["places"], *(c["box"] for c in cards)])
    assert not any(Box(*a).overlap(Box(*b)) for a, b in combinations(seen["places"], 2)), size
    for one, other in combinations(cards, 2):
        if one["pile"] != other["pile"]:
            # These boxes are upright ones round tilted cards, so their corners may just touch.
            assert Box(*one["box"]).overlap(Box(*other["box"])) <= 0.03 * one["box"][3] ** 2, size
    in_fans = {name: card for name, card in seen["cards"].items() if "fan" in card["pile"]}
    unread = [name for name, card in in_fans.items() if not card["legible"] or card["font"] < 12]
    assert not unread, size
    return in_fans


def least(cards, what):
    return min(card[what] for card in cards.values())


def one_game_for_each_table():
    return {
        (game.fan_count, game.cells, bool(game.redeals)): game for game in VARIANTS.values()
    }.values()


def test_every_table_fits_every_screen_in_either_hand(visit_alone):
    player = visit_alone("?game=fan&deal=617", **COARSE)
    for left_handed, sizes in [(False, SIZES), (True, [(360, 640), (640, 360)])]:
        player.set("Left-handed layout", left_handed)
        for game in one_game_for_each_table():
            player.choose_game(game)
            for size in sizes:
                cards = check_fit(player, size)
                assert size != TABLET or least(cards, "width") >= 110
                assert min(size) < 360 or size[1] < 500 or least(cards, "rank") >= 14, size
            assert (player.middle("foundation-H")[0] < player.middle("fan-1")[0]) == left_handed
            assert player.page.locator("[data-slot^=cell]:visible").count() == game.cells
            assert player.page.locator("#redeal").is_visible() == bool(game.redeals)


def survey(player, size):
    player.page.set_viewport_size({"width": size[0], "height": size[1]})
    seen = player.page.evaluate(SURVEY)
    assert not seen["covered"] and not seen["spilt"], size
    return seen


def test_long_notes_and_panels_only_shrink_the_table(visit_alone):
    player = visit_alone(link_to(CROWDED), **COARSE)
    for game in one_game_for_each_table():
        player.choose_game(game)  # Box Fan comes back with its crowded board
        for size in [*(SIZES[:-1] if game == BOX_FAN else PHONES[::2]), *BORDERLINE]:
            alone = survey(player, size)
            for kind in ("note", "docked"):
                player.page.evaluate(SAY_MUCH, kind)
                seen = survey(player, size)
                assert seen["words"] and seen["faces"] == alone["faces"], (size, kind)
                assert seen["places"] == pytest.approx(alone["places"], abs=1e-3), (size, kind)
            player.page.evaluate(SAY_MUCH, None)

    player.choose_game(BOX_FAN)
    player.page.evaluate(SAY_MUCH, "note")
    assert survey(player, (320, 568))["table"][2] < 260
    card = "6S"
    (x, y), before = player.point(card), player.card(card).bounding_box()
    player.lift(card, (x + 60, y - 90))
    player.page.evaluate(SAY_MUCH, None)
    survey(player, (320, 568))
    after = player.card(card).bounding_box()
    assert dist((after["x"] - before["x"], after["y"] - before["y"]), (60, -90)) < 4


def test_everyday_notes_move_no_card(visit_alone):
    player = visit_alone("?game=fan&deal=273")
    sizes = [*SIZES[:-1], *BORDERLINE]

    def tables():
        return [survey(player, size)["table"] for size in sizes]

    expect(player.page.locator("#offer")).to_contain_text("Teach me")
    with_the_offer = tables()
    for card in ("8S", "AS", "AH", "AC", "TS", "6S", "5S"):
        player.click(card)
    assert tables() == with_the_offer
    player.click("QS")
    expect(player.ending).to_contain_text("No moves left")
    player.click("6D")
    expect(player.message).to_contain_text("needs an uncovered 7")
    assert tables() == with_the_offer


def test_a_draw_has_a_place_on_the_table_even_with_no_redeal():
    assert traits_of(variant_named("la-belle-lucie,redeals=0,draws=1"))["stock"] == "yes"
    assert traits_of(FAN)["stock"] == "no"


def test_large_text_stays_on_the_stock(visit_alone):
    player = visit_alone("?game=la-belle-lucie&deal=2&lang=de")
    player.page.evaluate("document.documentElement.style.fontSize = '32px'")
    for size in [*PHONES, TABLET]:
        survey(player, size)


def test_a_fan_of_eight_shows_every_index_and_gives_the_room_back(visit_alone):
    player = visit_alone("?game=fan&deal=29", viewport={"width": 360, "height": 640})
    dealt = measure(player, (360, 640))["cards"]
    run = ["9C", "8C", "7C", "6C", "5C"]
    for card in run:
        player.click(card)
    (fan,) = (cards for cards in player.piles().values() if len(cards) == 8)
    for size in SIZES:
        cards = check_fit(player, size)
        corners = [cards[card]["box"][:2] for card in fan]
        assert min(dist(*pair) for pair in pairwise(corners)) >= 14, size
        assert not player.marked("tight"), size
    for _ in run:
        player.press("Undo")
    player.page.mouse.move(0, 0)
    assert measure(player, (360, 640))["cards"] == dealt


def test_runs_fold_into_legible_bands_and_open_when_held(visit_alone):
    player = visit_alone(link_to(CROWDED))
    laid_out = {size: check_fit(player, size) for size in SIZES}
    assert player.page.evaluate(FORGET_REGISTERED_PROPERTIES)
    for size in [(640, 360), (1440, 900), (360, 640)]:
        for name, card in check_fit(player, size).items():
            assert dist(card["box"], laid_out[size][name]["box"]) < 1, (size, name)

    assert "9C" in player.marked("band")
    player.page.mouse.move(*player.point("9C"))
    player.page.mouse.down()
    player.page.locator("[data-spread]").first.wait_for()
    cards = measure(player, (360, 640))["cards"]
    held = {str(card): cards[str(card)] for card in CROWDED.fans[0]}
    assert all(card["legible"] for card in held.values()) and least(held, "rank") >= 14
