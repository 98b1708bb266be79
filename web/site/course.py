"""Makes the course's boards: `python -m web.site.course [GAME...]`.

Run it when a game is added or the method changes. Boards that still teach their step are kept,
unless `--afresh` is given. Searches are limited by positions and not by time, so the result is the
same on any machine.
"""

import argparse
import time
from itertools import chain, count
from pathlib import Path

from fan.cli.searches import finish
from fan.course import boards
from fan.course.chapters import Stage, Step, Task, made_ahead, taught_in
from fan.course.finding import find_task, teaches
from fan.engine.variant import Variant
from fan.games import VARIANTS

# Most players take the course in one of the first games, and progress carries over to the rest.
_CARE = dict(zip(VARIANTS, (3, 2), strict=False))
_HEAD = '''"""Made by `python -m web.site.course`. A board and an aim for each step."""
# ruff: noqa: E501

BOARDS: dict[str, dict[str, str]] = {
'''


def _task(variant: Variant, step: Step) -> Task:
    """The search settles for less in the end, so it is repeated with more and more care."""
    assert step.technique
    key, stage = step.technique, Stage(step.stage)
    cares = count(_CARE.get(variant.key, 1) if stage not in (Stage.HALF, Stage.FULL) else 1)
    found = (finish(find_task(variant, key, stage, care)) for care in cares)
    tasks = chain(filter(None, [made_ahead(variant, step)]), found)
    return next(task for task in tasks if finish(teaches(variant, key, task)))


def _write(tables: dict[str, dict[str, str]]) -> None:
    lines = []
    for game in filter(tables.__contains__, VARIANTS):
        rows = (f'        "{name}": "{task}",\n' for name, task in tables[game].items())
        lines += [f'    "{game}": {{\n', *rows, "    },\n"]
    Path(boards.__file__).write_text(_HEAD + "".join(lines) + "}\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME")
    parser.add_argument("--afresh", action="store_true")
    arguments, tables = parser.parse_args(), boards.BOARDS
    if arguments.afresh:
        for game in arguments.games or VARIANTS:
            tables.pop(game, None)
    if unknown := set(arguments.games) - set(VARIANTS):
        parser.error(f"no such game: {', '.join(sorted(unknown))}")
    for game in arguments.games or VARIANTS:
        variant = VARIANTS[game]
        made: dict[str, str] = {}
        for step in (Step(key, stage) for key in taught_in(variant) for stage in Stage):
            task = _task(variant, step)
            made[step.name] = f"{task.code} {task.aim or ''}".strip()
            print(f"{game} {step.name}: {time.process_time():.0f} s", flush=True)
        tables[game] = made  # for the later games to borrow from
        _write(tables)


if __name__ == "__main__":
    main()
