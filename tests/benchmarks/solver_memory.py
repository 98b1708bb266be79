"""The memory of the longest search, its longest slice, and the time that cancelling takes.

`python -m tests.benchmarks.solver_memory` prints the table. It runs the site's own Pyodide under
Node, so `python build.py` must have been run once.
"""

import json
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
DEAL = "shamrocks", 20_134  # still undecided at the bound, in the search that keeps the most

SEARCH = """
import sys, time
sys.dont_write_bytecode = True
sys.path.insert(0, "/project")
from fan import deal
from fan.games import VARIANTS
from fan.solver import MOST_NODES, search

def measure(game, number):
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
    runtime = (ROOT / "web/node_modules/pyodide/pyodide.mjs").as_uri()
    command = ["node", "--input-type=module", "-e", NODE, runtime, ROOT, SEARCH, f"measure{DEAL}"]
    output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    nodes, longest, cancelling, before, peak = json.loads(output)
    print("| Search | Nodes | Pyodide's memory before | At its peak | Longest slice | Cancelling |")
    print("|---|---|---|---|---|---|")
    print(
        f"| {DEAL[0]} {DEAL[1]} | {nodes:,} | {before / 1e6:.0f} MB | {peak / 1e6:.0f} MB "
        f"| {longest * 1000:.0f} ms | {cancelling * 1000:.0f} ms |"
    )


if __name__ == "__main__":
    main()
