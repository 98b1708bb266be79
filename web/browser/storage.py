"""What a Store stands on in a browser: IndexedDB, through scripts/database.js, and localStorage."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Collection, Coroutine, Mapping
from contextlib import suppress
from typing import Any, Literal

from js import JSON, Object, navigator, window
from pyodide.ffi import JsException, create_proxy

from fan.saves.conflicts import resolve
from fan.saves.store import PREFIX, NewerStorageError, Notice, StorageError, Store, Write
from web.browser.dom import Timer, spawn

_SECONDS_TO_OPEN = 10
_MILLISECONDS_TO_COMMIT = 10_000
_MILLISECONDS_BETWEEN_TRIES = 3000


class IndexedDatabase:
    """The loader began to open it while the runtime was loading."""

    def __init__(self) -> None:
        self._database = window.savedGames
        self._resolve = create_proxy(resolve)
        self.on_stall: Callable[[], object] = lambda: None
        self._stalled = Timer(self._report_stall)

    def _report_stall(self) -> None:
        self.on_stall()

    def has(self, key: str) -> bool:
        return bool(self._database.has(key))

    def get(self, key: str) -> str | None:
        text = self._database.get(key)
        return text if isinstance(text, str) else None

    def keys(self, prefix: str) -> list[str]:
        keys: list[str] = json.loads(self._database.keys(prefix))
        return keys

    def release(self, keys: Collection[str]) -> None:
        self._database.release(json.dumps(list(keys)))

    def spawn(self, job: Coroutine[Any, Any, object]) -> Awaitable[object]:
        return spawn(job)

    async def load(self, keys: Collection[str]) -> None:
        await _answer(self._database.load(json.dumps(list(keys))))

    async def scan(self, prefix: str) -> dict[str, str]:
        return dict(json.loads(await _answer(self._database.scan(prefix))))

    async def commit(self, changes: Mapping[str, Write]) -> bool:
        # The original of a copy may be deleted next, so the copy must be on the disk itself.
        durability = "strict" if any(change.is_copy for change in changes.values()) else "default"
        self._stalled.start(_MILLISECONDS_TO_COMMIT)
        try:
            committed = self._database.commit(json.dumps(changes), self._resolve, durability)
            return bool(await _answer(committed))
        finally:
            self._stalled.stop()


async def _answer(request: Awaitable[Any]) -> Any:
    try:
        return await request
    except JsException as error:
        raise (NewerStorageError if error.name == "VersionError" else StorageError) from error


class WebStorage:
    def __init__(self, name: Literal["localStorage", "sessionStorage"]) -> None:
        self._name = name

    @property
    def _storage(self) -> Any:
        """Where storage is forbidden, merely naming it raises."""
        return getattr(window, self._name)

    def get(self, key: str) -> str | None:
        with suppress(JsException, AttributeError):
            text = self._storage.getItem(PREFIX + key)
            return text if isinstance(text, str) else None
        return None

    def put(self, key: str, text: str | None) -> bool:
        with suppress(JsException, AttributeError):
            if text is None:
                self._storage.removeItem(PREFIX + key)
            else:
                self._storage.setItem(PREFIX + key, text)
            return True
        return False

    def texts(self, prefix: str) -> dict[str, str]:
        """It crosses to JavaScript a few times, where going key by key might do so thousands."""
        with suppress(JsException, AttributeError):
            keys = json.loads(JSON.stringify(Object.keys(self._storage)))
            wanted = JSON.parse(
                json.dumps([key for key in keys if key.startswith(PREFIX + prefix)])
            )
            texts = json.loads(JSON.stringify(self._storage, wanted))
            return {key.removeprefix(PREFIX): text for key, text in texts.items()}
        return {}


async def open_store() -> Store:
    """One that works from memory and its journal, if the database does not open."""
    database, failure = IndexedDatabase(), None
    try:
        if not window.savedGames.isOpen:
            await asyncio.wait_for(_answer(window.savedGames.open()), _SECONDS_TO_OPEN)
    except (StorageError, TimeoutError) as error:
        failure = error if isinstance(error, StorageError) else StorageError()
    store = Store(database, WebStorage("localStorage"))

    def try_again() -> None:
        if store.is_failing:
            store.retry()
        timer.start(_MILLISECONDS_BETWEEN_TRIES)

    timer = Timer(try_again)
    timer.start(_MILLISECONDS_BETWEEN_TRIES)
    database.on_stall = lambda: store.report(Notice.UNSAVED)
    window.savedGames.onClose = create_proxy(lambda *_error: store.report_failure(StorageError()))
    window.savedGames.onChange = create_proxy(lambda *_nothing: store.on_change())
    if failure:
        store.report_failure(failure)
    return store


async def could_last_longer() -> bool:
    """Whether the browser may clear our storage by itself, and can be asked not to."""
    return hasattr(getattr(navigator, "storage", None), "persist") and not await is_lasting()


async def is_lasting() -> bool:
    with suppress(JsException, AttributeError):
        return bool(await navigator.storage.persisted())
    return False


async def ask_to_last() -> bool:
    """Whether the browser agrees. Firefox puts the question to the player."""
    try:
        return bool(await navigator.storage.persist())
    except JsException:
        return False
