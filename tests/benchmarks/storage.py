"""Start-up, a move and Statistics, on an empty device and on one with a lifetime of games.

The lifetime comes in by an import, into a browser profile on disk. The figures are the main
thread's own processor time, so a busy machine disturbs them little.
"""

import argparse
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from playwright.sync_api import expect, sync_playwright

from fan import BOX_FAN, deal, legal_moves
from fan.engine.deals import GRADES
from fan.saves.fields import to_json
from fan.saves.records import Help, Record, Standing
from tests.hosting import chromium_options, hosted
from tests.saves.device import Device, advance, backup_of, mistakes, win
from tests.web.player import Player
from web.site.assemble import build

DEAL, MOVES = 617, 20
PATIENCE_MILLISECONDS = 1_800_000
# Two frames and the saving of the picture, which follows each move by a moment.
AFTER_A_MOVE = """() => new Promise(done =>
  requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done, 80))))"""
WATCH_PROGRESS = """() => {
  const bar = document.querySelector("#backup-progress"), look = () => {
    if (!bar.hidden) shares.add(bar.value);
    requestAnimationFrame(look);
  };
  self.shares = new Set();
  look();
}"""


def backup_with(games):
    """All in the game on the table, which is the worst case. Each lost game has a mistake.

    The games are copies of one real win, for its size: moves are replayed only when opened.
    """
    session, random = (device := Device()).tab(), Random(1)
    session.open(BOX_FAN, str(DEAL), "winnable")
    win(session)
    shelf, won = session.shelf, session.round.saved()
    session.remove_game(BOX_FAN, str(DEAL))
    records = {}
    for index in range(games):
        code, is_won = str(10**8 + index), random.random() < 0.7
        records[code] = Record(
            1_600_000_000_000 + index * 10**6,
            is_won,
            Help(random.random() < 0.2),
            *((300, 90) if is_won else (0, 0)),
            verdict="won",
            won_after=300_000 * is_won,
            grade=random.choice(GRADES),
            decisions=5,
            found=4,
            standing=Standing.FINISHED if is_won else Standing.DEAD_END,
            is_over=True,
        )
        saved = won._replace(board=code, finished=is_won, stuck=not is_won)
        device.stored[shelf.round_key(code)] = to_json(saved.encode())
    shelf.replace_records(records)
    shelf.add_mistakes(mistakes(BOX_FAN, [int(code) for code, r in records.items() if not r.won]))
    session.change_settings(shuffle="any")  # no search for the next deal runs beside the measure
    advance(session, MOVES)
    return backup_of(session)


class Meter:
    def __init__(self, page):
        self._session = page.context.new_cdp_session(page)
        self._session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def milliseconds(self):
        metrics = self._session.send("Performance.getMetrics")["metrics"]
        return next(m["value"] for m in metrics if m["name"] == "ThreadTime") * 1000

    def cost(self, work):
        before = self.milliseconds()
        work()
        return self.milliseconds() - before


def bring_in(player, file):
    page = player.visit().page
    player.press("Settings")
    page.evaluate(WATCH_PROGRESS)

    def run():
        page.locator("#backup-file").set_input_files(file)
        result = page.locator("#backup-result")
        expect(result).to_contain_text("Imported.", timeout=PATIENCE_MILLISECONDS)

    def export():
        with page.expect_download() as download:
            player.press("Export")
        assert abs(download.value.path().stat().st_size / file.stat().st_size - 1) < 0.2

    meter, began = Meter(page), time.monotonic()
    cost = meter.cost(run)
    print(
        f"{file.stat().st_size / 1e6:.1f} MB: imported in {cost / 1000:.1f} s of processor time"
        f" ({time.monotonic() - began:.0f} s by the clock),"
        f" with {page.evaluate('shares.size')} steps of progress drawn;"
        f" exported in {meter.cost(export) / 1000:.1f} s",
        flush=True,
    )
    page.close()


def measure(player, run):
    page = player.page
    page.goto(player.site_url + "licences.html")
    meter = Meter(page)

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)
            page.evaluate(AFTER_A_MOVE)

    def open_statistics():
        page.evaluate("document.querySelector('[data-action=statistics]').click()")
        page.locator("#unfinished li").first.wait_for()
        page.evaluate(AFTER_A_MOVE)

    def begin_a_game():
        player.drag_moves(position, legal_moves(position)[:1])
        page.evaluate(AFTER_A_MOVE)

    costs = {"Start-up": meter.cost(lambda: player.visit(f"?game=box-fan&deal={DEAL}"))}
    costs["A move"] = meter.cost(lambda: press(*"u" * MOVES, *"y" * MOVES)) / (2 * MOVES)
    assert page.locator("#moves").inner_text() == f"{MOVES} moves"
    costs["Opening Statistics"] = meter.cost(open_statistics)
    player.press("Close")
    player.open_deal(run)
    position = deal(BOX_FAN, run)
    costs["A game's first move"] = meter.cost(begin_a_game)
    player.open_deal(DEAL)
    page.evaluate(AFTER_A_MOVE)
    page.close()
    return costs


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--runs", type=int, default=5)
    options, costs = parser.parse_args(), ([], [])
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        build(site := Path(folder, "site"))
        with hosted(site) as host:
            browsers = []
            for games in (0, options.games):
                browser = playwright.chromium.launch_persistent_context(
                    Path(folder, f"profile-{games}"),
                    service_workers="block",
                    reduced_motion="reduce",
                    **chromium_options(whole=True),
                )
                browser.set_default_timeout(PATIENCE_MILLISECONDS)
                browsers.append(browser)
                (file := Path(folder, f"{games}.json")).write_text(backup_with(games))
                bring_in(Player(browser.new_page(), host.url), file)
            for run in range(1, options.runs + 1):
                for browser, found in zip(browsers, costs, strict=True):
                    found.append(measure(Player(browser.new_page(), host.url), run))
            for browser in browsers:
                browser.close()
    print(f"\n| Median ms | Empty | {options.games:,} games | Ratio |\n|---|---|---|---|")
    for name in costs[0][0]:
        empty, full = (median(run[name] for run in found) for found in costs)
        print(f"| {name} | {empty:.1f} | {full:.1f} | {full / empty:.2f} |")


if __name__ == "__main__":
    main()
