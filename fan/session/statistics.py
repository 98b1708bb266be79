"""A player's statistics, worked out afresh from their records so that nothing counts twice."""

from collections.abc import Iterable
from datetime import date
from enum import Enum
from typing import NamedTuple

from fan.formats.links import is_deal
from fan.saves.records import Help, Record
from fan.session.glance import days_in_a_row


class Outcome(Enum):
    WON = "Won"
    HELPED = "Won with help"
    WATCHED = "Solution watched"
    NOT_WON = "Not won"
    UNWINNABLE = "Never winnable"
    IN_PROGRESS = "In progress"


_WINS = (Outcome.WON, Outcome.HELPED)
_DECIDED = (*_WINS, Outcome.WATCHED, Outcome.NOT_WON)


class Entry(NamedTuple):
    code: str
    record: Record
    outcome: Outcome


class Statistics(NamedTuple):
    history: list[Entry]  # oldest first
    played: int  # leaves out deals that were never winnable
    won: int
    helped: int  # how many of those won
    unwinnable: int
    win_rate: float | None  # of the games that are over
    streak: int
    best_streak: int
    best_seconds: int | None  # this and the next are of numbered deals won without help
    fewest_moves: int | None


def outcome_of(record: Record, *, on_table: bool) -> Outcome:
    if record.won:
        return Outcome.HELPED if record.help else Outcome.WON
    if record.help is Help.WATCHED:
        return Outcome.WATCHED
    # Checked before the verdict, which must not be given away while the game is being played.
    if on_table:
        return Outcome.IN_PROGRESS
    return Outcome.UNWINNABLE if record.verdict == "lost" else Outcome.NOT_WON


def statistics(records: dict[str, Record], on_table: str | None = None) -> Statistics:
    """`on_table` is the code of the board being played, which cannot end a streak yet."""
    codes = sorted(records, key=lambda code: records[code].when)
    # Going back to an older board does not make its loss go away; only winning it does.
    pending = on_table if on_table in codes[-1:] else None
    history = [Entry(c, records[c], outcome_of(records[c], on_table=c == pending)) for c in codes]
    outcomes = [entry.outcome for entry in history]
    wins = [outcome in _WINS for outcome in outcomes if outcome in _DECIDED]
    streak = best_streak = 0
    for won in wins:
        streak = streak + 1 if won else 0
        best_streak = max(best_streak, streak)
    # A board made by hand could set any record.
    unaided = [e.record for e in history if e.outcome is Outcome.WON and is_deal(e.code)]
    unwinnable = outcomes.count(Outcome.UNWINNABLE)
    return Statistics(
        history,
        played=len(history) - unwinnable,
        won=sum(wins),
        helped=outcomes.count(Outcome.HELPED),
        unwinnable=unwinnable,
        win_rate=sum(wins) / len(wins) if wins else None,
        streak=streak,
        best_streak=best_streak,
        best_seconds=min((record.seconds for record in unaided), default=None),
        fewest_moves=min((record.moves for record in unaided), default=None),
    )


def daily_streak(records: Iterable[Record], today: date) -> int:
    """The days in a row whose board was won on time. Today's may still be open."""
    return days_in_a_row({r.day.toordinal() for r in records if r.day and r.on_time}, today)
