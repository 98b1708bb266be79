"""The dialogs. The modes say which one is open; this fills it and shows it."""

from collections.abc import Callable
from functools import partial

from js import document
from pyodide.ffi import create_proxy

from fan.modes.stack import ModeStack
from web.browser.actions import Actions
from web.browser.dom import Event, by_id


class Dialogs:
    def __init__(self, modes: ModeStack, actions: Actions) -> None:
        self._modes, self._actions = modes, actions
        self._fills: dict[str, Callable[[], object]] = {}
        self._shown = ""
        for name in ("cancel", "close", "submit"):  # none of these bubbles far
            document.addEventListener(name, create_proxy(self._dismissed), True)

    @property
    def names(self) -> list[str]:
        return list(self._fills)

    def add(self, name: str, fill: Callable[[], object] = lambda: None) -> None:
        """`name` is the dialog's id, and the action that opens it."""
        self._fills[name] = fill
        self._actions.add({name: partial(self._modes.open_dialog, name)})

    def show(self, name: str) -> None:
        if name == self._shown:
            return
        old, self._shown = self._shown, name
        if old:
            by_id(old).close()
        if name:
            by_id(name).showModal()
            self._fills.get(name, lambda: None)()

    def _dismissed(self, event: Event) -> None:
        """By Escape, by its own Close button, or by the browser."""
        target = event.target
        if event.type == "submit":
            is_dismissed = target.method == "dialog"
        else:
            is_dismissed = target.id == self._shown and (event.type == "cancel" or not target.open)
        if is_dismissed and self._shown:
            event.preventDefault()
            self._modes.close_dialog()
