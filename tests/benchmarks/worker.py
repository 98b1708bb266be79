"""Weighs the browser's worker at its longest searches, and times it beside this Python.

WebAssembly's memory never shrinks, so its size at the end bounds all that was held. Each game gets
a new worker, which searches its hardest deal to the solver's bound while another search of the
same deal lies paused half-way.
"""

import argparse
import json
import time

from fan import deal
from fan.coach.protocol import Ask, BestPlay, decode, encode
from fan.games import VARIANTS
from fan.solver import MOST_NODES, solve
from tests.benchmarks.page import players
from tests.coach.tasks import finish
from tests.hosting import run_python

# Runs in the page. Its worker is the game's own, with one addition that tells the size of its heap.
HARNESS = """
import asyncio, json, time, js
from pyodide.ffi import create_proxy, to_js
from fan.coach.protocol import Answered, decode, encode
from web import client

script = client._WORKER_SCRIPT + '''
import js, pyodide.ffi, pyodide_js
js.heapBytes = pyodide.ffi.create_proxy(lambda: pyodide_js._module.HEAPU8.length)
'''
client._WORKER_SCRIPT_ADDRESS = js.URL.createObjectURL(js.Blob.new(to_js([script])))

async def timed(text):
    started = time.perf_counter()
    answer = await solver.ask(decode(text).question, 0)
    return json.dumps([time.perf_counter() - started, encode(Answered(0, answer))])

async def pause_half_way(text):
    question, half_way = decode(text).question, asyncio.Event()
    note = lambda progress: progress.nodes > question.nodes / 2 and half_way.set()
    task = asyncio.ensure_future(solver.ask(question, 2, note))
    task.add_done_callback(lambda _: half_way.set())
    await half_way.wait()

def renew():
    global solver
    if solver:
        solver._worker._stop("its turn is over")
    solver = client.SolverClient()
    solver.warm_up()

solver = None
js.timed, js.pauseHalfWay, js.renew = map(create_proxy, (timed, pause_half_way, renew))
"""
# Deals that stay undecided for longest. For another game, the hardest of its first few is taken.
HARD_DEALS = {"box-fan": 1_008_784, "shamrocks": 20_134}
DEALS = 40


def text_of(question):
    return encode(Ask(0, question, 0))


def in_worker(page, question):
    seconds, reply = json.loads(page.evaluate("async text => await timed(text)", text_of(question)))
    return seconds, decode(reply).answer


def slowdown(page, variant):
    """Both sides answer the same questions. The worker's time includes the messages."""
    here = there = 0
    for number in range(1, DEALS + 1):
        question, started = BestPlay(deal(variant, number), 2000), time.perf_counter()
        answer = finish(question.work())
        here += time.perf_counter() - started
        seconds, reply = in_worker(page, question)
        there += seconds
        assert reply == answer
    return there / here


def measure(page, variant, nodes):
    with page.expect_worker() as started:
        page.evaluate("renew()")
    in_worker(page, BestPlay(deal(variant, 1), 0))
    before = started.value.evaluate("heapBytes()")
    ratio = slowdown(page, variant)
    number = HARD_DEALS.get(variant.key) or max(
        range(1, DEALS + 1), key=lambda number: solve(deal(variant, number), nodes=20_000).nodes
    )
    question = BestPlay(deal(variant, number), nodes)
    page.evaluate("async text => await pauseHalfWay(text)", text_of(question))
    seconds, answer = in_worker(page, question)
    after = started.value.evaluate("heapBytes()")
    outcome = "undecided" if answer.reach is None else "decided"
    return (
        f"| {variant.title} | {ratio:.1f} | {number}, {outcome} in {seconds:.1f} s "
        f"| {before / 1e6:.0f} MB | {after / 1e6:.0f} MB |"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(VARIANTS))
    parser.add_argument("--nodes", type=int, default=MOST_NODES)
    options = parser.parse_args()
    print("| Game | Worker's time ÷ native | Hardest deal | Memory before | At its peak |")
    print("|---|---|---|---|---|")
    with players() as new_player:
        page = new_player(reduced_motion="reduce").visit().page
        while not page.workers:
            page.wait_for_event("worker")
        run_python(page, HARNESS)
        page.wait_for_function("() => 'renew' in window")
        for key in options.games:
            print(measure(page, VARIANTS[key], options.nodes), flush=True)


if __name__ == "__main__":
    main()
