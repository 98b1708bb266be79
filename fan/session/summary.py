"""A player's record in one game, from its running totals. `statistics` has the full account."""

from datetime import date
from typing import NamedTuple

from fan.saves.records import Help
from fan.saves.shelf import Shelf
from fan.session.dailies import Dailies


class Summary(NamedTuple):
    played: int
    won: int
    streak: int
    best_seconds: int | None  # of a numbered deal won without help
    daily_streak: int
    today_done: bool


def summary(shelf: Shelf, on_table: str | None, today: date) -> Summary:
    totals = shelf.totals()
    played, (last_loss, streak) = totals.played, totals.runs[-1]
    record = shelf.record(totals.latest)
    is_open = record and not record.won and record.help is not Help.WATCHED
    if is_open and totals.latest == on_table:
        # It is no loss yet, and whether it can be won must not be given away.
        if last_loss != totals.latest:
            played += 1
        elif len(totals.runs) > 1:
            streak = totals.runs[-2][1]
    dailies = Dailies(totals)
    return Summary(
        played,
        totals.won,
        streak,
        totals.best_seconds,
        dailies.streak(today),
        dailies.is_won(today),
    )
