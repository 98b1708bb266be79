"""The browser's `localStorage`, as the backend of a Store."""

import json
from functools import cached_property
from typing import Any

from js import JSON, navigator, window
from pyodide.ffi import JsException

from fan.saves.store import StorageError


class LocalStorage:
    def __init__(self) -> None:
        self._asked_to_persist = False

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

    def everything(self) -> dict[str, str]:
        try:
            # One call, where reading key by key would cross to JavaScript thousands of times.
            return json.loads(JSON.stringify(self._storage)) or {}
        except (JsException, AttributeError) as error:
            raise StorageError from error

    def ask_to_persist(self) -> None:
        """Asks the browser not to clear our storage. Some browsers put that to the player."""
        if not self._asked_to_persist and hasattr(getattr(navigator, "storage", None), "persist"):
            self._asked_to_persist = True
            navigator.storage.persist().catch(lambda _: None)
