"""One player's result on one board. A board has one record, however often it is played."""

from datetime import date
from enum import IntEnum
from operator import itemgetter
from typing import NamedTuple

from fan.engine.deals import GRADES
from fan.saves.fields import damaged, optional_day, typed, whole

# The solver's verdicts on the board as dealt, from the least telling to the most.
_VERDICTS = ("", "unknown", "short", "lost", "won")
_ALWAYS_STORED = 8
_LATEST = 10**14  # in milliseconds; twice that is still a year that has a date


class Help(IntEnum):
    NONE = 0
    ADVICE = 1  # a hint, a verdict, a review, or the start of a solution
    WATCHED = 2  # the solution, for long or to its end


class Standing(IntEnum):
    """Where a game's saved moves end."""

    NO_MOVES = 0  # versions 1 and 2 did not keep them
    UNFINISHED = 1
    DEAD_END = 2
    GIVEN_UP = 3  # left when it was known to be lost, or after its solution
    FINISHED = 4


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
    decisions: int = 0  # this and the next were counted by earlier versions, and are only kept
    found: int = 0  # how many of those were right
    standing: Standing = Standing.NO_MOVES
    is_over: bool = False  # it has been left or has met a dead end, so only a win undoes its loss
    home: int = 0  # the score of a game with redeals: cards home at its end
    most: int = 0  # how many could have gone home
    place: int = 0  # stands in for `when` in the order of games, if the clock was ever wrong
    is_uncounted: bool = False  # a half-played or arranged board, which is only listed

    @property
    def when(self) -> int:
        """A win counts from when it was won."""
        return self.started + self.won_after

    @property
    def order(self) -> int:
        return self.place or self.when

    @property
    def is_unfinished(self) -> bool:
        return self.standing is Standing.UNFINISHED and not (
            self.is_over and self.was_never_winnable
        )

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
            standing=later.standing or self.standing,
            is_over=self.is_over or later.is_over,
            home=max(self.home, later.home),
            most=max(self.most, later.most),
            is_uncounted=self.is_uncounted and later.is_uncounted,
        )

    def joined(self, other: "Record") -> "Record":
        """As `merged`, for one from elsewhere: of two wins, the earlier stands."""
        is_earlier = other.won and self.won and other.when < self.when
        return other.merged(self) if is_earlier else self.merged(other)

    def encode(self) -> list[object]:
        """Empty fields are left off the end, as a device may hold a great many."""
        fields: list[object] = list(self)
        fields[self._fields.index("day")] = self.day and str(self.day)
        while len(fields) > _ALWAYS_STORED and not fields[-1]:
            fields.pop()
        return fields


_HELPS, _STANDINGS = tuple(Help), tuple(Standing)
_EMPTY = [0, False, 0, 0, 0, "", None, False, 0, False, "", 0, 0, 0, False, 0, 0, 0, False]
_TYPES = [list(map(type, [*_EMPTY[:6], day, *_EMPTY[7:]])) for day in (None, "")]
_NUMBERS = itemgetter(*(index for index, empty in enumerate(_EMPTY) if type(empty) is int))


def decode_help(value: object) -> Help:
    return _HELPS[whole(value, "help", Help.WATCHED)]


def decode_record(value: object) -> Record:
    """Checks the fields all at once, since a lifetime of results may be read in one go."""
    stored = typed(value, list, "records")
    fields = stored + _EMPTY[len(stored) :]
    if len(stored) < _ALWAYS_STORED or list(map(type, fields)) not in _TYPES:
        raise damaged("records")
    numbers, help_taken, verdict, day = _NUMBERS(fields), fields[2], fields[5], fields[6]
    grade, decisions, found, standing = fields[10:14]
    is_in_range = min(numbers) >= 0 and max(numbers) <= _LATEST and found <= decisions
    is_known = verdict in _VERDICTS and (not grade or grade in GRADES)
    if not (is_in_range and is_known and help_taken < len(_HELPS) and standing < len(_STANDINGS)):
        raise damaged("records")
    fields[2], fields[6], fields[13] = _HELPS[help_taken], optional_day(day), _STANDINGS[standing]
    return Record._make(fields)
