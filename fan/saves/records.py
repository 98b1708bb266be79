"""One player's result on one board. A board has one record, however often it is played."""

from datetime import date
from enum import IntEnum
from typing import NamedTuple

from fan.saves.fields import damaged, one_of, optional_day, typed, whole

GRADES = ("easy", "medium", "hard")
# The solver's verdicts on the board as dealt, from the least telling to the most.
_VERDICTS = ("", "unknown", "short", "lost", "won")
_ALWAYS_STORED = 8
_LATEST = 10**14  # in milliseconds; twice that is still a year that has a date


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
    won_after: int = 0  # milliseconds on the calendar, from `started`
    first_try: bool = False  # won with no Undo, Restart or help
    grade: str = ""
    decisions: int = 0  # moves at which the game could be thrown away; 0 until it is reviewed
    found: int = 0  # how many of those were right

    @property
    def when(self) -> int:
        """Its place in a streak: a win counts from when it was won."""
        return self.started + self.won_after

    @property
    def was_never_winnable(self) -> bool:
        return self.verdict == "lost" and not self.won and self.help is not Help.WATCHED

    def merged(self, later: "Record") -> "Record":
        """Both as one. The first win stands, and merging the same record again changes nothing."""
        result = self if self.won or not later.won else later
        started = min(self.started, later.started)
        reviewed = max(self, later, key=lambda record: (record.decisions, -record.found))
        return result._replace(
            started=started,
            help=result.help if result.won else max(self.help, later.help),
            verdict=max(self.verdict, later.verdict, key=_VERDICTS.index),
            day=self.day or later.day,
            on_time=self.on_time or later.on_time,
            won_after=min(result.when - started, _LATEST) if result.won else 0,
            grade=self.grade or later.grade,
            decisions=reviewed.decisions,
            found=reviewed.found,
        )

    def encode(self) -> list[object]:
        """Empty fields are left off the end, as a device may hold tens of thousands."""
        fields: list[object] = list(self)
        fields[self._fields.index("day")] = self.day and str(self.day)
        while len(fields) > _ALWAYS_STORED and not fields[-1]:
            fields.pop()
        return fields


_HELPS = tuple(Help)
_EMPTY = list(Record(0))


def decode_help(value: object) -> Help:
    return _HELPS[whole(value, "help", Help.WATCHED)]


def decode_record(value: object) -> Record:
    fields = typed(value, list, "records")
    if not _ALWAYS_STORED <= len(fields) <= len(_EMPTY):
        raise damaged("records")
    started, won, help_taken, seconds, moves, verdict, day, on_time = fields[:_ALWAYS_STORED]
    won_after, first_try, grade, decisions, found = fields[_ALWAYS_STORED:] + _EMPTY[len(fields) :]
    return Record(
        whole(started, "started", _LATEST),
        typed(won, bool, "won"),
        decode_help(help_taken),
        whole(seconds, "seconds"),
        whole(moves, "moves"),
        one_of(verdict, _VERDICTS, "verdict"),
        optional_day(day),
        typed(on_time, bool, "on_time"),
        whole(won_after, "won_after", _LATEST),
        typed(first_try, bool, "first_try"),
        one_of(grade, ("", *GRADES), "grade"),
        whole(decisions, "decisions"),
        whole(found, "found", decisions),
    )
