"""The browser's `localStorage`, as the backend of a Store, and what one tab remembers."""

import json
from contextlib import suppress
from functools import cached_property
from typing import Any

from js import JSON, Object, history, navigator, window
from pyodide.ffi import JsException

from fan.saves.store import PREFIX, StorageError

_PLACE_KEY = PREFIX + "place"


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


def recall_place() -> str | None:
    """Where this tab was: at this entry of its history if it has been here, else last of all."""
    place = history.state
    if not isinstance(place, str):
        with suppress(JsException, AttributeError):
            place = window.sessionStorage.getItem(_PLACE_KEY)
    return place if isinstance(place, str) else None


def remember_place(place: str) -> None:
    with suppress(JsException, AttributeError):  # forbidden, or asked too often for Safari
        history.replaceState(place, "")
        window.sessionStorage.setItem(_PLACE_KEY, place)
