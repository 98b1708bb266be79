"""The daily boards that a player has won in one game: the streak, full weeks and full months."""

from collections import Counter
from datetime import date, timedelta

from fan.saves.totals import Totals

_WEEK = 7


class Dailies:
    """A streak needs each board won on time. A late win still fills its week and its month."""

    def __init__(self, totals: Totals) -> None:
        self._on_time = set(totals.days_on_time)
        self._won = self._on_time.union(totals.days_late)

    def __len__(self) -> int:
        return len(self._won)

    def is_won(self, day: date) -> bool:
        return day.toordinal() in self._won

    def is_on_time(self, day: date) -> bool:
        return day.toordinal() in self._on_time

    def streak(self, today: date) -> int:
        """Today's board may still be open. After a journey west, tomorrow's can be won already."""
        ends = (today.toordinal() + offset for offset in (1, 0, -1))
        last, streak = next((day for day in ends if day in self._on_time), None), 0
        while last is not None and last - streak in self._on_time:
            streak += 1
        return streak

    def is_in_full_week(self, day: date, first_weekday: int) -> bool:
        """`first_weekday` is 1 for Monday to 7 for Sunday."""
        first = _week_start(day.toordinal(), first_weekday)
        return self._won.issuperset(range(first, first + _WEEK))

    def is_in_full_month(self, day: date) -> bool:
        return all(map(self.is_won, days_of_month(day)))

    def full_weeks(self, first_weekday: int) -> int:
        weeks = Counter(_week_start(day, first_weekday) for day in self._won)
        return sum(days == _WEEK for days in weeks.values())

    def full_months(self) -> int:
        firsts = (day for day in map(date.fromordinal, self._won) if day.day == 1)
        return sum(map(self.is_in_full_month, firsts))


def _week_start(ordinal: int, first_weekday: int) -> int:
    return ordinal - (ordinal - first_weekday) % _WEEK  # ordinal 1 is a Monday


def days_of_month(day: date) -> list[date]:
    days = (day.replace(day=1) + timedelta(offset) for offset in range(31))
    return [other for other in days if other.month == day.month]
