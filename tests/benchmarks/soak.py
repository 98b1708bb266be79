"""A long run of seeded random input, watching for errors and for growth in memory.

The first half has reloads. The second has none, since a reload would hide a leak.
"""

import argparse
import sys

from tests.benchmarks.page import players
from tests.hosting import run_python
from tests.web.monkey import Monkey

STAGES = 10
WEIGH_PYTHON = """
import gc, js, pyodide_js
gc.collect()
js.pythonWeight = f"{len(gc.get_objects()):,} | {pyodide_js._module.HEAPU8.length / 1e6:.0f} MB"
"""


def weigh(page, session):
    page.evaluate("self.pythonWeight = null")
    run_python(page, WEIGH_PYTHON)
    python = page.wait_for_function("() => self.pythonWeight").json_value()
    session.send("HeapProfiler.collectGarbage")
    heap, dom = session.send("Runtime.getHeapUsage"), session.send("Memory.getDOMCounters")
    return (
        f"{python} | {heap['usedSize'] / 1e6:.1f} MB | {dom['nodes']} | {dom['jsEventListeners']}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inputs", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=2)
    options = parser.parse_args()
    errors = []
    with players() as new_player:
        player = new_player(viewport={"width": 390, "height": 844})
        page = player.page
        page.on("console", lambda line: errors.append(line.text) if line.type == "error" else None)
        page.on("pageerror", lambda error: errors.append(str(error)))
        monkey, session = Monkey(player.visit(), options.seed), page.context.new_cdp_session(page)
        print("| Inputs | Python objects | Python heap | JavaScript heap | Nodes | Listeners |")
        print("|---|---|---|---|---|---|")
        for stage in range(1, STAGES + 1):
            page.emulate_media(reduced_motion="reduce" if stage % 3 else "no-preference")
            monkey.run(options.inputs // STAGES, reloads=stage <= STAGES // 2)
            print(f"| {options.inputs * stage // STAGES:,} | {weigh(page, session)} |", flush=True)
            if errors:
                sys.exit("\n".join(errors))
    print(f"No error. Met: {', '.join(sorted(filter(None, monkey.met)))}.")


if __name__ == "__main__":
    main()
