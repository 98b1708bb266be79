import re
from threading import Event

import pytest
from playwright.sync_api import expect

from fan import FAN, deal
from tests.hosting import hosted, run_python
from tests.web.player import Player
from web.site.assemble import build
from web.site.project import Project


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


@pytest.mark.parametrize("lack", ["CSS.supports = () => false", "delete self.DecompressionStream"])
def test_an_old_browser_is_told_so_and_downloads_no_runtime(new_page, host, lack):
    page = new_page()
    page.add_init_script(lack)
    page.goto(host.url)
    expect(page.get_by_role("alert")).to_contain_text("too old")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    expect(page.get_by_role("button")).to_have_count(0)
    page.evaluate("new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)))")
    assert not page.evaluate("performance.getEntriesByName('runtime-requested').length")


def test_so_is_one_that_cannot_parse_the_loader(new_page, site, tmp_path):
    text = (site / "index.html").read_text("utf-8")
    text = re.sub(r'<meta http-equiv="Content-Security-Policy".*?>', "", text)
    (tmp_path / "index.html").write_text(text.replace("self.loaderRuns=", "?!="), "utf-8")
    with hosted(tmp_path) as host:
        page = new_page(expected_errors=["Unexpected token", "404"])
        page.goto(host.url)
        expect(page.get_by_role("alert")).to_contain_text("too old")


def test_the_game_also_runs_on_the_stock_runtime(new_page, site, tmp_path):
    build(tmp_path / "stock", stock=True)
    for ours, theirs in (("*.wasm", "pyodide.asm.wasm"), ("library-*", "python_stdlib.zip")):
        [file] = tmp_path.glob(f"stock/runtime/{ours}")
        assert file.read_bytes() == (Project().node_modules / "pyodide" / theirs).read_bytes()
    with hosted(tmp_path / "stock") as host:
        Player(new_page(), host.url).visit("?game=fan&deal=2").follow_hint()
