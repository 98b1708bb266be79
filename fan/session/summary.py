"""A player's record in one game, from its running totals. `statistics` has the full account."""

from datetime import date
from typing import NamedTuple

from fan.saves.records import Help
from fan.saves.shelf import Shelf
from fan.saves.totals import Totals
from fan.session.dailies import Dailies


class Summary(NamedTuple):
    played: int
    won: int
    in_a_row: int  # wins
    best_seconds: int | None  # of a numbered deal won without help
    daily_streak: int
    today_done: bool


def settled(shelf: Shelf, on_table: str | None) -> tuple[Totals, bool]:
    """The totals, and whether they leave out the game on the table.

    That is no loss yet, and whether it can be won must not be given away. But going back to a game
    that was over does not make its loss go away; only winning it does.
    """
    older, recent = shelf.ledger()
    is_open = any(
        code == on_table and not (r.won or r.is_over or r.is_uncounted or r.help is Help.WATCHED)
        for code, r in recent
    )
    return older.plus(r for r in recent if not (is_open and r[0] == on_table)), is_open


def summary(shelf: Shelf, on_table: str | None, today: date) -> Summary:
    totals, is_open = settled(shelf, on_table)
    dailies = Dailies(totals)
    return Summary(
        totals.decided + is_open,
        totals.won,
        totals.in_a_row,
        totals.best_seconds,
        dailies.streak(today),
        dailies.is_won(today),
    )
