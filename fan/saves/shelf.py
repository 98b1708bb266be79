"""One player's saved games, results and mistakes in one of the games.

Results and mistakes are always at hand. So are the moves of the game on the table, but those of
any other must be fetched first.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import TypeVar

from fan.engine.errors import NotationError
from fan.engine.variant import Variant
from fan.formats.notation import variant_named
from fan.saves.fields import damaged, list_of, new_id, parse_json, row, timestamp, typed, whole
from fan.saves.keys import MISTAKES, RESULTS, ROUNDS, own_key, page_of
from fan.saves.mistakes import Mistake, decode_mistake
from fan.saves.pages import Pages
from fan.saves.records import Record, decode_record
from fan.saves.rounds import SavedRound, decode_round
from fan.saves.store import Store
from fan.saves.totals import Ledger, Totals, decode_ledger, ledger_of

T = TypeVar("T")
_LESSONS_KEPT = 50


class Shelf:
    def __init__(self, store: Store, player_id: str, variant: Variant) -> None:
        self.store, self.player_id, self.variant = store, player_id, variant
        whose, own = f"{player_id}:{variant.key}:", own_key(player_id, variant.key)
        self.rounds_prefix = ROUNDS + whose
        self.result_pages = Pages(store, RESULTS + whose, decode_record)
        self.mistake_pages = Pages(store, MISTAKES + whose, decode_mistake)
        self._table_key, self._totals_key = f"{own}:table", f"{own}:totals"
        self._lessons_key = f"{own}:lessons"

    # Saved games

    def round_key(self, code: str) -> str:
        return f"{self.rounds_prefix}{page_of(code)}:{code}"

    @property
    def table(self) -> str | None:
        """The code of the board last played."""
        key = self.store.read(self._table_key, lambda value: typed(value, str, "table"))
        return key and key.rpartition(":")[2]

    def put_on_table(self, code: str) -> None:
        self.store.write(self._table_key, self.round_key(code))

    async def fetch(self, codes: Iterable[str]) -> None:
        await self.store.load([self.round_key(code) for code in codes])

    def with_round(self, code: str, then: Callable[[], object]) -> None:
        """Calls `then` when a board's moves are at hand: at once, unless it is an earlier game."""

        async def fetch() -> None:
            await self.fetch([code])
            then()

        if self.store.has(self.round_key(code)) or not ((r := self.record(code)) and r.standing):
            then()
        else:
            self.store.database.spawn(fetch())

    def round(self, code: str) -> SavedRound | None:
        return self.load(code, lambda saved: saved)

    def load(self, code: str, build: Callable[[SavedRound], T]) -> T | None:
        """What `build` makes of a saved game. If that raises NotationError, it is set aside."""

        def decode(value: object) -> T:
            if (saved := decode_round(value)).board != code:
                raise damaged("board")
            return build(saved)

        return self.store.read(self.round_key(code), decode)

    def save(self, saved: SavedRound) -> None:
        self.store.write(self.round_key(saved.board), saved.encode())

    def discard(self, code: str) -> None:
        self.store.write(self.round_key(code), None)

    def remove(self, code: str) -> None:
        """Removes a game that is at hand, with its result."""
        with self.store.together():
            self.discard(code)
            self._replace_record(code, self.record(code), None)

    # Results

    def record(self, code: str) -> Record | None:
        return self.result_pages.get(code)

    def records(self) -> dict[str, Record]:
        """Reads every result, which is slow when there are many. See `ledger`."""
        return self.result_pages.read()

    def add_record(self, code: str, record: Record) -> None:
        known = self.record(code)
        merged = known.merged(record) if known else record
        if merged == known:
            return
        if not known or merged.won > known.won:
            # It is the latest, even if the clock was once ahead of where it is now.
            last = max((other.order for _code, other in self.ledger().recent), default=0)
            merged = merged._replace(place=last + 1 if merged.when <= last else 0)
        self._replace_record(code, known, merged)

    def _replace_record(self, code: str, known: Record | None, record: Record | None) -> None:
        with self.store.together():
            ledger = self.ledger().changed(code, known, record)
            self.result_pages.update({code: record})
            self.store.write(self._totals_key, (ledger or ledger_of(self.records())).encode())

    def replace_records(self, records: Mapping[str, Record]) -> None:
        """For many at once. The totals are made again when they are next wanted."""
        if records:
            with self.store.together():
                self.result_pages.update(records)
                self.store.write(self._totals_key, new_id())

    def ledger(self) -> Ledger:
        if text := self.store.text(self._totals_key):
            with suppress(NotationError):
                return _ledger_in(text)
        ledger = ledger_of(self.records())
        if text or ledger.recent:
            self.store.write(self._totals_key, ledger.encode())
        return ledger

    def totals(self) -> Totals:
        older, recent = self.ledger()
        return older.plus(recent)

    # Mistakes

    def mistakes(self) -> list[Mistake]:
        """All of them, the oldest first, which is slow when there are many."""
        return sorted(self.mistake_pages.read().values(), key=lambda mistake: mistake.made)

    def mistakes_on(self, board: str) -> list[Mistake]:
        return [m for m in self.mistake_pages.read(page_of(board)).values() if m.board == board]

    def latest_lessons(self) -> list[str]:
        """Those of the latest mistakes, the oldest first."""
        return [lesson for _made, lesson in self._lessons()]

    def add_mistakes(self, mistakes: Iterable[Mistake]) -> None:
        """One that is already there is merged, and not counted again."""
        lessons, changed = self._lessons(), {}
        now = max([timestamp(), *(made for made, _lesson in lessons)])
        for name, mistake in {mistake.name: mistake for mistake in mistakes}.items():
            if known := self.mistake_pages.get(name):
                changed[name] = known.merged(mistake)
            else:
                changed[name] = mistake._replace(made=mistake.made or (now := now + 1))
                lessons.append((changed[name].made, mistake.lesson))
        with self.store.together():
            self.mistake_pages.update(changed)
            self.store.write(self._lessons_key, sorted(lessons)[-_LESSONS_KEPT:] or None)

    def _lessons(self) -> list[tuple[int, str]]:
        def decode(value: object) -> list[tuple[int, str]]:
            pairs = (row(pair, 2, "lessons") for pair in list_of(value, list, "lessons"))
            return [(whole(made, "lessons"), typed(name, str, "lessons")) for made, name in pairs]

        return self.store.read(self._lessons_key, decode) or []


def shelves_of(store: Store, player_id: str) -> list[Shelf]:
    """One for each game that the player has opened, with house rules or without."""
    keys = (key.partition(":") for key in store.keys(own_key(player_id)))
    variants = map(known_variant, dict.fromkeys(game for game, colon, _rest in keys if colon))
    return [Shelf(store, player_id, variant) for variant in variants if variant]


def known_variant(key: str) -> Variant | None:
    """None for a game that only a later version has."""
    try:
        return variant_named(key)
    except NotationError:
        return None


@lru_cache(maxsize=16)
def _ledger_in(text: str) -> Ledger:
    return decode_ledger(parse_json(text))
