"""Start-up and a move, on an empty device and with 30,000 results and every shelf full.

The figures are the main thread's own processor time, so a busy machine disturbs them little.
"""

import argparse
from random import Random
from statistics import median

from fan import BOX_FAN
from fan.games import VARIANTS
from fan.saves.records import GRADES, Help, Record
from fan.saves.shelf import MOST_ROUNDS
from tests.benchmarks.page import players
from tests.boards import hasty_game, winning_line
from tests.saves.device import Device

RESULTS = 30_000
DEAL, MOVES = 617, 20
STORE = "values => { localStorage.clear(); Object.assign(localStorage, values); }"
# Two frames and the saving of the picture, which follows each move by a moment.
AFTER_A_MOVE = """() => new Promise(done =>
  requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done, 80))))"""


def storage(is_full):
    """Nearly all the results are of the game on the table, which is the worst case."""
    session, random = (device := Device()).tab(), Random(1)
    line = winning_line(BOX_FAN, DEAL)
    for variant in VARIANTS.values() if is_full else ():
        for number in range(10**8, 10**8 + MOST_ROUNDS):
            session.open(variant, str(number), "winnable")
            for move in hasty_game(variant, number, most_moves=MOVES).moves:
                session.play(move)
            session.keep_line(line)  # for its size alone
    shelf = session.shelf_for(BOX_FAN)
    for index in range(RESULTS - MOST_ROUNDS * len(VARIANTS) if is_full else 0):
        record = Record(
            1_700_000_000_000 + index * 10**6, verdict="won", grade=random.choice(GRADES)
        )
        if random.random() < 0.7:
            record = record._replace(won=True, seconds=300, moves=90, won_after=300_000)
        help_taken = Help(random.random() < 0.2)
        shelf.add_record(
            str(2 * 10**8 + index), record._replace(help=help_taken, decisions=5, found=4)
        )
    session.open(BOX_FAN, str(DEAL), "winnable")
    session.change_settings(shuffle="any")  # no search for the next deal runs beside the measure
    for move in line[:MOVES]:
        session.play(move)
    for variant in VARIANTS.values():
        session.glance(variant)
    return device.stored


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


def measure(player, stored):
    page = player.page
    page.goto(player.site_url + "licences.html")
    page.evaluate(STORE, stored)
    meter = Meter(page)

    def press_all():
        for key in ["u"] * MOVES + ["y"] * MOVES:
            page.keyboard.press(key)
            page.evaluate(AFTER_A_MOVE)

    def click(action):
        page.evaluate(f"document.querySelector('[data-action={action}]').click()")
        page.evaluate(AFTER_A_MOVE)

    costs = {"Start-up": meter.cost(player.visit)}
    costs["A move"] = meter.cost(press_all) / (2 * MOVES)
    assert page.locator("#moves").inner_text() == f"{MOVES} moves"
    costs["New deal"] = meter.cost(lambda: click("new-deal"))
    costs["Opening Statistics"] = meter.cost(lambda: click("statistics"))
    page.context.close()
    return costs


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    runs = parser.parse_args().runs
    devices, costs = (storage(False), storage(True)), ([], [])
    size = sum(len(key) + len(text) for key, text in devices[1].items())
    print(f"Full: {len(devices[1]):,} keys, {size:,} characters\n")
    with players() as new_player:
        for _ in range(runs):
            for stored, found in zip(devices, costs, strict=True):
                found.append(measure(new_player(reduced_motion="reduce"), stored))
    print("| Median ms | Empty | Full | Ratio |\n|---|---|---|---|")
    for name in costs[0][0]:
        empty, full = (median(run[name] for run in found) for found in costs)
        print(f"| {name} | {empty:.1f} | {full:.1f} | {full / empty:.2f} |")


if __name__ == "__main__":
    main()
