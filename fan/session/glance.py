"""A player's record in one game, from its running totals. `statistics` has the full account."""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from fan.saves.records import Help
from fan.saves.shelf import Shelf


class Glance(NamedTuple):
    played: int
    won: int
    streak: int
    best_seconds: int | None  # of a numbered deal won without help
    daily_streak: int
    today_done: bool


def glance(shelf: Shelf, on_table: str | None, today: date) -> Glance:
    """`on_table` is the board being played; without it, the one that the game was left at."""
    totals = shelf.totals()
    played, (last_loss, streak) = totals.played, totals.runs[-1]
    record = shelf.record(totals.latest)
    is_open = record and not record.won and record.help is not Help.WATCHED
    if is_open and totals.latest == (on_table or next(iter(shelf.order()), None)):
        # It is no loss yet, and whether it can be won must not be given away.
        if last_loss != totals.latest:
            played += 1
        elif len(totals.runs) > 1:
            streak = totals.runs[-2][1]
    days = set(totals.days)
    done = today.toordinal() in days
    return Glance(played, totals.won, streak, totals.best_seconds, days_in_a_row(days, today), done)


def days_in_a_row(days: Collection[int], today: date) -> int:
    """The streak among the ordinals of the daily boards won on time. Today's may still be open."""
    # After a journey west, the last day won can be tomorrow.
    ends = (today.toordinal() + offset for offset in (1, 0, -1))
    last, streak = next((day for day in ends if day in days), None), 0
    while last is not None and last - streak in days:
        streak += 1
    return streak
