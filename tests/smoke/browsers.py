"""Wins a game with a redeal in Firefox and in WebKit by pointer, then plays offline in French.

docs/hosting.md says what to install. Exits 1 if any step fails.
"""

import argparse
import os
import shutil
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

from fan import FAN, VARIANTS, deal, is_descending, play, solve
from fan.engine.moves import HOME, Move
from fan.engine.piles import target_pile
from tests.hosting import hosted
from web.site.assemble import build
from web.table.picture import piles_of

PATIENCE_SECONDS = 120
# A point of an element that nothing covers. A pile's place may lie under its cards.
POINT = """(selector => {
  const node = document.querySelector(selector);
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
        if browser.ask("document.body?.dataset.state") == "failed":
            raise AssertionError(browser.ask("document.getElementById('failure').textContent"))
        if time.monotonic() > deadline:
            raise TimeoutError(f"never true: {expression}")
        time.sleep(0.1)


def wait_for(browser, selector):
    wait_until(browser, f"document.querySelector('{selector}')")
    wait_until(browser, "document.getAnimations().every(each => each.playState != 'running')")


def press(browser, *selectors):
    """Presses the mouse on the first of these, and lets go on the last."""
    points = [browser.ask(f"{POINT}('{selector}')") for selector in selectors]
    first, *rest = [{"type": "pointerMove", "x": int(x), "y": int(y)} for x, y in points]
    down, up = ({"type": name, "button": 0} for name in ("pointerDown", "pointerUp"))
    browser.perform({"type": "pointer", "id": "mouse", "actions": [first, down, *rest, up]})


def game_with_a_redeal():
    variant = next(variant for variant in VARIANTS.values() if variant.redeals)
    for number in range(1, 200):
        result = solve(deal(variant, number))
        if result.verdict == "won" and not all(isinstance(m, Move) for m in result.moves):
            return variant, number, result.moves
    raise LookupError("No deal is won with a redeal")


def play_line(browser, position, moves):
    for move in moves:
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


def smoke(name, browser, host, screenshots):
    @contextmanager
    def step(label):
        started = time.monotonic()
        try:
            yield
        finally:
            if screenshots:
                (screenshots / f"{name}-{label.replace(' ', '-')}.png").write_bytes(
                    browser.picture()
                )
        print(f"{name} {browser.version}: {label}, {time.monotonic() - started:.1f} s", flush=True)

    def start(variant, number, language):
        folder = "" if language == "en" else f"{language}/"
        browser.open(f"{host.url}{folder}{variant.key}/?deal={number}")
        wait_for(browser, f'html[lang="{language}"] body[data-state="playing"]')

    def hint():
        press(browser, "#hint")
        wait_for(browser, '[data-hint="from"]')

    variant, number, moves = game_with_a_redeal()
    with step("start"):
        start(variant, number, "en")
    with step("hint"):
        hint()
    with step(f"{len(moves)} moves to a win"):
        play_line(browser, deal(variant, number), moves)
        wait_for(browser, 'body[data-state="won"]')
    wait_until(browser, "navigator.serviceWorker.controller")
    host.stop()
    with step("offline start"):
        start(FAN, 2, "fr")
    with step("offline hint"):
        hint()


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
