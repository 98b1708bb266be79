"""One player's result on one board. A board has one record, however often it is played."""

from datetime import date
from enum import IntEnum
from typing import NamedTuple

from fan.engine.errors import NotationError
from fan.saves.fields import one_of, optional_day, typed, whole

# The solver's verdicts on the board as dealt, from the least telling to the most.
_VERDICTS = ("", "unknown", "lost", "won")


class Help(IntEnum):
    NONE = 0
    ADVICE = 1  # a hint, a verdict, a review, or the start of a solution
    WATCHED = 2  # the solution, for long or to its end


class Record(NamedTuple):
    started: int  # milliseconds since 1970
    won: bool = False
    help: Help = Help.NONE
    seconds: int = 0
    moves: int = 0
    verdict: str = ""  # on the board as dealt; empty until the solver has looked
    day: date | None = None  # the date for which it was won as the daily board
    on_time: bool = False  # whether that win counts towards a streak

    def merged(self, later: "Record") -> "Record":
        """Both as one. The first win stands, and merging the same record again changes nothing."""
        result = self if self.won or not later.won else later
        return result._replace(
            started=min(self.started, later.started),
            help=result.help if result.won else max(self.help, later.help),
            verdict=max(self.verdict, later.verdict, key=_VERDICTS.index),
            day=self.day or later.day,
            on_time=self.on_time or later.on_time,
        )

    def encode(self) -> list[object]:
        *result, day, on_time = self
        return [*result, None if day is None else str(day), on_time]


def decode_help(value: object) -> Help:
    return Help(whole(value, "The help taken", Help.WATCHED))


def decode_record(value: object) -> Record:
    fields = typed(value, list, "A result")
    if len(fields) != len(Record._fields):
        raise NotationError("A result has the wrong number of fields.")
    started, won, help_taken, seconds, moves, verdict, day, on_time = fields
    return Record(
        whole(started, "A result's start"),
        typed(won, bool, "A result's outcome"),
        decode_help(help_taken),
        whole(seconds, "A result's time"),
        whole(moves, "A result's move count"),
        one_of(verdict, _VERDICTS, "A result's verdict"),
        optional_day(day),
        typed(on_time, bool, "A result's streak mark"),
    )
