"""The browser's `localStorage`, as the backend of a Store."""

import json
from functools import cached_property
from typing import Any

from js import JSON, Object, navigator, window
from pyodide.ffi import JsException

from fan.saves.store import StorageError


class LocalStorage:
    @cached_property
    def _storage(self) -> Any:
        """Where storage is forbidden, merely naming it raises."""
        return window.localStorage

    def get(self, key: str) -> str | None:
        try:
            text = self._storage.getItem(key)
        except (JsException, AttributeError) as error:
            raise StorageError from error
        return text if isinstance(text, str) else None

    def put(self, key: str, text: str | None) -> None:
        try:
            if text is None:
                self._storage.removeItem(key)
            else:
                self._storage.setItem(key, text)
        except (JsException, AttributeError) as error:
            raise StorageError from error

    # These two cross to JavaScript a few times, where going key by key would do so thousands.

    def keys(self, prefix: str) -> list[str]:
        try:
            keys: list[str] = json.loads(JSON.stringify(Object.keys(self._storage)))
        except (JsException, AttributeError) as error:
            raise StorageError from error
        return [key for key in keys if key.startswith(prefix)]

    def texts(self, prefix: str) -> dict[str, str]:
        wanted = JSON.parse(json.dumps(self.keys(prefix)))
        texts: dict[str, str] = json.loads(JSON.stringify(self._storage, wanted))
        return texts


async def could_last_longer() -> bool:
    """Whether the browser may clear our storage by itself, and can be asked not to."""
    try:
        return hasattr(navigator.storage, "persist") and not await navigator.storage.persisted()
    except (JsException, AttributeError):
        return False


async def ask_to_last() -> bool:
    """Whether the browser agrees. Firefox puts the question to the player."""
    try:
        return bool(await navigator.storage.persist())
    except JsException:
        return False
