"""The memory of the longest search, its longest slice, and the time that cancelling takes.

`python -m tests.benchmarks.solver_memory GAME` prints the table. It runs the site's
own Pyodide under Node, so `python build.py` must have been run once.
"""

import argparse
import json
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
# Deals that are still undecided at the bound, and the search that each falls to.
DEALS = {"box-fan": (1_008_784, "two_parents"), "shamrocks": (6004, "general")}

SEARCH = """
import sys, time
sys.dont_write_bytecode = True
sys.path.insert(0, "/project")
import fan.solver
from fan import deal
from fan.games import VARIANTS
from fan.solver import MOST_NODES, search

def measure(game, number, module, worst):
    if worst:
        # The worst case for memory: every node goes to the one search that keeps its states.
        getattr(fan.solver, module)._FIRST_BUDGET = MOST_NODES
    task, nodes, longest = search(deal(VARIANTS[game], number)), 0, 0
    before = time.perf_counter()
    for count in task:
        nodes += count
        now = time.perf_counter()
        longest, before = max(longest, now - before), now
        if nodes >= MOST_NODES - 2 * count:
            break
    task.close()
    return [nodes, longest, time.perf_counter() - before]
"""

# WebAssembly memory never shrinks, so its size at the end is its peak.
NODE = """
const [runtime, root, source, call] = process.argv.slice(1);
const pyodide = await (await import(runtime)).loadPyodide();
pyodide.mountNodeFS("/project", root);
pyodide.runPython(source);
const size = () => pyodide._module.HEAP8.length;
const before = size();
const figures = pyodide.runPython(call).toJs();
console.log(JSON.stringify([...figures, before, size()]));
"""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=DEALS)
    game = parser.parse_args().game
    number, module = DEALS[game]
    runtime = (ROOT / "web/node_modules/pyodide/pyodide.mjs").as_uri()
    print("| Search | Nodes | Pyodide's memory before | At its peak | Longest slice | Cancelling |")
    print("|---|---|---|---|---|---|")
    for label, worst in (f"{game} {number}", False), ("The same, keeping every state", True):
        call = f"measure{game, number, module, worst}"
        command = ["node", "--input-type=module", "-e", NODE, runtime, ROOT, SEARCH, call]
        output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
        nodes, longest, cancelling, before, peak = json.loads(output)
        print(
            f"| {label} | {nodes:,} | {before / 1e6:.0f} MB | {peak / 1e6:.0f} MB "
            f"| {longest * 1000:.0f} ms | {cancelling * 1000:.0f} ms |"
        )


if __name__ == "__main__":
    main()
