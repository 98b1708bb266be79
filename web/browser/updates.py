"""Registers the service worker, and tells the app when a new version is ready to take over."""

import asyncio
from collections.abc import Callable
from typing import Any

from js import console, document, location, navigator
from pyodide.ffi import JsException, create_proxy

Offer = Callable[[Callable[[], None]], None]


class _Updates:
    def __init__(self, container: Any, on_update_ready: Offer) -> None:
        self._container = container
        self._on_update_ready = on_update_ready
        self._registration: Any = None
        self._controlled = bool(container.controller)
        self._accepted = False

    async def register(self) -> None:
        _listen(self._container, "controllerchange", self._taken_over)
        try:
            self._registration = await self._container.register("service-worker.js")
        except JsException as error:
            console.warn(f"The game cannot be kept for offline play: {error}")
            return
        if not self._registration:  # a stand-in that a test tool or a privacy add-on left
            return
        _listen(self._registration, "updatefound", self._watch_install)
        # An installed app may stay open for weeks without loading the page again.
        _listen(document, "visibilitychange", self._look_for_update)
        self._watch_install()
        self._offer_if_waiting()

    def _watch_install(self) -> None:
        # The first version is no update, though it too waits for an instant.
        if self._registration.installing and self._registration.active:
            _listen(self._registration.installing, "statechange", self._offer_if_waiting)

    def _offer_if_waiting(self) -> None:
        if self._registration.waiting and self._registration.active:
            self._on_update_ready(self._switch)

    def _look_for_update(self) -> None:
        if not document.hidden and navigator.onLine:
            self._registration.update().catch(lambda _: None)  # the next look may get through

    def _switch(self) -> None:
        self._accepted = True
        if self._registration.waiting and self._container.controller:
            self._registration.waiting.postMessage("take over")
        else:
            location.reload()

    def _taken_over(self) -> None:
        if self._accepted:
            location.reload()
        elif self._controlled:
            # Another tab took the update. This one plays on until its player wants it too.
            self._on_update_ready(self._switch)
        self._controlled = True


def _listen(target: Any, event: str, handler: Callable[[], None]) -> None:
    target.addEventListener(event, create_proxy(lambda _: handler()))


def keep_offline(on_update_ready: Offer) -> None:
    """Keep the site for offline play. The callback gets a function that updates and reloads."""
    try:
        container = navigator.serviceWorker
    except (AttributeError, JsException):  # not a secure address, or storage is forbidden
        return
    if container:
        # Pyodide's event loop is the browser's, which keeps the task alive.
        asyncio.ensure_future(_Updates(container, on_update_ready).register())  # noqa: RUF006
