"""What is on the table, and for whom. Every change passes through here, is saved, and is told."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from enum import Enum, auto
from functools import reduce
from typing import Any, NamedTuple

from fan.engine import autoplay, rules
from fan.engine.history import Turn
from fan.engine.moves import AnyMove
from fan.engine.position import Position
from fan.engine.variant import Variant
from fan.formats.codec import board_code
from fan.games import VARIANTS
from fan.saves.migration import upgrade
from fan.saves.mistakes import Mistake
from fan.saves.players import Players
from fan.saves.records import Help
from fan.saves.settings import Settings
from fan.saves.shelf import Shelf
from fan.saves.store import Store
from fan.session.clocks import Clocks
from fan.session.glance import Glance, glance
from fan.session.keeper import Keeper
from fan.session.place import parse_place
from fan.session.preferences import Preferences
from fan.session.round import Round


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
    def __init__(
        self,
        store: Store,
        clocks: Clocks,
        first_deal: Callable[[Variant], int],
        place: str | None = None,
    ) -> None:
        """`first_deal` is for a player with no game saved; `place` is this tab's last."""
        self.store, self.clocks = store, clocks
        self.on_change: Callable[[Change], object] = lambda change: None
        self.is_visible, self._is_covered = True, False
        self._exercise: Round | None = None
        was = parse_place(place)
        with store.together():
            upgrade(store)
            self.players = Players(store, was and was.player)
            self._preferences = Preferences(self.players)
            self._keeper = Keeper(store, self.players, clocks, first_deal)
            self._keeper.start(VARIANTS[self.settings.game], was)
        self._attend()

    @property
    def round(self) -> Round:
        return self._exercise or self._keeper.round

    @property
    def variant(self) -> Variant:
        """The player's own game. A lesson on the table may be of another."""
        return self._keeper.round.variant

    @property
    def position(self) -> Position:
        return self.round.game.position

    @property
    def milliseconds(self) -> int:
        return self.round.milliseconds

    @property
    def shelf(self) -> Shelf:
        return self.shelf_for(self.variant)

    def shelf_for(self, variant: Variant) -> Shelf:
        return self._keeper.shelf_for(variant)

    @property
    def place(self) -> str:
        return str(self._keeper.place)

    # Playing

    def play(self, move: AnyMove, *, from_solution: bool = False) -> None:
        """Plays `move` and whatever follows by itself. Raises RefusedError."""
        self.play_turn([move], from_solution=from_solution)

    def play_turn(self, moves: Sequence[AnyMove], *, from_solution: bool = False) -> None:
        """As `play`, for several moves that one Undo takes back."""
        if moves:
            turn = self._whole_turn(moves)
            self.round.play(turn, from_solution=from_solution)
            self._commit(Change(Event.PLAYED, turn))

    def _whole_turn(self, moves: Sequence[AnyMove]) -> Turn:
        after, settings = reduce(rules.play, moves, self.position), self.settings
        followers = autoplay.followers(
            after, safe_home=settings.safe_home, auto_complete=settings.auto_complete
        )
        return (*moves, *followers)

    def would_forfeit(self, move: AnyMove) -> bool:
        """Whether watching the solution play `move` would cost a win that can still be had."""
        record = self.shelf.record(self.round.code)
        if self.round.help is Help.WATCHED or not self.round.counts or (record and record.won):
            return False
        after = reduce(rules.play, self._whole_turn([move]), self.position)
        return self.round.is_given_away_at(after)

    @property
    def can_undo(self) -> bool:
        return bool(self.round.game.turns) or self.round.can_undo_restart

    def undo(self) -> None:
        """Straight after a Restart, this brings back the whole try with its time."""
        if self.round.undo_restart():
            self._commit(Change(Event.JUMPED))
        elif self.round.go_to(len(self.round.game.turns) - 1):
            self._commit(Change(Event.UNDONE, self.round.game.undone[0]))

    def redo(self) -> None:
        if self.round.go_to(len(self.round.game.turns) + 1):
            self._commit(Change(Event.PLAYED, self.round.game.turns[-1]))

    def go_to(self, turns_played: int) -> None:
        if self.round.go_to(turns_played):
            self._commit(Change(Event.JUMPED))

    def go_along(self, turns: Sequence[Turn]) -> None:
        """Goes to the end of `turns` from the start, such as a part of an abandoned line."""
        self.round.go_along(turns)
        self._commit(Change(Event.JUMPED))

    @property
    def can_restart(self) -> bool:
        return self.round.can_restart

    def restart(self) -> None:
        if self.round.restart():
            self._commit(Change(Event.JUMPED))

    # What the coach has to keep

    def note_help(self) -> None:
        if self.round.note_help():
            self._save()

    def note_shown(self) -> None:
        """The coach has shown the next move, so finding it says nothing of the player's skill."""
        if self.round.note_shown():
            self._save()

    def note_lost(self) -> None:
        """The present position is proved lost, so this game is the first to leave a full shelf."""
        if self.round.note_lost():
            self._save()

    def keep_line(self, line: Sequence[AnyMove]) -> None:
        """Keeps a proved line from the present position, as `round.line`."""
        if self.round.keep_line(tuple(line)):
            self._save()

    def note_review(
        self,
        shelf: Shelf,
        round_: Round,
        decisions: int,
        found: int,
        mistakes: Sequence[tuple[Position, AnyMove, str]] = (),
    ) -> None:
        """Keeps what the review of a round found, which may since have left the table.

        A mistake is the position before it, the move, and the name of its lesson.
        """
        if round_.is_exercise or not self.players.exists(shelf.player_id):
            return
        with self.store.together():
            if record := shelf.record(round_.code):
                found = max(0, min(found, decisions))
                shelf.add_record(round_.code, record._replace(decisions=decisions, found=found))
            shelf.add_mistakes([Mistake(board_code(at), move, name) for at, move, name in mistakes])

    # Choosing what is on the table

    def open(
        self, variant: Variant, code: str, kind: str = "chosen", day: date | None = None
    ) -> Round | None:
        """Puts a board on the table, as it was left if it is unfinished.

        Returns the game in progress that it displaced, which stays saved.
        """
        with self._changing_round():
            left = self._keeper.open(variant, code, kind, day)
        if not self.round.is_begun:
            self._auto_complete()
        return left if left and left.is_in_progress else None

    def switch_game(self, variant: Variant) -> None:
        if variant == self.variant:
            self.leave_exercise()
        else:
            with self._changing_round():
                self._keeper.switch(variant)

    def open_exercise(self, position: Position) -> None:
        """Lays a lesson's or a puzzle's board over the game. It is never saved or counted."""
        self._keeper.save_time()
        self._exercise = Round.exercise(position, self.clocks)
        self._attend()
        self.on_change(Change(Event.OPENED))

    def leave_exercise(self) -> None:
        if self._exercise:
            self._exercise = None
            self._attend()
            self.on_change(Change(Event.OPENED))

    def change_stored(self, change: Callable[[], object]) -> None:
        """Runs something that may change the player or their saves, and shows the result."""
        with self._changing_round():
            self._keeper.save_time()
            player = self.players.current
            change()
            self._reload(same_player=player == self.players.current)

    def _reload(self, *, same_player: bool) -> None:
        self._preferences.reload()
        self._keeper.reload(same_player=same_player)

    @contextmanager
    def _changing_round(self) -> Iterator[None]:
        before = self.round
        with self.store.together():
            yield
            self._exercise = None
            self._attend()
            self._save()
        same = not before.is_exercise and before.game.positions == self.round.game.positions
        self.on_change(Change(Event.JUMPED if same else Event.OPENED))

    # The player

    @property
    def settings(self) -> Settings:
        return self._preferences.settings

    def change_settings(self, **changes: Any) -> None:
        self._preferences.change(**changes)
        self.on_change(Change(Event.SETTINGS))
        if changes.get("auto_complete") and (self.round.is_begun or not self._exercise):
            self._auto_complete()

    def _auto_complete(self) -> None:
        wanted = self.settings.auto_complete
        self.play_turn(autoplay.followers(self.position, safe_home=False, auto_complete=wanted))

    def was_offered(self, name: str) -> bool:
        return name in self.settings.offered

    def note_offered(self, name: str) -> None:
        self._preferences.note_offered(name)

    def glance(self, variant: Variant) -> Glance:
        """The player's record in one game. Cheap, however many results there are."""
        return glance(self.shelf_for(variant), self.on_table(variant), self.clocks.today())

    def on_table(self, variant: Variant) -> str | None:
        """The code of the board that the player is at in one game, or has left it at."""
        own = self._keeper.round
        if variant == own.variant:
            return own.code
        return next(iter(self.shelf_for(variant).order()), None)

    @property
    def wins(self) -> int:
        """In all games together."""
        return sum(self.shelf_for(variant).totals().won for variant in VARIANTS.values())

    # The world outside

    def set_visible(self, visible: bool) -> None:
        """The clock stops while the page is hidden."""
        self.follow_storage()
        self.is_visible = visible
        self._attend()
        self._keeper.save_time()

    def set_covered(self, covered: bool) -> None:
        """It also stops while a dialog or one of the coach's panels is open."""
        self._is_covered = covered
        self._attend()
        self._keeper.save_time()  # the dialog may list this game, or export it

    def follow_storage(self) -> None:
        """Catches up with what another tab has done to this game, this player or their settings."""
        if not self.store.check_format():
            return
        if not self.players.exists(self.players.current):
            with self._changing_round():
                self.players.leave_if_removed()
                self._reload(same_player=False)
        before = self.round
        self._keeper.follow()
        self._attend()
        if self.round.game.positions != before.game.positions:
            self.on_change(Change(Event.JUMPED))
        if self._preferences.reload():
            self.on_change(Change(Event.SETTINGS))

    def _attend(self) -> None:
        in_view = self.is_visible and not self._is_covered
        self._keeper.round.attend(in_view and not self._exercise)
        if self._exercise:
            self._exercise.attend(in_view)

    def _commit(self, change: Change) -> None:
        self._save()
        self.on_change(change)

    def _save(self) -> None:
        if self._exercise:
            return
        with self.store.together():
            self._keeper.save()
            if self.settings.game != self.round.variant.key:
                self._preferences.change(game=self.round.variant.key)
            if self.settings.beginner and self.round.is_won:
                self._preferences.note_wins(self.wins)
