"""What is worked out once for each game, by `python -m web.site.tables GAME`.

Each game has a module here, which is imported only when that game is asked about.
"""

from importlib import import_module
from typing import NamedTuple

from fan.engine.variant import Variant


class Tables(NamedTuple):
    won: int  # of the deals surveyed; with redeals, by best play
    undecided: int
    surveyed: int
    first_deals: tuple[int, ...]
    graded_by: str  # a digest of some of the students' games, when they gave these grades
    # These two go on past the last day, if spare boards of a grade are needed.
    daily_choices: str  # a digit a day: which of its candidate deals is the board
    daily_grades: str  # a letter a day: the initial of that board's grade


def module_name(variant: Variant) -> str:
    return variant.key.replace("-", "_")


def tables_of(variant: Variant) -> Tables:
    tables: Tables = import_module(f"{__name__}.{module_name(variant)}").TABLES
    return tables


def first_deals(variant: Variant) -> tuple[int, ...]:
    """Easy deals that the page carries, so that a new player has a table before Python starts."""
    return tables_of(variant).first_deals
