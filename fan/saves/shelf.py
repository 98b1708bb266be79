"""One player's saved games and results in one of the games.

Each has a key of its own, so a move writes little and two tabs never overwrite each other.
"""

from functools import partial

from fan.engine.variant import Variant
from fan.saves.fields import typed
from fan.saves.records import Record, decode_record
from fan.saves.rounds import Round, decode_round
from fan.saves.store import Store

MOST_ROUNDS = 30
SHELVES = "of:"


def player_prefix(player_id: str) -> str:
    return f"{SHELVES}{player_id}:"


class Shelf:
    def __init__(self, store: Store, player_id: str, variant: Variant) -> None:
        self.variant = variant
        self._store = store
        self._prefix = f"{player_prefix(player_id)}{variant.key}:"
        self.order_key = self._prefix + "order"

    def round_key(self, code: str) -> str:
        return f"{self._prefix}round:{code}"

    def record_key(self, code: str) -> str:
        return f"{self._prefix}record:{code}"

    def order(self) -> list[str]:
        """The board codes of the saved games, the one last played first."""
        order = self._store.read(self.order_key, _decode_order)
        return self._stored_codes() if order is None else order

    def _stored_codes(self) -> list[str]:
        """For when the order is lost. The games themselves say which there are."""
        codes = list(self._store.texts(self.round_key("")))
        if codes:
            self._store.write(self.order_key, codes)
        return codes

    def current(self) -> Round | None:
        order = self.order()
        return self.round(order[0]) if order else None

    def round(self, code: str) -> Round | None:
        return self._store.read(self.round_key(code), partial(decode_round, self.variant))

    def rounds(self) -> list[Round]:
        return [round_ for code in self.order() if (round_ := self.round(code))]

    def save(self, round_: Round) -> None:
        self._store.write(self.round_key(round_.code), round_.encode())
        before = self.order()
        order = [round_.code, *(code for code in before if code != round_.code)]
        # Merely opening a board never pushes another game out.
        while round_.is_begun and len(order) > MOST_ROUNDS:
            self._store.write(self.round_key(order.pop()), None)
        if order != before:
            self._store.write(self.order_key, order)

    def discard(self, code: str) -> None:
        self._store.write(self.order_key, [other for other in self.order() if other != code])
        self._store.write(self.round_key(code), None)

    def record(self, code: str) -> Record | None:
        return self._store.read(self.record_key(code), decode_record)

    def records(self) -> dict[str, Record]:
        return self._store.read_all(self.record_key(""), decode_record)

    def add_record(self, code: str, record: Record) -> None:
        known = self.record(code)
        merged = known.merged(record) if known else record
        if merged != known:
            self._store.write(self.record_key(code), merged.encode())


def _decode_order(value: object) -> list[str]:
    return [typed(code, str, "A board code") for code in typed(value, list, "The list of games")]
