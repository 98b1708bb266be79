"""`fan solve`."""

import json
import re
import sys
from argparse import Namespace
from pathlib import Path

from fan.cli.console import BAD_INPUT, complain, printable
from fan.cli.narration import narrate
from fan.engine.deals import deal
from fan.engine.errors import NotationError
from fan.engine.position import Position
from fan.engine.variant import Variant
from fan.formats.notation import parse_deal_number
from fan.formats.reader import MAX_BOARD_BYTES, read_board
from fan.solver import Result, solve

_STANDARD_INPUT = "-"


def run(arguments: Namespace) -> int:
    sources: list[str] = arguments.boards
    # All are read first, so that the answers either match the boards one to one or are absent.
    boards = {}
    for source in dict.fromkeys(sources):
        try:
            boards[source] = _load(arguments.variant, source)
        except NotationError as error:
            complain(f"{_name(source)}: {error}")
    if boards.keys() != set(sources):
        return BAD_INPUT
    for index, source in enumerate(sources):
        name, position = boards[source]
        result = solve(position, seconds=arguments.seconds)
        if arguments.json:
            print(_as_json(result), flush=True)
        else:
            print("\n" * (index > 0) + "\n".join(narrate(name, position, result)), flush=True)
    return 0


def _name(source: str) -> str:
    return "standard input" if source == _STANDARD_INPUT else printable(source) or '""'


def _load(variant: Variant, source: str) -> tuple[str, Position]:
    """A board, and what to call it."""
    try:
        number = parse_deal_number(source)
    except NotationError:
        if re.fullmatch("[-+#]?[0-9][0-9,.]{0,80}", source) and not Path(source).exists():
            raise
    else:
        return f"deal {number}", deal(variant, number)
    position, notes = read_board(variant, _read(source))
    for note in notes:
        complain(f"{_name(source)}: {note}")
    return _name(source), position


def _read(source: str) -> bytes:
    # One byte too many is enough for the board to be refused, and the input may never end.
    limit = MAX_BOARD_BYTES + 1
    try:
        if source != _STANDARD_INPUT:
            with Path(source).open("rb") as file:
                return file.read(limit)
        if sys.stdin is None:
            return b""
        if sys.stdin.isatty():
            end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
            complain(f"type one fan a line, bottom card first, then {end}.")
        return sys.stdin.buffer.read(limit)
    except FileNotFoundError:
        raise NotationError("There is no such file, and it is not a deal number.") from None
    except OSError as error:
        raise NotationError(f"Cannot be read: {error.strerror}.") from None


def _as_json(result: Result) -> str:
    return json.dumps(
        {
            "verdict": result.verdict,
            "moves": [str(move) for move in result.moves],
            "nodes": result.nodes,
            "seconds": round(result.seconds, 6),
        }
    )
