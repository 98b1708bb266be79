"""The runtime and the worker, each made to fail."""

import json
from threading import Event

import pytest
from playwright.sync_api import expect

from fan import FAN, deal
from tests.hosting import hosted, run_python
from tests.projects import append
from tests.web.player import Player
from web.site.assemble import build

WINNABLE = "?game=fan&deal=2"
ANY_ERROR_BUT_A_REQUEST = ["^(?!outside request)"]


def sees_failure(page, reason):
    expect(page.locator("body")).to_have_attribute("data-state", "failed")
    expect(page.locator("#failure-reason")).to_be_visible()
    expect(page.locator("#failure-reason")).to_contain_text(reason)


def sees_hint(page):
    expect(page.locator('[data-hint="from"]')).to_have_count(1, timeout=90_000)


@pytest.mark.parametrize(
    ("file", "fault", "reason"),
    [
        ("*.wasm", "missing", "could not be downloaded"),
        ("*.wasm", "garbled", "damaged"),
        ("library-*", "garbled", "Python could not start"),
        ("app-*", "missing", "could not be downloaded"),
        ("pyodide-glue-*", "missing", "could not be downloaded"),
        ("pyscript-*", "missing", "could not be downloaded"),
        ("interpreter-*", "missing", "could not be downloaded"),
    ],
)
def test_a_runtime_that_cannot_load_is_reported(new_page, host, file, fault, reason):
    host.faults[f"runtime/{file}"] = fault
    page = new_page(expected_errors=ANY_ERROR_BUT_A_REQUEST)
    page.goto(host.url)
    sees_failure(page, reason)


def test_retry_opens_the_same_link(new_page, host):
    host.faults["runtime/*.wasm"] = "cut"
    page = new_page(expected_errors=ANY_ERROR_BUT_A_REQUEST)
    page.goto(host.url + WINNABLE)
    sees_failure(page, "could not be downloaded")
    host.faults.clear()
    with page.expect_event("load"):
        page.locator("#retry").click()
    Player(page, host.url).ready().sees(deal(FAN, 2))


def test_a_browser_without_webassembly_is_told_so(new_page, site_url):
    page = new_page(expected_errors=["WebAssembly"])
    page.add_init_script("delete self.WebAssembly")
    page.goto(site_url)
    sees_failure(page, "WebAssembly")


def test_an_exception_while_the_app_starts_is_reported(new_page, project, tmp_path):
    append(project.web / "app.py", "\ndef start():\n    raise RuntimeError('on purpose')\n")
    build(tmp_path / "out", project=project)
    with hosted(tmp_path / "out") as host:
        page = new_page(expected_errors=["on purpose"])
        page.goto(host.url)
        sees_failure(page, "Python could not start")


def test_a_stalled_download_is_reported_and_may_still_finish(new_page, host):
    host.faults["runtime/*.wasm"] = rest = Event()
    page = new_page()
    page.clock.install()
    page.goto(host.url)
    page.wait_for_function("document.getElementById('loading-progress').value > 0.4")
    # Bytes that are still on their way put the alarm off.
    for _ in range(500):
        page.clock.fast_forward(60_000)
        if page.locator("#failure").is_visible():
            break
    else:
        pytest.fail("The stall was never reported")
    rest.set()
    expect(page.locator("body")).to_have_attribute("data-state", "playing")
    expect(page.locator("#failure")).to_be_hidden()


def test_a_worker_that_dies_hangs_or_crashes_is_replaced_and_the_hint_comes(new_page, site_url):
    page = new_page(expected_errors=["on purpose", "ErrorEvent"])
    with page.expect_worker() as started:
        player = Player(page, site_url).visit(WINNABLE)
    player.press("Hint")
    sees_hint(page)
    for deal_number, harm in {3: "close()", 4: "for (;;);", 6: "throw Error('on purpose')"}.items():
        player.open_deal(deal_number)
        # It breaks on the request for the hint, so the job in hand has to go to the next worker.
        started.value.evaluate(
            f"""addEventListener("message", ({{ data }}) => {{
                if (data.includes("BestPlay")) {{ {harm} }}
            }}, true)"""
        )
        with page.expect_worker() as started:
            player.press("Hint")
        sees_hint(page)


def test_a_worker_that_cannot_start_leaves_the_game_playable(new_page, host):
    # The page's own files arrive, but are gone by the time the worker wants them.
    host.cache_control = "no-store"
    host.faults["runtime/*.wasm"] = rest = Event()
    page = new_page(expected_errors=["404"])
    page.goto(host.url + WINNABLE)
    page.wait_for_function("document.getElementById('loading-progress').value > 0.4")
    host.faults["runtime/*.wasm"] = "missing"
    rest.set()
    player = Player(page, host.url).ready()
    player.press("Hint")
    expect(player.message).to_contain_text("could not run")
    player.click("AS")
    player.sees_card_in("AS", "foundation-S")
    player.press("New deal")
    expect(player.message).to_contain_text("no promise of a win")
    expect(page.locator("#board-label")).to_have_text("Any shuffle")
    player.press("Go back to it")
    player.sees_card_in("AS", "foundation-S")

    host.faults.clear()
    player.press("Hint")
    sees_hint(page)


CLIENT_TRIAL = """
import asyncio, json, js
from fan import BOX_FAN, FAN, deal
from fan.coach.protocol import Solve
from fan.modes.searches import Priority
from web.client import SolverClient, SolverUnavailableError

async def trial():
    client, progress, started = SolverClient(), [], asyncio.Event()
    def note(report):
        progress.append(report.nodes)
        started.set()
    endless = Solve(deal(BOX_FAN, 1008784))
    slow = asyncio.ensure_future(client.ask(endless, Priority.SHOWN, note))
    await started.wait()
    first = await client.ask(Solve(deal(FAN, 2)), Priority.AWAITED)
    overtaken = not slow.done()
    slow.cancel()
    # Idle work would never get its turn if the worker still had the other.
    second = await client.ask(Solve(deal(FAN, 1)), Priority.IDLE)
    try:
        await client.ask(Solve("no board"), Priority.AWAITED)
    except SolverUnavailableError:
        third = await client.ask(Solve(deal(FAN, 2)), Priority.AWAITED)
    return [[first, second, third], overtaken, progress == sorted(progress)]

js.outcome = json.dumps(await trial())
"""


def test_the_client_overtakes_cancels_and_outlives_a_job_that_raises(new_page, site_url):
    page = new_page(expected_errors=["AttributeError"])
    Player(page, site_url).visit(WINNABLE)
    run_python(page, CLIENT_TRIAL)
    outcome = page.wait_for_function("window.outcome", timeout=120_000).json_value()
    assert json.loads(outcome) == [["won", "lost", "won"], True, True]
