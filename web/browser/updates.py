"""Keeps the site for offline play, and tells the app when that is done or a new version waits."""

from collections.abc import Callable
from typing import Any

from js import console, document, location, navigator, window
from pyodide.ffi import JsException

from web.browser.dom import Timer, listen, spawn

Offer = Callable[[Callable[[], None]], None]

FIRST_RETRY_MILLISECONDS = 5_000
LAST_RETRY_MILLISECONDS = 600_000


class _Updates:
    def __init__(self, container: Any, on_update: Offer, on_ready: Callable[[], object]) -> None:
        self._container = container
        self._on_update, self._on_ready = on_update, on_ready
        self._registration: Any = None
        self._accepted = False
        self._retry, self._pause = Timer(self.look), FIRST_RETRY_MILLISECONDS
        listen(container, "controllerchange", lambda _: self._taken_over())
        listen(container, "message", self._told)
        container.startMessages()
        # An installed app may stay open for weeks without loading the page again.
        listen(document, "visibilitychange", lambda _: None if document.hidden else self.look())
        listen(window, "online", lambda _: self.look())

    def look(self) -> None:
        """Get the offline copy if there is none. Else mend it, and ask for a newer one."""
        if not (self._registration and self._registration.active):
            spawn(self._register())
        elif navigator.onLine:
            _maintain(self._registration.active)
            self._registration.update().catch(lambda _: None)  # the next look may get through

    async def _register(self) -> None:
        try:
            registration = await self._container.register("service-worker.js")
        except JsException as error:
            console.warn(f"The game cannot be kept for offline play yet: {error}")
            self._try_again()
            return
        # A test tool or a privacy add-on may have left a stand-in that gives nothing.
        if not registration or registration == self._registration:
            return
        self._registration = registration
        listen(registration, "updatefound", lambda _: self._watch_install())
        self._watch_install()
        if registration.active:
            _maintain(registration.active)
            _introduce(registration.waiting)

    def _try_again(self) -> None:
        self._retry.start(self._pause)
        self._pause = min(2 * self._pause, LAST_RETRY_MILLISECONDS)

    def _watch_install(self) -> None:
        if worker := self._registration.installing:
            is_first = not self._registration.active
            worker.onstatechange = self._first_changed if is_first else self._next_changed

    def _first_changed(self, event: Any) -> None:
        if event.target.state == "activated":
            event.target.onstatechange = None
            self._on_ready()
        elif event.target.state == "redundant":
            self._try_again()

    def _next_changed(self, event: Any) -> None:
        if event.target.state == "installed":
            _introduce(event.target)

    def _told(self, message: Any) -> None:
        if message.data == "fan: outdated":
            self._on_update(self._switch)

    def _is_controlled(self) -> bool:
        """By our own worker: another site may have put one at the origin's root."""
        active = self._registration and self._registration.active
        return bool(active) and self._container.controller == active

    def _switch(self) -> None:
        self._accepted = True
        if self._registration.waiting and self._is_controlled():
            self._registration.waiting.postMessage("take over")
        else:
            location.reload()

    def _taken_over(self) -> None:
        if self._accepted:
            location.reload()
        elif self._is_controlled():
            # If another tab took an update, this one plays on until its player wants it too.
            _introduce(self._container.controller)


def _introduce(worker: Any) -> None:
    """Tells a new worker which version this page is. It answers if its own is another."""
    if worker:
        worker.postMessage(f"running {_version()}")


def _maintain(worker: Any) -> None:
    """Has the offline copy mended, and rid of the versions that no tab needs."""
    worker.postMessage("refill")
    worker.postMessage(f"needs {_version()}")


def _version() -> str:
    return str(document.querySelector("meta[name=version]").content)


def keep_offline(on_update: Offer, on_ready: Callable[[], object]) -> None:
    """`on_update` gets a function that updates and reloads. `on_ready` follows the first copy."""
    try:
        container = navigator.serviceWorker
    except (AttributeError, JsException):  # not a secure address, or storage is forbidden
        return
    if container:
        _Updates(container, on_update, on_ready).look()
