"""What all the cards do together: the first paint, a redeal and a win."""

import json
import re
from threading import Event

from playwright.sync_api import expect

from fan import FAN, deal, play
from fan.engine.moves import REDEAL
from fan.games import LA_BELLE_LUCIE
from tests.boards import link_to, position_of
from tests.web.player import PHONE, Player
from tests.web.test_fit import MEASURE, inside
from web.table.picture import piles_of

# Where the cards are when each scene ends, and when the win is told.
WATCH = """() => {
  const table = document.getElementById("table"), ending = document.getElementById("ending");
  const finish = () => table.getAnimations({ subtree: true }).forEach(each => each.finish());
  window.scenes = [];
  new MutationObserver(() => {
    const { scene } = table.dataset;
    if (scene == "gathering") finish();
    const stock = document.getElementById("redeal").getBoundingClientRect();
    const onStock = [...table.querySelectorAll("[data-pile^=fan]")].every(card => {
      const { x, y, width, height } = card.getBoundingClientRect();
      return Math.hypot(x + width / 2 - stock.x - stock.width / 2,
                        y + height / 2 - stock.y - stock.height / 2) < 2;
    });
    if (scene) scenes.push({ scene, onStock, lasts: Math.max(
      ...table.getAnimations({ subtree: true }).map(a => a.effect.getComputedTiming().endTime)) });
  }).observe(table, { attributeFilter: ["data-scene"] });
  new MutationObserver(() => { if (!ending.hidden) window.told ??= performance.now(); })
    .observe(ending, { attributeFilter: ["hidden"] });
}"""


def test_cards_gather_for_a_redeal_and_land_before_the_win_is_told(visit_alone):
    start = position_of(LA_BELLE_LUCIE, "QS KS", "KH")
    player = visit_alone(link_to(start), reduced_motion="no-preference", **PHONE)
    page = player.page
    page.evaluate(WATCH)
    page.locator("#redeal").tap()
    page.wait_for_function("scenes.length >= 2")
    scenes = [(each["scene"], each["onStock"]) for each in page.evaluate("scenes")]
    assert scenes[:2] == [("gathering", True), ("dealing", True)]
    player.sees(play(start, REDEAL))

    player.visit(link_to(position_of(FAN, "QS KS", "KH")))
    ring = "node => getComputedStyle(node).boxShadow"  # which a finished suit's King wears
    assert player.card("KC").evaluate(ring) == player.card("KD").evaluate(ring)
    assert player.card("KH").evaluate(ring) != player.card("KD").evaluate(ring)
    page.evaluate(WATCH)
    tapped = page.evaluate("performance.now()")
    player.tap("KS")
    expect(player.ending).to_be_visible()
    (win,), told = page.evaluate("[scenes, told]")
    assert win["scene"] == "celebrating" and told - tapped > win["lasts"] > 0

    page.emulate_media(reduced_motion="reduce")
    for width, height in [(320, 568), (640, 360), (820, 1180), (1440, 900)]:
        page.set_viewport_size({"width": width, "height": height})
        player.settle()
        seen = page.evaluate(MEASURE)
        hidden = [name for name, card in seen["cards"].items() if not card["legible"]]
        assert not hidden, width
        assert all(inside(card["box"], seen["felt"]) for card in seen["cards"].values()), width


def test_the_first_paint_needs_no_python(new_page, host):
    host.faults["runtime/*.wasm"] = rest = Event()
    player = Player(page := new_page(), host.url)
    page.goto(host.url + "?game=la-belle-lucie&deal=5", wait_until="domcontentloaded")
    expect(page.locator("#introduction")).to_contain_text(re.compile("La Belle Lucie.*Build down"))

    position = deal(FAN, 2)
    picture = {
        "address": "",
        "body": {"game": "fan", "fans": "18", "theme": "dark"},
        "texts": {"board-label": "Deal #2", "moves": "0 moves", "clock": "0:00"},
        "piles": {name: pile.encode() for name, pile in piles_of(position).items()},
    }
    page.evaluate("text => localStorage['fan-solitaire:picture'] = text", json.dumps(picture))
    page.goto(host.url, wait_until="domcontentloaded")
    player.sees(position)
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")

    picture["body"]["game"] = "la-belle-lucie,spaces=kings"
    page.evaluate("text => localStorage['fan-solitaire:picture'] = text", json.dumps(picture))
    page.goto(host.url, wait_until="domcontentloaded")
    player.sees(position)

    page.evaluate("history.replaceState('0|a place that the picture does not show', '')")
    page.reload(wait_until="domcontentloaded")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator("[data-pile], #introduction")).to_have_count(0)
    page.close()
    rest.set()


def test_the_styles_need_nothing_that_an_older_browser_lacks(site):
    page = (site / "index.html").read_text(encoding="utf-8")
    (styles,) = re.findall(r"<style>(.*?)</style>", page, re.DOTALL)
    newer = r"light-dark\(|\b(?:round|mod|pow|sin|cos|atan2)\(|content:[^;}]*/ *\"\""
    assert not re.findall(newer, styles)
