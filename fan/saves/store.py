"""JSON values under keys, kept safely on storage that may be full, forbidden, damaged or newer."""

import json
import time
from collections.abc import Callable
from enum import Enum
from typing import Any, Protocol, TypeVar

from fan.engine.errors import NotationError
from fan.saves.fields import parse_json

T = TypeVar("T")
FORMAT = 1
# Every GitHub Pages project of one owner shares an origin, and so its storage.
PREFIX = "fan-solitaire:"
SET_ASIDE = "damaged:"
_FORMAT_KEY = "format"
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


class StorageError(Exception):
    """The device's storage is full or forbidden."""


class Backend(Protocol):
    """Strings under keys, as in `localStorage`. Any call may raise StorageError."""

    def get(self, key: str) -> str | None: ...
    def put(self, key: str, text: str | None) -> None: ...
    def everything(self) -> dict[str, str]: ...


class Trouble(Enum):
    UNSAVED = "This browser’s storage is full or blocked. You can play on, but nothing is saved."
    NEWER = (
        "Your saved games are from a newer version and have been left untouched. "
        "You can play on, but nothing is saved until this page updates."
    )
    DAMAGED = "Some saved data was damaged and has been set aside. The rest is safe."


class Store:
    """Never fails: what cannot be stored is kept in memory, and each trouble is reported once."""

    def __init__(self, backend: Backend, report: Callable[[Trouble], None]) -> None:
        self._backend = backend
        self._report = report
        self._reported: set[Trouble] = set()
        self._unsaved: dict[str, str | None] = {}
        self._untouchable: set[str] = set()  # damaged, with no room to set them aside
        if not self._is_newer() and self.read(_FORMAT_KEY, _check_format) is None:
            self.write(_FORMAT_KEY, FORMAT)

    def read(self, key: str, decode: Callable[[Any], T], stand_in: T | None = None) -> T | None:
        """The decoded value, or None. One that is damaged is replaced by `stand_in`."""
        text = self.text(key)
        return None if text is None else self._decode(key, text, decode, stand_in)

    def read_all(
        self, prefix: str, decode: Callable[[Any], T], stand_in: T | None = None
    ) -> dict[str, T]:
        """Every sound value whose key starts with `prefix`, under the rest of its key."""
        texts = self.texts(prefix).items()
        values = (
            (name, self._decode(prefix + name, text, decode, stand_in)) for name, text in texts
        )
        return {name: value for name, value in values if value is not None}

    def text(self, key: str) -> str | None:
        if key in self._unsaved:
            return self._unsaved[key]
        return None if self._is_newer() else self._get(key)

    def texts(self, prefix: str) -> dict[str, str]:
        try:
            stored = {} if self._is_newer() else self._backend.everything()
        except StorageError:
            stored = {}
        merged = stored | {PREFIX + key: text for key, text in self._unsaved.items()}
        start = PREFIX + prefix
        return {
            key.removeprefix(start): text
            for key, text in merged.items()
            if text is not None and key.startswith(start)
        }

    def write(self, key: str, value: object) -> None:
        """Stores `value`, with whatever did not fit before. None removes the key."""
        self._unsaved[key] = _dumps(value)
        if self._is_newer():
            return
        for waiting in self._unsaved.keys() - self._untouchable:
            try:
                self._backend.put(PREFIX + waiting, self._unsaved[waiting])
            except StorageError:
                self._trouble(Trouble.UNSAVED)
            else:
                del self._unsaved[waiting]

    def write_together(self, values: dict[str, object]) -> None:
        """Stores all of `values`, or none of them and raises StorageError."""
        if self._is_newer() or self._untouchable & values.keys():
            raise StorageError
        before: dict[str, str | None] = {}
        try:
            for key, value in values.items():
                old = self._backend.get(PREFIX + key)
                self._backend.put(PREFIX + key, _dumps(value))
                before[key] = old
        except StorageError:
            for key, old in reversed(before.items()):
                self._backend.put(PREFIX + key, old)
            raise
        for key in values:
            self._unsaved.pop(key, None)

    def _get(self, key: str) -> str | None:
        try:
            return self._backend.get(PREFIX + key)
        except StorageError:
            return None

    def _is_newer(self) -> bool:
        # Asked on every use, because another tab may update while this one is open.
        stored = self._get(_FORMAT_KEY) or ""
        newer = stored.isdecimal() and len(stored) < 9 and int(stored) > FORMAT
        if newer:
            self._trouble(Trouble.NEWER)
        return newer

    def _decode(
        self, key: str, text: str, decode: Callable[[Any], T], stand_in: T | None
    ) -> T | None:
        try:
            return decode(parse_json(text))
        except NotationError:
            try:
                self._backend.put(f"{PREFIX}{SET_ASIDE}{time.time_ns() // 10**6}:{key}", text)
            except StorageError:
                self._untouchable.add(key)
            self.write(key, stand_in)
            self._trouble(Trouble.DAMAGED)
            return stand_in

    def _trouble(self, trouble: Trouble) -> None:
        if trouble not in self._reported:
            self._reported.add(trouble)
            self._report(trouble)


def _dumps(value: object) -> str | None:
    return None if value is None else _ENCODER.encode(value)


def _check_format(value: object) -> int:
    if value != FORMAT:
        raise NotationError("The format is unknown.")
    return FORMAT
