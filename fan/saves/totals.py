"""A shelf's figures, so that showing them need not read every result.

The latest results are kept whole, since they may still change, and the older ones only as totals.
The results are the truth: all this is made again from them when an older one changes.
"""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any, NamedTuple

from fan.formats.codec import is_deal
from fan.saves.fields import damaged, list_of, typed
from fan.saves.records import Record, decode_record

LISTED = 30  # the latest results, and the latest unfinished games, that are always known
_RECENT = 2 * LISTED
_NEVER = 10**15


class Totals:
    def __init__(self) -> None:
        self.listed = 0  # every game, whether or not it counts
        self.decided = self.won = self.helped = self.first_try = self.unwinnable = 0
        self.in_a_row = self.most_in_a_row = 0
        self.least_seconds = self.least_moves = _NEVER  # of numbered deals won without help
        self.tried: dict[str, int] = {}  # this and the next are by grade
        self.beaten: dict[str, int] = {}
        self.days_on_time: list[int] = []  # this and the next are the daily boards won, as ordinals
        self.days_late: list[int] = []
        self.unfinished: list[str] = []

    @property
    def best_seconds(self) -> int | None:
        return None if self.least_seconds == _NEVER else self.least_seconds

    @property
    def fewest_moves(self) -> int | None:
        return None if self.least_moves == _NEVER else self.least_moves

    def plus(self, results: Iterable[tuple[str, Record]]) -> "Totals":
        """With later results, the oldest first."""
        totals = Totals()
        vars(totals).update({name: type(value)(value) for name, value in vars(self).items()})
        for code, record in results:
            totals._count(code, record)
        del totals.unfinished[:-LISTED]
        return totals

    def _count(self, code: str, record: Record) -> None:
        self.listed += 1
        if record.is_unfinished:
            self.unfinished.append(code)
        if record.is_uncounted:
            return
        if record.was_never_winnable:
            self.unwinnable += 1
            return
        self.decided += 1
        self.tried[record.grade] = self.tried.get(record.grade, 0) + 1
        if record.day:
            (self.days_on_time if record.on_time else self.days_late).append(record.day.toordinal())
        if record.won:
            self._count_win(code, record)
        else:
            self.in_a_row = 0

    def _count_win(self, code: str, record: Record) -> None:
        self.won += 1
        self.helped += bool(record.help)
        self.first_try += record.first_try
        self.beaten[record.grade] = self.beaten.get(record.grade, 0) + 1
        self.in_a_row += 1
        self.most_in_a_row = max(self.most_in_a_row, self.in_a_row)
        is_best = record.seconds < self.least_seconds or record.moves < self.least_moves
        if is_best and not record.help and is_deal(code):  # a board made by hand could set any
            self.least_seconds = min(self.least_seconds, record.seconds)
            self.least_moves = min(self.least_moves, record.moves)


class Ledger(NamedTuple):
    older: Totals
    recent: list[tuple[str, Record]]  # the oldest first

    def changed(self, code: str, before: Record | None, now: Record | None) -> "Ledger | None":
        """None if it must be made again from all the results."""
        recent = dict(self.recent)
        if before and not recent.pop(code, None):
            return None
        if now:
            recent[code] = now
        return None if len(recent) < LISTED and self.older.listed else ledger_of(recent, self.older)

    def encode(self) -> dict[str, Any]:
        return vars(self.older) | {"recent": {code: r.encode() for code, r in self.recent}}


def in_order(records: Mapping[str, Record]) -> list[tuple[str, Record]]:
    return sorted(records.items(), key=lambda result: (result[1].order, result[1].when, result[0]))


def ledger_of(records: Mapping[str, Record], older: Totals | None = None) -> Ledger:
    results = in_order(records)
    return Ledger((older or Totals()).plus(results[:-_RECENT]), results[-_RECENT:])


def decode_ledger(value: object) -> Ledger:
    stored, older = typed(value, dict, "totals"), Totals()
    for name, empty in vars(older).items():
        setattr(older, name, field := typed(stored.get(name), type(empty), name))
        if not isinstance(field, int):
            items = list(field.values()) if isinstance(field, dict) else field
            list_of(items, str if name == "unfinished" else int, name)
    days = older.days_on_time + older.days_late
    if days and not 1 <= min(days) <= max(days) <= date.max.toordinal():
        raise damaged("days")
    recent = typed(stored.get("recent"), dict, "recent").items()
    return Ledger(older, [(code, decode_record(record)) for code, record in recent])
