"""The stored form of a game: a board and its moves, believed only once they have been replayed."""

from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from fan.engine.errors import NotationError
from fan.engine.history import Game, Turn
from fan.engine.position import Position
from fan.engine.rules import RefusedError
from fan.formats.notation import parse_move
from fan.language import _
from fan.saves.fields import list_of, one_of, optional_day, typed, whole
from fan.saves.records import Help, decode_help
from fan.saves.settings import SHUFFLES

# How the board was come by. "chosen" is by number, link or paste.
KINDS = (*SHUFFLES, "daily", "chosen")
MOST_ABANDONED = 8
_ALWAYS_STORED = ("board", "kind", "turns", "played")


class SavedRound(NamedTuple):
    board: str
    kind: str = "chosen"
    turns: tuple[str, ...] = ()  # those played, then those that Redo would play
    played: int = 0
    help: Help = Help.NONE
    watched: int = 0  # moves played by Show solution
    ms: int = 0
    ms_before_restart: int = 0  # this and the next are the try that a Restart has just ended
    played_before_restart: int = 0
    day: date | None = None  # of a daily board
    opened_on_its_day: bool = False
    first_try: bool = False  # nothing has been taken back
    finished: bool = False  # its turns end in the win, even if some are undone
    lost: bool = False  # known to have no future where it stands
    line: str = ""  # the coach's line, from the start
    abandoned: tuple[str, ...] = ()  # lines that were taken back and replaced, the oldest first
    shown: tuple[int, ...] = ()  # the turns, counted from 0, at which the coach showed the move

    @property
    def is_in_progress(self) -> bool:
        return bool(self.turns) and not self.finished

    def encode(self) -> dict[str, object]:
        fields = self._asdict() | {"day": self.day and str(self.day)}
        return {name: value for name, value in fields.items() if value or name in _ALWAYS_STORED}


def decode_round(value: object) -> SavedRound:
    """Checks the form alone. `replay` checks the moves."""
    saved = typed(value, dict, "rounds")
    turns = tuple(list_of(saved.get("turns"), str, "turns"))

    def number(name: str) -> int:
        return whole(saved.get(name, 0), name)

    def mark(name: str) -> bool:
        return typed(saved.get(name, False), bool, name)

    return SavedRound(
        typed(saved.get("board"), str, "board"),
        one_of(saved.get("kind"), KINDS, "kind"),
        turns,
        whole(saved.get("played"), "played", len(turns)),
        decode_help(saved.get("help", 0)),
        number("watched"),
        number("ms"),
        number("ms_before_restart"),
        whole(saved.get("played_before_restart", 0), "played_before_restart", len(turns)),
        optional_day(saved.get("day")),
        mark("opened_on_its_day"),
        mark("first_try"),
        mark("finished"),
        mark("lost"),
        typed(saved.get("line", ""), str, "line"),
        tuple(list_of(saved.get("abandoned", []), str, "abandoned")[-MOST_ABANDONED:]),
        tuple(list_of(saved.get("shown", []), int, "shown")),
    )


@lru_cache(maxsize=1024)  # every move saves the whole game again
def write_turn(turn: Turn) -> str:
    return " ".join(map(str, turn))


def write_line(turns: Iterable[str]) -> str:
    """Each turn ends with a comma, so a line continues another just when its text does."""
    return "".join(f"{turn}," for turn in turns)


def read_line(line: str) -> list[str]:
    return line.split(",")[:-1]


def replay(start: Position, turns: Iterable[str]) -> Game:
    game = Game(start)
    for turn in turns:
        first, *rest = map(parse_move, turn.split(" "))
        try:
            game.play(first, rest)
        except RefusedError:
            raise NotationError(_("A saved game has an illegal move.")) from None
    return game


def with_abandoned(lines: tuple[str, ...], line: str) -> tuple[str, ...]:
    """`lines` with one more. A line that another continues says nothing of its own."""
    if any(other.startswith(line) for other in lines):
        return lines
    return (*(other for other in lines if not line.startswith(other)), line)[-MOST_ABANDONED:]
