"""The daily boards that a player has won in one game: the streak, full weeks and trophies."""

from collections import Counter
from collections.abc import Mapping
from datetime import date, timedelta
from enum import IntEnum

from fan.engine.deals import GRADES
from fan.saves.totals import Totals

_WEEK = 7
_WINS_FOR_A_LEVEL = 3


class Trophy(IntEnum):
    NONE = 0
    BRONZE = 1
    SILVER = 2
    GOLD = 3

    def days_needed(self, month: date) -> int:
        return (0, 10, 20, len(days_of_month(month)))[self]


class Dailies:
    """Any of a day's boards wins the day. A late win counts for all but the streak."""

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

    def best_streak(self) -> int:
        # Within a run of days, each is the same distance from its place in the order.
        runs = Counter(day - place for place, day in enumerate(sorted(self._on_time)))
        return max(runs.values(), default=0)

    def is_in_full_week(self, day: date, first_weekday: int) -> bool:
        """`first_weekday` is 1 for Monday to 7 for Sunday."""
        first = _week_start(day.toordinal(), first_weekday)
        return self._won.issuperset(range(first, first + _WEEK))

    def full_weeks(self, first_weekday: int) -> int:
        weeks = Counter(_week_start(day, first_weekday) for day in self._won)
        return sum(days == _WEEK for days in weeks.values())

    def won_in(self, month: date) -> int:
        return sum(map(self.is_won, days_of_month(month)))

    def trophy(self, month: date) -> Trophy:
        won = self.won_in(month)
        return max(trophy for trophy in Trophy if won >= trophy.days_needed(month))

    def years(self) -> set[int]:
        return {date.fromordinal(day).year for day in self._won}


def usual_grade(chosen: str, tried: Mapping[str, int], beaten: Mapping[str, int]) -> str:
    """The grade that the player chose for new deals, or else the hardest that they mostly win."""
    if chosen in GRADES:
        return chosen
    for grade in reversed(GRADES):
        if beaten.get(grade, 0) >= max(_WINS_FOR_A_LEVEL, tried.get(grade, 0) / 2):
            return grade
    return GRADES[0]


def _week_start(ordinal: int, first_weekday: int) -> int:
    return ordinal - (ordinal - first_weekday) % _WEEK  # ordinal 1 is a Monday


def days_of_month(day: date) -> list[date]:
    days = (day.replace(day=1) + timedelta(offset) for offset in range(31))
    return [other for other in days if other.month == day.month]
