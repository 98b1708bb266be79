"""JSON values under keys, read and written at once, over a database that answers later.

A change goes straight into a journal, which a killed tab leaves behind for the next, and then into
one transaction. It carries the text that it replaced, so what another tab has written meanwhile is
merged with it and never overwritten.
"""

import json
from collections.abc import Awaitable, Callable, Collection, Coroutine, Iterator, Mapping
from contextlib import contextmanager, suppress
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol, TypeVar

from fan.engine.errors import NotationError
from fan.saves.conflicts import resolve
from fan.saves.fields import new_id, parse_json, row, timestamp, to_json, typed
from fan.saves.keys import ROUNDS, SET_ASIDE

T = TypeVar("T")
FORMAT = 3
# Every GitHub Pages project of one owner shares an origin, and so its storage.
PREFIX = "fan-solitaire:"
JOURNALS = "unsaved:"


class StorageError(Exception):
    """The database is full, forbidden or closed."""


class NewerStorageError(StorageError):
    """A later version has taken the database over."""


class Write(NamedTuple):
    base: str | None  # the text that it replaces
    text: str | None
    is_copy: bool = False  # of something that is still there if this is lost, such as a file


class Database(Protocol):
    """Texts under keys. All but the moves of games are at hand, in memory, from the start."""

    def get(self, key: str) -> str | None: ...
    def has(self, key: str) -> bool: ...
    def keys(self, prefix: str) -> list[str]: ...
    def release(self, keys: Collection[str]) -> None: ...
    def spawn(self, job: Coroutine[Any, Any, object]) -> Awaitable[object]: ...

    async def load(self, keys: Collection[str]) -> None:
        """Reads these afresh, to be at hand. This and the rest raise StorageError."""

    async def scan(self, prefix: str) -> dict[str, str]: ...

    async def commit(self, changes: Mapping[str, Write]) -> bool:
        """One transaction. Says whether it had to `resolve` any. `*` ends a prefix to erase."""


class Notepad(Protocol):
    """The little that must be written at once: `localStorage`, under our prefix."""

    def get(self, key: str) -> str | None: ...
    def texts(self, prefix: str) -> dict[str, str]: ...

    def put(self, key: str, text: str | None) -> bool:
        """Whether it was allowed, and there was room."""


class Notice(Enum):
    """What a player must be told about their saves. `fan.text.notices` words it."""

    UNSAVED = auto()  # this and the next stand until saving resumes
    NEWER = auto()
    DAMAGED = auto()
    RECOVERED = auto()  # games that had lost their player


class Store:
    """Never fails: what cannot be stored waits, and goes in whole once it can."""

    def __init__(self, database: Database, notepad: Notepad) -> None:
        self.database, self.notepad = database, notepad
        self.notices: list[Notice] = []  # those that stand, the latest last
        self.on_notice: Callable[[], object] = lambda: None
        self.on_change: Callable[[], object] = lambda: None  # to values, from elsewhere
        self.has_missed_some = False  # a scan has failed since this was last cleared
        self._unsaved: dict[str, Write] = {}
        self._committing: Awaitable[object] | None = None
        self._is_committing = self._in_a_change = self._is_copying = False
        self._journal = JOURNALS + new_id()
        self._other_journals = notepad.texts(JOURNALS)
        with self.together():
            for journal in self._other_journals.values():
                with suppress(NotationError):
                    self._take_over(journal)

    def report(self, notice: Notice) -> None:
        if notice not in self.notices:
            self.notices.append(notice)
            self.on_notice()

    def report_failure(self, error: StorageError) -> None:
        is_newer = isinstance(error, NewerStorageError)
        self.withdraw(Notice.UNSAVED if is_newer else Notice.NEWER)
        self.report(Notice.NEWER if is_newer else Notice.UNSAVED)

    def withdraw(self, notice: Notice) -> None:
        if notice in self.notices:
            self.notices.remove(notice)
            self.on_notice()

    @property
    def is_failing(self) -> bool:
        return Notice.UNSAVED in self.notices or Notice.NEWER in self.notices

    # Reading

    def text(self, key: str) -> str | None:
        return self._unsaved[key].text if key in self._unsaved else self.database.get(key)

    def read(self, key: str, decode: Callable[[Any], T], stand_in: T | None = None) -> T | None:
        """The decoded value, or None. One that is damaged is replaced by `stand_in`."""
        if (text := self.text(key)) is None:
            return None
        try:
            return decode(parse_json(text))
        except NotationError:
            with self.together():
                self.set_aside(key, text)
                self.write(key, stand_in)
            return stand_in

    def set_aside(self, key: str, text: str) -> None:
        self.write_text(f"{SET_ASIDE}{timestamp()}:{key}", text)
        self.report(Notice.DAMAGED)

    def keys(self, prefix: str) -> list[str]:
        """The rest of every key at hand that starts with `prefix`."""
        keys = self._with_unsaved(prefix, dict.fromkeys(self.database.keys(prefix), ""))
        return sorted(key[len(prefix) :] for key in keys)

    def has(self, key: str) -> bool:
        """Whether it is at hand. Writing one that is not merges it with what is stored."""
        return not key.startswith(ROUNDS) or key in self._unsaved or self.database.has(key)

    async def load(self, keys: Collection[str]) -> None:
        if missing := [key for key in keys if not self.has(key)]:
            try:
                await self.database.load(missing)
            except StorageError as error:
                self.report_failure(error)

    async def scan(self, prefix: str) -> dict[str, str]:
        """Every text under `prefix`; or, if the database fails, those at hand."""
        try:
            return self._with_unsaved(prefix, await self.database.scan(prefix))
        except StorageError as error:
            self.report_failure(error)
            self.has_missed_some = True
            return {prefix + key: self.text(prefix + key) or "" for key in self.keys(prefix)}

    def _with_unsaved(self, prefix: str, texts: dict[str, str]) -> dict[str, str]:
        unsaved = {k: change.text for k, change in self._unsaved.items() if k.startswith(prefix)}
        return {key: text for key, text in {**texts, **unsaved}.items() if text is not None}

    # Writing

    def write(self, key: str, value: object) -> None:
        """None removes the key."""
        self.write_text(key, None if value is None else to_json(value))

    def write_text(self, key: str, text: str | None) -> None:
        if text != (before := self.text(key)):
            waiting = self._unsaved.get(key, Write(before, before, is_copy=True))
            self._unsaved[key] = Write(waiting.base, text, waiting.is_copy and self._is_copying)
            self._flush()

    def erase(self, prefix: str) -> None:
        """Removes every key that starts with `prefix`, at hand or not."""
        with self.together():
            for key in self.keys(prefix):
                self.write(prefix + key, None)
            self._unsaved[prefix + "*"] = Write(None, None)

    @contextmanager
    def together(self, *, as_copy: bool = False) -> Iterator[None]:
        """The writes inside are one change. A copy needs no journal, and may be too big for one."""
        outer = self._in_a_change, self._is_copying
        self._in_a_change, self._is_copying = True, self._is_copying or as_copy
        try:
            yield
        finally:
            self._in_a_change, self._is_copying = outer
            self._flush()

    def drop_copies(self, keys: Collection[str]) -> None:
        """Gives up copies for which there is no room, so that they do not hold up the rest."""
        self._unsaved = {k: c for k, c in self._unsaved.items() if not (c.is_copy and k in keys)}
        self.retry()

    @property
    def unsaved_keys(self) -> set[str]:
        return set(self._unsaved)

    async def saved(self) -> bool:
        """Waits for the database, and says whether it has everything."""
        if self._is_committing and self._committing:
            await self._committing
        return not self.is_failing

    def retry(self) -> None:
        if not self._is_committing:
            self._is_committing = True
            self._committing = self.database.spawn(self._commit())

    def _flush(self) -> None:
        if not self._in_a_change and (self._unsaved or self._other_journals):
            self._write_journal()
            self.retry()

    async def _commit(self) -> None:
        try:
            while self._unsaved or self.is_failing:
                sent = dict(self._unsaved)
                was_resolved = await self.database.commit(sent)
                for key, change in sent.items():
                    if (waiting := self._unsaved.pop(key, change)) is not change:
                        self._unsaved[key] = waiting._replace(base=change.text)
                self._write_journal()
                self.withdraw(Notice.UNSAVED)
                self.withdraw(Notice.NEWER)
                if was_resolved:
                    self.on_change()
        except StorageError as error:
            self.report_failure(error)
        finally:
            self._is_committing = False

    # The journal

    def _write_journal(self) -> None:
        changes = {key: change[:2] for key, change in self._unsaved.items() if not change.is_copy}
        if self.notepad.put(self._journal, json.dumps(changes) if changes else None):
            while self._other_journals:
                key, journal = self._other_journals.popitem()
                if self.notepad.get(key) == journal:  # or its tab is alive, and has gone on
                    self.notepad.put(key, None)

    def _take_over(self, journal: str) -> None:
        for key, texts in typed(parse_json(journal), dict, "journal").items():
            base, text = (t and typed(t, str, "journal") for t in row(texts, 2, "journal"))
            if key.endswith("*") or not self.has(key):
                self._unsaved[key] = Write(base, text)
            elif (stored := self.text(key)) != text:
                self.write_text(key, text if stored == base else resolve(key, base, text, stored))
