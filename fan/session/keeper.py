"""Keeps the player's own round in step with their shelves, which other tabs share."""

from collections.abc import Callable
from datetime import date
from functools import partial

from fan.engine import rules
from fan.engine.variant import Variant
from fan.saves.players import Players
from fan.saves.records import Help
from fan.saves.rounds import SavedRound
from fan.saves.shelf import Shelf
from fan.saves.store import Store
from fan.session.clocks import Clocks
from fan.session.place import Place
from fan.session.round import Round, is_on_time


class Keeper:
    round: Round
    _stored: SavedRound  # the round as this tab last wrote or read it

    def __init__(
        self, store: Store, players: Players, clocks: Clocks, first_deal: Callable[[Variant], int]
    ) -> None:
        self._store, self._players, self._clocks = store, players, clocks
        self._first_deal = first_deal

    def shelf_for(self, variant: Variant) -> Shelf:
        return Shelf(self._store, self._players.current, variant)

    @property
    def _shelf(self) -> Shelf:
        return self.shelf_for(self.round.variant)

    @property
    def place(self) -> Place:
        round_ = self.round
        return Place(self._players.current, round_.variant, round_.code, round_.kind, round_.day)

    # Taking a round down

    def start(self, variant: Variant, place: Place | None) -> None:
        """Takes the round at this tab's `place`, or else the one last played in `variant`."""
        if place and place.player == self._players.current:
            shelf = self.shelf_for(place.variant)
            self.round = self._resume(shelf, place.code) or self._begin(shelf, *place[2:])
        else:
            self.round = self._last_or_first(self.shelf_for(variant))
        if stored := self._shelf.round(self.round.code):
            self._stored = stored
        else:
            self.save()

    def open(self, variant: Variant, code: str, kind: str, day: date | None) -> Round | None:
        """Returns the round that this one displaced, if that stays on the shelf."""
        self.save_time()
        shelf = self.shelf_for(variant)
        left = self.round if variant == self.round.variant else self._last_played(shelf)
        saved = self._resume(shelf, code)
        if saved and not saved.is_won:
            self.round = saved
            if day:
                saved.make_daily(day)
        else:
            self.round = self._begin(shelf, code, kind, day)
        if left and (left.code == code or not self._put_away(left)):
            left = None
        self.save()
        if left and not saved:
            shelf.make_room(self._has_future)
        return left

    def switch(self, variant: Variant) -> None:
        self.save_time()
        self._shelf.put_first(self.round.code)  # another tab may have played since
        self.round = self._last_or_first(self.shelf_for(variant))

    def reload(self, *, same_player: bool) -> None:
        """For when the shelves have been changed wholesale, or are now another player's."""
        stays = same_player and (self.round.is_begun or self.round.day)
        round_ = self._resume(self._shelf, self.round.code) if stays else None
        self.round = round_ or self._last_or_first(self._shelf)

    def follow(self) -> None:
        """Takes the round again if another tab has saved it since."""
        stored = self._shelf.round(self.round.code)
        if (
            stored
            and stored != self._stored
            and (round_ := self._resume(self._shelf, stored.board))
        ):
            self.round, self._stored = round_, stored

    def _resume(self, shelf: Shelf, code: str) -> Round | None:
        return shelf.load(code, partial(Round.of, shelf.variant, clocks=self._clocks))

    def _last_played(self, shelf: Shelf) -> Round | None:
        return next(filter(None, (self._resume(shelf, code) for code in shelf.order())), None)

    def _last_or_first(self, shelf: Shelf) -> Round:
        last = self._last_played(shelf)
        return last or self._begin(shelf, str(self._first_deal(shelf.variant)), "easy", None)

    def _begin(self, shelf: Shelf, code: str, kind: str, day: date | None) -> Round:
        """A fresh round, which remembers what the player has already seen of its board."""
        record = shelf.record(code)
        help_taken = record.help if record else Help.NONE
        saved = SavedRound(code, kind, help=help_taken, first_try=not record)
        round_ = Round.of(shelf.variant, saved, self._clocks)
        if day:
            round_.make_daily(day)
        return round_

    # Putting it back

    def save(self) -> None:
        """Saves the round as the one last played, with its result."""
        shelf, round_ = self._shelf, self.round
        self._stored = round_.saved()
        with self._store.together():
            shelf.save(self._stored)
            shelf.put_first(round_.code)
            if round_.is_begun and round_.counts:
                shelf.add_record(round_.code, round_.result())

    def save_time(self) -> None:
        if self.round.milliseconds != self._stored.ms:
            self.save()

    def _put_away(self, left: Round) -> bool:
        """Returns whether it is worth its room. Help taken before the first move is."""
        shelf = self.shelf_for(left.variant)
        record = shelf.record(left.code)
        if rules.is_stuck(left.game.position) or (record and record.was_never_winnable):
            left.note_lost()
        saved = left.saved()
        if saved.finished or not (saved.turns or saved.help or self._has_future(saved)):
            shelf.discard(saved.board)
            return False
        shelf.save(saved)
        return True

    def _has_future(self, saved: SavedRound) -> bool:
        is_live = saved.is_in_progress and not saved.lost
        return is_live or (is_on_time(saved, self._clocks.today()) and not saved.finished)
