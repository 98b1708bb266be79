"""Times the start of the built site beside a bare loadPyodide() page on Pyodide's stock files.

Each run starts Chromium on an empty profile, visits, leaves and returns. The two pages take turns,
so that a busy spell on the machine falls on both.
"""

import argparse
import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.hosting import chromium_options, hosted
from web.site.assemble import build
from web.site.project import Project

BARE_PAGE = """<!doctype html><link rel="icon" href="data:,"><script type="module">
import { loadPyodide } from "./pyodide.mjs";
await loadPyodide();
performance.mark("python-live");
</script>"""

# Both watchers are passive: polling from outside would take time from the start that is measured.
WATCH_FOR_CARDS = """
new MutationObserver((_, observer) => {
  if (document.querySelectorAll("[data-card][data-pile]").length < 52) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => performance.mark("cards-drawn")));
}).observe(document, { subtree: true, childList: true, attributeFilter: ["data-pile"] });
"""
TIMES_ONCE_LIVE = """() => new Promise((resolve) => new PerformanceObserver(() => {
  const entries = ["mark", "paint"].flatMap((type) => performance.getEntriesByType(type));
  const times = Object.fromEntries(entries.map((entry) => [entry.name, entry.startTime / 1000]));
  if ("python-live" in times) resolve(times);
}).observe({ type: "mark", buffered: true }))"""


def write_bare_site(folder):
    shutil.copytree(Project().node_modules / "pyodide", folder)
    (folder / "index.html").write_text(BARE_PAGE)


def visit(page, host, is_game):
    host.sent.clear()
    page.goto(host.url, wait_until="commit")
    times = page.evaluate(TIMES_ONCE_LIVE)
    figures = {"live": times["python-live"]}
    if is_game:
        figures["cards"] = max(times["cards-drawn"], times["first-contentful-paint"])
        figures["bytes to cards"] = host.bytes_before_runtime()
        # The bytes include the offline copy and whatever the worker fetches.
        page.wait_for_function("navigator.serviceWorker.controller")
        page.get_by_role("button", name="Hint", exact=True).click()
        page.wait_for_selector("[data-hint=from]")
    figures["bytes"] = host.bytes_sent()
    page.goto("about:blank")
    return figures


def first_visit_and_return(playwright, host, is_game, megabits):
    with tempfile.TemporaryDirectory() as profile:
        context = playwright.chromium.launch_persistent_context(
            profile, **chromium_options(whole=True)
        )
        context.add_init_script(WATCH_FOR_CARDS)
        page = context.pages[0]
        # A browser that has only just been launched is still busy with itself.
        page.goto("data:text/html,<p>Ready")
        page.wait_for_timeout(1500)
        if megabits:
            session = context.new_cdp_session(page)
            session.send("Network.enable")
            line = {"offline": False, "latency": 40, "uploadThroughput": -1}
            line["downloadThroughput"] = megabits * 125_000
            session.send("Network.emulateNetworkConditions", line)
        visits = [visit(page, host, is_game) for _ in range(2)]
        context.close()
    return visits


def print_table(game_runs, bare_runs, other_runs=None):
    def medians(runs, figure):
        return [median(run[which][figure] for run in runs) for which in range(2)]

    def row(label, pattern, values):
        print(f"| {label} | {' | '.join(pattern.format(value) for value in values)} |")

    def ratios(above, below):
        return [a / b for a, b in zip(above, below, strict=True)]

    cards, live = medians(game_runs, "cards"), medians(game_runs, "live")
    bare = medians(bare_runs, "live")
    print(f"| Median of {len(game_runs)} | First visit | Return |\n|---|---|---|")
    row("Cards on the table", "{:.2f} s", cards)
    row("Python live", "{:.2f} s", live)
    row("Bare `loadPyodide()`", "{:.2f} s", bare)
    row("Python live ÷ bare", "{:.2f}", ratios(live, bare))
    if other_runs:
        row("Python live ÷ the other build's", "{:.2f}", ratios(live, medians(other_runs, "live")))
    row("Cards ÷ Python live", "{:.2f}", ratios(cards, live))
    before = medians(game_runs, "bytes to cards")
    row("Sent before the runtime", "{:.0f} KB", [size / 1e3 for size in before])
    row("Sent in all", "{:.2f} MB", [size / 1e6 for size in medians(game_runs, "bytes")])
    row("Sent for the bare page", "{:.2f} MB", [size / 1e6 for size in medians(bare_runs, "bytes")])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--megabits", type=float, help="slow the line to this, with 40 ms of delay")
    parser.add_argument("--beside", type=Path, metavar="SITE", help="another build to compare with")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        build(Path(scratch, "game"))
        write_bare_site(Path(scratch, "bare"))
        sites = [Path(scratch, "game"), Path(scratch, "bare"), options.beside]
        with ExitStack() as stack:
            hosts = [stack.enter_context(hosted(site)) for site in sites if site]
            # The first round is dropped: it waits while the server compresses each file.
            rounds = [
                [
                    first_visit_and_return(playwright, host, host is hosts[0], options.megabits)
                    for host in hosts
                ]
                for _ in range(options.runs + 1)
            ][1:]
    print_table(*zip(*rounds, strict=True))


if __name__ == "__main__":
    main()
