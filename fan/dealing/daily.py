"""The daily board. Every date has an endless row of candidate deals, and a frozen table says which
of them was the first to be proved winnable. Changing anything here changes everyone's boards.
"""

from datetime import date

from fan.dealing.tables import GRADES, Grade, tables_of
from fan.engine.variant import Variant

FIRST_DAY = date(2026, 1, 1)
DAYS = (date(2046, 1, 1) - FIRST_DAY).days
CHOICE_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
_NINE_DIGITS = range(10**8, 10**9)
_WORD = 2**64


def daily_deal(variant: Variant, day: date) -> int:
    """The number of that day's deal. Outside 2026 to 2045, those twenty years repeat."""
    index = _index(day)
    return candidate(variant, index, CHOICE_DIGITS.index(tables_of(variant).daily_choices[index]))


def daily_grade(variant: Variant, day: date) -> Grade:
    """What `grades.grade_of` says of that day's deal, looked up."""
    initial = tables_of(variant).daily_grades[_index(day)]
    return next(grade for grade in GRADES if grade.startswith(initial))


def _index(day: date) -> int:
    return (day.toordinal() - FIRST_DAY.toordinal()) % DAYS


def candidate(variant: Variant, index: int, attempt: int) -> int:
    """One of the deals that may serve for the day `index` days after FIRST_DAY."""
    state = 0
    for part in (*variant.key.encode(), index, attempt):
        state = _scramble(state + part)
    return _NINE_DIGITS[state % len(_NINE_DIGITS)]


def _scramble(state: int) -> int:
    """One step of SplitMix64, which spares the page the weight of hashlib."""
    state = (state + 0x9E3779B97F4A7C15) % _WORD
    state = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 % _WORD
    state = (state ^ state >> 27) * 0x94D049BB133111EB % _WORD
    return state ^ state >> 31
