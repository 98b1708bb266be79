from threading import Event

from playwright.sync_api import expect

from fan import FAN, deal
from tests.hosting import run_python
from tests.web.player import Player


def test_the_cards_come_first_and_progress_follows_the_bytes(new_page, host):
    host.faults["runtime/*.wasm"] = rest = Event()
    page = new_page()
    page.goto(host.url)
    expect(page.locator("[data-card][data-pile]")).to_have_count(52)

    page.wait_for_function("document.getElementById('loading-progress').value > 0.4")
    share = page.evaluate("document.getElementById('loading-progress').value")
    assert share < 0.85
    expect(page.locator("#loading-text")).to_contain_text("%")
    assert host.bytes_before_runtime() <= 150_000
    pictures, runtime = page.evaluate(
        """() => [/\\/(art|fonts)\\//, /\\.gz$/].map(pattern => performance
            .getEntriesByType("resource").filter(entry => pattern.test(entry.name))
            .map(entry => entry.toJSON()))"""
    )
    assert max(p["startTime"] for p in pictures) <= min(r["startTime"] for r in runtime)
    assert not page.workers

    rest.set()
    Player(page, host.url).ready()


def test_the_policy_refuses_injected_script_and_other_origins(new_page, site_url, host):
    page = new_page(expected_errors=["Content Security Policy"])
    Player(page, site_url).visit()
    refused = page.evaluate(
        """(elsewhere) => new Promise(resolve => {
          const seen = new Set();
          addEventListener("securitypolicyviolation", event => {
            if (seen.add(event.effectiveDirective).size == 3) resolve([...seen].sort());
          });
          const script = document.createElement("script");
          script.textContent = "window.injected = true";
          document.body.append(script);
          new Image().src = elsewhere;
          fetch(elsewhere).catch(() => {});
          setTimeout(() => resolve([...seen]), 30000);
        })""",
        host.url + "icon.svg",
    )
    assert refused == ["connect-src", "img-src", "script-src-elem"]
    assert page.evaluate("window.injected") is None
    assert host.sent == []


def test_python_starts_in_page_and_worker_without_indexeddb(new_page, site_url):
    page = new_page()
    page.add_init_script(
        "IDBFactory.prototype.open = () => { throw new DOMException('No', 'SecurityError'); }"
    )
    player = Player(page, site_url).visit("?game=fan&deal=2")
    player.sees(deal(FAN, 2))
    player.press("Hint")
    expect(page.locator('[data-hint="from"]')).to_have_count(1)
    assert page.evaluate("indexedDB.databases()") == []  # so the worker opened none either


def test_the_cut_library_can_still_report_an_error(new_page, site_url):
    page = new_page(expected_errors=[r"runtime/pyscript-"])
    Player(page, site_url).visit()
    with page.expect_console_message(lambda message: "Did you mean: 'upper'" in message.text):
        run_python(
            page,
            "import asyncio\nasync def slip(): ''.uper()\nasyncio.ensure_future(slip())\nNone",
        )
