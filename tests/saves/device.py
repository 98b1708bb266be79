"""A pretend device: storage in a dict, and clocks that a test sets."""

from datetime import date

import fan
from fan.saves.store import StorageError, Store
from fan.session.clocks import Clocks
from fan.session.session import Session
from fan.session.statistics import statistics
from tests.boards import winning_line


class Device:
    def __init__(self, stored=()):
        self.stored = dict(stored)
        self.room = float("inf")
        self.forbidden = False
        self.notices = []
        self.today = date(2026, 12, 25)
        self.seconds = 0.0

    def get(self, key):
        return self.everything().get(key)

    def everything(self):
        if self.forbidden:
            raise StorageError
        return self.stored

    def keys(self, prefix):
        return list(self.texts(prefix))

    def texts(self, prefix):
        return {key: text for key, text in self.everything().items() if key.startswith(prefix)}

    def put(self, key, text):
        if text is None:
            self.everything().pop(key, None)
        elif key not in self.everything() and len(self.stored) >= self.room:
            raise StorageError
        else:
            self.stored[key] = text

    def tab(self, place=None):
        """Opens the page, or opens it again."""
        clocks = Clocks(lambda: self.today, lambda: self.seconds, self._wall)
        return Session(Store(self, self.notices.append), clocks, lambda variant: 2, place)

    def _wall(self):
        self.seconds += 0.002
        return 1_798_000_000 + self.seconds


def advance(session, moves=1, **options):
    """Plays on along the winning line of the deal on the table."""
    line = winning_line(session.round.variant, int(session.round.code))
    for move in line[len(session.round.game.moves) :][:moves]:
        if not session.round.is_won:
            session.play(move, **options)


def win(session, **options):
    advance(session, 500, **options)
    assert fan.is_won(session.position)


def figures(session):
    return statistics(session.shelf.records(), session.round.code)


def winnable_deals(count):
    numbers = (n for n in range(3, 200) if fan.solve(fan.deal(fan.FAN, n)).verdict == "won")
    return [str(next(numbers)) for _ in range(count)]
