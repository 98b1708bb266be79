"""One player's saved games, results and mistakes in one of the games.

Each game and each result has a key of its own, so a move writes little however many there are,
and two tabs never overwrite each other.
"""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from fan.engine.variant import Variant
from fan.saves.fields import damaged, list_of
from fan.saves.mistakes import MOST_MISTAKES, Mistake, decode_mistakes
from fan.saves.records import Record, decode_record
from fan.saves.rounds import SavedRound, decode_round
from fan.saves.store import Notice, Store
from fan.saves.totals import Totals, decode_totals, totals_of

T = TypeVar("T")
MOST_ROUNDS = 200  # beside the one on the table
SHELVES = "of:"


def player_prefix(player_id: str) -> str:
    return f"{SHELVES}{player_id}:"


class Shelf:
    def __init__(self, store: Store, player_id: str, variant: Variant) -> None:
        self.player_id, self.variant = player_id, variant
        self.store = store
        self._prefix = f"{player_prefix(player_id)}{variant.key}:"
        self._order_key = self._prefix + "order"
        self._totals_key = self._prefix + "totals"
        self._mistakes_key = self._prefix + "mistakes"

    def round_key(self, code: str) -> str:
        return f"{self._prefix}round:{code}"

    def record_key(self, code: str) -> str:
        return f"{self._prefix}record:{code}"

    # Saved games

    def order(self) -> list[str]:
        """The board codes of the saved games, the one last played first."""
        order = self.store.read(self._order_key, partial(list_of, kind=str, field="order"))
        return self._mend_order(None) if order is None else order

    def _mend_order(self, order: list[str] | None) -> list[str]:
        """The games themselves say which there are, whatever has become of their list."""
        stored = dict.fromkeys(self.store.keys(self.round_key("")))
        mended = [code for code in dict.fromkeys(order or ()) | stored if code in stored]
        if mended != order:
            self.set_order(mended)
        return mended

    def set_order(self, codes: list[str]) -> None:
        self.store.write(self._order_key, codes)

    def round(self, code: str) -> SavedRound | None:
        return self.load(code, lambda saved: saved)

    def load(self, code: str, build: Callable[[SavedRound], T]) -> T | None:
        """What `build` makes of a saved game. If that raises NotationError, it is set aside."""

        def decode(value: object) -> T:
            if (saved := decode_round(value)).board != code:
                raise damaged("board")
            return build(saved)

        return self.store.read(self.round_key(code), decode)

    def rounds(self) -> list[SavedRound]:
        return [saved for code in self._mend_order(self.order()) if (saved := self.round(code))]

    def save(self, saved: SavedRound) -> None:
        self.store.write(self.round_key(saved.board), saved.encode())

    def put_first(self, code: str) -> None:
        # Asked at every move, so the list is not decoded merely to find that it is right.
        if not (self.store.text(self._order_key) or "").startswith(f'["{code}"'):
            self.set_order([code, *(other for other in self.order() if other != code)])

    def discard(self, code: str) -> None:
        with self.store.together():
            self.set_order([other for other in self.order() if other != code])
            self.store.write(self.round_key(code), None)

    def make_room(self, has_future: Callable[[SavedRound], bool]) -> None:
        """Drops one game if there are too many: the oldest without a future, else the oldest."""
        oldest_first = self.order()[:0:-1]
        if len(oldest_first) <= MOST_ROUNDS:
            return
        for code in oldest_first:
            if not (saved := self.round(code)) or not has_future(saved):
                self.discard(code)
                return
        self.discard(oldest_first[0])
        self.store.withdraw(Notice.DROPPED)  # so that each one is told
        self.store.report(Notice.DROPPED)

    # Results

    def record(self, code: str) -> Record | None:
        return self.store.read(self.record_key(code), decode_record)

    def records(self) -> dict[str, Record]:
        """Reads every result, which is slow when there are many. See `totals`."""
        return self.store.read_all(self.record_key(""), decode_record)

    def add_record(self, code: str, record: Record) -> None:
        known = self.record(code)
        merged = known.merged(record) if known else record
        if merged != known:
            with self.store.together():
                self.store.write(self.record_key(code), merged.encode())
                if totals := self.store.read(self._totals_key, decode_totals):
                    holds = totals.count(code, known, merged)
                    self.store.write(self._totals_key, totals.encode() if holds else None)

    def replace_records(self, records: dict[str, Record]) -> None:
        with self.store.together():
            for code, record in records.items():
                self.store.write(self.record_key(code), record.encode())
                self.store.write(self._totals_key, None)

    def totals(self) -> Totals:
        return self.store.read(self._totals_key, decode_totals) or self.recount(self.records())

    def recount(self, records: dict[str, Record]) -> Totals:
        """Makes the totals again, from all the results."""
        totals = totals_of(records)
        self.store.write(self._totals_key, totals.encode())
        return totals

    # Mistakes

    def mistakes(self) -> list[Mistake]:
        """The latest ones, the oldest first."""
        return self.store.read(self._mistakes_key, partial(decode_mistakes, self.variant)) or []

    def add_mistakes(self, mistakes: list[Mistake]) -> None:
        """One that is already there is not counted again."""
        if not mistakes:
            return
        known = self.mistakes()
        merged = {mistake[:2]: mistake for mistake in known}
        for mistake in mistakes:
            if mistake.is_solved or mistake[:2] not in merged:
                merged[mistake[:2]] = mistake
        if (kept := list(merged.values())[-MOST_MISTAKES:]) != known:
            self.store.write(self._mistakes_key, [mistake.encode() for mistake in kept])

    def note_solved(self, board: str) -> None:
        """The player has found the right move where they once went wrong."""
        self.add_mistakes([m._replace(is_solved=True) for m in self.mistakes() if m.board == board])
