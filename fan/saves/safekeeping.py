"""When this device's games were last backed up, and whether to remind its players."""

from datetime import date
from typing import NamedTuple

from fan.saves.fields import optional_day, row, whole
from fan.saves.players import Players
from fan.saves.shelf import shelves_of
from fan.saves.store import Store

_KEY = "backed-up"
_GAMES_AT_RISK = 25
_DAYS_BETWEEN_REMINDERS = 30


class _Kept(NamedTuple):
    day: date | None = None
    games: int = 0  # how many the device had then
    reminded: date | None = None


class Safekeeping:
    def __init__(self, store: Store, players: Players) -> None:
        self._store, self._players = store, players

    @property
    def last_backup(self) -> date | None:
        return self._kept.day

    def note_backup(self, today: date) -> None:
        self._keep(self._kept._replace(day=today, games=self._games))

    def games_to_remind_of(self, today: date) -> int:
        """How many are in no backup; or 0, if it is too soon to say so. Asking counts as saying."""
        kept = self._kept
        days = (day for day in (kept.day, kept.reminded) if day)
        if any(abs((today - day).days) < _DAYS_BETWEEN_REMINDERS for day in days):
            return 0
        if (at_risk := self._games - kept.games) < _GAMES_AT_RISK:
            return 0
        self._keep(kept._replace(reminded=today))
        return at_risk

    @property
    def _games(self) -> int:
        everyone = (self._players.guest, *self._players.names())
        return sum(s.totals().listed for one in everyone for s in shelves_of(self._store, one))

    @property
    def _kept(self) -> _Kept:
        def decode(value: object) -> _Kept:
            day, games, reminded = row(value, len(_Kept._fields), _KEY)
            return _Kept(optional_day(day), whole(games, _KEY), optional_day(reminded))

        return self._store.read(_KEY, decode) or _Kept()

    def _keep(self, kept: _Kept) -> None:
        day, reminded = (day and str(day) for day in (kept.day, kept.reminded))
        self._store.write(_KEY, [day, kept.games, reminded])
