"""A player's statistics, worked out afresh from their results so that nothing counts twice."""

from collections import Counter
from collections.abc import Collection, Iterable
from enum import Enum, auto
from typing import NamedTuple

from fan.formats.codec import is_deal
from fan.saves.mistakes import Mistake
from fan.saves.records import GRADES, Help, Record

_SPELLS = 12
_MOST_GAMES_IN_A_SPELL = 50


class Outcome(Enum):
    WON = auto()
    HELPED = auto()  # won with help
    WATCHED = auto()  # the solution was watched
    NOT_WON = auto()
    UNWINNABLE = auto()
    IN_PROGRESS = auto()


class Entry(NamedTuple):
    code: str
    record: Record
    outcome: Outcome

    @property
    def is_decided(self) -> bool:
        return self.outcome is not Outcome.UNWINNABLE and self.outcome is not Outcome.IN_PROGRESS


class Score(NamedTuple):
    """So many out of so many: games won, or decisions got right."""

    good: int
    total: int

    @property
    def share(self) -> float:
        return self.good / self.total


class Statistics(NamedTuple):
    history: list[Entry]  # oldest first
    played: int  # leaves out deals that were never winnable
    won: int
    helped: int  # this and the next are how many of those won
    first_try: int
    unwinnable: int
    win_rate: float | None  # of the games that are over
    streak: int
    best_streak: int
    best_seconds: int | None  # this and the next are of numbered deals won without help
    fewest_moves: int | None
    by_grade: dict[str, Score]  # only the grades that have been played
    decisions: list[Score]  # of the games reviewed, in equal spells of play, oldest first


def outcome_of(record: Record, *, on_table: bool) -> Outcome:
    if record.won:
        return Outcome.HELPED if record.help else Outcome.WON
    if record.help is Help.WATCHED:
        return Outcome.WATCHED
    # Checked before the verdict, which must not be given away while the game is being played.
    if on_table:
        return Outcome.IN_PROGRESS
    return Outcome.UNWINNABLE if record.was_never_winnable else Outcome.NOT_WON


def statistics(records: dict[str, Record], on_table: str | None = None) -> Statistics:
    """`on_table` is the code of the board being played, which cannot end a streak yet."""
    codes = sorted(records, key=lambda code: records[code].when)
    # Going back to an older board does not make its loss go away; only winning it does.
    pending = on_table if on_table in codes[-1:] else None
    history = [Entry(c, records[c], outcome_of(records[c], on_table=c == pending)) for c in codes]
    decided = [entry.record for entry in history if entry.is_decided]
    wins = [record for record in decided if record.won]
    streak = best_streak = 0
    for record in decided:
        streak = streak + 1 if record.won else 0
        best_streak = max(best_streak, streak)
    # A board made by hand could set any record.
    unaided = [e.record for e in history if e.outcome is Outcome.WON and is_deal(e.code)]
    unwinnable = sum(entry.outcome is Outcome.UNWINNABLE for entry in history)
    tried, beaten = (Counter(record.grade for record in some) for some in (decided, wins))
    return Statistics(
        history,
        played=len(history) - unwinnable,
        won=len(wins),
        helped=sum(bool(record.help) for record in wins),
        first_try=sum(record.first_try for record in wins),
        unwinnable=unwinnable,
        win_rate=len(wins) / len(decided) if decided else None,
        streak=streak,
        best_streak=best_streak,
        best_seconds=min((record.seconds for record in unaided), default=None),
        fewest_moves=min((record.moves for record in unaided), default=None),
        by_grade={grade: Score(beaten[grade], tried[grade]) for grade in GRADES if tried[grade]},
        decisions=_spells([record for record in decided if record.decisions]),
    )


def _spells(reviewed: list[Record]) -> list[Score]:
    size = min(max(-(-len(reviewed) // _SPELLS), 1), _MOST_GAMES_IN_A_SPELL)
    ends = range(len(reviewed), 0, -size)[:_SPELLS]
    spells = (reviewed[max(end - size, 0) : end] for end in reversed(ends))
    return [Score(sum(r.found for r in s), sum(r.decisions for r in s)) for s in spells]


def commonest_lesson(mistakes: Iterable[Mistake], known: Collection[str]) -> str | None:
    """Of two that are as common, the one made last."""
    lessons = [mistake.lesson for mistake in mistakes if mistake.lesson in known]
    return max(reversed(lessons), key=lessons.count, default=None)
