"""A player's statistics in one game, and the lists of their games."""

from collections.abc import Collection, Iterable
from enum import Enum, auto
from typing import NamedTuple

from fan.engine.deals import GRADES
from fan.saves.records import Help, Record, Standing
from fan.saves.shelf import Shelf
from fan.saves.totals import in_order
from fan.session.summary import settled


class Outcome(Enum):
    WON = auto()
    HELPED = auto()  # won with help
    WATCHED = auto()  # the solution was watched
    DEAD_END = auto()
    GIVEN_UP = auto()
    NOT_WON = auto()
    UNWINNABLE = auto()
    IN_PROGRESS = auto()


_ENDS = {Standing.DEAD_END: Outcome.DEAD_END, Standing.GIVEN_UP: Outcome.GIVEN_UP}


class Entry(NamedTuple):
    code: str
    record: Record
    outcome: Outcome

    @property
    def is_decided(self) -> bool:
        is_open = self.outcome in (Outcome.UNWINNABLE, Outcome.IN_PROGRESS)
        return not is_open and not self.record.is_uncounted


class Wins(NamedTuple):
    won: int
    played: int

    @property
    def share(self) -> float:
        return self.won / self.played


class Statistics(NamedTuple):
    history: list[Entry]  # the latest games, oldest first
    unfinished: list[str]  # the codes of the latest of those, likewise
    has_more: bool  # whether `whole_history` goes further back
    played: int  # leaves out deals that were never winnable
    won: int
    helped: int  # this and the next are how many of those won
    first_try: int
    unwinnable: int
    win_rate: float | None  # of the games that are over
    in_a_row: int  # wins
    most_in_a_row: int
    best_seconds: int | None  # this and the next are of numbered deals won without help
    fewest_moves: int | None
    by_grade: dict[str, Wins]  # only the grades that have been played


def outcome_of(record: Record, *, on_table: bool) -> Outcome:
    if record.won:
        return Outcome.HELPED if record.help else Outcome.WON
    if record.help is Help.WATCHED:
        return Outcome.WATCHED
    # Checked before the verdict, which must not be given away while the game is being played.
    if on_table:
        return Outcome.IN_PROGRESS
    if record.was_never_winnable:
        return Outcome.UNWINNABLE
    return _ENDS.get(record.standing, Outcome.NOT_WON)


def statistics(shelf: Shelf, on_table: str | None = None) -> Statistics:
    """`on_table` is the code of the board being played. Cheap, however many results there are."""
    totals, is_open = settled(shelf, on_table)
    older, recent = shelf.ledger()
    return Statistics(
        _entries(recent, on_table if is_open else None),
        unfinished=shelf.totals().unfinished,
        has_more=older.listed > 0,
        played=totals.decided + is_open,
        won=totals.won,
        helped=totals.helped,
        first_try=totals.first_try,
        unwinnable=totals.unwinnable,
        win_rate=totals.won / totals.decided if totals.decided else None,
        in_a_row=totals.in_a_row,
        most_in_a_row=totals.most_in_a_row,
        best_seconds=totals.best_seconds,
        fewest_moves=totals.fewest_moves,
        by_grade={
            grade: Wins(totals.beaten.get(grade, 0), tried)
            for grade in GRADES
            if (tried := totals.tried.get(grade))
        },
    )


def whole_history(shelf: Shelf, on_table: str | None = None) -> list[Entry]:
    """Oldest first. It reads every result."""
    return _entries(in_order(shelf.records()), on_table if settled(shelf, on_table)[1] else None)


def _entries(results: Iterable[tuple[str, Record]], open_code: str | None) -> list[Entry]:
    """Leaves out a board that was only studied in a friend's game."""
    played = ((code, r) for code, r in results if r.won or r.standing or not r.is_uncounted)
    return [Entry(code, r, outcome_of(r, on_table=code == open_code)) for code, r in played]


def commonest_lesson(shelf: Shelf, known: Collection[str]) -> str | None:
    """Among the latest mistakes. Of two that are as common, the one made last."""
    lessons = [lesson for lesson in shelf.latest_lessons() if lesson in known]
    return max(reversed(lessons), key=lessons.count, default=None)
