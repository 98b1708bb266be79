"""JSON values under keys, kept safely on storage that may be full, forbidden, damaged or newer."""

import json
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto
from typing import Any, Protocol, TypeVar

from fan.engine.errors import NotationError
from fan.saves.fields import parse_json

T = TypeVar("T")
FORMAT = 3
FORMAT_KEY = "format"
# Every GitHub Pages project of one owner shares an origin, and so its storage.
PREFIX = "fan-solitaire:"
SET_ASIDE = "damaged:"
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


class StorageError(Exception):
    """The device's storage is full or forbidden."""


class Backend(Protocol):
    """Strings under keys, as in `localStorage`. Any call may raise StorageError."""

    def get(self, key: str) -> str | None: ...
    def put(self, key: str, text: str | None) -> None: ...
    def keys(self, prefix: str) -> list[str]: ...
    def texts(self, prefix: str) -> dict[str, str]: ...


class Notice(Enum):
    """What a player must be told about their saves. `fan.text.records` words it."""

    UNSAVED = auto()  # stands until saving resumes
    NEWER = auto()
    DAMAGED = auto()
    RECOVERED = auto()  # games that had lost their player
    DROPPED = auto()  # an unfinished game, from a full shelf


class Store:
    """Never fails: what cannot be stored waits in memory, and goes in whole once there is room."""

    def __init__(
        self, backend: Backend, on_notice: Callable[[Notice], object] = lambda notice: None
    ) -> None:
        self.notices: list[Notice] = []  # those that stand, the latest last
        self.on_notice = on_notice  # called when one comes or goes
        self.newer_format: int | None = None
        self._backend = backend
        self._unsaved: dict[str, str | None] = {}
        self._in_a_change = False
        self.check_format()

    def check_format(self) -> bool:
        """Whether the storage is ours to use. Another tab may update while this one is open."""
        stored = self._get(FORMAT_KEY) or ""
        if stored.isdecimal() and len(stored) < 9 and int(stored) > FORMAT:
            self.newer_format = int(stored)
            self.report(Notice.NEWER)
        return self.newer_format is None

    def report(self, notice: Notice) -> None:
        if notice not in self.notices:
            self.notices.append(notice)
            self.on_notice(notice)

    def withdraw(self, notice: Notice) -> None:
        if notice in self.notices:
            self.notices.remove(notice)
            self.on_notice(notice)

    # Reading

    def read(self, key: str, decode: Callable[[Any], T], stand_in: T | None = None) -> T | None:
        """The decoded value, or None. One that is damaged is replaced by `stand_in`."""
        text = self.text(key)
        return None if text is None else self._decode(key, text, decode, stand_in)

    def read_all(self, prefix: str, decode: Callable[[Any], T]) -> dict[str, T]:
        """Every sound value whose key starts with `prefix`, under the rest of its key."""
        texts = self.texts(prefix).items()
        values = ((name, self._decode(prefix + name, text, decode, None)) for name, text in texts)
        return {name: value for name, value in values if value is not None}

    def text(self, key: str) -> str | None:
        if key in self._unsaved:
            return self._unsaved[key]
        return None if self.newer_format else self._get(key)

    def keys(self, prefix: str = "") -> list[str]:
        """The rest of every key that starts with `prefix`. Far cheaper than `texts`."""
        stored: list[str] = []
        with suppress(StorageError):
            stored = [] if self.newer_format else self._backend.keys(PREFIX + prefix)
        return list(self._with_unsaved(prefix, dict.fromkeys(stored, "")))

    def texts(self, prefix: str) -> dict[str, str]:
        return self._with_unsaved(prefix, {} if self.newer_format else self.stored_texts(prefix))

    def stored_texts(self, prefix: str = "") -> dict[str, str]:
        """What the device holds, under its whole keys, whatever its format."""
        try:
            return self._backend.texts(PREFIX + prefix)
        except StorageError:
            return {}

    def _with_unsaved(self, prefix: str, stored: dict[str, str]) -> dict[str, str]:
        start = len(PREFIX + prefix)
        found = {key[start:]: text for key, text in stored.items()}
        for key, text in self._unsaved.items():
            if key.startswith(prefix):
                if text is None:
                    found.pop(key[len(prefix) :], None)
                else:
                    found[key[len(prefix) :]] = text
        return found

    def _get(self, key: str) -> str | None:
        try:
            return self._backend.get(PREFIX + key)
        except StorageError:
            return None

    def _decode(
        self, key: str, text: str, decode: Callable[[Any], T], stand_in: T | None
    ) -> T | None:
        try:
            return decode(parse_json(text))
        except NotationError:
            if self.check_format():
                self._unsaved[f"{SET_ASIDE}{time.time_ns() // 10**6}:{key}"] = text
                self.write(key, stand_in)
                self.report(Notice.DAMAGED)
            return stand_in

    # Writing

    def write(self, key: str, value: object) -> None:
        """Stores `value`, with whatever did not fit before. None removes the key."""
        self._unsaved[key] = None if value is None else _ENCODER.encode(value)
        if not self._in_a_change:
            self._flush()

    @contextmanager
    def together(self) -> Iterator[None]:
        """The writes inside are one change, which reaches the device whole or not at all."""
        outer, self._in_a_change = self._in_a_change, True
        try:
            yield
        finally:
            self._in_a_change = outer
            if not outer:
                self._flush()

    @contextmanager
    def or_nothing(self) -> Iterator[None]:
        """As `together`, but a change that cannot be stored now is forgotten: StorageError."""
        with self.together():
            before = dict(self._unsaved)
            try:
                yield
                self._apply(self._unsaved)
                before = {}
            finally:
                self._unsaved = before

    def erase(self, keys: Iterable[str]) -> None:
        """Removes keys ahead of any writes that wait, since those may need the room."""
        removals: dict[str, str | None] = dict.fromkeys(keys)
        self._unsaved |= removals
        with suppress(StorageError):
            self._apply(removals)
        self._flush()

    def _flush(self) -> None:
        try:
            if self._unsaved:
                self._apply(self._unsaved)
        except StorageError:
            if not self.newer_format:
                self.report(Notice.UNSAVED)
        else:
            self._unsaved = {}
            self.withdraw(Notice.UNSAVED)

    def _apply(self, changes: dict[str, str | None]) -> None:
        if not self.check_format():
            raise StorageError
        get, put = self._backend.get, self._backend.put
        if len(changes) == 1:
            [(key, text)] = changes.items()
            put(PREFIX + key, text)
            return
        before = {key: get(PREFIX + key) for key in changes}
        # Additions first and removals last: if even taking them back fails, nothing is gone.
        keys = sorted(changes, key=lambda key: (changes[key] is None, before[key] is not None))
        done = []
        try:
            for key in keys:
                if changes[key] != before[key]:
                    put(PREFIX + key, changes[key])
                    done.append(key)
        except StorageError:
            for key in reversed(done):
                with suppress(StorageError):
                    put(PREFIX + key, before[key])
            raise
