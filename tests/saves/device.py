"""A pretend device: storage in a dict, and clocks that a test sets."""

import json
from datetime import date
from functools import cache
from pathlib import Path

import fan
from fan.engine import autoplay
from fan.games import VARIANTS
from fan.saves.backup import export_backup
from fan.saves.merging import import_backup
from fan.saves.shelf import Shelf
from fan.saves.store import StorageError, Store
from fan.session.clocks import Clocks
from fan.session.round import Round
from fan.session.session import Session
from fan.session.statistics import statistics
from tests.boards import hasty_game, winning_line

CASES = Path(__file__).parents[1] / "cases"
STORAGE_1 = json.loads((CASES / "storage-version-1.json").read_text())
BACKUP_1 = (CASES / "backup-version-1.json").read_text()


class Device:
    def __init__(self, stored=()):
        self.stored = dict(stored)
        self.room = float("inf")  # in keys
        self.forbidden = False
        self.refuses = lambda key, text: False
        self.notices = []  # each as it comes or goes
        self.today = date(2026, 12, 25)
        self.seconds = 0.0

    def _everything(self):
        if self.forbidden:
            raise StorageError
        return self.stored

    def get(self, key):
        return self._everything().get(key)

    def keys(self, prefix):
        return [key for key in self._everything() if key.startswith(prefix)]

    def texts(self, prefix):
        return {key: self.stored[key] for key in self.keys(prefix)}

    def put(self, key, text):
        if self.refuses(key, text):
            raise StorageError
        if text is None:
            self._everything().pop(key, None)
        elif key not in self._everything() and len(self.stored) >= self.room:
            raise StorageError
        else:
            self.stored[key] = text

    def tab(self, tab=None):
        """Opens the page; or, given what a tab remembers, reloads it."""
        clocks = Clocks(lambda: self.today, lambda: self.seconds, self._wall)
        return Session(Store(self, self.notices.append), clocks, lambda variant: 2, tab)

    def _wall(self):
        self.seconds += 0.002
        return 1_798_000_000 + self.seconds


def play(session, *moves):
    """Each move as a turn, with Auto complete."""
    for move in moves:
        after = fan.play(session.round.node.position, move)
        rest = autoplay.followers(after, safe_home=False, auto_complete=True)
        session.round.play(session.round.node.after((move, *rest)))
        session.save()


def go_back(session, turns=1):
    session.round.go_to(session.round.node.path[-1 - turns])
    session.save()


def advance(session, moves=1):
    """Plays on along the winning line of the deal on the table."""
    line = winning_line(session.round.variant, int(session.round.code))
    for move in line[session.round.node.move_count :][:moves]:
        if not session.round.is_won:
            play(session, move)


def win(session):
    advance(session, 500)
    assert session.round.is_won


def begin(session, *numbers, variant=fan.BOX_FAN):
    """Makes one move in each of these deals."""
    for number in numbers:
        session.open(variant, str(number))
        play(session, fan.legal_moves(session.round.node.position)[0])


def stray(session):
    """Plays another move than the one that Redo would."""
    moves, undone = fan.legal_moves(session.round.node.position), session.round.cursor.next.move
    play(session, next(move for move in moves if move != undone))


def dead_end():
    """The moves of a game of The Fan's deal 2 that ends stuck."""
    games = (hasty_game(fan.FAN, 2, seed) for seed in range(100))
    return next(game.moves for game in games if fan.is_stuck(game.position))


def sign_in(session, name):
    session.change_stored(lambda: session.players.sign_in_as(name))


def backup_of(session):
    return export_backup(session.store, session.players)


def bring_in(session, text):
    told = []
    session.change_stored(lambda: told.append(import_backup(session.store, session.players, text)))
    return told[0]


def figures(session):
    return statistics(session.shelf.records(), session.round.code)


def holdings(session):
    """Every result and begun game that can be reached, under its player's name."""
    players, held = session.players, {}
    for player_id, name in {players.guest: None, **players.names()}.items():
        for variant in VARIANTS.values():
            shelf = Shelf(session.store, player_id, variant)
            for code, record in shelf.records().items():
                held[name, variant.key, "record", code] = record.won
            for saved in shelf.rounds():
                if saved.end:
                    round_ = Round(variant, saved, session.clocks)
                    held[name, variant.key, "round", saved.board] = round_.node.turns
    return held


@cache
def winnable_deals(count):
    numbers = (n for n in range(3, 200) if fan.solve(fan.deal(fan.FAN, n)).verdict == "won")
    return [str(next(numbers)) for _ in range(count)]
