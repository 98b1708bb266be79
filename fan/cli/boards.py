"""A BOARD argument: a deal number, a file, or standard input."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from fan.cli.console import complain
from fan.engine.deals import deal
from fan.engine.errors import NotationError, printable
from fan.engine.position import Position
from fan.engine.variant import Variant
from fan.formats.notation import parse_deal_number
from fan.formats.reader import MAX_BOARD_BYTES, likelier_game, read_board

_STANDARD_INPUT = "-"


class Board(NamedTuple):
    name: str
    position: Position


def load_board(variant: Variant, source: str) -> Board:
    """Prints the reader's notes. An error names the source."""
    name = "standard input" if source == _STANDARD_INPUT else printable(source) or '""'
    try:
        if number := _deal_number(source):
            return Board(f"deal {number}", deal(variant, number))
        position, notes = _read_board(variant, _read(source))
    except NotationError as error:
        raise NotationError(f"{name}: {error}") from None
    for note in notes:
        complain(f"{name}: {note}")
    return Board(name, position)


def load_boards(variant: Variant, sources: Sequence[str]) -> list[Board]:
    """Every board, or none if any is bad, so that answers always match the boards one to one."""
    boards = {}
    for source in dict.fromkeys(sources):
        try:
            boards[source] = load_board(variant, source)
        except NotationError as error:
            complain(str(error))
    return [boards[source] for source in sources] if boards.keys() == set(sources) else []


def _deal_number(source: str) -> int | None:
    try:
        return parse_deal_number(source)
    except NotationError:
        meant_as_number = re.fullmatch("(?i)[-+#]?(ms)?[0-9][0-9,.]{0,80}", source)
        if meant_as_number and not Path(source).exists():
            raise
    return None


def _read_board(variant: Variant, data: bytes) -> tuple[Position, list[str]]:
    other = likelier_game(variant, data)
    advice = [f"This looks like a deal of {other.title} ({other.key})."] if other else []
    try:
        position, notes = read_board(variant, data)
    except NotationError as error:
        raise NotationError(" ".join([str(error), *advice])) from None
    return position, [*notes, *advice]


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
