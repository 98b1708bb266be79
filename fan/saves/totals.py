"""Running totals of a shelf's results, so that showing a streak need not read them all.

They are only a summary: the results are the truth, and the totals can be made again from them.
"""

from datetime import date
from typing import Any

from fan.formats.codec import is_deal
from fan.saves.fields import damaged, list_of, row, typed, whole
from fan.saves.records import Record

_RUNS_KEPT = 20


class Totals:
    def __init__(self) -> None:
        self.played = self.won = 0
        self.best_seconds: int | None = None
        self.latest = ""  # the board last begun or won
        # The last boards not won, each with the wins since. Winning one of them joins two runs.
        self.runs: list[tuple[str, int]] = [("", 0)]
        self.days_on_time: list[int] = []  # this and the next are the daily boards won, as ordinals
        self.days_late: list[int] = []

    def count(self, code: str, before: Record | None, now: Record) -> bool:
        """Takes in a new or changed result. False if the totals must be made again instead."""
        was_loss, is_loss = before is not None and _is_loss(before), _is_loss(now)
        if was_loss and not is_loss:
            codes = [code for code, _ in self.runs]
            if code == codes[0]:
                return False
            if code in codes:
                _, wins = self.runs.pop(index := codes.index(code))
                self._add_wins(index - 1, wins)
        elif is_loss and not was_loss:
            if before:
                return False
            self.runs = [*self.runs[-_RUNS_KEPT:], (code, 0)]
        self.played += (not now.was_never_winnable) - bool(before and not before.was_never_winnable)
        if not before:
            self.latest = code
        if now.won and not (before and before.won):
            self._count_win(code, now)
        if now.day and not (before and before.day and before.on_time == now.on_time):
            (self.days_on_time if now.on_time else self.days_late).append(now.day.toordinal())
        return True

    def _count_win(self, code: str, record: Record) -> None:
        self.latest = code
        self.won += 1
        self._add_wins(-1, 1)
        # A board made by hand could set any record.
        is_fastest = self.best_seconds is None or record.seconds < self.best_seconds
        if is_fastest and not record.help and is_deal(code):
            self.best_seconds = record.seconds

    def _add_wins(self, index: int, wins: int) -> None:
        code, before = self.runs[index]
        self.runs[index] = (code, before + wins)

    def encode(self) -> dict[str, Any]:
        return vars(self)


def _is_loss(record: Record) -> bool:
    return not record.won and not record.was_never_winnable


def totals_of(records: dict[str, Record]) -> Totals:
    totals = Totals()
    for code in sorted(records, key=lambda code: records[code].when):
        totals.count(code, None, records[code])
    return totals


def decode_totals(value: object) -> Totals:
    stored, totals = typed(value, dict, "totals"), Totals()
    totals.played, totals.won = (whole(stored.get(name), name) for name in ("played", "won"))
    if (best := stored.get("best_seconds")) is not None:
        totals.best_seconds = whole(best, "best_seconds")
    totals.latest = typed(stored.get("latest"), str, "latest")
    runs = (row(run, 2, "runs") for run in typed(stored.get("runs"), list, "runs"))
    totals.runs = [(typed(code, str, "runs"), whole(wins, "runs")) for code, wins in runs]
    if not totals.runs:
        raise damaged("runs")
    totals.days_on_time = _ordinals(stored.get("days_on_time"))
    totals.days_late = _ordinals(stored.get("days_late"))
    return totals


def _ordinals(value: object) -> list[int]:
    days = list_of(value, int, "days")
    if days and not 1 <= min(days) <= max(days) <= date.max.toordinal():
        raise damaged("days")
    return days
