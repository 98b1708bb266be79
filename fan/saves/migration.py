"""Moves what versions 1 and 2 kept in `localStorage` into the database.

It is a merge, so it can be cut short and done again at any time. That also serves a tab of an old
version that is still open: it goes on saving as before, and what it saves is taken in. Such a tab
would lose its player without the few keys that say who that is, so those stay for a month.
"""

import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from fan.engine.errors import NotationError
from fan.saves.conflicts import resolve
from fan.saves.fields import damaged, list_of, parse_json, row, typed, whole
from fan.saves.keys import GUEST, NAMES, OWN, SET_ASIDE, SIGNED_IN, own_key
from fan.saves.players import decode_id
from fan.saves.records import Record
from fan.saves.rounds import SavedRound
from fan.saves.settings import decode_settings
from fan.saves.shelf import Shelf, known_variant
from fan.saves.store import StorageError, Store

T = TypeVar("T")
_TAKEN = "migrated"  # when, and the texts of the keys that stay
_SHARED_SETTINGS = "settings"
_SECONDS_FOR_OLD_TABS = 31 * 86_400


def is_earlier_key(key: str) -> bool:
    singles = ("format", GUEST, SIGNED_IN, _SHARED_SETTINGS)
    return key in singles or key.startswith((NAMES, OWN, SET_ASIDE))


def _stays(key: str) -> bool:
    return not key.startswith(SET_ASIDE) and key.count(":") < 3


class Migration:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._taken_at, self._seen = store.read(_TAKEN, _decode_taken) or (0, {})

    def run(self) -> None:
        """The games are in the store at once. Their old copy goes when they have been read back."""
        store = self._store
        with store.together(as_copy=True):
            texts = self.take_in()
            written = store.unsaved_keys
        is_late = time.time() > self._taken_at + _SECONDS_FOR_OLD_TABS
        if done := {key: text for key, text in texts.items() if is_late or not _stays(key)}:
            store.database.spawn(self._clear(done, written))

    def take_in(self) -> dict[str, str]:
        """Merges whatever is new in the old storage, and returns all that is there."""
        store = self._store
        texts = {key: text for key, text in store.notepad.texts("").items() if is_earlier_key(key)}
        if new := {key: text for key, text in texts.items() if text != self._seen.get(key)}:
            with store.together(as_copy=True):
                self._take_players(new)
                self._take_games(new, texts)
                self._taken_at, self._seen = int(time.time()), texts
                store.write(_TAKEN, [self._taken_at, {k: t for k, t in texts.items() if _stays(k)}])
        return texts

    async def _clear(self, texts: dict[str, str], written: set[str]) -> None:
        store, database = self._store, self._store.database
        if not await store.saved():
            return
        meant = {key: store.text(key) for key in written}
        try:
            await database.load(written)
        except StorageError:
            return
        if all(database.get(key) == text for key, text in meant.items()):
            for key, text in texts.items():
                if store.notepad.get(key) == text:  # or an old tab has just saved again
                    store.notepad.put(key, None)

    def _take_players(self, new: dict[str, str]) -> None:
        store = self._store
        for key, text in new.items():
            if key not in ("format", _SHARED_SETTINGS) and (
                _stays(key) or key.startswith(SET_ASIDE)
            ):
                base, ours = self._seen.get(key), store.text(key)
                if ours is None or base is not None:
                    store.write_text(key, resolve(key, base, text, ours))
        if _SHARED_SETTINGS in new or new.get("format") == "1":
            from fan.saves.earlier import own_settings

            shared = self._decoded(_SHARED_SETTINGS, new, decode_settings) or {}
            guest, signed_in = (store.read(key, decode_id) for key in (GUEST, SIGNED_IN))
            for player in filter(None, (guest, *store.keys(NAMES))):
                own = own_settings(shared, is_current=player == (signed_in or guest))
                key = own_key(player, "settings")
                store.write(key, own | (store.read(key, decode_settings) or {}))

    def _take_games(self, new: dict[str, str], texts: dict[str, str]) -> None:
        store = self._store
        shelves: dict[tuple[str, str], list[str]] = defaultdict(list)
        for key in new:
            if key.startswith(OWN) and not _stays(key):
                _of, player, game, _rest = key.split(":", 3)
                shelves[player, game].append(key)
        for (player, game), keys in shelves.items():
            is_guest = texts.get(GUEST) == f'"{player}"' and not store.text(NAMES + player)
            owner = (store.read(GUEST, decode_id) if is_guest else None) or player
            if variant := known_variant(game):
                self._take_shelf(Shelf(store, owner, variant), own_key(player, game), keys, texts)
            else:
                for key in keys:
                    store.write_text(f"{SET_ASIDE}0:{key}", texts[key])

    def _take_shelf(self, shelf: Shelf, own: str, keys: list[str], texts: dict[str, str]) -> None:
        # Imported late: most visits have nothing to move.
        from fan.saves import earlier
        from fan.saves.parts import Part, merge_part

        def decode_round(code: str, value: object) -> SavedRound:
            if (saved := earlier.upgraded_round(shelf.variant, value)).board != code:
                raise damaged("board")
            return saved

        def decode_record(code: str, value: object) -> Record:
            return earlier.upgraded_record(shelf.variant, code, value, is_on_table=code == table)

        order = self._decoded(f"{own}:order", texts, partial(list_of, kind=str, field="order"))
        part = Part(shelf.player_id, shelf.variant, [], {}, [])
        # Some of the old copy may have been cleared already.
        saved_codes = (c for c in order or () if f"{own}:round:{c}" in texts or shelf.record(c))
        table = next(saved_codes, shelf.table)
        for key in keys:
            match key.split(":", 4)[3:]:
                case ["round", code]:
                    if saved := self._decoded(key, texts, partial(decode_round, code)):
                        part.rounds.append(saved)
                case ["record", code]:
                    if record := self._decoded(key, texts, partial(decode_record, code)):
                        part.records[code] = record
                case ["mistakes"]:
                    decode_all = partial(earlier.upgraded_mistakes, shelf.variant)
                    part.mistakes.extend(self._decoded(key, texts, decode_all) or ())
        effects = merge_part(shelf, part)
        if table and (effects or not shelf.table):
            shelf.put_on_table(table)

    def _decoded(self, key: str, texts: dict[str, str], decode: Callable[[Any], T]) -> T | None:
        try:
            return decode(parse_json(texts[key])) if key in texts else None
        except NotationError:
            self._store.set_aside(key, texts[key])
            return None


def _decode_taken(value: object) -> tuple[int, dict[str, str]]:
    when, texts = row(value, 2, _TAKEN)
    list_of(list(typed(texts, dict, _TAKEN).values()), str, _TAKEN)
    return whole(when, _TAKEN), texts
