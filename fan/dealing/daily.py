"""The daily boards. Changing anything here changes everyone's.

A frozen table holds one proved board for each day, its *own*, with its grade. For the other two
grades a day borrows the boards of days that are years away.
"""

from datetime import date
from functools import lru_cache

from fan.dealing.tables import tables_of
from fan.engine.deals import GRADES, Grade
from fan.engine.variant import Variant

FIRST_DAY = date(2026, 1, 1)
DAYS = (date(2046, 1, 1) - FIRST_DAY).days
# With this many boards of a grade, a lap of them lasts two and a half years.
FEWEST_OF_A_GRADE = 914
CHOICE_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
_NINE_DIGITS = range(10**8, 10**9)
_WORD = 2**64


def daily_deal(variant: Variant, day: date, grade: str | None = None) -> int:
    """The number of that day's deal of a grade, or of its own. The twenty years repeat."""
    tables, index = tables_of(variant), _index(day)
    if grade and grade[0] != tables.daily_grades[index]:
        index = _lent(variant, grade[0], index * _laps(variant, grade[0]) // DAYS)[index]
    return candidate(variant, index, CHOICE_DIGITS.index(tables.daily_choices[index]))


def daily_grade(variant: Variant, day: date, code: str | None = None) -> Grade:
    """The grade of one of that day's boards, or of its own."""
    initial = tables_of(variant).daily_grades[_index(day)]
    own = next(grade for grade in GRADES if grade.startswith(initial))
    if code is None:
        return own
    return next((g for g in (own, *GRADES) if str(daily_deal(variant, day, g)) == code), own)


def _index(day: date) -> int:
    return (day.toordinal() - FIRST_DAY.toordinal()) % DAYS


def _laps(variant: Variant, initial: str) -> int:
    """How often the boards of a grade must be gone through, to give every day one."""
    return -(-DAYS // tables_of(variant).daily_grades.count(initial))


@lru_cache(maxsize=8)
def _lent(variant: Variant, initial: str, lap: int) -> dict[int, int]:
    """For each day of a lap that lacks a grade, the board that it borrows.

    A board keeps the same place in every lap, as nearly as can be, so its days are a lap apart.
    With four laps of five years, the own board of 1 May 2027 is lent near 1 May 2032, 2037 and
    2042. The table may go on past its last day, with spare boards that are only ever lent.
    """
    grades, laps = tables_of(variant).daily_grades, _laps(variant, initial)
    days = range(-(-lap * DAYS // laps), -(-(lap + 1) * DAYS // laps))
    borrowers = [index for index in days if grades[index] != initial]
    boards = [index for index, grade in enumerate(grades) if grade == initial and index not in days]
    boards.sort(key=lambda index: (index * laps if index < DAYS else _scramble(index)) % DAYS)
    return {day: boards[turn * len(boards) // len(borrowers)] for turn, day in enumerate(borrowers)}


def candidate(variant: Variant, index: int, attempt: int) -> int:
    """One of an endless row of deals. The table says which was the first to be proved."""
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
