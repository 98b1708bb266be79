import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.hosting import chromium_options, hosted
from tests.web.player import Player

# Only a failing test waits this long; a busy machine must not fail a sound one.
PATIENCE_MILLISECONDS = 60_000
# A test's page is gone before optimising Python's WebAssembly could pay for itself.
QUICK_START = ["--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering", "--disable-gpu"]
SMALL_DESKTOP = {"width": 1000, "height": 600}
SILENT_WORKER = "self.Worker = class extends EventTarget { postMessage() {} terminate() {} }"
expect.set_options(timeout=PATIENCE_MILLISECONDS / 2)


@pytest.fixture(scope="session")
def site_url(site):
    """The built site's address, under a sub-path, with its closing slash."""
    with hosted(site) as host:
        yield host.url


@pytest.fixture
def host(site):
    """A server for this test alone, to count its bytes, break it or stop it."""
    with hosted(site) as host:
        yield host


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(args=QUICK_START, **chromium_options())
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser):
    """Makes a page in a fresh context, with Playwright's options for one.

    A console error, an uncaught exception or an outside request in any of the context's pages fails
    the test, unless it matches a pattern in `expected_errors`.
    """
    contexts, problems = [], []

    def make(*, expected_errors=(), **options):
        def note(problem):
            if not any(re.search(pattern, problem) for pattern in expected_errors):
                problems.append(problem)

        def check_console(message):
            if message.type == "error":
                note(f"{message.text} ({message.location['url']})")

        def check_request(request):
            address = urlsplit(request.url)
            if address.scheme not in ("blob", "data") and address.hostname != "127.0.0.1":
                note(f"outside request: {request.url}")

        context = browser.new_context(
            **{"service_workers": "block", "viewport": SMALL_DESKTOP, **options}
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MILLISECONDS)
        context.on("console", check_console)
        context.on("weberror", lambda event: note(f"uncaught: {event.error}"))
        context.on("request", check_request)
        return context.new_page()

    yield make
    # Closing a context cuts off its downloads, and what they say about that is no fault.
    seen = list(problems)
    for context in contexts:
        context.close()
    assert not seen, "\n".join(seen)


@pytest.fixture
def visit(new_page, site_url):
    """Opens the game as a new Player. To save time, cards glide only if a test asks."""

    def open_game(query="", *, before=None, **options):
        page = new_page(**{"reduced_motion": "reduce", **options})
        if before:
            page.context.add_init_script(before)
        return Player(page, site_url).visit(query)

    return open_game


@pytest.fixture
def visit_alone(visit):
    """The same for a test that asks the solver nothing, and so need not pay for a second Python."""

    def open_game(query="", *, before="", **options):
        return visit(query, before=f"{SILENT_WORKER};{before}", **options)

    return open_game
