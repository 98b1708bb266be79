"""Who is playing, and the round that they are at. It keeps both in step with storage."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from functools import partial
from typing import Any

from fan.engine import rules
from fan.engine.variant import Variant
from fan.formats.house_rules import is_house_game
from fan.formats.notation import variant_named
from fan.games import VARIANTS
from fan.saves.migration import upgrade
from fan.saves.players import Players
from fan.saves.records import Help
from fan.saves.rounds import SavedRound
from fan.saves.settings import Settings
from fan.saves.shelf import Shelf
from fan.saves.store import Store
from fan.session.clocks import Clocks
from fan.session.preferences import EASY_WINS, Preferences
from fan.session.round import Round
from fan.session.summary import Summary, summary
from fan.session.tab import Tab


class Session:
    round: Round
    _stored: SavedRound  # the round as this tab last wrote or read it

    def __init__(
        self,
        store: Store,
        clocks: Clocks,
        first_deal: Callable[[Variant], int],
        tab: Tab | None = None,
    ) -> None:
        """`first_deal` is for a player with no game saved. `tab` is where this one last was."""
        self.store, self.clocks, self._first_deal = store, clocks, first_deal
        # Called when the round, the player or the settings change, but not for a move.
        self.on_change: Callable[[], object] = lambda: None
        self.changes = 0  # how often the round or the player may have changed
        self.is_visible, self._is_covered = True, False
        with store.together():
            upgrade(store)
            self.players = Players(store, tab and tab.player)
            self._preferences = Preferences(self.players)
            if tab and tab.player == self.players.current:
                self.round = self.saved_round(tab.variant, tab.code) or self._begin(*tab[1:])
            else:
                self.round = self._last_or_first(variant_named(self.settings.game))
            if stored := self.shelf.round(self.round.code):
                self._stored = stored
            else:
                self.save()
        self._attend()

    @property
    def variant(self) -> Variant:
        return self.round.variant

    @property
    def shelf(self) -> Shelf:
        return self.shelf_for(self.variant)

    def shelf_for(self, variant: Variant) -> Shelf:
        return Shelf(self.store, self.players.current, variant)

    @property
    def tab(self) -> Tab:
        round_ = self.round
        return Tab(self.players.current, round_.variant, round_.code, round_.kind, round_.day)

    # Choosing the round

    def open(
        self, variant: Variant, code: str, kind: str = "chosen", day: date | None = None
    ) -> Round | None:
        """Puts a board on the table, as it was left if it is unfinished.

        Returns the game in progress that it displaced, which stays saved.
        """
        with self._changing_round():
            left = self.round if variant == self.variant else self._last_played(variant)
            self.round = self.saved_round(variant, code) or self._begin(variant, code, kind, day)
            if self.round.is_won:
                self.round.begin_again()
            if day:
                self.round.make_daily(day)
            if left and left.code != code:
                self._put_away(left)
        return left if left and left.code != code and left.is_in_progress else None

    def switch_game(self, variant: Variant) -> None:
        if variant != self.variant:
            with self._changing_round():
                self.shelf.put_first(self.round.code)  # another tab may have played since
                self.round = self._last_or_first(variant)

    def change_stored(self, change: Callable[[], object]) -> None:
        """Runs something that may change the player or their saves, and shows the result."""
        with self._changing_round():
            player = self.players.current
            change()
            self._preferences.reload()
            if player == self.players.current and (self.round.is_begun or self.round.day):
                self._follow_round()
            else:
                self.round = self._last_or_first(self.variant)

    @contextmanager
    def _changing_round(self) -> Iterator[None]:
        with self.store.together():
            self._save_time()
            yield
            self._attend()
            self.save()
        self.changes += 1
        self.on_change()

    def saved_round(self, variant: Variant, code: str) -> Round | None:
        return self.shelf_for(variant).load(code, partial(Round, variant, clocks=self.clocks))

    def _last_played(self, variant: Variant) -> Round | None:
        rounds = (self.saved_round(variant, code) for code in self.shelf_for(variant).order())
        return next(filter(None, rounds), None)

    def _last_or_first(self, variant: Variant) -> Round:
        last = self._last_played(variant)
        kind = "any" if is_house_game(variant) else "easy"
        return last or self._begin(variant, str(self._first_deal(variant)), kind, None)

    def _begin(self, variant: Variant, code: str, kind: str, day: date | None) -> Round:
        """A fresh round, which remembers what the player has already seen of its board."""
        record = self.shelf_for(variant).record(code)
        help_taken = record.help if record else Help.NONE
        saved = SavedRound(code, kind, help=help_taken, first_try=not record)
        round_ = Round(variant, saved, self.clocks)
        if day:
            round_.make_daily(day)
        return round_

    def _put_away(self, left: Round) -> None:
        """Only a board on which nothing has happened is let go."""
        shelf = self.shelf_for(left.variant)
        record = shelf.record(left.code)
        if rules.is_stuck(left.node.position) or (record and record.was_never_winnable):
            left.is_lost = True
        if left.root.children or left.help or left.is_on_time or left.rival:
            shelf.save(left.saved())
        else:
            shelf.discard(left.code)

    # Saving it

    def save(self) -> None:
        """Saves the round as the one last played, with its result."""
        shelf, round_ = self.shelf, self.round
        self._stored = round_.saved()
        with self.store.together():
            shelf.save(self._stored)
            shelf.put_first(round_.code)
            if round_.is_begun and round_.counts:
                shelf.add_record(round_.code, round_.result())
            if self.settings.game != round_.variant.key:
                self._preferences.change(game=round_.variant.key)
            if self.settings.beginner and round_.is_won:
                self._preferences.note_wins(self.wins)

    def save_aside(self, round_: Round) -> None:
        """Saves a round that need not be the one on the table."""
        if round_ is self.round:
            self.save()
        elif round_.is_in_progress:
            self.shelf_for(round_.variant).save(round_.saved())

    def _save_time(self) -> None:
        if self.round.milliseconds != self._stored.ms and self.players.exists(self.players.current):
            self.save()

    # The player

    @property
    def settings(self) -> Settings:
        return self._preferences.settings

    def change_settings(self, **changes: Any) -> None:
        self._preferences.change(**changes)
        self.on_change()

    def is_first(self, offer: str) -> bool:
        """Whether a one-time offer is still to be made. Asking counts as making it."""
        is_first = offer not in self.settings.offered
        self._preferences.note_offered(offer)
        return is_first

    def summary(self, variant: Variant) -> Summary:
        """The player's record in one game. Cheap, however many results there are."""
        return summary(self.shelf_for(variant), self.on_table(variant), self.clocks.today())

    def on_table(self, variant: Variant) -> str | None:
        """The code of the board that the player is at in one game, or has left it at."""
        if variant == self.variant:
            return self.round.code
        return next(iter(self.shelf_for(variant).order()), None)

    @property
    def wins(self) -> int:
        """In all games together."""
        return sum(self.shelf_for(variant).totals().won for variant in VARIANTS.values())

    @property
    def is_ready_for_harder_deals(self) -> bool:
        return "harder" not in self.settings.offered and self.wins >= EASY_WINS

    # The world outside

    def set_visible(self, visible: bool) -> None:
        """The clock stops while the page is hidden."""
        self.follow_storage()
        self.is_visible = visible
        self._attend()
        self._save_time()

    def set_covered(self, covered: bool) -> None:
        """It also stops while a dialog or another mode is over the game."""
        if covered != self._is_covered:
            self._is_covered = covered
            self._attend()
            self._save_time()  # a dialog may list this game, or export it

    def _attend(self) -> None:
        self.round.attend(self.is_visible and not self._is_covered)

    def follow_storage(self) -> None:
        """Catches up with what another tab has done to this game, this player or their settings."""
        if not self.store.check_format():
            return
        if not self.players.exists(self.players.current):
            self.change_stored(self.players.leave_if_removed)
        if self._follow_round() | self._preferences.reload():
            self.on_change()

    def _follow_round(self) -> bool:
        """Takes the round in again if it has been saved from elsewhere since."""
        stored = self.shelf.round(self.round.code)
        if not stored or stored == self._stored:
            return False
        self._stored = stored
        self.shelf.load(stored.board, self.round.take_in)
        return True
