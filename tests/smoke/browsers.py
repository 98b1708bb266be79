"""Plays by pointer in Firefox and in WebKit, through all that depends on the browser.

docs/hosting.md says what to install. Exits 1 if any step fails.
"""

import argparse
import json
import os
import shutil
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from fan import BOX_FAN, FAN, VARIANTS, deal, is_descending, play, solve
from fan.course.chapters import Stage
from fan.engine.moves import HOME, Move
from fan.engine.piles import target_pile
from fan.formats.codec import start_of
from fan.formats.links import parse_link
from tests.hosting import hosted
from web.browser.geometry import DOUBLE_MILLISECONDS
from web.site.assemble import build
from web.table.picture import piles_of

PATIENCE_SECONDS = 120
STORAGE_2 = (Path(__file__).parents[1] / "cases" / "storage-version-2.json").read_text("utf-8")
CHAPTER = "pin"
# Neither driver can answer a file dialog, so the file is handed over inside the page.
KEEP_THE_DOWNLOAD = """(() => {
  const make = URL.createObjectURL;
  URL.createObjectURL = file => (file.text().then(text => self.exported = text), make(file));
  HTMLAnchorElement.prototype.click = () => {};
})()"""
CHOOSE_A_FILE = """(text => {
  const chosen = new DataTransfer(), field = document.getElementById("backup-file");
  chosen.items.add(new File([text], "backup.json"));
  field.files = chosen.files;
  field.dispatchEvent(new Event("change", { bubbles: true }));
})"""
# A point of an element that nothing covers. A pile's place may lie under its cards.
POINT = """(selector => {
  const node = document.querySelector(selector);
  if (node.closest("dialog")) node.scrollIntoView({ block: "center" });
  const { left, top, width, height } = node.getBoundingClientRect();
  const steps = [0.5, 0.3, 0.7, 0.15, 0.85];
  const points = steps.flatMap(x => steps.map(y => [left + width * x, top + height * y]));
  return points.find(point => node.contains(document.elementFromPoint(...point))) ?? points[0];
})"""


def program(*names):
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    raise FileNotFoundError(f"{names[0]} is not on the PATH")


class Firefox:
    def __init__(self):
        from marionette_driver.marionette import Marionette

        binary = program("firefox-esr", "firefox")
        self.driver = Marionette(bin=binary, headless=True, port=0, gecko_log=os.devnull)
        self.driver.start_session()
        self.driver.set_window_rect(width=1280, height=860)
        self.version = self.driver.session_capabilities["browserVersion"]

    def open(self, url):
        self.driver.navigate(url)

    def ask(self, expression):
        return self.driver.execute_script(f"return {expression}", sandbox=None)

    def perform(self, device):
        self.driver.actions.perform([device])

    def picture(self):
        return self.driver.screenshot(format="binary", full=False)

    def close(self):
        self.driver.quit(in_app=False)
        self.driver.cleanup()


class WebKit:
    def __init__(self):
        from selenium import webdriver
        from selenium.webdriver.webkitgtk.service import Service

        if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
            raise OSError("WebKit needs a display: run this under xvfb-run")
        self.driver = webdriver.WebKitGTK(service=Service(program("WebKitWebDriver")))
        self.driver.set_window_size(1280, 860)
        self.version = self.driver.capabilities["browserVersion"]

    def open(self, url):
        self.driver.get(url)

    def ask(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def perform(self, device):
        self.driver.execute("actions", {"actions": [device]})

    def picture(self):
        return self.driver.get_screenshot_as_png()

    def close(self):
        self.driver.quit()


BROWSERS = {"firefox": Firefox, "webkit": WebKit}


def wait_until(browser, expression):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not browser.ask(f"Boolean({expression})"):
        reason = browser.ask("document.querySelector('#failure:not([hidden]) p')?.textContent")
        if reason and "stalled" not in reason:  # a slow start may still finish
            raise AssertionError(reason)
        if time.monotonic() > deadline:
            raise TimeoutError(f"never true: {expression}")
        time.sleep(0.1)


def wait_for(browser, selector):
    wait_until(browser, f"document.querySelector('{selector}')")
    wait_until(browser, "!document.querySelector('[data-scene=gathering], [data-scene=dealing]')")
    wait_until(browser, "document.getAnimations().every(each => each.playState != 'running')")


def wait_for_text(browser, selector, text):
    wait_until(browser, f"document.querySelector('{selector}')?.textContent.includes('{text}')")


def press(browser, *selectors):
    """Presses the mouse on the first of these, and lets go on the last."""
    points = [browser.ask(f"{POINT}('{selector}')") for selector in selectors]
    first, *rest = [{"type": "pointerMove", "x": int(x), "y": int(y)} for x, y in points]
    down, up = ({"type": name, "button": 0} for name in ("pointerDown", "pointerUp"))
    browser.perform({"type": "pointer", "id": "mouse", "actions": [first, down, *rest, up]})


def click(browser, selector):
    """The page takes a quick second press for half of a double click."""
    wait_for(browser, selector)
    time.sleep(DOUBLE_MILLISECONDS / 1000)
    press(browser, selector)


def game_with_a_redeal():
    variant = next(variant for variant in VARIANTS.values() if variant.redeals)
    for number in range(1, 200):
        result = solve(deal(variant, number))
        if result.verdict == "won" and not all(isinstance(m, Move) for m in result.moves):
            return variant, number, result.moves
    raise LookupError("No deal is won with a redeal")


def play_line(browser, position, moves, aim=None):
    for move in moves:
        if aim and position.is_home(aim):
            return
        if is_descending(position):
            return  # Auto complete does the rest
        if isinstance(move, Move):
            places = [f'[data-card="{move.card}"]', f'[data-slot="{target_pile(position, move)}"]']
            # A click sends a card home; one click is enough to show that, and two might be double.
            is_click = move is next(m for m in moves if isinstance(m, Move) and m.to == HOME)
            press(browser, *places[: 1 if is_click else 2])
        else:
            press(browser, "#redeal")
        before, position = piles_of(position), play(position, move)
        for name, pile in piles_of(position).items():
            if pile.cards and pile.cards != before[name].cards and not is_descending(position):
                wait_for(browser, f'[data-card="{pile.cards[-1]}"][data-pile="{name}"]')


def start(browser, host, variant, query="", language="en"):
    folder = "" if language == "en" else f"{language}/"
    browser.open(f"{host.url}{folder}{variant.key}/{query}")
    wait_for(browser, f'html[lang="{language}"] body[data-state="playing"]')


def hint(browser):
    click(browser, "#hint")
    wait_for(browser, '[data-hint="from"]')


def figures(browser):
    """The statistics of the game on the table."""
    click(browser, '[data-action="menu"]')
    click(browser, '#menu [data-action="statistics"]')
    wait_for(browser, "#statistics[open] #figures dd")
    pairs = "[...document.querySelectorAll('#figures dt, #figures dd')].map(n => n.textContent)"
    texts = browser.ask(pairs)
    return dict(zip(texts[::2], texts[1::2], strict=True))


def migrate_version_2(browser, host):
    browser.open(host.url + "licences.html")
    browser.ask(f"void Object.assign(localStorage, {STORAGE_2})")
    start(browser, host, BOX_FAN)
    wait_for_text(browser, "#moves", "5 moves")
    wait_until(browser, "!Object.keys(localStorage).some(k => /:(round|record|unsaved):/.test(k))")
    start(browser, host, FAN, "?deal=617")
    assert figures(browser)["Won"] == "3"


def win_a_game(browser, host):
    variant, number, moves = game_with_a_redeal()
    start(browser, host, variant, f"?deal={number}")
    hint(browser)
    play_line(browser, deal(variant, number), moves)
    wait_for_text(browser, "#ending:not([hidden])", "You won!")


def go_back(browser, _host):
    click(browser, "#ending button")
    wait_for(browser, 'body[data-mode="review"]')
    click(browser, '[data-action="settings"]')
    wait_for(browser, "#settings[open]")
    for way, there in [
        ("back", 'body[data-mode="review"] #settings:not([open])'),
        ("back", 'body[data-mode="play"][data-state="won"]'),
        ("forward", 'body[data-mode="review"]'),
    ]:
        browser.ask(f"history.{way}()")
        wait_for(browser, there)


def take_a_chapter(browser, host):
    start(browser, host, FAN, f"?game=fan&learn={CHAPTER}.{Stage.SHOW}")
    wait_for_text(browser, "#panel-buttons", "Play it")
    click(browser, "#panel-buttons button")
    for stage in Stage:
        wait_until(browser, f"location.search.includes('learn={CHAPTER}.{stage}')")
        wait_for(browser, 'body[data-mode="drill"]')
        link = parse_link(browser.ask("location.search"))
        position = start_of(FAN, link.puzzle)
        time.sleep(DOUBLE_MILLISECONDS / 1000)
        play_line(browser, position, solve(position).moves, link.aim)
        if link.aim:
            wait_for_text(browser, "#exercise .primary", "Next")
            click(browser, "#exercise .primary")
    wait_for_text(browser, "#ending:not([hidden])", "✓")


def export_and_import(browser, host):
    variant = game_with_a_redeal()[0]
    click(browser, '[data-action="settings"]')
    browser.ask(KEEP_THE_DOWNLOAD)
    click(browser, '#settings[open] [data-action="export"]')
    wait_until(browser, "self.exported")
    backup = browser.ask("self.exported")
    with hosted(host.site) as elsewhere:  # another port, and so an empty storage
        start(browser, elsewhere, variant)
        click(browser, '[data-action="settings"]')
        browser.ask(f"{CHOOSE_A_FILE}({json.dumps(backup)})")
        wait_for_text(browser, "#backup-result", "Imported.")
        for game, wins in ((variant, "1"), (FAN, "3")):
            start(browser, elsewhere, game, "?deal=617")
            assert figures(browser)["Won"] == wins


def start_offline(browser, host):
    start(browser, host, FAN, "?deal=617")
    wait_until(browser, "navigator.serviceWorker.controller")
    host.stop()
    start(browser, host, FAN, "?deal=4", "fr")
    hint(browser)


STEPS = (migrate_version_2, win_a_game, go_back, take_a_chapter, export_and_import, start_offline)


def smoke(name, browser, host, screenshots):
    for step in STEPS:
        label, started = step.__name__.replace("_", " "), time.monotonic()
        try:
            step(browser, host)
        finally:
            if screenshots:
                (screenshots / f"{name}-{step.__name__}.png").write_bytes(browser.picture())
        print(f"{name} {browser.version}: {label}, {time.monotonic() - started:.1f} s", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=BROWSERS)
    parser.add_argument("--screenshots", type=Path, metavar="FOLDER", help="save one of each step")
    options = parser.parse_args()
    if options.screenshots:
        options.screenshots.mkdir(parents=True, exist_ok=True)
    failed = False
    with tempfile.TemporaryDirectory() as scratch:
        build(Path(scratch, "site"))
        for name in [options.only] if options.only else BROWSERS:
            try:
                with closing(BROWSERS[name]()) as browser, hosted(Path(scratch, "site")) as host:
                    # Or the browser's ordinary cache could pass for the offline copy.
                    host.cache_control = "no-store"
                    smoke(name, browser, host, options.screenshots)
            except Exception as error:
                print(f"{name} FAILED: {error!r}", file=sys.stderr)
                failed = True
    sys.exit(failed)


if __name__ == "__main__":
    main()
