"""The game on the table. Every change to it passes through here, is saved, and is announced."""

from collections.abc import Callable, Sequence
from datetime import date
from enum import Enum, auto
from functools import reduce
from typing import Any, NamedTuple

from fan.engine import autoplay, rules
from fan.engine.history import Turn
from fan.engine.moves import Move
from fan.engine.position import Position
from fan.engine.variant import Variant
from fan.games import VARIANTS
from fan.saves.players import Players
from fan.saves.records import Help
from fan.saves.rounds import Round
from fan.saves.settings import SETTINGS_KEY, Settings, decode_settings
from fan.saves.shelf import Shelf
from fan.saves.store import Store
from fan.session.clocks import Clocks, Stopwatch


class Event(Enum):
    OPENED = auto()  # another board is on the table
    PLAYED = auto()
    UNDONE = auto()
    JUMPED = auto()  # to another point of the same game
    SETTINGS = auto()


class Change(NamedTuple):
    event: Event
    turn: Turn = ()  # the moves played or undone


class Session:
    def __init__(self, store: Store, clocks: Clocks, first_deal: Callable[[Variant], int]) -> None:
        """`first_deal` gives a winnable deal for a player who has no game saved."""
        self.store = store
        self.clocks = clocks
        self.players = Players(store)
        self.settings = self._stored_settings()
        self.listeners: list[Callable[[Change], None]] = []
        self._first_deal = first_deal
        self.is_visible = True
        self.stopwatch = Stopwatch(clocks.steady)  # the time that the round does not hold yet
        self.round = self._current_round(VARIANTS[self.settings.game])
        self._reset_stopwatch()

    @property
    def position(self) -> Position:
        return self.round.game.position

    @property
    def shelf(self) -> Shelf:
        return self.shelf_for(self.round.variant)

    def shelf_for(self, variant: Variant) -> Shelf:
        return Shelf(self.store, self.players.current, variant)

    @property
    def milliseconds(self) -> int:
        return self.round.milliseconds + self.stopwatch.milliseconds

    # Playing

    def play(self, move: Move, *, from_solution: bool = False) -> None:
        """Plays `move` and whatever follows by itself. Raises RefusedError."""
        followers = self._followers(move)
        self.round.game.play(move, followers)
        self.round.milliseconds_before_restart = 0
        if from_solution:
            self.round.note_watched_move()
        self._commit(Change(Event.PLAYED, (move, *followers)))

    def would_forfeit(self, move: Move) -> bool:
        """Whether watching the solution play `move` would cost a win that can still be had."""
        record = self.shelf.record(self.round.code)
        if self.round.help is Help.WATCHED or not self.round.counts or (record and record.won):
            return False
        after = reduce(rules.play, (move, *self._followers(move)), self.position)
        return self.round.is_given_away_at(after)

    def _followers(self, move: Move) -> Sequence[Move]:
        return autoplay.followers(
            rules.play(self.position, move),
            safe_home=self.settings.safe_home,
            auto_complete=self.settings.auto_complete,
        )

    def undo(self) -> None:
        if self.round.game.undo():
            self._commit(Change(Event.UNDONE, self.round.game.undone[0]))

    def redo(self) -> None:
        if self.round.game.redo():
            self.round.milliseconds += self.round.milliseconds_before_restart
            self.round.milliseconds_before_restart = 0
            self._commit(Change(Event.PLAYED, self.round.game.turns[-1]))

    def go_to(self, turns_played: int) -> None:
        if self.round.game.go_to(turns_played):
            self._commit(Change(Event.JUMPED))

    @property
    def can_restart(self) -> bool:
        """Whether this try has begun. With every move undone, it still has its time."""
        return bool(self.round.game.turns or self.round.milliseconds)

    def restart(self) -> None:
        if not self.can_restart:
            return
        self.round.milliseconds_before_restart += self.milliseconds
        self.round.milliseconds = 0
        self.stopwatch.reset(running=False)
        self.round.game.go_to(0)
        self._commit(Change(Event.JUMPED))

    def note_help(self) -> None:
        if not self.round.help and not self.round.is_won:
            self.round.help = Help.ADVICE
            self._save()

    # Choosing what is on the table

    def open(
        self, variant: Variant, code: str, kind: str = "chosen", day: date | None = None
    ) -> Round | None:
        """Puts a board on the table, as it was left if it is unfinished.

        Returns the game in progress that it displaced, which stays saved.
        """
        shelf = self.shelf_for(variant)
        self._save_time()
        round_ = shelf.round(code)
        if round_ is None or round_.is_won:
            round_ = Round(variant, code, kind)
            record = shelf.record(code)
            round_.help = record.help if record else Help.NONE
        if day:
            round_.kind, round_.day = kind, day
            round_.opened_on_its_day |= day == self.clocks.today()
        left = self.round if variant == self.round.variant else shelf.current()
        if left and left.code == code:
            left = None
        if left and not left.is_worth_keeping:
            shelf.discard(left.code)
        self._take(round_)
        if not round_.is_begun:
            self._auto_complete()
        return left if left and left.is_in_progress else None

    def switch_game(self, variant: Variant) -> None:
        if variant != self.round.variant:
            self._save_time()
            self._take(self._current_round(variant))

    def change_stored(self, change: Callable[[], object]) -> None:
        """Runs something that may change the player or their saves, and shows the result."""
        self._save_time()
        try:
            change()
        finally:
            self.settings = self._stored_settings()
            self._take(self._current_round(self.round.variant))

    def change_settings(self, **changes: Any) -> None:
        self._write_settings(**changes)
        self._notify(Change(Event.SETTINGS))
        if changes.get("auto_complete"):
            self._auto_complete()

    def _auto_complete(self) -> None:
        wanted = self.settings.auto_complete
        if rest := autoplay.followers(self.position, safe_home=False, auto_complete=wanted):
            self.play(rest[0])

    # The world outside

    def set_visible(self, visible: bool) -> None:
        """The clock stops while the page is hidden."""
        self.follow_storage()
        self.is_visible = visible
        self._save_time()
        self._reset_stopwatch()

    def follow_storage(self) -> None:
        """Catches up with what another tab has done to this game, this player or the settings."""
        player = self.players.current
        self.players.leave_if_removed()
        if player != self.players.current:
            self._take(self._current_round(self.round.variant))
        saved = self.shelf.round(self.round.code)
        if saved and saved.encode() != self.round.encode():
            moved = saved.game.positions != self.round.game.positions
            self.round = saved
            self._reset_stopwatch()
            if moved:
                self._notify(Change(Event.JUMPED))
        if (settings := self._stored_settings()) != self.settings:
            self.settings = settings
            self._notify(Change(Event.SETTINGS))

    def _stored_settings(self) -> Settings:
        return self.store.read(SETTINGS_KEY, decode_settings) or Settings()

    def _write_settings(self, **changes: Any) -> None:
        self.settings = self.settings._replace(**changes)
        self.store.write(SETTINGS_KEY, self.settings._asdict())

    def _current_round(self, variant: Variant) -> Round:
        shelf = self.shelf_for(variant)
        round_ = shelf.current()
        if round_ is None:
            round_ = Round(variant, str(self._first_deal(variant)), "winnable")
            shelf.save(round_)
        return round_

    def _save_time(self) -> None:
        if self.stopwatch.is_running:
            self._save()

    def _take(self, round_: Round) -> None:
        same = round_.encode() == self.round.encode() and round_.variant == self.round.variant
        self.round = round_
        self._reset_stopwatch()
        self._commit(Change(Event.JUMPED if same else Event.OPENED))

    def _commit(self, change: Change) -> None:
        if self.settings.game != self.round.variant.key:
            self._write_settings(game=self.round.variant.key)
        self._save()
        self._notify(change)

    def _notify(self, change: Change) -> None:
        for listener in self.listeners:
            listener(change)

    def _save(self) -> None:
        self._bank_time()
        self.shelf.save(self.round)
        if self.round.is_begun and self.round.counts:
            self.shelf.add_record(self.round.code, self.round.result(self.clocks))

    def _bank_time(self) -> None:
        self.round.milliseconds = self.milliseconds
        self._reset_stopwatch()

    def _reset_stopwatch(self) -> None:
        self.stopwatch.reset(running=self.is_visible and self.can_restart and not self.round.is_won)
