"""What the benchmarks of the page share."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.hosting import chromium_options, hosted
from tests.web.player import Player
from web.site.assemble import build


@contextmanager
def players():
    """Builds and serves the site. Gives a function that makes a Player in a fresh browser."""
    with tempfile.TemporaryDirectory() as folder:
        build(site := Path(folder, "site"))
        with hosted(site) as host, sync_playwright() as playwright:
            browser = playwright.chromium.launch(**chromium_options(whole=True))
            yield lambda **options: Player(
                browser.new_context(service_workers="block", **options).new_page(), host.url
            )


def percentile(values, share):
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]
