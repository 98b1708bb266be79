"""Starts the game in Firefox and in WebKit, moves, asks for a hint, and does it again offline.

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

from fan import BOX_FAN, FAN, deal, legal_moves
from fan.engine.moves import HOME
from fan.site.assemble import build
from tests.hosting import hosted

PATIENCE_SECONDS = 120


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


def click(browser, selector):
    browser.driver.find_element("css selector", selector).click()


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

    def play(variant, number, state):
        card = next(move.card for move in legal_moves(deal(variant, number)) if move.to == HOME)
        with step(f"{state} start"):
            browser.open(f"{host.url}?game={variant.key}&deal={number}")
            wait_for(browser, 'body[data-state="playing"]')
        with step(f"{state} move"):
            click(browser, f'[data-card="{card}"]')
            wait_for(browser, f'[data-card="{card}"][data-pile^="foundation"]')
        with step(f"{state} hint"):
            click(browser, "#hint")
            wait_for(browser, '[data-hint="from"]')

    play(FAN, 2, "online")
    wait_until(browser, "navigator.serviceWorker.controller")
    host.stop()
    play(BOX_FAN, 2, "offline")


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
