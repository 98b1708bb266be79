"""Who is playing, and the round that they are at. It keeps both in step with storage."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from functools import partial
from typing import Any, TypeVar

from fan.engine import rules
from fan.engine.variant import Variant
from fan.formats.house_rules import is_house_game
from fan.formats.notation import variant_named
from fan.saves.migration import Migration
from fan.saves.players import Players
from fan.saves.records import Help
from fan.saves.rounds import SavedRound, joined
from fan.saves.settings import Settings
from fan.saves.shelf import Shelf, shelves_of
from fan.saves.store import Store
from fan.session.clocks import Clocks
from fan.session.preferences import EASY_WINS, Preferences
from fan.session.round import Round
from fan.session.summary import Summary, summary
from fan.session.tab import Tab

T = TypeVar("T")


class Session:
    round: Round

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
        self._migration = Migration(store)
        self._migration.run()
        with store.together():
            self.players = Players(store, tab and tab.player)
            self._preferences = Preferences(self.players)
            if tab and tab.player == self.players.current:
                self.round = self.saved_round(tab.variant, tab.code) or self._begin(
                    tab.variant, tab.code, tab.kind, tab.day
                )
            else:
                self.round = self._last_or_first(variant_named(self.settings.game))
            if not self.shelf.round(self.round.code):
                self.save()
        self._attend()
        store.on_change = self._follow_if_visible

    @property
    def variant(self) -> Variant:
        return self.round.variant

    @property
    def shelf(self) -> Shelf:
        return self.shelf_for(self.variant)

    def shelf_for(self, variant: Variant) -> Shelf:
        return Shelf(self.store, self.players.current, variant)

    @property
    def shelves(self) -> list[Shelf]:
        return shelves_of(self.store, self.players.current)

    @property
    def tab(self) -> Tab:
        round_ = self.round
        return Tab(self.players.current, round_.variant, round_.code, round_.kind, round_.day)

    # Choosing the round

    def open(
        self, variant: Variant, code: str, kind: str = "chosen", day: date | None = None
    ) -> Round | None:
        """Puts a board on the table, as it was left if it is unfinished. See `Shelf.with_round`.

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
                self.shelf.put_on_table(self.round.code)  # another tab may have played since
                self.round = self._last_or_first(variant)

    def change_stored(self, change: Callable[[], T]) -> T:
        """Runs something that may change the player or their saves, and shows the result."""
        with self._changing_round():
            player = self.players.current
            if self.shelf.round(self.round.code):
                self.save()  # as the game that this player is in, whatever another tab has played
            outcome = change()
            self._preferences.reload()
            variant = variant_named(self.settings.game)
            is_last_played = variant == self.variant and self.round.code == self.shelf.table
            if player == self.players.current and (self.round.is_in_progress or is_last_played):
                self._follow_round()
            else:
                self.round = self._last_or_first(variant)
        return outcome

    def remove_game(self, variant: Variant, code: str) -> None:
        """Removes a game that is at hand. If it is on the table, its board is dealt afresh."""
        with self._changing_round():
            self.shelf_for(variant).remove(code)
            if (variant, code) == (self.variant, self.round.code):
                self.round = self._begin(variant, code, self.round.kind, self.round.day)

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
        """None unless it is at hand. See `Shelf.with_round`."""
        return self.shelf_for(variant).load(code, partial(Round, variant, clocks=self.clocks))

    def round_for(self, variant: Variant, code: str) -> Round:
        """The player's go at a board, begun or not, without putting it on the table."""
        if (variant, code) == (self.variant, self.round.code):
            return self.round
        return self.saved_round(variant, code) or self._begin(variant, code, "chosen", None)

    def _last_played(self, variant: Variant) -> Round | None:
        code = self.shelf_for(variant).table
        return self.saved_round(variant, code) if code else None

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
            self._keep(left, is_left=True)
        elif shelf.round(left.code) == left.stored:  # or another tab has played it
            shelf.discard(left.code)

    # Saving it

    def save(self) -> None:
        """Saves the round as the one last played, with its result."""
        round_ = self.round
        with self.store.together():
            self._keep(round_)
            self.shelf.put_on_table(round_.code)
            if self.settings.game != round_.variant.key:
                self._preferences.change(game=round_.variant.key)
            if self.settings.beginner and round_.is_won:
                self._preferences.note_wins(self.wins)

    def save_aside(self, round_: Round) -> None:
        """Saves a round that need not be the one on the table."""
        if round_ is self.round:
            self.save()
        elif round_.is_in_progress:
            with self.store.together():
                self._keep(round_)

    def save_help(self, round_: Round) -> None:
        """A board that the player has not begun keeps its help, but is no game of theirs yet."""
        self.save_aside(round_)
        if not round_.is_begun:
            noted = round_.result()._replace(is_uncounted=True)
            self.shelf_for(round_.variant).add_record(round_.code, noted)

    def _keep(self, round_: Round, *, is_left: bool = False) -> None:
        shelf, saved = self.shelf_for(round_.variant), round_.saved()
        if shelf.round(round_.code) not in (None, round_.stored):  # saved from elsewhere since
            both = shelf.load(round_.code, partial(joined, round_.variant, saved))
            round_.take_in(saved := both or saved)
        round_.stored = saved
        shelf.save(saved)
        if round_.is_begun:
            known = shelf.record(round_.code)
            is_over = is_left or saved.stuck or bool(known and known.is_over)
            result = round_.result()._replace(
                standing=saved.standing(is_over=is_over), is_over=is_over
            )
            shelf.add_record(round_.code, result)

    def _save_time(self) -> None:
        """Not of a game that has been removed in another tab, which it would bring back."""
        round_ = self.round
        if round_.milliseconds != round_.stored.ms and self.shelf.round(round_.code):
            self.save()

    # The player

    @property
    def settings(self) -> Settings:
        return self._preferences.settings

    def change_settings(self, **changes: Any) -> None:
        self._preferences.change(**changes)
        self.on_change()

    def claim_offer(self, offer: str) -> bool:
        """Uses up a one-time offer. Returns whether it was still to be made."""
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
        return self.shelf_for(variant).table

    @property
    def wins(self) -> int:
        """In all games together."""
        return sum(shelf.totals().won for shelf in self.shelves)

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
        if not self.players.exists(self.players.current):
            self.change_stored(self.players.leave_if_removed)
        self._follow_round()
        self._preferences.reload()
        self.changes += 1
        self.on_change()

    def _follow_if_visible(self) -> None:
        """A hidden tab catches up when it is shown, and so does not slow another's import."""
        if self.is_visible:
            self.follow_storage()

    def follow_old_tabs(self) -> None:
        """Takes in what a tab of an earlier version has saved."""
        self._migration.take_in()
        self.follow_storage()

    def _follow_round(self) -> None:
        """Takes the round in again if it has been saved from elsewhere since."""
        stored = self.shelf.round(self.round.code)
        if stored and stored != self.round.stored:
            self.shelf.load(stored.board, self.round.take_in)
